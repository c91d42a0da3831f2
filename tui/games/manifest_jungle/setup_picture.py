"""The picture beside the table set-up: a sample of the chosen faction's cards."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.deck import read_deck
from engine.text import count, printable
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.art import draw_card, ink_of
from tui.play.table_choices import TableChoices

_CARD = Region(0, 0, 24, 9)


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    deck, (general, *others) = read_deck(choices.decks[0].data)
    inside = canvas.box(canvas.area, title=printable(deck.name)).shrink((0, 1, 0, 1))
    y = canvas.paragraph(Region(*inside.offset, inside.width, 3), printable(deck.about))
    across, rows = max(1, inside.width // _CARD.width), 1 + (inside.height >= 32)
    left = inside.x + (inside.width - across * _CARD.width) // 2
    # The general, and with more room a sample from all through the deck.
    sample = [general, *others[2 :: max(1, len(others) // (across * rows))]]
    for place, card in enumerate(sample[: across * rows]):
        row, column = divmod(place, across)
        draw_card(
            canvas,
            _CARD.translate((left + column * _CARD.width, y + 1 + row * _CARD.height)),
            card,
        )
    y += 2 + rows * _CARD.height
    for type_ in (cards.FIELD, cards.MOUNT, cards.ACTION, cards.TOKEN):
        kinds = [card for card in others if card.type == type_]
        if kinds and y < inside.bottom:
            heading = count(sum(card.count for card in kinds), f"{type_} card")
            canvas.text(inside.x, y, heading, f"{ink_of(kinds[0])} bold")
            y += 1
            if inside.height >= 28:
                names = ", ".join(printable(card.name) for card in kinds)
                y = canvas.paragraph(Region(inside.x, y, inside.width, 2), names, "muted")
