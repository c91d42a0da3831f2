"""What this game keeps in the settings."""

from contextlib import suppress

from engine.errors import SetupError
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import Half, from_rows
from saves.settings import Settings


def asks_to_draw(settings: Settings) -> bool:
    """M7."""
    return settings.game(GAME.name).remembered.get("ask-to-draw") is True


def last_map(settings: Settings) -> Half | None:
    with suppress(SetupError):
        return from_rows(settings.game(GAME.name).remembered.get("map"))
    return None
