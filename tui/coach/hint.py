"""The hint: the best few moves, along one edge of the table."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, cast

from textual.app import ComposeResult
from textual.geometry import Region

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, Option, advise, rule_of_thumb
from ai.search.effort import Effort
from engine.game import Move, View
from tui.coach.asking import ask, described, explained, percent
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, fit, wrap_spans
from tui.screens.page import Page
from tui.session import Session
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.zone import Zone
from tui.worker import WorkerLostError

_EFFORT = Effort(2000, 1.0)
_SHOWN = 3
_MARGIN = 9
"""The columns before a tip's words: the cursor and its chance."""


class Tip(NamedTuple):
    move: Hashable
    chance: str
    words: list[Span]

    def lines(self, width: int) -> list[list[Span]]:
        return wrap_spans(self.words, width - _MARGIN - 1)[:3]


class Advice(NamedTuple):
    heading: str
    tips: tuple[Tip, ...] = ()
    cursor: int = 0


class Tips(Zone[Advice]):
    PAPER = "surface"

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return 1 + sum(len(tip.lines(width)) for tip in (self.shown.tips if self.shown else ()))

    def draw(self, canvas: Canvas, advice: Advice) -> None:
        canvas.text(0, 0, "─" * canvas.width, "accent")
        canvas.spans(1, 0, [(" HINT ", "accent bold reverse"), (f" {advice.heading} ", "muted")])
        y = 1
        for number, tip in enumerate(advice.tips):
            lines = tip.lines(canvas.width)
            area = Region(0, y, canvas.width, len(lines))
            canvas.target(area, number)
            if number == advice.cursor:
                canvas.fill(area, "on panel")
                canvas.text(1, y, "►", "accent")
            canvas.right(_MARGIN - 2, y, tip.chance, "bold" if number else "good bold")
            for line in lines:
                canvas.spans(_MARGIN, y, line)
                y += 1


class HintDialog(Page, Generic[Move, View]):
    """The table shows through it, undimmed. It closes before the chosen move is played."""

    DEFAULT_CSS = """
    HintDialog { align-vertical: bottom; }
    HintDialog.-aside { align-vertical: top; }
    HintDialog Tips { height: auto; }
    """
    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)", "move", "↑↓"),
        key("enter", "play", "play it"),
        key("tab", "aside", "see beneath"),
        key("escape", "back", "close"),
        key("h,H,exclamation_mark,q", "back"),
    ]

    def __init__(self, session: Session[Move, View], play: Callable[[Move], None]) -> None:
        super().__init__()
        self.styles.background = "transparent"  # Default CSS would lose to the app's own.
        self._session, self._play = session, play
        self._decision = Decision.facing(session.match, session.seat)
        self._revision = session.match.revision
        self.advice = Advice("weighing your moves…")
        self._tips = Tips(self.advice)

    def compose(self) -> ComposeResult:
        yield self._tips
        yield KeyBar()

    def on_mount(self) -> None:
        self.spawn(self._weigh)

    async def _weigh(self) -> None:
        decision = self._decision
        if not decision.moves:
            self._show(Advice("you have no move to make now"))
            return
        try:
            options = (await ask(self.app.worker, advise, decision, _EFFORT))[:_SHOWN]
        except WorkerLostError:
            tip = self._tip(rule_of_thumb(decision), "", "")
            advice = Advice("the coach's search stopped, so this is a rule of thumb", (tip,))
        else:
            stake = strategy_for(decision.game).stake
            margin = max(1, round(200 * max(option.chance.error for option in options)))
            tips = tuple(
                self._tip(each.move, percent(each.chance.mean), _remark(each) if rank else "")
                for rank, each in enumerate(options)
            )
            advice = Advice(f"your chance to win the {stake}, give or take {margin}", tips)
        self._session.record.hints += 1
        self._session.save()
        self._show(advice)

    def _tip(self, move: Move, chance: str, remark: str) -> Tip:
        game, view = self._decision.game, self._decision.view
        words = [(fit(described(game, view, move), 60), "accent bold"), (f"{remark}.", "muted")]
        return Tip(move, chance, [*words, (f" {explained(game, view, move)}", "")])

    def _show(self, advice: Advice) -> None:
        self.advice = advice
        self._tips.show(advice)
        self._tips.refresh(layout=True)
        self.refresh_bindings()

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.meaning, int):
            self._show(self.advice._replace(cursor=message.meaning))

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if isinstance(message.meaning, int):
            self._show(self.advice._replace(cursor=message.meaning))
            self.action_play()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("move", "play") or bool(self.advice.tips)

    def action_move(self, rows: int) -> None:
        advice = self.advice
        self._show(advice._replace(cursor=(advice.cursor + rows) % len(advice.tips)))

    def action_aside(self) -> None:
        self.toggle_class("-aside")

    def action_play(self) -> None:
        if self.is_active:
            self.action_back()
            if self._session.match.revision == self._revision:
                self._play(cast(Move, self.advice.tips[self.advice.cursor].move))


def _remark(option: Option) -> str:
    return "" if option.loss.clears(2) and option.loss.mean >= 0.01 else " (as good)"
