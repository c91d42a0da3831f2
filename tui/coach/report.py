"""The zones of the review. Each draws whatever part of it has been worked out so far."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from ai.coach.ledger import Ledger
from ai.coach.review import Review
from ai.coach.turning_points import TURNING_POINTS
from tui.coach.asking import percent
from tui.coach.replay import Jump
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap, wrap_spans
from tui.widgets.zone import Zone

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LINES = 3
"""For each turning point."""
_ROUGH = 0.3
"""A margin past which a share of luck would be a guess."""
_GRADE_INKS = {"Sharp": "good", "Sound": "cyan", "Loose": "warn", "Careless": "bad"}


class Moment(NamedTuple):
    """A turning point, in words."""

    position: int
    before: float
    after: float
    what: str
    better: str
    why: str


class Report(NamedTuple):
    review: Review
    progress: float
    """The review fills in place, so this is what tells one report from the next."""
    stake: str
    moments: tuple[Moment, ...]
    cursor: int
    trouble: str


class Plot(Zone[Report]):
    def draw(self, canvas: Canvas, report: Report) -> None:
        inside = canvas.box(canvas.area, title=f"Your chance to win the {report.stake}")
        area = Region(inside.x + 5, inside.y, inside.width - 6, inside.height - 1)
        if area.width < 2 or area.height < 2:
            return
        review = report.review
        last = max(1, len(review.timeline.moves))
        even = 1 / review.timeline.seats
        middle = area.bottom - 1 - int(even * area.height)
        for y, chance in ((area.y, 1.0), (area.bottom - 1, 0.0), (middle, even)):
            canvas.right(area.x - 1, y, percent(chance), "muted")
        canvas.text(area.x, middle, "┄" * area.width, "line")

        def column(position: int) -> int:
            return area.x + round((area.width - 1) * position / last)

        known = sorted(review.chances)
        for x in area.column_range:
            position = last * (x - area.x) / (area.width - 1)
            canvas.target(Region(x, area.y, 1, inside.height), Jump(round(position)))
            if known and position <= known[-1]:
                chance = _between(review, known, position)
                _draw_column(canvas, x, area, chance, "good" if chance >= even - 0.02 else "warn")
        canvas.text(area.x, area.bottom, "─" * area.width, "line")
        rounds = review.timeline.rounds
        for number, positions in enumerate(rounds if len(rounds) > 1 else (), 1):
            canvas.text(column(positions[0]), area.bottom, f"└R{number}", "muted")
        x = area.x - 1
        for number, moment in enumerate(report.moments):
            x = min(max(x + 1, column(moment.position)), area.right)
            ink = "accent bold reverse" if number == report.cursor else "accent bold"
            canvas.text(x, area.bottom, str(number + 1), ink)
            canvas.target(Region(x, area.bottom, 1, 1), Jump(moment.position))


def _between(review: Review, known: Sequence[int], position: float) -> float:
    after = bisect(known, position)
    first, last = known[after - 1], known[min(after, len(known) - 1)]
    low, high = review.chances[first].mean, review.chances[last].mean
    return low + (high - low) * (position - first) / max(1, last - first)


def _draw_column(canvas: Canvas, x: int, area: Region, chance: float, ink: str) -> None:
    eighths = round(8 * area.height * chance)
    for row in range(area.height):
        if eighths > 8 * row:
            canvas.text(x, area.bottom - 1 - row, _EIGHTHS[min(8, eighths - 8 * row)], ink)


class Account(Zone[Report]):
    """The grade, and luck set against play."""

    def draw(self, canvas: Canvas, report: Report) -> None:
        review = report.review
        several = len(review.timeline.rounds) > 1
        title = "The average round" if several else "Luck and play"
        area = canvas.box(canvas.area, title=title).shrink((0, 1, 0, 1))
        canvas.text(area.x, area.y, "Your grade", "bold")
        if review.grade:
            ink = _GRADE_INKS[review.grade]
            canvas.right(area.right, area.y, f" {review.grade.upper()} ", f"{ink} bold reverse")
        else:
            canvas.right(area.right, area.y, "no choices" if review.play else "…", "muted")
        rest = Region(area.x, area.y + 2, area.width, area.height - 2)
        if review.ledger:
            _draw_ledger(canvas, rest, review.ledger, review.timeline.on_the_clock)
        elif report.progress == 1:
            text = "Luck is told once the game is over: it would give away hidden cards."
            canvas.paragraph(rest, text, "muted")


def _draw_ledger(canvas: Canvas, area: Region, ledger: Ledger, on_the_clock: bool) -> None:
    parts = {
        "Luck": ledger.luck,
        "Your play": ledger.play,
        "Rival, speed" if on_the_clock else "Others' play": ledger.opponents,
    }
    roomy = area.height >= 14
    canvas.text(area.x, area.y, "At the start", "muted")
    canvas.right(area.right - 6, area.y, percent(ledger.start))
    y = area.y + 1 + roomy
    for label, (mean, error) in parts.items():
        points = round(100 * mean)
        ink = "good" if points > 0 else "bad" if points else ""
        canvas.text(area.x, y, label)
        canvas.right(area.right - 7, y, f"{points:+}" if points else "0", f"{ink} bold")
        if margin := round(200 * error):
            canvas.right(area.right, y, f"+/-{margin}", "muted")  # In ASCII, ± would be a plus.
        if roomy:
            scale = max(1.0, *(abs(part.mean) for part in parts.values()))
            canvas.bar(area.x, y + 1, area.width, abs(points) / 100 / scale, ink)
        y += 1 + roomy
    y += roomy
    canvas.text(area.x, y, "At the end", "muted")
    canvas.right(area.right - 6, y, percent(ledger.end))
    if roomy:
        text = "Luck is what cards and dice did beyond the expected. Play is set against Normal's."
        canvas.paragraph(Region(area.x, y + 2, area.width, area.bottom - y - 2), text, "muted")


class Status(Zone[Report]):
    """The progress bar, and then the verdict in a line."""

    def draw(self, canvas: Canvas, report: Report) -> None:
        if report.trouble:
            canvas.text(2, 0, report.trouble, "warn bold")
        elif report.progress < 1:
            x = canvas.text(2, 0, "Reviewing ", "muted")
            x = canvas.bar(x, 0, canvas.width - x - 7, report.progress, "accent")
            canvas.text(x + 1, 0, f"{int(100 * report.progress)}%")
        elif report.review.ledger:
            canvas.text(2, 0, _verdict(report.review.ledger), "bold")


def _verdict(ledger: Ledger) -> str:
    luck, share = ledger.luck, 10 * round(10 * ledger.luck_share)
    if 2 * luck.error > _ROUGH:
        return "Luck was measured only roughly in this time: mind the margin beside it."
    if abs(luck.mean) <= max(0.01, 2 * luck.error):
        return "Luck was about even, within the margin beside it."
    side = "with" if luck.mean > 0 else "against"
    if not share:
        return f"Luck was a little {side} you, but play decided the game."
    return f"Luck was {side} you. The game was about {share}% luck, {100 - share}% play."


class Moments(Zone[Report]):
    def draw(self, canvas: Canvas, report: Report) -> None:
        area = canvas.box(canvas.area, title="Turning points")
        if not report.moments and report.progress == 1:
            canvas.text(area.x + 1, area.y, "No single move changed the chances much.", "muted")
        height = area.height // TURNING_POINTS
        for number, moment in enumerate(report.moments):
            row = Region(area.x, area.y + number * height, area.width, min(height, _LINES))
            canvas.target(row, number)
            if number == report.cursor:
                canvas.fill(row, "on panel")
                canvas.text(row.x, row.y, "►", "accent")
            canvas.text(row.x + 2, row.y, str(number + 1), "accent bold")
            canvas.text(row.x + 4, row.y, f"Move {moment.position + 1}", "bold")
            swing = f"{percent(moment.before)} → {percent(moment.after)}"
            ink = "good" if moment.after > moment.before else "bad"
            canvas.text(row.x + 4, row.y + 1, swing, ink)
            for y, line in zip(row.line_range, _lines(moment, row.width - 17), strict=False):
                canvas.spans(row.x + 16, y, line)


def _lines(moment: Moment, width: int) -> list[list[Span]]:
    if moment.better:
        advice = [("Better: ", "good bold"), (f"{moment.better}.", "bold"), (f" {moment.why}", "")]
        lines = [*wrap_spans([(moment.what, "")], width), *wrap_spans(advice, width)]
        if len(lines) > _LINES:
            lines = wrap_spans([(f"{moment.what} ", ""), *advice], width - 1)
        if len(lines) > _LINES:
            lines[_LINES - 1].append(("…", ""))
        return lines
    told = [[(line, "")] for line in wrap(moment.what, width, _LINES - 1)]
    return [*told, [(moment.why, "muted")]]
