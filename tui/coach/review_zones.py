"""The zones of the review. Each draws whatever part of it has been worked out so far."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from ai.coach.ledger import Ledger
from ai.coach.review import Review
from ai.coach.turning_points import TURNING_POINTS
from tui.coach.replay import Jump
from tui.coach.wording import percent
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap, wrap_spans
from tui.widgets.zone import Zone

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LINES = 3
"""The lines of text that each turning point gets."""
_MAX_LUCK_MARGIN = 0.3
"""A margin past which a share of luck would be a guess."""
_GRADE_INKS = {"Sharp": "good", "Sound": "cyan", "Loose": "warn", "Careless": "bad"}


class TurningPointText(NamedTuple):
    """A turning point, in words."""

    position: int
    before: float
    after: float
    what: str
    better: str
    why: str


class ReviewModel(NamedTuple):
    """What every zone of the review is shown."""

    review: Review
    progress: float
    """`review` is changed in place, so zones notice that it has grown by this."""
    stake: str
    points: tuple[TurningPointText, ...]
    cursor: int
    error: str


class ChancePlot(Zone[ReviewModel]):
    """The player's chance to win, move by move."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        inside = canvas.box(canvas.area, title=f"Your chance to win the {model.stake}")
        area = Region(inside.x + 5, inside.y, inside.width - 6, inside.height - 1)
        if area.width < 2 or area.height < 2:
            return
        review = model.review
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
            canvas.clickable(Region(x, area.y, 1, inside.height), Jump(round(position)))
            if known and position <= known[-1]:
                chance = _interpolate(review, known, position)
                _draw_column(canvas, x, area, chance, "good" if chance >= even - 0.02 else "warn")
        canvas.text(area.x, area.bottom, "─" * area.width, "line")
        rounds = review.timeline.rounds
        for number, positions in enumerate(rounds if len(rounds) > 1 else (), 1):
            canvas.text(column(positions[0]), area.bottom, f"└R{number}", "muted")
        x = area.x - 1
        for number, point in enumerate(model.points):
            x = min(max(x + 1, column(point.position)), area.right)
            ink = "accent bold reverse" if number == model.cursor else "accent bold"
            canvas.text(x, area.bottom, str(number + 1), ink)
            canvas.clickable(Region(x, area.bottom, 1, 1), Jump(point.position))


def _interpolate(review: Review, known: Sequence[int], position: float) -> float:
    after = bisect(known, position)
    first, last = known[after - 1], known[min(after, len(known) - 1)]
    low, high = review.chances[first].mean, review.chances[last].mean
    return low + (high - low) * (position - first) / max(1, last - first)


def _draw_column(canvas: Canvas, x: int, area: Region, chance: float, ink: str) -> None:
    eighths = round(8 * area.height * chance)
    for row in range(area.height):
        if eighths > 8 * row:
            canvas.text(x, area.bottom - 1 - row, _EIGHTHS[min(8, eighths - 8 * row)], ink)


class GradeAndLuck(Zone[ReviewModel]):
    """The player's grade, and how much of the result came from luck and from play."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        review = model.review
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
        elif model.progress == 1:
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


class ReviewStatus(Zone[ReviewModel]):
    """The progress bar, and when that is full a sentence about luck."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        if model.error:
            canvas.text(2, 0, model.error, "warn bold")
        elif model.progress < 1:
            x = canvas.text(2, 0, "Reviewing ", "muted")
            x = canvas.bar(x, 0, canvas.width - x - 7, model.progress, "accent")
            canvas.text(x + 1, 0, f"{int(100 * model.progress)}%")
        elif model.review.ledger:
            canvas.text(2, 0, _verdict(model.review.ledger), "bold")


def _verdict(ledger: Ledger) -> str:
    luck, share = ledger.luck, 10 * round(10 * ledger.luck_share)
    if 2 * luck.error > _MAX_LUCK_MARGIN:
        return "Luck was measured only roughly in this time: mind the margin beside it."
    if abs(luck.mean) <= max(0.01, 2 * luck.error):
        return "Luck was about even, within the margin beside it."
    side = "with" if luck.mean > 0 else "against"
    if not share:
        return f"Luck was a little {side} you, but play decided the game."
    return f"Luck was {side} you. The game was about {share}% luck, {100 - share}% play."


class TurningPointList(Zone[ReviewModel]):
    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        area = canvas.box(canvas.area, title="Turning points")
        if not model.points and model.progress == 1:
            canvas.text(area.x + 1, area.y, "No single move changed the chances much.", "muted")
        height = area.height // TURNING_POINTS
        for number, point in enumerate(model.points):
            row = Region(area.x, area.y + number * height, area.width, min(height, _LINES))
            canvas.clickable(row, number)
            if number == model.cursor:
                canvas.fill(row, "on panel")
                canvas.text(row.x, row.y, "►", "accent")
            canvas.text(row.x + 2, row.y, str(number + 1), "accent bold")
            canvas.text(row.x + 4, row.y, f"Move {point.position + 1}", "bold")
            swing = f"{percent(point.before)} → {percent(point.after)}"
            ink = "good" if point.after > point.before else "bad"
            canvas.text(row.x + 4, row.y + 1, swing, ink)
            for y, line in zip(row.line_range, _lines(point, row.width - 17), strict=False):
                canvas.spans(row.x + 16, y, line)


def _lines(point: TurningPointText, width: int) -> list[list[Span]]:
    if point.better:
        advice = [("Better: ", "good bold"), (f"{point.better}.", "bold"), (f" {point.why}", "")]
        lines = [*wrap_spans([(point.what, "")], width), *wrap_spans(advice, width)]
        if len(lines) > _LINES:
            lines = wrap_spans([(f"{point.what} ", ""), *advice], width - 1)
        if len(lines) > _LINES:
            lines[_LINES - 1].append(("…", ""))
        return lines
    told = [[(line, "")] for line in wrap(point.what, width, _LINES - 1)]
    return [*told, [(point.why, "muted")]]
