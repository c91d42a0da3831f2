"""Above the lanes: the score, the decks, the clock and the fighters."""

from typing import NamedTuple

from engine.games.brawl.scoring import result_so_far
from engine.setup import Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, fit, width_of
from tui.games.brawl.art import portrait
from tui.games.brawl.cues import BrawlSight
from tui.widgets.zone import Zone


class Corner(NamedTuple):
    sight: BrawlSight
    seat: Seat


class Score(Zone[BrawlSight]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, sight: BrawlSight) -> None:
        view, me, rival = sight.view, sight.seat, 1 - sight.seat
        score = [
            (self._pips(sight, me), sight.ink(me)),
            (f"  {view.score[me]}  ", f"{sight.ink(me)} bold"),
            (f"ROUND {view.round}", "bold"),
            (f"  {view.score[rival]}  ", f"{sight.ink(rival)} bold"),
            (self._pips(sight, rival)[::-1], sight.ink(rival)),
        ]
        canvas.centre(canvas.area, 0, score)
        room = (canvas.width - sum(len(text) for text, _ in score)) // 2 - 2
        canvas.spans(1, 0, self._billing(sight, me), room)
        billing = self._billing(sight, rival)
        width = min(room, sum(width_of(text) for text, _ in billing))
        canvas.spans(canvas.width - 1 - width, 0, billing, width)

    def _pips(self, sight: BrawlSight, seat: Seat) -> str:
        return ("●" * sight.view.score[seat]).ljust(sight.view.rules.wins, "○")

    def _billing(self, sight: BrawlSight, seat: Seat) -> list[Span]:
        character = fit(printable(sight.view.rules.characters[seat].name), 14)
        about = sight.level(seat) or f"as {character}"
        return [(sight.name(seat), f"{sight.ink(seat)} bold"), (f" {about}", "muted")]


class DeckGauge(Zone[Corner]):
    """It drains like a life bar. The Freezes at the bottom of the deck have a part of their own."""

    def draw(self, canvas: Canvas, corner: Corner) -> None:
        sight, seat = corner
        character, left = sight.view.rules.characters[seat], sight.view.deck_sizes[seat]
        full, width = len(character.cards) - 1, canvas.width - 10
        filled, frozen = (-(-n * width // full) for n in (left, min(left, character.mix["freeze"])))
        bar = [
            ("▒" * frozen, "blue"),
            ("█" * (filled - frozen), sight.ink(seat)),
            ("░" * (width - filled), "line"),
        ]
        if seat == sight.seat:
            canvas.spans(1, 0, [("deck ", "muted"), (f"{left:>2} ", "bold"), *bar])
        else:
            canvas.spans(1, 0, [*reversed(bar), (f" {left:<2}", "bold"), (" deck", "muted")])


class MatchClock(Zone[int]):
    """Shown the seconds of play; a negative number in Training, which has no clock."""

    def draw(self, canvas: Canvas, seconds: int) -> None:
        text = "TRAINING" if seconds < 0 else f"{seconds // 60}:{seconds % 60:02}"
        canvas.centre(canvas.area, 0, text, "accent bold")


class Standing(Zone[tuple[BrawlSight, bool]]):
    """Who would win the round if it ended now; or, as the countdown ends, the signal to begin."""

    def draw(self, canvas: Canvas, shown: tuple[BrawlSight, bool]) -> None:
        sight, begun = shown
        if begun:
            canvas.centre(canvas.area, 0, "  ✶  F I G H T  ✶  ", "accent bold reverse")
            return
        view, me, rival = sight.view, sight.seat, 1 - sight.seat
        result = result_so_far(view.rules, view.bases)
        line = [
            ("Bases  ", "muted"),
            (f"▼ {result.bases[me]}", f"{sight.ink(me)} bold"),
            (" - ", "muted"),
            (f"{result.bases[rival]} ▲", f"{sight.ink(rival)} bold"),
        ]
        if result.hits and any(result.hits):  # B10
            line.append((f"  Hits {result.hits[me]} - {result.hits[rival]}", "bold"))
        canvas.centre(canvas.area, 0, line)


class Portrait(Zone[Corner]):
    def draw(self, canvas: Canvas, corner: Corner) -> None:
        sight, seat = corner
        face = portrait(sight.view.rules.characters[seat])
        canvas.picture(canvas.area, 0, face, sight.ink(seat))
