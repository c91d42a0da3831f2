"""A match together with everything else that is stored in its save.

An *occasion* is a text that names what a game is played for, such as one day's daily deal. Its
*attempt* is the one game that counts for it, whose id follows from the occasion. The meaning of
each `kind` and occasion is left to `tui.play.modes`.
"""

import os
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, cast

from msgspec import Meta

from engine.events import ROLL
from engine.match import AnyMatch, Match
from engine.setup import BotSettings, Player, Seat, Setup
from saves.placing import Placing, placing_of, weakest

KINDS = ("play", "tutorial", "branch", "arena", "expedition", "own-bot")
FACES = range(1, 7)

YEAR_3000 = 32_503_680_000
"""The latest time that a save may hold, in seconds since the epoch. Windows shows no later date."""
# The upper bounds are far beyond any real game, and far below what would overflow a sum or a date.
_Seconds = Annotated[float, Meta(ge=0, le=YEAR_3000)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
MatchId = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z]{16}\Z")]  # It becomes a file name.
RollCounts = tuple[Count, Count, Count, Count, Count, Count]


class BotChange(NamedTuple):
    """A change to a bot's settings during a game. It applies once `move` moves have been made."""

    move: int
    seat: Seat
    settings: BotSettings


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredSummary:
    """The entry `summary` of a save file, with the types and ranges that its fields must have."""

    id: MatchId
    kind: str
    """What the game was played as: ordinary `play`, a `tutorial`, an `expedition`, an `arena` game
    between bots, a game against an `own-bot`, or a `branch`, such as a copy of another game."""
    name: str
    """The name that the player gave the save, if any."""
    updated: _Seconds
    """The time at which the game was saved, in seconds since the epoch."""
    progress: str
    """A few words from the game on how far play has got."""
    level: str
    """The lowest level that any opponent played at, or "" if there were no bots."""
    players: Annotated[int, Meta(ge=1, le=100)]
    moves: Count
    finished: bool
    score: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The player's share of the win, from 0 to 1. It is None if unfinished or only bots played."""
    helped: bool
    """Whether the player had a hint, undo or reloaded save, or played a real-time game in turns."""
    dice: RollCounts
    """The number of times that the player rolled each face, from 1 to 6."""
    clock_lag: _Seconds = 0.0
    """The seconds added to `updated` to sort this save as newest, if the clock was set back."""
    opponent: str = ""
    """The name of the first bot at the table, or "" if there is none or the file omits it."""
    occasion: str = ""
    """An id of what the game is played for, such as "daily/2026-12-21", or "" for free play."""
    placing: Placing | None = None
    """The player's finishing place. It is None if the game is unfinished or only bots played."""
    is_rated: bool | None = None
    """Whether the game was dealt as a rated game. It is None in formats 1 and 2, which had no such
    choice."""
    friends: tuple[str, ...] = ()
    """The people's names, if several played. Such a game has no `score` or `placing`."""
    winners: tuple[str, ...] = ()
    """The names of those who won a game among friends, or who share its draw."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(StoredSummary):
    """The facts about a saved game that lists and statistics need, read without replaying it."""

    id: str  # This drops the pattern, which would slow the reading of a large index.
    game: str
    seed: int = 0

    @property
    def is_attempt(self) -> bool:
        """Whether this is the player's official try at a daily deal or an expedition's game, as
        opposed to a retry, a copy or an ordinary game."""
        return self.id == id_for(self.game, self.occasion)

    @property
    def order(self) -> float:
        """The time by which saves are sorted. It rises even if the clock has been set back."""
        return self.updated + self.clock_lag


def new_id() -> str:
    """Return a random id for a match, as 16 hex digits."""
    return os.urandom(8).hex()


def id_for(game: str, occasion: str) -> str:
    """Return the match id of the one game that counts for an occasion, such as a daily deal.

    The id is always the same, so that an occasion can have only one file and one result.
    """
    return sha256(f"{game}/{occasion}".encode(errors="replace")).hexdigest()[:16]


@dataclass(eq=False)
class Record:
    """A match, with its id and whatever else is saved besides its moves, such as hints taken."""

    match: AnyMatch
    id: str
    parent: str | None = None
    """The id of the match that this one was copied from, if any."""
    kind: str = "play"
    """What the game is played as: ordinary `play`, a `tutorial`, an `expedition`, an `arena` game
    between bots, a game against an `own-bot`, or a `branch`, such as a copy of another game."""
    name: str = ""
    """The name that the player gave the save, if any."""
    elapsed_ms: int = 0
    """The playing time so far, in milliseconds."""
    undos: int = 0
    hints: int = 0
    reloads: int = 0
    """The number of times that play went on from a named save or a file outside the store."""
    screen: dict[str, Any] = field(default_factory=dict)
    """Free-form data that the game's screen saves with the match, such as where pieces are
    going."""
    changes: list[BotChange] = field(default_factory=list)
    """The changes made to the bots' settings during the game, oldest first."""
    checksum: bytes | None = None
    """The checksum of the save as last read or written, which shows if someone else changes it."""
    occasion: str = ""
    """The daily deal or expedition game that this is played for, as text, or "" if neither."""
    is_rated: bool | None = False
    """Whether the game was dealt as a rated game. It is None for a save of format 1 or 2."""
    stand_ins: dict[Seat, list[int]] = field(default_factory=dict)
    """For each seat whose search or own bot has failed, the numbers of moves after which the
    rule-based bot began to stand in, stopped, began again, and so on."""

    def __post_init__(self) -> None:
        self._rewind_changes()
        self.match.subscribe(self._rewind_changes)

    @classmethod
    def new(cls, match: AnyMatch, kind: str = "play") -> "Record":
        """Return a record of the match with a new random id."""
        return cls(match, new_id(), kind=kind)

    @classmethod
    def attempt(cls, match: AnyMatch, kind: str, occasion: str) -> "Record":
        """Return a record of the match as the one game that counts for a daily deal or expedition.

        `occasion` is a text that identifies the deal or the expedition's game, and decides the id.
        """
        return cls(match, id_for(match.game.name, occasion), kind=kind, occasion=occasion)

    @property
    def is_attempt(self) -> bool:
        """Whether this is the player's official try at a daily deal or an expedition's game, as
        opposed to a retry, a copy or an ordinary game."""
        return self.id == id_for(self.match.game.name, self.occasion)

    @property
    def has_one_try(self) -> bool:
        """Whether the game is rated or is an attempt, so that no copy of it may be played first."""
        return bool(self.is_rated) or self.is_attempt

    @property
    def forbids_copies(self) -> bool:
        """Whether a copy, played before the game is over, would show what must stay unknown."""
        return self.has_one_try or self.match.setup.is_among_friends

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, with any changes that have been made to the bots during the game."""
        return tuple(
            Player(name if self.left_at(seat) is None else f"{name}'s bot", self.bot(seat))
            for seat, name in enumerate(self.match.setup.names)
        )

    def left_at(self, seat: Seat) -> int | None:
        """Return the number of moves after which a person left this seat to a bot, if one did."""
        moves = (change.move for change in self.changes if change.seat == seat)
        return None if self.match.setup.players[seat].bot else next(moves, None)

    def as_played_by(self, seat: Seat) -> "Record":
        """Return the game, or only the part of it before the seat's person left it to a bot."""
        return self if (moves := self.left_at(seat)) is None else self.fork(moves=moves)

    def bot(self, seat: Seat) -> BotSettings | None:
        """Return the current settings of the bot in a seat, or None if a person plays that seat."""
        changed = (change.settings for change in reversed(self.changes) if change.seat == seat)
        return next(changed, self.match.setup.players[seat].bot)

    def change_bot(self, seat: Seat, settings: BotSettings) -> None:
        """Change a bot's settings from the next move on. An undo does not reverse the change.

        Among friends, this may also give a bot the seat of a person who resigns.
        """
        if self.bot(seat) is None and not self.match.setup.is_among_friends:
            raise ValueError(f"seat {seat} is not a bot's")
        if settings != self.bot(seat):
            self.changes.append(BotChange(len(self.match.log), seat, settings))

    def note_stand_in(self, seat: Seat, is_standing_in: bool = True) -> None:
        """Note whether the rule-based bot stands in for the seat's bot from the next move on."""
        made = len(self.match.log)
        if is_standing_in != self.has_stand_in(seat, made):
            self.stand_ins.setdefault(seat, []).append(made)

    def has_stand_in(self, seat: Seat, moves: int) -> bool:
        """Return whether the rule-based bot stood in for the seat's bot after that many moves."""
        return bisect_right(self.stand_ins.get(seat, ()), moves) % 2 == 1

    def fork(self, kind: str | None = None, moves: int | None = None) -> "Record":
        """Return a copy of the game with a new id, cut to its first `moves` moves if that is given.

        The copy is never rated. Unless `kind` is given, it keeps this record's kind, except that a
        copy of a rated game, a daily deal or an expedition game becomes a `branch`.
        """
        old = self.match
        log = old.log[:moves]
        # A copy that is cut before someone resigned gives them their seat back.
        left = {seat: at for seat in old.seats if (at := self.left_at(seat)) is not None}
        returning = {seat for seat, at in left.items() if moves is not None and at >= moves}
        return Record(
            Match(old.game, old.setup, old.seed, log),
            new_id(),
            parent=self.id,
            kind=kind or self._kind_of_a_copy,
            elapsed_ms=self.elapsed_ms if len(log) == len(old.log) else log[-1].ms if log else 0,
            undos=self.undos,
            hints=self.hints,
            reloads=self.reloads,
            screen=deepcopy(self.screen),
            changes=[change for change in self.changes if change.seat not in returning],
            stand_ins=deepcopy(self.stand_ins),
        )

    def become_a_copy(self) -> None:
        """Give the game a new id, because the file with its old id now belongs to someone else."""
        self.kind, self.is_rated = self._kind_of_a_copy, False
        self.parent, self.id, self.checksum = self.id, new_id(), None

    def summary(self) -> Summary:
        """Return a summary of the game as it stands, dated now."""
        match, human = self.match, self.match.setup.human
        practice = match.game.is_practice(match.setup.options)
        bots = weakest_bots(match.setup, self.changes)
        rolls = Counter(
            event.facts["die"]
            for event in match.events(None)
            if event.kind == ROLL and event.facts["seat"] == human
        )
        friends = match.setup.people if match.setup.is_among_friends else ()
        winners = match.outcome.winners if match.outcome and friends else ()
        return Summary(
            id=self.id,
            game=match.game.name,
            kind=self.kind,
            name=self.name,
            updated=min(max(0.0, time.time()), YEAR_3000),  # Any other time would not be read back.
            progress=match.game.progress(match.view(human or 0)),
            level=weakest(bots.values()).level if bots else "",
            players=len(match.seats),
            moves=len(match.log),
            finished=match.outcome is not None,
            score=None if match.outcome is None or human is None else match.outcome.score(human),
            helped=bool(self.hints or self.undos or self.reloads or practice),
            dice=cast(RollCounts, tuple(rolls[face] for face in FACES)),
            seed=match.seed,
            opponent=next((p.name for p in match.setup.players if p.bot), ""),
            occasion=self.occasion,
            placing=placing_of(match.setup, bots, places_in(match)),
            is_rated=self.is_rated,
            friends=tuple(match.setup.names[seat] for seat in friends),
            winners=tuple(self.players[seat].name for seat in winners),
        )

    @property
    def _kind_of_a_copy(self) -> str:
        """The `kind` that a copy of this game has, unless it is given another."""
        return "branch" if self.occasion or self.is_rated else self.kind

    def _rewind_changes(self) -> None:
        """After an undo, move any change of bot that now lies in the future back to the present."""
        made = len(self.match.log)
        self.changes = [c if c.move <= made else c._replace(move=made) for c in self.changes]
        self.stand_ins = {seat: [min(n, made) for n in at] for seat, at in self.stand_ins.items()}


def bots_played(setup: Setup, changes: Sequence[BotChange]) -> dict[Seat, list[BotSettings]]:
    """Return all the settings that each bot had during the game, by seat."""
    # Settings that were replaced before anyone moved were never played.
    played = {(0, seat): player.bot for seat, player in enumerate(setup.players) if player.bot}
    played |= {(change.move, change.seat): change.settings for change in changes}
    return {seat: [played[key] for key in played if key[1] == seat] for _, seat in played}


def weakest_bots(setup: Setup, changes: Sequence[BotChange]) -> dict[Seat, BotSettings]:
    """Return each bot's settings at the lowest level that it played at during the game, by seat."""
    return {seat: weakest(bots) for seat, bots in bots_played(setup, changes).items()}


def places_in(match: AnyMatch) -> Sequence[int]:
    """Return each seat's finishing place, or an empty sequence if the match is not over."""
    outcome = match.outcome
    return match.game.places(match.view(0), outcome, len(match.seats)) if outcome else ()
