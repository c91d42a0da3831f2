"""Plays out an imagined round, in which each seat plays at its own speed.

A *reaction* is the time from seeing the table to the move landing. Reactions vary, as in real play.
Otherwise the seats would alternate exactly, and a search would find tricks that depend on that and
never work at the table.
"""

from collections.abc import Callable, Sequence
from random import Random

from ai.futures import Watcher, unwatched
from ai.games.brawl.bots.rule_bot import choose
from engine.games.brawl import rules
from engine.games.brawl.cards import HIT
from engine.games.brawl.pacing import FLIP_MS, flip_ms, stun_ms
from engine.games.brawl.state import SEATS, MatchRules, Move, State
from engine.setup import Seat

JITTER = 0.25
"""The largest fraction by which a bot's time for one move may differ from its average time."""
_USUAL_REACTION_MS = 1000
"""The length that a playout assumes for its unit of time, when a charm holds a seat up."""

Policy = Callable[[State], Move | None]
"""A function that returns one seat's next move, or None to wait."""
RULE_POLICIES: Sequence[Policy] = (
    lambda state: choose(state, 0, patient=False),
    lambda state: choose(state, 1, patient=False),
)
"""The rule-based bot's move-choosing function for each seat, set to play at once rather than wait
for a better moment.
"""


class Playout:
    """Plays an imagined round forward on a virtual clock, with a policy for each seat."""

    def __init__(
        self,
        seat: Seat,
        pace: float,
        rng: Random,
        policies: Sequence[Policy] = RULE_POLICIES,
        watch: Watcher = unwatched,
    ) -> None:
        """Start the clock as `seat` begins to decide on a move.

        The opponent takes `pace` times as long over each move, and is already part of the way
        through one. The unit of time is the average that `seat` takes.
        """
        self.last_mover, self.waited = seat, False
        """The seat that acted last, and whether it kept its card instead of playing it."""
        self._policies, self._watch = policies, watch
        self._random = rng.random
        self._reactions = [pace, 1.0] if seat else [1.0, pace]
        self._due = [self._reaction(0), self._reaction(1)]
        self._due[1 - seat] *= rng.random()
        self._intents: dict[Seat, Move | None] = {}

    def step(self, state: State, last: bool = False) -> Seat:
        """Let the seat that is due next make its move or wait, and return that seat.

        In real time the other seat also decides on its move now, unless this is the `last` step.
        """
        seat = int(self._due[1] < self._due[0]) if state.turn is None else state.turn
        for decider in SEATS if state.turn is None and not last else (seat,):
            if decider not in self._intents:
                out = rules.out_of_cards(state, decider)
                self._intents[decider] = None if out else self._policies[decider](state)
        self._due[seat] += self._reaction(seat)
        move = self._intents.pop(seat)
        # If the other seat's card has made the move illegal, the player keeps the card (B11).
        if move and not rules.play_obstacle(state, seat, move):
            rules.act(state, seat, move, self._watch(state, seat, move))
            self.last_mover, self.waited = seat, False
            if state.rules.powers[seat].charms:
                self._hold_up(state, seat, move)
        elif state.decks[seat]:
            self.last_mover, self.waited = seat, True
        return seat

    def carry_out(self, state: State, seat: Seat, move: Move | None) -> None:
        """Play on until `seat` has tried `move`, or has waited once if `move` is None.

        The opponent may act first, and so make the move illegal.
        """
        self._intents[seat] = move
        while not state.round_over and self.step(state) != seat:
            pass

    def play(self, state: State, reactions: int) -> None:
        """Play on for `reactions` moves or waits by either seat, or until the round ends."""
        while reactions and not state.round_over:
            reactions -= 1
            self.step(state, last=not reactions)

    def _hold_up(self, state: State, seat: Seat, move: Move) -> None:
        """Apply what the seat's charms do to the time after this move. What they do after every
        move is already part of the seat's pace."""
        change = flip_ms(state.rules, seat, move.verb) - flip_ms(state.rules, seat, HIT)
        self._due[seat] += change / _USUAL_REACTION_MS
        self._due[1 - seat] += stun_ms(state.rules, seat, move.verb) / _USUAL_REACTION_MS

    def _reaction(self, seat: Seat) -> float:
        """Return the time that the seat takes over its next move, varied at random."""
        return jittered(self._reactions[seat], self._random())


def pace_from_charms(match_rules: MatchRules, seat: Seat) -> float:
    """Return the opponent's time per card as a multiple of `seat`'s, from their charms alone."""
    own, far = [
        _USUAL_REACTION_MS + flip_ms(match_rules, each, HIT) - FLIP_MS for each in (seat, 1 - seat)
    ]
    return far / own


def jittered(reaction: float, roll: float) -> float:
    """Return a reaction time varied by up to `JITTER`, given a uniform `roll` from 0 to 1."""
    return reaction * (1 + JITTER * (2 * roll - 1))
