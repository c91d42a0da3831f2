"""The bot that plays each card where the evaluator gives it the best winning chance."""

from collections.abc import Hashable
from typing import Final

from ai.evaluator.features import Evaluator, Picker, index_of_best
from ai.evaluator.shipped import evaluator_for
from ai.games.brawl.bots.features import features
from ai.games.brawl.bots.rule_bot import candidates, choose
from engine.games.brawl import rules
from engine.games.brawl.cards import COLOURS, FREEZE, FREEZES, STANDARD
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD, SEATS, STOP, MatchRules, Move, State, copy_of
from engine.setup import Seat

_RULE_MOVE_BONUS: Final = 0.001
"""The amount added to the winning chance of the rule-based bot's move.

It breaks ties between moves once a round is all but decided.
"""
_WAITING_PENALTY: Final = 0.003
"""The amount taken off the winning chance of waiting, so that the bot waits only for a reason."""


def network_name(rule_set: str, in_turns: bool) -> str:
    """Return the name of the network for a rule set, in real time or in Training."""
    return f"{rule_set}-in-turns" if in_turns else rule_set


def evaluator_under(match_rules: MatchRules) -> Evaluator:
    """Return the trained evaluator for the match's rules. Charms were trained only in real time."""
    rule_set = COLOURS if match_rules.colours else STANDARD
    in_turns = match_rules.training and not (match_rules.colours and match_rules.uncharmed)
    return evaluator_for(GAME.name, network_name(rule_set, in_turns))


class LearnedBot:
    """Plays one seat by looking one move ahead with the evaluator."""

    def __init__(
        self, evaluator: Evaluator, seat: Seat, pace: float, pick: Picker = index_of_best
    ) -> None:
        """Set up a bot for `seat`, whose opponent takes `pace` times as long over a move.

        `pick` chooses among the moves, given their winning chances.
        """
        self._evaluator, self._seat, self._pace, self._pick = evaluator, seat, pace, pick
        self._waited_at = -1
        self._decided: dict[Hashable, Move | None] = {}

    def choose(self, state: State) -> Move | None:
        """Return the move that the evaluator prefers, or None to wait.

        Unless its card is a Freeze, the bot never waits twice with no card played in between, or
        two bots could stall.
        """
        moves, now = moves_to_evaluate(state, self._seat), card_countdown(state)
        if may_wait(state, self._seat) and self._waited_at != now:
            moves = list(dict.fromkeys([*moves, None]))
        move = self._pick_among(state, moves)
        if move is None:
            self._waited_at = now
        return move

    def choose_quickly(self, state: State) -> Move | None:
        """Return the move that the evaluator prefers, cached by position to speed up playouts.

        Return None, to wait, only if the bot's card is a Freeze, which locks a score and so may be
        worth delaying.
        """
        deck, piles = state.decks[self._seat], state.discards if state.rules.colours else []
        in_reach = *deck[-1:], *[tuple(pile[-2:]) for pile in piles]
        sizes = len(state.decks[0]), len(state.decks[1])
        table = *state.bases, in_reach, sizes, state.offers, state.streaks, state.dodges
        if not (move := self._decided.get(table)):
            move = self._decided[table] = self._pick_among(
                state, moves_to_evaluate(state, self._seat)
            )
        return move

    def _pick_among(self, state: State, moves: list[Move | None]) -> Move | None:
        """Return the one of `moves` that `pick` chooses, by default the one most likely to win."""
        return moves[self._pick(self.chances(state, moves))] if len(moves) > 1 else moves[0]

    def chances(self, state: State, moves: list[Move | None]) -> list[float]:
        """Return the bot's chance of winning the round after each of `moves`, where None is a wait.

        The rule-based bot's move must come first, because the first move gets a small bonus.
        """
        positions = []
        for move in moves:
            after = copy_of(state)
            if move:
                rules.act(after, self._seat, move)
            positions.append(features(after, self._seat, self._seat, self._pace, not move))
        chances = self._evaluator(positions)
        chances[0] += _RULE_MOVE_BONUS
        if None in moves:
            chances[moves.index(None)] -= _WAITING_PENALTY
        return chances


def moves_to_evaluate(state: State, seat: Seat) -> list[Move | None]:
    """Return the moves that the evaluator should compare, with the rule-based move first.

    They include None, for waiting, if the seat's next card is a Freeze and the opponent has not yet
    reached their own Freezes.
    """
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
    """Return whether the seat could usefully wait for the opponent to play a card first."""
    return state.turn is None and all(state.decks) and not state.offers[1 - seat]


def card_countdown(state: State) -> int:
    """Return a count that falls with every play or discard, to tell whether a card has moved.

    A card in a deck counts two, and a card in a discard pile counts one.
    """
    return sum([2 * len(state.decks[seat]) + len(state.discards[seat]) for seat in SEATS])
