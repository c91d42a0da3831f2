"""Makes the coach's remarks for and against a turn, from the position that the turn leaves."""

from random import Random

from ai.analyst import Plan
from ai.commentator import NO_FACT, Fact, Facts
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    combat_gain,
    kill_chance,
    nearness_bonus,
    turns_home,
    turns_to,
    unit_value,
)
from engine.chance import Chance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, Space
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import ACTION, TRUCE
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.odds import (
    attack_strength,
    defence_strength,
    odds_at,
    portal_bonus,
    portal_chance,
    strengths,
)
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, StateOrView, Unit, copy_of
from engine.games.manifest_jungle.units import can_move, reachable, risks_itself, targets
from engine.setup import Seat
from engine.text import count, listed, shorten

ROLLING, RACE, THEIR_RACE, GUARD = "rolling", "race", "their race", "guard"
DANGER, DISTANCE, ATTACK, MARCH = "danger", "distance", "attack", "march"
UNPLACED, CARDS, PLAYED, STRENGTH = "unplaced", "cards", "played", "strength"
"""The topics on which the coach compares two ways to play a turn.

The last four are unit cards left in hand, action cards kept, action cards played, and mounted
units.
"""
_TURN_VALUE, _STEP_VALUE, _CARD_VALUE, _PORTAL_VALUE = 0.5, 0.2, 0.6, 10.0
"""The points by which the coach scores a way to play a turn, to choose which of its merits to
mention. They are for a turn gained in the race to the portals, a step towards the player's portal,
an action card kept in hand, and removing an enemy from the opponent's portal."""


def name_of(position: StateOrView, unit: Unit) -> str:
    """Return a unit's name, such as "Captain on Pony". Only one rider is named, to keep sentences
    short, and that is the general if the unit has one."""
    general = position.factions[unit.seat].general
    mount, *riders = (shorten(position.cards[kind].name, 20) for kind in unit.cards)
    if not riders:
        return mount
    leader = riders[unit.cards.index(general) - 1] if general in unit.cards[1:] else riders[0]
    return f"{leader} on {mount}"


def turn_facts(start: State, plan: Plan) -> Facts:
    """Return what the coach can say for and against the active seat making the moves in `plan` from
    the state `start`.

    Each key is an aspect of the turn, such as `ATTACK`, or `(DANGER, unit.id)` for the danger to
    one unit. Each value holds the sentences, and a score for how well the plan does in that aspect.
    """
    seat, state, chance = start.active, copy_of(start), Chance(Random(0))
    was_at = {unit.id: space for space, unit in start.units[seat].items()}
    for move in plan:
        if move.verb == moves.PLACE:
            was_at[state.next_unit_id] = move.to
        if move != moves.ROLL:
            apply(state, seat, move, chance)
    over = copy_of(state)
    if over.turn == start.turn > 0:
        apply(over, seat, moves.END, chance)
    facts: Facts = {
        ROLLING: _portal_roll_fact(start, moves.ROLL in plan),
        RACE: _race_fact(over, seat),
        MARCH: _march_fact(state, seat, was_at),
        THEIR_RACE: their_race_fact(over, seat),
        GUARD: _guard_fact(over, seat),
        ATTACK: _attack_fact(state)
        if state.turn == start.turn > 0
        else _no_attack_fact(state, seat),
        STRENGTH: _strength_fact(state, seat),
        DISTANCE: _distance_fact(over, seat),
        **_hand_facts(start, state),
    }
    for space, unit in over.units[seat].items() if start.turn else ():
        facts[DANGER, unit.id] = _danger_fact(over, unit, space)
    return facts


def location_sentence(state: State, unit: Unit, space: Space) -> str:
    """Return a sentence on how far a unit is from each portal and from the nearest enemy."""
    steps = state.board.distances(space, unit.traits.diagonal)
    home, their_portal = (steps[state.portals[seat]] for seat in (unit.seat, 1 - unit.seat))
    foes = [(steps[at], name_of(state, foe)) for at, foe in state.units[1 - unit.seat].items()]
    near = f", and {min(foes)[0]} from {min(foes)[1]}" if foes else ""
    where = f"{name_of(state, unit)} ends on {NAMES[space]}"
    return f"{where}: {count(home, 'step')} from your portal, {their_portal} from theirs{near}."


def _portal_roll_fact(start: State, rolls: bool) -> Fact:
    """Return the coach's remark on making, or passing up, the die roll that can win the game.

    `rolls` says whether the turn makes that roll. The remark is empty if the player has no unit on
    the portal that may roll.
    """
    if not start.may_roll:
        return NO_FACT
    unit = start.units[start.active][start.portals[start.active]]
    wins = portal_chance(portal_bonus(start, unit))
    if rolls:
        return Fact(20 * wins, f"The portal roll wins you the game {wins:.0%} of the time.", "")
    return Fact(0.0, "", f"It passes up a portal roll that wins {wins:.0%} of the time.")


def _fastest(state: State, seat: Seat) -> tuple[int, str] | None:
    """Return the fewest turns in which any of the seat's units can reach the seat's portal, and
    that unit's name. Return None if the seat has no units."""
    units = state.units[seat].items()
    return min(((turns_home(state, u, at), name_of(state, u)) for at, u in units), default=None)


def _race_fact(state: State, seat: Seat) -> Fact:
    """Return the coach's remark on how soon one of the seat's units can reach its goal portal."""
    if not (fastest := _fastest(state, seat)):
        return NO_FACT
    turns, name = fastest
    value = nearness_bonus(turns) - _TURN_VALUE * turns
    if not turns:
        return Fact.either_way(f"{name} stands on your portal, ready to roll for home.", value)
    away = f"{count(turns, 'turn')} from your portal"
    return Fact(value, f"{name} gets to {away}.", f"Your nearest unit is still {away}.")


def their_race_fact(state: State, seat: Seat) -> Fact:
    """Return the coach's remark to `seat` on how soon an enemy unit can reach its goal portal."""
    if not (fastest := _fastest(state, 1 - seat)):
        return NO_FACT
    turns, name = fastest
    away = f"{count(turns, 'turn')} from their portal"
    con = f"Their {name} is only {away}." if turns else f"Their {name} rolls for home next."
    return Fact(
        _TURN_VALUE * turns - nearness_bonus(turns), f"It sets their {name} back to {away}.", con
    )


def _march_fact(end: State, seat: Seat, was_at: dict[int, Space]) -> Fact:
    """Return the fact about how many steps in all the seat's units gained towards the seat's
    portal, in the turn that led to `end`. `was_at` maps each unit's id to the space where it began
    the turn or was placed."""
    gained = 0
    for space, unit in end.units[seat].items():
        steps = end.board.distances(end.portals[seat], unit.traits.diagonal)
        gained += steps[was_at.get(unit.id, space)] - steps[space]
    if gained > 0:
        steps_gained = f"{count(gained, 'step')} in all towards your portal"
        pro, con = f"Your units gain {steps_gained}.", f"Your units gain only {steps_gained}."
        return Fact(_STEP_VALUE * gained, pro, con)
    lost = f"lose {count(-gained, 'step')}" if gained else "gain no ground"
    return Fact(_STEP_VALUE * gained, "", f"Your units {lost} in the race.")


def _guard_fact(state: State, seat: Seat) -> Fact:
    """Return the fact about whether the seat can block the opponent's portal before the opponent's
    nearest unit gets there."""
    their_portal, fastest = state.portals[1 - seat], _fastest(state, 1 - seat)
    if not (fastest and state.units[seat]):
        return NO_FACT
    arrives, runner = fastest
    units = state.units[seat].items()
    away, name = min(
        (turns_to(state, unit, at, their_portal), name_of(state, unit)) for at, unit in units
    )
    value = (1 + nearness_bonus(arrives)) * max(
        -1.0, min(1.0, (arrives - away) / 2 + 0.5 * (not away))
    )
    value -= 0.16 * away * (away < arrives)
    off = f"their {runner}, {count(arrives, 'turn')} away"
    if not away:
        return Fact(value, f"{name} blocks their portal against {off}.", "")
    if away < arrives:
        pro = f"{name} can block their portal in {count(away, 'turn')}, before {off}."
        return Fact(value, pro, f"Your nearest guard is {count(away, 'turn')} from their portal.")
    pro = f"{name} is {count(away, 'turn')} from their portal, to fight for it."
    return Fact(value, pro, f"Nobody can block their portal before {off}." * bool(arrives))


def _attack_fact(state: State) -> Fact:
    """Return the coach's remark on the best attack that the active seat can make in this state."""
    seat, found = state.active, []
    for move in attacks(state, seat):
        unit, enemy = state.units[seat][move.unit], state.units[1 - seat][move.target]
        mine, theirs = strengths(state, move.unit, move.target)
        at_risk = risks_itself(unit.traits, move.unit, move.target)
        gain = combat_gain(mine - theirs, 1.5 * unit_value(enemy), unit_value(unit) * at_risk)
        odds = odds_at(mine - theirs)
        wins = (odds.win + odds.tie * (not at_risk)) / 36
        foe = name_of(state, enemy)
        if move.target == state.portals[enemy.seat]:
            gain, foe = gain + _PORTAL_VALUE * wins, f"{foe} on its portal"
        found.append((gain, name_of(state, unit), foe, wins))
    if not found:
        return _no_attack_fact(state, seat)
    gain, name, foe, wins = max(found)
    return Fact(
        max(0.0, gain),
        f"{name} can then attack {foe}, and wins {wins:.0%} of the time.",
        f"Its best attack, {name} on {foe}, wins {wins:.0%} of the time.",
    )


def _no_attack_fact(state: State, seat: Seat) -> Fact:
    """Return the coach's remark that the turn leaves the seat with no attack to make."""
    if runner := state.units[1 - seat].get(state.portals[1 - seat]):
        return Fact(0.0, "", f"It leaves {name_of(state, runner)} to roll for home, unattacked.")
    return Fact(0.0, "", "It leaves you no attack this turn.")


def _danger_fact(state: State, unit: Unit, space: Space) -> Fact:
    """Return the coach's remark on the enemy's best attack on the unit in the coming enemy turn."""
    found, defence = [], defence_strength(state, unit, space)
    for start, enemy in state.units[1 - unit.seat].items():
        traits, stands = enemy.traits, [start]
        if can_move(state, enemy):
            stands += reachable(state, enemy, start, traits.steps, traits.diagonal, False)
        for stand in stands:
            if space in targets(state, enemy, stand) and TRUCE not in state.limits[enemy.seat]:
                lead = attack_strength(state, enemy, stand) - defence
                found.append((kill_chance(lead), name_of(state, enemy)))
    name = f"{name_of(state, unit)} ({NAMES[space]})"
    if not found:
        return Fact(0.0, f"{name} is safe from attack next turn.", "")
    falls, foe = max(found)
    return Fact(
        -falls * falls * unit_value(unit),
        f"{name} is harder to beat: it falls to {foe} {falls:.0%} of the time.",
        f"It leaves {name} open to {foe}, who removes it {falls:.0%} of the time.",
    )


def _distance_fact(state: State, seat: Seat) -> Fact:
    """Return the fact about how near any of the seat's units stands to a stronger enemy."""
    found = [
        (state.board.distances(at)[space], name_of(state, unit), name_of(state, enemy))
        for space, unit in state.units[seat].items()
        for at, enemy in state.units[1 - seat].items()
        if enemy.traits.power > unit.traits.power
    ]
    if not found:
        return NO_FACT
    steps, name, foe = min(found)
    apart = f"{count(steps, 'step')} from the stronger {foe}"
    return Fact(0.16 * min(steps, 8), f"It keeps {name} {apart}.", f"It has {name} only {apart}.")


def _strength_fact(state: State, seat: Seat) -> Fact:
    """Return the fact about the seat's mounted units, which are riders merged with a mount. Its
    sentence gives the power and speed of the strongest."""
    mounted = [unit for unit in state.units[seat].values() if len(unit.cards) > 1]
    if not mounted:
        return NO_FACT
    unit = max(mounted, key=lambda each: each.traits.power)
    rides = f"{name_of(state, unit)} has power {unit.traits.power}"
    value = sum(len(each.cards) - 1 for each in mounted)
    return Fact(value, f"{rides} and {count(unit.traits.steps, 'step')} a turn.", "")


def _hand_facts(start: State, end: State) -> Facts:
    """Return the facts about the cards that a turn places, plays and keeps, given the states at its
    start and its end."""
    seat, cards = start.active, start.cards
    left = list(start.hands[seat])
    for kind in end.hands[seat]:
        left.remove(kind)

    def names(kinds: list[int], actions: bool) -> str:
        chosen = [shorten(cards[k].name, 16) for k in kinds if (cards[k].type == ACTION) == actions]
        return listed(dict.fromkeys(chosen)) if chosen else ""

    unplaced = sum(cards[kind].type != ACTION for kind in end.hands[seat])
    played = [cards[kind] for kind in left if cards[kind].type == ACTION]
    placed, spent = names(left, actions=False), names(left, actions=True)
    kept = names(end.hands[seat], actions=True)
    kept = "your action cards" if len(kept) > 30 else kept
    return {
        UNPLACED: Fact(
            -2.0 * unplaced,
            placed and f"It brings {placed} onto the map.",
            f"It leaves {names(end.hands[seat], False)} idle in your hand." * bool(unplaced),
        ),
        CARDS: Fact(
            _CARD_VALUE * (len(end.hands[seat]) - unplaced),
            "It spends fewer cards." if spent else kept and f"It saves {kept} for a better moment.",
            spent and f"It spends {spent}.",
        ),
        PLAYED: Fact(
            0.2 * len(played),
            " ".join(f"{shorten(card.name, 16)}: {rules_text(card)}" for card in played[:1]),
            "It leaves a card in hand that would help now.",
        ),
    }
