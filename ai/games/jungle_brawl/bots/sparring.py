"""Opponents with one habit each, for expeditions and the arena.

Each is given the move that Normal would make, and none lets a pile knock it out if it can answer.
"""

from collections.abc import Callable, Sequence

from ai.games.jungle_brawl.bots.situation import Hand, Situation
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import NO_CARD

Habit = Callable[[Sequence[Card], Hand, Situation, Kind], Kind]
_SMALL_PILE = 3


def _waster(cards: Sequence[Card], hand: Hand, situation: Situation, usual: Kind) -> Kind:
    """Plays a special whenever it has one, even to open."""
    return next((kind for kind in hand if cards[kind].special), usual)


def _hoarder(cards: Sequence[Card], hand: Hand, situation: Situation, usual: Kind) -> Kind:
    """Keeps every special for a pile that would knock it out."""
    is_safe = situation.top != NO_CARD and situation.damage < situation.life
    return NO_CARD if is_safe and usual != NO_CARD and cards[usual].special else usual


def _meek(cards: Sequence[Card], hand: Hand, situation: Situation, usual: Kind) -> Kind:
    """Takes any small pile, even one that it could match."""
    is_small = situation.damage <= _SMALL_PILE and situation.damage < situation.life
    return NO_CARD if situation.top != NO_CARD and is_small else usual


SPARRING: dict[str, Habit] = {"waster": _waster, "hoarder": _hoarder, "meek": _meek}
