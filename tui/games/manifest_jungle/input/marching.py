"""Makes the player's moves for them after one key, until there is something to decide."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from ai.games.manifest_jungle.coach.analyst import turn_plan_continues
from engine.chance import SeededChance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.cards import OWN_TURN
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.reinforcements import would_keep_back
from engine.games.manifest_jungle.state import View
from tui.games.manifest_jungle.input import interruptions
from tui.games.manifest_jungle.input.decided import is_decided, is_stranded
from tui.games.manifest_jungle.input.routes import Orders, next_step
from tui.games.manifest_jungle.seat_view import SeatView

THIS_PHASE, THIS_TURN, UNTIL_DECISION, WATCH, TO_RESULT = "phase", "turn", "onward", "watch", "end"
"""The choices for how long the player's moves go on being made for them (`March.duration`).

`WATCH` keeps ending the turns of a player whose units are all held, and `TO_RESULT` plays out a
game in which one side has nobody left.
"""


@dataclass(frozen=True, slots=True)
class March:
    """The player's command to move their units towards their destinations automatically."""

    duration: str
    """One of `THIS_PHASE`, `THIS_TURN`, `UNTIL_DECISION`, `WATCH` and `TO_RESULT`."""
    start_view: View
    """The player's view of the game when their units began to move automatically."""
    events_seen: int
    """How many game events the player had seen when their units began to move automatically."""

    def is_over(self, view: View) -> bool:
        """Return whether the automatic movement has lasted as long as the player asked."""
        if self.duration == THIS_PHASE:
            return (view.turn, view.phase) != (self.start_view.turn, self.start_view.phase)
        if self.duration == WATCH:
            return view.active == view.seat and not is_stranded(view)
        if self.duration == TO_RESULT:
            return not is_decided(view)
        return self.duration == THIS_TURN and view.turn != self.start_view.turn

    def next_move(self, seat_view: SeatView, orders: Orders) -> Move:
        """Return the player's next automatic move.

        It is a unit's step towards its destination, the die roll that can win the game, or the end
        of a phase or turn.
        """
        view = seat_view.view
        if moves.ROLL in seat_view.moves and self.duration != THIS_PHASE:
            return moves.ROLL
        if self.duration == TO_RESULT and (friends := view.units[view.seat]):
            home = view.portals[view.seat]
            nearest = min(friends, key=view.board.distances(home).__getitem__)
            orders = {**orders, friends[nearest].id: home}
        if view.phase == moves.MOVEMENT and (step := next_step(view, orders)):
            return step
        if view.phase in (moves.DRAWING, moves.PLACING) or self.duration == THIS_PHASE:
            return moves.NEXT
        if self.duration in (WATCH, TO_RESULT) and not attacks(view, view.seat):
            return moves.END
        return moves.NEXT if interruptions.has_later_choice(view) else moves.END

    def moves_this_turn(self, seat_view: SeatView, orders: Orders) -> list[Move]:
        """Return the moves that would be made automatically for the player in this turn.

        The list ends at a die roll, at the turn's end, or where control would go back to the
        player.
        """
        # Those moves depend on no hidden card and no die, so any guess at the state will do.
        state, seat = GAME.guess(seat_view.view, Random(0)), seat_view.seat
        made: list[Move] = []
        while True:
            made.append(self.next_move(seat_view, orders))
            before = seat_view.view
            GAME.apply(state, seat, made[-1], SeededChance(0))
            seat_view = replace(
                seat_view, view=GAME.view(state, seat), moves=GAME.moves(state, seat)
            )
            if (
                not turn_plan_continues(before, made[-1], seat_view.view)
                or self.is_over(seat_view.view)
                or self.reason_to_stop(seat_view, orders)
            ):
                return made

    def reason_to_stop(self, seat_view: SeatView, orders: Orders) -> str:
        """Return a sentence on why automatic movement should stop now, or ""."""
        return next(self._reasons(seat_view, orders), "")

    def _declines_attacks(self) -> bool:
        """Return whether a march that began in the action phase passes up the attacks offered."""
        view = self.start_view
        if self.duration != THIS_TURN:
            return self.duration == UNTIL_DECISION
        # Space still stops for an attack on which a card has just been spent.
        is_prepared = any(
            view.units[view.seat][attack.unit].boost
            or view.units[1 - view.seat][attack.target].drain
            for attack in attacks(view, view.seat)
        )
        return not is_prepared and any(view.cards[kind].when == OWN_TURN for kind in view.hand)

    def _reasons(self, seat_view: SeatView, orders: Orders) -> Iterator[str]:
        """Yield a sentence for each reason why automatic movement should stop now."""
        view, start = seat_view.view, self.start_view
        if (view.turn, view.phase) == (start.turn, start.phase):
            return  # The player has seen this phase, and chose to leave it.
        if view.phase == moves.PLACING and would_keep_back(view, list(view.hand)):
            yield "You have a card to place."
        if view.pending_roll or self.duration == TO_RESULT:
            return
        if (view.turn, moves.ACTIONS) == (start.turn, start.phase) and self._declines_attacks():
            return  # The action phase offered the attacks too.
        if view.phase in (moves.ACTIONS, moves.COMBAT):
            yield from interruptions.after_move_phase(seat_view, start)
        elif view.moved or self.duration == WATCH:
            return  # A move phase is checked only as it begins, so that none is left half played.
        elif view.turn != start.turn:
            news = seat_view.events[self.events_seen :]
            yield from interruptions.at_new_turn(view, orders, start, news)
        elif view.phase == moves.MOVEMENT:
            yield from interruptions.in_move_phase(view, orders, self.duration == UNTIL_DECISION)
