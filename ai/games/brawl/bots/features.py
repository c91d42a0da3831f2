"""Encodes a position as the input of the evaluator network: each unfrozen Base, and both decks."""

from math import log2

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.brawl.bots.charm_features import base_features, card_features, supply_of
from ai.games.brawl.bots.majority_features import majority_features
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
"""The largest ratio of the two seats' speeds that the network is told. Larger ones are capped."""
_STANDARD_KINDS = (HIT, BLOCK, PRESS, BASE, FREEZE, PIERCE, SWEEP, STEAL, SWAP, WALL)
_COLOURS_KINDS = (HIT, BLOCK, PRESS, BASE, FREEZE, CLEAR, *MODIFIERS)
_ZERO_COUNTS = dict.fromkeys(
    (*_STANDARD_KINDS, *_COLOURS_KINDS, *HUES, *(BLOCK + hue for hue in HUES), ""), 0
)

DeckCounts = dict[str, int]
"""The number of cards of each effect in a deck, and of its Hits and Blocks of each colour."""


def round_score(state: State, seat: Seat) -> float:
    """Return the seat's score in a finished round: 1 for a win, 0 for a loss, 0.5 for a draw."""
    winner = state.results[-1].winner
    return 0.5 if winner is None else float(winner == seat)


def features(state: State, viewer: Seat, mover: Seat, pace: float, waited: bool) -> FeaturesOrScore:
    """Return the network's inputs for `viewer`, or the viewer's score if the round is over.

    The position is just after `mover` has acted, and the other seat takes `pace` times as long over
    a move. A mover who has `waited` still has the same card; otherwise the next card is unknown.
    """
    if state.round_over:
        return round_score(state, viewer)
    rules, other = state.rules, 1 - mover
    deck_counts = [_count_deck(deck) for deck in state.decks]
    kinds = _COLOURS_KINDS if rules.colours else _STANDARD_KINDS
    in_hand = state.decks[mover][-1] if waited and state.decks[mover] else None
    piles = [pile[-1] if pile and rules.colours else None for pile in state.discards]
    with_charms = rules.colours and bool(rules.uncharmed)
    supplies = [supply_of(state, 0), supply_of(state, 1)] if with_charms else []
    parts: list[list[float]] = []
    frozen_lead = open_lead = open_hits = 0
    for base in state.bases:
        ahead = leader(rules, base)
        _, worth, is_reversed, held = base.modifiers
        sign = worth * ((ahead == mover) - (ahead == other))
        if base.freeze:
            frozen_lead += sign
            continue
        # Under a Reverse, the Hits that count for a seat are those on the other side (ruling C12).
        own, far = base.sides[mover ^ is_reversed], base.sides[other ^ is_reversed]
        lead = _clamp(own.hits - far.hits, 8)
        open_lead, open_hits = open_lead + sign, open_hits + lead
        row = [lead * worth, _clamp(lead, 2), sign, *_side_features(own), *_side_features(far)]
        for seat in (mover, other):
            row.append(in_hand is not None and not obstacle(in_hand, state.bases, base, seat))
        if rules.colours:
            at_an_end = base is state.bases[0] or base is state.bases[-1]
            row += [base.tie_winner == mover, at_an_end, _ends_in_hit(own), _ends_in_hit(far)]
            row += _supply_features(own, mover, deck_counts, piles) + _supply_features(
                far, other, deck_counts, piles
            )
            row += [worth == 0, worth == 2, is_reversed, held, held * sign, (worth == 0) * lead]
        parts.append(list(map(float, row)))
        if with_charms:
            parts[-1] += base_features(state, base, mover, supplies)
    hits_lead = _clamp(total_hits(state.bases, mover) - total_hits(state.bases, other), 20)
    table = [rules.training, frozen_lead, open_lead, _clamp(frozen_lead + open_lead, 1)]
    table += [len(parts), len(state.bases), hits_lead, _clamp(hits_lead, 1)]
    table += [in_hand is not None, *_one_hot_kind(in_hand, kinds)]
    for seat in (mover, other):
        left = len(state.decks[seat])
        table += [left, min(left, 12), min(left, 6), left == 0, left <= FREEZES]
        table += [deck_counts[seat][kind] for kind in kinds]
        if rules.colours:
            table += _one_hot_kind(piles[seat], kinds)
    if not rules.colours:  # Nearly every Hit gets played, so the very last one often decides.
        to_come = _hits_to_come(deck_counts[mover]) - _hits_to_come(deck_counts[other])
        for lead in (hits_lead, open_hits):
            table += [_clamp(lead + to_come, 1), _clamp(lead + to_come, 3)]
    pace = max(1 / MAX_PACE, min(MAX_PACE, pace))
    sooner = pace * len(state.decks[other]) - len(state.decks[mover])
    timing = [4 * log2(pace), max(-20.0, min(20.0, sooner)), max(-3.0, min(3.0, sooner))]
    whole = [*timing, *map(float, table)]
    if with_charms:
        whole += supplies[mover].row + supplies[other].row + card_features(state, mover, in_hand)
    elif rules.training and not rules.colours:
        hits = [_hits_to_come(counts) for counts in deck_counts]
        whole += majority_features(state, mover, frozen_lead, hits[mover], hits[other])
        whole += majority_features(state, other, -frozen_lead, hits[other], hits[mover])
    return Features(whole, parts, viewer != mover, with_charms)


def _side_features(side: Side) -> list[int]:
    """Return the network's inputs for one player's side of a Base card: whether it is blocked,
    whether that is permanent, whether it has no points, and its points up to 3.
    """
    walled = side.closed and side.cards[-1].effect == WALL
    return [side.closed, walled, not side.hits, min(side.hits, 3)]


def _ends_in_hit(side: Side) -> bool:
    """Return whether the top card of this stack is a Hit (a scoring card). Some cards may only be
    played straight on one.
    """
    return bool(side.cards and side.cards[-1].hits)


def _one_hot_kind(card: Card | None, kinds: tuple[str, ...]) -> list[int]:
    """Return a flag for each of `kinds` that says whether the card is of that kind."""
    kind = "" if card is None else HIT if card.hits and card.effect != PIERCE else card.effect
    return [kind == each for each in kinds]


def _hits_to_come(counts: DeckCounts) -> int:
    """Return the total points by which the cards left in a deck can improve its player's lead, by
    scoring points or by removing or stealing the opponent's.
    """
    return counts[HIT] + counts[SWEEP] + 2 * counts[STEAL]


def _clamp(lead: int, most: int) -> int:
    """Return `lead` limited to the range from `-most` to `most`."""
    return most if lead > most else -most if lead < -most else lead


def _count_deck(deck: list[Card]) -> DeckCounts:
    """Count a deck's cards, ignoring their order: Hits in all and by colour, others by effect."""
    counts = _ZERO_COUNTS.copy()
    for card in deck:
        if card.hits:
            counts[HIT] += card.hits
            counts[PIERCE if card.effect == PIERCE else card.colour] += card.hits
        else:
            counts[card.effect] += card.amount or 1
            if card.colour:
                counts[BLOCK + card.colour] += 1
    return counts


def _supply_features(
    side: Side, seat: Seat, deck_counts: list[DeckCounts], piles: list[Card | None]
) -> list[int]:
    """Return network inputs that count the unplayed cards of the same colour as the stack `side`.

    They count the seat's scoring cards (Hits) and the opponent's blocking cards, both in the decks
    and in `piles`, which holds each seat's top discard.
    """
    hit, block, colour = piles[seat], piles[1 - seat], side.colour
    if not colour:
        return [max([deck_counts[seat][hue] for hue in HUES]), 0, bool(hit and hit.type == HIT), 0]
    return [
        deck_counts[seat][colour],
        deck_counts[1 - seat][BLOCK + colour],
        hit.hits if hit and hit.colour == colour else 0,
        bool(block and block.type == BLOCK and block.colour == colour),
    ]
