"""Decides what the inspector panel shows, from what the player is pointing at."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.moves import NO_CARD
from engine.games.manifest_jungle.state import PendingRoll, View
from engine.games.manifest_jungle.units import unit_at
from tui.games.manifest_jungle.input.cursor import targets
from tui.games.manifest_jungle.input.model import OnSpace, TableModel
from tui.games.manifest_jungle.input.reactions import useful_reactions
from tui.games.manifest_jungle.seat_view import recent_events


def inspected_thing(model: TableModel) -> Kind | OnSpace | PendingRoll | None:
    """Return what the side panel describes: a card, a space's contents, or a combat's odds.

    With nothing selected or pointed at, that is the card most recently played, or else None.
    """
    seat_view, selection, view = model.seat_view, model.selection, model.seat_view.view
    aimed = selection.cursor in targets(seat_view, selection.partial_move)
    if selection.inspected != NO_CARD:
        return selection.inspected
    if selection.verb == moves.ATTACK and aimed:
        return PendingRoll(selection.unit, selection.cursor, seat_view.seat)
    if cards_on(view, selection.cursor) and not (aimed and selection.card != NO_CARD):
        return OnSpace(selection.cursor)
    if selection.card != NO_CARD:
        return selection.card
    if selection.cursor != NOWHERE and selection.cursor in view.portals:
        return OnSpace(selection.cursor)
    if selection.unit != NOWHERE:
        return OnSpace(selection.unit)
    if view.pending_roll and not view.pending_roll.dice:
        return view.pending_roll
    if answers := useful_reactions(seat_view):
        return answers[0].card
    shown = (
        e for e in reversed(recent_events(seat_view)) if e.kind in ("play", "use", "place", "draw")
    )
    return next((e.facts["card"] for e in shown if "card" in e.facts), None)


def cards_on(view: View, space: Space) -> list[Kind]:
    """Return the cards on the space: those of any unit there, then any card fixed to the ground."""
    unit, affixed = unit_at(view, space), view.affixed.get(space)
    return [*(unit.cards if unit else ()), *([affixed.card] if affixed else ())]


def cards_inspected(model: TableModel) -> list[Kind]:
    """Return the cards of whatever the side panel is describing: a card, a space or a combat."""
    view, shown = model.seat_view.view, inspected_thing(model)
    if isinstance(shown, PendingRoll):
        return cards_on(view, shown.attacker) + cards_on(view, shown.defender)
    if isinstance(shown, OnSpace):
        return cards_on(view, shown.space)
    return [] if shown is None else [shown]
