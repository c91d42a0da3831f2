"""Where the player's files are: the system's folders, and paths that a person gives."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

_WINDOWS = os.name == "nt"
_FILE_URL = re.compile(r"file:(?://(?:localhost)?(?=/))?(/.*)", re.IGNORECASE | re.DOTALL)


class Folders(NamedTuple):
    data: Path
    settings: Path
    cache: Path


def system_folders() -> Folders:
    """The folders that the system sets aside for us, or else the one in `CARDJUNGLE_HOME`."""
    if chosen := os.environ.get("CARDJUNGLE_HOME"):
        home = typed_path(chosen)
        with suppress(OSError):  # There is no working directory.
            home = home.absolute()
        return Folders(home, home, home / "cache")
    from platformdirs import PlatformDirs

    system = PlatformDirs("cardjungle", appauthor=False)
    return Folders(system.user_data_path, system.user_config_path, system.user_cache_path)


def typed_path(text: str) -> Path:
    """The path that someone means by what they typed, pasted or dropped on the terminal.

    A name may really hold quotes, backslashes or a last space, so a reading that exists wins.
    """
    trimmed = text.strip() or text
    unquoted = _unquoted(text) or trimmed
    spellings = (os.path.expanduser(text), text, os.path.expanduser(trimmed))  # noqa: PTH111
    readings = [*map(Path, spellings), Path(os.path.expanduser(_without_url(unquoted)))]  # noqa: PTH111
    existing = (path for path in readings if os.path.lexists(path))
    in_existing_folder = (path for path in reversed(readings) if os.path.lexists(path.parent))
    return next(existing, None) or next(in_existing_folder, readings[-1])


def _unquoted(text: str) -> str:
    """Undoes the quotes or backslashes with which a terminal protects a path from the shell."""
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
    if not (url := _FILE_URL.fullmatch(text)):
        return text
    path = unquote(url[1], errors="surrogateescape")
    return re.sub(r"\A/(?=[A-Za-z]:)", "", path) if _WINDOWS else path
