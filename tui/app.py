"""The app: it holds the settings and the game in play, and moves between screens."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from engine.errors import CardJungleError
from engine.match import Match
from engine.text import printable
from saves.record import Record
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tui.catalog import front_for
from tui.drawing.ascii import AsciiFilter
from tui.drawing.palette import palette_for
from tui.screens.home import Home
from tui.screens.too_small import TooSmall, fits
from tui.terminal import has_unicode
from tui.widgets.menu import Item

if TYPE_CHECKING:
    from tui.front import Front
    from tui.session import AnySession
    from tui.worker import Worker

_ASCII, _NO_COLOUR = AsciiFilter(), NoColor()


class CardJungle(App[None], inherit_bindings=False):
    """Modules that the home screen does not need are imported late, for the first frame's sake."""

    TITLE = "Card Jungle"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding("ctrl+l", "repaint", show=False, priority=True),
    ]

    def __init__(
        self,
        opening: "Callable[[CardJungle], None] | None" = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """`opening` shows something other than the home screen; `now` is the games' clock."""
        super().__init__()
        self.store = Store()
        self.session: AnySession | None = None
        self.unsaved: str | None = None
        """Why the game last closed is not all on disk."""
        self.crash: BaseException | None = None
        self._now = now
        self._opening = opening
        self._settings_file = SettingsFile(self.store)
        self._settings_notice: str | None = None
        self._usual_motion = self.animation_level
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self._settings_file.current

    @cached_property
    def worker(self) -> "Worker":
        from tui.worker import Worker

        return Worker(self.warn)

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._mind_the_size())
        self._tell_of_settings()
        if self._opening:
            self._opening(self)
        else:
            self.go_home()

    async def on_unmount(self) -> None:
        if "worker" in vars(self):  # Asking for it would make one.
            await self.worker.close()

    def warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", timeout=8, markup=False)

    # Moving between screens

    def go_home(self, *over_it: Screen[Any]) -> None:
        self.close_session()
        self._start_over(Home(), *over_it)

    def open(self, record: Record) -> None:
        """Plays on from a record, in place of whatever was showing."""
        from tui.session import Session

        self.close_session()
        self.session = Session(record, self.store, self._now)
        self._start_over(front_for(record.match.game.name).screen(self.session))

    def teach(self, front: "Front") -> None:
        lesson = front.lesson()
        self.open(Record.new(Match(front.game, lesson.setup, lesson.seed), "tutorial"))

    def resume(self, path: Path) -> None:
        try:
            self.open(self.store.resume(path))
        except CardJungleError as error:
            self.offer_previous_copy(path, str(error))

    def offer_previous_copy(self, path: Path, problem: str, *more: Item) -> None:
        from tui.listings import headline
        from tui.screens.dialogs import Dialog

        options = [Item("Leave it"), *more]
        if previous := self.store.previous_copy(path):
            problem = f"{problem.rstrip('.')}. Its previous copy is good ({headline(previous)})."
            options.insert(0, Item("Play on from that copy", choose=partial(self._restore, path)))
        self.push_screen(Dialog("This game will not open", printable(problem), options))

    def review(self, record: Record) -> None:
        from tui.coach.review import ReviewPage

        self.push_screen(ReviewPage(record))

    def replay(self, record: Record) -> None:
        from tui.coach.replay import ReplayPage

        self.push_screen(ReplayPage(record))

    def close_session(self) -> None:
        session, self.session = self.session, None
        if session:
            self.unsaved = (
                None if session.close() else session.trouble or "the disk is not answering"
            )
            if self.unsaved and self.is_running:
                self.warn(f"That game could not be saved: {self.unsaved}")

    def _restore(self, path: Path) -> None:
        try:
            self.open(self.store.restore(path))
        except CardJungleError as error:
            self.warn(str(error))

    def _start_over(self, *screens: Screen[Any]) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                self.pop_screen()
            for screen in screens:
                self.push_screen(screen)

    # Settings and the terminal

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        before = self.palette, self._ascii
        self._settings_file.update(change)
        self._apply_settings()
        self._tell_of_settings()
        if (self.palette, self._ascii) != before:
            self.action_repaint()

    def remember(self, game: str, key: str, value: object) -> None:
        """Stores some plain data of a game's own in the settings."""
        self.change_settings(lambda old: old.remembering(game, key, value))

    def _apply_settings(self) -> None:
        settings = self.settings
        few_colours = self.console.color_system in ("standard", "windows")
        self.palette = palette_for(settings.theme, few_colours)
        self.register_theme(self.palette.theme())
        self.theme = self.palette.name
        self.animation_level = "none" if settings.reduced_motion else self._usual_motion
        self._ascii = settings.drawing == "ascii" or (
            settings.drawing == "auto" and not has_unicode()
        )

    def _tell_of_settings(self) -> None:
        notice = self._settings_file.notice
        if notice and notice != self._settings_notice:
            self.warn(notice)
        self._settings_notice = notice

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual answers NO_COLOR with shades of grey, which are colours still.
        filters = [_NO_COLOUR] if self.no_color else super().get_line_filters()
        return [*filters, _ASCII] if self._ascii else filters

    def action_repaint(self) -> None:
        for screen in self.screen_stack:
            for widget in (screen, *screen.query("*")):
                widget.refresh()

    def on_resize(self, event: events.Resize) -> None:
        self.call_later(self._mind_the_size)

    def _mind_the_size(self) -> None:
        if len(self.screen_stack) < 2:
            return
        covered = isinstance(self.screen, TooSmall)
        if covered and fits(self.size):
            self.pop_screen()
        elif not covered and not fits(self.size):
            self.push_screen(TooSmall())

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()  # Without Textual's traceback: `launch` writes a report instead.
