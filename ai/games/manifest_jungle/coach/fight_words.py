"""Writes the coach's sentences on the odds of an attack, or of a card played in a fight."""

from collections.abc import Sequence

from ai.games.manifest_jungle.bots.heuristics.unit_values import turns_home, unit_value
from ai.games.manifest_jungle.coach.turn_facts import name_of
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    PORTAL_ROLL,
    casualties,
    combat_odds,
    die_modifiers,
    portal_chance,
    winning_chance,
)
from engine.games.manifest_jungle.state import PendingRoll, Unit, View
from engine.games.manifest_jungle.units import leaves_token, risks_itself, would_advance
from engine.text import shorten

_RESULTS = {
    (False, True): "you win",
    (True, True): "both fall",
    (True, False): "you lose",
    (False, False): "the shot misses",
}
"""The words for a fight's result, by whether the player's unit falls and whether the enemy does."""


def attack_words(view: View, move: Move) -> str:
    """Return a sentence that gives an attack's odds and its most important consequence."""
    win, tie, lose = (n / 36 for n in combat_odds(view, move.unit, move.target))
    also, foe = (
        _consequence_clause(view, move),
        name_of(view, view.units[1 - view.seat][move.target]),
    )
    if not risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target):
        return f"A free shot: it removes {foe} {win + tie:.0%} of the time{also or ', at no risk'}."
    return f"You win {win:.0%}, both fall {tie:.0%} and you lose {lose:.0%}{also}."


def why_no_attack(view: View, possible: Sequence[Move]) -> str:
    """Return a sentence on why none of the `possible` attacks is worth making."""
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
    """Return a sentence for the better attack and one against the worse. They give reasons other
    than the odds, such as which target matters more, and either may be empty."""
    mine, theirs = view.units[view.seat], view.units[1 - view.seat]
    unit, other = mine[better.unit], mine[worse.unit]
    if better.target != worse.target:
        foe, spared = theirs[better.target], theirs[worse.target]
        near, far = turns_home(view, foe, better.target), turns_home(view, spared, worse.target)
        if near < far:
            return f"{name_of(view, foe)} is the one nearer to their portal.", ""
        if unit_value(foe) > unit_value(spared):
            return f"{name_of(view, foe)} is the greater prize.", ""
    elif combat_odds(view, better.unit, better.target) < combat_odds(
        view, worse.unit, worse.target
    ):
        second = f"If it fails, {name_of(view, other)} can still attack."
        is_more_valuable = unit_value(other) > unit_value(unit) and risks_itself(
            other.traits, worse.unit, worse.target
        )
        return second, "It risks the dearer unit first." * is_more_valuable
    return "", ""


def _consequence_clause(view: View, move: Move) -> str:
    """Return a clause on an attack's most important consequence besides the loss of a unit, or an
    empty string if it has none."""
    unit, enemy = view.units[view.seat][move.unit], view.units[1 - view.seat][move.target]
    if move.target == view.portals[enemy.seat] and enemy.held_until <= view.turn:
        return f", and {name_of(view, enemy)} is about to roll for home"
    if would_advance(view, unit, move.unit, move.target):
        home = move.target == view.portals[view.seat]
        return f"; a win takes it on to {'your portal' if home else NAMES[move.target]}"
    at_risk = risks_itself(unit.traits, move.unit, move.target)
    if at_risk and (mine := _discard_effect_clause(view, unit, move.unit, "theirs")):
        return f"; if yours loses, it {mine}"
    theirs = _discard_effect_clause(view, enemy, move.target, "yours")
    return theirs and f"; if theirs loses, it {theirs}"


def _discard_effect_clause(view: View, unit: Unit, space: Space, foe: str) -> str:
    """Return words for what the unit on `space` does when it loses a fight, such as "wounds
    theirs", or an empty string if it does nothing. `foe` is the word for the unit that it fights:
    "yours" or "theirs"."""
    if (token := leaves_token(view, unit, space)) is not None:
        return f"leaves one {shorten(view.cards[token].name, 16)}"
    harms = (f"{e.name}s {foe}" for e in unit.traits.when_discarded if e.name != cards.SUMMON)
    return next(harms, "")


def reaction_words(view: View, clash: PendingRoll, move: Move) -> str:
    """Return a sentence on how a fight or a portal roll stands after the player plays a card or
    passes."""
    card = view.cards[move.card] if move.verb == moves.PLAY else None
    effect, amount = (card.effect, card.amount) if card else ("", 0)
    side = int(view.seat != view.active)
    added = die_modifiers(view, clash)
    if effect == cards.EVADE:
        defender = name_of(view, view.units[view.seat][clash.defender])
        return f"It calls the fight off: {defender} lives, and their attack is used up."
    if not clash.dice:
        win = winning_chance(view, clash, view.seat, amount)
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
