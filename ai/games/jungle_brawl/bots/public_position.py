"""The public part of a position, as an immutable value that can be a cache key."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.pile import add_to_pile, next_living, take_pile
from engine.games.jungle_brawl.powers import TablePowers, powers_of
from engine.games.jungle_brawl.state import (
    DRAW,
    NO_CARD,
    PLAY,
    RESOLVE,
    SHUFFLE,
    OpenTable,
    PlayedCard,
    State,
)
from engine.setup import Seat


class LastResolve(NamedTuple):
    """A record of the last time that a player took the damage of the pile of played cards instead
    of adding to it: their hand size, the damage and the top card.

    It hints at the hand: the more damage accepted, the less likely that it had a card to play.
    """

    cards_kept: int = 0
    """The number of cards in the player's hand when they took the pile's damage."""
    damage: int = 0
    unanswered: Kind = NO_CARD
    """The top card of the pile whose damage the player took."""


class PublicPosition(NamedTuple):
    """The whole table as every player sees it, with no hidden cards. The evaluator judges these."""

    life: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile: tuple[PlayedCard, ...]
    direction: int
    turn: Seat
    last_resolves: tuple[LastResolve, ...]
    """Each seat's hand size, the damage and the pile's top card when that seat last took the pile's
    damage. They hint at which cards the seat lacks."""
    powers: TablePowers = ()


def public_position_at(
    table: OpenTable, hand_sizes: Sequence[int], last_resolves: Sequence[LastResolve]
) -> PublicPosition:
    """Return an immutable snapshot of the table, with each seat's hand size and last pile taken."""
    life, pile = tuple(table.life), tuple(table.pile)
    return PublicPosition(
        life,
        tuple(hand_sizes),
        pile,
        table.direction,
        table.turn,
        tuple(last_resolves),
        table.powers,
    )


def open_table_at(cards: tuple[Card, ...], public: PublicPosition) -> OpenTable:
    """Return a table in this position, without its discards, on which to try a move."""
    life, pile = list(public.life), list(public.pile)
    return OpenTable(cards, life, [], pile, public.direction, public.turn, public.powers)


def public_position_of(state: State) -> PublicPosition:
    """Return the part of `state` that every player can see."""
    return public_position_at(state, [len(hand) for hand in state.hands], _last_resolves(state))


def public_position_after(
    cards: tuple[Card, ...], public: PublicPosition, choice: Kind
) -> PublicPosition:
    """Return the public position after the player to move plays the card `choice`.

    With `NO_CARD` they take the pile's damage instead, and the result is from before anyone draws.
    A hand size counts any card that a charm draws for the play.
    """
    seat, sizes, last_resolves = public.turn, list(public.hand_sizes), list(public.last_resolves)
    table = open_table_at(cards, public)
    if choice != NO_CARD:
        sizes[seat] += add_to_pile(table, seat, choice, sizes[seat]).cards - 1
    else:
        last_resolves[seat] = LastResolve(
            sizes[seat], take_pile(table, seat).damage, public.pile[-1].card
        )
        if not table.life[seat]:
            table.turn = next_living(table.life, seat, table.direction)
    return public_position_at(table, sizes, last_resolves)


def _last_resolves(state: State) -> list[LastResolve]:
    """Return each seat's hand size, the damage and the top card when that seat last took the damage
    of the pile of played cards. A seat that never has, or is knocked out, gets a blank record."""
    last_resolves, drew = [LastResolve()] * len(state.life), [0] * len(state.life)
    wanted = {seat for seat, life in enumerate(state.life) if life}
    for index in reversed(range(len(state.history))):
        seat, verb, value = state.history[index]
        if verb == DRAW:
            drew[seat] = value
        elif verb == RESOLVE and seat in wanted:
            played = index - 1
            while state.history[played][1] in (DRAW, SHUFFLE):  # A charm drew for the top card.
                played -= 1
            kept = powers_of(state.powers, seat).hand_size - drew[seat]
            last_resolves[seat] = LastResolve(kept, value, state.history[played][2])
            wanted.remove(seat)
            if not wanted:
                break
        elif verb == PLAY:
            drew[seat] = 0
    return last_resolves
