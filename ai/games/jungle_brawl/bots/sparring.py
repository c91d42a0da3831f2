"""Opponents with one bad habit each, for expeditions and the arena.

None of them lets a pile knock it out if it has a card to play.
"""

from collections.abc import Callable, Sequence

from ai.games.jungle_brawl.bots.choices import Hand, TurnSummary
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import NO_CARD

SparringPolicy = Callable[[Sequence[Card], Hand, TurnSummary, Kind], Kind]
"""A function that takes Normal's choice as its last argument, and returns the choice to make."""
_SMALL_PILE = 3
"""The most damage that the meek bot takes without a fight."""


def _waster(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Choose a special whenever the hand has one, even to open; otherwise choose `usual`."""
    return next((kind for kind in hand if cards[kind].special), usual)


def _hoarder(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Choose `usual`, but resolve rather than spend a special on a pile that is not deadly."""
    is_safe = summary.top != NO_CARD and summary.damage < summary.life
    return NO_CARD if is_safe and usual != NO_CARD and cards[usual].special else usual


def _meek(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Resolve any small pile that is not deadly, even with a matching card; else choose `usual`."""
    is_small = summary.damage <= _SMALL_PILE and summary.damage < summary.life
    return NO_CARD if summary.top != NO_CARD and is_small else usual


SPARRING: dict[str, SparringPolicy] = {"waster": _waster, "hoarder": _hoarder, "meek": _meek}
