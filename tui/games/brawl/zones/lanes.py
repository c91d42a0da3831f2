"""The middle of the table: the Bases, what lies on them, and each side's key."""

from typing import NamedTuple

from textual.geometry import Region

from engine.events import Event
from engine.games.brawl import cards
from engine.games.brawl.cards import Card
from engine.games.brawl.lanes import lanes, move_at
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import Base, Move, Side
from tui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.cells import truncate
from tui.games.brawl.art import SHAPES, ink_of
from tui.games.brawl.input.lane_keys import LaneKeys, LaneSide
from tui.games.brawl.seat_view import SeatView
from tui.widgets.zone import Zone

_HELPFUL_EFFECTS = (cards.HIT, cards.HIT_2, cards.SMASH, cards.PIERCE, cards.PRESS)
_HARMFUL_EFFECTS = (cards.BLOCK, cards.WALL, cards.SWEEP, cards.STEAL)
_WIDEST = 15


class LanesModel(NamedTuple):
    """What `Lanes` is shown."""

    seat_view: SeatView
    keys: LaneKeys | None
    marked: tuple[Move, ...]
    """The moves whose keys get brackets."""
    from_pile: bool
    refused: LaneSide | None


class Lanes(Zone[LanesModel]):
    def show(self, model: LanesModel) -> None:
        is_new = self.shown is None or self.shown.seat_view is not model.seat_view
        super().show(model)
        if is_new and any(event.kind == "play" for event in model.seat_view.new_events):
            self.start_animation(0.1)

    def draw(self, canvas: Canvas, model: LanesModel) -> None:
        seat_view, bases = model.seat_view, lanes(model.seat_view.view)
        step = min(_WIDEST + 1, canvas.width // len(bases))
        width = step - 1 - step % 2  # Odd, so that a key stands in the middle.
        left = (canvas.width - step * len(bases) + step - width) // 2
        tall = 5 if canvas.height >= 19 else 3
        depth = (canvas.height - tall) // 2
        top = canvas.height - tall - 2 * depth
        last = _last_play(seat_view)
        new_plays = [
            event
            for event in seat_view.new_events
            if event.kind == "play" and self.animation_progress < 1
        ]
        for lane, base in enumerate(bases):
            middle = Region(left + lane * step, top + depth, width, tall)
            if base:
                _draw_base(canvas, middle, base, seat_view)
            else:
                _draw_empty_lane(canvas, middle, model, lane)
            for far in (False, True):
                ys = (
                    range(middle.y - 1, top - 1, -1) if far else range(middle.bottom, canvas.height)
                )
                rows = [Region(middle.x, y, width, 1) for y in ys]
                if rows:
                    _draw_side(canvas, rows, model, LaneSide(lane, far), base)
            canvas.clickable(Region(middle.x, top, step, depth), LaneSide(lane, True))
            canvas.clickable(Region(middle.x, middle.y, step, tall + depth), LaneSide(lane, False))
            if base and last and last.facts["base"] == base.id:
                y = _landing_row(middle, base, last, seat_view, depth - 1)
                canvas.text(middle.right, y, "◄", f"{seat_view.ink(1 - seat_view.seat)} bold")
            for play in new_plays:
                if base and play.facts["base"] == base.id:
                    y = _landing_row(middle, base, play, seat_view, depth - 1)
                    _draw_sparks(canvas, Region(middle.x, y, width, 1), self.animation_progress)


def _draw_empty_lane(canvas: Canvas, area: Region, model: LanesModel, lane: int) -> None:
    view = model.seat_view.view
    play = _last_play(model.seat_view)
    if move_at(view, lane, False, model.from_pile) in model.marked:
        inside = canvas.box(area, "accent", DASHED)
        canvas.centre(inside, inside.height // 2, "+", "accent bold")
    elif play and (play.facts["effect"], play.facts["lane"]) == (cards.CLEAR, lane):
        canvas.centre(area, area.height // 2, "cleared ◄", model.seat_view.ink(1 - view.seat))
    else:
        canvas.centre(area, area.height // 2, "·", "line")


def _draw_base(canvas: Canvas, area: Region, base: Base, seat_view: SeatView) -> None:
    """Draws a Base in its leader's colour, pointing to that side. Double lines mean frozen."""
    mine, theirs = base.sides[seat_view.seat].hits, base.sides[1 - seat_view.seat].hits
    seat = leader(seat_view.view.rules, base)
    ink = "muted" if seat is None else seat_view.ink(seat)
    arrow = "" if seat is None else "▼" if seat == seat_view.seat else "▲"
    lines = DOUBLE if base.freeze else HEAVY if base.card.owner == seat_view.seat else ROUND
    inside = canvas.box(area, "blue" if base.freeze else ink, lines)
    if base.freeze or seat_view.view.round_over:
        text = "TIED" if seat is None else "WON" if seat == seat_view.seat else "LOST"
    else:
        text = f"{arrow} {mine - theirs:+}" if mine != theirs else f"{arrow} =".strip()
    face = f"{ink} bold" if seat is None else f"{ink} bold reverse"
    canvas.fill(inside, face)
    canvas.centre(inside, inside.height // 2, text, face)
    if inside.height > 1:  # The log, which comes with the room, knows it by this number.
        canvas.centre(inside, 0, f"Base {base.id}", face.replace(" bold", ""))
        canvas.centre(inside, 2, "frozen" if base.freeze else "", face.replace(" bold", ""))
    canvas.centre(area, 0, f" {theirs} ", f"{seat_view.ink(1 - seat_view.seat)} bold")
    canvas.centre(area, area.height - 1, f" {mine} ", f"{seat_view.ink(seat_view.seat)} bold")


def _draw_side(
    canvas: Canvas, rows: list[Region], model: LanesModel, lane_side: LaneSide, base: Base | None
) -> None:
    """Draws one side of a lane. `rows` run from the Base outwards; the last is for the key."""
    *room, key_row = rows
    _draw_key(canvas, key_row, model, lane_side)
    for area in room if base and not base.freeze else ():  # It leads the eye to the key.
        canvas.centre(area, 0, "╎", "line")
    if room and model.keys and model.seat_view.view.rules.training:
        _draw_number(canvas, room[-1], model, lane_side)
    if base is None or not room:
        return
    seat_view = model.seat_view
    seat = seat_view.seat ^ lane_side.far
    stack = _visible_cards(base.sides[seat])
    shown = stack[-len(room) :]
    for area, card in zip(room, shown, strict=False):
        _draw_edge(canvas, area, card, seat_view, lane_side.far)
    if base.sides[seat].closed:
        _draw_block(canvas, room[len(shown) - 1], shown[-1])
    if len(shown) < len(stack):
        canvas.fill(room[0])
        canvas.centre(room[0], 0, f"{len(stack) - len(shown) + 1} more", "muted")


def _visible_cards(side: Side) -> list[Card]:
    """The Hits and the top card. A Block that was cancelled no longer matters."""
    return [card for card in side.cards[:-1] if card.hits] + list(side.cards[-1:])


def _draw_edge(canvas: Canvas, area: Region, card: Card, seat_view: SeatView, far: bool) -> None:
    """Draws the one edge that shows of a stacked card: heavy if the card is the player's own."""
    lines = HEAVY if card.owner == seat_view.seat else ROUND
    left, right = (lines[0], lines[1]) if far else (lines[2], lines[3])
    ink = card.colour or (seat_view.ink(card.owner) if card.hits else ink_of(card))
    canvas.text(area.x, area.y, left + lines[4] * (area.width - 2) + right, ink)
    canvas.centre(area, 0, truncate(_label(card), area.width - 2), f"{ink} bold")


def _draw_block(canvas: Canvas, area: Region, card: Card) -> None:
    """Draws the card that closes a side, as a bar across it."""
    ink = f"{ink_of(card)} bold reverse"
    canvas.fill(area, ink, "╳")
    canvas.centre(area, 0, _label(card), ink)


def _label(card: Card) -> str:
    name = f"HIT×{card.hits}" if card.hits > 1 else "HIT" if card.hits else card.effect.upper()
    return f" {SHAPES[card.colour]} {name} " if card.colour else f" {name} "


def _draw_key(canvas: Canvas, area: Region, model: LanesModel, lane_side: LaneSide) -> None:
    view = model.seat_view.view
    if model.keys is None:
        _draw_number(canvas, area, model, lane_side)
        return
    letter, card = model.keys.key_for(lane_side, view.rules), view.card(model.from_pile)
    if lane_side == model.refused:
        canvas.centre(area, 0, f"× {letter} ×", "bad bold")
    elif card and move_at(view, *lane_side, model.from_pile) in model.marked:
        # Legal, but seldom meant: a Hit for the opponent, a Block on oneself.
        unwise = card.effect in (_HELPFUL_EFFECTS if lane_side.far else _HARMFUL_EFFECTS)
        canvas.centre(area, 0, f"[{letter}]", "muted" if unwise else "accent bold reverse")
    else:
        canvas.centre(area, 0, letter, model.seat_view.ink(view.seat ^ lane_side.far))


def _draw_number(canvas: Canvas, area: Region, model: LanesModel, lane_side: LaneSide) -> None:
    """Draws the lane's number, which hints and reviews use under Standard rules."""
    if not (lane_side.far or model.seat_view.view.rules.colours):
        canvas.centre(area, 0, f"lane {lane_side.lane + 1}", "muted")


def _last_play(seat_view: SeatView) -> Event | None:
    """The opponent's last move, if it put a card on this round's table."""
    for event in reversed(seat_view.events):
        if event.kind == "deal" or event.facts.get("seat") == 1 - seat_view.seat:
            return event if event.kind == "play" else None
    return None


def _landing_row(middle: Region, base: Base, play: Event, seat_view: SeatView, room: int) -> int:
    seat = play.facts["side"]
    if seat is None:
        return middle.y + middle.height // 2
    out = max(1, min(room, len(_visible_cards(base.sides[seat]))))
    return middle.bottom - 1 + out if seat == seat_view.seat else middle.y - out


def _draw_sparks(canvas: Canvas, area: Region, animation_progress: float) -> None:
    """Draws sparks that fly outwards from a card as it lands."""
    reach = round(2 * animation_progress) - 1
    for x in (area.x - reach, area.right - 1 + reach):
        canvas.text(x, area.y, "✶", "text bold")
