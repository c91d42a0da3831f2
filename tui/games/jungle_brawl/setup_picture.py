"""The picture beside the table set-up: the opponents and the cards of the deck."""

from textual.geometry import Region

from engine.games.jungle_brawl.deck import read_deck
from tui.drawing.canvas import Canvas
from tui.drawing.palette import SEAT_INKS
from tui.games.jungle_brawl.art import ANIMALS, effect_text, style_of, title_of
from tui.play.table_choices import TableChoices


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    inside = canvas.box(canvas.area, title="The table")
    across = max(1, min(len(choices.levels), inside.width // 11))
    width, bottom = inside.width // across, inside.y
    for place, animal in enumerate(ANIMALS[: len(choices.levels)]):
        area = Region(inside.x + place % across * width, inside.y + place // across * 5, width, 5)
        canvas.picture(area, 1, animal.portrait, SEAT_INKS[place + 1])
        canvas.centre(area, 4, animal.name, f"{SEAT_INKS[place + 1]} bold")
        bottom = area.bottom
    cards = read_deck(choices.decks[0].data)[1]
    left = inside.x + max(1, (inside.width - 34) // 2)
    top = bottom + max(0, inside.bottom - bottom - len(cards)) // 2
    for y, card in zip(range(top, inside.bottom), cards, strict=False):
        canvas.text(left, y, f"{card.count:>2}", "muted")
        canvas.text(left + 3, y, title_of(card), style_of(card).ink, 16)
        canvas.text(left + 20, y, effect_text(card), width=inside.right - left - 20)
