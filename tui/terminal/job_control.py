"""Gives the terminal back when the app is stopped, and takes it again afterwards. POSIX only.

Textual's driver expects every SIGCONT to follow its own SIGTSTP, and stops again in the background,
where `kill` then has no effect. This driver checks the terminal's actual state instead.
"""

import os
import signal
import sys
import termios
from contextlib import suppress
from types import FrameType
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.output import Output

assert sys.platform != "win32"  # This makes mypy skip the module when it checks for Windows.

_CHECK_SECONDS = 0.25
"""The seconds between checks that the app is in the foreground and its output is being read.

Polling is needed because no signal reports `fg` on a running job, or that a blocked terminal has
started reading again.
"""


class JobControlDriver(LinuxDriver):
    """A terminal driver that copes with Ctrl+Z, `bg`, `fg` and a terminal that stops reading.

    It publishes Textual's suspend signal whenever the player cannot see the app, and the resume
    signal afterwards.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._output = Output(sys.stderr.fileno())
        self._encoding = sys.stderr.encoding
        self._has_terminal = False
        self._original_modes: list[Any] | None = None
        self._app_modes: list[Any] | None = None
        self._stop_requested = self._continued = self._suspended = False
        signal.signal(signal.SIGTSTP, self._on_signal)
        signal.signal(signal.SIGCONT, self._on_signal)
        self._loop.call_later(_CHECK_SECONDS, self._poll_terminal)

    def suspend_job(self) -> None:
        """Restore the terminal and stop the whole job, including any `make`, as Ctrl+Z would.

        With no shell to continue the job, the system ignores the signal and play goes on.
        """
        self._set_suspended(True)
        self.stop_application_mode()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._on_signal)

    def write(self, data: str) -> None:
        """Send text to the terminal, or discard it while the shell has the terminal."""
        if self._has_terminal:
            self._output.write(data.encode(self._encoding, "replace"))

    def drain(self) -> None:
        """Wait, for a second at most, until all that was written has reached the terminal."""
        self._output.drain()

    def start_application_mode(self) -> None:
        """Take over the terminal, and remember its modes so that they can be restored."""
        self._has_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        super().close()  # This ends Textual's writer thread, which `Output` replaces.
        # Textual would restore the modes even from the background, where the shell owns them.
        self._original_modes, self.attrs_before = self.attrs_before, None
        self._app_modes = self._modes()
        self._has_terminal = self._original_modes is not None
        # These signals would stop the app if it used the terminal while exiting in the background.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def stop_application_mode(self) -> None:
        """Give the terminal back to the shell, without waiting long for one that is stuck."""
        if not self._has_terminal:
            return
        if self._output.is_stuck or not (self._output.drain() and self._output.has_room()):
            # Make room, so that a terminal that reads again finds the codes that restore it.
            self._output.discard()
            with suppress(termios.error):
                termios.tcflush(self.fileno, termios.TCOFLUSH)
        if self._mouse_pixels:  # Textual turns this on, and never off.
            self.write("\x1b[?1016l")
        super().stop_application_mode()
        self._has_terminal = False
        self._restore_modes()
        self._output.drain()

    def disable_input(self) -> None:
        """Stop reading keys, and discard unread ones only if the app is exiting in the foreground.

        Textual always discards them, even if they are meant for the shell or for the resumed app.
        """
        self._disable_mouse_support()
        self.exit_event.set()
        if self._key_thread:
            self._key_thread.join()
        self.exit_event.clear()
        if self._has_terminal and self._in_foreground() and not self._app.is_running:
            with suppress(termios.error):
                termios.tcflush(self.fileno, termios.TCIFLUSH)

    def close(self) -> None:
        """Do nothing, since Textual's writer has already ended and `Output` needs no closing."""

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Note a signal to stop or continue the app, and have the event loop act on it."""
        self._stop_requested = number == signal.SIGTSTP
        self._continued |= number == signal.SIGCONT
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._sync_with_terminal)

    def _poll_terminal(self) -> None:
        """Suspend or resume the app as it loses or regains the terminal, and check again soon."""
        self._loop.call_later(_CHECK_SECONDS, self._poll_terminal)
        self._sync_with_terminal()

    def _sync_with_terminal(self) -> None:
        """Give up the terminal in the background or when asked to stop, and retake it on `fg`."""
        if not self._app.is_running:
            return
        # SIGSTOP cannot be caught, and a shell may have reset the terminal and written on it since.
        continued, self._continued = self._continued, False
        if continued or self._stop_requested or not self._in_foreground():
            self._set_suspended(True)
            self.stop_application_mode()
        if self._stop_requested:  # A SIGCONT in the meantime cancels the request.
            os.kill(os.getpid(), signal.SIGSTOP)
            return
        if not self._has_terminal and self._in_foreground():
            self.start_application_mode()
            self._app.refresh(layout=True)
        self._set_suspended(not self._has_terminal or self._output.is_stuck)

    def _set_suspended(self, suspended: bool) -> None:
        """Tell the app that it has been suspended or resumed, if that is a change."""
        app = self._app
        if suspended != self._suspended:
            self._suspended = suspended
            (app.app_suspend_signal if suspended else app.app_resume_signal).publish(app)

    def _restore_modes(self) -> None:
        """Restore the terminal's original modes, unless the shell has since set its own.

        Most shells set their own when the app goes to the background, but dash does not.
        """
        with suppress(termios.error):
            if self._original_modes and (self._in_foreground() or self._modes() == self._app_modes):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._original_modes)

    def _modes(self) -> list[Any] | None:
        """Return the terminal's current termios attributes, or None if they cannot be read."""
        with suppress(termios.error):
            return termios.tcgetattr(self.fileno)
        return None

    def _in_foreground(self) -> bool:
        with suppress(OSError):  # A terminal that is not ours to control has no background.
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        return True
