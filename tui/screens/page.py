"""The bases of every screen: pages, pages with a menu, and dialogs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, cast

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Paragraph, Title, Words
from tui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tui.app import CardJungle


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS = [key("escape", "back", "back")]
    if TYPE_CHECKING:
        app = getters.app(CardJungle)

    def in_key_bar(self, action: str) -> bool:
        """False for a key that is listened to only so as to say why it does nothing."""
        return True

    def spawn(self, job: Callable[[], Awaitable[None]]) -> None:
        """Runs a job in a Textual worker, until it is done or the screen closes."""

        async def work() -> None:
            await job()

        self.run_worker(cast(Any, work))

    def action_back(self) -> None:
        if self.is_active:  # A second click may arrive after the first has closed it.
            self.app.pop_screen()


class MenuPage(Page):
    """A title, a menu made afresh from `items` after every change, and a line of help."""

    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "move", "↑↓"),
        key("pageup", "move(-10)"),
        key("pagedown", "move(10)"),
        key("home", "move(-1000000)"),
        key("end", "move(1000000)"),
        key("left", "turn(-1)"),
        key("right", "turn(1)", "change", "←→"),
        key("enter,space", "choose", "choose"),
    ]

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.heading = title
        self.menu = Menu()
        self.help = Paragraph(id="help")

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Title(self.heading)
        with Vertical(id="page"):
            with Horizontal(id="body"):
                yield self.menu
                yield from self.compose_beside()
            yield self.help
        yield KeyBar()

    def compose_beside(self) -> ComposeResult:
        yield from ()

    def update(self) -> None:
        self.menu.show(self.items())
        self.explain()

    def explain(self) -> None:
        self.help.show(Words(self.menu.current.help if self.menu.current else "", "muted"))
        self.refresh_bindings()

    def on_mount(self) -> None:
        self.update()

    def on_screen_resume(self) -> None:
        self.update()

    def on_menu_changed(self) -> None:
        self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        item = self.menu.current
        if action == "turn":
            return bool(item and item.enabled and item.turn)
        if action == "choose":
            return bool(item and item.enabled and not item.is_heading)
        return True

    def action_move(self, rows: int) -> None:
        self.menu.move(rows)
        self.explain()

    def action_turn(self, step: int) -> None:
        self.menu.use(step)
        self.update()

    def action_choose(self) -> None:
        self.action_turn(0)
