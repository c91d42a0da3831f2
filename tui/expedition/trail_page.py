"""The page that shows the map of opponents during an expedition."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.offers import rewards_at
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import deck_at, seed_of_next_game, setup_at
from engine.modes.expedition.text import describe_lives, describe_offer
from engine.setup import Player, Setup
from engine.text import count
from tui.expedition.deck_page import deck_page
from tui.expedition.run_page import STALE_RUN_WARNING, RunPage
from tui.expedition.stop_panel import RunHeader, StopPanel
from tui.expedition.trail_map import TrailMap, TrailModel, name_at, reachable
from tui.play.destinations import (
    NextStep,
    ToExpedition,
    ToSavedGame,
    ViaTutorial,
)
from tui.play.tables import roster_for
from tui.screens.dialogs import confirm
from tui.screens.under_way import under_way_dialog
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.zone import Zone


class TrailPage(RunPage):
    """The page on which the player chooses their next opponent on the expedition's map."""

    DEFAULT_CSS = """
    TrailPage Horizontal { height: 1fr; }
    TrailPage TrailMap { width: 1fr; height: 100%; }
    TrailPage StopPanel { width: 28%; min-width: 29; max-width: 54; height: 100%; }
    TrailPage RunHeader, TrailPage #advice { height: 1; }
    """
    BINDINGS = [
        key("up,k,shift+tab", "move(-1)"),
        key("down,j,tab", "move(1)", "way", "↑↓"),
        key("left", "look(-1)"),
        key("right", "look(1)", "ahead", "←→"),
        key("enter,space", "go", "go"),
        key("d", "decks", "decks"),
        key("x", "give_up", "give up"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._reachable = sorted(reachable(run))
        offers = {
            stop: rewards_at(run, stop, 1) for stop in self._reachable if run.trail[stop].is_fight
        }
        self._prizes = {
            stop: describe_offer(run, first[0]) for stop, first in offers.items() if first
        }
        lost_at = [each.stop for each in run.attempts[-1:] if each.stop in runs.next_stops(run)]
        self.cursor = (lost_at or runs.next_stops(run))[0]
        self._last_selected: dict[int, int] = {}
        """The stop that was last selected at each step of the trail, keyed by step."""
        self._zones = TrailMap(), StopPanel()
        self._advice = Paragraph(id="advice")

    def compose(self) -> ComposeResult:
        yield RunHeader(self.run)
        yield Horizontal(*self._zones)
        yield self._advice
        yield KeyBar()

    def on_mount(self) -> None:
        """Show the expedition's map, with details of the opponent that the cursor starts on."""
        self._select(self.cursor)

    def _select(self, stop: int) -> None:
        """Select an opponent on the map by node number, and update the side panel and advice."""
        self.cursor = self._last_selected[self.run.trail[stop].step] = stop
        for zone in self._zones:
            zone.show(TrailModel(self.run, stop, self._prizes))
        self._advice.show(self._advice_text())
        self.refresh_bindings()

    def _advice_text(self) -> InkedText:
        """Return the line that tells the player what they can do about the selected opponent."""
        run, name = self.run, name_at(self.run, self.cursor)
        if self.cursor not in runs.next_stops(run):
            return InkedText(f"{name} is further on. The left arrow comes back.", "muted")
        if not run.trail[self.cursor].is_fight:
            return InkedText("Enter goes there.")
        if run.playing is not None:
            return InkedText(f"Your game with {name} is under way. Enter goes on with it.")
        if not run.attempts or run.attempts[-1].score == 1:
            return InkedText(f"Enter plays {name}. A loss costs a life; there is no hint or undo.")
        again = "Enter plays on"
        if run.attempts[-1].score:
            return InkedText(f"A draw costs nothing. {again}.", "accent")
        return InkedText(f"You lost, and have {describe_lives(run)} left. {again}.", "warn")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the key that starts a game unless the selected opponent can be played next."""
        return action != "go" or self.cursor in runs.next_stops(self.run)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the opponent clicked on the map or, if already selected, play them if allowed."""
        if message.target == self.cursor and self.check_action("go", ()):
            self.action_go()
        elif isinstance(message.target, int):
            self._select(message.target)

    def _stops_at(self, step: int) -> list[int]:
        """Return the node numbers of the opponents still reachable in that column of the map."""
        return [stop for stop in self._reachable if self.run.trail[stop].step == step]

    def action_move(self, lanes: int) -> None:
        """Select the next opponent down (1) or up (-1) in the same column of the map."""
        stops = self._stops_at(self.run.trail[self.cursor].step)
        self._select(stops[(stops.index(self.cursor) + lanes) % len(stops)])

    def action_look(self, steps: int) -> None:
        """Select an opponent in the next column (1) or the previous column (-1) of the map."""
        trail = self.run.trail
        here = trail[self.cursor]
        stops = self._stops_at(here.step + steps) or [self.cursor]
        nearest = min(stops, key=lambda stop: abs(trail[stop].lane - here.lane))
        self._select(self._last_selected.get(trail[nearest].step, nearest))

    def action_go(self) -> None:
        """Start or resume the game against the opponent who is selected on the map."""
        if not self.run.trail[self.cursor].is_fight:
            self.change_run(partial(self.expeditions.visit, self.run, self.cursor))
        elif self.is_active and self.run.is_dealt:
            self._open_game(None)
        elif self.is_active:
            game, rules = self.ui.game.name, self.run.campaign.options.get("rules", "")
            back = NextStep("Back to the trail", ToExpedition(game))
            self.host.go(ViaTutorial(game, rules, self._deal, back, "An expedition has no hints."))

    def _deal(self) -> None:
        roster, player = roster_for(self.ui.game.name), Player(self.host.settings.name)
        setup = setup_at(roster, self.run, self.cursor, player)
        self.ui.complete_setup(self.host, setup, seed_of_next_game(self.run), self._open_game)

    def _open_game(self, setup: Setup | None) -> None:
        """Deal the game against the selected opponent from `setup`, or resume it if given None."""
        try:
            attempt = self.expeditions.go_to(self.run, self.cursor, setup)
        except CardJungleError as error:
            self.host.warn(str(error))
            return
        show_trail = partial(self.host.go, ToExpedition(self.ui.game.name, after_a_game=True))
        if attempt is None:
            self.host.warn(STALE_RUN_WARNING)
            show_trail()
        elif path := attempt.path_to_play():
            self.host.go(ToSavedGame(path))
        else:
            title = "This stop's game is under way"
            self.app.push_screen(
                under_way_dialog(self.host, attempt.stake(), title, "", show_trail)
            )

    def action_decks(self) -> None:
        """Open a page that lists the player's deck and the one played at the selected map node."""
        if not self.run.trail[self.cursor].is_fight:
            self.app.push_screen(deck_page(self.ui.game, {"Your deck": self.run.deck}))
            return
        name = runs.character_at(self.run, self.cursor).name
        theirs = f"{name}'s deck" if self.ui.game.deck_per_seat else f"At {name}'s table"
        decks = {"Your deck": self.run.deck, theirs: deck_at(self.run, self.cursor)}
        self.app.push_screen(deck_page(self.ui.game, decks))

    def action_give_up(self) -> None:
        """Ask the player whether to abandon the expedition, and end it if they agree."""
        text = f"It ends here, with {count(len(self.run.path), 'stop')} won."
        give_up = partial(self.change_run, partial(self.expeditions.give_up, self.run))
        self.app.push_screen(confirm("Give this run up?", text, "Give up", give_up, "Go on"))
