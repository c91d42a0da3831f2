"""Whole matches, Training and the tutorial."""

import pytest

from engine.games.brawl.state import DEAL, DISCARD, STOP
from engine.setup import BotSettings
from tests.tui.brawl.fighting import key_of, match_of, ring_for, spot_of
from tests.tui.playing import (
    LARGE,
    SMALL,
    choose,
    click_key,
    click_row,
    click_target,
    my_turn,
    text_of,
    until,
)
from tui.catalog import front_for
from tui.games.brawl.bout import Phase
from tui.games.brawl.hand import DECK, PILE, Discards, TopCard
from tui.games.brawl.lanes import Lanes
from tui.games.brawl.lesson import LESSON
from tui.games.brawl.live import LiveScreen
from tui.screens.result import Result
from tui.screens.table import TablePage

pytestmark = pytest.mark.anyio
NORMAL = BotSettings("normal", speed=0.6)


async def by_keyboard(ring, move):
    if move.from_pile and ring.screen.sight.view.top:
        await ring.press("tab")
    await ring.press(key_of(ring.screen.sight.view, move))


async def by_mouse(ring, move):
    pilot, screen = ring.pilot, ring.screen
    if move == STOP:
        await click_key(pilot, "agree" if screen.sight.view.offers[1] else "stop")
    elif move == DISCARD:
        await click_target(pilot, screen.query_one(TopCard), DECK)
    else:
        if move.from_pile and screen.sight.view.top:
            await click_target(pilot, screen.query_one(Discards), PILE)
        await click_target(pilot, screen.query_one(Lanes), spot_of(screen.sight.view, move))


@pytest.mark.parametrize("rules", ["standard", "colours"])
@pytest.mark.parametrize("make", [by_keyboard, by_mouse])
async def test_a_whole_match_and_a_rematch(rules, make):
    async with ring_for(match_of(rules, NORMAL)) as ring:
        match = ring.match
        while not match.outcome:
            ring.wait(900)
            moves = match.moves(0)
            if ring.phase is Phase.FIGHT and moves:
                before, move = len(ring.played()), moves[0]
                await make(ring, move)
                assert len(ring.played()) == before + 1 or "shifted" in text_of(ring.app)
        await until(ring.pilot, lambda: isinstance(ring.app.screen, Result))
        view = match.view(0)
        assert max(view.score) == 2 or view.round == 5
        assert len(ring.played()) > 15

        await (choose if make is by_keyboard else click_row)(ring.pilot, "Rematch")
        await until(ring.pilot, lambda: isinstance(ring.app.screen, LiveScreen))
        assert ring.match is not match
        assert ring.match.setup.decks == match.setup.decks
        assert ring.phase is Phase.COUNTDOWN


@pytest.mark.parametrize("rules", ["standard", "colours"])
async def test_training_goes_in_turns_with_undo(rules):
    async with ring_for(match_of(rules, NORMAL, training=True)) as ring:
        pilot, match = ring.pilot, ring.match
        await my_turn(pilot)
        before, moves = match.view(0), len(match.log)
        assert "TRAINING" in text_of(ring.app)
        await ring.press("space")
        await until(pilot, lambda: len(match.log) == moves + 2)
        await pilot.press("backspace")
        assert match.view(0) == before
        assert ring.app.session.record.undos == 1

        while await my_turn(pilot) and match.moves(0) != [DEAL]:
            ring.wait(100)
            await by_keyboard(ring, match.moves(0)[0])
        assert "Press Enter for the next round" in text_of(ring.app)
        await ring.press("enter", after=100)
        await until(pilot, lambda: match.view(0).round == 2)


@pytest.mark.parametrize(("make", "size"), [(by_keyboard, SMALL), (by_mouse, LARGE)])
async def test_the_tutorial_plays_to_a_win(make, size):
    async with ring_for(size=size, opening=lambda app: app.teach(front_for("brawl"))) as ring:
        await ring.press("space")
        assert "Not yet" in text_of(ring.app)
        ring.screen.say("")
        while await my_turn(ring.pilot):
            step = LESSON.step(ring.match)
            assert step.say in " ".join(text_of(ring.app).split())
            ring.wait(100)
            await make(ring, ring.match.parse(step.move))
        assert len(ring.match.log) == len(LESSON.steps)
        assert ring.match.outcome.winners == (0,)
        assert "Real time has no turns" in text_of(ring.app)


def test_the_tutorial_is_under_three_minutes_for_a_slow_reader():
    words = sum(len(text.split()) for text in (LESSON.moral, *(s.say for s in LESSON.steps)))
    assert words / 150 * 60 + len(LESSON.steps) < 180


async def test_the_character_select_shows_the_mix_and_special_and_starts_that_fight():
    async with ring_for(opening=lambda app: app.go_home(TablePage(front_for("brawl")))) as ring:
        text = text_of(ring.app)
        assert all(word in text for word in ("Bongo", "Hit", "Freeze", "HAYMAKER", "Drawn by lot"))
        await choose(ring.pilot, "Rules", "right")
        assert all(word in text_of(ring.app) for word in ("Bennett", "Clear", "●4 ♣3 ■8"))
        await choose(ring.pilot, "Start the game")
        await until(ring.pilot, lambda: isinstance(ring.app.screen, LiveScreen))
        assert ring.match.view(0).rules.colours
        await ring.pilot.press("question_mark")
        await until(ring.pilot, lambda: "caution on sources" in text_of(ring.app))
