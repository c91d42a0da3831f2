"""Plays by the evaluator alone: each card goes where it leaves the best position."""

from typing import Final

from ai.evaluator.features import Evaluator, Picker, best_of
from ai.evaluator.shipped import evaluator_for
from ai.games.brawl.features import features
from ai.games.brawl.rule_bot import candidates, choose
from engine.games.brawl import rules
from engine.games.brawl.cards import COLOURS, FREEZE, FREEZES, STANDARD
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD, STOP, MatchRules, Move, State, copy_of
from engine.setup import Seat

_NUDGE: Final = 0.001
"""Added to the rule-based move's chance. It settles a round that is all but won, or lost."""


def evaluator_under(match_rules: MatchRules) -> Evaluator:
    return evaluator_for(GAME.name, COLOURS if match_rules.colours else STANDARD)


class LearnedBot:
    def __init__(
        self, evaluator: Evaluator, seat: Seat, pace: float, pick: Picker = best_of
    ) -> None:
        """The opponent is `pace` times as slow."""
        self._evaluator, self._seat, self._pace, self._pick = evaluator, seat, pace, pick

    def choose(self, state: State) -> Move | None:
        """None to wait."""
        moves = worth_weighing(state, self._seat)
        if len(moves) == 1:
            return moves[0]
        return moves[self._pick(self.chances(state, moves))]

    def chances(self, state: State, moves: list[Move | None]) -> list[float]:
        """Once each move has landed. The first is to be the rule-based one."""
        positions = []
        for move in moves:
            after = copy_of(state)
            if move:
                rules.act(after, self._seat, move)
            positions.append(features(after, self._seat, self._seat, self._pace))
        chances = self._evaluator(positions)
        chances[0] += _NUDGE
        return chances


def worth_weighing(state: State, seat: Seat) -> list[Move | None]:
    """The rule-based move first. It waits only for an opponent who is sure to move."""
    deck = state.decks[seat]
    by_rule = choose(state, seat, patient=False)
    if by_rule == STOP and deck:  # The round is as good as over, so it is not drawn out.
        return [STOP]
    moves = [by_rule, *candidates(state, seat)]
    if deck:
        moves.append(DISCARD)
        if deck[-1].type == FREEZE and state.turn is None and len(state.decks[1 - seat]) > FREEZES:
            moves.append(None)
    return list(dict.fromkeys(moves))
