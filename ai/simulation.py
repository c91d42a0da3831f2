"""The model of a game that the searches use: guessed hidden cards, actions and rollouts."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, Generic, cast

from engine.chance import Chance
from engine.game import Game, Move, State, View
from engine.setup import Seat


class Simulation(Generic[State, Move, View]):
    """Plays out imagined continuations of one seat's view, for a search.

    A new one is made for each decision. This base class searches single moves with random rollouts,
    which works for any game, and a game overrides what it can do better. An *action* is a move, or
    any hashable value that stands for several moves (a plan for a turn) or for waiting.
    """

    paired = False
    """Whether bots compare all actions under the same random cards and dice, by calling `trial`,
    instead of using Monte Carlo tree search."""
    exploration = 0.7
    """UCB1's exploration constant. A higher one makes the search retry poor actions more."""
    overrule_margin = 1.0
    """The lead, in standard errors, that the search needs to overrule the rule-based move."""
    handicap = 0.0
    """The winning chance subtracted from every action but the first, in the search that tries all
    actions with the same luck.

    It makes the search favour the first action, which `actions` gives as the most promising.
    """
    tries_every_action = False
    """Whether the paired search tries each action at least once, however small its budget is."""
    cost = 1
    """The divisor of a bot's search budget: the search runs `BotSettings.iterations / cost`
    iterations. A game whose iterations are slow sets it above 1."""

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
        """Return a full state that fits the view, with the hidden cards dealt at random."""
        return self.game.guess(self.view, self.rng)

    def actor(self, state: State, depth: int) -> Seat | None:
        """Return the seat that acts next in `state`, which is `depth` actions below the root.

        Return None if the game is over, or if the search tree should go no deeper.
        """
        for seat in self.seats:
            if self.game.moves(state, seat):
                return seat
        return None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        """Return the actions worth searching for the seat: at least one, most promising first."""
        return self.game.moves(state, seat)

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        """Carry out the seat's action, changing `state` in place."""
        self.game.apply(state, seat, cast(Move, action), self.chance)

    def rollout(self, state: State) -> Sequence[float]:
        """Play on from `state`, and return each seat's winning chance. The chances sum to 1."""
        for depth in range(self.game.move_limit):
            if (seat := self.actor(state, depth)) is None:
                break
            self.game.apply(state, seat, self.rng.choice(self.game.moves(state, seat)), self.chance)
        outcome = self.game.outcome(state)
        return [outcome.score(seat) if outcome else 1 / len(self.seats) for seat in self.seats]

    def trial(self, action: Hashable) -> float:
        """Play the action out once from a guessed state, and return this seat's winning chance.

        All randomness must come from `rng`, so that one seed gives every action the same luck.
        """
        state = self.guess()
        self.perform(state, self.seat, action)
        return self.rollout(state)[self.seat]

    def boldness(self, action: Hashable) -> float:
        """Return how bold the action is, from -1 (it only guards) to 1 (it only attacks).

        A searching bot's aggression makes it lean towards one end, among nearly equal actions.
        """
        return 0.0

    def action_for(self, rule_move: Move | None) -> Hashable:
        """Return the search action that corresponds to the rule-based bot's move."""
        return rule_move

    def move_for(self, action: Hashable) -> Move | None:
        """Return the first move of an action, or None if the action is to wait."""
        return cast(Move | None, action)


AnySimulation = Simulation[Any, Any, Any]
