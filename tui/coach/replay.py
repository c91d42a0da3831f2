"""The replay viewer: any stored game, on that game's own table."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.timer import Timer

from ai.coach.analysis import Position
from ai.coach.decisions import Decision
from ai.coach.marks import GOOD
from ai.coach.review import Review, review_in_steps
from ai.coach.wording import LABELS, change_in_points
from engine.match import RESIGN, Match
from engine.setup import Seat
from engine.text import printable
from saves.record import Record
from tui.catalog import ui_for
from tui.coach.slider import Jump, Slider, SliderModel
from tui.drawing.marks import INKS
from tui.play.destinations import (
    ToGame,
)
from tui.play.jobs import run_job
from tui.play.seat_view import seat_view_of
from tui.play.worker import WorkerLostError
from tui.screens.hint import HintDialog
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.log import Log
from tui.widgets.zone import Zone

_SECONDS_A_MOVE = {"slow": 1.5, "normal": 0.9, "fast": 0.45, "instant": 0.15}
_LONGEST_WAIT = 2.0


class ReplayPage(Page):
    """Steps through a copy of the match, and leaves the record as it is."""

    DEFAULT_CSS = "ReplayPage Slider, ReplayPage #caption { height: 1; }"
    BINDINGS = [
        key("left", "step(-1)"),
        key("right", "step(1)", "step", "←→"),
        key("up", "decision(-1)"),
        key("down", "decision(1)", "yours", "↑↓"),
        key("tab", "error(1)", "errors"),
        key("shift+tab", "error(-1)"),
        key("h,exclamation_mark", "advise", "hint"),
        key("home", "step(-1000000)"),
        key("end", "step(1000000)"),
        key("pageup", "scroll_log(2)"),
        key("pagedown", "scroll_log(-2)"),
        key("space", "run", "run"),
        key("space", "pause", "pause"),
        key("c", "show_cards", "cards"),
        key("p", "branch", "play on"),
        key("escape", "back", "close"),
        key("q", "back"),
    ]

    def __init__(
        self,
        record: Record,
        position: int = 0,
        review: Review | None = None,
        seat: Seat | None = None,
    ) -> None:
        """Without a `review`, it makes one. `seat` is the one to follow among bots."""
        super().__init__()
        source = record.match
        self._record, self._entries, self.review = record, tuple(source.log), review
        self._over = source.outcome is not None
        self._seat = (source.setup.human or 0) if seat is None else seat
        self._decisions = [
            position
            for position, entry in enumerate(self._entries)
            if entry.seat == self._seat and not entry.automatic and entry.move != RESIGN
        ]
        self._revealing = self._over
        self._timer: Timer | None = None
        self.match = Match(source.game, source.setup, source.seed, self._entries[:position])
        self.table = ui_for(source.game.name).table()
        self._slider, self._caption = Slider(), Paragraph(id="caption")

    @property
    def position(self) -> int:
        return len(self.match.log)

    def compose(self) -> ComposeResult:
        yield self.table
        yield self._caption
        yield self._slider
        yield KeyBar()

    def on_mount(self) -> None:
        self._update()
        if self.review is None:
            self.spawn(self._find_marks)

    async def _find_marks(self) -> None:
        with suppress(WorkerLostError):
            run = partial(run_job, self.host.worker)
            self.review = await review_in_steps(self._record.match, self._seat, run)
            self._update()

    def _marked(self) -> dict[int, Decision]:
        decisions = self.review.decisions if self.review else []
        return {each.position: each for each in decisions if each.mark}

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_screen_resume(self) -> None:
        self._update()

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if isinstance(message.target, Jump):
            self.action_step(message.target.position - self.position)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "run": self._timer is None and bool(self._entries),
            "pause": self._timer is not None,
            "error": any(each.mark != GOOD for each in self._marked().values()),
            "advise": self._next_to_advise_on() is not None,
            "show_cards": self._over,
            "branch": self.match.outcome is None,
        }
        return offered.get(action, True)

    def action_step(self, moves: int) -> None:
        self._stop()
        self._go_to(self.position + moves)
        self._update(moved=moves == 1)

    def action_decision(self, direction: int) -> None:
        """Goes to the next or previous position in which the followed seat chose a move."""
        stops = [0, *self._decisions, len(self._entries)][::direction]
        goal = next((n for n in stops if (n - self.position) * direction > 0), self.position)
        self.action_step(goal - self.position)

    def action_error(self, direction: int) -> None:
        """Goes to the next or previous error, and from the last round to the first."""
        stops = [n for n, each in self._marked().items() if each.mark != GOOD][::direction]
        goal = next((n for n in stops if (n - self.position) * direction > 0), stops[0])
        self.action_step(goal - self.position)

    def action_advise(self) -> None:
        if (goal := self._next_to_advise_on()) is not None:
            self.action_step(goal - self.position)
            decisions = self.review.decisions if self.review else []
            played = next((each.plan for each in decisions if each.position == goal), ())
            position = Position.of(self.match, self._seat)
            self.app.push_screen(HintDialog(self.table, position, played=played))

    def _next_to_advise_on(self) -> int | None:
        """This position, or the seat's next choice, or else its last. Where an unfinished game
        stands, a hint is help, and is given in the game itself."""
        if len(self.match.moves(self._seat)) > 1 and self.position < len(self._entries):
            return self.position
        choices = (
            [each.position for each in self.review.decisions] if self.review else self._decisions
        )
        is_final = self._over and bool(choices)
        return next((n for n in choices if n > self.position), choices[-1] if is_final else None)

    def action_run(self) -> None:
        if self.position == len(self._entries):
            self._go_to(0)
        self._timer = self.after(self._seconds_to_next_move(), self._advance)
        self._update()

    def action_pause(self) -> None:
        self._stop()
        self._update()

    def action_show_cards(self) -> None:
        self._revealing = not self._revealing
        self._update()

    def action_scroll_log(self, lines: int) -> None:
        for log in self.query(Log):
            log.scroll_back(lines)

    def action_branch(self) -> None:
        branch = self._record.fork("branch", self.position)
        match = branch.match
        if match.setup.human is None:  # The player takes over from the bot that was followed.
            players = list(match.setup.players)
            players[self._seat] = replace(
                players[self._seat], name=self.host.settings.name, bot=None
            )
            setup = replace(match.setup, players=tuple(players))
            branch = replace(branch, match=Match(match.game, setup, match.seed, match.log))
        if self.position < len(self._entries):
            branch.screen.clear()  # It tells of the last position, not of this one.
        self.host.go(ToGame(branch))

    def _go_to(self, position: int) -> None:
        match, position = self.match, max(0, position)
        if position < self.position:
            self.match = Match(match.game, match.setup, match.seed)
        for entry in self._entries[self.position : position]:
            self.match.replay(entry)

    def _advance(self) -> None:
        if self._timer is None:  # It was stopped with this call already on its way.
            return
        self._stop()
        self._go_to(self.position + 1)
        if self.position < len(self._entries):
            self._timer = self.after(self._seconds_to_next_move(), self._advance)
        self._update(moved=True)

    def _seconds_to_next_move(self) -> float:
        """The pause before the next move. In a real-time game, it is as long as it was in play."""
        match = self.match
        if match.on_the_clock:
            ms = self._entries[self.position].ms - (match.log[-1].ms if match.log else 0)
            return min(_LONGEST_WAIT, max(0.05, ms / 1000))
        return _SECONDS_A_MOVE[self.host.settings.pace]

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _update(self, moved: bool = False) -> None:
        seat_view = seat_view_of(self.match, self._seat, moved=moved, reveal=self._revealing)
        self.table.show(seat_view)
        playing = self._timer is not None
        marks = tuple((n, each.mark) for n, each in self._marked().items() if each.mark)
        chance = self.review.chances[self.position] if self.review else None
        self._slider.show(SliderModel(self.position, len(self._entries), playing, marks, chance))
        self._caption.show(self._caption_text([seat_view.name(seat) for seat in self.match.seats]))
        self.refresh_bindings()

    def _caption_text(self, names: list[str]) -> InkedText:
        if marked := self._marked().get(self.position):
            return self._remark_on(marked)
        for point in self.review.turning_points if self.review else ():
            if point.position == self.position and point.words:
                return InkedText(
                    printable(f"Next, {change_in_points(point.change)}: {point.words}"), "cyan"
                )
        if outcome := self.match.outcome:
            ending = self.match.game.tell_ending(self.match.view(self._seat), outcome, names)
            if ending == outcome.reason:  # Which names nobody.
                result = "Drawn." if outcome.is_draw else f"{names[outcome.winners[0]]} won."
                ending = f"{result} {ending}"
            return InkedText(ending, "bold")
        if not self._over and self.position == len(self._entries):
            return InkedText(
                "The game stands here. Hidden cards are shown once it is over.", "muted"
            )
        if self.position in self._decisions:
            move = self.match.parse(self._entries[self.position].move)
            chosen = printable(self.match.game.describe(self.match.view(self._seat), move))
            return InkedText(f"{names[self._seat]} chose next: {chosen}.", "accent")
        if any(log.display for log in self.query(Log)):
            return InkedText("")
        events = self.match.events(None if self._revealing else self._seat, self.position)
        return InkedText(printable(" ".join(event.tell(names) for event in events)))

    def _remark_on(self, decision: Decision) -> InkedText:
        mark, commentator = decision.mark or "", Position.of(self.match, self._seat).commentator()
        heading = f"{LABELS[mark]}, {change_in_points(decision.gain or -decision.loss)}:"
        if mark == GOOD:
            words = f"{commentator.describe(decision.plan)}."
        else:
            played = commentator.describe(decision.plan, decision.best)
            words = f"{played}. Better: {commentator.describe(decision.best, decision.plan)}."
        return InkedText(printable(f"{heading} {words}"), f"{INKS[mark]} bold")
