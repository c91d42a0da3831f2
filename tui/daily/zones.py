"""The calendar, and beside it the chosen day's table and results."""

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
_WIDEST, _TALLEST, _TALLEST_FACE = 180, 46, 15


class DailyModel(NamedTuple):
    game: str
    today: date
    day: date
    days: Days
    deal: Deal | None
    trouble: str = ""
    """Why there is no deal."""
    expert: GameResult | None = None

    @property
    def known(self) -> Day:
        return self.days.get(self.day, Day())

    @property
    def result(self) -> GameResult | None:
        return self.known.attempt or self.known.retry

    @property
    def is_under_way(self) -> bool:
        return self.known.is_begun and not self.known.attempt

    @property
    def counts(self) -> bool:
        """Whether playing now is the attempt that counts."""
        return self.is_under_way or (self.day == self.today and not self.known.is_begun)


def verdict(result: GameResult) -> str:
    return "Won" if result.score == 1 else "Drew" if result.score else "Lost"


def result_line(model: DailyModel) -> str:
    """To pass on. It tells of no card, move or length."""
    result, expert = model.result, model.expert
    assert result is not None
    parts = [verdict(result) + ("" if model.known.attempt else " in practice")]
    parts += [f"{result.grade} play"] if result.grade else []
    parts += [f"Expert {verdict(expert).lower()}"] if expert else []
    parts += [f"streak {streak(model.days, model.day)}"] if model.known.attempt else []
    return f"Card Jungle daily, {game_named(model.game).title}, {model.day}: {', '.join(parts)}"


class DailyPanel(Zone[DailyModel]):
    """A click gives a game's name, or a date."""

    def draw(self, canvas: Canvas, model: DailyModel) -> None:
        draw_backdrop(canvas)
        across = max(0, canvas.width - _WIDEST) // 2 + 2 * (canvas.width > 100)
        down = max(0, canvas.height - _TALLEST) // 2 + (canvas.height > 26)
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
        _draw_table(canvas, table.shrink((0, 0, 0, 1)), model)


def _draw_month(canvas: Canvas, frame: Region, model: DailyModel) -> None:
    area = draw_panel(canvas, frame, f"{model.day:%B %Y}").shrink((0, 1, 0, 1))
    weeks = Calendar().monthdatescalendar(model.day.year, model.day.month)
    width, height = area.width // 7, max(1, (area.height - 6) // len(weeks))
    for column, name in enumerate(_WEEKDAYS):
        canvas.text(area.x + column * width, area.y, name[: 2 + (width > 4)], "muted")
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            if day.month == model.day.month:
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
    attempt = model.days.get(day, Day()).attempt
    mark, ink = _MARKS[verdict(attempt)] if attempt else ("", "")
    if day <= model.today:
        canvas.clickable(area, day)
        canvas.wash(area, mix(ink, "surface", 0.7) if attempt else "panel")
    if day == model.day:
        canvas.fill(area, "accent reverse")
    style = "accent bold reverse" if day == model.day else "line" if day > model.today else ""
    number = f"{style} bold underline" if day == model.today else style
    canvas.text(area.x, area.y, f"{day.day:>2}", number)
    if mark:
        canvas.text(area.right - 1, area.y, mark, style or f"{ink} bold")
    if attempt and attempt.grade and area.height > 1 and area.width >= 8:
        canvas.centre(area, area.height - 1, printable(attempt.grade), style)


def _draw_table(canvas: Canvas, frame: Region, model: DailyModel) -> None:
    day, deal = model.day, model.deal
    title = f"{_WEEKDAYS[day.weekday()]} {day.day} {day:%B}" + ", today" * (day == model.today)
    area = draw_panel(canvas, frame, title).shrink((0, 1, 0, 1))
    if deal is None:
        canvas.paragraph(area, model.trouble, "warn")
        return
    blocks = [
        [(deal.title, "accent bold"), (_table_in_words(model.game, deal), "")],
        _results(model),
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
    mine, theirs = _MOODS[verdict(model.result)] if model.result else (CALM, CALM)
    portrait, (_, *rivals) = ui_for(model.game).portrait, deal.setup.names
    room = area.width // (1 + len(rivals)) - 1, min(_TALLEST_FACE, area.height)
    faces = [portrait(name, deal.decks[-1].data, theirs, *room) for name in rivals]
    draw_line_up(canvas, area, [portrait("", deal.decks[0].data, mine, *room), *faces])


def _table_in_words(game: str, deal: Deal) -> str:
    bots = [player.bot for player in deal.setup.players if player.bot]
    levels = listed(dict.fromkeys(bot.level.title() for bot in bots))
    if len(deal.decks) == 1:
        return f"{deal.decks[0].name}, with {count(len(bots), 'opponent')} at {levels}."
    mine, theirs = deal.decks
    speed = f" and {bots[0].speed:.1f} s a card" * game_named(game).real_time
    return f"You are {mine.name}, against {theirs.name} at {levels}{speed}."


def _results(model: DailyModel) -> list[tuple[str, str]]:
    if model.counts:
        begun = "Your attempt is under way." if model.is_under_way else "Your first attempt counts."
        return [
            (f"{begun} It has no hints or undo. Then see how Expert fares in your seat.", "cyan")
        ]
    if not model.result:
        return [("The day has passed, so this deal is practice.", "cyan")]
    lines = []
    for who, result in (("You", model.known.attempt), ("In practice, you", model.known.retry)):
        if result:
            lines.append((f"{who} {_ending(result)}", "bold"))
            lines += _graded(result)
    if model.expert:
        slowly = " and at a person's speed" * game_named(model.game).real_time
        return [*lines, (f"In your seat{slowly}, Expert {_ending(model.expert)}", "cyan")]
    return [*lines, ("Expert is playing the same cards and dice…", "muted")]


def _ending(result: GameResult) -> str:
    return f"{verdict(result).lower()} {printable(result.progress)}."


def _graded(result: GameResult) -> list[tuple[str, str]]:
    if result.grade is None:
        return [("The coach is grading it…", "muted")]
    if result.grade not in GRADES:
        return []
    rank = f"{ordinal(GRADES.index(result.grade) + 1)} of {len(GRADES)} grades"
    return [(f"Play: {result.grade}, {rank}.", GRADE_INKS[result.grade])]
