"""Drives a match in real time: the countdowns, the card flips, the opponent and the pauses."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import Enum, auto

import anyio

from engine.games.brawl.pacing import FLIP_MS, lands_at, ready_at, takes_a_card
from engine.games.brawl.state import DEAL, Move, View
from tui.games.brawl.real_time.opponent import RealTimeOpponent
from tui.play.clock import Clock
from tui.play.session import Session

TICK_MS = 20
COUNT_MS = 600
"""How long each number of the countdown shows."""
INTERVAL_MS = 2500
"""How long a finished round stays on the table."""
SHIFT_MS = 500
"""How long after the row shifts a key may still have been aimed at the row as it was."""
SAVE_MS = 2000
"""How often the clock is saved while nobody moves."""


class Phase(Enum):
    PAUSED = auto()
    COUNTDOWN = auto()
    FIGHT = auto()
    INTERVAL = auto()
    OVER = auto()


class TimerLoop:
    """Ticks through the phases of a match. The match's clock runs only in the fight.

    All time is read from `session.now`, so that tests can control it.
    """

    def __init__(self, session: Session[Move, View]) -> None:
        self.opponent = RealTimeOpponent(session)
        self.play_queued: Callable[[Move], None] = lambda move: None
        """The screen's function that tries the `queued_move` once its card has turned over."""
        self.on_tick: Callable[[], None] = lambda: None
        self.phase = Phase.PAUSED
        self.queued_move: Move | None = None
        """A move asked for just before its card had turned over. It is played when it has."""
        self._session, self._match, self._clock = session, session.match, session.clock
        self._in_phase = Clock(0, session.now)
        self._woken = asyncio.Event()
        self._last_card: int | None = None
        self._saved_at = self._clock.ms
        self._row: dict[int, int] = {}
        self._past_rows: deque[tuple[int, dict[int, int]]] = deque(maxlen=4)
        """Earlier rows of Bases: when each one ended, and its Bases' ids by lane."""
        self._moves_followed = len(self._match.log)
        self.follow()

    @property
    def countdown(self) -> int:
        """3, 2 or 1 in the countdown, and otherwise 0."""
        counting = self.phase is Phase.COUNTDOWN
        return max(1, 3 - self._in_phase.ms // COUNT_MS) if counting else 0

    @property
    def just_begun(self) -> bool:
        return self.phase is Phase.FIGHT and self._in_phase.ms < COUNT_MS

    @property
    def flip_left(self) -> int:
        """The milliseconds until the player's card has turned over."""
        return min(FLIP_MS, max(0, ready_at(self._last_card) - self._clock.ms))

    def pause(self) -> None:
        if self.phase not in (Phase.PAUSED, Phase.OVER):
            self._enter(Phase.PAUSED)
            self._session.save()

    def resume(self) -> None:
        if self.phase is Phase.PAUSED:
            self._enter(Phase.INTERVAL if self._view().round_over else Phase.COUNTDOWN)

    def too_soon(self) -> bool:
        """B12: whether a card played now would be dropped."""
        return self.queued_move is not None or lands_at(self._clock.ms, self._last_card) is None

    def has_shifted(self, lane: int) -> bool:
        """Whether the lane held another Base a moment ago."""
        now, here = self._clock.ms, self._row.get(lane)
        recent = (row for until, row in self._past_rows if now - until < SHIFT_MS)
        return here is not None and any(row.get(lane, here) != here for row in recent)

    def follow(self) -> None:
        """Call this after every change to the match."""
        view, log = self._view(), self._match.log
        for entry in log[self._moves_followed :]:
            if entry.seat == view.seat and takes_a_card(Move(entry.move)):
                self._last_card = entry.ms
        self._moves_followed = len(log)
        row = {base.lane: base.id for base in view.bases}
        if row != self._row:
            self._past_rows.append((self._clock.ms, self._row))
            self._row = row
        if self._match.outcome:
            self._enter(Phase.OVER)
        elif view.round_over and self.phase is Phase.FIGHT:
            self._enter(Phase.INTERVAL)

    async def run(self) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self.opponent.search)
            while True:
                while self.phase in (Phase.PAUSED, Phase.OVER):
                    self._woken.clear()
                    await self._woken.wait()
                await anyio.sleep_until(anyio.current_time() + self._next_tick() / 1000)
                if self.phase is Phase.FIGHT and self._clock.ms >= self.opponent.due:
                    # So that a kill loses one move at most; but a slow disk must not stop the game.
                    with anyio.move_on_after(TICK_MS / 1000):
                        await self._session.saved()
                self.tick()

    def _next_tick(self) -> int:
        """The milliseconds until the next tick: fewer than usual if a card is about to land."""
        waits = (self.flip_left, self.opponent.due - self._clock.ms)
        return min([TICK_MS, *(wait for wait in waits if wait > 0 and self._clock.running)])

    def tick(self) -> None:
        if self.phase is Phase.INTERVAL and self._in_phase.ms >= INTERVAL_MS:
            self._deal()
        if self.phase is Phase.COUNTDOWN and self._in_phase.ms >= 3 * COUNT_MS:
            self._enter(Phase.FIGHT)
        if self.queued_move and not self.flip_left:
            move, self.queued_move = self.queued_move, None
            self.play_queued(move)
        if self.phase is Phase.FIGHT:
            self.opponent.tick(self._clock.ms)
        if self._clock.ms - self._saved_at >= SAVE_MS:
            self._saved_at = self._clock.ms
            self._session.save()
        self.on_tick()

    def _deal(self) -> None:
        self.phase = Phase.COUNTDOWN
        self._session.submit(self._session.seat, DEAL, automatic=True)
        self._last_card = None
        self._past_rows.clear()
        self.opponent.forget()
        self._enter(Phase.COUNTDOWN)

    def _enter(self, phase: Phase) -> None:
        self.phase, self.queued_move = phase, None
        self._in_phase = Clock(0, self._session.now)
        self._in_phase.start()
        if phase is Phase.FIGHT:
            self._clock.start()
        else:
            self._clock.stop()
        self._woken.set()

    def _view(self) -> View:
        return self._match.view(self._session.seat)
