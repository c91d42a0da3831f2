"""Drives a match in real time: the countdowns, the card flips, the opponent and the pauses."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import Enum, auto

import anyio

from ai.strength.rating import HUMAN_SPEED
from engine.games.brawl.cards import FREEZE
from engine.games.brawl.pacing import FLIP_MS, lands_at, ready_after, stun_ms, verb_of
from engine.games.brawl.state import DEAL, Move, View
from engine.setup import Seat
from tui.games.brawl.real_time.opponent import RealTimeOpponent
from tui.games.brawl.useful_plays import could_help
from tui.play.clock import Clock
from tui.play.session import Session

TICK_MS = 20
COUNT_MS = 600
"""The milliseconds for which each number of the countdown before a round is shown."""
INTERVAL_MS = 3000
"""How long a finished round stays on the table before the next is dealt."""
SHIFT_MS = 500
"""The milliseconds for which a lane's keys are refused after the lanes' cards have shifted.

A lane is a column of the table. A key pressed so soon was probably meant for the cards that were
there before.
"""
THINK_MS = round(1000 * HUMAN_SPEED) - FLIP_MS
"""The milliseconds for which a clock that waits for the player runs once their card is face up."""
SAVE_MS = 2000
"""How often the game is saved while nobody moves, so that the time on the clock is not lost."""


class Phase(Enum):
    """The stage that a real-time match is in. `INTERVAL` is the gap between two rounds."""

    PAUSED = auto()
    COUNTDOWN = auto()
    FIGHT = auto()
    INTERVAL = auto()
    OVER = auto()


class TimerLoop:
    """Runs a real-time match on a timer: the countdowns, the fights and the gaps between rounds.

    The match's clock runs only during a fight. All time is read from `session.now`, so that tests
    can control it.
    """

    def __init__(self, session: Session[Move, View]) -> None:
        is_a_duel = session.match.setup.is_among_friends
        self.opponent = None if is_a_duel else RealTimeOpponent(session)
        self.play_queued: Callable[[Seat, Move], None] = lambda seat, move: None
        """The screen's function that tries a queued move once its card has turned over."""
        self.on_tick: Callable[[], None] = lambda: None
        self.phase = Phase.PAUSED
        self.waits_for_player = False
        """Whether the clock stops, with the table in view, once the player has had the usual time
        for a card."""
        self.is_waiting_for_a_play = False
        """Whether such a clock has been told to run for as long as the player `is_held_up`."""
        self.queued_moves: dict[Seat, Move] = {}
        """The moves that people keyed just before their cards were face up, to be played then."""
        self._session, self._match, self._clock = session, session.match, session.clock
        self._in_phase = Clock(0, session.now)
        self._woken = asyncio.Event()
        self._ready_ms = dict.fromkeys(session.people, 0)
        """The clock time at which each person's next card is face up."""
        self._stunned_until = [0, 0]
        self._saved_at, self._passed_at = self._clock.ms, self._clock.ms + FLIP_MS
        self._row: dict[int, int] = {}
        self._past_rows: deque[tuple[int, dict[int, int]]] = deque(maxlen=4)
        """The recent layouts of the Bases: when each ended, and the id of the Base in each lane."""
        self._moves_seen = len(self._match.log)
        self.match_changed()

    @property
    def countdown(self) -> int:
        """The number that the countdown shows (3, 2 or 1), or 0 if there is no countdown."""
        counting = self.phase is Phase.COUNTDOWN
        return max(1, 3 - self._in_phase.ms // COUNT_MS) if counting else 0

    @property
    def just_begun(self) -> bool:
        """Whether the countdown ended only a moment ago, so that "FIGHT" should still be shown."""
        return self.phase is Phase.FIGHT and self._in_phase.ms < COUNT_MS

    def flip_ms_left(self, seat: Seat) -> int:
        """Return the milliseconds until the person's next card has finished turning face up."""
        return max(0, self._ready_ms[seat] - self._clock.ms)

    @property
    def stunned(self) -> tuple[bool, ...]:
        """Whether each seat is held up by its opponent's charm."""
        return tuple(until > self._clock.ms for until in self._stunned_until)

    @property
    def is_waiting(self) -> bool:
        """Whether the clock has stopped until the player moves or lets time pass."""
        return self.phase is Phase.FIGHT and not self._clock.running

    @property
    def is_held_up(self) -> bool:
        """Whether the player holds a Freeze, and has no useful play until the opponent moves."""
        view = self._view()
        return (
            view.top is not None
            and view.top.type == FREEZE
            and not any(could_help(view, move) for move in self._match.moves(view.seat))
            and self._is_opponent_playing(view)
        )

    def _is_opponent_playing(self, view: View) -> bool:
        """Return whether the opponent has a move to make, and has not offered to stop."""
        return bool(self._match.moves(1 - view.seat)) and not view.offers[1 - view.seat]

    def let_time_pass(self) -> None:
        """Run a clock that waits for the player for as long as another card would take, or if they
        are held up, until they have something to do."""
        self.is_waiting_for_a_play = self.is_held_up
        if not self.is_waiting_for_a_play:
            self._passed_at = self._clock.ms + FLIP_MS

    def pause(self) -> None:
        """Stop the match's clock and save the game, unless it is already paused or over."""
        if self.phase not in (Phase.PAUSED, Phase.OVER):
            self._enter(Phase.PAUSED)
            self._session.save()

    def resume(self) -> None:
        """Continue a paused match with a countdown, or with the gap before the next round."""
        if self.phase is Phase.PAUSED:
            self._enter(Phase.INTERVAL if self._view().round_over else Phase.COUNTDOWN)

    def is_too_soon(self, seat: Seat) -> bool:
        """Return whether the person cannot play yet, because their next card is still turning over.

        A play in the last tenth of a second of the flip is allowed, unless one is already queued.
        """
        return seat in self.queued_moves or lands_at(self._clock.ms, self._ready_ms[seat]) is None

    def has_shifted(self, lane: int) -> bool:
        """Return whether the lane's middle card replaced another in the last `SHIFT_MS` ms."""
        now, here = self._clock.ms, self._row.get(lane)
        recent = (row for until, row in self._past_rows if now - until < SHIFT_MS)
        return (
            not self.is_waiting
            and here is not None
            and any(row.get(lane, here) != here for row in recent)
        )

    def match_changed(self) -> None:
        """Update the timers and the phase after new moves in the match.

        This starts turning over a person's next card if they used one, notes whether cards have
        shifted between the table's columns, and stops play if the round or the match is over.
        """
        view, log = self._view(), self._match.log
        for entry in log[self._moves_seen :]:
            rules, mover, verb = view.rules, entry.seat, verb_of(entry.move)
            for seat, ready in self._ready_ms.items():
                self._ready_ms[seat] = ready_after(rules, seat, ready, mover, verb, entry.ms)
            if mover == view.seat and verb == DEAL.verb:
                self._passed_at = self._clock.ms + FLIP_MS
            if stun := stun_ms(rules, mover, verb):
                self._stunned_until[1 - mover] = (
                    max(self._stunned_until[1 - mover], entry.ms) + stun
                )
        self._moves_seen = len(log)
        self.is_waiting_for_a_play = self.is_waiting_for_a_play and self.is_held_up
        row = {base.lane: base.id for base in view.bases}
        if row != self._row:
            self._past_rows.append((self._clock.ms, self._row))
            self._row = row
        if self._match.outcome:
            self._enter(Phase.OVER)
        elif view.round_over and self.phase is Phase.FIGHT:
            self._enter(Phase.INTERVAL)

    async def run(self) -> None:
        """Call `tick` regularly while the match is in play, until this task is cancelled."""
        async with anyio.create_task_group() as tasks:
            if self.opponent:
                tasks.start_soon(self.opponent.search)
            while True:
                while self.phase in (Phase.PAUSED, Phase.OVER):
                    self._woken.clear()
                    await self._woken.wait()
                await anyio.sleep_until(anyio.current_time() + self._next_tick() / 1000)
                if (
                    self.phase is Phase.FIGHT
                    and self.opponent
                    and self._clock.ms >= self.opponent.due
                ):
                    # Waiting for the save means that a crash loses one move at most. The wait is
                    # short, since a slow disk must not stop the game.
                    with anyio.move_on_after(TICK_MS / 1000):
                        await self._session.saved()
                self.tick()

    def _next_tick(self) -> int:
        """Return the milliseconds to wait before the loop next runs.

        The wait is cut short if a person's card finishes turning over or the bot's move is due.
        """
        waits = list(map(self.flip_ms_left, self._ready_ms))
        if self.opponent:
            waits.append(self.opponent.due - self._clock.ms)
        return min([TICK_MS, *(wait for wait in waits if wait > 0 and self._clock.running)])

    def tick(self) -> None:
        """Do whatever is due: a change of phase, queued moves, the opponent's move, a save."""
        if self.phase is Phase.INTERVAL and self._in_phase.ms >= INTERVAL_MS:
            self._deal()
        if self.phase is Phase.COUNTDOWN and self._in_phase.ms >= 3 * COUNT_MS:
            self._enter(Phase.FIGHT)
        # Within one tick, the card that was face up first is played first (ruling B11).
        for seat in sorted(self.queued_moves, key=self._ready_ms.__getitem__):
            if seat in self.queued_moves and not self.flip_ms_left(seat):
                self.play_queued(seat, self.queued_moves.pop(seat))
        if self.phase is Phase.FIGHT and self.opponent:
            self.opponent.tick(self._clock.ms)
            self._hold_or_run_clock()
        if self._clock.ms - self._saved_at >= SAVE_MS:
            self._saved_at = self._clock.ms
            self._session.save()
        self.on_tick()

    def _hold_or_run_clock(self) -> None:
        """Stop the clock if it waits for the player and their time is up, or else let it run."""
        if self.waits_for_player and self._is_player_due():
            self._clock.stop()
        elif self.is_waiting:
            self._clock.start()

    def _is_player_due(self) -> bool:
        """Return whether the player has had the usual time for a card, and awaits nothing from the
        opponent: neither an answer to an offer to stop, nor a chance to play."""
        view = self._view()
        return (
            self._clock.ms >= max(self._ready_ms[view.seat], self._passed_at) + THINK_MS
            and bool(self._match.moves(view.seat))
            and not self.is_waiting_for_a_play
            and not (view.offers[view.seat] and self._is_opponent_playing(view))
        )

    def _deal(self) -> None:
        """Deal the next round, and start its countdown."""
        self.phase = Phase.COUNTDOWN
        self._session.submit(self._session.people[0], DEAL, automatic=True)
        self._ready_ms, self._stunned_until = dict.fromkeys(self._ready_ms, 0), [0, 0]
        self._past_rows.clear()
        if self.opponent:
            self.opponent.drop_decision()
        self._enter(Phase.COUNTDOWN)

    def _enter(self, phase: Phase) -> None:
        """Switch to a stage of the match, such as the countdown. The clock runs only in `FIGHT`."""
        self.phase, self.queued_moves = phase, {}
        self._in_phase = Clock(0, self._session.now)
        self._in_phase.start()
        if phase is Phase.FIGHT:
            self._clock.start()
        else:
            self._clock.stop()
        self._woken.set()

    def _view(self) -> View:
        """Return the first person's current view of the match."""
        return self._match.view(self._session.people[0])
