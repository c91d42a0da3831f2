"""The base of every screen."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from textual.screen import Screen

from tui.host import Host
from tui.widgets.bindings import key


class Page(Screen[None], inherit_bindings=False):
    """A screen that Escape closes. It reaches the rest of the app through `host`."""

    AUTO_FOCUS = ""
    BINDINGS = [key("escape", "back", "back")]

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    def spawn(self, job: Callable[[], Awaitable[None]]) -> None:
        """Runs a job in a Textual worker, until it is done or the screen closes."""

        async def work() -> None:
            await job()

        self.run_worker(cast(Any, work))

    def action_back(self) -> None:
        if self.is_active:  # A second click may arrive after the first has closed it.
            self.app.pop_screen()
