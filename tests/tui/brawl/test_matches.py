"""Whole matches, Training and the tutorial."""

import pytest

from engine.games.brawl.game import GAME
from engine.games.brawl.state import DEAL, DISCARD, STOP
from engine.match import Command, Match
from engine.setup import BotSettings
from tests.tui.brawl.helpers import key_of, lane_side_of, match_of, running_brawl
from tests.tui.helpers import (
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
from tui.catalog import ui_for
from tui.games.brawl.real_time.screen import RealTimeScreen
from tui.games.brawl.real_time.timer_loop import Phase
from tui.games.brawl.tutorial import COLOURS_TUTORIAL, TUTORIAL
from tui.games.brawl.zones.hand import DECK, PILE, Discards, TopCard
from tui.games.brawl.zones.lanes import Lanes
from tui.screens.result import ResultDialog
from tui.screens.table_setup import TableSetupPage

pytestmark = pytest.mark.anyio
NORMAL = BotSettings("normal", speed=0.6)


async def by_keyboard(brawl, move):
    if move.from_pile and brawl.screen.seat_view.view.top:
        await brawl.press("tab")
    await brawl.press(key_of(brawl.screen.seat_view.view, move))


async def by_mouse(brawl, move):
    pilot, screen = brawl.pilot, brawl.screen
    if move == STOP:
        await click_key(pilot, "agree" if screen.seat_view.view.offers[1] else "stop")
    elif move == DISCARD:
        await click_target(pilot, screen.query_one(TopCard), DECK)
    else:
        if move.from_pile and screen.seat_view.view.top:
            await click_target(pilot, screen.query_one(Discards), PILE)
        await click_target(
            pilot, screen.query_one(Lanes), lane_side_of(screen.seat_view.view, move)
        )


@pytest.mark.parametrize("rules", ["standard", "colours"])
@pytest.mark.parametrize("make", [by_keyboard, by_mouse])
async def test_a_whole_match_and_a_rematch(rules, make):
    async with running_brawl(match_of(rules, NORMAL)) as brawl:
        match = brawl.match
        while not match.outcome:
            brawl.wait(900)
            moves = match.moves(0)
            if brawl.phase is Phase.FIGHT and moves:
                before, move = len(brawl.played()), moves[0]
                await make(brawl, move)
                assert len(brawl.played()) == before + 1 or "shifted" in text_of(brawl.app)
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, ResultDialog))
        view = match.view(0)
        assert max(view.score) == 2 or view.round == 5
        assert len(brawl.played()) > 15

        await (choose if make is by_keyboard else click_row)(brawl.pilot, "Rematch")
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, RealTimeScreen))
        assert brawl.match is not match
        assert brawl.match.setup.decks == match.setup.decks
        assert brawl.phase is Phase.COUNTDOWN


@pytest.mark.parametrize("rules", ["standard", "colours"])
async def test_training_goes_in_turns_with_undo(rules):
    async with running_brawl(match_of(rules, NORMAL, training=True)) as brawl:
        pilot, match = brawl.pilot, brawl.match
        await my_turn(pilot)
        before, moves = match.view(0), len(match.log)
        assert "TRAINING" in text_of(brawl.app)
        await brawl.press("space")
        await until(pilot, lambda: len(match.log) == moves + 2)
        await pilot.press("backspace")
        assert match.view(0) == before
        assert brawl.app.session.record.undos == 1

        while await my_turn(pilot) and match.moves(0) != [DEAL]:
            brawl.wait(900)
            await by_keyboard(brawl, match.moves(0)[0])
        assert "Press Enter for the next round" in text_of(brawl.app)
        await brawl.press("enter", after=900)
        await until(pilot, lambda: match.view(0).round == 2)


@pytest.mark.parametrize(
    ("rules", "make", "size"),
    [
        ("standard", by_keyboard, SMALL),
        ("standard", by_mouse, LARGE),
        ("colours", by_keyboard, SMALL),
    ],
)
async def test_the_tutorial_plays_to_a_win_then_a_slow_round_and_leaves_the_rules_as_chosen(
    rules, make, size
):
    ui = ui_for("brawl")
    tutorial = ui.tutorials[rules]
    async with running_brawl(
        size=size, opening=lambda app: app.go_home(TableSetupPage(ui))
    ) as brawl:
        if rules == "colours":
            await choose(brawl.pilot, "Rules", "right")
        await choose(brawl.pilot, "Tutorial")
        await until(brawl.pilot, lambda: "TRAINING" in text_of(brawl.app))
        assert brawl.match.setup.options["rules"] == rules
        await brawl.press("space")
        assert "Not yet" in text_of(brawl.app)
        brawl.screen.say("")
        while await my_turn(brawl.pilot):
            step = tutorial.script[len(brawl.match.log)]
            assert step.instruction in " ".join(text_of(brawl.app).split())
            brawl.wait(900)
            await make(brawl, brawl.match.parse(step.move))
        assert len(brawl.match.log) == len(tutorial.script)
        assert brawl.match.outcome.winners == (0,)
        assert "Real time has no turns" in text_of(brawl.app)

        await brawl.press("enter", after=2000)
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, RealTimeScreen))
        match = brawl.match
        assert (match.setup.options["rules"], match.on_the_clock) == (rules, True)
        await brawl.begin()
        brawl.wait(10_000)
        assert 3 <= len(brawl.played(1)) <= 5  # The opponent is slow, but does not wait.
        while not match.outcome:
            brawl.wait(900)
            if moves := match.moves(0):
                brawl.app.session.submit(0, moves[0])
        await until(brawl.pilot, lambda: "That is Brawl" in text_of(brawl.app))
        assert brawl.app.store.latest() is None
        await choose(brawl.pilot, "Play a real game")
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, TableSetupPage))
        assert rules.title() in text_of(brawl.app)


def test_the_standard_tutorial_has_the_player_cancel_a_block_with_a_block():
    match = Match(GAME, TUTORIAL.setup, TUTORIAL.seed)
    for step in TUTORIAL.script:
        match.submit(Command(match.movers()[0], match.parse(step.move)))
        if "cancelling the Block" in match.events(0)[-1].tell(match.setup.names):
            break
    assert "A Block on a Block cancels it" in step.instruction


@pytest.mark.parametrize("tutorial", [TUTORIAL, COLOURS_TUTORIAL], ids=["standard", "colours"])
def test_the_tutorials_script_is_under_three_minutes_for_a_slow_reader(tutorial):
    words = sum(
        len(text.split())
        for text in (tutorial.closing_words, *(s.instruction for s in tutorial.script))
    )
    assert words / 150 * 60 + len(tutorial.script) < 180


async def test_the_set_up_shows_the_mix_and_special_and_starts_that_fight():
    async with running_brawl(
        opening=lambda app: app.go_home(TableSetupPage(ui_for("brawl")))
    ) as brawl:
        text = text_of(brawl.app)
        assert all(
            word in text for word in ("Filch", "Hit", "Freeze", "PICKPOCKET", "Drawn by lot")
        )
        await choose(brawl.pilot, "Rules", "right")
        assert all(word in text_of(brawl.app) for word in ("Hale", "Clear", "●4 ♣8 ■5"))
        await choose(brawl.pilot, "Start the game")
        await until(brawl.pilot, lambda: isinstance(brawl.app.screen, RealTimeScreen))
        assert brawl.match.view(0).rules.colours
        await brawl.pilot.press("question_mark")
        await until(brawl.pilot, lambda: "caution on sources" in text_of(brawl.app))
