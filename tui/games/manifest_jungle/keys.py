"""The game screen's own keys, and when each of them applies."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from tui.games.manifest_jungle.grid import ARROWS, CURSOR_KEYS
from tui.games.manifest_jungle.inspector import cards_inspected
from tui.games.manifest_jungle.marching import ONWARD, TURN, goal_of
from tui.games.manifest_jungle.pointing import LABELS, NEXT_PHASE, abilities, movers, targets
from tui.games.manifest_jungle.scene import Scene
from tui.widgets.key_bar import card_keys, key

KEYS = [
    *CURSOR_KEYS,
    *(key(f"shift+{name}", f"step{step}") for name, step in ARROWS.items()),
    *(key("enter", f"confirm('{label}')", label) for label in LABELS),
    key("enter", "result", "result"),
    key("enter", "skip", "skip ahead"),
    *card_keys(10, "1-9"),
    key("y,Y", "accept_tie", "accept the tie"),
    key("tab", "tab(1)", "next"),
    key("shift+tab", "tab(-1)"),
    key("a,A", "ability", "ability"),
    key("g,G", "go_home", "go home"),
    key("x,X", "stay", "stay"),
    key("n,N", "next_phase", "done"),
    key("space,e,E", f"march('{TURN}')", "end turn"),
    key("f,F", f"march('{ONWARD}')", "fast"),
    key("f,F", "stop"),
    key("i,I", "inspect", "inspect"),
    key("d,D", "piles"),
    key("t,T", "offer_tie"),
    key("escape", "stop", "stop"),
    key("escape", "back", "cancel"),
    key("escape", "menu", "menu"),
]


def applies(action: str, scene: Scene) -> bool | None:
    """Whether a key that goes by the scene alone does anything now; None for any other key."""
    sight, draft, view = scene.sight, scene.focus.draft, scene.sight.view
    moving = draft is not None and draft.verb == moves.MOVE
    if action in ("step", "go_home"):
        return moving
    if action == "stay":
        return moving and _order(scene) != NOWHERE
    if action == "ability":
        return bool(abilities(sight, scene.focus.unit))
    if action == "back":
        return draft is not None and draft.verb in (moves.PLAY, moves.USE)
    if action == "march":
        return moves.END in sight.moves and view.phase != moves.DRAWING
    if action == "inspect":
        return bool(cards_inspected(scene))
    needs = {"next_phase": moves.NEXT, "offer_tie": moves.OFFER, "accept_tie": moves.ACCEPT}
    return needs[action] in sight.moves if action in needs else None


def worth_showing(action: str, scene: Scene, roomy: bool) -> bool:
    """The footer has room only for the keys that matter most just now."""
    sight, draft, view = scene.sight, scene.focus.draft, scene.sight.view
    if action == "card(0)":
        return view.phase != moves.GENERALS and any(
            move.verb in (moves.PLACE, moves.PLAY) for move in sight.moves
        )
    if action == "tab(1)":
        if draft and draft.verb == moves.MOVE:
            return len(movers(sight)) > 1
        return len(targets(sight, draft)) > 1 or (draft is not None and len(movers(sight)) > 1)
    if action == "go_home":
        return _order(scene) == NOWHERE
    if action == "next_phase":
        return view.phase in (moves.OPENING, moves.DRAWING, moves.PLACING) or (
            roomy and scene.intent != (NEXT_PHASE, moves.NEXT)
        )
    if action == f"march('{ONWARD}')":
        return view.phase == moves.MOVEMENT and is_anyone_bound(scene)
    return action != "inspect" or roomy


def is_anyone_bound(scene: Scene) -> bool:
    units = scene.sight.view.units[scene.sight.seat]
    return any(goal_of(scene.orders, unit, at) != NOWHERE for at, unit in units.items())


def _order(scene: Scene) -> Space | None:
    unit = scene.sight.view.units[scene.sight.seat].get(scene.focus.unit)
    return scene.orders.get(unit.id) if unit else None
