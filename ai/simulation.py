"""How the searches imagine a game: its hidden cards, its actions and its rollouts."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, Generic, cast

from engine.chance import Chance
from engine.game import Game, Move, State, View
from engine.setup import Seat


class Simulation(Generic[State, Move, View]):
    """The futures of one view, made for one decision, so it may work things out in advance.

    As it stands it searches single moves with random rollouts, which suits any game. A game
    overrides what it knows better. An *action* is a move, or anything hashable that stands for
    several moves (a plan for a turn) or for none (waiting).
    """

    paired = False
    """Whether a bot compares its first actions by `trial`, instead of growing a tree."""
    exploration = 0.7
    """UCB1's constant: the higher it is, the more often a poor action is tried again."""
    doubt = 1.0
    """By how many standard errors the search must beat the rule-based action to overrule it."""
    handicap = 0.0
    """In the paired search, the lead that an action needs to count as equal to the first."""
    cost = 1
    """How many iterations of a bot's budget each try uses up, where one is a great deal of work."""

    def __init__(
        self, game: Game[State, Move, View], view: View, seat: Seat, seats: int, rng: Random
    ) -> None:
        self.game = game
        self.view = view
        self.seat = seat
        self.seats = range(seats)
        self.rng = rng
        self.chance = Chance(rng)

    def guess(self) -> State:
        """The state that an iteration starts from."""
        return self.game.guess(self.view, self.rng)

    def actor(self, state: State, depth: int) -> Seat | None:
        """Who acts after `depth` actions; None if the game is over or the tree should end."""
        for seat in self.seats:
            if self.game.moves(state, seat):
                return seat
        return None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        """At least one, the most promising first."""
        return self.game.moves(state, seat)

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        """Makes the action in place."""
        self.game.apply(state, seat, cast(Move, action), self.chance)

    def rollout(self, state: State) -> Sequence[float]:
        """Each seat's winning chance, found by playing on from any state. They add up to 1."""
        for depth in range(self.game.move_limit):
            if (seat := self.actor(state, depth)) is None:
                break
            self.game.apply(state, seat, self.rng.choice(self.game.moves(state, seat)), self.chance)
        outcome = self.game.outcome(state)
        return [outcome.score(seat) if outcome else 1 / len(self.seats) for seat in self.seats]

    def trial(self, action: Hashable) -> float:
        """What the action is worth to the searcher in one future, drawn from `rng` alone."""
        state = self.guess()
        self.perform(state, self.seat, action)
        return self.rollout(state)[self.seat]

    def action_for(self, rule_move: Move | None) -> Hashable:
        """The action that stands for playing as the rule-based bot would."""
        return rule_move

    def move_for(self, action: Hashable) -> Move | None:
        """The move that the action begins with; None to wait."""
        return cast(Move | None, action)


AnySimulation = Simulation[Any, Any, Any]
