"""The rule-based bot: a good player's rules of thumb, for any deck."""

from functools import lru_cache
from random import Random

from ai.games.jungle_brawl.spot import NO_CARD, Hand, Spot, without
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, REFLECT, STEAL, Card, Kind
from engine.games.jungle_brawl.state import State


class RuleBot:
    def __init__(self, cards: tuple[Card, ...], aggression: float = 0.5) -> None:
        self._cards = cards
        self._aggression = aggression
        attacks = [card for card in cards if not card.special]
        usual = sum(c.damage * c.count for c in attacks) / sum(c.count for c in attacks)
        # An even temper spends a special on anything that hurts as much as the usual attack.
        self._worth_a_special = usual * 4 ** (1 - 2 * aggression)

    def cover(self, hand: Hand) -> Kind:
        """The card that will be missed least: no special, none of a pair, the feeblest."""
        cards = self._cards
        return min(hand, key=lambda k: (bool(cards[k].special), hand.count(k), cards[k].damage))

    def cover_all(self, state: State, chance: Chance) -> None:
        """Chooses for every seat of an imagined game that has yet to."""
        while state.covering:
            kind = self.cover(tuple(sorted(state.hands[state.turn])))
            rules.cover(state, state.turn, kind, chance, None)

    def choose(self, hand: Hand, spot: Spot) -> Kind:
        return self._open(hand, spot) if spot.top == NO_CARD else self._react(hand, spot)

    def blunder(self, hand: Hand, spot: Spot, rng: Random) -> Kind:
        """A beginner's slip: any attack to open, any answer or none, but never into a knockout."""
        if spot.top == NO_CARD:
            return rng.choice([k for k in hand if not self._cards[k].special] or hand)
        answers = [k for k in hand if rules.can_react(self._cards, k, spot.top)]
        if answers and spot.damage >= spot.life:
            return rng.choice(answers)
        return rng.choice([*answers, NO_CARD]) if spot.damage else NO_CARD

    def _open(self, hand: Hand, spot: Spot) -> Kind:
        """The hardest blow, above all one that knocks out or that we can play again."""
        best, most = NO_CARD, -1.0
        for kind in hand:
            card = self._cards[kind]
            if card.special:
                continue
            heal = min(card.heal, FULL_LIFE - spot.life)
            worth = card.damage * (0.5 + self._aggression) + heal * (1.2 - self._aggression)
            if hand.count(kind) > 1:
                worth += 2
            if card.damage >= spot.ahead_life:
                worth += 10
            if worth > most:
                best, most = kind, worth
        return best if best != NO_CARD else self._plainest(hand)

    def _react(self, hand: Hand, spot: Spot) -> Kind:
        cards = self._cards
        if spot.top in hand and not cards[spot.top].special:
            return spot.top  # Matching costs no special.
        specials = [kind for kind in hand if cards[kind].special]
        if not specials:
            return NO_CARD
        cannot_return = not spot.ahead_cards and spot.damage
        if spot.damage < min(self._worth_a_special, spot.life) and not cannot_return:
            return NO_CARD  # Resolving is cheap, and refills the hand.
        if len(specials) == 1:
            return specials[0]
        return max(specials, key=lambda kind: self._threat(kind, without(hand, kind), spot))

    def _threat(self, kind: Kind, kept: Hand, spot: Spot) -> float:
        """How well a special is aimed: at few cards and little life, with the most damage."""
        special = self._cards[kind].special
        imitates = special == IMITATE
        back = special == REFLECT or (imitates and spot.effect.flips)
        life = spot.behind_life if back else spot.ahead_life
        cards = spot.behind_cards if back else spot.ahead_cards
        added = spot.effect.damage if imitates else 0
        # An Imitate that adds nothing now is better kept for when it does.
        return added - 0.5 * imitates + 3 * (spot.damage + added >= life) - cards

    def _plainest(self, specials: Hand) -> Kind:
        order = (STEAL, REFLECT, IMITATE)
        return min(specials, key=lambda kind: order.index(self._cards[kind].special))


@lru_cache(maxsize=16)
def rule_bot(cards: tuple[Card, ...], aggression: float = 0.5) -> RuleBot:
    return RuleBot(cards, aggression)
