"""The player's record in each game, by level, and the dice against fair ones."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from engine.catalog import GAMES, game_named
from engine.text import count
from saves.statistics import Statistics, Tally
from tui.difficulty import CHOICES
from tui.drawing.canvas import Canvas
from tui.screens.page import Page
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Title
from tui.widgets.zone import Zone

_COLUMNS = ("Played", "Won", "Drawn", "Lost", "Streak", "Best")
_ENOUGH_ROLLS = 30
"""Five for each face: with fewer, the chi-squared test says little."""


class Sheet(NamedTuple):
    game: str
    helped: bool
    rows: dict[str, Tally]
    """By level, and last all of them."""
    others: int
    """How many games are on the other sheet: those with help, or those without."""
    dice: tuple[int, ...]


class Sheets(Zone[Sheet]):
    def draw(self, canvas: Canvas, sheet: Sheet) -> None:
        width, roomy = min(canvas.width, 110), canvas.height >= 35
        left = (canvas.width - width) // 2
        x = left + 1
        for game in GAMES:
            here, title = game == sheet.game, game_named(game).title
            end = canvas.text(x, 1, f" {title} ", "accent bold reverse" if here else "muted")
            canvas.target(Region(x, 1, end - x, 1), game)
            x = end + 2
        spaced = roomy or not any(sheet.dice)
        table = Region(left, 3, width, 19 if spaced else 11)
        _draw_results(canvas, table, sheet, 1 + spaced)
        if any(sheet.dice):
            _draw_dice(canvas, Region(left, table.bottom, width, 13 if roomy else 8), sheet.dice)


def _draw_results(canvas: Canvas, frame: Region, sheet: Sheet, step: int) -> None:
    title = "With hints, undo, reloading or Training" if sheet.helped else "Without help"
    area = canvas.box(frame, title=title).shrink((0, 1, 0, 1))
    ends = [area.x + 17 + 8 * number for number in range(len(_COLUMNS))]
    gauge = ends[-1] + 3
    for end, heading in zip(ends, _COLUMNS, strict=True):
        canvas.right(end, area.y, heading, "muted")
    canvas.text(gauge, area.y, "Share won", "muted")
    for row, (level, t) in enumerate(sheet.rows.items(), 1):
        y = area.y + row * step
        ink = "line" if not t.played else "bold" if row == len(sheet.rows) else ""
        canvas.text(area.x, y, level.capitalize(), ink if t.played else "muted")
        figures = t.played, t.won, t.drawn, t.lost, t.streak, t.best_streak
        for end, figure in zip(ends, figures, strict=True):
            canvas.right(end, y, str(figure) if t.played else "·", ink)
        if t.played:
            canvas.bar(gauge, y, area.right - gauge - 5, t.won / t.played, "good")
            canvas.right(area.right, y, f"{t.won / t.played:.0%}", ink)
    apart = f"Counted apart: {count(sheet.others, 'game')} {'without' if sheet.helped else 'with'}"
    canvas.text(area.x, area.bottom - 1, f"{apart} help.", "muted")


def _draw_dice(canvas: Canvas, frame: Region, dice: Sequence[int]) -> None:
    area = canvas.box(frame, title="Your dice").shrink((0, 1, 0, 1))
    rolls, step = sum(dice), 1 + (area.height >= 11)
    width, fair = area.width // 2 - 7, rolls / len(dice)
    scale = max(*dice, 1.5 * fair)
    for face, times in enumerate(dice, 1):
        y = area.y + (face - 1) * step
        canvas.text(area.x, y, f"[{face}]", "bold")
        end = canvas.bar(area.x + 4, y, width, times / scale, "cyan")
        canvas.text(area.x + 4 + round(width * fair / scale), y, "┃", "accent")
        canvas.text(end + 1, y, str(times))
    x = area.x + width + 12
    average = sum(face * times for face, times in enumerate(dice, 1)) / rolls
    canvas.text(x, area.y, f"{count(rolls, 'roll')}, average {average:.2f}", "bold")
    canvas.spans(
        x, area.y + 1, [("┃", "accent"), (f" fair: {fair:.1f} each, average 3.50", "muted")]
    )
    canvas.paragraph(Region(x, area.y + 3, area.right - x, area.height - 3), _opinion(dice))


def _opinion(dice: Sequence[int]) -> str:
    if sum(dice) < _ENOUGH_ROLLS:
        return "Too few rolls yet to set against fair dice."
    chance = chance_of_as_uneven(dice)
    often = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
    remark = "nothing unusual" if chance >= 0.05 else "a rare run"
    return f"Fair dice come out this uneven {often} of the time: {remark}."


def chance_of_as_uneven(dice: Sequence[int]) -> float:
    """Pearson's chi-squared test; with five degrees of freedom its tail has a closed form."""
    fair = sum(dice) / len(dice)
    x = sum((times - fair) ** 2 / fair for times in dice)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


class StatisticsPage(Page):
    DEFAULT_CSS = "StatisticsPage Sheets { height: 1fr; }"
    BINDINGS = [
        key("left,shift+tab", "turn(-1)"),
        key("right,tab", "turn(1)", "game", "←→"),
        key("space,enter,up,down", "flip", "with or without help"),
        key("q,Q", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._statistics = statistics = Statistics(self.app.store)
        self._game = max(GAMES, key=lambda game: statistics.tally(game).played)
        self._helped = False
        self._sheets = Sheets(self._sheet())

    def compose(self) -> ComposeResult:
        yield Title("Statistics")
        yield self._sheets
        yield KeyBar()

    def on_zone_picked(self, message: Zone.Picked) -> None:
        self._game = str(message.meaning)
        self._sheets.show(self._sheet())

    def action_turn(self, step: int) -> None:
        games = list(GAMES)
        self._game = games[(games.index(self._game) + step) % len(games)]
        self._sheets.show(self._sheet())

    def action_flip(self) -> None:
        self._helped = not self._helped
        self._sheets.show(self._sheet())

    def _sheet(self) -> Sheet:
        statistics, game, helped = self._statistics, self._game, self._helped
        rows = {level: statistics.tally(game, level, helped) for level in CHOICES}
        rows["all levels"] = statistics.tally(game, None, helped)
        others = statistics.tally(game, None, not helped).played
        return Sheet(game, helped, rows, others, statistics.dice(game))
