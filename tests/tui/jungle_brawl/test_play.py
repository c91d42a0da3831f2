import psutil
import pytest

from ai.coach.analysis import Verdict
from ai.levels import bot_named
from engine.games.jungle_brawl.state import Move
from engine.match import Command, Match
from saves.record import Record
from saves.store import Store
from tests.tui.helpers import (
    LARGE,
    SMALL,
    choose,
    click_key,
    click_row,
    click_target,
    match_behind,
    my_turn,
    running,
    table,
    text_of,
    until,
)
from tui.catalog import ui_for
from tui.games.jungle_brawl.input.choices import TAKE
from tui.games.jungle_brawl.zones.hand import Hand
from tui.games.jungle_brawl.zones.players import LifeCard
from tui.play.destinations import (
    ToTutorial,
)
from tui.screens.dialogs import Dialog
from tui.screens.home import HomePage
from tui.screens.result import ResultDialog

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"


def key_for(screen, move):
    return "space" if move == TAKE else str(screen.seat_view.view.hand.index(move.card) + 1)


async def press_moves(pilot, number=-1):
    """Press the key for the first legal move that many times, or until the game ends."""
    while number and await my_turn(pilot):
        screen = pilot.app.screen
        await pilot.press(key_for(screen, screen.seat_view.moves[0]))
        number -= 1
    await my_turn(pilot)


def scripted(*moves):
    """Return a function that opens the tutorial's deal as an ordinary game, after those moves."""

    def opening(app):
        ui = ui_for(GAME)
        match = Match(ui.game, ui.tutorials[""].setup, ui.tutorials[""].seed)
        for text in moves:
            match.submit(Command(match.movers()[0], match.parse(text)))
        app.open_game(Record.new(match))

    return opening


OPENING = ("cover lick-wounds", "cover lick-wounds", "play electrify", "play electrify")


@pytest.mark.parametrize(("size", "opponents"), [(SMALL, 5), (LARGE, 1)])
async def test_a_whole_game_by_keyboard_then_a_rematch(size, opponents):
    async with running(table(GAME, levels=["normal"] * opponents), size) as pilot:
        await press_moves(pilot)
        first = pilot.app.session.match
        assert isinstance(pilot.app.screen, ResultDialog)
        await pilot.press("enter")
        second = pilot.app.session.match
        assert (second.setup, second.outcome) == (first.setup, None)
        assert second.seed != first.seed
    (finished,) = Store().finished()
    assert finished.summary.score == first.outcome.score(0)


async def test_a_whole_game_by_mouse_from_the_home_screen(monkeypatch):
    monkeypatch.setattr("tui.game_ui.new_seed", lambda: 1)
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl"):
            await click_row(pilot, row)
        await click_row(pilot, "Opponents", -1)
        await click_row(pilot, "Toucan", -1)
        await click_row(pilot, "Start the game")
        assert [player.bot.level for player in pilot.app.session.record.players[1:]] == [
            "normal",
            "easy",
        ]
        while await my_turn(pilot):
            move = pilot.app.screen.seat_view.moves[0]
            await click_target(
                pilot, pilot.app.screen.query_one(LifeCard if move == TAKE else Hand), move
            )
        await click_row(pilot, "Home")
        assert isinstance(pilot.app.screen, HomePage)
    assert len(Store().finished()) == 1


async def test_a_game_left_halfway_is_continued_by_enter():
    async with running(table(GAME, levels=["normal"] * 3)) as pilot:
        await press_moves(pilot, 3)
        before = text_of(pilot.app)
        await pilot.press("ctrl+c")
    async with running() as pilot:
        assert "Continue" in text_of(pilot.app)
        await pilot.press("enter")
        await my_turn(pilot)
        assert text_of(pilot.app) == before


async def test_undo_takes_back_the_move_and_the_replies():
    async with running(table(GAME, levels=["normal"] * 3)) as pilot:
        match = pilot.app.session.match
        log, view = list(match.log), match.view(0)
        await press_moves(pilot, 1)
        assert len(match.log) > len(log) + 1
        await click_key(pilot, "undo")
        assert (list(match.log), match.view(0)) == (log, view)
    assert Store().latest().summary.helped


async def test_undo_after_the_end_leaves_the_result_standing():
    async with running(table(GAME)) as pilot:
        await press_moves(pilot)
        await pilot.press("escape", "u")
        assert pilot.app.session.record.kind == "branch"
        assert pilot.app.session.match.moves(0)
    assert not Store().finished()[0].summary.helped


async def test_every_choice_is_previewed_and_an_illegal_one_says_why():
    async with running(scripted(*OPENING)) as pilot:
        screen = pilot.app.screen
        for preview in ("6 DAMAGE aimed at YOU", "9 at Monkey", "does not match", "life 10 → 4"):
            assert preview in text_of(pilot.app)
        wrong = next(
            k for k in screen.seat_view.view.hand if Move("play", k) not in screen.seat_view.moves
        )
        await pilot.press(key_for(screen, Move("play", wrong)))
        assert "Only another Electrify or a special" in text_of(pilot.app)
        assert len(match_behind(screen).log) == len(OPENING)


async def test_only_a_fatal_resolve_with_a_way_out_is_confirmed():
    asked = 0
    for seed in range(3):
        async with running(table(GAME, seed)) as pilot:
            while await my_turn(pilot):
                screen = pilot.app.screen
                view, moves = screen.seat_view.view, screen.seat_view.moves
                fatal = sum(played.effect.damage for played in view.pile) >= view.life[0]
                await pilot.press(key_for(screen, moves[-1]))
                confirming = type(pilot.app.screen) is Dialog
                assert confirming == (fatal and len(moves) > 1)
                if confirming:
                    asked += 1
                    await choose(pilot, "Take it")
                    assert match_behind(screen).outcome
    assert asked


async def test_a_player_who_is_out_can_skip_to_the_result():
    async with running(table(GAME, levels=["normal"] * 5)) as pilot:
        app, screen = pilot.app, pilot.app.screen
        screen.delay = lambda seat, move: 0 if screen.seat_view.view.life[0] else 1000
        while screen.seat_view.view.life[0]:
            screen.play(screen.seat_view.moves[-1])
            await until(
                pilot, lambda: screen.seat_view.moves[1:] or not screen.seat_view.view.life[0]
            )
        assert "You are out" in text_of(app)
        assert app.session.match.outcome is None
        await pilot.press("enter")
        await until(pilot, lambda: isinstance(app.screen, ResultDialog))


async def test_when_the_worker_dies_the_game_goes_on_with_a_notice(monkeypatch):
    monkeypatch.setattr("tui.screens.game.GameScreen.time_to_think", lambda self, seat: 600)
    async with running(scripted()) as pilot:
        app = pilot.app
        app.session.record.change_bot(1, bot_named(GAME, "mcts:1000000"))
        await pilot.press("1")

        def killed_until_it_moves():
            for worker in psutil.Process().children():
                worker.kill()
            return len(app.session.match.log) == 2

        await until(pilot, killed_until_it_moves)
        await until(pilot, lambda: "rule-based move" in " ".join(text_of(app).split()))


async def test_the_tutorial_takes_only_its_own_moves_and_ends_in_a_win():
    async with running(lambda app: app.go(ToTutorial(GAME))) as pilot:
        screen = pilot.app.screen
        right = match_behind(screen).parse(screen.mode.script[0].move)
        await pilot.press(key_for(screen, next(m for m in screen.seat_view.moves if m != right)))
        assert not match_behind(screen).log
        while await my_turn(pilot):
            step = screen.mode.script[screen.seat.moves_made]
            assert step.instruction[-12:] in " ".join(text_of(pilot.app).split())
            await pilot.press(key_for(screen, match_behind(screen).parse(step.move)))
        assert match_behind(screen).outcome.winners == (0,)
    assert not Store().finished()


async def test_a_hint_can_be_played_and_counts_as_help():
    async with running(scripted(*OPENING)) as pilot:
        match = pilot.app.session.match
        await pilot.press("h")
        await until(pilot, lambda: "%" in text_of(pilot.app))
        await pilot.press("enter")
        assert match.log[len(OPENING)].seat == 0
    assert (Store().finished() or Store().unfinished())[0].summary.helped


async def test_a_ruinous_move_is_questioned_and_a_sound_one_is_not():
    steps = [step.move for step in ui_for(GAME).tutorials[""].script]
    async with running(scripted(*steps[:10]), warnings=True) as pilot:
        app, match = pilot.app, pilot.app.session.match
        screen = app.screen

        async def warning_for(position, plan):
            return (
                Verdict(1, 1, "Take", "That loses.", plan, "Play", "") if plan == (TAKE,) else None
            )

        screen.seat.blunder_checker.warning_for = warning_for
        await pilot.press("space")
        await until(pilot, lambda: "That loses." in text_of(app))
        await pilot.press("escape")
        assert (len(match.log), app.session.record.hints) == (10, 1)
        await pilot.press(key_for(screen, match.parse("play reflect")))
        await until(pilot, lambda: len(match.log) > 10)
