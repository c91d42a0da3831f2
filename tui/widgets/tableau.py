"""A game's zones, laid out. The game screen and the replay viewer both show one."""

from pathlib import Path
from typing import Generic

from textual import events
from textual.widget import Widget

from engine.game import Move, View
from tui.sight import Sight

_WIDE, _TALL = 110, 31


class Tableau(Widget, Generic[Move, View]):
    """It has at least 80 by 21 cells; with room to use, its classes are `-wide` and `-tall`."""

    def show(self, sight: Sight[Move, View]) -> None:
        """Hands each zone its part."""
        raise NotImplementedError

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= _WIDE, "-wide")
        self.set_class(event.size.height >= _TALL, "-tall")


def beside(module_file: str, name: str) -> str:
    """The text of a style sheet or rule page that is packaged beside a module."""
    return Path(module_file).with_name(name).read_text("utf-8")
