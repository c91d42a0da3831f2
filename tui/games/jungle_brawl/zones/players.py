"""The zones that show the players: the turn order, the opponents, and one's own life."""

from textual.geometry import Region

from engine.events import Event
from engine.games.jungle_brawl.cards import FULL_LIFE
from engine.games.jungle_brawl.placings import placing
from engine.games.jungle_brawl.state import CLOCKWISE
from engine.setup import Seat
from engine.text import count
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.games.jungle_brawl.art import animal_at, style_of
from tui.games.jungle_brawl.input.choices import TAKE, healing_on_taking, life_after_taking
from tui.games.jungle_brawl.seat_view import SeatView
from tui.widgets.zone import Zone


class TurnOrder(Zone[SeatView]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        clockwise = view.direction == CLOCKWISE
        arrow = (" → " if clockwise else " ← ", "yellow bold" if clockwise else "blue bold")
        seats = [seat for seat in _round_the_table(seat_view) if view.life[seat]]
        room = (canvas.width - 14) // len(seats) - 3
        spans: list[Span] = []
        for seat in seats:
            name, moving = (
                truncate(seat_view.name(seat), room),
                seat == view.turn and not seat_view.outcome,
            )
            spans += [(name, f"{seat_view.ink(seat)} {'reverse bold' if moving else ''}"), arrow]
        canvas.spans(1, 0, spans)
        canvas.right(canvas.width - 1, 0, "clockwise" if clockwise else "reversed", arrow[1])


class _Players(Zone[SeatView]):
    """The base of the zones that draw a life bar, which drains and fills as life changes."""

    def show(self, seat_view: SeatView) -> None:
        self._before = self.shown.view.life if self.shown else seat_view.view.life
        super().show(seat_view)
        if seat_view.new_events and self._before != seat_view.view.life:
            self.start_animation(0.5)

    def draw_life(self, canvas: Canvas, area: Region, seat_view: SeatView, seat: Seat) -> None:
        life = seat_view.view.life[seat]
        moving = life + (self._before[seat] - life) * (1 - self.animation_progress)
        width = 2 * FULL_LIFE if area.width >= 2 * FULL_LIFE + 3 else FULL_LIFE
        ink = "good" if life > 6 else "warn" if life > 3 else "bad"
        end = canvas.bar(
            area.x + (area.width - width - 3) // 2, area.y, width, moving / FULL_LIFE, ink
        )
        canvas.text(end, area.y, f"{life:>3}", f"{ink} bold")


class Opponents(_Players):
    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        seats = _round_the_table(seat_view)[1:]
        width = min(30, canvas.width // len(seats))
        left = (canvas.width - width * len(seats)) // 2
        titles = _titles(seat_view, seats, width - 4)
        for place, seat in enumerate(seats):
            area = Region(left + place * width, 0, width, canvas.height)
            self._draw_one(canvas, area, seat_view, seat, titles[place])

    def _draw_one(
        self, canvas: Canvas, area: Region, seat_view: SeatView, seat: Seat, title: str
    ) -> None:
        view, animal = seat_view.view, animal_at(seat)
        alive, moving = view.life[seat] > 0, seat == view.turn and not seat_view.outcome
        ink = seat_view.ink(seat) if alive else "muted"
        lines = HEAVY if moving else ROUND if alive else DASHED
        inside = canvas.box(area, ink, lines, title)
        in_danger = moving and view.pile and not life_after_taking(view)
        eye = "x" if not alive else "O" if in_danger else "o"
        held = (
            self._hand_text(seat_view, seat, inside.width)
            if alive
            else [(f"out, {placing(view, seat)}", "muted")]
        )
        if inside.height >= 5:
            canvas.picture(inside, 0, [line.replace("o", eye) for line in animal.portrait], ink)
        elif inside.width >= 22 and seat not in seat_view.revealed:
            held = [(animal.face.replace("o", eye) + "  ", ink), *held]
        self.draw_life(canvas, inside.translate((0, inside.height - 2)), seat_view, seat)
        canvas.centre(inside, inside.height - 1, held)
        if alive and (last_move := _last_move_text(seat_view, seat, inside.width - 2)):
            canvas.centre(
                inside, inside.height, f" {truncate(last_move, inside.width - 2)} ", "bold"
            )

    def _hand_text(self, seat_view: SeatView, seat: Seat, width: int) -> list[Span]:
        size = seat_view.view.hand_sizes[seat]
        if seat in seat_view.revealed and size:
            cards = [seat_view.view.cards[kind] for kind in seat_view.revealed[seat].hand]
            return [
                (truncate(c.name, (width + 1) // size - 1) + " ", style_of(c).ink) for c in cards
            ]
        return [
            ("▮" * size + " " * bool(size), "muted"),
            (count(size, "card") if size else "no cards", ""),
        ]


class Life(_Players):
    """The player's life card, and the choice to take the pile."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, seat = seat_view.view, seat_view.seat
        inside = canvas.box(
            canvas.area,
            seat_view.ink(seat),
            HEAVY if seat_view.moves else ROUND,
            seat_view.name(seat),
        )
        gap = int(inside.height >= 8)
        self.draw_life(canvas, inside.translate((0, gap)), seat_view, seat)
        rest = inside.shrink((1 + 2 * gap, 0, 0, 0))
        if TAKE in seat_view.moves:
            self._draw_take(canvas, rest, seat_view, gap)
            canvas.clickable(canvas.area, TAKE)
        elif not view.life[seat]:
            canvas.centre(rest, 1, f"KNOCKED OUT, {placing(view, seat)}", "bad bold")
        elif last_move := _last_move_text(seat_view, seat, rest.width):
            canvas.centre(rest, 1, last_move, "muted")
        if view.cover is not None:
            cover = truncate(f"cover: {view.cards[view.cover].name}", inside.width - 2)
            canvas.centre(inside, inside.height, f" {cover} ", "muted")

    def _draw_take(self, canvas: Canvas, area: Region, seat_view: SeatView, gap: int) -> None:
        view = seat_view.view
        after, heal = life_after_taking(view), healing_on_taking(view)
        canvas.centre(area, 0, [(" Space ", "accent reverse bold"), (" take it", "bold")])
        change = f"{view.life[seat_view.seat]} → {after}"
        if after:
            canvas.centre(area, 1 + gap, f"life {change}")
        else:
            canvas.centre(area, 1 + gap, f"{change}, KNOCKED OUT", "bad bold")
        if heal:
            canvas.centre(
                area, 2 + gap, f"{seat_view.name(view.pile[-1].seat)} heals {heal}", "good"
            )


def _titles(seat_view: SeatView, seats: list[Seat], width: int) -> list[str]:
    """The opponents' names, with their levels only if there is room for all of them."""
    for joint in (" · ", " "):
        titles = [seat_view.name(seat) + joint + seat_view.level(seat) for seat in seats]
        if max(map(width_of, titles)) <= width:
            return titles
    return [seat_view.name(seat) for seat in seats]


def _round_the_table(seat_view: SeatView) -> list[Seat]:
    seats = len(seat_view.players)
    return [(seat_view.seat + step) % seats for step in range(seats)]


def _last_move_text(seat_view: SeatView, seat: Seat, width: int) -> str:
    """What the seat did last. It is read from the events, so it is still there after a resume."""
    own = (
        e
        for e in reversed(seat_view.events)
        if e.kind in ("play", "resolve") and e.facts["seat"] == seat
    )
    last: Event | None = next(own, None)
    if last is None:
        return ""
    if last.kind == "resolve":
        return f"took {last.facts['damage']}"
    card: int = last.facts["card"]
    name = seat_view.view.cards[card].name
    before = next(own, None)
    if not (before and before.kind == "resolve" and before.facts["damage"]):
        return name
    taken = f"{before.facts['damage']}, {name}"
    return f"took {taken}" if width_of(f"took {taken}") <= width else f"-{taken}"
