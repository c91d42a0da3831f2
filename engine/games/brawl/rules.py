"""The course of a round of Brawl. B and C numbers are the rule page's rulings."""

from engine.chance import Chance
from engine.events import Event
from engine.games.brawl import telling
from engine.games.brawl.cards import BASE, CLEAR, STEAL, SWAP, SWEEP, Card
from engine.games.brawl.placing import WHOLE_BASE, after, free_lanes, lift, obstacle, with_base
from engine.games.brawl.scoring import match_outcome, standing
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Base, Move, State, Terms, stack
from engine.setup import Seat

Events = list[Event] | None
_NO_OFFERS = (False, False)


def begin(terms: Terms, chance: Chance, events: Events) -> State:
    # Each deal passes the start to the other player, the first deal included.
    starter = chance.pick(len(SEATS)) if terms.training else None
    state = State(terms, 0, (), [], 0, [], [], [], _NO_OFFERS, None, starter)
    deal(state, chance, events)
    return state


def deal(state: State, chance: Chance, events: Events) -> None:
    state.round += 1
    state.bases, state.decks, state.discards, state.removed = [], [], [[], []], []
    for seat, character in enumerate(state.terms.characters):
        cards = list(character.cards)
        first = next(card for card in cards if card.type == BASE)  # B1
        cards.remove(first)
        state.bases.append(Base(seat + 1, state.terms.lanes // 2 - 1 + seat, first))
        state.decks.append(stack(cards, chance))
    state.laid = len(state.bases)
    state.offers = _NO_OFFERS
    if state.starter is not None:
        state.turn = state.starter = 1 - state.starter
    if events is not None:
        events.append(telling.dealt(state))


def held(state: State, seat: Seat, from_pile: bool) -> Card | None:
    """The top of the deck, or the top discard where that stays playable (B3, C7)."""
    if from_pile:
        pile = state.discards[seat]
        return pile[-1] if pile and state.terms.colours else None
    return state.decks[seat][-1] if state.decks[seat] else None


def plays(state: State, seat: Seat, from_pile: bool) -> list[Move]:
    """Everywhere that one of the seat's cards may go."""
    card = held(state, seat, from_pile)
    if card is None:
        return []
    if card.type == BASE:
        return [Move(BASE, lane, False, from_pile) for lane in free_lanes(state.terms, state.bases)]
    return [
        Move(card.type, base.id, far, from_pile)
        for base in state.bases
        for far in ((False,) if card.effect in WHOLE_BASE else (False, True))
        if not obstacle(card, state.bases, base, seat ^ far)
    ]


def out_of_cards(state: State, seat: Seat) -> bool:
    """C7: a playable discard keeps a player in."""
    return not state.decks[seat] and not plays(state, seat, from_pile=True)


def agrees_to_stop(state: State, seat: Seat) -> bool:
    """B9."""
    return state.offers[seat] or out_of_cards(state, seat)


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if state.round_over:
        return [] if match_outcome(state.terms, state.results) else [DEAL]
    if state.turn not in (None, seat) or out_of_cards(state, seat):
        return []
    moves = plays(state, seat, from_pile=False) + plays(state, seat, from_pile=True)
    if state.decks[seat]:
        moves.append(DISCARD)  # B3
    if not state.offers[seat]:
        moves.append(STOP)  # B9
    return moves


def act(state: State, seat: Seat, move: Move, events: Events = None) -> None:
    """Any legal move within a round."""
    if move.verb == STOP.verb:
        state.offers = (state.offers[0] or seat == 0, state.offers[1] or seat == 1)
        if events is not None:
            events.append(telling.offered(seat, agrees_to_stop(state, 1 - seat)))
    else:
        state.offers = _NO_OFFERS  # B9
        card = (state.discards if move.from_pile else state.decks)[seat].pop()
        if move.verb == DISCARD.verb:
            state.discards[seat].append(card)
            if events is not None:
                events.append(telling.discarded(state, card))
        elif move.verb == BASE:
            _lay_base(state, card, move, events)
        else:
            _play_on_base(state, card, move, events)
    _close_move(state, seat, events)


def _lay_base(state: State, card: Card, move: Move, events: Events) -> None:
    state.laid += 1
    state.bases = with_base(state.terms, state.bases, Base(state.laid, move.target, card))
    if events is not None:
        events.append(telling.laid(state, card, move))


def _play_on_base(state: State, card: Card, move: Move, events: Events) -> None:
    bases, side, index = state.bases, card.owner ^ move.far, 0
    while bases[index].id != move.target:
        index += 1
    base = bases[index]
    if card.effect == CLEAR:  # C6
        state.removed += (card, base.card, *base.sides[0].cards, *base.sides[1].cards)
        del bases[index]
    else:
        bases[index] = after(card, base, side)
        if card.effect in (SWEEP, STEAL, SWAP):
            state.removed.append(card)
            if card.effect == SWEEP:
                state.removed += lift(base.sides[side], card.amount)[1]
    if events is not None:
        events.append(telling.played(state, card, base, move))


def _close_move(state: State, seat: Seat, events: Events) -> None:
    """Ends the round (B8, B9), or in Training passes the turn."""
    if _all_frozen(state) or (agrees_to_stop(state, seat) and agrees_to_stop(state, 1 - seat)):
        state.results += (standing(state.terms, state.bases),)
        if events is not None:
            events.append(telling.round_ended(state))
    elif state.turn is not None and not out_of_cards(state, 1 - seat):
        state.turn = 1 - seat


def _all_frozen(state: State) -> bool:
    for base in state.bases:  # noqa: SIM110  (The search spends a tenth longer with `all`.)
        if base.freeze is None:
            return False
    return True
