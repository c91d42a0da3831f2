"""The halves to start from: ready-made shapes, the opponents' stock, and the player's own."""

from random import Random
from typing import NamedTuple

from ai.games.manifest_jungle.bots import stock
from engine.games.manifest_jungle.mapmaker import make_half
from engine.games.manifest_jungle.maps import Half
from saves.settings import Settings
from tui.games.manifest_jungle.settings import kept_halves, last_map


class Preset(NamedTuple):
    name: str
    about: str
    kind: str = ""
    """A style of the mapmaker's, or a kind in the stock. Each use gives another half."""
    half: Half | None = None
    """In place of a kind, one of the player's."""
    is_kept: bool = False
    """Whether the player has kept it under that name."""

    def make(self, size: int, rng: Random, other: Half | None) -> Half:
        if self.half is not None:
            return self.half
        if designs := [design.half for design in stock.stock_halves() if design.kind == self.kind]:
            return stock.fit_half(designs, size, rng, other)
        return make_half(self.kind, size, rng, other)


READY_MADE = (
    Preset("Clearing", "A ragged clearing, for a brisk game.", "compact"),
    Preset("Maze", "Narrow ways, where one unit can hold up many.", "maze"),
    Preset("Fortress", "A keep behind a wall with few gates.", "fortress"),
    Preset("Open ground", "Nothing to hide behind: numbers and speed count.", "open"),
    Preset("Gates", "Few ways in. Hard and Expert build these.", stock.GATES),
    Preset("Loop", "Two ways round. Hard and Expert build these.", stock.LOOP),
    Preset("Long way round", "A long walk in. Hard and Expert build these.", stock.LONG_WAY),
)


def presets(settings: Settings) -> list[Preset]:
    last, about = last_map(settings), "The half that you played with last time."
    return [
        *READY_MADE,
        *([Preset("Your last map", about, half=last)] if last else []),
        *(kept(name, half) for name, half in kept_halves(settings).items()),
    ]


def kept(name: str, half: Half) -> Preset:
    return Preset(name, f"Your own: {name}", half=half, is_kept=True)
