"""A menu of things to choose and options to change, by keys or by mouse."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from tui.drawing.canvas import Canvas
from tui.drawing.cells import truncate, width_of
from tui.widgets.zone import Zone

OptionValue = TypeVar("OptionValue")
_SLIDER_WIDTH = 21


@dataclass(frozen=True, slots=True)
class MenuItem:
    """One row of a menu. A row with neither `choose` nor `cycle` is a heading."""

    label: str
    value: str = ""
    """The text that is shown to the right of the label, such as an option's current setting."""
    help: str = ""
    choose: Callable[[], object] | None = None
    """The function to call when the player chooses the row."""
    cycle: Callable[[int], object] | None = None
    """The function to call with 1 or -1 to change the row to its next or previous value."""
    enabled: bool = True
    dim: bool = False
    """Whether the row is drawn in grey although it can still be used."""
    key: str = ""
    """If not empty, the cursor follows the row with this key when rows come or go above it."""

    @property
    def is_heading(self) -> bool:
        return not (self.choose or self.cycle)


def option_item(
    label: str,
    options: Sequence[OptionValue],
    current: OptionValue,
    change: Callable[[OptionValue], object],
    help: str = "",
    name: Callable[[OptionValue], str] = lambda value: str(value).capitalize(),
    enabled: bool = True,
    wraps: bool = True,
) -> MenuItem:
    """Return a menu row whose value the left and right arrows step through `options`.

    `change` is called with the new value, and `name` gives the text to show for a value. Unless
    the row `wraps`, the arrows stop at either end.
    """

    def cycle(step: int) -> None:
        goal = options.index(current) + step if current in options else 0
        if wraps or 0 <= goal < len(options):
            change(options[goal % len(options)])

    return MenuItem(label, name(current), help, cycle=cycle, enabled=enabled)


def slider_item(
    label: str,
    options: Sequence[float],
    current: float,
    change: Callable[[float], object],
    help: str,
    words: str,
    enabled: bool = True,
) -> MenuItem:
    """Return a menu row that shows where `current` lies among `options`, followed by `words`.

    The arrows call `change` with the next option on that side, and stop at either end.
    """
    place = min(range(len(options)), key=lambda index: abs(options[index] - current))
    knob = round(place * (_SLIDER_WIDTH - 1) / (len(options) - 1))
    track = "━" * knob + "●" + "─" * (_SLIDER_WIDTH - 1 - knob)
    rises = options[-1] > options[0]

    def cycle(step: int) -> None:
        beyond = (each for each in options[::step] if (each > current) == (rises == (step > 0)))
        if (goal := next((each for each in beyond if each != current), None)) is not None:
            change(goal)

    return MenuItem(label, f"{track} {words}", help, cycle=cycle, enabled=enabled)


class Menu(Zone[Sequence[MenuItem]]):
    """A scrolling list of `MenuItem` rows, with a cursor.

    A click target is a pair: the row's index, and a step of -1 or 1 for an arrow or 0 for the row.
    """

    class Changed(Message):
        """The message that is posted when the mouse moves the cursor or uses a row."""

    def __init__(self) -> None:
        super().__init__(())
        self.cursor = 0
        self._top = 0

    @property
    def items(self) -> Sequence[MenuItem]:
        """The menu's rows from top to bottom, including its headings."""
        return self.shown or ()

    @property
    def current(self) -> MenuItem | None:
        """The item under the cursor, or None if the menu is empty."""
        return self.items[self.cursor] if self.items else None

    def show(self, shown: Sequence[MenuItem]) -> None:
        if len(shown) != len(self.items):
            self.refresh(layout=True)
        if key := self.cursor < len(self.items) and self.items[self.cursor].key:
            self.cursor = next((n for n, item in enumerate(shown) if item.key == key), self.cursor)
        super().show(shown)
        self._put_cursor_near(min(self.cursor, len(shown) - 1), 1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items) + 1

    def move(self, rows: int) -> None:
        """Move the cursor down by that many rows, or up if the number is negative.

        A move of one row wraps round at either end of the menu. A longer move stops there.
        """
        goal = self.cursor + rows
        if abs(rows) > 1:
            goal = max(0, min(len(self.items) - 1, goal))
        self._put_cursor_near(goal, -1 if rows == -1 else 1)
        self.redraw()

    def use(self, step: int = 0) -> None:
        """Run the action of the row under the cursor, or change its value if it is an option.

        `step` is 1 for the next value, -1 for the previous one, or 0 for Enter or a click.
        """
        if (item := self.current) and item.enabled:
            if item.choose and not step:
                item.choose()
            elif item.cycle:
                item.cycle(step or 1)

    def first_row(self, height: int) -> int:
        """Return the index of the top visible item, when scrolled to keep the cursor in view."""
        top = max(min(self._top, self.cursor, len(self.items) - height), 0)
        return max(top, self.cursor - height + 1)

    def draw(self, canvas: Canvas, items: Sequence[MenuItem]) -> None:
        self._top = top = self.first_row(canvas.height)
        visible = items[top : top + canvas.height]
        label_width = max((width_of(item.label) for item in visible if item.value), default=0)
        value_width = max(
            (width_of(item.value) + 4 * bool(item.cycle) for item in visible), default=0
        )
        value_column = min(
            label_width + 6, max(canvas.width - value_width - 2, min(20, canvas.width // 2))
        )
        for y, item in enumerate(visible):
            if item.is_heading:
                canvas.text(1, y, item.label.upper(), "muted bold")
            else:
                self._draw_row(canvas, y, item, top + y, value_column)
        if top:
            canvas.right(canvas.width, 0, "▲", "muted")
        if top + canvas.height < len(items):
            canvas.right(canvas.width, canvas.height - 1, "▼", "muted")

    def _draw_row(
        self, canvas: Canvas, y: int, item: MenuItem, index: int, value_column: int
    ) -> None:
        """Draw the item at `index` on line `y`, with its value starting at `value_column`."""
        row = Region(0, y, canvas.width, 1)
        is_current = index == self.cursor
        canvas.clickable(row, (index, 0))
        if is_current:
            canvas.fill(row, "on panel")
            canvas.text(1, y, "►", "accent")
            canvas.point_at(1, y)
        ink = "line" if not item.enabled else "accent bold" if is_current else "muted" * item.dim
        canvas.text(3, y, item.label, ink, value_column - 4 if item.value else None)
        if not item.cycle:
            canvas.text(
                value_column,
                y,
                item.value,
                "" if is_current else "muted",
                canvas.width - value_column - 1,
            )
        elif not item.enabled:
            canvas.text(value_column, y, f"( {item.value} )", "line")
        else:
            value = truncate(item.value, canvas.width - value_column - 5)
            end = canvas.spans(
                value_column,
                y,
                [("◄ ", "muted"), (value, "muted" if item.dim else "bold"), (" ►", "muted")],
            )
            canvas.clickable(Region(value_column - 1, y, 3, 1), (index, -1))
            canvas.clickable(Region(end - 2, y, 3, 1), (index, 1))

    def target_clicked(self, target: Hashable) -> None:
        self.target_hovered(target)
        if isinstance(target, tuple):
            self.use(target[1])
            self.post_message(self.Changed())

    def target_hovered(self, target: Hashable) -> None:
        if isinstance(target, tuple) and target[0] != self.cursor:
            self.cursor = target[0]
            self.redraw()
            self.post_message(self.Changed())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(2)
        self.post_message(self.Changed())

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-2)
        self.post_message(self.Changed())

    def _put_cursor_near(self, goal: int, direction: int) -> None:
        """Put the cursor on row `goal`, or on the next row in `direction` if that is a heading."""
        rows = [(goal + direction * n) % len(self.items) for n in range(min(4, len(self.items)))]
        self.cursor = next((row for row in rows if not self.items[row].is_heading), 0)
