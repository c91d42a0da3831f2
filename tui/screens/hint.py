"""The dialog that shows a hint: the best few ways to play, listed along one edge of the table."""

from collections.abc import Callable

from ai.catalog import strategy_for
from ai.coach.analysis import Suggestion, advise, suggest
from ai.coach.wording import LABELS
from ai.futures import Plan
from ai.processes import WorkerError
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


class HintDialog(CoachDialog):
    """Lists the coach's best plays with their chances to win, and draws the selected one."""

    BINDINGS = [
        key("enter", "play", "play it"),
        key("escape", "back", "close"),
        key("v", "hide_hand", "hide"),
        key("h,exclamation_mark,q", "back"),
    ]

    def __init__(
        self,
        scene: CoachScene,
        play: Callable[[Plan], None] | None = None,
        on_shown: Callable[[Plan], None] | None = None,
        played: Plan = (),
    ) -> None:
        """Create the dialog for a position. A plan is the series of moves in one decision.

        `play` is called with the plan that the player chooses, after the dialog closes. `on_shown`
        is called with the best plan when the hint appears. In a replay, the plan that was `played`
        is listed too.
        """
        super().__init__(scene, CoachPanelModel("hint", "weighing your moves…"))
        self._play, self._on_shown, self._played = play, on_shown, played
        self.suggestions: list[Suggestion] = []

    def on_mount(self) -> None:
        """Start the coach's search for the best plays in the background."""
        self.spawn(self._find_suggestions)

    async def _find_suggestions(self) -> None:
        """Show the plays and their chances, and then add the reasons, which take longer."""
        worker = self.host.worker
        try:
            if not (found := await run_job(worker, suggest, self.position, self._played)):
                self.show(CoachPanelModel("hint", "you have no move to make now"))
                return
            if self._on_shown:
                self._on_shown(found[0].plan)
            self._list(found, "; finding the reasons…" * any(each.mark for each in found))
            self._list(await run_job(worker, advise, self.position, self._played))
        except WorkerError as error:
            self.show(failure_model("hint", "the coach cannot give one", error))

    def _list(self, found: list[Suggestion], note: str = "") -> None:
        self.suggestions, stake = found, strategy_for(self.position.game).stake
        seat_view, passages = self._seat_view, tuple(map(self._passage, found))
        whose = f"{seat_view.name(seat_view.seat)}'s" if seat_view.is_among_friends else "your"
        heading = f"{whose} chance to win the {stake}{note}"
        plans = [each.plan for each in found]
        first = plans.index(self._played) if self._played else 0
        badge, cursor = (
            "compare" if self._played else "hint",
            self.model.cursor if self.plans else first,
        )
        self.show(CoachPanelModel(badge, heading, passages, cursor), plans)

    def _passage(self, each: Suggestion) -> Passage:
        """Return the text of one suggestion: its chance to win, its moves and its reason."""
        remarks = ["played"] * (each.plan == self._played)
        if each is not self.suggestions[0]:
            remarks.append(LABELS[each.mark].lower() if each.mark else "about equal")
        ink = INKS[each.mark] if each.mark else "good"
        return plan_passage(each.chance, ink, each.what, each.why, ", ".join(remarks))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer to play a suggestion only if there is one, and a callback with which to play it."""
        if action == "play":
            return bool(self.plans and self._play)
        if action == "hide_hand":
            return self._page_with_open_hand is not None
        return super().check_action(action, parameters)

    def clicked_again(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        """Close the dialog, and make the moves of the selected suggestion."""
        if self.is_active and self._play:
            self.action_back()
            self._play(self.plans[self.model.cursor])
