"""For the coach: what a move achieves, in a sentence."""

from ai.games.manifest_jungle.heuristics.unit_values import can_strike, new_unit, turns_home
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space, flood
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card, Effect
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    additions,
    attack_strength,
    casualties,
    combat_odds,
    defence_strength,
    odds_at,
    portal_bonus,
    portal_chance,
    winning_odds,
)
from engine.games.manifest_jungle.state import Clash, Unit, View
from engine.games.manifest_jungle.units import (
    is_snare,
    leaves_token,
    power,
    risks_itself,
    targets,
    tokens_left,
    would_advance,
)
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
_SECOND = {
    cards.BOOST: "It has +{n} power this round.",
    cards.WEAKEN: "{enemy} has -{n} power this round.",
    cards.WOUND: "{enemy} has -{n} power for good.",
    cards.HOLD: "{enemy} also misses a move.",
    cards.TRUCE: "They cannot attack next turn.",
    cards.SILENCE: "They play no action this round.",
    cards.JINX: "Their rolls have -{n} this round.",
}
_RESULTS = {  # By whether the viewer's unit is discarded, and whether the other is.
    (False, True): "you win",
    (True, True): "both fall",
    (True, False): "you lose",
    (False, False): "the shot misses",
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
        return _arrival(view, new_unit(view, view.seat, move.card), NOWHERE, move.to)
    if move.verb == moves.MOVE:
        return _arrival(view, view.units[view.seat][move.unit], move.unit, move.to)
    return _effect(view, move)


def _attack(view: View, move: Move) -> str:
    win, tie, lose = (n / 36 for n in combat_odds(view, move.unit, move.target))
    also = _at_stake(view, move)
    if not risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target):
        return f"A free shot: it removes them {win + tie:.0%} of the time{also or ', at no risk'}."
    return f"You win {win:.0%}, both fall {tie:.0%} and you lose {lose:.0%}{also}."


def _at_stake(view: View, move: Move) -> str:
    """The weightiest thing that hangs on an attack, besides the two units."""
    unit, enemy = view.units[view.seat][move.unit], view.units[1 - view.seat][move.target]
    if move.target == view.portals[enemy.seat] and enemy.held_until <= view.turn:
        return ", and they are about to roll for home"
    if would_advance(view, unit, move.unit, move.target):
        home = move.target == view.portals[view.seat]
        return f"; a win takes it on to {'your portal' if home else NAMES[move.target]}"
    at_risk = risks_itself(unit.traits, move.unit, move.target)
    if at_risk and (mine := _as_it_falls(view, unit, move.unit, "theirs")):
        return f"; if yours loses, it {mine}"
    theirs = _as_it_falls(view, enemy, move.target, "yours")
    return theirs and f"; if theirs loses, it {theirs}"


def _as_it_falls(view: View, unit: Unit, space: Space, foe: str) -> str:
    if (token := leaves_token(view, unit, space)) is not None:
        return f"leaves one {shorten(view.cards[token].name, 16)}"
    harms = (f"{e.name}s {foe}" for e in unit.traits.when_discarded if e.name != cards.SUMMON)
    return next(harms, "")


def _arrival(view: View, unit: Unit, space: Space, to: Space) -> str:
    if (other := view.units[view.seat].get(to)) is not None:
        both = unit.traits.merged(other.traits)
        return f"Together they have power {both.power} and move {both.steps} steps a turn."
    return f"{_ground(view, unit, space, to)}{_contact(view, unit, to)}."


def _ground(view: View, unit: Unit, space: Space, to: Space) -> str:
    if to == view.portals[view.seat]:
        return "It stands on your portal, and rolls for home next turn"
    if to == view.portals[1 - view.seat]:
        return "It blocks the portal that they need"
    if is_snare(view, view.seat, to):
        return "It springs their snare and misses a move"
    if space != NOWHERE and _steps_left(view, unit, to) > _steps_left(view, unit, space):
        return f"It gives up ground{_purpose(view, unit, space, to)}"
    return f"It is then {count(turns_home(view, unit, to), 'turn')} from your portal"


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
    if leads and max(leads)[0] >= 0 and cards.TRUCE not in view.limits[view.seat]:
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
    card = view.cards[move.card]
    if cards.VOCABULARY[card.effect].aim in (cards.NOTHING, cards.GROUND):
        return rules_text(card)
    first = _on_a_unit(view, move, card)
    return f"{first}{_second(card, card.then)}" if card.then else first


def _on_a_unit(view: View, move: Move, card: Card) -> str:
    friends, enemies = view.units[view.seat], view.units[1 - view.seat]
    if card.effect == cards.SUMMON:
        token = new_unit(view, view.seat, tokens_left(view, view.seat, card.token)[0])
        away = count(turns_home(view, token, move.target), "turn")
        caught = is_snare(view, view.seat, move.target)
        where = "in their snare" if caught else f"{away} from your portal"
        return f"You gain one {_name(view, token)}, {where}."
    if card.effect == cards.DASH:
        if card.then:  # The second effect would change the odds that `_arrival` goes on to give.
            return f"{_ground(view, friends[move.target], NOWHERE, move.to)}."
        return _arrival(view, friends[move.target], move.target, move.to)
    if card.effect == cards.SWAP:
        start = move.unit if move.verb == moves.USE else move.to
        turns = turns_home(view, friends[start], move.target)
        ends = f"{count(turns, 'turn')} from" if turns else "on"
        return f"{_name(view, friends[start])} takes that space, and is then {ends} your portal."
    name = _name(view, (friends if card.effect == cards.BOOST else enemies)[move.target])
    if card.effect == cards.PUSH:
        if move.target == view.portals[view.seat]:
            return f"{name} no longer blocks your portal."
        away = count(turns_home(view, enemies[move.target], move.to), "turn")
        return f"{name} is then {away} from their portal."
    if card.effect == cards.HOLD:
        loses = "portal roll" if move.target == view.portals[1 - view.seat] else "move"
        return f"{name} misses its next {loses}, but can still attack."
    lasts = "from now on" if card.effect == cards.WOUND else "this round"
    return f"Every combat of {name} {lasts} swings your way by {card.amount}."


def _second(card: Card, effect: Effect) -> str:
    enemy = "Theirs" if card.effect == cards.SWAP else "It"
    return " " + _SECOND[effect.name].format(enemy=enemy, n=effect.amount)


def _in_clash(view: View, clash: Clash, move: Move) -> str:
    card = view.cards[move.card] if move.verb == moves.PLAY else None
    effect, amount = (card.effect, card.amount) if card else ("", 0)
    side = int(view.seat != view.active)
    added = additions(view, clash)
    if effect == cards.EVADE:
        return "No dice are rolled, and that unit has used its attack."
    if not clash.dice:
        win = winning_odds(view, clash, view.seat, amount)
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
    fallen = casualties(view, clash, theirs - mine if side else mine - theirs)
    result = _RESULTS[fallen[side], fallen[1 - side]]
    return f"That {'makes' if card else 'leaves'} {mine} against {theirs}: {result}."


def _name(view: View, unit: Unit) -> str:
    """By its last rider, to keep a sentence short."""
    return shorten(view.cards[unit.cards[-1]].name, 16)
