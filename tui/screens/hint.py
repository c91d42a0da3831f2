"""The dialog that shows a hint: the best few ways to play, listed along one edge of the table."""

from collections.abc import Callable
from typing import Any

from ai.analyst import Plan
from ai.catalog import strategy_for
from ai.coach.analysis import Position, Suggestion, advise
from ai.coach.wording import LABELS, percent_after
from ai.processes import WorkerError
from engine.text import printable
from tui.drawing.marks import INKS
from tui.play.jobs import run_job
from tui.screens.coach_panel import CoachDialog, CoachPanelModel, failure_model
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.passages import Passage
from tui.widgets.zone import Zone


class HintDialog(CoachDialog):
    """Lists the coach's best plays with their chances to win, and draws the selected one."""

    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)", "move", "↑↓"),
        key("enter", "play", "play it"),
        key("escape", "back", "close"),
        key("h,exclamation_mark,q", "back"),
    ]

    def __init__(
        self,
        table: GameTable[Any, Any],
        position: Position,
        play: Callable[[Plan], None] | None = None,
        on_shown: Callable[[], None] | None = None,
        played: Plan = (),
    ) -> None:
        """Create the dialog for a position. A plan is the series of moves in one decision.

        `play` is called with the plan that the player chooses, after the dialog closes. `on_shown`
        is called when the hint appears. In a replay, the plan that was `played` is listed too.
        """
        super().__init__(table, CoachPanelModel("hint", "weighing your moves…"))
        self._position, self._play, self._on_shown, self._played = position, play, on_shown, played
        self.suggestions: list[Suggestion] = []

    def on_mount(self) -> None:
        """Start the coach's search for the best plays in the background."""
        self.spawn(self._find_suggestions)

    async def _find_suggestions(self) -> None:
        try:
            found = await run_job(self.host.worker, advise, self._position, self._played)
        except WorkerError as error:
            self.show(failure_model("hint", "the coach cannot give one", error))
            return
        if not found:
            self.show(CoachPanelModel("hint", "you have no move to make now"))
            return
        self.suggestions = found
        if self._on_shown:
            self._on_shown()
        heading = f"your chance to win the {strategy_for(self._position.game).stake}"
        self.show(CoachPanelModel("hint", heading, tuple(map(self._passage, found))))
        self.table.preview(found[0].plan)

    def _passage(self, each: Suggestion) -> Passage:
        """Return the text of one suggestion: its chance to win, its moves and its reason."""
        is_best, best = each is self.suggestions[0], self.suggestions[0].chance
        remarks = ["played"] * (each.plan == self._played)
        if not is_best:
            remarks.append(LABELS[each.mark].lower() if each.mark else "as good")
        # The remark comes first, because the end of a line may be cut off.
        remark = f"({', '.join(remarks)}) " if remarks else ""
        words = [(remark, "muted"), (f"{printable(each.what)}.", "accent bold")]
        ink = INKS[each.mark] if each.mark else "good"
        margin = [[(f"{percent_after(best, best - each.chance):>4}", f"{ink} bold")]]
        return Passage(margin, [[*words, (f" {printable(each.why)}", "")]])

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the suggestion that was clicked, or play it if it was already selected."""
        if not self.suggestions:  # The panel may be showing why there are none.
            return
        if message.target == self.model.cursor:
            self.action_play()
        elif isinstance(message.target, int):
            self._point_at(message.target)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the cursor keys unless there are several suggestions to choose from.

        The key that plays a suggestion needs one, and a callback with which to play it.
        """
        offered = {"move": len(self.suggestions) > 1, "play": bool(self.suggestions and self._play)}
        return offered.get(action, True)

    def action_move(self, rows: int) -> None:
        """Move the cursor that many rows down the list of suggestions, wrapping round."""
        self._point_at((self.model.cursor + rows) % len(self.suggestions))

    def _point_at(self, number: int) -> None:
        """Select the suggestion with that index, and draw its moves on the table."""
        self.show(self.model._replace(cursor=number))
        self.table.preview(self.suggestions[number].plan)

    def action_play(self) -> None:
        """Close the dialog, and make the moves of the selected suggestion."""
        if self.is_active and self._play:
            self.action_back()
            self._play(self.suggestions[self.model.cursor].plan)
