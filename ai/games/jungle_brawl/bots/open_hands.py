"""The table between two brawls with every hand open, in the numbers that an evaluator weighs.

Expert judges its guesses by it. From one seat's view alone, an opponent who resolves seems to have
had no answer, even in a guess that gave them one, and so playing on would look too good.
"""

from collections.abc import Sequence
from typing import Final

from ai.evaluator.features import Description, Features
from ai.games.jungle_brawl.bots.features import LEVELS, SIZES, SPECIALS, Unseen
from ai.games.jungle_brawl.bots.scene import Scene
from ai.games.jungle_brawl.bots.situation import Hand
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import HAND_SIZE
from engine.setup import Seat

OPEN: Final = "open"
"""The name of that evaluator's weights."""
_NO_ATTACK: Final = [0.0] * 8


def open_features(scene: Scene, seat: Seat, hands: Sequence[Hand], unseen: Unseen) -> Description:
    """The opener has yet to draw."""
    life, way = scene.life, scene.direction
    left = len(life) - life.count(0)
    if not life[seat] or left == 1:
        return float(life[seat] > 0)
    table = [float(left), float(left == 2), float(left == 3), float(scene.turn == seat)]
    parts, player = [], scene.turn
    behind = rules.next_living(life, player, -way)
    for wait in range(left):
        ahead = rules.next_living(life, player, way)
        kept, taken, _ = scene.passes[player]
        part = [
            float(player == seat),
            float(behind == seat),
            float(ahead == seat),
            float(wait == 0),
            float(wait == 1),
            float(wait == left - 1),
            float(life[player]),
            float(life[ahead]),
            unseen.dealing[life[player]],
            float(min(taken, 6) if kept and hands[player] else 0),
        ]
        part += _hand(hands[player], hands[ahead], life[ahead], unseen)
        parts.append(part + LEVELS[life[player]][1:] + SIZES[len(hands[player])])
        behind, player = player, ahead
    return Features(table + unseen.summary, parts)


def _hand(hand: Hand, next_hand: Hand, next_life: int, unseen: Unseen) -> list[float]:
    cards = unseen.cards
    specials = [cards[kind].special for kind in hand if cards[kind].special]
    row = [float(bool(specials)), float(len(specials) > 1)]
    row += [float(specials.count(special)) for special in SPECIALS]
    attacks = sorted([(cards[k].damage, cards[k].heal, k) for k in hand if not cards[k].special])
    for _ in range(HAND_SIZE):
        if attacks:
            hurts, heals, kind = attacks.pop()
            row += [
                1.0,
                float(hurts),
                float(heals),
                unseen.shares[kind],
                float(hand.count(kind) > 1),
                float(hurts >= next_life),
                float(kind in next_hand),
                float(hurts * next_hand.count(kind)),
            ]
        else:
            row += _NO_ATTACK
    return row
