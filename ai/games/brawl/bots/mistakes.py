"""A beginner's slips, for the Easy level."""

from random import Random

from ai.games.brawl.bots.rule_bot import choose, move_for, options
from engine.games.brawl.cards import FREEZE
from engine.games.brawl.rules import top_card
from engine.games.brawl.state import DISCARD, Move, State
from engine.setup import Seat


def careless(state: State, seat: Seat, rng: Random) -> Move | None:
    """The right kind of play on any Base at all, or a good card thrown away in a hurry."""
    card = top_card(state, seat, from_pile=False)
    if card is None:
        return choose(state, seat, patient=False)
    found = options(state, seat, card)
    if not found or (card.type != FREEZE and rng.random() < 0.2):
        return DISCARD
    return move_for(card, rng.choice(found))
