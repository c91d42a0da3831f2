"""The key bindings of Manifest Jungle's game screen, and when each of them applies."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from tui.games.manifest_jungle.input.cursor import (
    LABELS,
    abilities,
    targets,
    units_to_act,
)
from tui.games.manifest_jungle.input.decided import can_only_watch, looks_lost
from tui.games.manifest_jungle.input.inspection import cards_inspected
from tui.games.manifest_jungle.input.model import TableModel
from tui.widgets.bindings import card_keys, key

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CURSOR_KEYS = [key(name, f"cursor{step}") for name, step in ARROWS.items()]
KEYS = [
    *CURSOR_KEYS,
    *(key(f"shift+{name}", f"step{step}") for name, step in ARROWS.items()),
    *(key("enter", f"confirm('{label}')", label) for label in LABELS),
    key("enter", "pass_unseen", "pass"),
    key("enter", "result", "result"),
    key("enter", "skip", "skip ahead"),
    *card_keys(10, "1-9"),
    key("y", "accept_tie", "accept the tie"),
    key("tab", "tab(1)", "next"),
    key("shift+tab", "tab(-1)"),
    key("a", "ability", "ability"),
    key("g", "go_home", "go home"),
    key("x", "stay", "stay"),
    key("n", "next_phase", "done"),
    key("space,e", "end_turn", "end turn"),
    key("f", "play_on"),
    key("f", "stop"),
    key("i", "inspect", "inspect"),
    key("z", "danger", "danger"),
    key("d", "piles"),
    key("t", "offer_tie", "offer a tie"),
    key("r", "resign", "resign"),
    key("escape", "stop", "stop"),
    key("escape", "back", "cancel"),
    key("escape", "menu", "menu"),
]


def applies(action: str, model: TableModel) -> bool | None:
    """Return whether the named key action is available with the current game and selection.

    Return None for an action that this function has no rule for, so that the caller decides.
    """
    seat_view, view = model.seat_view, model.seat_view.view
    moving = model.selection.verb == moves.MOVE
    if action in ("step", "go_home"):
        return moving
    if action == "stay":
        return moving and _selected_order(model) != NOWHERE
    if action == "ability":
        return bool(abilities(seat_view, model.selection.unit))
    if action == "back":
        return model.selection.verb in (moves.PLAY, moves.USE)
    if action in ("end_turn", "play_on"):
        return moves.END in seat_view.moves and view.phase != moves.DRAWING
    if action == "inspect":
        return bool(cards_inspected(model))
    needs = {"next_phase": moves.NEXT, "offer_tie": moves.OFFER, "accept_tie": moves.ACCEPT}
    return needs[action] in seat_view.moves if action in needs else None


def worth_showing(action: str, model: TableModel, roomy: bool) -> bool:
    """Return whether to list the action in the key bar. A `roomy` bar lists more of them."""
    seat_view, view = model.seat_view, model.seat_view.view
    partial_move = model.selection.partial_move
    if action == "offer_tie":
        return can_only_watch(seat_view)
    if action == "resign":
        return can_only_watch(seat_view) or looks_lost(view)
    if action == "card(0)":
        return view.phase != moves.GENERALS and any(
            move.verb in (moves.PLACE, moves.PLAY) for move in seat_view.moves
        )
    if action == "tab(1)":
        if model.selection.verb == moves.MOVE:
            return len(units_to_act(seat_view)) > 1
        return len(targets(seat_view, partial_move)) > 1 or (
            partial_move is not None and len(units_to_act(seat_view)) > 1
        )
    if action == "go_home":  # The prompt names the key for a unit that has no orders.
        is_home = model.selection.unit == view.portals[view.seat]
        return not is_home and _selected_order(model) in ((None, NOWHERE) if roomy else (NOWHERE,))
    if action == "next_phase":
        return roomy or view.phase in (moves.OPENING, moves.DRAWING, moves.PLACING)
    if action == "danger":
        return roomy and view.turn > 0 and not view.outcome
    return action != "inspect" or roomy


def _selected_order(model: TableModel) -> Space | None:
    """Return the selected unit's destination, or `NOWHERE` if it has been told to stay put.

    Return None if it has been told nothing, or if no unit is selected.
    """
    unit = model.seat_view.view.units[model.seat_view.seat].get(model.selection.unit)
    return model.orders.get(unit.id) if unit else None
