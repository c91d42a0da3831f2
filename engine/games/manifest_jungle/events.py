"""Manifest Jungle's events: what the log says, who may hear it, and the facts for a screen.

In the facts, `unit` is a unit's id, `card` a kind, and `from`, `to`, `space` and `target` spaces.
"""

from engine.events import ROLL, Event
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.cards import (
    BOOST,
    HOLD,
    SUMMON,
    WEAKEN,
    WOUND,
    Card,
    Effect,
    Kind,
)
from engine.games.manifest_jungle.moves import ACCEPT, DECLINE, OFFER, Move
from engine.games.manifest_jungle.odds import strengths
from engine.games.manifest_jungle.state import Clash, Position, State, Unit
from engine.games.manifest_jungle.units import unit_at, unit_name
from engine.setup import Seat

_CONDITIONS = {
    BOOST: "{} stronger for a round",
    WEAKEN: "{} weaker for a round",
    WOUND: "{} weaker for good",
    HOLD: "held",
}


def built(seat: Seat) -> Event:
    return Event("lot", (seat, " built first."), {"seat": seat})


def placed_portal(seat: Seat, space: Space) -> Event:
    words = (seat, " placed the portal for ", 1 - seat, f" on {NAMES[space]}.")
    return Event("portal", words, {"seat": seat, "to": space})


def picked_up(state: State, seat: Seat) -> Event:
    words = (seat, f" picked up {_names(state, state.hands[seat])}.")
    return Event("deal", words, {"seat": seat}, secret_of=seat)


def rolled(seat: Seat, die: int) -> Event:
    return Event(ROLL, (seat, f" rolled {die}."), {"seat": seat, "die": die})


def won_first_turn(seat: Seat) -> Event:
    return Event("first", (seat, " won the first turn."), {"seat": seat})


def began_turn(state: State, seat: Seat) -> Event:
    words = (f"Round {(state.turn + 1) // 2}: ", seat, ".")
    return Event("turn", words, {"seat": seat, "turn": state.turn})


def drew(state: State, seat: Seat, kind: Kind) -> Event:
    masked = Event("draw", (seat, " drew a reserve card."), {"seat": seat})
    words = (seat, f" drew {state.cards[kind].name}.")
    return Event("draw", words, {"seat": seat, "card": kind}, seat, masked)


def placed(state: State, unit: Unit, to: Space) -> Event:
    words = (unit.seat, f" placed {unit_name(state, unit)} on {NAMES[to]}.")
    facts = {"seat": unit.seat, "unit": unit.id, "card": unit.cards[0], "to": to}
    return Event("place", words, facts)


def summoned(state: State, unit: Unit, to: Space) -> Event:
    words = (unit.seat, f" summoned {unit_name(state, unit)} on {NAMES[to]}.")
    facts = {"seat": unit.seat, "unit": unit.id, "card": unit.cards[0], "to": to}
    return Event("summon", words, facts)


def moved(state: State, unit: Unit, space: Space, to: Space) -> Event:
    words = (unit.seat, f" moved {unit_name(state, unit)} {NAMES[space]} > {NAMES[to]}.")
    return Event("move", words, {"seat": unit.seat, "unit": unit.id, "from": space, "to": to})


def shifted(state: State, unit: Unit, space: Space, to: Space) -> Event:
    words = (f"{unit_name(state, unit)} went {NAMES[space]} > {NAMES[to]}.",)
    return Event("move", words, {"seat": unit.seat, "unit": unit.id, "from": space, "to": to})


def merged(state: State, unit: Unit, space: Space) -> Event:
    words = (f"Merged: {unit_name(state, unit)}, power {unit.traits.power}.",)
    return Event("merge", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def snared(state: State, unit: Unit, space: Space, kind: Kind) -> Event:
    words = (f"{state.cards[kind].name} caught {unit_name(state, unit)}.",)
    return Event("snare", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def played(state: State, seat: Seat, move: Move) -> Event:
    words = (seat, f" played {state.cards[move.card].name}{aimed(state, move.target)}.")
    return Event("play", words, {"seat": seat, "card": move.card, "target": move.target})


def used(state: State, seat: Seat, move: Move) -> Event:
    card = state.cards[move.card]
    deed = "call for help" if card.effect == SUMMON else ability_at(state, card, move.target)
    words = (seat, f" had {card.name} {deed}.")
    facts = {"seat": seat, "card": move.card, "from": move.unit, "target": move.target}
    return Event("use", words, facts)


def showed(state: State, seat: Seat) -> Event:
    words = (seat, f" showed {_names(state, state.shown[seat]) or 'an empty hand'}.")
    return Event("reveal", words, {"seat": seat, "cards": tuple(state.shown[seat])})


def attacked(state: State, seat: Seat, move: Move) -> Event:
    words = (seat, f" attacked {named_at(state, move.target)} with {named_at(state, move.unit)}.")
    added = strengths(state, move.unit, move.target)
    facts = {"seat": seat, "from": move.unit, "target": move.target, "added": added}
    return Event("attack", words, facts)


def called_off(clash: Clash) -> Event:
    facts = {"from": clash.attacker, "target": clash.defender}
    return Event("evade", ("The attack was called off.",), facts)


def fought(state: State, clash: Clash, added: tuple[int, int], losers: list[Space]) -> Event:
    """The pairs in its facts have the attacker first."""
    names = _name(state, clash.attacker), _name(state, clash.defender)
    sums = [f"{names[side]} {_sum(clash.dice[side], added[side])}" for side in (0, 1)]
    facts = {
        "seat": state.active,
        "from": clash.attacker,
        "target": clash.defender,
        "names": names,
        "units": (unit_at(state, clash.attacker), unit_at(state, clash.defender)),
        "dice": clash.dice,
        "added": added,
        "discarded": tuple(losers),
    }
    return Event("combat", (f"{sums[0]} against {sums[1]}.",), facts)


def lost(state: State, unit: Unit, space: Space) -> Event:
    words = (unit.seat, f" lost {unit_name(state, unit)}.")
    return Event("discard", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def struck_back(state: State, fallen: Unit, effect: Effect, space: Space) -> Event:
    """What a discarded unit did to the enemy on that space."""
    harm = _CONDITIONS[effect.name].format(effect.amount)
    words = (f"{unit_name(state, fallen)} left {_name(state, space)} {harm}.",)
    return Event("strike-back", words, {"seat": fallen.seat, "target": space})


def followed_up(state: State, seat: Seat, card: Card, space: Space) -> list[Event]:
    """What a card's second effect did to the unit on that space, if no other event tells it."""
    if not card.then or card.then.name not in _CONDITIONS:
        return []
    condition = _CONDITIONS[card.then.name].format(card.then.amount)
    words = (f"{card.name} also left {_name(state, space)} {condition}.",)
    return [Event("second-effect", words, {"seat": seat, "target": space})]


def tried_portal(state: State, clash: Clash, bonus: int, home: bool) -> Event:
    seat, die = state.active, clash.dice[0]
    result = "went home through the portal" if home else "missed the portal roll"
    words = (seat, f" {result} with {_sum(die, bonus)}.")
    facts = {"seat": seat, "space": clash.attacker, "die": die, "added": bonus, "home": home}
    return Event("portal-roll", words, {**facts, "roller": state.units[seat][clash.attacker]})


def negotiated(seat: Seat, move: Move) -> Event:
    said = {OFFER: "offered a tie", ACCEPT: "accepted the tie", DECLINE: "declined the tie"}
    return Event(move.verb, (seat, f" {said[move]}."), {"seat": seat})


def ability_at(position: Position, card: Card, target: Space) -> str:
    """`push Scout (c3)`, or `summon Ant on c3`."""
    token = f"{card.token} on " if card.effect == SUMMON else ""
    return f"{card.effect} {token}{named_at(position, target)}"


def aimed(position: Position, target: Space) -> str:
    """` on Scout (c3)`, ` on c3`, or nothing."""
    return "" if target == NOWHERE else f" on {named_at(position, target)}"


def named_at(position: Position, space: Space) -> str:
    name = _name(position, space)
    return f"{name} ({NAMES[space]})" if name else NAMES[space]


def _name(position: Position, space: Space) -> str:
    unit = unit_at(position, space)
    return unit_name(position, unit) if unit else ""


def _sum(die: int, added: int) -> str:
    return f"{die}{added:+}={die + added}" if added else str(die)


def _names(state: State, kinds: list[Kind]) -> str:
    return ", ".join(state.cards[kind].name for kind in kinds)
