"""Works out which lanes are close and which are settled, from what one seat can see."""

from enum import Enum
from functools import lru_cache

from engine.games.brawl import cards
from engine.games.brawl.cards import Card
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import SEATS, Base, MatchRules, View, as_played
from engine.setup import Seat

_UPSETS = (cards.SWAP, cards.CLEAR, cards.NULL, cards.REVERSE)
"""The effects that can take a Base from its leader, however large the lead."""


class Stake(Enum):
    """How much can still change in a lane. The value is the word that the table shows."""

    CLOSE = "close"
    """A gain of one Hit would change who holds the Base, and one card might make that gain."""
    OPEN = ""
    SETTLED = "settled"
    """The Base is frozen, or no player who is not winning it has the cards left to change that."""


@lru_cache(maxsize=2)  # The lanes, both scores and the prompt all ask in each frame.
def stakes(view: View) -> dict[int, Stake]:
    """Return what is at stake on each Base, keyed by the Base's id."""
    if view.round_over:
        return {base.id: Stake.SETTLED for base in view.bases}
    left = [_cards_left(view, seat) for seat in SEATS]
    return {base.id: _stake(view.rules, base, left) for base in view.bases}


def helped_by_hits(base: Base, side: Seat) -> Seat:
    """Return the seat that a Hit on that side helps: the side's own, except under a Reverse."""
    return side ^ base.modifiers.reversed


def _cards_left(view: View, seat: Seat) -> tuple[list[Card], int]:
    """Return the cards with which the seat may still change a score, and how many it can play.

    The list is the longer of the two if some of its cards are face-down discards.
    """
    pile = view.discards[seat] if view.rules.colours else ()  # Discards come back (ruling C7).
    seen = [card for card in (view.top, view.next_card) if card and seat == view.seat]
    left, powers = (*view.unseen(seat), *seen, *pile), view.rules.powers[seat]
    # Each Hit is taken at the most that charms could make it count.
    possible = [as_played(c, powers, powers.combo, True) for c in left if c.type != cards.FREEZE]
    plays = max(0, view.deck_sizes[seat] - cards.FREEZES) + len(pile)
    last_blow = [card for card in left if card.type == cards.FREEZE and card.perks.follow_up][:1]
    return (possible if plays else []) + last_blow, plays + len(last_blow)


def _stake(rules: MatchRules, base: Base, left: list[tuple[list[Card], int]]) -> Stake:
    """Return what is at stake on the Base. `left` holds each seat's result of `_cards_left`."""
    holder, stake = leader(rules, base), Stake.SETTLED
    for seat in () if base.freeze else (seat for seat in SEATS if seat != holder):
        possible, plays = left[seat]
        side = helped_by_hits(base, seat)
        is_within_a_hit = _leader_with(rules, base, side, 1) != holder
        if is_within_a_hit and _greatest_gain(base, side, possible, 1):
            return Stake.CLOSE
        best = _leader_with(rules, base, side, _greatest_gain(base, side, possible, plays))
        if best != holder or any(_can_upset(card, base) for card in possible):
            stake = Stake.OPEN
    return stake


def _can_upset(card: Card, base: Base) -> bool:
    """Return whether the card might change who holds the Base without changing its Hits."""
    return card.effect in _UPSETS or (card.effect == cards.PRESS and base.modifiers.in_force)


def _hits_added(card: Card, base: Base, side: Seat, is_reopened: bool) -> int:
    """Return the Hits that the card would add to the side, or 0 if it cannot go there."""
    if card.perks.follow_up:
        return card.perks.follow_up if side == card.owner and card.type != cards.BASE else 0
    stack = base.sides[side]
    fits = card.perks.is_wild or stack.colour in ("", card.colour)
    is_open = is_reopened or not stack.closed or card.effect == cards.PIERCE
    return card.hits if is_open and fits else 0


def _greatest_gain(base: Base, side: Seat, possible: list[Card], plays: int) -> int:
    """Return a bound on the Hits that a side can gain on the other, in that many plays."""
    stack, across = base.sides[side], base.sides[1 - side]
    can_reopen = (
        stack.closed
        and stack.cards[-1].effect != cards.WALL
        and any(
            c.effect == cards.PRESS or (c.effect == cards.BLOCK and not c.colour) for c in possible
        )
    )
    presses = (card for card in possible if card.effect == cards.PRESS)
    press_bonus = max((_hits_added(card, base, side, False) for card in presses), default=0)
    largest = max((card.hits for card in across.cards), default=0)

    def total(plays: int, is_reopened: bool) -> int:
        # A stolen Hit counts twice: it leaves one side, and joins the other.
        worth = {cards.SWEEP: largest, cards.STEAL: 2 * largest * (is_reopened or not stack.closed)}
        gains = (
            _hits_added(card, base, side, is_reopened) + card.amount * worth.get(card.effect, 0)
            for card in possible
        )
        return sum(sorted(gains, reverse=True)[:plays])

    return max(total(plays, False), total(plays - 1, True) + press_bonus if can_reopen else 0)


def _leader_with(rules: MatchRules, base: Base, side: Seat, hits: int) -> Seat | None:
    """Return who would hold the Base if that side had so many more Hits."""
    sides = list(base.sides)
    sides[side] = sides[side]._replace(hits=sides[side].hits + hits)
    return leader(rules, base._replace(sides=(sides[0], sides[1])))
