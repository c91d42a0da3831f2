"""The dialog at the end of a game: who won, and what to do next."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from engine.setup import Player
from engine.text import count
from saves.statistics import Statistics
from tui.drawing.canvas import Canvas
from tui.drawing.lettering import draw_big
from tui.drawing.scenery import jungle
from tui.game_ui import GameUI
from tui.play.deal_codes import code_of
from tui.play.difficulty import bot_for
from tui.play.progress import Progress
from tui.play.seat_view import AnySeatView
from tui.play.session import AnySession
from tui.play.table_choices import last_choices, new_seed
from tui.play.tutorial import Tutorial
from tui.screens.dialogs import Dialog, sized_paragraph
from tui.screens.table_setup import TableSetupPage
from tui.widgets.bindings import key
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem

_STAKES = {1.0: " The stop is yours.", 0.0: " It costs you a life."}


class ResultDialog(Dialog):
    BINDINGS = [key("c", "copy_code", "copy code"), key("escape", "back", "see the table")]

    def __init__(
        self, ui: GameUI, session: AnySession, seat_view: AnySeatView, tutorial: Tutorial | None
    ) -> None:
        self._session, self._seat_view = session, seat_view
        self._ui = ui
        self._code = None if tutorial else code_of(session.match)
        if tutorial:
            text = tutorial.closing_words
            options = [MenuItem("Play a real game", choose=self._new_table)]
        else:
            summary = session.record.summary()
            progress = Progress(Statistics(self.host.store, latest=summary), summary)
            parts = _how_it_ended(session, seat_view), progress.of_the_rating, progress.of_adaptive
            text, options = " ".join(filter(None, parts)), self._what_next(progress.next_level)
        super().__init__("", text, [*options, MenuItem("Home", choose=self.host.go_home)])

    def _what_next(self, level: str | None) -> list[MenuItem]:
        host, record = self.host, self._session.record
        looks_back = [
            MenuItem("Review the game", choose=partial(host.show_review, record)),
            MenuItem("Watch the replay", choose=partial(host.show_replay, record)),
        ]
        if record.occasion:
            where = "trail" if record.kind == "expedition" else "daily deal"
            return [
                MenuItem(f"Back to the {where}", choose=partial(host.return_to, record)),
                *looks_back,
            ]
        options = [MenuItem("Rematch", choose=self._rematch)]
        if level:
            label = f"You are ready for {level.title()}: play it"
            options.append(MenuItem(label, choose=partial(self._move_up, level)))
        return [*options, *looks_back, MenuItem("Change the table", choose=self._new_table)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            bool(self._code) if action == "copy_code" else super().check_action(action, parameters)
        )

    def action_copy_code(self) -> None:
        self.app.copy_to_clipboard(self._code or "")
        self.notify("Copied the deal code, if your terminal allows it.")

    def compose_foot(self) -> ComposeResult:
        if self._code:
            yield sized_paragraph(f"Deal code {self._code}", "muted", "code")

    def compose_heading(self) -> ComposeResult:
        yield Picture(self._draw, id="verdict")

    def _draw(self, canvas: Canvas) -> None:
        seat_view, outcome = self._seat_view, self._seat_view.outcome
        assert outcome is not None
        winner = seat_view.name(outcome.winners[0])
        if seat_view.seat not in outcome.winners:
            word, ink = "DEFEAT", "bad"
            line = (
                f"{seat_view.name(seat_view.seat)} lost." if outcome.is_draw else f"{winner} won."
            )
        elif outcome.is_draw:
            word, ink, line = "DRAW", "accent", "The game is drawn."
        else:
            word, ink, line = "VICTORY", "good", f"{winner} won!"
        scene, caption = canvas.area.split_horizontal(-1)
        canvas.sprite(0, 0, jungle(scene.width, scene.height, ground=2 * (scene.height > 9)))
        title, stage = scene.split_horizontal(5)
        draw_big(canvas, title, word, ink, most=1)
        if stage.height:
            self._ui.draw_miniature(canvas, stage, seat_view)
        canvas.centre(caption, 0, line, "bold")

    def _new_table(self) -> None:
        self.host.go_home(TableSetupPage(self._ui))

    def _rematch(self) -> None:
        self.host.close_session()  # Adaptive moves with the result, which must be on disk first.
        players = self._adapted(self._session.players)
        self._ui.start_game(
            self.host, replace(self._session.match.setup, players=players), new_seed()
        )

    def _move_up(self, level: str) -> None:
        game, setup = self._ui.game, self._session.match.setup
        self.host.change_settings(lambda old: old.with_game(game.name, level=level))
        bot = bot_for(game.name, level, self.host.settings, self.host.store)
        bot = last_choices(game, self.host.settings, ()).at_speed(bot)
        players = tuple(replace(each, bot=each.bot and bot) for each in setup.players)
        self._ui.start_game(self.host, replace(setup, players=players), new_seed())

    def _adapted(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        adaptive = [player for player in players if player.bot and player.bot.level == "adaptive"]
        if not adaptive:
            return players
        bot = bot_for(self._ui.game.name, "adaptive", self.host.settings, self.host.store)
        bot = last_choices(self._ui.game, self.host.settings, ()).at_speed(bot)
        return tuple(replace(each, bot=bot) if each in adaptive else each for each in players)


def _how_it_ended(session: AnySession, seat_view: AnySeatView) -> str:
    match = session.match
    minutes, seconds = divmod(session.clock.ms // 1000, 60)
    length = f"{count(len(match.log), 'move')} in {minutes}:{seconds:02}."
    stake = ""
    if session.record.kind == "expedition" and match.outcome:
        stake = _STAKES.get(match.outcome.score(session.seat), " A draw costs no life.")
    return f"{seat_view.ending(match.game)} {length}{stake}"
