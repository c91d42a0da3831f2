"""Adapts Textual's terminal driver, which mishandles some keys and job control."""

import sys
from contextlib import suppress

from textual.app import App

from tui.terminal.capabilities import is_connected
from tui.terminal.key_parser import install_key_parser, replace_kitty_flags


def install_driver(app: App[None]) -> None:
    """Make the app use our key parser and, except on Windows, our terminal driver."""
    if sys.platform == "win32":
        install_key_parser("textual.drivers.win32")
    else:
        from textual.drivers.linux_driver import LinuxDriver

        from tui.terminal.job_control import JobControlDriver

        install_key_parser(LinuxDriver.__module__)

        class TolerantDriver(JobControlDriver):
            def write(self, data: str) -> None:
                super().write(replace_kitty_flags(data))

            def run_input_thread(self) -> None:
                """Read keys, and carry on after bytes that are not UTF-8, such as é in Latin-1."""
                while not self.exit_event.is_set() and is_connected():
                    with suppress(UnicodeDecodeError, OSError):
                        super().run_input_thread()

        if app.driver_class is LinuxDriver:
            app.driver_class = TolerantDriver
