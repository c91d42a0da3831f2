"""The base class of the pages of an expedition under way: its map and its choice of reward."""

from collections.abc import Callable

from engine.errors import CardJungleError
from engine.modes.expedition.state import Run
from engine.setup import Setup
from tui.catalog import ui_for
from tui.play.destinations import (
    ToExpedition,
)
from tui.play.expedition_store import ExpeditionStore
from tui.screens.page import Page
from tui.screens.rules import RulesPage
from tui.widgets.bindings import key

STALE_RUN_WARNING = "The run has moved on in another window."


class RunPage(Page):
    """The base of the pages that show an expedition while it is under way."""

    BINDINGS = [key("question_mark", "rules", "rules"), key("q", "back")]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.ui = ui_for(run.campaign.game)
        self.expeditions = ExpeditionStore(self.host.store, run.campaign.game)

    def change_run(self, store_change: Callable[[], object]) -> None:
        """Call a function that stores a change to the run, then show the page that comes next.

        If another window has changed the run since this page opened, warn instead of calling it.
        """
        if not self.is_active:
            return
        try:
            if self.expeditions.logbook().run == self.run:
                store_change()
            else:
                self.host.warn(STALE_RUN_WARNING)
        except CardJungleError as error:
            self.host.warn(str(error))
        else:
            self.host.go(ToExpedition(self.ui.game.name))

    def action_rules(self) -> None:
        """Open the card game's rules, for the deck and options that this expedition uses."""
        setup = Setup((), (self.run.deck,), self.run.campaign.options)
        self.app.push_screen(RulesPage(self.ui, setup))
