"""The rules of Jungle Brawl, which are written out in `tui/games/jungle_brawl/rules.md`.

Numbers such as J7 refer to the rulings on that page.
A *brawl* is one pile: a player opens it, and each in turn adds a card until someone *resolves* it
by taking its damage. `pile.py` has the part of the rules that needs no hidden card.
"""

from collections.abc import Sequence
from dataclasses import fields

from engine.chance import Chance
from engine.charms import SeatCharms
from engine.errors import SetupError
from engine.events import EventLog
from engine.games.jungle_brawl import charm_events, events
from engine.games.jungle_brawl.cards import FULL_LIFE, Card, Kind
from engine.games.jungle_brawl.pile import (
    add_to_pile,
    can_react,
    next_living,
    playable,
    sorts_of,
    take_pile,
    total_for,
)
from engine.games.jungle_brawl.powers import LARGEST_HAND, TablePowers, opening_powers, powers_of
from engine.games.jungle_brawl.state import (
    CLOCKWISE,
    COVER,
    DEAL,
    DISCARD,
    DRAW,
    NO_CARD,
    PLAY,
    PRICKED_OUT,
    RESOLVE,
    SHUFFLE,
    Move,
    Series,
    State,
    View,
)
from engine.setup import Seat


def deal(
    cards: tuple[Card, ...],
    seats: int,
    chance: Chance,
    log: EventLog,
    wins: int = 1,
    charms: SeatCharms = (),
    life: int = FULL_LIFE,
) -> State:
    """Return the state of a new match to that many wins, with its first game's hands dealt.

    Each player has still to choose one card to set aside face down. `life` is everyone's full life
    before their charms.
    """
    is_bent = any(charms) or life != FULL_LIFE
    powers = tuple([opening_powers(cards, held, life) for held in charms]) if is_bent else ()
    if powers and sum([card.count for card in cards]) < (least := seats * (LARGEST_HAND + 1)):
        raise SetupError(f"a table of {seats} with charms needs a deck of at least {least} cards")
    state = _new_game(cards, seats, Series(wins), powers, chance)
    state.starter = chance.pick(seats)  # The starter is picked at random (ruling J4).
    if log is not None:
        for seat, own in enumerate(powers):
            log += charm_events.at_start(seat, own, own.awake)
        log += [events.dealt(state, seat) for seat in range(seats)]
        log.append(events.chosen_to_start(state.starter))
    return state


def deal_next_game(state: State, chance: Chance, log: EventLog) -> None:
    """Turn a finished game into the next of its match. The start passes clockwise (ruling J16)."""
    seats, winner = len(state.life), survivor(state.life)
    assert winner is not None
    series = state.series._replace(winners=(*state.series.winners, winner))
    fresh = _new_game(state.cards, seats, series, state.first_powers, chance)
    fresh.starter = (state.starter + CLOCKWISE) % seats
    for field in fields(fresh):
        setattr(state, field.name, getattr(fresh, field.name))
    if log is not None:
        log.append(events.game_began(state))
        log += [events.dealt(state, seat) for seat in range(seats)]


def _new_game(
    cards: tuple[Card, ...], seats: int, series: Series, powers: TablePowers, chance: Chance
) -> State:
    """Return a game with the deck shuffled and the hands dealt. The caller must set its starter."""
    deck = [kind for kind, card in enumerate(cards) for _ in range(card.count)]
    chance.shuffle(deck, series.shuffles)
    each = [powers_of(powers, seat) for seat in range(seats)]
    hands = [[deck.pop() for _ in range(own.hand_size)] for own in each]
    return State(
        cards=cards,
        life=[own.full_life for own in each],
        hands=hands,
        covers=[],
        deck=deck,
        discards=[],
        pile=[],
        direction=CLOCKWISE,
        turn=0,
        starter=0,
        history=[],
        drawn=[list(hand) for hand in hands],
        series=series,
        powers=powers,
        first_powers=powers,
    )


def survivor(life: Sequence[int]) -> Seat | None:
    """Return the winner if only one player has life left, and otherwise None (ruling J14)."""
    return life.index(max(life)) if life.count(0) == len(life) - 1 else None


def score(game: State | View) -> list[int]:
    """Return the games of the match that each seat has won, counting this one if it is over."""
    winners = (*game.series.winners, survivor(game.life))
    return [winners.count(seat) for seat in range(len(game.life))]


def match_winner(game: State | View) -> Seat | None:
    """Return the seat that has won enough games to take the match, if one has (ruling J16)."""
    winner, (wins, winners) = survivor(game.life), game.series
    return winner if winner is not None and winners.count(winner) + 1 >= wins else None


def is_between_games(game: State | View) -> bool:
    """Return whether this game is over, and its match goes on."""
    return survivor(game.life) is not None and match_winner(game) is None


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if survivor(state.life) is not None:
        return [DEAL] if match_winner(state) is None else []
    if seat != state.turn:
        return []
    top = state.pile[-1].card if state.pile else NO_CARD
    verb = COVER if state.covering else PLAY
    kinds = playable(
        state.cards, sorted(state.hands[seat]), top, powers_of(state.powers, seat).wild
    )
    moves = [Move(verb, kind) for kind in kinds]
    return [*moves, Move(RESOLVE)] if state.pile else moves  # Nobody has to react (ruling J7).


def cover(state: State, seat: Seat, kind: Kind, chance: Chance, log: EventLog) -> None:
    """Set aside a card from the seat's hand, face down and out of play for the whole game (J3).

    The rule book uses it to cover the card that tracks life. After the last seat has chosen, play
    starts.
    """
    state.hands[seat].remove(kind)
    state.covers.append(kind)
    if log is not None:
        log.append(events.covered(state, seat, kind))
    if state.covering:
        state.turn = seat + 1
    else:
        _start_brawl(state, state.starter, chance, log)


def play(state: State, seat: Seat, kind: Kind, chance: Chance, log: EventLog) -> None:
    """Move a card from the seat's hand to the pile, and pass the turn."""
    hand, own = state.hands[seat], powers_of(state.powers, seat)
    sorts = sorts_of(state, seat, kind, len(hand)) if log is not None and own.awake else []
    bonus = add_to_pile(state, seat, kind, len(hand))
    hand.remove(kind)
    state.history.append((seat, PLAY, kind))
    if log is not None:
        log.append(events.played(state, seat, kind, total_for(state.pile, state.turn)[0]))
        is_wild = len(state.pile) > 1 and not can_react(state.cards, kind, state.pile[-2].card)
        log += charm_events.on_play(
            seat, own, sorts, bonus, state.cards[kind].name if is_wild else ""
        )
    if bonus.cards:
        _draw(state, seat, min(bonus.cards, len(state.deck) + len(state.discards)), chance, log)


def resolve(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Make the seat take the pile's damage. It then starts a new pile, unless it is knocked out."""
    preceding, before = state.pile[-1].seat, state.powers
    own_life, their_life = state.life[seat], state.life[preceding]
    piled = total_for(state.pile, seat)[0] if before else 0
    toll = take_pile(state, seat)
    state.history.append((seat, RESOLVE, toll.damage))
    if log is not None:
        left = max(0, own_life - toll.damage)
        log.append(events.resolved(seat, toll.damage, left, not left and state.life[seat] > 0))
        if toll.heal:
            log.append(events.healed(preceding, toll.heal, their_life + toll.heal))
        if before:
            log += charm_events.on_taking(state, before, seat, preceding, toll, piled)
    if not state.life[seat]:
        _knock_out(state, seat, preceding, chance, log)
    elif not state.life[preceding]:
        state.history.append((preceding, PRICKED_OUT, toll.thorns))
        _knock_out(state, preceding, seat, chance, log)
    else:
        if before and before[seat].asleep and not state.powers[seat].asleep:
            _refill_hand(state, preceding, chance, log)  # Felling a boss counts as a knockout.
        _start_brawl(state, seat, chance, log)


def _knock_out(state: State, seat: Seat, victor: Seat, chance: Chance, log: EventLog) -> None:
    """Discard the hand of a seat with no life left, and go on with the game if it is not won.

    `victor`, who dealt the blow, draws up to a full hand, and the next living player starts a new
    pile (ruling J15).
    """
    if log is not None:
        log.append(events.knocked_out(state, seat))
    state.discards += state.hands[seat]
    state.history += [(seat, DISCARD, kind) for kind in state.hands[seat]]
    state.hands[seat].clear()
    if (winner := survivor(state.life)) is None:
        _refill_hand(state, victor, chance, log)
        _start_brawl(state, next_living(state.life, seat, state.direction), chance, log)
    elif log is not None and state.series.wins > 1:
        log.append(events.game_won(state, winner))


def _start_brawl(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Give the seat the turn and a full hand, so that it can start a new pile."""
    state.turn = seat
    _refill_hand(state, seat, chance, log)


def _refill_hand(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Draw until the seat's hand is full. Only charms draw cards in any other way (ruling J5)."""
    missing = powers_of(state.powers, seat).hand_size - len(state.hands[seat])
    _draw(state, seat, missing, chance, log)


def _draw(state: State, seat: Seat, number: int, chance: Chance, log: EventLog) -> None:
    hand = state.hands[seat]
    held = len(hand)
    for _ in range(number):
        if not state.deck:  # The discards become the new deck (ruling J6).
            state.deck, state.discards = state.discards, []
            chance.shuffle(state.deck, state.series.shuffles)
            state.history.append((seat, SHUFFLE, len(state.deck)))
            if log is not None:
                log.append(events.reshuffled())
        hand.append(state.deck.pop())
    if number > 0:
        state.history.append((seat, DRAW, number))
        state.drawn[seat] += hand[held:]
        if log is not None:
            log.append(events.drew(state, seat, hand[held:]))
