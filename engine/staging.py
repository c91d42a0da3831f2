"""What a table shows of the run that it belongs to. The rules never read it.

It is kept in the setup's option `staging`, so that a replay shows it long after the run is over.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.setup import Data

_Small = Annotated[int, Meta(ge=0, le=99)]


class Staging(Struct, frozen=True, omit_defaults=True):
    """The run as it stood when a fight began. The default is an ordinary table's."""

    step: _Small = 0
    """The step of the trail at which the fight is, counting from 1."""
    steps: _Small = 0
    lives: _Small = 0
    most_lives: _Small = 0
    hero: str = ""
    """The name of the player's hero, by which a game chooses their face."""
    is_boss: bool = False
    stage: str = ""
    """The name of the boss's stage, by which a game chooses the scenery."""
    second_phase_line: str = ""
    """The words that the boss says as its second phase begins."""
    coins: Annotated[int, Meta(ge=0)] = 0
    """The coins that a win earns."""
    rewards: _Small = 1
    """How many rewards the winner takes."""


def staging_options(staging: Staging) -> Data:
    """Return the setup options that hold the staging."""
    return {"staging": msgspec.to_builtins(staging)}


def read_staging(options: Data) -> Staging:
    """Return a table's staging. It is only decoration, so one that cannot be read is left out."""
    try:
        return msgspec.convert(options.get("staging", {}), Staging)
    except msgspec.ValidationError:
        return Staging()
