"""Measures the luck in each roll of a simulated game, so that it can be taken off the result."""

from collections.abc import Hashable, Sequence
from random import Random

from ai.evaluator.features import Evaluator, FeaturesOrScore
from ai.futures import Watcher, unwatched
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.dice import DICE_PAIRS, LoadedDice
from ai.games.manifest_jungle.bots.features import features
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.rule_bot import next_move
from engine.chance import Chance
from engine.games.manifest_jungle.moves import ACTIONS, ATTACK, COMBAT, Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, asked, copy_of
from engine.setup import Seat

_Rolls = dict[int, tuple[tuple[int, ...], float]]
"""For each result of a roll, some dice that give it and its probability."""

_PORTAL_ROLLS: _Rolls = {die: ((die,), 1 / 6) for die in range(1, 7)}
_COMBAT_ROLLS: _Rolls = {
    lead: (((7 + lead) // 2, (7 - lead) // 2), (6 - abs(lead)) / 36) for lead in range(-5, 6)
}
"""A combat's result is how much higher the attacker's die is than the defender's."""


def play_and_respond(state: State, move: Move, chance: Chance, watch: Watcher = unwatched) -> None:
    """Apply the move, and let the rule-based bot play all cards on any roll."""
    while True:
        seat = asked(state)
        apply(state, seat, move, chance, watch(state, seat, move))
        if state.pending_roll is None:
            return
        move = next_move(state, NORMAL)


def endings_by_dice(
    state: State, move: Move, rolls: Sequence[Sequence[int]] = DICE_PAIRS
) -> list[State]:
    """Return the state in which a fight or a portal roll would end after this move, for each of the
    `rolls` that might come next."""
    dice, endings = LoadedDice(Random(0)), []
    for faces in rolls:
        endings.append(copy_of(state))
        dice.load(*faces)
        play_and_respond(endings[-1], move, dice)
    return endings


def chances_in(
    endings: Sequence[State],
    viewer: Seat,
    phase: str,
    evaluator: Evaluator,
    card_features: CardFeatures,
) -> list[float]:
    """Return the viewer's winning chance in each way that one roll could end, just before `phase`.

    Most dice end alike, so endings with the same result and losses are evaluated only once.
    """
    keys = [(end.outcome, *map(len, end.units), *map(tuple, end.discards)) for end in endings]
    positions: dict[Hashable, FeaturesOrScore] = {}
    for key, end in zip(keys, endings, strict=True):
        if key not in positions:
            positions[key] = features(end, viewer, end.active, phase, card_features)
    chances = dict(zip(positions, evaluator(list(positions.values())), strict=True))
    return [chances[key] for key in keys]


def luck_of_roll(
    state: State,
    move: Move,
    rolled: Sequence[int],
    viewer: Seat,
    evaluator: Evaluator,
    card_features: CardFeatures,
) -> float:
    """Return the winning chance that `viewer` gains if an attack or a portal roll has these dice.

    That is its chance after this result, less the mean over all results. So it averages zero,
    however wrong the evaluator is.
    """
    rolls, phase = (_COMBAT_ROLLS, COMBAT) if move.verb == ATTACK else (_PORTAL_ROLLS, ACTIONS)
    endings = endings_by_dice(state, move, [faces for faces, _ in rolls.values()])
    chances = chances_in(endings, viewer, phase, evaluator, card_features)
    by_result = dict(zip(rolls, chances, strict=True))
    mean = sum(share * by_result[result] for result, (_, share) in rolls.items())
    return by_result[rolled[0] - sum(rolled[1:])] - mean


def play_roll(
    state: State, move: Move, evaluator: Evaluator, card_features: CardFeatures, rng: Random
) -> float:
    """Play an attack or a portal roll, and return the mover's luck in winning chance."""
    dice = LoadedDice(rng)
    rolled = [dice.roll() for _ in range(1 + (move.verb == ATTACK))]
    luck = luck_of_roll(state, move, rolled, state.active, evaluator, card_features)
    dice.load(*rolled)
    play_and_respond(state, move, dice)
    return luck
