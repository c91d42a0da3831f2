"""The base of the pages that are a menu."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Backdrop, InkedText, Paragraph, Picture, Title
from tui.widgets.menu import Menu, MenuItem


class MenuPage(Page):
    """A page with a title, a menu, a picture and a line of help on the selected row."""

    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        key("up,k,shift+tab", "move(-1)"),
        key("down,j,tab", "move(1)", "move", "↑↓"),
        key("pageup", "move(-10)"),
        key("pagedown", "move(10)"),
        key("home", "move(-1000000)"),
        key("end", "move(1000000)"),
        key("left", "cycle(-1)"),
        key("right", "cycle(1)", "change", "←→"),
        key("enter,space", "choose", "choose"),
    ]

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.heading = title
        self.menu = Menu()
        self.help = Paragraph(id="help")
        self.picture = Picture()
        """The panel to the right of the menu, which is blank until a page draws in it."""

    def items(self) -> Sequence[MenuItem]:
        """Return the menu's rows. This is called again after every change."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Backdrop()
        yield Title(self.heading)
        with Vertical(id="page"):
            with Horizontal(id="body"):
                yield self.menu
                yield from self.compose_side_panel()
            yield from self.compose_foot()
        yield KeyBar()

    def compose_side_panel(self) -> ComposeResult:
        """Yield the widgets that go to the right of the menu."""
        yield self.picture

    def compose_foot(self) -> ComposeResult:
        """Yield the widgets that go below the menu."""
        yield self.help

    def update(self) -> None:
        """Rebuild the menu's rows from `items`, and refresh the line of help."""
        self.menu.show(self.items())
        self.show_help()

    def show_help(self) -> None:
        """Show the help for the selected row. A page may extend this to follow the cursor."""
        self.help.show(InkedText(self.menu.current.help if self.menu.current else "", "muted"))
        self.refresh_bindings()

    def on_mount(self) -> None:
        """Fill in the menu's rows and the line of help when the page opens."""
        self.update()

    def on_screen_resume(self) -> None:
        """Rebuild the menu's rows and the line of help when the page is on top again."""
        self.update()

    def on_menu_changed(self) -> None:
        """Rebuild the rows and the line of help after the mouse moves the cursor or uses a row."""
        self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the keys that choose a row or change its value if the selected row is disabled.

        Choosing is also off on a heading, and changing the value on a row that has no options.
        """
        item = self.menu.current
        if action == "cycle":
            return bool(item and item.enabled and item.cycle)
        if action == "choose":
            return bool(item and item.enabled and not item.is_heading)
        return True

    def action_move(self, rows: int) -> None:
        """Move the cursor that many rows down the menu, and show the new row's help."""
        self.menu.move(rows)
        self.show_help()

    def action_cycle(self, step: int) -> None:
        """Change the selected row's value by `step` options, or choose the row if `step` is 0."""
        self.menu.use(step)
        self.update()

    def action_choose(self) -> None:
        """Activate the selected row of the menu."""
        self.action_cycle(0)
