"""The delay while each card turns over, which makes players play one card at a time (ruling B12),
and the charms that change it.

Times are in milliseconds, on whatever clock the caller keeps.
"""

from engine.games.brawl.state import DEAL, DISCARD, STOP, MatchRules
from engine.setup import Seat

FLIP_MS = 350
"""The milliseconds that the next card takes to turn over after a play or a discard."""
EARLY_MS = 100
"""The most milliseconds before a card has turned over at which a key press still plays it."""
_SHORTEST_FLIP_MS = 50


def verb_of(notation: str) -> str:
    """Return the `Move.verb` of a move in a match's log."""
    return notation.removeprefix("pile ").partition(" ")[0]


def flip_ms(rules: MatchRules, seat: Seat, verb: str) -> int:
    """Return the time that the seat's next card takes to turn over after a play or a discard."""
    powers = rules.powers[seat]
    delay = powers.discard_delay_ms if verb == DISCARD.verb else powers.play_delay_ms
    return max(_SHORTEST_FLIP_MS, FLIP_MS + delay)


def stun_ms(rules: MatchRules, seat: Seat, verb: str) -> int:
    """Return the time for which the seat's move holds up the opponent, which is usually 0."""
    for type_, ms in rules.powers[seat].stuns:
        if type_ == verb:
            return ms
    return 0


def ready_after(rules: MatchRules, seat: Seat, ready: int, mover: Seat, verb: str, now: int) -> int:
    """Return the time at which the seat's next card is face up, once `mover` has moved at `now`.

    `ready` is that time as it was before the move.
    """
    if mover == seat:
        return ready if verb in (STOP.verb, DEAL.verb) else now + flip_ms(rules, seat, verb)
    stun = stun_ms(rules, mover, verb)
    return max(ready, now) + stun if stun else ready


def lands_at(pressed: int, ready: int) -> int | None:
    """Return when a key pressed at the time `pressed` plays a card, or None if it came too early.

    The card is face up at the time `ready`, and a press just before that waits for it.
    """
    return max(pressed, ready) if pressed >= ready - EARLY_MS else None
