"""The players, decks and options of a game. They are plain data, stored whole in every save."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.text import printable, shorten

Seat = int
ONLOOKER: Seat = -1
"""Stands for someone who has no seat, and so sees no secret."""
Data = Mapping[str, Any]
"""A map of plain values: strings, numbers, booleans, lists and more such maps.

A tuple comes back from disk as a list.
"""

SEEDS = 2**30
"""The number of seeds that a new game can have. More would make deal codes longer."""
LEVELS = ("easy", "normal", "hard", "expert")
GUEST = "guest"
"""The level of an expedition's character who has been invited to an ordinary table."""
DANGERS = {1: "gentle", 2: "tough", 3: "deadly"}
"""The level of a character on an expedition's trail, for each value of `Character.danger`."""
BOSS = "boss"
"""The level of an expedition's boss."""
OWN = "own"
"""The kind of a bot that the player wrote. Its level is its file's name, and never a path."""


def is_bot_file(name: str) -> bool:
    """Return whether a name or path is that of a Python file, as no built-in bot's name is."""
    return name.lower().endswith(".py")


def level_name(level: str) -> str:
    """Return a level as it is shown, such as "Hard". A file's name keeps its own capitals."""
    return shorten(level, 20) if is_bot_file(level) else printable(level).capitalize()


@dataclass(frozen=True, slots=True)
class BotSettings:
    """The settings that decide how a bot plays."""

    level: str = "normal"
    """The name that the bot was chosen by: a level, `adaptive`, `custom` or an arena bot's name."""
    kind: str = "rules"
    """How the bot decides: `random`, `rules`, `search`, `OWN`, or a sparring partner's name.

    A sparring partner is a simple rule-based bot with a single tactic.
    """
    iterations: int = 0
    """The number of search iterations that the bot may spend on one decision."""
    insight: bool = False
    """Whether the bot's search judges positions as the Expert level does, or else as Hard does."""
    mistakes: float = 0.0
    """The mistake rate: the share of a rule-based bot's decisions that it makes carelessly."""
    aggression: float = 0.5
    """How aggressively a rule-based bot plays, from 0 (cautious) to 1 (reckless)."""
    speed: float = 1.1
    """The seconds that the bot takes per card in a real-time game, so lower is faster."""
    search_aggression: float = 0.5
    """How aggressively a searching bot plays, from 0 (cautious) to 1 (reckless).

    It is not `aggression`, because stored searching bots hold values there that they never used.
    """

    @property
    def uses_worker(self) -> bool:
        """Whether the bot thinks in another process, and may take seconds over a move."""
        return self.kind in ("search", OWN)


@dataclass(frozen=True, slots=True)
class Player:
    """The person or bot in one seat."""

    name: str
    bot: BotSettings | None = None
    """The settings of the bot that plays this seat, or None if a person plays it."""


@dataclass(frozen=True, slots=True)
class Deck:
    """A deck that its game has checked."""

    name: str
    about: str
    """The deck's description, for the player."""
    size: int
    """The number of cards in the deck."""
    data: Data
    """The card definitions, as they stood in the file."""
    rules: str = ""
    """The rule set that the deck is for, or "" in a game that has only one."""


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything but the seed that is needed to start a game."""

    players: tuple[Player, ...]
    decks: tuple[Data, ...]
    """The card definitions of each seat's deck, or of the one deck that the table shares."""
    options: Data = field(default_factory=dict)
    """The options that are particular to the game, such as its rule set or its maps."""

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple(player.name for player in self.players)

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats that people play."""
        return tuple(seat for seat, player in enumerate(self.players) if player.bot is None)

    @property
    def is_among_friends(self) -> bool:
        """Whether several people play."""
        return len(self.people) > 1

    @property
    def has_own_bot(self) -> bool:
        """Whether a bot that the player wrote is at the table."""
        return any(player.bot and player.bot.kind == OWN for player in self.players)

    @property
    def human(self) -> Seat | None:
        """The seat of the person who plays alone against bots, or None if there is no such."""
        return self.people[0] if len(self.people) == 1 else None
