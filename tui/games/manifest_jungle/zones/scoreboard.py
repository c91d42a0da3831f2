"""The panels that show the turn's phase, each side's distance from its goal, and card counts."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.games.manifest_jungle.units import is_sentry
from engine.setup import Seat
from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of
from tui.games.manifest_jungle.input.interruptions import TIE_WARNING_ROUNDS, is_stand_off
from tui.games.manifest_jungle.input.model import TableModel
from tui.widgets.zone import Zone

PILES = "piles"
"""The value that a click reports to open the page of discards and the opponent's known cards."""
LATER_PHASE = "later"
"""The value that a click on a later phase's name reports, to go on to the turn's next phase."""
_SET_UP = {moves.PORTALS: "portals", moves.GENERALS: "generals", moves.OPENING: "field cards"}
_LIMITS = {cards.TRUCE: "no attacks", cards.SILENCE: "no actions", cards.JINX: "rolls -{}"}


class PhaseBar(Zone[TableModel]):
    """Shows the round's number and the phases of a turn, with the current phase highlighted."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        """Draw the round's number and the phases of a turn, highlighting the current phase."""
        view = model.seat_view.view
        ink = model.seat_view.ink(view.active)
        phases = {phase: phase for phase in moves.TURN_PHASES} if view.turn else _SET_UP
        if view.design and not view.turn:
            phases = {moves.OPENING: _SET_UP[moves.OPENING]}
        x = canvas.text(1, 0, f"Round {view.round} " if view.turn else "Set-up ", f"{ink} bold")
        for number, (phase, name) in enumerate(phases.items()):
            x = canvas.text(x, 0, "›" if number else " ", "line")
            if phase == view.phase:
                x = canvas.text(x, 0, f" {name.upper()} ", f"{ink} bold reverse")
                canvas.clickable(Region(x, 0, canvas.width, 1), LATER_PHASE)
            else:
                x = canvas.text(x, 0, f" {name} " if canvas.width > 60 else name, "muted")
        canvas.clickable(Region(x, 0, canvas.width, 1), None)


class RaceStatus(Zone[TableModel]):
    """Shows how many steps each side is from the portal that it must reach to win.

    It shows an alert instead when a unit is on its side's portal, or a tie is near.
    """

    PAPER = "surface"

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        """Draw how many steps each side is from the portal that it must reach to win.

        Draw an alert instead if a unit is already there, or if the game is about to be tied.
        """
        seat_view, view = model.seat_view, model.seat_view.view
        mine, theirs = (_steps_home(view, seat) for seat in (seat_view.seat, 1 - seat_view.seat))
        left = QUIET_ROUNDS - quiet_rounds(view)
        if theirs == 0:
            text = "BOTH SIDES ON THEIR PORTALS" if mine == 0 else "AN ENEMY IS ON ITS PORTAL"
            self._draw_alert(canvas, f"◎ {text} ◎", "bad")
        elif mine == 0:
            self._draw_alert(canvas, "◎ YOU ARE ON YOUR PORTAL ◎", "good")
        elif left <= TIE_WARNING_ROUNDS:
            self._draw_alert(canvas, f"No progress: a tie in {count(left, 'round')}", "warn")
        elif is_stand_off(view):
            self._draw_alert(canvas, "Stand-off: they will reinforce", "warn")
        elif view.turn:
            spans = [
                ("Steps home: ", "muted"),
                (f"you {mine or '-'}", seat_view.ink(seat_view.seat)),
                (", ", "muted"),
                (f"they {theirs or '-'}", seat_view.ink(1 - seat_view.seat)),
            ]
            canvas.spans(canvas.width - 1 - sum(len(text) for text, _ in spans), 0, spans)

    def _draw_alert(self, canvas: Canvas, text: str, ink: str) -> None:
        """Fill the zone with the colour `ink`, and write the text in its middle."""
        canvas.fill(canvas.area, f"{ink} reverse")
        canvas.centre(canvas.area, 0, text, f"{ink} bold reverse")


def _steps_home(view: View, seat: Seat) -> int | None:
    """Return the fewest steps that any of the seat's units needs to reach its goal, the portal.

    A sentry, who stays put for rounds yet, counts only if there is nobody else. Return None if the
    seat has no unit on the map, or its portal has not been placed.
    """
    portal, units = view.portals[seat], view.units[seat]
    if portal == NOWHERE or not units:
        return None
    runners = {at: unit for at, unit in units.items() if not is_sentry(view, unit)} or units
    return min(view.board.distances(portal, u.traits.diagonal)[at] for at, u in runners.items())


class SeatSummaries(Zone[TableModel]):
    """Shows each side's name, any restrictions on it, and its cards in hand and left to draw."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        """Draw each side's name, any restrictions on it, and its cards in hand and left to draw."""
        seat_view, view = model.seat_view, model.seat_view.view
        for y, seat in ((0, 1 - seat_view.seat), (2, seat_view.seat)):
            ink = seat_view.ink(seat)
            limits = [_LIMITS[name].format(amount) for name, amount in view.limits[seat].items()]
            level = seat_view.level(seat)
            has_room = width_of(seat_view.name(seat) + level) + 3 <= canvas.width
            note = ", ".join(limits) or (level if has_room else "")
            end = canvas.right(canvas.width - 1, y, note, "bad bold" if limits else "muted")
            turn = "►" if seat == view.active and not seat_view.outcome else " "
            canvas.text(0, y, f"{turn}{seat_view.name(seat, end - 2)}", f"{ink} bold")
            held, waiting = view.hand_sizes[seat], view.reserve_sizes[seat]
            spans = [("hand ", "muted"), (f"{held:<3}", ""), ("reserve ", "muted")]
            end = canvas.spans(1, y + 1, [*spans, (f"{waiting} ", "")])
            if canvas.width - end > 2 * cards.HAND_SIZE:
                canvas.text(end, y + 1, "▒ " * waiting, ink)


class DiscardCount(Zone[TableModel]):
    """Shows how many cards each side has discarded. A click on it opens the discards."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        """Draw how many cards each side has discarded."""
        seat_view, view = model.seat_view, model.seat_view.view
        mine, theirs = view.discards[seat_view.seat], view.discards[1 - seat_view.seat]
        spans: list[Span] = [
            ("discards ", "muted"),
            (f"{len(mine)}", seat_view.ink(seat_view.seat)),
            (" v ", "muted"),
            (f"{len(theirs)}", seat_view.ink(1 - seat_view.seat)),
        ]
        canvas.spans(1, 0, spans)
        canvas.clickable(canvas.area, PILES)
