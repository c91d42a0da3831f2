"""Makes the candidate plans that the search compares.

A plan is the sequence of moves in one decision: usually a turn's placing, moving and action cards,
up to the first roll of a die.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ai.evaluator.features import index_of_best
from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.combat import last_resort_attack
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, Style
from ai.games.manifest_jungle.bots.learned_bot import Chooser, LearnedBot, activity_bonus
from ai.games.manifest_jungle.bots.playout import Policy, rule_policy
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.tie_offers import answer_tie_offer
from engine.chance import Chance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View, copy_of

PLANNED_PHASES = (moves.PLACING, moves.MOVEMENT, moves.ACTIONS)
"""The phases of a turn whose moves the search chooses together, as one sequence (a plan)."""
_VARIATIONS = 5
"""How many variants of the evaluator's favourite turn are tried.

Each variant takes the second-best option at one choice.
"""
_MAX_PLANS, _MAX_PORTALS = 5, 8
_MAX_GAP = 0.04
"""The most winning chance by which a candidate may trail the best, and still be searched."""
_DECIDED = 0.02
"""How near to certain a game's result must be for a turn not to be worth searching."""
_SENSIBLE = replace(NORMAL, daft_penalty=1.0)
PLAN_STYLES = (
    _SENSIBLE,
    NORMAL,
    replace(_SENSIBLE, guards=0, caution=0.0, loss_weight=0.6),
    replace(_SENSIBLE, guards=3),
    replace(_SENSIBLE, guards=0),
    replace(_SENSIBLE, guards=2, caution=2.5, loss_weight=1.5),
    replace(_SENSIBLE, card_threshold=0.1),
    replace(_SENSIBLE, card_threshold=99.0),
    replace(_SENSIBLE, caution=0.0, loss_weight=0.4, step_value=0.15),
    replace(_SENSIBLE, guards=0, step_value=5.0),
    replace(_SENSIBLE, merge_value=-1.0),
    replace(_SENSIBLE, merge_value=4.0, detours=False),
)
"""The styles in which the rule-based bot plays a turn, to give the search varied plans."""


@dataclass(frozen=True, slots=True)
class TurnPlan:
    """A sequence of moves that the search treats as one action."""

    number: int
    """The plan's index among the candidates. It is the only field that is hashed."""
    moves: tuple[Move, ...] = field(hash=False)
    start: int = field(hash=False)
    """How many moves had been made in the game before the plan's first move."""
    favour: float = field(default=0.0, hash=False)
    """The winning chance that the search adds to the plan's results, because of a bot's habit."""


class CandidateTurn(NamedTuple):
    """One way to play a turn up to its first die, and the state in which it ends."""

    moves: tuple[Move, ...]
    end: State
    styles: list[Style]
    """The styles in which the rule-based bot reaches the same position."""


def plans_for(view: View, rng: Random, habit: float = 0.0, style: Style = NORMAL) -> list[TurnPlan]:
    """Return the plans that the search compares, the favourite first.

    `habit` is the winning chance by which another turn must beat the rule-based bot's in `style`.
    """
    if view.offer_open:
        return _single_moves(view, [answer_tie_offer(view, rng)])
    state = GAME.guess(view, rng)
    if view.pending_roll is not None:
        return _single_moves(view, [next_move(state, NORMAL), *GAME.moves(state, view.seat)])
    if view.phase == moves.PORTALS:
        spaces = ranked_portals(view.board, view.seat)[:_MAX_PORTALS]
        return _single_moves(view, [Move(moves.PORTAL, to=space) for space in spaces])
    bot = partial(LearnedBot, evaluator_for(GAME.name), card_features_for(view))
    if view.phase == moves.COMBAT:
        return _single_moves(view, _combat_moves(state, bot))
    if view.phase not in PLANNED_PHASES or view.may_roll:
        return _single_moves(view, [next(bot().phase_moves(state))])
    habitual = replace(style, daft_penalty=_SENSIBLE.daft_penalty)
    styles = PLAN_STYLES if habitual in PLAN_STYLES else (*PLAN_STYLES, habitual)
    turns = candidate_turns(state, rng, bot, _VARIATIONS, styles)
    return _best_turns(view, turns, [habit * (habitual in each.styles) for each in turns])


def _best_turns(
    view: View, candidates: Sequence[CandidateTurn], favours: Sequence[float]
) -> list[TurnPlan]:
    """Return the few candidates that the evaluator rates highest, as plans with the best first.

    `favours` has the winning chance that is added to each because of the bot's habit.
    """
    seat, card_features = view.seat, card_features_for(view)
    ends = [(end, end.phase if end.turn == view.turn else TURN_OVER) for _, end, _ in candidates]
    chances = evaluator_for(GAME.name)(
        [features(end, seat, seat, phase, card_features) for end, phase in ends]
    )
    scores = [chance + favour for chance, favour in zip(chances, favours, strict=True)]
    # The learned bot's turn is active, whereas the others may only wait.
    scores[0] += activity_bonus(view)
    ranked = sorted(range(len(candidates)), key=lambda number: -scores[number])
    is_open = _DECIDED < chances[ranked[0]] < 1 - _DECIDED
    close = [
        n for n in ranked[: _MAX_PLANS if is_open else 1] if scores[n] > max(scores) - _MAX_GAP
    ]
    return [
        TurnPlan(number, candidates[n].moves, view.moves_made, favours[n])
        for number, n in enumerate(close)
    ]


def _combat_moves(state: State, bot: Callable[[Chooser], LearnedBot]) -> list[Move]:
    """Return the learned bot's next move in the combat phase, and a close second choice.

    A seat that would otherwise lose the race to the portals must attack, at any odds. The search
    would put such an attack off until it was too late.
    """
    picker = _SecondBestPicker()
    choices = [next(bot(picker.pick).phase_moves(state))]
    if picker.gaps and picker.gaps[0][0] < _MAX_GAP:
        choices.append(next(bot(_SecondBestPicker(0).pick).phase_moves(state)))
    last_resort = last_resort_attack(state)
    return [last_resort if last_resort and move == moves.NEXT else move for move in choices]


def _single_moves(view: View, choices: Iterable[Move]) -> list[TurnPlan]:
    """Return a plan for each different move, in the same order."""
    distinct = dict.fromkeys(choices)
    return [TurnPlan(number, (move,), view.moves_made) for number, move in enumerate(distinct)]


def candidate_turns(
    state: State,
    rng: Random,
    bot: Callable[[Chooser], LearnedBot],
    variations: int,
    styles: Sequence[Style],
) -> list[CandidateTurn]:
    """Return distinct ways to play the turn up to its first die.

    First comes the learned bot's own turn. Then come up to `variations` versions of it that each
    take the second-best option at one close choice, and then the rule-based bot's turn in each of
    `styles`.
    """
    collector, baseline = _TurnCollector(state, rng), _SecondBestPicker()
    collector.add(bot(baseline.pick).phase_moves)
    for gap, choice in sorted(baseline.gaps)[:variations]:
        if gap < _MAX_GAP:
            collector.add(bot(_SecondBestPicker(choice).pick).phase_moves)
    for style in styles:
        collector.add(rule_policy(style)).styles.append(style)
    return list(collector.turns.values())


class _SecondBestPicker:
    """Makes a bot vary its turn by taking the second-best option at one of its choices.

    The choices are numbered from 0, and it picks the best at all but number `choice`.
    """

    def __init__(self, choice: int = -1) -> None:
        self.gaps: list[tuple[float, int]] = []
        """The best option's lead over the second at each choice, with the choice's number."""
        self._choice = choice

    def pick(self, preferences: Sequence[float], chances: Sequence[float]) -> int:
        """Return the index of the highest preference, or of the second on call number `choice`.

        The gap between the two is appended to `gaps`.
        """
        number, best = len(self.gaps), index_of_best(preferences)
        second = max((n for n in range(len(preferences)) if n != best), key=preferences.__getitem__)
        self.gaps.append((preferences[best] - preferences[second], number))
        return second if number == self._choice else best


class _TurnCollector:
    """Collects different ways to play one turn, keeping one for each position that they end in."""

    def __init__(self, start: State, rng: Random) -> None:
        self.turns: dict[Hashable, CandidateTurn] = {}
        self._start, self._chance = start, Chance(rng)

    def add(self, policy: Policy) -> CandidateTurn:
        """Play the turn with `policy` until dice would be rolled, and record and return it.

        If an earlier way of playing the turn ended in the same position, return that instead.
        """
        state, seat, made = copy_of(self._start), self._start.active, []
        while state.outcome is None and state.active == seat and state.phase in PLANNED_PHASES:
            if state.may_roll and state.phase == moves.MOVEMENT:
                break
            for move in policy(state):
                apply(state, seat, move, self._chance)
                made.append(move)
        units = frozenset(item for side in state.units for item in side.items())
        result = units, frozenset(state.affixed.items()), tuple(sorted(state.hands[seat]))
        return self.turns.setdefault(result, CandidateTurn(tuple(made), state, []))
