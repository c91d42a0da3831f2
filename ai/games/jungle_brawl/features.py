"""Moves and seats, in the numbers that the learned policy and the evaluation weigh.

Features speak of damage, healing and specials, never of a card's name, so they suit any deck.
"""

from ai.games.jungle_brawl.situation import Hand, Situation, without
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, Card, Kind
from engine.games.jungle_brawl.rules import effect_of, next_living
from engine.games.jungle_brawl.state import NO_CARD, State

Cards = tuple[Card, ...]
Features = list[tuple[str, float]]
"""What is true of a move or a seat, and to what degree."""
_ROLES = ("opener", "target", "third", "later", "later", "later")

SeatFacts = tuple[str, Hand, int, int, int]
"""A seat's role in the coming brawl, its hand and life, the next life, and how many are left."""


def move_features(cards: Cards, hand: Hand, situation: Situation, choice: Kind) -> Features:
    if choice == NO_CARD:
        return _of_resolving(cards, hand, situation)
    return _of_playing(cards, choice, without(hand, choice), situation)


def _of_resolving(cards: Cards, hand: Hand, situation: Situation) -> Features:
    specials, hardest, pair = _hand_summary(cards, hand)
    heal = min(situation.heal, FULL_LIFE - situation.behind_life)
    target_life = situation.ahead_life + (heal if situation.players_left == 2 else 0)
    left, held = situation.life - situation.damage, situation.ahead_cards
    return [
        (f"resolve, {len(hand)} cards, {specials} specials", 1),
        (f"resolve, next holds {held}", 1),
        (f"resolve, down to {left}", 1),
        (f"resolve, from {situation.life}", 1),
        (f"resolve, damage {min(situation.damage, 5)}", 1),
        ("resolve, healing", heal / 2),
        ("resolve, pair", pair),
        ("resolve, hardest", hardest / 3),
        (f"resolve, knockout in hand, next holds {held}", hardest >= target_life),
        (f"resolve, next is low and holds {held}", target_life <= 3),
    ]


def _of_playing(cards: Cards, kind: Kind, kept: Hand, situation: Situation) -> Features:
    card, opens = cards[kind], situation.top == NO_CARD
    effect = situation.effect if card.special == IMITATE else effect_of(card, ())
    life = situation.behind_life if effect.flips else situation.ahead_life
    held = situation.behind_cards if effect.flips else situation.ahead_cards
    damage = situation.damage + effect.damage
    heal = min(situation.heal + effect.heal, FULL_LIFE - situation.life)
    specials, hardest, pair = _hand_summary(cards, kept)
    matches = 0 if card.special else kept.count(kind)
    guard = "special" if specials else "match" if matches else "nothing"
    sort = "special" if card.special else "attack"
    play = f"{'open' if opens else 'react'} with {card.special or sort}"
    at = f"{sort} at {held} cards"
    features: Features = [
        (f"{play}, target holds {held}", 1),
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
    if held:  # The pile may come back, and larger.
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


def seat_features(cards: Cards, facts: SeatFacts) -> Features:
    role, hand, life, next_life, _ = facts
    specials, hardest, pair = _hand_summary(cards, hand)
    imitates = sum(cards[kind].special == IMITATE for kind in hand)
    healing = max([cards[kind].heal for kind in hand], default=0)
    return [
        (f"{role}, life {life}", 1),
        (f"{role}, {len(hand)} cards, {specials} specials", 1),
        (f"{role}, low, {len(hand)} cards, {specials} specials", life <= 3),
        (f"{role}, pair", pair),
        (f"{role}, hardest", min(hardest, next_life) / 3),
        (f"{role}, knockout in hand", hardest >= next_life),
        (f"{role}, healing", min(healing, FULL_LIFE - life) / 2),
        (f"{role}, imitates", imitates),
    ]


def facts_by_seat(state: State) -> dict[int, SeatFacts]:
    """The living seats, from the one that opens."""
    life, seat = state.life, state.turn
    left = len(life) - life.count(0)
    found = {}
    for role in _ROLES[:left]:
        after = next_living(life, seat, state.direction)
        found[seat] = role, tuple(sorted(state.hands[seat])), life[seat], life[after], left
        seat = after
    return found


def _hand_summary(cards: Cards, hand: Hand) -> tuple[int, int, bool]:
    """A hand's specials, its hardest blow, and whether it has two attacks alike."""
    attacks = [kind for kind in hand if not cards[kind].special]
    hardest = max([cards[kind].damage for kind in attacks], default=0)
    return len(hand) - len(attacks), hardest, len(set(attacks)) < len(attacks)
