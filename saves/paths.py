"""Finds the folders for the player's files, and interprets paths that a person types."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from saves.old_folders import copy_once

_WINDOWS = os.name == "nt"
_FILE_URL = re.compile(r"file:(?://(?:localhost)?(?=/))?(/.*)", re.IGNORECASE | re.DOTALL)


class Folders(NamedTuple):
    """The folders that hold the player's data, settings and cached files."""

    data: Path
    settings: Path
    cache: Path


def system_folders() -> Folders:
    """Return the system's usual folders for this program, or those in `CARDJUNGLE_HOME` if set."""
    if chosen := os.environ.get("CARDJUNGLE_HOME"):
        home = typed_path(chosen)
        with suppress(OSError):  # There is no working directory.
            home = home.absolute()
        return Folders(home, home, home / "cache")
    if sys.platform == "darwin":
        return _mac_folders()
    from platformdirs import PlatformDirs

    system = PlatformDirs("cardjungle", appauthor=False)
    return Folders(system.user_data_path, system.user_config_path, system.user_cache_path)


def _mac_folders() -> Folders:
    """Return the folders in `~/Library`, with the files that earlier releases kept elsewhere.

    Those releases asked platformdirs, only some versions of which heed the XDG variables on macOS.
    """
    library = Path.home() / "Library"
    home = library / "Application Support" / "cardjungle"

    def gathered_from(variable: str) -> Path:
        old = Path(os.environ.get(variable, "").strip(), "cardjungle")
        if old.is_absolute():
            try:
                copy_once(old, home)
            except OSError:  # The files must not seem lost. The next start tries again.
                return old
        return home

    cache = library / "Caches" / "cardjungle"
    return Folders(gathered_from("XDG_DATA_HOME"), gathered_from("XDG_CONFIG_HOME"), cache)


def typed_path(text: str) -> Path:
    """Return the path meant by text that was typed, pasted or dropped on the terminal.

    Quotes, backslash escapes, `~` and `file:` URLs are understood. A name may really contain such
    characters, so an interpretation that names an existing file is preferred.
    """
    trimmed = text.strip() or text
    unquoted = _unquoted(text) or trimmed
    spellings = (os.path.expanduser(text), text, os.path.expanduser(trimmed))  # noqa: PTH111
    readings = [*map(Path, spellings), Path(os.path.expanduser(_without_url(unquoted)))]  # noqa: PTH111
    existing = (path for path in readings if os.path.lexists(path))
    in_existing_folder = (path for path in reversed(readings) if os.path.lexists(path.parent))
    return next(existing, None) or next(in_existing_folder, readings[-1])


def _unquoted(text: str) -> str:
    """Return the text without the quotes or backslashes that a terminal puts in a dropped path."""
    trimmed = text.strip()
    if quoted := re.fullmatch(r"""(['"])(.*)\1""", trimmed, re.DOTALL):
        with suppress(ValueError):
            if not _WINDOWS and len(words := shlex.split(trimmed)) == 1:
                return words[0]
        return quoted[2]
    if _WINDOWS:  # There a backslash separates folders.
        return trimmed
    return re.sub(r"\\([^0-9A-Za-z])|\s+\Z", r"\1", text.lstrip())


def _without_url(text: str) -> str:
    """Return the path in a `file:` URL, or the text unchanged if it is not such a URL."""
    if not (url := _FILE_URL.fullmatch(text)):
        return text
    path = unquote(url[1], errors="surrogateescape")
    return re.sub(r"\A/(?=[A-Za-z]:)", "", path) if _WINDOWS else path
