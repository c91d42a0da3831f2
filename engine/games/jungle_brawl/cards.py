"""The cards, and the numbers that the rule book fixes."""

from dataclasses import dataclass

IMITATE, REFLECT, STEAL = "imitate", "reflect", "steal"
MAX_SEATS = 6
HAND_SIZE = 3
FULL_LIFE = 10
PICTURES = (
    *("arrow", "drain", "bolt", "heal", "masks", "mirror", "paw", "jaws", "claws", "fangs", "pack"),
    *("quills", "dodge", "coconut", "bananas", "monkey", "vine", "shrug", "rain", "leech", "frog"),
    *("wave", "raft"),
)
"""Those that a card may choose with `art`. The screens draw them."""

_SPECIAL_TEXTS = {
    IMITATE: "Repeats the card beneath it.",
    REFLECT: "Reverses the turn order, so the pile goes back.",
    STEAL: "Passes the pile on as it is.",
}

Kind = int
"""A card, by its place in the deck's list. Copies of a card are alike in every way."""


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    count: int
    damage: int = 0
    heal: int = 0
    special: str = ""
    art: str = ""
    """The picture that it has chosen, if any."""

    @property
    def text(self) -> str:
        """Its rules text, made from its data so that the two cannot disagree."""
        if self.special:
            return _SPECIAL_TEXTS[self.special]
        amounts = ((self.damage, "damage"), (self.heal, "healing"))
        return f"Adds {' and '.join(f'{n} {what}' for n, what in amounts if n)} to the pile."
