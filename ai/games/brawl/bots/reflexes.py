"""Times a bot's moves in real-time play.

It keeps no clock of its own, so play on a real clock and on a virtual one has the same pacing.
"""

from collections.abc import Callable
from random import Random

from ai.games.brawl.bots.playout import jittered
from ai.games.brawl.bots.rule_bot import choose
from ai.games.brawl.bots.sparring import WAITING_KINDS, plays_blind
from engine.games.brawl.game import GAME
from engine.games.brawl.pacing import FLIP_MS, flip_ms, ready_after, verb_of
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Move, State, View
from engine.match import Command, Match
from engine.setup import OWN, BotSettings, Seat

PATIENCE_MS = 3000
"""The most milliseconds for which a bot waits to play its card while the opponent plays none."""
_WAITERS_PATIENCE_MS = 60_000  # Even a waiter gives up, or two of them would never finish.

BrawlMatch = Match[State, Move, View]


class Reflexes:
    """Delays one bot's moves, so that each lands one reaction time after the view it was based on.

    The caller repeats three steps: call `start_reaction`, ask the bot about the view that it
    returns, and call `act` at the time `due`. Waiting takes a reaction like any move. After a pause
    or a deal, call `start_reaction` again. Times are in milliseconds.
    """

    def __init__(self, match: BrawlMatch, seat: Seat, settings: BotSettings, rng: Random) -> None:
        self.settings = settings
        self._due, self._moves_seen, self._flip_ms = 0, len(match.log), FLIP_MS
        self._match, self._seat, self._rng = match, seat, rng
        self._view = match.view(seat)
        self._started = 0
        self._idle = 0
        self._refused = False

    @property
    def due(self) -> int:
        """The time at which the current reaction ends and `act` should be called. It moves later
        if the opponent stuns the bot."""
        rules, log = self._view.rules, self._match.log
        for entry in log[self._moves_seen :]:
            if entry.seat != self._seat:
                verb = verb_of(entry.move)
                self._due = ready_after(rules, self._seat, self._due, entry.seat, verb, entry.ms)
        self._moves_seen = len(log)
        return self._due

    def start_reaction(self, now: int) -> View:
        """Start the delay before the bot's next move, and return the view that it should decide on.

        This sets `due`, the time in milliseconds at which the delay ends. The delay is never
        shorter than the time that a card takes to turn over (ruling B12), and a charm that changes
        that time changes the delay by as much.
        """
        if self._table_changed():
            self._idle = 0
        reaction = jittered(1000 * self.settings.speed, self._rng.random())
        if self._refused:  # The card is already turned and in its hand.
            reaction -= FLIP_MS
        self._view = self._match.view(self._seat)
        if plays_blind(self.settings.kind, self._view):
            reaction = 0.0
        self._started, self._due = now, now + self._flip_ms + max(0, round(reaction) - FLIP_MS)
        self._moves_seen, self._flip_ms = len(self._match.log), FLIP_MS
        return self._view

    def act(self, move: Move | None, now: int) -> Move | None:
        """Submit the bot's move to the match at the time `now`, and return the move that was made.

        Return None if the bot waited, or if the opponent's card has made the move illegal.
        """
        self._idle += self.due - self._started
        patience = _WAITERS_PATIENCE_MS if self.settings.kind in WAITING_KINDS else PATIENCE_MS
        is_out_of_patience = move is None and self._idle > patience
        if is_out_of_patience or (move == STOP and self._table_changed()):
            if self.settings.kind != OWN:
                move = self._fallback_move()
            else:  # The rule-based bot's skill must not count for the player's bot.
                move = self._idle_move() if is_out_of_patience else None
        # If the other seat's card has made the move illegal, the bot keeps its card (ruling B11).
        self._refused = move is not None and move not in self._match.moves(self._seat)
        if move is None or move == DEAL or self._refused:
            return None
        if move != STOP:
            self._flip_ms = flip_ms(self._view.rules, self._seat, move.verb)
        self._match.submit(Command(self._seat, move), now)
        return move

    def _table_changed(self) -> bool:
        """Return whether a card has been played or discarded since the bot last saw the table."""
        view = self._match.view(self._seat)
        return (view.deck_sizes, view.bases) != (self._view.deck_sizes, self._view.bases)

    def _idle_move(self) -> Move | None:
        """Return a discard, or failing that any legal move, so that the round goes on."""
        moves = self._match.moves(self._seat)
        return DISCARD if DISCARD in moves else self._rng.choice(moves) if moves else None

    def _fallback_move(self) -> Move | None:
        """Return a rule-based move that ignores any offer to stop from the opponent.

        It is used when the bot has waited too long, or chose to stop on a table that has since
        changed.
        """
        state = GAME.guess(self._view, self._rng)
        state.offers = (state.offers[0] and self._seat == 0, state.offers[1] and self._seat == 1)
        if self._view.round_over or not GAME.moves(state, self._seat):
            return None
        return choose(state, self._seat, self.settings.aggression, patient=False)


def play_on_virtual_time(match: BrawlMatch, ask: Callable[[Seat, View], Move | None]) -> None:
    """Play a real-time match between bots to its end on a virtual clock.

    `ask` returns a seat's move for a view, or None to wait, and takes no time on that clock.
    """
    reflexes = [
        Reflexes(match, seat, player.bot or BotSettings(), Random(f"{match.seed}/reflexes/{seat}"))
        for seat, player in enumerate(match.setup.players)
    ]

    def decide(seat: Seat, now: int) -> Move | None:
        view = reflexes[seat].start_reaction(now)
        return ask(seat, view) if match.moves(seat) else None

    now = match.log[-1].ms if match.log else 0
    while match.movers():
        if DEAL in match.moves(0):
            match.submit(Command(0, DEAL), now)
        chosen, started = [decide(seat, now) for seat in SEATS], match.view(0).round
        while True:
            # At the same instant, neither seat is always the first.
            seat = min(SEATS, key=lambda seat: (reflexes[seat].due, (seat + match.seed) % 2))
            now = reflexes[seat].due
            reflexes[seat].act(chosen[seat], now)
            if match.outcome or len(match.view(seat).results) == started:
                break
            chosen[seat] = decide(seat, now)
