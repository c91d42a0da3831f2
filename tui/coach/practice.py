"""The practice page: what there is to practise in each game."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from textual.app import ComposeResult

from engine.catalog import GAMES, game_named
from engine.errors import CardJungleError
from engine.modes.practice import PracticeHistory
from engine.text import count
from saves.practice import PracticeFile
from tui.coach.practice_screens import PracticeScreens
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_panel
from tui.host import Host
from tui.play.exercises import SITTING, Supply, own_errors, supply
from tui.screens.menu_page import MenuPage
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem

_POLL_SECONDS = 0.3
_HOW_IT_WORKS = (
    "You get the real table, and make one decision. Any move as good as the best is right.",
    "The positions are your own mistakes, wherever there is a clear answer. Built-in ones, "
    "from easy to hard, make up the number.",
    "One that you miss comes back after 10 minutes, then 1, 3, 7 and 21 days.",
)


class PracticePage(MenuPage):
    DEFAULT_CSS = """
    PracticePage #page #body > Menu { width: 34; }
    PracticePage.-tall #body { align-vertical: middle; }
    PracticePage #body > Picture { width: 1fr; max-width: 72; max-height: 19; margin-left: 1; }
    """

    def __init__(self) -> None:
        super().__init__("Practice")
        self._picture = Picture()
        self._supplies: dict[str, Supply] = {}
        self._standings: Mapping[str, PracticeHistory] = {}

    def compose_side_panel(self) -> ComposeResult:
        yield self._picture

    def on_mount(self) -> None:
        self.host.study.start()
        self._status = self.host.study.status
        self._poll = self.set_interval(_POLL_SECONDS, self._follow_study)

    def on_screen_resume(self) -> None:
        try:
            self._standings = PracticeFile(self.host.store).read()
        except CardJungleError as error:
            self.host.warn(str(error))

    def _follow_study(self) -> None:
        if self._status != self.host.study.status:
            self._status = self.host.study.status
            self.update()
        if not self._status:
            self._poll.pause()

    def items(self) -> Sequence[MenuItem]:
        study, name = self.host.study, self.host.settings.name
        self._supplies = {g: supply(study, g, name, self._standings, time.time()) for g in GAMES}
        return [self._item(game, found) for game, found in self._supplies.items()]

    def _item(self, game: str, found: Supply) -> MenuItem:
        title, status = game_named(game).title, self.host.study.status
        if not (exercises := found.sitting()):
            return MenuItem(
                title,
                "…" if status else "all done",
                status or "Play a game, and come back.",
                self.update,
            )
        value = f"{len(found.due)} due" if found.due else f"{len(found.own)} new" * bool(found.own)
        about = status or f"Practise {count(len(exercises), 'position')}."
        return MenuItem(
            title, value, about, lambda: PracticeScreens(self.host, exercises).show_next()
        )

    def show_help(self) -> None:
        super().show_help()
        game = list(GAMES)[self.menu.cursor]
        self._picture.show(partial(_draw_supply, game_named(game).title, self._supplies[game]))


def practise_habit(host: Host, game: str, habit: str) -> None:
    exercises = [each for error, each in own_errors(host.study, game) if error.habit == habit]
    if exercises:
        PracticeScreens(host, exercises[:SITTING]).show_next()
    else:
        host.warn("None of those positions has an answer clear enough to practise.")


def _draw_supply(title: str, found: Supply, canvas: Canvas) -> None:
    frame = canvas.area._replace(height=min(canvas.height, 19))
    area = draw_panel(canvas, frame, title).shrink((0, 1, 0, 1))
    rows = {
        "Missed before, and due": len(found.due),
        "New, from your games": len(found.own),
        "New, built in": len(found.built_in),
        _later(found.later): len(found.later),
    }
    for y, (label, number) in enumerate(rows.items(), area.y):
        canvas.text(area.x, y, label, "" if number else "muted")
        canvas.right(area.right, y, str(number), "accent bold" if number else "muted")
    y = area.y + len(rows)
    for paragraph in _HOW_IT_WORKS:
        y = canvas.paragraph(area._replace(y=y + 1, height=area.bottom - y - 1), paragraph, "muted")


def _later(dues: Sequence[float]) -> str:
    if not dues:
        return "Due later"
    minutes = ceil((min(dues) - time.time()) / 60)
    hours, days = round(minutes / 60), round(minutes / 60 / 24)
    wait = count(minutes, "minute") if minutes < 90 else count(hours, "hour")
    return f"Due later, from {wait if hours < 36 else count(days, 'day')} on"
