"""The rule-based bot: each card goes where it most improves its prospects.

It reads a guessed state directly, for speed, but nothing in it that its seat could not see.
"""

from ai.games.brawl.bots.prospects import HIT_STEP, USUAL_AGGRESSION, Prospects, prospects, shape_of
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    FREEZES,
    HIT,
    MODIFIERS,
    NULL,
    PIERCE,
    PRESS,
    REVERSE,
    Card,
)
from engine.games.brawl.placing import WHOLE_BASE, base_after, free_lanes, obstacle, with_modifier
from engine.games.brawl.rules import agrees_to_stop, out_of_cards, top_card
from engine.games.brawl.scoring import leader, result_so_far
from engine.games.brawl.state import DISCARD, STOP, Base, Move, State
from engine.setup import Seat

_SAFE_LEAD = 3
_FEW_HITS = 4
_PLACES_WEIGHED = 4
"""How many places for a card are worth a closer look."""
_TIE_BREAK = 1e-6

_CLEAR_RISK = 0.7
"""The share of an open Base's worth that is left for each Clear which its loser still has."""
_WORTH_A_MODIFIER = 0.05
"""For a smaller gain a modifier is discarded, and so stays in reach for a better moment (C7)."""
_ON_BASE = 2

Option = tuple[float, int, int]
"""What a play would gain, in Bases; its target; and `Move.far`, or else `_ON_BASE`."""


def move_for(card: Card, option: Option, from_pile: bool = False) -> Move:
    _, target, place = option
    return Move(card.type, target, place == 1, from_pile, place == _ON_BASE)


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
            option = max(found)
            if option[0] > most:
                best, most = move_for(card, option, from_pile), option[0]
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
            moves += [move_for(card, option, from_pile) for option in found]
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
    worth = prospects(len(state.decks[seat]), len(state.decks[1 - seat]), len(unfrozen), aggression)
    if effect == FREEZE:
        return _freeze_options(state, seat, unfrozen, worth)
    if effect in MODIFIERS:
        return [(_modifying(state, seat, card, b, worth), b.id, False) for b in unfrozen]
    found: list[Option] = []
    for base in unfrozen:
        # Under a Reverse, the side to build up is the opponent's and the one to block its own.
        stake, turned = base.modifiers.worth, base.modifiers.reversed
        side = seat ^ turned
        own, far = base.sides[side], base.sides[1 - side]
        if card.hits:
            if own.closed and effect != PIERCE:
                continue
            if (effect == HIT and not colours) or not obstacle(card, bases, base, side):
                shape = shape_of(base, seat, colours)
                gain = worth[shape + HIT_STEP * card.hits] - worth[shape]
                if colours and not own.cards:
                    gain *= _follow_up(state.decks[seat], card.colour)
                found.append((stake * (gain + _TIE_BREAK), base.id, turned))
        elif effect in (BLOCK, PRESS):
            shape = shape_of(base, seat, colours)
            if own.closed and not obstacle(card, bases, base, side):
                found.append((stake * (worth[shape - 1] - worth[shape]), base.id, turned))
            if effect == BLOCK and not far.closed and not obstacle(card, bases, base, 1 - side):
                found.append((stake * (worth[shape + 2] - worth[shape]), base.id, not turned))
            if effect == PRESS and base.modifiers.in_force:
                found.append((_modifying(state, seat, card, base, worth), base.id, _ON_BASE))
        elif effect == CLEAR:
            if not obstacle(card, bases, base, seat):
                found.append((_clearing(state, seat, base, worth), base.id, False))
        else:
            is_far = effect not in WHOLE_BASE
            if not obstacle(card, bases, base, seat ^ is_far):
                shape = shape_of(base_after(card, base, seat ^ is_far), seat, colours)
                found.append((worth[shape] - worth[shape_of(base, seat, colours)], base.id, is_far))
    return found


def _modifying(state: State, seat: Seat, card: Card, base: Base, worth: Prospects) -> float:
    """What a modifier, or a Press on the modifiers, gains."""
    after = _lasting_worth(state, seat, with_modifier(base, card), worth)
    return after - _lasting_worth(state, seat, base, worth) - _WORTH_A_MODIFIER


def _lasting_worth(state: State, seat: Seat, base: Base, worth: Prospects) -> float:
    """An open Base's worth, given that whoever is losing it may clear it unless it is held."""
    value = base.modifiers.worth * worth[shape_of(base, seat, True)]
    if base.modifiers.held:
        return value
    clears = _cards_to_come(state, 1 - seat if value > 0 else seat).count(CLEAR)
    in_the_middle = base.id not in (state.bases[0].id, state.bases[-1].id)
    return float(value * _CLEAR_RISK ** (min(clears, 2) / (2 if in_the_middle else 1)))


def _cards_to_come(state: State, seat: Seat) -> list[str]:
    """Under Colours rules, where every card is played face up and so anyone can count them."""
    return [card.type for card in (*state.decks[seat], *state.discards[seat][-1:])]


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
        gain += 0.01 * neighbour.modifiers.worth * (shape_of(neighbour, seat, True) >> 2)
    return gain


def _clearing(state: State, seat: Seat, base: Base, worth: Prospects) -> float:
    rest = [other for other in state.bases if other is not base]
    if all(other.freeze for other in rest):  # It would end the round (B8).
        return 2.0 if result_so_far(state.rules, rest).winner == seat else -2.0
    return -base.modifiers.worth * worth[shape_of(base, seat, True)]


def _freeze_options(
    state: State, seat: Seat, unfrozen: list[Base], worth: Prospects
) -> list[Option]:
    """A lead before a tie before a lost Base; and of those alike, the one most in danger."""
    losing = result_so_far(state.rules, state.bases).winner == 1 - seat
    found: list[Option] = []
    for base in unfrozen:
        ahead = leader(state.rules, base)
        stake = base.modifiers.worth
        rank = 0.4 * stake if ahead == seat else 0.2 if ahead is None else 0.1 / stake
        if losing and (ahead == 1 - seat or len(unfrozen) == 1):
            rank = -2.0  # It would only seal the defeat.
        safety = worth[shape_of(base, seat, state.rules.colours)]
        found.append((rank - 0.05 * safety, base.id, False))
    return found


def _holds_freeze(state: State, seat: Seat, best: Move | None) -> bool:
    """Whether to wait: with a Freeze that would lose, or with the last while its lead is safe."""
    if best is None:
        return bool(state.decks[1 - seat])
    if len(state.decks[seat]) > 1 or len(state.decks[1 - seat]) <= FREEZES:
        return False
    unfrozen = [base for base in state.bases if not base.freeze]
    base = next(base for base in unfrozen if base.id == best.target)
    if state.rules.colours and (
        base.modifiers.in_force or not {NULL, REVERSE}.isdisjoint(_cards_to_come(state, 1 - seat))
    ):
        return False  # One card could undo any lead.
    return len(unfrozen) > 1 and base.sides[seat].hits - base.sides[1 - seat].hits >= _SAFE_LEAD
