"""Brawl's rows on the settings page."""

from ai.strength.rating import HUMAN_SPEED
from engine.games.brawl.game import GAME
from engine.games.brawl.state import SEATS
from saves.settings import Settings, remembering
from tui.games.brawl.input.clusters import cluster_of, keys_for_two
from tui.games.brawl.input.lane_keys import PRESETS, ROW_LENGTH, lane_keys
from tui.games.brawl.key_pages import ClustersPage, LaneKeysPage
from tui.host import Host
from tui.widgets.menu import MenuItem, option_item


def clock_waits(settings: Settings) -> bool:
    """Return whether the player has asked for an expedition's clock to wait for them."""
    return settings.game(GAME.name).remembered.get("clock_waits") is True


def settings_items(host: Host) -> list[MenuItem]:
    """Return Brawl's rows for the settings page: the keys, and the expedition's clock."""
    keys = lane_keys(host.settings)
    names = {preset: name for name, preset in PRESETS.items()}
    return [
        option_item(
            "Keyboard",
            list(names),
            keys,
            lambda preset: host.change_settings(remembering(GAME.name, "keys", preset.keys)),
            "Puts your side of the lanes on the home row, and the opponent's on the row above.",
            lambda chosen: names.get(chosen, "Your own"),
        ),
        MenuItem(
            "Lane keys",
            f"{keys.keys[:ROW_LENGTH]}  {keys.keys[ROW_LENGTH:]}",
            "Change any single key.",
            lambda: host.push_screen(LaneKeysPage()),
        ),
        MenuItem(
            "Keys for two",
            "  ".join(cluster_of(seat, keys_for_two(host.settings)).lane_keys for seat in SEATS),
            "Change the cluster of keys that each of two people has under Colours.",
            lambda: host.push_screen(ClustersPage()),
        ),
        option_item(
            "Expedition clock",
            [False, True],
            clock_waits(host.settings),
            lambda waits: host.change_settings(remembering(GAME.name, "clock_waits", waits)),
            f"A clock that waits stops {HUMAN_SPEED} s into each card, so you can take your time.",
            lambda waits: "Waits for you" if waits else "Runs",
        ),
    ]
