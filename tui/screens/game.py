"""The screen that each game extends, with the keys and the Escape menu that all games share."""

from collections.abc import Callable, Sequence

from textual import on

from engine.errors import CardJungleError
from engine.game import Move, View
from tui.screens.dialogs import Dialog, TextPrompt
from tui.screens.match import MatchScreen
from tui.screens.rules import RulesPage
from tui.screens.table_frame import CHARMS_KEY
from tui.terminal.key_gate import WhenHeld
from tui.widgets.bindings import key
from tui.widgets.curtain import CURTAIN
from tui.widgets.log import Log
from tui.widgets.menu import MenuItem
from tui.widgets.zone import Zone


class GameScreen(MatchScreen[Move, View]):
    """The base of each game's screen, with the keys for hints, undo, saving, rules and the menu.

    A game adds keys that call `play(move)`, and overrides `prompt`. `MatchScreen` has the other
    methods that a game may override or call.
    """

    BINDINGS = [
        key("v", "lift_curtain", "see your hand"),
        key("v", "drop_curtain", "hide"),
        CHARMS_KEY,
        key("h", "hint", "hint"),
        key("u", "undo", "undo"),
        key("s", "save", "save"),
        key("h,u,s", "refuse_help"),
        key("question_mark", "rules", "rules"),
        key("escape", "menu", "menu"),
        key("q", "leave", "leave"),
        key("pageup", "scroll_log(2)"),
        key("pagedown", "scroll_log(-2)"),
    ]
    HELD_ACTIONS = {"card": WhenHeld.PLAYS_TWICE}
    PUBLIC_ACTIONS = {"lift_curtain", "rules", "menu", "leave", "scroll_log"}
    """The actions whose keys work while the curtain is down."""
    MENU = Dialog
    """The class of the dialog that Escape opens."""

    def menu_items(self) -> list[MenuItem]:
        """Return the game's own rows for the Escape menu."""
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off hint, undo, save and resign when the mode or the state of the game forbids them.

        The key that shows the result works only once that has opened by itself. If the two raced,
        the same presses would sometimes go one screen further.
        """
        mode, is_over = self.mode, self.seat_view.outcome is not None
        if action == "resign_from_menu":  # A game may keep its key for hopeless cases.
            return mode.allows_resigning and not is_over
        if self.seat_view.is_concealed and action not in self.PUBLIC_ACTIONS:
            return False
        if action == "lift_curtain":
            return self.seat_view.is_concealed and self.is_waiting_for_person
        if action == "drop_curtain":
            return self.is_curtain_lifted
        if action == "hint":
            return self.allows_help and bool(self.seat_view.moves)
        if action == "undo":
            return self.allows_help and self.seat.can_undo
        if action == "save":
            return mode.is_saved and not (mode.is_sealed or is_over)
        if action == "resign":
            return mode.allows_resigning and not is_over
        if action == "refuse_help":
            return mode.is_only_chance and not is_over
        if action == "result":
            return mode.is_whole_game and is_over and self._has_shown_result
        return action != "charms" or self.frame.has_charms

    def action_lift_curtain(self) -> None:
        self.move_curtain(is_lifted=True)

    def action_drop_curtain(self) -> None:
        self.move_curtain(is_lifted=False)

    @on(Zone.Clicked)
    def _lift_clicked_curtain(self, message: Zone.Clicked) -> None:
        if message.target == CURTAIN and self.check_action("lift_curtain", ()):
            self.action_lift_curtain()
            self.host.interrupt(until_quiet=False)  # A double click would play the card beneath.

    def action_charms(self) -> None:
        self.frame.open_charms()

    def action_result(self) -> None:
        """Open the dialog that shows the finished game's result."""
        self.show_result(asked=True)

    def action_refuse_help(self) -> None:
        """Say why the keys for a hint, undo and a named save do nothing in this game."""
        self.host.warn(f"This {self.mode.label.lower()} game has no hints, undo or named saves.")

    def action_undo(self) -> None:
        if destination := self.seat.undo():
            self.host.go(destination)
        else:
            self.say(f"Taken back. {self.prompt()}")

    def action_save(self) -> None:
        """Ask for a name, and save a copy of the current position under it."""
        name = f"Move {self.seat.moves_made}"
        self.app.push_screen(TextPrompt("Save this position as", name, self._save_as))

    def action_rules(self) -> None:
        """Open the rules of the game that is being played."""
        self.app.push_screen(RulesPage(self.ui, self.seat.setup))

    def action_scroll_log(self, lines: int) -> None:
        for log in self.query(Log):
            log.scroll_back(lines)

    def action_leave(self) -> None:
        """Leave the game for the page that its mode names, which is usually the home page."""
        self.host.go(self.mode.after_leaving(self.seat.game.name))

    def action_menu(self) -> None:
        """Open the in-game menu, which offers such things as a hint, undo, saving and leaving."""

        def offered(label: str, action: str, choose: Callable[[], None]) -> list[MenuItem]:
            return [MenuItem(label, choose=choose)] if self.check_action(action, ()) else []

        labels, is_whole_game = self.mode.menu, self.mode.is_whole_game
        options = [
            MenuItem(labels.back),
            *offered("Drop the curtain", "drop_curtain", self.action_drop_curtain),
            *offered(labels.hint, "hint", self.action_hint),
            *offered(labels.undo, "undo", self.action_undo),
            *self.menu_items() * is_whole_game,
            *offered("Save under a name", "save", self.action_save),
            *offered("Charms", "charms", self.action_charms),
            MenuItem("Rules", choose=self.action_rules),
            *[MenuItem("Settings", choose=self._open_settings)] * is_whole_game,
            *offered("Resign", "resign_from_menu", self.action_resign),
            MenuItem(labels.leave, choose=self.action_leave),
        ]
        errors = "; ".join(self.seat.failed_bots.values())
        self.app.push_screen(self.MENU(labels.title, errors, options))

    def action_hint(self) -> None:
        from tui.screens.coach_panel import CoachScene
        from tui.screens.hint import HintDialog

        revision = self.seat.revision

        def play_if_unchanged(plan: Sequence[Move]) -> None:
            if self.seat.revision == revision:
                self.play_plan(plan)

        if destination := self.mode.instead_of_hint():
            self.host.go(destination)
        else:
            scene = CoachScene(self.table, self.seat_view, self.seat.position())
            self.app.push_screen(HintDialog(scene, play_if_unchanged, self.seat.note_hint))

    def action_resign(self) -> None:
        """Ask for confirmation, or among friends ask who it is that resigns."""
        warning = self.seat.cost_of_resigning
        options = [MenuItem("Play on")]
        for number, person in self.people.items():
            if not person.has_left:
                name = self.seat_view.name(number)
                label = f"{name} resigns" if self.seat_view.is_among_friends else "Resign"
                options.append(MenuItem(label, choose=person.resign))
        self.app.push_screen(Dialog("Resign?", warning, options))

    def _open_settings(self) -> None:
        from tui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage(self.seat))

    def _save_as(self, name: str) -> None:
        try:
            self.seat.save_as(name)
        except CardJungleError as error:
            self.say(f"Not saved: {error}", "bad bold")
        else:
            self.say(f"Saved as: {name}", "good")
