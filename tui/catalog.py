"""Finds a game's `GameUI` by the game's name."""

from engine.catalog import look_up
from tui.game_ui import GameUI


def ui_for(game: str) -> GameUI:
    ui: GameUI = look_up("tui", game, "ui:UI")
    return ui
