"""The screen that each game extends, with the keys and the Esc menu that all games share."""

from collections.abc import Callable

from engine.errors import CardJungleError
from engine.game import Move, View
from tui.screens.dialogs import Dialog, TextPrompt, confirm
from tui.screens.match import MatchScreen
from tui.screens.rules import RulesPage
from tui.screens.table_setup import TableSetupPage
from tui.terminal.key_gate import WhenHeld
from tui.widgets.bindings import key
from tui.widgets.log import Log
from tui.widgets.menu import MenuItem


class GameScreen(MatchScreen[Move, View]):
    """A game adds its keys, turns its zones' clicks into `play(move)`, and gives a `prompt`.

    `MatchScreen` has the other methods that a game may override or call.
    """

    BINDINGS = [
        key("h", "hint", "hint"),
        key("u", "undo", "undo"),
        key("s", "save", "save"),
        key("question_mark", "rules", "rules"),
        key("escape", "menu", "menu"),
        key("q", "leave", "leave"),
        key("pageup", "scroll_log(2)"),
        key("pagedown", "scroll_log(-2)"),
    ]
    HELD_ACTIONS = {"card": WhenHeld.PLAYS_TWICE}
    MENU = Dialog

    def menu_items(self) -> list[MenuItem]:
        """The game's own rows in the Esc menu."""
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if (drill := self.session.drill) and action in ("undo", "save", "result"):
            return action == "undo" and bool(drill.made)
        if action == "hint":
            return self.allows_help and bool(self.seat_view.moves)
        if action == "undo":
            return self.allows_help and self.match.can_undo(self.session.seat)
        if action == "save":
            return not (self.tutorial or self.match.outcome or self.session.record.is_for_keeps)
        if action in ("resign", "resign_from_menu"):  # A game may keep its key for hopeless cases.
            return not (self.tutorial or self.match.outcome)
        if action == "result":
            return self.match.outcome is not None
        return True

    def action_result(self) -> None:
        self.show_result(asked=True)

    def action_undo(self) -> None:
        self.turn_loop.forget_plans()
        if self.session.drill:
            self.session.drill.restart()
        elif self.match.outcome:  # A match's first result stands, so play goes on in a branch.
            branch = self.session.record.fork("branch")
            branch.match.undo(self.session.seat)
            branch.undos += 1
            self.host.open_game(branch)
        else:
            self.session.undo()
            self.say(f"Taken back. {self.prompt()}")

    def action_save(self) -> None:
        name = f"Move {len(self.match.log)}"
        self.app.push_screen(TextPrompt("Save this position as", name, self._save_as))

    def action_rules(self) -> None:
        self.app.push_screen(RulesPage(self.ui, self.match.setup))

    def action_scroll_log(self, lines: int) -> None:
        for log in self.query(Log):
            log.scroll_back(lines)

    def action_leave(self) -> None:
        if self.session.drill:
            self.session.drill.leave()
        elif self.tutorial:
            self.host.go_home(TableSetupPage(self.ui))
        else:
            self.host.go_home()

    def action_menu(self) -> None:
        def offered(label: str, action: str, choose: Callable[[], None]) -> list[MenuItem]:
            return [MenuItem(label, choose=choose)] if self.check_action(action, ()) else []

        drill, rules = self.session.drill, MenuItem("Rules", choose=self.action_rules)
        if drill:
            options = [
                MenuItem("Back to the position"),
                MenuItem("Show the answer", choose=self.action_hint),
                *offered("Start it again", "undo", self.action_undo),
                rules,
                MenuItem("Stop practising", choose=self.action_leave),
            ]
        else:
            leave = "Skip the tutorial" if self.tutorial else "Save and leave"
            options = [
                MenuItem("Back to the game"),
                *offered("Hint", "hint", self.action_hint),
                *offered("Undo", "undo", self.action_undo),
                *self.menu_items(),
                *offered("Save under a name", "save", self.action_save),
                rules,
                MenuItem("Settings", choose=self._open_settings),
                *offered("Resign", "resign_from_menu", self.action_resign),
                MenuItem(leave, choose=self.action_leave),
            ]
        self.app.push_screen(self.MENU("Practice" if drill else "Paused", "", options))

    def action_hint(self) -> None:
        if self.session.drill:
            self.session.drill.answer(())
        else:
            self.host.show_hint(self.session, self.table, self.play_plan)

    def _open_settings(self) -> None:
        from tui.screens.settings import SettingsPage

        self.turn_loop.forget_plans()
        self.app.push_screen(SettingsPage())

    def _save_as(self, name: str) -> None:
        try:
            self.host.store.snapshot(self.session.record, name)
        except CardJungleError as error:
            self.say(f"Not saved: {error}", "bad bold")
        else:
            self.say(f"Saved as: {name}", "good")

    def action_resign(self) -> None:
        def resign() -> None:
            if not self.match.outcome:
                self.session.resign()

        cost = ", and costs a life" * (self.session.record.kind == "expedition")
        self.app.push_screen(
            confirm("Resign?", f"It counts as a loss{cost}.", "Resign", resign, "Play on")
        )
