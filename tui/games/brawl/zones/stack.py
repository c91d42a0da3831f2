"""Draws the cards that lie on one side of a Base."""

from dataclasses import replace

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.cards import Card
from engine.games.brawl.state import Base
from engine.setup import Seat
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.scenery import faded
from tui.games.brawl.art import SHAPES, ink_of, is_weighted
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import helped_by_hits

_DIMMING = 0.68
"""How far the cards of a settled lane fade into the background."""
_SUIT_WIDTH = 9
_FROM_CHARMS = "charm"
"""The type of the stand-in card that shows the Hits which charms have added to a side."""


def draw_stack(
    canvas: Canvas, rows: list[Region], base: Base, side: Seat, seat_view: SeatView, is_dim: bool
) -> None:
    """Draw the cards on one side of the Base, one to a row. `rows` run outwards from the Base."""
    stack = visible_cards(base, side)
    shown = stack[-len(rows) :]
    helped = seat_view.ink(helped_by_hits(base, side))
    for place, (area, card) in enumerate(zip(rows, shown, strict=False)):
        # Alternate cards are darker, so that they can be counted.
        fade = _DIMMING + 0.06 * (place % 2) if is_dim else 0.18 + 0.16 * (place % 2)
        if base.sides[side].closed and place == len(shown) - 1:
            _draw_block(canvas, area, card, is_dim)
        elif len(shown) < len(stack) and not place:
            canvas.fill(area)
            canvas.paint_over(area, faded(helped, 0.85 if is_dim else 0.6))
            canvas.centre(area, 0, f"{len(stack) - len(shown) + 1} more", "muted" * is_dim)
        elif canvas.pictures:
            canvas.paint_over(area, faded(seat_view.ink(card.owner), fade))
            _draw_solid(canvas, area.shrink((0, 1, 0, 1)), card, helped, fade)
        else:
            lines = HEAVY if card.owner == seat_view.seat else ROUND
            left, right = (lines[2], lines[3]) if side == seat_view.seat else (lines[0], lines[1])
            edge = "line" if is_dim else seat_view.ink(card.owner)
            canvas.text(area.x, area.y, left + lines[4] * (area.width - 2) + right, edge)
            ink = card.colour or (helped if card.hits else ink_of(card))
            _write_label(canvas, area.shrink((0, 1, 0, 1)), card, ink if is_dim else f"{ink} bold")


def visible_cards(base: Base, seat: Seat) -> list[Card]:
    """Return the cards to draw in one player's stack in a lane: those that score, and the top one.

    A Block card that has been covered no longer matters, so it is left out. The Hits that charms
    have added are shown as one card, next to the Base. A wild card takes the colour of its side,
    which is the one that the next card must match.
    """
    side = base.sides[seat]
    shown = [card for card in side.cards[:-1] if card.hits] + list(side.cards[-1:])
    shown = [replace(card, colour=side.colour) if card.perks.is_wild else card for card in shown]
    added = side.hits - sum(card.hits for card in shown)
    return [Card("", _FROM_CHARMS, _FROM_CHARMS, seat, hits=added), *shown] if added else shown


def _draw_solid(canvas: Canvas, area: Region, card: Card, helped: str, fade: float) -> None:
    """Draw the part of a card between its edges. A Hit has the colour `helped`.

    A red, green or blue card keeps that colour behind its name, since it says what can follow.
    """
    canvas.paint_over(area, faded(helped, fade) if card.hits else faded("muted", max(fade, 0.4)))
    if card.colour:
        margin = max(area.width // 5, min(2, (area.width - _SUIT_WIDTH) // 2))
        canvas.paint_over(area.shrink((0, margin, 0, margin)), faded(card.colour, fade))
    _write_label(canvas, area, card, "muted" if fade >= _DIMMING else "background bold")


def _write_label(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    # A Block in force is drawn as a bar, so one whose edge shows has cancelled another (ruling B5).
    label = " OPEN " if card.effect == cards.BLOCK else _label(card)
    canvas.centre(area, 0, label if len(label) <= area.width else label.strip(), ink)


def _draw_block(canvas: Canvas, area: Region, card: Card, is_dim: bool) -> None:
    """Draw a card that stops a player from scoring more in a lane, as a bar across their stack."""
    ink = f"{ink_of(card)} bold reverse on background"
    if is_dim:
        ink = f"muted on {faded(ink_of(card), _DIMMING)}" if canvas.pictures else "muted"
    canvas.fill(area, ink, "╳")
    label = _label(card)
    canvas.centre(area, 0, label if len(label) <= area.width else label.strip(), ink)


def _label(card: Card) -> str:
    """Return the short text for a card in a stack, such as " HIT " or " ● BLOCK "."""
    name = card.effect.upper()
    if card.type == cards.SPECIAL and card.hits:
        name = f"HIT×{card.hits}" if card.hits > 1 else "HIT"
    elif card.type == _FROM_CHARMS:
        name = f"CHARM +{card.hits}"
    elif is_weighted(card):
        name = f"HIT×{card.hits}"
    return f" {SHAPES[card.colour]} {name} " if card.colour else f" {name} "
