"""The rule-based bot: a good player's rules of thumb, for any deck."""

from functools import lru_cache

from ai.games.jungle_brawl.bots.charm_sense import worths_with_charms
from ai.games.jungle_brawl.bots.choices import Hand, TurnSummary
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, REFLECT, STEAL, Card, Kind
from engine.games.jungle_brawl.powers import NO_POWERS, Powers, powers_of
from engine.games.jungle_brawl.state import NO_CARD, State


class RuleBot:
    """Chooses moves by fixed rules of thumb. More `aggression` (0 to 1) spends specials sooner."""

    def __init__(self, cards: tuple[Card, ...], aggression: float = 0.5) -> None:
        self._cards = cards
        self._aggression = aggression
        attacks = [card for card in cards if not card.special]
        usual = sum(c.damage * c.count for c in attacks) / sum(c.count for c in attacks)
        # At the default aggression, only a pile above the average attack is worth a special.
        self._damage_worth_a_special = 1.25 * usual * 3 ** (1 - 2 * aggression)

    def cover(self, hand: Hand, own: Powers = NO_POWERS) -> Kind:
        """Return the card to set aside face down for the whole game: the one missed least.

        It prefers an attack to a special, then a single card to one of a pair, then low damage.
        An attack that the player's charms name is kept like one of a pair.
        """
        cards = self._cards
        named = [
            effect.card for charm in own.awake for effect in charm.effects if effect.amount > 0
        ]
        return min(
            hand,
            key=lambda k: (
                bool(cards[k].special),
                hand.count(k) + named.count(cards[k].name),
                cards[k].damage,
            ),
        )

    def cover_all(self, state: State, chance: Chance) -> None:
        """Make each seat that has not yet done so set aside one card face down, as all must before
        play. The bot chooses the cards, and `state` is changed in place.
        """
        while state.covering:
            kind = self.cover(
                tuple(sorted(state.hands[state.turn])), powers_of(state.powers, state.turn)
            )
            rules.cover(state, state.turn, kind, chance, None)

    def choose(self, hand: Hand, summary: TurnSummary) -> Kind:
        """Return the card to play from `hand`, or `NO_CARD` to take the pile's damage."""
        if summary.charmed is not None:
            worths = self.worths(hand, summary)
            return max(worths, key=worths.__getitem__)
        return self._open(hand, summary) if summary.top == NO_CARD else self._react(hand, summary)

    def worths(self, hand: Hand, summary: TurnSummary) -> dict[Kind, float]:
        """Return what each choice is worth at a table with charms, in points of life."""
        return worths_with_charms(self._cards, hand, summary, self._damage_worth_a_special)

    def _open(self, hand: Hand, summary: TurnSummary) -> Kind:
        """Return the card to start a pile with: the best attack, favouring a knockout or a pair."""
        best, most = NO_CARD, -1.0
        for kind in hand:
            card = self._cards[kind]
            if card.special:
                continue
            heal = min(card.heal, FULL_LIFE - summary.life)
            worth = card.damage * (0.5 + self._aggression) + heal * (1.2 - self._aggression)
            if hand.count(kind) > 1:
                worth += 2
            if card.damage >= summary.ahead_life:
                worth += 10
            if worth > most:
                best, most = kind, worth
        return best if best != NO_CARD else self._least_useful(hand)

    def _react(self, hand: Hand, summary: TurnSummary) -> Kind:
        """Return the card to play on the pile, or `NO_CARD` to take the pile's damage."""
        cards = self._cards
        if summary.top in hand and not cards[summary.top].special:
            return summary.top  # Matching costs no special.
        specials = [kind for kind in hand if cards[kind].special]
        if not specials:
            return NO_CARD
        kind, worth = specials[0], self._damage_worth_a_special
        if len(specials) > 1:
            kind = max(specials, key=lambda special: self._threat(special, summary))
            worth /= 2  # There is one to spare.
        if summary.damage >= min(worth, summary.life):
            return kind
        damage, life, held = self._attack_with(kind, summary)
        if damage and (not held or (held == 1 and damage >= life)):
            return kind  # It is sure to land, or may well knock out.
        return NO_CARD  # Resolving is cheap, and refills the hand.

    def _attack_with(self, special: Kind, summary: TurnSummary) -> tuple[int, int, int]:
        """Return the pile's damage after this special card is played, with the life and the hand
        size of the player who would then face the pile.
        """
        name = self._cards[special].special
        damage = summary.damage + (summary.effect.damage if name == IMITATE else 0)
        if name == REFLECT or (name == IMITATE and summary.effect.flips):
            return damage, summary.behind_life, summary.behind_cards
        return damage, summary.ahead_life, summary.ahead_cards

    def _threat(self, special: Kind, summary: TurnSummary) -> float:
        """Return a score for playing this special card on the pile, to compare it with others.

        It is high for much damage sent at a player with few cards or little life. An Imitate, which
        copies the card under it, scores a little less, so that it is kept when other things are
        equal.
        """
        damage, life, held = self._attack_with(special, summary)
        imitates = self._cards[special].special == IMITATE
        return damage + 3 * (damage >= life) - held - 0.5 * imitates

    def _least_useful(self, specials: Hand) -> Kind:
        """Return the least valuable of these special cards, by the fixed order Steal, Reflect,
        Imitate.
        """
        order = (STEAL, REFLECT, IMITATE)
        return min(specials, key=lambda kind: order.index(self._cards[kind].special))


@lru_cache(maxsize=16)
def rule_bot(cards: tuple[Card, ...], aggression: float = 0.5) -> RuleBot:
    """Return a cached `RuleBot` for this deck and aggression."""
    return RuleBot(cards, aggression)
