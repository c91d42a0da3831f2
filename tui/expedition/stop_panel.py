"""The panels under the trail: one on the selected stop, and one on the boss."""

from typing import NamedTuple

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.setup import Setup
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap_spans
from tui.drawing.faces import FIERCE, HAPPY, OUT
from tui.drawing.scenery import jungle
from tui.drawing.sprites import Sprite, enlarged_to_fit, sprite
from tui.expedition.blocks import Block, draw_blocks, rows_of, shorter_and_shorter
from tui.expedition.portraits import portrait
from tui.expedition.stop_text import own_rule_blocks, stop_blocks
from tui.expedition.way_text import way_blocks
from tui.widgets.zone import Zone

_MIN_TEXT_WIDTH, _MIN_PICTURE_WIDTH = 44, 18
_MIN_PREVIEW_WIDTH, _MAX_PREVIEW_WIDTH = 28, 70
_MORE = Block([("(End shows the rest.)", "cyan")])


class StopModel(NamedTuple):
    """The selected stop, if any, and the setup of its game if it is a fight that lies ahead."""

    run: Run
    stop: int | None
    setup: Setup | None


class StopPanel(Zone[StopModel]):
    """Describes the selected stop, between its picture and a preview of its table. With no stop
    selected, it compares the ways that the player can take."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, model: StopModel) -> None:
        run, stop, setup = model
        area = canvas.area
        width = max(_MIN_PREVIEW_WIDTH, min(_MAX_PREVIEW_WIDTH, area.width // 3 + 2))
        rest, preview = area.split_vertical(-width)
        if setup and ui_for(run.campaign.game).draw_preview(canvas, preview, setup):
            area = rest
        width = min(area.width - _MIN_TEXT_WIDTH, 2 * area.height + 6, area.width // 3)
        blocks = way_blocks(run) if stop is None else stop_blocks(run, stop)
        if rows_of(blocks, area.width - width - 2) > area.height:
            width = min(width, _MIN_PICTURE_WIDTH)
        if canvas.pictures and width >= _MIN_PICTURE_WIDTH:
            picture, area = area.split_vertical(width)
            draw_stop_picture(canvas, picture, run, stop)
        draw_blocks(canvas, area.shrink((0, 1, 0, 1)), blocks, is_centred=True)


def draw_stop_picture(canvas: Canvas, area: Region, run: Run, stop: int | None) -> None:
    """Draw a stop's opponent or scene in its scenery, or the hero if there is no stop."""
    scenery = jungle(area.width, area.height, ground=2)
    if stop is not None and run.trail[stop].kind == "boss":
        scenery = ui_for(run.campaign.game).stage(runs.boss_of(run).stage, *area.size)
    canvas.sprite(area.x, area.y, scenery)
    room = area.width - 2, area.height - 1
    figure = (
        portrait(run.campaign, run.hero, *room) if stop is None else figure_at(run, stop, *room)
    )
    if figure:
        x = area.x + (area.width - figure.width) // 2
        canvas.sprite(x, area.bottom - (figure.height + 1) / 2, figure)


def figure_at(run: Run, stop: int, width: int, rows: int) -> Sprite | None:
    """Return who or what is at a stop, as large as fits, or None if nothing does."""
    kind = run.trail[stop].kind
    if run.trail[stop].is_fight:
        scores = [each.score for each in run.attempts if each.stop == stop]
        mood = FIERCE if not scores else OUT if scores[-1] == 1 else HAPPY
        return portrait(run.campaign, runs.character_at(run, stop), width, rows, mood)
    for picture in (sprite("stops", f"{kind}-scene"), sprite("stops", kind)):
        if picture.width <= width and picture.height <= 2 * rows:
            return enlarged_to_fit(picture, width, 2 * rows)
    return None


class BossPanel(Zone[Run]):
    """Keeps the boss's rule in view: on a few lines, or in a panel if it is given the height."""

    PAPER = "pink~background~88"
    LINES = 3

    def draw(self, canvas: Canvas, run: Run) -> None:
        boss = len(run.trail) - 1
        canvas.clickable(canvas.area, boss)
        if canvas.height <= self.LINES:
            for y, line in enumerate(boss_lines(run, canvas.width)):
                canvas.spans(1, y, line)
            return
        heading = Block([("★ BOSS", "pink bold"), (f"  {runs.boss_of(run).name}", "bold")])
        style = Block([(runs.boss_of(run).style, "muted")], 0)
        blocks = [heading, *own_rule_blocks(run, boss), style, _MORE]
        draw_blocks(canvas, canvas.area.shrink((0, 1, 0, 1)), blocks, is_centred=True)


def boss_lines(run: Run, width: int) -> list[list[Span]]:
    """Return the boss's name and own rule as a paragraph, cut down to a few lines of that width."""
    name = (f"★ {runs.boss_of(run).name}.", "pink bold")
    for kept in shorter_and_shorter(own_rule_blocks(run, len(run.trail) - 1)):
        spans = [name, *(span for each in (*kept, _MORE) for span in _as_sentence(each))]
        if len(lines := wrap_spans(spans, width - 2)) <= BossPanel.LINES:
            break
    return lines[: BossPanel.LINES]


def _as_sentence(rule: Block) -> list[Span]:
    """Return a block's words after a space, and with a full stop if they are only names."""
    words, ink = rule.spans[-1]
    return [(" ", ""), *rule.spans[:-1], (f"{words}." if words[-1].isalnum() else words, ink)]
