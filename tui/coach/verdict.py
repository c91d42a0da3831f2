"""The coach's verdict on a try at a practice position."""

from collections.abc import Callable
from typing import Any

from ai.analyst import Plan
from ai.coach.analysis import Position, Verdict, judge
from ai.coach.wording import LABELS, percent, percent_after, points_lost
from engine.text import count, printable
from tui.drawing.marks import INKS
from tui.play.jobs import run_job
from tui.play.worker import WorkerLostError
from tui.screens.coach_panel import PanelDialog, PanelModel
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.passages import Passage


class VerdictDialog(PanelDialog):
    """After a wrong try the answer stays hidden, until the player asks for it."""

    BINDINGS = [
        key("enter", "back", "try again"),
        key("enter", "next", "next position"),
        key("enter", "finish", "finish"),
        key("h,exclamation_mark", "reveal", "answer", "h or !"),
        key("n", "skip", "skip"),
        key("escape,q", "end", "leave"),
    ]

    def __init__(
        self,
        table: GameTable[Any, Any],
        position: Position,
        plan: Plan,
        note: Callable[[bool], None],
        go_on: Callable[[], None],
        stop: Callable[[], None],
        is_last: bool,
    ) -> None:
        """With no plan, the player has given up. `note` hears whether they were right."""
        super().__init__(table, PanelModel("practice", "weighing your move…"))
        self._position, self._plan, self._is_last = position, plan, is_last
        self._note, self._go_on, self._stop = note, go_on, stop
        self.verdict: Verdict | None = None
        self._is_settled = self._is_lost = False

    def on_mount(self) -> None:
        self.spawn(self._judge)

    async def _judge(self) -> None:
        try:
            verdict = await run_job(self.host.worker, judge, self._position, self._plan)
        except WorkerLostError:
            self._is_lost = True
            self.show(PanelModel("practice", "the coach's process stopped, so there is no verdict"))
            return
        self.verdict = verdict
        self._note(bool(self._plan) and not verdict.mark)
        if not self._plan:
            self.action_reveal()
            return
        self.host.interrupt()  # A key meant for the table must not dismiss this.
        if verdict.mark:
            heading = f"it gives away {count(points_lost(verdict.loss), 'point')} of winning chance"
            badge, ink = LABELS[verdict.mark], INKS[verdict.mark]
            self.show(PanelModel(badge, heading, (self._tried(verdict),), ink=ink))
            self.table.preview(self._plan)
        else:
            self._is_settled = True
            heading = "the best move" if verdict.loss < 0.005 else "as good as the best move"
            found = _passage(
                percent_after(verdict.chance, verdict.loss), "good", verdict.played, verdict.pro
            )
            self.show(PanelModel("right", heading, (found,), ink="good"))
            self.table.preview(self._plan)

    def _tried(self, verdict: Verdict) -> Passage:
        """Named in full: set beside the best plan, it would give that away."""
        what = self._position.commentator().describe(self._plan)
        return _passage(percent_after(verdict.chance, verdict.loss), "bad", what, verdict.con)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_open = self._is_lost or (self.verdict is not None and not self._is_settled)
        offered = {
            "back": is_open,
            "reveal": is_open and not self._is_lost,
            "skip": is_open,
            "next": self._is_settled and not self._is_last,
            "finish": self._is_settled and self._is_last,
        }
        return offered.get(action, True)

    def action_reveal(self) -> None:
        if verdict := self.verdict:
            self._is_settled = True
            what = self._position.commentator().describe(verdict.best_plan)
            best = _passage(percent(verdict.chance), "good", what, verdict.pro)
            tried = (self._tried(verdict),) if self._plan else ()
            self.show(PanelModel("the answer", "with your chance to win", (best, *tried)))
            self.table.preview(verdict.best_plan)

    def action_next(self) -> None:
        if self.is_active:
            self._go_on()

    action_skip = action_finish = action_next

    def action_end(self) -> None:
        if self.is_active:
            self._stop()


def _passage(chance: str, ink: str, what: str, why: str) -> Passage:
    words = [(f"{printable(what)}.", "accent bold"), (f" {printable(why)}", "")]
    return Passage([[(f"{chance:>4}", f"{ink} bold")]], [words])
