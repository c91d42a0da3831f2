"""A tutorial: a scripted match, played on the real screen and engine."""

from dataclasses import dataclass

from engine.match import AnyMatch
from engine.setup import Setup


@dataclass(frozen=True, slots=True)
class Step:
    """One move of the script, in the game's notation."""

    move: str
    say: str = ""
    """With words, the player is asked to make the move. Without, it is made for whoever's it is."""


@dataclass(frozen=True, slots=True)
class Lesson:
    setup: Setup
    """With a deck of its own, so that rebalancing cannot spoil the script."""
    seed: int
    steps: tuple[Step, ...]
    """To the end of the game."""
    moral: str
    """What the result screen says."""

    def step(self, match: AnyMatch) -> Step | None:
        return self.steps[len(match.log)] if len(match.log) < len(self.steps) else None
