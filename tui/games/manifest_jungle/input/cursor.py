"""Turns the cursor and a half-made move into a whole move."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, SIDE, Space, rank_and_row, space_at
from engine.games.manifest_jungle.cards import EFFECT_USAGE, FREE_SPACE, FRIEND, Kind
from engine.games.manifest_jungle.moves import NO_CARD, Move
from engine.games.manifest_jungle.odds import combat_odds
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import destinations, unit_at
from tui.games.manifest_jungle.input.marching import WATCH, Orders, goal_of
from tui.games.manifest_jungle.input.stops import can_only_watch
from tui.games.manifest_jungle.seat_view import SeatView

MARCH, GO_HOME, SELECT, NEXT_PHASE = "march", "go home", "select", "next phase"
LABELS = (
    *(MARCH, GO_HOME, SELECT, NEXT_PHASE, "draw", "place", "move", "merge", "aim", "play"),
    *("attack", "roll", "pass", "decline", WATCH),
)
"""Everything that Enter can do, as the key bar names it."""


@dataclass(frozen=True, slots=True)
class Selection:
    """Where the cursor is, and what the player has chosen so far."""

    cursor: Space = NOWHERE
    draft: Move | None = None
    """The move being made, with the spaces that are still to be chosen left out."""
    inspected: Kind = NO_CARD
    """A card that the player asked to see."""

    @property
    def unit(self) -> Space:
        return self.draft.unit if self.draft else NOWHERE

    @property
    def card(self) -> Kind:
        return self.draft.card if self.draft else NO_CARD


class Intent(NamedTuple):
    """What Enter would do: its label in the key bar, and its move."""

    label: str
    move: Move
    """It may be unfinished. It may also be illegal, so that the engine can say why."""


def shifted(space: Space, across: int, down: int, ranks: int = 2 * SIDE) -> Space:
    """The next space that way, or the same one at the edge."""
    rank, row = rank_and_row(space)
    return space_at(max(0, min(ranks - 1, rank + across)), max(0, min(SIDE - 1, row + down)))


def completions(seat_view: SeatView, draft: Move | None) -> list[Move]:
    """The legal moves that the draft can still become."""
    if draft is None:
        return []
    return [
        move
        for move in seat_view.moves
        if move[:3] == draft[:3] and draft.target in (NOWHERE, move.target)
    ]


def targets(seat_view: SeatView, draft: Move | None) -> list[Space]:
    """The spaces that may be chosen next."""
    if draft is None:
        return []
    spaces = {m.target if _needs_target(draft) else m.to for m in completions(seat_view, draft)}
    return sorted(spaces - {NOWHERE})


def _needs_target(draft: Move) -> bool:
    return draft.verb in (moves.USE, moves.PLAY, moves.ATTACK) and draft.target == NOWHERE


def intent(seat_view: SeatView, selection: Selection, orders: Orders) -> Intent | None:
    """What Enter would do."""
    view, draft, cursor = seat_view.view, selection.draft, selection.cursor
    if not seat_view.moves:
        return None
    if can_only_watch(seat_view):
        return Intent(WATCH, moves.END)
    if draft is None:
        plain = (
            move for move in (moves.DECLINE, moves.PASS, moves.DRAW) if move in seat_view.moves
        )
        move = next(plain, moves.NEXT)
        return Intent(NEXT_PHASE if move == moves.NEXT else move.verb, move)
    if draft in seat_view.moves:
        return Intent("play", draft)
    move = draft._replace(target=cursor) if _needs_target(draft) else draft._replace(to=cursor)
    if draft.verb in (moves.PLAY, moves.USE):
        return Intent("play" if move in seat_view.moves else "aim", move)
    friend = cursor in view.units[view.seat]
    if friend and move in seat_view.moves:
        return Intent("merge", move)
    if draft.verb in (moves.PORTAL, moves.PLACE):
        return Intent("place", move)
    if cursor == draft.unit:
        return _intent_in_place(seat_view, draft, orders)
    if friend:
        return Intent(SELECT, Move(draft.verb, unit=cursor))
    return Intent(MARCH if draft.verb == moves.MOVE and _is_far(view, move) else draft.verb, move)


def _intent_in_place(seat_view: SeatView, draft: Move, orders: Orders) -> Intent:
    """What Enter does with the cursor on the chosen unit. One with no orders heads for home."""
    view, home = seat_view.view, seat_view.view.portals[seat_view.seat]
    if draft.unit == home and moves.ROLL in seat_view.moves:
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


def select(seat_view: SeatView, draft: Move) -> Selection:
    """Selects the draft, with the cursor where it would most likely be wanted."""
    view, spaces = seat_view.view, targets(seat_view, draft)
    if draft.verb == moves.MOVE or not spaces:
        return Selection(draft.unit, draft)
    if draft.verb == moves.PORTAL:
        return Selection(ranked_portals(view.board, view.seat)[0], draft)
    if draft.verb == moves.ATTACK:
        return Selection(max(spaces, key=lambda at: combat_odds(view, draft.unit, at)), draft)
    friends = view.units[view.seat]
    if draft.verb == moves.PLACE and (
        lone := [at for at in spaces if at in friends and not friends[at].cards[1:]]
    ):  # A mount and a rider are stronger and faster together.
        return Selection(max(lone, key=lambda at: friends[at].traits.power), draft)
    if view.cards[draft.card].token and draft.verb != moves.PLACE:
        enemies = view.units[1 - view.seat].keys()
        spaces = [at for at in spaces if enemies & view.board.beside[at]] or spaces
    # An effect starts by the portal that it would defend, unless it is for one of the player's.
    effect = view.cards[draft.card].effect
    helps = draft.verb == moves.PLACE or EFFECT_USAGE[effect].aim in (FRIEND, FREE_SPACE)
    steps = view.board.distances(view.portals[view.seat if helps else 1 - view.seat])
    pushes = not helps and draft.target != NOWHERE
    spaces.sort(key=lambda at: (unit_at(view, at) is not None, -steps[at] if pushes else steps[at]))
    return Selection(spaces[0], draft)


def selection_for(move: Move) -> Selection:
    """The selection from which Enter makes that move."""
    if move.to != NOWHERE:
        return Selection(move.to, move._replace(to=NOWHERE))
    if move.target != NOWHERE:
        return Selection(move.target, move._replace(target=NOWHERE))
    return Selection(draft=move if move.card != NO_CARD else None)


def first_selection(seat_view: SeatView, orders: Orders) -> Selection:
    """The selection with which a new decision begins, such that Enter does something sensible."""
    view = seat_view.view
    verbs = (moves.PORTAL, moves.PLACE, moves.MOVE, moves.USE, moves.ATTACK)
    open_to = [move for move in seat_view.moves if move.verb in verbs]
    if moves.ROLL in seat_view.moves:
        return select(seat_view, Move(moves.MOVE, unit=view.portals[view.seat]))
    if not open_to:
        return Selection()
    if view.phase == moves.COMBAT:
        best = max(open_to, key=lambda move: combat_odds(view, move.unit, move.target))
        return select(seat_view, Move(moves.ATTACK, unit=best.unit))
    if view.phase == moves.MOVEMENT:
        units = view.units[view.seat]
        idle = min(
            movers(seat_view),
            key=lambda at: (units[at].id in orders, goal_of(orders, units[at], at) != NOWHERE),
        )
        return select(seat_view, Move(moves.MOVE, unit=idle))
    move = min(
        open_to, key=lambda move: view.hand.index(move.card) if move.card in view.hand else 0
    )
    return select(seat_view, Move(move.verb, move.card))


def movers(seat_view: SeatView) -> list[Space]:
    """The units with something to do in this phase, the nearest to home first."""
    view = seat_view.view
    spaces = {move.unit for move in seat_view.moves} - {NOWHERE}
    if moves.ROLL in seat_view.moves:
        spaces.add(view.portals[view.seat])
    return sorted(spaces, key=lambda at: (view.board.distances(view.portals[view.seat])[at], at))


def next_selection(seat_view: SeatView, selection: Selection, step: int) -> Selection:
    """What Tab selects: the next unit, attack or target, or else the next thing to inspect."""
    view, draft = seat_view.view, selection.draft
    if draft and draft.verb == moves.MOVE:
        options = [Selection(at, Move(moves.MOVE, unit=at)) for at in movers(seat_view)]
        here = Selection(draft.unit, draft)
    elif draft and draft.verb == moves.ATTACK:
        attacks = [move for move in seat_view.moves if move.verb == moves.ATTACK]
        options = [Selection(move.target, move._replace(target=NOWHERE)) for move in attacks]
        here = Selection(selection.cursor, draft)
    else:
        spaces = targets(seat_view, draft) or sorted(
            {*view.units[0], *view.units[1], *view.affixed}
        )
        options, here = [Selection(at, draft) for at in spaces], Selection(selection.cursor, draft)
    if not options:
        return selection
    return options[(options.index(here) + step) % len(options) if here in options else 0]


def abilities(seat_view: SeatView, space: Space) -> list[Move]:
    """A draft for each thing that the unit could do now instead of moving."""
    uses = (move for move in seat_view.moves if (move.verb, move.unit) == (moves.USE, space))
    return list(dict.fromkeys(Move(moves.USE, move.card, space) for move in uses))
