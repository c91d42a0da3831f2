"""Simple bots with one fixed tactic each, such as playing at random.

They are opponents in bot-against-bot test matches, to check that no such tactic beats sound play.
"""

from collections.abc import Callable
from random import Random

from ai.games.brawl.bots.rule_bot import choose
from engine.games.brawl.cards import FREEZE, FREEZES
from engine.games.brawl.rules import plays, top_card
from engine.games.brawl.state import DISCARD, FREE_DISCARDS, STOP, Move, State, View
from engine.setup import Seat

MASHER, WAITER, DUMPER, AMBUSHER = "masher", "waiter", "dumper", "ambusher"
WAITING_KINDS = (WAITER, AMBUSHER)
"""The bots whose tactic is to let the opponent play first."""
_KEPT_BY_A_DUMPER = FREEZES + 4
_AMBUSH_AT = 12
"""The size of the opponent's deck at which an expedition's Freeze lock opens."""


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


def _ambusher(state: State, seat: Seat, rng: Random) -> Move | None:
    """Wait until an expedition's Freeze lock would open, discard as many cards unseen as the lock
    allows, and then return the rule-based move."""
    if len(state.decks[1 - seat]) > _AMBUSH_AT:
        return None
    if _is_dumping(AMBUSHER, len(state.decks[seat]), len(state.discards[seat])):
        return DISCARD
    return choose(state, seat)


def _is_dumping(kind: str, deck_size: int, discards: int) -> bool:
    """Return whether a bot of that kind throws its next card away without looking at it."""
    if deck_size <= _KEPT_BY_A_DUMPER:
        return False
    return kind == DUMPER or (kind == AMBUSHER and discards < FREE_DISCARDS)


def plays_blind(kind: str, view: View) -> bool:
    """Return whether a bot of that kind moves as soon as its card has turned over."""
    seat = view.seat
    return kind == MASHER or _is_dumping(kind, view.deck_sizes[seat], view.discard_sizes[seat])


SPARRING: dict[str, Callable[[State, Seat, Random], Move | None]] = {
    MASHER: _masher,
    WAITER: _waiter,
    "rusher": _rusher,
    DUMPER: _dumper,
    AMBUSHER: _ambusher,
}
