"""Each game's `GameUI`, by the game's name. A game is imported when it is first asked for."""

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
