"""Plays the coach's futures in Manifest Jungle, where a whole turn is judged as one plan."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from random import Random
from statistics import fmean

from ai.analyst import Analyst
from ai.evaluator.shipped import evaluator_for
from ai.futures import Budget, Plan, Watcher
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.dice import DICE_PAIRS, LoadedDice
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.learned_bot import QUICK, LearnedBot, activity_bonus
from ai.games.manifest_jungle.bots.plans import (
    PLAN_STYLES,
    PLANNED_PHASES,
    CandidateTurn,
    candidate_turns,
)
from ai.games.manifest_jungle.bots.playout import Playout
from ai.games.manifest_jungle.bots.roll_luck import chances_in, endings_by_dice, play_and_respond
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.simulation import ManifestJungleSimulation
from engine.events import ROLL, Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, View, copy_of

_VARIATIONS, _STYLES = 2, 3
"""How many extra ways to play a turn the coach compares with the learned bot's own choice.

`_VARIATIONS` counts small changes to that choice, and `_STYLES` counts turns by the rule-based bot
with different weights.
"""
_MOST_ACTIVITY_BONUS = 0.02
"""The most winning chance that the coach gives up to advise moving or attacking over waiting."""
_QUIET_STEPS, _QUIET_FUTURES = 8, 2
"""The distance in steps between the armies beyond which a position is quiet, once every card is
drawn, and the number of futures that are played in a quiet position, where they hardly differ."""
_SET_UP = Budget(16)
"""In the set-up the deal matters more than the first turns, so the futures are many and short."""


def turn_plan_continues(before: View, move: Move, after: View) -> bool:
    """Return whether the coach should judge `move` and the player's next move as one decision.

    One decision covers a turn's moves from after its draw until its first die or its combat phase.
    """
    planning = (*PLANNED_PHASES, moves.OPENING)
    return (
        (before.phase in planning or (before.phase == moves.DRAWING and move != moves.DRAW))
        and after.phase in planning
        and (after.turn, after.active) == (before.turn, before.seat)
        and not (move == moves.ROLL or before.pending_roll or before.offer_open or after.offer_open)
    )


class ManifestJungleAnalyst(Analyst[State, Move, View]):
    """Finds a player's winning chance in one Manifest Jungle position.

    A depth counts the turns after the present one, by either side.
    """

    budget, recorded_futures = Budget(6, (2, 3)), 12
    glance_budget, deep_budget = Budget(1), Budget(48, (10,))
    most_weighed = 3

    def __init__(self, view: View) -> None:
        super().__init__(ManifestJungleSimulation(view, Random(0)))
        # Favour the first candidate, an active turn, or the coach might advise waiting for ever.
        self.default_bonus = min(activity_bonus(view), _MOST_ACTIVITY_BONUS)
        self._evaluator, self._cards = evaluator_for(GAME.name), card_features_for(view)
        self._bot = partial(LearnedBot, self._evaluator, self._cards)
        self._is_a_turn = view.phase in PLANNED_PHASES and not (
            view.pending_roll or view.offer_open
        )
        self.most_contenders = 1 if self._is_a_turn else 2
        if not view.turn:
            self.budget = _SET_UP
        elif _is_quiet(view):
            self.budget = self.budget._replace(futures=_QUIET_FUTURES)

    def candidate_plans(self) -> list[Plan]:
        view, state = self.view, self.state
        if view.phase in (moves.PORTALS, moves.GENERALS) or moves.DRAW in self.legal:
            return [(next_move(state, NORMAL),)]
        if view.phase == moves.OPENING:
            return [self._opening_plan()]
        if self._is_a_turn:
            return list(self._turns)
        usual = next_move(state, NORMAL)
        rest = (move for move in self.legal if move not in (usual, moves.END, moves.OFFER))
        return [(usual,), *((move,) for move in rest)]

    def second_opinion(self) -> Plan:
        """Return what the Normal bot would play. Its rules and the evaluator overlook different
        things."""
        if not self._is_a_turn:
            return self.candidate_plans()[0]
        return next((plan for plan, turn in self._turns.items() if NORMAL in turn.styles), ())

    def copy_of(self, state: State) -> State:
        return copy_of(state)

    def play(
        self, state: State, plan: Plan, depths: Sequence[int], watch: Watcher
    ) -> Iterator[float]:
        """Let the evaluator play both sides, and take the luck of the dice off the result."""
        luck = 0.0
        if state.pending_roll:
            luck, plan = self._finish_roll(state, plan, watch), ()
        policy = self._bot(breadth=QUICK).phase_moves
        playout = Playout(state, self.seat, policy, self.simulation.rng, watch)
        for move in plan:
            playout.make(move)
        for depth in depths:
            yield playout.chance(self.view.turn + depth) - luck

    def certain_result(self, plan: Plan) -> float | None:
        if moves.ROLL in plan or (self.view.pending_roll and plan != (moves.PASS,)):
            return None
        state, events = copy_of(self.state), list[Event]()
        self.make(state, plan, lambda *_: events)
        outcome = None if any(event.kind == ROLL for event in events) else state.outcome
        return outcome.score(self.seat) if outcome else None

    def brings_news(self, plan: Plan, events: Sequence[Event]) -> bool:
        return any(event.kind in (ROLL, "draw", "deal", "reveal") for event in events)

    def is_forced(self, move: Move) -> bool:
        """Return whether the player had no real alternative to the move. Drawing and offering a tie
        never count as decisions, and ending the turn counts only if it gives something up."""
        others = set(self.legal) - {move, moves.END, moves.OFFER}
        has_more = self.view.phase != moves.COMBAT and bool(self.view.units[self.seat])
        if move == moves.END:
            return others == {moves.NEXT} and not has_more
        return move in (moves.DRAW, moves.OFFER) or not others

    def is_worth_plotting(self, events: Sequence[Event]) -> bool:
        return any(event.kind in ("combat", "portal-roll") for event in events)

    @cached_property
    def _turns(self) -> dict[Plan, CandidateTurn]:
        """The ways to play the rest of the turn, with the learned bot's own first."""
        turns = candidate_turns(
            self.state, Random(0), self._bot, _VARIATIONS, PLAN_STYLES[:_STYLES]
        )
        return {t.moves + (moves.ROLL,) * _is_about_to_roll(t.end, self.view): t for t in turns}

    def _opening_plan(self) -> Plan:
        """Return the learned bot's placements for the opening phase of the set-up."""
        state, made = copy_of(self.state), []
        for move in self._bot().phase_moves(state):
            self.make(state, (move,))
            made.append(move)
        return tuple(made)

    def _finish_roll(self, state: State, plan: Plan, watch: Watcher) -> float:
        """Play the fight or the portal roll that is under way to its end, starting with the plan's
        move if it has one. Return the winning chance that the player gained from its dice."""
        move, rng = plan[0] if plan else next_move(state, NORMAL), self.simulation.rng
        phase = moves.COMBAT if state.phase == moves.COMBAT else moves.ACTIONS
        endings = endings_by_dice(state, move)
        chances = chances_in(endings, self.seat, phase, self._evaluator, self._cards)
        pair, dice = rng.randrange(len(DICE_PAIRS)), LoadedDice(Random(0))
        dice.load(*DICE_PAIRS[pair])
        play_and_respond(state, move, dice, watch)
        return chances[pair] - fmean(chances)


def _is_quiet(view: View) -> bool:
    """Return whether nothing but marching is likely to happen in the next few turns."""
    mine, theirs = view.units
    apart = (view.board.distances(space)[other] for space in mine for other in theirs)
    return not any(view.reserve_sizes) and min(apart, default=_QUIET_STEPS + 1) > _QUIET_STEPS


def _is_about_to_roll(state: State, view: View) -> bool:
    """Return whether the turn that began at `view` has stopped in `state` for a portal roll.

    That is the die roll by which a unit on the portal tries to win the game.
    """
    return state.turn == view.turn and state.phase == moves.MOVEMENT and state.may_roll
