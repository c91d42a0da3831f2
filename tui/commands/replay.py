"""`cardjungle replay`: prints a stored game's moves, keeping an unfinished game's secrets."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from engine.match import AnyMatch, Entry, Match
from engine.setup import ONLOOKER, Seat
from engine.text import count, printable, shorten
from saves.errors import SaveError
from saves.paths import typed_path
from saves.record import Record
from saves.store import Store
from tui.play.listings import stand_in_news
from tui.play.tables import shown_code


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=typed_path, metavar="FILE", help="a .cjsave file")
    parser.add_argument("--json", action="store_true", help="print the moves as JSON")


def run(args: argparse.Namespace) -> int:
    """Print the moves of a saved game as text or JSON, and return exit status 0."""
    record = read_game(args.file)
    match, code = record.match, shown_code(record)
    viewer = ONLOOKER if match.setup.is_among_friends else match.setup.human
    viewer = None if match.outcome else viewer
    print(
        _as_json(match, viewer, code) if args.json else "\n".join(_transcript(record, viewer, code))
    )
    return 0


def read_game(path: Path) -> Record:
    """Read a save. If it is damaged, the `SaveError` names any good previous copy."""
    store = Store()
    try:
        return store.read(path)
    except SaveError as error:
        if previous := store.previous_copy(path):
            raise SaveError(f"{error}; its previous good copy is {previous.path}") from error
        raise


def _as_json(match: AnyMatch, viewer: Seat | None, code: str | None) -> str:
    """Return the game's players, result and moves as JSON, hiding what `viewer` did not see."""
    return json.dumps(
        {
            "game": match.game.name,
            "finished": match.outcome is not None,
            "code": code,
            "players": match.setup.names,
            "winners": match.outcome.winners if match.outcome else [],
            "moves": [{"seat": e.seat, "move": _move_as_seen(match, e, viewer)} for e in match.log],
        }
    )


def _transcript(record: Record, viewer: Seat | None, code: str | None) -> Iterator[str]:
    """Yield the lines of the game as the seat `viewer` saw it. A viewer of None sees all."""
    match = record.match
    names = [shorten(name) for name in match.setup.names]
    replayed = Match(match.game, match.setup, match.seed)

    def event_lines(since: int) -> Iterator[str]:
        lines = (printable(event.tell(names)) for event in replayed.events(viewer, since))
        return (f"        {line}" for line in lines if line)

    levels = [f" ({shorten(p.bot.level)})" if p.bot else "" for p in match.setup.players]
    yield f"{match.game.title}: {', '.join(map(str.__add__, names, levels))}"
    if code:
        yield f"Deal code: {code}"
    yield from event_lines(0)
    news = stand_in_news(record)
    for number, entry in enumerate(match.log, 1):
        for seat in match.seats:
            if record.left_at(seat) == number - 1:
                yield f"        {names[seat]} resigned, and a bot played on."
                names[seat] = shorten(record.players[seat].name)
        if number - 1 in news:
            yield f"        {news[number - 1]}"
        replayed.replay(entry)
        yield f"{number:>4}. {names[entry.seat]}: {_move_as_seen(match, entry, viewer)}"
        yield from event_lines(number)
    if outcome := match.outcome:
        winners = ", ".join(names[seat] for seat in outcome.winners)
        player, ending = match.setup.human, outcome.reason
        if player is not None:
            ending = match.game.tell_ending(match.view(player), outcome, names)
        yield f"{'Drawn between' if outcome.is_draw else 'Won by'} {winners}. {ending}"
    else:
        yield f"Unfinished after {count(len(match.log), 'move')}: hidden cards are not shown."


def _move_as_seen(match: AnyMatch, entry: Entry, viewer: Seat | None) -> str:
    """Return the move's notation, without anything in it that is secret from `viewer`."""
    return entry.move if viewer in (None, entry.seat) else match.game.mask(entry.move)
