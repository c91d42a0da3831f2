"""The hint: the best few moves, along one edge of the table."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, cast

from textual.app import ComposeResult
from textual.geometry import Region

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, Option, advise, rule_of_thumb
from ai.search.effort import Effort
from engine.game import Move, View
from tui.coach.jobs import run_job
from tui.coach.wording import describe_move, explain_move, percent
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, wrap_spans
from tui.play.session import Session
from tui.play.worker import WorkerLostError
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.zone import Zone

_EFFORT = Effort(2000, 1.0)
_MAX_SUGGESTIONS = 3
_MARGIN = 9
"""The columns before a suggestion's words, which hold the cursor and its chance."""


class Suggestion(NamedTuple):
    """A move, with its chance to win and the words that describe and explain it."""

    move: Hashable
    chance: str
    words: list[Span]

    def lines(self, width: int) -> list[list[Span]]:
        return wrap_spans(self.words, width - _MARGIN - 1)[:3]


class HintModel(NamedTuple):
    """What `SuggestionList` is shown."""

    heading: str
    suggestions: tuple[Suggestion, ...] = ()
    cursor: int = 0


class SuggestionList(Zone[HintModel]):
    PAPER = "surface"

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return 1 + sum(
            len(suggestion.lines(width))
            for suggestion in (self.shown.suggestions if self.shown else ())
        )

    def draw(self, canvas: Canvas, model: HintModel) -> None:
        canvas.text(0, 0, "─" * canvas.width, "accent")
        canvas.spans(1, 0, [(" HINT ", "accent bold reverse"), (f" {model.heading} ", "muted")])
        y = 1
        for number, suggestion in enumerate(model.suggestions):
            lines = suggestion.lines(canvas.width)
            area = Region(0, y, canvas.width, len(lines))
            canvas.clickable(area, number)
            if number == model.cursor:
                canvas.fill(area, "on panel")
                canvas.text(1, y, "►", "accent")
            canvas.right(_MARGIN - 2, y, suggestion.chance, "bold" if number else "good bold")
            for line in lines:
                canvas.spans(_MARGIN, y, line)
                y += 1


class HintDialog(Page, Generic[Move, View]):
    """Lists the suggestions over the undimmed table. It closes before a chosen move is played."""

    DEFAULT_CSS = """
    HintDialog { align-vertical: bottom; }
    HintDialog.-aside { align-vertical: top; }
    HintDialog SuggestionList { height: auto; }
    """
    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)", "move", "↑↓"),
        key("enter", "play", "play it"),
        key("tab", "aside", "see beneath"),
        key("escape", "back", "close"),
        key("h,exclamation_mark,q", "back"),
    ]

    def __init__(self, session: Session[Move, View], play: Callable[[Move], None]) -> None:
        super().__init__()
        self.styles.background = "transparent"  # Default CSS would lose to the app's own.
        self._session, self._play = session, play
        self._decision = Decision.facing(session.match, session.seat)
        self._revision = session.match.revision
        self.model = HintModel("weighing your moves…")
        self._list = SuggestionList(self.model)

    def compose(self) -> ComposeResult:
        yield self._list
        yield KeyBar()

    def on_mount(self) -> None:
        self.spawn(self._find_suggestions)

    async def _find_suggestions(self) -> None:
        decision = self._decision
        if not decision.moves:
            self._show(HintModel("you have no move to make now"))
            return
        try:
            options = (await run_job(self.host.worker, advise, decision, _EFFORT))[
                :_MAX_SUGGESTIONS
            ]
        except WorkerLostError:
            suggestion = self._suggestion(rule_of_thumb(decision), "", "")
            model = HintModel(
                "the coach's search stopped, so this is a rule of thumb", (suggestion,)
            )
        else:
            stake = strategy_for(decision.game).stake
            margin = max(1, round(200 * max(option.chance.error for option in options)))
            suggestions = tuple(
                self._suggestion(
                    each.move, percent(each.chance.mean), _remark(each) if rank else ""
                )
                for rank, each in enumerate(options)
            )
            model = HintModel(f"your chance to win the {stake}, give or take {margin}", suggestions)
        self._session.record.hints += 1
        self._session.save()
        self._show(model)

    def _suggestion(self, move: Move, chance: str, remark: str) -> Suggestion:
        game, view = self._decision.game, self._decision.view
        words = [
            (truncate(describe_move(game, view, move), 60), "accent bold"),
            (f"{remark}.", "muted"),
        ]
        return Suggestion(move, chance, [*words, (f" {explain_move(game, view, move)}", "")])

    def _show(self, model: HintModel) -> None:
        self.model = model
        self._list.show(model)
        self._list.refresh(layout=True)
        self.refresh_bindings()

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.target, int):
            self._show(self.model._replace(cursor=message.target))

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if isinstance(message.target, int):
            self._show(self.model._replace(cursor=message.target))
            self.action_play()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("move", "play") or bool(self.model.suggestions)

    def action_move(self, rows: int) -> None:
        model = self.model
        self._show(model._replace(cursor=(model.cursor + rows) % len(model.suggestions)))

    def action_aside(self) -> None:
        self.toggle_class("-aside")

    def action_play(self) -> None:
        if self.is_active:
            self.action_back()
            if self._session.match.revision == self._revision:
                self._play(cast(Move, self.model.suggestions[self.model.cursor].move))


def _remark(option: Option) -> str:
    return "" if option.loss.clears(2) and option.loss.mean >= 0.01 else " (as good)"
