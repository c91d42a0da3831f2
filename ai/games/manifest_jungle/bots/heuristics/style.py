"""The weights that the rule-based bot plays by. The search varies them to get different plans."""

from dataclasses import dataclass, replace
from typing import Final


@dataclass(frozen=True, slots=True)
class Style:
    """The weights and switches that set how the rule-based bot plays.

    Scores are heuristic points, on the same scale as a unit's value in `unit_values`.
    """

    guards: int = 1
    """How many units stay back to block the portal that the opponent must reach."""
    step_value: float = 0.4
    """The heuristic score for moving a unit one full move nearer to the portal that it aims for."""
    caution: float = 0.8
    """The weight of the penalty for standing where an enemy has a good attack."""
    loss_weight: float = 1.0
    """The weight of the bot's own losses in an attack, where the enemy's losses weigh 1."""
    card_threshold: float = 0.9
    """The heuristic gain that a card must exceed to be played."""
    merge_value: float = 1.5
    """The heuristic score for a move that puts a rider on a mount."""
    daft_penalty: float = 0.0
    """The penalty for a daft step, such as one back to the space that a unit has just left.

    Any value above 0 also keeps a side's last unit standing on the portal that the opponent must
    reach, if leaving would let the opponent get to a portal first.
    """
    avoids_death_traps: bool = True
    """Whether a unit without help keeps out of the range of a far stronger enemy."""
    detours: bool = False
    """Whether units plan routes round enemies, which is too slow for rollouts."""
    camps: bool = False
    """Whether every unit stays back to block the opponent's portal, and none tries to win."""
    cards_held_back: int = 0
    """How many field cards the bot keeps in hand, to place them once the enemy has marched past.

    While it keeps any, its units stay back to block the opponent's portal.
    """


ROLLOUT: Final = Style()
"""The rule-based bot's weights for both sides in a simulated game (rollout), chosen for speed."""
NORMAL: Final = Style(detours=True)
"""The weights with which the rule-based bot plays at the Normal difficulty level."""
_RUSH: Final = Style(guards=0, step_value=5.0, caution=0.0, avoids_death_traps=False)
SNAKE: Final = "snake"
SPARRING: Final = {
    "rush": _RUSH,
    "camper": Style(guards=99, camps=True),
    "lurker": Style(detours=True, cards_held_back=2),
    SNAKE: NORMAL,
    "marcher": replace(_RUSH, card_threshold=99.0, merge_value=0.0),
}
"""The styles, by name, of the simple bots that each follow one fixed tactic.

With "rush" every unit runs for its goal portal, and with "camper" every unit stays back to block
the opponent's. "lurker" holds field cards back, and "snake" builds a long half of the map.
"marcher" rushes and keeps its action cards, like a player who only presses Enter. Bot tournaments
use them to check that no simple tactic beats sound play. Deal codes number them in this order, and
have room for no more.
"""


def style_for(aggression: float) -> Style:
    """Return the style for an aggression from 0 (cautious) to 1 (reckless); 0.5 gives `NORMAL`."""
    return Style(
        guards=2 if aggression < 0.25 else 1 if aggression <= 0.75 else 0,
        caution=2 * ROLLOUT.caution * (1 - aggression),
        loss_weight=ROLLOUT.loss_weight * (1.5 - aggression),
        detours=True,
    )
