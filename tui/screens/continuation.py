"""The page that plays a typical continuation of a move on the game's own table."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.timer import Timer

from ai.coach.analysis import Frame, Position, continuation
from ai.futures import Plan
from ai.processes import WorkerError
from engine.text import printable
from tui.play.jobs import run_job
from tui.play.seat_view import AnySeatView
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.log import Log

_SECONDS_PER_MOVE = {"slow": 1.5, "normal": 1.0, "fast": 0.6, "instant": 0.4}
_MOST_SECONDS = 25
"""A long continuation is played faster, so that it takes no longer than this."""


class ContinuationPage(Page):
    """Plays one of the coach's futures by itself, until the player steps through it by hand."""

    DEFAULT_CSS = "ContinuationPage #title, ContinuationPage #caption { height: 1; }"
    BINDINGS = [
        key("left", "step(-1)"),
        key("right,space", "step(1)", "step", "←→"),
        key("home", "step(-1000000)"),
        key("end", "step(1000000)", "to the end", "End"),
        key("escape", "back", "close"),
        key("c,q,enter", "back"),
    ]

    def __init__(
        self, table: GameTable[Any, Any], start: AnySeatView, position: Position, plan: Plan
    ) -> None:
        """Show on `table` what may follow `plan` in `position`, which is drawn as `start`."""
        super().__init__()
        self._start, self._position, self._plan = start, position, plan
        self.frames: list[Frame] = []
        self.shown = 0
        """How many of the continuation's moves have been made on the table."""
        self._timer: Timer | None = None
        self.table = table
        self._title, self._caption = Paragraph(id="title"), Paragraph(id="caption")

    def compose(self) -> ComposeResult:
        yield self.table
        yield self._title
        yield self._caption
        yield KeyBar()

    def on_mount(self) -> None:
        self._update()
        self.spawn(self._load)

    async def _load(self) -> None:
        try:
            self.frames = await run_job(self.host.worker, continuation, self._position, self._plan)
        except WorkerError as error:
            self._caption.show(InkedText(printable(f"The coach cannot show it: {error}."), "warn"))
        else:
            self._advance()

    def _advance(self) -> None:
        """Make the next move, and schedule the one after it."""
        if self.shown < len(self.frames):
            self.shown += 1
            pause = _SECONDS_PER_MOVE[self.host.settings.pace]
            self._timer = self.after(min(pause, _MOST_SECONDS / len(self.frames)), self._advance)
        self._update()

    def action_step(self, moves: int) -> None:
        """Stop playing by itself, and go forward that many moves, or back."""
        if self._timer:
            self._timer.stop()
        self.shown = max(0, min(len(self.frames), self.shown + moves))
        self._update()

    def _update(self) -> None:
        """Draw the table after the moves shown so far, and say what the last of them was."""
        start, frames = self._start, self.frames[: self.shown]
        new = [event for frame in frames for event in frame.events]
        view = frames[-1].view if frames else start.view
        events = [*start.events, *new]
        self.table.show(
            replace(
                start,
                view=view,
                moves=(),
                events=events,
                recent_count=len(new),
                new_events=(),
                revealed={},
            )
        )
        what = self._position.commentator().describe(self._plan)
        place = f" ({self.shown} of {len(self.frames)})" if self.frames else ""
        title = f"What if{place}, guessing hidden cards: {what}."
        self._title.show(InkedText(printable(title), "accent bold"))
        names = [start.name(seat) for seat in range(len(start.players))]
        last = (
            " ".join(event.tell(names) for event in frames[-1].events)
            if frames
            else "This is one way that it could go."
        )
        has_log = frames and any(log.display for log in self.query(Log))
        self._caption.show(InkedText("" if has_log else printable(last)))
