"""The pages to read during a run: the player's build, and everything about one stop."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.geometry import Region, Size
from textual.widget import Widget

from engine.catalog import game_named
from engine.game import AnyGame, DeckEntry
from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import deck_at
from engine.modes.expedition.text import STOP_NAMES
from engine.setup import Data, Setup
from engine.text import count
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.expedition.blocks import BlockList, block
from tui.expedition.run_charms import holders_in
from tui.expedition.stop_text import route_blocks, stop_blocks
from tui.screens.rules import ReaderPage, RulesPage
from tui.screens.table_frame import CharmsPage
from tui.widgets.bindings import key
from tui.widgets.charm_list import CharmList
from tui.widgets.zone import Zone

_TEXT_COLUMN, _MARGIN = 24, 2
_RECASTING = (
    "Somebody whom you have just met, or have met often, gives up their stops ahead to somebody "
    "else."
)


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


class _RunReader(ReaderPage):
    """A page to read about a run, from which the rules can be opened as from the trail."""

    BINDINGS = [key("question_mark", "rules", "rules")]

    def __init__(self, run: Run, subject: str, pages: Mapping[str, Callable[[], Widget]]) -> None:
        super().__init__(subject, pages)
        self._run = run

    def action_rules(self) -> None:
        self.app.push_screen(rules_page(self._run))


class _BuildReader(_RunReader, CharmsPage):
    """The page on the player's build, which the key that opens it also closes."""


def rules_page(run: Run) -> ReaderPage:
    """Return the card game's rules, for the deck and options that the run uses."""
    setup = Setup((), (run.deck,), run.campaign.options)
    return RulesPage(ui_for(run.campaign.game), setup, run.campaign)


def build_page(run: Run) -> ReaderPage:
    """Return a page with the player's charms, their deck and their route so far."""
    pages: dict[str, Callable[[], Widget]] = {}
    if holders := holders_in(run):
        pages["Charms"] = partial(CharmList, holders)
    pages["Deck"] = _deck_list(game_named(run.campaign.game), run.deck)
    if run.attempts:
        pages["Route"] = partial(BlockList, route_blocks(run))
    return _BuildReader(run, "Your build", pages)


def route_page(run: Run) -> ReaderPage:
    """Return a page with a line for each stop and each lost fight of the run."""
    return _RunReader(run, "Your run", {"Route": partial(BlockList, route_blocks(run))})


def stop_page(run: Run, stop: int) -> ReaderPage:
    """Return a page with all that is known of a stop, and with the deck that is met there."""
    game, place, blocks = game_named(run.campaign.game), run.trail[stop], stop_blocks(run, stop)
    pages: dict[str, Callable[[], Widget]] = {STOP_NAMES[place.kind]: partial(BlockList, blocks)}
    if place.is_fight and stop not in run.path:
        name = runs.character_at(run, stop).name
        title = f"{name}'s deck" if game.deck_per_seat else f"At {name}'s table"
        pages[title] = _deck_list(game, deck_at(run, stop))
    if place.kind in ("fight", "hard") and run.campaign.most_meetings and stop not in run.path:
        blocks.append(block(_RECASTING, "muted"))
    return _RunReader(run, f"Step {place.step + 1}", pages)


def _deck_list(game: AnyGame, deck: Data) -> Callable[[], Widget]:
    return partial(DeckList, game.deck_entries(game.check_deck(deck)))
