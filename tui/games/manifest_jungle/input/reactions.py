"""Finds the cards that could change a combat or a portal roll. The player is asked about no other.

The answer depends only on the player's view, so being asked or not says nothing of the opponent's
hand.
"""

from dataclasses import replace

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.combat import current_trigger
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import casualties, die_modifiers, gets_home
from engine.games.manifest_jungle.state import PendingRoll, View
from tui.games.manifest_jungle.seat_view import SeatView

_WIDEST_ROLL = 5
"""The most by which one die can beat another."""


def useful_reactions(seat_view: SeatView) -> list[Move]:
    """Return the player's legal plays that could improve the result of the pending roll."""
    view, pending = seat_view.view, seat_view.view.pending_roll
    plays = (move for move in seat_view.moves if move.verb == moves.PLAY)
    return [m for m in plays if pending and _could_help(view, pending, view.cards[m.card].effect)]


def might_react(view: View) -> bool:
    """Return whether, for all that the opponent knows, the player could hold a useful card.

    Among friends this decides who is asked, so that the question says nothing of their own hand.
    """
    pending, seat = view.pending_roll, view.seat
    if pending is None:
        return False
    unseen = replace(view, seat=1 - seat).unseen(seat)
    unseen.sort(key=lambda kind: -view.cards[kind].amount)
    hidden, trigger = view.hand_sizes[seat] - len(view.shown[seat]), current_trigger(view, pending)
    best_hand = list(view.shown[seat])
    for effect in {view.cards[kind].effect for kind in unseen}:
        best_hand += [kind for kind in unseen if view.cards[kind].effect == effect][:hidden]
    at_best = replace(view, hand=tuple(best_hand))
    playable = (view.cards[kind] for kind in best_hand if view.cards[kind].when == trigger)
    return any(_could_help(at_best, pending, card.effect) for card in playable)


def lead_of(view: View, pending: PendingRoll) -> int:
    """Return the player's total in the combat minus the opponent's, with the dice if rolled."""
    added, dice = die_modifiers(view, pending), pending.dice or (0, 0)
    margin = dice[0] + added[0] - dice[1] - added[1]
    return margin if view.active == view.seat else -margin


def losses_at(view: View, pending: PendingRoll, lead: int) -> tuple[bool, bool]:
    """Return whether the player's unit and the enemy are lost, if the player ends `lead` ahead."""
    if view.active == view.seat:
        return casualties(view, pending, lead)
    theirs, mine = casualties(view, pending, -lead)
    return mine, theirs


def _could_help(view: View, pending: PendingRoll, effect: str) -> bool:
    """Return whether a card with this effect, and the rest of the hand, could change the result.

    A player who is ahead after the dice can safely pass, as they are asked again after any answer.
    """
    adds = held_total(view, cards.ADD)
    if not pending.is_combat:
        bonus = die_modifiers(view, pending)[0]
        return effect == cards.REROLL or gets_home(pending.dice[0], bonus + adds)
    worst = lead = lead_of(view, pending)
    if pending.dice:
        best = lead + adds + (6 - pending.dice[view.active != view.seat]) * (effect == cards.REROLL)
        if effect == cards.REROLL and best == lead + adds:
            return False
    else:
        worst -= _WIDEST_ROLL + _most_they_could_add(view)
        if effect == cards.EVADE:
            return losses_at(view, pending, worst)[0]
        best = lead + _WIDEST_ROLL + adds + held_total(view, effect)
    return losses_at(view, pending, worst) != losses_at(view, pending, best)


def held_total(view: View, effect: str) -> int:
    """Return the sum of the amounts on the player's cards that have this effect."""
    return sum(view.cards[kind].amount for kind in view.hand if view.cards[kind].effect == effect)


def _most_they_could_add(view: View) -> int:
    """Return the most that the opponent could add after the dice, with any hand they may hold."""
    other = 1 - view.seat
    possible = (view.cards[kind] for kind in (*view.shown[other], *view.unseen(other)))
    amounts = sorted((card.amount for card in possible if card.effect == cards.ADD), reverse=True)
    return sum(amounts[: view.hand_sizes[other]])
