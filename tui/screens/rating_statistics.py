"""The part of the statistics page with the rating, and the results by deck and table size."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from ai.strength.rating import Rating
from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.charts import draw_column
from tui.drawing.panels import draw_panel
from tui.play.progress import rating_text
from tui.play.statistics import WinsAndLosses

_MARGIN = 60
"""The rating points that the plot leaves below its lowest value. It leaves half as many above."""
_AXIS_WIDTH, _LEVEL_NAMES_WIDTH = 5, 12


class RatingStatistics(NamedTuple):
    """The player's rating history in one game, and their results by deck and by table size."""

    ratings: Sequence[Rating]
    """The player's rating before their first rated game, and after each one."""
    levels: Mapping[str, float]
    """The rating of each level's bot."""
    by_deck: Mapping[str, WinsAndLosses]
    by_size: Mapping[int, WinsAndLosses]


def draw_rating_statistics(canvas: Canvas, frame: Region, stats: RatingStatistics) -> None:
    """Draw a plot of the player's rating, above their results by deck and by table size."""
    rows = min(frame.height * 2 // 5, max(3, len(stats.by_deck), len(stats.by_size)) + 3)
    plot, tables = frame._replace(height=min(frame.height, 28 + rows)).split_horizontal(-rows)
    now, games = stats.ratings[-1], stats.ratings[-1].games
    played = count(games, "rated game")
    title = f"Rating {rating_text(now)}, give or take {now.deviation:.0f}, after {played}"
    inside = draw_panel(canvas, plot, title if games else "No rating yet").shrink((0, 1, 0, 1))
    if games:
        _draw_plot(canvas, inside, stats)
    else:
        levels = ", ".join(f"{name.title()} {value:.0f}" for name, value in stats.levels.items())
        text = f"Play a rated game or the daily deal, and it begins. The levels stand at: {levels}."
        canvas.paragraph(inside.shrink((1, 0, 0, 0)), text, "muted")
    decks, sizes = tables.split_vertical(tables.width * 11 // 20)
    _draw_results_table(canvas, decks, "By deck", stats.by_deck)
    by_size = {f"{players} players": tally for players, tally in stats.by_size.items()}
    _draw_results_table(canvas, sizes, "By table size", by_size)


def _draw_plot(canvas: Canvas, inside: Region, stats: RatingStatistics) -> None:
    """Plot the player's rating over time, with a line at each level's rating that is in range.

    The range always takes in the next level above the player.
    """
    area, values = (
        inside.shrink((0, _LEVEL_NAMES_WIDTH, 0, _AXIS_WIDTH)),
        [r.value for r in stats.ratings],
    )
    goal = min((value for value in stats.levels.values() if value > values[-1]), default=0)
    low, high = min(values) - _MARGIN, max(*values, goal) + _MARGIN / 2
    canvas.right(area.x - 1, area.y, f"{high:.0f}", "muted")
    canvas.right(area.x - 1, area.bottom - 1, f"{low:.0f}", "muted")
    label_y = area.bottom
    for name, value in stats.levels.items():
        y = area.bottom - 1 - int(area.height * (value - low) / (high - low))
        if area.y <= y < area.bottom:
            canvas.text(area.x, y, "╌" * area.width, "line")
            if (label_y := min(y, label_y - 1)) >= area.y:
                canvas.text(area.right + 1, label_y, f"{name.title()} {value:.0f}", "muted")
    width = min(area.width, 6 * len(values))
    for x in range(width):
        value = values[-1 - (width - 1 - x) * len(values) // width]
        draw_column(canvas, area.x + x, area, (value - low) / (high - low), "cyan")


def _draw_results_table(
    canvas: Canvas, frame: Region, title: str, rows: Mapping[str, WinsAndLosses]
) -> None:
    """Draw a table of the games won under each label, adding up as "others" any that do not fit."""
    area = draw_panel(canvas, frame, title).shrink((0, 1, 0, 1))
    shown = list(rows.items())
    if len(shown) > area.height:
        rest = [tally for _, tally in shown[area.height - 1 :]]
        played, won = sum(each.played for each in rest), sum(each.won for each in rest)
        shown[area.height - 1 :] = [(f"{len(rest)} others", WinsAndLosses(played, won, 0, 0, 0, 0))]
    for y, (name, tally) in enumerate(shown, area.y):
        end = canvas.right(area.right - 5, y, f"won {tally.won} of {tally.played}", "muted")
        canvas.text(area.x, y, name, width=end - area.x - 1)
        canvas.right(area.right, y, f"{tally.won / tally.played:.0%}", "bold")
    if not shown:
        canvas.text(area.x, area.y, "No games yet.", "muted")
