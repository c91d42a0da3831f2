"""The strip along one edge of the table on which the coach speaks: hints, and verdicts."""

from typing import Any, NamedTuple, cast

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui.drawing.canvas import Canvas
from tui.drawing.owl import BY_INK, OWL_ROWS, OWL_WIDTH, draw_owl
from tui.drawing.palette import Themed
from tui.screens.overlay import Overlay
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.key_bar import KeyBar
from tui.widgets.passages import Passage, draw_passages, laid_out
from tui.widgets.zone import Zone

_MARGIN = 8
"""The columns before a passage's words, which hold the cursor and a chance."""


class PanelModel(NamedTuple):
    badge: str
    heading: str
    passages: tuple[Passage, ...] = ()
    cursor: int = 0
    ink: str = "accent"


class Panel(Zone[PanelModel]):
    PAPER = "surface"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """At 24 rows, it leaves the whole of a map in sight."""
        model, room = self.shown, max(6, viewport.height // 4)
        if not (model and model.passages):
            return 1
        aside = self._room_for_the_owl(width)
        shown = laid_out(model.passages, model.cursor, width - aside - _MARGIN - 2, room)
        return 1 + max(sum(map(len, shown.values())), OWL_ROWS * bool(aside))

    def _room_for_the_owl(self, width: int) -> int:
        is_roomy = width >= 110 and self.screen.size.height >= 32
        return (OWL_WIDTH + 2) * (is_roomy and cast(Themed, self.app).shows_pictures)

    def draw(self, canvas: Canvas, model: PanelModel) -> None:
        badge, heading = f" {model.badge.upper()} ", f" {model.heading} "
        end = canvas.spans(1, 0, [(badge, f"{model.ink} bold reverse"), (heading, "muted")])
        canvas.fill(Region(end, 0, canvas.width, 1), model.ink, "─")
        if model.passages:
            aside = self._room_for_the_owl(canvas.width)
            owl, area = canvas.area.shrink((1, 0, 0, 1)).split_vertical(aside)
            if aside:
                draw_owl(canvas, owl._replace(height=OWL_ROWS), BY_INK.get(model.ink))
            draw_passages(canvas, area, model.passages, model.cursor, _MARGIN)


class PanelDialog(Overlay):
    """Shows a panel over the undimmed table, on which it can draw a plan."""

    DEFAULT_CSS = """
    PanelDialog { align-vertical: bottom; }
    PanelDialog.-aside { align-vertical: top; }
    PanelDialog Panel { height: auto; }
    """
    BINDINGS = [key("tab", "aside", "see beneath")]

    def __init__(self, table: GameTable[Any, Any], model: PanelModel) -> None:
        super().__init__()
        self.styles.background = "transparent"  # Default CSS would lose to the app's own.
        self.table, self.model, self._panel = table, model, Panel(model)

    def compose(self) -> ComposeResult:
        yield self._panel
        yield KeyBar()

    def show(self, model: PanelModel) -> None:
        self.model = model
        self._panel.show(model)
        self._panel.refresh(layout=True)
        self.refresh_bindings()

    def action_aside(self) -> None:
        self.toggle_class("-aside")

    def action_back(self) -> None:
        if self.is_active:
            self.table.preview(())
        super().action_back()
