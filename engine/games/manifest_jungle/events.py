"""Makes Manifest Jungle's events: the log's words, who may see them, and facts for the screen.

Each function is named for what has happened. In the facts, `unit` is a unit's id, `card` is a
card's index, and `from`, `to`, `space` and `target` are spaces.
"""

from engine.events import REVEAL, ROLL, Event
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.cards import (
    BOOST,
    EFFECT_USAGE,
    GROUND,
    HOLD,
    SUMMON,
    TOKEN,
    WEAKEN,
    WOUND,
    Card,
    Effect,
    Kind,
)
from engine.games.manifest_jungle.moves import ACCEPT, DECLINE, OFFER, Move
from engine.games.manifest_jungle.odds import strengths
from engine.games.manifest_jungle.state import PendingRoll, State, StateOrView, Unit
from engine.games.manifest_jungle.units import unit_at, unit_name
from engine.setup import Seat

_CONDITIONS = {
    BOOST: "stronger by {} for a round",
    WEAKEN: "weaker by {} for a round",
    WOUND: "weaker by {} for good",
    HOLD: "held",
}
"""The log's words for what each card effect has done to a unit, by the effect's name."""


def built(seat: Seat) -> Event:
    """Return the event that says which seat built its half of the map first."""
    return Event("lot", (seat, " built the first half."), {"seat": seat})


def placed_portal(seat: Seat, space: Space) -> Event:
    """Return the event for `seat` placing, on `space`, the portal that its opponent must reach."""
    words = (seat, " put the portal for ", 1 - seat, f" on {NAMES[space]}.")
    return Event("portal", words, {"seat": seat, "to": space})


def picked_up(state: State, seat: Seat, kinds: list[Kind]) -> Event:
    """Return the event, seen only by this seat, that lists its opening hand or a charm's cards."""
    words = (seat, f" picked up {_card_names(state, kinds)}.")
    return Event("deal", words, {"seat": seat}, secret_of=seat)


def rolled(seat: Seat, die: int) -> Event:
    """Return the event for a seat that has rolled a die, which shows the number `die`."""
    return Event(ROLL, (seat, f" rolled {die}."), {"seat": seat, "die": die})


def won_first_turn(seat: Seat) -> Event:
    """Return the event that announces that the seat will take the game's first turn."""
    return Event("first", (seat, " won the first turn."), {"seat": seat})


def began_turn(state: State, seat: Seat) -> Event:
    words = (f"Round {(state.turn + 1) // 2}: ", seat, ".")
    return Event("turn", words, {"seat": seat, "turn": state.turn})


def drew(state: State, seat: Seat, kind: Kind) -> Event:
    """Return the event for a seat that draws from its reserve (its draw pile).

    Only that seat sees which card it is.
    """
    masked = Event("draw", (seat, " drew a reserve card."), {"seat": seat})
    words = (seat, f" drew {state.cards[kind].name}.")
    return Event("draw", words, {"seat": seat, "card": kind}, seat, masked)


def reinforced(seat: Seat, cause: str) -> Event:
    """Return the event for a seat that gets a field card because its opponent has waited."""
    return Event("reinforce", (seat, f" got reinforcements, as {cause}."), {"seat": seat})


def entered(state: State, unit: Unit, to: Space) -> Event:
    """Return the event for a new unit on the space `to`: a placed card, or a summoned token."""
    is_token = state.cards[unit.cards[0]].type == TOKEN
    event_kind, verb = ("summon", "summoned") if is_token else ("place", "placed")
    words = (unit.seat, f" {verb} {unit_name(state, unit)} on {NAMES[to]}.")
    facts = {"seat": unit.seat, "unit": unit.id, "card": unit.cards[0], "to": to}
    return Event(event_kind, words, facts)


def moved(state: State, unit: Unit, space: Space, to: Space) -> Event:
    """Return the event for a unit that makes its own move from `space` to `to`."""
    words = (unit.seat, f" moved {unit_name(state, unit)} from {NAMES[space]} to {NAMES[to]}.")
    return Event("move", words, {"seat": unit.seat, "unit": unit.id, "from": space, "to": to})


def shifted(state: State, unit: Unit, space: Space, to: Space) -> Event:
    """Return the event for a unit that a card or an ability has moved from `space` to `to`."""
    words = (f"{unit_name(state, unit)} went from {NAMES[space]} to {NAMES[to]}.",)
    return Event("move", words, {"seat": unit.seat, "unit": unit.id, "from": space, "to": to})


def merged(state: State, unit: Unit, space: Space) -> Event:
    """Return the event for a mount and a rider that have merged into `unit` on `space`."""
    words = (f"The two merged into {unit_name(state, unit)}, with power {unit.traits.power}.",)
    return Event("merge", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def snared(state: State, unit: Unit, space: Space, kind: Kind) -> Event:
    """Return the event for a unit that is caught on `space` by the snare card `kind`."""
    words = (f"{state.cards[kind].name} caught {unit_name(state, unit)}.",)
    return Event("snare", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def played(state: State, seat: Seat, move: Move) -> Event:
    """Return the event for a seat that plays the move's action card."""
    words = (seat, f" played {state.cards[move.card].name}{target_phrase(state, move)}.")
    return Event("play", words, {"seat": seat, "card": move.card, "target": move.target})


def used(state: State, seat: Seat, move: Move) -> Event:
    """Return the event for a unit that uses its ability."""
    card = state.cards[move.card]
    action = "call for help" if card.effect == SUMMON else ability_phrase(state, card, move.target)
    words = (seat, f" had {card.name} {action}.")
    facts = {"seat": seat, "card": move.card, "from": move.unit, "target": move.target}
    return Event("use", words, facts)


def showed(state: State, seat: Seat) -> Event:
    """Return the event for a seat that shows its hand to the opponent."""
    words = (seat, f" showed {_card_names(state, state.shown[seat]) or 'an empty hand'}.")
    return Event(REVEAL, words, {"seat": seat, "cards": tuple(state.shown[seat])})


def attacked(state: State, seat: Seat, move: Move) -> Event:
    """Return the event for a seat that declares the attack `move`, before any dice are rolled."""
    words = (
        seat,
        f" attacked {space_label(state, move.target)} with {space_label(state, move.unit)}.",
    )
    added = strengths(state, move.unit, move.target)
    facts = {"seat": seat, "from": move.unit, "target": move.target, "added": added}
    return Event("attack", words, facts)


def called_off(pending: PendingRoll) -> Event:
    """Return the event for an attack that an evade card has cancelled."""
    facts = {"from": pending.attacker, "target": pending.defender}
    return Event("evade", ("The attack was called off.",), facts)


def fought(
    state: State, pending: PendingRoll, added: tuple[int, int], losers: list[Space]
) -> Event:
    """Return the event for a combat's result.

    `added` holds the attacker's and the defender's die modifiers, and `losers` holds the spaces of
    the discarded units.
    """
    names = _unit_name_at(state, pending.attacker), _unit_name_at(state, pending.defender)
    sums = [f"{names[side]} made {_sum_text(pending.dice[side], added[side])}" for side in (0, 1)]
    facts = {
        "seat": state.active,
        "from": pending.attacker,
        "target": pending.defender,
        "names": names,
        "units": (unit_at(state, pending.attacker), unit_at(state, pending.defender)),
        "dice": pending.dice,
        "added": added,
        "discarded": tuple(losers),
    }
    return Event("combat", (f"{sums[0]}, and {sums[1]}.",), facts)


def lost(state: State, unit: Unit, space: Space) -> Event:
    """Return the event for a unit that is discarded after a combat."""
    words = (unit.seat, f" lost {unit_name(state, unit)}.")
    return Event("discard", words, {"seat": unit.seat, "unit": unit.id, "space": space})


def struck_back(state: State, discarded: Unit, effect: Effect, space: Space) -> Event:
    """Return the event for a discarded unit's "when discarded" effect on the enemy on `space`.

    The effect is a wound (lost power) or a hold (a missed move).
    """
    harm = _CONDITIONS[effect.name].format(effect.amount)
    words = (f"{unit_name(state, discarded)} left {_unit_name_at(state, space)} {harm}.",)
    return Event("strike-back", words, {"seat": discarded.seat, "target": space})


def followed_up(state: State, seat: Seat, card: Card, space: Space) -> list[Event]:
    """Return the event for a card's second effect on the unit on `space`, in a list.

    The list is empty if that effect does not act on a unit.
    """
    if not card.then or card.then.name not in _CONDITIONS:
        return []
    condition = _CONDITIONS[card.then.name].format(card.then.amount)
    words = (f"{card.name} also left {_unit_name_at(state, space)} {condition}.",)
    return [Event("second-effect", words, {"seat": seat, "target": space})]


def tried_portal(state: State, pending: PendingRoll, bonus: int, home: bool) -> Event:
    """Return the event for the result of the die roll by which a unit on the portal tries to win.

    `home` says whether the roll succeeded, and `bonus` is what was added to the die.
    """
    seat, die = state.active, pending.dice[0]
    result = "went home through the portal" if home else "missed the portal roll"
    words = (seat, f" {result} with {_sum_text(die, bonus)}.")
    facts = {"seat": seat, "space": pending.attacker, "die": die, "added": bonus, "home": home}
    return Event("portal-roll", words, {**facts, "roller": state.units[seat][pending.attacker]})


def negotiated(seat: Seat, move: Move) -> Event:
    """Return the event for a seat that offers, accepts or declines a tie."""
    said = {OFFER: "offered a tie", ACCEPT: "accepted the tie", DECLINE: "declined the tie"}
    return Event(move.verb, (seat, f" {said[move]}."), {"seat": seat})


def ability_phrase(position: StateOrView, card: Card, target: Space) -> str:
    """Return a phrase for using the card's ability, such as `push Scout (c3)` or `summon Ant on
    c3`.
    """
    token = f"{card.token} on " if card.effect == SUMMON else ""
    return f"{card.effect} {token}{space_label(position, target)}"


def target_phrase(position: StateOrView, move: Move) -> str:
    """Return a phrase for a card's target, such as ` on Scout (c3)` or ` on c3`; empty for no
    target.
    """
    if move.target == NOWHERE:
        return ""
    is_affixed = EFFECT_USAGE[position.cards[move.card].effect].aim == GROUND
    return f" on {NAMES[move.target] if is_affixed else space_label(position, move.target)}"


def space_label(position: StateOrView, space: Space) -> str:
    """Return the unit on the space as text, such as `Scout (c3)`, or just `c3` if the space is
    free.
    """
    name = _unit_name_at(position, space)
    return f"{name} ({NAMES[space]})" if name else NAMES[space]


def _unit_name_at(position: StateOrView, space: Space) -> str:
    """Return the name of the unit on the space, or an empty string if it is free."""
    unit = unit_at(position, space)
    return unit_name(position, unit) if unit else ""


def _sum_text(die: int, added: int) -> str:
    """Return a die and its modifier as text, such as `4+2=6`, or just `4` with no modifier."""
    return f"{die}{added:+}={die + added}" if added else str(die)


def _card_names(state: State, kinds: list[Kind]) -> str:
    """Return the names of these cards, joined by commas."""
    return ", ".join(state.cards[kind].name for kind in kinds)
