"""Keys as a terminal sends them, on the app's screens, by a clock that moves when told to."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from textual import _time, events, timer
from textual.widgets import Input

from ai.coach.analysis import Verdict
from tests.tui.helpers import running, table, text_of, until
from tui.screens.dialogs import Dialog, TextPrompt
from tui.screens.result import ResultDialog
from tui.screens.rules import RulesPage
from tui.terminal.key_parser import KeyParser

pytestmark = pytest.mark.anyio
ESCAPE, DOWN, LEFT = "\x1b[27u", "\x1b[B", "\x1b[D"


class Typist:
    def __init__(self):
        self.seconds = 0.0
        self.pilot = self.app = None

    def send(self, data, after=0.0):
        self.seconds += after
        for message in KeyParser().feed(data):
            message.time = self.seconds
            self.app.post_message(message)

    async def type(self, data, after=0.0):
        self.send(data, after)
        await self.pilot.pause()

    async def hold(self, key, repeats=30):
        self.send(key, after=1)
        for gap in [0.4] + [0.033] * (repeats - 1):
            self.send(key, gap)
        await self.rest()

    async def rest(self):
        await self.pilot.pause()
        self.seconds += 1
        await until(self.pilot, lambda: not self.app._gate.is_waiting)


@asynccontextmanager
async def at_a_table(**settings):
    typist = Typist()
    async with running(table("jungle-brawl"), now=lambda: typist.seconds, **settings) as pilot:
        typist.pilot, typist.app = pilot, pilot.app
        yield typist


async def test_a_held_key_opens_or_closes_one_screen_and_paging_repeats():
    async with at_a_table() as typist:
        app, shown = typist.app, []
        app.screen_change_signal.subscribe(app, shown.append, immediate=True)
        game = app.screen
        await typist.hold("?")
        assert [type(screen) for screen in shown] == [RulesPage]
        await typist.hold(DOWN, repeats=9)
        assert app.screen.query_one("VerticalScroll").scroll_y == 10
        await typist.hold("q")
        await typist.hold(ESCAPE)
        await typist.hold("\r")
        assert [type(screen) for screen in shown] == [RulesPage, type(game), Dialog, type(game)]


async def test_a_second_tap_acts_and_keys_typed_ahead_act_in_order():
    async with at_a_table() as typist:
        app = typist.app
        await typist.type(ESCAPE)
        await typist.type(ESCAPE, after=0.3)
        await typist.rest()
        assert app.screen is app.screen_stack[1]
        await typist.type(f"\x1b ыПривеЖ\x7fт, 世界{LEFT}{LEFT}\x1b[200~a \x1b[201~\r\x1b{DOWN}")
        assert app.screen.heading == "Paused"
        assert app.screen.menu.cursor == 1
        await typist.type(ESCAPE)
        assert "Saved as: Привет, a 世界" in text_of(app)


async def test_text_keys_repeat_in_a_prompt_but_the_key_that_opened_it_types_nothing():
    async with at_a_table() as typist:
        await typist.hold("s")
        assert isinstance(typist.app.screen, TextPrompt)
        field = typist.app.screen.query_one(Input)
        assert field.value == "Move 0"
        await typist.hold("z", repeats=19)
        await typist.hold("\x7f", repeats=16)
        await typist.type(" end\x1bbX")  # Option+Left, on a Mac.
        assert field.value == "zzz Xend"
        typist.send("\x03")
        await until(typist.pilot, lambda: typist.app.return_code == 0)


async def test_enter_or_a_click_meant_for_the_table_does_not_dismiss_the_result():
    async with at_a_table() as typist:
        app, session = typist.app, typist.app.session
        session.resign(0)
        await until(typist.pilot, lambda: isinstance(app.screen, ResultDialog))
        x, y = app.screen.menu.region.offset
        for kind in (events.MouseDown, events.MouseUp):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await typist.type("\r", after=0.4)
        await typist.rest()
        assert app.session is session
        await typist.type("\r")
        assert app.session is not session


async def test_the_result_comes_even_if_the_program_stalls_as_the_game_ends(monkeypatch):
    async with at_a_table(pace="instant") as typist:
        now, stalls = _time.get_time, [1.0]
        clock = SimpleNamespace(get_time=lambda: now() - (stalls.pop() if stalls else 0.0))
        monkeypatch.setattr(timer, "_time", clock)
        typist.app.session.resign(0)
        await until(typist.pilot, lambda: isinstance(typist.app.screen, ResultDialog))
        assert not stalls


async def test_enter_is_for_the_result_only_after_that_has_opened_by_itself():
    async with at_a_table(pace="slow") as typist:
        app, game = typist.app, typist.app.screen
        app.session.resign(0)
        game._result_timer.pause()
        await typist.type("\r")
        assert app.screen is game
        assert "Enter" not in text_of(app)
        game.show_result()
        await typist.rest()
        await typist.type(ESCAPE)
        assert "Press Enter for the result." in text_of(app)
        await typist.type("\r")
        assert isinstance(app.screen, ResultDialog)
        await typist.type(ESCAPE)
        assert app.screen is game


async def test_a_key_typed_while_a_move_was_checked_does_not_answer_the_warning(monkeypatch):
    async def warning_for(checker, position, plan):
        return Verdict(1, 1, "Take", "That loses.", plan, "Play", "")

    async def prepare(checker, position):
        pass

    monkeypatch.setattr("tui.play.blunder_check.BlunderChecker.warning_for", warning_for)
    monkeypatch.setattr("tui.play.blunder_check.BlunderChecker.prepare", prepare)
    async with at_a_table(warnings=True) as typist:
        await typist.type("1")
        await until(typist.pilot, lambda: "That loses." in text_of(typist.app))
        await typist.type("y", after=0.3)
        assert "That loses." in text_of(typist.app)
