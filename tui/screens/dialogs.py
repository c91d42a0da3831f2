"""Dialogs that ask the player a short question, on top of the current screen."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from engine.errors import CardJungleError
from engine.text import printable
from tui.drawing.cells import elide, wrap
from tui.screens.menu_page import MenuPage
from tui.screens.overlay import OverlayPage
from tui.terminal.key_gate import WhenHeld
from tui.terminal.layouts import Keypress
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.menu import MenuItem

_TEXT_WIDTH, _TEXT_LINES = 58, 8

Value = TypeVar("Value")


def sized_paragraph(text: str, ink: str = "", id: str | None = None) -> Paragraph:
    """Return a paragraph that is cut to fit a dialog, and is exactly as tall as its text."""
    text = elide(text, _TEXT_WIDTH, _TEXT_LINES)
    paragraph = Paragraph(InkedText(text, ink), id=id)
    paragraph.styles.height = len(wrap(text, _TEXT_WIDTH))
    return paragraph


class Dialog(MenuPage, OverlayPage):
    """Shows some text and a menu. It closes before acting on a choice; Escape chooses nothing."""

    DEFAULT_CLASSES = "dialog"

    def __init__(self, title: str, text: str, options: Sequence[MenuItem]) -> None:
        super().__init__(title)
        self._paragraph = Paragraph()
        self._options: list[MenuItem] = []
        self.set_contents(text, options)

    def set_contents(self, text: str, options: Sequence[MenuItem], spare_lines: int = 0) -> None:
        """Set the dialog's text and menu, and keep `spare_lines` free for text that is to come."""
        text = elide(text, _TEXT_WIDTH, _TEXT_LINES)
        self._paragraph.show(InkedText(text))
        self._paragraph.styles.height = len(wrap(text, _TEXT_WIDTH)) + spare_lines
        self._options = [replace(item, choose=partial(self._close_then, item)) for item in options]
        self.menu.styles.height = len(options)

    def items(self) -> Sequence[MenuItem]:
        return self._options

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            yield from self.compose_heading()
            if self._paragraph.shown != InkedText(""):
                yield self._paragraph
            yield self.menu
            yield from self.compose_foot()
        yield KeyBar()

    def compose_foot(self) -> ComposeResult:
        yield from ()

    def compose_heading(self) -> ComposeResult:
        """Yield the widgets at the top of the dialog. By default, that is only the title."""
        yield sized_paragraph(self.heading, "accent bold")

    def _close_then(self, item: MenuItem) -> None:
        """Close the dialog, and then do what the chosen menu item does."""
        if self.is_active:
            self.action_back()
            if item.choose:
                item.choose()


def confirm(title: str, text: str, yes: str, then: Callable[[], object], no: str) -> Dialog:
    """Return a yes-or-no dialog, with those two labels, that calls `then` on yes.

    No comes first, so that a key pressed twice destroys nothing.
    """
    return Dialog(title, text, [MenuItem(no), MenuItem(yes, choose=then)])


class TextPrompt(OverlayPage):
    """Asks for a line of text, and passes it to a callback unless the player cancels."""

    TAKES_TEXT = True
    DEFAULT_CLASSES = "dialog"
    BINDINGS = [key("enter", "accept", "accept"), key("escape", "back", "cancel")]

    def __init__(self, title: str, text: str, then: Callable[[str], object]) -> None:
        """Create the prompt, with `text` already typed. `then` is called with the accepted text."""
        super().__init__()
        self._heading = title
        self._input = Input(printable(text), max_length=500)
        self._input.cursor_blink = False
        self._then = then

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            yield sized_paragraph(self._heading, "accent bold")
            yield self._input
        yield KeyBar()

    def on_mount(self) -> None:
        """Focus the text box, so that the player can type at once."""
        self.set_focus(self._input)

    def when_held(self, press: Keypress) -> WhenHeld:
        return WhenHeld.ACTS_ONCE if press.name in ("enter", "escape") else WhenHeld.REPEATS

    async def take_key(self, press: Keypress) -> bool:
        """Apply a key to the text field at once, and return whether the key was used.

        If a letter were posted to the field as a message, the next key could overtake it.
        """
        caught_up = asyncio.Event()
        if self._input.call_later(caught_up.set):  # A paste may be in the field's queue.
            await caught_up.wait()
        if press.typed:
            self._input.replace(press.typed, *self._input.selection)
            return True
        bound = self.active_bindings.get(press.name)
        if bound and bound.node is self._input:
            return await self.app.run_action(bound.binding.action, self._input)
        return False

    def action_accept(self) -> None:
        if self.is_active and (text := printable(self._input.value)):
            self._accept(text)

    def _accept(self, text: str) -> None:
        """Close the prompt, and pass the text on."""
        self.action_back()
        self._then(text)


class CheckedPrompt(TextPrompt):
    """Asks for text until it can be read, and says under the field why it cannot.

    Some terminals send a paste as keys, with Enter between its lines. This prompt stays open
    after such an Enter, so the rest of the paste arrives too.
    """

    def __init__(
        self, title: str, read: Callable[[str], Value], then: Callable[[Value], object]
    ) -> None:
        """Create the prompt. `read` raises `CardJungleError`, or returns the value for `then`."""

        def read_and_close(text: str) -> None:
            value = read(text)
            self.action_back()
            then(value)

        super().__init__(title, "", read_and_close)
        self._input.max_length = None

    def _accept(self, text: str) -> None:
        """Pass the text's value on, or else show why it has none."""
        try:
            self._then(text)
        except CardJungleError as error:
            cause = f"{str(error)[0].upper()}{str(error)[1:]}."
            self.query(".cause").remove()
            self.query_one("#box").mount(sized_paragraph(cause, "warn").add_class("cause"))


class PathPrompt(TextPrompt):
    """Asks for a path, in which every space and accent has to stay as it was given."""

    def __init__(self, title: str, text: str, then: Callable[[str], object]) -> None:
        super().__init__(title, text, lambda _: then(self._input.value))
        self._input.max_length = 4096
