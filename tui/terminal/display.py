"""The parts of the app that must reach into Textual's private names for output and errors."""

from typing import Any

from rich.console import RenderableType
from textual.screen import Screen
from textual.strip import Strip

from tui.terminal.keyboard import KeyboardApp
from tui.terminal.updates import trim_to_changed_cells


def rendered_lines(screen: Screen[Any]) -> list[Strip]:
    """Return a screen's lines as they would be shown, even while another screen covers it."""
    return screen._compositor.render_strips()


class TerminalApp(KeyboardApp, inherit_bindings=False):
    """A Textual app that sends only the cells that change, and keeps a crash for its caller."""

    crash: BaseException | None = None
    """The first error that nothing handled, which ended the app."""

    def write_to_terminal(self, text: str) -> None:
        """Send control codes straight to the terminal."""
        if self._driver:
            self._driver.write(text)

    def action_suspend_process(self) -> None:
        if suspend_job := getattr(self._driver, "suspend_job", None):  # Windows has no jobs.
            suspend_job()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Write a screen update to the terminal, leaving out the cells that have not changed."""
        super()._display(screen, trim_to_changed_cells(renderable))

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
