"""The rules for playing a round of Brawl.

The rules are written out in `tui/games/brawl/rules-standard.md` and `rules-colours.md`.
Numbers such as B5 and C1 refer to the rulings on those pages.
"""

from engine.chance import Chance
from engine.charms import second_phase_began
from engine.events import EventLog
from engine.games.brawl import charm_events, events
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    FREEZES,
    PRESS,
    STEAL,
    SWAP,
    SWEEP,
    Card,
)
from engine.games.brawl.placing import (
    WHOLE_BASE,
    aims_at_base,
    base_after,
    free_lanes,
    lane_obstacle,
    new_base,
    next_base,
    obstacle,
    press_obstacle,
    with_base,
    with_follow_up,
    with_modifier,
    without_top_hits,
)
from engine.games.brawl.scoring import match_outcome, result_so_far
from engine.games.brawl.state import (
    DEAL,
    DISCARD,
    SEATS,
    STOP,
    MatchRules,
    Move,
    State,
    as_played,
    cards_until_freezing,
    rounds_won,
    shuffled_deck,
    thaw_size,
)
from engine.setup import Seat
from engine.text import shorten

_NO_OFFERS = (False, False)


def begin(rules: MatchRules, chance: Chance, log: EventLog) -> State:
    """Return the state of a new match, with its first round dealt."""
    # Each deal passes the start to the other player, the first deal included.
    starter = chance.pick(len(SEATS)) if rules.training else None
    state = State(rules, 0, (), [], 0, [], [], [], _NO_OFFERS, None, starter)
    deal(state, chance, log)
    return state


def deal(state: State, chance: Chance, log: EventLog) -> None:
    """Start the next round: shuffle both decks and put one Base from each in play (ruling B1)."""
    state.round += 1
    state.rules = state.rules.after(state.results)
    state.streaks = (0, 0)
    state.dodges = (state.rules.powers[0].dodges, state.rules.powers[1].dodges)
    state.bases, state.decks, state.discards, state.removed = [], [], [[], []], []
    for seat, character in enumerate(state.rules.characters):
        cards = list(character.cards)
        first = next(card for card in cards if card.type == BASE)
        cards.remove(first)
        state.bases.append(new_base(seat + 1, state.rules.lanes // 2 - 1 + seat, first))
        state.decks.append(shuffled_deck(cards, chance))
    state.laid = len(state.bases)
    state.offers = _NO_OFFERS
    if state.starter is not None:
        state.turn = state.starter = 1 - state.starter
    if log is not None:
        log.append(events.dealt(state))
        log.extend(charm_events.at_deal(state))


def top_card(state: State, seat: Seat, from_pile: bool) -> Card | None:
    """Return the top card of the seat's deck, or of its discards, or None if none can be played.

    Only Colours rules let the top discard be played (ruling C7). The card is as it would count if
    it were played now.
    """
    cards = state.discards[seat] if from_pile else state.decks[seat]
    if not cards or (from_pile and not state.rules.colours):
        return None
    powers = state.rules.powers[seat]
    if powers.charms:
        return as_played(cards[-1], powers, state.streaks[seat], from_pile)
    return cards[-1]


def may_freeze(state: State, seat: Seat) -> bool:
    """Return whether the table and the opponent's charms let the seat play a Freeze yet."""
    far_deck, discards = len(state.decks[1 - seat]), len(state.discards[seat])
    return not cards_until_freezing(state.rules, seat, far_deck, discards)


def plays(state: State, seat: Seat, from_pile: bool) -> list[Move]:
    """Return every legal play of the top card of the seat's deck, or of its discard pile."""
    card = top_card(state, seat, from_pile)
    if card is None or (card.type == FREEZE and not may_freeze(state, seat)):
        return []
    if card.type == BASE:
        return [Move(BASE, lane, False, from_pile) for lane in free_lanes(state.rules, state.bases)]
    moves = [
        Move(card.type, base.id, far, from_pile)
        for base in state.bases
        for far in ((False,) if card.effect in WHOLE_BASE else (False, True))
        if not obstacle(card, state.bases, base, seat ^ far)
    ]
    if card.type == PRESS:  # A Press may also cancel a Base's modifiers (ruling C13).
        modified = (base for base in state.bases if not press_obstacle(base))
        moves += [Move(PRESS, base.id, False, from_pile, on_base=True) for base in modified]
    return moves


def play_obstacle(state: State, seat: Seat, move: Move) -> str:
    """Return the message that says why the seat's card cannot make this move, or "" if it can."""
    if move == STOP:
        return ""
    card = top_card(state, seat, move.from_pile)
    if card is None:
        return "You have no discard to play." if move.from_pile else "Your deck is empty."
    if move == DISCARD:
        return ""
    if move.verb != card.type:
        return f"Your card is {shorten(card.name, 24)}."
    if move.on_base and card.type != PRESS:
        return "Only a Press cancels modifiers."
    if card.type == FREEZE and not may_freeze(state, seat):
        size = thaw_size(state.rules, seat, len(state.discards[seat]))
        return f"You cannot freeze until their deck is down to {size} cards."
    if card.type == BASE:
        return lane_obstacle(state.rules, state.bases, move)
    for base in state.bases:
        if base.id == move.target:
            sideless = move.far and aims_at_base(card, move)
            if move.on_base:
                reason = press_obstacle(base)
            else:
                reason = obstacle(card, state.bases, base, seat ^ move.far)
            return reason or ("That card goes on the Base, not on a side." if sideless else "")
    return "There is no Base there."


def out_of_cards(state: State, seat: Seat) -> bool:
    """Return whether the seat's deck is empty and it has no playable discard either (ruling C7)."""
    return not state.decks[seat] and not plays(state, seat, from_pile=True)


def agrees_to_stop(state: State, seat: Seat) -> bool:
    """Return whether the seat is willing to end the round now.

    It is if it has offered to stop, or has no card left to play (ruling B9).
    """
    return state.offers[seat] or out_of_cards(state, seat)


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if state.round_over:
        return [] if match_outcome(state.rules, state.results) else [DEAL]
    if state.turn not in (None, seat) or out_of_cards(state, seat):
        return []
    moves = plays(state, seat, from_pile=False) + plays(state, seat, from_pile=True)
    if state.decks[seat]:
        moves.append(DISCARD)  # The top card may always be discarded (ruling B3).
    if not state.offers[seat]:
        moves.append(STOP)
    return moves


def act(state: State, seat: Seat, move: Move, log: EventLog = None) -> None:
    """Apply a legal play, discard or offer to stop, and end the round if that finishes it."""
    if move.verb == STOP.verb:
        state.offers = (state.offers[0] or seat == 0, state.offers[1] or seat == 1)
        if log is not None:
            log.append(events.offered(seat, agrees_to_stop(state, 1 - seat)))
    else:
        state.offers = _NO_OFFERS  # Any play or discard withdraws the offers (ruling B9).
        card = (state.discards if move.from_pile else state.decks)[seat].pop()
        if state.rules.powers[seat].charms:
            card = _use_powers(state, card, move)
        if move.verb == DISCARD.verb:
            state.discards[seat].append(card)
            if log is not None:
                log.append(events.discarded(state, card))
                log.extend(charm_events.at_discard(state, seat))
        elif move.verb == BASE:
            _lay_base(state, card, move, log)
        else:
            _play_on_base(state, card, move, log)
        at_freezes = not move.from_pile and len(state.decks[seat]) == FREEZES
        if log is not None and at_freezes and not may_freeze(state, seat):
            log.extend(charm_events.at_freezes(state, seat))
    _finish_move(state, seat, log)


def _use_powers(state: State, card: Card, move: Move) -> Card:
    """Count the move towards its player's combo, and return the card as it counts in this move."""
    seat, is_discard = card.owner, move.verb == DISCARD.verb
    powers, streak = state.rules.powers[seat], state.streaks[seat]
    if powers.combo:
        now = 0 if is_discard else streak + 1
        state.streaks = (state.streaks[0], now) if seat else (now, state.streaks[1])
    return card if is_discard else as_played(card, powers, streak, move.from_pile)


def _lay_base(state: State, card: Card, move: Move, log: EventLog) -> None:
    """Put a new Base in play, in the lane or at the end of the row that the move names."""
    before = state.bases
    state.laid += 1
    state.bases = with_base(state.rules, before, new_base(state.laid, move.target, card))
    if log is not None:
        log.append(events.laid(state, card, move, shifted=before[0] not in state.bases))
        log.extend(charm_events.at_play(state, card, move, None, False))


def _play_on_base(state: State, card: Card, move: Move, log: EventLog) -> None:
    """Apply the card to the Base that the move names, which a Clear removes from play."""
    bases, side, index = state.bases, card.owner ^ move.far, 0
    while bases[index].id != move.target:
        index += 1
    base = bases[index]
    is_dodged = state.dodges[side] > 0 and move.far and card.effect == BLOCK
    followed = base if card.perks.follow_up and not is_dodged else None
    if is_dodged:
        state.dodges = (state.dodges[0] - (side == 0), state.dodges[1] - (side == 1))
        state.removed.append(card)
    elif card.effect == CLEAR:
        if followed:
            beside = next_base(bases, base)
            followed = None if beside.freeze else beside
        if followed:
            bases[bases.index(followed)] = with_follow_up(followed, card)
        state.removed += (card, *base.cards)
        del bases[index]
    elif move.on_base:
        bases[index] = with_modifier(with_follow_up(base, card), card)
    else:
        bases[index] = base_after(card, base, side)
        if card.effect in (SWEEP, STEAL, SWAP):
            state.removed.append(card)
            if card.effect == SWEEP:
                state.removed += without_top_hits(base.sides[side], card.amount)[1]
    if log is not None:
        log.append(events.played(state, card, base, move))
        log.extend(charm_events.at_play(state, card, move, base, is_dodged))
        if followed:
            log.extend(charm_events.followed_up(state, card, followed))


def _finish_move(state: State, seat: Seat, log: EventLog) -> None:
    """End the round if every Base card is frozen (locked against further play) or both seats agree
    to stop (rulings B8, B9).

    Otherwise, in the turn-based Training mode, pass the turn unless the opponent is out of cards.
    """
    if _all_frozen(state) or (agrees_to_stop(state, seat) and agrees_to_stop(state, 1 - seat)):
        state.results += (result_so_far(state.rules, state.bases),)
        if log is not None:
            log.extend(charm_events.at_round_end(state))
            log.append(events.round_ended(state))
            log.extend(second_phase_began(boss) for boss in SEATS if _is_roused(state, boss))
    elif state.turn is not None and not out_of_cards(state, 1 - seat):
        state.turn = 1 - seat


def _is_roused(state: State, seat: Seat) -> bool:
    """Return whether the round that has just ended begins the seat's second phase."""
    is_first_loss = (
        state.results[-1].winner == 1 - seat and rounds_won(state.results)[1 - seat] == 1
    )
    has_one = any(charm.is_second_phase for charm in state.rules.charms[seat])
    return is_first_loss and has_one and state.rules.wins > 1


def _all_frozen(state: State) -> bool:
    """Return whether every Base card on the table has been locked against further play."""
    for base in state.bases:  # noqa: SIM110  (The search spends a tenth longer with `all`.)
        if base.freeze is None:
            return False
    return True
