"""What Manifest Jungle keeps in the settings, and its rows on the settings page."""

from collections.abc import Callable
from contextlib import suppress

from engine.errors import SetupError
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import Half, from_rows, to_rows
from engine.setup import SEEDS, Data
from engine.text import fold
from saves.settings import Edit, Settings, remembering
from saves.validation import clean_text
from tui.host import Host
from tui.widgets.menu import MenuItem, option_item

_WAITING_SEEDS = {False: "waiting-seed", True: "waiting-rated-seed"}
"""Where the next seed is kept. A rated game has its own, or a casual game would buy a new draw."""

_DRAWS = {False: "Draw by itself", True: "Ask me"}


def settings_items(host: Host) -> list[MenuItem]:
    """Return the game's row for the settings page: whether to ask before each turn's card draw."""

    def change(asks: bool) -> None:
        host.change_settings(remembering(GAME.name, "ask-to-draw", asks))

    about = "The draw that begins a turn is optional, though seldom worth declining."
    now = asks_to_draw(host.settings)
    return [option_item("Reserve cards", list(_DRAWS), now, change, about, _DRAWS.__getitem__)]


def asks_to_draw(settings: Settings) -> bool:
    """Return whether the player wants to be asked before the optional draw that begins a turn."""
    return settings.game(GAME.name).remembered.get("ask-to-draw") is True


def last_map(settings: Settings) -> Half | None:
    """Return the half of the map that the player last played with, or None if none is stored."""
    with suppress(SetupError):
        return from_rows(settings.game(GAME.name).remembered.get("map"))
    return None


def waiting_seed(change_settings: Callable[[Edit], object], is_rated: bool, fresh: int) -> int:
    """Return the seed that was drawn but not yet dealt from. If there is none, store `fresh`."""
    seed, key = fresh, _WAITING_SEEDS[is_rated]

    # Only an edit sees the settings as they are on disk, where another window may have dealt.
    def keep(settings: Settings) -> Settings:
        nonlocal seed
        stored = settings.game(GAME.name).remembered.get(key)
        seed = stored if isinstance(stored, int) and 0 <= stored < SEEDS else fresh
        return settings.remembering(GAME.name, key, seed)

    change_settings(keep)
    return seed


def remember_deal(half: Half | None, seed: int, settings: Settings) -> Settings:
    """Return the settings with any half as the last map, and this seed no longer waiting."""
    for key in _WAITING_SEEDS.values():
        if settings.game(GAME.name).remembered.get(key) == seed:
            settings = settings.remembering(GAME.name, key, None)
    return settings.remembering(GAME.name, "map", to_rows(half)) if half else settings


def kept_halves(settings: Settings) -> dict[str, Half]:
    """Return the halves of the map that the player has saved, by name in alphabetical order."""
    halves = {}
    for name, rows in _kept_rows(settings).items():
        with suppress(SetupError):
            halves[clean_text(str(name))] = from_rows(rows)
    return dict(sorted(halves.items(), key=lambda item: fold(item[0])))


def keep_half(name: str, half: Half | None, settings: Settings) -> Settings:
    """Return the settings with a half of the map saved under the name, or removed if it is None."""
    others = {other: rows for other, rows in _kept_rows(settings).items() if other != name}
    halves = {**others, name: to_rows(half)} if half else others
    return settings.remembering(GAME.name, "halves", halves)


def _kept_rows(settings: Settings) -> Data:
    """Return the player's saved map halves by name, as the raw rows of text in the settings."""
    stored = settings.game(GAME.name).remembered.get("halves")
    return stored if isinstance(stored, dict) else {}
