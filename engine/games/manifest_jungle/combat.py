"""Combat (M10) and the portal roll (M13), with the cards played during them (M11)."""

from engine.chance import Chance
from engine.events import EventLog
from engine.game import Outcome
from engine.games.manifest_jungle import effects, events, movement, ties
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.cards import ATTACKED, ATTACKING, EVADE, REROLL, ROLLED, SILENCE
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import additions, casualties, gets_home
from engine.games.manifest_jungle.state import Clash, Position, State
from engine.games.manifest_jungle.units import would_advance
from engine.setup import Seat


def trigger(position: Position, clash: Clash) -> str:
    """Which cards the asked side may play now, as a value of `Card.when`."""
    if clash.dice:
        return ROLLED
    return ATTACKING if clash.asked == position.active else ATTACKED


def attack(state: State, seat: Seat, move: Move, chance: Chance, log: EventLog) -> None:
    state.attacked.add(state.units[seat][move.unit].id)
    if log is not None:
        log.append(events.attacked(state, seat, move))
    _ask(state, Clash(move.unit, move.target, seat), chance, log)


def roll_for_portal(state: State, seat: Seat, chance: Chance, log: EventLog) -> None:
    portal = state.portals[seat]
    state.moved.add(state.units[seat][portal].id)
    state.may_roll = False
    ties.note_event(state)
    _ask(state, Clash(portal, NOWHERE, seat, 0, (roll(seat, chance, log),)), chance, log)


def pass_(state: State, clash: Clash, chance: Chance, log: EventLog) -> None:
    _ask(state, _handed_on(clash, clash.passes + 1), chance, log)


def react(state: State, clash: Clash, move: Move, chance: Chance, log: EventLog) -> None:
    seat = clash.asked
    side = 0 if seat == state.active else 1
    card = effects.spend(state, seat, move, log)
    ties.note_event(state)
    if card.effect == EVADE:
        state.clash = None
        if log is not None:
            log.append(events.called_off(clash))
    elif card.effect == REROLL:  # It asks again, from the attacker.
        dice = list(clash.dice)
        dice[side] = roll(seat, chance, log)
        _ask(state, clash._replace(asked=state.active, passes=0, dice=tuple(dice)), chance, log)
    else:
        bonuses = list(clash.bonuses)
        bonuses[side] += card.amount
        raised = clash._replace(bonuses=(bonuses[0], bonuses[1]))
        _ask(state, _handed_on(raised, 0), chance, log)


def roll(seat: Seat, chance: Chance, log: EventLog) -> int:
    die = chance.roll()
    if log is not None:
        log.append(events.rolled(seat, die))
    return die


def _handed_on(clash: Clash, passes: int) -> Clash:
    asked = 1 - clash.asked if clash.is_combat else clash.asked
    return Clash(clash.attacker, clash.defender, asked, passes, clash.dice, clash.bonuses)


def _is_asked(state: State, seat: Seat) -> bool:
    """Whether the seat is asked for a card: by public facts alone, to give nothing away (M11)."""
    return bool(state.hands[seat]) and SILENCE not in state.limits[seat]


def _ask(state: State, clash: Clash, chance: Chance, log: EventLog) -> None:
    """Waits for the next side that may play a card; once all have passed, goes on."""
    if not clash.is_combat:
        _ask_at_portal(state, clash, log)
        return
    while clash.passes < 2 and not _is_asked(state, clash.asked):
        clash = _handed_on(clash, clash.passes + 1)
    if clash.passes < 2:
        state.clash = clash
    elif clash.dice:
        _settle(state, clash, log)
    else:
        seat = state.active
        dice = roll(seat, chance, log), roll(1 - seat, chance, log)
        rolled = Clash(clash.attacker, clash.defender, seat, 0, dice, clash.bonuses)
        _ask(state, rolled, chance, log)


def _ask_at_portal(state: State, clash: Clash, log: EventLog) -> None:
    """Only the roller may play cards, so a roll that wins needs no question."""
    bonus = additions(state, clash)[0]
    home = gets_home(clash.dice[0], bonus)
    if not home and not clash.passes and _is_asked(state, clash.asked):
        state.clash = clash
        return
    state.clash = None
    if log is not None:
        log.append(events.tried_portal(state, clash, bonus, home))
    if home:
        state.outcome = Outcome((state.active,), "A unit went home through the portal.")


def _settle(state: State, clash: Clash, log: EventLog) -> None:
    """The loser is discarded, and in a tie both are. Only a winner that tramples advances."""
    seat, added = state.active, additions(state, clash)
    here, there = clash.attacker, clash.defender
    attacker, defender = state.units[seat][here], state.units[1 - seat][there]
    margin = clash.dice[0] + added[0] - clash.dice[1] - added[1]
    attacker_falls, defender_falls = casualties(state, clash, margin)
    advances = margin > 0 and would_advance(state, attacker, here, there)
    losers = [(defender, there)] * defender_falls + [(attacker, here)] * attacker_falls
    state.clash = None
    if log is not None:
        log.append(events.fought(state, clash, added, [space for _, space in losers]))
    for unit, space in losers:
        del state.units[unit.seat][space]
        state.discards[unit.seat] += unit.cards
        if log is not None:
            log.append(events.lost(state, unit, space))
    survivor = NOWHERE if attacker_falls and defender_falls else there if attacker_falls else here
    for unit, space in losers:
        effects.after_discard(state, unit, space, survivor, log)
    if advances:
        movement.shift(state, [(state.units[seat][here], here, there)], log)
    if losers:
        ties.note_losses(state)
