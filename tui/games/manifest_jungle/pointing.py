"""How a cursor and a half-made move come to a whole move."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.games.manifest_jungle.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from engine.games.manifest_jungle.cards import FRIEND, VOCABULARY, Kind
from engine.games.manifest_jungle.moves import NO_CARD, Move
from engine.games.manifest_jungle.odds import combat_odds
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import destinations, unit_at
from tui.games.manifest_jungle.marching import Orders, goal_of
from tui.sight import Sight

ManifestSight = Sight[Move, View]
MARCH, GO_HOME, SELECT, NEXT_PHASE = "march", "go home", "select", "next phase"
LABELS = (
    *(MARCH, GO_HOME, SELECT, NEXT_PHASE, "draw", "place", "move", "merge", "aim", "play"),
    *("attack", "roll", "pass", "decline"),
)
"""All that Enter can do."""


@dataclass(frozen=True, slots=True)
class Focus:
    cursor: Space = NOWHERE
    draft: Move | None = None
    """The move being made, with the spaces that are still to be chosen left out."""
    reading: Kind = NO_CARD
    """A card that the player asked to see."""

    @property
    def unit(self) -> Space:
        return self.draft.unit if self.draft else NOWHERE

    @property
    def card(self) -> Kind:
        return self.draft.card if self.draft else NO_CARD


class Intent(NamedTuple):
    label: str
    move: Move
    """It may be unfinished, or illegal and there for the engine to say why."""


def completions(sight: ManifestSight, draft: Move | None) -> list[Move]:
    """The legal moves that the draft can still become."""
    if draft is None:
        return []
    return [
        move
        for move in sight.moves
        if move[:3] == draft[:3] and draft.target in (NOWHERE, move.target)
    ]


def targets(sight: ManifestSight, draft: Move | None) -> list[Space]:
    """The spaces that may be chosen next."""
    if draft is None:
        return []
    spaces = {m.target if _needs_target(draft) else m.to for m in completions(sight, draft)}
    return sorted(spaces - {NOWHERE})


def _needs_target(draft: Move) -> bool:
    return draft.verb in (moves.USE, moves.PLAY, moves.ATTACK) and draft.target == NOWHERE


def intent(sight: ManifestSight, focus: Focus, orders: Orders) -> Intent | None:
    """What Enter would do."""
    view, draft, cursor = sight.view, focus.draft, focus.cursor
    if not sight.moves:
        return None
    if draft is None:
        plain = (move for move in (moves.DECLINE, moves.PASS, moves.DRAW) if move in sight.moves)
        move = next(plain, moves.NEXT)
        return Intent(NEXT_PHASE if move == moves.NEXT else move.verb, move)
    if draft in sight.moves:
        return Intent("play", draft)
    move = draft._replace(target=cursor) if _needs_target(draft) else draft._replace(to=cursor)
    if draft.verb in (moves.PLAY, moves.USE):
        return Intent("play" if move in sight.moves else "aim", move)
    friend = cursor in view.units[view.seat]
    if friend and move in sight.moves:
        return Intent("merge", move)
    if draft.verb in (moves.PORTAL, moves.PLACE):
        return Intent("place", move)
    if cursor == draft.unit:
        return _in_place(sight, draft, orders)
    if friend:
        return Intent(SELECT, Move(draft.verb, unit=cursor))
    return Intent(MARCH if draft.verb == moves.MOVE and _is_far(view, move) else draft.verb, move)


def _in_place(sight: ManifestSight, draft: Move, orders: Orders) -> Intent:
    """With the cursor on the chosen unit. One that has had no orders yet sets off for home."""
    view, home = sight.view, sight.view.portals[sight.seat]
    if draft.unit == home and moves.ROLL in sight.moves:
        return Intent("roll", moves.ROLL)
    is_new = view.units[view.seat][draft.unit].id not in orders
    if draft.verb == moves.MOVE and draft.unit != home and is_new:
        return Intent(GO_HOME, draft._replace(to=home))
    return Intent(NEXT_PHASE, moves.NEXT)


def _is_far(view: View, move: Move) -> bool:
    """Whether the space is one to march to, rather than one to step on or be refused."""
    if move.to in destinations(view, view.units[view.seat][move.unit], move.unit):
        return False
    return move.to in view.portals or (move.to in view.board.spaces and not unit_at(view, move.to))


def focus_on(sight: ManifestSight, draft: Move) -> Focus:
    """The draft, with the cursor where it would most likely be wanted."""
    view, spaces = sight.view, targets(sight, draft)
    if draft.verb == moves.MOVE or not spaces:
        return Focus(draft.unit, draft)
    if draft.verb == moves.PORTAL:
        return Focus(ranked_portals(view.board, view.seat)[0], draft)
    if draft.verb == moves.ATTACK:
        return Focus(max(spaces, key=lambda at: combat_odds(view, draft.unit, at)), draft)
    friends = view.units[view.seat]
    if draft.verb == moves.PLACE and (
        lone := [at for at in spaces if at in friends and not friends[at].cards[1:]]
    ):  # A mount and a rider are stronger and faster together.
        return Focus(max(lone, key=lambda at: friends[at].traits.power), draft)
    # An effect starts by the portal that it would defend, unless it is for one of the player's.
    helps = draft.verb == moves.PLACE or VOCABULARY[view.cards[draft.card].effect].aim == FRIEND
    steps = view.board.distances(view.portals[view.seat if helps else 1 - view.seat])
    pushes = not helps and draft.target != NOWHERE
    spaces.sort(key=lambda at: (unit_at(view, at) is not None, -steps[at] if pushes else steps[at]))
    return Focus(spaces[0], draft)


def focus_for(move: Move) -> Focus:
    """The focus from which Enter makes that move."""
    if move.to != NOWHERE:
        return Focus(move.to, move._replace(to=NOWHERE))
    if move.target != NOWHERE:
        return Focus(move.target, move._replace(target=NOWHERE))
    return Focus(draft=move if move.card != NO_CARD else None)


def first_focus(sight: ManifestSight, orders: Orders) -> Focus:
    """Where a new decision begins, such that Enter does something sensible."""
    view = sight.view
    verbs = (moves.PORTAL, moves.PLACE, moves.MOVE, moves.USE, moves.ATTACK)
    open_to = [move for move in sight.moves if move.verb in verbs]
    if moves.ROLL in sight.moves:
        return focus_on(sight, Move(moves.MOVE, unit=view.portals[view.seat]))
    if not open_to:
        return Focus()
    if view.phase == moves.COMBAT:
        best = max(open_to, key=lambda move: combat_odds(view, move.unit, move.target))
        return focus_on(sight, Move(moves.ATTACK, unit=best.unit))
    if view.phase == moves.MOVEMENT:
        units = view.units[view.seat]
        idle = min(
            movers(sight),
            key=lambda at: (units[at].id in orders, goal_of(orders, units[at], at) != NOWHERE),
        )
        return focus_on(sight, Move(moves.MOVE, unit=idle))
    move = min(
        open_to, key=lambda move: view.hand.index(move.card) if move.card in view.hand else 0
    )
    return focus_on(sight, Move(move.verb, move.card))


def movers(sight: ManifestSight) -> list[Space]:
    """The units with something to do in this phase, the nearest to home first."""
    view = sight.view
    spaces = {move.unit for move in sight.moves} - {NOWHERE}
    if moves.ROLL in sight.moves:
        spaces.add(view.portals[view.seat])
    return sorted(spaces, key=lambda at: (view.board.distances(view.portals[view.seat])[at], at))


def tabbed(sight: ManifestSight, focus: Focus, step: int) -> Focus:
    """On to the next unit, attack or target; with none of them, the next thing to inspect."""
    view, draft = sight.view, focus.draft
    if draft and draft.verb == moves.MOVE:
        ring = [Focus(at, Move(moves.MOVE, unit=at)) for at in movers(sight)]
        here = Focus(draft.unit, draft)
    elif draft and draft.verb == moves.ATTACK:
        attacks = [move for move in sight.moves if move.verb == moves.ATTACK]
        ring = [Focus(move.target, move._replace(target=NOWHERE)) for move in attacks]
        here = Focus(focus.cursor, draft)
    else:
        spaces = targets(sight, draft) or sorted({*view.units[0], *view.units[1], *view.affixed})
        ring, here = [Focus(at, draft) for at in spaces], Focus(focus.cursor, draft)
    if not ring:
        return focus
    return ring[(ring.index(here) + step) % len(ring) if here in ring else 0]


def abilities(sight: ManifestSight, space: Space) -> list[Move]:
    """A draft for each thing that the unit could do now instead of moving."""
    uses = (move for move in sight.moves if (move.verb, move.unit) == (moves.USE, space))
    return list(dict.fromkeys(Move(moves.USE, move.card, space) for move in uses))
