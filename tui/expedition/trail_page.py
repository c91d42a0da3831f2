"""The page on which the player sees the whole trail, and chooses the next stop."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import seed_of_next_game, setup_at
from engine.modes.expedition.text import describe_lives
from engine.setup import Player, Setup
from engine.text import count
from tui.expedition.boss_page import BossEntrance
from tui.expedition.build_page import stop_page
from tui.expedition.run_page import STALE_RUN_WARNING, RunPage
from tui.expedition.stop_panel import BossPanel, StopModel, StopPanel, boss_lines
from tui.expedition.trail_map import TrailMap, TrailModel
from tui.expedition.way_text import arrows_for_ways, ways_by_arrow
from tui.play.destinations import NextStep, ToExpedition, ToSavedGame, ViaTutorial
from tui.play.tables import roster_for
from tui.screens.dialogs import confirm
from tui.screens.under_way import under_way_dialog
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.zone import Zone

_WIDTH_FOR_BOSS_PANEL, _ROWS_FOR_BOSS_PANEL = 150, 34
_QUIET_STOPS = {
    "camp": "makes camp",
    "trader": "visits the trader",
    "event": "finds out what it is",
}


class TrailPage(RunPage):
    """Shows the trail above panels on the selected stop and on the boss.

    It opens with no stop selected, so that an Enter meant for the page before goes nowhere.
    """

    DEFAULT_CSS = """
    TrailPage #panels { height: 1fr; }
    TrailPage StopPanel { width: 1fr; height: 1fr; }
    TrailPage #advice { height: 1; }
    """
    BINDINGS = [
        key("up,k,shift+tab", "move(-1)"),
        key("down,j,tab", "move(1)", "choose", "←→↑↓"),
        key("left", "look(-1)"),
        key("right", "look(1)"),
        key("end", "look_at_boss", "boss", "End"),
        key("home", "come_back"),
        key("enter,space", "go", "go"),
        key("enter,space", "come_back", "come back"),
        key("enter,space", "remind"),
        key("d", "details", "more"),
        key("x", "give_up", "give up"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._reachable = runs.reachable(run)
        self.cursor = self._way = run.playing
        """The selected stop, and the one that was last selected among those that can be next."""
        self._map, self._panel, self._boss = TrailMap(), StopPanel(), BossPanel(run)
        self._advice = Paragraph(id="advice")

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        yield self._map
        yield Container(self._panel, self._boss, id="panels")
        yield self._advice
        yield KeyBar()

    def on_mount(self) -> None:
        self._select(self.cursor)

    def on_resize(self, event: events.Resize) -> None:
        """Share the rows between the trail and the panels, and find a place for the boss's."""
        width, rows = event.size
        self._map.styles.height = 8 if rows < 28 else rows // 5 * 3 - 5 + 3 * (rows > 44)
        is_beside = width >= _WIDTH_FOR_BOSS_PANEL and rows >= _ROWS_FOR_BOSS_PANEL
        self.query_one("#panels").styles.layout = "horizontal" if is_beside else "vertical"
        self._boss.styles.width = "34%" if is_beside else "100%"
        self._boss.styles.height = "100%" if is_beside else len(boss_lines(self.run, width))

    def _select(self, stop: int | None) -> None:
        run, self.cursor, setup = self.run, stop, None
        if stop is None or stop in runs.next_stops(run):
            self._way = stop
        if stop is not None and run.trail[stop].is_fight and stop not in run.path:
            setup = self._setup_at(stop)
        self._map.show(TrailModel(run, stop))
        self._panel.show(StopModel(run, stop, setup))
        self._boss.display = stop != len(run.trail) - 1
        self._advice.show(self._advice_text())
        self.refresh_bindings()

    def _setup_at(self, stop: int) -> Setup:
        roster = roster_for(self.ui.game.name)
        return setup_at(roster, self.run, stop, Player(self.host.settings.name))

    def _advice_text(self) -> InkedText:
        """Return the line that tells the player what they can do about the selected stop."""
        if self.cursor is None:
            return InkedText(f"{self._how_to_choose()}, or with a click. Then Enter goes there.")
        run, stop = self.run, self.run.trail[self.cursor]
        if self.cursor in run.path:
            return InkedText("You have been here.", "muted")
        if self.cursor not in self._reachable:
            return InkedText("No way leads here any more.", "muted")
        if self.cursor not in runs.next_stops(run):
            words = f"This is further on, at step {stop.step + 1}. Press d to read all about it."
            return InkedText(words, "muted")
        if not stop.is_fight:
            return InkedText(f"Enter {_QUIET_STOPS[stop.kind]}.")
        name = runs.character_at(run, self.cursor).name
        if run.playing is not None:
            return InkedText(f"Your fight with {name} is under way. Enter goes on with it.")
        if any(each.stop == self.cursor for each in run.attempts):
            return InkedText(f"Enter tries again, with a fresh deal and {describe_lives(run)}.")
        if run.lives == 1:
            return InkedText(f"Enter fights {name}. This is your last life.", "warn")
        return InkedText(f"Enter fights {name}. A loss costs a life; there is no hint or undo.")

    def _how_to_choose(self) -> str:
        *others, last = arrows_for_ways(self.run).values()
        return (
            f"Choose a way with {', '.join(others)} or {last}"
            if others
            else f"Choose the one way on with {last}"
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Let Enter go to a stop that can be next, and from any other come back to those."""
        is_next, has_cursor = self.cursor in runs.next_stops(self.run), self.cursor is not None
        offered = {
            "go": is_next,
            "come_back": has_cursor and not is_next,
            "remind": not has_cursor,
            "details": has_cursor,
        }
        return offered.get(action, True)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the stop that was clicked, or go there if it was selected and can be next."""
        if message.target == self.cursor and self.check_action("go", ()):
            self.action_go()
        elif isinstance(message.target, int):
            self._select(message.target)

    def _stops_at(self, step: int) -> list[int]:
        """Return the stops at that step that the player has been to or can still reach."""
        stops = sorted({*self._reachable, *self.run.path})
        return [stop for stop in stops if self.run.trail[stop].step == step]

    def action_move(self, lanes: int) -> None:
        """Select the next stop down (1) or up (-1) at the same step."""
        if self.cursor is None:
            self._select(ways_by_arrow(self.run)["↓" if lanes > 0 else "↑"])
            return
        stops = sorted({self.cursor, *self._stops_at(self.run.trail[self.cursor].step)})
        self._select(stops[(stops.index(self.cursor) + lanes) % len(stops)])

    def action_look(self, steps: int) -> None:
        """Select the nearest stop at the next (1) or the previous (-1) step. Between the route so
        far and the next stops, nothing is selected."""
        run, last = self.run, self.run.path[-1] if self.run.path else None
        if self.cursor is None:
            self._select(ways_by_arrow(run)["→"] if steps > 0 else last)
        elif self.cursor in ((last,) if steps > 0 else runs.next_stops(run)):
            self._select(None)
        else:
            here = run.trail[self.cursor]
            stops = self._stops_at(here.step + steps) or [self.cursor]
            nearest = min(stops, key=lambda stop: abs(run.trail[stop].lane - here.lane))
            self._select(self._way if self._way in stops else nearest)

    def action_look_at_boss(self) -> None:
        """Open the page with everything about the boss, and leave the selection where it is."""
        self.app.push_screen(stop_page(self.run, len(self.run.trail) - 1))

    def action_come_back(self) -> None:
        self._select(self._way)

    def action_remind(self) -> None:
        self._advice.show(InkedText(f"{self._how_to_choose()} first.", "warn bold"))

    def action_go(self) -> None:
        """Go to the selected stop: open its offers, or start or resume its fight."""
        stop = self.cursor
        if stop is None or not self.is_active:
            return
        if not self.run.trail[stop].is_fight:
            self.change_run(partial(self.expeditions.visit, self.run, stop))
        elif self.run.is_dealt:
            self._open_game(stop, None)
        elif self.run.trail[stop].kind == "boss":
            entrance = BossEntrance(self.run, partial(self._begin, stop))
            self.host.interrupt(entrance, until_quiet=False)
        else:
            self._begin(stop)

    def _begin(self, stop: int) -> None:
        game, rules = self.ui.game.name, self.run.campaign.options.get("rules", "")
        back = NextStep("Back to the trail", ToExpedition(game))
        deal = partial(self._deal, stop)
        self.host.go(ViaTutorial(game, rules, deal, back, "An expedition has no hints."))

    def _deal(self, stop: int) -> None:
        setup, seed = self._setup_at(stop), seed_of_next_game(self.run)
        self.ui.complete_setup(self.host, setup, seed, partial(self._open_game, stop))

    def _open_game(self, stop: int, setup: Setup | None) -> None:
        """Deal the game at that stop from `setup`, or resume it if given None."""
        try:
            attempt = self.expeditions.go_to(self.run, stop, setup)
        except CardJungleError as error:
            self.host.warn(str(error))
            return
        if attempt is None:
            self.host.warn(STALE_RUN_WARNING)
            self.go_on()
        elif path := attempt.path_to_play():
            self.host.go(ToSavedGame(path))
        else:
            title = "This stop's game is under way"
            self.app.push_screen(
                under_way_dialog(self.host, attempt.stake(), title, "", self.go_on)
            )

    def action_details(self) -> None:
        if self.cursor is not None:
            self.app.push_screen(stop_page(self.run, self.cursor))

    def action_give_up(self) -> None:
        """Ask the player whether to abandon the expedition, and end it if they agree."""
        text = f"It ends here, after {count(len(self.run.path), 'step')}."
        give_up = partial(self.change_run, partial(self.expeditions.give_up, self.run))
        self.app.push_screen(confirm("Give this run up?", text, "Give up", give_up, "Go on"))
