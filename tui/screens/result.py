"""The end of a game."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from engine.setup import Player
from engine.text import count
from tui.catalog import front_for
from tui.difficulty import bot_for
from tui.drawing.canvas import Canvas
from tui.drawing.lettering import big
from tui.lesson import Lesson
from tui.screens.dialogs import Dialog
from tui.screens.table import TablePage
from tui.seating import new_seed
from tui.session import AnySession
from tui.sight import AnySight
from tui.widgets.key_bar import key
from tui.widgets.labels import Picture
from tui.widgets.menu import Item


class Result(Dialog):
    BINDINGS = [key("escape", "back", "see the table")]

    def __init__(self, session: AnySession, sight: AnySight, lesson: Lesson | None) -> None:
        self._session, self._sight = session, sight
        self._front = front_for(session.match.game.name)
        app = self.app
        if lesson:
            options = [Item("Play a real game", choose=self._new_table)]
        else:
            options = [
                Item("Rematch", choose=self._rematch),
                Item("Review the game", choose=partial(app.review, session.record)),
                Item("Watch the replay", choose=partial(app.replay, session.record)),
                Item("Change the table", choose=self._new_table),
            ]
        text = lesson.moral if lesson else _how_it_ended(session)
        super().__init__("", text, [*options, Item("Home", choose=app.go_home)])

    def compose_head(self) -> ComposeResult:
        yield Picture(self._draw, id="verdict")

    def _draw(self, canvas: Canvas) -> None:
        sight, outcome = self._sight, self._sight.outcome
        assert outcome is not None
        winners = "The others" if outcome.is_draw else sight.name(outcome.winners[0])
        if sight.seat not in outcome.winners:
            word, ink, line = "DEFEAT", "bad", f"{winners} won."
        elif outcome.is_draw:
            word, ink, line = "DRAW", "accent", "The game is drawn."
        else:
            word, ink, line = "VICTORY", "good", f"{winners} won!"
        canvas.picture(canvas.area, 0, big(word, 1), ink)
        canvas.centre(canvas.area, 6, line, "bold")

    def _new_table(self) -> None:
        self.app.go_home(TablePage(self._front))

    def _rematch(self) -> None:
        self.app.close_session()  # Adaptive moves with the result, which must be on disk first.
        players = tuple(map(self._adapted, self._session.players))
        self._front.begin(self.app, replace(self._session.match.setup, players=players), new_seed())

    def _adapted(self, player: Player) -> Player:
        if player.bot is None or player.bot.level != "adaptive":
            return player
        bot = bot_for(self._front.game.name, "adaptive", self.app.settings, self.app.store)
        return replace(player, bot=bot)


def _how_it_ended(session: AnySession) -> str:
    match = session.match
    assert match.outcome is not None
    minutes, seconds = divmod(session.clock.ms // 1000, 60)
    return f"{match.outcome.reason} {count(len(match.log), 'move')} in {minutes}:{seconds:02}."
