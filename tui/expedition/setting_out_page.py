"""The page on which the player chooses a hero and a depth, and sets out on a run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.score import describe_feat
from engine.modes.expedition.state import Run
from engine.setup import Setup
from saves.game_data import campaign_for
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_backdrop
from tui.expedition.hero_cards import draw_best_runs, draw_heroes
from tui.expedition.summary_page import SummaryPage
from tui.play.destinations import NextStep, ToExpedition, ToTutorial, ViaTutorial
from tui.play.expedition_store import ExpeditionStore
from tui.play.table_choices import new_seed
from tui.screens.menu_page import MenuPage
from tui.screens.rules import RulesPage
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Picture, Title
from tui.widgets.menu import MenuItem, option_item
from tui.widgets.zone import Zone


class SettingOutPage(MenuPage):
    """Shows the heroes above a menu and the best runs."""

    DEFAULT_CSS = """
    SettingOutPage #heroes { height: 1fr; }
    SettingOutPage #below { height: 6; align-horizontal: center; }
    SettingOutPage.-tall #below { height: 8; padding: 1 0; }
    SettingOutPage Menu { width: 36; height: 100%; }
    SettingOutPage #best { width: 1fr; max-width: 80; }
    """

    def __init__(self, game: str, logbook: Logbook, seed: int | None = None) -> None:
        self._ui, self._campaign, self._logbook = ui_for(game), campaign_for(game), logbook
        super().__init__(f"Expedition  ›  {self._ui.game.title}")
        self._seed = seed
        self._open_depths = logbook.open_depths(self._campaign)
        self._depth = self._open_depths[-1]
        self._open_heroes = [hero for hero in self._campaign.heroes if logbook.is_open(hero)]
        wanted = [*logbook.just_earned, *([logbook.run.hero] if logbook.run else [])]
        self.hero = next((h for h in wanted if h in self._open_heroes), self._open_heroes[0])
        self.picture = Picture(id="heroes")

    def compose(self) -> ComposeResult:
        yield Title(self.heading)
        yield self.picture
        with Horizontal(id="below"):
            yield self.menu
            yield Picture(self._draw_best_runs, id="best")
        yield self.help
        yield KeyBar()

    def update(self) -> None:
        super().update()
        self.picture.show(partial(self._draw_heroes))

    def _draw_heroes(self, canvas: Canvas) -> None:
        draw_backdrop(canvas)
        draw_heroes(canvas, self._campaign, self._logbook, self.hero)

    def _draw_best_runs(self, canvas: Canvas) -> None:
        draw_best_runs(canvas, canvas.area.shrink((0, 0, 0, 1)), self._logbook)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Choose the hero who was clicked, or say how they are earned."""
        if isinstance(message.target, int):
            hero = self._campaign.heroes[message.target]
            if hero in self._open_heroes:
                self.hero = hero
                self.update()
            elif hero.earned_by:
                text = f"{hero.name} is locked. {describe_feat(hero.earned_by)}"
                self.help.show(InkedText(text, "warn"))

    def items(self) -> Sequence[MenuItem]:
        """Return the rows that start a run as a hero, set its depth, and teach the game."""
        campaign, game = self._campaign, self._ui.game.name
        depth, rules = campaign.depths[self._depth - 1], campaign.options.get("rules", "")
        setup = Setup((), (runs.starting_deck(campaign, self.hero),))
        seed = "" if self._seed is None else f" The seed is {self._seed}."
        back = NextStep("Back to the expedition", ToExpedition(game, self._seed))
        tutorial = MenuItem(
            "Tutorial",
            help="New to the game? Learn it first: a run has no hints.",
            choose=partial(self.host.go, ToTutorial(game, rules, then=back)),
        )
        way = ViaTutorial(game, rules, self._start_run, back, "An expedition has no hints.")
        hero = option_item(
            "Set out",
            self._open_heroes,
            self.hero,
            partial(setattr, self, "hero"),
            f"{self.hero.about} A run saves itself, and is not rated.{seed}".strip(),
            lambda hero: hero.name,
        )
        return [
            replace(hero, choose=partial(self.host.go, way)),
            option_item(
                "Depth",
                self._open_depths,
                self._depth,
                partial(setattr, self, "_depth"),
                f"{depth.name}: {depth.steps} steps, of which {depth.fights[0]} to "
                f"{depth.fights[1]} are fights. Beating its boss opens the next depth.",
                lambda number: f"{number} of {len(campaign.depths)}",
            ),
            *([self._last_run_item(run)] if (run := self._logbook.run) else []),
            *([tutorial] if self._ui.tutorials else []),
            MenuItem(
                "Rules",
                help=campaign.about,
                choose=lambda: self.app.push_screen(RulesPage(self._ui, setup, campaign)),
            ),
        ]

    def _last_run_item(self, run: Run) -> MenuItem:
        return MenuItem(
            "Last run",
            help="The route, the build and the score of your last run.",
            choose=lambda: self.app.push_screen(SummaryPage(self._logbook, run)),
        )

    def _start_run(self) -> None:
        game, seed = self._ui.game.name, new_seed() if self._seed is None else self._seed
        try:
            store = ExpeditionStore(self.host.store, game)
            store.set_out(self._campaign, self._depth, seed, self.hero)
        except CardJungleError as error:
            self.host.warn(str(error))
        else:
            self.host.go(ToExpedition(game))
