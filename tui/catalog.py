"""Each game's `GameUI`, by the game's name. A game is imported when it is first asked for."""

import tomllib
from importlib.resources import files
from typing import Any

from engine.catalog import look_up
from tui.game_ui import GameUI

GAME_UIS = {
    "jungle-brawl": "tui.games.jungle_brawl.ui:UI",
    "manifest-jungle": "tui.games.manifest_jungle.ui:UI",
    "brawl": "tui.games.brawl.ui:UI",
}


def ui_for(game: str) -> GameUI:
    ui: GameUI = look_up(GAME_UIS, game)
    return ui


def game_data(name: str, file: str) -> dict[str, Any]:
    """What a TOML file beside a game's screens holds."""
    package = GAME_UIS[name].rpartition(".")[0]
    return tomllib.loads((files(package) / f"{file}.toml").read_text("utf-8"))
