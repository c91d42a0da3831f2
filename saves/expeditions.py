"""An expedition as it is stored. A run holds its whole campaign, as a save holds its cards."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from engine.setup import BotSettings
from saves.envelope import Envelope
from saves.kept_file import KeptFile
from saves.store import Store

EXPEDITIONS = Envelope("expedition file", magic="cardjungle expeditions", version=1)
LIVES = 3
_Index = Annotated[int, Meta(ge=0)]
_Table = dict[str, Any]


class DeckChange(Struct, frozen=True, omit_defaults=True):
    """One change to a deck: a reward, or what sets a character's deck apart."""

    verb: Literal["add", "remove", "strengthen"]
    card: _Table
    """To add, an entry of a deck file. Otherwise, some keys of the entries that it is about."""
    count: int = 1
    """How many copies are added or removed."""
    by: dict[str, int] = {}
    to: _Table = {}
    """To strengthen: keys that go up by so much, and keys that get a new value."""
    into: _Table = {}
    """Or the card that `count` copies become."""
    name: str = ""
    """For a change to several different cards."""
    note: str = ""
    """What a reward is good for."""
    is_rare: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    style: str
    """How it plays, and what to do about that."""
    greeting: str
    gloat: str
    farewell: str
    bot: BotSettings
    danger: Literal[1, 2, 3] = 1
    never_learns: bool = False
    """Whether it makes all of its mistakes at any depth, since they are its style."""
    twist: str = ""
    """What is unusual about its table, in a few words."""
    deck: str = ""
    """Its name among the campaign's. With none, it shares the player's."""
    changes: tuple[DeckChange, ...] = ()
    company: tuple[str, ...] = ()
    """Other characters at its table."""
    options: _Table = {}


class Depth(Struct, frozen=True):
    """How hard a run is. Each pair of figures goes from the first stop to the boss."""

    name: str
    stops: Annotated[int, Meta(ge=2)]
    """How many must be won, the boss included."""
    slips: tuple[float, float]
    """The share of its mistakes that a character still makes."""
    upgrades: tuple[int, int] = (0, 0)
    """How many of the campaign's upgrades its deck has."""
    boss_level: str = ""
    """The level whose search the boss has, if any."""


class Campaign(Struct, frozen=True):
    """What a game's expeditions are made of."""

    game: str
    about: str
    deck: str
    """The player's at the start, by its name in `decks`."""
    decks: dict[str, _Table]
    characters: tuple[Character, ...]
    """The boss comes last."""
    rewards: tuple[DeckChange, ...]
    depths: tuple[Depth, ...]
    options: _Table = {}
    changes: tuple[DeckChange, ...] = ()
    """Made to every character's own deck."""
    upgrades: tuple[DeckChange, ...] = ()


class Stop(Struct, frozen=True):
    step: _Index
    """How many stops come before it on any way."""
    lane: _Index
    """Its place across the trail."""
    character: _Index
    ways: tuple[_Index, ...]
    """The stops that it leads to."""
    rewards: tuple[_Index, ...]
    """In the order in which they are offered, as far as the deck can take them."""


class Attempt(Struct, frozen=True):
    """A finished game of a run."""

    stop: _Index
    score: float
    """A draw neither wins the stop nor costs a life."""


class Run(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    seed: int
    depth: Annotated[int, Meta(ge=1)]
    campaign: Campaign
    trail: tuple[Stop, ...]
    deck: _Table
    attempts: tuple[Attempt, ...] = ()
    taken: tuple[_Index, ...] = ()
    """The rewards, one for each stop won."""
    playing: _Index | None = None
    """The stop that has been chosen, until its game has a result."""
    is_dealt: bool = False
    """Whether that game has been saved, so that it must not be dealt again."""
    is_given_up: bool = False

    @property
    def path(self) -> list[int]:
        """The stops that have been won."""
        return [attempt.stop for attempt in self.attempts if attempt.score == 1]

    @property
    def lives(self) -> int:
        return LIVES - sum(not attempt.score for attempt in self.attempts)

    @property
    def length(self) -> int:
        return self.trail[-1].step + 1

    @property
    def is_finished(self) -> bool:
        """Whether the boss is beaten."""
        return len(self.path) == self.length

    @property
    def is_over(self) -> bool:
        return self.is_finished or not self.lives or self.is_given_up


class PastRun(Struct, frozen=True):
    depth: int
    won: int
    length: int
    lives: int
    seed: int
    date: str


class Logbook(Struct, frozen=True):
    """A player's expeditions in one game."""

    run: Run | None = None
    """The latest. It may be over."""
    best: tuple[PastRun, ...] = ()
    deepest: _Index = 0
    """The greatest depth that has been finished."""

    @property
    def under_way(self) -> Run | None:
        return self.run if self.run and not self.run.is_over else None

    def open_depths(self, campaign: Campaign) -> range:
        """Those that have been finished, and the next if there is one."""
        return range(1, min(len(campaign.depths), self.deepest + 1) + 1)


def logbook_file(store: Store, game: str) -> KeptFile[Logbook]:
    return KeptFile(store.home / "expeditions" / f"{game}.msgpack", EXPEDITIONS, Logbook)
