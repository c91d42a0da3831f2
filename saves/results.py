"""The record of the player's results, which outlives the saves of their games.

The statistics, the rating, the streak of daily deals, the Adaptive level and an expedition's
progress all follow from it. An entry is written once, and is never changed.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from saves.envelope import Envelope
from saves.ledger import Ledger
from saves.record import MatchId, RollCounts, id_for

RESULTS = Envelope("results file", magic="cardjungle results", version=1)


class Rival(Struct, frozen=True, gc=False, array_like=True):
    """One opponent's strength when the game was played, and the place in which it finished."""

    rating: float
    """The opponent's Elo rating, with an allowance for any advantage that its deck gave it."""
    place: int


class Result(Struct, frozen=True, gc=False, tag="result", kw_only=True, omit_defaults=True):
    """How one of the player's games ended. Where a save has the same field, it means the same."""

    id: MatchId
    game: str
    kind: str
    occasion: str = ""
    updated: float
    """The time at which the game ended, in seconds since the epoch."""
    order: float
    """The time by which results are sorted. It rises even if the clock has been set back."""
    score: Annotated[float, Meta(ge=0, le=1)]
    """The player's share of the win: 1 for a win, 0 for a loss, and a fraction for a draw."""
    is_rated: bool = False
    helped: bool = False
    is_given_up: bool = False
    """Whether the player abandoned the game, or resigned it after hardly any moves."""
    level: str = ""
    """The level of the weakest opponent, at its weakest."""
    players: Annotated[int, Meta(ge=1)] = 2
    place: int = 2
    """The player's finishing place, where 1 is first."""
    rivals: tuple[Rival, ...] = ()
    gap_factor: Annotated[float, Meta(gt=0, le=100)] = 1.0
    """How many times a gap in rating counted, because the match was not of the usual length."""
    first_rating: tuple[float, float] | None = None
    """A new player's rating at the time and its standard deviation, if this game is rated."""
    rule_set: str = ""
    deck: str = ""
    seed: int = 0
    moves: int = 0
    progress: str = ""
    dice: RollCounts = (0, 0, 0, 0, 0, 0)

    @property
    def is_attempt(self) -> bool:
        """Whether this was the one game that counts for a daily deal or an expedition's stop."""
        return self.id == id_for(self.game, self.occasion)


class Stake(Struct, frozen=True, tag="stake"):
    """A note that a game with only one try has been dealt, and is under way until its result."""

    loss: Result
    """The result that is recorded if the player abandons the game."""


class Grade(Struct, frozen=True, tag="grade"):
    """The coach's grade for a game on a daily deal. It is empty if the game had no decisions."""

    id: MatchId
    grade: str


class SeenDeal(Struct, frozen=True, tag="seen deal"):
    """A note that the player has met a daily deal's luck outside its attempt, as by a code."""

    game: str
    seed: int
    players: int
    decks: tuple[int, ...]
    """The fingerprint of each deck, as in a deal code."""


class FreshStart(Struct, frozen=True, tag="fresh start"):
    """A note that the player has started afresh in a game, so that earlier results do not count."""

    game: str
    order: float
    """The time of the fresh start, comparable with `Result.order`."""
    updated: float
    """The time of the fresh start by the clock, in seconds since the epoch."""


_Entry = Result | Stake | Grade | SeenDeal | FreshStart


class History(NamedTuple):
    """What the record of results holds at one moment, with the copies of each entry joined."""

    results: Mapping[str, Result]
    """The first result of each game by its id, oldest first, even from before a fresh start."""
    under_way: Mapping[str, Result]
    """The games with only one try that have no result, by id, as the losses that they would be."""
    grades: Mapping[str, str]
    """The coach's grades, by the id of the game."""
    seen_deals: frozenset[SeenDeal]
    fresh_starts: Mapping[str, FreshStart]
    """The player's latest fresh start, by the name of the game."""

    def since_fresh_start(self) -> list[Result]:
        """Return the results that no fresh start has put behind the player, oldest first."""
        starts = self.fresh_starts
        results = self.results.values()
        return [r for r in results if r.game not in starts or r.order > starts[r.game].order]

    def next_order(self) -> float:
        """Return the sort time for a new entry, which is later than that of every other."""
        entries = (*self.results.values(), *self.fresh_starts.values())
        return max(time.time(), max(map(attrgetter("order"), entries), default=0) + 0.001)


class ResultsFolder:
    """The record of results on disk. An entry that cannot be written yet counts all the same."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._others: Ledger[_Entry] = Ledger(path, RESULTS, _Entry)
        # These are kept apart because the home page reads them, however many other games there are.
        self._occasions: Ledger[_Entry] = Ledger(path / "occasions", RESULTS, _Entry)

    @property
    def problem(self) -> str | None:
        """The reason that the last reading missed part of the record, if it did."""
        return self._others.problem or self._occasions.problem

    def check_reachable(self) -> None:
        """Raise `SaveError` if the record cannot be read at all, as when its disk is away."""
        self._occasions.check_reachable()

    def read(self) -> History:
        """Return all of the record that can be read."""
        return _joined([*self._others.entries(), *self._occasions.entries()])

    def read_occasions(self) -> History:
        """Return the part of the record that concerns the daily deals and the expeditions."""
        return _joined(self._occasions.entries())

    def add(self, *entries: _Entry) -> None:
        """Add the entries. If they cannot be written, they are kept in memory for `flush`."""
        for ledger in (self._others, self._occasions):
            ledger.add([entry for entry in entries if self._ledger_for(entry) is ledger])

    def add_or_fail(self, entry: _Entry) -> None:
        """Write the entry to disk now, or else raise `SaveError` and leave it out."""
        self._ledger_for(entry).add_or_fail(entry)

    def flush(self) -> None:
        """Write the entries that are waiting in memory, if there are any, or raise `SaveError`."""
        self._others.flush()
        self._occasions.flush()

    def _ledger_for(self, entry: _Entry) -> Ledger[_Entry]:
        result = entry.loss if isinstance(entry, Stake) else entry
        is_other = isinstance(result, Result) and not result.occasion
        return self._others if is_other else self._occasions


def _joined(entries: Sequence[_Entry]) -> History:
    """Return the history that the entries make, which is the same in whatever order they come."""
    results = _first_of_each(each for each in entries if isinstance(each, Result))
    staked = _first_of_each(each.loss for each in entries if isinstance(each, Stake))
    starts = sorted((e for e in entries if isinstance(e, FreshStart)), key=attrgetter("order"))
    return History(
        results,
        under_way={each.id: each for each in staked.values() if each.id not in results},
        grades=dict(sorted((each.id, each.grade) for each in entries if isinstance(each, Grade))),
        seen_deals=frozenset(each for each in entries if isinstance(each, SeenDeal)),
        fresh_starts={each.game: each for each in starts},
    )


def _first_of_each(results: Iterable[Result]) -> dict[str, Result]:
    """Return the earliest result of each game, by the game's id and oldest first."""
    firsts: dict[str, Result] = {}
    for result in sorted(results, key=attrgetter("order", "id")):
        firsts.setdefault(result.id, result)
    return firsts
