"""The coach's numbers in Manifest Jungle: whole turns, and fights over every pair of dice."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from random import Random
from statistics import fmean

from ai.analyst import Analyst, Look, Plan
from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.dice import EVERY_PAIR, LoadedDice
from ai.games.manifest_jungle.bots.features import OVER
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, Style
from ai.games.manifest_jungle.bots.holdings import holdings_for
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot, nudge
from ai.games.manifest_jungle.bots.memory import remembered
from ai.games.manifest_jungle.bots.plans import PLANNED, TEMPERS, draft_turns
from ai.games.manifest_jungle.bots.playout import Playout
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.simulation import ExpertSimulation
from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View, asked, copy_of, view_of
from engine.setup import Seat

_DEALS = 16
"""Guesses at both hands, during the set-up."""
_SWERVES, _TEMPERS = 2, 3
_MOST_IMPATIENCE = 0.02
_SMALL_TALK = {"turn", moves.OFFER.verb, moves.DECLINE.verb}


def turn_goes_on(before: View, move: Move, after: View) -> bool:
    """A turn's plan runs from its draw to its first die, or to its attacks."""
    planning = (*PLANNED, moves.OPENING)
    return (
        (before.phase in planning or (before.phase == moves.DRAWING and move != moves.DRAW))
        and after.phase in planning
        and (after.turn, after.active) == (before.turn, before.seat)
        and not (move == moves.ROLL or before.clash or before.offer_open or after.offer_open)
    )


class ManifestJungleAnalyst(Analyst[State, Move, View]):
    second_look, deep_look = Look(12, 4), Look(48, 10)
    """In turns after this one."""
    glance = 3
    trust = (0.2, 0.55)

    def __init__(self, view: View) -> None:
        super().__init__(ExpertSimulation(view, Random(0)))
        self.margin = min(nudge(view), _MOST_IMPATIENCE)  # Or it might advise waiting for ever.
        self._evaluator, self._held = evaluator_for(GAME.name), holdings_for(view)
        self._bot = partial(LearnedBot, self._evaluator, self._held, describe=remembered)
        self._dice = LoadedDice(Random(0))
        self._endings: dict[Hashable, float] = {}

    def plans(self) -> list[Plan]:
        return self._plans(_SWERVES, TEMPERS[:_TEMPERS])

    def challenger(self) -> Plan:
        """Normal's. The evaluator and the rules of thumb have different blind spots."""
        plans = self._plans(0, [NORMAL])
        return plans[-1 if self.view.phase in PLANNED and not self._is_asked else 0]

    @property
    def _is_asked(self) -> bool:
        return bool(self.view.clash or self.view.offer_open)

    def _plans(self, swerves: int, tempers: Sequence[Style]) -> list[Plan]:
        view, state = self.view, self.state
        if view.phase in (moves.PORTALS, moves.GENERALS) or moves.DRAW in self.legal:
            return [(next_move(state, NORMAL),)]
        if view.phase == moves.OPENING:
            return [self._opening()]
        if self._is_asked or view.phase == moves.COMBAT:
            usual = next_move(state, NORMAL)
            rest = (move for move in self.legal if move not in (usual, moves.END, moves.OFFER))
            return [(usual,), *((move,) for move in rest)]
        drafts = draft_turns(state, Random(0), self._bot, swerves, tempers)
        return [made + (moves.ROLL,) * _is_about_to_roll(end, view) for made, end in drafts]

    def weigh(self, plan: Plan) -> float:
        if not self.view.turn:
            return fmean(self._set_up(plan, deal) for deal in range(_DEALS))
        if plan == (moves.DRAW,):
            return self._between_turns(self.state)
        state, (*first, last) = copy_of(self.state), plan
        if state.clash or last.verb in (moves.ATTACK, moves.ROLL.verb):
            return self._over_the_dice(self._after(state, first), last)
        return self._worth(self._after(state, plan))

    def chance_waiting(self) -> float:
        if not self.view.turn:
            return self.weigh(())
        if self.view.clash:
            return self._over_the_dice(self.state, None)
        state = copy_of(self.state)
        state.offer_open = False
        return self._worth(state)

    def is_forced(self, move: Move) -> bool:
        """Ending the turn is a decision only if it gives something up."""
        others = set(self.legal) - {move, moves.END, moves.OFFER}
        has_more = self.view.phase != moves.COMBAT and bool(self.view.units[self.seat])
        if move == moves.END:
            return others == {moves.NEXT} and not has_more
        return move in (moves.DRAW, moves.OFFER) or not others

    def is_idle(self, events: Sequence[Event]) -> bool:
        return all(event.kind in _SMALL_TALK for event in events)

    def play_out(self, plan: Plan, depth: int) -> float:
        simulation = self.simulation
        policy = LearnedBot(self._evaluator, self._held).phase_moves
        playout = Playout(simulation.guess(), [policy] * 2, simulation.rng)
        for move in plan:
            playout.make(move)
        return playout.chance(self.seat, self.view.turn + depth, self._held)

    # Turns

    def _after(self, state: State, made: Sequence[Move]) -> State:
        """A card that shows the opponent's hand would show only our guess at it."""
        for move in made:
            apply(state, self.seat, move, self._dice)
        state.shown[1 - self.seat] = list(self.view.shown[1 - self.seat])
        return state

    def _worth(self, state: State) -> float:
        """Of a state with no fight under way. It may play on in it."""
        if state.outcome is not None or state.turn > self.view.turn:
            return self._between_turns(state)
        mine = state.active == self.seat
        if state.phase == moves.COMBAT:
            fights = [self._over_the_dice(state, move) for move in attacks(state, state.active)]
            return (max if mine else min)([self._ended(state), *fights])
        if mine:
            state.offer_open = False
            return ManifestJungleAnalyst(view_of(state, self.seat)).chance()
        return self._rest_of_their_turn(state)

    def _rest_of_their_turn(self, state: State) -> float:
        """The learned bot moves their other units. Which cards they can play, we cannot know."""
        if not state.moved and state.phase != moves.ACTIONS:
            return self._between_turns(state)
        for move in (
            self._bot().phase_moves(state) if state.phase == moves.MOVEMENT else [moves.NEXT]
        ):
            if move == moves.ROLL:
                return self._over_the_dice(state, move)
            apply(state, state.active, move, self._dice)
        return self._worth(state)

    def _between_turns(self, state: State) -> float:
        return self._evaluate(state, 1 - state.active, OVER)

    def _evaluate(self, state: State, ender: Seat, phase: str) -> float:
        return self._evaluator([remembered(state, self.seat, ender, phase, self._held)])[0]

    def _ended(self, state: State) -> float:
        """If the turn ended here."""
        after = copy_of(state)
        apply(after, state.active, moves.END, self._dice)
        return self._between_turns(after)

    # Fights and portal rolls

    @cached_property
    def _guesses(self) -> list[State]:
        self.simulation.rng.seed(0)
        return [self.simulation.guess() for _ in EVERY_PAIR]

    def _over_the_dice(self, start: State, move: Move | None) -> float:
        """The mean over every pair of dice, each with its own guess at the opponent's hand."""
        chances, other = [], 1 - self.seat
        luck = LoadedDice(Random(0))
        for dice, guess in zip(EVERY_PAIR, self._guesses, strict=True):
            state = copy_of(start)
            if len(state.hands[other]) == len(guess.hands[other]):
                state.hands[other] = guess.hands[other].copy()
            luck.load(*dice)
            if move:
                apply(state, asked(state), move, luck)
            while state.clash is not None:
                apply(state, asked(state), next_move(state, NORMAL), luck)
            chances.append(self._after_the_dice(state))
        return fmean(chances)

    def _after_the_dice(self, state: State) -> float:
        if state.outcome is not None:
            return state.outcome.score(self.seat)
        ending = (
            *(frozenset(side.items()) for side in state.units),
            frozenset(state.affixed.items()),
            frozenset(state.attacked | {~unit for unit in state.moved}),
            tuple(state.hands[self.seat]),
            len(state.hands[1 - self.seat]),
        )
        if ending not in self._endings:
            self._endings[ending] = self._judge_ending(state)
        return self._endings[ending]

    def _judge_ending(self, state: State) -> float:
        if state.phase != moves.COMBAT:  # A portal roll has missed, and the turn goes on.
            return self._worth(state)
        if not attacks(state, state.active):
            return self._ended(state)
        return self._evaluate(state, state.active, moves.COMBAT)

    # The set-up

    def _opening(self) -> Plan:
        state, made = copy_of(self.state), []
        for move in self._bot().phase_moves(state):
            apply(state, self.seat, move, self._dice)
            made.append(move)
        return tuple(made)

    def _set_up(self, plan: Plan, deal: int) -> float:
        """The rule-based bot finishes it, and each side has the first turn in half of the deals."""
        state = copy_of(self._guesses[deal // 2])
        self._dice.load(deal % 2, 1 - deal % 2)
        for move in plan:
            apply(state, self.seat, move, self._dice)
        while not state.turn:
            apply(state, state.active, next_move(state, NORMAL), self._dice)
        return self._between_turns(state)


def _is_about_to_roll(state: State, view: View) -> bool:
    return state.turn == view.turn and state.phase == moves.MOVEMENT and state.may_roll
