"""The coach's verdict on a try at a practice position."""

from collections.abc import Callable

from ai.coach.analysis import Verdict, judge
from ai.coach.wording import LABELS
from ai.futures import Plan
from ai.processes import WorkerError
from engine.text import count
from tui.drawing.marks import INKS
from tui.play.jobs import run_job
from tui.screens.coach_panel import (
    CoachDialog,
    CoachPanelModel,
    CoachScene,
    failure_model,
    plan_passage,
)
from tui.widgets.bindings import key
from tui.widgets.passages import Passage


class VerdictDialog(CoachDialog):
    """Says whether the player's answer to a practice position was right.

    After a wrong one, it hides the best moves until asked.
    """

    BINDINGS = [
        key("enter", "back", "try again"),
        key("enter", "next", "next position"),
        key("enter", "finish", "finish"),
        key("h,exclamation_mark", "reveal", "answer", "h or !"),
        key("n", "skip", "skip"),
        key("tab", "switch_edge"),
        key("escape,q", "end", "leave"),
    ]

    def __init__(
        self,
        scene: CoachScene,
        plan: Plan,
        on_judged: Callable[[bool], None],
        on_next: Callable[[], None],
        on_leave: Callable[[], None],
        is_last: bool,
    ) -> None:
        """Create the dialog for the moves in `plan`, which is empty if the player gave up.

        `on_judged` is told whether the try was right. `is_last` says that no position follows.
        """
        super().__init__(scene, CoachPanelModel("practice", "weighing your move…"))
        self._plan, self._is_last = plan, is_last
        self._report, self._show_next, self._leave = on_judged, on_next, on_leave
        self.verdict: Verdict | None = None
        self._is_answer_shown = self._has_failed = False

    def on_mount(self) -> None:
        """Start the coach judging the player's answer in the background."""
        self.spawn(self._judge)

    async def _judge(self) -> None:
        """Have the coach judge the player's moves, report whether they were right, and show it."""
        try:
            verdict = await run_job(self.host.worker, judge, self.position, self._plan)
        except WorkerError as error:
            self._has_failed = True
            self.show(failure_model("practice", "the coach cannot give a verdict", error))
            return
        self.verdict = verdict
        self._report(bool(self._plan) and not verdict.mark)
        if not self._plan:
            self.action_reveal()
            return
        self.host.interrupt()  # A key meant for the table must not dismiss this.
        if verdict.mark:
            heading = f"it gives away {count(round(100 * verdict.loss), 'point')} of winning chance"
            badge, ink = LABELS[verdict.mark], INKS[verdict.mark]
            model = CoachPanelModel(badge, heading, (self._wrong_try_passage(verdict),), ink=ink)
        else:
            self._is_answer_shown = True
            heading = "about equal to the best move" if verdict.loss else "the best move"
            why = f"{verdict.pro} {verdict.con}".strip()
            found = plan_passage(verdict.chance - verdict.loss, "good", verdict.played, why)
            model = CoachPanelModel("right", heading, (found,), ink="good")
        self.show(model, [self._plan])

    def _wrong_try_passage(self, verdict: Verdict) -> Passage:
        """Return the text that explains a wrong try, without giving the best moves away."""
        what = self.position.commentator().describe(self._plan)
        return plan_passage(verdict.chance - verdict.loss, "bad", what, verdict.con)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer try again, reveal and skip after a wrong answer, until the best moves are shown.

        Once they are shown, offer only the next position, or finishing after the last. If the
        coach has failed, offer only try again and skip.
        """
        may_try_again = self._has_failed or (self.verdict is not None and not self._is_answer_shown)
        offered = {
            "back": may_try_again,
            "reveal": may_try_again and not self._has_failed,
            "skip": may_try_again,
            "next": self._is_answer_shown and not self._is_last,
            "finish": self._is_answer_shown and self._is_last,
        }
        return offered.get(action, super().check_action(action, parameters))

    def action_reveal(self) -> None:
        """Show the best moves for the position, with the player's own try below them."""
        if verdict := self.verdict:
            self._is_answer_shown = True
            what = self.position.commentator().describe(verdict.best_plan)
            why = verdict.pro if self._plan else f"{verdict.pro} {verdict.con}".strip()
            best = plan_passage(verdict.chance, "good", what, why)
            tried = (self._wrong_try_passage(verdict),) if self._plan else ()
            model = CoachPanelModel("the answer", "with your chance to win", (best, *tried))
            self.show(model, [verdict.best_plan, *filter(None, [self._plan])])

    def action_next(self) -> None:
        """Go on to the next practice position, or to the summary after the last."""
        if self.is_active:
            self._show_next()

    action_skip = action_finish = action_next

    def action_end(self) -> None:
        """Leave the practice session early."""
        if self.is_active:
            self._leave()
