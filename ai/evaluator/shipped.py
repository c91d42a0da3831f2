"""Loads the trained network weights that come with each game. `make train` writes them."""

import zlib
from functools import cache
from typing import TYPE_CHECKING

from ai.catalog import folder_of
from ai.evaluator.features import Evaluator
from engine.catalog import GAMES

if TYPE_CHECKING:
    from ai.evaluator.network import Network


def file_name(game: str, rule_set: str = "") -> str:
    """Return the name of the file that holds the network weights for a game and rule set."""
    return f"{game}-{rule_set}.npz" if rule_set else f"{game}.npz"


@cache
def evaluator_for(game: str, rule_set: str = "") -> Evaluator:
    """Return the function that gives winning chances by the game's trained network."""
    return network_for(game, rule_set).chances


def network_for(game: str, rule_set: str = "") -> "Network":
    """Load the game's trained network."""
    from ai.evaluator.network import Network  # This imports numpy, which is slow to load.

    with (folder_of(game) / "weights" / file_name(game, rule_set)).open("rb") as file:
        return Network.load(file)


@cache
def weights_checksum() -> int:
    """Return a checksum of every game's weights, which changes when any network is retrained."""
    folders = [folder for game in GAMES if (folder := folder_of(game) / "weights").is_dir()]
    every = sorted((file for each in folders for file in each.iterdir()), key=lambda f: f.name)
    return zlib.crc32(b"".join(file.read_bytes() for file in every if file.name.endswith(".npz")))
