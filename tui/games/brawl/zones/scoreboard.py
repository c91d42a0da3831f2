"""The zones above the lanes, which show the score, the sizes of the decks and the clock."""

from engine.games.brawl.cards import FREEZES
from engine.games.brawl.places import THEIR_SIDE, YOUR_SIDE
from engine.games.brawl.scoring import leader, result_so_far
from engine.games.brawl.state import View, rounds_won
from engine.setup import Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, truncate, width_of
from tui.drawing.scenery import faded
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import Stake, stakes
from tui.widgets.zone import Zone

_USUAL_BASES = 4
"""The number of Bases that fill a player's bar, unless someone is winning more."""
_ROOMY = 112
_LEAD_WIDTH = len(" leads 2-1 on Bases")


class Score(Zone[SeatView]):
    """Shows the round's number, and each player's name and number of rounds won."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the round's number, and each player's name and number of rounds won."""
        view, me, opponent = seat_view.view, seat_view.seat, 1 - seat_view.seat
        score = [
            (self._pips(seat_view, me), seat_view.ink(me)),
            (f"  {view.score[me]}  ", f"{seat_view.ink(me)} bold"),
            ("DECIDING ROUND" if _is_deciding(view) else f"ROUND {view.round}", "bold"),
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
        character = truncate(printable(seat_view.view.rules.characters[seat].name), 20)
        about = seat_view.level(seat) or f"as {character}"
        return [(seat_view.name(seat), f"{seat_view.ink(seat)} bold"), (f" {about}", "muted")]


def _is_deciding(view: View) -> bool:
    """Return whether a match that needs a winner has come level to a round that settles it."""
    before = rounds_won(view.results[: view.round - 1])
    return view.rules.needs_a_winner and view.round > 1 and min(before) == view.rules.wins - 1


class ScoreBar(Zone[SeatView]):
    """Shows the Bases that one player is winning as a bar, so the leader's bar is the longer.

    Each Base is a block, which is hatched while its lane is close. Hits that break a tie in Bases
    add part of a block.
    """

    def __init__(self, far: bool) -> None:
        """Make a bar for the opponent if `far` is true, and otherwise for the player."""
        super().__init__()
        self._far = far

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, seat = seat_view.view, seat_view.seat ^ self._far
        result, ink, width = (
            result_so_far(view.rules, view.bases),
            seat_view.ink(seat),
            canvas.width - 7,
        )
        # Both bars have one scale, which changes only for an unusually high score.
        step = width // max(_USUAL_BASES, max(result.bases) + bool(result.hits))
        at_stake = stakes(view)
        are_close = sorted(
            at_stake[base.id] is Stake.CLOSE
            for base in view.bases
            if leader(view.rules, base) == seat
            for _ in range(base.modifiers.worth)
        )
        bar: list[Span] = []
        block_ink = f"{ink} on {faded(ink, 0.5)}" if canvas.pictures else ink
        for is_close in are_close:
            bar += [(("▓" if is_close else "█") * (step - 1), block_ink), (" ", "")]
        if result.hits and result.winner == seat:
            bar.append(("▒" * (step // 2), block_ink))
        bar.append(("·" * (width - sum(len(text) for text, _ in bar)), "line"))
        if self._far:
            score = f" {result.bases[seat]} ▲ "
            canvas.spans(0, 0, [*reversed(bar), (" ", ""), (score, f"{ink} bold")])
        else:
            score = f" ▼ {result.bases[seat]} "
            canvas.spans(1, 0, [(score, f"{ink} bold"), (" ", ""), *bar])


class MatchClock(Zone[int]):
    """Shows the time played. Given a negative number, it shows "TRAINING", the turn-based mode."""

    def draw(self, canvas: Canvas, seconds: int) -> None:
        """Draw the time played, or "TRAINING" (the turn-based mode) if `seconds` is negative."""
        text = "TRAINING" if seconds < 0 else f"{seconds // 60}:{seconds % 60:02}"
        canvas.centre(canvas.area, 0, text, "accent bold")


class RoundStanding(Zone[tuple[SeatView, bool]]):
    """Says who is winning the round and how, between the two players' counts of cards left."""

    def draw(self, canvas: Canvas, shown: tuple[SeatView, bool]) -> None:
        """Draw the line. `shown` is the player's view, and whether the round has just begun."""
        seat_view, just_begun = shown
        me, opponent, is_roomy = seat_view.seat, 1 - seat_view.seat, canvas.width >= _ROOMY
        near, far = YOUR_SIDE, THEIR_SIDE
        if seat_view.is_among_friends:
            longest = max(width_of(seat_view.name(seat)) for seat in (me, opponent))
            room = (canvas.width - _LEAD_WIDTH - longest) // 2 - len(" ▼   deck 34 ")
            is_roomy = room >= longest + len("'s side · Freezes in 31")
            near, far = (
                f"{seat_view.name(seat)}'s side"
                if room >= longest + len("'s side")
                else seat_view.name(seat, room)
                for seat in (me, opponent)
            )
        mine, theirs = (_deck_text(seat_view, seat, is_roomy) for seat in (me, opponent))
        canvas.spans(1, 0, [(f"▼ {near}  ", seat_view.ink(me)), mine])
        x = canvas.right(canvas.width - 1, 0, f"  {far} ▲", seat_view.ink(opponent))
        canvas.right(x, 0, *theirs)
        if just_begun:
            canvas.centre(canvas.area, 0, "  ✶  F I G H T  ✶  ", "accent bold reverse")
        else:
            canvas.centre(canvas.area, 0, *_lead_text(seat_view))


def _deck_text(seat_view: SeatView, seat: Seat, is_roomy: bool) -> Span:
    """Return the number of cards in the seat's deck, and if there is room when its Freezes come."""
    left = seat_view.view.deck_sizes[seat]
    freezes = f"Freezes in {left - FREEZES}" if left > FREEZES else "only Freezes"
    text = f"deck {left} · {freezes}" if is_roomy and left else f"deck {left}"
    return text, "blue bold" if 0 < left <= FREEZES else "muted"


def _lead_text(seat_view: SeatView) -> Span:
    """Return words such as "You lead 3-1 on Bases", in the colour of the player who leads."""
    view = seat_view.view
    result = result_so_far(view.rules, view.bases)
    if (seat := result.winner) is None:
        return "Drawn" if view.round_over else "Level", "bold"
    is_named = seat_view.is_among_friends or seat_view.level(seat)
    who, verb = (seat_view.name(seat), "leads") if is_named else ("You", "lead")
    score = result.hits or result.bases
    how = f"{max(score)}-{min(score)} on {'Hits' if result.hits else 'Bases'}"
    return f"{who} {'won' if view.round_over else verb} {how}", f"{seat_view.ink(seat)} bold"
