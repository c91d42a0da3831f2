"""The widgets of the review page. The plot grows as the coach works; the others fill in last."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from ai.coach.breakdown import ResultBreakdown
from ai.coach.marks import GOOD
from ai.coach.review import Review
from ai.coach.turning_points import TurningPoint
from ai.coach.wording import (
    LABELS,
    breakdown_lines,
    change_in_points,
    end_label,
    luck_or_speed_sentence,
    percent,
    percent_after,
    play_sentence,
    signed,
)
from engine.text import printable
from tui.coach.slider import JumpTo
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span
from tui.drawing.charts import GRADE_INKS, draw_column
from tui.drawing.marks import INKS, SIGNS
from tui.drawing.owl import MOOD_BY_GRADE, OWL_ROWS, draw_owl
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import jungle
from tui.widgets.passages import Passage, draw_passages
from tui.widgets.zone import Zone

_MARGIN = 22
"""The width left of each listed key moment, for its move number and a label such as "blunder"."""
_BREAKDOWN_ROWS = 8
_OUT_LABEL = "you were out"
_NO_LUCK = "The coach does not measure luck in this game."
_NO_ERRORS = "No decision changed the chances much."


class ReviewModel(NamedTuple):
    """The data that every widget of the review page draws from."""

    moves: int
    """The number of moves in the game, by all players."""
    seats: int
    """The number of players."""
    stake: str
    """The noun that follows "your chance to win the", such as "game" or "round"."""
    rival: str
    """The name of the opponent in the next seat."""
    measures_luck: bool
    """Whether the coach can measure luck in this game, which needs an `Appraiser`."""
    chances: Sequence[float] = ()
    """The player's chance to win in each position that the coach has reached so far."""
    review: Review | None = None
    cursor: int = 0
    """The index of the selected entry in the list of moments that most changed the game."""
    error: str = ""
    """The message to show if the review could not be completed."""

    @property
    def points(self) -> Sequence[TurningPoint]:
        """The game's turning points: the moves and luck that most changed the chance to win."""
        return self.review.turning_points if self.review else ()


class ChancePlot(Zone[ReviewModel]):
    """Plots the player's chance to win after each move."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        inside = draw_panel(canvas, canvas.area, f"Your chance to win the {model.stake}")
        area = Region(inside.x + 5, inside.y, inside.width - 6, inside.height - 1)
        if area.width < 2 or area.height < 2:
            return
        last, even = max(1, model.moves), 1 / model.seats
        middle = area.bottom - 1 - int(even * area.height)
        for y, chance in ((area.y, 1.0), (area.bottom - 1, 0.0), (middle, even)):
            canvas.right(area.x - 1, y, percent(chance), "muted")
        canvas.text(area.x, middle, "┄" * area.width, "line")

        def column(position: int) -> int:
            return area.x + round((area.width - 1) * position / last)

        for x in area.column_range:
            position = round(last * (x - area.x) / (area.width - 1))
            canvas.clickable(Region(x, area.y, 1, inside.height), JumpTo(position))
            if position < len(model.chances):
                chance = model.chances[position]
                draw_column(canvas, x, area, chance, "good" if chance >= even - 0.02 else "warn")
        last_with_chance = max((n for n, chance in enumerate(model.chances) if chance), default=0)
        if model.review and area.right - column(last_with_chance) > len(_OUT_LABEL) + 2:
            canvas.text(column(last_with_chance) + 2, area.bottom - 1, _OUT_LABEL, "muted")
        canvas.text(area.x, area.bottom, "─" * area.width, "line")
        rounds = model.review.rounds if model.review else []
        for number, positions in enumerate(rounds if len(rounds) > 1 else (), 1):
            canvas.text(column(positions[0]), area.bottom, f"└R{number}", "muted")
        chosen = model.points[model.cursor : model.cursor + 1]
        for point in [*model.points, *chosen]:
            x, ink = column(point.position), f"{INKS[point.kind]} bold"
            canvas.text(x, area.bottom, SIGNS[point.kind], ink + " reverse" * (point in chosen))
            canvas.clickable(Region(x, area.bottom, 1, 1), JumpTo(point.position))


class GradeAndLuck(Zone[ReviewModel]):
    """Shows the player's grade, and how much of the result came from luck and from play."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        review = model.review
        title = "The average round" if review and len(review.rounds) > 1 else "Luck and play"
        area = draw_panel(canvas, canvas.area, title).shrink((0, 1, 0, 1))
        if canvas.pictures and (rows := min(12, area.height - _BREAKDOWN_ROWS)) >= OWL_ROWS:
            owl_area, area = area.split_horizontal(rows)
            canvas.sprite(owl_area.x - 2, owl_area.y, jungle(canvas.width, rows))
            draw_owl(canvas, owl_area, MOOD_BY_GRADE.get(review.grade or "" if review else ""))
        canvas.text(area.x, area.y, "Your grade", "bold")
        if review and review.grade:
            ink = f"{GRADE_INKS[review.grade]} bold reverse"
            canvas.right(area.right, area.y, f" {review.grade.upper()} ", ink)
        else:
            canvas.right(area.right, area.y, "no choices" if review else "…", "muted")
        rest = Region(area.x, area.y + 2, area.width, area.height - 2)
        if review and review.breakdown:
            _draw_breakdown(canvas, rest, review.breakdown, end_label(review))
        elif review:
            text = "Luck is told once the game is over: it would give away hidden cards."
            canvas.paragraph(rest, text if model.measures_luck else _NO_LUCK, "muted")


def _draw_breakdown(canvas: Canvas, area: Region, breakdown: ResultBreakdown, ending: str) -> None:
    """Draw the chance to win at the start, what luck and play each added, and the final chance.

    `ending` is the label of the last line.
    """
    lines = breakdown_lines(breakdown)
    roomy = area.height >= 2 * len(lines) + 4
    canvas.text(area.x, area.y, "At the start", "muted")
    canvas.right(area.right, area.y, percent(breakdown.start))
    y = area.y + 1 + roomy
    for label, points in lines.items():
        ink = "good" if points > 0 else "bad" if points else ""
        canvas.text(area.x, y, label)
        canvas.right(area.right - 1, y, signed(points / 100), f"{ink} bold")
        if roomy:
            canvas.bar(
                area.x, y + 1, area.width, abs(points) / max(100, *map(abs, lines.values())), ink
            )
        y += 1 + roomy
    canvas.text(area.x, y + roomy, ending, "muted")
    canvas.right(area.right, y + roomy, percent(breakdown.end))
    if (left := area.bottom - y - 3) >= 4:
        text = (
            "Luck is what each draw and die did against its average. Play is set against the best."
        )
        canvas.paragraph(Region(area.x, y + 3, area.width, left), text, "muted")


class ReviewStatus(Zone[ReviewModel]):
    """Shows a progress bar during the review, and a two-sentence summary once it is done."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        if model.error:
            canvas.paragraph(canvas.area.shrink((0, 1, 0, 2)), model.error, "warn bold")
        elif model.review is None:
            progress = 0.9 * len(model.chances) / (model.moves + 1)
            x = canvas.text(2, 0, "Reviewing ", "muted")
            x = canvas.bar(x, 0, canvas.width - x - 7, progress, "accent")
            canvas.text(x + 1, 0, f"{int(100 * progress)}%")
        else:
            canvas.text(2, 0, play_sentence(model.review), "bold")
            canvas.text(2, 1, luck_or_speed_sentence(model.review, model.rival), "bold")


class TurningPointList(Zone[ReviewModel]):
    """Lists the moves and lucky or unlucky events that most changed the chance to win."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        passages = map(_passage_for, self.shown.points if self.shown else ())
        return 1 + sum(1 + len(passage.lines(width - _MARGIN - 3)) for passage in passages)

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        area = draw_panel(canvas, canvas.area, "Turning points")
        if model.review and not model.points:
            text = "No one move, card or die changed the chances much."
            canvas.text(area.x + 1, area.y, text if model.measures_luck else _NO_ERRORS, "muted")
        if model.points:
            passages = [_passage_for(point) for point in model.points]
            shown = draw_passages(canvas, area, passages, model.cursor, _MARGIN)
            if len(shown) < len(passages):
                place = f" {model.cursor + 1} of {len(passages)} "
                canvas.right(area.right - 1, area.bottom, place, "muted")


def _passage_for(point: TurningPoint) -> Passage:
    """Return the text of one turning point's entry in the list."""
    ink, verdict = INKS[point.kind], point.verdict
    heading = f"{LABELS[point.kind]:<9} {change_in_points(point.change):>3}", f"{ink} bold"
    margin: list[list[Span]] = [[(f"{point.position + 1:>4} ", "muted"), heading]]
    if verdict is None:
        return Passage(margin, [[(printable(point.words), "")]])
    played = printable(verdict.played) + ".", "bold"
    if point.kind == GOOD:
        return Passage(
            margin,
            [[played, (f" {printable(verdict.pro)}", "")], [(printable(verdict.con), "muted")]],
        )
    swing = f"     {percent(verdict.chance)} → {percent_after(verdict.chance, verdict.loss)}"
    better = [("Better: ", "good bold"), (f"{printable(verdict.best)}.", "bold")]
    return Passage(
        [*margin, [(swing, "muted")]],
        [
            [played, (f" {printable(verdict.con)}", "")],
            [*better, (f" {printable(verdict.pro)}", "")],
        ],
    )
