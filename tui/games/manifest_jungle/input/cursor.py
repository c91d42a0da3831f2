"""Builds a move step by step from the player's cursor and selection, and says what Enter does."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, SIDE, Space, rank_and_row, space_at
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import NO_CARD, Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import destinations, unit_at
from tui.games.manifest_jungle.input.aiming import likely_target
from tui.games.manifest_jungle.input.decided import can_only_watch, is_decided
from tui.games.manifest_jungle.input.interruptions import has_choice
from tui.games.manifest_jungle.input.routes import (
    Orders,
    goal_of,
    has_any_destination,
    without_orders,
)
from tui.games.manifest_jungle.input.threats_and_odds import (
    gain_of,
    is_last_chance,
    last_chance_step,
    ranked_attacks,
)
from tui.games.manifest_jungle.seat_view import SeatView

MARCH, SELECT, NEXT_PHASE = "march there", "select", "next phase"
GO_HOME, MARCH_ON, WAIT, GO_ON = "march home", "march on", "wait", "go on"
ONWARD = (GO_HOME, MARCH_ON, WAIT, GO_ON)
"""The labels with which Enter plays on until there is something to decide."""
WATCH, SKIP = "watch", "skip to the result"
LABELS = (
    *(MARCH, SELECT, NEXT_PHASE, *ONWARD, WATCH, SKIP, "draw", "place", "move", "merge", "aim"),
    *("play", "attack", "roll", "pass", "decline"),
)
"""Every label that the key bar can show for the Enter key."""


@dataclass(frozen=True, slots=True)
class Selection:
    """The position of the map cursor, and the part of a move that the player has chosen so far."""

    cursor: Space = NOWHERE
    partial_move: Move | None = None
    """The move that the player is putting together, with `NOWHERE` for spaces not yet chosen."""
    inspected: Kind = NO_CARD
    """The card that the player has asked to see in the inspector, or `NO_CARD`."""

    @property
    def verb(self) -> str:
        """The verb of the move being put together, such as "attack", or "" if there is none."""
        return self.partial_move.verb if self.partial_move else ""

    @property
    def unit(self) -> Space:
        """The space of the selected unit, or `NOWHERE` if no unit is selected."""
        return self.partial_move.unit if self.partial_move else NOWHERE

    @property
    def card(self) -> Kind:
        """The selected card, or `NO_CARD` if no card is selected."""
        return self.partial_move.card if self.partial_move else NO_CARD


class EnterAction(NamedTuple):
    """What pressing Enter would do now: the label for the key bar, and the move."""

    label: str
    move: Move
    """The move that pressing the Enter key would make now.

    It may be incomplete. It may also be illegal, so that the engine can tell the player why.
    """


def shifted(space: Space, across: int, down: int, ranks: int = 2 * SIDE) -> Space:
    """Return the space that is so many steps across and down, stopping at the edge of the grid."""
    rank, row = rank_and_row(space)
    return space_at(max(0, min(ranks - 1, rank + across)), max(0, min(SIDE - 1, row + down)))


def offered_moves(seat_view: SeatView) -> list[Move]:
    """Return the legal moves, and in the action phase also the attacks that can follow it.

    So a player who has no use for a card needs no key to say so before attacking.
    """
    view = seat_view.view
    is_early = view.phase == moves.ACTIONS and moves.NEXT in seat_view.moves
    return [*seat_view.moves, *(attacks(view, view.seat) if is_early else ())]


def completions(seat_view: SeatView, partial_move: Move) -> list[Move]:
    """Return the offered moves that agree with everything chosen so far in the partial move."""
    return [
        move
        for move in offered_moves(seat_view)
        if move[:3] == partial_move[:3] and partial_move.target in (NOWHERE, move.target)
    ]


def targets(seat_view: SeatView, partial_move: Move | None) -> list[Space]:
    """Return the spaces that the player may choose next to continue the partial move."""
    if partial_move is None:
        return []
    legal = completions(seat_view, partial_move)
    spaces = {move.target if _needs_target(partial_move) else move.to for move in legal}
    return sorted(spaces - {NOWHERE})


def _needs_target(move: Move) -> bool:
    """Return whether the move is an attack, card or ability whose target is not chosen yet."""
    return move.verb in (moves.USE, moves.PLAY, moves.ATTACK) and move.target == NOWHERE


def enter_action(seat_view: SeatView, selection: Selection, orders: Orders) -> EnterAction | None:
    """Return what Enter would do with this selection, or None if the player cannot move."""
    view, partial_move, cursor = seat_view.view, selection.partial_move, selection.cursor
    if not seat_view.moves:
        return None
    if can_only_watch(seat_view):
        return EnterAction(SKIP if is_decided(view) else WATCH, moves.END)
    if partial_move is None:
        plain = (
            move for move in (moves.DECLINE, moves.PASS, moves.DRAW) if move in seat_view.moves
        )
        move = next(plain, None)
        return EnterAction(move.verb, move) if move else _going_on(view, orders)
    if partial_move in seat_view.moves:
        return EnterAction("play", partial_move)
    move = (
        partial_move._replace(target=cursor)
        if _needs_target(partial_move)
        else partial_move._replace(to=cursor)
    )
    if partial_move.verb in (moves.PLAY, moves.USE):
        return EnterAction("play" if move in seat_view.moves else "aim", move)
    friend = cursor in view.units[view.seat]
    if friend and move in seat_view.moves:
        return EnterAction("merge", move)
    if partial_move.verb in (moves.PORTAL, moves.PLACE):
        return EnterAction("place", move)
    if cursor == partial_move.unit:
        may_roll = cursor == view.portals[view.seat] and moves.ROLL in seat_view.moves
        return EnterAction("roll", moves.ROLL) if may_roll else _going_on(view, orders)
    if friend:
        return EnterAction(SELECT, Move(partial_move.verb, unit=cursor))
    is_march = move.verb == moves.MOVE and _is_far(view, move)
    return EnterAction(MARCH if is_march else move.verb, move)


def _going_on(view: View, orders: Orders) -> EnterAction:
    """Return what Enter does when the player has pointed at no move: it plays on."""
    if not view.turn:
        label = NEXT_PHASE
    elif is_decided(view):
        label = SKIP
    elif view.phase != moves.MOVEMENT:
        label = GO_ON
    elif without_orders(view, orders):
        label = GO_HOME
    else:
        label = MARCH_ON if has_any_destination(view, orders) else GO_ON if view.moved else WAIT
    return EnterAction(label, moves.NEXT)


def _is_far(view: View, move: Move) -> bool:
    """Return whether the move is to an empty or goal space that the unit cannot reach this turn."""
    if move.to in destinations(view, view.units[view.seat][move.unit], move.unit):
        return False
    return move.to in view.portals or (move.to in view.board.spaces and not unit_at(view, move.to))


def select(seat_view: SeatView, partial_move: Move) -> Selection:
    """Return a `Selection` of the unfinished move, with the cursor on a good next space."""
    view, spaces = seat_view.view, targets(seat_view, partial_move)
    if partial_move.verb == moves.MOVE or not spaces:
        return Selection(partial_move.unit, partial_move)
    if partial_move.verb == moves.PORTAL:
        return Selection(ranked_portals(view.board, view.seat)[0], partial_move)
    if partial_move.verb == moves.ATTACK:
        return selection_for(next(m for m in ranked_attacks(view) if m.unit == partial_move.unit))
    return Selection(likely_target(view, partial_move, spaces), partial_move)


def selection_for(move: Move) -> Selection:
    """Return the selection from which pressing Enter makes that move."""
    if move.to != NOWHERE:
        return Selection(move.to, move._replace(to=NOWHERE))
    if move.target != NOWHERE:
        return Selection(move.target, move._replace(target=NOWHERE))
    return Selection(partial_move=move if move.card != NO_CARD else None)


def first_selection(seat_view: SeatView, orders: Orders) -> Selection:
    """Return the cursor position and the unit or card that are preselected for a new decision."""
    view = seat_view.view
    verbs = (moves.PORTAL, moves.PLACE, moves.MOVE, moves.USE, moves.ATTACK)
    open_to = [move for move in offered_moves(seat_view) if move.verb in verbs]
    if moves.ROLL in seat_view.moves:
        return select(seat_view, Move(moves.MOVE, unit=view.portals[view.seat]))
    if not open_to:
        return Selection()
    if open_to[0].verb == moves.ATTACK:
        best = ranked_attacks(view)[0]
        # An attack that risks more than it gains is the player's to choose, and not Enter's.
        cursor = best.target if gain_of(view, best) > 0 or is_last_chance(view, best) else best.unit
        return Selection(cursor, best._replace(target=NOWHERE))
    if step := last_chance_step(view):
        return selection_for(step)
    if view.phase == moves.MOVEMENT:
        units = view.units[view.seat]
        idle = min(
            units_to_act(seat_view),
            key=lambda at: (
                not has_choice(view, at),
                not abilities(seat_view, at),
                units[at].id in orders,
                goal_of(orders, units[at], at) != NOWHERE,
            ),
        )
        return select(seat_view, Move(moves.MOVE, unit=idle))
    move = min(
        open_to, key=lambda move: view.hand.index(move.card) if move.card in view.hand else 0
    )
    return select(seat_view, Move(move.verb, move.card))


def units_to_act(seat_view: SeatView) -> list[Space]:
    """Return the spaces of the player's units that can act now.

    They are sorted by distance from the player's portal, the nearest first.
    """
    view = seat_view.view
    spaces = {move.unit for move in offered_moves(seat_view)} - {NOWHERE}
    if moves.ROLL in seat_view.moves:
        spaces.add(view.portals[view.seat])
    return sorted(spaces, key=lambda at: (view.board.distances(view.portals[view.seat])[at], at))


def next_selection(seat_view: SeatView, selection: Selection, step: int) -> Selection:
    """Return what Tab selects: the next unit, attack or target, or the next thing to inspect.

    `step` is 1 to go forwards through them, and -1 to go backwards.
    """
    view, partial_move = seat_view.view, selection.partial_move
    here = Selection(selection.cursor, partial_move)
    if selection.verb == moves.MOVE:
        options = [Selection(at, Move(moves.MOVE, unit=at)) for at in units_to_act(seat_view)]
        here = Selection(selection.unit, partial_move)
    elif selection.verb == moves.ATTACK:
        options = [selection_for(attack) for attack in ranked_attacks(view)]
    else:
        spaces = targets(seat_view, partial_move) or sorted(
            {*view.units[0], *view.units[1], *view.affixed}
        )
        options = [Selection(at, partial_move) for at in spaces]
    if not options:
        return selection
    return options[(options.index(here) + step) % len(options) if here in options else 0]


def abilities(seat_view: SeatView, space: Space) -> list[Move]:
    """Return a move, with no target yet, for each ability that the unit on `space` can use now."""
    uses = (move for move in seat_view.moves if (move.verb, move.unit) == (moves.USE, space))
    return list(dict.fromkeys(Move(moves.USE, move.card, space) for move in uses))
