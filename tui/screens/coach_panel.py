"""The strip along one edge of the table in which the coach shows hints, warnings and verdicts."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from textual.app import ComposeResult
from textual.geometry import Region, Size

from ai.coach.analysis import Position
from ai.coach.wording import percent
from ai.futures import Plan
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.owl import MOOD_BY_INK, OWL_ROWS, OWL_WIDTH, draw_owl
from tui.drawing.palette import Themed
from tui.play.seat_view import AnySeatView
from tui.screens.continuation import ContinuationPage
from tui.screens.overlay import OverlayPage
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.key_bar import KeyBar
from tui.widgets.passages import Passage, draw_passages, visible_lines
from tui.widgets.zone import Zone

_MARGIN = 8
"""The columns to the left of a passage's text, which hold the cursor and a winning chance."""


class CoachPanelModel(NamedTuple):
    """The text that the coach's panel shows, and which of its passages is selected."""

    badge: str
    """The highlighted word before the heading, such as "hint"."""
    heading: str
    passages: tuple[Passage, ...] = ()
    cursor: int = 0
    ink: str = "accent"
    """The colour of the badge and of the line after the heading."""


def failure_model(badge: str, heading: str, error: Exception) -> CoachPanelModel:
    """Return the text of a panel that gives the cause of the coach's failure under a heading."""
    cause = Passage([], [[(printable(f"The cause: {error}."), "")]])
    return CoachPanelModel(badge, heading, (cause,), ink="warn")


class CoachScene(NamedTuple):
    """The table that the coach speaks over, what is drawn on it, and the position to analyse."""

    table: GameTable[Any, Any]
    seat_view: AnySeatView
    position: Position


def plan_passage(chance: float, ink: str, what: str, why: str, remark: str = "") -> Passage:
    """Return the text on one plan: its chance in the margin, and then its moves and a reason."""
    # The remark comes first, because the end of a line may be cut off.
    words = [(remark and f"({remark}) ", "muted"), (f"{printable(what)}.", "accent bold")]
    return Passage(
        [[(f"{percent(chance):>4}", f"{ink} bold")]], [[*words, (f" {printable(why)}", "")]]
    )


class CoachPanel(Zone[CoachPanelModel]):
    """Draws a heading and the coach's advice, beside its owl mascot if there is room."""

    PAPER = "surface"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Return the panel's height, which leaves a whole map visible even in a 24-row window."""
        model, room = self.shown, max(6, viewport.height // 4)
        if not (model and model.passages):
            return 1
        owl_columns = self._owl_columns(width)
        shown = visible_lines(model.passages, model.cursor, width - owl_columns - _MARGIN - 2, room)
        return 1 + max(sum(map(len, shown.values())), OWL_ROWS * bool(owl_columns))

    def _owl_columns(self, width: int) -> int:
        """Return the width to reserve for the coach's mascot, an owl, or 0 if it is not drawn."""
        is_roomy = width >= 110 and self.screen.size.height >= 32
        return (OWL_WIDTH + 2) * (is_roomy and cast(Themed, self.app).shows_pictures)

    def draw(self, canvas: Canvas, model: CoachPanelModel) -> None:
        badge, heading = f" {model.badge.upper()} ", f" {model.heading} "
        end = canvas.spans(1, 0, [(badge, f"{model.ink} bold reverse"), (heading, "muted")])
        canvas.fill(Region(end, 0, canvas.width, 1), model.ink, "─")
        if model.passages:
            owl_columns = self._owl_columns(canvas.width)
            owl, area = canvas.area.shrink((1, 0, 0, 1)).split_vertical(owl_columns)
            if owl_columns:
                draw_owl(canvas, owl._replace(height=OWL_ROWS), MOOD_BY_INK.get(model.ink))
            draw_passages(canvas, area, model.passages, model.cursor, _MARGIN)


class CoachDialog(OverlayPage):
    """Shows the coach's panel over the table, left undimmed so that moves can be drawn on it."""

    DEFAULT_CSS = """
    CoachDialog { align-vertical: bottom; }
    CoachDialog.-at-top { align-vertical: top; }
    CoachDialog CoachPanel { height: auto; }
    """
    BINDINGS = [
        key("up,k", "move(-1)"),
        key("down,j", "move(1)", "move", "↑↓"),
        key("c", "continuation", "play it out"),
        key("tab", "switch_edge", "see beneath"),
    ]

    def __init__(self, scene: CoachScene, model: CoachPanelModel) -> None:
        super().__init__()
        self.position, self._seat_view = scene.position, scene.seat_view
        self.plans: Sequence[Plan] = ()
        """The plan that each of the panel's passages is about."""
        self.styles.background = "transparent"  # Default CSS would lose to the app's own.
        self.table, self.model, self._panel = scene.table, model, CoachPanel(model)

    def compose(self) -> ComposeResult:
        yield self._panel
        yield KeyBar()

    def show(self, model: CoachPanelModel, plans: Sequence[Plan] = ()) -> None:
        """Show the panel's text, and draw the selected one of `plans` on the table."""
        self.model, self.plans = model, plans
        self._panel.show(model)
        self._panel.refresh(layout=True)
        self.table.preview(plans[model.cursor] if plans else ())
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {"move": len(self.plans) > 1, "continuation": bool(self.plans)}
        return offered.get(action, True)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the passage that was clicked."""
        if self.plans and isinstance(message.target, int):
            if message.target == self.model.cursor:
                self.clicked_again()
            else:
                self.show(self.model._replace(cursor=message.target), self.plans)

    def clicked_again(self) -> None:
        """Act on a click on the passage that was already selected."""

    def action_move(self, rows: int) -> None:
        """Move the cursor that many passages down, wrapping round."""
        cursor = (self.model.cursor + rows) % len(self.plans)
        self.show(self.model._replace(cursor=cursor), self.plans)

    def action_continuation(self) -> None:
        """Play a typical continuation of the selected plan."""
        if self.is_active:
            plan, second_table = self.plans[self.model.cursor], type(self.table)()
            self.app.push_screen(
                ContinuationPage(second_table, self._seat_view, self.position, plan)
            )

    def action_switch_edge(self) -> None:
        """Move the panel between the bottom and the top of the screen, to uncover the table."""
        self.toggle_class("-at-top")

    def action_back(self) -> None:
        if self.is_active:
            self.table.preview(())
        super().action_back()
