"""What Expert expects of the players at a table, itself included."""

from functools import lru_cache

from ai.games.jungle_brawl.evaluation import Evaluation
from ai.games.jungle_brawl.learned_policy import LearnedPolicy
from ai.games.jungle_brawl.rule_bot import rule_bot
from ai.games.jungle_brawl.situation import Hand, Situation, legal_choices
from ai.games.jungle_brawl.weights import fitted
from engine.games.jungle_brawl.cards import Card, Kind

_BY_RULE = 0.5
"""How often an opponent follows the rules of thumb rather than the learned policy."""
_SURPRISE = 0.1
"""How often a player does something else altogether, so that no hand is ever ruled out."""
_REAL_CHANCE = 0.1
_CACHE_SIZE = 2**13


class PlayerModel:
    def __init__(self, cards: tuple[Card, ...]) -> None:
        self._cards = cards
        self._bot = rule_bot(cards)
        self._policy = lru_cache(_CACHE_SIZE)(LearnedPolicy(cards, fitted()["policy"]).odds)
        self.evaluation = Evaluation(cards, fitted()["evaluation"], _CACHE_SIZE)
        self.odds = lru_cache(_CACHE_SIZE)(self._odds)
        """What another player will do with that hand: each choice with its chance."""

    def likely(self, hand: Hand, situation: Situation) -> list[Kind]:
        """The choices to which the learned policy gives a real chance, the best first."""
        odds = self._policy(hand, situation)
        return sorted((k for k in odds if odds[k] > _REAL_CHANCE), key=lambda k: -odds[k])

    def best(self, hand: Hand, situation: Situation) -> Kind:
        odds = self._policy(hand, situation)
        return max(odds, key=odds.__getitem__)

    def likelihood(self, hand: Hand, situation: Situation, choice: Kind) -> float:
        """How likely the holder of that hand was to make a legal choice that we saw."""
        at_random = _SURPRISE / len(legal_choices(self._cards, hand, situation.top))
        return at_random + (1 - _SURPRISE) * self.odds(hand, situation).get(choice, 0.0)

    def cover_likelihood(self, hand: Hand, kind: Kind) -> float:
        careless = 3 * _SURPRISE  # People differ most over which card they can spare.
        return careless * hand.count(kind) / len(hand) + (1 - careless) * (
            kind == self._bot.cover(hand)
        )

    def _odds(self, hand: Hand, situation: Situation) -> dict[Kind, float]:
        odds = {k: (1 - _BY_RULE) * chance for k, chance in self._policy(hand, situation).items()}
        odds[self._bot.choose(hand, situation)] += _BY_RULE
        return odds


@lru_cache(maxsize=2)
def player_model(cards: tuple[Card, ...]) -> PlayerModel:
    return PlayerModel(cards)
