"""Jungle Brawl's row on the settings page."""

from engine.games.jungle_brawl.game import GAME
from saves.settings import Edit, Settings, remembering
from tui.host import Host
from tui.widgets.menu import MenuItem, option_item

_KEY = "forced-moves-wait"


def forced_moves_wait(settings: Settings) -> bool:
    """Return whether the player has asked to press a key even when they have only one move."""
    return settings.game(GAME.name).remembered.get(_KEY) is True


def making_forced_moves_wait(waits: bool) -> Edit:
    return remembering(GAME.name, _KEY, waits)


def settings_items(host: Host) -> list[MenuItem]:
    return [
        option_item(
            "Forced moves",
            [False, True],
            forced_moves_wait(host.settings),
            lambda waits: host.change_settings(making_forced_moves_wait(waits)),
            "Whether your only move is made for you, and a match's next game dealt.",
            lambda waits: "Wait for a key" if waits else "Automatic",
        )
    ]
