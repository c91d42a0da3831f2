"""Builds the events that say which charms have acted, and what they did."""

from engine.charms import Charm, charm_acted, second_phase_began
from engine.events import Event
from engine.games.jungle_brawl import charms
from engine.games.jungle_brawl.pile import Toll
from engine.games.jungle_brawl.powers import (
    Bonus,
    Powers,
    TablePowers,
    amount_of,
    bonus_from,
    tiredness,
)
from engine.games.jungle_brawl.state import State
from engine.setup import Seat
from engine.text import count, listed


def at_start(seat: Seat, own: Powers, woken: tuple[Charm, ...]) -> list[Event]:
    """Return the events of those of the `woken` charms that work all the time."""
    told: dict[str, tuple[str | Seat, ...]] = {
        charms.LIFE: ("set ", seat, f" at {own.full_life} life."),
        charms.HAND: ("gave ", seat, f" a hand of {own.hand_size}."),
        charms.PEEK: ("showed ", seat, " the top of the deck."),
        charms.SPY: ("showed ", seat, " every hand."),
    }
    return [
        charm_acted(seat, charm, *told[effect.kind])
        for charm in woken
        for effect in charm.effects
        if effect.kind in told
    ]


def on_play(seat: Seat, own: Powers, sorts: list[str], bonus: Bonus, wild_card: str) -> list[Event]:
    """Return the events of the charms that acted on a card, given the powers from before it.

    `wild_card` is the card's name if only a charm let it be played, and otherwise empty.
    """
    events = []
    # The charms share these in order, so that together they claim just what happened.
    grudge, halves, life_left, cards_left = own.grudge, own.revenge, abs(bonus.life), bonus.cards
    for charm in own.awake:
        own_halves = amount_of([charm], charms.REVENGE)
        share = grudge * own_halves // max(1, halves)
        grudge, halves = grudge - share, halves - own_halves
        part = bonus_from(charm.effects, sorts, share)
        deeds = [
            f"{'added' if amount > 0 else 'took away'} {abs(amount)} {what}"
            for amount, what in ((part.damage, "damage"), (part.heal, "healing"))
            if amount
        ]
        if any(e.kind == charms.WILD and e.card == wild_card for e in charm.effects):
            deeds.insert(0, f"let {wild_card} answer")
        if part.life * bonus.life > 0 and (life := min(abs(part.life), life_left)):
            life_left -= life
            deeds.append(f"{'gave' if part.life > 0 else 'cost'} {life} life")
        if cards := min(part.cards, cards_left):
            cards_left -= cards
            deeds.append(f"drew {count(cards, 'card')}")
        if deeds:
            events.append(charm_acted(seat, charm, f"{listed(deeds)}."))
    return events


def on_taking(
    state: State, before: TablePowers, seat: Seat, sender: Seat, toll: Toll, piled: int
) -> list[Event]:
    """Return the events of the charms that acted as the seat took a pile of `piled` damage."""
    own, events = before[seat], []
    if toll.overflow:
        words = f"turned {toll.overflow} healing into damage."
        events += _first_acted(sender, before[sender], charms.OVERFLOW, words)
    if toll.halved:
        events.append(_used(seat, own, charms.SHIELD, own.shields, "halved the pile."))
    if toll.damage:
        blow = piled + toll.overflow - toll.halved
        events += _armour(seat, own, blow + tiredness(own) - toll.damage)
    if toll.damage and (extra := tiredness(own)):
        told = (f"Tiredness added {extra} damage to ", seat, ", and grows with each pile.")
        events.append(Event("tired", told, {"seat": seat}))
    events += _reprieve(state, before, seat)
    if toll.thorns:
        events += [
            charm_acted(seat, charm, "pricked ", sender, f" for {amount}.")
            for charm in own.awake
            if (amount := amount_of([charm], charms.THORNS))
        ]
        events += _reprieve(state, before, sender)
    return events


def _armour(seat: Seat, own: Powers, stopped: int) -> list[Event]:
    """Return an event for each charm's part in making a pile deal `stopped` less damage."""
    amounts = [amount_of([charm], charms.ARMOUR) for charm in own.awake]
    left, events = stopped - sum([amount for amount in amounts if amount < 0]), []
    for charm, amount in zip(own.awake, amounts, strict=True):
        if amount < 0:
            events.append(charm_acted(seat, charm, f"added {-amount} damage."))
        elif part := min(amount, left):
            left -= part
            events.append(charm_acted(seat, charm, f"stopped {part} damage."))
    return events


def _reprieve(state: State, before: TablePowers, seat: Seat) -> list[Event]:
    """Return the events of a second wind or a second phase, if one has just saved the seat."""
    own, now = before[seat], state.powers[seat]
    if own.asleep and not now.asleep:
        return [second_phase_began(seat), *at_start(seat, now, own.asleep)]
    if now.second_winds < own.second_winds:
        return [
            _used(seat, own, charms.SECOND_WIND, own.second_winds, "kept ", seat, " on 1 life.")
        ]
    return []


def _first_acted(seat: Seat, own: Powers, kind: str, words: str) -> list[Event]:
    return [charm_acted(seat, charm, words) for charm in own.awake if amount_of([charm], kind)][:1]


def _used(seat: Seat, own: Powers, kind: str, left: int, *words: str | Seat) -> Event:
    """Return the event for one use of an effect that had `left` uses. Charms are used in order."""
    uses = [charm for charm in own.awake for _ in range(amount_of([charm], kind))][-left:]
    # Extra life was given at the start, so it does not keep a charm ready.
    does_more = any(effect.kind not in (kind, charms.LIFE) for effect in uses[0].effects)
    is_spent = uses[0] not in uses[1:] and not does_more
    return charm_acted(seat, uses[0], *words, is_spent=is_spent)
