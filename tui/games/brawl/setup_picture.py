"""The picture beside the table set-up: both characters, with their decks and special cards."""

from collections import Counter

from textual.geometry import Region

from engine.games.brawl.cards import HUES, Character
from engine.games.brawl.deck import read_deck
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.palette import SEAT_INKS
from tui.games.brawl.art import (
    PORTRAIT_HEIGHT,
    PORTRAIT_WIDTH,
    SHAPES,
    UNKNOWN_PORTRAIT,
    draw_card,
    ink_of,
    portrait,
    title_of,
)
from tui.play.table_choices import TableChoices

_CARD_WIDTH = 24


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    height = min(16, (canvas.height - 1) // 2)
    canvas.centre(canvas.area, height, "── VS ──", "accent bold")
    for seat in choices.deck_seats:
        area, ink = Region(0, seat * (height + 1), canvas.width, height), SEAT_INKS[seat]
        if deck := choices.decks.get(seat):
            inside = canvas.box(area, ink, title=printable(deck.name))
            _draw_fighter(canvas, inside, read_deck(deck.data), ink)
        else:
            inside = canvas.box(area, title="Any other")
            canvas.picture(inside, (inside.height - 6) // 2, UNKNOWN_PORTRAIT, "muted")
            canvas.centre(inside, (inside.height + 4) // 2, "Drawn by lot", "muted")


def _draw_fighter(canvas: Canvas, area: Region, character: Character, ink: str) -> None:
    roomy = area.height >= 12
    if roomy:
        area = area.shrink((1, 2, 0, 2))
        canvas.paragraph(area._replace(height=2), printable(character.about), "italic")
        area = area.shrink((2, 0, 0, 0))
    if roomy and area.width >= 68 and character.specials:
        card = Region(area.right - _CARD_WIDTH, area.y, _CARD_WIDTH, 9)
        draw_card(canvas, card, character.specials[0])
        area = area.shrink((0, _CARD_WIDTH + 1, 0, 0))
    canvas.picture(area._replace(width=PORTRAIT_WIDTH + 1), 0, portrait(character), ink)
    mix = area.shrink((0, 0, 0, PORTRAIT_WIDTH + (5 if roomy else 2)))
    y = max(_draw_mix(canvas, mix, character), area.y + PORTRAIT_HEIGHT) + roomy
    specials = character.specials
    names = ", ".join(f"{character.cards.count(card)} × {title_of(card)}" for card in specials)
    below = Region(area.x + 1, y, area.width - 2, area.bottom - y)
    if specials and roomy:
        canvas.text(below.x, y, names, "pink bold", below.width)
        below = below.shrink((1, 0, 0, 0))
    elif specials:  # On the frame, to leave both lines for what it does.
        canvas.centre(area, area.height, f" {names} ", "pink bold")
    canvas.paragraph(below, " ".join(card.text for card in specials), "pink")


def _draw_mix(canvas: Canvas, area: Region, character: Character) -> int:
    """Draws how many cards of each type the deck has. Returns the row after them."""
    rows = [(type_, n) for type_, n in character.mix.items() if type_ != "special"][: area.height]
    scale = min(1.0, (area.width - 11) / 20)
    for y, (type_, number) in enumerate(rows, area.y):
        kind = [card for card in character.cards if card.type == type_]
        x = canvas.spans(area.x, y, [(f"{type_.title():<7}", "muted"), (f"{number:>2} ", "bold")])
        hues = Counter(card.colour for card in kind)
        bar = [(f"{SHAPES[hue]}{hues[hue]} ", hue) for hue in HUES if hues[hue]]
        plain = ("■" * max(1, round(number * scale)), ink_of(kind[0]))
        canvas.spans(x, y, bar or [plain], area.right - x)
    return area.y + len(rows)
