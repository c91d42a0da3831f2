"""Pages to read: a game's rules, or its cards."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget

from engine.setup import Setup
from tui.front import Front
from tui.screens.page import Page
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Title
from tui.widgets.tableau import beside


def markdown_page(module_file: str, name: str) -> Callable[[], Widget]:
    """A page from the Markdown file beside a module."""

    def page() -> Widget:
        from textual.widgets import Markdown  # Slow to import, and seldom needed.

        return Markdown(beside(module_file, name), open_links=False)

    return page


class Reader(Page):
    BINDINGS = [
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
        key("pageup", "scroll(-18)", "up", "PgUp"),
        key("pagedown,space", "scroll(18)", "down", "PgDn"),
        key("home", "scroll(-10000)"),
        key("end", "scroll(10000)"),
        key("tab,right", "leaf(1)", "next page"),
        key("shift+tab,left", "leaf(-1)"),
        key("question_mark,q", "back"),
    ]

    def __init__(self, subject: str, pages: Mapping[str, Callable[[], Widget]]) -> None:
        super().__init__()
        self._subject = subject
        self._pages = list(pages.items())
        self._open = 0

    def compose(self) -> ComposeResult:
        titles = [f"[{t}]" if n == self._open else t for n, (t, _) in enumerate(self._pages)]
        shown = "  ".join(titles) if len(titles) > 1 else self._pages[0][0]
        yield Title(f"{self._subject}  ›  {shown}")
        yield VerticalScroll(self._pages[self._open][1](), can_focus=False)
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "leaf" or len(self._pages) > 1

    def action_scroll(self, rows: int) -> None:
        for page in self.query(VerticalScroll):
            page.scroll_relative(y=rows, animate=False)

    def action_leaf(self, step: int) -> None:
        self._open = (self._open + step) % len(self._pages)
        self.refresh(recompose=True)


class RulesPage(Reader):
    def __init__(self, front: Front, setup: Setup | None = None) -> None:
        super().__init__(front.game.title, front.rule_pages(setup))
