"""The state of a run. It is stored under these field names."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.modes.expedition.campaign import Campaign, Hero, Offer, TomlTable

StopKind = Literal["fight", "hard", "boss", "camp", "trader", "event"]
FIGHTS: tuple[StopKind, ...] = ("fight", "hard", "boss")
"""The kinds of stop at which a game is played."""
_Index = Annotated[int, Meta(ge=0)]


class Stop(Struct, frozen=True):
    """A place on the trail."""

    step: _Index
    """The number of stops that come before this one on any route."""
    lane: _Index
    """The row of the trail in which the stop is drawn."""
    kind: StopKind
    ways: tuple[_Index, ...]
    """The index in the trail of each stop that can follow this one."""
    rewards: tuple[_Index, ...] = ()
    """What the stop may offer, as indexes into the campaign's prizes. The player is offered the
    first few that suit their build."""
    character: _Index | None = None
    """The index of a fight's opponent in the campaign's cast."""
    problem: str = ""
    """The name of the problem that a fight poses, if it poses one."""

    @property
    def is_fight(self) -> bool:
        return self.kind in FIGHTS


class Attempt(Struct, frozen=True):
    """The result of one game in a run."""

    stop: _Index
    """The index in the trail of the stop at which the game was played."""
    score: float
    """The player's score: 1 for a win, 0 for a loss, and anything between for a draw."""


class Visit(Struct, frozen=True):
    """What happened at one stop of the player's route."""

    stop: _Index
    offers: tuple[Offer, ...] = ()
    """What the stop offered. It is fixed on arrival, so that nothing can draw it again."""
    taken: tuple[_Index, ...] = ()
    """The index of each offer that was taken, in order."""
    is_open: bool = False
    """Whether the player has yet to choose, or to leave."""
    event: _Index | None = None
    """The index in the campaign's events of the one that was met here."""
    is_lucky: bool = False
    """Whether a gamble was taken here, and won."""

    @property
    def gains(self) -> list[Offer]:
        """The offers that were taken, each followed by the side of its gamble that came up."""
        gains = []
        for offer in (self.offers[index] for index in self.taken):
            gains.append(offer)
            if offer.gamble:
                gains.append(offer.gamble.win if self.is_lucky else offer.gamble.lose)
        return gains


class Run(Struct, frozen=True):
    """One expedition, from setting out until the boss is beaten or the lives are gone."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    seed: int
    depth: Annotated[int, Meta(ge=1)]
    """The difficulty level, counting from 1."""
    campaign: Campaign
    hero: Hero
    trail: tuple[Stop, ...]
    """The stops, nearest the start first. The last is the boss's."""
    deck: TomlTable
    """The player's deck, with every change so far."""
    lives: _Index
    coins: _Index = 0
    charms: tuple[str, ...] = ()
    """The names of the player's charms, oldest first."""
    next_charms: tuple[str, ...] = ()
    """The charms that the player holds for the next fight only."""
    foe_charms: tuple[str, ...] = ()
    """The charms that the opponent holds in the next fight only."""
    attempts: tuple[Attempt, ...] = ()
    """The result of every game played so far, oldest first."""
    visits: tuple[Visit, ...] = ()
    """The route so far. A fight joins it when it is over, and the boss's when it is won."""
    playing: _Index | None = None
    """The index in `trail` of the fight that the player has chosen and has yet to finish."""
    is_dealt: bool = False
    """Whether that fight's game has been started and saved, and so must not be dealt again."""
    is_given_up: bool = False

    @property
    def path(self) -> list[int]:
        """The index in `trail` of each stop on the route so far."""
        return [visit.stop for visit in self.visits]

    @property
    def wins(self) -> list[int]:
        """The index in `trail` of each fight that the player has won, in order."""
        return [attempt.stop for attempt in self.attempts if attempt.score == 1]

    @property
    def open_visit(self) -> Visit | None:
        """The visit at which the player has a choice to make before going on, if there is one."""
        is_open = self.visits and self.visits[-1].is_open and not self.is_over
        return self.visits[-1] if is_open else None

    @property
    def occasion(self) -> str:
        """The text that identifies the game that the run is playing, or will play next."""
        return f"expedition/{self.id}/{len(self.attempts)}"

    @property
    def length(self) -> int:
        """The number of steps on the trail, including the boss's."""
        return self.trail[-1].step + 1

    @property
    def step(self) -> int:
        """The step that the player is at or is choosing, or at which the run ended, from 1."""
        if not (self.is_over or self.open_visit):
            return len(self.visits) + 1
        return max([len(self.visits), *(self.trail[each.stop].step + 1 for each in self.attempts)])

    @property
    def is_finished(self) -> bool:
        """Whether the player has beaten the boss."""
        return len(self.visits) == self.length

    @property
    def is_over(self) -> bool:
        """Whether the player has beaten the boss, run out of lives or given up."""
        return self.is_finished or not self.lives or self.is_given_up
