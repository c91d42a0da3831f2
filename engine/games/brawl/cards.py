"""Brawl's cards, and the characters whose decks they make up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.setup import Seat
from engine.text import count

STANDARD, COLOURS = "standard", "colours"
"""The names of the two rule sets."""
HUES = ("red", "green", "blue")
"""The colours that Hit and Block cards can have in the rule set named Colours."""

BASE, HIT, HIT_2, BLOCK, PRESS = "base", "hit", "hit-2", "block", "press"
CLEAR, FREEZE, SPECIAL = "clear", "freeze", "special"
HOLD, NULL, REVERSE, DOUBLE = "hold", "null", "reverse", "double"
MODIFIERS = (HOLD, NULL, REVERSE, DOUBLE)
"""The types of card that change how a Base (a card that the players fight over) is scored, or
protect it from removal (ruling C9).
"""
TYPES = (BASE, HIT, HIT_2, BLOCK, PRESS, CLEAR, *MODIFIERS, SPECIAL, FREEZE)
SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL = "smash", "pierce", "sweep", "steal", "swap", "wall"
EFFECTS = (SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL)
"""The effects that a special card can have."""

FREEZES = 3
"""The number of Freeze cards, which stop all play on a Base, at the bottom of every deck (B2)."""

PICTURES = (*(type_ for type_ in TYPES if type_ != SPECIAL), *EFFECTS)
"""The names of the pictures that a card may choose with `art`. The screens draw them."""
FIGHTERS = (
    *("gorilla", "mantis", "tortoise", "crocodile", "monkey", "chameleon"),
    *("crop", "spikes", "ponytail", "curls", "cap", "hood", "bob"),
    *("drifter", "warden", "mason", "ferryman", "golem", "kraken"),
)
"""The names of the figures that a character may choose with `art`. The screens draw them."""
BUILDS = (
    *("boxer", "kicker", "wrestler", "monk", "ape", "monkey", "mantis", "shell", "crocodile"),
    *("lizard", "wraith", "golem", "kraken"),
)
"""The names of the bodies that a character may choose with `build`."""

_TEXTS = {
    BASE: "Starts a new fight.",
    HIT: "Counts {points} for the side that it lies on.",
    HIT_2: "Counts {points}. Goes on a Hit, on a side of {colour}.",
    BLOCK: "Closes a side of {colour}, if a Hit is on top.",
    PRESS: "Reopens a blocked side.",
    CLEAR: "Wipes out an unfrozen end Base, if not the last.",
    HOLD: "Keeps Clears off a Base, while on top.",
    NULL: "Makes a Base count for nobody.",
    REVERSE: "Fewer Hits win its Base. Two Reverses cancel.",
    DOUBLE: "Makes a Base count as two.",
    FREEZE: "Locks a Base as it stands.",
    SMASH: "A Hit that counts {amount}.",
    PIERCE: "A Hit that counts {amount} and lands even on a closed side.",
    SWEEP: "Clears the top {hits} off a side.",
    STEAL: "Moves a side's top {hits} across the Base.",
    SWAP: "The two sides of a Base change places.",
    WALL: "Closes an open side for good, even if empty.",
}
_TEXTS_BY_RULES = {
    STANDARD: {**_TEXTS, BLOCK: "Closes a side to Hits, or cancels a Block."},
    COLOURS: {**_TEXTS, PRESS: "Reopens a blocked side, or cancels a Base's modifiers."},
}


class Perks(NamedTuple):
    """The ways in which charms have changed a card, apart from what a Hit counts."""

    is_wild: bool = False
    """Whether the card goes on a side of any colour."""
    follow_up: int = 0
    """The Hits that playing the card adds to its owner's side of a Base."""
    is_anchored: bool = False
    """Whether the card is a Base that its owner's opponent cannot clear."""
    worth: int = 1
    """What the card, as a Base with no modifier, adds to the score of whoever wins it."""
    loses_ties: bool = False
    """Whether the card is a Base that goes to its owner's opponent when its sides are level."""


NO_PERKS = Perks()


@dataclass(frozen=True, slots=True)
class Card:
    """One card in a seat's deck."""

    name: str
    type: str
    effect: str
    """The card's behaviour: one of `EFFECTS` for a special, and otherwise the same as its type."""
    owner: Seat
    colour: str = ""
    hits: int = 0
    """The points that the card scores for the player on whose side of the table it lies."""
    amount: int = 0
    """The number of Hits (points) that a special card adds, removes or moves. It is 0 for other
    cards.
    """
    rules: str = STANDARD
    art: str = ""
    # The searches hash cards, and within a round the name and the owner settle the perks.
    perks: Perks = field(default=NO_PERKS, compare=False)
    picture: str = ""
    """The rows of the deck's own picture, if it has one, in place of `art`."""

    @property
    def text(self) -> str:
        """The card's rules text, which is made from its data so that the two cannot disagree."""
        hits = "Hit" if self.amount == 1 else count(self.amount, "Hit")
        colour = "any colour" if self.perks.is_wild else "its colour"
        text = _TEXTS_BY_RULES[self.rules][self.effect]
        return text.format(amount=self.amount, hits=hits, points=self.hits, colour=colour)


@dataclass(frozen=True, slots=True)
class Character:
    """A fighter that a player can choose, which is a named deck for one rule set."""

    name: str
    about: str
    rules: str
    cards: tuple[Card, ...]
    """Every copy of every card, including the starting Base and the Freezes."""
    art: str = ""
    picture: str = ""
    """The rows of the deck's own picture of the fighter's head, if any, in place of `art`."""
    build: str = ""
    """The one of `BUILDS` that the deck chooses for the fighter's body, if any."""
    skin: str = ""
    """The letter of the colour that the deck chooses for the fighter's skin, if any."""

    @property
    def mix(self) -> dict[str, int]:
        """The number of cards of each type in the deck, in the order of `TYPES`."""
        types = Counter(card.type for card in self.cards)
        return {type_: types[type_] for type_ in TYPES if types[type_]}

    @property
    def has_modifiers(self) -> bool:
        """Whether the deck has any modifier card, which changes how a Base is scored or protects
        it.
        """
        return any(card.type in MODIFIERS for card in self.cards)

    @property
    def specials(self) -> tuple[Card, ...]:
        """The deck's distinct special cards."""
        return tuple(dict.fromkeys(card for card in self.cards if card.type == SPECIAL))
