"""A match together with everything else that its save remembers."""

import secrets
import time
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, NamedTuple

from engine.events import ROLL
from engine.match import AnyMatch, Match
from engine.setup import BotSettings, Player, Seat, Setup
from saves.placing import Placing, lowest, placing_of

KINDS = ("play", "tutorial", "branch", "arena", "expedition")
FACES = range(1, 7)


class BotChange(NamedTuple):
    """A change of difficulty, in force once `move` moves have been made."""

    move: int
    seat: Seat
    settings: BotSettings


@dataclass(frozen=True, slots=True)
class Summary:
    """What lists and statistics need, readable without replaying the match."""

    id: str
    game: str
    kind: str
    name: str
    updated: float
    """Seconds since the epoch."""
    progress: str
    level: str
    """The lowest level that an opponent played at; empty at a table without bots."""
    players: int
    moves: int
    finished: bool
    score: float | None
    """The human's share of the win, once there is a result."""
    helped: bool
    """Hints, undo, a reloaded save or practice mode."""
    dice: tuple[int, ...]
    """How often the human rolled each face, from 1 to 6."""
    seed: int = 0
    clock_lag: float = 0.0
    """The seconds by which the clock, having been set back, was behind an earlier save."""
    opponent: str = ""
    """The name of the first; empty in a file that does not say."""
    occasion: str = ""
    placing: Placing | None = None
    """For a finished game with a human in it."""

    @property
    def is_attempt(self) -> bool:
        return self.id == id_for(self.game, self.occasion)

    @property
    def order(self) -> float:
        """Greater for a game that was played later, whatever the clock did in between."""
        return self.updated + self.clock_lag


def new_id() -> str:
    return secrets.token_hex(8)


def id_for(game: str, occasion: str) -> str:
    """Of the one game that counts for an occasion. It has one file, and so only one result."""
    return sha256(f"{game}/{occasion}".encode(errors="replace")).hexdigest()[:16]


@dataclass(eq=False)
class Record:
    """A match, with its identity and the history that its moves do not tell."""

    match: AnyMatch
    id: str
    parent: str | None = None
    """The id of the match that this one was forked from."""
    kind: str = "play"
    """One of `KINDS`. Only `play` counts in the statistics."""
    name: str = ""
    elapsed_ms: int = 0
    undos: int = 0
    hints: int = 0
    reloads: int = 0
    """How often it went back to a named save, or came from a file outside the store."""
    screen: dict[str, Any] = field(default_factory=dict)
    """The screen's own plain data."""
    changes: list[BotChange] = field(default_factory=list)
    checksum: bytes | None = None
    """Its file's checksum as last read or written, to notice when someone else writes there."""
    occasion: str = ""
    """The stop of an expedition, or the daily deal, that it is played for. A fork has none."""

    def __post_init__(self) -> None:
        self._rewind_changes()
        self.match.subscribe(self._rewind_changes)

    @classmethod
    def new(cls, match: AnyMatch, kind: str = "play") -> "Record":
        return cls(match, new_id(), kind=kind)

    @classmethod
    def attempt(cls, match: AnyMatch, kind: str, occasion: str) -> "Record":
        return cls(match, id_for(match.game.name, occasion), kind=kind, occasion=occasion)

    @property
    def is_attempt(self) -> bool:
        """Whether it is the game that counts for its occasion, which allows no help."""
        return self.id == id_for(self.match.game.name, self.occasion)

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, with any changes that have been made to the bots during the game."""
        seated = enumerate(self.match.setup.players)
        return tuple(replace(player, bot=self.bot(seat)) for seat, player in seated)

    def bot(self, seat: Seat) -> BotSettings | None:
        """The seat's settings as now in force."""
        changed = (change.settings for change in reversed(self.changes) if change.seat == seat)
        return next(changed, self.match.setup.players[seat].bot)

    def change_bot(self, seat: Seat, settings: BotSettings) -> None:
        """Applies from the next move, and stays in force through an undo."""
        if self.bot(seat) is None:
            raise ValueError(f"seat {seat} is not a bot's")
        if settings != self.bot(seat):
            self.changes.append(BotChange(len(self.match.log), seat, settings))

    def fork(self, kind: str | None = None, moves: int | None = None) -> "Record":
        """A new match that starts with this one's moves, or with the first `moves` of them."""
        old = self.match
        log = old.log[:moves]
        return Record(
            Match(old.game, old.setup, old.seed, log),
            new_id(),
            parent=self.id,
            kind=kind or ("branch" if self.occasion else self.kind),
            elapsed_ms=self.elapsed_ms if len(log) == len(old.log) else log[-1].ms if log else 0,
            undos=self.undos,
            hints=self.hints,
            reloads=self.reloads,
            screen=deepcopy(self.screen),
            changes=list(self.changes),
        )

    def summary(self) -> Summary:
        match, human = self.match, self.match.setup.human
        practice = match.game.is_practice(match.setup.options)
        bots = weakest_bots(match.setup, self.changes)
        rolls = Counter(
            event.facts["die"]
            for event in match.events(None)
            if event.kind == ROLL and event.facts["seat"] == human
        )
        return Summary(
            id=self.id,
            game=match.game.name,
            kind=self.kind,
            name=self.name,
            updated=time.time(),
            progress=match.game.progress(match.view(human or 0)),
            level=lowest(bots.values()).level if bots else "",
            players=len(match.seats),
            moves=len(match.log),
            finished=match.outcome is not None,
            score=None if match.outcome is None or human is None else match.outcome.score(human),
            helped=bool(self.hints or self.undos or self.reloads or practice),
            dice=tuple(rolls[face] for face in FACES),
            seed=match.seed,
            opponent=next((p.name for p in match.setup.players if p.bot), ""),
            occasion=self.occasion,
            placing=placing_of(match.setup, bots, places_in(match)),
        )

    def _rewind_changes(self) -> None:
        """After an undo, a change of difficulty holds from the move that is now the last."""
        made = len(self.match.log)
        self.changes = [c if c.move <= made else c._replace(move=made) for c in self.changes]


def weakest_bots(setup: Setup, changes: Sequence[BotChange]) -> dict[Seat, BotSettings]:
    """Each opponent at the lowest level that it played at."""
    # Settings that were replaced before anyone moved were never played.
    played = {(0, seat): player.bot for seat, player in enumerate(setup.players) if player.bot}
    played |= {(change.move, change.seat): change.settings for change in changes}
    return {seat: lowest(played[key] for key in played if key[1] == seat) for _, seat in played}


def places_in(match: AnyMatch) -> Sequence[int]:
    """Empty until there is a result."""
    outcome = match.outcome
    return match.game.places(match.view(0), outcome, len(match.seats)) if outcome else ()
