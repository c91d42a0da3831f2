"""Reads and writes the numbers that are measured or fitted for a game.

Each is a JSON file in the game's folder `measured`, and a command writes each file.
"""

from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.catalog import package_of

Value = TypeVar("Value")


def read_measured(game: str, name: str, schema: type[Value]) -> Value | None:
    """Return the value in the game's `measured/NAME.json`, or None if there is no such file."""
    path = _path(game, name)
    return msgspec.json.decode(path.read_bytes(), type=schema) if path.is_file() else None


def write_measured(game: str, name: str, value: object) -> None:
    """Write the value as JSON to the game's `measured/NAME.json`, in the source tree."""
    path = _path(game, name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n")


def _path(game: str, name: str) -> Path:
    """Return the path of the JSON file that holds one set of a game's measured or fitted numbers,
    such as its bots' win rates."""
    return Path(str(files(package_of("ai", game)))) / "measured" / f"{name}.json"
