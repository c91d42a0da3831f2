"""A position, in the numbers that the evaluation weighs."""

from math import log2

from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    HIT,
    HUES,
    MODIFIERS,
    PIERCE,
    PRESS,
    STEAL,
    SWAP,
    SWEEP,
    WALL,
    Card,
)
from engine.games.brawl.scoring import leader, total_hits
from engine.games.brawl.state import Side, State
from engine.setup import Seat

MAX_PACE = 3
"""Speeds that differ by more than this factor count as differing by just that."""
_STANDARD_STOCK = (HIT, BLOCK, PRESS, BASE, FREEZE, PIERCE, SWEEP, STEAL, SWAP, WALL)
_COLOURS_STOCK = (HIT, BLOCK, PRESS, BASE, FREEZE, CLEAR, *MODIFIERS)
_NO_STOCK = dict.fromkeys(
    (*_STANDARD_STOCK, *_COLOURS_STOCK, *HUES, *(BLOCK + hue for hue in HUES), ""), 0
)

Stock = dict[str, int]


def features(state: State, seat: Seat, pace: float) -> tuple[list[int], list[tuple[int, ...]]]:
    """The table as a whole and each open Base, for the seat that has just moved."""
    rules, other = state.rules, 1 - seat
    stocks = [_stock(deck) for deck in state.decks]
    piles = [pile[-1] if pile and rules.colours else None for pile in state.discards]
    open_bases: list[tuple[int, ...]] = []
    frozen_lead = 0
    for base in state.bases:
        ahead = leader(rules, base)
        _, worth, turned, held = base.modifiers
        sign = worth * ((ahead == seat) - (ahead == other))
        if base.freeze:
            frozen_lead += sign
            continue
        # Under a Reverse, the Hits that count for a seat are those on the other side (C12).
        own, far = base.sides[seat ^ turned], base.sides[other ^ turned]
        lead = _clamp(own.hits - far.hits, 6)
        row: tuple[int, ...] = (
            worth * lead,
            sign,
            own.closed,
            far.closed,
            not own.hits,
            not far.hits,
        )
        if rules.colours:
            row += (base.card.owner == seat, base is state.bases[0] or base is state.bases[-1])
            row += _supply(own, seat, stocks, piles) + _supply(far, other, stocks, piles)
            row += (worth == 0, worth == 2, turned, held, held * sign, (worth == 0) * lead)
        else:
            row += (_walled(own), _walled(far), _clamp(lead, 2))
        open_bases.append(row)
    quicker = round(4 * log2(max(1 / MAX_PACE, min(MAX_PACE, pace))))
    table = [1, quicker, frozen_lead, len(open_bases), len(state.bases)]
    hits_lead = _clamp(total_hits(state.bases, seat) - total_hits(state.bases, other), 20)
    table.append(hits_lead)
    for s in (seat, other):
        table.append(len(state.decks[s]))
        table += map(stocks[s].__getitem__, _COLOURS_STOCK if rules.colours else _STANDARD_STOCK)
        if rules.colours:
            discard = piles[s]
            kind = discard and (HIT if discard.hits else discard.type)
            table += [kind == stocked for stocked in _COLOURS_STOCK]
    if not rules.colours:  # Nearly every Hit gets played, so the very last one often decides.
        to_come = _hits_to_come(stocks[seat]) - _hits_to_come(stocks[other])
        for lead in (hits_lead, sum(row[0] for row in open_bases)):
            table += (_clamp(lead + to_come, 1), _clamp(lead + to_come, 3))
    return table, open_bases


def _hits_to_come(stock: Stock) -> int:
    """How far a deck can still move the lead in Hits."""
    return stock[HIT] + stock[SWEEP] + 2 * stock[STEAL]


def _clamp(lead: int, most: int) -> int:
    return max(-most, min(most, lead))


def _stock(deck: list[Card]) -> Stock:
    """What a deck holds, in whatever order: Hits in all and by colour, the rest by effect."""
    stock = _NO_STOCK.copy()
    for card in deck:
        if card.hits:
            stock[HIT] += card.hits
            stock[PIERCE if card.effect == PIERCE else card.colour] += card.hits
        else:
            stock[card.effect] += card.amount or 1
            if card.colour:
                stock[BLOCK + card.colour] += 1
    return stock


def _supply(
    side: Side, seat: Seat, stocks: list[Stock], piles: list[Card | None]
) -> tuple[int, ...]:
    """The Hits that a seat still has for its side, and the other seat's Blocks (C2, C4)."""
    hit, block, colour = piles[seat], piles[1 - seat], side.colour
    if not colour:
        return max(stocks[seat][hue] for hue in HUES), 0, bool(hit and hit.type == HIT), 0
    return (
        stocks[seat][colour],
        stocks[1 - seat][BLOCK + colour],
        hit.hits if hit and hit.colour == colour else 0,
        bool(block and block.type == BLOCK and block.colour == colour),
    )


def _walled(side: Side) -> bool:
    return side.closed and side.cards[-1].effect == WALL
