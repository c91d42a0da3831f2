"""Simple bots with one bad habit each, such as wasting their special cards.

They are opponents in the single-player campaign (expeditions) and in bot-against-bot test matches.
None of them lets a pile knock it out if it has a card to play.
"""

from collections.abc import Callable, Sequence

from ai.games.jungle_brawl.bots.choices import Hand, TurnSummary
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.state import NO_CARD

SparringPolicy = Callable[[Sequence[Card], Hand, TurnSummary, Kind], Kind]
"""A function that applies one bad habit to the Normal bot's choice, which is its last argument.

It returns the card to play, or `NO_CARD` to take the pile's damage.
"""
_SMALL_PILE = 3
"""The most damage that the "meek" bot, a deliberately weak opponent, accepts from the pile even
when it could play a card to pass the pile on.
"""


def _waster(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Return a special if the hand has one, even to start a pile, and else the `usual` choice."""
    return next((kind for kind in hand if cards[kind].special), usual)


def _hoarder(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Return the `usual` choice, unless it spends a special on a pile that the player would
    survive. Then return `NO_CARD`, to take the damage.
    """
    is_safe = summary.top != NO_CARD and summary.damage < summary.life
    return NO_CARD if is_safe and usual != NO_CARD and cards[usual].special else usual


def _meek(cards: Sequence[Card], hand: Hand, summary: TurnSummary, usual: Kind) -> Kind:
    """Return `NO_CARD`, to take the damage, if the pile is small and would not knock the player
    out. Otherwise return the `usual` choice.
    """
    is_small = summary.damage <= _SMALL_PILE and summary.damage < summary.life
    return NO_CARD if summary.top != NO_CARD and is_small else usual


SPARRING: dict[str, SparringPolicy] = {"waster": _waster, "hoarder": _hoarder, "meek": _meek}
