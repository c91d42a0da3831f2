"""A bot that makes each choice by asking the evaluator which resulting position is best.

Like the rule-based bot, it is given a full state with guessed hidden cards, but it reads only the
cards that its seat has seen.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from random import Random
from typing import Final, NamedTuple

from ai.evaluator.features import Evaluator, FeaturesOrScore, index_of_best
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.dice import LoadedDice
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.action_cards import ability_options, card_options
from ai.games.manifest_jungle.bots.heuristics.daft_moves import unopposed_runner
from ai.games.manifest_jungle.bots.heuristics.movement import (
    choose_guards,
    movement_order,
    placing_order,
    ranked_placements,
    reckless_if_losing,
    scored_destinations,
)
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, ROLLOUT, Style
from ai.games.manifest_jungle.bots.heuristics.uneven_fights import last_resort_targets
from ai.games.manifest_jungle.bots.heuristics.unit_values import attack_gain, caution_factor
from ai.games.manifest_jungle.bots.rule_bot import phase_moves
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import STRIKE, Kind
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import odds_at, strengths
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, StateOrView, asked, copy_of
from engine.games.manifest_jungle.units import destinations

_CHANCE_PER_POINT: Final = 0.005
"""The winning chance that the bot adds to a move for each point of its heuristic score.

It is small, so that the heuristics decide only between moves that the evaluator rates alike.
"""
_IMPATIENCE_TURN: Final = 45
"""The turn by which the bot's growing bonus for attacking or advancing reaches one point.

The bonus is a heuristic score that stops the bot from waiting for ever: see `impatience`.
"""
_STEP_STYLE: Final = replace(ROLLOUT, daft_penalty=6.0)
"""The weights for scoring this bot's steps, with a high penalty for walking back and forth."""


class Breadth(NamedTuple):
    """The most candidates of each kind that the heuristics put forward for one choice."""

    placements: int
    steps: int
    targets: int


QUICK: Final = Breadth(3, 3, 2)
"""The breadth for the later turns of a simulated game, where speed matters most."""
USUAL: Final = Breadth(5, 11, 5)
WIDE: Final = Breadth(10, 22, 10)
"""The breadth for training, so that the network also learns from moves that look poor."""

ScoredMove = tuple[float, Move | None]
"""A heuristic score and the move that it is for. A move of None means doing nothing."""

Chooser = Callable[[Sequence[float], Sequence[float]], int]
"""A function that returns the index of the candidate to play.

It is given the bot's preference for each, which includes bonuses, and then each one's plain winning
chance.
"""


def choose_favourite(preferences: Sequence[float], chances: Sequence[float]) -> int:
    """Return the index of the candidate that the bot prefers."""
    return index_of_best(preferences)


class LearnedBot:
    """Chooses each move by the evaluator's winning chance just after it, with no deeper search.

    `pick` chooses among the candidates.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        card_features: CardFeatures,
        pick: Chooser = choose_favourite,
        breadth: Breadth = USUAL,
    ) -> None:
        self._evaluator, self._card_features, self._pick = evaluator, card_features, pick
        self._breadth = breadth
        self._dice = LoadedDice(Random(0))

    def phase_moves(self, state: State) -> Iterator[Move]:
        """Yield the active seat's moves to the end of this phase.

        The caller must apply each move to `state` before asking for the next.
        """
        if state.phase in (moves.OPENING, moves.PLACING):
            for kind in placing_order(state):
                if placing := self._choose(
                    state, _placement_candidates(state, kind, self._breadth), moves.ACTIONS
                ):
                    yield placing
        elif state.phase == moves.MOVEMENT:
            while state.may_roll:
                yield moves.ROLL
            guards, style = choose_guards(state, NORMAL), reckless_if_losing(state, _STEP_STYLE)
            staying: list[float] = []
            runner = unopposed_runner(state)
            for space in movement_order(state):
                if state.units[state.active][space].id == runner and (step := _march(state, space)):
                    staying = []
                    yield step
                    continue
                candidates = _unit_candidates(state, space, guards, style, self._breadth)
                if len(candidates) > 1:
                    # Staying put leaves the position that the last unit's choice was judged by.
                    unjudged = candidates[len(staying) :]
                    chances = staying + self._chances_after(state, unjudged, moves.ACTIONS)
                    choice = self._best(candidates, chances)
                    staying = [chances[choice]]
                    if move := candidates[choice][1]:
                        yield move
        elif state.phase == moves.ACTIONS:
            while play := self._choose(state, _card_candidates(state, self._breadth), moves.COMBAT):
                yield play
        elif state.phase == moves.COMBAT:
            while attack := self._choose_attack(state):
                yield attack
        else:
            yield from phase_moves(state, NORMAL)
            return
        yield moves.NEXT

    def _choose(self, state: State, candidates: list[ScoredMove], next_phase: str) -> Move | None:
        """Return the candidate move that leads to the best position, or None to do nothing."""
        if len(candidates) < 2:
            return candidates[0][1] if candidates else None
        chances = self._chances_after(state, candidates, next_phase)
        return candidates[self._best(candidates, chances)][1]

    def _chances_after(
        self, state: State, candidates: list[ScoredMove], next_phase: str
    ) -> list[float]:
        """Return the active seat's winning chance after each candidate move."""
        positions = []
        for _, move in candidates:
            after = state
            if move is not None:
                after = copy_of(state)
                apply(after, state.active, move, self._dice)
            positions.append(self._describe(after, next_phase))
        return self._evaluator(positions)

    def _choose_attack(self, state: State) -> Move | None:
        """Return the best attack, or None if it is better not to attack.

        An attack is valued by its three outcomes (win, tie and loss), weighted by their odds.
        """
        seat = state.active
        if not (possible := attacks(state, seat)):
            return None
        candidates: list[ScoredMove] = [(0.0, None)]
        positions, outcomes = [self._describe(state, TURN_OVER)], [(0, 1.0)]
        last_resort = last_resort_targets(state)
        hand = [state.cards[kind] for kind in state.hands[seat]]
        strikes = [card.amount for card in hand if card.effect == STRIKE]
        for move in possible:
            mine, theirs = strengths(state, move.unit, move.target)
            odds = odds_at(mine - theirs + max([0, *strikes]))
            for margin, ways in ((1, odds.win), (0, odds.tie), (-1, odds.lose)):
                if ways:
                    after = self._after_combat(state, move, margin - mine + theirs)
                    positions.append(self._describe(after, moves.COMBAT))
                    outcomes.append((len(candidates), ways / 36))
            unit = state.units[seat][move.unit]
            gain = attack_gain(state, unit, move.unit, move.target, ROLLOUT)
            candidates.append(
                (impatience(state) + (max(gain, 1.0) if move.target in last_resort else gain), move)
            )
        chances = [0.0] * len(candidates)
        for (number, share), chance in zip(outcomes, self._evaluator(positions), strict=True):
            chances[number] += share * chance
        return candidates[self._best(candidates, chances)][1]

    def _after_combat(self, state: State, attack: Move, higher_by: int) -> State:
        """Return a copy of the state after the attack, assuming that nobody plays a card.

        The attacker's die is taken to be `higher_by` more than the defender's.
        """
        after = copy_of(state)
        self._dice.load(higher_by, 0)
        apply(after, state.active, attack, self._dice)
        while after.pending_roll is not None:
            apply(after, asked(after), moves.PASS, self._dice)
        return after

    def _describe(self, state: State, next_phase: str) -> FeaturesOrScore:
        """Return the neural network's inputs for the state as the active seat sees it, just before
        `next_phase`. If the game is decided, return that seat's final score instead (1 for a
        win)."""
        return features(state, state.active, state.active, next_phase, self._card_features)

    def _best(self, candidates: list[ScoredMove], chances: list[float]) -> int:
        """Return the index of the candidate that the bot picks, given each one's winning chance.

        Each chance first gets a small bonus for the move's heuristic score.
        """
        preferences = [
            chance + _CHANCE_PER_POINT * score
            for chance, (score, _) in zip(chances, candidates, strict=True)
        ]
        return self._pick(preferences, chances)


def impatience(position: StateOrView) -> float:
    """Return the bonus, in heuristic score, for attacking or for a full move towards the portal.

    Waiting seldom lowers a winning chance, so without a bonus two bots could wait for ever. It
    grows with the turn number, and faster while neither side makes progress.
    """
    return (position.turn / _IMPATIENCE_TURN) ** 2 / caution_factor(position)


def activity_bonus(position: StateOrView) -> float:
    """Return the bonus, in winning chance, for the learned bot's own choice of turn.

    Another turn must beat that choice by this much. The bot's choice favours advancing and
    attacking, so the bonus stops a search from preferring to wait.
    """
    return _CHANCE_PER_POINT * (1 + impatience(position))


def _placement_candidates(state: State, kind: Kind, breadth: Breadth) -> list[ScoredMove]:
    """Return the best few placements of this card, each with its heuristic score."""
    spaces = ranked_placements(state, state.cards[kind], NORMAL)[: breadth.placements]
    return [(-0.2 * rank, Move(moves.PLACE, kind, to=to)) for rank, to in enumerate(spaces)]


def _unit_candidates(
    state: State, space: Space, guards: list[int], style: Style, breadth: Breadth
) -> list[ScoredMove]:
    """Return the scored candidate moves for the unit on `space`.

    They are staying put, its most promising steps, and the most promising uses of its abilities.
    """
    unit = state.units[state.active][space]
    (_, staying), *steps = scored_destinations(state, unit, space, unit.id in guards, style)
    steps_left = state.board.distances(state.portals[unit.seat], unit.traits.diagonal)
    step_bonus = 0.0 if unit.id in guards else impatience(state) / unit.traits.steps
    candidates: list[ScoredMove] = [(staying, None)]
    for score, to in sorted([(score, to) for to, score in steps])[-breadth.steps :]:
        if score > -inf:
            candidates.append(
                (
                    score + step_bonus * (steps_left[space] - steps_left[to]),
                    Move(moves.MOVE, unit=space, to=to),
                )
            )
    for gain, use in sorted(ability_options(state, space, NORMAL))[-breadth.targets :]:
        candidates.append((staying + gain, use))
    return candidates


def _march(state: State, space: Space) -> Move | None:
    """Return the move that takes the unit on `space` nearest to its portal, or None if none does.

    The evaluator is no guide here, because it rates every move in a won game much alike.
    """
    unit = state.units[state.active][space]
    steps = state.board.distances(state.portals[unit.seat], unit.traits.diagonal)
    nearer = [
        (steps[to], to) for to in destinations(state, unit, space) if steps[to] < steps[space]
    ]
    return Move(moves.MOVE, unit=space, to=min(nearer)[1]) if nearer else None


def _card_candidates(state: State, breadth: Breadth) -> list[ScoredMove]:
    """Return the most promising action card plays with their scores, and the option of no play."""
    best_plays = sorted(set(card_options(state, NORMAL)))[-2 * breadth.targets :]
    return [(NORMAL.card_threshold, None), *best_plays]
