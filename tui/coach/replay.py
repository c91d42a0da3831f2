"""The replay viewer, which shows any stored game on that game's own table."""

from textual.app import ComposeResult
from textual.timer import Timer

from ai.coach.decisions import Decision
from ai.coach.marks import GOOD
from ai.coach.review import Review
from ai.coach.wording import LABELS, signed, swing_words
from ai.processes import WorkerError
from engine.setup import Seat
from engine.text import printable
from saves.record import Record
from tui.catalog import ui_for
from tui.coach.slider import JumpTo, Slider, SliderModel
from tui.drawing.marks import INKS
from tui.play.destinations import ToGame
from tui.play.replay import Replay
from tui.play.seat_view import AnySeatView
from tui.screens.coach_panel import CoachScene
from tui.screens.hint import HintDialog
from tui.screens.page import Page
from tui.screens.table_frame import CHARMS_KEY, TableFrame
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.log import Log
from tui.widgets.zone import Zone

_SECONDS_PER_MOVE = {"slow": 1.5, "normal": 0.9, "fast": 0.45, "instant": 0.15}
"""The pause between moves while a replay runs, for each pace in the settings."""
_LONGEST_PAUSE_SECONDS = 2.0


class ReplayPage(Page):
    """Lets the player step through a stored game, with the coach's remarks on their moves."""

    DEFAULT_CSS = "ReplayPage Slider, ReplayPage #caption { height: 1; }"
    BINDINGS = [
        key("left", "step(-1)"),
        key("right", "step(1)", "step", "←→"),
        key("up,k", "decision(-1)"),
        key("down,j", "decision(1)", "yours", "↑↓"),
        key("tab", "error(1)", "errors"),
        key("shift+tab", "error(-1)"),
        key("h,exclamation_mark", "hint", "hint"),
        key("home", "step(-1000000)"),
        key("end", "step(1000000)"),
        key("pageup", "scroll_log(2)"),
        key("pagedown", "scroll_log(-2)"),
        key("space", "run", "run"),
        key("space", "pause", "pause"),
        key("c", "show_cards", "cards"),
        key("n", "next_seat", "next player"),
        CHARMS_KEY,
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
        opens_hint: bool = False,
    ) -> None:
        """Open the replay after `position` moves.

        The page works out a `review` if it is given none. `seat` is the seat to follow among
        friends or bots. With `opens_hint`, the coach's moves there are shown at once.
        """
        super().__init__()
        self._record, self._opens_hint = record, opens_hint
        self.replay, self.review = Replay(record, seat), review
        self.replay.go_to(position)
        self._revealing = self.replay.is_finished
        self._timer: Timer | None = None
        self._frame = TableFrame(
            ui_for(self.replay.game.name), self.replay.setup, self.replay.view()
        )
        self.table = self._frame.table
        self._slider, self._caption = Slider(), Paragraph(id="caption")

    def compose(self) -> ComposeResult:
        yield self._frame
        yield self._caption
        yield self._slider
        yield KeyBar()

    def on_mount(self) -> None:
        """Draw the first position shown, and have the coach review the game if it has no review."""
        self._update()
        if self.review is None:
            self.spawn(self._load_review)
        if self._opens_hint:
            self.call_after_refresh(self.action_hint)

    async def _load_review(self) -> None:
        """Have the coach review the game, then show which moves were good or bad."""
        try:
            self.review = await self.replay.review(self.host.worker)
        except WorkerError as error:
            self.host.warn(f"The coach cannot mark the moves: {error}.")
        else:
            self._update()

    def _marked_decisions(self) -> dict[int, Decision]:
        """Return the decisions that the coach marked as good or bad, keyed by position."""
        decisions = self.review.decisions if self.review else []
        return {each.position: each for each in decisions if each.mark}

    def on_screen_suspend(self) -> None:
        """Pause automatic playback when another screen covers this one."""
        self._stop()

    def on_screen_resume(self) -> None:
        """Redraw the current position when this page is on top again."""
        self._update()

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Jump to the point in the game that was clicked on the slider."""
        if isinstance(message.target, JumpTo):
            self._jump_to(message.target.position)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the replay's keys that have nothing to do now.

        Run and pause take turns. Jumping to an error needs a move marked as bad, and a hint needs a
        position to advise on. Showing all cards needs a finished game, and playing on from here is
        off at that game's end.
        """
        offered = {
            "run": self._timer is None and self.replay.total_moves > 0,
            "pause": self._timer is not None,
            "error": any(each.mark != GOOD for each in self._marked_decisions().values()),
            "hint": self.replay.position_for_hint(self.review) is not None,
            "charms": self._frame.has_charms,
            "show_cards": self.replay.is_finished,
            "next_seat": self.replay.setup.is_among_friends,
            "branch": not (self.replay.is_finished and self.replay.is_at_end),
        }
        return offered.get(action, True)

    def action_step(self, moves: int) -> None:
        """Go forward that many moves, or back if the number is negative."""
        self._jump_to(self.replay.position + moves)

    def action_decision(self, direction: int) -> None:
        """Go to the next (1) or previous (-1) position where the followed player chose a move."""
        stops = [0, *self.replay.decisions, self.replay.total_moves][::direction]
        here = self.replay.position
        self._jump_to(next((n for n in stops if (n - here) * direction > 0), here))

    def action_error(self, direction: int) -> None:
        """Go to the next (1) or previous (-1) move that the coach marked as bad, wrapping round."""
        errors = [n for n, each in self._marked_decisions().items() if each.mark != GOOD]
        stops, here = errors[::direction], self.replay.position
        self._jump_to(next((n for n in stops if (n - here) * direction > 0), stops[0]))

    def action_hint(self) -> None:
        """Show the coach's best moves, first going to a position where there was a choice."""
        if (goal := self.replay.position_for_hint(self.review)) is not None:
            self._jump_to(goal)
            decisions = self.review.decisions if self.review else []
            played = next((each.plan for each in decisions if each.position == goal), ())
            scene = CoachScene(self.table, self.replay.view(), self.replay.coach_position())
            self.app.push_screen(HintDialog(scene, played=played))

    def _jump_to(self, position: int) -> None:
        """Stop any automatic playback, and show the position after that many moves."""
        is_one_move_on = position == self.replay.position + 1
        self._stop()
        self.replay.go_to(position)
        self._update(moved=is_one_move_on)

    def action_run(self) -> None:
        """Play the moves one after another, starting again if the replay is at its end."""
        if self.replay.is_at_end:
            self.replay.go_to(0)
        self._timer = self.after(self._seconds_to_next_move(), self._advance)
        self._update()

    def action_pause(self) -> None:
        self._stop()
        self._update()

    def action_show_cards(self) -> None:
        """Switch between showing and hiding the other players' hidden cards."""
        self._revealing = not self._revealing
        self._update()

    def action_next_seat(self) -> None:
        """Follow the next person instead, from the same position."""
        position = self.replay.position
        self.workers.cancel_node(self)
        self.replay, self.review = Replay(self._record, self.replay.next_seat), None
        self._stop()
        self.replay.go_to(position)
        self._update()
        self.spawn(self._load_review)

    def action_charms(self) -> None:
        self._frame.open_charms()

    def action_scroll_log(self, lines: int) -> None:
        for log in self.query(Log):
            log.scroll_back(lines)

    def action_branch(self) -> None:
        """Leave the replay, and play on from this position in a copy of the game."""
        self.host.go(ToGame(self.replay.branch(self.host.settings.name)))

    def _advance(self) -> None:
        """Show the next move of a running replay, and schedule the one after it."""
        if self._timer is None:  # The timer was stopped after this call had been queued.
            return
        self._stop()
        self.replay.go_to(self.replay.position + 1)
        if not self.replay.is_at_end:
            self._timer = self.after(self._seconds_to_next_move(), self._advance)
        self._update(moved=True)

    def _seconds_to_next_move(self) -> float:
        """Return the pause before the next move. A real-time game roughly keeps its timing."""
        if (seconds := self.replay.seconds_to_next_move()) is not None:
            return min(_LONGEST_PAUSE_SECONDS, max(0.05, seconds))
        return _SECONDS_PER_MOVE[self.host.settings.pace]

    def _stop(self) -> None:
        """Stop the timer that plays the moves one after another."""
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _update(self, moved: bool = False) -> None:
        """Redraw the table, slider and caption. If `moved`, animate the move just replayed."""
        seat_view = self.replay.view(moved, self._revealing)
        self.table.show(seat_view)
        if phase := self._frame.show_charms(seat_view):
            self._frame.show_banner(phase)
        elif self._timer is None:
            self._frame.hide_banner()
        marked = self._marked_decisions().get(self.replay.position)
        self.table.preview(marked.best if marked else ())
        position, playing = self.replay.position, self._timer is not None
        marks = tuple((n, each.mark) for n, each in self._marked_decisions().items() if each.mark)
        chance = self.review.chances[position] if self.review else None
        self._slider.show(SliderModel(position, self.replay.total_moves, playing, marks, chance))
        self._caption.show(self._caption_text(seat_view))
        self.refresh_bindings()

    def _caption_text(self, seat_view: AnySeatView) -> InkedText:
        """Return the line under the table: the coach's remark, the result, or a move in words."""
        names = [seat_view.name(seat) for seat in self.replay.seats]
        if news := self.replay.stand_in_news.get(self.replay.position):
            return InkedText(news, "warn")
        if marked := self._marked_decisions().get(self.replay.position):
            return self._remark_on(marked)
        for point in self.review.turning_points if self.review else ():
            if point.position == self.replay.position and not point.verdict:
                words = f"Next, {signed(point.change)}. {swing_words(point)}"
                return InkedText(printable(words), "cyan")
        if seat_view.outcome:
            return InkedText(seat_view.ending_with_winner(self.replay.game), "bold")
        if self.replay.is_cut_short and self.replay.is_at_end:
            return InkedText(f"{names[seat_view.seat]} resigned here, and a bot played on.", "bold")
        if not self.replay.is_finished and self.replay.is_at_end:
            words = "The game stands here. Hidden cards are shown once it is over."
            return InkedText(words, "muted")
        if self.replay.position in self.replay.decisions:
            chosen = printable(self.replay.describe_next_move())
            return InkedText(f"{names[seat_view.seat]} chose next: {chosen}.", "accent")
        if any(log.display for log in self.query(Log)):
            return InkedText("")
        events = self.replay.view(moved=True, reveal=self._revealing).new_events
        return InkedText(printable(" ".join(event.tell(names) for event in events)))

    def _remark_on(self, decision: Decision) -> InkedText:
        """Return the coach's comment on a notably good or bad move, naming any better one."""
        mark, commentator = decision.mark or "", self.replay.coach_position().commentator()
        heading = f"{LABELS[mark]}, {signed(decision.gain or -decision.loss)}:"
        if mark == GOOD:
            words = f"{commentator.describe(decision.plan)}."
        else:
            played = commentator.describe(decision.plan, decision.best)
            words = f"{played}. Better: {commentator.describe(decision.best, decision.plan)}."
            if len(decision.best) > 1:
                words = "the better plan is drawn on the map. Press h to compare it with yours."
        return InkedText(printable(f"{heading} {words}"), f"{INKS[mark]} bold")
