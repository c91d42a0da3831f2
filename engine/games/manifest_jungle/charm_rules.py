"""What charms do during play, and the events that tell of them.

Nothing here is called at a table without charms, where `State.charms` is empty.
"""

from dataclasses import replace
from functools import reduce

from engine.charms import Charm, CharmEffect, SeatCharms, charm_acted, second_phase_began
from engine.events import Event, EventLog
from engine.games.manifest_jungle import charms, events
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.cards import TOKEN, Kind, Traits
from engine.games.manifest_jungle.charms import HeldCharms, applies_to, charmed
from engine.games.manifest_jungle.odds import ward_against
from engine.games.manifest_jungle.state import PendingRoll, State, Unit
from engine.games.manifest_jungle.units import unit_name
from engine.setup import Seat
from engine.text import count


def begin(state: State, held: SeatCharms, log: EventLog) -> None:
    """Give the seats their charms in a game that has just been dealt."""
    state.charms = tuple(
        HeldCharms(asleep=tuple(c for c in own if c.is_second_phase)) for own in held
    )
    for seat, own in enumerate(held):
        _wake(state, seat, tuple(c for c in own if not c.is_second_phase), log)


def _store(state: State, seat: Seat, held: HeldCharms) -> None:
    state.charms = (state.charms[0], held) if seat else (held, state.charms[1])


def _wake(state: State, seat: Seat, waking: tuple[Charm, ...], log: EventLog) -> None:
    """Put these charms into force: rewrite the seat's cards and units, and deal any more cards."""
    held = state.charms[seat]._replace(awake=state.charms[seat].awake + waking)
    _store(state, seat, held._replace(ward=held.total(charms.WARD)))
    own = range(state.factions[seat].general, state.factions[seat].tokens.stop)
    state.cards = tuple(
        charmed(card, waking) if kind in own else card for kind, card in enumerate(state.cards)
    )
    for space, unit in state.units[seat].items():
        traits = reduce(Traits.merged, [state.cards[kind].traits for kind in unit.cards])
        state.units[seat][space] = replace(unit, traits=traits)
    for charm, effect in HeldCharms(waking).having(charms.CARDS):
        if effect.amount > 0:
            _draw(state, seat, charm, effect.amount, log)
        else:
            _lose_cards(state, seat, charm, -effect.amount, log)


def _draw(state: State, seat: Seat, charm: Charm, cards: int, log: EventLog) -> None:
    """Draw from the undealt cards. They are replaced and not changed, as copies share them."""
    drawn, piles = state.face_down[seat][:cards], state.face_down.copy()
    piles[seat] = piles[seat][cards:]
    state.face_down = piles
    state.hands[seat] += drawn
    if log is not None and drawn:
        log.append(charm_acted(seat, charm, "gave ", seat, f" {count(len(drawn), 'card')}."))
        if state.turn:
            log.append(events.picked_up(state, seat, drawn))


def _lose_cards(state: State, seat: Seat, charm: Charm, cards: int, log: EventLog) -> None:
    """Put cards from the reserve back among the undealt cards, unseen."""
    lost, piles = state.reserves[seat][:cards], state.face_down.copy()
    del state.reserves[seat][:cards]
    piles[seat] = piles[seat] + lost
    state.face_down = piles
    if log is not None and lost:
        log.append(charm_acted(seat, charm, "cost ", seat, f" {count(len(lost), 'reserve card')}."))


def _begin_second_phase(state: State, seat: Seat, log: EventLog) -> None:
    asleep = state.charms[seat].asleep
    _store(state, seat, state.charms[seat]._replace(asleep=()))
    if log is not None:
        log.append(second_phase_began(seat))
    _wake(state, seat, asleep, log)


def after_move(state: State, log: EventLog) -> None:
    """Begin the second phase of a boss that has an enemy near the portal that it guards."""
    for seat in (0, 1):
        if state.charms[seat].asleep and state.turn and state.outcome is None:
            steps = state.board.distances(state.portals[1 - seat])
            if any(steps[space] <= charms.ALARM_STEPS for space in state.units[1 - seat]):
                _begin_second_phase(state, seat, log)


def begin_turn(state: State, seat: Seat) -> None:
    if state.charms[seat].extra_rolls:
        _store(state, seat, state.charms[seat]._replace(extra_rolls=0))


def after_missed_roll(state: State, log: EventLog) -> None:
    """Let the active seat roll for the portal again, if a charm gives it another roll."""
    seat, held = state.active, state.charms[state.active]
    if givers := _one_for_each_use(held, charms.PORTAL_ROLLS)[held.extra_rolls :]:
        _store(state, seat, held._replace(extra_rolls=held.extra_rolls + 1))
        state.may_roll = True
        if log is not None:
            log.append(charm_acted(seat, givers[0], "gave ", seat, " another roll."))


def _one_for_each_use(held: HeldCharms, kind: str) -> list[Charm]:
    """Return the charms with this effect in the order of their use, each as often as it can act."""
    return [charm for charm, effect in held.having(kind) for _ in range(effect.amount)]


def after_combat(state: State, pending: PendingRoll, fallen: list[Unit], log: EventLog) -> None:
    """Apply the charms that follow a combat, once the `fallen` units are in the discards."""
    if len(fallen) == 1:
        seat = 1 - fallen[0].seat
        _reward(state, seat, pending.attacker if seat == state.active else pending.defender, log)
    for unit in fallen:
        if state.charms[unit.seat].asleep and state.factions[unit.seat].general in unit.cards:
            _begin_second_phase(state, unit.seat, log)
        _return_to_hand(state, unit, log)


def _reward(state: State, seat: Seat, space: Space, log: EventLog) -> None:
    """Apply the charms that reward the unit on `space` for beating an enemy."""
    held, units = state.charms[seat], state.units[seat]
    for charm, effect in held.having(charms.VETERAN):
        units[space] = replace(units[space], wounds=units[space].wounds - effect.amount)
        if log is not None:
            name = unit_name(state, units[space])
            log.append(charm_acted(seat, charm, f"gave {name} +{effect.amount} power for good."))
    if seat != state.active:
        return
    for charm, _ in held.having(charms.FRENZY)[:1]:
        state.attacked.discard(units[space].id)
        if log is not None:
            name = unit_name(state, units[space])
            log.append(charm_acted(seat, charm, f"readied {name} to attack again."))
    for charm, effect in held.having(charms.PLUNDER):
        _draw(state, seat, charm, effect.amount, log)


def _return_to_hand(state: State, unit: Unit, log: EventLog) -> None:
    """Take a discarded unit's cards, tokens apart, back to the hand if a charm still allows it."""
    seat, held = unit.seat, state.charms[unit.seat]
    givers = _one_for_each_use(held, charms.RETURN)[held.returned :]
    kinds = [kind for kind in unit.cards if state.cards[kind].type != TOKEN]
    if not (givers and kinds):
        return
    _store(state, seat, held._replace(returned=held.returned + 1))
    for kind in kinds:
        state.discards[seat].remove(kind)
    state.hands[seat] += kinds
    state.shown[seat] = sorted(state.shown[seat] + kinds)
    if log is not None:
        is_spent = len(givers[0].effects) == 1 and givers[0] not in givers[1:]
        words = f"sent {unit_name(state, unit)} back to the hand."
        log.append(charm_acted(seat, givers[0], words, is_spent=is_spent))


# The charms that rewrite cards have done their work already, and only need to be told of.


def _acting_on(state: State, unit: Unit, kind: str) -> list[tuple[Charm, CharmEffect]]:
    """Return each effect of this kind that has rewritten one of the unit's cards."""
    return [
        (charm, effect)
        for charm, effect in state.charms[unit.seat].having(kind)
        if any(applies_to(effect, state.cards[card]) for card in unit.cards)
    ]


def _told(state: State, unit: Unit, kind: str, words: str) -> list[Event]:
    """Return an event for each effect of this kind on the unit. `words` may use `name` and `n`."""
    name = unit_name(state, unit)
    return [
        charm_acted(unit.seat, charm, words.format(name=name, n=effect.amount))
        for charm, effect in _acting_on(state, unit, kind)
    ]


def told_of_attack(state: State, here: Space, there: Space) -> list[Event]:
    """Return the events of the charms that bear on an attack from `here` on `there`."""
    attacker, defender = state.units[state.active][here], state.units[1 - state.active][there]
    told = _told(state, attacker, charms.ATTACK, "gave {name} {n:+}.")
    if (apart := GRID_DISTANCE[here][there]) > 1:
        gained = sum([effect.amount for _, effect in _acting_on(state, attacker, charms.RANGE)])
        if apart > attacker.traits.range - gained:
            told += _told(state, attacker, charms.RANGE, "gave {name} the range.")
        told += _told(state, attacker, charms.SAFE, "kept {name} out of danger.")
    told += _told(state, defender, charms.DEFENCE, "gave {name} {n:+}.")
    for unit, space in ((attacker, here), (defender, there)):
        for near in state.board.beside[space]:
            if friend := state.units[unit.seat].get(near):
                told += _told(state, friend, charms.SUPPORT, "had {name} lend +{n} power.")
    return told


def told_of_move(state: State, unit: Unit, space: Space, to: Space) -> list[Event]:
    """Return the events of the charms that lengthen this move, if it is the first that they could
    have lengthened in this turn."""
    gained = sum([effect.amount for _, effect in _acting_on(state, unit, charms.STEPS)])
    if state.board.distances(to, unit.traits.diagonal)[space] <= unit.traits.steps - gained:
        return []
    moved = [friend for friend in state.units[unit.seat].values() if friend.id in state.moved]
    if any(_acting_on(state, friend, charms.STEPS) for friend in moved):
        return []
    return _told(state, unit, charms.STEPS, "sped {name} on.")


def told_of_trampling(state: State, unit: Unit) -> list[Event]:
    return _told(state, unit, charms.TRAMPLES, "carried {name} forward.")


def told_of_sting(state: State, unit: Unit) -> list[Event]:
    return _told(state, unit, charms.STING, "avenged {name}.")


def told_of_portal_roll(state: State, unit: Unit) -> list[Event]:
    told = _told(state, unit, charms.HOMING, "gave {name} {n:+}.")
    if ward_against(state, unit.seat):
        for charm, effect in state.charms[1 - unit.seat].having(charms.WARD):
            told.append(charm_acted(1 - unit.seat, charm, f"took {effect.amount} off the roll."))
    return told


def told_of_card(state: State, seat: Seat, kind: Kind) -> list[Event]:
    card = state.cards[kind]
    return [
        charm_acted(seat, charm, f"added {effect.amount} to {card.name}.")
        for charm, effect in state.charms[seat].having(charms.ACTIONS)
        if card.amount
    ]
