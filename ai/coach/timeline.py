"""A match laid out move by move, as one seat saw it."""

from dataclasses import replace
from random import Random
from typing import Any

from ai.analyst import AnyAnalyst, Plan
from ai.catalog import strategy_for
from ai.coach.analysis import Position
from engine.chance import SeededChance
from engine.events import Event
from engine.match import RESIGN, AnyMatch, Match
from engine.setup import Seat


class Timeline:
    """Positions are numbered by the moves made. Resigning is not counted as a move."""

    def __init__(self, match: AnyMatch, seat: Seat) -> None:
        self.match, self.seat = match, seat
        self.strategy = strategy_for(match.game.name)
        self.entries = [entry for entry in match.log if entry.move != RESIGN]
        again = Match(match.game, match.setup, match.seed)
        self._first = Position.of(again, seat)
        self.marked: dict[int, AnyAnalyst] = {}
        """The analysts of marked decisions, kept so that a verdict need not repeat their work."""
        self.views = [again.view(seat)]
        self.moves: list[Any] = []
        self.events: list[list[Event]] = []
        """What the seat saw of each move."""
        for number, entry in enumerate(self.entries, 1):
            self.moves.append(again.parse(entry.move))
            again.replay(entry)
            self.views.append(again.view(seat))
            self.events.append(again.events(seat, number))

    def position(self, number: int) -> Position:
        return replace(self._first, view=self.views[number])

    def analyst(self, number: int) -> AnyAnalyst:
        return self.marked.get(number) or self.strategy.analyst(self.views[number])

    def rounds(self) -> list[range]:
        """The positions of each round. Most games are one round."""
        between = self.match.game.between_rounds
        lasts = [number for number, view in enumerate(self.views[:-1]) if between(view)]
        firsts = [0, *(last + 1 for last in lasts)]
        return [range(a, b + 1) for a, b in zip(firsts, [*lasts, len(self.moves)], strict=True)]

    def is_own(self, number: int) -> bool:
        """Whether the seat made the move from that position."""
        return number < len(self.entries) and self.entries[number].seat == self.seat

    def goes_on(self, number: int) -> bool:
        """Whether the seat's move from that position and its next one are a single decision."""
        return (
            self.is_own(number)
            and self.is_own(number + 1)
            and self.strategy.decision_goes_on(
                self.views[number], self.moves[number], self.views[number + 1]
            )
        )

    def plan_from(self, first: int) -> Plan:
        last = first
        while self.goes_on(last):
            last += 1
        return tuple(self.moves[first : last + 1])

    def notate(self, number: int, plan: Plan) -> list[str]:
        """A plan for that position, as saves would hold it."""
        game, chance, texts = self.match.game, SeededChance(0), []
        state = game.guess(self.views[number], Random(0))
        for move in plan:
            texts.append(game.notate(state, move))
            game.apply(state, self.seat, move, chance)
        return texts
