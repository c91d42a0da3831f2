"""The weights that come with the games. `make train` makes them."""

import zlib
from functools import cache
from importlib.resources import files

from ai.evaluator.features import Evaluator


def file_name(game: str, rule_set: str = "") -> str:
    return f"{game}-{rule_set}.npz" if rule_set else f"{game}.npz"


@cache
def evaluator_for(game: str, rule_set: str = "") -> Evaluator:
    from ai.evaluator.network import Network  # Only a process that evaluates pays for numpy.

    with (files("ai.evaluator") / "weights" / file_name(game, rule_set)).open("rb") as file:
        return Network.load(file).chances


@cache
def weights_checksum() -> int:
    every = sorted((files("ai.evaluator") / "weights").iterdir(), key=lambda file: file.name)
    return zlib.crc32(b"".join(file.read_bytes() for file in every if file.name.endswith(".npz")))
