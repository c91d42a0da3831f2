"""The map halves that the builder offers: ready-made shapes, the bots' designs, and saved ones."""

from random import Random
from typing import NamedTuple

from ai.games.manifest_jungle.bots import stock
from engine.games.manifest_jungle.mapmaker import make_half
from engine.games.manifest_jungle.maps import Half
from saves.settings import Settings
from tui.games.manifest_jungle.settings import kept_halves, last_map


class MapPreset(NamedTuple):
    """An entry in the map builder's list: a style of map half to generate, or a stored half."""

    name: str
    about: str
    kind: str = ""
    """The name of the style of map half to generate, such as "maze", or "" if `half` is given."""
    half: Half | None = None
    """The spaces of a map half that the player made earlier, or None if one is to be generated."""
    is_kept: bool = False
    """Whether this is a map half that the player saved by name, and so may delete."""

    def make(self, size: int, rng: Random, other: Half | None) -> Half:
        """Return the preset's stored half of the map, or else generate one of `size` spaces.

        A generated half connects with `other`, the opponent's half, if that has been built.
        """
        if self.half is not None:
            return self.half
        if designs := [design.half for design in stock.stock_halves() if design.kind == self.kind]:
            return stock.fit_half(designs, size, rng, other)
        return make_half(self.kind, size, rng, other)


READY_MADE = (
    MapPreset("Clearing", "A ragged clearing, for a brisk game.", "compact"),
    MapPreset("Maze", "Narrow ways, where one unit can hold up many.", "maze"),
    MapPreset("Fortress", "A keep behind a wall with few gates.", "fortress"),
    MapPreset("Open ground", "Nothing to hide behind: numbers and speed count.", "open"),
    MapPreset("Gates", "Few ways in. Hard and Expert build these.", stock.GATES),
    MapPreset("Loop", "Two ways round. Hard and Expert build these.", stock.LOOP),
    MapPreset("Long way round", "A long walk in. Hard and Expert build these.", stock.LONG_WAY),
)


def presets(settings: Settings) -> list[MapPreset]:
    """Return the map halves to offer: ready-made styles, the last one played, and saved ones."""
    last, about = last_map(settings), "The half that you played with last time."
    return [
        *READY_MADE,
        *([MapPreset("Your last map", about, half=last)] if last else []),
        *(kept_preset(name, half) for name, half in kept_halves(settings).items()),
    ]


def kept_preset(name: str, half: Half) -> MapPreset:
    """Return the list entry for a half of the map that the player has saved under that name."""
    return MapPreset(name, f"Your own: {name}", half=half, is_kept=True)
