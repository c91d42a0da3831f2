"""The zones that show the two fighters, who act out each card as it is played."""

from typing import NamedTuple

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import DEAL
from engine.setup import Seat
from tui.drawing.canvas import Canvas
from tui.drawing.lettering import draw_big_text, lettering
from tui.drawing.scenery import WOOD
from tui.drawing.sprites import mirrored
from tui.games.brawl.fighters import (
    BLOCK,
    CHEER,
    DOWN,
    READY,
    REEL,
    STANCE_WIDTH,
    STRIKE,
    appearance_of,
    head,
    outlined,
)
from tui.games.brawl.ring import KNOCKOUT_SECONDS, Contender, Ring
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stages import stage_for
from tui.games.brawl.stakes import helped_by_hits
from tui.widgets.zone import Zone

_POSE_SECONDS = 0.4
_GUARDS = (cards.BLOCK, cards.WALL, cards.HOLD)
_SHOVES = (cards.PRESS, cards.CLEAR, cards.SWEEP, cards.STEAL, cards.SWAP)


class Poses(NamedTuple):
    """The poses of the player's fighter (`near`) and of the opponent's (`far`)."""

    near: str = READY
    far: str = READY


def poses_after(seat_view: SeatView) -> Poses:
    """Return the poses in which the fighters act out the card that has just been played.

    For a scoring card, the fighter who strikes is the one it scores for, whoever played it.
    """

    def poses_for(seat: Seat, own: str, other: str) -> Poses:
        return Poses(own, other) if seat == seat_view.seat else Poses(other, own)

    for facts in (event.facts for event in seat_view.new_events if event.kind == "play"):
        if facts["effect"] in _GUARDS:
            return poses_for(facts["seat"], BLOCK, STRIKE)
        if facts["effect"] in _SHOVES:
            return poses_for(facts["seat"], STRIKE, REEL)
        if facts["side"] is not None:
            base = next(base for base in seat_view.view.bases if base.id == facts["base"])
            return poses_for(helped_by_hits(base, facts["side"]), STRIKE, REEL)
    return Poses()


class _FighterZone(Zone[SeatView]):
    """The base class of the zones that draw fighters. It holds a pose briefly after each play."""

    _last_poses = Poses()

    def show(self, seat_view: SeatView) -> None:
        is_new = seat_view is not self.shown
        super().show(seat_view)
        if is_new and self.display and (poses := poses_after(seat_view)) != Poses():
            self._last_poses = poses
            self.start_animation(_POSE_SECONDS, frames=1)

    def poses(self, seat_view: SeatView) -> Poses:
        """Return the two fighters' current poses.

        They show who won if the round is over, act out a card just played, or else stand ready.
        """
        view = seat_view.view
        if view.round_over and (winner := view.results[-1].winner) is not None:
            return Poses(CHEER, DOWN) if winner == view.seat else Poses(DOWN, CHEER)
        return self._last_poses if self.animation_progress < 1 else Poses()


class Stage(_FighterZone):
    """Shows both fighters at full length between their scores, and the knockout of the loser."""

    def show(self, seat_view: SeatView) -> None:
        is_new, was_over = seat_view is not self.shown, self.shown and self.shown.view.round_over
        if was_over and not seat_view.view.round_over:  # A knockout must not run into a new round.
            self.animation_progress = 1.0
        super().show(seat_view)
        ends = (
            e for e in seat_view.new_events if e.kind == "round" and e.facts["winner"] is not None
        )
        if is_new and self.display and any(ends):
            self.start_animation(KNOCKOUT_SECONDS)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, seats = seat_view.view, (seat_view.seat, 1 - seat_view.seat)
        near, far = (
            Contender(appearance_of(view.rules.characters[seat]), seat_view.ink(seat))
            for seat in seats
        )
        # The stage stays the same as the table turns from one friend to the other.
        host = near if seat_view.is_among_friends and seat_view.seat else far
        stage = seat_view.staging.stage or stage_for(host.appearance.build, view.round)
        is_ablaze = any(charm.is_second_phase for charm in view.rules.powers[seats[1]].charms)
        ring = Ring(canvas, canvas.area, stage, (near, far), is_ablaze=is_ablaze)
        result = result_so_far(view.rules, view.bases)
        if view.round_over:
            canvas.clickable(canvas.area, DEAL)
        if view.round_over and result.winner is not None:
            is_far = result.winner != seat_view.seat
            # The loser needs room to fly, so the fighters meet towards the winner's side.
            offset = round(9 * ring.scale) * (1 if is_far else -1)
            ring._replace(offset=offset).draw_knockout(is_far, self.animation_progress)
        else:
            ring.draw_stage()
            ring.draw_fight(Poses() if view.round_over else self.poses(seat_view))
        fighters_room = round(ring.scale * (STANCE_WIDTH + 14 * view.round_over))
        margin = min(2 * canvas.height, canvas.width // 2 - fighters_room)
        if view.round_over and result.winner is None:
            draw_big_text(canvas, canvas.area, "DRAW", "accent", max_scale=ring.scale)
        for seat, x in zip(seats, (0, canvas.width - margin), strict=True):
            area = Region(x, 0, margin, canvas.height)
            _draw_score(
                canvas, area, result.bases[seat], seat_view.ink(seat), result.winner == seat
            )


def _draw_score(canvas: Canvas, area: Region, bases: int, ink: str, leads: bool) -> None:
    """Draw a player's number of Bases as a big figure, if it fits. The leader's is the larger."""
    figure = outlined(lettering(str(bases), ink, area.height // 5 if leads else area.height // 7))
    if figure.width + 2 <= area.width:
        canvas.sprite_in(area, figure)


class Portrait(_FighterZone):
    """Shows one fighter's head, when the table has no room for the fighters at full length."""

    def __init__(self, far: bool) -> None:
        super().__init__()
        self._far = far

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the head of one player's fighter."""
        canvas.paint_over(canvas.area, WOOD)
        seat = seat_view.seat ^ self._far
        appearance = appearance_of(seat_view.view.rules.characters[seat])
        face = head(appearance, seat_view.ink(seat), self.poses(seat_view)[self._far])
        canvas.sprite_in(canvas.area, mirrored(face) if self._far else face)
