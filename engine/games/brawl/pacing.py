"""The delay while each card turns over, which makes players play one card at a time (ruling B12).

Times are in milliseconds, on whatever clock the caller keeps.
"""

from engine.games.brawl.state import DEAL, STOP, Move

FLIP_MS = 350
"""The milliseconds that the next card takes to turn over after a play or a discard."""
EARLY_MS = 100
"""The most milliseconds before a card has turned over at which a key press still plays it."""


def takes_a_card(move: Move) -> bool:
    """Return whether the move uses a card, and so must wait for one to turn over."""
    return move not in (STOP, DEAL)


def ready_at(last_card: int | None) -> int:
    """Return the time, in milliseconds, at which a player's next card has turned over.

    `last_card` is the time of their last play or discard, or None if they have made none.
    """
    return 0 if last_card is None else last_card + FLIP_MS


def lands_at(pressed: int, last_card: int | None) -> int | None:
    """Return when a key pressed at the time `pressed` plays a card, or None if it came too early.

    Times are in milliseconds, and `last_card` is that of the player's last play or discard. A press
    just before the next card has turned over waits for it.
    """
    ready = ready_at(last_card)
    return max(pressed, ready) if pressed >= ready - EARLY_MS else None
