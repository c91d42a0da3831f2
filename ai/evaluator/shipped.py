"""Loads the trained network weights that come with each game. `make train` writes them."""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from ai.catalog import folder_of
from ai.evaluator.features import Evaluator, FeaturesOrScore
from engine.catalog import GAMES

if TYPE_CHECKING:
    from ai.evaluator.network import Network


def file_name(game: str, rule_set: str = "", with_charms: bool = False) -> str:
    """Return the name of the file that holds the network weights for a game and rule set."""
    return "-".join(filter(None, (game, rule_set, "charms" if with_charms else ""))) + ".npz"


@cache
def evaluator_for(game: str, rule_set: str = "") -> Evaluator:
    """Return the function that gives winning chances by the game's trained networks.

    Tables with charms have a network of their own, which is loaded when it is first needed.
    """
    networks = {False: network_for(game, rule_set)}

    def chances(positions: Sequence[FeaturesOrScore]) -> list[float]:
        with_charms = False
        for position in positions:
            if not isinstance(position, float):
                with_charms = position.with_charms
                break
        if with_charms not in networks:
            networks[with_charms] = network_for(game, rule_set, with_charms)
        return networks[with_charms].chances(positions)

    return chances


def network_for(game: str, rule_set: str = "", with_charms: bool = False) -> "Network":
    """Load one of the game's trained networks."""
    from ai.evaluator.network import Network  # This imports numpy, which is slow to load.

    with (folder_of(game) / "weights" / file_name(game, rule_set, with_charms)).open("rb") as file:
        return Network.load(file)


@cache
def weights_checksum() -> int:
    """Return a checksum of every game's weights, which changes when any network is retrained."""
    folders = [folder for game in GAMES if (folder := folder_of(game) / "weights").is_dir()]
    every = sorted((file for each in folders for file in each.iterdir()), key=lambda f: f.name)
    return zlib.crc32(b"".join(file.read_bytes() for file in every if file.name.endswith(".npz")))
