"""The boss on its stage: its entrance before the fight, and the ending after it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from tui.drawing.canvas import Canvas
from tui.drawing.faces import FIERCE, HAPPY, OUT
from tui.drawing.lettering import draw_big_text
from tui.expedition.blocks import Block, block, draw_blocks, rows_of
from tui.expedition.portraits import portrait
from tui.expedition.run_page import RunPage
from tui.expedition.stop_text import rule_blocks, totals_block
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture
from tui.widgets.zone import Zone

_GO_ON = "go on"
_MAX_TEXT_WIDTH, _MAX_FACE_ROWS, _MIN_STAGE_ROWS = 130, 24, 10
_RISE_SECONDS = 0.6


class _BossScene(RunPage):
    """The hero and the boss face each other under a title, above some words and a button."""

    DEFAULT_CSS = "_BossScene Picture { height: 1fr; }"
    MOODS = FIERCE, FIERCE
    BUTTON = ""

    def __init__(self, run: Run, title: str, ink: str, words: list[Block]) -> None:
        super().__init__(run)
        self._title, self._ink, self._words = title, ink, words
        self.picture = Picture(self._draw)

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        yield self.picture
        yield KeyBar()

    def on_mount(self) -> None:
        self.picture.start_animation(_RISE_SECONDS)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if message.target == _GO_ON:
            self.action_go()

    def action_go(self) -> None:
        self.action_back()

    def _draw(self, canvas: Canvas) -> None:
        width = min(_MAX_TEXT_WIDTH, canvas.width - 2)
        rows = rows_of(self._words, width) + 1
        if canvas.height - rows > 2 * _MIN_STAGE_ROWS:
            rows += sum(not each.is_joined for each in self._words) + 1
        stage_rows = max(_MIN_STAGE_ROWS, canvas.height - rows) if canvas.pictures else 3
        stage, below = canvas.area.split_horizontal(stage_rows)
        self._draw_stage(canvas, stage)
        canvas.paint_over(below, "background")
        words = Region((canvas.width - width) // 2, below.y, width, below.height - 1)
        draw_blocks(canvas, words, self._words, is_centred=True)
        canvas.centre(below, below.height - 1, f" ► {self.BUTTON} ◄ ", "accent bold reverse")
        canvas.clickable(Region(canvas.width // 2 - 10, below.bottom - 1, 20, 1), _GO_ON)

    def _draw_stage(self, canvas: Canvas, area: Region) -> None:
        """Draw the stage, with the boss rising onto it as the page opens."""
        run, boss = self.run, runs.boss_of(self.run)
        canvas.sprite(0, 0, self.ui.stage(boss.stage, *area.size))
        title, floor = area.split_horizontal(max(4, area.height // 4) if canvas.pictures else 3)
        rows = min(_MAX_FACE_ROWS, floor.height)
        hero_mood, boss_mood = self.MOODS
        hero = portrait(run.campaign, run.hero, area.width // 3, max(6, rows * 3 // 5), hero_mood)
        face = portrait(run.campaign, boss, area.width // 2, rows, boss_mood)
        if hero:
            canvas.sprite(area.width // 4 - hero.width // 2, area.bottom - hero.height / 2, hero)
        if face:
            risen = round(face.height * self.picture.animation_progress)
            canvas.sprite(area.width * 5 // 8 - face.width // 2, area.bottom - risen / 2, face)
        draw_big_text(canvas, title, self._title, self._ink, max_scale=2)


class BossEntrance(_BossScene):
    """Shows the boss and its rules. Enter begins the fight, and Escape goes back to the trail."""

    BINDINGS = [key("enter,space", "go", "fight")]
    BUTTON = "Fight"

    def __init__(self, run: Run, begin: Callable[[], object]) -> None:
        boss = runs.boss_of(run)
        speech = [(f"{boss.name}: ", "pink bold"), (f'"{boss.greeting}"', "italic")]
        words = [
            Block(speech),
            *rule_blocks(run, len(run.trail) - 1),
            totals_block(run, len(run.trail) - 1),
            block(boss.style, "muted", 0),
        ]
        super().__init__(run, boss.name.upper(), "pink", words)
        self._begin = begin

    def action_go(self) -> None:
        if self.is_active:
            self.action_back()
            self._begin()


class BossEnding(_BossScene):
    """Tells how the story ends once the boss is beaten. The run's summary lies beneath it."""

    BINDINGS = [key("enter,space", "go", "go on")]
    MOODS = HAPPY, OUT
    BUTTON = "Go on"

    def __init__(self, run: Run) -> None:
        boss = runs.boss_of(run)
        speech = [(f"{boss.name}: ", "pink bold"), (f'"{boss.farewell}"', "italic")]
        crossed = block(f"You have crossed {runs.depth_of(run).name}!", "good bold")
        super().__init__(run, "THE END", "yellow", [Block(speech), block(boss.ending), crossed])
