"""A record as the contents of a `*.cjsave` file, and back. docs/saves.md lists the fields."""

from dataclasses import asdict, replace
from typing import Any

from engine.catalog import GAMES, game_named
from engine.errors import CardJungleError
from engine.game import AnyGame
from engine.match import AnyMatch, Entry, Match
from engine.setup import Data, Player, Setup
from engine.text import shorten
from saves.envelope import UPGRADE, Envelope, checksum_in, field, malformed, plain, read_bot
from saves.errors import DamagedError, NewerError
from saves.record import FACES, KINDS, Change, Record, Summary

SAVE = Envelope("save", magic="cardjungle save", version=1)
_COUNTS = ("elapsed_ms", "undos", "hints", "reloads")
_YEAR_3000 = 32_503_680_000  # Windows cannot show a later date.


def contents_of(record: Record) -> dict[str, Any]:
    """The record as it is now, sharing nothing that will change, so another thread may write it."""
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
        },
        "screen": plain(record.screen),
        "setup": {
            "players": [asdict(player) for player in match.setup.players],
            "decks": match.setup.decks,
            "options": plain(match.setup.options),
        },
        "log": [(int(ms), seat, move, automatic) for ms, seat, move, automatic in match.log],
    }


def summary_in(raw: bytes) -> Summary:
    return _summary(SAVE.open(raw, until="summary"))


def record_in(raw: bytes) -> Record:
    contents = SAVE.open(raw)
    summary = _summary(contents)
    history = field(contents, "history", dict)
    match = _match(game_named(summary.game), contents)
    counts: dict[str, Any] = {count: max(0, field(history, count, int)) for count in _COUNTS}
    return Record(
        match,
        summary.id,
        parent=None if history.get("parent") is None else field(history, "parent", str),
        kind=summary.kind,
        name=summary.name,
        screen=plain(field(contents, "screen", dict)),
        changes=[_change(change, match.setup) for change in field(history, "changes", list)],
        checksum=checksum_in(raw),
        **counts,
    )


def renamed(raw: bytes, name: str) -> bytes:
    """The same file under another name, with no need to replay it."""
    contents = SAVE.open(raw)
    field(contents, "summary", dict)["name"] = name
    del contents["checksum"]
    return SAVE.seal(contents)


def _summary(contents: Data) -> Summary:
    data = field(contents, "summary", dict)
    summary = Summary(
        id=field(data, "id", str),
        game=field(contents, "game", str),
        kind=field(data, "kind", str),
        name=field(data, "name", str),
        updated=field(data, "updated", float),
        progress=field(data, "progress", str),
        level=field(data, "level", str),
        players=field(data, "players", int),
        moves=field(data, "moves", int),
        finished=field(data, "finished", bool),
        score=None if data.get("score") is None else field(data, "score", float),
        helped=field(data, "helped", bool),
        dice=tuple(field(data, "dice", list)),
        seed=field(contents, "seed", int),
    )
    if summary.game not in GAMES:
        raise NewerError(f"it is of the unknown game '{shorten(summary.game)}'; {UPGRADE}")
    if not (
        summary.id.isascii()
        and summary.id.isalnum()  # It becomes a file name.
        and len(summary.id) == 16
        and summary.kind in KINDS
        and 0 <= summary.updated < _YEAR_3000
        and summary.players > 0
        and 0 <= (summary.score or 0) <= 1
        and len(summary.dice) == len(FACES)
        and all(type(rolls) is int and rolls >= 0 for rolls in summary.dice)
    ):
        raise malformed("its summary makes no sense")
    return summary


def _match(game: AnyGame, contents: Data) -> AnyMatch:
    setup = _setup(field(contents, "setup", dict))
    rules = field(contents, "rules", int)
    if rules > game.rules_version:
        raise NewerError(f"it is played by newer rules of {game.title}; {UPGRADE}")
    if rules < game.rules_version:  # The option stays with the match, however often it is saved.
        setup = replace(setup, options={"rules_version": rules, **setup.options})
    lines = field(contents, "log", list)
    if len(lines) > game.move_limit:
        raise DamagedError(f"it has more moves than {game.title}'s limit of {game.move_limit}")
    log = [_entry(line) for line in lines]
    stage = "its table cannot be laid"
    try:
        match = Match(game, setup, field(contents, "seed", int))
        for number, entry in enumerate(log, 1):
            stage = f"move {number} cannot be made"
            match.replay(entry)
    except CardJungleError as error:
        raise malformed(f"{stage}: {error}") from error
    except Exception as error:  # The rules were handed data that no game of ours could produce.
        raise malformed(f"{stage} ({type(error).__name__})") from error
    return match


def _setup(data: Data) -> Setup:
    players = tuple(
        Player(field(player, "name", str), read_bot(player.get("bot")))
        for player in field(data, "players", list)
    )
    decks = tuple(plain(field(data, "decks", list)))
    return Setup(players, decks, plain(field(data, "options", dict)))


def _entry(line: object) -> Entry:
    match line:
        case [int(ms), int(seat), str(move), bool(automatic)]:
            return Entry(ms, int(seat), move, automatic)
    raise malformed("a line of its log is not a move")


def _change(data: Any, setup: Setup) -> Change:
    move, seat = field(data, "move", int), field(data, "seat", int)
    bot = read_bot(data.get("bot"))
    if bot is None or move < 0 or seat not in range(len(setup.players)):
        raise malformed("a change of difficulty makes no sense")
    if setup.players[seat].bot is None:
        raise malformed("a change of difficulty is for the player's own seat")
    return Change(move, seat, bot)
