"""Scrolling pages of text, such as a game's rules or its list of cards."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget

from engine.setup import Setup
from engine.staging import read_staging
from saves.game_data import campaign_for
from tui.game_ui import GameUI
from tui.screens.page import Page
from tui.terminal.key_gate import WhenHeld
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Backdrop, Title

if TYPE_CHECKING:
    from engine.modes.expedition.campaign import Campaign


class ReaderPage(Page):
    """Shows one of several scrolling pages. Tab turns to the next."""

    BINDINGS = [
        key("up,k", "scroll(-1)"),
        key("down,j", "scroll(1)"),
        key("pageup", "scroll(-18)", "up", "PgUp"),
        key("pagedown,space", "scroll(18)", "down", "PgDn"),
        key("home", "scroll(-10000)"),
        key("end", "scroll(10000)"),
        key("tab,right", "turn_page(1)", "next page"),
        key("shift+tab,left", "turn_page(-1)"),
        key("q", "back"),
    ]
    HELD_ACTIONS = {**Page.HELD_ACTIONS, "turn_page": WhenHeld.ACTS_ONCE}

    def __init__(self, subject: str, pages: Mapping[str, Callable[[], Widget]]) -> None:
        super().__init__()
        self._subject = subject
        self._pages = list(pages.items())
        self._page_number = 0

    def compose(self) -> ComposeResult:
        titles = [f"[{t}]" if n == self._page_number else t for n, (t, _) in enumerate(self._pages)]
        shown = "  ".join(titles) if len(titles) > 1 else self._pages[0][0]
        yield Backdrop()
        yield Title(f"{self._subject}  ›  {shown}")
        yield VerticalScroll(self._pages[self._page_number][1](), can_focus=False)
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the keys that turn the page if there is only one page."""
        return action != "turn_page" or len(self._pages) > 1

    def action_scroll(self, rows: int) -> None:
        for page in self.query(VerticalScroll):
            # Waiting for the layout lets each scroll start from where the last one ended.
            self.call_after_refresh(page.scroll_relative, y=rows, animate=False, immediate=True)

    def action_turn_page(self, step: int) -> None:
        """Show the next (1) or previous (-1) page, wrapping round."""
        self._page_number = (self._page_number + step) % len(self._pages)
        self.refresh(recompose=True)


class RulesPage(ReaderPage):
    """Shows a game's rules, for the rule set and decks of `setup` if one is given.

    At an expedition's fight, or given its `campaign`, the first page says what is different there.
    """

    BINDINGS = [key("question_mark", "back")]

    def __init__(
        self, ui: GameUI, setup: Setup | None = None, campaign: "Campaign | None" = None
    ) -> None:
        pages = ui.rule_pages(setup)
        fight = setup.options if setup and read_staging(setup.options).steps else None
        if fight or campaign:
            # An ordinary game's first frame would otherwise wait for the campaign's classes.
            from engine.modes.expedition.differences import differences

            points = differences(campaign or campaign_for(ui.game.name), fight)
            pages = {"Expedition": partial(_differences_page, points), **pages}
        super().__init__(ui.game.title, pages)


def _differences_page(points: list[str]) -> Widget:
    from tui.widgets.prose import Prose  # Rich's Markdown is slow to import.

    bullets = "\n".join(f"- {point}" for point in points)
    return Prose(f"## What is different here\n\n{bullets}\n\n`Tab` turns to the ordinary rules.")
