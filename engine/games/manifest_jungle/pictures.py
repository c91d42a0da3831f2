"""The names of the pictures that a card may choose with `art`. The screens draw them."""

from typing import Final

UNITS: Final = (
    *("general", "fighter", "walker", "runner", "archer", "lancer", "guard", "adept"),
    *("scholar", "ranger", "gunner", "balloon"),
    *("ant", "bee", "beetle", "mantis", "spider", "frog", "worm"),
    *("horse", "cat", "cart", "strider"),
    *("beast", "tusker", "ape", "lizard", "serpent", "bird", "tree"),
)
THINGS: Final = (
    *("flag", "die", "shield", "spark", "web", "egg", "claw"),
    *("tent", "pit", "flask", "horn", "eye", "boot", "sword", "swirl"),
)
PICTURES: Final = (*UNITS, *THINGS)
