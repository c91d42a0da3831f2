"""The delay while each card turns over, which makes players play one card at a time (B12).

Times are in milliseconds, on whatever clock the caller keeps.
"""

from engine.games.brawl.state import DEAL, STOP, Move

FLIP_MS = 350
"""The time that the next card takes to turn over after a play or a discard."""
EARLY_MS = 100
"""The time before the end of a flip in which a key press still counts."""


def takes_a_card(move: Move) -> bool:
    """Return whether the move uses a card, and so must wait for one to turn over."""
    return move not in (STOP, DEAL)


def ready_at(last_card: int | None) -> int:
    """Return the time at which the next card is ready, given the time of the last play, if any."""
    return 0 if last_card is None else last_card + FLIP_MS


def lands_at(pressed: int, last_card: int | None) -> int | None:
    """Return the time at which a key press plays a card, or None if it came too early to count.

    `last_card` is the time of the last play. A press just before the flip ends waits for it.
    """
    ready = ready_at(last_card)
    return max(pressed, ready) if pressed >= ready - EARLY_MS else None
