"""Works out the coach's numbers. A plan's winning chance is the mean result of its futures."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import cache, cached_property
from statistics import fmean
from typing import Any, Generic, Self

from ai.futures import Budget, Future, Plan, Step, Watcher, unwatched
from ai.simulation import Simulation
from engine.events import Event
from engine.game import Move, State, View
from engine.setup import Seat

_recent: deque["AnyAnalyst"] = deque(maxlen=32)
"""The latest analysts, since a hint, its reasons and a warning all ask about one position."""


class Analyst(Generic[State, Move, View]):
    """Finds each plan's winning chance in one position, from one player's view.

    Its work is seeded and never timed, so a plan has the same figure wherever it is shown. This
    base class plays single moves to the end of the game with the simulation's rollout, which suits
    any game. A game with an evaluator overrides `play`.
    """

    budget = Budget(200)
    """The futures that give a plan its winning chance."""
    recorded_futures = 20
    """How many futures of the same series are recorded when a plan is to be put into words."""
    deep_budget = Budget(400)
    """The slow, accurate futures that confirm practice positions and test the coach."""
    glance_budget = Budget(20)
    """The few short futures that put the candidate plans in a first order."""
    most_contenders: int | None = None
    """How many of the candidates that look best at a glance may be recommended, if not all."""
    most_weighed = 4
    """How many of the likeliest plans a hint weighs, in order to choose those that it lists."""
    default_bonus = 0.0
    """The winning chance that a glance adds to the first candidate, which is the default."""

    def __init__(
        self, simulation: Simulation[State, Move, View], moves: Sequence[Move] | None = None
    ) -> None:
        """Analyse the simulation's view, considering `moves`, or by default all legal moves."""
        self.simulation, self.game = simulation, simulation.game
        self.view, self.seat = simulation.view, simulation.seat
        self.state = simulation.guess()
        """A full state that matches the view, with the hidden cards guessed."""
        self.legal = self.game.moves(self.state, self.seat)
        self._shortlist = moves or self.legal
        self.chance_after = cache(self._chance_after)
        self.glance = cache(self._glance)
        self.futures = cache(self._futures)

    @classmethod
    def of(cls, view: View) -> Self:
        """Return a game's own analyst of the view, reusing a recent one's work if there is one."""
        for analyst in _recent:
            if isinstance(analyst, cls) and analyst.view == view:
                return analyst
        create: Callable[..., Self] = cls
        _recent.append(new := create(view))
        return new

    # What a game may override

    def candidate_plans(self) -> Sequence[Plan]:
        """Return the plans that are worth a look. It is called only if the player can move."""
        return [(move,) for move in self._shortlist]

    def second_opinion(self) -> Plan:
        """Return a plan that may be recommended however it looks at a glance, or an empty one."""
        return ()

    def guess(self) -> State:
        """Return a state with the hidden cards dealt as the player has reason to expect them."""
        return self.simulation.guess()

    def copy_of(self, state: State) -> State:
        return deepcopy(state)

    def play(
        self, state: State, plan: Plan, depths: Sequence[int], watch: Watcher
    ) -> Iterator[float]:
        """Make the plan's moves in `state`, play on, and yield the player's chance at each depth.

        All randomness must come from the simulation, so that every plan meets the same luck.
        """
        self.make(state, plan, watch)
        yield self.simulation.rollout(state)[self.seat]

    def certain_result(self, plan: Plan) -> float | None:
        """Return the player's score if it is settled once the plan is made, and otherwise None."""
        outcome = self.game.outcome(self.state)
        return outcome.score(self.seat) if outcome else None

    def brings_news(self, plan: Plan, events: Sequence[Event]) -> bool:
        """Return whether the player's plan, which caused these events, showed a card or a die."""
        return True

    def is_forced(self, move: Move) -> bool:
        """Return whether the player had no real alternative to the move."""
        return len(self.legal) < 2

    def is_worth_plotting(self, events: Sequence[Event]) -> bool:
        """Return whether a review should work out the chance here, just after these events, though
        the player has no decision to make. If not, its plot keeps the last figure."""
        return True

    def speed_advantage(self, pace: float) -> float:
        """Return the winning chance that the player gains, in a real-time game, if the opponent
        takes `pace` times as long over each card."""
        return 0.0

    # What the coach asks

    @cached_property
    def candidates(self) -> list[Plan]:
        """The candidate plans, in the order that a glance gives them."""
        plans = list(self.candidate_plans()) if self.legal else []
        if len(plans) < 2:
            return plans
        return sorted(plans, key=lambda p: -self.glance(p) - self.default_bonus * (p == plans[0]))

    @cached_property
    def ranked(self) -> list[Plan]:
        """The contenders from best to worst, followed by the other candidates."""
        if not self.candidates:
            return []
        contenders = filter(None, [*self.candidates[: self.most_contenders], self.second_opinion()])
        in_order = sorted(contenders, key=lambda plan: -self.chance_after(plan))
        return list(dict.fromkeys([*in_order, *self.candidates]))

    @property
    def best(self) -> Plan:
        """The plan that the coach recommends. It is empty if the player cannot move."""
        return self.ranked[0] if self.ranked else ()

    def chance(self) -> float:
        """Return the player's winning chance, assuming the best play from here on."""
        return self.chance_after(self.best)

    def loss(self, plan: Plan, better: Plan = ()) -> float:
        """Return the winning chance that a plan gives up beside `better`, or the best plan."""
        return max(0.0, round(self.chance_after(better or self.best) - self.chance_after(plan), 2))

    def results(self, plan: Plan, budget: Budget, first_seed: int = 0) -> list[float]:
        """Return the player's winning chance in each future of a plan.

        The futures are seeded in order from `first_seed`, so all plans meet the same luck.
        """
        seeds = range(first_seed, first_seed + budget.futures)
        return [fmean(self.play(self._deal(s), plan, budget.depths, unwatched)) for s in seeds]

    def make(self, state: State, plan: Plan, watch: Watcher = unwatched) -> State:
        """Make the player's moves in `state`, and return it."""
        for move in plan:
            events = watch(state, self.seat, move)
            self.game.apply(state, self.seat, move, self.simulation.chance, events)
        return state

    def _deal(self, seed: int) -> State:
        """Return the state in which the future with this seed begins."""
        self.simulation.rng.seed(seed)
        return self.guess()

    def _glance(self, plan: Plan) -> float:
        """Return a rough winning chance, which only sorts plans and is never shown."""
        return fmean(self.results(plan, self.glance_budget))

    def _chance_after(self, plan: Plan) -> float:
        """Return the player's winning chance with the plan, before any card or die that it brings
        is known. It is in whole points, as it is shown, and is 0 or 1 only if that is certain."""
        if (result := self.certain_result(plan)) is not None:
            return result
        if sequel := self._sequel(plan, []):
            return sequel.chance()
        return min(max(round(fmean(self.results(plan, self.budget)), 2), 0.01), 0.99)

    def _futures(self, plan: Plan) -> list[Future]:
        """Return the plan's futures, recorded move by move."""
        first: list[Step] = []
        if sequel := self._sequel(plan, first):
            return [Future(first + steps, end) for steps, end in sequel.futures(sequel.best)]
        futures = []
        for seed in range(self.recorded_futures):
            state, steps = self._deal(seed), list[Step]()
            deque(self.play(state, plan, self.budget.depths, self._recorder(steps)), maxlen=0)
            futures.append(Future(steps, state))
        return futures

    def _sequel(self, plan: Plan, steps: list[Step]) -> Self | None:
        """Return the analyst of the player's next decision, if the plan leads straight to one with
        nothing new to see. The plan takes that decision's futures, so the two cannot disagree.

        The plan's moves are recorded in `steps`.
        """
        state = self.make(self._deal(0), plan, self._recorder(steps))
        events = [event for step in steps for event in step.events]
        if not plan or self.brings_news(plan, events) or len(self.game.moves(state, self.seat)) < 2:
            return None
        return self.of(self.game.view(state, self.seat))

    def _recorder(self, steps: list[Step]) -> Watcher:
        """Return a watcher that adds each move to `steps`."""

        def record(state: State, seat: Seat, move: Move) -> list[Event]:
            steps.append(Step(self.copy_of(state), seat, move, []))
            return steps[-1].events

        return record


AnyAnalyst = Analyst[Any, Any, Any]
