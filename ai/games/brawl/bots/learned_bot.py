"""Plays by the evaluator alone: each card goes where it leaves the best position."""

from collections.abc import Hashable
from typing import Final

from ai.evaluator.features import Evaluator, Picker, best_of
from ai.evaluator.shipped import evaluator_for
from ai.games.brawl.bots.features import features
from ai.games.brawl.bots.rule_bot import candidates, choose
from engine.games.brawl import rules
from engine.games.brawl.cards import COLOURS, FREEZE, FREEZES, STANDARD
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD, SEATS, STOP, MatchRules, Move, State, copy_of
from engine.setup import Seat

_NUDGE: Final = 0.001
"""Added to the rule-based move's chance. It settles a round that is all but won, or lost."""
_IMPATIENCE: Final = 0.003
"""Taken off the chance of waiting, so that the bot waits only for a reason."""


def evaluator_under(match_rules: MatchRules) -> Evaluator:
    return evaluator_for(GAME.name, COLOURS if match_rules.colours else STANDARD)


class LearnedBot:
    def __init__(
        self, evaluator: Evaluator, seat: Seat, pace: float, pick: Picker = best_of
    ) -> None:
        """The opponent is `pace` times as slow."""
        self._evaluator, self._seat, self._pace, self._pick = evaluator, seat, pace, pick
        self._waited_at = -1
        self._decided: dict[Hashable, Move | None] = {}

    def choose(self, state: State) -> Move | None:
        """None to wait. It waits again only if the opponent has played, or two might never stop."""
        moves, now = worth_weighing(state, self._seat), cards_left(state)
        if may_wait(state, self._seat) and self._waited_at != now:
            moves = list(dict.fromkeys([*moves, None]))
        move = self._among(state, moves)
        if move is None:
            self._waited_at = now
        return move

    def choose_quickly(self, state: State) -> Move | None:
        """For imagined futures, in which like tables recur. It waits only with a Freeze."""
        deck, piles = state.decks[self._seat], state.discards if state.rules.colours else []
        in_reach = *deck[-1:], *[tuple(pile[-2:]) for pile in piles]
        table = *state.bases, in_reach, len(state.decks[0]), len(state.decks[1]), state.offers
        if not (move := self._decided.get(table)):
            move = self._decided[table] = self._among(state, worth_weighing(state, self._seat))
        return move

    def _among(self, state: State, moves: list[Move | None]) -> Move | None:
        return moves[self._pick(self.chances(state, moves))] if len(moves) > 1 else moves[0]

    def chances(self, state: State, moves: list[Move | None]) -> list[float]:
        """Once each move has landed. The first is to be the rule-based one."""
        positions = []
        for move in moves:
            after = copy_of(state)
            if move:
                rules.act(after, self._seat, move)
            positions.append(features(after, self._seat, self._seat, self._pace, not move))
        chances = self._evaluator(positions)
        chances[0] += _NUDGE
        if None in moves:
            chances[moves.index(None)] -= _IMPATIENCE
        return chances


def worth_weighing(state: State, seat: Seat) -> list[Move | None]:
    """The rule-based move first. A Freeze may be held until the opponent reaches theirs."""
    deck = state.decks[seat]
    worthwhile = candidates(state, seat)
    by_rule = worthwhile[0] if deck else choose(state, seat, patient=False)
    if by_rule == STOP and deck:  # The round is as good as over, so it is not drawn out.
        return [STOP]
    moves = [by_rule, *worthwhile]
    if deck:
        moves.append(DISCARD)
        if deck[-1].type == FREEZE and state.turn is None and len(state.decks[1 - seat]) > FREEZES:
            moves.append(None)
    return list(dict.fromkeys(moves))


def may_wait(state: State, seat: Seat) -> bool:
    """Whether the opponent's next card could land first."""
    return state.turn is None and all(state.decks) and not state.offers[1 - seat]


def cards_left(state: State) -> int:
    """Those in a deck count twice, so that it falls with every play and every discard."""
    return sum([2 * len(state.decks[seat]) + len(state.discards[seat]) for seat in SEATS])
