"""Lays a match out move by move, as one player saw it."""

from dataclasses import replace
from itertools import accumulate
from random import Random
from typing import Any

from ai.analyst import AnyAnalyst
from ai.catalog import strategy_for
from ai.coach.analysis import Position
from ai.futures import Plan
from engine.chance import SeededChance
from engine.events import Event
from engine.match import RESIGN, AnyMatch, Match
from engine.setup import Seat


class Timeline:
    """Every position, move and event of a match, as the player in `seat` saw them.

    Position `n` is the one after `n` moves. Resigning is not counted as a move.
    """

    def __init__(self, match: AnyMatch, seat: Seat) -> None:
        self.match, self.seat = match, seat
        self.strategy = strategy_for(match.game.name)
        self.entries = [entry for entry in match.log if entry.move != RESIGN]
        replayed = Match(match.game, match.setup, match.seed)
        self._first = Position.of(replayed, seat)
        self.marked_analysts: dict[int, AnyAnalyst] = {}
        """The analyst of each marked decision, by position, kept so that a verdict need not repeat
        its work."""
        self._others: dict[Seat, Timeline] = {}
        self.views = [replayed.view(seat)]
        self.moves: list[Any] = []
        self.events: list[list[Event]] = []
        """The events of each move that the player could see."""
        for number, entry in enumerate(self.entries, 1):
            self.moves.append(replayed.parse(entry.move))
            replayed.replay(entry)
            self.views.append(replayed.view(seat))
            self.events.append(replayed.events(seat, number))

    def seen_by(self, seat: Seat) -> "Timeline":
        """Return the same match as another seat saw it."""
        if seat not in self._others:
            self._others[seat] = Timeline(self.match, seat)
        return self._others[seat]

    def turns(self) -> list[int]:
        """Return, for each position, a number that goes up by one with each of the player's
        turns."""
        numbers = list(map(self.strategy.turn_number, self.views))
        own_moves = accumulate(map(self.is_own, range(len(self.moves))), initial=0)
        return [own if n is None else n for n, own in zip(numbers, own_moves, strict=True)]

    def position(self, number: int) -> Position:
        """Return what the player could see after `number` moves."""
        return replace(self._first, view=self.views[number])

    def analyst(self, number: int) -> AnyAnalyst:
        """Return an analyst for the player's view after `number` moves. It is the one cached in
        `marked_analysts`, if there is one."""
        return self.marked_analysts.get(number) or self.strategy.analyst(self.views[number])

    def rounds(self) -> list[range]:
        """Return the numbers of the positions in each round. Most games have a single round."""
        between = self.match.game.between_rounds
        lasts = [number for number, view in enumerate(self.views[:-1]) if between(view)]
        firsts = [0, *(last + 1 for last in lasts)]
        return [range(a, b + 1) for a, b in zip(firsts, [*lasts, len(self.moves)], strict=True)]

    def is_own(self, number: int) -> bool:
        """Return whether the player made the move in position `number`."""
        return number < len(self.entries) and self.entries[number].seat == self.seat

    def plan_continues(self, number: int) -> bool:
        """Return whether move `number` and the next move are both the player's, and the coach
        judges them together as one decision."""
        return (
            self.is_own(number)
            and self.is_own(number + 1)
            and self.strategy.decision_continues(
                self.views[number], self.moves[number], self.views[number + 1]
            )
        )

    def plan_from(self, first: int) -> Plan:
        """Return the player's consecutive moves, starting with move number `first`, that the coach
        judges together as one decision. In most games that is a single move."""
        last = first
        while self.plan_continues(last):
            last += 1
        return tuple(self.moves[first : last + 1])

    def notate(self, number: int, plan: Plan) -> list[str]:
        """Return the notation of each move of a plan that starts in position `number`."""
        game, chance, texts = self.match.game, SeededChance(0), []
        state = game.guess(self.views[number], Random(0))
        for move in plan:
            texts.append(game.notate(state, move))
            game.apply(state, self.seat, move, chance)
        return texts
