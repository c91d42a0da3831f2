"""Measures how much the cards and dice of a finished game helped or hurt each player."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

from engine.chance import Chance, SeededChance
from engine.events import Event
from engine.game import AnyGame, Move, State, View
from engine.match import RESIGN, Match
from engine.rounds import chance_after_round
from engine.setup import Seat

_SAMPLES = 24
"""The number of random deals or draws that are averaged, to compare with the real one."""


class Appraiser(ABC, Generic[State]):
    """Measures the luck in a finished game. Each game supplies the abstract methods.

    It reads whole states, hidden cards included, so no bot may use it.
    """

    @abstractmethod
    def involves_chance(self, events: Sequence[Event]) -> bool:
        """Return whether the move that caused these events drew a card or rolled a die."""

    @abstractmethod
    def reshuffled(self, state: State, chance: Chance) -> State:
        """Return a copy of the state in which the cards that nobody has seen are shuffled."""

    @abstractmethod
    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's winning chance just after `mover` has moved, with every hand known.
        The call may change `state`."""

    def alternatives(
        self, game: AnyGame, before: State, seat: Seat, move: Any, chance: Chance
    ) -> list[tuple[State, int]]:
        """Return states that the move could have led to from `before`, each with a weight for how
        likely it is. By default they are a random sample with equal weights."""
        states = [self.reshuffled(before, chance) for _ in range(_SAMPLES)]
        for state in states:
            game.apply(state, seat, move, chance)
        return [(state, 1) for state in states]

    def luck_of_choice(self, state: State, move: Any, viewer: Seat) -> float:
        """Return how much better a move turned out for `viewer` than its maker could expect,
        because of cards that were hidden from them. By default this is not measured."""
        return 0.0

    def luck_in(self, match: Match[State, Move, View], viewer: Seat | None = None) -> list[float]:
        """Return the winning chance that each seat gained or lost by luck over the whole match.

        The deal and each draw and roll are compared with the average of what could have happened
        instead. The sum therefore averages zero however anyone plays and however wrong `chances`
        is, so it can be taken off a score without bias.

        If a `viewer` is given, the cards that this seat could see as a round began do not count as
        luck, the `luck_of_choice` does, and counting stops once the seat is out. The figure is then
        a sum over the rounds, of the chance to win each. Otherwise each round's luck counts for
        what it does to the match.
        """
        game, real_chance, events = match.game, SeededChance(match.seed), list[Event]()
        rng = Random(f"{match.seed}/luck")
        sampled_chance, state = Chance(rng), game.start(match.setup, real_chance)

        def hidden_deals(viewer: Seat) -> list[tuple[State, int]]:
            return [(game.guess(game.view(state, viewer), rng), 1) for _ in range(_SAMPLES)]

        def luck_against(others: list[tuple[State, int]], mover: Seat) -> list[float]:
            luck = self._luck_of_outcome(match, state, others, mover, sampled_chance)
            return _for_the_match(luck, needed) if viewer is None and needed else luck

        if viewer is None:
            deals = [(game.start(match.setup, sampled_chance), 1) for _ in range(_SAMPLES)]
        else:
            deals = hidden_deals(viewer)
        needed = game.wins_needed(game.view(state, 0))
        swings = [luck_against(deals, 0)]
        for _, seat, text, _ in match.log:
            if text == RESIGN or (viewer is not None and game.is_out(state, viewer)):
                break
            before, move = self.reshuffled(state, sampled_chance), game.parse(state, text)
            if is_deal := game.between_rounds(view := game.view(state, seat)):
                needed = game.wins_needed(view)
            elif viewer is not None:
                luck = self.luck_of_choice(before, move, viewer)
                swings.append([luck * (each == viewer) for each in match.seats])
            game.apply(state, seat, move, real_chance, events)
            if is_deal and viewer is not None:
                swings.append(luck_against(hidden_deals(viewer), seat))
            elif self.involves_chance(events):
                others = self.alternatives(game, before, seat, move, sampled_chance)
                swings.append(luck_against(others, seat))
            events.clear()
        return [sum(swing[seat] for swing in swings) for seat in match.seats]

    def _luck_of_outcome(
        self,
        match: Match[State, Move, View],
        happened: State,
        others: Sequence[tuple[State, int]],
        mover: Seat,
        chance: Chance,
    ) -> list[float]:
        """Return the winning chance that each seat gained by one deal, draw or roll.

        That is its chance in the state that `happened`, less its weighted mean chance over the
        `others` that might have. States with the same views are appraised only once.
        """
        if len(others) < 2:
            return [0.0 for _ in match.seats]
        seen_views: list[list[View]] = []
        appraised: list[Sequence[float]] = []

        def chances(state: State) -> Sequence[float]:
            views = [match.game.view(state, seat) for seat in match.seats]
            if views not in seen_views:
                seen_views.append(views)
                appraised.append(self.chances(self.reshuffled(state, chance), mover))
            return appraised[seen_views.index(views)]

        real, rest = chances(happened), [chances(state) for state, _ in others]
        weights = [weight for _, weight in others]
        return [real[s] - fmean([other[s] for other in rest], weights) for s in match.seats]


def _for_the_match(luck: Sequence[float], needed: tuple[int, ...]) -> list[float]:
    """Turn each seat's change in its chance of winning a round into that of winning the match.

    `needed` holds the rounds that each seat had yet to win as this one began.
    """
    seats = range(len(luck))
    return [sum(luck[w] * chance_after_round(needed, w, seat) for w in seats) for seat in seats]
