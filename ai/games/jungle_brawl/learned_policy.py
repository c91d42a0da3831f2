"""How likely a strong player is to make each move, as fitted in self-play."""

from ai.games.jungle_brawl.situation import NO_CARD, Hand, Spot, choices, without
from ai.games.jungle_brawl.weights import Features, Weights, shares, table_for, weigh
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, Card, Kind
from engine.games.jungle_brawl.rules import effect_of


class Habits:
    """Features speak of damage, healing and specials, never of a card's name, so any deck suits."""

    def __init__(self, cards: tuple[Card, ...], weights: Weights) -> None:
        self._cards = cards
        self._weights = weights

    def odds(self, hand: Hand, spot: Spot) -> dict[Kind, float]:
        """Each sane choice with its chance."""
        options = choices(self._cards, hand, spot.top)
        if len(options) > 1 and spot.damage >= spot.life:
            options.remove(NO_CARD)
        if len(options) == 1:
            return {options[0]: 1.0}
        table = table_for(self._weights, spot.standing)
        scores = [weigh(table, self.features(hand, spot, choice)) for choice in options]
        return dict(zip(options, shares(scores), strict=True))

    def features(self, hand: Hand, spot: Spot, choice: Kind) -> Features:
        if choice == NO_CARD:
            return self._of_resolving(hand, spot)
        return self._of_playing(choice, without(hand, choice), spot)

    def _of_resolving(self, hand: Hand, spot: Spot) -> Features:
        specials, hardest, pair = makings(self._cards, hand)
        heal = min(spot.heal, FULL_LIFE - spot.behind_life)
        target_life = spot.ahead_life + (heal if spot.standing == 2 else 0)
        left, cards = spot.life - spot.damage, spot.ahead_cards
        return [
            (f"resolve, {len(hand)} cards, {specials} specials", 1),
            (f"resolve, next holds {cards}", 1),
            (f"resolve, down to {left}", 1),
            (f"resolve, from {spot.life}", 1),
            (f"resolve, damage {min(spot.damage, 5)}", 1),
            ("resolve, healing", heal / 2),
            ("resolve, pair", pair),
            ("resolve, hardest", hardest / 3),
            (f"resolve, knockout in hand, next holds {cards}", hardest >= target_life),
            (f"resolve, next is low and holds {cards}", target_life <= 3),
        ]

    def _of_playing(self, kind: Kind, kept: Hand, spot: Spot) -> Features:
        card, opens = self._cards[kind], spot.top == NO_CARD
        effect = spot.effect if card.special == IMITATE else effect_of(card, ())
        life = spot.behind_life if effect.flips else spot.ahead_life
        cards = spot.behind_cards if effect.flips else spot.ahead_cards
        damage = spot.damage + effect.damage
        heal = min(spot.heal + effect.heal, FULL_LIFE - spot.life)
        specials, hardest, pair = makings(self._cards, kept)
        matches = 0 if card.special else kept.count(kind)
        guard = "special" if specials else "match" if matches else "nothing"
        sort = "special" if card.special else "attack"
        play = f"{'open' if opens else 'react'} with {card.special or sort}"
        at = f"{sort} at {cards} cards"
        features: Features = [
            (f"{play}, target holds {cards}", 1),
            (f"{sort}, keep {len(kept)}, {specials} specials, {matches} matches", 1),
            (f"{at}, keep {guard}", 1),
            (f"{at}, keep {guard}, damage", min(damage, life) / 3),
            (f"{at}, keep {guard}, healing", heal / 2),
            (f"{at}, knockout", damage >= life),
            (f"target down to {max(0, life - damage)}", 1),
            (f"target from {life}", 1),
            ("healing when low", heal / 2 * (spot.life <= 4)),
            ("keep pair", pair),
            ("keep hardest", hardest / 3),
            ("keep knockout", hardest >= life - damage > 0),
            (f"{sort}, added damage", effect.damage / 3),
            ("flip", effect.flips),
        ]
        if cards:  # The pile may come back, and larger.
            features += [
                (f"{at}, keep {guard}, deadly", damage >= spot.life),
                (f"{at}, keep {guard}, deadly if copied", damage + effect.damage >= spot.life),
                (f"keep {guard}, flip", effect.flips),
                (f"keep {guard}, healing at stake", (spot.heal + effect.heal) / 2 * (life < 9)),
            ]
        return features


def makings(cards: tuple[Card, ...], hand: Hand) -> tuple[int, int, bool]:
    """A hand's specials, its hardest blow, and whether it has two attacks alike."""
    attacks = [kind for kind in hand if not cards[kind].special]
    hardest = max([cards[kind].damage for kind in attacks], default=0)
    return len(hand) - len(attacks), hardest, len(set(attacks)) < len(attacks)
