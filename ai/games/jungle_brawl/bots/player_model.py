"""What Expert expects of the other players at a table."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.features import Unseen
from ai.games.jungle_brawl.bots.learned_bot import weigh
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.games.jungle_brawl.bots.scene import Scene
from ai.games.jungle_brawl.bots.situation import Hand, Situation, legal_choices, situation_at
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD

Odds = dict[Kind, float]
"""Each choice with its chance."""

# Besides `FORESEEING`, these three are rounded from a fit to 10,000 choices of searching bots.
READING, FORESEEING = 0.1, 0.02
"""Hazes: divided by the players left, the loss of chance that makes a choice e times as rare.

Past moves are read with much, since players differ. Replies are foreseen with little, or Expert
would count on errors that a strong opponent does not make.
"""
_BY_RULE = 2.5
"""How many times as likely a choice is for being the rule of thumb."""
_THRIFT = 0.15
"""The same, for opening a brawl with a special."""
_SURPRISE = 0.05
"""How often a player does something else altogether, so that no hand is ever ruled out."""
_ODD_COVERS = 0.25
_SCENES = 256


class PlayerModel:
    def __init__(self, cards: tuple[Card, ...], haze: float) -> None:
        self._cards, self._haze = cards, haze
        self._bot = rule_bot(cards)
        self._deck = Unseen(cards, [k for k, card in enumerate(cards) for _ in range(card.count)])
        self._worked_out = lru_cache(_SCENES)(self._nothing_yet)

    def odds(self, scene: Scene, hands: Sequence[Hand]) -> list[Odds]:
        """What the player whose turn it is will do, with each of those hands."""
        situation, known = self._worked_out(scene)
        if new := [hand for hand in hands if hand not in known]:
            weighed = weigh(evaluator_for(GAME.name), scene, new, self._deck)
            for hand, chances in zip(new, weighed, strict=True):
                known[hand] = self._blend(chances, hand, situation)
        return [known[hand] for hand in hands]

    def likelihoods(self, scene: Scene, hands: Sequence[Hand], choice: Kind) -> list[float]:
        """How likely the holder of each hand was to make a legal choice that we saw."""
        top = self._worked_out(scene)[0].top
        return [
            _SURPRISE / len(legal_choices(self._cards, hand, top))
            + (1 - _SURPRISE) * odds.get(choice, 0.0)
            for hand, odds in zip(hands, self.odds(scene, hands), strict=True)
        ]

    def cover_likelihood(self, hand: Hand, kind: Kind) -> float:
        is_usual = kind == self._bot.cover(hand)
        return _ODD_COVERS * hand.count(kind) / len(hand) + (1 - _ODD_COVERS) * is_usual

    def _nothing_yet(self, scene: Scene) -> tuple[Situation, dict[Hand, Odds]]:
        return situation_at(scene, scene.hand_sizes), {}

    def _blend(self, chances: dict[Kind, float], hand: Hand, situation: Situation) -> Odds:
        best, haze = max(chances.values()), self._haze / situation.players_left
        weights = {choice: exp((chance - best) / haze) for choice, chance in chances.items()}
        weights[self._bot.choose(hand, situation)] *= _BY_RULE
        for choice in chances:
            if situation.top == NO_CARD and self._cards[choice].special:
                weights[choice] *= _THRIFT
        total = sum(weights.values())
        return {choice: weight / total for choice, weight in weights.items()}


@lru_cache(maxsize=4)
def player_model(cards: tuple[Card, ...], haze: float = READING) -> PlayerModel:
    return PlayerModel(cards, haze)
