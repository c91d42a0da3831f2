"""The coach's warning before a blunder, shown along one edge so that the table stays visible."""

from collections.abc import Callable

from ai.catalog import strategy_for
from ai.coach.analysis import Verdict
from ai.futures import Plan
from tui.screens.coach_panel import CoachDialog, CoachPanelModel, CoachScene, plan_passage
from tui.widgets.bindings import key


class WarningDialog(CoachDialog):
    """Sets the player's plan beside the best one, and asks whether to go on with it."""

    BINDINGS = [
        key("y", "go_on", "do it anyway"),
        key("escape,enter", "back", "think again", "Enter"),
        key("n,q", "back"),
    ]

    def __init__(
        self, scene: CoachScene, plan: Plan, verdict: Verdict, go_on: Callable[[], None]
    ) -> None:
        passages = (
            plan_passage(
                verdict.chance - verdict.loss, "bad", verdict.played, verdict.con, "yours"
            ),
            plan_passage(verdict.chance, "good", verdict.best, verdict.pro, "better"),
        )
        heading = f"your chance to win the {strategy_for(scene.position.game).stake}"
        super().__init__(scene, CoachPanelModel("are you sure?", heading, passages, ink="warn"))
        self.plans, self._go_on = (plan, verdict.best_plan), go_on

    def on_mount(self) -> None:
        self.show(self.model, self.plans)

    def action_go_on(self) -> None:
        if self.is_active:
            self.action_back()
            self._go_on()
