"""The panel in the middle of the table, which shows the columns (lanes) where cards are played."""

from typing import NamedTuple

from textual.geometry import Region

from engine.events import Event
from engine.games.brawl import cards
from engine.games.brawl.events import MOVE_KINDS
from engine.games.brawl.lanes import lanes, move_at
from engine.games.brawl.places import lane_name
from engine.games.brawl.placing import LEFT, RIGHT
from engine.games.brawl.state import Base
from engine.setup import Seat
from tui.drawing.canvas import DASHED, Canvas
from tui.drawing.scenery import SOIL, faded
from tui.games.brawl.input.lane_keys import LaneSide
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import Stake, stakes
from tui.games.brawl.useful_plays import could_help
from tui.games.brawl.zones.base import BASE_HEIGHT, draw_base
from tui.games.brawl.zones.display_state import ForSeat, HandState
from tui.games.brawl.zones.meters import draw_meters
from tui.games.brawl.zones.stack import draw_stack, visible_cards
from tui.widgets.zone import Zone

_WIDEST = 33
_FLOOR = faded(SOIL, 0.8)
_TRACKS = {
    Stake.CLOSE: faded(SOIL, 0.58),
    Stake.OPEN: faded(SOIL, 0.87),
    Stake.SETTLED: faded(SOIL, 0.96),
}
"""The colour of the ground in a lane. A close lane is lit, and a settled one lies in shadow."""


class LanesModel(NamedTuple):
    """The data for drawing the lanes: the game, and the keys to show and highlight."""

    seat_view: SeatView
    hands: tuple[HandState, ...]
    stunned: tuple[bool, ...] = (False, False)


class Lanes(Zone[LanesModel]):
    """Shows the lanes, the columns of the table in which cards are played.

    Each has a Base card in the middle, each player's cards on one side of it, and a key for each
    side.
    """

    def show(self, model: LanesModel) -> None:
        is_new = self.shown is None or self.shown.seat_view is not model.seat_view
        super().show(model)
        if is_new and any(event.kind == "play" for event in model.seat_view.new_events):
            self.start_animation(0.1)

    def draw(self, canvas: Canvas, model: LanesModel) -> None:
        """Draw each column of the table: its contested Base card and the cards played on it."""
        seat_view, bases = model.seat_view, lanes(model.seat_view.view)
        canvas.paint_over(canvas.area, _FLOOR)
        step = min(_WIDEST + 1, canvas.width // len(bases))
        width = step - 1 - step % 2  # The width is odd, so that a key can be centred.
        left = (canvas.width - step * len(bases) + step - width) // 2
        depth = (canvas.height - BASE_HEIGHT) // 2
        top = canvas.height - BASE_HEIGHT - 2 * depth
        at_stake, hands = stakes(seat_view.view), model.hands
        last_plays = [_last_play(seat_view, 1 - hand.seat_view.seat) for hand in hands]
        new_plays = [
            event
            for event in seat_view.new_events
            if event.kind == "play" and self.animation_progress < 1
        ]
        for lane, base in enumerate(bases):
            middle = Region(left + lane * step, top + depth, width, BASE_HEIGHT)
            stake = at_stake[base.id] if base else Stake.OPEN
            canvas.paint_over(Region(middle.x, 0, width, canvas.height), _TRACKS[stake])
            if base:
                pressing = [
                    hand
                    for hand in hands
                    if any(move.on_base and move.target == base.id for move in hand.marked)
                ]
                draw_base(canvas, middle, base, seat_view, stake, pressing)
            else:
                _draw_empty_lane(canvas, middle, model, lane)
            for far in (False, True):
                ys = (
                    range(middle.y - 1, top - 1, -1) if far else range(middle.bottom, canvas.height)
                )
                rows = [Region(middle.x, y, width, 1) for y in ys]
                if rows:
                    _draw_side(canvas, rows, model, LaneSide(lane, far), base, stake)
                seat = seat_view.seat ^ far
                draw_meters(canvas, rows[:-1], seat_view.view, seat, lane, model.stunned[seat])
            _make_clickable(canvas, middle._replace(width=step), depth, lane, hands)
            for last in last_plays:
                if base and last and last.facts["base"] == base.id:
                    y, seat = (
                        _landing_row(middle, base, last, seat_view, depth - 1),
                        last.facts["seat"],
                    )
                    x, mark = (middle.x - 1, "►") if seat == seat_view.seat else (middle.right, "◄")
                    canvas.text(x, y, mark, f"{seat_view.ink(seat)} bold")
            for play in new_plays:
                if base and play.facts["base"] == base.id:
                    y = _landing_row(middle, base, play, seat_view, depth - 1)
                    _draw_sparks(canvas, Region(middle.x, y, width, 1), self.animation_progress)


def _make_clickable(
    canvas: Canvas, middle: Region, depth: int, lane: int, hands: tuple[HandState, ...]
) -> None:
    """Make a lane's Base and sides take clicks. In a duel, each person has half of them."""
    above = middle._replace(y=middle.y - depth, height=depth)
    below = middle._replace(y=middle.bottom, height=depth)
    for area, far in ((above, True), (middle, None), (below, False)):
        if len(hands) == 1:
            canvas.clickable(area, LaneSide(lane, far))
            continue
        for seat, half in enumerate(area.split_vertical(area.width // 2)):
            canvas.clickable(
                half, ForSeat(seat, LaneSide(lane, far if far is None else far != seat))
            )


def _draw_empty_lane(canvas: Canvas, area: Region, model: LanesModel, lane: int) -> None:
    """Draw a column of the table that has no cards, outlined if a person's card can go there."""
    view = model.seat_view.view
    plays = (_last_play(model.seat_view, 1 - hand.seat_view.seat) for hand in model.hands)
    clears = [p for p in plays if p and (p.facts["effect"], p.facts["lane"]) == (cards.CLEAR, lane)]
    if any(move_at(h.seat_view.view, lane, False, h.from_pile) in h.marked for h in model.hands):
        inside = canvas.box(area, "accent", DASHED)
        canvas.centre(inside, inside.height // 2, "+", "accent bold")
    elif clears:
        canvas.centre(
            area, area.height // 2, "cleared ◄", model.seat_view.ink(clears[0].facts["seat"])
        )
    else:
        canvas.centre(area, area.height // 2, "·", "line")
    canvas.centre(area, 1, lane_name(view.rules, lane), "muted")


def _draw_side(
    canvas: Canvas,
    rows: list[Region],
    model: LanesModel,
    lane_side: LaneSide,
    base: Base | None,
    stake: Stake,
) -> None:
    """Draw one player's stack of cards in a lane (a column of the table), and its keyboard key.

    `rows` run outwards from the lane's middle card, `base`, and the last of them is for the key.
    """
    *room, key_row = rows
    # Two people's keys share the row, each on the side where that person sits.
    areas = [key_row] if len(model.hands) == 1 else _key_places(key_row)
    for area, hand in zip(areas, model.hands, strict=True):
        far = lane_side.far != (hand.seat_view.seat != model.seat_view.seat)
        _draw_key(canvas, area, hand, LaneSide(lane_side.lane, far), stake)
    if base and room:
        for area in () if stake is Stake.SETTLED else room:  # A line leads the eye to the key.
            canvas.centre(area, 0, *(("┃", "text") if stake is Stake.CLOSE else ("╎", "line")))
        seat_view = model.seat_view
        is_dim = stake is Stake.SETTLED and not seat_view.view.round_over
        draw_stack(canvas, room, base, seat_view.seat ^ bool(lane_side.far), seat_view, is_dim)


def _key_places(row: Region) -> list[Region]:
    middle = row.x + row.width // 2
    return [Region(middle - 6, row.y, 5, 1), Region(middle + 2, row.y, 5, 1)]


def _draw_key(
    canvas: Canvas,
    area: Region,
    hand: HandState,
    lane_side: LaneSide,
    stake: Stake,
) -> None:
    """Draw the letter that plays on one side of a lane, in brackets if the card can go there."""
    if hand.keys is None:
        return
    view, far = hand.seat_view.view, bool(lane_side.far)
    letter = hand.keys.key_for(lane_side, view.rules)
    move = move_at(view, *lane_side, hand.from_pile)
    # A key has the colour of the side that it plays on, but in a duel that of its owner.
    own_ink = hand.seat_view.ink(view.seat if hand.is_in_a_duel else view.seat ^ far)
    if hand.refused and (hand.refused.lane, bool(hand.refused.far)) == lane_side:
        canvas.centre(area, 0, f"× {letter} ×", "bad bold")
    elif view.card(hand.from_pile) and move in hand.marked:
        # A play that helps the opponent or hinders the player is seldom meant, so it is dimmed.
        bright = own_ink if hand.is_in_a_duel else "accent"
        ink = bright if stake is Stake.SETTLED else f"{bright} bold reverse on background"
        ink = ink if could_help(view, move) else "muted"
        canvas.centre(area, 0, f" [{letter}] " if canvas.pictures else f"[{letter}]", ink)
    elif not (hand.is_in_a_duel and lane_side.lane in (LEFT, RIGHT)):  # Ends borrow their keys.
        canvas.centre(area, 0, letter, own_ink)


def _last_play(seat_view: SeatView, seat: Seat) -> Event | None:
    """Return the event of the seat's last move, if that move played a card in this round."""
    for event in reversed(seat_view.events):
        is_theirs = event.kind in MOVE_KINDS and event.facts["seat"] == seat
        if event.kind == "deal" or is_theirs:
            return event if event.kind == "play" else None
    return None


def _landing_row(middle: Region, base: Base, play: Event, seat_view: SeatView, room: int) -> int:
    """Return the canvas row on which to draw the card that was played in the event `play`.

    `middle` is the area of `base`, the card in the middle of that column of the table. `room` is
    the number of rows for each player's cards, above and below it.
    """
    seat = play.facts["side"]
    if seat is None:
        return middle.y + middle.height // 2
    out = max(1, min(room, len(visible_cards(base, seat))))
    return middle.bottom - 1 + out if seat == seat_view.seat else middle.y - out


def _draw_sparks(canvas: Canvas, area: Region, animation_progress: float) -> None:
    """Draw sparks that fly outwards from a card as it lands."""
    reach = round(2 * animation_progress) - 1
    for x in (area.x - reach, area.right - 1 + reach):
        canvas.text(x, area.y, "✶", "text bold")
