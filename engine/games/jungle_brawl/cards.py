"""Jungle Brawl's cards, and the numbers that the rule book fixes."""

from dataclasses import dataclass

IMITATE, REFLECT, STEAL = "imitate", "reflect", "steal"
SPECIALS = (IMITATE, REFLECT, STEAL)
"""The three special cards, which can be played on any pile and have no damage of their own."""
MAX_SEATS = 6
HAND_SIZE = 3
FULL_LIFE = 10
PICTURES = (
    *("arrow", "drain", "bolt", "heal", "masks", "mirror", "paw", "jaws", "claws", "fangs", "pack"),
    *("quills", "dodge", "coconut", "bananas", "monkey", "vine", "shrug", "rain", "leech", "frog"),
    *("wave", "raft"),
)
"""The names of the pictures that a card may choose with `art`. The screens draw them."""

_SPECIAL_TEXTS = {
    IMITATE: "Repeats the card beneath it.",
    REFLECT: "Reverses the turn order, so the pile goes back.",
    STEAL: "Passes the pile on as it is.",
}

Kind = int
"""A kind of card, as an index into the deck's list of `Card`s. Its copies are all alike."""


@dataclass(frozen=True, slots=True)
class Card:
    """One kind of card in a deck: an attack, which deals damage or heals, or one of `SPECIALS`."""

    name: str
    count: int
    """The number of copies in the deck."""
    damage: int = 0
    heal: int = 0
    special: str = ""
    """`IMITATE`, `REFLECT` or `STEAL` for a special, and empty for an attack."""
    art: str = ""
    """The name of the card's picture, or empty if the deck file gives none."""
    picture: str = ""
    """The rows of the deck's own picture, if it has one, in place of `art`."""

    @property
    def text(self) -> str:
        """The card's rules text, which is made from its data so that the two cannot disagree."""
        if self.special:
            return _SPECIAL_TEXTS[self.special]
        amounts = ((self.damage, "damage"), (self.heal, "healing"))
        return f"Adds {' and '.join(f'{n} {what}' for n, what in amounts if n)} to the pile."
