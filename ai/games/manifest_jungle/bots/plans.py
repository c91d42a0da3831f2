"""The search's candidates: whole turns up to the first die."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from ai.evaluator.features import Evaluator, Picker, best_of
from ai.games.manifest_jungle.bots.features import OVER, features
from ai.games.manifest_jungle.bots.heuristics.combat import last_stand
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, Style
from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot, nudge
from ai.games.manifest_jungle.bots.playout import Policy, by_rule
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.tie_offers import answer
from engine.chance import Chance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View, copy_of

PLANNED = (moves.PLACING, moves.MOVEMENT, moves.ACTIONS)
_SWERVES = 5
_MOST_PLANS = 4
_CLOSE = 0.04
"""By how much a plan may look worse than the best, and still be worth Expert's search."""
TEMPERS = (
    replace(NORMAL, steadiness=1.0),
    NORMAL,
    replace(NORMAL, guards=0, caution=0.0, fear=0.6),
    replace(NORMAL, guards=3),
    replace(NORMAL, guards=0),
    replace(NORMAL, guards=2, caution=2.5, fear=1.5),
    replace(NORMAL, thrift=0.1),
    replace(NORMAL, thrift=99.0),
    replace(NORMAL, caution=0.0, fear=0.4, pace=0.15),
    replace(NORMAL, guards=0, pace=5.0),
    replace(NORMAL, merging=-1.0),
    replace(NORMAL, merging=4.0, detours=False),
)


@dataclass(frozen=True, slots=True)
class Plan:
    number: int
    """Its place among the candidates, and all that the search hashes."""
    moves: tuple[Move, ...] = field(hash=False)
    start: int = field(hash=False)
    """`View.made` before its first move."""


def plans_by_rule(view: View, rng: Random) -> list[Plan]:
    """Hard's: what the rule-based bot would do in each of its tempers, its usual one first.

    The portal is left to the rule of thumb: a search of the first turns gives away steps.
    """
    if view.offer_open:
        return _numbered(view, [(answer(view, rng),)])
    state = GAME.guess(view, rng)
    favourite = next_move(state, NORMAL)
    if view.clash is not None or view.phase == moves.COMBAT:
        shirking = [moves.NEXT] if _must_fight(state) else []
        left_out = [moves.END, moves.OFFER, *shirking]
        legal = [move for move in GAME.moves(state, view.seat) if move not in left_out]
        return _numbered(view, [(move,) for move in dict.fromkeys([favourite, *legal])])
    if view.phase not in PLANNED or favourite == moves.ROLL:
        return _numbered(view, [(favourite,)])
    drafts = _Drafts(state, rng)
    for style in TEMPERS[: 1 if view.may_roll else None]:
        drafts.add(by_rule(style))
    return _numbered(view, [made for made, _ in drafts.found.values()])


def learned_plans(view: View, rng: Random, evaluator: Evaluator, held: Holdings) -> list[Plan]:
    """Expert's: the few drafts that look best to the evaluator, the best first."""
    if view.offer_open or view.clash is not None or view.phase == moves.PORTALS:
        return plans_by_rule(view, rng)
    state = GAME.guess(view, rng)
    if view.phase not in PLANNED or view.may_roll:
        move = next(LearnedBot(evaluator, held).phase_moves(state))
        if move == moves.NEXT and _must_fight(state):
            return plans_by_rule(view, rng)
        return _numbered(view, [(move,)])
    drafts = draft_turns(state, rng, partial(LearnedBot, evaluator, held), _SWERVES, TEMPERS)
    turns, ends = zip(*drafts, strict=True)
    chances = evaluator(
        [
            features(end, view.seat, view.seat, end.phase if end.turn == view.turn else OVER, held)
            for end in ends
        ]
    )
    chances[0] += nudge(view)  # Its own turn presses on, where the others may only wait.
    ranked = sorted(range(len(turns)), key=lambda number: -chances[number])[:_MOST_PLANS]
    return _numbered(view, [turns[n] for n in ranked if chances[n] > max(chances) - _CLOSE])


def draft_turns(
    state: State,
    rng: Random,
    bot: Callable[[Picker], LearnedBot],
    swerves: int,
    tempers: Sequence[Style],
) -> list[tuple[tuple[Move, ...], State]]:
    """Different turns, with the states that they end in.

    They are the learned bot's own, that turn with one close choice made otherwise, and the
    rule-based bot's in those tempers.
    """
    drafts, steady = _Drafts(state, rng), _Swerve()
    drafts.add(bot(steady.pick).phase_moves)
    for gap, choice in sorted(steady.gaps)[:swerves]:
        if gap < _CLOSE:
            drafts.add(bot(_Swerve(choice).pick).phase_moves)
    for style in tempers:
        drafts.add(by_rule(style))
    return list(drafts.found.values())


def _must_fight(state: State) -> bool:
    """A search that sees one turn ahead would put a last stand off until it was too late."""
    return state.clash is None and state.phase == moves.COMBAT and last_stand(state) is not None


def _numbered(view: View, turns: Iterable[tuple[Move, ...]]) -> list[Plan]:
    return [Plan(number, made, view.made) for number, made in enumerate(turns)]


class _Swerve:
    """Picks the best each time, except the second best at the choice of that number."""

    def __init__(self, choice: int = -1) -> None:
        self.gaps: list[tuple[float, int]] = []
        """How close each choice was, with its number."""
        self._choice = choice

    def pick(self, chances: Sequence[float]) -> int:
        number, best = len(self.gaps), best_of(chances)
        second = max((n for n in range(len(chances)) if n != best), key=chances.__getitem__)
        self.gaps.append((chances[best] - chances[second], number))
        return second if number == self._choice else best


class _Drafts:
    """Collects turns with the positions that they end in, keeping the first of any that agree."""

    def __init__(self, start: State, rng: Random) -> None:
        self.found: dict[Hashable, tuple[tuple[Move, ...], State]] = {}
        self._start, self._chance = start, Chance(rng)

    def add(self, policy: Policy) -> None:
        state, seat, made = copy_of(self._start), self._start.active, []
        while state.outcome is None and state.active == seat and state.phase in PLANNED:
            if state.may_roll and state.phase == moves.MOVEMENT:
                break
            for move in policy(state):
                apply(state, seat, move, self._chance)
                made.append(move)
        units = frozenset(item for side in state.units for item in side.items())
        result = units, frozenset(state.affixed.items()), tuple(sorted(state.hands[seat]))
        self.found.setdefault(result, (tuple(made), state))
