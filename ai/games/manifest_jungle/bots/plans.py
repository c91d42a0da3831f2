"""Makes the candidate plans that the search compares.

A plan is the sequence of moves in one decision: usually a turn's placing, moving and action cards,
up to the first roll of a die.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from ai.evaluator.features import Evaluator, index_of_best
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.combat import last_resort_attack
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
"""How many variants of the evaluator's favourite turn the Expert bot tries.

Each variant takes the second-best option at one choice.
"""
_MAX_PLANS = 4
_MAX_GAP = 0.04
"""The most winning chance by which a candidate may trail the best, and still be searched."""
PLAN_STYLES = (
    replace(NORMAL, reversal_penalty=1.0),
    NORMAL,
    replace(NORMAL, guards=0, caution=0.0, loss_weight=0.6),
    replace(NORMAL, guards=3),
    replace(NORMAL, guards=0),
    replace(NORMAL, guards=2, caution=2.5, loss_weight=1.5),
    replace(NORMAL, card_threshold=0.1),
    replace(NORMAL, card_threshold=99.0),
    replace(NORMAL, caution=0.0, loss_weight=0.4, step_value=0.15),
    replace(NORMAL, guards=0, step_value=5.0),
    replace(NORMAL, merge_value=-1.0),
    replace(NORMAL, merge_value=4.0, detours=False),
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


def rule_based_plans(view: View, rng: Random) -> list[TurnPlan]:
    """Return the sequences of moves (plans) that the Hard bot compares, the usual choice first.

    While placing, moving and playing cards, they are the rule-based bot's turn in several styles.
    In combat, each legal move is a plan. Anything else has one plan: that includes placing the
    portal, where a search chooses worse than the heuristic does.
    """
    if view.offer_open:
        return _numbered(view, [(answer_tie_offer(view, rng),)])
    state = GAME.guess(view, rng)
    usual = next_move(state, NORMAL)
    if view.pending_roll is not None or view.phase == moves.COMBAT:
        skip_combat = [moves.NEXT] if _must_fight(state) else []
        left_out = [moves.END, moves.OFFER, *skip_combat]
        legal = [move for move in GAME.moves(state, view.seat) if move not in left_out]
        return _numbered(view, [(move,) for move in dict.fromkeys([usual, *legal])])
    if view.phase not in PLANNED_PHASES or usual == moves.ROLL:
        return _numbered(view, [(usual,)])
    collector = _TurnCollector(state, rng)
    for style in PLAN_STYLES[: 1 if view.may_roll else None]:
        collector.add(rule_policy(style))
    return _numbered(view, [made for made, _ in collector.turns.values()])


def learned_plans(
    view: View, rng: Random, evaluator: Evaluator, card_features: CardFeatures
) -> list[TurnPlan]:
    """Return the sequences of moves (plans) that the Expert bot compares, best first.

    They are the few that the evaluator rates highest.
    """
    if view.offer_open or view.pending_roll is not None or view.phase == moves.PORTALS:
        return rule_based_plans(view, rng)
    state = GAME.guess(view, rng)
    if view.phase not in PLANNED_PHASES or view.may_roll:
        move = next(LearnedBot(evaluator, card_features).phase_moves(state))
        if move == moves.NEXT and _must_fight(state):
            return rule_based_plans(view, rng)
        return _numbered(view, [(move,)])
    candidates = candidate_turns(
        state, rng, partial(LearnedBot, evaluator, card_features), _VARIATIONS, PLAN_STYLES
    )
    turns, ends = zip(*candidates, strict=True)
    ends_and_phases = [(end, end.phase if end.turn == view.turn else TURN_OVER) for end in ends]
    chances = evaluator(
        [features(end, view.seat, view.seat, at, card_features) for end, at in ends_and_phases]
    )
    # The learned bot's turn is active, whereas the others may only wait.
    chances[0] += activity_bonus(view)
    ranked = sorted(range(len(turns)), key=lambda number: -chances[number])[:_MAX_PLANS]
    return _numbered(view, [turns[n] for n in ranked if chances[n] > max(chances) - _MAX_GAP])


def candidate_turns(
    state: State,
    rng: Random,
    bot: Callable[[Chooser], LearnedBot],
    variations: int,
    styles: Sequence[Style],
) -> list[tuple[tuple[Move, ...], State]]:
    """Return distinct ways to play the turn up to its first die, each with the state it ends in.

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
        collector.add(rule_policy(style))
    return list(collector.turns.values())


def _must_fight(state: State) -> bool:
    """Return whether the active seat must attack now, at any odds, or lose the race to the portals.

    A search that sees one turn ahead would put such an attack off until it was too late.
    """
    return (
        state.pending_roll is None
        and state.phase == moves.COMBAT
        and last_resort_attack(state) is not None
    )


def _numbered(view: View, turns: Iterable[tuple[Move, ...]]) -> list[TurnPlan]:
    """Return each sequence of moves as a `TurnPlan` that starts at this view, numbered from 0."""
    return [TurnPlan(number, made, view.moves_made) for number, made in enumerate(turns)]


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
        self.turns: dict[Hashable, tuple[tuple[Move, ...], State]] = {}
        self._start, self._chance = start, Chance(rng)

    def add(self, policy: Policy) -> None:
        """Play the turn with `policy` until dice would be rolled, and record its moves.

        They are not recorded if an earlier way of playing the turn ended in the same position.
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
        self.turns.setdefault(result, (tuple(made), state))
