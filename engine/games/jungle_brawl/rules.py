"""The rules of Jungle Brawl, which are written out in `tui/games/jungle_brawl/rules.md`.

Numbers such as J7 refer to the rulings on that page.
A *brawl* is one pile: a player opens it, and each in turn adds a card until someone *resolves* it
by taking its damage.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from engine.chance import Chance
from engine.events import EventLog
from engine.games.jungle_brawl import events
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, IMITATE, REFLECT, Card, Kind
from engine.games.jungle_brawl.state import (
    CLOCKWISE,
    COVER,
    DEAL,
    DISCARD,
    DRAW,
    NO_CARD,
    PLAY,
    RESOLVE,
    SHUFFLE,
    Effect,
    Move,
    OpenTable,
    PlayedCard,
    Series,
    State,
    View,
)
from engine.setup import Seat


def deal(
    cards: tuple[Card, ...], seats: int, chance: Chance, log: EventLog, wins: int = 1
) -> State:
    """Return the state of a new match to that many wins, with its first game's hands dealt.

    Each player has still to choose one card to set aside face down.
    """
    state = _new_game(cards, seats, Series(wins), chance)
    state.starter = chance.pick(seats)  # The starter is picked at random (ruling J4).
    if log is not None:
        log += [events.dealt(state, seat) for seat in range(seats)]
        log.append(events.chosen_to_start(state.starter))
    return state


def deal_next_game(state: State, chance: Chance, log: EventLog) -> None:
    """Turn a finished game into the next of its match. The start passes clockwise (ruling J16)."""
    seats, winner = len(state.life), survivor(state.life)
    assert winner is not None
    series = state.series._replace(winners=(*state.series.winners, winner))
    fresh = _new_game(state.cards, seats, series, chance)
    fresh.starter = (state.starter + CLOCKWISE) % seats
    for field in fields(fresh):
        setattr(state, field.name, getattr(fresh, field.name))
    if log is not None:
        log.append(events.game_began(state))
        log += [events.dealt(state, seat) for seat in range(seats)]


def _new_game(cards: tuple[Card, ...], seats: int, series: Series, chance: Chance) -> State:
    """Return a game with the deck shuffled and the hands dealt. The caller must set its starter."""
    deck = [kind for kind, card in enumerate(cards) for _ in range(card.count)]
    chance.shuffle(deck, series.shuffles)
    hands = [[deck.pop() for _ in range(HAND_SIZE)] for _ in range(seats)]
    return State(
        cards=cards,
        life=[FULL_LIFE] * seats,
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


def next_living(life: Sequence[int], seat: Seat, direction: int) -> Seat:
    """Return the next seat after `seat`, in `direction`, that still has life."""
    seat = (seat + direction) % len(life)
    while not life[seat]:
        seat = (seat + direction) % len(life)
    return seat


def can_react(cards: Sequence[Card], kind: Kind, top: Kind) -> bool:
    """Return whether the card `kind` may be played on `top`, the top card of the pile.

    It must be the same card or a special (ruling J9).
    """
    return kind == top or bool(cards[kind].special)


def playable(cards: Sequence[Card], hand: Iterable[Kind], top: Kind) -> list[Kind]:
    """Return the distinct cards in `hand` that may be played on `top`, the pile's top card.

    If `top` is `NO_CARD`, the pile is empty and any card may start it (ruling J8).
    """
    return [k for k in dict.fromkeys(hand) if top == NO_CARD or can_react(cards, k, top)]


def effect_of(card: Card, pile: Sequence[PlayedCard]) -> Effect:
    """Return the damage, healing and change of direction that `card` would add to `pile`."""
    if card.special == IMITATE:  # It copies the effect of the card under it (ruling J10).
        return pile[-1].effect if pile else Effect()
    return Effect(card.damage, card.heal, card.special == REFLECT)


def total(pile: Sequence[PlayedCard]) -> tuple[int, int]:
    """Return the pile's total damage and total healing."""
    damage = heal = 0
    for played in pile:
        damage += played.effect.damage
        heal += played.effect.heal
    return damage, heal


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if survivor(state.life) is not None:
        return [DEAL] if match_winner(state) is None else []
    if seat != state.turn:
        return []
    top = state.pile[-1].card if state.pile else NO_CARD
    verb = COVER if state.covering else PLAY
    moves = [Move(verb, kind) for kind in playable(state.cards, sorted(state.hands[seat]), top)]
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


def add_to_pile(table: OpenTable, seat: Seat, kind: Kind) -> None:
    """Put the seat's card on the pile, apply any change of direction and pass the turn.

    The caller must remove the card from the seat's hand.
    """
    effect = effect_of(table.cards[kind], table.pile)
    table.pile.append(PlayedCard(seat, kind, effect))
    if effect.flips:  # The new direction outlasts the brawl (ruling J11).
        table.direction = -table.direction
    table.turn = next_living(table.life, seat, table.direction)


def take_pile(table: OpenTable, seat: Seat) -> tuple[int, int]:
    """Make `seat` suffer the pile's damage, heal whoever played the top card, and discard the pile.

    Return the damage and the life actually healed. Nobody draws or discards from their hand.
    """
    life, pile = table.life, table.pile
    damage, heal = total(pile)
    preceding = pile[-1].seat  # The "preceding player" is whoever played the top card (ruling J13).
    heal = min(heal, FULL_LIFE - life[preceding])
    life[seat] = max(0, life[seat] - damage)
    life[preceding] += heal
    table.discards += [played.card for played in pile]
    pile.clear()
    return damage, heal


def play(state: State, seat: Seat, kind: Kind, log: EventLog) -> None:
    """Move a card from the seat's hand to the pile, and pass the turn."""
    state.hands[seat].remove(kind)
    add_to_pile(state, seat, kind)
    state.history.append((seat, PLAY, kind))
    if log is not None:
        log.append(events.played(state, seat, kind, total(state.pile)[0]))


def resolve(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Make the seat take the pile's damage. It then starts a new pile, unless it is knocked out."""
    preceding = state.pile[-1].seat
    damage, heal = take_pile(state, seat)
    state.history.append((seat, RESOLVE, damage))
    if log is not None:
        log.append(events.resolved(state, seat, damage))
        if heal:
            log.append(events.healed(state, preceding, heal))
    if state.life[seat]:
        _start_brawl(state, seat, chance, log)
    else:
        _knock_out(state, seat, preceding, chance, log)


def _knock_out(state: State, seat: Seat, preceding: Seat, chance: Chance, log: EventLog) -> None:
    """Discard the hand of a seat with no life left, and go on with the game if it is not won.

    `preceding`, who played the pile's top card, draws up to a full hand, and the next living player
    starts a new pile (ruling J15).
    """
    if log is not None:
        log.append(events.knocked_out(state, seat))
    state.discards += state.hands[seat]
    state.history += [(seat, DISCARD, kind) for kind in state.hands[seat]]
    state.hands[seat].clear()
    if (winner := survivor(state.life)) is None:
        _refill_hand(state, preceding, chance, log)
        _start_brawl(state, next_living(state.life, seat, state.direction), chance, log)
    elif log is not None and state.series.wins > 1:
        log.append(events.game_won(state, winner))


def _start_brawl(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Give the seat the turn and a full hand, so that it can start a new pile."""
    state.turn = seat
    _refill_hand(state, seat, chance, log)


def _refill_hand(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Draw cards until the seat holds three. Nothing else draws cards after the deal (J5)."""
    hand = state.hands[seat]
    held = len(hand)
    while len(hand) < HAND_SIZE:
        if not state.deck:  # The discards become the new deck (ruling J6).
            state.deck, state.discards = state.discards, []
            chance.shuffle(state.deck, state.series.shuffles)
            state.history.append((seat, SHUFFLE, len(state.deck)))
            if log is not None:
                log.append(events.reshuffled())
        hand.append(state.deck.pop())
    if held < HAND_SIZE:
        state.history.append((seat, DRAW, HAND_SIZE - held))
        state.drawn[seat] += hand[held:]
        if log is not None:
            log.append(events.drew(state, seat, hand[held:]))
