"""Looks back on a finished game, all hands open, to tell how much its cards and dice were worth."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic

from engine.chance import Chance, SeededChance
from engine.events import Event
from engine.game import Move, State, View
from engine.match import RESIGN, Match
from engine.setup import Seat

_SAMPLES = 24


class Appraiser(ABC, Generic[State]):
    """What a game must say for its luck to be measured. It sees states, so no bot may use it."""

    @abstractmethod
    def is_chancy(self, events: Sequence[Event]) -> bool:
        """Whether the move with these events drew a card or rolled a die, whatever came of it."""

    @abstractmethod
    def reshuffled(self, state: State, chance: Chance) -> State:
        """A copy in which the cards that nobody has seen lie in another order."""

    @abstractmethod
    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Each seat's, just after that seat's move. It may play on in the state."""

    def luck_in(self, match: Match[State, Move, View]) -> list[float]:
        """By seat, the sum of what the deal and each draw and die did against their averages.

        It averages zero however anyone plays and however wrong the chances are, since each average
        is over just what could have happened. So it can be taken off a score without bias.
        """
        game, dealt, events = match.game, SeededChance(match.seed), list[Event]()
        imagined = Chance(Random(f"{match.seed}/luck"))
        state = game.start(match.setup, dealt)
        deals = [game.start(match.setup, imagined) for _ in range(_SAMPLES)]
        strokes = [self._against_average(match, state, deals, 0, imagined)]
        for _, seat, text, _ in match.log:
            if text == RESIGN:
                break
            before, move = self.reshuffled(state, imagined), game.parse(state, text)
            game.apply(state, seat, move, dealt, events)
            if self.is_chancy(events):
                others = [self.reshuffled(before, imagined) for _ in range(_SAMPLES)]
                for other in others:
                    game.apply(other, seat, move, imagined)
                strokes.append(self._against_average(match, state, others, seat, imagined))
            events.clear()
        return [sum(stroke[seat] for stroke in strokes) for seat in match.seats]

    def _against_average(
        self,
        match: Match[State, Move, View],
        happened: State,
        others: Sequence[State],
        mover: Seat,
        chance: Chance,
    ) -> list[float]:
        """States that look the same to every seat are appraised once."""
        looks: list[list[View]] = []
        appraised: list[Sequence[float]] = []

        def chances(state: State) -> Sequence[float]:
            look = [match.game.view(state, seat) for seat in match.seats]
            if look not in looks:
                looks.append(look)
                appraised.append(self.chances(self.reshuffled(state, chance), mover))
            return appraised[looks.index(look)]

        real, *rest = map(chances, [happened, *others])
        return [real[s] - sum(other[s] for other in rest) / len(rest) for s in match.seats]
