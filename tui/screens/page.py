"""The base of every screen."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from textual.timer import Timer

from tui.host import Host
from tui.terminal.display import TerminalScreen
from tui.terminal.key_gate import WhenHeld
from tui.terminal.layouts import Keypress
from tui.widgets.bindings import key

_SHORTEST_DELAY = 0.01
DATE_CHECK_SECONDS = 1.0
"""How often a page that shows the date looks at the clock.

One timer set for midnight would be wrong after the computer had slept or its clock had been set.
"""


class Page(TerminalScreen, inherit_bindings=False):
    """A screen that Escape closes. It reaches the rest of the app through `host`."""

    AUTO_FOCUS = ""
    BINDINGS = [key("escape", "back", "back"), key("v", "hide_hand")]
    HELD_ACTIONS = {"move": WhenHeld.REPEATS, "scroll": WhenHeld.REPEATS}
    """For each action listed, whether holding its key down repeats it, or acts once or twice.

    Any other key acts once, except that the arrows and the paging keys repeat.
    """

    @property
    def host(self) -> Host:
        """The app, through which the page reaches the settings, the saves and other pages."""
        return cast(Host, self.app)

    def when_held(self, press: Keypress) -> WhenHeld:
        bound = self.working_binding(press.name)
        action = bound.action.partition("(")[0] if bound else ""
        return self.HELD_ACTIONS.get(action) or super().when_held(press)

    def spawn(self, job: Callable[[], Awaitable[None]]) -> None:
        """Run a job in the background, until it is done or the screen closes."""

        async def work() -> None:
            await job()

        self.run_worker(cast(Any, work))

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Call `callback` once, after a delay, and return the timer.

        Use this in place of `set_timer`, which never fires if the process freezes past its time.
        """

        def fire() -> None:
            timer.stop()
            self.call_next(callback)

        timer = self.set_interval(max(_SHORTEST_DELAY, seconds), fire)
        return timer

    @property
    def is_curtain_lifted(self) -> bool:
        """Whether this page shows a hand that is secret from the others at the keyboard."""
        return False

    def move_curtain(self, is_lifted: bool) -> None:
        """Show or hide that hand, if this page has a curtain."""

    @property
    def _page_with_open_hand(self) -> "Page | None":
        pages = (page for page in self.app.screen_stack if isinstance(page, Page))
        return next((page for page in pages if page.is_curtain_lifted), None)

    def action_hide_hand(self) -> None:
        """Drop a curtain that is lifted beneath this page, and close every page above it."""
        if table := self._page_with_open_hand:
            stack = self.app.screen_stack
            for page in stack[: stack.index(table) : -1]:
                cast(Page, page).action_back()
            table.move_curtain(is_lifted=False)

    def action_back(self) -> None:
        """Close this page, if it is on top."""
        if self.is_active:  # A second click may arrive after the first has closed it.
            self.app.pop_screen()
