"""For the coach: what a move achieves, in a sentence."""

from ai.games.manifest_jungle.heuristics.unit_values import can_strike, turns_home
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NOWHERE, Space, flood
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    additions,
    attack_strength,
    combat_odds,
    defence_strength,
    odds_at,
    portal_bonus,
    portal_chance,
)
from engine.games.manifest_jungle.state import Clash, Unit, View
from engine.games.manifest_jungle.units import is_snare, power, risks_itself, targets
from engine.text import count, shorten

_PLAIN = {
    moves.DRAW: "A card costs nothing to take, and a field card can be placed at once.",
    moves.END: "Whatever is still to be done this turn is given up.",
    moves.OFFER: "A tie is half a win, if they agree to it.",
    moves.ACCEPT: "A tie is half a win: worth it only if you expect less.",
    moves.DECLINE: "Playing on is right if you are more likely to win than to lose.",
}
_MOVING_ON = {
    moves.DRAWING: "The card stays in your reserve, a turn later than it need be.",
    moves.MOVEMENT: "The units that have not moved hold their ground this turn.",
    moves.ACTIONS: "Your cards keep for a moment when they decide more.",
    moves.COMBAT: "No unit of yours is put at risk by attacking.",
}


def explain(view: View, move: Move) -> str:
    if move in _PLAIN:
        return _PLAIN[move]
    if view.clash is not None:
        return _in_clash(view, view.clash, move)
    if move == moves.NEXT:
        return _MOVING_ON.get(view.phase, "A field card kept in hand neither races nor guards.")
    if move == moves.ROLL:
        unit = view.units[view.seat][view.portals[view.seat]]
        return (
            f"The die wins you the game {portal_chance(portal_bonus(view, unit)):.0%} of the time."
        )
    if move.verb == moves.PORTAL:
        steps = flood(view.board.ranks[1 - view.seat][0], view.board.spaces)[move.to]
        return f"They will have {count(steps, 'step')} to walk from their back rank."
    if move.verb == moves.ATTACK:
        return _attack(view, move)
    if move.verb == moves.PLACE:
        unit = Unit(-1, view.seat, (move.card,), view.cards[move.card].traits)
        return _arrival(view, unit, NOWHERE, move.to)
    if move.verb == moves.MOVE:
        return _arrival(view, view.units[view.seat][move.unit], move.unit, move.to)
    return _effect(view, move)


def _attack(view: View, move: Move) -> str:
    win, tie, lose = (n / 36 for n in combat_odds(view, move.unit, move.target))
    if not risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target):
        return f"A free shot: it removes them {win + tie:.0%} of the time, at no risk."
    urgent = ", and they are about to roll for home" * (move.target == view.portals[1 - view.seat])
    return f"You win {win:.0%}, both fall {tie:.0%} and you lose {lose:.0%}{urgent}."


def _arrival(view: View, unit: Unit, space: Space, to: Space) -> str:
    seat = view.seat
    if (other := view.units[seat].get(to)) is not None:
        both = unit.traits.merged(other.traits)
        return f"Together they have power {both.power} and move {both.steps} steps a turn."
    if to == view.portals[seat]:
        fact = "It stands on your portal, and rolls for home next turn"
    elif to == view.portals[1 - seat]:
        fact = "It blocks the portal that they need"
    elif is_snare(view, seat, to):
        fact = "It springs their snare and misses a move"
    elif space != NOWHERE and _steps_left(view, unit, to) > _steps_left(view, unit, space):
        fact = f"It gives up ground{_purpose(view, unit, space, to)}"
    else:
        fact = f"It is then {count(turns_home(view, unit, to), 'turn')} from your portal"
    return f"{fact}{_contact(view, unit, to)}."


def _steps_left(view: View, unit: Unit, space: Space) -> int:
    return view.board.distances(view.portals[unit.seat], unit.traits.diagonal)[space]


def _purpose(view: View, unit: Unit, space: Space, to: Space) -> str:
    """What a step back is good for, if anything."""
    for at, enemy in view.units[1 - view.seat].items():
        if can_strike(view, enemy, at, space) and not can_strike(view, enemy, at, to):
            return f" to get away from {_name(view, enemy)}"
    if power(view, unit, to) > power(view, unit, space):
        return f" to stand where it has power {power(view, unit, to)}"
    home = view.board.distances(view.portals[1 - view.seat])
    if view.units[1 - view.seat] and home[to] < home[space]:
        return f" to guard their portal, {count(home[to], 'step')} away"
    return ""


def _contact(view: View, unit: Unit, space: Space) -> str:
    """The best attack that the unit would have there, or else the worst that it would face."""
    enemies = view.units[1 - view.seat]
    leads = [
        (attack_strength(view, unit, space) - defence_strength(view, enemies[at], at), at)
        for at in targets(view, unit, space)
    ]
    if leads and max(leads)[0] >= 0:
        lead, at = max(leads)
        return f", and can beat {_name(view, enemies[at])} {odds_at(lead).win / 36:.0%} of the time"
    threats = [
        (attack_strength(view, enemy, at) - defence_strength(view, unit, space), at)
        for at, enemy in enemies.items()
        if can_strike(view, enemy, at, space)
    ]
    if threats and max(threats)[0] > 0:
        return f", but the stronger {_name(view, enemies[max(threats)[1]])} can reach it"
    return ""


def _effect(view: View, move: Move) -> str:
    card, friends, enemies = view.cards[move.card], view.units[view.seat], view.units[1 - view.seat]
    if card.effect == cards.DASH:
        return _arrival(view, friends[move.target], move.target, move.to)
    if card.effect == cards.SWAP:
        start = move.unit if move.verb == moves.USE else move.to
        turns = turns_home(view, friends[start], move.target)
        ends = f"{count(turns, 'turn')} from" if turns else "on"
        return f"{_name(view, friends[start])} takes that space, and is then {ends} your portal."
    if card.effect == cards.PUSH:
        enemy = enemies[move.target]
        if move.target == view.portals[view.seat]:
            return f"{_name(view, enemy)} no longer blocks your portal."
        away = count(turns_home(view, enemy, move.to), "turn")
        return f"{_name(view, enemy)} is then {away} from their portal."
    if card.effect == cards.HOLD:
        loses = "portal roll" if move.target == view.portals[1 - view.seat] else "move"
        return f"{_name(view, enemies[move.target])} misses its next {loses}, but can still attack."
    if card.effect in (cards.BOOST, cards.WEAKEN):
        name = _name(view, (friends if card.effect == cards.BOOST else enemies)[move.target])
        return f"Every combat of {name} this round swings your way by {card.amount}."
    return rules_text(card)


def _in_clash(view: View, clash: Clash, move: Move) -> str:
    card = view.cards[move.card] if move.verb == moves.PLAY else None
    effect, amount = (card.effect, card.amount) if card else ("", 0)
    side = int(view.seat != view.active)
    added = additions(view, clash)
    if effect == cards.EVADE:
        return "No dice are rolled, and that unit has used its attack."
    if not clash.dice:
        win = odds_at(added[side] + amount - added[1 - side]).win / 36
        return (
            f"{'With it' if card else 'As things stand'} you win this combat {win:.0%} of the time."
        )
    mine = clash.dice[side] + added[side] + amount
    if not clash.is_combat:
        if effect == cards.REROLL:
            return f"A new die gets you home {portal_chance(added[0]):.0%} of the time."
        return f"That {'makes' if card else 'leaves'} {mine}, and you need 4."
    theirs = clash.dice[1 - side] + added[1 - side]
    if effect == cards.REROLL:
        wins = sum(face + added[side] > theirs for face in range(1, 7)) / 6
        return f"A new die beats their {theirs} {wins:.0%} of the time; you have {mine} now."
    result = "you win" if mine > theirs else "both fall" if mine == theirs else "you lose"
    return f"That {'makes' if card else 'leaves'} {mine} against {theirs}: {result}."


def _name(view: View, unit: Unit) -> str:
    """By its last rider, to keep a sentence short."""
    return shorten(view.cards[unit.cards[-1]].name, 16)
