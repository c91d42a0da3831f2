"""Chooses each card's colour and picture, so that no two kinds in a deck share both."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.games.jungle_brawl.cards import IMITATE, PICTURES, REFLECT, STEAL, Card


class Look(NamedTuple):
    """The colour of a card, and the name of its picture or the rows of the deck's own."""

    ink: str
    picture: str


_SPECIALS = {
    IMITATE: Look("cyan", "masks"),
    REFLECT: Look("blue", "mirror"),
    STEAL: Look("pink", "paw"),
}
_ATTACK_INKS = ("orange", "red", "yellow", "purple", "green")
_INK_OF_PICTURE = {
    **dict.fromkeys(("bolt", "jaws"), "yellow"),
    **dict.fromkeys(("drain", "leech", "bananas"), "purple"),
    **dict.fromkeys(("heal", "rain"), "green"),
    "claws": "red",
}
"""An attack's colour follows its picture and not its numbers, which an expedition may raise."""
_PICTURE_OF_WORD = {"electrify": "bolt", "wounds": "heal", **{each: each for each in PICTURES}}


def look_of(card: Card, deck: Sequence[Card]) -> Look:
    """Return the look of a card among the different cards of its deck."""
    return _looks(tuple(deck))[card]


@lru_cache(32)
def _looks(deck: tuple[Card, ...]) -> dict[Card, Look]:
    """Return every card's look. Of two that would look alike, the later one gives way.

    An attack changes its colour. A special's colour says what it does, so it changes its picture.
    """
    looks: dict[Card, Look] = {}
    wanted = {card: _own_look(card) for card in deck}
    for card, own in wanted.items():
        others = [Look(ink, own.picture) for ink in _ATTACK_INKS if not card.special]
        others += [Look(own.ink, picture) for picture in PICTURES]
        if own in looks.values():
            own = next(each for each in others if each not in (*wanted.values(), *looks.values()))
        looks[card] = own
    return looks


def _own_look(card: Card) -> Look:
    """Return the look that a card has if no other wants it.

    Its picture is the one that its deck names, or a word of its name, or else one for its effect.
    """
    if card.special:
        usual = _SPECIALS[card.special]
        return Look(usual.ink, card.picture or card.art or usual.picture)
    named = [_PICTURE_OF_WORD[w] for w in card.name.lower().split() if w in _PICTURE_OF_WORD]
    if card.heal:
        by_effect = "heal" if card.heal >= card.damage else "drain"
    else:
        by_effect = "bolt" if card.damage > 2 else "arrow"
    picture = card.art or (named[-1] if named else by_effect)
    return Look(_INK_OF_PICTURE.get(picture, _ATTACK_INKS[0]), card.picture or picture)
