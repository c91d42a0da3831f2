"""The cards, and the numbers that the rule book fixes."""

from dataclasses import dataclass

IMITATE, REFLECT, STEAL = "imitate", "reflect", "steal"
MAX_SEATS = 6
HAND_SIZE = 3
FULL_LIFE = 10

Kind = int
"""A card, by its place in the deck's list. Copies of a card are alike in every way."""


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    count: int
    damage: int = 0
    heal: int = 0
    special: str = ""
