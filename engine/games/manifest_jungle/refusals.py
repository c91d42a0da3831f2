"""Explains to a player why a move is illegal.

Each check returns its reason, or an empty string if it finds nothing wrong.
"""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, NAMES, NOWHERE, Space, side_of
from engine.games.manifest_jungle.cards import Card, Traits
from engine.games.manifest_jungle.combat import current_trigger
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, Unit, asked
from engine.games.manifest_jungle.units import is_held, tokens_left, unit_at, unit_name
from engine.setup import Seat
from engine.text import count, shorten

_PHASE_OF = {
    moves.DRAW.verb: (moves.DRAWING, "A reserve card is drawn only as the turn begins."),
    moves.PLACE: (moves.PLACING, "Cards are placed only in the place phase."),
    moves.MOVE: (moves.MOVEMENT, "Units move only in the move phase."),
    moves.USE: (moves.MOVEMENT, "Abilities are used in the move phase, instead of moving."),
    moves.ROLL.verb: (moves.MOVEMENT, "The portal roll is made in the move phase."),
    moves.PLAY: (moves.ACTIONS, "That card is played in the action phase."),
    moves.ATTACK: (moves.COMBAT, "Units attack only in the combat phase."),
}
"""The phase of the turn for each type of move, and the refusal to show in any other phase."""
_WHEN = {
    cards.OWN_TURN: "in your action phase",
    cards.ATTACKING: "when you attack",
    cards.ATTACKED: "when you are attacked",
    cards.ROLLED: "when you have rolled a die",
}


def refusal(state: State, seat: Seat, move: Move) -> str:
    """Return a sentence that tells the player why this illegal move is refused."""
    return (
        _out_of_turn(state, seat, move)
        or _wrong_card(state, seat, move)
        or _out_of_phase(state, seat, move)
        or _wrong_unit(state, seat, move)
        or _off_the_map(state, move)
        or _wrong_target(state, seat, move)
    )


def _out_of_turn(state: State, seat: Seat, move: Move) -> str:
    """Return why the seat cannot act yet, or must do something else first; empty if neither."""
    if seat != asked(state):
        return (
            "Wait for your opponent's answer." if seat == state.active else "It is not your turn."
        )
    if state.offer_open:
        return "First accept or decline the tie."
    if move in (moves.ACCEPT, moves.DECLINE):
        return "No tie has been offered."
    if state.pending_roll is not None:
        return "" if move.verb == moves.PLAY else "First play a card or pass."
    if move == moves.PASS:
        return "There is no attack or roll to pass on."
    if state.phase == moves.PORTALS:
        return "" if move.verb == moves.PORTAL else "First place your opponent's portal."
    if move.verb == moves.PORTAL:
        return "A portal never moves once it is placed."
    general = state.factions[seat].general
    if state.phase == moves.GENERALS and (move.verb, move.card) != (moves.PLACE, general):
        return "First place your general."
    if state.phase == moves.OPENING and move.verb != moves.PLACE:
        return "First finish placing your field cards."
    return "You may offer a tie only once a turn." if move == moves.OFFER else ""


def _wrong_card(state: State, seat: Seat, move: Move) -> str:
    """Return why the seat cannot place or play the move's card now; empty if it can."""
    if move.verb not in (moves.PLACE, moves.PLAY) or state.phase == moves.GENERALS:
        return ""
    if move.card not in state.hands[seat]:
        return "You do not hold that card."
    card = state.cards[move.card]
    name = shorten(card.name, 24)
    if move.verb == moves.PLACE:
        return f"{name} is an action card: it is played, not placed." if card.when else ""
    if not card.when:
        return f"{name} is a field card: it is placed, not played."
    if cards.SILENCE in state.limits[seat]:
        return "You cannot play action cards this turn."
    if card.when != (
        current_trigger(state, state.pending_roll) if state.pending_roll else cards.OWN_TURN
    ):
        return f"{name} can be played only {_WHEN[card.when]}."
    return f"{name} takes no target." if state.pending_roll else ""


def _out_of_phase(state: State, seat: Seat, move: Move) -> str:
    """Return why the move cannot be made in this phase of the turn; empty if it can."""
    if move == moves.DRAW and not state.reserves[seat]:
        return "Your reserve is empty."
    phase, reason = _PHASE_OF.get(move.verb, (state.phase, ""))
    return reason if state.turn and phase != state.phase else ""


def _wrong_unit(state: State, seat: Seat, move: Move) -> str:
    """Return why the move's unit cannot move, attack or roll now; empty if it can."""
    if move.verb not in (moves.MOVE, moves.USE, moves.ATTACK, moves.ROLL.verb):
        return ""
    rolls = move.verb == moves.ROLL.verb
    unit = state.units[seat].get(state.portals[seat] if rolls else move.unit)
    if unit is None:
        return f"You have no unit {'on your portal' if rolls else 'there'}."
    name = _short_name(state, unit)
    if move.verb == moves.ATTACK:
        if cards.TRUCE in state.limits[seat]:
            return "You cannot attack this turn."
        return f"{name} has already attacked this turn." if unit.id in state.attacked else ""
    if rolls and not is_held(state, unit):
        return "A unit rolls once, instead of moving, if it began the turn on your portal."
    if unit.id in state.moved:
        return f"{name} has already had its move this turn."
    return f"{name} is held, and cannot move this turn." if is_held(state, unit) else ""


def _off_the_map(state: State, move: Move) -> str:
    """Return the reason to refuse a move that names a space not on the map; empty otherwise."""
    named = {move.target, move.to} - {NOWHERE}
    if move.verb in (moves.PORTAL, moves.PLACE, moves.MOVE):
        named.add(move.to)
    return "" if named <= state.board.spaces else "There is no space there."


def _wrong_target(state: State, seat: Seat, move: Move) -> str:
    """Return why the move's target or destination is illegal, once all other checks have passed."""
    if move.verb == moves.PORTAL:
        return "Your opponent's portal goes on your own half."
    if move.verb == moves.PLACE:
        return _bad_placing(state, seat, state.cards[move.card], move.to)
    if move.verb == moves.PLAY:
        return _bad_aim(state, seat, state.cards[move.card], move)
    if move.unit not in state.units[seat]:
        return "That is not a move of this game."
    unit = state.units[seat][move.unit]
    name, traits = _short_name(state, unit), unit.traits
    if move.verb == moves.USE:
        if move.card not in unit.cards or not state.cards[move.card].effect:
            return f"{name} has no such ability."
        return _bad_aim(state, seat, state.cards[move.card], move)
    if move.verb == moves.ATTACK:
        if move.target not in state.units[1 - seat]:
            return "There is no enemy there."
        if traits.range == 1:
            return f"{name} attacks only an enemy beside it, and not diagonally."
        return f"{name} attacks at most {traits.range} spaces away."
    if move.to == move.unit:
        return f"{name} is already there."
    way = "in any direction" if traits.diagonal else "horizontally or vertically"
    limit = f"{name} moves {count(traits.steps, 'step')} {way}"
    passing = ", and not through units or snares" if traits.steps > 1 else ""
    return _occupied(state, seat, traits, move.to) or f"{limit}{passing}."


def _bad_placing(state: State, seat: Seat, card: Card, to: Space) -> str:
    """Return why the card cannot be placed on the space `to`."""
    if side_of(to) != seat:
        return "Cards are placed on your own half."
    escort = ", or beside a unit of yours" if card.placing == cards.ESCORT else ""
    rule = f"{shorten(card.name, 24)} goes in your rearmost rank with a free space{escort}."
    return _occupied(state, seat, card.traits, to) or rule


def _occupied(state: State, seat: Seat, traits: Traits, space: Space) -> str:
    """Return why the unit on `space` blocks a unit with these traits; empty if nothing does."""
    other = unit_at(state, space)
    if other is None or (other.seat == seat and traits.can_merge(other.traits)):
        return ""
    if other.seat != seat or not (traits.mounted or other.traits.mounted):
        return f"{_short_name(state, other)} is already on {NAMES[space]}."
    if traits.mounted and other.traits.mounted:
        return "A unit can have only one mount."
    total = traits.power + other.traits.power
    return f"Together they have power {total}, and the most is {cards.MAX_BASE_POWER}."


def _bad_aim(state: State, seat: Seat, card: Card, move: Move) -> str:
    """Return why the card's effect cannot be aimed as the move says."""
    name, aim = shorten(card.name, 24), cards.EFFECT_USAGE[card.effect].aim
    if aim == cards.NOTHING:
        return f"{name} takes no target."
    if aim == cards.GROUND:
        if move.target in state.portals:
            return "No card can be affixed to a portal's space."
        if move.target in state.affixed:
            return "A card is already affixed to that space."
        return f"{name} is affixed to one space."
    if aim == cards.FREE_SPACE:
        return _bad_summoning(state, seat, card, move)
    unit = state.units[seat if aim == cards.FRIEND else 1 - seat].get(move.target)
    if unit is None or move.target == move.unit:
        return f"{name} must be aimed at {'a friend' if aim == cards.FRIEND else 'an enemy'}."
    if move.verb == moves.USE and GRID_DISTANCE[move.unit][move.target] > card.reach:
        return f"{name} reaches only {count(card.reach, 'space')}."
    if card.effect == cards.DASH and is_held(state, unit):
        return f"{_short_name(state, unit)} is held, and cannot move this turn."
    if card.effect in (cards.DASH, cards.PUSH):
        return f"{name} moves a unit up to {count(card.amount, 'step')}, over free spaces."
    if card.effect == cards.SWAP and move.verb == moves.PLAY:
        return f"{name} needs a unit of yours that is beside that enemy, and not held."
    return f"{name} takes one target and no more."


def _bad_summoning(state: State, seat: Seat, card: Card, move: Move) -> str:
    """Return why the card cannot summon its token on the move's target."""
    name, token = shorten(card.name, 24), shorten(card.token, 24)
    if not tokens_left(state, seat, card.token):
        return f"You have no {token} left to summon."
    if move.target in state.portals:
        return "Nothing can be summoned on a portal's space."
    if other := unit_at(state, move.target):
        return f"{_short_name(state, other)} is already on {NAMES[move.target]}."
    if move.verb == moves.PLAY:
        return f"{name} summons on one free space beside a unit of yours."
    return f"{name} summons on one free space, at most {count(card.reach, 'space')} away."


def _short_name(state: State, unit: Unit) -> str:
    """Return the unit's name, cut to 32 characters so that it fits in a message."""
    return shorten(unit_name(state, unit), 32)
