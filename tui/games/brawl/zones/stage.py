"""The zones that show the two fighters, who act out each card as it is played."""

from typing import NamedTuple

from engine.games.brawl import cards
from engine.setup import Seat
from tui.drawing.canvas import Canvas
from tui.drawing.scenery import WOOD, jungle
from tui.drawing.sprites import enlarged_to_fit, mirrored, scaled, sprite
from tui.games.brawl.fighters import (
    BLOCK,
    CHEER,
    DOWN,
    READY,
    REEL,
    STRIKE,
    appearance_of,
    fighter,
    head,
)
from tui.games.brawl.seat_view import SeatView
from tui.widgets.zone import Zone

_POSE_SECONDS = 0.4
_GUARDS = (cards.BLOCK, cards.WALL, cards.HOLD)
_SHOVES = (cards.PRESS, cards.CLEAR, cards.SWEEP, cards.STEAL, cards.SWAP)
_LUNGE = 6
"""The number of pixels by which a fighter steps forward to strike."""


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
            return poses_for(facts["side"], STRIKE, REEL)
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
    """Shows both fighters at full length, facing each other in the jungle."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the two players' fighters in the jungle, posed to act out the latest card."""
        canvas.sprite(0, 0, jungle(canvas.width, canvas.height, ground=2))
        poses, middle = self.poses(seat_view), canvas.width // 2
        for far in (True, False) if poses.near == STRIKE else (False, True):
            seat = seat_view.seat ^ far
            appearance = appearance_of(seat_view.view.rules.characters[seat])
            plain = fighter(appearance, seat_view.ink(seat), poses[far])
            figure = enlarged_to_fit(plain, middle, 2 * canvas.height)
            scale = figure.width / plain.width
            reach = round(scale * (1 + _LUNGE * (poses[far] == STRIKE)))
            x = middle - reach if far else middle + reach - figure.width
            canvas.sprite(x, canvas.height - figure.height / 2, mirrored(figure) if far else figure)
            if poses[far] == STRIKE:
                spark = scaled(sprite("fighters", "impact"), scale)
                fist = x if far else x + figure.width
                y = canvas.height - (figure.height + spark.height) / 4
                canvas.sprite(fist - spark.width * far, y, spark)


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
