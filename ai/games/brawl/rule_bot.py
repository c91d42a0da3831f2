"""The rule-based bot: each card goes where it most improves its prospects.

It reads a guessed state directly, for speed, but nothing in it that its seat could not see.
"""

from functools import cache
from math import erf, sqrt

from engine.games.brawl.cards import BASE, BLOCK, CLEAR, FREEZE, FREEZES, HIT, PIERCE, PRESS, Card
from engine.games.brawl.placing import WHOLE_BASE, base_after, free_lanes, obstacle
from engine.games.brawl.rules import agrees_to_stop, out_of_cards, top_card
from engine.games.brawl.scoring import leader, result_so_far
from engine.games.brawl.state import DISCARD, STOP, Base, Move, State
from engine.setup import Seat

USUAL_AGGRESSION = 0.5

_USUAL_DECK = 34
_HITS_A_CARD = 0.3
"""The useful Hits to expect for each card left. Many others only answer the opponent's."""
_THROUGH_A_BLOCK = 0.3
"""The share of its Hits that a closed side still gets, since it may be reopened."""
_SAFE_LEAD = 3
_FEW_HITS = 4
_PLACES_WEIGHED = 4
"""How many places for a card are worth a closer look."""
_TIE_BREAK = 1e-6

Option = tuple[float, int, bool]
"""What a play would gain, in Bases; its target; whether it is on the far side."""


class Prospects(dict[int, float]):
    """What an open Base is worth, from -1 (lost) to 1 (won), by its `_shape`."""

    def __init__(self, mine: float, theirs: float, optimism: float) -> None:
        """`mine` and `theirs` are the Hits still to come on each side of an average Base."""
        self._mine, self._theirs, self._optimism = mine, theirs, optimism

    def __missing__(self, shape: int) -> float:
        mine = self._mine * (_THROUGH_A_BLOCK if shape & 1 else 1)
        theirs = self._theirs * (_THROUGH_A_BLOCK if shape & 2 else 1)
        lead = (shape >> 2) / 2 + mine - theirs + self._optimism
        self[shape] = worth = erf(lead / sqrt(2 * (mine + theirs + 0.15)))
        return worth


_HIT_STEP = 8


def _shape(base: Base, seat: Seat, colours: bool) -> int:
    """A Base packed into one number, which is quick to look up.

    Bits 0 and 1 say whether the seat's side and the far one are closed. The rest is the seat's
    lead in half Hits, with a half for the owner where a tie goes to them (C8).
    """
    own, far = base.sides[seat], base.sides[1 - seat]
    shape = _HIT_STEP * (own.hits - far.hits) + own.closed + 2 * far.closed
    if colours:
        return shape + 4 if base.card.owner == seat else shape - 4
    return shape


@cache
def _prospects(own_deck: int, far_deck: int, open_bases: int, aggression: float) -> Prospects:
    # A quicker opponent's Freezes will fall before all of these cards are played.
    pace = (max(_USUAL_DECK, own_deck) - own_deck + 2) / (max(_USUAL_DECK, far_deck) - far_deck + 2)
    mine = max(0, own_deck - 1 - FREEZES)
    if far_deck > 0:
        mine = min(mine, round(far_deck * pace))
    theirs = max(0, min(far_deck - FREEZES, mine + FREEZES))  # After that, the Freezes are down.
    share = _HITS_A_CARD / (open_bases + mine / 10)
    # A reckless player fights on for lost Bases; a cautious one pads those that are won.
    return Prospects(mine * share, theirs * share, 3 * (aggression - USUAL_AGGRESSION))


def choose(
    state: State, seat: Seat, aggression: float = USUAL_AGGRESSION, patient: bool = True
) -> Move | None:
    """The move of a seat that can act, or None to wait. Once not `patient`, it holds no card."""
    if agrees_to_stop(state, 1 - seat) and result_so_far(state.rules, state.bases).winner == seat:
        return STOP
    deck, best, most = state.decks[seat], None, 0.0
    for from_pile in (True, False) if state.rules.colours else (False,):
        card = top_card(state, seat, from_pile)
        if card and (found := options(state, seat, card, aggression)):
            gain, target, far = max(found)
            if gain > most:
                best, most = Move(card.type, target, far, from_pile), gain
    if deck and deck[-1].type == FREEZE and not (best and best.from_pile):
        if out_of_cards(state, 1 - seat):  # No Freeze can change the result any more.
            return STOP
        if patient and _holds_freeze(state, seat, best):
            return None
    if best:
        return best
    if deck:
        return DISCARD
    return None if state.offers[seat] else STOP


def candidates(state: State, seat: Seat) -> list[Move]:
    """The moves worth weighing for a seat that can act, its own choice first."""
    moves, top = [choose(state, seat, patient=False)], top_card(state, seat, from_pile=False)
    if top and (state.rules.colours or top.type == BASE):  # Any other useful card is just lost.
        moves.append(DISCARD)
    for from_pile in (False, True):
        if card := top_card(state, seat, from_pile):
            found = sorted(options(state, seat, card), reverse=True)[:_PLACES_WEIGHED]
            moves += [Move(card.type, target, far, from_pile) for _, target, far in found]
            if card.type == HIT and card.colour:
                # On the opponent's empty side, it may fix a colour that they lack (C2).
                bare = [b.id for b in state.bases if not (b.freeze or b.sides[1 - seat].cards)]
                moves += [Move(HIT, target, True, from_pile) for target in bare[:1]]
    return [move for move in dict.fromkeys(moves) if move]


def options(
    state: State, seat: Seat, card: Card, aggression: float = USUAL_AGGRESSION
) -> list[Option]:
    """The legal plays that are not plainly for the opponent's good."""
    bases, colours, effect = state.bases, state.rules.colours, card.effect
    unfrozen = [base for base in bases if not base.freeze]
    if effect == BASE:
        return _base_options(state, seat, len(unfrozen), aggression)
    worth = _prospects(
        len(state.decks[seat]), len(state.decks[1 - seat]), len(unfrozen), aggression
    )
    if effect == FREEZE:
        return _freeze_options(state, seat, unfrozen, worth)
    found: list[Option] = []
    for base in unfrozen:
        own, far = base.sides[seat], base.sides[1 - seat]
        if card.hits:
            if own.closed and effect != PIERCE:
                continue
            if (effect == HIT and not colours) or not obstacle(card, bases, base, seat):
                shape = _shape(base, seat, colours)
                gain = worth[shape + _HIT_STEP * card.hits] - worth[shape]
                if colours and not own.cards:
                    gain *= _follow_up(state.decks[seat], card.colour)
                found.append((gain + _TIE_BREAK, base.id, False))
        elif effect in (BLOCK, PRESS):
            shape = _shape(base, seat, colours)
            if own.closed and not obstacle(card, bases, base, seat):
                found.append((worth[shape - 1] - worth[shape], base.id, False))
            if effect == BLOCK and not far.closed and not obstacle(card, bases, base, 1 - seat):
                found.append((worth[shape + 2] - worth[shape], base.id, True))
        elif effect == CLEAR:
            if not obstacle(card, bases, base, seat):
                found.append((_clearing(state, seat, base, worth), base.id, False))
        else:
            is_far = effect not in WHOLE_BASE
            if not obstacle(card, bases, base, seat ^ is_far):
                shape = _shape(base_after(card, base, seat ^ is_far), seat, colours)
                found.append((worth[shape] - worth[_shape(base, seat, colours)], base.id, is_far))
    return found


def _follow_up(deck: list[Card], colour: str) -> float:
    """How well the deck can follow up a side of that colour (C2); negative if it cannot."""
    hits = [card.colour for card in deck if card.hits]
    return 2 * hits.count(colour) / len(hits) - 0.25 if len(hits) > _FEW_HITS else 1.0


def _base_options(state: State, seat: Seat, open_bases: int, aggression: float) -> list[Option]:
    lanes = free_lanes(state.rules, state.bases)
    if state.rules.colours:
        return [(_lay_at_end(state, seat, end), lane, False) for end, lane in enumerate(lanes)]
    # Bases that its Freezes cannot cover are a gift to an opponent with many more cards left.
    behind = len(state.decks[1 - seat]) - len(state.decks[seat])
    wanted = open_bases < FREEZES or behind <= 8 * aggression
    # Each seat fills its own half first, so that two Bases seldom race for one lane.
    middle = state.rules.lanes / 2 - 0.5
    lane = min(lanes, key=lambda lane: ((lane > middle) != seat, abs(lane - middle)))
    return [(0.1 if wanted else -0.1, lane, False)]


def _lay_at_end(state: State, seat: Seat, end: int) -> float:
    """A third Base puts its neighbour out of a Clear's reach (C6), so it goes beside a lead."""
    gain, neighbour = 0.3 + _TIE_BREAK * (end == seat), state.bases[-end]
    if len(state.bases) == 2 and not neighbour.freeze:
        gain += 0.01 * (_shape(neighbour, seat, True) >> 2)
    return gain


def _clearing(state: State, seat: Seat, base: Base, worth: Prospects) -> float:
    rest = [other for other in state.bases if other is not base]
    if all(other.freeze for other in rest):  # It would end the round (B8).
        return 2.0 if result_so_far(state.rules, rest).winner == seat else -2.0
    return -worth[_shape(base, seat, True)]


def _freeze_options(
    state: State, seat: Seat, unfrozen: list[Base], worth: Prospects
) -> list[Option]:
    """A lead before a tie before a lost Base; and of those alike, the one most in danger."""
    losing = result_so_far(state.rules, state.bases).winner == 1 - seat
    found: list[Option] = []
    for base in unfrozen:
        ahead = leader(state.rules, base)
        rank = 0.4 if ahead == seat else 0.2 if ahead is None else 0.1
        if losing and (ahead == 1 - seat or len(unfrozen) == 1):
            rank = -2.0  # It would only seal the defeat.
        found.append((rank - 0.05 * worth[_shape(base, seat, state.rules.colours)], base.id, False))
    return found


def _holds_freeze(state: State, seat: Seat, best: Move | None) -> bool:
    """Whether to wait: with a Freeze that would lose, or with the last while its lead is safe."""
    if best is None:
        return bool(state.decks[1 - seat])
    if len(state.decks[seat]) > 1 or len(state.decks[1 - seat]) <= FREEZES:
        return False
    unfrozen = [base for base in state.bases if not base.freeze]
    own, far = next((b.sides[seat], b.sides[1 - seat]) for b in unfrozen if b.id == best.target)
    return len(unfrozen) > 1 and own.hits - far.hits >= _SAFE_LEAD
