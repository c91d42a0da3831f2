"""The replay viewer: any stored game, on that game's own table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region
from textual.timer import Timer

from engine.match import RESIGN, Match
from engine.setup import Seat
from engine.text import printable
from saves.record import Record
from tui.catalog import front_for
from tui.coach.asking import described
from tui.drawing.canvas import Canvas
from tui.screens.page import Page
from tui.sight import look
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Paragraph, Words
from tui.widgets.log import Log
from tui.widgets.zone import Zone

_SECONDS_A_MOVE = {"slow": 1.5, "normal": 0.9, "fast": 0.45, "instant": 0.15}
_LONGEST_WAIT = 2.0


class Jump(NamedTuple):
    """What a click means: go to the position after that many moves."""

    position: int


class Place(NamedTuple):
    position: int
    last: int
    playing: bool
    marks: tuple[int, ...]


class Slider(Zone[Place]):
    """How far the replay has come. A click goes there."""

    def draw(self, canvas: Canvas, place: Place) -> None:
        label = f"move {place.position:>{len(str(place.last))}} of {place.last}"
        left = canvas.spans(1, 0, [("PLAYING " if place.playing else "REPLAY  ", "accent bold")])
        span = max(1, canvas.right(canvas.width - 1, 0, label, "bold") - left - 2)

        def column(position: int) -> int:
            return left + round(span * position / max(1, place.last))

        for x in range(span + 1):
            passed = left + x < column(place.position)
            canvas.text(left + x, 0, "━" if passed else "─", "accent" if passed else "line")
            canvas.target(Region(left + x, 0, 1, 1), Jump(round(place.last * x / span)))
        for number, position in enumerate(place.marks, 1):
            canvas.text(column(position), 0, str(number), "warn bold")
            canvas.target(Region(column(position), 0, 1, 1), Jump(position))
        canvas.text(column(place.position), 0, "●", "accent bold")


class ReplayPage(Page):
    """It steps through a match of its own, and leaves the record as it is."""

    DEFAULT_CSS = "ReplayPage Slider, ReplayPage #caption { height: 1; }"
    BINDINGS = [
        key("left", "step(-1)", "back", "←"),
        key("right", "step(1)", "on", "→"),
        key("up", "decision(-1)"),
        key("down", "decision(1)", "your moves", "↑↓"),
        key("home", "step(-1000000)"),
        key("end", "step(1000000)"),
        key("pageup", "look_back(2)"),
        key("pagedown", "look_back(-2)"),
        key("space", "run", "run"),
        key("space", "pause", "pause"),
        key("c,C", "reveal", "cards"),
        key("p,P", "branch", "play from here"),
        key("escape", "back", "close"),
        key("q,Q", "back"),
    ]

    def __init__(
        self,
        record: Record,
        position: int = 0,
        notes: Mapping[int, str] | None = None,
        seat: Seat | None = None,
    ) -> None:
        """`notes` mark positions and caption them; `seat` is whom to follow among bots."""
        super().__init__()
        source = record.match
        self._record, self._log, self._notes = record, tuple(source.log), notes or {}
        self._over = source.outcome is not None
        self._seat = (source.setup.human or 0) if seat is None else seat
        self._decisions = [
            position
            for position, entry in enumerate(self._log)
            if entry.seat == self._seat and not entry.automatic and entry.move != RESIGN
        ]
        self._revealing = self._over
        self._timer: Timer | None = None
        self.match = Match(source.game, source.setup, source.seed, self._log[:position])
        self.tableau = front_for(source.game.name).tableau()
        self._slider, self._caption = Slider(), Paragraph(id="caption")

    @property
    def position(self) -> int:
        return len(self.match.log)

    def compose(self) -> ComposeResult:
        yield self.tableau
        yield self._caption
        yield self._slider
        yield KeyBar()

    def on_mount(self) -> None:
        self._update()

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_screen_resume(self) -> None:
        self._update()

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if isinstance(message.meaning, Jump):
            self.action_step(message.meaning.position - self.position)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "run": self._timer is None and bool(self._log),
            "pause": self._timer is not None,
            "reveal": self._over,
            "branch": self.match.outcome is None,
        }
        return offered.get(action, True)

    def action_step(self, moves: int) -> None:
        self._stop()
        self._go_to(self.position + moves)
        self._update(moved=moves == 1)

    def action_decision(self, direction: int) -> None:
        """To the next or the previous position in which the followed seat moved by hand."""
        stops = [0, *self._decisions, len(self._log)][::direction]
        goal = next((n for n in stops if (n - self.position) * direction > 0), self.position)
        self.action_step(goal - self.position)

    def action_run(self) -> None:
        if self.position == len(self._log):
            self._go_to(0)
        self._timer = self.set_timer(self._wait(), self._advance)
        self._update()

    def action_pause(self) -> None:
        self._stop()
        self._update()

    def action_reveal(self) -> None:
        self._revealing = not self._revealing
        self._update()

    def action_look_back(self, lines: int) -> None:
        for log in self.query(Log):
            log.look_back(lines)

    def action_branch(self) -> None:
        branch = self._record.fork("branch", self.position)
        match = branch.match
        if match.setup.human is None:  # The player takes over from the bot that was followed.
            players = list(match.setup.players)
            players[self._seat] = replace(
                players[self._seat], name=self.app.settings.name, bot=None
            )
            setup = replace(match.setup, players=tuple(players))
            branch = replace(branch, match=Match(match.game, setup, match.seed, match.log))
        if self.position < len(self._log):
            branch.screen.clear()  # It tells of the last position, not of this one.
        self.app.open(branch)

    def _go_to(self, position: int) -> None:
        match, position = self.match, max(0, position)
        if position < self.position:
            self.match = Match(match.game, match.setup, match.seed)
        for entry in self._log[self.position : position]:
            self.match.replay(entry)

    def _advance(self) -> None:
        if self._timer is None:  # It was stopped with this call already on its way.
            return
        self._stop()
        self._go_to(self.position + 1)
        if self.position < len(self._log):
            self._timer = self.set_timer(self._wait(), self._advance)
        self._update(moved=True)

    def _wait(self) -> float:
        """Until the next move: in real time, as long as it took."""
        match = self.match
        if match.on_the_clock:
            ms = self._log[self.position].ms - (match.log[-1].ms if match.log else 0)
            return min(_LONGEST_WAIT, max(0.05, ms / 1000))
        return _SECONDS_A_MOVE[self.app.settings.pace]

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _update(self, moved: bool = False) -> None:
        sight = look(self.match, self._seat, moved=moved, reveal=self._revealing)
        self.tableau.show(sight)
        playing = self._timer is not None
        self._slider.show(Place(self.position, len(self._log), playing, tuple(self._notes)))
        self._caption.show(self._words([sight.name(seat) for seat in self.match.seats]))
        self.refresh_bindings()

    def _words(self, names: list[str]) -> Words:
        if self.position in self._notes:
            return Words(self._notes[self.position], "warn bold")
        if outcome := self.match.outcome:
            winners = ", ".join(names[seat] for seat in outcome.winners)
            result = "Drawn." if outcome.is_draw else f"{winners} won."
            return Words(f"{result} {outcome.reason}", "bold")
        if not self._over and self.position == len(self._log):
            return Words("The game stands here. Hidden cards are shown once it is over.", "muted")
        if self.position in self._decisions:
            move = self.match.parse(self._log[self.position].move)
            chosen = described(self.match.game.name, self.match.view(self._seat), move)
            return Words(f"{names[self._seat]} chose next: {chosen}.", "accent")
        if any(log.display for log in self.query(Log)):
            return Words("")
        events = self.match.events(None if self._revealing else self._seat, self.position)
        return Words(printable(" ".join(event.tell(names) for event in events)))
