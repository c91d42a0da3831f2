"""Encodes a position just after a player has taken the pile's damage, with every hand known, as the
input of a second neural network.

Expert scores its playouts with this network. The main network, which sees a single hand, assumes
that an opponent who takes a pile had no card to play, even in a guess that gave them one, and so it
would overrate playing on.
"""

from collections.abc import Sequence
from typing import Final

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.jungle_brawl.bots import charm_features
from ai.games.jungle_brawl.bots.choices import Hand
from ai.games.jungle_brawl.bots.features import (
    HAND_SIZE_FEATURES,
    LIFE_FEATURES,
    UnseenStatistics,
    attacks_in,
    lasting_lives,
)
from ai.games.jungle_brawl.bots.public_position import PublicPosition
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, SPECIALS, Kind
from engine.games.jungle_brawl.pile import next_living
from engine.setup import Seat

OPEN_HANDS: Final = "open"
"""The name under which the weights are stored for the neural network that sees every
player's hand.
"""
_NO_ATTACK: Final = [0.0] * 8
"""The zeros that pad the network's inputs for each attack card that a hand is short of three."""


def with_peeked_cards(
    public: PublicPosition, hands: Sequence[Hand], deck: Sequence[Kind]
) -> tuple[PublicPosition, tuple[Hand, ...]]:
    """Return the position and the hands once the player who starts the next pile has drawn those
    cards of `deck` that a charm shows. The network cannot see the deck, so it judges this."""
    if not public.powers:
        return public, tuple(hands)
    seat, sizes, after = public.turn, list(public.hand_sizes), list(hands)
    shown = max([own.peek for own in public.powers])
    drawn = deck[::-1][: max(0, min(shown, public.powers[seat].hand_size - len(hands[seat])))]
    after[seat] = tuple(sorted([*hands[seat], *drawn]))
    sizes[seat] += len(drawn)
    return public._replace(hand_sizes=tuple(sizes)), tuple(after)


def open_features(
    public: PublicPosition, seat: Seat, hands: Sequence[Hand], unseen: UnseenStatistics
) -> FeaturesOrScore:
    """Return the inputs for `seat` of the network that sees every hand, or 1 or 0 if the seat has
    won or lost.

    The position is just after a player has taken the pile's damage, before anyone has drawn.
    """
    life, direction, cards = lasting_lives(public), public.direction, unseen.cards
    players_left = len(life) - life.count(0)
    if not life[seat] or players_left == 1:
        return float(life[seat] > 0)
    table = [
        float(players_left),
        float(players_left == 2),
        float(players_left == 3),
        float(public.turn == seat),
    ]
    parts, player = [], public.turn
    behind = next_living(life, player, -direction)
    for turns_away in range(players_left):
        ahead = next_living(life, player, direction)
        kept, taken, _ = public.last_resolves[player]
        now = min(life[player], FULL_LIFE)
        part = [
            float(player == seat),
            float(behind == seat),
            float(ahead == seat),
            float(turns_away == 0),
            float(turns_away == 1),
            float(turns_away == players_left - 1),
            float(now),
            float(min(life[ahead], FULL_LIFE)),
            unseen.dealing_at_least[now],
            float(min(taken, 6) if kept and hands[player] else 0),
        ]
        part += _hand_features(public, player, hands[player], hands[ahead], life[ahead], unseen)
        part += LIFE_FEATURES[now][1:]
        part += HAND_SIZE_FEATURES[min(len(hands[player]), HAND_SIZE)]
        if public.powers:
            part += charm_features.standing_features(cards, public, player)
        parts.append(part)
        behind, player = player, ahead
    table += unseen.summary
    if public.powers:
        table += charm_features.duel_features(cards, public, seat)
        for each in (seat, next_living(life, seat, direction)):
            table += charm_features.hand_features(cards, public, each, hands[each])
    return Features(table, parts, False, bool(public.powers))


def _hand_features(
    public: PublicPosition,
    seat: Seat,
    hand: Hand,
    next_hand: Hand,
    next_life: int,
    unseen: UnseenStatistics,
) -> list[float]:
    """Return the network's inputs for one hand, including how it matches the next player's."""
    cards = unseen.cards
    specials = [cards[kind].special for kind in hand if cards[kind].special]
    answers = len(specials)
    if public.powers:
        answers += sum([hand.count(kind) for kind in public.powers[seat].wild])
    row = [float(answers > 0), float(answers > 1)]
    row += [float(specials.count(special)) for special in SPECIALS]
    attacks = attacks_in(cards, public, seat, hand)
    for card_damage, card_heal, kind in reversed(attacks):
        row += [
            1.0,
            float(card_damage),
            float(card_heal),
            unseen.shares[kind],
            float(hand.count(kind) > 1),
            float(card_damage >= next_life),
            float(kind in next_hand),
            float(card_damage * next_hand.count(kind)),
        ]
    row += _NO_ATTACK * (HAND_SIZE - len(attacks))
    return row
