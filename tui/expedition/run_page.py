"""The base of the pages that show a run, with the header that they share."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.staging import Staging
from engine.text import count
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.charms import PICTURE_ROWS, length_of
from tui.expedition.build_page import build_page, rules_page
from tui.expedition.run_charms import holders_in
from tui.play.destinations import ToExpedition
from tui.play.expedition_store import ExpeditionStore
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.charm_bar import CHARMS, CharmBar, CharmBarModel, lives_spans
from tui.widgets.zone import Zone

STALE_RUN_WARNING = "The run has moved on in another window."
_ROWS_FOR_PICTURES = 38


class RunHeader(Zone[Run]):
    """The bar at the top of a run's pages: its hero, depth, step, lives and coins."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, run: Run) -> None:
        canvas.clickable(canvas.area, CHARMS)
        status = [
            (f"Step {run.step}/{run.length}   ", ""),
            ("Lives ", "muted"),
            *lives_spans(run.lives, run.hero.lives),
        ]
        if run.coins or any(stop.kind == "trader" for stop in run.trail):
            status.append((f"   {count(run.coins, 'coin')}", "yellow bold"))
        room = canvas.width - length_of(status) - 1
        canvas.spans(room, 0, status)
        title = [(run.hero.name, "green bold"), ("  ›  ", "line"), (f"Depth {run.depth}", "bold")]
        named = [*title, (f": {runs.depth_of(run).name}", "bold")]
        canvas.spans(1, 0, named if length_of(named) + 2 < room else title)


class RunPage(Page):
    """A page of a run, on which the lives, the coins and the charms are always in view."""

    DEFAULT_CSS = "RunPage RunHeader, RunPage CharmBar { height: 1; }"
    BINDINGS = [
        key("b", "charms", "build"),
        key("question_mark", "rules", "rules"),
        key("q", "back"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.ui = ui_for(run.campaign.game)
        self.expeditions = ExpeditionStore(self.host.store, run.campaign.game)
        self._header, self._charm_bar = RunHeader(), CharmBar()
        self.show_run(run)

    def compose_header(self) -> ComposeResult:
        yield from (self._header, self._charm_bar)

    def show_run(self, run: Run) -> None:
        """Show the run as it now stands."""
        self.run, holders = run, holders_in(run)
        self._header.show(run)
        self._charm_bar.show(CharmBarModel(Staging(), holders))
        self._charm_bar.display = bool(holders)

    def on_resize(self, event: events.Resize) -> None:
        has_room = event.size.height >= _ROWS_FOR_PICTURES and self.host.shows_pictures
        self._charm_bar.styles.height = PICTURE_ROWS if has_room else 1

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if message.target == CHARMS:
            self.action_charms()

    def stored(self, store_change: Callable[[], object]) -> Run | None:
        """Call a function that stores a change to the run, and return the run that results.

        If another window has changed the run since this page opened, or the change cannot be
        stored, warn the player, show the run as it is stored, and return None.
        """
        if not self.is_active:
            return None
        try:
            if self.expeditions.logbook().run == self.run:
                store_change()
                return self.expeditions.logbook().run
        except CardJungleError as error:
            self.host.warn(str(error))
            return None
        self.host.warn(STALE_RUN_WARNING)
        self.go_on()
        return None

    def change_run(self, store_change: Callable[[], object]) -> None:
        """Store a change to the run, and show the page that comes next."""
        if self.stored(store_change):
            self.go_on()

    def go_on(self) -> None:
        """Show the page for where the run now stands, or how it ended."""
        self.host.go(ToExpedition(self.ui.game.name, after_a_game=True))

    def action_charms(self) -> None:
        if self.is_active:
            self.app.push_screen(build_page(self.run))

    def action_rules(self) -> None:
        self.app.push_screen(rules_page(self.run))
