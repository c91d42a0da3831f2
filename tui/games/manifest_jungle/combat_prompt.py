"""Writes the prompt during a combat or a portal roll: who is ahead, and what a card would do.

A portal roll is the die roll by which a unit on its side's portal tries to win the game.
"""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import (
    PORTAL_ROLL,
    die_modifiers,
    gets_home,
    portal_chance,
    winning_chance,
)
from engine.games.manifest_jungle.state import PendingRoll, View
from engine.text import shorten
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.reactions import (
    held_total,
    lead_of,
    losses_at,
    useful_reactions,
)
from tui.games.manifest_jungle.input.threats_and_odds import is_about_to_roll
from tui.games.manifest_jungle.prompt_room import first_that_fits
from tui.games.manifest_jungle.seat_view import hand_of

NAME_WIDTH = 22
"""The width in cells to which a prompt shortens the name of a card or unit."""
_RESULTS = {
    (True, True): "both units are discarded",
    (True, False): "your unit is discarded",
    (False, True): "their unit is discarded",
    (False, False): "the shot misses",
}
"""The words for a combat's result, keyed by whether the player's unit and the enemy are lost."""
_RESULTS_BEFORE_A_ROLL = {
    (True, True): "both fall, which stops their roll",
    (True, False): "yours falls and they roll for home",
    (False, True): "theirs falls, which stops their roll",
    (False, False): "it misses and they roll for home",
}
"""The same, for a combat with an enemy that is about to roll for the game."""


def reaction_prompt(model: TableModel, pending: PendingRoll) -> str:
    """Return the prompt that asks the player to play a card that affects a die roll, or to pass."""
    view = model.seat_view.view
    situation = roll_situation(view, pending)
    if partial_move := model.selection.partial_move:
        card = view.cards[partial_move.card]
        name = shorten(card.name, NAME_WIDTH)
        more = " More cards would win." if _needs_more(view, pending, card) else ""
        question = f"Play {name}, {_effect_of_playing(view, pending, card)}?"
        return first_that_fits(
            f"{situation} {question}{more}", f"{situation} {question}", question + more
        )
    offers = [
        f"{number % 10} for {shorten(view.cards[kind].name, NAME_WIDTH)}"
        + _note(view, pending, view.cards[kind])
        for number, kind in enumerate(hand_of(view), 1)
        if Move(moves.PLAY, kind) in useful_reactions(model.seat_view)
    ]
    if not offers and model.seat_view.is_among_friends:
        return f"{situation} No card of yours would help: press Enter to pass."
    choice = f"Press {', '.join(offers)}, or Enter to pass."
    return first_that_fits(f"{situation} {choice}", choice) if offers else situation


def _note(view: View, pending: PendingRoll, card: Card) -> str:
    """Return a note for a card that stops a portal roll or adds too little to win, or ""."""
    if card.effect == cards.ADD and _fights_a_roller(view, pending):
        alone, together = (
            losses_at(view, pending, lead_of(view, pending) + extra)[1]
            for extra in (card.amount, held_total(view, cards.ADD))
        )
        if together and not losses_at(view, pending, lead_of(view, pending))[1]:
            return " (stops their roll)" if alone else " (several stop their roll)"
    if _needs_more(view, pending, card):
        return " (play several to win)"
    if not (pending.is_combat and card.effect == cards.ADD):
        return ""
    if lead_of(view, pending) + card.amount:
        return ""
    mine, theirs = losses_at(view, pending, 0)
    return f" (only a tie: {'both fall' if theirs else 'yours still falls'})" if mine else ""


def _fights_a_roller(view: View, pending: PendingRoll) -> bool:
    """Return whether this is a combat with an enemy that can roll for the game on its next turn."""
    enemy = pending.defender if view.active == view.seat else pending.attacker
    return pending.is_combat and is_about_to_roll(view, enemy)


def _needs_more(view: View, pending: PendingRoll, card: Card) -> bool:
    """Return whether the card adds too little to win the roll, but the whole hand adds enough."""

    def wins(extra: int) -> bool:
        if pending.is_combat:
            return losses_at(view, pending, lead_of(view, pending) + extra) == (False, True)
        return gets_home(pending.dice[0], die_modifiers(view, pending)[0] + extra)

    return card.effect == cards.ADD and not wins(card.amount) and wins(held_total(view, cards.ADD))


def roll_situation(view: View, pending: PendingRoll) -> str:
    """Return a sentence on how the combat or die roll in progress stands, such as who is ahead."""
    if not pending.is_combat:
        total = pending.dice[0] + die_modifiers(view, pending)[0]
        return f"Your roll makes {total}, and you need {PORTAL_ROLL}."
    if not pending.dice:
        start = "You attack." if view.active == view.seat else "You are attacked!"
        roll = " Unless their unit falls, they roll for home."
        return start + roll if _fights_a_roller(view, pending) else start
    lead = lead_of(view, pending)
    standing = f"You are {'ahead' if lead > 0 else 'behind'} by {abs(lead)}"
    standing = standing if lead else "The totals are level"
    return f"{standing}: if you both pass, {_result(view, pending)}."


def _result(view: View, pending: PendingRoll, extra: int = 0) -> str:
    """Return words for how the combat would end now, with `extra` added to the player's total."""
    results = _RESULTS_BEFORE_A_ROLL if _fights_a_roller(view, pending) else _RESULTS
    return results[losses_at(view, pending, lead_of(view, pending) + extra)]


def _effect_of_playing(view: View, pending: PendingRoll, card: Card) -> str:
    """Return a phrase for what the card would change, such as "to call the attack off"."""
    if card.effect in (cards.STRIKE, cards.PARRY):
        before, after = (winning_chance(view, pending, view.seat, n) for n in (0, card.amount))
        return f"to win {after:.0%} of the time and not {before:.0%}"
    if card.effect == cards.EVADE:
        return "to call the attack off"
    if not pending.is_combat:
        bonus = die_modifiers(view, pending)[0]
        if card.effect == cards.REROLL:
            return f"to roll again with a {portal_chance(bonus):.0%} chance"
        enough = gets_home(pending.dice[0], bonus + card.amount)
        return f"to add {card.amount} and {'go home' if enough else 'still fall short'}"
    if card.effect == cards.REROLL:
        return "to roll again"
    result = _result(view, pending, card.amount)
    if result == _result(view, pending):
        return f"to add {card.amount} with the same result"
    return f"to add {card.amount}, so that {result}"
