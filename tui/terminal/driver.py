"""Adapts Textual's drivers, which mishandle some keys, job control and the loss of a server."""

import sys
from contextlib import suppress

from textual.app import App
from textual.driver import Driver

from tui.terminal.capabilities import is_connected, is_served
from tui.terminal.key_parser import install_key_parser, replace_kitty_flags


def install_driver(app: App[None]) -> None:
    """Make the app use our key parser and our driver, unless TEXTUAL_DRIVER names another."""
    usual, ours = _browser_drivers() if is_served() else _terminal_drivers()
    if app.driver_class is usual:
        app.driver_class = ours


def _browser_drivers() -> tuple[type[Driver], type[Driver]]:
    """Return Textual's driver for `textual serve`, and our version of it."""
    from textual.drivers.web_driver import WebDriver
    from textual.messages import ExitApp

    install_key_parser(WebDriver.__module__)

    class ServedDriver(WebDriver):
        """A driver that ends the app if the server is killed. Textual's would run for ever."""

        def run_input_thread(self) -> None:
            super().run_input_thread()
            if not self.exit_event.is_set():
                self.send_message(ExitApp())

        def write(self, data: str) -> None:
            with suppress(OSError):
                super().write(data)

        def write_meta(self, data: dict[str, object]) -> None:
            with suppress(OSError):
                super().write_meta(data)

    return WebDriver, ServedDriver


def _terminal_drivers() -> tuple[type[Driver], type[Driver]]:
    """Return Textual's driver for this system's terminals, and our version of it."""
    if sys.platform == "win32":
        from textual.drivers.windows_driver import WindowsDriver

        install_key_parser("textual.drivers.win32")

        class ConsoleDriver(WindowsDriver):
            def write(self, data: str) -> None:
                super().write(replace_kitty_flags(data))

        return WindowsDriver, ConsoleDriver
    else:  # noqa: RET505 (mypy skips this branch when it checks for Windows.)
        from textual.drivers.linux_driver import LinuxDriver

        from tui.terminal.job_control import JobControlDriver

        install_key_parser(LinuxDriver.__module__)

        class TolerantDriver(JobControlDriver):
            def write(self, data: str) -> None:
                super().write(replace_kitty_flags(data))

            def run_input_thread(self) -> None:
                """Read keys, and go on after bytes that are not UTF-8, such as é in Latin-1."""
                while not self.exit_event.is_set() and is_connected():
                    with suppress(UnicodeDecodeError, OSError):
                        super().run_input_thread()

        return LinuxDriver, TolerantDriver
