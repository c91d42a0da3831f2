"""Predicts an opponent's choices, so that Expert and the coach can infer hands and replies.

A player is modelled as choosing by a softmax of the evaluator's winning chances, with a bias
towards the rules of thumb and against opening with a special.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import Hand, TurnSummary, legal_choices, summary_at
from ai.games.jungle_brawl.bots.features import UnseenStatistics
from ai.games.jungle_brawl.bots.learned_bot import evaluate_choices
from ai.games.jungle_brawl.bots.public_position import PublicPosition
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.measured import read_measured
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD

ChoiceProbabilities = dict[Kind, float]
"""The probability of playing each card, and of taking the pile's damage (`NO_CARD`)."""

REPLY_TEMPERATURE = 0.02
"""The softmax temperature with which Expert's playouts predict the opponents' moves.

It is below the temperature fitted to recorded games, or Expert would count on errors that strong
opponents do not make.
"""
SPECIAL_OPENING_FACTOR = 0.15
"""The factor by which the opponent model lowers the odds that a player starts a new pile with a
special card rather than an attack card.

Hard and Expert never do that while they hold an attack, so a fit to their games would give 0. It is
set above 0 because people and weaker bots sometimes do.
"""
RANDOM_CHOICE_RATE = 0.05
"""The share of choices assumed to be random, so that no odd move ever rules out the true hand."""
_RANDOM_COVER_RATE = 0.25
"""The probability, in the opponent model, that a player picks at random the card that they must set
aside before play. It is high, as people differ most over this choice.
"""
_CACHED_POSITIONS = 256


class ModelParameters(NamedTuple):
    """The fitted numbers of the model that predicts which move an opponent makes with a given hand.
    `training/player_model.py` estimates them."""

    temperature: float
    """The softmax temperature over winning chances: the higher, the more random the choices.

    The model divides it by the number of players left.
    """
    rule_choice_factor: float
    """The factor on the softmax weight of the choice that the rule-based bot would make."""


class PlayerModel:
    """Gives the probability of each choice that a player could make with a given hand."""

    def __init__(self, cards: tuple[Card, ...], parameters: ModelParameters) -> None:
        self._cards, self._parameters = cards, parameters
        self._bot = rule_bot(cards)
        self._deck = UnseenStatistics(
            cards, [k for k, card in enumerate(cards) for _ in range(card.count)]
        )
        self._cache_for = lru_cache(_CACHED_POSITIONS)(self._new_cache_entry)

    def probabilities(
        self, public: PublicPosition, hands: Sequence[Hand]
    ) -> list[ChoiceProbabilities]:
        """Return, for each of `hands`, the probability of each choice by the player to move."""
        summary, known = self._cache_for(public)
        if new := [hand for hand in hands if hand not in known]:
            weighed = evaluate_choices(evaluator_for(GAME.name), public, new, self._deck)
            for hand, chances in zip(new, weighed, strict=True):
                known[hand] = self._softmax(chances, hand, summary)
        return [known[hand] for hand in hands]

    def likelihoods(
        self, public: PublicPosition, hands: Sequence[Hand], choice: Kind
    ) -> list[float]:
        """Return, for each of `hands`, the probability that its holder makes the legal `choice`.

        Some choices are assumed to be random, so the result is never 0.
        """
        summary = self._cache_for(public)[0]
        return [
            RANDOM_CHOICE_RATE
            / len(legal_choices(self._cards, hand, summary.top, summary.powers.wild))
            + (1 - RANDOM_CHOICE_RATE) * probabilities.get(choice, 0.0)
            for hand, probabilities in zip(hands, self.probabilities(public, hands), strict=True)
        ]

    def cover_likelihood(self, hand: Hand, kind: Kind) -> float:
        """Return the probability that a player who is dealt `hand` picks `kind` as the one card
        that they must set aside face down before play.
        """
        is_usual = kind == self._bot.cover(hand)
        at_random = _RANDOM_COVER_RATE * hand.count(kind) / len(hand)
        return at_random + (1 - _RANDOM_COVER_RATE) * is_usual

    def _new_cache_entry(
        self, public: PublicPosition
    ) -> tuple[TurnSummary, dict[Hand, ChoiceProbabilities]]:
        """Return a new cache entry for a position: its `TurnSummary`, and an empty dict that will
        map each hand to the probabilities of the choices made with it.
        """
        return summary_at(public, public.hand_sizes), {}

    def _softmax(
        self, chances: dict[Kind, float], hand: Hand, summary: TurnSummary
    ) -> ChoiceProbabilities:
        """Turn the winning chance after each choice into the probability of that choice."""
        best = max(chances.values())
        temperature = self._parameters.temperature / summary.players_left
        weights = {choice: exp((chance - best) / temperature) for choice, chance in chances.items()}
        # Where charms make every choice fatal, the bot's may be one that was not worth weighing.
        if (usual := self._bot.choose(hand, summary)) in weights:
            weights[usual] *= self._parameters.rule_choice_factor
        for choice in chances:
            if summary.top == NO_CARD and self._cards[choice].special:
                weights[choice] *= SPECIAL_OPENING_FACTOR
        total = sum(weights.values())
        return {choice: weight / total for choice, weight in weights.items()}


def stored_parameters() -> ModelParameters:
    """Return the player model's parameters from `measured/player_model.json`."""
    return ModelParameters(**read_measured(GAME.name, "player_model", dict[str, float]) or {})


@lru_cache(maxsize=4)
def player_model(cards: tuple[Card, ...], temperature: float | None = None) -> PlayerModel:
    """Return the cached model that predicts which move an opponent makes with a given hand.

    `temperature` replaces the fitted softmax temperature. The higher it is, the more randomly the
    opponent is assumed to play.
    """
    stored = stored_parameters()
    return PlayerModel(cards, stored._replace(temperature=temperature or stored.temperature))
