"""The prompt in a combat or a portal roll: how it stands, and what a card would change."""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    PORTAL_ROLL,
    casualties,
    die_modifiers,
    gets_home,
    portal_chance,
    winning_chance,
)
from engine.games.manifest_jungle.state import PendingRoll, View
from engine.text import shorten
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.seat_view import hand_of

_NAME_WIDTH = 22
_RESULTS = {  # By whether the viewer's unit is discarded, and whether the other is.
    (True, True): "both units are discarded",
    (True, False): "your unit is discarded",
    (False, True): "their unit is discarded",
    (False, False): "the shot misses",
}


def reaction_prompt(model: TableModel, clash: PendingRoll) -> str:
    view = model.seat_view.view
    situation = _situation(view, clash)
    if draft := model.selection.draft:
        card = view.cards[draft.card]
        name = shorten(card.name, _NAME_WIDTH)
        return f"{situation} Play {name}, {_effect_of_playing(view, clash, card)}?"
    offers = [
        f"{number % 10} for {shorten(view.cards[kind].name, _NAME_WIDTH)}"
        for number, kind in enumerate(hand_of(view), 1)
        if Move(moves.PLAY, kind) in model.seat_view.moves
    ]
    return f"{situation} Press {', '.join(offers)}, or Enter to pass." if offers else situation


def _situation(view: View, clash: PendingRoll) -> str:
    if not clash.is_combat:
        total = clash.dice[0] + die_modifiers(view, clash)[0]
        return f"Your roll makes {total}, and you need {PORTAL_ROLL}."
    if not clash.dice:
        return "You attack." if view.active == view.seat else "You are attacked!"
    lead = _lead(view, clash)
    standing = f"You are {'ahead' if lead > 0 else 'behind'} by {abs(lead)}"
    standing = standing if lead else "The totals are level"
    return f"{standing}: if you both pass, {_result(view, clash)}."


def _lead(view: View, clash: PendingRoll) -> int:
    """The viewer's total minus the opponent's."""
    added = die_modifiers(view, clash)
    margin = clash.dice[0] + added[0] - clash.dice[1] - added[1]
    return margin if view.active == view.seat else -margin


def _result(view: View, clash: PendingRoll, extra: int = 0) -> str:
    lead = _lead(view, clash) + extra
    if view.active == view.seat:
        return _RESULTS[casualties(view, clash, lead)]
    theirs, mine = casualties(view, clash, -lead)
    return _RESULTS[mine, theirs]


def _effect_of_playing(view: View, clash: PendingRoll, card: Card) -> str:
    if card.effect in (cards.STRIKE, cards.PARRY):
        before, after = (winning_chance(view, clash, view.seat, n) for n in (0, card.amount))
        return f"to win {after:.0%} of the time and not {before:.0%}"
    if card.effect == cards.EVADE:
        return "to call the attack off"
    if not clash.is_combat:
        bonus = die_modifiers(view, clash)[0]
        if card.effect == cards.REROLL:
            return f"to roll again with a {portal_chance(bonus):.0%} chance"
        enough = gets_home(clash.dice[0], bonus + card.amount)
        return f"to add {card.amount} and {'go home' if enough else 'still fall short'}"
    if card.effect == cards.REROLL:
        return "to roll again"
    result = _result(view, clash, card.amount)
    if result == _result(view, clash):
        return f"to add {card.amount} with the same result"
    return f"to add {card.amount}, so that {result}"
