"""How likely a strong player is to make each move, as fitted in self-play."""

from ai.games.jungle_brawl.situation import Hand, Situation, legal_choices, without
from ai.games.jungle_brawl.weights import Features, Weights, softmax, table_for, weigh
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, Card, Kind
from engine.games.jungle_brawl.rules import effect_of
from engine.games.jungle_brawl.state import NO_CARD


class LearnedPolicy:
    """Features speak of damage, healing and specials, never of a card's name, so any deck suits."""

    def __init__(self, cards: tuple[Card, ...], weights: Weights) -> None:
        self._cards = cards
        self._weights = weights

    def odds(self, hand: Hand, situation: Situation) -> dict[Kind, float]:
        """Each sane choice with its chance."""
        options = legal_choices(self._cards, hand, situation.top)
        if len(options) > 1 and situation.damage >= situation.life:
            options.remove(NO_CARD)
        if len(options) == 1:
            return {options[0]: 1.0}
        table = table_for(self._weights, situation.players_left)
        scores = [weigh(table, self.features(hand, situation, choice)) for choice in options]
        return dict(zip(options, softmax(scores), strict=True))

    def features(self, hand: Hand, situation: Situation, choice: Kind) -> Features:
        if choice == NO_CARD:
            return self._of_resolving(hand, situation)
        return self._of_playing(choice, without(hand, choice), situation)

    def _of_resolving(self, hand: Hand, situation: Situation) -> Features:
        specials, hardest, pair = hand_summary(self._cards, hand)
        heal = min(situation.heal, FULL_LIFE - situation.behind_life)
        target_life = situation.ahead_life + (heal if situation.players_left == 2 else 0)
        left, cards = situation.life - situation.damage, situation.ahead_cards
        return [
            (f"resolve, {len(hand)} cards, {specials} specials", 1),
            (f"resolve, next holds {cards}", 1),
            (f"resolve, down to {left}", 1),
            (f"resolve, from {situation.life}", 1),
            (f"resolve, damage {min(situation.damage, 5)}", 1),
            ("resolve, healing", heal / 2),
            ("resolve, pair", pair),
            ("resolve, hardest", hardest / 3),
            (f"resolve, knockout in hand, next holds {cards}", hardest >= target_life),
            (f"resolve, next is low and holds {cards}", target_life <= 3),
        ]

    def _of_playing(self, kind: Kind, kept: Hand, situation: Situation) -> Features:
        card, opens = self._cards[kind], situation.top == NO_CARD
        effect = situation.effect if card.special == IMITATE else effect_of(card, ())
        life = situation.behind_life if effect.flips else situation.ahead_life
        cards = situation.behind_cards if effect.flips else situation.ahead_cards
        damage = situation.damage + effect.damage
        heal = min(situation.heal + effect.heal, FULL_LIFE - situation.life)
        specials, hardest, pair = hand_summary(self._cards, kept)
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
            ("healing when low", heal / 2 * (situation.life <= 4)),
            ("keep pair", pair),
            ("keep hardest", hardest / 3),
            ("keep knockout", hardest >= life - damage > 0),
            (f"{sort}, added damage", effect.damage / 3),
            ("flip", effect.flips),
        ]
        if cards:  # The pile may come back, and larger.
            features += [
                (f"{at}, keep {guard}, deadly", damage >= situation.life),
                (f"{at}, keep {guard}, deadly if copied", damage + effect.damage >= situation.life),
                (f"keep {guard}, flip", effect.flips),
                (
                    f"keep {guard}, healing at stake",
                    (situation.heal + effect.heal) / 2 * (life < 9),
                ),
            ]
        return features


def hand_summary(cards: tuple[Card, ...], hand: Hand) -> tuple[int, int, bool]:
    """A hand's specials, its hardest blow, and whether it has two attacks alike."""
    attacks = [kind for kind in hand if not cards[kind].special]
    hardest = max([cards[kind].damage for kind in attacks], default=0)
    return len(hand) - len(attacks), hardest, len(set(attacks)) < len(attacks)
