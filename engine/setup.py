"""Who sits at the table and what they play with: plain data, stored whole in every save."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Seat = int
Data = Mapping[str, Any]
"""Strings, numbers, booleans, lists and string-keyed maps. Tuples come back from disk as lists."""

LEVELS = ("easy", "normal", "hard", "expert")


@dataclass(frozen=True, slots=True)
class BotSettings:
    level: str = "normal"
    """What the player chose: one of `LEVELS`, `adaptive` or `custom`; in the arena, any bot."""
    kind: str = "rules"
    """`random`, `rules`, `search`, or one of the game's sparring partners."""
    iterations: int = 0
    """The search budget."""
    insight: bool = False
    """Whether the search uses the knowledge that sets Expert apart."""
    mistakes: float = 0.0
    """The share of a rule-based bot's decisions that are careless."""
    aggression: float = 0.5
    """A rule-based bot's temper, from 0 (cautious) to 1 (reckless)."""
    speed: float = 1.1
    """Seconds a card, in a real-time game."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    bot: BotSettings | None = None
    """None for the person at the keyboard."""


@dataclass(frozen=True, slots=True)
class Deck:
    """A deck that its game has checked."""

    name: str
    about: str
    size: int
    data: Data
    """The card definitions, as they stood in the file."""
    rules: str = ""
    """The rule set that it is for, in a game that has several."""


@dataclass(frozen=True, slots=True)
class Setup:
    players: tuple[Player, ...]
    decks: tuple[Data, ...]
    """Card definitions: one deck a seat, or one for the whole table."""
    options: Data = field(default_factory=dict)
    """The game's own: its rule set, its maps."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def human(self) -> Seat | None:
        return next((seat for seat, p in enumerate(self.players) if p.bot is None), None)
