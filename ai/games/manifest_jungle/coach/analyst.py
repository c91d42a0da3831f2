"""Works out, for Manifest Jungle's coach, a player's winning chance and their best moves.

A turn is evaluated as a whole, and a fight is averaged over every pair of dice.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from random import Random
from statistics import fmean

from ai.analyst import Analyst, Plan, RolloutBudget
from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.dice import DICE_PAIRS, LoadedDice
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, Style
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot, activity_bonus
from ai.games.manifest_jungle.bots.plans import PLAN_STYLES, PLANNED_PHASES, candidate_turns
from ai.games.manifest_jungle.bots.playout import Playout
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.simulation import ManifestJungleSimulation
from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View, asked, copy_of, view_of
from engine.setup import Seat

_SET_UP_DEALS = 16
"""How many guesses at the hidden cards the coach averages over to judge a move in the set-up."""
_VARIATIONS, _STYLES = 2, 3
"""How many extra ways to play a turn the coach compares with the learned bot's own choice.

`_VARIATIONS` counts small changes to that choice, and `_STYLES` counts turns by the rule-based bot
with different weights.
"""
_MOST_ACTIVITY_BONUS = 0.02
"""The most winning chance that the coach gives up to advise moving or attacking over waiting."""
_IDLE_EVENTS = {"turn", moves.OFFER.verb, moves.DECLINE.verb}
"""The kinds of event that leave the table unchanged: a new turn, and offering or declining a
tie."""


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
    """Finds a player's winning chance and best moves in one Manifest Jungle position."""

    check_budget, deep_budget = RolloutBudget(12, 4), RolloutBudget(48, 10)
    """How many simulated games (rollouts) the coach plays to judge a choice, and how long each is.

    `check_budget` confirms a suspected error, and `deep_budget` is for slow, accurate analysis. The
    depth is the number of turns played after the current one.
    """
    screening_rollouts = 3

    def __init__(self, view: View) -> None:
        super().__init__(ManifestJungleSimulation(view, Random(0)))
        # Favour the first candidate, an active turn, or the coach might advise waiting for ever.
        self.required_lead = min(activity_bonus(view), _MOST_ACTIVITY_BONUS)
        self._evaluator, self._cards = evaluator_for(GAME.name), card_features_for(view)
        self._bot = partial(LearnedBot, self._evaluator, self._cards)
        self._dice = LoadedDice(Random(0))
        self._chances_after_dice: dict[Hashable, float] = {}

    def candidate_plans(self) -> list[Plan]:
        return self._plans(_VARIATIONS, PLAN_STYLES[:_STYLES])

    def second_opinion(self) -> Plan:
        """Return the moves that the rule-based Normal bot would make here, as a second suggestion.

        Its rules and the learned evaluator overlook different things.
        """
        plans = self._plans(0, [NORMAL])
        return plans[-1 if self.view.phase in PLANNED_PHASES and not self._must_respond else 0]

    @property
    def _must_respond(self) -> bool:
        """Whether the player is responding to a fight, a portal roll or an offer of a tie."""
        return bool(self.view.pending_roll or self.view.offer_open)

    def _plans(self, variations: int, styles: Sequence[Style]) -> list[Plan]:
        """Return the sequences of moves (plans) that the coach compares for the player's decision.

        For a whole turn, they are the learned bot's turn, up to `variations` versions of it, and
        the rule-based bot's turn in each of `styles`.
        """
        view, state = self.view, self.state
        if view.phase in (moves.PORTALS, moves.GENERALS) or moves.DRAW in self.legal:
            return [(next_move(state, NORMAL),)]
        if view.phase == moves.OPENING:
            return [self._opening_plan()]
        if self._must_respond or view.phase == moves.COMBAT:
            usual = next_move(state, NORMAL)
            rest = (move for move in self.legal if move not in (usual, moves.END, moves.OFFER))
            return [(usual,), *((move,) for move in rest)]
        turns = candidate_turns(state, Random(0), self._bot, variations, styles)
        return [made + (moves.ROLL,) * _is_about_to_roll(end, view) for made, end, _ in turns]

    def evaluate(self, plan: Plan) -> float:
        if not self.view.turn:
            return fmean(self._chance_after_set_up(plan, deal) for deal in range(_SET_UP_DEALS))
        if plan == (moves.DRAW,):
            return self._chance_between_turns(self.state)
        state, (*first, last) = copy_of(self.state), plan
        if state.pending_roll or last.verb in (moves.ATTACK, moves.ROLL.verb):
            return self._chance_over_dice(self._apply_moves(state, first), last)
        return self._chance_in(self._apply_moves(state, plan))

    def chance_while_waiting(self) -> float:
        if not self.view.turn:
            return self.evaluate(())
        if self.view.pending_roll:
            return self._chance_over_dice(self.state, None)
        state = copy_of(self.state)
        state.offer_open = False
        return self._chance_in(state)

    def is_forced(self, move: Move) -> bool:
        """Return whether the player had no real alternative to the move. Drawing and offering a tie
        never count as decisions, and ending the turn counts only if it gives something up."""
        others = set(self.legal) - {move, moves.END, moves.OFFER}
        has_more = self.view.phase != moves.COMBAT and bool(self.view.units[self.seat])
        if move == moves.END:
            return others == {moves.NEXT} and not has_more
        return move in (moves.DRAW, moves.OFFER) or not others

    def is_idle(self, events: Sequence[Event]) -> bool:
        return all(event.kind in _IDLE_EVENTS for event in events)

    def rollout(self, plan: Plan, depth: int) -> float:
        simulation = self.simulation
        policy = LearnedBot(self._evaluator, self._cards).phase_moves
        playout = Playout(simulation.guess(), self.seat, policy, simulation.rng)
        for move in plan:
            playout.make(move)
        return playout.chance(self.view.turn + depth)

    # Turns

    def _apply_moves(self, state: State, made: Sequence[Move]) -> State:
        """Make the player's moves in `state`, and return it.

        Any cards of the opponent's that the moves reveal are hidden again, since they are only a
        guess.
        """
        for move in made:
            apply(state, self.seat, move, self._dice)
        state.shown[1 - self.seat] = list(self.view.shown[1 - self.seat])
        return state

    def _chance_in(self, state: State) -> float:
        """Return the player's winning chance in a state with no fight under way. It may change
        `state`."""
        if state.outcome is not None or state.turn > self.view.turn:
            return self._chance_between_turns(state)
        mine = state.active == self.seat
        if state.phase == moves.COMBAT:
            fights = [self._chance_over_dice(state, move) for move in attacks(state, state.active)]
            return (max if mine else min)([self._chance_if_turn_ends(state), *fights])
        if mine:
            state.offer_open = False
            return ManifestJungleAnalyst(view_of(state, self.seat)).chance()
        return self._chance_in_their_turn(state)

    def _chance_in_their_turn(self, state: State) -> float:
        """Return the player's winning chance part of the way through the opponent's turn.

        The learned bot moves the opponent's remaining units. It plays no action cards for them,
        because their hand is unknown.
        """
        if not state.moved and state.phase != moves.ACTIONS:
            return self._chance_between_turns(state)
        for move in (
            self._bot().phase_moves(state) if state.phase == moves.MOVEMENT else [moves.NEXT]
        ):
            if move == moves.ROLL:
                return self._chance_over_dice(state, move)
            apply(state, state.active, move, self._dice)
        return self._chance_in(state)

    def _chance_between_turns(self, state: State) -> float:
        """Return the player's winning chance, by the evaluator, as if the active seat's turn were
        just beginning."""
        return self._evaluator_chance(state, 1 - state.active, TURN_OVER)

    def _evaluator_chance(self, state: State, ending_seat: Seat, phase: str) -> float:
        """Return the player's winning chance, by the evaluator, given that `ending_seat` has played
        its turn as far as `phase`."""
        return self._evaluator([features(state, self.seat, ending_seat, phase, self._cards)])[0]

    def _chance_if_turn_ends(self, state: State) -> float:
        """Return the player's winning chance if the active seat ended its turn now."""
        after = copy_of(state)
        apply(after, state.active, moves.END, self._dice)
        return self._chance_between_turns(after)

    # Fights and portal rolls

    @cached_property
    def _guesses(self) -> list[State]:
        """Full states with the hidden cards guessed, one for each of the 36 ways that two dice can
        fall."""
        self.simulation.rng.seed(0)
        return [self.simulation.guess() for _ in DICE_PAIRS]

    def _chance_over_dice(self, start: State, move: Move | None) -> float:
        """Return the player's mean winning chance, over every pair of dice, after `move` starts or
        continues a fight or a portal roll. With no move, finish the one that is under way.

        Each pair has its own guess at the opponent's hand, and the Normal bot plays both sides'
        reactions.
        """
        chances, other = [], 1 - self.seat
        luck = LoadedDice(Random(0))
        for dice, guess in zip(DICE_PAIRS, self._guesses, strict=True):
            state = copy_of(start)
            if len(state.hands[other]) == len(guess.hands[other]):
                state.hands[other] = guess.hands[other].copy()
            luck.load(*dice)
            if move:
                apply(state, asked(state), move, luck)
            while state.pending_roll is not None:
                apply(state, asked(state), next_move(state, NORMAL), luck)
            chances.append(self._chance_after_dice(state))
        return fmean(chances)

    def _chance_after_dice(self, state: State) -> float:
        """Return the player's winning chance once a fight or a portal roll is over. It is cached,
        since many pairs of dice end alike."""
        if state.outcome is not None:
            return state.outcome.score(self.seat)
        key = (
            *(frozenset(side.items()) for side in state.units),
            frozenset(state.affixed.items()),
            frozenset(state.attacked | {~unit for unit in state.moved}),
            tuple(state.hands[self.seat]),
            len(state.hands[1 - self.seat]),
        )
        if key not in self._chances_after_dice:
            self._chances_after_dice[key] = self._evaluate_after_dice(state)
        return self._chances_after_dice[key]

    def _evaluate_after_dice(self, state: State) -> float:
        """Return the player's winning chance after a fight or a portal roll that did not end the
        game."""
        if state.phase != moves.COMBAT:  # A portal roll has missed, and the turn goes on.
            return self._chance_in(state)
        if not attacks(state, state.active):
            return self._chance_if_turn_ends(state)
        return self._evaluator_chance(state, state.active, moves.COMBAT)

    # The set-up

    def _opening_plan(self) -> Plan:
        """Return the learned bot's placements for the opening phase of the set-up."""
        state, made = copy_of(self.state), []
        for move in self._bot().phase_moves(state):
            apply(state, self.seat, move, self._dice)
            made.append(move)
        return tuple(made)

    def _chance_after_set_up(self, plan: Plan, deal: int) -> float:
        """Return the player's winning chance in guessed deal number `deal`, after the plan and the
        rest of the set-up.

        The Normal bot finishes the set-up, and each side has the first turn in half of the deals.
        """
        state = copy_of(self._guesses[deal // 2])
        self._dice.load(deal % 2, 1 - deal % 2)
        for move in plan:
            apply(state, self.seat, move, self._dice)
        while not state.turn:
            apply(state, state.active, next_move(state, NORMAL), self._dice)
        return self._chance_between_turns(state)


def _is_about_to_roll(state: State, view: View) -> bool:
    """Return whether the turn that began at `view` has stopped in `state` for a portal roll.

    That is the die roll by which a unit on the portal tries to win the game.
    """
    return state.turn == view.turn and state.phase == moves.MOVEMENT and state.may_roll
