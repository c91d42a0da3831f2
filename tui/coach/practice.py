"""The practice page, which lists the positions that there are to practise in each game."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from engine.catalog import GAMES, game_named
from engine.errors import CardJungleError
from engine.modes.practice import PracticeHistory
from engine.text import count
from saves.practice import PracticeFile
from tui.coach.practice_screens import PracticeScreens
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_panel
from tui.host import Host
from tui.play.exercises import POSITIONS_PER_SESSION, PracticePool, own_errors, practice_pool
from tui.screens.menu_page import MenuPage
from tui.widgets.menu import MenuItem

_HOW_IT_WORKS = (
    "You get the real table, and make one decision. Any move as good as the best is right.",
    "The positions are your own mistakes, wherever there is a clear answer. Built-in ones, "
    "from easy to hard, make up the number.",
    "One that you miss comes back after 10 minutes, then 1, 3, 7 and 21 days.",
)


class PracticePage(MenuPage):
    """A menu of the games, beside a count of the practice positions that each one has."""

    DEFAULT_CSS = """
    PracticePage #page #body > Menu { width: 34; }
    PracticePage.-tall #body { align-vertical: middle; }
    PracticePage #body > Picture { width: 1fr; max-width: 72; max-height: 19; margin-left: 1; }
    """

    def __init__(self) -> None:
        super().__init__("Practice")
        self._pools: dict[str, PracticePool] = {}
        self._histories: Mapping[str, PracticeHistory] = {}

    def on_mount(self) -> None:
        """Search finished games for practice positions in the background, updating the counts."""
        self.host.study.start()
        self.spawn(partial(self.host.study.watch, self.update))

    def on_screen_resume(self) -> None:
        """Reload the player's past practice results, which may have changed on another screen."""
        try:
            self._histories = PracticeFile(self.host.store).read()
        except CardJungleError as error:
            self.host.warn(str(error))

    def items(self) -> Sequence[MenuItem]:
        study, name = self.host.study, self.host.settings.name
        self._pools = {
            g: practice_pool(study, g, name, self._histories, time.time()) for g in GAMES
        }
        return [self._item(game, pool) for game, pool in self._pools.items()]

    def _item(self, game: str, pool: PracticePool) -> MenuItem:
        """Return a game's menu row, which starts a practice session if there are positions."""
        title, status = game_named(game).title, self.host.study.status
        if not (exercises := pool.next_session()):
            return MenuItem(
                title,
                "…" if status else "all done",
                status or "Play a game, and come back.",
                self.update,
            )
        new = f"{len(pool.own)} new" if pool.own else ""
        value = f"{len(pool.due)} due" if pool.due else new
        about = status or f"Practise {count(len(exercises), 'position')}."
        return MenuItem(
            title, value, about, lambda: PracticeScreens(self.host, exercises).show_next()
        )

    def show_help(self) -> None:
        super().show_help()
        game = list(GAMES)[self.menu.cursor]
        self.picture.show(partial(_draw_pool, game_named(game).title, self._pools[game]))


def practise_habit(host: Host, game: str, habit: str) -> None:
    """Start a practice session of the positions in which the player showed that bad habit."""
    exercises = [each for error, each in own_errors(host.study, game) if error.habit == habit]
    if exercises:
        PracticeScreens(host, exercises[:POSITIONS_PER_SESSION]).show_next()
    else:
        host.warn("None of those positions has an answer clear enough to practise.")


def _draw_pool(title: str, pool: PracticePool, canvas: Canvas) -> None:
    """Draw how many practice positions of each kind a game has, and how practice works."""
    frame = canvas.area._replace(height=min(canvas.height, 19))
    area = draw_panel(canvas, frame, title).shrink((0, 1, 0, 1))
    rows = {
        "Missed before, and due": len(pool.due),
        "New, from your games": len(pool.own),
        "New, built in": len(pool.built_in),
        _due_later_label(pool.later): len(pool.later),
    }
    for y, (label, number) in enumerate(rows.items(), area.y):
        canvas.text(area.x, y, label, "" if number else "muted")
        canvas.right(area.right, y, str(number), "accent bold" if number else "muted")
    y = area.y + len(rows)
    for paragraph in _HOW_IT_WORKS:
        y = canvas.paragraph(area._replace(y=y + 1, height=area.bottom - y - 1), paragraph, "muted")


def _due_later_label(due_times: Sequence[float]) -> str:
    """Return the label for the positions that are not due yet, with the wait for the first."""
    if not due_times:
        return "Due later"
    minutes = ceil((min(due_times) - time.time()) / 60)
    hours, days = round(minutes / 60), round(minutes / 60 / 24)
    wait = count(minutes, "minute") if minutes < 90 else count(hours, "hour")
    return f"Due later, from {wait if hours < 36 else count(days, 'day')} on"
