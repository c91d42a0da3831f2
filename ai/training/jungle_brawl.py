"""Fits Jungle Brawl's weights from nothing: `python -m ai.training.jungle_brawl`.

The policy plays itself. At each decision every choice is tried on the same cards, and the
policy moves towards those that did better (a policy gradient). The evaluation is a logistic
regression on who went on to win.
"""

import argparse
import json
from importlib.resources import files
from math import log, sqrt
from pathlib import Path
from random import Random

from ai.games.jungle_brawl.evaluation import Evaluation
from ai.games.jungle_brawl.features import (
    Features,
    SeatFacts,
    facts_by_seat,
    move_features,
    seat_features,
)
from ai.games.jungle_brawl.learned_policy import LearnedPolicy
from ai.games.jungle_brawl.playout import play_on
from ai.games.jungle_brawl.rule_bot import rule_bot
from ai.games.jungle_brawl.situation import Hand, Situation, move_of, pick, situation_in_state
from ai.games.jungle_brawl.weights import FILE, Weights, softmax, table_for, weigh
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import State, copy_of
from saves.decks import find_deck

_TABLES = (2, 2, 2, 3, 2, 2, 2, 4, 2, 2, 2, 5)
"""The numbers of players, in rotation."""
_BRAWLS = 1
"""How far each choice is played on before the evaluation judges it."""
_SETTLED = 0.99
"""A choice this sure has too little gradient to be worth trying."""
_CURIOSITY = 0.008
"""Choices this close in winning chances both stay in use."""


class _Learner:
    """Weights that climb gradients, each at its own rate (AdaGrad)."""

    def __init__(self, rate: float) -> None:
        self.weights: Weights = {"duel": {}, "crowd": {}}
        self._squares: Weights = {"duel": {}, "crowd": {}}
        self.rate = rate

    def climb(self, players_left: int, slopes: list[tuple[Features, float]]) -> None:
        gradient: dict[str, float] = {}
        for features, slope in slopes:
            for name, degree in features:
                if degree:
                    gradient[name] = gradient.get(name, 0.0) + slope * degree
        table, squares = (
            table_for(self.weights, players_left),
            table_for(self._squares, players_left),
        )
        for name, slope in gradient.items():
            squares[name] = squares.get(name, 0.02) + slope**2
            table[name] = table.get(name, 0.0) + self.rate * slope / sqrt(squares[name])

    def rounded(self) -> Weights:
        return {
            size: {name: round(weight, 2) for name, weight in table.items()}
            for size, table in self.weights.items()
        }


class Trainer:
    def __init__(self, cards: tuple[Card, ...], rng: Random) -> None:
        self._cards, self._rng, self._chance = cards, rng, Chance(rng)
        self._for_policy, self._for_evaluation = _Learner(1.0), _Learner(0.15)
        self._policy = LearnedPolicy(cards, self._for_policy.weights)

    def run(self, games: int) -> dict[str, Weights]:
        for number in range(games):
            for learner in self._for_policy, self._for_evaluation:
                learner.rate *= 1 - 1 / (games - number + 1)  # Evenly down to 0, to settle.
            self._learn_from_a_game(_TABLES[number % len(_TABLES)])
        return {"policy": self._for_policy.rounded(), "evaluation": self._for_evaluation.rounded()}

    def _learn_from_a_game(self, seats: int) -> None:
        evaluation = Evaluation(self._cards, self._for_evaluation.weights)
        state = rules.deal(self._cards, seats, self._chance, None)
        rule_bot(self._cards).cover_all(state, self._chance)
        openings: list[dict[int, SeatFacts]] = []
        while (winner := rules.survivor(state.life)) is None:
            if not state.pile:
                openings.append(facts_by_seat(state))
            hand, situation = tuple(sorted(state.hands[state.turn])), situation_in_state(state)
            odds = self._policy.odds(hand, situation)
            if max(odds.values()) < _SETTLED:
                values = [self._try(state, choice, evaluation) for choice in odds]
                self._improve_policy(hand, situation, odds, values)
            GAME.apply(state, state.turn, move_of(pick(odds, self._rng)), self._chance)
        for opening in openings:
            self._improve_evaluation(opening, winner)

    def _try(self, state: State, choice: Kind, evaluation: Evaluation) -> float:
        trial = copy_of(state)
        GAME.apply(trial, state.turn, move_of(choice), self._chance)
        play_on(trial, [self._choose] * len(state.life), _BRAWLS, self._chance)
        return evaluation.chances(trial)[state.turn]

    def _choose(self, hand: Hand, situation: Situation) -> Kind:
        return pick(self._policy.odds(hand, situation), self._rng)

    def _improve_policy(
        self, hand: Hand, situation: Situation, odds: dict[Kind, float], values: list[float]
    ) -> None:
        curiosity = _CURIOSITY * 2 / situation.players_left
        gains = {
            choice: value - curiosity * log(odds[choice])
            for choice, value in zip(odds, values, strict=True)
        }
        usual = sum(odds[choice] * gains[choice] for choice in odds)
        slopes = [
            (
                move_features(self._cards, hand, situation, choice),
                odds[choice] * (gains[choice] - usual),
            )
            for choice in odds
        ]
        self._for_policy.climb(situation.players_left, slopes)

    def _improve_evaluation(self, opening: dict[int, SeatFacts], winner: int) -> None:
        features = [seat_features(self._cards, facts) for facts in opening.values()]
        table = table_for(self._for_evaluation.weights, len(opening))
        chances = softmax([weigh(table, each) for each in features])
        errors = [(seat == winner) - chance for seat, chance in zip(opening, chances, strict=True)]
        self._for_evaluation.climb(len(opening), list(zip(features, errors, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits Expert's weights in self-play.")
    parser.add_argument("--deck", default="Classic", metavar="NAME_OR_FILE")
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=files("ai.games.jungle_brawl") / FILE)
    args = parser.parse_args()
    trainer = Trainer(read_deck(find_deck(GAME.name, args.deck).data)[1], Random(args.seed))
    weights = trainer.run(args.games)
    args.out.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    main()
