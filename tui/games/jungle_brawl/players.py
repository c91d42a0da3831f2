"""The zones that show the players: the turn order, the opponents, and one's own life."""

from textual.geometry import Region

from engine.events import Event
from engine.games.jungle_brawl.cards import FULL_LIFE
from engine.games.jungle_brawl.state import CLOCKWISE
from engine.setup import Seat
from engine.text import count
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.cells import Span, fit, width_of
from tui.games.jungle_brawl.art import animal_at, look_of
from tui.games.jungle_brawl.previews import TAKE, JungleSight, healing_on_taking, life_after_taking
from tui.widgets.zone import Zone


class TurnOrder(Zone[JungleSight]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, sight: JungleSight) -> None:
        view = sight.view
        clockwise = view.direction == CLOCKWISE
        arrow = (" → " if clockwise else " ← ", "yellow bold" if clockwise else "blue bold")
        seats = [seat for seat in _round_the_table(sight) if view.life[seat]]
        room = (canvas.width - 14) // len(seats) - 3
        spans: list[Span] = []
        for seat in seats:
            name, moving = fit(sight.name(seat), room), seat == view.turn and not sight.outcome
            spans += [(name, f"{sight.ink(seat)} {'reverse bold' if moving else ''}"), arrow]
        canvas.spans(1, 0, spans)
        canvas.right(canvas.width - 1, 0, "clockwise" if clockwise else "reversed", arrow[1])


class _Players(Zone[JungleSight]):
    """Life bars that drain and fill."""

    def show(self, sight: JungleSight) -> None:
        self._before = self.shown.view.life if self.shown else sight.view.life
        super().show(sight)
        if sight.fresh and self._before != sight.view.life:
            self.set_in_motion(0.5)

    def draw_life(self, canvas: Canvas, area: Region, sight: JungleSight, seat: Seat) -> None:
        life = sight.view.life[seat]
        moving = life + (self._before[seat] - life) * (1 - self.motion)
        width = 2 * FULL_LIFE if area.width >= 2 * FULL_LIFE + 3 else FULL_LIFE
        ink = "good" if life > 6 else "warn" if life > 3 else "bad"
        end = canvas.bar(
            area.x + (area.width - width - 3) // 2, area.y, width, moving / FULL_LIFE, ink
        )
        canvas.text(end, area.y, f"{life:>3}", f"{ink} bold")


class Opponents(_Players):
    def draw(self, canvas: Canvas, sight: JungleSight) -> None:
        seats = _round_the_table(sight)[1:]
        width = min(30, canvas.width // len(seats))
        left = (canvas.width - width * len(seats)) // 2
        titles = _titles(sight, seats, width - 4)
        for place, seat in enumerate(seats):
            area = Region(left + place * width, 0, width, canvas.height)
            self._draw_one(canvas, area, sight, seat, titles[place])

    def _draw_one(
        self, canvas: Canvas, area: Region, sight: JungleSight, seat: Seat, title: str
    ) -> None:
        view, animal = sight.view, animal_at(seat)
        alive, moving = view.life[seat] > 0, seat == view.turn and not sight.outcome
        ink = sight.ink(seat) if alive else "muted"
        lines = HEAVY if moving else ROUND if alive else DASHED
        inside = canvas.box(area, ink, lines, title)
        in_danger = moving and view.pile and not life_after_taking(view)
        eye = "x" if not alive else "O" if in_danger else "o"
        held = self._held(sight, seat, inside.width) if alive else [("knocked out", "muted")]
        if inside.height >= 5:
            canvas.picture(inside, 0, [line.replace("o", eye) for line in animal.portrait], ink)
        elif inside.width >= 22 and seat not in sight.revealed:
            held = [(animal.face.replace("o", eye) + "  ", ink), *held]
        self.draw_life(canvas, inside.translate((0, inside.height - 2)), sight, seat)
        canvas.centre(inside, inside.height - 1, held)
        if alive and (deed := _last_deed(sight, seat)):
            canvas.centre(inside, inside.height, f" {fit(deed, inside.width - 2)} ", "bold")

    def _held(self, sight: JungleSight, seat: Seat, width: int) -> list[Span]:
        size = sight.view.hand_sizes[seat]
        if seat in sight.revealed and size:
            cards = [sight.view.cards[kind] for kind in sight.revealed[seat].hand]
            return [(fit(c.name, (width + 1) // size - 1) + " ", look_of(c).ink) for c in cards]
        return [
            ("▮" * size + " " * bool(size), "muted"),
            (count(size, "card") if size else "no cards", ""),
        ]


class Life(_Players):
    """The player's life card, and the choice to take the pile."""

    def draw(self, canvas: Canvas, sight: JungleSight) -> None:
        view, seat = sight.view, sight.seat
        inside = canvas.box(
            canvas.area, sight.ink(seat), HEAVY if sight.moves else ROUND, sight.name(seat)
        )
        gap = int(inside.height >= 8)
        self.draw_life(canvas, inside.translate((0, gap)), sight, seat)
        rest = inside.shrink((1 + 2 * gap, 0, 0, 0))
        if TAKE in sight.moves:
            self._draw_take(canvas, rest, sight, gap)
            canvas.target(canvas.area, TAKE)
        elif not view.life[seat]:
            canvas.centre(rest, 1, "KNOCKED OUT", "bad bold")
        elif deed := _last_deed(sight, seat):
            canvas.centre(rest, 1, deed, "muted")
        if view.cover is not None:
            cover = fit(f"cover: {view.cards[view.cover].name}", inside.width - 2)
            canvas.centre(inside, inside.height, f" {cover} ", "muted")

    def _draw_take(self, canvas: Canvas, area: Region, sight: JungleSight, gap: int) -> None:
        view = sight.view
        after, heal = life_after_taking(view), healing_on_taking(view)
        canvas.centre(area, 0, [(" Space ", "accent reverse bold"), (" take it", "bold")])
        change = f"{view.life[sight.seat]} → {after}"
        if after:
            canvas.centre(area, 1 + gap, f"life {change}")
        else:
            canvas.centre(area, 1 + gap, f"{change}, KNOCKED OUT", "bad bold")
        if heal:
            canvas.centre(area, 2 + gap, f"{sight.name(view.pile[-1].seat)} heals {heal}", "good")


def _titles(sight: JungleSight, seats: list[Seat], width: int) -> list[str]:
    """Levels are shown for everyone or for nobody."""
    for joint in (" · ", " "):
        titles = [sight.name(seat) + joint + sight.level(seat) for seat in seats]
        if max(map(width_of, titles)) <= width:
            return titles
    return [sight.name(seat) for seat in seats]


def _round_the_table(sight: JungleSight) -> list[Seat]:
    seats = len(sight.players)
    return [(sight.seat + step) % seats for step in range(seats)]


def _last_deed(sight: JungleSight, seat: Seat) -> str:
    """Taken from the events, so that it is still there after a resume."""
    own = (
        e
        for e in reversed(sight.events)
        if e.kind in ("play", "resolve") and e.facts["seat"] == seat
    )
    last: Event | None = next(own, None)
    if last is None:
        return ""
    if last.kind == "resolve":
        return f"took {last.facts['damage']}"
    card: int = last.facts["card"]
    name = sight.view.cards[card].name
    before = next(own, None)
    return f"-{before.facts['damage']}, {name}" if before and before.kind == "resolve" else name
