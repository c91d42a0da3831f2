"""A scene and one seat's hand, in the numbers that the evaluator weighs.

The scene follows a move. With no pile in it, whoever is to open has yet to draw.
"""

from collections.abc import Sequence
from typing import Final

from ai.evaluator.features import Description, Features
from ai.games.jungle_brawl.bots.scene import Scene
from ai.games.jungle_brawl.bots.situation import Hand
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import (
    FULL_LIFE,
    HAND_SIZE,
    IMITATE,
    REFLECT,
    STEAL,
    Card,
    Kind,
)
from engine.games.jungle_brawl.state import NO_CARD, Effect
from engine.setup import Seat

SPECIALS: Final = (IMITATE, REFLECT, STEAL)
_NO_ATTACK: Final = [0.0] * 9
LEVELS: Final = [
    [float(life <= level) for level in (0, 1, 2, 3, 4, 6, 8)] for life in range(FULL_LIFE + 1)
]
"""By life: whether it is down to each level. One point less can matter a great deal."""
SIZES: Final = [[float(size == n) for n in range(HAND_SIZE + 1)] for size in range(HAND_SIZE + 1)]


class Unseen:
    """The make-up of the cards that a seat has not seen, in percent where it is a share."""

    def __init__(self, cards: tuple[Card, ...], kinds: Sequence[Kind]) -> None:
        self.cards = cards
        self.shares = [0.0] * len(cards)
        for kind in kinds:
            self.shares[kind] += 100 / len(kinds)
        pairs = list(zip(cards, self.shares, strict=True))
        self.dealing = [
            float(sum([share for card, share in pairs if card.damage >= least]))
            for least in range(FULL_LIFE + 1)
        ]
        """By damage, the share that deal at least so much."""
        self.summary = [
            *[float(sum([share for c, share in pairs if c.special == s])) for s in SPECIALS],
            float(sum([share * card.damage for card, share in pairs])),
            float(sum([share * card.damage**2 for card, share in pairs])) ** 0.5,
            float(sum([share * card.heal for card, share in pairs])),
            float(sum([share * share for card, share in pairs if not card.special])),
        ]


def features(scene: Scene, seat: Seat, hand: Hand, unseen: Unseen) -> Description:
    life, pile, mover, cards = scene.life, scene.pile, scene.turn, unseen.cards
    left = len(life) - life.count(0)
    if not life[seat] or left == 1:
        return float(life[seat] > 0)
    damage, heal = rules.total(pile)
    top, effect = (pile[-1].card, pile[-1].effect) if pile else (NO_CARD, Effect())
    is_attack = top != NO_CARD and not cards[top].special
    ahead = rules.next_living(life, seat, scene.direction)
    behind = rules.next_living(life, seat, -scene.direction)
    specials = [cards[kind].special for kind in hand if cards[kind].special]
    table: list[float] = [
        float(left),
        float(left == 2),
        float(left == 3),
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
    passed, own_pass = scene.passes[ahead], scene.passes[seat]
    attacks = sorted([(cards[k].damage, cards[k].heal, k) for k in hand if not cards[k].special])
    for _ in range(HAND_SIZE):
        if attacks:
            hurts, heals, kind = attacks.pop()
            table += [
                1.0,
                float(hurts),
                float(heals),
                unseen.shares[kind],
                float(hand.count(kind) > 1),
                float(hurts >= life[ahead]),
                float(hurts >= life[ahead] - (damage if ahead == mover else 0)),
                float(min(passed.kept, scene.hand_sizes[ahead]) * (kind == passed.over)),
                float(kind == own_pass.over),
            ]
        else:
            table += _NO_ATTACK
    parts, other = [], mover
    for wait in range(left):
        kept, taken, over = scene.passes[other]
        size, after = scene.hand_sizes[other], max(0, life[other] - damage)
        part: list[float] = [
            float(other == seat),
            float(other == ahead),
            float(other == behind),
            float(wait == 0),
            float(wait == 1),
            float(wait == left - 1),
            float(life[other]),
            float(after),
            float(min(heal, FULL_LIFE - life[other])),
            unseen.dealing[life[other]],
            unseen.dealing[after],
            float(min(kept, size)),
            float(min(taken, 6) if kept and size else 0),
            float(min(kept, size) * (is_attack and over == top)),
        ]
        parts.append(part + LEVELS[life[other]][1:] + LEVELS[after][:5] + SIZES[size])
        other = rules.next_living(life, other, scene.direction)
    return Features(table, parts)
