"""The zones that show the players: the turn order, the opponents, and the player's own life."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region

from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE
from engine.games.jungle_brawl.pile import toll_now
from engine.games.jungle_brawl.placings import placing
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.state import CLOCKWISE, known_hands
from engine.setup import Seat
from engine.text import count, ordinal
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.drawing.palette import mix
from tui.drawing.scenery import WOOD, jungle
from tui.games.jungle_brawl.animals import face_at, remark
from tui.games.jungle_brawl.art import ink_of
from tui.games.jungle_brawl.input.choices import TAKE, after_taking
from tui.games.jungle_brawl.seat_view import SeatView, latest_events
from tui.games.jungle_brawl.stages import stage
from tui.widgets.zone import Zone

_PANEL_WIDTH, _PANEL_HEIGHT = 15, 4
"""The least width and height of the panel that gives an opponent's name, life and hand."""
_DUEL_PANEL_WIDTH = 31
"""That width in a duel with charms, where the panel may list a hand or a long row of hearts."""
_SHAKE = (0, 1, -1, 1, 0, 0)
"""The sideways offset of a face in each frame of the animation that follows damage."""

TextLine = Sequence[Span]
"""One line of text, made of pieces that each have their own colour."""


class TurnOrder(Zone[SeatView]):
    """Shows the players who are still in the game, with arrows for the direction of play, and
    which game of a match this is."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        clockwise = view.direction == CLOCKWISE
        arrow = (" → " if clockwise else " ← ", "yellow bold" if clockwise else "blue bold")
        seats = [seat for seat in _seats_from_player(seat_view) if view.life[seat]]
        stage = f"Game {view.series.number}" * (view.series.wins > 1)
        if stage and canvas.width - 36 >= 10 * len(view.life):
            stage += f", first to {view.series.wins}"
        room = (canvas.width - 14 - len(stage)) // len(seats) - 3
        spans: list[Span] = []
        for seat in seats:
            name, moving = seat_view.name(seat, room), _is_moving(seat_view, seat)
            spans += [(name, f"{seat_view.ink(seat)} {'reverse bold' if moving else ''}"), arrow]
        canvas.spans(1, 0, spans)
        canvas.right(canvas.width - 1, 0, "clockwise" if clockwise else "reversed", arrow[1])
        canvas.right(canvas.width - 12, 0, stage, "bold")


def _is_moving(seat_view: SeatView, seat: Seat) -> bool:
    """Return whether it is that seat's turn in a game that is still going on."""
    view = seat_view.view
    return seat == view.turn and view.life[seat] > 0 and not seat_view.outcome


def _name_line(seat_view: SeatView, seat: Seat, width: int) -> TextLine:
    """Return a player's name, their wins in the match, and their level or phase if it fits."""
    view, level = seat_view.view, f" {seat_view.level(seat)}"
    if view.powers and view.first_powers[seat].asleep:
        level = f" phase {1 if view.powers[seat].asleep else 2} of 2"
    won, wins = rules.score(view)[seat], view.series.wins
    marks = [(f" {'●' * won}", "accent bold"), ("○" * (wins - won), "muted")] if wins > 1 else []
    room = width - sum(width_of(text) for text, _ in marks)
    name = seat_view.name(seat, room)
    is_lit = view.life[seat] or seat == seat_view.seat
    return [
        (name, f"{seat_view.ink(seat)} bold" if is_lit else "muted"),
        *marks,
        (level * (width_of(name + level) <= room), "muted"),
    ]


class _PlayerZone(Zone[SeatView]):
    """The base class of the zones that draw players. It animates a loss of life."""

    def show(self, seat_view: SeatView) -> None:
        self._before = self.shown.view.life if self.shown else seat_view.view.life
        super().show(seat_view)
        if seat_view.new_events and self._before != seat_view.view.life:
            self.start_animation(0.5)

    def draw_player(
        self, canvas: Canvas, area: Region, seat_view: SeatView, seat: Seat, min_width: int
    ) -> Region:
        """Draw a player's face and an empty panel for text. Return the area for that text.

        The face is sized to leave at least `min_width` columns for the text, where possible.
        """
        face = face_at(seat_view, seat, area.width - min_width - 2, area.height)
        room, panel = area.split_vertical(face.width + 1 if face and canvas.pictures else 0)
        above = face_at(seat_view, seat, area.width, area.height - _PANEL_HEIGHT)
        if canvas.pictures and seat != seat_view.seat and above and above.width > room.width:
            face, (room, panel) = above, area.split_horizontal(-_PANEL_HEIGHT)
        panel = panel.shrink((max(0, panel.height - 6 - panel.height % 2) // 2, 0) * 2)
        panel = panel._replace(width=min(panel.width, min_width + 9))
        is_moving = _is_moving(seat_view, seat)
        canvas.paint_over(
            panel, mix(seat_view.ink(seat), "surface", 0.8) if is_moving else "surface"
        )
        canvas.fill(panel._replace(width=1), seat_view.ink(seat), "┃" if is_moving else "╎")
        if face:
            is_hit = seat_view.view.life[seat] < self._before[seat]
            shake = _SHAKE[round((len(_SHAKE) - 1) * self.animation_progress)] * is_hit
            canvas.sprite_in(room.translate((shake, 0)), face)
        return panel.shrink((0, 0, 0, 1 + (panel.width > min_width + 3)))

    def hearts(self, canvas: Canvas, seat_view: SeatView, seat: Seat, width: int) -> TextLine:
        """Return the seat's life as a row of hearts, in yellow for those that it stands to lose.

        If its full life is too long a row for the width, each heart stands for a share of it.
        """
        view, life = seat_view.view, seat_view.view.life[seat]
        full = powers_of(view.powers, seat).full_life
        draining = round(life + (self._before[seat] - life) * (1 - self.animation_progress))
        safe = max(0, life - toll_now(view).damage) if seat == view.turn else life
        figure = f"{life:>3}" if full == FULL_LIFE else f"{life:>3}/{full}"
        row = min(full, max(FULL_LIFE - 3, width - len(figure))) if view.powers else full
        safe, draining = (ceil(min(each, draining, full) * row / full) for each in (safe, draining))
        return [
            ("♥" * safe, "red"),
            ("♥" * (draining - safe), "yellow"),
            (("♥" if canvas.pictures else "·") * (row - draining), "line"),
            (figure, "bold"),
        ]


def _draw_lines(canvas: Canvas, area: Region, lines: Sequence[TextLine]) -> None:
    """Draw as many of the lines as fit, centred vertically in the area."""
    top = area.y + max(0, area.height - len(lines)) // 2
    for y, line in zip(range(top, area.bottom), lines, strict=False):
        canvas.spans(area.x, y, line, area.width)


def _panel_width(seat_view: SeatView) -> int:
    view = seat_view.view
    return _DUEL_PANEL_WIDTH if view.powers and len(view.life) == 2 else _PANEL_WIDTH


def opponent_area(seat_view: SeatView, seat: Seat, width: int, height: int) -> Region:
    """Return the area in which an opponent is drawn, within an `Opponents` zone of that size."""
    opponents = _seats_from_player(seat_view)[1:]
    step = (width + 1) // len(opponents)
    panel = min(step - 1, max(32, 4 * height + 4) + 2 * (_panel_width(seat_view) - _PANEL_WIDTH))
    left = (width + 1 - step * len(opponents)) // 2 + (step - 1 - panel) // 2
    return Region(left + step * opponents.index(seat), 0, panel, height)


class Opponents(_PlayerZone):
    """Shows each opponent's face, name, life, hand and last move, along the top of the table."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        name, size = seat_view.staging.stage, (canvas.width, canvas.height)
        is_stormy = not powers_of(seat_view.view.powers, 1).asleep
        canvas.sprite(0, 0, stage(name, *size, is_stormy) if name else jungle(*size))
        for seat in _seats_from_player(seat_view)[1:]:
            area = opponent_area(seat_view, seat, canvas.width, canvas.height)
            words = self.draw_player(canvas, area, seat_view, seat, _panel_width(seat_view))
            _draw_lines(canvas, words, self._lines(canvas, seat_view, seat, words.width))

    def _lines(self, canvas: Canvas, seat_view: SeatView, seat: Seat, width: int) -> list[TextLine]:
        """Return the lines of an opponent's panel: name, life, hand, last move and remark."""
        view, ink = seat_view.view, seat_view.ink(seat)
        said = remark(seat_view, seat)
        said = said and f"“{said}”"
        is_alive = view.life[seat] > 0
        return [
            _name_line(seat_view, seat, width),
            self.hearts(canvas, seat_view, seat, width),
            _hand_line(seat_view, seat, width)
            if is_alive
            else [(f"out, {ordinal(placing(view, seat))}", "muted")],
            [(_last_move_text(seat_view, seat, width) * is_alive, "bold")],
            [(said * (width_of(said) <= width), f"{ink} italic")],
        ]


def _hand_line(seat_view: SeatView, seat: Seat, width: int) -> TextLine:
    """Return a line with the size of an opponent's hand, or its cards if the player sees them."""
    size = seat_view.view.hand_sizes[seat]
    shown = (
        seat_view.revealed[seat].hand
        if seat in seat_view.revealed
        else known_hands(seat_view.view)[seat]
    )
    if shown:
        cards = [seat_view.view.cards[kind] for kind in shown]
        names = [card.name for card in cards]
        if not seat_view.view.powers or width_of(" ".join(names)) > width:
            names = [truncate(name, (width + 1) // size - 1) for name in names]
        inks = [ink_of(card, seat_view.view.cards) for card in cards]
        return [(" " * bool(n) + names[n], ink) for n, ink in enumerate(inks)]
    return [
        ("▮" * size + " " * bool(size), "muted"),
        (count(size, "card") if size else "no cards", ""),
    ]


class LifeCard(_PlayerZone):
    """Shows the human player's face and life. A click accepts the damage that is aimed at them."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, seat = seat_view.view, seat_view.seat
        canvas.paint_over(canvas.area, WOOD)
        area = canvas.area.shrink((int(canvas.height > 9), 1, 0, 0))
        words = self.draw_player(canvas, area, seat_view, seat, min_width=21)
        lines: list[TextLine] = [
            _name_line(seat_view, seat, words.width),
            self.hearts(canvas, seat_view, seat, words.width),
        ]
        if TAKE in seat_view.moves:
            lines += _take_pile_lines(seat_view)
            canvas.clickable(area, TAKE)
        elif seat_view.is_concealed and view.life[seat]:
            last_move = _last_move_text(seat_view, seat, words.width)
            lines += [_hand_line(seat_view, seat, words.width), [(last_move, "muted")], []]
        elif not view.life[seat]:
            lines += [[(f"KNOCKED OUT, {ordinal(placing(view, seat))}", "bad bold")], [], []]
        else:
            lines += [[(_last_move_text(seat_view, seat, words.width), "muted")], [], []]
        cover = "" if view.cover is None else f"cover: {view.cards[view.cover].name}"
        _draw_lines(canvas, words, [*lines, [(cover, "muted")]])


def _take_pile_lines(seat_view: SeatView) -> list[TextLine]:
    """Return the lines that show the key to accept the pending damage, and what would follow."""
    view, seat, sender = seat_view.view, seat_view.seat, seat_view.view.pile[-1].seat
    toll, after, name = toll_now(view), after_taking(view), seat_view.name(sender)
    change, theirs = f"{view.life[seat]} → {after.life[seat]}", toll.heal - toll.thorns
    cost = (f"{change}, KNOCKED OUT", "bad bold") if toll.is_fatal else (f"life {change}", "")
    if not toll.is_fatal and toll.damage >= view.life[seat]:
        cost = (f"{change}, saved once", "warn bold")
    if not after.life[sender]:
        sequel = (f"{name} is out!", "good bold")
    elif theirs:
        sequel = (f"{name} {'heals' if theirs > 0 else 'loses'} {abs(theirs)}", "good")
    else:
        sequel = ("", "")
    lines: list[TextLine] = [
        [(" Space ", "accent reverse bold"), (" take it", "bold")],
        [cost],
        [sequel],
    ]
    if toll.grudge and not toll.is_fatal:
        lines.append([(f"next attack +{toll.grudge}", "good")])
    return lines


def _seats_from_player(seat_view: SeatView) -> list[Seat]:
    """Return all the seats in clockwise order, starting with the player's."""
    seats = len(seat_view.players)
    return [(seat_view.seat + step) % seats for step in range(seats)]


def _last_move_text(seat_view: SeatView, seat: Seat, width: int) -> str:
    """Return a few words on the seat's last move, such as "took 4, Drain".

    The move is read from the game's events, so it is still shown after a saved game is resumed.
    """
    own = (
        e
        for e in latest_events(seat_view)
        if e.kind in ("play", "resolve") and e.facts["seat"] == seat
    )
    last: Event | None = next(own, None)
    if last is None:
        return ""
    if last.kind == "resolve":
        return f"took {last.facts['damage']}"
    name: str = seat_view.view.cards[last.facts["card"]].name
    before = next(own, None)
    if not (before and before.kind == "resolve" and before.facts["damage"]):
        return name
    taken = f"{before.facts['damage']}, {name}"
    return f"took {taken}" if width_of(f"took {taken}") <= width else f"-{taken}"
