"""One card at a time (B12). Times are milliseconds, on whatever clock the caller keeps."""

from engine.games.brawl.state import DEAL, STOP, Move

FLIP_MS = 350
EARLY_MS = 100


def takes_a_card(move: Move) -> bool:
    """Whether the move waits for a flip and starts the next."""
    return move not in (STOP, DEAL)


def ready_at(last_card: int | None) -> int:
    """When the next card has turned over, given when the last was played, if any was."""
    return 0 if last_card is None else last_card + FLIP_MS


def lands_at(pressed: int, last_card: int | None) -> int | None:
    """When a play takes effect: at once, or as the flip ends; None if it came too early."""
    ready = ready_at(last_card)
    return max(pressed, ready) if pressed >= ready - EARLY_MS else None
