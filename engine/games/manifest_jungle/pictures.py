"""The names of the pictures that a card may choose with `art`. The screens draw them."""

from typing import Final

PICTURES: Final = (
    *("general", "fighter", "walker", "runner", "archer", "lancer", "guard", "adept"),
    *("ant", "bee", "beetle", "spider", "frog", "worm"),
    *("horse", "beast", "ape", "lizard", "serpent", "bird", "tree"),
    *("balloon", "flag", "die", "shield", "spark", "web", "egg", "claw"),
)
