"""The statistics page: the player's results, rating, habits and dice rolls in each game."""

from collections.abc import Sequence
from functools import cache, partial
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from ai.catalog import strategy_for
from ai.strength.rating import rating_of
from engine.catalog import GAMES, game_named
from engine.errors import CardJungleError
from engine.text import count
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_backdrop, draw_panel, draw_tabs
from tui.play.destinations import ToHabitPractice
from tui.play.difficulty import LEVEL_CHOICES
from tui.play.progress import rating_text, ratings
from tui.play.results import start_afresh
from tui.play.statistics import (
    Statistics,
    WinsAndLosses,
    by_deck,
    by_table_size,
    wins_and_losses,
)
from tui.play.study import Habit
from tui.play.table_choices import last_choices
from tui.screens.dialogs import confirm
from tui.screens.page import Page
from tui.screens.play_statistics import PlayStatistics, draw_play_statistics
from tui.screens.rating_statistics import RatingStatistics, draw_rating_statistics
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Title
from tui.widgets.zone import Zone

_COLUMNS = ("Played", "Won", "Drawn", "Lost", "Streak", "Best")
_HEIGHT_FOR_BOTH_PANELS = 30
"""The rows that are needed to show the dice and the coach's findings together."""
_ENOUGH_ROLLS = 30
"""The fewest rolls to test for fairness. The chi-squared test needs five for each face."""


class GameStatistics(NamedTuple):
    """All that the statistics page shows for one game, and which of its panels are chosen."""

    game: str
    selection: str
    """The title of the selection of games that `rows` counts, such as "Rated games"."""
    rows: dict[str, WinsAndLosses]
    """The wins and losses at each level, followed by the total for all levels."""
    totals: str
    """A sentence on how many of all the games were rated, casual and helped."""
    dice: tuple[int, ...]
    """How many times the player has rolled each face of the die, from one to six."""
    play: PlayStatistics
    shows_dice: bool
    """Whether the dice replace the coach's findings when there is no room for both."""
    rating: RatingStatistics
    shows_rating: bool
    """Whether the plot of the rating is shown in place of all the other panels."""


class StatisticsPanel(Zone[GameStatistics]):
    """Draws a tab for each game, above the statistics of the selected one."""

    def draw(self, canvas: Canvas, stats: GameStatistics) -> None:
        """Draw a tab for each game, above the selected game's rating or other statistics."""
        width = min(canvas.width, 140)
        left = (canvas.width - width) // 2
        draw_backdrop(canvas)
        titles = {game: game_named(game).title for game in GAMES}
        draw_tabs(canvas, Region(left, 1, width, 1), titles, stats.game)
        if len(history := stats.rating.ratings) > 1:
            rating = f" Rating {rating_text(history[-1])} "
            canvas.right(left + width - 1, 1, rating, "accent bold on background")
        if stats.shows_rating:
            draw_rating_statistics(canvas, Region(left, 3, width, canvas.height - 3), stats.rating)
            return
        has_dice = any(stats.dice)
        spaced = canvas.height >= (48 if has_dice else 35)
        table = Region(left, 3, width, 19 if spaced else 11)
        _draw_results(canvas, table, stats, 1 + spaced)
        rest = Region(left, table.bottom, width, canvas.height - table.bottom)
        if has_dice and canvas.height >= _HEIGHT_FOR_BOTH_PANELS:
            rest, dice = rest.split_horizontal(-8)
            _draw_dice(canvas, dice, stats.dice)
        elif has_dice and stats.shows_dice:
            _draw_dice(canvas, rest, stats.dice)
            return
        draw_play_statistics(canvas, rest._replace(height=min(rest.height, 24)), stats.play)


def _selections(game: str) -> list[tuple[str, bool | None, bool | None]]:
    """Return each selection of games that can be shown: its title, `helped` and `is_rated`."""
    *kinds, last = filter(None, ("hints", "undo", "reloading", game_named(game).training_name))
    return [
        ("All games", None, None),
        ("Rated games", None, True),
        ("Games without help", False, None),
        (f"Games with {', '.join(kinds)} or {last}", True, None),
    ]


def _draw_results(canvas: Canvas, frame: Region, stats: GameStatistics, step: int) -> None:
    """Draw the table of wins and losses at each level, with its rows `step` lines apart."""
    area = draw_panel(canvas, frame, stats.selection).shrink((0, 1, 0, 1))
    ends = [area.x + 17 + 8 * number for number in range(len(_COLUMNS))]
    gauge = ends[-1] + 3
    for end, heading in zip(ends, _COLUMNS, strict=True):
        canvas.right(end, area.y, heading, "muted")
    canvas.text(gauge, area.y, "Share won", "muted")
    for row, (level, tally) in enumerate(stats.rows.items(), 1):
        y = area.y + row * step
        ink = "line" if not tally.played else "bold" if row == len(stats.rows) else ""
        canvas.text(area.x, y, level.capitalize(), ink if tally.played else "muted")
        figures = tally.played, tally.won, tally.drawn, tally.lost, tally.streak, tally.best_streak
        for end, figure in zip(ends, figures, strict=True):
            canvas.right(end, y, str(figure) if tally.played else "·", ink)
        if tally.played:
            canvas.bar(gauge, y, area.right - gauge - 5, tally.won / tally.played, "good")
            canvas.right(area.right, y, f"{tally.won / tally.played:.0%}", ink)
    canvas.text(area.x, area.bottom - 1, stats.totals, "muted", area.width)


def _draw_dice(canvas: Canvas, frame: Region, dice: Sequence[int]) -> None:
    """Draw how often the player rolled each face, compared with a fair die."""
    area = draw_panel(canvas, frame, "Your dice").shrink((0, 1, 0, 1))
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
    canvas.paragraph(Region(x, area.y + 3, area.right - x, area.height - 3), _fairness_text(dice))


def _fairness_text(dice: Sequence[int]) -> str:
    """Return a sentence on how unusual these counts of each face would be for a fair die."""
    if sum(dice) < _ENOUGH_ROLLS:
        return "Too few rolls yet to set against fair dice."
    chance = chi_squared_p_value(dice)
    often = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
    remark = "nothing unusual" if chance >= 0.05 else "a rare run"
    return f"Fair dice come out this uneven {often} of the time: {remark}."


def chi_squared_p_value(dice: Sequence[int]) -> float:
    """Return the probability that a fair die's counts are at least as uneven as these.

    This is Pearson's chi-squared test, whose tail has a closed form at five degrees of freedom.
    """
    fair = sum(dice) / len(dice)
    x = sum((times - fair) ** 2 / fair for times in dice)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


class StatisticsPage(Page):
    """Shows the player's results, rating, bad habits and dice rolls, for one game at a time."""

    DEFAULT_CSS = "StatisticsPage StatisticsPanel { height: 1fr; }"
    BINDINGS = [
        key("left,shift+tab", "switch_game(-1)"),
        key("right,tab", "switch_game(1)", "game", "←→"),
        key("space,enter,up,down,j,k", "switch_selection", "filter"),
        key("r", "switch_rating", "rating"),
        key("r", "switch_results", "results"),
        key("1,ampersand", "practise(0)", "practise", "1-3"),
        key("2,é", "practise(1)"),
        key("3,quotation_mark", "practise(2)"),
        key("d", "switch_dice", "dice"),
        key("x", "start_afresh", "start afresh"),
        key("q", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._read_results()
        self._game = max(GAMES, key=lambda game: len(self._statistics.games(game)))
        self._selection = 0
        """The index in `_selections` of the games that the table of results counts."""
        self._shows_dice = self._shows_rating = False
        self._panel = StatisticsPanel(self._current_statistics())

    def _read_results(self) -> None:
        """Read the record of results, and have the coach look through any games that are new."""
        self._statistics = Statistics(self.host.store)
        # These are cached because the page is drawn again for each game that the coach reviews.
        self._rating, self._dice = cache(self._rating_statistics), cache(self._statistics.dice)
        self.host.study.start()

    def compose(self) -> ComposeResult:
        yield Title("Statistics")
        yield self._panel
        yield KeyBar()

    def on_mount(self) -> None:
        """Keep the statistics up to date while the coach reviews games in the background."""
        self.spawn(partial(self.host.study.watch, self._update))
        if problem := self._statistics.problem:
            self.host.warn(f"Some results are missing: {problem}")

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Start practising the bad habit that was clicked, or show the game whose tab was."""
        if isinstance(message.target, Habit):
            self.host.go(ToHabitPractice(self._game, message.target.name))
        else:
            self._game = str(message.target)
            self._update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer the key for whichever of the rating and the results is not being shown.

        On the rating, the only other keys change game, start afresh or go back. The dice key needs
        dice rolls that do not fit on screen, and the practise key needs a bad habit to practise.
        """
        shown = self._panel.shown
        if action in ("switch_results", "switch_rating"):
            return self._shows_rating == (action == "switch_results")
        if action == "start_afresh":
            return bool(self._statistics.games(self._game))
        if self._shows_rating:
            return action in ("switch_game", "back")
        if action == "switch_dice":
            return (
                bool(shown and any(shown.dice)) and self.size.height - 2 < _HEIGHT_FOR_BOTH_PANELS
            )
        return action != "practise" or bool(shown and shown.play.habits)

    def action_practise(self, number: int) -> None:
        """Start practising the bad habit with that index in the list."""
        habits = self._panel.shown.play.habits if self._panel.shown else ()
        if number < len(habits):
            self.host.go(ToHabitPractice(self._game, habits[number].name))

    def action_switch_dice(self) -> None:
        """Switch the lower panel between the dice rolls and the coach's findings."""
        self._shows_dice = not self._shows_dice
        self._update()

    def action_switch_rating(self) -> None:
        """Switch between the plot of the rating and the table of results."""
        self._shows_rating = not self._shows_rating
        self._update()

    action_switch_results = action_switch_rating

    def _update(self) -> None:
        """Redraw the statistics and the list of keys for the current selection."""
        self._panel.show(self._current_statistics())
        self.refresh_bindings()

    def action_switch_game(self, step: int) -> None:
        self._game = GAMES[(GAMES.index(self._game) + step) % len(GAMES)]
        self._update()

    def action_switch_selection(self) -> None:
        """Count the next selection of games, such as the rated ones, in the table of results."""
        self._selection = (self._selection + 1) % len(_selections(self._game))
        self._update()

    def action_start_afresh(self) -> None:
        """Ask whether to start the selected game's record afresh, and do so on a yes."""
        game, games = self._game, count(len(self._statistics.games(self._game)), "game")

        def start() -> None:
            try:
                start_afresh(self.host.store, game)
            except CardJungleError as error:
                self.host.warn(str(error))
                return
            self._read_results()
            self.spawn(partial(self.host.study.watch, self._update))
            self._update()

        text = (
            f"Your {games} will no longer count. Your statistics, rating, daily streak, Adaptive "
            "level and practice positions in this game start again. Your saves, your expeditions "
            "and today's daily result stay. This cannot be undone."
        )
        title = f"Start {game_named(game).title} afresh?"
        self.app.push_screen(confirm(title, text, "Start afresh", start, "Keep my record"))

    def _current_statistics(self) -> GameStatistics:
        """Gather the player's results, habits, dice and rating for the selected tab's game."""
        statistics, game, study = self._statistics, self._game, self.host.study
        title, helped, is_rated = _selections(game)[self._selection]
        rows = {
            level or "all levels": wins_and_losses(statistics.games(game, level, helped, is_rated))
            for level in (*LEVEL_CHOICES, None)
        }
        rated, casual = (len(statistics.games(game, is_rated=each)) for each in (True, False))
        with_help = len(statistics.games(game, helped=True))
        totals = f"In all: {rated} rated, {casual} casual, {with_help} with help."
        graded = [each.review for each in study.games(game) if each.review.grade]
        play = PlayStatistics(graded, study.habits(game), study.status)
        dice = self._dice(game), play, self._shows_dice
        return GameStatistics(
            game, title, rows, totals, *dice, self._rating(game), self._shows_rating
        )

    def _rating_statistics(self, game: str) -> RatingStatistics:
        statistics, strategy = self._statistics, strategy_for(game)
        rules = last_choices(strategy.game, self.host.settings, ()).rules
        levels = {level: rating_of(game, rules, bot) for level, bot in strategy.levels.items()}
        breakdowns = by_deck(statistics.games(game)), by_table_size(statistics.games(game))
        return RatingStatistics(ratings(statistics, game), levels, *breakdowns)
