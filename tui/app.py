"""The Textual app: it holds the settings and the game in play, and moves between screens."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from engine.text import printable
from saves.record import Record
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tui.drawing.ascii import AsciiFilter
from tui.drawing.cells import elide
from tui.drawing.palette import palette_for
from tui.play.clock import PlayTime
from tui.play.destinations import Destination
from tui.screens.too_small import TooSmallPage, is_big_enough
from tui.terminal.display import TerminalApp
from tui.terminal.glyphs import SHOWABLE_WIDTH_CLASSES, WIDTH_QUERY, TerminalGlyphs

if TYPE_CHECKING:  # These are lower layers, but are too slow to import before the first frame.
    from tui.play.modes.mode import Mode
    from tui.play.session import AnySession
    from tui.play.study import Study
    from tui.play.unsaved import Unsaved
    from tui.play.worker import SearchWorker

_NO_COLOUR = NoColor()
_ASCII = {glyphs: AsciiFilter(*kept) for glyphs, kept in SHOWABLE_WIDTH_CLASSES.items()}
_RETRY_SECONDS = 2.0
_TOAST_ROOM = 34, 9  # A notice has this many columns and lines in the smallest window.


class CardJungle(TerminalApp, inherit_bindings=False):
    """The application, which every page reaches through the `Host` protocol.

    Modules that the home page does not need are imported late, to keep the first frame quick.
    """

    TITLE = "Card Jungle"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding("ctrl+l", "repaint", show=False, priority=True),
        Binding("f2", "switch_drawing", show=False, priority=True),
    ]

    def __init__(
        self,
        opening: "Callable[[CardJungle], None] | None" = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """Create the app.

        `opening` is called at start-up to show a first screen other than the home page. `now` is
        the source of time, in seconds, for games and key presses.
        """
        super().__init__(now)
        self.store = Store()
        self.session: AnySession | None = None
        self.save_error: str | None = None
        """The reason that a game could not be saved as the app ended, if any."""
        self._play_time = PlayTime(now)
        self._opening = opening
        self._settings_file = SettingsFile(self.store)
        self._settings_notice: str | None = None
        self._is_copy_notice_last = False
        self._usual_motion = self.animation_level
        self._glyphs = TerminalGlyphs()
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self._settings_file.current

    @cached_property
    def worker(self) -> "SearchWorker":
        """The process that runs the bots' searches and the coach's jobs."""
        from tui.play.worker import SearchWorker

        return SearchWorker(self.warn)

    @cached_property
    def study(self) -> "Study":
        """The coach's background review of the player's finished games."""
        from tui.play.study import Study

        spawn = partial(self.run_worker, group="study", exclusive=True)
        return Study(self.store, self.worker, lambda: self.session is not None, cast(Any, spawn))

    @cached_property
    def unsaved(self) -> "Unsaved":
        """The games and results that could not be written yet, which are tried again regularly."""
        from tui.play.unsaved import Unsaved

        return Unsaved(self.store)

    def on_mount(self) -> None:
        """Start watching the terminal, warn of bad settings, and show the first page or game."""
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        self._stop_time_when_suspended()
        self._ask_glyph_width()
        self._warn_about_settings()
        self.set_interval(_RETRY_SECONDS, self._retry_writing)
        if self._opening:
            self._opening(self)
        else:
            self.go_home()

    async def on_unmount(self) -> None:
        """Stop the process that runs the bots' searches, if there is one, as the app exits."""
        if "worker" in vars(self):  # Reading the cached property would create a worker.
            await self.worker.close()

    def warn(self, text: str) -> None:
        self._is_copy_notice_last = False
        self.notify(
            elide(printable(text), *_TOAST_ROOM), severity="warning", timeout=8, markup=False
        )

    def copy(self, text: str) -> None:
        from tui.terminal.clipboard import copy_through_tmux

        self.copy_to_clipboard(text)
        # A terminal never says whether it has taken the text.
        outcome = "Copied, if your terminal allows it"
        if copy_through_tmux(text):
            outcome = "Copied in tmux, and to the clipboard if your terminal allows it"
        self.clear_notifications()
        self.notify(f"{outcome}:\n{text}", timeout=15, markup=False)
        self._is_copy_notice_last = True

    # Moving between screens

    def go_home(self, *on_top: Screen[Any]) -> None:
        """Close the game and every screen, then show the home page with `on_top` over it."""
        from tui.screens.home import HomePage  # The first frame of `play` does not need it.

        self.close_session()
        self.show_over(self.screen_stack[0], HomePage(), *on_top)

    def go(self, destination: Destination) -> None:
        """Show the page or the game that the destination names."""
        from tui.navigation import go

        if self._is_copy_notice_last:  # It is about the screen that is being left.
            self._is_copy_notice_last = False
            self.clear_notifications()
        go(self, destination)

    def open_game(self, record: Record, mode: "Mode | None" = None) -> None:
        """Show the game in `record` for play, replacing whatever is on screen.

        `mode` is needed only for a game whose record does not tell it, such as a tutorial.
        """
        from tui.catalog import ui_for
        from tui.play.session import Session

        self.close_session()
        self.session = Session(record, self.store, self.worker, self._play_time.now, mode)
        self.show_over(self.screen_stack[0], ui_for(record.match.game.name).screen(self.session))

    def close_session(self) -> None:
        """Save the game being played, if there is one, and release its file."""
        session, self.session = self.session, None
        if session and (cause := self.unsaved.leave(session)) and self.is_running:
            self.warn(f"That game is not saved yet. It is tried again until you quit: {cause}")

    def finish_saving(self) -> None:
        """Close the game, make a last try at all that is unwritten, and set `save_error`."""
        self.close_session()
        self._settings_file.flush()
        if "unsaved" in vars(self):  # Reading the cached property would import a game's modules.
            self.save_error = self.unsaved.close() or self.save_error

    def _retry_writing(self) -> None:
        """Try again to write any game or result that the disk has refused."""
        if "unsaved" in vars(self):
            self.unsaved.retry()

    def show_over(self, beneath: Screen[Any], *screens: Screen[Any]) -> None:
        """Close the screens that lie on top of `beneath`, and show `screens` there instead."""
        with self.batch_update():
            while len(self.screen_stack) > 1 and self.screen is not beneath:
                self.pop_screen()
            for screen in screens:
                self.push_screen(screen)

    # Settings and the terminal

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        before = self.palette, self.settings.drawing
        self._settings_file.update(change)
        self._apply_settings()
        self._warn_about_settings()
        if (self.palette, self.settings.drawing) != before:
            self._ask_glyph_width()
            self.action_repaint()

    def _apply_settings(self) -> None:
        """Set the app's colour theme and amount of animation from the player's settings."""
        settings = self.settings
        self.palette = palette_for(
            settings.theme, self._has_few_colours, self.console.color_system == "256"
        )
        self.register_theme(self.palette.theme())
        self.theme = self.palette.name
        self.animation_level = "none" if settings.reduced_motion else self._usual_motion

    @property
    def _has_few_colours(self) -> bool:
        """Whether the terminal has only the 16 standard colours."""
        return self.console.color_system in ("standard", "windows")

    @property
    def shows_pictures(self) -> bool:
        """Whether pixel art is drawn. It is not in ASCII, or with few colours or none."""
        in_ascii = self._glyphs.for_setting(self.settings.drawing) in _ASCII
        return not (in_ascii or self.no_color or self._has_few_colours)

    def _warn_about_settings(self) -> None:
        """Warn of a problem with the settings file, unless that warning was the last one shown."""
        notice = self._settings_file.notice
        if notice and notice != self._settings_notice:
            self.warn(notice)
        self._settings_notice = notice

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual handles NO_COLOR by using shades of grey, which still need colour codes.
        filters = [_NO_COLOUR] if self.no_color else super().get_line_filters()
        ascii_filter = _ASCII.get(self._glyphs.for_setting(self.settings.drawing))
        return [*filters, ascii_filter] if ascii_filter else filters

    def _ask_glyph_width(self) -> None:
        """Ask the terminal how wide it draws symbols, to choose between Unicode and ASCII."""
        if self._glyphs.needs_query and self.settings.drawing == "auto":
            self.write_to_terminal(WIDTH_QUERY)

    def on_cursor_position(self, cursor: events.CursorPosition) -> None:
        """Use the terminal's report of its cursor to tell how wide it draws symbols.

        Redraw everything if that changes which characters can be used.
        """
        if self._glyphs.record_answer(cursor):
            self.action_repaint()

    def action_switch_drawing(self) -> None:
        """Switch between drawing in Unicode and drawing in ASCII."""
        drawing = self._glyphs.toggled_setting(self.settings.drawing)
        self.change_settings(lambda old: replace(old, drawing=drawing))
        self.clear_notifications()
        name = "ASCII" if self._glyphs.for_setting(drawing) in _ASCII else "Unicode"
        self.notify(f"Drawing in {name}. F2 switches back.")

    def _stop_time_when_suspended(self) -> None:
        """Arrange for the games' clocks to stand still while the app is suspended or frozen."""
        play_time = self._play_time
        self.app_suspend_signal.subscribe(self, lambda _: play_time.stop(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: play_time.start(), immediate=True)
        if not self.is_headless:  # A test's clock jumps, which would look like a stall.
            self.call_after_refresh(
                self.run_worker, partial(play_time.watch, self._pause_after_stall)
            )

    def _pause_after_stall(self) -> None:
        """Treat a freeze of the process as a suspend and a resume, so a real-time game pauses."""
        self.app_suspend_signal.publish(self)
        self.app_resume_signal.publish(self)

    def action_repaint(self) -> None:
        """Redraw every widget of every open screen."""
        self.forget_frame()
        for screen in self.screen_stack:
            for widget in (screen, *screen.query("*")):
                widget.refresh()
                # Pictures may have come or gone, which changes the room that each zone needs.
                if size_zones := getattr(widget, "size_zones", None):
                    size_zones(widget.size)

    def on_resize(self, event: events.Resize) -> None:
        """Show or remove the notice that the terminal is too small, to suit its new size."""
        self.call_later(self._check_size)

    def _check_size(self) -> None:
        """Cover the screen with a notice while the terminal is too small, and only then."""
        if len(self.screen_stack) < 2:
            return
        covered = isinstance(self.screen, TooSmallPage)
        if covered and is_big_enough(self.size):
            self.pop_screen()
        elif not covered and not is_big_enough(self.size):
            self.push_screen(TooSmallPage())
