"""The places to which a mode or a page can send the player. The app decides how to show each."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from engine.setup import Setup
from saves.record import Record


class ToHome(Struct):
    """Close the game, and show the home page."""


class ToTableSetup(Struct):
    """Close the game, and show the page on which a new game is set up."""

    game: str
    guest: str = ""
    """The name of a character to invite to the table, if any."""


class ToGame(Struct):
    """Open this game for play, in place of whatever is on screen."""

    record: Record


class ToSavedGame(Struct):
    """Open the saved game in this file for play, or say why it will not open."""

    path: Path


class ToTutorial(Struct):
    """Start the game's tutorial for that rule set, or its first tutorial if none is named."""

    game: str
    rule_set: str = ""
    is_slow_round: bool = False
    """Whether to start at the slow round in real time with which the tutorial ends."""
    then: "NextStep | None" = None
    """Where the player goes on finishing or leaving it, if not to the table set-up."""


class ViaTutorial(Struct):
    """Go onward into a game, but first offer the tutorial for its rule set if that is new."""

    game: str
    rule_set: str
    onward: "Destination"
    after_tutorial: "NextStep"
    """Where the tutorial leads. The page that the player came from is closed by then."""
    why: str = ""
    """A sentence on what is at stake in the game ahead."""

    @classmethod
    def to_free_play(cls, game: str, setup: Setup, onward: "Destination") -> "ViaTutorial":
        """Return the way into a game of free play with that setup."""
        rule_set = setup.options.get("rules", "")
        return cls(game, rule_set, onward, NextStep("Play a real game", onward))


class ToNewGame(Struct):
    """Deal a game of free play from this setup and seed, and open it."""

    game: str
    setup: Setup
    seed: int
    is_rated: bool = False


class ToRematch(Struct):
    """Start a new deal with the same decks and opponents, at a new `level` if one is given."""

    game: str
    setup: Setup
    is_rated: bool = False
    level: str | None = None


class ToExpedition(Struct):
    """Show the current page of a game's expedition, or the list of games if none is named."""

    game: str | None = None
    seed: int | None = None
    """The random seed that the player has asked for, which is used if a new expedition starts."""
    after_a_game: bool = False
    """Whether the player has just left an expedition game, and must be told if it was the last."""


class ToDailyDeal(Struct):
    """Show a game's daily deal for that day, or for today."""

    game: str
    day: date | None = None


class ToPractice(Struct):
    """Show the page that lists what there is to practise."""


class ToHabitPractice(Struct):
    """Practise the positions in which the player showed one bad habit."""

    game: str
    habit: str


class ToReview(Struct):
    """Show the coach's review of a game."""

    record: Record


class ToReplay(Struct):
    """Show a game in the replay viewer."""

    record: Record


Destination = (
    ToHome
    | ToTableSetup
    | ToGame
    | ToSavedGame
    | ToTutorial
    | ViaTutorial
    | ToNewGame
    | ToRematch
    | ToExpedition
    | ToDailyDeal
    | ToPractice
    | ToHabitPractice
    | ToReview
    | ToReplay
    | Callable[[], None]
)
"""A page or game to show, for `Host.go`. A function is simply called, and shows its own page."""


class NextStep(NamedTuple):
    """A choice that is offered beside a game's result."""

    label: str
    destination: Destination
