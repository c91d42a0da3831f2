"""The zones that show the players: the turn order, the opponents, and one's own life."""

from collections.abc import Sequence

from textual.geometry import Region

from engine.events import Event
from engine.games.jungle_brawl.cards import FULL_LIFE
from engine.games.jungle_brawl.placings import placing
from engine.games.jungle_brawl.state import CLOCKWISE
from engine.setup import Seat
from engine.text import count, ordinal
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.drawing.palette import mix
from tui.drawing.scenery import WOOD, jungle
from tui.games.jungle_brawl.animals import face_at, saying
from tui.games.jungle_brawl.art import ink_of
from tui.games.jungle_brawl.input.choices import TAKE, healing_on_taking, life_after_taking
from tui.games.jungle_brawl.seat_view import SeatView
from tui.widgets.zone import Zone

_WORDS_WIDTH, _WORDS_HEIGHT = 15, 4
"""The least room for what is written of a player."""
_SHAKE = (0, 1, -1, 1, 0, 0)

Line = Sequence[Span]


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
    """The base of the zones that draw players. One who is hit shakes, and their hearts drain."""

    def show(self, seat_view: SeatView) -> None:
        self._before = self.shown.view.life if self.shown else seat_view.view.life
        super().show(seat_view)
        if seat_view.new_events and self._before != seat_view.view.life:
            self.start_animation(0.5)

    def draw_player(
        self, canvas: Canvas, area: Region, seat_view: SeatView, seat: Seat, least: int
    ) -> Region:
        """Draws the face and a plate. Returns the room on it, `least` columns wide if it can."""
        face = face_at(seat_view, seat, area.width - least - 2, area.height)
        room, plate = area.split_vertical(face.width + 1 if face and canvas.pictures else 0)
        above = face_at(seat_view, seat, area.width, area.height - _WORDS_HEIGHT)
        if canvas.pictures and seat != seat_view.seat and above and above.width > room.width:
            face, (room, plate) = above, area.split_horizontal(-_WORDS_HEIGHT)
        plate = plate.shrink((max(0, plate.height - 6 - plate.height % 2) // 2, 0) * 2)
        plate = plate._replace(width=min(plate.width, least + 9))
        is_moving = seat == seat_view.view.turn and not seat_view.outcome
        canvas.wash(plate, mix(seat_view.ink(seat), "surface", 0.8) if is_moving else "surface")
        canvas.fill(plate._replace(width=1), seat_view.ink(seat), "┃" if is_moving else "╎")
        if face:
            is_hit = seat_view.view.life[seat] < self._before[seat]
            shake = _SHAKE[round((len(_SHAKE) - 1) * self.animation_progress)] * is_hit
            canvas.sprite_in(room.translate((shake, 0)), face)
        return plate.shrink((0, 0, 0, 1 + (plate.width > least + 3)))

    def hearts(self, canvas: Canvas, seat_view: SeatView, seat: Seat) -> Line:
        """Those that the pile would take are yellow."""
        view, life = seat_view.view, seat_view.view.life[seat]
        draining = round(life + (self._before[seat] - life) * (1 - self.animation_progress))
        safe = min(draining, life_after_taking(view) if view.pile and seat == view.turn else life)
        return [
            ("♥" * safe, "red"),
            ("♥" * (draining - safe), "yellow"),
            (("♥" if canvas.pictures else "·") * (FULL_LIFE - draining), "line"),
            (f"{life:>3}", "bold"),
        ]


def _write(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    """As many of the lines as fit, in the middle of the area's height."""
    top = area.y + max(0, area.height - len(lines)) // 2
    for y, line in zip(range(top, area.bottom), lines, strict=False):
        canvas.spans(area.x, y, line, area.width)


def place_of(seat_view: SeatView, seat: Seat, width: int, height: int) -> Region:
    """Where an opponent sits, along a far side of that size."""
    opponents = _round_the_table(seat_view)[1:]
    step = (width + 1) // len(opponents)
    plate = min(step - 1, max(32, 4 * height + 4))
    left = (width + 1 - step * len(opponents)) // 2 + (step - 1 - plate) // 2
    return Region(left + step * opponents.index(seat), 0, plate, height)


class Opponents(_Players):
    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        canvas.sprite(0, 0, jungle(canvas.width, canvas.height))
        for seat in _round_the_table(seat_view)[1:]:
            area = place_of(seat_view, seat, canvas.width, canvas.height)
            words = self.draw_player(canvas, area, seat_view, seat, _WORDS_WIDTH)
            _write(canvas, words, self._lines(canvas, seat_view, seat, words.width))

    def _lines(self, canvas: Canvas, seat_view: SeatView, seat: Seat, width: int) -> list[Line]:
        view, ink = seat_view.view, seat_view.ink(seat)
        name, level = seat_view.name(seat), f" {seat_view.level(seat)}"
        said = saying(seat_view, seat)
        said = said and f"“{said}”"
        is_alive = view.life[seat] > 0
        return [
            [
                (name, f"{ink} bold" if is_alive else "muted"),
                (level * (width_of(name + level) <= width), "muted"),
            ],
            self.hearts(canvas, seat_view, seat),
            _hand(seat_view, seat, width)
            if is_alive
            else [(f"out, {ordinal(placing(view, seat))}", "muted")],
            [(_last_move_text(seat_view, seat, width) * is_alive, "bold")],
            [(said * (width_of(said) <= width), f"{ink} italic")],
        ]


def _hand(seat_view: SeatView, seat: Seat, width: int) -> Line:
    size = seat_view.view.hand_sizes[seat]
    if seat in seat_view.revealed and size:
        cards = [seat_view.view.cards[kind] for kind in seat_view.revealed[seat].hand]
        names = [truncate(card.name, (width + 1) // size - 1) for card in cards]
        return [(" " * bool(n) + names[n], ink_of(card)) for n, card in enumerate(cards)]
    return [
        ("▮" * size + " " * bool(size), "muted"),
        (count(size, "card") if size else "no cards", ""),
    ]


class Life(_Players):
    """The player's life card, and the choice to take the pile."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, seat = seat_view.view, seat_view.seat
        canvas.wash(canvas.area, WOOD)
        area = canvas.area.shrink((int(canvas.height > 9), 1, 0, 0))
        words = self.draw_player(canvas, area, seat_view, seat, least=21)
        lines: list[Line] = [
            [(seat_view.name(seat), f"{seat_view.ink(seat)} bold")],
            self.hearts(canvas, seat_view, seat),
        ]
        if TAKE in seat_view.moves:
            lines += _taking(seat_view)
            canvas.clickable(area, TAKE)
        elif not view.life[seat]:
            lines += [[(f"KNOCKED OUT, {ordinal(placing(view, seat))}", "bad bold")], [], []]
        else:
            lines += [[(_last_move_text(seat_view, seat, words.width), "muted")], [], []]
        cover = "" if view.cover is None else f"cover: {view.cards[view.cover].name}"
        _write(canvas, words, [*lines, [(cover, "muted")]])


def _taking(seat_view: SeatView) -> list[Line]:
    view = seat_view.view
    after, heal = life_after_taking(view), healing_on_taking(view)
    change = f"{view.life[seat_view.seat]} → {after}"
    return [
        [(" Space ", "accent reverse bold"), (" take it", "bold")],
        [(f"life {change}", "") if after else (f"{change}, KNOCKED OUT", "bad bold")],
        [(f"{seat_view.name(view.pile[-1].seat)} heals {heal}" * bool(heal), "good")],
    ]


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
