"""The widgets of the review page. The plot grows as the coach works; the others fill in last."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from ai.coach.breakdown import ResultBreakdown
from ai.coach.marks import GOOD
from ai.coach.review import Review
from ai.coach.story import story
from ai.coach.turning_points import TurningPoint
from ai.coach.wording import (
    LABELS,
    adds_up,
    breakdown_lines,
    end_label,
    heading_of,
    percent,
    play_sentence,
    repeats_sentence,
    signed,
    swing_words,
)
from engine.text import printable
from tui.coach.slider import JumpTo
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans
from tui.drawing.charts import GRADE_INKS, draw_column
from tui.drawing.marks import INKS, SIGNS
from tui.drawing.owl import MOOD_BY_GRADE, OWL_ROWS, draw_owl
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import jungle
from tui.widgets.passages import Passage, draw_passages
from tui.widgets.zone import Zone

_MARGIN = 24
"""The width left of each listed key moment, for its move number and a label such as "blunder"."""
_BREAKDOWN_ROWS = 9
_OUT_LABEL = "you were out"
_NO_LUCK = "The coach does not measure luck in this game."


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

        rounds = model.review.rounds if model.review else []
        endings = {column(positions[-1]): positions[-1] for positions in rounds[:-1]}
        for x in area.column_range:
            position = endings.get(x, round(last * (x - area.x) / (area.width - 1)))
            canvas.clickable(Region(x, area.y, 1, inside.height), JumpTo(position))
            if position < len(model.chances):
                chance = model.chances[position]
                draw_column(canvas, x, area, chance, "good" if chance >= even - 0.02 else "warn")
        last_with_chance = max((n for n, chance in enumerate(model.chances) if chance), default=0)
        if model.review and area.right - column(last_with_chance) > len(_OUT_LABEL) + 2:
            canvas.text(column(last_with_chance) + 2, area.bottom - 1, _OUT_LABEL, "muted")
        canvas.text(area.x, area.bottom, "─" * area.width, "line")

        def mark(point: TurningPoint, style: str) -> None:
            x = column(point.position)
            canvas.text(x, area.bottom, SIGNS[point.kind], f"{INKS[point.kind]} {style}")
            canvas.clickable(Region(x, area.bottom, 1, 1), JumpTo(point.position))

        for point in model.points:
            mark(point, "bold")
        for number, positions in enumerate(rounds if len(rounds) > 1 else (), 1):
            label = f"└{model.stake[0].upper()}{number}"
            canvas.text(column(positions[0]), area.bottom, label, "muted")
        for point in model.points[model.cursor : model.cursor + 1]:
            mark(point, "bold reverse")


class GradeAndLuck(Zone[ReviewModel]):
    """Shows the player's grade, and how much of the result came from luck and from play."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        review = model.review
        title = (
            f"The average {model.stake}" if review and len(review.rounds) > 1 else "Luck and play"
        )
        area = draw_panel(canvas, canvas.area, title).shrink((0, 1, 0, 1))
        if canvas.pictures and (rows := min(12, area.height - _BREAKDOWN_ROWS)) >= OWL_ROWS:
            owl_area, area = area.split_horizontal(rows)
            canvas.sprite(owl_area.x - 2, owl_area.y, jungle(canvas.width, rows))
            draw_owl(canvas, owl_area, MOOD_BY_GRADE.get(review.grade or "" if review else ""))
        canvas.text(area.x, area.y, "Grade", "bold")
        if review and review.grade:
            ink = f"{GRADE_INKS[review.grade]} bold reverse"
            canvas.right(area.right, area.y, f" {review.grade.upper()} ", ink)
        else:
            canvas.right(area.right, area.y, "too few moves" if review else "…", "muted")
        rest = area.shrink((1 + (area.height >= _BREAKDOWN_ROWS), 0, 0, 0))
        if review and review.breakdown:
            _draw_breakdown(canvas, rest, review.breakdown, end_label(review))
        elif review:
            text = "Luck is told once the game is over: it would give away hidden cards."
            canvas.paragraph(rest, text if model.measures_luck else _NO_LUCK, "muted")


def _draw_breakdown(canvas: Canvas, area: Region, breakdown: ResultBreakdown, ending: str) -> None:
    """Draw what luck and each side's errors were worth. If they explain the result, draw them as a
    sum from the starting chance to the final one, whose label is `ending`."""
    lines, is_sum = breakdown_lines(breakdown), adds_up(breakdown)
    roomy, y = area.height >= 2 * len(lines) + 4, area.y
    if is_sum:
        canvas.text(area.x, y, "At the start", "muted")
        canvas.right(area.right, y, percent(breakdown.start))
        y += 1 + roomy
    for label, points in lines.items():
        ink = "good" if points > 0 else "bad" if points else ""
        canvas.text(area.x, y, label)
        canvas.right(area.right - 1, y, signed(points / 100), f"{ink} bold")
        if roomy:
            share = abs(points) / max(100, *map(abs, lines.values()))
            canvas.bar(area.x, y + 1, area.width, share, ink)
        y += 1 + roomy
    if is_sum:
        canvas.text(area.x, y, ending, "muted")
        canvas.right(area.right, y, percent(breakdown.end))
        y += 1
    if (left := area.bottom - y - 1) >= 3:
        text = f"Points of winning chance{'' if is_sum else ', each measured by itself'}."
        canvas.paragraph(Region(area.x, y + 1, area.width, left), text, "muted")


class Story(Zone[ReviewModel]):
    """Shows a progress bar during the review, and then how the game was won or lost."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrap_spans(_story_of(self.shown), width - 3)) if self.shown else 0

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        if model.review or model.error:
            for y, line in enumerate(wrap_spans(_story_of(model), canvas.width - 3)):
                canvas.spans(2, y, line)
        else:
            progress = 0.9 * len(model.chances) / (model.moves + 1)
            x = canvas.text(2, 0, "Reviewing ", "muted")
            x = canvas.bar(x, 0, canvas.width - x - 7, progress, "accent")
            canvas.text(x + 1, 0, f"{int(100 * progress)}%")


def _story_of(model: ReviewModel) -> list[Span]:
    if model.review:
        return [(printable(story(model.review, model.rival)), "bold")]
    return [(model.error, "warn bold")]


class PlaySummary(Zone[ReviewModel]):
    """Counts the player's errors, once the review is done."""

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        if model.review:
            canvas.text(2, 0, play_sentence(model.review))


class TurningPointList(Zone[ReviewModel]):
    """Lists the moves and lucky or unlucky events that most changed the chance to win."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        passages = _passages(self.shown) if self.shown else []
        return 1 + sum(1 + len(passage.lines(width - _MARGIN - 3)) for passage in passages)

    def draw(self, canvas: Canvas, model: ReviewModel) -> None:
        area = draw_panel(canvas, canvas.area, "Turning points")
        if model.review and not model.points:
            canvas.text(area.x + 1, area.y, "Nothing changed your chance suddenly.", "muted")
        if model.points:
            passages = _passages(model)
            shown = draw_passages(canvas, area, passages, model.cursor, _MARGIN)
            if len(shown) < len(passages):
                place = f" {model.cursor + 1} of {len(passages)} "
                canvas.right(area.right - 1, area.bottom, place, "muted")


def _passages(model: ReviewModel) -> list[Passage]:
    return [_passage_for(point, model) for point in model.points]


def _passage_for(point: TurningPoint, model: ReviewModel) -> Passage:
    """Return the text of one turning point's entry in the list."""
    ink, verdict = INKS[point.kind], point.verdict
    change, swing = heading_of(point, model.chances)
    rounds = model.review.rounds if model.review else []
    number = sum(positions[0] <= point.position for positions in rounds)
    where = f"{model.stake[0].upper()}{number}" if len(rounds) > 1 else ""
    heading = f"{SIGNS[point.kind]} {LABELS[point.kind]:<9} {change:>3}", f"{ink} bold"
    margin: list[list[Span]] = [[(f"{point.position + 1:>4} ", "muted"), heading]]
    margin.append([(f"{where:>4}   {swing}", "muted")])
    if verdict is None:
        return Passage(margin, [[(printable(swing_words(point)), "")]])
    played = printable(verdict.played) + ".", "bold"
    if point.kind == GOOD:
        pro, con = (f" {printable(verdict.pro)}", ""), (printable(verdict.con), "muted")
        return Passage(margin, [[played, pro], [con]])
    con = f" {printable(verdict.con)} {repeats_sentence(point)}".replace("  ", " "), ""
    better = [("Better: ", "good bold"), (f"{printable(verdict.best)}.", "bold")]
    return Passage(margin, [[played, con], [*better, (f" {printable(verdict.pro)}", "")]])
