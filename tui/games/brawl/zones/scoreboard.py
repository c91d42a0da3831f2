"""The zones above the lanes, which show the score, the sizes of the decks and the clock."""

from engine.games.brawl.places import THEIR_SIDE, YOUR_SIDE
from engine.games.brawl.scoring import result_so_far
from engine.setup import Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.games.brawl.seat_view import SeatView
from tui.widgets.zone import Zone


class Score(Zone[SeatView]):
    """Shows the round's number, and each player's name and number of rounds won."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the round's number, and each player's name and number of rounds won."""
        view, me, opponent = seat_view.view, seat_view.seat, 1 - seat_view.seat
        score = [
            (self._pips(seat_view, me), seat_view.ink(me)),
            (f"  {view.score[me]}  ", f"{seat_view.ink(me)} bold"),
            (f"ROUND {view.round}", "bold"),
            (f"  {view.score[opponent]}  ", f"{seat_view.ink(opponent)} bold"),
            (self._pips(seat_view, opponent)[::-1], seat_view.ink(opponent)),
        ]
        canvas.centre(canvas.area, 0, score)
        room = (canvas.width - sum(len(text) for text, _ in score)) // 2 - 2
        canvas.spans(1, 0, self._name_and_level(seat_view, me), room)
        label = self._name_and_level(seat_view, opponent)
        width = min(room, sum(width_of(text) for text, _ in label))
        canvas.spans(canvas.width - 1 - width, 0, label, width)

    def _pips(self, seat_view: SeatView, seat: Seat) -> str:
        """Return a dot for each round needed to win, filled in for those the seat has won."""
        return ("●" * seat_view.view.score[seat]).ljust(seat_view.view.rules.wins, "○")

    def _name_and_level(self, seat_view: SeatView, seat: Seat) -> list[Span]:
        """Return the seat's name, then a bot's difficulty level or a human's character's name."""
        character = truncate(printable(seat_view.view.rules.characters[seat].name), 14)
        about = seat_view.level(seat) or f"as {character}"
        return [(seat_view.name(seat), f"{seat_view.ink(seat)} bold"), (f" {about}", "muted")]


class DeckGauge(Zone[SeatView]):
    """Shows the cards left in one player's deck as a bar.

    The deck's last cards, the Freezes that settle who wins a column of the table, are in blue.
    """

    def __init__(self, far: bool) -> None:
        """Make a gauge for the opponent's deck if `far` is true, and otherwise the player's."""
        super().__init__()
        self._far = far

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the number of cards left in one player's deck, as a figure and a bar."""
        seat = seat_view.seat ^ self._far
        character, left = seat_view.view.rules.characters[seat], seat_view.view.deck_sizes[seat]
        full, width = len(character.cards) - 1, canvas.width - 10
        filled, frozen = (-(-n * width // full) for n in (left, min(left, character.mix["freeze"])))
        bar = [
            ("▒" * frozen, "blue"),
            ("█" * (filled - frozen), seat_view.ink(seat)),
            ("░" * (width - filled), "line"),
        ]
        if seat == seat_view.seat:
            canvas.spans(1, 0, [("deck ", "muted"), (f"{left:>2} ", "bold"), *bar])
        else:
            canvas.spans(1, 0, [*reversed(bar), (f" {left:<2}", "bold"), (" deck", "muted")])


class MatchClock(Zone[int]):
    """Shows the time played. Given a negative number, it shows "TRAINING", the turn-based mode."""

    def draw(self, canvas: Canvas, seconds: int) -> None:
        """Draw the time played, or "TRAINING" (the turn-based mode) if `seconds` is negative."""
        text = "TRAINING" if seconds < 0 else f"{seconds // 60}:{seconds % 60:02}"
        canvas.centre(canvas.area, 0, text, "accent bold")


class RoundStanding(Zone[tuple[SeatView, bool]]):
    """Shows how many contested cards (Bases) each player is winning, or "FIGHT" at the start."""

    def draw(self, canvas: Canvas, shown: tuple[SeatView, bool]) -> None:
        """Draw how many of the contested cards (Bases) each player is winning in this round.

        `shown` holds the player's view, and whether the round has just begun. If it has, draw
        "FIGHT" instead.
        """
        seat_view, just_begun = shown
        if just_begun:
            canvas.centre(canvas.area, 0, "  ✶  F I G H T  ✶  ", "accent bold reverse")
            return
        view, me, opponent = seat_view.view, seat_view.seat, 1 - seat_view.seat
        result = result_so_far(view.rules, view.bases)
        line = [
            ("Bases  ", "muted"),
            (f"▼ {result.bases[me]}", f"{seat_view.ink(me)} bold"),
            (" - ", "muted"),
            (f"{result.bases[opponent]} ▲", f"{seat_view.ink(opponent)} bold"),
        ]
        if result.hits and any(result.hits):  # Hits break a tie in Bases (ruling B10).
            line.append((f"  Hits {result.hits[me]} - {result.hits[opponent]}", "bold"))
        canvas.centre(canvas.area, 0, line)
        yours, theirs = f"▼ {YOUR_SIDE}", f"{THEIR_SIDE} ▲"
        canvas.text(1, 0, yours, seat_view.ink(me))
        canvas.text(canvas.width - 1 - len(theirs), 0, theirs, seat_view.ink(opponent))
