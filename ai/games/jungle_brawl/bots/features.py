"""Encodes a position, as one seat sees it, as the input of the evaluator network."""

from collections.abc import Sequence
from typing import Final

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.jungle_brawl.bots.choices import Hand
from ai.games.jungle_brawl.bots.public_position import PublicPosition
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, SPECIALS, Card, Kind
from engine.games.jungle_brawl.pile import next_living, total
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


def within_bounds(public: PublicPosition) -> tuple[int, ...]:
    """Return each seat's life, cut down to the most that the networks have inputs for."""
    return tuple([min(life, FULL_LIFE) for life in public.life]) if public.powers else public.life


def features(
    public: PublicPosition, seat: Seat, hand: Hand, unseen: UnseenStatistics
) -> FeaturesOrScore:
    """Return the network's inputs for `seat` holding `hand`, or 1 if the seat has won, 0 if lost.

    The position is the one just after a move. If the pile is empty, the player who starts the next
    one has not drawn yet.
    """
    life, pile, mover, cards = within_bounds(public), public.pile, public.turn, unseen.cards
    players_left = len(life) - life.count(0)
    if not life[seat] or players_left == 1:
        return float(life[seat] > 0)
    damage, heal = total(pile)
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
        float(bool(specials) or top in hand),
        float(damage + effect.damage >= life[seat]),
        float(len(specials)),
        float(bool(specials)),
        *[float(specials.count(special)) for special in SPECIALS],
    ]
    table += unseen.summary
    their_resolve, own_resolve = public.last_resolves[ahead], public.last_resolves[seat]
    attacks = sorted([(cards[k].damage, cards[k].heal, k) for k in hand if not cards[k].special])
    for card_damage, card_heal, kind in reversed(attacks[-HAND_SIZE:]):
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
        size, after = public.hand_sizes[other], max(0, life[other] - damage)
        part: list[float] = [
            float(other == seat),
            float(other == ahead),
            float(other == behind),
            float(turns_away == 0),
            float(turns_away == 1),
            float(turns_away == players_left - 1),
            float(life[other]),
            float(after),
            float(min(heal, FULL_LIFE - life[other])),
            unseen.dealing_at_least[life[other]],
            unseen.dealing_at_least[after],
            float(min(kept, size)),
            float(min(taken, 6) if kept and size else 0),
            float(min(kept, size) * (is_attack and unanswered == top)),
        ]
        parts.append(
            part
            + LIFE_FEATURES[life[other]][1:]
            + LIFE_FEATURES[after][:5]
            + HAND_SIZE_FEATURES[min(size, HAND_SIZE)]
        )
        other = next_living(life, other, public.direction)
    return Features(table, parts)
