"""What the pages of a run have in common."""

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

MOVED_ON = "The run has moved on in another window."


class RunPage(Page):
    BINDINGS = [key("question_mark", "rules", "rules"), key("q", "back")]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.ui = ui_for(run.campaign.game)
        self.expeditions = ExpeditionStore(self.host.store, run.campaign.game)

    def move_on(self, step: Callable[[], object]) -> None:
        """Takes a step that is stored, and shows where the run then stands."""
        if not self.is_active:
            return
        try:
            if self.expeditions.logbook().run == self.run:
                step()
            else:
                self.host.warn(MOVED_ON)
        except CardJungleError as error:
            self.host.warn(str(error))
        else:
            self.host.go(ToExpedition(self.ui.game.name))

    def action_rules(self) -> None:
        setup = Setup((), (self.run.deck,), self.run.campaign.options)
        self.app.push_screen(RulesPage(self.ui, setup))
