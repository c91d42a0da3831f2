"""A sound player of Jungle Brawl that owes nothing to the player model, which is fitted to it.

It is a tree search that deals the unseen cards at random, and plays on by the rules of thumb.
"""

from collections.abc import Hashable, Sequence
from random import Random

from ai.games.jungle_brawl.bots.choices import move_of, sensible_choices, summary_of_state
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.search import tree
from ai.search.bandit import best_action
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD, Move, State, View
from engine.setup import Seat

_ITERATIONS, _OVERRULE_MARGIN = 1000, 0.5
_MOST_PILES = 60
"""The most piles that a rollout plays through, since games with much healing barely end."""


def reference_move(view: View, rng: Random) -> Move:
    """Return the reference player's move."""
    simulation = _RuleBasedSimulation(GAME, view, view.seat, len(view.life), rng)
    moves = simulation.actions(simulation.guess(), view.seat, 0)
    if len(moves) == 1:
        return moves[0]
    return best_action(tree.search(simulation, _ITERATIONS), moves[0], _OVERRULE_MARGIN)


class _RuleBasedSimulation(Simulation[State, Move, View]):
    def actor(self, state: State, depth: int) -> Seat | None:
        """Return the seat to move, or None once the pile is taken and new cards would be drawn."""
        return state.turn if state.pile else None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        bot, hand = rule_bot(state.cards), tuple(sorted(state.hands[seat]))
        summary = summary_of_state(state)
        first = bot.cover(hand) if state.covering else bot.choose(hand, summary)
        # The searcher's hand is the same in every guess, so a searching opponent would learn it.
        if seat != self.seat:
            return [move_of(first)]
        others = [c for c in sensible_choices(state.cards, hand, summary) if c != first]
        return [move_of(choice, state.covering) for choice in (first, *others)]

    def rollout(self, state: State) -> Sequence[float]:
        """Play on by the rules of thumb, and return each seat's share of the life that is left."""
        bot, piles = rule_bot(state.cards), 0
        bot.cover_all(state, self.chance)
        while piles < _MOST_PILES and rules.survivor(state.life) is None:
            choice = bot.choose(tuple(sorted(state.hands[state.turn])), summary_of_state(state))
            GAME.apply(state, state.turn, move_of(choice), self.chance)
            piles += choice == NO_CARD
        return [life / sum(state.life) for life in state.life]
