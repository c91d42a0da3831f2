"""The part of the statistics page that shows what the player's mistakes cost, and bad habits."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from engine.text import count
from saves.review_cache import ReviewSummary
from tui.drawing.canvas import Canvas
from tui.drawing.charts import GRADE_INKS, draw_column
from tui.drawing.faces import CALM, in_mood
from tui.drawing.panels import draw_panel
from tui.drawing.sprites import enlarged_to_fit, sprite
from tui.play.study import Habit

_HABITS_SHOWN = 3
_RECENT_GAMES = 10


class PlayStatistics(NamedTuple):
    """The coach's findings on how well the player has played one game."""

    reviews: Sequence[ReviewSummary] = ()
    """The reviews of the games in which the player made a decision, oldest first."""
    habits: Sequence[Habit] = ()
    status: str = ""
    """A sentence on the games that the coach has still to review, if there are any."""


def draw_play_statistics(canvas: Canvas, frame: Region, stats: PlayStatistics) -> None:
    """Draw a plot of the winning chance lost per decision, beside the player's worst habits."""
    plot, habits = frame.split_vertical(frame.width * 2 // 5)
    _draw_losses(canvas, draw_panel(canvas, plot, "Points lost per decision"), stats.reviews)
    area = draw_panel(canvas, habits, "Your costliest habits").shrink((0, 1, 0, 1))
    step = 3 if area.height >= 3 * _HABITS_SHOWN else 2
    for number, habit in enumerate(stats.habits[:_HABITS_SHOWN]):
        y = area.y + step * number
        canvas.clickable(Region(area.x, y, area.width, 2), habit)
        canvas.spans(
            area.x, y, [(f"{number + 1} ", "accent bold"), (habit.name, "bold")], area.width
        )
        points = count(int(100 * habit.loss), "point")
        times = f"Once, for {points}" if habit.times == 1 else f"{habit.times} times, {points} each"
        canvas.text(area.x + 2, y + 1, times, "muted")
    if not (stats.habits or stats.status):
        text = "No mistakes so far." if stats.reviews else "Finish a game, and the coach will look."
        canvas.paragraph(area, text, "muted")
    if stats.status:
        canvas.right(habits.right - 2, habits.bottom - 1, f" {stats.status} ", "accent")


def _draw_losses(canvas: Canvas, inside: Region, reviews: Sequence[ReviewSummary]) -> None:
    """Plot the winning chance lost per decision in each game, averaging games if space is short."""
    if not reviews:  # The coach's owl fills the empty panel.
        owl = in_mood(sprite("animals", "owl"), CALM)
        if owl.height <= 2 * inside.height:
            canvas.sprite_in(inside, enlarged_to_fit(owl, inside.width, 2 * min(12, inside.height)))
        return
    area = Region(inside.x + 5, inside.y, inside.width - 6, inside.height - 1)
    rates, size = [100 * each.error_rate for each in reviews], -(-len(reviews) // area.width)
    starts = range(0, len(rates), size)
    means = [fmean(rates[start : start + size]) for start in starts]
    top, width = max(0.5, *means), min(4, area.width // len(means))
    for y, figure in ((area.y, top), (area.bottom - 1, 0.0)):
        canvas.right(area.x - 1, y, f"{figure:.1f}", "muted")
    for number, (start, mean) in enumerate(zip(starts, means, strict=True)):
        ink = GRADE_INKS.get(reviews[start].grade or "", "cyan") if size == 1 else "cyan"
        for x in range(width - (width > 1)):
            share = max(mean / top, 1 / (8 * area.height))
            draw_column(canvas, area.x + number * width + x, area, share, ink)
    recent = min(_RECENT_GAMES, len(rates) // 2)
    if recent > 1:
        trend = f"Last {recent}: {fmean(rates[-recent:]):.1f}, before: {fmean(rates[:-recent]):.1f}"
    else:
        trend = f"Average of {count(len(rates), 'game')}: {fmean(rates):.1f}"
    canvas.text(inside.x + 1, area.bottom, trend, "muted", inside.width - 1)
