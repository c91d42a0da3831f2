"""The rules of Jungle Brawl. J1 to J15 are the rulings on the rule page."""

from collections.abc import Sequence

from engine.chance import Chance
from engine.events import EventLog
from engine.games.jungle_brawl import events
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, IMITATE, REFLECT, Card, Kind
from engine.games.jungle_brawl.state import (
    CLOCKWISE,
    COVER,
    DISCARD,
    DRAW,
    PLAY,
    RESOLVE,
    SHUFFLE,
    Effect,
    Move,
    Played,
    State,
)
from engine.setup import Seat


def deal(cards: tuple[Card, ...], seats: int, chance: Chance, log: EventLog) -> State:
    deck = [kind for kind, card in enumerate(cards) for _ in range(card.count)]
    chance.shuffle(deck)
    hands = [[deck.pop() for _ in range(HAND_SIZE)] for _ in range(seats)]
    state = State(
        cards=cards,
        life=[FULL_LIFE] * seats,
        hands=hands,
        covers=[],
        deck=deck,
        discards=[],
        pile=[],
        direction=CLOCKWISE,
        turn=0,
        starter=chance.pick(seats),  # J4
        history=[],
        drawn=[list(hand) for hand in hands],
    )
    if log is not None:
        log += [events.dealt(state, seat) for seat in range(seats)]
        log.append(events.won_the_lot(state.starter))
    return state


def survivor(life: Sequence[int]) -> Seat | None:
    """The winner, once only one player has life left (J14)."""
    return life.index(max(life)) if life.count(0) == len(life) - 1 else None


def next_living(life: Sequence[int], seat: Seat, direction: int) -> Seat:
    seat = (seat + direction) % len(life)
    while not life[seat]:
        seat = (seat + direction) % len(life)
    return seat


def can_react(cards: Sequence[Card], kind: Kind, top: Kind) -> bool:
    """With the same card or a special; so on a special, only with a special (J9)."""
    return kind == top or bool(cards[kind].special)


def effect_of(card: Card, pile: Sequence[Played]) -> Effect:
    if card.special == IMITATE:  # J10
        return pile[-1].effect if pile else Effect()
    return Effect(card.damage, card.heal, card.special == REFLECT)


def total(pile: Sequence[Played]) -> tuple[int, int]:
    """The damage and the healing in the active area."""
    damage = heal = 0
    for played in pile:
        damage += played.effect.damage
        heal += played.effect.heal
    return damage, heal


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if seat != state.turn or survivor(state.life) is not None:
        return []
    kinds = sorted(set(state.hands[seat]))
    if state.covering:
        return [Move(COVER, kind) for kind in kinds]
    if not state.pile:
        return [Move(PLAY, kind) for kind in kinds]  # J8
    top = state.pile[-1].card
    reactions = [Move(PLAY, kind) for kind in kinds if can_react(state.cards, kind, top)]
    return [*reactions, Move(RESOLVE)]  # J7


def cover(state: State, seat: Seat, kind: Kind, chance: Chance, log: EventLog) -> None:
    """J3: the card lies on the life card for the whole game."""
    state.hands[seat].remove(kind)
    state.covers.append(kind)
    if log is not None:
        log.append(events.covered(state, seat, kind))
    if state.covering:
        state.turn = seat + 1
    else:
        _start_brawl(state, state.starter, chance, log)


def play(state: State, seat: Seat, kind: Kind, log: EventLog) -> None:
    effect = effect_of(state.cards[kind], state.pile)
    state.hands[seat].remove(kind)
    state.pile.append(Played(seat, kind, effect))
    state.history.append((seat, PLAY, kind))
    if effect.flips:  # J11
        state.direction = -state.direction
    state.turn = next_living(state.life, seat, state.direction)
    if log is not None:
        log.append(events.played(state, seat, kind, total(state.pile)[0]))


def resolve(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    life = state.life
    damage, heal = total(state.pile)
    preceding = state.pile[-1].seat  # J13
    heal = min(heal, FULL_LIFE - life[preceding])
    life[seat] = max(0, life[seat] - damage)
    life[preceding] += heal
    state.discards += [played.card for played in state.pile]
    state.pile.clear()
    state.history.append((seat, RESOLVE, damage))
    if log is not None:
        log.append(events.resolved(state, seat, damage))
        if heal:
            log.append(events.healed(state, preceding, heal))
    if life[seat]:
        _start_brawl(state, seat, chance, log)
    else:
        _knock_out(state, seat, preceding, chance, log)


def _knock_out(state: State, seat: Seat, preceding: Seat, chance: Chance, log: EventLog) -> None:
    """J15."""
    if log is not None:
        log.append(events.knocked_out(state, seat))
    state.discards += state.hands[seat]
    state.history += [(seat, DISCARD, kind) for kind in state.hands[seat]]
    state.hands[seat].clear()
    if survivor(state.life) is None:
        _draw_up(state, preceding, chance, log)
        _start_brawl(state, next_living(state.life, seat, state.direction), chance, log)


def _start_brawl(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    state.turn = seat
    _draw_up(state, seat, chance, log)


def _draw_up(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """J5: the only way that cards are drawn."""
    hand = state.hands[seat]
    held = len(hand)
    while len(hand) < HAND_SIZE:
        if not state.deck:  # J6
            state.deck, state.discards = state.discards, []
            chance.shuffle(state.deck)
            state.history.append((seat, SHUFFLE, len(state.deck)))
            if log is not None:
                log.append(events.reshuffled())
        hand.append(state.deck.pop())
    if held < HAND_SIZE:
        state.history.append((seat, DRAW, HAND_SIZE - held))
        state.drawn[seat] += hand[held:]
        if log is not None:
            log.append(events.drew(state, seat, hand[held:]))
