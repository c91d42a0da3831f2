"""The beginner's mistakes that the Easy level makes."""

from random import Random

from ai.games.brawl.bots.rule_bot import choose, move_for, scored_plays
from engine.games.brawl.cards import FREEZE
from engine.games.brawl.rules import top_card
from engine.games.brawl.state import DISCARD, Move, State
from engine.setup import Seat


def careless_move(state: State, seat: Seat, rng: Random) -> Move | None:
    """Return a hasty move: the card played on a random Base, or discarded although it is useful."""
    card = top_card(state, seat, from_pile=False)
    if card is None:
        return choose(state, seat, patient=False)
    found = scored_plays(state, seat, card)
    if not found or (card.type != FREEZE and rng.random() < 0.2):
        return DISCARD
    return move_for(card, rng.choice(found))
