"""Finds the files in the player's `bots` folder. It never opens them."""

from contextlib import suppress
from pathlib import Path

from engine.errors import SetupError
from engine.setup import is_bot_file
from engine.text import printable, shorten
from saves.store import Store


def bots_folder(store: Store) -> Path:
    return store.home / "bots"


def own_bots(store: Store) -> dict[str, Path]:
    """Return the files of the player's bots, by the names under which saves hold them."""
    with suppress(OSError):
        paths = sorted(bots_folder(store).iterdir(), key=lambda path: path.name.casefold())
        files = (path for path in paths if is_bot_file(path.name) and path.is_file())
        return {printable(file.name): file for file in files if not file.name.startswith(".")}
    return {}


def find_bot(store: Store, name: str) -> Path:
    """Return the file of the player's bot with that name, in any case, or raise `SetupError`.

    The name may come from someone else's save, so it is only compared with the names in the folder,
    and is never used as a path.
    """
    bots = own_bots(store)
    alike = (file for each, file in bots.items() if each.casefold() == printable(name).casefold())
    if file := bots.get(name) or next(alike, None):
        return file
    raise SetupError(f"{shorten(name)}: there is no such bot in {bots_folder(store)}")
