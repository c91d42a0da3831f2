"""Plays by the evaluator alone: each choice is the one that leaves the best position.

Like the rule-based bot, it reads a guessed state, but of the cards only what its seat has seen.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from random import Random
from typing import Final

from ai.evaluator.features import Description, Evaluator, Picker, best_of
from ai.games.manifest_jungle.bots.dice import LoadedDice
from ai.games.manifest_jungle.bots.features import OVER, Describer, features
from ai.games.manifest_jungle.bots.heuristics.action_cards import card_options, use_options
from ai.games.manifest_jungle.bots.heuristics.long_odds import last_hopes
from ai.games.manifest_jungle.bots.heuristics.movement import (
    choose_guards,
    emboldened,
    marching_order,
    options,
    placing_order,
    ranked_placements,
)
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, ROLLOUT, Style
from ai.games.manifest_jungle.bots.heuristics.unit_values import attack_gain, wariness
from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.rule_bot import phase_moves
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import STRIKE, Kind
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import odds_at, strengths
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import Position, State, asked, copy_of

_NUDGE: Final = 0.005
"""What a point of the rule-based bot's score adds to a chance. It settles close choices."""
_PATIENT_TURNS: Final = 24
"""The turn by which impatience is worth a point."""
_STEADY: Final = replace(ROLLOUT, steadiness=4.0)
_MOST_PLACES: Final = 5
_MOST_STEPS: Final = 11
_MOST_AIMS: Final = 5

Option = tuple[float, Move | None]
"""A score, in the rule-based bot's points, and a move; None to do nothing."""


class LearnedBot:
    def __init__(
        self,
        evaluator: Evaluator,
        holdings: Holdings,
        pick: Picker = best_of,
        describe: Describer = features,
    ) -> None:
        self._evaluator, self._holdings, self._pick = evaluator, holdings, pick
        self._features = describe
        self._dice = LoadedDice(Random(0))

    def phase_moves(self, state: State) -> Iterator[Move]:
        """The active seat's moves to the end of this phase. Make each before asking again."""
        if state.phase in (moves.OPENING, moves.PLACING):
            for kind in placing_order(state):
                if placing := self._choose(state, _placings(state, kind), moves.ACTIONS):
                    yield placing
        elif state.phase == moves.MOVEMENT:
            if state.may_roll:
                yield moves.ROLL
            guards, style = choose_guards(state, NORMAL), emboldened(state, _STEADY)
            for space in marching_order(state):
                orders = _orders(state, space, guards, style)
                if order := self._choose(state, orders, moves.ACTIONS):
                    yield order
        elif state.phase == moves.ACTIONS:
            while play := self._choose(state, _plays(state), moves.COMBAT):
                yield play
        elif state.phase == moves.COMBAT:
            while attack := self._attack(state):
                yield attack
        else:
            yield from phase_moves(state, NORMAL)
            return
        yield moves.NEXT

    def _choose(self, state: State, found: list[Option], next_phase: str) -> Move | None:
        if len(found) < 2:
            return found[0][1] if found else None
        positions = []
        for _, move in found:
            after = state
            if move is not None:
                after = copy_of(state)
                apply(after, state.active, move, self._dice)
            positions.append(self._describe(after, next_phase))
        return self._best(found, self._evaluator(positions))

    def _attack(self, state: State) -> Move | None:
        """Each attack is worth the mean of its three endings."""
        seat = state.active
        if not (possible := attacks(state, seat)):
            return None
        found: list[Option] = [(0.0, None)]
        positions, endings = [self._describe(state, OVER)], [(0, 1.0)]
        hopes = last_hopes(state)
        strikes = [state.cards[k].amount for k in state.hands[seat] if _is_strike(state, k)]
        for move in possible:
            mine, theirs = strengths(state, move.unit, move.target)
            odds = odds_at(mine - theirs + max([0, *strikes]))
            for margin, ways in ((1, odds.win), (0, odds.tie), (-1, odds.lose)):
                if ways:
                    after = self._after_combat(state, move, margin - mine + theirs)
                    positions.append(self._describe(after, moves.COMBAT))
                    endings.append((len(found), ways / 36))
            unit = state.units[seat][move.unit]
            gain = attack_gain(state, unit, move.unit, move.target, ROLLOUT)
            found.append(
                (impatience(state) + (max(gain, 1.0) if move.target in hopes else gain), move)
            )
        chances = [0.0] * len(found)
        for (number, share), chance in zip(endings, self._evaluator(positions), strict=True):
            chances[number] += share * chance
        return self._best(found, chances)

    def _after_combat(self, state: State, attack: Move, higher_by: int) -> State:
        """If the attacker's die were that much the higher, and nobody played a card."""
        after = copy_of(state)
        self._dice.load(higher_by, 0)
        apply(after, state.active, attack, self._dice)
        while after.clash is not None:
            apply(after, asked(after), moves.PASS, self._dice)
        return after

    def _describe(self, state: State, next_phase: str) -> Description:
        return self._features(state, state.active, state.active, next_phase, self._holdings)

    def _best(self, found: list[Option], chances: list[float]) -> Move | None:
        nudged = [
            chance + _NUDGE * score for chance, (score, _) in zip(chances, found, strict=True)
        ]
        return found[self._pick(nudged)][1]


def impatience(position: Position) -> float:
    """The points that an attack, or a turn's march towards the portal, earns for its own sake.

    Waiting costs no winning chance, so two bots that weighed nothing else would wait for each other
    all day. It grows as a game drags on, and fastest during a stand-off.
    """
    return (position.turn / _PATIENT_TURNS) ** 2 / wariness(position)


def nudge(position: Position) -> float:
    """The chance that a turn which presses on is worth, beside one that may only wait."""
    return _NUDGE * (1 + impatience(position))


def _is_strike(state: State, kind: Kind) -> bool:
    return state.cards[kind].effect == STRIKE


def _placings(state: State, kind: Kind) -> list[Option]:
    spaces = ranked_placements(state, state.cards[kind], NORMAL)[:_MOST_PLACES]
    return [(-0.2 * rank, Move(moves.PLACE, kind, to=to)) for rank, to in enumerate(spaces)]


def _orders(state: State, space: Space, guards: list[int], style: Style) -> list[Option]:
    """Staying, the likeliest steps, and the likeliest uses of an ability."""
    unit = state.units[state.active][space]
    (_, staying), *steps = options(state, unit, space, unit.id in guards, style)
    left = state.board.distances(state.portals[unit.seat], unit.traits.diagonal)
    urge = 0.0 if unit.id in guards else impatience(state) / unit.traits.steps
    found: list[Option] = [(staying, None)]
    for score, to in sorted([(score, to) for to, score in steps])[-_MOST_STEPS:]:
        if score > -inf:
            found.append(
                (score + urge * (left[space] - left[to]), Move(moves.MOVE, unit=space, to=to))
            )
    for gain, use in sorted(use_options(state, space, NORMAL))[-_MOST_AIMS:]:
        found.append((staying + gain, use))
    return found


def _plays(state: State) -> list[Option]:
    found: list[Option] = [(NORMAL.thrift, None)]
    for gain, play in sorted(set(card_options(state, NORMAL)))[-2 * _MOST_AIMS :]:
        found.append((gain, play))
    return found
