"""An imagined round, in which each seat plays at its own speed.

Reactions vary and moves land late, as in real play. Otherwise the seats would alternate exactly,
and a search would find tricks that depend on it and never work at the table.
"""

from collections.abc import Callable, Sequence
from random import Random

from ai.games.brawl.bots.rule_bot import choose
from engine.games.brawl import rules
from engine.games.brawl.state import SEATS, Move, State
from engine.setup import Seat

JITTER = 0.25
"""By what share a reaction may be shorter or longer than usual."""

Policy = Callable[[State], Move | None]
"""One seat's way of playing: its next move, or None to wait."""
BY_RULE: Sequence[Policy] = (
    lambda state: choose(state, 0, patient=False),
    lambda state: choose(state, 1, patient=False),
)


class Playout:
    """Time is counted in one seat's reactions, from a moment when that seat looks at the table."""

    def __init__(
        self, seat: Seat, pace: float, rng: Random, policies: Sequence[Policy] = BY_RULE
    ) -> None:
        """The opponent's reaction is `pace` times as long, and already under way."""
        self.last_mover, self.waited = seat, False
        """Who reacted last, and whether they kept their card."""
        self._policies = policies
        self._random = rng.random
        self._reactions = [pace, 1.0] if seat else [1.0, pace]
        self._due = [self._reaction(0), self._reaction(1)]
        self._due[1 - seat] *= rng.random()
        self._intents: dict[Seat, Move | None] = {}

    def intend(self, seat: Seat, move: Move | None) -> None:
        """Makes this the seat's next move, in place of its policy's. None is to wait."""
        self._intents[seat] = move

    def step(self, state: State, last: bool = False) -> Seat:
        """Runs to the end of the next reaction, or turn, and returns whose it was.

        Before the `last` one, the other seat is spared a decision that would never land.
        """
        seat = int(self._due[1] < self._due[0]) if state.turn is None else state.turn
        for looker in SEATS if state.turn is None and not last else (seat,):
            if looker not in self._intents:
                out = rules.out_of_cards(state, looker)
                self._intents[looker] = None if out else self._policies[looker](state)
        self._due[seat] += self._reaction(seat)
        move = self._intents.pop(seat)
        if move and not rules.play_obstacle(state, seat, move):  # It may come too late (B11).
            rules.act(state, seat, move)
            self.last_mover, self.waited = seat, False
        elif state.decks[seat]:
            self.last_mover, self.waited = seat, True
        return seat

    def carry_out(self, state: State, seat: Seat, move: Move | None) -> None:
        """Plays on until the seat has reacted with that move, which may then be too late."""
        self.intend(seat, move)
        while not state.round_over and self.step(state) != seat:
            pass

    def play(self, state: State, reactions: int) -> None:
        """Plays on for that many reactions, or to the end of the round."""
        while reactions and not state.round_over:
            reactions -= 1
            self.step(state, last=not reactions)

    def _reaction(self, seat: Seat) -> float:
        return jittered(self._reactions[seat], self._random())


def jittered(reaction: float, luck: float) -> float:
    """A reaction made shorter or longer by `luck`, which is from 0 to 1."""
    return reaction * (1 + JITTER * (2 * luck - 1))
