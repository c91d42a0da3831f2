"""The footer. Textual's own rebuilds a widget for each key, which is too slow to do every move."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple, cast

from textual.binding import Binding
from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cells import width_of
from tui.widgets.zone import Zone

if TYPE_CHECKING:
    from tui.screens.page import Page

_COMMON = {"hint": 1, "undo": 2, "save": 3, "rules": 4, "menu": 5, "back": 5, "leave": 6}
"""These follow a screen's own keys, in this order."""
_SPARE = ("save", "leave", "rules", "undo", "hint")
"""These give way in a narrow bar, in this order: they are in the Esc menu too."""
# AZERTY keyboards have these where others have their digits.
_UNSHIFTED = "ampersand é quotation_mark apostrophe left_parenthesis minus è underscore ç à"
_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "left": "←", "right": "→"}


class Key(NamedTuple):
    name: str
    label: str
    action: str


def key(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """A screen's key, in the footer if it has a label.

    Priority keys are handled as they arrive, so those typed ahead keep their order.
    """
    first = keys.partition(",")[0]
    name = shown_as or _KEY_NAMES.get(first, first if len(first) == 1 else first.title())
    return Binding(keys, action, label, show=bool(label), key_display=name, priority=True)


def card_keys(cards: int, shown_as: str) -> list[Binding]:
    """The digits, each for the action `card(place)`."""
    return [
        key(f"{(place + 1) % 10},{other}", f"card({place})", "" if place else "card", shown_as)
        for place, other in enumerate(_UNSHIFTED.split()[:cards])
    ]


class KeyBar(Zone[tuple[Key, ...]]):
    """Shows the keys that work now. A click on one presses it."""

    PAPER = "surface"

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.update())
        self.update()

    def update(self) -> None:
        page = cast("Page", self.screen)
        keys = {
            b.action: Key(b.key_display or b.key, b.description, b.action)
            for node, b, enabled, _ in page.active_bindings.values()
            if b.show and enabled and node is page and page.in_key_bar(b.action)
        }
        self.show(tuple(sorted(keys.values(), key=lambda k: _COMMON.get(k.action, 0))))

    def draw(self, canvas: Canvas, keys: tuple[Key, ...]) -> None:
        def needed() -> int:
            return sum(width_of(k.name) + width_of(k.label) + 1 for k in shown)

        shown = list(keys)
        for spare in _SPARE:
            if needed() + 2 * len(shown) > canvas.width:
                shown = [k for k in shown if k.action != spare]
        gap = max(1, min(3, (canvas.width - needed()) // max(1, len(shown))))
        x = 1
        for k in shown:
            end = canvas.spans(x, 0, [(k.name, "accent bold"), (f" {k.label}", "")])
            if "-" not in k.name[1:]:  # A range such as 1-3 is no one key to press.
                canvas.target(Region(x, 0, end - x, 1), k.action)
            x = end + gap

    def pick(self, meaning: Hashable) -> None:
        self.app.call_later(self._press, str(meaning))

    async def _press(self, action: str) -> None:
        if self.is_attached and self.screen.is_active:
            await self.app.run_action(action, self.screen)
