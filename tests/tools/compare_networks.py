"""Plays two of Manifest Jungle's networks against each other, to show whether training has helped.

Neither searches, so a game takes a small fraction of the time of one between Experts.
"""

import argparse
import os
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from ai.evaluator.features import Evaluator
from ai.evaluator.network import Network
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot
from ai.games.manifest_jungle.bots.roll_luck import play_and_respond, play_roll
from ai.games.manifest_jungle.strategy import STRATEGY
from ai.games.manifest_jungle.training.self_play import RECIPES
from ai.processes import in_order
from ai.training.generations import any_position
from engine.chance import Chance
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ATTACK, ROLL
from engine.games.manifest_jungle.state import State, copy_of
from engine.setup import Player, Setup
from saves.decks import built_in_decks


@cache
def _evaluator(path: Path) -> Evaluator:
    """Return the evaluator with the weights in this file, which may lack the newest features."""
    with path.open("rb") as file:
        return Network.load(file).widened(any_position(RECIPES[0])).chances


def score_of_deal(new: Path, old: Path, seed: int, number: int) -> float:
    """Return the new network's mean score from both seats of one deal on Expert's halves."""
    rng, expert = Random(f"{seed}/{number}"), Player("Expert", STRATEGY.levels["expert"])
    decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
    start = GAME.start(STRATEGY.prepare(Setup((expert, expert), decks), rng), Chance(rng))
    first = _first_seats_score(copy_of(start), [_evaluator(new), _evaluator(old)], rng)
    second = 1 - _first_seats_score(start, [_evaluator(old), _evaluator(new)], rng)
    return (first + second) / 2


def _first_seats_score(state: State, evaluators: list[Evaluator], rng: Random) -> float:
    """Play the game to its end, and return the first seat's score less its luck with the dice."""
    card_features, luck = CardFeatures(state), [0.0, 0.0]
    bots = [LearnedBot(evaluator, card_features) for evaluator in evaluators]
    while state.outcome is None:
        seat = state.active
        for move in bots[seat].phase_moves(state):
            if move.verb in (ATTACK, ROLL.verb):
                luck[seat] += play_roll(state, move, evaluators[seat], card_features, rng)
            else:
                play_and_respond(state, move, Chance(rng))
            if state.outcome is not None:
                break
    return state.outcome.score(0) - luck[0] + luck[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", type=Path, help="a file of weights")
    parser.add_argument("old", type=Path, help="the weights to compare them with")
    parser.add_argument("--deals", type=int, default=1500, help="each is played from both seats")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    play = partial(score_of_deal, args.new, args.old, args.seed)
    scores = list(in_order(play, args.deals, args.jobs))
    margin = 1.96 * stdev(scores) / len(scores) ** 0.5
    print(f"The new network scores {fmean(scores):.1%} ± {margin:.1%} in {2 * len(scores)} games.")


if __name__ == "__main__":
    main()
