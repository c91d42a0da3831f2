"""For the coach: the odds and the stakes of an attack, or of a card played in a fight."""

from collections.abc import Sequence

from ai.games.manifest_jungle.bots.heuristics.unit_values import turns_home, worth
from ai.games.manifest_jungle.coach.turn_points import name_of
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    PORTAL_ROLL,
    additions,
    casualties,
    combat_odds,
    portal_chance,
    winning_odds,
)
from engine.games.manifest_jungle.state import Clash, Unit, View
from engine.games.manifest_jungle.units import leaves_token, risks_itself, would_advance
from engine.text import shorten

_RESULTS = {  # By whether the viewer's unit is discarded, and whether the other is.
    (False, True): "you win",
    (True, True): "both fall",
    (True, False): "you lose",
    (False, False): "the shot misses",
}


def attack_words(view: View, move: Move) -> str:
    win, tie, lose = (n / 36 for n in combat_odds(view, move.unit, move.target))
    also, foe = _at_stake(view, move), name_of(view, view.units[1 - view.seat][move.target])
    if not risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target):
        return f"A free shot: it removes {foe} {win + tie:.0%} of the time{also or ', at no risk'}."
    return f"You win {win:.0%}, both fall {tie:.0%} and you lose {lose:.0%}{also}."


def why_no_attack(view: View, possible: Sequence[Move]) -> str:
    if not possible:
        return "There is nobody left to attack."
    mine = view.units[view.seat]
    if not all(risks_itself(mine[each.unit].traits, each.unit, each.target) for each in possible):
        return "Even a free shot would gain nothing here."
    move = max(possible, key=lambda each: combat_odds(view, each.unit, each.target))
    win, *_ = combat_odds(view, move.unit, move.target)
    falls = f"{name_of(view, mine[move.unit])} {1 - win / 36:.0%} of the time"
    return f"Even the safest attack loses you {falls}, and that costs more than a win would gain."


def why_this_attack(view: View, better: Move, worse: Move) -> tuple[str, str]:
    """What the odds alone do not tell: for the one attack, and against the other."""
    mine, theirs = view.units[view.seat], view.units[1 - view.seat]
    unit, other = mine[better.unit], mine[worse.unit]
    if better.target != worse.target:
        foe, spared = theirs[better.target], theirs[worse.target]
        near, far = turns_home(view, foe, better.target), turns_home(view, spared, worse.target)
        if near < far:
            return f"{name_of(view, foe)} is the one nearer to their portal.", ""
        if worth(foe) > worth(spared):
            return f"{name_of(view, foe)} is the greater prize.", ""
    elif combat_odds(view, better.unit, better.target) < combat_odds(
        view, worse.unit, worse.target
    ):
        second = f"If it fails, {name_of(view, other)} can still attack."
        is_dearer = worth(other) > worth(unit) and risks_itself(
            other.traits, worse.unit, worse.target
        )
        return second, "It risks the dearer unit first." * is_dearer
    return "", ""


def _at_stake(view: View, move: Move) -> str:
    """The weightiest thing that hangs on an attack, besides the two units."""
    unit, enemy = view.units[view.seat][move.unit], view.units[1 - view.seat][move.target]
    if move.target == view.portals[enemy.seat] and enemy.held_until <= view.turn:
        return f", and {name_of(view, enemy)} is about to roll for home"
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


def reaction_words(view: View, clash: Clash, move: Move) -> str:
    card = view.cards[move.card] if move.verb == moves.PLAY else None
    effect, amount = (card.effect, card.amount) if card else ("", 0)
    side = int(view.seat != view.active)
    added = additions(view, clash)
    if effect == cards.EVADE:
        defender = name_of(view, view.units[view.seat][clash.defender])
        return f"It calls the fight off: {defender} lives, and their attack is used up."
    if not clash.dice:
        win = winning_odds(view, clash, view.seat, amount)
        return (
            f"{'With it' if card else 'As things stand'} you win this combat {win:.0%} of the time."
        )
    mine = clash.dice[side] + added[side] + amount
    if not clash.is_combat:
        if effect == cards.REROLL:
            return f"A new die gets you home {portal_chance(added[0]):.0%} of the time."
        more = sum(view.cards[k].amount for k in view.hand if view.cards[k].effect == cards.ADD)
        follows = card and mine < PORTAL_ROLL <= mine - amount + more
        need = (
            f"another card makes the {PORTAL_ROLL} that you need"
            if follows
            else f"you need {PORTAL_ROLL}"
        )
        return f"That {'makes' if card else 'leaves'} {mine}, and {need}."
    theirs = clash.dice[1 - side] + added[1 - side]
    if effect == cards.REROLL:
        wins = sum(face + added[side] > theirs for face in range(1, 7)) / 6
        return f"You have {mine} against {theirs}, and a new die wins {wins:.0%} of the time."
    fallen = casualties(view, clash, theirs - mine if side else mine - theirs)
    result = _RESULTS[fallen[side], fallen[1 - side]]
    if not fallen[side] and view.hand_sizes[1 - view.seat] and (card or not clash.passes):
        result += ", unless they play a card"
    return f"That {'makes' if card else 'leaves'} {mine} against {theirs}: {result}."
