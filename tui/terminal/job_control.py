"""Gives the terminal back when the app is stopped, and takes it again afterwards. POSIX only.

Textual's driver expects every SIGCONT to follow its own SIGTSTP, and stops again in the background,
where `kill` then has no effect. This one goes by the state of the terminal, whatever the signals.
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

assert sys.platform != "win32"  # Tells mypy, when it checks for Windows, to read no further.

_CHECK_SECONDS = 0.25
"""No signal tells of `fg` on a running job, or of a terminal that reads again."""


class JobControlDriver(LinuxDriver):
    """The app counts as suspended, with Textual's signals, whenever the player cannot see it."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._output = Output(sys.stderr.fileno())
        self._encoding = sys.stderr.encoding
        self._has_terminal = False
        self._modes_found: list[Any] | None = None
        self._modes_set: list[Any] | None = None
        self._stop_requested = self._continued = self._away = False
        signal.signal(signal.SIGTSTP, self._on_signal)
        signal.signal(signal.SIGCONT, self._on_signal)
        self._loop.call_later(_CHECK_SECONDS, self._keep_checking)

    def suspend_job(self) -> None:
        """Does what Ctrl+Z does in a shell: it stops the whole job, which may include `make`.

        With no shell to continue the job, the system ignores the signal and play goes on.
        """
        self._set_away(True)
        self.stop_application_mode()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._on_signal)

    def write(self, data: str) -> None:
        if self._has_terminal:
            self._output.write(data.encode(self._encoding, "replace"))

    def start_application_mode(self) -> None:
        self._has_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        super().close()  # Ends Textual's writer, which `Output` replaces.
        # Textual would put the modes back even when they have become the shell's business.
        self._modes_found, self.attrs_before = self.attrs_before, None
        self._modes_set = self._modes()
        self._has_terminal = self._modes_found is not None
        # Or touching the terminal from the background would stop the app as it tries to end.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def stop_application_mode(self) -> None:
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
        """Unlike Textual's, it keeps keys typed as the app comes back, or meant for the shell."""
        self._disable_mouse_support()
        self.exit_event.set()
        if self._key_thread:
            self._key_thread.join()
        self.exit_event.clear()
        if self._has_terminal and self._in_foreground() and not self._app.is_running:
            with suppress(termios.error):
                termios.tcflush(self.fileno, termios.TCIFLUSH)

    def close(self) -> None:
        """Textual's writer has ended already, and `Output` needs no closing."""

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self._stop_requested = number == signal.SIGTSTP
        self._continued |= number == signal.SIGCONT
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._check)

    def _keep_checking(self) -> None:
        self._loop.call_later(_CHECK_SECONDS, self._keep_checking)
        self._check()

    def _check(self) -> None:
        if not self._app.is_running:
            return
        # SIGSTOP cannot be caught, and a shell may have reset the terminal and written on it since.
        continued, self._continued = self._continued, False
        if continued or self._stop_requested or not self._in_foreground():
            self._set_away(True)
            self.stop_application_mode()
        if self._stop_requested:  # Unless SIGCONT has come meanwhile.
            os.kill(os.getpid(), signal.SIGSTOP)
            return
        if not self._has_terminal and self._in_foreground():
            self.start_application_mode()
            self._app.refresh(layout=True)
        self._set_away(not self._has_terminal or self._output.is_stuck)

    def _set_away(self, away: bool) -> None:
        app = self._app
        if away != self._away:
            self._away = away
            (app.app_suspend_signal if away else app.app_resume_signal).publish(app)

    def _restore_modes(self) -> None:
        """In the background they are the shell's, unless it has left ours in place as dash does."""
        with suppress(termios.error):
            if self._modes_found and (self._in_foreground() or self._modes() == self._modes_set):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._modes_found)

    def _modes(self) -> list[Any] | None:
        with suppress(termios.error):
            return termios.tcgetattr(self.fileno)
        return None

    def _in_foreground(self) -> bool:
        with suppress(OSError):  # A terminal that is not ours to control has no background.
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        return True
