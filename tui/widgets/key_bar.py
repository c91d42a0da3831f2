"""The bar that lists a screen's keys. Textual's `Footer` is too slow to update after every move."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cells import width_of
from tui.terminal.keyboard import KeyboardScreen
from tui.widgets.zone import Zone

_COMMON_ORDER = {
    "drop_curtain": 1,
    "charms": 1,
    "hint": 1,
    "undo": 2,
    "save": 3,
    "rules": 4,
    "menu": 5,
    "back": 5,
    "leave": 6,
}
"""The order in the bar of the actions that many screens have. A screen's own actions come first."""
_DROPPABLE = ("save", "leave", "rules", "charms", "undo", "hint", "drop_curtain")
"""The actions to drop, in this order, when the bar is too narrow. The Escape menu has them too."""


class ShownKey(NamedTuple):
    """One entry in the key bar: the key's name, a word or two on what it does, and its action."""

    name: str
    label: str
    action: str


class KeyBar(Zone[tuple[ShownKey, ...]]):
    """A row that lists the keys that work at the moment. Clicking an entry runs its action."""

    PAPER = "surface"

    def __init__(self, shows: Callable[[str], bool] = lambda action: True, tag: str = "") -> None:
        """Make a key bar that lists only the enabled actions for which `shows` returns True.

        `tag` is a word to show at the right-hand end, if the keys leave room for it.
        """
        super().__init__()
        self._shows, self._tag = shows, tag

    def on_mount(self) -> None:
        """Show the screen's keys, and update them whenever its bindings change."""
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.update())
        self.update()

    def update(self) -> None:
        """Read the screen's active key bindings again, and show them."""
        keys = {
            b.action: ShownKey(b.key_display or b.key, b.description, b.action)
            for b in cast(KeyboardScreen, self.screen).shown_bindings()
            if self._shows(b.action)
        }
        self.show(tuple(sorted(keys.values(), key=lambda k: _COMMON_ORDER.get(k.action, 0))))

    def draw(self, canvas: Canvas, keys: tuple[ShownKey, ...]) -> None:
        def width_needed() -> int:
            return sum(width_of(k.name) + width_of(k.label) + 1 for k in shown)

        shown, tag = list(keys), f" {self._tag} " * bool(self._tag)
        room = canvas.width - len(tag)
        for droppable in _DROPPABLE:
            if width_needed() + 2 * len(shown) > room:
                shown = [k for k in shown if k.action != droppable]
        while len(shown) > 2 and width_needed() + len(shown) > canvas.width:
            del shown[-2]  # The last entry is the way out, and so always stays.
        gap = max(1, min(3, (room - width_needed()) // max(1, len(shown))))
        x = 1
        for k in shown:
            end = canvas.spans(x, 0, [(k.name, "accent bold"), (f" {k.label}", "")])
            if "-" not in k.name[1:]:  # A range such as 1-3 has no single action to run.
                canvas.clickable(Region(x, 0, end - x, 1), k.action)
            x = end + gap
        if tag and x - gap <= room:
            canvas.right(canvas.width, 0, tag, "accent bold reverse")

    def target_clicked(self, target: Hashable) -> None:
        self.app.call_later(self._run_action, str(target))

    async def _run_action(self, action: str) -> None:
        """Run the named action on the bar's screen, if that screen is still the active one."""
        if self.is_attached and self.screen.is_active:
            await self.app.run_action(action, self.screen)
