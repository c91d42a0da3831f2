"""A list of things to choose and values to turn, for keys and mouse alike."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textual import events
from textual.geometry import Region
from textual.message import Message

from tui.drawing.canvas import Canvas
from tui.drawing.cells import fit, width_of
from tui.widgets.zone import Zone

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Item:
    """A row. With nothing to choose or turn, it is a heading."""

    label: str
    value: str = ""
    help: str = ""
    choose: Callable[[], object] | None = None
    turn: Callable[[int], object] | None = None
    enabled: bool = True

    @property
    def is_heading(self) -> bool:
        return not (self.choose or self.turn)


def dial(
    label: str,
    options: Sequence[Value],
    now: Value,
    change: Callable[[Value], object],
    help: str = "",
    name: Callable[[Value], str] = lambda value: str(value).capitalize(),
    enabled: bool = True,
) -> Item:
    """A row that turns through the options."""

    def turn(step: int) -> None:
        change(options[(options.index(now) + step) % len(options) if now in options else 0])

    return Item(label, name(now), help, turn=turn, enabled=enabled)


class Menu(Zone[Sequence[Item]]):
    class Changed(Message):
        """The cursor moved, or a row was used."""

    def __init__(self) -> None:
        super().__init__(())
        self.cursor = 0
        self._top = 0

    @property
    def items(self) -> Sequence[Item]:
        return self.shown or ()

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def show(self, shown: Sequence[Item]) -> None:
        super().show(shown)
        self._settle(min(self.cursor, len(shown) - 1), 1)

    def move(self, rows: int) -> None:
        """One row wraps round; more stop at the end."""
        goal = self.cursor + rows
        if abs(rows) > 1:
            goal = max(0, min(len(self.items) - 1, goal))
        self._settle(goal, -1 if rows == -1 else 1)
        self.refresh()

    def use(self, step: int = 0) -> None:
        """Chooses the row under the cursor, or turns it by `step`."""
        if (item := self.current) and item.enabled:
            if item.choose and not step:
                item.choose()
            elif item.turn:
                item.turn(step or 1)

    def draw(self, canvas: Canvas, items: Sequence[Item]) -> None:
        top = max(min(self._top, self.cursor, len(items) - canvas.height), 0)
        self._top = top = max(top, self.cursor - canvas.height + 1)
        visible = items[top : top + canvas.height]
        labels = max((width_of(item.label) for item in visible if item.value), default=0)
        values = max((width_of(item.value) + 4 * bool(item.turn) for item in visible), default=0)
        column = min(labels + 6, max(canvas.width - values - 2, min(20, canvas.width // 2)))
        for y, item in enumerate(visible):
            if item.is_heading:
                canvas.text(1, y, item.label.upper(), "muted bold")
            else:
                self._draw_row(canvas, y, item, top + y, column)
        if top:
            canvas.right(canvas.width, 0, "▲", "muted")
        if top + canvas.height < len(items):
            canvas.right(canvas.width, canvas.height - 1, "▼", "muted")

    def _draw_row(self, canvas: Canvas, y: int, item: Item, index: int, column: int) -> None:
        row = Region(0, y, canvas.width, 1)
        here = index == self.cursor
        canvas.target(row, (index, 0))
        if here:
            canvas.fill(row, "on panel")
            canvas.text(1, y, "►", "accent")
        ink = "line" if not item.enabled else "accent bold" if here else ""
        canvas.text(3, y, item.label, ink, column - 4 if item.value else None)
        if not item.turn:
            canvas.text(column, y, item.value, "" if here else "muted", canvas.width - column - 1)
        elif not item.enabled:
            canvas.text(column, y, f"( {item.value} )", "line")
        else:
            value = fit(item.value, canvas.width - column - 5)
            end = canvas.spans(column, y, [("◄ ", "muted"), (value, "bold"), (" ►", "muted")])
            canvas.target(Region(column - 1, y, 3, 1), (index, -1))
            canvas.target(Region(end - 2, y, 3, 1), (index, 1))

    def pick(self, meaning: Hashable) -> None:
        self.hover(meaning)
        if isinstance(meaning, tuple):
            self.use(meaning[1])
            self.post_message(self.Changed())

    def hover(self, meaning: Hashable) -> None:
        if isinstance(meaning, tuple) and meaning[0] != self.cursor:
            self.cursor = meaning[0]
            self.refresh()
            self.post_message(self.Changed())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(2)
        self.post_message(self.Changed())

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-2)
        self.post_message(self.Changed())

    def _settle(self, goal: int, direction: int) -> None:
        rows = [(goal + direction * n) % len(self.items) for n in range(min(4, len(self.items)))]
        self.cursor = next((row for row in rows if not self.items[row].is_heading), 0)
