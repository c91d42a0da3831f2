"""The parts of the app that must reach into Textual's private names for output and errors."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any, cast

from rich.console import RenderableType
from textual import events
from textual.geometry import Offset
from textual.screen import Screen
from textual.strip import Strip

from tui.terminal.compositor import FrameCompositor, FrameUpdate
from tui.terminal.frames import Frame, codes_between
from tui.terminal.key_parser import Keystroke
from tui.terminal.keyboard import KeyboardApp, KeyboardScreen

_SETTLING_SECONDS = 0.1
"""The longest that a frame waits for the layout to settle."""
_UNDISTURBED_SECONDS = 0.02
"""For how long other threads, such as the one that saves a move, wait while a key is painted."""
_ANSWERING_SECONDS = 0.1
"""For how long after a key every change is painted at once."""


def rendered_lines(screen: Screen[Any]) -> list[Strip]:
    """Return a screen's lines as they would be shown, even while another screen covers it."""
    return screen._compositor.render_strips()


class TerminalScreen(KeyboardScreen, inherit_bindings=False):
    """A screen that a `FrameCompositor` draws, once its layout has settled and with no more delay.

    Textual paints after every step of a layout, and waits a sixtieth of a second between steps.
    """

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._compositor = FrameCompositor()
        self._frame_due_since: float | None = None
        # Textual would add these after a first layout, and then style and draw everything again.
        heights = self.VERTICAL_BREAKPOINTS or []
        self._classes |= self._get_breakpoint_classes(self.app.size.height, heights)

    def request_frame(self) -> None:
        """Arrange for a frame to be painted soon."""
        if self._frame_due_since is None:
            self._frame_due_since = time.monotonic()
            asyncio.get_running_loop().call_soon(self.check_idle)  # A key may paint it sooner.

    def after_paint(self, slow_work: Callable[[], object]) -> None:
        """Call `slow_work` once the screen's next frame has reached the terminal."""

        def run() -> None:
            if drain := getattr(self.app._driver, "drain", None):  # Its thread needs the GIL.
                drain()
            slow_work()

        self.call_after_refresh(run)

    async def _invoke_and_clear_callbacks(self) -> None:
        """Hold back what was to follow the next frame for as long as that frame is put off."""
        if self._frame_due_since is None or not self.is_active or self.app._batch_count:
            await super()._invoke_and_clear_callbacks()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Keep Textual's handler, which runs next, from restyling a screen that is new."""
        event.refresh_styles &= self.stack_updates > 0
        self._frame_due_since = time.monotonic()

    async def _on_idle(self, event: events.Idle) -> None:
        """Paint at once just after a key, and otherwise leave it to Textual's timer."""
        if self._frame_due_since is not None or self._layout_required or self._dirty_widgets:
            if cast(TerminalApp, self.app).is_answering_key:
                self._on_timer_update()
            else:
                self._update_timer.resume()

    def _on_timer_update(self) -> None:
        super()._on_timer_update()
        if self._frame_due_since is not None and self.is_active and not self.app._batch_count:
            self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        """Paint a frame, unless the layout is about to change again and has not taken long."""
        if self.is_active:
            now, widgets = time.monotonic(), self._compositor.visible_widgets
            since = self._frame_due_since = self._frame_due_since or now
            is_settling = any(each._layout_required or each.message_queue_size for each in widgets)
            if is_settling and now - since < _SETTLING_SECONDS:
                asyncio.get_running_loop().call_soon(self.check_idle)  # The widgets run first.
                return
        self._frame_due_since = None
        super()._compositor_refresh()


class TerminalApp(KeyboardApp, inherit_bindings=False):
    """A Textual app that sends only the cells that change, and keeps a crash for its caller."""

    crash: BaseException | None = None
    """The first error that nothing handled, which ended the app."""
    _frame_shown: Frame | None = None
    """What the terminal shows, or None if that is not known."""

    @property
    def is_answering_key(self) -> bool:
        """Whether the player has just pressed a key, and is waiting to see what it does."""
        now, latest = time.monotonic(), self._last_keystrokes.values()
        return any(now - keystroke.time < _ANSWERING_SECONDS for keystroke in latest)

    async def _press(self, keystroke: Keystroke) -> None:
        """Paint the answer to a key before other tasks run, unless more keys are waiting."""
        screen, usual = self.screen, sys.getswitchinterval()
        sys.setswitchinterval(_UNDISTURBED_SECONDS)
        try:
            await super()._press(keystroke)
            is_next = screen.is_active and not self.message_queue_size
            if is_next and isinstance(screen, TerminalScreen):
                screen._on_timer_update()
        finally:
            sys.setswitchinterval(usual)

    def get_default_screen(self) -> Screen[Any]:
        return TerminalScreen(id="_default")

    def forget_frame(self) -> None:
        """Send the whole of the next frame, because the terminal may no longer show the last."""
        self._frame_shown = None
        if self.screen_stack:
            self.screen.refresh()

    def on_mount(self) -> None:
        """Arrange for the whole screen to be sent when the app gets the terminal back."""
        self.app_resume_signal.subscribe(self, lambda _: self.forget_frame(), immediate=True)

    def on_resize(self, event: events.Resize) -> None:
        """Send the whole screen again, since a terminal moves its text as it is resized."""
        self.forget_frame()

    def write_to_terminal(self, text: str) -> None:
        """Send control codes straight to the terminal."""
        if self._driver:
            self._driver.write(text)
            self.forget_frame()

    def action_suspend_process(self) -> None:
        if suspend_job := getattr(self._driver, "suspend_job", None):  # Windows has no jobs.
            suspend_job()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Write a frame to the terminal, leaving out the cells that it shows already."""
        if self._batch_count:
            return
        shown, self._frame_shown = self._frame_shown, None
        if isinstance(renderable, FrameUpdate):
            frame = self._frame_shown = renderable.frame
            if frame == shown:
                return
            renderable.codes = "" if self.is_headless else codes_between(shown, frame)
            if not getattr(screen, "TAKES_TEXT", False):  # A text field places the cursor itself.
                self.cursor_position = frame.cursor or Offset()
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        """Keep the first unhandled error in `crash`, and exit without printing a traceback.

        In a headless test, leave the error to Textual instead.
        """
        # Textual has no public hook for an unhandled error: it prints a traceback and exits.
        self.crash = self.crash or error
        if self.is_headless:  # This is a test, to which Textual passes the error on.
            super()._handle_exception(error)
        else:
            self.panic()  # This exits in silence, so that `launch` can write a report instead.
