"""The zones that keep count: the phases, the race, and the cards off the map."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.setup import Seat
from engine.text import count
from tui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.cells import Span
from tui.games.manifest_jungle.art import draw_banner, draw_card, ink_of, name_of, printed_power
from tui.games.manifest_jungle.pointing import ManifestSight
from tui.games.manifest_jungle.scene import InHand, Scene, hand_of, known_hand
from tui.widgets.zone import Zone

PILES = "piles"
"""What a click on the discards or the opponent's cards means."""
LATER = "later"
"""What a click on a phase still to come means."""
_SET_UP = {moves.PORTALS: "portals", moves.GENERALS: "generals", moves.OPENING: "field cards"}
_LIMITS = {cards.TRUCE: "no attacks", cards.SILENCE: "no actions", cards.JINX: "rolls -{}"}
_TIE_WARNING = 10


class PhaseBar(Zone[Scene]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        view = scene.sight.view
        ink = scene.sight.ink(view.active)
        phases = {phase: phase for phase in moves.TURN_PHASES} if view.turn else _SET_UP
        x = canvas.text(1, 0, f"Round {view.round} " if view.turn else "Set-up ", f"{ink} bold")
        for number, (phase, name) in enumerate(phases.items()):
            x = canvas.text(x, 0, "›" if number else " ", "line")
            if phase == view.phase:
                x = canvas.text(x, 0, f" {name.upper()} ", f"{ink} bold reverse")
                canvas.target(Region(x, 0, canvas.width, 1), LATER)
            else:
                x = canvas.text(x, 0, f" {name} " if canvas.width > 60 else name, "muted")
        canvas.target(Region(x, 0, canvas.width, 1), None)


class Banner(Zone[Scene]):
    """Who stands on their portal; until someone does, how the race stands."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        sight, view = scene.sight, scene.sight.view
        mine, theirs = (_steps_home(view, seat) for seat in (sight.seat, 1 - sight.seat))
        left = QUIET_ROUNDS - quiet_rounds(view)
        if theirs == 0:
            text = "BOTH SIDES ON THEIR PORTALS" if mine == 0 else "AN ENEMY IS ON ITS PORTAL"
            self._proclaim(canvas, f"◎ {text} ◎", "bad")
        elif mine == 0:
            self._proclaim(canvas, "◎ YOU ARE ON YOUR PORTAL ◎", "good")
        elif left <= _TIE_WARNING:
            self._proclaim(canvas, f"No progress: a tie in {count(left, 'round')}", "warn")
        elif view.turn:
            spans = [
                ("Steps home: ", "muted"),
                (f"you {mine or '-'}", sight.ink(sight.seat)),
                (", ", "muted"),
                (f"they {theirs or '-'}", sight.ink(1 - sight.seat)),
            ]
            canvas.spans(canvas.width - 1 - sum(len(text) for text, _ in spans), 0, spans)

    def _proclaim(self, canvas: Canvas, text: str, ink: str) -> None:
        canvas.fill(canvas.area, f"{ink} reverse")
        canvas.centre(canvas.area, 0, text, f"{ink} bold reverse")


def _steps_home(view: View, seat: Seat) -> int | None:
    portal, units = view.portals[seat], view.units[seat]
    if portal == NOWHERE or not units:
        return None
    return min(view.board.distances(portal, u.traits.diagonal)[at] for at, u in units.items())


class Reserve(Zone[Scene]):
    """Each side's name, what it is kept from doing, and the cards that it has still to come."""

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        sight, view = scene.sight, scene.sight.view
        for y, seat in ((0, 1 - sight.seat), (2, sight.seat)):
            ink = sight.ink(seat)
            limits = [_LIMITS[name].format(amount) for name, amount in view.limits[seat].items()]
            note = ", ".join(limits) or sight.level(seat)
            end = canvas.right(canvas.width - 1, y, note, "bad bold" if limits else "muted")
            turn = "►" if seat == view.active and not sight.outcome else " "
            canvas.text(0, y, f"{turn}{sight.name(seat)}", f"{ink} bold", end - 1)
            held, waiting = view.hand_sizes[seat], view.reserve_sizes[seat]
            spans = [("hand ", "muted"), (f"{held:<3}", ""), ("reserve ", "muted")]
            end = canvas.spans(1, y + 1, [*spans, (f"{waiting} ", "")])
            if canvas.width - end > 2 * cards.HAND_SIZE:
                canvas.text(end, y + 1, "▒ " * waiting, ink)


class Discards(Zone[Scene]):
    def draw(self, canvas: Canvas, scene: Scene) -> None:
        sight, view = scene.sight, scene.sight.view
        mine, theirs = view.discards[sight.seat], view.discards[1 - sight.seat]
        spans: list[Span] = [
            ("discards ", "muted"),
            (f"{len(mine)}", sight.ink(sight.seat)),
            (" v ", "muted"),
            (f"{len(theirs)}", sight.ink(1 - sight.seat)),
        ]
        canvas.spans(1, 0, spans)
        canvas.target(canvas.area, PILES)


def their_hand_text(sight: ManifestSight) -> str:
    names = ", ".join(name_of(sight.view.cards[kind]) for kind in known_hand(sight))
    return names and f"They hold {names}"


class TheirHand(Zone[Scene]):
    def draw(self, canvas: Canvas, scene: Scene) -> None:
        sight = scene.sight
        area = canvas.area.shrink((0, 0, 0, 1))
        canvas.paragraph(area, their_hand_text(sight), sight.ink(1 - sight.seat))
        canvas.target(area, PILES)


class Hand(Zone[Scene]):
    """Cards side by side, or a list when too many are held for that."""

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        sight, hand = scene.sight, hand_of(scene.sight.view)
        if not hand:
            inside = canvas.box(canvas.area.shrink((0, 1, 0, 0)), lines=DASHED)
            waits = sight.view.hand_sizes[sight.seat]
            text = "You see your hand once your general stands." if waits else "No cards in hand."
            canvas.centre(inside, (inside.height - 1) // 2, text, "muted")
            return
        playable = {move.card for move in sight.moves if move.verb in (moves.PLACE, moves.PLAY)}
        width = min(26 if canvas.height > 3 else 20, canvas.width // len(hand))
        for place, kind in enumerate(hand):
            card, digit = sight.view.cards[kind], (place + 1) % 10
            chosen, copies = kind == scene.focus.card, sight.view.hand.count(kind)
            stack = f" ×{copies} " if copies > 1 else ""
            lines = DOUBLE if chosen else HEAVY if kind in playable else ROUND
            number = f"►{digit} " if chosen else f" {digit} "
            number_ink = "accent reverse bold" if kind in playable else "muted"
            if width >= 13:
                area = Region(place * width, 0, width, canvas.height)
                draw_card(canvas, area, card, lines)
                canvas.text(area.x + 1, 0, number, number_ink)
                canvas.right(area.right - 1, area.bottom - 1, stack, "bold")
            else:
                area = self._row(canvas, place, len(hand))
                face = area.shrink((0, 1, 0, 3))
                draw_banner(
                    canvas,
                    face,
                    name_of(card) + stack,
                    printed_power(card),
                    ink_of(card),
                    filled=False,
                )
                canvas.text(area.x, area.y, number, number_ink)
            canvas.target(area, InHand(place))

    def _row(self, canvas: Canvas, place: int, held: int) -> Region:
        rows = min(canvas.height, 4)
        column, row = divmod(place, rows)
        width = min(22, canvas.width // -(-held // rows))
        return Region(column * width, row * (1 + (canvas.height > 6)), width, 1)
