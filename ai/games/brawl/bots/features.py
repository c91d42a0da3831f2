"""A position, in the numbers that the evaluator weighs: each open Base, and both decks."""

from math import log2

from ai.evaluator.features import Description, Features
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    FREEZES,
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
from engine.games.brawl.placing import obstacle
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


def round_score(state: State, seat: Seat) -> float:
    """The seat's result in a round that is over: 1, 0, or a half for a draw."""
    winner = state.results[-1].winner
    return 0.5 if winner is None else float(winner == seat)


def features(state: State, viewer: Seat, mover: Seat, pace: float, waited: bool) -> Description:
    """Just after the mover's reaction. The other seat is `pace` times as slow.

    A mover who has `waited` still holds the same card. After a play, the next one is unknown.
    """
    if state.round_over:
        return round_score(state, viewer)
    rules, other = state.rules, 1 - mover
    stocks = [_stock(deck) for deck in state.decks]
    kinds = _COLOURS_STOCK if rules.colours else _STANDARD_STOCK
    in_hand = state.decks[mover][-1] if waited and state.decks[mover] else None
    piles = [pile[-1] if pile and rules.colours else None for pile in state.discards]
    parts: list[list[float]] = []
    frozen_lead = open_lead = open_hits = 0
    for base in state.bases:
        ahead = leader(rules, base)
        _, worth, turned, held = base.modifiers
        sign = worth * ((ahead == mover) - (ahead == other))
        if base.freeze:
            frozen_lead += sign
            continue
        # Under a Reverse, the Hits that count for a seat are those on the other side (C12).
        own, far = base.sides[mover ^ turned], base.sides[other ^ turned]
        lead = _clamp(own.hits - far.hits, 8)
        open_lead, open_hits = open_lead + sign, open_hits + lead
        row = [lead * worth, _clamp(lead, 2), sign, *_side(own), *_side(far)]
        for seat in (mover, other):
            row.append(in_hand is not None and not obstacle(in_hand, state.bases, base, seat))
        if rules.colours:
            at_an_end = base is state.bases[0] or base is state.bases[-1]
            row += [base.card.owner == mover, at_an_end, _ends_in_hit(own), _ends_in_hit(far)]
            row += _supply(own, mover, stocks, piles) + _supply(far, other, stocks, piles)
            row += [worth == 0, worth == 2, turned, held, held * sign, (worth == 0) * lead]
        parts.append(list(map(float, row)))
    hits_lead = _clamp(total_hits(state.bases, mover) - total_hits(state.bases, other), 20)
    table = [rules.training, frozen_lead, open_lead, _clamp(frozen_lead + open_lead, 1)]
    table += [len(parts), len(state.bases), hits_lead, _clamp(hits_lead, 1)]
    table += [in_hand is not None, *_kind(in_hand, kinds)]
    for seat in (mover, other):
        left = len(state.decks[seat])
        table += [left, min(left, 12), min(left, 6), left == 0, left <= FREEZES]
        table += [stocks[seat][kind] for kind in kinds]
        if rules.colours:
            table += _kind(piles[seat], kinds)
    if not rules.colours:  # Nearly every Hit gets played, so the very last one often decides.
        to_come = _hits_to_come(stocks[mover]) - _hits_to_come(stocks[other])
        for lead in (hits_lead, open_hits):
            table += [_clamp(lead + to_come, 1), _clamp(lead + to_come, 3)]
    pace = max(1 / MAX_PACE, min(MAX_PACE, pace))
    sooner = pace * len(state.decks[other]) - len(state.decks[mover])
    timing = [4 * log2(pace), max(-20.0, min(20.0, sooner)), max(-3.0, min(3.0, sooner))]
    return Features([*timing, *map(float, table)], parts, viewer != mover)


def _side(side: Side) -> list[int]:
    walled = side.closed and side.cards[-1].effect == WALL
    return [side.closed, walled, not side.hits, min(side.hits, 3)]


def _ends_in_hit(side: Side) -> bool:
    """Whether a Block or a Hit-2 may follow (C3, C4)."""
    return bool(side.cards and side.cards[-1].hits)


def _kind(card: Card | None, kinds: tuple[str, ...]) -> list[int]:
    kind = "" if card is None else HIT if card.hits and card.effect != PIERCE else card.effect
    return [kind == each for each in kinds]


def _hits_to_come(stock: Stock) -> int:
    """How far a deck can still move the lead in Hits."""
    return stock[HIT] + stock[SWEEP] + 2 * stock[STEAL]


def _clamp(lead: int, most: int) -> int:
    return most if lead > most else -most if lead < -most else lead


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


def _supply(side: Side, seat: Seat, stocks: list[Stock], piles: list[Card | None]) -> list[int]:
    """The Hits that a seat still has for its side, and the other seat's Blocks (C2, C4)."""
    hit, block, colour = piles[seat], piles[1 - seat], side.colour
    if not colour:
        return [max([stocks[seat][hue] for hue in HUES]), 0, bool(hit and hit.type == HIT), 0]
    return [
        stocks[seat][colour],
        stocks[1 - seat][BLOCK + colour],
        hit.hits if hit and hit.colour == colour else 0,
        bool(block and block.type == BLOCK and block.colour == colour),
    ]
