"""Puts a game's table together with its charms, for the game's screen and for the replay."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from engine.setup import Setup
from engine.staging import Staging
from tui.drawing.charms import PICTURE_ROWS
from tui.game_ui import GameUI
from tui.play.seat_view import AnySeatView
from tui.play.table_charms import Holder, holders_at, seat_entering_second_phase
from tui.screens.rules import ReaderPage
from tui.screens.second_phase import SecondPhase, SecondPhaseBanner, second_phase_of
from tui.widgets.bindings import key
from tui.widgets.charm_bar import CHARMS, CharmBar, CharmBarModel
from tui.widgets.charm_list import CharmList
from tui.widgets.zone import Zone

CHARMS_KEY = key("b", "charms", "charms")
"""The binding of a screen that has a `TableFrame`. No game or keyboard layout uses this letter."""
_COLUMN_WIDTHS = {190: 36, 150: 28, 0: 0}
"""Maps a minimum width of the frame to the width of the column of charms beside the table."""
_COLUMN_ROWS, _TABLE_ROWS_UNDER_PICTURES = 30, 33
"""The fewest rows for that column, and the fewest that a table keeps under a row of pictures."""
_BANNER_SECONDS = 7.0


class CharmsPage(ReaderPage):
    """A page of text that the key which opens it also closes."""

    BINDINGS = [key("b", "back")]


def _charms_and_rules(holders: Sequence[Holder], rules: list[str]) -> Widget:
    from tui.widgets.prose import Prose  # Rich's Markdown is slow to import.

    return VerticalGroup(CharmList(holders), Prose("\n".join(f"- {rule}" for rule in rules)))


class TableFrame(Widget):
    """Holds a table, and a bar of charms if the game has any or belongs to a run."""

    DEFAULT_CSS = """
    TableFrame {
        height: 1fr;
        layers: table banner;
        CharmBar { dock: top; height: 1; }
        &.-with-column CharmBar { dock: right; }
        & > GameTable, CharmBar { layer: table; }
        SecondPhaseBanner { layer: banner; dock: top; height: 4; display: none; }
    }
    """

    def __init__(self, ui: GameUI, setup: Setup, seat_view: AnySeatView) -> None:
        super().__init__()
        self._ui, self._setup, self.table = ui, setup, ui.table()
        self.has_charms = any(seat_view.charms)
        self._has_bar = self.has_charms or seat_view.staging != Staging()
        self._bar, self._banner = CharmBar(), SecondPhaseBanner()
        self._banner_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.table
        if self._has_bar:
            yield from (self._bar, self._banner)

    def show_charms(self, seat_view: AnySeatView) -> SecondPhase | None:
        """Update the bar, and return the second phase that has just begun, if one has."""
        if not self._has_bar:
            return None
        holders = holders_at(self._ui.game.charm_effects, seat_view)
        self._bar.show(CharmBarModel(seat_view.staging, holders))
        seat = seat_entering_second_phase(seat_view)
        return None if seat is None else second_phase_of(self._ui, self._setup, seat_view, seat)

    def show_banner(self, phase: SecondPhase) -> None:
        """Announce a second phase across the top of the table, for a few seconds."""
        self._banner.show(phase)
        self._banner.display = True
        if self._banner_timer:
            self._banner_timer.stop()
        self._banner_timer = self.set_interval(_BANNER_SECONDS, self.hide_banner)

    def hide_banner(self) -> None:
        if self._banner_timer:
            self._banner_timer.stop()
            self._banner_timer, self._banner.display = None, False

    def open_charms(self) -> None:
        """Open the page with the rules text of every charm, and the table's own rules."""
        if self.has_charms and self._bar.shown and self.screen.is_active:
            rules = self._ui.game.tell_options(self._setup.options)
            title = "Charms and table rules" if rules else "Charms"
            page = partial(_charms_and_rules, self._bar.shown.holders, rules)
            self.app.push_screen(CharmsPage(self._ui.game.title, {title: page}))

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if message.target == CHARMS:
            message.stop()
            self.open_charms()

    def on_resize(self, event: events.Resize) -> None:
        self.size_zones(event.size)

    def size_zones(self, size: Size) -> None:
        """Give the charms a column in a wide window, pictures in a tall one, and else one row."""
        if not self._has_bar:
            return
        column = next(width for least, width in _COLUMN_WIDTHS.items() if size.width >= least)
        has_column = bool(column) and self.has_charms and size.height >= _COLUMN_ROWS
        has_pictures = self.has_charms and self.table.shows_pictures
        is_tall = size.height - PICTURE_ROWS >= _TABLE_ROWS_UNDER_PICTURES
        rows = PICTURE_ROWS if has_pictures and is_tall else 1
        self.set_class(has_column, "-with-column")
        self._bar.styles.width = column if has_column else "100%"
        self._bar.styles.height = "100%" if has_column else rows
        self._banner.styles.height = 6 if size.height > 32 else 4
