"""The clock, the flips, pausing, held keys and shifting rows."""

import asyncio
from itertools import count

import pytest
from textual import events

from ai.bot import Answer
from engine.games.brawl.state import DISCARD
from engine.setup import BotSettings
from saves.store import Store
from tests.tui.brawl.fighting import match_of, ring_for
from tests.tui.playing import click_target, text_of, until
from tui.games.brawl.bout import COUNT_MS, INTERVAL_MS, SAVE_MS, SHIFT_MS, Phase
from tui.games.brawl.hand import RESUME, Curtain
from tui.screens.dialogs import Dialog
from tui.screens.result import Result
from tui.worker import Worker

pytestmark = pytest.mark.anyio
STEADY = BotSettings("normal", speed=1.0)
SEARCHING = BotSettings("expert", "search", iterations=5, speed=1.0)


async def test_the_countdown_holds_the_clock_the_keys_and_the_opponent():
    async with ring_for(match_of(bot=BotSettings(speed=0.1))) as ring:
        counts = []
        for _ in range(3):
            await ring.press("g", after=100)
            counts.append(ring.screen.tableau.cues.count)
            assert (ring.app.session.clock.ms, ring.match.log) == (0, [])
            ring.wait(COUNT_MS - 99)
        assert counts == [3, 2, 1]
        assert ring.phase is Phase.FIGHT


async def test_the_loop_plays_the_opponent_while_the_player_does_nothing():
    async with ring_for(match_of(bot=STEADY)) as ring:
        await ring.begin()
        for moves in (1, 2, 3):
            ring.ms += 1300
            await until(ring.pilot, lambda moves=moves: len(ring.played(1)) == moves)
        assert "0:03" in text_of(ring.app)


async def test_a_key_counts_only_in_the_last_tenth_of_a_flip():
    async with ring_for() as ring:
        await ring.begin()
        await ring.press("g")
        await ring.press("h", after=240)
        assert "Too soon" in text_of(ring.app)
        await ring.press("y", after=20)
        assert ring.played() == ["hit 1"]
        ring.wait(90)
        assert ring.played() == ["hit 1", "hit 2 far"]
        assert ring.match.log[1].ms - ring.match.log[0].ms == 350


async def test_a_refused_play_says_why_and_keeps_the_card_while_the_opponent_plays_on():
    async with ring_for() as ring:
        await ring.begin()
        await ring.press("f")
        ring.app.session.submit(1, DISCARD)
        await ring.pilot.pause()
        assert "There is no Base there." in text_of(ring.app)
        assert "× f ×" in text_of(ring.app)
        await ring.press("G", after=10)  # Caps Lock is on; and a refusal costs no flip.
        assert ring.played() == ["hit 1"]


async def test_a_held_key_does_not_run_through_the_deck_but_taps_do():
    async with ring_for() as ring:
        await ring.begin()
        for _ in range(40):
            await ring.press("space", after=40)
        assert ring.played() == ["discard"]
        for _ in range(8):
            await ring.press("space", after=100)
        ring.wait(100)
        assert ring.played() == ["discard"] * 4


async def hold_enter(ring, repeats=30):
    """A tap, the keyboard's delay, and then its repeats."""
    await ring.press("enter")
    ring.wait(500)
    for _ in range(repeats):
        ring.type("enter")
        ring.ms += 30
        await asyncio.sleep(0.02)


async def test_a_held_key_does_not_dismiss_the_result():
    async with ring_for(match_of(wins=1)) as ring:
        await ring.begin()
        match = ring.match
        ring.app.session.submit(1, match.parse("stop"))
        await hold_enter(ring)
        await until(ring.pilot, lambda: isinstance(ring.app.screen, Result))
        assert ring.match is match


async def test_a_held_key_does_not_dismiss_a_round_of_training():
    async with ring_for(match_of(moves=[(0, "hit 1"), (1, "stop")], training=True)) as ring:
        await hold_enter(ring)
        assert "You won round 1" in text_of(ring.app)


async def _escape(ring):
    await ring.pilot.press("escape")


async def _escape_and_a_letter(ring):
    await ring.press("alt+g")


async def _escape_and_f(ring):
    await ring.press("ctrl+right")


async def _rules(ring):
    await ring.pilot.press("question_mark")


async def _save(ring):
    await ring.pilot.press("ctrl+s")


async def _lose_focus(ring):
    ring.app.post_message(events.AppBlur())


async def _resize(ring):
    await ring.pilot.resize_terminal(90, 30)


@pytest.mark.parametrize(
    "interrupt",
    [_escape, _escape_and_a_letter, _escape_and_f, _rules, _save, _lose_focus, _resize],
)
async def test_an_interruption_stops_the_clock_and_hides_the_table(interrupt):
    async with ring_for(match_of(bot=STEADY)) as ring:
        await ring.begin()
        ring.wait(600)
        await interrupt(ring)
        await until(ring.pilot, lambda: ring.phase is Phase.PAUSED)
        ring.wait(5000)
        assert (ring.app.session.clock.ms, ring.match.log) == (600, [])
        assert ring.screen.query_one(Curtain).display
        assert "HIT" not in text_of(ring.app)

        await ring.pilot.press("enter" if ring.screen.is_active else "escape")
        await ring.begin()
        ring.wait(700)  # The pause has not set the opponent's reaction back.
        assert len(ring.played(1)) == 1


async def test_word_of_a_named_save_stays_through_the_countdown():
    async with ring_for() as ring:
        await ring.begin()
        await ring.pilot.press("ctrl+s", "enter")
        await until(ring.pilot, lambda: ring.phase is Phase.COUNTDOWN)
        ring.wait(COUNT_MS)
        assert "Saved as" in text_of(ring.app)
        await ring.begin()
        assert "Saved as" not in text_of(ring.app)


async def test_play_goes_on_when_the_room_is_back():
    async with ring_for() as ring:
        await ring.begin()
        await ring.pilot.resize_terminal(60, 20)
        await until(ring.pilot, lambda: ring.phase is Phase.PAUSED and not ring.screen.is_active)
        await ring.pilot.resize_terminal(80, 24)
        await ring.begin()


async def test_a_match_resumes_paused_with_its_clock_and_score():
    async with ring_for() as ring:
        await ring.begin()
        await ring.press("g")
        ring.app.session.submit(1, ring.match.parse("stop"))
        await ring.press("enter", after=1000)
        assert "You won round 1" in text_of(ring.app)
        ring.wait(INTERVAL_MS + 50)
        await ring.begin()
        await ring.press("space")
        ring.wait(6000)
        view = ring.match.view(0)
        await ring.pilot.press("ctrl+x")

    async with ring_for(opening=lambda app: app.resume(app.store.latest().path)) as ring:
        ring.wait(5000)
        assert ring.phase is Phase.PAUSED
        assert ring.match.view(0) == view
        assert "0:07" in text_of(ring.app)
        assert "●○  1  ROUND 2  0  ○○" in text_of(ring.app)
        await click_target(ring.pilot, ring.screen.query_one(Curtain), RESUME)
        await ring.begin()


async def test_the_clock_is_saved_while_nobody_moves():
    async with ring_for() as ring:
        await ring.begin()
        ring.wait(SAVE_MS)
        await ring.app.session.saved()
        assert Store().resume(Store().latest().path).elapsed_ms == SAVE_MS


async def test_real_time_has_no_hint_and_no_undo():
    async with ring_for() as ring:
        await ring.begin()
        await ring.press("g")
        await ring.pilot.press("backspace", "exclamation_mark")
        assert ring.played() == ["hit 1"]
        assert ring.screen.is_active
        await ring.pilot.press("escape")
        assert isinstance(ring.app.screen, Dialog)
        assert not {"Hint", "Undo"} & {item.label for item in ring.app.screen.menu.items}


def colours_match(*tops):
    """The first deal that gives each seat that type of card."""
    matches = (match_of("colours", seed=seed) for seed in count())
    return next(m for m in matches if tuple(m.view(seat).top.type for seat in (0, 1)) == tops)


async def test_a_key_just_after_a_shift_lands_on_no_other_base():
    async with ring_for(colours_match("hit", "base")) as ring:
        await ring.begin()
        ring.app.session.submit(1, ring.match.parse("base left"))
        await ring.press("g", after=SHIFT_MS - 100)  # It held Base 1, and now holds Base 3.
        assert ring.played() == []
        assert "just shifted" in text_of(ring.app)
        await ring.press("g", after=100)
        assert ring.played() == ["hit 3"]


async def test_a_base_that_stayed_put_can_be_hit_at_once():
    async with ring_for(colours_match("hit", "base")) as ring:
        await ring.begin()
        ring.app.session.submit(1, ring.match.parse("base right"))
        await ring.press("g", after=50)
        assert ring.played() == ["hit 1"]


@pytest.mark.parametrize(("key", "end"), [("s", "left"), ("r", "left"), ("l", "right")])
async def test_the_outer_keys_lay_a_base_at_that_end(key, end):
    async with ring_for(colours_match("base", "hit")) as ring:
        await ring.begin()
        await ring.press(key)
        assert ring.played() == [f"base {end}"]


async def test_tab_switches_to_the_top_discard_for_one_play():
    async with ring_for(colours_match("hit", "hit")) as ring:
        await ring.begin()
        await ring.press("space")
        await ring.press("tab", after=400)
        await ring.press("g")
        assert ring.played() == ["discard", "pile hit 1"]
        assert not ring.screen.tableau.cues.from_pile


async def test_a_late_search_gives_way_to_the_rule_based_move_and_is_dropped(monkeypatch):
    released, asked = asyncio.Event(), []

    async def slow(worker, question):
        asked.append(question)
        await released.wait()
        return Answer(DISCARD if len(asked) == 1 else None)

    monkeypatch.setattr(Worker, "think", slow)
    async with ring_for(match_of(bot=SEARCHING)) as ring:
        await ring.begin()
        await until(ring.pilot, lambda: asked)
        opponent = ring.screen.bout.opponent
        ring.ms += 1300
        await until(ring.pilot, lambda: ring.played(1))
        assert ring.played(1)[0].startswith("hit")
        assert 0 < asked[0].seconds < 1.25

        released.set()
        await until(ring.pilot, lambda: len(asked) == 2)
        ring.wait(1300)
        assert (opponent.late, opponent.searched, len(ring.played(1))) == (1, 1, 1)


async def test_the_opponent_searches_in_the_worker_on_the_table_as_it_saw_it(monkeypatch):
    answers, think = [], Worker.think

    async def overheard(worker, question):
        answers.append((question.view, await think(worker, question)))
        return answers[-1][1]

    monkeypatch.setattr(Worker, "think", overheard)
    async with ring_for(match_of(bot=SEARCHING)) as ring:
        await ring.begin()
        seen = ring.match.view(1)
        await ring.press("g")
        await until(ring.pilot, lambda: answers)
        ring.wait(1300)
        view, answer = answers[0]
        assert view == seen
        assert answer.iterations > 0
        assert ring.played(1) == ([ring.match.notate(answer.move)] if answer.move else [])
        assert ring.screen.bout.opponent.searched == 1
