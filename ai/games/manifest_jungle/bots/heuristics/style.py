"""The weights that the rule-based bot plays by. The search makes its plans by varying them."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Style:
    """Weights are in the units of `unit_values.worth`."""

    guards: int = 1
    """How many units stay by the portal that the opponent needs, while that is in doubt."""
    pace: float = 0.4
    """What a step towards a unit's goal is worth."""
    caution: float = 0.8
    """How much it minds standing where a stronger enemy can attack."""
    fear: float = 1.0
    """How much its own losses weigh against the enemy's."""
    thrift: float = 0.9
    """What a card must gain to be worth playing."""
    merging: float = 1.5
    """What a merge is worth."""
    steadiness: float = 0.0
    """How much it minds taking back the step just made. With any, it never deserts."""
    shuns_traps: bool = True
    """Whether a lone unit keeps out of the range of an enemy who outmatches it."""
    detours: bool = False
    """Whether it finds its way round enemies, which is too slow for rollouts."""
    camps: bool = False
    """Whether its guards stay home whatever happens."""


ROLLOUT: Final = Style()
"""How both sides play in a rollout."""
NORMAL: Final = Style(detours=True)


def style_for(aggression: float) -> Style:
    return Style(
        guards=2 if aggression < 0.25 else 1 if aggression <= 0.75 else 0,
        caution=2 * ROLLOUT.caution * (1 - aggression),
        fear=ROLLOUT.fear * (1.5 - aggression),
        detours=True,
    )
