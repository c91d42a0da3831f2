"""Fits the player model's parameters to a reference player's choices, by maximum likelihood.

`make fit GAME=jungle-brawl` runs it, and it writes `measured/player_model.json`. Hard and
Expert play by that file, so a fit to their choices would not be the same every time.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from math import floor, log10
from random import Random
from statistics import stdev

import numpy as np
from numpy.typing import NDArray

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import Hand, legal_choices, summary_at
from ai.games.jungle_brawl.bots.features import UnseenStatistics
from ai.games.jungle_brawl.bots.learned_bot import evaluate_choices
from ai.games.jungle_brawl.bots.player_model import (
    RANDOM_CHOICE_RATE,
    SPECIAL_OPENING_FACTOR,
    ModelParameters,
    stored_parameters,
)
from ai.games.jungle_brawl.bots.public_position import PublicPosition, public_position_of
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.measured import write_measured
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import HAND_SIZE, Card, Kind
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD
from saves.decks import built_in_decks
from tests.tools.reference_player import reference_move

Observation = tuple[PublicPosition, Hand, Kind]
"""A public position, the hand of the player to move, and the choice that they made."""
ChoiceTable = NDArray[np.float64]
"""An array with a row for each decision, and in that row five numbers for each choice.

They are its probability under random play (0 for padding), whether it was made, the winning
chance that it loses times the players left, whether the rules of thumb make it, and whether it
opens with a special.
"""

_TABLE_SIZES = (2, 2, 3, 4)
_BOOTSTRAP_SAMPLES = 100


def play(cards: tuple[Card, ...], rng: Random) -> Iterator[Observation]:
    """Play one game with the reference player in every seat, and yield each play or resolve."""
    state = rules.deal(cards, rng.choice(_TABLE_SIZES), Chance(rng), None)
    while GAME.outcome(state) is None:
        seat, view = state.turn, GAME.view(state, state.turn)
        move = reference_move(view, Random(rng.getrandbits(48)))
        if not state.covering:
            yield public_position_of(state), tuple(sorted(view.hand)), move.card
        GAME.apply(state, seat, move, Chance(rng))


def tabulate(cards: tuple[Card, ...], observations: Iterable[Observation]) -> ChoiceTable:
    """Return the table of the observed decisions, leaving out those with only one choice."""
    deck = UnseenStatistics(
        cards, [kind for kind, card in enumerate(cards) for _ in range(card.count)]
    )
    rows = []
    for public, hand, made in observations:
        (chances,) = evaluate_choices(evaluator_for(GAME.name), public, [hand], deck)
        summary = summary_at(public, public.hand_sizes)
        if len(chances) > 1:
            by_rule, row = rule_bot(cards).choose(hand, summary), np.zeros((HAND_SIZE + 1, 5))
            at_random = 1 / len(legal_choices(cards, hand, summary.top))
            for index, (choice, chance) in enumerate(chances.items()):
                loss = (max(chances.values()) - chance) * summary.players_left
                opens_special = summary.top == NO_CARD and bool(cards[choice].special)
                row[index] = at_random, choice == made, loss, choice == by_rule, opens_special
            rows.append(row)
    return np.reshape(rows, (-1, HAND_SIZE + 1, 5))


def log_likelihood(parameters: ModelParameters, table: ChoiceTable) -> float:
    """Return the log of the probability that the player model gives to all the choices made."""
    at_random, made, loss, by_rule, opens_special = table.T
    temperature, rule_factor = parameters
    biases = by_rule * np.log(rule_factor) + opens_special * np.log(SPECIAL_OPENING_FACTOR)
    weights = (at_random > 0) * np.exp(biases - loss / temperature)
    modelled = (made * weights).sum(0) / weights.sum(0)
    likelihoods = RANDOM_CHOICE_RATE * at_random[0] + (1 - RANDOM_CHOICE_RATE) * modelled
    return float(np.log(likelihoods).sum())


def fit(table: ChoiceTable) -> ModelParameters:
    """Return the parameters under which the choices made are most likely.

    It scales one parameter at a time up or down, by a smaller step whenever no change helps.
    """
    best, step = ModelParameters(1.0, 1.0), 2.0
    while step > 1.001:
        nearby = [
            best._replace(**{name: value * factor})
            for name, value in best._asdict().items()
            for factor in (step, 1 / step)
        ]
        winner = max([best, *nearby], key=lambda parameters: log_likelihood(parameters, table))
        best, step = winner, step**0.5 if winner is best else step
    return best


def standard_errors(games: Sequence[ChoiceTable], rng: Random) -> list[float]:
    """Return each fitted parameter's standard error, by a bootstrap over whole games."""
    samples = (rng.choices(games, k=len(games)) for _ in range(_BOOTSTRAP_SAMPLES))
    fits = [fit(np.concatenate(sample)) for sample in samples]
    return [stdev(values) for values in zip(*fits, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits Jungle Brawl's player model.")
    parser.add_argument("--games", type=int, default=360)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.games < 20:
        parser.error("a fit needs at least 20 games")
    cards = read_deck(built_in_decks(GAME.name)[0].data)[1]
    games = [tabulate(cards, play(cards, Random(f"{args.seed}/{n}"))) for n in range(args.games)]
    table, before = np.concatenate(games), stored_parameters()
    fitted, errors = fit(table), standard_errors(games, Random(args.seed))
    print(f"{len(table)} decisions in {args.games} games")
    rounded = {}
    for name, old, value, error in zip(fitted._fields, before, fitted, errors, strict=True):
        rounded[name] = round(value, -floor(log10(error)))  # Finer digits would be noise.
        print(f"{name}: {value:.4f}, standard error {error:.4f}; was {old}, now {rounded[name]}")
    for label, parameters in (("before", before), ("now", ModelParameters(**rounded))):
        print(f"log-likelihood {label}: {log_likelihood(parameters, table):.1f}")
    write_measured(GAME.name, "player_model", rounded)


if __name__ == "__main__":
    main()
