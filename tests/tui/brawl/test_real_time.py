"""The clock, the flips, pausing, held keys and shifting rows."""

import asyncio
from itertools import count

import pytest
from textual import events

from ai.bot import Answer
from engine.games.brawl.state import DISCARD
from engine.setup import BotSettings
from saves.store import Store
from tests.tui.brawl.helpers import match_of, running_brawl
from tests.tui.helpers import click_target, text_of, until
from tui.games.brawl.real_time.timer_loop import COUNT_MS, INTERVAL_MS, SAVE_MS, SHIFT_MS, Phase
from tui.games.brawl.zones.hand import RESUME, PauseCover
from tui.play.destinations import (
    ToSavedGame,
)
from tui.play.worker import SearchWorker
from tui.screens.dialogs import Dialog
from tui.screens.result import ResultDialog
from tui.terminal.key_parser import KeyParser

pytestmark = pytest.mark.anyio
STEADY = BotSettings("normal", speed=1.0)
SEARCHING = BotSettings("expert", "search", iterations=5, speed=1.0)


async def test_the_countdown_holds_the_clock_the_keys_and_the_opponent():
    async with running_brawl(match_of(bot=BotSettings(speed=0.1))) as brawl:
        counts = []
        for _ in range(3):
            await brawl.press("g", after=100)
            counts.append(brawl.screen.table.display_state.countdown)
            assert (brawl.app.session.clock.ms, brawl.match.log) == (0, [])
            brawl.wait(COUNT_MS - 99)
        assert counts == [3, 2, 1]
        assert brawl.phase is Phase.FIGHT


async def test_the_loop_plays_the_opponent_while_the_player_does_nothing():
    async with running_brawl(match_of(bot=STEADY)) as brawl:
        await brawl.begin()
        for moves in (1, 2, 3):
            brawl.ms += 1300
            await until(brawl.pilot, lambda moves=moves: len(brawl.played(1)) == moves)
        assert "0:03" in text_of(brawl.app)


async def test_a_slow_opponent_hurries_once_the_player_is_out_of_cards():
    match = match_of(bot=BotSettings("normal", speed=3), moves=[(0, "discard")] * 19)
    async with running_brawl(match) as brawl:
        await brawl.press("enter")
        await brawl.begin()
        brawl.wait(3000)
        assert len(brawl.played(1)) >= 5 or match.view(0).round_over


async def test_a_key_counts_only_in_the_last_tenth_of_a_flip():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.press("g")
        await brawl.press("h", after=240)
        assert "Too soon" in text_of(brawl.app)
        await brawl.press("y", after=20)
        assert brawl.played() == ["hit 1"]
        brawl.wait(90)
        assert brawl.played() == ["hit 1", "hit 2 far"]
        assert brawl.match.log[1].ms - brawl.match.log[0].ms == 350


async def test_a_refused_play_says_why_and_keeps_the_card_while_the_opponent_plays_on():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.press("f")
        brawl.app.session.submit(1, DISCARD)
        await brawl.pilot.pause()
        assert "There is no Base there." in text_of(brawl.app)
        assert "× f ×" in text_of(brawl.app)
        await brawl.press("G", after=10)  # Caps Lock is on; and a refusal costs no flip.
        assert brawl.played() == ["hit 1"]


@pytest.mark.parametrize(("key", "move"), [("space", "discard"), ("g", "hit 1")])
async def test_a_held_key_does_not_run_through_the_deck_but_taps_do(key, move):
    async with running_brawl() as brawl:
        await brawl.begin()
        await hold(brawl, key)
        assert brawl.played() == [move] * 2
        assert "That key is held" in text_of(brawl.app)
        brawl.wait(500)
        for _ in range(4):
            await brawl.press("space", after=350)
        assert brawl.played() == [move] * 2 + ["discard"] * 4


async def hold(brawl, key):
    """Hold the key down: press it once, and then repeat it after the keyboard's delay."""
    for gap in [0, 500] + [85] * 20:
        await brawl.press(key, after=gap)


async def test_a_held_key_does_not_dismiss_the_result():
    async with running_brawl(match_of(wins=1)) as brawl:
        await brawl.begin()
        match = brawl.match
        brawl.app.session.submit(1, match.parse("stop"))
        await hold(brawl, "enter")
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, ResultDialog))
        await brawl.press("down", after=1000)
        assert brawl.match is match


async def test_a_held_key_does_not_dismiss_a_round_of_training():
    async with running_brawl(match_of(moves=[(0, "hit 1"), (1, "stop")], training=True)) as brawl:
        await hold(brawl, "enter")
        await brawl.press("pageup", after=1000)
        assert "You won round 1" in text_of(brawl.app)


async def test_enter_just_as_the_opponent_ends_a_round_of_training_does_not_deal():
    async with running_brawl(match_of(moves=[(0, "hit 1")], training=True)) as brawl:
        await until(brawl.pilot, lambda: brawl.screen.seat_view.moves)
        brawl.screen.workers.cancel_all()  # The test plays the opponent.
        for seat in (0, 1):
            brawl.app.session.submit(seat, brawl.match.parse("stop"))
        await brawl.press("enter", after=300)
        assert brawl.match.view(0).round_over
        await brawl.press("enter", after=1000)
        assert not brawl.match.view(0).round_over


async def test_a_quick_enter_after_ending_a_round_of_training_only_skips_the_knockout():
    match = match_of(moves=[(0, "hit 1"), (1, "stop")], training=True)
    async with running_brawl(match, reduced_motion=False) as brawl:
        await brawl.press("enter")
        assert brawl.screen.table.is_showing_knockout
        for key in ("space", "enter", "space", "enter"):
            await brawl.press(key, after=220)
        assert match.view(0).round_over
        assert not brawl.screen.table.is_showing_knockout
        await brawl.press("enter", after=1000)
        assert match.view(0).round == 2


@pytest.mark.parametrize("training", [False, True])
async def test_quick_keys_at_the_end_of_a_match_stop_at_the_result(training):
    match = match_of(moves=[(0, "hit 1"), (1, "stop")], training=training, wins=1)
    async with running_brawl(match, reduced_motion=False, pace="slow") as brawl:
        if not training:
            await brawl.press("enter")
            await brawl.begin()
        await brawl.press("enter", after=1000)
        assert brawl.screen.table.is_showing_knockout
        for key in ("space", "enter", "space", "enter"):
            await brawl.press(key, after=300)
        await brawl.press("space", after=2000)
        assert isinstance(brawl.app.screen, ResultDialog)
        assert brawl.match is match
        await brawl.press("enter", after=300)
        await until(brawl.pilot, lambda: not isinstance(brawl.app.screen, ResultDialog))


async def test_escape_and_space_in_one_read_pause_and_discard_nothing():
    async with running_brawl() as brawl:
        await brawl.begin()
        for stroke in KeyParser().feed("п\x1b "):
            brawl.app.post_message(stroke)
        await until(brawl.pilot, lambda: brawl.phase is Phase.PAUSED)
        assert isinstance(brawl.app.screen, Dialog)
        assert brawl.played() == ["hit 1"]


async def _escape(brawl):
    await brawl.pilot.press("escape")


async def _escape_and_a_letter(brawl):
    brawl.app.post_message(*KeyParser().feed("\x1bg"))


async def _escape_and_f(brawl):
    brawl.app.post_message(*KeyParser().feed("\x1bf"))


async def _rules(brawl):
    await brawl.pilot.press("question_mark")


async def _save(brawl):
    await brawl.pilot.press("ctrl+s")


async def _lose_focus(brawl):
    brawl.app.post_message(events.AppBlur())


async def _resize(brawl):
    await brawl.pilot.resize_terminal(90, 30)


@pytest.mark.parametrize(
    "interrupt",
    [_escape, _escape_and_a_letter, _escape_and_f, _rules, _save, _lose_focus, _resize],
)
async def test_an_interruption_stops_the_clock_and_hides_the_table(interrupt):
    async with running_brawl(match_of(bot=STEADY)) as brawl:
        await brawl.begin()
        brawl.wait(600)
        await interrupt(brawl)
        await until(brawl.pilot, lambda: brawl.phase is Phase.PAUSED)
        brawl.wait(5000)
        assert (brawl.app.session.clock.ms, brawl.match.log) == (600, [])
        assert brawl.screen.query_one(PauseCover).display
        assert "HIT" not in text_of(brawl.app)

        await brawl.pilot.press("enter" if brawl.screen.is_active else "escape")
        await brawl.begin()
        brawl.wait(700)  # The pause has not set the opponent's reaction back.
        assert len(brawl.played(1)) == 1


async def test_word_of_a_named_save_stays_through_the_countdown():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.pilot.press("ctrl+s", "enter")
        await until(brawl.pilot, lambda: brawl.phase is Phase.COUNTDOWN)
        brawl.wait(COUNT_MS)
        assert "Saved as" in text_of(brawl.app)
        await brawl.begin()
        assert "Saved as" not in text_of(brawl.app)


async def test_play_goes_on_when_the_room_is_back():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.pilot.resize_terminal(60, 20)
        await until(brawl.pilot, lambda: brawl.phase is Phase.PAUSED and not brawl.screen.is_active)
        await brawl.pilot.resize_terminal(80, 24)
        await brawl.begin()


async def test_a_match_resumes_paused_with_its_clock_and_score():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.press("g")
        brawl.app.session.submit(1, brawl.match.parse("stop"))
        await brawl.press("enter", after=1000)
        assert "You won round 1" in text_of(brawl.app)
        brawl.wait(INTERVAL_MS + 50)
        await brawl.begin()
        await brawl.press("space")
        brawl.wait(6000)
        view = brawl.match.view(0)
        await brawl.pilot.press("ctrl+x")

    async with running_brawl(
        opening=lambda app: app.go(ToSavedGame(app.store.latest().path))
    ) as brawl:
        brawl.wait(5000)
        assert brawl.phase is Phase.PAUSED
        assert brawl.match.view(0) == view
        assert "0:07" in text_of(brawl.app)
        assert "●○  1  ROUND 2  0  ○○" in text_of(brawl.app)
        await click_target(brawl.pilot, brawl.screen.query_one(PauseCover), RESUME)
        await brawl.begin()


async def test_the_clock_is_saved_while_nobody_moves():
    async with running_brawl() as brawl:
        await brawl.begin()
        brawl.wait(SAVE_MS)
        await brawl.app.session.saved()
        assert Store().resume(Store().latest().path).elapsed_ms == SAVE_MS


async def test_real_time_has_no_hint_and_no_undo():
    async with running_brawl() as brawl:
        await brawl.begin()
        await brawl.press("g")
        await brawl.pilot.press("backspace", "exclamation_mark")
        assert brawl.played() == ["hit 1"]
        assert brawl.screen.is_active
        await brawl.pilot.press("escape")
        assert isinstance(brawl.app.screen, Dialog)
        assert not {"Hint", "Undo"} & {item.label for item in brawl.app.screen.menu.items}


def colours_match(*tops):
    """Return the first Colours match in which the seats' top cards have those types."""
    matches = (match_of("colours", seed=seed) for seed in count())
    return next(m for m in matches if tuple(m.view(seat).top.type for seat in (0, 1)) == tops)


async def test_a_key_just_after_a_shift_lands_on_no_other_base():
    async with running_brawl(colours_match("hit", "base")) as brawl:
        await brawl.begin()
        brawl.app.session.submit(1, brawl.match.parse("base left"))
        await brawl.press("g", after=SHIFT_MS - 100)  # It held Base 1, and now holds Base 3.
        assert brawl.played() == []
        assert "just shifted" in text_of(brawl.app)
        await brawl.press("g", after=100)
        assert brawl.played() == ["hit 3"]


async def test_a_base_that_stayed_put_can_be_hit_at_once():
    async with running_brawl(colours_match("hit", "base")) as brawl:
        await brawl.begin()
        brawl.app.session.submit(1, brawl.match.parse("base right"))
        await brawl.press("g", after=50)
        assert brawl.played() == ["hit 1"]


@pytest.mark.parametrize(("key", "end"), [("s", "left"), ("r", "left"), ("l", "right")])
async def test_the_outer_keys_lay_a_base_at_that_end(key, end):
    async with running_brawl(colours_match("base", "hit")) as brawl:
        await brawl.begin()
        await brawl.press(key)
        assert brawl.played() == [f"base {end}"]


async def test_tab_switches_to_the_top_discard_for_one_play():
    async with running_brawl(colours_match("hit", "hit")) as brawl:
        await brawl.begin()
        await brawl.press("space")
        await brawl.press("tab", after=400)
        await brawl.press("g")
        assert brawl.played() == ["discard", "pile hit 1"]
        assert not brawl.screen.table.display_state.hands[0].from_pile


@pytest.mark.parametrize("bot", [BotSettings("easy", mistakes=1, speed=1.0), SEARCHING])
@pytest.mark.parametrize(("key", "is_agreed"), [("t", True), ("g", False)])
async def test_the_opponent_answers_an_offer_to_stop_when_its_move_is_due(
    monkeypatch, bot, key, is_agreed
):
    async def discards(worker, question):
        return Answer(DISCARD)

    monkeypatch.setattr(SearchWorker, "think", discards)
    async with running_brawl(match_of(bot=bot)) as brawl:
        await brawl.begin()
        due = brawl.screen.timer_loop.opponent.due
        await brawl.press(key)  # The Hit decides who leads, after the opponent has looked.
        await brawl.press("ctrl+r" if is_agreed else "enter", after=300)
        brawl.wait(due - brawl.app.session.clock.ms + 1)
        assert len(brawl.played(1)) == 1
        assert brawl.match.view(0).round_over == is_agreed
        brawl.wait(500)
        await brawl.pilot.pause()
        assert ("Your offer was declined." in text_of(brawl.app)) != is_agreed
        brawl.wait(1600)
        await brawl.pilot.pause()
        assert "declined" not in text_of(brawl.app)


async def test_a_late_search_gives_way_to_the_rule_based_move_and_is_dropped(monkeypatch):
    released, asked = asyncio.Event(), []

    async def slow(worker, question):
        asked.append(question)
        await released.wait()
        return Answer(DISCARD if len(asked) == 1 else None)

    monkeypatch.setattr(SearchWorker, "think", slow)
    async with running_brawl(match_of(bot=SEARCHING)) as brawl:
        await brawl.begin()
        await until(brawl.pilot, lambda: asked)
        opponent = brawl.screen.timer_loop.opponent
        brawl.ms += 1300
        await until(brawl.pilot, lambda: brawl.played(1))
        assert brawl.played(1)[0].startswith("hit")
        assert 0 < asked[0].seconds < 1.25

        released.set()
        await until(brawl.pilot, lambda: len(asked) == 2)
        brawl.wait(1300)
        assert (opponent.late, opponent.searched, len(brawl.played(1))) == (1, 1, 1)


async def test_an_opponent_whose_searches_keep_coming_late_counts_as_rule_based(monkeypatch):
    monkeypatch.setattr(SearchWorker, "think", lambda *_: asyncio.Event().wait())
    async with running_brawl(match_of(bot=SEARCHING)) as brawl:
        await brawl.begin()
        opponent, record = brawl.screen.timer_loop.opponent, brawl.pilot.app.session.record
        while opponent.late < 6:
            assert not record.stand_ins
            brawl.wait(100)
        assert set(record.stand_ins) == {1}


async def test_the_opponent_searches_in_the_worker_on_the_table_as_it_saw_it(monkeypatch):
    answers, think = [], SearchWorker.think

    async def overheard(worker, question):
        answers.append((question.view, await think(worker, question)))
        return answers[-1][1]

    monkeypatch.setattr(SearchWorker, "think", overheard)
    async with running_brawl(match_of(bot=SEARCHING)) as brawl:
        await brawl.begin()
        seen = brawl.match.view(1)
        await brawl.press("g")
        await until(brawl.pilot, lambda: answers)
        brawl.wait(1300)
        view, answer = answers[0]
        assert view == seen
        assert answer.iterations > 0
        assert brawl.played(1) == ([brawl.match.notate(answer.move)] if answer.move else [])
        assert brawl.screen.timer_loop.opponent.searched == 1


@pytest.mark.parametrize("is_offered", [False, True])
async def test_enter_only_warns_when_stopping_would_lose_the_round(is_offered):
    async with running_brawl() as brawl:
        await brawl.begin()
        for text in ("hit 1", "stop")[: 1 + is_offered]:
            brawl.app.session.submit(1, brawl.match.parse(text))
        for _ in range(3):
            await brawl.press("enter", after=700)
        assert not brawl.played()
        assert "press Ctrl+R to give it up" in text_of(brawl.app)
        await brawl.press("ctrl+r", after=700)
        assert brawl.played() == ["stop"]
