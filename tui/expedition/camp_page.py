"""The page for starting a new expedition, which the game calls the camp."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from engine.errors import CardJungleError
from engine.modes.expedition.campaign import LIVES, Campaign
from engine.modes.expedition.logbook import Logbook
from engine.setup import Setup
from saves.game_data import campaign_for
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import draw_line_up
from tui.expedition.portraits import portrait
from tui.play.destinations import (
    NextStep,
    ToExpedition,
    ToTutorial,
    ViaTutorial,
)
from tui.play.expedition_store import ExpeditionStore
from tui.play.table_choices import new_seed
from tui.screens.menu_page import MenuPage
from tui.screens.rules import RulesPage
from tui.widgets.menu import MenuItem, option_item

_TEXT_ROWS, _MAX_FACE_ROWS = 15, 12


class CampPage(MenuPage):
    """The page on which the player chooses a difficulty and starts a new expedition."""

    DEFAULT_CLASSES = "pictured"

    def __init__(self, game: str, logbook: Logbook, seed: int | None = None) -> None:
        self._ui, self._campaign, self._logbook = ui_for(game), campaign_for(game), logbook
        super().__init__(f"Expedition  ›  {self._ui.game.title}")
        self._seed = seed
        self._open_depths = logbook.open_depths(self._campaign)
        self._depth = self._open_depths[-1]

    def update(self) -> None:
        super().update()
        self.picture.show(partial(draw_camp, self._campaign, self._logbook, self._depth))

    def items(self) -> Sequence[MenuItem]:
        """Return the rows that start an expedition, set its difficulty, and teach the game."""
        depths, rules = len(self._campaign.depths), self._campaign.options.get("rules", "")
        setup = Setup((), (self._campaign.decks[self._campaign.heroes[0].deck],))
        seed = "" if self._seed is None else f" The seed is {self._seed}."
        game = self._ui.game.name
        back = NextStep("Back to camp", ToExpedition(game, self._seed))
        tutorial = MenuItem(
            "Tutorial",
            help="New to the game? Learn it first: a run has no hints.",
            choose=partial(self.host.go, ToTutorial(game, rules, then=back)),
        )
        way = ViaTutorial(game, rules, self._start_run, back, "An expedition has no hints.")
        return [
            MenuItem(
                "Set out",
                help=f"A run takes about half an hour. It saves itself, and is not rated.{seed}",
                choose=partial(self.host.go, way),
            ),
            option_item(
                "Depth",
                self._open_depths,
                self._depth,
                partial(setattr, self, "_depth"),
                f"Finishing a run opens the next depth, which is harder. There are {depths}.",
                lambda depth: f"{depth} of {depths}",
            ),
            MenuItem(""),
            *[tutorial] * bool(self._ui.tutorials),
            MenuItem(
                "Rules",
                help="How the game is played.",
                choose=lambda: self.app.push_screen(RulesPage(self._ui, setup)),
            ),
        ]

    def _start_run(self) -> None:
        game, seed = self._ui.game.name, new_seed() if self._seed is None else self._seed
        try:
            ExpeditionStore(self.host.store, game).set_out(self._campaign, self._depth, seed)
        except CardJungleError as error:
            self.host.warn(str(error))
        else:
            self.host.go(ToExpedition(game))


def draw_camp(campaign: Campaign, logbook: Logbook, depth: int, canvas: Canvas) -> None:
    """Draw the expedition's opponents, a description of the chosen difficulty, and the best runs.

    `depth` is the difficulty, counted from 1.
    """
    rows = (canvas.height - _TEXT_ROWS) * canvas.pictures
    scene, text_area = canvas.area.split_horizontal(rows)
    if rows:
        others, boss = list(campaign.characters), campaign.bosses[0]
        face_rows = min(_MAX_FACE_ROWS, rows)
        shown = others[: max(2, scene.width // (2 * face_rows + 2) - 1) // 2 * 2]
        shown.insert(len(shown) // 2, boss)
        width = scene.width // len(shown)
        draw_line_up(canvas, scene, [portrait(campaign, each, width, face_rows) for each in shown])
    chosen = campaign.depths[depth - 1]
    frame = text_area._replace(height=min(text_area.height, _TEXT_ROWS + 1))
    area = draw_panel(canvas, frame, f"Depth {depth}: {chosen.name}").shrink((0, 1, 0, 1))
    run = (
        f"Take {chosen.steps} steps on {LIVES} lives, the last against "
        f"{campaign.bosses[0].name}. Each win lets you change your deck. {campaign.about}"
    )
    y = canvas.paragraph(area, run)
    _draw_best_runs(canvas, area.shrink((y + 1 - area.y, 0, 0, 0)), logbook)


def _draw_best_runs(canvas: Canvas, area: Region, logbook: Logbook) -> None:
    """List the player's best past expeditions, each with its difficulty, result and date."""
    canvas.text(area.x, area.y, "BEST RUNS", "muted bold")
    if not logbook.best:
        canvas.text(area.x, area.y + 1, "None yet.", "muted")
    for y, past in zip(range(area.y + 1, area.bottom), logbook.best, strict=False):
        is_finished = past.is_finished
        how = (
            f"finished {'♥' * past.lives}" if is_finished else f"step {past.steps} of {past.length}"
        )
        canvas.text(area.x, y, f"Depth {past.depth}, {how}", "good" * is_finished)
        seed = f"  seed {past.seed}" * (area.width >= 62)
        canvas.text(area.x + 24, y, f"{past.date}{seed}", "muted", area.width - 24)
