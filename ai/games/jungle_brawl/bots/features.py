"""Encodes a position, as one seat sees it, as the input of the evaluator network."""

from collections.abc import Sequence
from typing import Final

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.jungle_brawl.bots import charm_features
from ai.games.jungle_brawl.bots.choices import Hand
from ai.games.jungle_brawl.bots.public_position import PublicPosition
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, SPECIALS, Card, Kind
from engine.games.jungle_brawl.pile import next_living, toll_of, total
from engine.games.jungle_brawl.state import NO_CARD, Effect
from engine.setup import Seat

_NO_ATTACK: Final = [0.0] * 9
"""The zeros that pad the network's inputs for each attack card that a hand is short of three."""
LIFE_FEATURES: Final = [
    [float(life <= level) for level in (0, 1, 2, 3, 4, 6, 8)] for life in range(FULL_LIFE + 1)
]
"""The network's inputs for each amount of life: a flag for each threshold that it is at or below.

Flags let the network learn that one point less can matter a great deal.
"""
HAND_SIZE_FEATURES: Final = [
    [float(size == n) for n in range(HAND_SIZE + 1)] for size in range(HAND_SIZE + 1)
]
"""The network's inputs for each hand size, as a one-hot list."""


class UnseenStatistics:
    """Statistics of the cards that a seat has not seen, which are inputs of the network."""

    def __init__(self, cards: tuple[Card, ...], kinds: Sequence[Kind]) -> None:
        """Summarise the cards that a seat has not seen, for the neural network: the share of each
        kind, and their damage and healing.

        `kinds` lists the unseen cards, each as an index into `cards`.
        """
        self.cards = cards
        self.shares = [0.0] * len(cards)
        """The percentage of the unseen cards that are of each kind."""
        for kind in kinds:
            self.shares[kind] += 100 / len(kinds)
        pairs = list(zip(cards, self.shares, strict=True))
        self.dealing_at_least = [
            float(sum([share for card, share in pairs if card.damage >= least]))
            for least in range(FULL_LIFE + 1)
        ]
        """The percentage of the unseen cards that deal at least each amount of damage."""
        self.summary = [
            *[float(sum([share for c, share in pairs if c.special == s])) for s in SPECIALS],
            float(sum([share * card.damage for card, share in pairs])),
            float(sum([share * card.damage**2 for card, share in pairs])) ** 0.5,
            float(sum([share * card.heal for card, share in pairs])),
            float(sum([share * share for card, share in pairs if not card.special])),
        ]


def lasting_lives(public: PublicPosition) -> tuple[int, ...]:
    """Return each seat's life, with any second wind or second phase that it has left."""
    if not public.powers:
        return public.life
    pairs = zip(public.life, public.powers, strict=True)
    return tuple([charm_features.lasting_life(life, own) for life, own in pairs])


def attacks_in(
    cards: tuple[Card, ...], public: PublicPosition, seat: Seat, hand: Hand
) -> list[tuple[int, int, Kind]]:
    """Return the damage, healing and kind of the three strongest attacks in the seat's hand, or of
    as many as it has, weakest first."""
    if public.powers:
        return charm_features.opening_attacks(cards, public, seat, hand)[-HAND_SIZE:]
    return sorted([(cards[k].damage, cards[k].heal, k) for k in hand if not cards[k].special])


def features(
    public: PublicPosition, seat: Seat, hand: Hand, unseen: UnseenStatistics
) -> FeaturesOrScore:
    """Return the network's inputs for `seat` holding `hand`, or 1 if the seat has won, 0 if lost.

    The position is the one just after a move. If the pile is empty, the player who starts the next
    one has not drawn yet.
    """
    life, pile, mover, cards = lasting_lives(public), public.pile, public.turn, unseen.cards
    players_left = len(life) - life.count(0)
    if not life[seat] or players_left == 1:
        return float(life[seat] > 0)
    damage, heal = total(pile)
    has_wild = False
    if public.powers:
        has_wild = any(kind in hand for kind in public.powers[seat].wild)
        damage = toll_of(pile, public.life, public.powers, mover).damage if pile else 0
    top, effect = (pile[-1].card, pile[-1].effect) if pile else (NO_CARD, Effect())
    is_attack = top != NO_CARD and not cards[top].special
    ahead = next_living(life, seat, public.direction)
    behind = next_living(life, seat, -public.direction)
    specials = [cards[kind].special for kind in hand if cards[kind].special]
    table: list[float] = [
        float(players_left),
        float(players_left == 2),
        float(players_left == 3),
        float(not pile),
        float(mover == seat),
        float(damage),
        float(heal),
        float(effect.damage),
        float(effect.heal),
        float(effect.flips),
        float(is_attack),
        unseen.shares[top] if is_attack else 0.0,
        float(hand.count(top) if is_attack else 0),
        float(bool(specials) or has_wild or top in hand),
        float(damage + effect.damage >= life[seat]),
        float(len(specials)),
        float(bool(specials) or has_wild),
        *[float(specials.count(special)) for special in SPECIALS],
    ]
    table += unseen.summary
    their_resolve, own_resolve = public.last_resolves[ahead], public.last_resolves[seat]
    attacks = attacks_in(cards, public, seat, hand)
    for card_damage, card_heal, kind in reversed(attacks):
        table += [
            1.0,
            float(card_damage),
            float(card_heal),
            unseen.shares[kind],
            float(hand.count(kind) > 1),
            float(card_damage >= life[ahead]),
            float(card_damage >= life[ahead] - (damage if ahead == mover else 0)),
            float(
                min(their_resolve.cards_kept, public.hand_sizes[ahead])
                * (kind == their_resolve.unanswered)
            ),
            float(kind == own_resolve.unanswered),
        ]
    table += _NO_ATTACK * (HAND_SIZE - len(attacks))
    parts, other = [], mover
    for turns_away in range(players_left):
        kept, taken, unanswered = public.last_resolves[other]
        size, now, after = public.hand_sizes[other], life[other], max(0, life[other] - damage)
        room = FULL_LIFE - now
        if public.powers:  # The ordinary inputs stop at an ordinary full life.
            now = min(now, FULL_LIFE)
            after = min(charm_features.life_after_pile(public, other), FULL_LIFE)
            room = public.powers[other].full_life - public.life[other]
        part: list[float] = [
            float(other == seat),
            float(other == ahead),
            float(other == behind),
            float(turns_away == 0),
            float(turns_away == 1),
            float(turns_away == players_left - 1),
            float(now),
            float(after),
            float(min(heal, room)),
            unseen.dealing_at_least[now],
            unseen.dealing_at_least[after],
            float(min(kept, size)),
            float(min(taken, 6) if kept and size else 0),
            float(min(kept, size) * (is_attack and unanswered == top)),
        ]
        part += LIFE_FEATURES[now][1:]
        part += LIFE_FEATURES[after][:5]
        part += HAND_SIZE_FEATURES[min(size, HAND_SIZE)]
        if public.powers:
            part += charm_features.standing_features(cards, public, other)
        parts.append(part)
        other = next_living(life, other, public.direction)
    if public.powers:
        table += charm_features.duel_features(cards, public, seat)
        table += charm_features.hand_features(cards, public, seat, hand)
    return Features(table, parts, False, bool(public.powers))
