"""Converts a record to the contents of a `*.cjsave` file and back.

docs/internals/save-files.md describes the fields.
"""

from contextlib import suppress
from dataclasses import asdict, fields, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.catalog import GAMES, game_named
from engine.errors import CardJungleError, SetupError
from engine.game import AnyGame
from engine.match import AnyMatch, Entry, Match
from engine.setup import BotSettings, Data, Player, Setup
from engine.text import shorten
from saves.envelope import UPGRADE, Envelope, stored_checksum
from saves.errors import DamagedError, NewerError, damaged
from saves.placing import Placing, checked_placing, placing_of
from saves.record import (
    KINDS,
    YEAR_3000,
    BotChange,
    Count,
    Record,
    StoredSummary,
    Summary,
    places_in,
    weakest_bots,
)
from saves.validation import checked_bot, clean_text, storable_copy, validated

SAVE = Envelope("save", magic="cardjungle save", version=3)
_COUNTS = ("elapsed_ms", "undos", "hints", "reloads")
_Milliseconds = Annotated[int, Meta(ge=0, le=10**12)]


class _Head(Struct):
    """The entries at the start of a file, which are all that a list of games unpacks."""

    game: str
    rules: Count
    """The version of the game's rules under which the save was written."""
    seed: int
    summary: StoredSummary


class _StoredChange(Struct):
    """A change to a bot's settings as it is stored, which applies once `move` moves were made."""

    move: Count
    seat: Count
    bot: BotSettings


class _History(Struct):
    """The entry `history` of a save file: the time played, help taken and changes to the bots."""

    elapsed_ms: _Milliseconds
    undos: Count
    hints: Count
    reloads: Count
    changes: list[_StoredChange]
    parent: str | None = None
    stand_ins: list[tuple[Count, list[Count]]] = []


class _StoredSetup(Struct):
    players: list[Player]
    decks: list[Any]
    options: dict[Any, Any]


class _Save(_Head):
    """All the entries of a save file, with the types and ranges that they must have."""

    history: _History
    screen: dict[Any, Any]
    """Free-form data that the game's screen saves with the match."""
    setup: _StoredSetup
    log: list[tuple[_Milliseconds, int, str, bool]]
    """Each move, as its playing time, its seat, its notation and whether it was automatic."""


def contents_of(record: Record) -> dict[str, Any]:
    """Return the entries of a save file for the record, as a copy that another thread may write."""
    match = record.match
    summary = asdict(record.summary())
    return {
        "game": summary.pop("game"),
        "rules": match.game.rules_version,
        "seed": summary.pop("seed"),
        "summary": summary,
        "history": {
            "parent": record.parent,
            **{count: int(getattr(record, count)) for count in _COUNTS},
            "changes": [
                {"move": move, "seat": seat, "bot": asdict(bot)}
                for move, seat, bot in record.changes
            ],
            "stand_ins": [(seat, list(at)) for seat, at in record.stand_ins.items()],
        },
        "screen": storable_copy(record.screen),
        "setup": {
            "players": [asdict(player) for player in match.setup.players],
            "decks": match.setup.decks,
            "options": storable_copy(match.setup.options),
        },
        "log": [(int(ms), seat, move, automatic) for ms, seat, move, automatic in match.log],
    }


def ordered_after(order: float, contents: Data) -> dict[str, Any]:
    """Return a save's contents, changed so that it sorts as newer than the sort time `order`.

    This sets `clock_lag`, which is 0 unless the clock has been set back.
    """
    lag = min(max(0.0, order + 0.001 - contents["summary"]["updated"]), YEAR_3000)
    return {**contents, "summary": {**contents["summary"], "clock_lag": lag}}


def unpack_summary(raw: bytes) -> Summary:
    """Return the summary in a save file's bytes, without replaying the game."""
    head = SAVE.unpack(raw, until="summary")
    summary = _summary(validated(head, _Head))
    if head["format"] == 1 and summary.score is not None:
        with suppress(CardJungleError):  # Opening the game says what is wrong with it.
            return replace(summary, placing=_placing_in_format_1(raw, summary.score))
    return summary


def _placing_in_format_1(raw: bytes, score: float) -> Placing | None:
    """Work out the player's placing for a finished save of format 1, which does not store it.

    The game is replayed only if it had more than two players and the player did not win outright.
    """
    save = validated(SAVE.unpack(raw), _Save)
    setup, game = _setup(save.setup), game_named(save.game)
    if not (setup.decks and all(isinstance(deck, dict) for deck in setup.decks)):
        raise damaged("its table cannot be laid")
    if len(setup.players) > 2 and score < 1:
        places = places_in(_replayed(game, save))
    else:
        places = [1 + (score == (player.bot is not None)) for player in setup.players]
    changes = [_change(change, setup, len(save.log)) for change in save.history.changes]
    return placing_of(setup, weakest_bots(setup, changes), places)


def unpack_record(raw: bytes) -> Record:
    """Return the game in a save file's bytes, replaying every move to check that it is legal."""
    contents = SAVE.unpack(raw)
    # The head is checked first, so that an unknown game is reported as newer and not as damaged.
    summary = _summary(validated(contents, _Head))
    save = validated(contents, _Save)
    match, history = _replayed(game_named(summary.game), save), save.history
    counts: dict[str, Any] = {count: getattr(history, count) for count in _COUNTS}
    return Record(
        match,
        summary.id,
        parent=history.parent and clean_text(history.parent),
        kind=summary.kind,
        name=summary.name,
        screen=storable_copy(save.screen),
        changes=[_change(change, match.setup, len(match.log)) for change in history.changes],
        checksum=stored_checksum(raw),
        occasion=summary.occasion,
        is_rated=summary.is_rated,
        stand_ins={seat: sorted(at) for seat, at in history.stand_ins},
        **counts,
    )


def renamed(raw: bytes, name: str) -> bytes:
    """Return a save file's bytes with the name in its summary replaced."""
    contents = SAVE.unpack(raw)
    validated(contents, _Head)
    contents["summary"]["name"] = name
    del contents["checksum"]
    return SAVE.pack(contents)


def _summary(head: _Head) -> Summary:
    """Return the checked summary from the start of a save, or raise `SaveError`."""
    if head.game not in GAMES:
        raise NewerError(f"it is of the unknown game '{shorten(head.game)}'; {UPGRADE}")
    if head.summary.kind not in KINDS:
        raise damaged(f"there is no kind of game called '{shorten(head.summary.kind)}'")
    values = {field.name: getattr(head.summary, field.name) for field in fields(StoredSummary)}
    values |= {text: clean_text(values[text]) for text in ("name", "progress", "level")}
    values |= {names: tuple(map(clean_text, values[names])) for names in ("friends", "winners")}
    values["placing"] = head.summary.placing and checked_placing(head.summary.placing)
    return Summary(game=head.game, seed=head.seed, **values)


def _replayed(game: AnyGame, save: _Save) -> AnyMatch:
    """Return the match made by replaying a save's moves under its version of the rules."""
    setup = _setup(save.setup)
    if save.rules > game.rules_version:
        raise NewerError(f"it is played by newer rules of {game.title}; {UPGRADE}")
    if save.rules < game.rules_version:  # The option stays with the match through later saves.
        setup = replace(setup, options={"rules_version": save.rules, **setup.options})
    try:
        limit = game.most_moves(setup.options)
    except SetupError as error:
        raise damaged(f"its table cannot be laid: {error}") from error
    if len(save.log) > limit:
        raise DamagedError(f"it has more moves than {game.title}'s limit of {limit}")
    stage = "its table cannot be laid"
    try:
        match = Match(game, setup, save.seed)
        for number, line in enumerate(save.log, 1):
            stage = f"move {number} cannot be made"
            match.replay(Entry(*line))
    except CardJungleError as error:
        raise damaged(f"{stage}: {error}") from error
    except Exception as error:  # The rules were handed data that no game of ours could produce.
        raise damaged(f"{stage} ({type(error).__name__})") from error
    return match


def _setup(stored: _StoredSetup) -> Setup:
    """Return a save's players, decks and options, checked and with printable names."""
    players = (Player(clean_text(p.name), p.bot and checked_bot(p.bot)) for p in stored.players)
    return Setup(tuple(players), tuple(storable_copy(stored.decks)), storable_copy(stored.options))


def _change(stored: _StoredChange, setup: Setup, moves: int) -> BotChange:
    """Return a stored change of bot. Raise `DamagedError` if its seat or move is impossible."""
    if stored.seat >= len(setup.players) or stored.seat == setup.human:
        raise damaged("a change of difficulty is not for a bot's seat")
    if stored.move > moves:
        raise damaged("a change of difficulty comes after the last move")
    return BotChange(stored.move, stored.seat, checked_bot(stored.bot))
