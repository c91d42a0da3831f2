"""The coach's numbers: what one view is worth, and each thing that its seat could do there."""

from collections.abc import Sequence
from functools import cache, cached_property
from operator import sub
from statistics import fmean
from typing import Any, Generic, NamedTuple

from ai.estimate import Estimate
from ai.simulation import Simulation
from engine.events import Event
from engine.game import Move, State, View

Plan = tuple[Any, ...]
"""The moves of one decision. In most games that is a single move."""

NOTABLE = 0.03
"""A smaller loss is within the evaluator's own error."""
_ROLLOUTS = 200
_STRIKING = 0.07
"""A lead, at a glance, that calls for a second look."""


class Option(NamedTuple):
    plan: Plan
    chance: float
    """The seat's winning chance after it."""


class Look(NamedTuple):
    futures: int
    depth: int
    """How far each is played before the evaluator judges it, in the game's own steps."""


class Analyst(Generic[State, Move, View]):
    """Made for one view. All of its work is counted and seeded, so its answers never vary.

    As it stands it weighs single moves by rollouts, which suits any game. A game with an evaluator
    overrides `plans`, `weigh` and `chance_waiting`.
    """

    margin = 0.0
    """By how much a plan must beat the first of `plans` to take its place."""
    second_look, deep_look = Look(0, 0), Look(400, 0)
    """The rollouts that check a notable loss, if any, and those that the coach is held to."""
    glance = 0
    """How many futures of the second look check a plan that the first has no quarrel with."""
    trust = (0.25, 0.75)
    """The weights of the first look and the second in a loss. The best of several plans looks
    better than it is, so they may add up to less than 1."""

    def __init__(
        self, simulation: Simulation[State, Move, View], moves: Sequence[Move] | None = None
    ) -> None:
        """`moves` are those worth weighing, if not all the legal ones are."""
        self.simulation, self.view, self.seat = simulation, simulation.view, simulation.seat
        self.state = simulation.guess()
        """Any one guess at the hidden cards."""
        self.legal = simulation.game.moves(self.state, self.seat)
        self._shortlist = moves or self.legal
        self._weigh, self._rollout = cache(self.weigh), cache(self._play_out_in)

    # What a game may override

    def plans(self) -> Sequence[Plan]:
        """Those worth weighing, for a seat that can move."""
        return [(move,) for move in self._shortlist]

    def challenger(self) -> Plan:
        """A plan that is the best after all, if the second look clearly prefers it."""
        return ()

    def weigh(self, plan: Plan) -> float:
        """The seat's chance once it has made these moves, before any luck that they bring."""
        return fmean(self.rollouts(plan, Look(_ROLLOUTS, 0)))

    def chance_waiting(self) -> float:
        """The seat's chance while it has no move."""
        return self.weigh(())

    def is_forced(self, move: Move) -> bool:
        """Whether making the move was no real decision."""
        return len(self.legal) < 2

    def is_idle(self, events: Sequence[Event]) -> bool:
        """Whether a move with these events left the table as it was."""
        return False

    def play_out(self, plan: Plan, depth: int) -> float:
        """The seat's chance in one future, with strong play after the plan."""
        simulation = self.simulation
        state = simulation.guess()
        for move in plan:
            simulation.game.apply(state, self.seat, move, simulation.chance)
        return simulation.rollout(state)[self.seat]

    def worth_of_speed(self, pace: float) -> float:
        """In real time: what it adds to the chance if the opponent is `pace` times as slow."""
        return 0.0

    # What the coach asks

    @cached_property
    def options(self) -> list[Option]:
        """By a first look, the best first. There are none for a seat that cannot move."""
        weighed = [Option(plan, self._weigh(plan)) for plan in self.plans()] if self.legal else []
        if not weighed:
            return []
        ranked = sorted(weighed, key=lambda option: -option.chance)
        best = ranked[0] if ranked[0].chance > weighed[0].chance + self.margin else weighed[0]
        return [best, *(option for option in ranked if option.plan != best.plan)]

    def chance(self) -> float:
        """The seat's winning chance, with the best play from here on."""
        return self.options[0].chance if self.options else self.chance_waiting()

    @cached_property
    def best(self) -> Plan:
        favourite, challenger = self.options[0].plan, self.challenger()
        if challenger and self._lead(challenger, favourite) >= NOTABLE:
            return challenger
        return favourite

    @property
    def ranked(self) -> list[Plan]:
        """The best plan, and then the others by the first look."""
        return list(dict.fromkeys([self.best, *(plan for plan, _ in self.options)]))

    def rough_loss(self, plan: Plan) -> float:
        return max(0.0, self.chance() - self._weigh(plan))

    def loss(self, plan: Plan) -> float:
        """How far the plan falls short of the best one."""
        if not self._weigh(plan):  # It loses for certain.
            return self.chance()
        return min(self.chance(), max(0.0, self._lead(self.best, plan)))

    def _lead(self, plan: Plan, over: Plan) -> float:
        """By the first look, and by the second too where a mark may be at stake."""
        if plan == over:
            return 0.0
        rough, (first, second) = self._weigh(plan) - self._weigh(over), self.trust
        by_the_first = (first + second) * rough
        if by_the_first >= NOTABLE and self.second_look.futures:
            return first * rough + second * fmean(self.leads(plan, over, self.second_look))
        glance = self.second_look._replace(futures=self.glance)
        if self.glance and fmean(self.leads(plan, over, glance)) >= _STRIKING:
            seen = Estimate.of(self.leads(plan, over, self.second_look))
            if seen.clears(2):  # Among so many plans, some would look bad by chance.
                return first * rough + second * seen.mean
        return by_the_first

    def rollouts(self, plan: Plan, look: Look, first: int = 0) -> list[float]:
        """In the futures from that number on. Every plan meets the same luck in one future."""
        return [self._rollout(plan, first + n, look.depth) for n in range(look.futures)]

    def leads(self, plan: Plan, over: Plan, look: Look, first: int = 0) -> list[float]:
        return list(map(sub, self.rollouts(plan, look, first), self.rollouts(over, look, first)))

    def _play_out_in(self, plan: Plan, future: int, depth: int) -> float:
        self.simulation.rng.seed(future)
        return self.play_out(plan, depth)


AnyAnalyst = Analyst[Any, Any, Any]
