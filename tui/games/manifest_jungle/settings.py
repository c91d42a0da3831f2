"""What Manifest Jungle keeps in the settings, and its rows on the settings page."""

from contextlib import suppress

from engine.errors import SetupError
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import Half, from_rows
from saves.settings import Settings
from tui.host import Host
from tui.widgets.menu import MenuItem, option_item

_DRAWS = {False: "Draw by itself", True: "Ask me"}


def settings_items(host: Host) -> list[MenuItem]:
    def change(asks: bool) -> None:
        host.remember(GAME.name, "ask-to-draw", asks)

    about = "The draw that begins a turn is optional, though seldom worth declining."
    now = asks_to_draw(host.settings)
    return [option_item("Reserve cards", list(_DRAWS), now, change, about, _DRAWS.__getitem__)]


def asks_to_draw(settings: Settings) -> bool:
    """Whether the player wants to be asked before the optional draw of a turn (M7)."""
    return settings.game(GAME.name).remembered.get("ask-to-draw") is True


def last_map(settings: Settings) -> Half | None:
    with suppress(SetupError):
        return from_rows(settings.game(GAME.name).remembered.get("map"))
    return None
