"""The screen of a game in play: all that is the same in every game."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Generic

from textual.app import ComposeResult
from textual.message import Message

from engine.errors import CardJungleError
from engine.game import Move, View
from engine.setup import Seat
from tui.catalog import front_for
from tui.driver import Driver
from tui.screens.dialogs import Dialog, Prompt, confirm
from tui.screens.page import Page
from tui.screens.result import Result
from tui.screens.rules import RulesPage
from tui.screens.table import TablePage
from tui.session import Session
from tui.sight import Sight, look
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Paragraph, Words
from tui.widgets.log import Log
from tui.widgets.menu import Item
from tui.widgets.tableau import Tableau

if TYPE_CHECKING:
    from tui.coach.warning import Lookout

_BEATS = {"slow": 1.8, "normal": 1.0, "fast": 0.45, "instant": 0.0}


class GameScreen(Page, Generic[Move, View]):
    """A game adds its keys, turns its zones' messages into `play(move)`, and gives a `prompt`."""

    BINDINGS = [
        key("h,H", "hint", "hint"),
        key("u,U", "undo", "undo"),
        key("s,S", "save", "save"),
        key("question_mark", "rules", "rules"),
        key("escape", "menu", "menu"),
        key("q,Q", "leave", "leave"),
        key("pageup", "look_back(2)"),
        key("pagedown", "look_back(-2)"),
    ]

    class _Troubled(Message):
        """Saving began to fail, or works again."""

    def __init__(self, session: Session[Move, View]) -> None:
        super().__init__()
        self.session = session
        self.match = session.match
        self.front = front_for(self.match.game.name)
        self.lesson = self.front.lesson() if session.record.kind == "tutorial" else None
        self.sight: Sight[Move, View] = look(self.match, session.seat, players=session.players)
        self.tableau: Tableau[Move, View] = self.front.tableau()
        self.driver = Driver(session, self.app.worker, self, self.lesson)
        self._message = Paragraph(id="message")
        self._key_bar = KeyBar()
        self._notice: Words | None = None
        self._result_due = False

    # What a game overrides

    def prompt(self) -> str:
        """What is going on, and what the player can do about it."""
        raise NotImplementedError

    async def drive(self) -> None:
        """Runs the opponents for as long as the screen lives."""
        await self.driver.run()

    def automatic_move(self) -> Move | None:
        """A move that needs no decision, such as a pass. Call `driver.wake()` if this changes."""
        return None

    def delay(self, seat: Seat, move: Move) -> float:
        """The least time that a move not made by hand takes, thinking included."""
        return 0.0 if seat == self.session.seat else self.beat

    def time_to_think(self, seat: Seat) -> float:
        return 3.0

    def menu_items(self) -> list[Item]:
        """The game's own rows in the Esc menu."""
        return []

    @property
    def coached(self) -> bool:
        """Whether hints, warnings and undo are to be had."""
        return self.lesson is None

    # What a game calls

    @property
    def beat(self) -> float:
        """The pause that lets the player follow a move."""
        return _BEATS[self.app.settings.pace]

    def play(self, move: Move, vetted: bool = False) -> None:
        """Makes the player's move, or says why not. A `vetted` move needs no warning."""
        if reason := self.match.refusal(self.session.seat, move):
            self.say(reason, "bad bold")
        elif (step := self.lesson and self.lesson.step(self.match)) and not (
            step.say and move == self.match.parse(step.move)
        ):
            self.say(f"Not yet. {step.say}", "warn")
        elif self._warning_wanted and not vetted:
            self.spawn(partial(self._vet, move, self.match.revision))
        else:
            self.session.submit(self.session.seat, move)

    def say(self, text: str, ink: str = "") -> None:
        """Takes the prompt's place until the next move."""
        self._notice = Words(text, ink) if text else None
        self.update_message()

    def update(self, moved: bool = False) -> None:
        """Shows the match as it now stands."""
        session = self.session
        self.sight = look(self.match, session.seat, players=session.players, moved=moved)
        self.tableau.show(self.sight)
        self.update_message()
        if self._warning_wanted and self.sight.moves and self.automatic_move() is None:
            self.spawn(self._lookout.prepare)

    def update_message(self) -> None:
        step = self.lesson and self.lesson.step(self.match)
        if self._notice:
            words = self._notice
        elif self.match.outcome:
            words = Words(f"{self.match.outcome.reason} Press Enter for the result.", "bold")
        else:
            words = Words(step.say, "accent") if step and step.say else Words(self.prompt())
        if self.session.trouble:
            words = Words(f"{words.text}  NOT SAVING: {self.session.trouble}", "warn")
        self._message.show(words)
        if self.is_active and self._key_bar.is_attached:
            self._key_bar.update()

    def show_result(self) -> None:
        self._result_due = self.match.outcome is not None and not self.is_active
        if self.match.outcome and self.is_active:
            self.app.push_screen(Result(self.session, self.sight, self.lesson))

    # The screen's life

    def compose(self) -> ComposeResult:
        yield self.tableau
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        self._moves_shown = len(self.match.log)
        self._result_due = self.match.outcome is not None
        self._unsubscribe = self.match.subscribe(self._changed)
        self.session.on_trouble = lambda: self.post_message(self._Troubled())
        self.update()
        self.spawn(self.drive)
        if any(player.bot and player.bot.kind == "search" for player in self.session.players):
            warm_up = partial(self.app.worker.warm_up, self.match.game.name)
            self.call_after_refresh(self.spawn, warm_up)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        self.resumed()
        self.update()
        self.driver.wake()
        if self._result_due:
            self.show_result()

    def on_screen_suspend(self) -> None:
        self.session.clock.stop()

    def resumed(self) -> None:
        """The screen is on top again. A real-time game counts down before it starts the clock."""
        if self.is_active and not self.match.outcome:
            self.session.clock.start()

    def on_game_screen__troubled(self) -> None:
        self.update_message()

    def _changed(self) -> None:
        moved = len(self.match.log) > self._moves_shown
        self._moves_shown = len(self.match.log)
        self._notice = None
        self.update(moved)
        self.driver.wake()
        if self.match.outcome:
            self.session.clock.stop()
            self.set_timer(max(0.01, 1.2 * self.beat), self.show_result)

    # Keys that every game has

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hint":
            return self.coached and bool(self.sight.moves)
        if action == "undo":
            return self.coached and self.match.can_undo(self.session.seat)
        if action == "save":
            return not (self.lesson or self.match.outcome)
        if action == "result":
            return self.match.outcome is not None
        return True

    def action_result(self) -> None:
        self.show_result()

    def action_undo(self) -> None:
        self.driver.forget()
        if self.match.outcome:  # A match's first result stands, so play goes on in a branch.
            branch = self.session.record.fork("branch")
            branch.match.undo(self.session.seat)
            branch.undos += 1
            self.app.open(branch)
        else:
            self.session.undo()
            self.say(f"Taken back. {self.prompt()}")

    def action_save(self) -> None:
        name = f"Move {len(self.match.log)}"
        self.app.push_screen(Prompt("Save this position as", name, self._save_as))

    def action_rules(self) -> None:
        self.app.push_screen(RulesPage(self.front, self.match.setup))

    def action_look_back(self, lines: int) -> None:
        for log in self.query(Log):
            log.look_back(lines)

    def action_leave(self) -> None:
        if self.lesson:
            self.app.go_home(TablePage(self.front))
        else:
            self.app.go_home()

    def action_menu(self) -> None:
        def offered(label: str, action: str, choose: Callable[[], None]) -> list[Item]:
            return [Item(label, choose=choose)] if self.check_action(action, ()) else []

        options = [
            Item("Back to the game"),
            *offered("Hint", "hint", self.action_hint),
            *offered("Undo", "undo", self.action_undo),
            *self.menu_items(),
            *offered("Save under a name", "save", self.action_save),
            Item("Rules", choose=self.action_rules),
            Item("Settings", choose=self._open_settings),
            *offered("Resign", "save", self._ask_to_resign),
            Item(
                "Skip the tutorial" if self.lesson else "Save and leave", choose=self.action_leave
            ),
        ]
        self.app.push_screen(Dialog("Paused", "", options))

    def action_hint(self) -> None:
        from tui.coach.hint import HintDialog

        self.app.push_screen(HintDialog(self.session, partial(self.play, vetted=True)))

    @property
    def _warning_wanted(self) -> bool:
        return self.app.settings.warnings and self.coached

    @cached_property
    def _lookout(self) -> "Lookout[Move, View]":
        from tui.coach.warning import Lookout

        return Lookout(self.session, self.app.worker)

    async def _vet(self, move: Move, revision: int) -> None:
        objection = await self._lookout.objection(move)
        if self.match.revision != revision or not self.is_active:
            return
        play = partial(self.play, move, vetted=True)
        if objection is None:
            play()
            return
        self.session.record.hints += 1
        self.session.save()
        self.app.push_screen(confirm("Are you sure?", objection, "Do it", play, "Think again"))

    def _open_settings(self) -> None:
        self.driver.forget()
        from tui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())

    def _save_as(self, name: str) -> None:
        try:
            self.app.store.snapshot(self.session.record, name)
        except CardJungleError as error:
            self.say(f"Not saved: {error}", "bad bold")
        else:
            self.say(f"Saved as: {name}", "good")

    def _ask_to_resign(self) -> None:
        def resign() -> None:
            if not self.match.outcome:
                self.session.resign()

        self.app.push_screen(
            confirm("Resign?", "It counts as a loss.", "Resign", resign, "Play on")
        )
