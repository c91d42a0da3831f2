"""Resolves fights between units, the die roll by which a unit on its portal (goal space) tries to
win the game, and the cards played during either."""

from engine.chance import Chance
from engine.events import EventLog
from engine.game import Outcome
from engine.games.manifest_jungle import charm_rules, effects, events, movement, ties
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.cards import ATTACKED, ATTACKING, EVADE, REROLL, ROLLED, SILENCE
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import casualties, die_modifiers, gets_home
from engine.games.manifest_jungle.state import PendingRoll, State, StateOrView
from engine.games.manifest_jungle.units import would_advance
from engine.setup import Seat


def current_trigger(position: StateOrView, pending: PendingRoll) -> str:
    """Return which action cards may be played now in the pending combat or portal roll.

    The result is `ATTACKING`, `ATTACKED` or `ROLLED`, to be compared with `Card.when`.
    """
    if pending.dice:
        return ROLLED
    return ATTACKING if pending.asked == position.active else ATTACKED


def attack(state: State, seat: Seat, move: Move, chance: Chance, log: EventLog) -> None:
    """Start the combat that the attack move declares."""
    state.attacked.add(state.units[seat][move.unit].id)
    if log is not None:
        log.append(events.attacked(state, seat, move))
        if state.charms:
            log.extend(charm_rules.told_of_attack(state, move.unit, move.target))
    _advance(state, PendingRoll(move.unit, move.target, seat), chance, log)


def roll_for_portal(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    """Roll the die for the seat's unit that stands on the portal, to try to win the game.

    If the roll misses, the seat may then play cards to change it.
    """
    portal = state.portals[seat]
    state.moved.add(state.units[seat][portal].id)
    state.may_roll = False
    if log is not None and state.charms:
        log.extend(charm_rules.told_of_portal_roll(state, state.units[seat][portal]))
    ties.record_progress(state)
    _advance(state, PendingRoll(portal, NOWHERE, seat, 0, (roll(seat, chance, log),)), chance, log)


def pass_(state: State, pending: PendingRoll, chance: Chance, log: EventLog) -> None:
    """Record that the seat to act plays no card, and continue the pending combat or portal roll."""
    _advance(state, _with_next_seat(pending, pending.passes + 1), chance, log)


def react(state: State, pending: PendingRoll, move: Move, chance: Chance, log: EventLog) -> None:
    """Play the move's action card in the pending combat or portal roll, and continue the roll."""
    seat = pending.asked
    side = 0 if seat == state.active else 1
    card = effects.spend(state, seat, move, log)
    ties.record_progress(state)
    if card.effect == EVADE:
        state.pending_roll = None
        if log is not None:
            log.append(events.called_off(pending))
    elif card.effect == REROLL:  # After a reroll both seats are asked again, the attacker first.
        dice = list(pending.dice)
        dice[side] = roll(seat, chance, log)
        _advance(
            state, pending._replace(asked=state.active, passes=0, dice=tuple(dice)), chance, log
        )
    else:
        bonuses = list(pending.bonuses)
        bonuses[side] += card.amount
        raised = pending._replace(bonuses=(bonuses[0], bonuses[1]))
        _advance(state, _with_next_seat(raised, 0), chance, log)


def roll(seat: Seat, chance: Chance, log: EventLog) -> int:
    """Roll one die for the seat, log it, and return its value."""
    die = chance.roll()
    if log is not None:
        log.append(events.rolled(seat, die))
    return die


def _with_next_seat(pending: PendingRoll, passes: int) -> PendingRoll:
    """Return a copy of `pending` in which the next seat must play a card or pass.

    `passes` is the new count of passes in a row. The seats alternate in a combat. When a unit rolls
    on the portal to win the game, only its owner is ever asked.
    """
    asked = 1 - pending.asked if pending.is_combat else pending.asked
    return PendingRoll(
        pending.attacker, pending.defender, asked, passes, pending.dice, pending.bonuses
    )


def _may_respond(state: State, seat: Seat) -> bool:
    """Return whether the seat gets a chance to play a card in a combat or portal roll.

    Only public facts decide this, so that being asked reveals nothing about the hand (ruling M11).
    """
    return bool(state.hands[seat]) and SILENCE not in state.limits[seat]


def _advance(state: State, pending: PendingRoll, chance: Chance, log: EventLog) -> None:
    """Advance a combat or portal roll until a seat must play a card or pass, or it is resolved."""
    if not pending.is_combat:
        _advance_portal_roll(state, pending, log)
        return
    while pending.passes < 2 and not _may_respond(state, pending.asked):
        pending = _with_next_seat(pending, pending.passes + 1)
    if pending.passes < 2:
        state.pending_roll = pending
    elif pending.dice:
        _resolve_combat(state, pending, log)
    else:
        seat = state.active
        dice = roll(seat, chance, log), roll(1 - seat, chance, log)
        rolled = PendingRoll(pending.attacker, pending.defender, seat, 0, dice, pending.bonuses)
        _advance(state, rolled, chance, log)


def _advance_portal_roll(state: State, pending: PendingRoll, log: EventLog) -> None:
    """Settle the die roll by which a unit on the portal tries to win, ending the game if it does.

    If the roll has missed and the roller may still play a card to change it, wait for that instead.
    """
    bonus = die_modifiers(state, pending)[0]
    home = gets_home(pending.dice[0], bonus)
    if not home and not pending.passes and _may_respond(state, pending.asked):
        state.pending_roll = pending
        return
    state.pending_roll = None
    if log is not None:
        log.append(events.tried_portal(state, pending, bonus, home))
    if home:
        state.outcome = Outcome((state.active,), "A unit went home through the portal.")
    elif state.charms:
        charm_rules.after_missed_roll(state, log)


def _resolve_combat(state: State, pending: PendingRoll, log: EventLog) -> None:
    """Finish a combat whose dice are final: discard the loser, or both units in a tie.

    Then apply any "when discarded" effects. A winning attacker with the `tramples` trait moves into
    the loser's space.
    """
    seat, added = state.active, die_modifiers(state, pending)
    here, there = pending.attacker, pending.defender
    attacker, defender = state.units[seat][here], state.units[1 - seat][there]
    margin = pending.dice[0] + added[0] - pending.dice[1] - added[1]
    attacker_falls, defender_falls = casualties(state, pending, margin)
    advances = margin > 0 and would_advance(state, attacker, here, there)
    losers = [(defender, there)] * defender_falls + [(attacker, here)] * attacker_falls
    state.pending_roll = None
    if log is not None:
        log.append(events.fought(state, pending, added, [space for _, space in losers]))
    for unit, space in losers:
        del state.units[unit.seat][space]
        state.discards[unit.seat] += unit.cards
        if log is not None:
            log.append(events.lost(state, unit, space))
    survivor = NOWHERE if attacker_falls and defender_falls else there if attacker_falls else here
    for unit, space in losers:
        effects.after_discard(state, unit, space, survivor, log)
    if state.charms:
        charm_rules.after_combat(state, pending, [unit for unit, _ in losers], log)
    if advances:
        if log is not None and state.charms:
            log.extend(charm_rules.told_of_trampling(state, attacker))
        movement.shift(state, [(state.units[seat][here], here, there)], log)
    if losers:
        ties.record_losses(state)
