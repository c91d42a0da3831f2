"""The rule-based bot: a good player's rules of thumb, for any deck."""

from functools import lru_cache

from ai.games.jungle_brawl.bots.situation import Hand, Situation
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, REFLECT, STEAL, Card, Kind
from engine.games.jungle_brawl.state import NO_CARD, State


class RuleBot:
    def __init__(self, cards: tuple[Card, ...], aggression: float = 0.5) -> None:
        self._cards = cards
        self._aggression = aggression
        attacks = [card for card in cards if not card.special]
        usual = sum(c.damage * c.count for c in attacks) / sum(c.count for c in attacks)
        # At the usual aggression it spends a special only on what hurts more than the usual attack.
        self._worth_a_special = 1.25 * usual * 3 ** (1 - 2 * aggression)

    def cover(self, hand: Hand) -> Kind:
        """The card that will be missed least: no special, none of a pair, the feeblest."""
        cards = self._cards
        return min(hand, key=lambda k: (bool(cards[k].special), hand.count(k), cards[k].damage))

    def cover_all(self, state: State, chance: Chance) -> None:
        """Chooses for every seat of an imagined game that has yet to."""
        while state.covering:
            kind = self.cover(tuple(sorted(state.hands[state.turn])))
            rules.cover(state, state.turn, kind, chance, None)

    def choose(self, hand: Hand, situation: Situation) -> Kind:
        return (
            self._open(hand, situation)
            if situation.top == NO_CARD
            else self._react(hand, situation)
        )

    def _open(self, hand: Hand, situation: Situation) -> Kind:
        """The hardest blow, above all one that knocks out or that we can play again."""
        best, most = NO_CARD, -1.0
        for kind in hand:
            card = self._cards[kind]
            if card.special:
                continue
            heal = min(card.heal, FULL_LIFE - situation.life)
            worth = card.damage * (0.5 + self._aggression) + heal * (1.2 - self._aggression)
            if hand.count(kind) > 1:
                worth += 2
            if card.damage >= situation.ahead_life:
                worth += 10
            if worth > most:
                best, most = kind, worth
        return best if best != NO_CARD else self._plainest(hand)

    def _react(self, hand: Hand, situation: Situation) -> Kind:
        cards = self._cards
        if situation.top in hand and not cards[situation.top].special:
            return situation.top  # Matching costs no special.
        specials = [kind for kind in hand if cards[kind].special]
        if not specials:
            return NO_CARD
        kind, worth = specials[0], self._worth_a_special
        if len(specials) > 1:
            kind = max(specials, key=lambda special: self._threat(special, situation))
            worth /= 2  # There is one to spare.
        if situation.damage >= min(worth, situation.life):
            return kind
        damage, life, held = self._aim(kind, situation)
        if damage and (not held or (held == 1 and damage >= life)):
            return kind  # It is sure to land, or may well knock out.
        return NO_CARD  # Resolving is cheap, and refills the hand.

    def _aim(self, special: Kind, situation: Situation) -> tuple[int, int, int]:
        """The damage that a special passes on, and the life and the cards of its target."""
        name = self._cards[special].special
        damage = situation.damage + (situation.effect.damage if name == IMITATE else 0)
        if name == REFLECT or (name == IMITATE and situation.effect.flips):
            return damage, situation.behind_life, situation.behind_cards
        return damage, situation.ahead_life, situation.ahead_cards

    def _threat(self, special: Kind, situation: Situation) -> float:
        """Most damage, at few cards and little life. Other things equal, an Imitate is kept."""
        damage, life, held = self._aim(special, situation)
        imitates = self._cards[special].special == IMITATE
        return damage + 3 * (damage >= life) - held - 0.5 * imitates

    def _plainest(self, specials: Hand) -> Kind:
        order = (STEAL, REFLECT, IMITATE)
        return min(specials, key=lambda kind: order.index(self._cards[kind].special))


@lru_cache(maxsize=16)
def rule_bot(cards: tuple[Card, ...], aggression: float = 0.5) -> RuleBot:
    return RuleBot(cards, aggression)
