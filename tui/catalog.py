"""Finds a game's `GameUI` by the game's name."""

import tomllib
from importlib.resources import files
from typing import Any

from engine.catalog import look_up, package_of
from tui.game_ui import GameUI


def ui_for(game: str) -> GameUI:
    ui: GameUI = look_up("tui", game, "ui:UI")
    return ui


def game_data(name: str, file: str) -> dict[str, Any]:
    """What a TOML file beside a game's screens holds."""
    return tomllib.loads((files(package_of("engine", name)) / f"{file}.toml").read_text("utf-8"))
