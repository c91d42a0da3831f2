"""Simple bots with one fixed tactic each, such as playing at random.

They are opponents in bot-against-bot test matches, to check that no such tactic beats sound play.
"""

from collections.abc import Callable
from random import Random

from ai.games.brawl.bots.rule_bot import choose
from engine.games.brawl.cards import FREEZE, FREEZES
from engine.games.brawl.rules import plays, top_card
from engine.games.brawl.state import DISCARD, STOP, Move, State
from engine.setup import Seat

_KEPT_BY_A_DUMPER = FREEZES + 4


def _masher(state: State, seat: Seat, rng: Random) -> Move | None:
    """Return a random play on the seat's own side, or a discard, as if mashing the keys."""
    if not state.decks[seat]:
        return None if state.offers[seat] else STOP
    return rng.choice([*(m for m in plays(state, seat, from_pile=False) if not m.far), DISCARD])


def _waiter(state: State, seat: Seat, rng: Random) -> Move | None:
    """Wait until the opponent's deck is empty, and then return the rule-based move."""
    return None if state.decks[1 - seat] else choose(state, seat)


def _rusher(state: State, seat: Seat, rng: Random) -> Move | None:
    """Return the move of a bot that hurries through its deck: it uses the rule-based move for a
    card that scores (a Hit) or locks a score (a Freeze), and discards any other.
    """
    card = top_card(state, seat, from_pile=False)
    if card and not card.hits and card.type != FREEZE:
        return DISCARD
    move = choose(state, seat, patient=False)
    return DISCARD if card and move and move.from_pile else move


def _dumper(state: State, seat: Seat, rng: Random) -> Move | None:
    """Discard all but the last few cards unseen, and then return the rule-based move."""
    return DISCARD if len(state.decks[seat]) > _KEPT_BY_A_DUMPER else choose(state, seat)


def plays_blind(kind: str, deck_size: int) -> bool:
    """Return whether a bot of that kind moves as soon as its card has turned over."""
    return kind == MASHER or (kind == DUMPER and deck_size > _KEPT_BY_A_DUMPER)


MASHER, WAITER, DUMPER = "masher", "waiter", "dumper"
SPARRING: dict[str, Callable[[State, Seat, Random], Move | None]] = {
    MASHER: _masher,
    WAITER: _waiter,
    "rusher": _rusher,
    DUMPER: _dumper,
}
