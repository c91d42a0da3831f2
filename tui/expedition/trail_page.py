"""The page on which the player chooses the way."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import deck_at, seed_of_next_game, setup_at
from engine.modes.expedition.text import describe_lives, describe_reward
from engine.setup import Player, Setup
from engine.text import count
from tui.expedition.deck_page import deck_page
from tui.expedition.run_page import MOVED_ON, RunPage
from tui.expedition.stop_panel import RunHeader, StopPanel
from tui.expedition.trail_map import TrailMap, TrailModel, reachable
from tui.play.destinations import (
    ToExpedition,
    ToSavedGame,
)
from tui.play.tables import roster_for
from tui.screens.dialogs import confirm
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.zone import Zone


class TrailPage(RunPage):
    DEFAULT_CSS = """
    TrailPage Horizontal { height: 1fr; }
    TrailPage TrailMap { width: 1fr; height: 100%; }
    TrailPage StopPanel { width: 28%; min-width: 29; max-width: 54; height: 100%; }
    TrailPage RunHeader, TrailPage #advice { height: 1; }
    """
    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "way", "↑↓"),
        key("left", "look(-1)"),
        key("right", "look(1)", "ahead", "←→"),
        key("enter,space", "go", "go"),
        key("d", "decks", "decks"),
        key("x", "give_up", "give up"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._ahead = sorted(reachable(run))
        offers = {stop: runs.rewards_offered(run, stop, 1) for stop in self._ahead}
        self._prizes = {
            stop: describe_reward(run, first[0]) for stop, first in offers.items() if first
        }
        lost_at = [each.stop for each in run.attempts[-1:] if each.stop in runs.next_stops(run)]
        self.cursor = (lost_at or runs.next_stops(run))[0]
        self._last_at: dict[int, int] = {}
        """By step, the stop that was last pointed at."""
        self._zones = TrailMap(), StopPanel()
        self._advice = Paragraph(id="advice")

    def compose(self) -> ComposeResult:
        yield RunHeader(self.run)
        yield Horizontal(*self._zones)
        yield self._advice
        yield KeyBar()

    def on_mount(self) -> None:
        self._point_at(self.cursor)

    def _point_at(self, stop: int) -> None:
        self.cursor = self._last_at[self.run.trail[stop].step] = stop
        for zone in self._zones:
            zone.show(TrailModel(self.run, stop, self._prizes))
        self._advice.show(self._what_next())
        self.refresh_bindings()

    def _what_next(self) -> InkedText:
        run, name = self.run, runs.character_at(self.run, self.cursor).name
        if self.cursor not in runs.next_stops(run):
            return InkedText(f"{name} is further on. The left arrow comes back.", "muted")
        if run.playing is not None:
            return InkedText(f"Your game with {name} is under way. Enter goes on with it.")
        if not run.attempts or run.attempts[-1].score == 1:
            return InkedText(f"Enter plays {name}. A loss costs a life; there is no hint or undo.")
        again = "Try a fresh deal" + ", or another way" * (len(runs.next_stops(run)) > 1)
        if run.attempts[-1].score:
            return InkedText(f"A draw costs nothing. {again}.", "accent")
        return InkedText(f"You lost, and have {describe_lives(run)} left. {again}.", "warn")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "go" or self.cursor in runs.next_stops(self.run)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if message.target == self.cursor and self.check_action("go", ()):
            self.action_go()
        elif isinstance(message.target, int):
            self._point_at(message.target)

    def _stops_at(self, step: int) -> list[int]:
        return [stop for stop in self._ahead if self.run.trail[stop].step == step]

    def action_move(self, lanes: int) -> None:
        stops = self._stops_at(self.run.trail[self.cursor].step)
        self._point_at(stops[(stops.index(self.cursor) + lanes) % len(stops)])

    def action_look(self, steps: int) -> None:
        trail = self.run.trail
        here = trail[self.cursor]
        stops = self._stops_at(here.step + steps) or [self.cursor]
        nearest = min(stops, key=lambda stop: abs(trail[stop].lane - here.lane))
        self._point_at(self._last_at.get(trail[nearest].step, nearest))

    def action_go(self) -> None:
        if self.is_active and self.run.is_dealt:
            self._sit_down(None)
        elif self.is_active:
            roster, player = roster_for(self.ui.game.name), Player(self.host.settings.name)
            setup = setup_at(roster, self.run, self.cursor, player)
            self.ui.complete_setup(self.host, setup, seed_of_next_game(self.run), self._sit_down)

    def _sit_down(self, setup: Setup | None) -> None:
        try:
            path = self.expeditions.go_to(self.run, self.cursor, setup)
        except CardJungleError as error:
            self.host.warn(str(error))
            return
        if path:
            self.host.go(ToSavedGame(path))
        else:
            self.host.warn(MOVED_ON)
            self.host.go(ToExpedition(self.ui.game.name))

    def action_decks(self) -> None:
        name = runs.character_at(self.run, self.cursor).name
        theirs = f"{name}'s deck" if self.ui.game.deck_per_seat else f"At {name}'s table"
        decks = {"Your deck": self.run.deck, theirs: deck_at(self.run, self.cursor)}
        self.app.push_screen(deck_page(self.ui.game, decks))

    def action_give_up(self) -> None:
        text = f"It ends here, with {count(len(self.run.path), 'stop')} won."
        give_up = partial(self.move_on, partial(self.expeditions.give_up, self.run))
        self.app.push_screen(confirm("Give this run up?", text, "Give up", give_up, "Go on"))
