"""How likely a strong player is to make each move, as fitted in self-play."""

from ai.games.jungle_brawl.features import move_features
from ai.games.jungle_brawl.situation import Hand, Situation, legal_choices
from ai.games.jungle_brawl.weights import Weights, softmax, table_for, weigh
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import NO_CARD


class LearnedPolicy:
    def __init__(self, cards: tuple[Card, ...], weights: Weights) -> None:
        self._cards = cards
        self._weights = weights

    def odds(self, hand: Hand, situation: Situation) -> dict[Kind, float]:
        """Each choice with its chance. A deadly pile is never resolved while there is an answer."""
        options = legal_choices(self._cards, hand, situation.top)
        if len(options) > 1 and situation.damage >= situation.life:
            options.remove(NO_CARD)
        if len(options) == 1:
            return {options[0]: 1.0}
        table = table_for(self._weights, situation.players_left)
        scores = [
            weigh(table, move_features(self._cards, hand, situation, choice)) for choice in options
        ]
        return dict(zip(options, softmax(scores), strict=True))
