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
from tui.drawing.cells import fit
from tui.games.brawl.art import SHAPES, ink_of
from tui.games.brawl.cues import BrawlSight
from tui.games.brawl.keys import LaneKeys, Spot
from tui.widgets.zone import Zone

_FOR_ONESELF = (cards.HIT, cards.HIT_2, cards.SMASH, cards.PIERCE, cards.PRESS)
_AGAINST = (cards.BLOCK, cards.WALL, cards.SWEEP, cards.STEAL)
_WIDEST = 15


class Row(NamedTuple):
    sight: BrawlSight
    keys: LaneKeys | None
    marked: tuple[Move, ...]
    """The moves whose keys get brackets."""
    from_pile: bool
    refused: Spot | None


class Lanes(Zone[Row]):
    def show(self, row: Row) -> None:
        news = self.shown is None or self.shown.sight is not row.sight
        super().show(row)
        if news and any(event.kind == "play" for event in row.sight.fresh):
            self.set_in_motion(0.1)

    def draw(self, canvas: Canvas, row: Row) -> None:
        sight, bases = row.sight, lanes(row.sight.view)
        step = min(_WIDEST + 1, canvas.width // len(bases))
        width = step - 1 - step % 2  # Odd, so that a key stands in the middle.
        left = (canvas.width - step * len(bases) + step - width) // 2
        tall = 5 if canvas.height >= 19 else 3
        depth = (canvas.height - tall) // 2
        top = canvas.height - tall - 2 * depth
        last = _last_play(sight)
        fresh = [event for event in sight.fresh if event.kind == "play" and self.motion < 1]
        for lane, base in enumerate(bases):
            middle = Region(left + lane * step, top + depth, width, tall)
            if base:
                _draw_base(canvas, middle, base, sight)
            else:
                _draw_gap(canvas, middle, row, lane)
            for far in (False, True):
                ys = (
                    range(middle.y - 1, top - 1, -1) if far else range(middle.bottom, canvas.height)
                )
                rows = [Region(middle.x, y, width, 1) for y in ys]
                if rows:
                    _draw_side(canvas, rows, row, Spot(lane, far), base)
            canvas.target(Region(middle.x, top, step, depth), Spot(lane, True))
            canvas.target(Region(middle.x, middle.y, step, tall + depth), Spot(lane, False))
            if base and last and last.facts["base"] == base.id:
                y = _landing_row(middle, base, last, sight, depth - 1)
                canvas.text(middle.right, y, "◄", f"{sight.ink(1 - sight.seat)} bold")
            for play in fresh:
                if base and play.facts["base"] == base.id:
                    y = _landing_row(middle, base, play, sight, depth - 1)
                    _draw_blow(canvas, Region(middle.x, y, width, 1), self.motion)


def _draw_gap(canvas: Canvas, area: Region, row: Row, lane: int) -> None:
    view = row.sight.view
    play = _last_play(row.sight)
    if move_at(view, lane, False, row.from_pile) in row.marked:
        inside = canvas.box(area, "accent", DASHED)
        canvas.centre(inside, inside.height // 2, "+", "accent bold")
    elif play and (play.facts["effect"], play.facts["lane"]) == (cards.CLEAR, lane):
        canvas.centre(area, area.height // 2, "cleared ◄", row.sight.ink(1 - view.seat))
    else:
        canvas.centre(area, area.height // 2, "·", "line")


def _draw_base(canvas: Canvas, area: Region, base: Base, sight: BrawlSight) -> None:
    """Filled with its leader's colour, and pointing at that side. Double lines mean frozen."""
    mine, theirs = base.sides[sight.seat].hits, base.sides[1 - sight.seat].hits
    seat = leader(sight.view.rules, base)
    ink = "muted" if seat is None else sight.ink(seat)
    arrow = "" if seat is None else "▼" if seat == sight.seat else "▲"
    lines = DOUBLE if base.freeze else HEAVY if base.card.owner == sight.seat else ROUND
    inside = canvas.box(area, "blue" if base.freeze else ink, lines)
    if base.freeze or sight.view.round_over:
        text = "TIED" if seat is None else "WON" if seat == sight.seat else "LOST"
    else:
        text = f"{arrow} {mine - theirs:+}" if mine != theirs else f"{arrow} =".strip()
    face = f"{ink} bold" if seat is None else f"{ink} bold reverse"
    canvas.fill(inside, face)
    canvas.centre(inside, inside.height // 2, text, face)
    if inside.height > 1:  # The log, which comes with the room, knows it by this number.
        canvas.centre(inside, 0, f"Base {base.id}", face.replace(" bold", ""))
        canvas.centre(inside, 2, "frozen" if base.freeze else "", face.replace(" bold", ""))
    canvas.centre(area, 0, f" {theirs} ", f"{sight.ink(1 - sight.seat)} bold")
    canvas.centre(area, area.height - 1, f" {mine} ", f"{sight.ink(sight.seat)} bold")


def _draw_side(canvas: Canvas, rows: list[Region], row: Row, spot: Spot, base: Base | None) -> None:
    """`rows` run from the Base outwards; the last is for the key."""
    *room, cap = rows
    _draw_key(canvas, cap, row, spot)
    for area in room if base and not base.freeze else ():  # It leads the eye to the key.
        canvas.centre(area, 0, "╎", "line")
    if room and row.keys and row.sight.view.rules.training:
        _draw_number(canvas, room[-1], row, spot)
    if base is None or not room:
        return
    sight = row.sight
    seat = sight.seat ^ spot.far
    stack = _standing_cards(base.sides[seat])
    shown = stack[-len(room) :]
    for area, card in zip(room, shown, strict=False):
        _draw_edge(canvas, area, card, sight, spot.far)
    if base.sides[seat].closed:
        _draw_bar(canvas, room[len(shown) - 1], shown[-1])
    if len(shown) < len(stack):
        canvas.fill(room[0])
        canvas.centre(room[0], 0, f"{len(stack) - len(shown) + 1} more", "muted")


def _standing_cards(side: Side) -> list[Card]:
    """The Hits and the top card: a Block that was cancelled no longer matters."""
    return [card for card in side.cards[:-1] if card.hits] + list(side.cards[-1:])


def _draw_edge(canvas: Canvas, area: Region, card: Card, sight: BrawlSight, far: bool) -> None:
    """A fanned card shows one edge: heavy if it is the player's own."""
    lines = HEAVY if card.owner == sight.seat else ROUND
    left, right = (lines[0], lines[1]) if far else (lines[2], lines[3])
    ink = card.colour or (sight.ink(card.owner) if card.hits else ink_of(card))
    canvas.text(area.x, area.y, left + lines[4] * (area.width - 2) + right, ink)
    canvas.centre(area, 0, fit(_label(card), area.width - 2), f"{ink} bold")


def _draw_bar(canvas: Canvas, area: Region, card: Card) -> None:
    """What closes a side lies across it."""
    ink = f"{ink_of(card)} bold reverse"
    canvas.fill(area, ink, "╳")
    canvas.centre(area, 0, _label(card), ink)


def _label(card: Card) -> str:
    name = f"HIT×{card.hits}" if card.hits > 1 else "HIT" if card.hits else card.effect.upper()
    return f" {SHAPES[card.colour]} {name} " if card.colour else f" {name} "


def _draw_key(canvas: Canvas, area: Region, row: Row, spot: Spot) -> None:
    view = row.sight.view
    if row.keys is None:
        _draw_number(canvas, area, row, spot)
        return
    letter, card = row.keys.key_for(spot, view.rules), view.card(row.from_pile)
    if spot == row.refused:
        canvas.centre(area, 0, f"× {letter} ×", "bad bold")
    elif card and move_at(view, *spot, row.from_pile) in row.marked:
        # Legal, but seldom meant: a Hit for the opponent, a Block on oneself.
        unwise = card.effect in (_FOR_ONESELF if spot.far else _AGAINST)
        canvas.centre(area, 0, f"[{letter}]", "muted" if unwise else "accent bold reverse")
    else:
        canvas.centre(area, 0, letter, row.sight.ink(view.seat ^ spot.far))


def _draw_number(canvas: Canvas, area: Region, row: Row, spot: Spot) -> None:
    """Under Standard rules, hints and reviews name a lane by it."""
    if not (spot.far or row.sight.view.rules.colours):
        canvas.centre(area, 0, f"lane {spot.lane + 1}", "muted")


def _last_play(sight: BrawlSight) -> Event | None:
    """The opponent's last move, if it put a card on this round's table."""
    for event in reversed(sight.events):
        if event.kind == "deal" or event.facts.get("seat") == 1 - sight.seat:
            return event if event.kind == "play" else None
    return None


def _landing_row(middle: Region, base: Base, play: Event, sight: BrawlSight, room: int) -> int:
    seat = play.facts["side"]
    if seat is None:
        return middle.y + middle.height // 2
    out = max(1, min(room, len(_standing_cards(base.sides[seat]))))
    return middle.bottom - 1 + out if seat == sight.seat else middle.y - out


def _draw_blow(canvas: Canvas, area: Region, motion: float) -> None:
    """Sparks fly outwards from a card as it lands."""
    reach = round(2 * motion) - 1
    for x in (area.x - reach, area.right - 1 + reach):
        canvas.text(x, area.y, "✶", "text bold")
