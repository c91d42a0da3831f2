"""Looks back on a finished game, all hands open, to tell how much its cards and dice were worth."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

from engine.chance import Chance, SeededChance
from engine.events import Event
from engine.game import AnyGame, Move, State, View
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

    def alternatives(
        self, game: AnyGame, before: State, seat: Seat, move: Any, chance: Chance
    ) -> list[tuple[State, int]]:
        """What might have come of the move, with weights. By default, a sample."""
        states = [self.reshuffled(before, chance) for _ in range(_SAMPLES)]
        for state in states:
            game.apply(state, seat, move, chance)
        return [(state, 1) for state in states]

    def luck_in(self, match: Match[State, Move, View], viewer: Seat | None = None) -> list[float]:
        """By seat, the sum of what the deal and each draw and die did against their averages.

        It averages zero however anyone plays and however wrong the chances are, since each average
        is over just what could have happened. So it can be taken off a score without bias.

        For a `viewer`, it leaves out what that seat could see as a round began, and it stops once
        that seat is out.
        """
        game, dealt, events = match.game, SeededChance(match.seed), list[Event]()
        rng = Random(f"{match.seed}/luck")
        imagined, state = Chance(rng), game.start(match.setup, dealt)
        if viewer is None:
            deals = [game.start(match.setup, imagined) for _ in range(_SAMPLES)]
        else:
            deals = [game.guess(game.view(state, viewer), rng) for _ in range(_SAMPLES)]
        strokes = [self._against_average(match, state, [(d, 1) for d in deals], 0, imagined)]
        for _, seat, text, _ in match.log:
            if text == RESIGN or (viewer is not None and game.is_out(state, viewer)):
                break
            before, move = self.reshuffled(state, imagined), game.parse(state, text)
            is_seen = viewer is not None and game.between_rounds(game.view(state, viewer))
            game.apply(state, seat, move, dealt, events)
            if self.is_chancy(events) and not is_seen:
                others = self.alternatives(game, before, seat, move, imagined)
                strokes.append(self._against_average(match, state, others, seat, imagined))
            events.clear()
        return [sum(stroke[seat] for stroke in strokes) for seat in match.seats]

    def _against_average(
        self,
        match: Match[State, Move, View],
        happened: State,
        others: Sequence[tuple[State, int]],
        mover: Seat,
        chance: Chance,
    ) -> list[float]:
        """States that look the same to every seat are appraised once."""
        if len(others) < 2:
            return [0.0 for _ in match.seats]
        looks: list[list[View]] = []
        appraised: list[Sequence[float]] = []

        def chances(state: State) -> Sequence[float]:
            look = [match.game.view(state, seat) for seat in match.seats]
            if look not in looks:
                looks.append(look)
                appraised.append(self.chances(self.reshuffled(state, chance), mover))
            return appraised[looks.index(look)]

        real, rest = chances(happened), [chances(state) for state, _ in others]
        weights = [weight for _, weight in others]
        return [real[s] - fmean([other[s] for other in rest], weights) for s in match.seats]
