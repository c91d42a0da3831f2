"""A tutorial: a scripted match, played on the real screen and engine."""

from dataclasses import dataclass

from engine.match import AnyMatch
from engine.setup import Setup


@dataclass(frozen=True, slots=True)
class Step:
    """One move of the script, in the game's notation."""

    move: str
    instruction: str = ""
    """What asks the player to make the move. If empty, the move is made automatically."""


@dataclass(frozen=True, slots=True)
class Tutorial:
    setup: Setup
    """It has decks of its own, so that rebalancing the real ones cannot spoil the script."""
    seed: int
    steps: tuple[Step, ...]
    """Every move, to the end of the game."""
    closing_words: str
    """What the result screen says."""

    def step(self, match: AnyMatch) -> Step | None:
        """The step that the match has reached, or None past the end of the script."""
        return self.steps[len(match.log)] if len(match.log) < len(self.steps) else None
