"""Works out the coach's numbers: a player's winning chance, and how much of it each choice of moves
would give up.

Every choice gets a quick evaluation. One that seems to be an error is then checked by rollouts.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from operator import sub
from statistics import fmean
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from ai.estimate import Estimate
from ai.measured import read_measured
from ai.simulation import Simulation
from engine.events import Event
from engine.game import Move, State, View

Plan = tuple[Any, ...]
"""The moves of one decision. In most games that is a single move."""

NOTABLE_LOSS = 0.03
"""The least winning chance, from 0 to 1, that a plan must give up to count as an error. A smaller
loss is within the evaluator's margin of error."""
LOSS_WEIGHTS = "loss_weights"
"""The name of the data file that holds a game's fitted weights for blending the coach's two
estimates, quick and by rollouts, of the winning chance that a mistake costs."""
_DEFAULT_ROLLOUTS = 200
"""The number of rollouts that evaluate a plan in a game that has no evaluator."""
_SUSPICIOUS_LOSS = 0.07
"""The winning chance that a plan must seem to give up in a few trial rollouts for the full set of
rollouts to be played."""


class RatedPlan(NamedTuple):
    """A plan, with the player's winning chance after it according to `Analyst.evaluate`."""

    plan: Plan
    chance: float


class RolloutBudget(NamedTuple):
    """How many rollouts to play for each plan, and how far to play them."""

    rollouts: int
    """The number of rollouts to play for each plan."""
    depth: int
    """The length of a rollout before the evaluator judges it, in a unit that each game chooses."""


class LossWeights(Struct, frozen=True):
    """The weights that blend two estimates of the winning chance that a plan gives up, one from
    `Analyst.evaluate` and one from rollouts, into the figure that the coach reports.

    `tests.tools.fit_loss_weights` fits them. They may add up to less than 1, because the best of
    several plans looks better than it is. Until they are fitted, only the rollouts count.
    """

    quick: float = 0.0
    """The weight of the quick evaluation (`Analyst.evaluate`) in the coach's blended estimate of
    the winning chance that a choice of moves gives up."""
    rollouts: float = 1.0
    """The weight of the rollouts (simulated continuations) in the coach's blended estimate of the
    winning chance that a choice of moves gives up."""


@cache
def loss_weights_for(game: str) -> LossWeights:
    """Return the weights with which the coach blends its quick evaluation and its rollouts in this
    game, or the default weights if none were fitted."""
    return read_measured(game, LOSS_WEIGHTS, LossWeights) or LossWeights()


class Analyst(Generic[State, Move, View]):
    """Finds the winning chance and the best plan in one position, from one player's view.

    Its work is seeded and never timed, so its answers never vary. This base class evaluates single
    moves by rollouts, which suits any game. A game with an evaluator overrides `candidate_plans`,
    `evaluate` and `chance_while_waiting`.
    """

    required_lead = 0.0
    """The winning chance by which a plan must beat the first of `candidate_plans`, which is the
    default choice, to be ranked above it."""
    check_budget = RolloutBudget(0, 0)
    """The number and depth of the rollouts that check a plan which the quick evaluation finds to be
    an error. By default there is no such check."""
    deep_budget = RolloutBudget(400, 0)
    """The number and depth of the slow, accurate rollouts that confirm practice positions, and
    against which the coach's figures are tested and fitted."""
    screening_rollouts = 0
    """The number of trial rollouts that look for an error in a plan which the quick evaluation
    finds sound. If they suggest one, all the rollouts of `check_budget` are played."""

    def __init__(
        self, simulation: Simulation[State, Move, View], moves: Sequence[Move] | None = None
    ) -> None:
        """Analyse the simulation's view, considering `moves`, or by default all legal moves."""
        self.simulation, self.view, self.seat = simulation, simulation.view, simulation.seat
        self.state = simulation.guess()
        """A full state that matches the view, with the hidden cards guessed."""
        self.legal = simulation.game.moves(self.state, self.seat)
        self._shortlist = moves or self.legal
        self._cached_chance = cache(self.evaluate)
        self._cached_rollout = cache(self._seeded_rollout)

    # What a game may override

    def candidate_plans(self) -> Sequence[Plan]:
        """Return the plans that are worth evaluating. It is called only if the player can move."""
        return [(move,) for move in self._shortlist]

    def second_opinion(self) -> Plan:
        """Return another sequence of moves for the coach to test by rollouts against the one with
        the best quick evaluation. By default return an empty tuple, which means that there is none
        to test."""
        return ()

    def evaluate(self, plan: Plan) -> float:
        """Return the quick evaluation of a plan: the player's winning chance after its moves,
        before the result of any die or draw that they bring is known."""
        return fmean(self.rollouts(plan, RolloutBudget(_DEFAULT_ROLLOUTS, 0)))

    def chance_while_waiting(self) -> float:
        """Return the player's winning chance in a position where they have no legal move."""
        return self.evaluate(())

    def is_forced(self, move: Move) -> bool:
        """Return whether the player had no real alternative to the move."""
        return len(self.legal) < 2

    def is_idle(self, events: Sequence[Event]) -> bool:
        """Return whether the move that caused these events left the table unchanged."""
        return False

    def rollout(self, plan: Plan, depth: int) -> float:
        """Guess the hidden cards, make the plan's moves, play on for `depth` steps, and return the
        player's winning chance. By default it ignores `depth` and plays to the end."""
        simulation = self.simulation
        state = simulation.guess()
        for move in plan:
            simulation.game.apply(state, self.seat, move, simulation.chance)
        return simulation.rollout(state)[self.seat]

    def speed_advantage(self, pace: float) -> float:
        """Return the winning chance that the player gains, in a real-time game, if the opponent
        takes `pace` times as long over each card."""
        return 0.0

    # What the coach asks

    @cached_property
    def rated_plans(self) -> list[RatedPlan]:
        """The candidate plans with their quick evaluations, best first. The list is empty if the
        player cannot move."""
        plans = self.candidate_plans() if self.legal else []
        rated = [RatedPlan(plan, self._cached_chance(plan)) for plan in plans]
        if not rated:
            return []
        ranked = sorted(rated, key=lambda each: -each.chance)
        best = ranked[0] if ranked[0].chance > rated[0].chance + self.required_lead else rated[0]
        return [best, *(each for each in ranked if each.plan != best.plan)]

    def chance(self) -> float:
        """Return the player's winning chance, assuming the best play from here on."""
        return self.rated_plans[0].chance if self.rated_plans else self.chance_while_waiting()

    @cached_property
    def best(self) -> Plan:
        """The plan that the coach recommends: the one with the best quick evaluation, unless
        `second_opinion` clearly beats it."""
        favourite, other = self.rated_plans[0].plan, self.second_opinion()
        return other if other and self._lead(other, favourite) >= NOTABLE_LOSS else favourite

    @property
    def ranked(self) -> list[Plan]:
        """The best plan, followed by the other candidates in order of their quick evaluations."""
        return list(dict.fromkeys([self.best, *(plan for plan, _ in self.rated_plans)]))

    def quick_loss(self, plan: Plan) -> float:
        """Return the winning chance that a plan gives up against the top candidate, according to
        `evaluate` alone and with no check by rollouts."""
        return max(0.0, self.chance() - self._cached_chance(plan))

    def loss(self, plan: Plan) -> float:
        """Return the winning chance that a plan gives up, compared with the best plan."""
        if not self._cached_chance(plan):  # The plan loses for certain.
            return self.chance()
        return min(self.chance(), max(0.0, self._lead(self.best, plan)))

    def _lead(self, plan: Plan, over: Plan) -> float:
        """Return how much more winning chance `plan` has than `over`. Rollouts are played only if
        the lead may be a notable one."""
        if plan == over:
            return 0.0
        quick = self._cached_chance(plan) - self._cached_chance(over)
        if not self.check_budget.rollouts:
            return quick
        weights = loss_weights_for(self.simulation.game.name)
        unchecked = (weights.quick + weights.rollouts) * quick
        if unchecked >= NOTABLE_LOSS:
            leads = self.rollout_leads(plan, over, self.check_budget)
            return weights.quick * quick + weights.rollouts * fmean(leads)
        few = self.check_budget._replace(rollouts=self.screening_rollouts)
        if few.rollouts and fmean(self.rollout_leads(plan, over, few)) >= _SUSPICIOUS_LOSS:
            checked = Estimate.of(self.rollout_leads(plan, over, self.check_budget))
            if checked.is_above_zero(2):  # Among so many plans, some would look bad by chance.
                return weights.quick * quick + weights.rollouts * checked.mean
        return unchecked

    def rollouts(self, plan: Plan, budget: RolloutBudget, first_seed: int = 0) -> list[float]:
        """Return the player's winning chance at the end of each rollout of a plan.

        The rollouts are seeded in order from `first_seed`, so all plans meet the same luck.
        """
        seeds = range(first_seed, first_seed + budget.rollouts)
        return [self._cached_rollout(plan, seed, budget.depth) for seed in seeds]

    def rollout_leads(
        self, plan: Plan, over: Plan, budget: RolloutBudget, first_seed: int = 0
    ) -> list[float]:
        """Return how much more winning chance `plan` has than `over` in each pair of rollouts that
        share a seed."""
        ours, theirs = (self.rollouts(each, budget, first_seed) for each in (plan, over))
        return list(map(sub, ours, theirs))

    def _seeded_rollout(self, plan: Plan, seed: int, depth: int) -> float:
        """Return the player's winning chance after one rollout of the plan, with its hidden cards
        and dice fixed by `seed`."""
        self.simulation.rng.seed(seed)
        return self.rollout(plan, depth)


AnyAnalyst = Analyst[Any, Any, Any]
