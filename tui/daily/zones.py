"""Draws the daily deal's page: a calendar, and beside it the selected day's deal and results."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from textual.geometry import Region

from ai.coach.marks import GRADES
from engine.catalog import game_named
from engine.modes.daily_deal import Deal
from engine.modes.streaks import Day, Days, GameResult, best_streak, streak
from engine.text import count, listed, ordinal, printable
from saves.game_data import games_with_daily_deals
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.drawing.charts import GRADE_INKS
from tui.drawing.faces import CALM, HAPPY, OUT
from tui.drawing.palette import mix
from tui.drawing.panels import draw_backdrop, draw_panel, draw_tabs
from tui.drawing.scenery import draw_line_up
from tui.widgets.zone import Zone

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MARKS = {"Won": ("★", "good"), "Drew": ("=", "yellow"), "Lost": ("●", "orange")}
_MOODS = {"Won": (HAPPY, OUT), "Drew": (CALM, CALM), "Lost": (OUT, HAPPY)}
"""The moods of the player's face and of the opponents' faces after each result."""
_MAX_WIDTH, _MAX_HEIGHT, _MAX_FACE_ROWS = 180, 46, 15


class DailyModel(NamedTuple):
    """Everything that the daily deal's page shows."""

    game: str
    today: date
    day: date
    """The date that is selected in the calendar."""
    days: Days
    """The player's results in this game, by date."""
    deal: Deal | None
    deal_error: str = ""
    """The message that says why the deal could not be made, when `deal` is None."""
    is_rated: bool = True
    """Whether the day's attempt is rated. It is not if the player has met the deal before."""
    expert: GameResult | None = None
    """The Expert bot's result on the same deal in the player's seat, once it has finished."""
    expert_error: str = ""
    """The reason that the Expert bot could not play the deal, if it could not."""
    grade_error: str = ""
    """The reason that the coach could not grade the player's game, if it could not."""

    @property
    def day_results(self) -> Day:
        """The player's results on the selected day's deal."""
        return self.days.get(self.day, Day())

    @property
    def result(self) -> GameResult | None:
        """The result of the selected day's attempt that counts, or else of its latest retry."""
        return self.day_results.attempt or self.day_results.retry

    @property
    def is_under_way(self) -> bool:
        """Whether the selected day's attempt that counts has been started but not finished."""
        return self.day_results.is_begun and not self.day_results.attempt

    @property
    def can_play_attempt(self) -> bool:
        """Whether the player can start or resume the selected day's one attempt that counts."""
        return self.is_under_way or (self.day == self.today and not self.day_results.is_begun)


def _result_word(result: GameResult) -> str:
    """Return "Won", "Drew" or "Lost"."""
    return "Won" if result.score == 1 else "Drew" if result.score else "Lost"


def result_line(model: DailyModel) -> str:
    """Return a one-line summary of the day's result, for the player to share.

    It mentions no cards, moves or game length, so that it does not spoil the deal for others.
    """
    result, expert = model.result, model.expert
    assert result is not None
    parts = [_result_word(result) + ("" if model.day_results.attempt else " in practice")]
    parts += [f"{result.grade} play"] if result.grade else []
    parts += [f"Expert {_result_word(expert).lower()}"] if expert else []
    parts += [f"streak {streak(model.days, model.day)}"] if model.day_results.attempt else []
    return f"Card Jungle daily, {game_named(model.game).title}, {model.day}: {', '.join(parts)}"


class DailyPanel(Zone[DailyModel]):
    """The body of the daily deal's page: a tab for each game, the calendar and the selected deal.

    A click target is either a game's name or a date.
    """

    def draw(self, canvas: Canvas, model: DailyModel) -> None:
        """Draw a tab for each game, the calendar of daily deals, and the selected day's deal."""
        draw_backdrop(canvas)
        across = max(0, canvas.width - _MAX_WIDTH) // 2 + 2 * (canvas.width > 100)
        down = max(0, canvas.height - _MAX_HEIGHT) // 2 + (canvas.height > 26)
        area = canvas.area.shrink((down, across, down, across))
        tabs, area = area.split_horizontal(1 + bool(down))
        draw_tabs(
            canvas,
            tabs,
            {game: game_named(game).title for game in games_with_daily_deals()},
            model.game,
        )
        month, table = area.split_vertical(7 * max(4, area.width // 16) + 4)
        _draw_month(canvas, month, model)
        _draw_deal(canvas, table.shrink((0, 0, 0, 1)), model)


def _draw_month(canvas: Canvas, frame: Region, model: DailyModel) -> None:
    """Draw the selected month's calendar, with the player's streak of days below it."""
    area = draw_panel(canvas, frame, f"{model.day:%B %Y}").shrink((0, 1, 0, 1))
    weeks = Calendar().monthdayscalendar(model.day.year, model.day.month)
    width, height = area.width // 7, max(1, (area.height - 6) // len(weeks))
    for column, name in enumerate(_WEEKDAYS):
        canvas.text(area.x + column * width, area.y, name[: 2 + (width > 4)], "muted")
    for row, week in enumerate(weeks):
        for column, number in enumerate(week):
            if number:  # The days of other months are 0.
                day = model.day.replace(day=number)
                x, y = area.x + column * width, area.y + 1 + row * height
                _draw_day(canvas, Region(x, y, width - 1, max(1, height - 1)), day, model)
    now, best = streak(model.days, model.today), best_streak(model.days)
    spans = [(f"Streak: {count(now, 'day')}", "accent bold"), (f"   best {best}", "muted")]
    canvas.spans(area.x, area.bottom - 4, spans)
    marks = [(f"{mark} {word.lower()}  ", ink) for word, (mark, ink) in _MARKS.items()]
    canvas.spans(area.x, area.bottom - 3, marks)
    rule = "Play a deal out on its day, won or lost, to keep it up."
    canvas.paragraph(area.shrink((area.height - 2, 0, 0, 0)), rule, "muted")


def _draw_day(canvas: Canvas, area: Region, day: date, model: DailyModel) -> None:
    """Draw one day of the calendar, marked with the result of the player's attempt on that day."""
    attempt = model.days.get(day, Day()).attempt
    mark, ink = _MARKS[_result_word(attempt)] if attempt else ("", "")
    if day <= model.today:
        canvas.clickable(area, day)
        canvas.paint_over(area, mix(ink, "surface", 0.7) if attempt else "panel")
    if day == model.day:
        canvas.fill(area, "accent reverse")
        canvas.point_at(area.x, area.y)
    style = "accent bold reverse" if day == model.day else "line" if day > model.today else ""
    number = f"{style} bold underline" if day == model.today else style
    canvas.text(area.x, area.y, f"{day.day:>2}", number)
    if mark:
        canvas.text(area.right - 1, area.y, mark, style or f"{ink} bold")
    if attempt and attempt.grade and area.height > 1 and area.width >= 8:
        canvas.centre(area, area.height - 1, printable(attempt.grade), style)


def _draw_deal(canvas: Canvas, frame: Region, model: DailyModel) -> None:
    """Draw the panel that describes the selected day's deal and its results."""
    day, deal = model.day, model.deal
    title = f"{_WEEKDAYS[day.weekday()]} {day.day} {day:%B}" + ", today" * (day == model.today)
    area = draw_panel(canvas, frame, title).shrink((0, 1, 0, 1))
    if deal is None:
        canvas.paragraph(area, model.deal_error, "warn")
        return
    blocks = [
        [(deal.title, "accent bold"), (_describe_table(model.game, deal), "")],
        _result_paragraphs(model),
    ]
    needed = sum(len(wrap(text, area.width)) for block in blocks for text, _ in block) + 2
    y, rows = area.y, min(28, area.height - needed - (area.height > 24))
    if canvas.pictures and rows >= 5:
        _draw_players(canvas, Region(frame.x, y, frame.width, rows), model, deal)
        y += rows + 1
    for block in blocks:
        for text, ink in block:
            y = canvas.paragraph(Region(area.x, y, area.width, area.bottom - y), text, ink)
        y += 1


def _draw_players(canvas: Canvas, area: Region, model: DailyModel, deal: Deal) -> None:
    """Draw the faces of the player and the opponents, in moods that suit the result."""
    mine, theirs = _MOODS[_result_word(model.result)] if model.result else (CALM, CALM)
    portrait, (_, *rivals) = ui_for(model.game).portrait, deal.setup.names
    room = area.width // (1 + len(rivals)) - 1, min(_MAX_FACE_ROWS, area.height)
    faces = [portrait(name, deal.decks[-1].data, theirs, *room) for name in rivals]
    draw_line_up(canvas, area, [portrait("", deal.decks[0].data, mine, *room), *faces])


def _describe_table(game: str, deal: Deal) -> str:
    """Return a sentence that names the deal's decks and the levels of its opponents."""
    bots = [player.bot for player in deal.setup.players if player.bot]
    levels = listed(dict.fromkeys(bot.level.title() for bot in bots))
    if len(deal.decks) == 1:
        wins = deal.game.wins_to_take(deal.setup.options)
        match = f" First to {wins} wins." * (wins > 1)
        return f"{deal.decks[0].name}, with {count(len(bots), 'opponent')} at {levels}.{match}"
    mine, theirs = deal.decks
    speed = f" and {bots[0].speed:.1f} s a card" * game_named(game).real_time
    return f"You are {mine.name}, against {theirs.name} at {levels}{speed}."


def _result_paragraphs(model: DailyModel) -> list[tuple[str, str]]:
    """Return (text, colour) pairs that give the selected day's results, or else say how to play."""
    if model.can_play_attempt:
        begun = "Your attempt is under way." if model.is_under_way else "Your first attempt counts."
        terms = "It is rated: there are no hints or undo, and abandoning it is a loss."
        if not model.is_rated:
            terms = (
                "It has no hints or undo, and is not rated, as you have met this deal by its code."
            )
        return [(f"{begun} {terms} Then see how Expert fares in your seat.", "cyan")]
    if not model.result:
        return [("The day has passed, so this deal is practice.", "cyan")]
    lines = []
    for who, result in (
        ("You", model.day_results.attempt),
        ("In practice, you", model.day_results.retry),
    ):
        if result:
            lines.append((f"{who} {_describe_ending(result)}", "bold"))
            lines += _grade_paragraphs(result, model.grade_error)
    if model.expert:
        slowly = " and at a person's speed" * game_named(model.game).real_time
        return [*lines, (f"In your seat{slowly}, Expert {_describe_ending(model.expert)}", "cyan")]
    if model.expert_error:
        return [*lines, (printable(f"Expert cannot play it: {model.expert_error}."), "warn")]
    return [*lines, ("Expert is playing the same cards and dice…", "muted")]


def _describe_ending(result: GameResult) -> str:
    """Return the end of a sentence on a result, such as "won after 30 moves (...)."."""
    return f"{_result_word(result).lower()} {printable(result.progress)}."


def _grade_paragraphs(result: GameResult, error: str) -> list[tuple[str, str]]:
    """Return the coach's grade for a game as (text, colour) pairs, or [] if it gave none.

    `error` is the reason that the grading failed, if it did.
    """
    if result.grade is None and error:
        return [(printable(f"No grade: {error}."), "warn")]
    if result.grade is None:
        return [("The coach is grading it…", "muted")]
    if result.grade not in GRADES:
        return []
    rank = f"{ordinal(GRADES.index(result.grade) + 1)} of {len(GRADES)} grades"
    return [(f"Play: {result.grade}, {rank}.", GRADE_INKS[result.grade])]
