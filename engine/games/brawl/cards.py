"""The cards and the characters."""

from collections import Counter
from dataclasses import dataclass

from engine.setup import Seat
from engine.text import count

STANDARD, COLOURS = "standard", "colours"
HUES = ("red", "green", "blue")

BASE, HIT, HIT_2, BLOCK, PRESS = "base", "hit", "hit-2", "block", "press"
CLEAR, FREEZE, SPECIAL = "clear", "freeze", "special"
HOLD, NULL, REVERSE, DOUBLE = "hold", "null", "reverse", "double"
MODIFIERS = (HOLD, NULL, REVERSE, DOUBLE)  # C9
TYPES = (BASE, HIT, HIT_2, BLOCK, PRESS, CLEAR, *MODIFIERS, SPECIAL, FREEZE)
SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL = "smash", "pierce", "sweep", "steal", "swap", "wall"
EFFECTS = (SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL)

FREEZES = 3  # B2

PICTURES = (*(type_ for type_ in TYPES if type_ != SPECIAL), *EFFECTS)
FIGHTERS = (
    *("gorilla", "mantis", "tortoise", "crocodile", "monkey", "chameleon"),
    *("crop", "spikes", "ponytail", "curls", "cap", "hood", "bob"),
)
"""What a card and a character may choose with `art`. The screens draw them."""

_TEXTS = {
    BASE: "Starts a new fight.",
    HIT: "Counts 1 for the side that it lies on.",
    HIT_2: "Counts 2. Goes straight on a Hit of its colour.",
    BLOCK: "Closes a side, straight on a Hit of its colour.",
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


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    type: str
    effect: str
    """What it does: a special's effect, or else its type."""
    owner: Seat
    colour: str = ""
    hits: int = 0
    """What it counts for the side that it lies on."""
    amount: int = 0
    """How strong a special is."""
    rules: str = STANDARD
    art: str = ""

    @property
    def text(self) -> str:
        """Its rules text, made from its data so that the two cannot disagree."""
        hits = "Hit" if self.amount == 1 else count(self.amount, "Hit")
        return _TEXTS_BY_RULES[self.rules][self.effect].format(amount=self.amount, hits=hits)


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    about: str
    rules: str
    cards: tuple[Card, ...]
    """Every copy, the starting Base and the Freezes included."""
    art: str = ""

    @property
    def mix(self) -> dict[str, int]:
        """How many cards it has of each type, in the order of `TYPES`."""
        types = Counter(card.type for card in self.cards)
        return {type_: types[type_] for type_ in TYPES if types[type_]}

    @property
    def has_modifiers(self) -> bool:
        return any(card.type in MODIFIERS for card in self.cards)

    @property
    def specials(self) -> tuple[Card, ...]:
        return tuple(dict.fromkeys(card for card in self.cards if card.type == SPECIAL))
