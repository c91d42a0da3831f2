"""The search's candidates: whole turns up to the first die, as variations on the rule-based bot."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from random import Random

from ai.games.manifest_jungle.heuristics.action_cards import card_options, use_options
from ai.games.manifest_jungle.heuristics.movement import choose_guards, options, ranked_placements
from ai.games.manifest_jungle.heuristics.style import NORMAL, ROLLOUT, Style
from ai.games.manifest_jungle.heuristics.unit_values import turns_home
from ai.games.manifest_jungle.rule_bot import next_move, phase_moves
from ai.games.manifest_jungle.tie_offers import answer
from engine.chance import Chance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import APART, Space
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View
from engine.games.manifest_jungle.units import can_move

_PLANNED = (moves.PLACING, moves.MOVEMENT, moves.ACTIONS)
_MOST_PLANS = 14
_NOBODY = -1
_VARIATIONS = (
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
    style: Style = field(default=ROLLOUT, hash=False)
    """How the bot would carry on in later turns."""


def plans(view: View, rng: Random, insight: bool) -> list[Plan]:
    """The plans to weigh, the rule-based bot's own first. No two leave the table alike."""
    if view.offer_open:
        return [Plan(0, (answer(view, rng),), view.made)]
    state = GAME.guess(view, rng)
    favourite = next_move(state, NORMAL)
    if view.clash is not None or view.phase == moves.COMBAT:
        legal = [m for m in GAME.moves(state, view.seat) if m not in (moves.END, moves.OFFER)]
        return [Plan(i, (m,), view.made) for i, m in enumerate(dict.fromkeys([favourite, *legal]))]
    if view.phase not in _PLANNED or favourite == moves.ROLL:
        return [Plan(0, (favourite,), view.made)]
    drafts = _Drafts(view, rng)
    steady = drafts.add((), NORMAL)
    if not view.may_roll:
        for style in _VARIATIONS:
            drafts.add((), style)
        if insight:
            for _, opening, resting in sorted(_deviations(view, steady, rng), reverse=True):
                if len(drafts.found) < _MOST_PLANS:
                    drafts.add(opening, NORMAL, resting)
    return list(drafts.found.values())


class _Drafts:
    """Collects plans, keeping the first of any that end in the same position."""

    def __init__(self, view: View, rng: Random) -> None:
        self.found: dict[Hashable, Plan] = {}
        self._view, self._rng = view, rng

    def add(
        self, opening: tuple[Move, ...], style: Style, resting: int = _NOBODY
    ) -> tuple[Move, ...]:
        """Begins with `opening`, keeps the unit `resting` still, and leaves the rest to `style`."""
        view, made = self._view, list(opening)
        state, chance = GAME.guess(view, self._rng), Chance(self._rng)
        for move in opening:
            apply(state, view.seat, move, chance)
        state.moved.add(resting)
        while state.outcome is None and state.turn == view.turn and state.phase in _PLANNED:
            if state.may_roll and state.phase == moves.MOVEMENT:
                break
            for move in phase_moves(state, style):
                apply(state, view.seat, move, chance)
                made.append(move)
        units = frozenset(item for side in state.units for item in side.items())
        result = units, frozenset(state.affixed.items()), tuple(sorted(state.hands[view.seat]))
        plan = Plan(len(self.found), tuple(made), view.made, replace(style, detours=False))
        self.found.setdefault(result, plan)
        return tuple(made)


def _deviations(
    view: View, steady: tuple[Move, ...], rng: Random
) -> Iterator[tuple[float, tuple[Move, ...], int]]:
    """Ways to do one thing differently: how promising each is, its opening, and who rests."""
    state, chance = GAME.guess(view, rng), Chance(rng)
    for number, move in enumerate(steady):
        before = steady[:number]
        if move.verb == moves.PLACE:
            for to in ranked_placements(state, state.cards[move.card], NORMAL)[1:2]:
                yield -1.0, (*before, move._replace(to=to)), _NOBODY
        elif state.phase == moves.MOVEMENT:
            for space, unit in list(state.units[view.seat].items()):
                if can_move(state, unit) and (move == moves.NEXT or space == move.unit):
                    for promise, other in _other_orders(state, space, move):
                        yield promise, (*before, *other), _NOBODY if other else unit.id
        elif state.phase == moves.ACTIONS:
            for gain, play in sorted(card_options(state, NORMAL), reverse=True)[:4]:
                if play != move:
                    yield gain - NORMAL.thrift + 0.5, (*before, play), _NOBODY
        apply(state, view.seat, move, chance)


def _other_orders(state: State, space: Space, chosen: Move) -> list[tuple[float, tuple[Move, ...]]]:
    """What else one unit could do. It is more promising near an enemy or its portal."""
    seat = state.active
    unit = state.units[seat][space]
    guarding = unit.id in choose_guards(state, NORMAL)
    scored = options(state, unit, space, guarding, NORMAL)
    best = max(score for _, score in scored)
    nearest = min((APART[space][other] for other in state.units[1 - seat]), default=9)
    idle = 0.3 * max(0, min(nearest, turns_home(state, unit, space) + 1) - 3)
    found = [
        (score - best, () if to == space else (Move(moves.MOVE, unit=space, to=to),))
        for to, score in scored
    ]
    found += [
        (scored[0][1] + gain - best, (use,)) for gain, use in use_options(state, space, NORMAL)
    ]
    ranked = sorted((option for option in found if option[1] != (chosen,)), reverse=True)
    return [(0.5 * loss - idle - 0.2 * rank, other) for rank, (loss, other) in enumerate(ranked)]
