"""The page that lists the cards of the decks in an expedition run."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual.geometry import Region, Size

from engine.game import AnyGame, DeckEntry
from engine.setup import Data
from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.screens.rules import ReaderPage
from tui.widgets.zone import Zone

_TEXT_COLUMN, _MARGIN = 24, 2


class DeckList(Zone[Sequence[DeckEntry]]):
    """A list of a deck's cards, with the number of copies, the name and the text of each."""

    DEFAULT_CSS = "DeckList { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        room = width - _TEXT_COLUMN - _MARGIN
        return 4 + sum(len(wrap(entry.text, room)) for entry in self.shown or ())

    def draw(self, canvas: Canvas, entries: Sequence[DeckEntry]) -> None:
        canvas.text(_MARGIN, 1, count(sum(entry.count for entry in entries), "card"), "muted")
        y = 3
        for entry in entries:
            canvas.spans(_MARGIN, y, [(f"{entry.count:>2} ", "accent bold"), (entry.name, "bold")])
            room = Region(_TEXT_COLUMN, y, canvas.width - _TEXT_COLUMN - _MARGIN, canvas.height - y)
            y = canvas.paragraph(room, entry.text)


def deck_page(game: AnyGame, decks: Mapping[str, Data]) -> ReaderPage:
    """Return a page that lists the cards of each deck. The keys of `decks` are their titles."""
    entries = {title: game.deck_entries(game.check_deck(deck)) for title, deck in decks.items()}
    return ReaderPage("Expedition", {title: partial(DeckList, entries[title]) for title in entries})
