import anyio
import pytest

from engine.catalog import GAMES
from saves.format import contents_of
from saves.record import Record
from tests.ai.bouts import bout
from tests.tui.coach.helpers import played, short_game
from tests.tui.helpers import LARGE, SMALL, click_key, click_target, running, text_of, until
from tui.coach.replay import ReplayPage
from tui.coach.slider import JumpTo, Slider
from tui.screens.game import GameScreen
from tui.screens.home import HomePage

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def without_marks(monkeypatch):
    monkeypatch.setattr(ReplayPage, "_load_review", lambda _: anyio.sleep(0))


def viewing(record, *arguments, size=SMALL):
    return running(lambda app: app.go_home(ReplayPage(record, *arguments)), size)


def stored(record):
    return {key: value for key, value in contents_of(record).items() if key != "summary"}


@pytest.mark.parametrize("game", GAMES)
async def test_any_game_steps_both_ways_and_its_record_stays_as_it_was(game):
    record = played(game)
    before, last = stored(record), len(record.match.log)
    async with viewing(record) as pilot:
        page = pilot.app.screen
        await pilot.press("left", "right", "right")
        second = text_of(pilot.app)
        assert f" 2 of {last}" in second
        await pilot.press("end", "right")
        assert page.replay.view().outcome == record.match.outcome
        match = record.match
        ending = match.game.tell_ending(match.view(0), match.outcome, match.setup.names)
        assert ending in text_of(pilot.app)
        await pilot.press("left")
        assert (page.replay.position, page.replay.view().outcome) == (last - 1, None)
        await pilot.press("home", "right", "right")
        assert text_of(pilot.app) == second
        await pilot.press("escape")
        assert isinstance(pilot.app.screen, HomePage)
    assert (stored(record), record.match.revision) == (before, 0)


async def test_up_and_down_go_between_the_players_own_moves():
    async with viewing(short_game()) as pilot:
        await pilot.press("down", "down")
        assert pilot.app.screen.replay.position == 4
        assert "You chose next: Play Imitate." in text_of(pilot.app)
        await pilot.press("up")
        assert pilot.app.screen.replay.position == 2


async def test_it_plays_through_to_the_end_and_a_step_stops_it():
    record = short_game()
    async with viewing(record, len(record.match.log) - 3) as pilot:
        page = pilot.app.screen
        await click_key(pilot, "run")
        await until(pilot, lambda: page.replay.view().outcome)
        assert "PLAYING" not in text_of(pilot.app)
        await pilot.press("space")
        assert "PLAYING" in text_of(pilot.app)
        await pilot.press("home")
        assert "PLAYING" not in text_of(pilot.app)


async def test_a_click_on_the_slider_goes_there():
    async with viewing(short_game()) as pilot:
        await click_target(pilot, pilot.app.screen.query_one(Slider), JumpTo(5))
        assert pilot.app.screen.replay.position == 5


async def test_hidden_cards_show_only_once_the_game_is_over():
    secret = "Monkey picked up"
    async with viewing(short_game(), 1, size=LARGE) as pilot:
        assert secret in text_of(pilot.app)
        await pilot.press("c")
        assert secret not in text_of(pilot.app)
    async with viewing(short_game(6), 1, size=LARGE) as pilot:
        for _ in range(2):
            assert secret not in text_of(pilot.app)
            await pilot.press("c")


@pytest.mark.parametrize("game", GAMES)
async def test_an_unfinished_game_hands_its_table_nothing_hidden(game, monkeypatch):
    async with viewing(played(game, 12)) as pilot:
        shown = []
        monkeypatch.setattr(pilot.app.screen.table, "show", shown.append)
        await pilot.press("c", "right", "end", "c", "left")
    assert shown
    assert not any(seat_view.revealed or seat_view.view.seat for seat_view in shown)
    assert all(event.secret_of in (None, 0) for seat_view in shown for event in seat_view.events)


async def test_play_from_here_begins_a_branch():
    record = short_game()
    async with viewing(record, 4) as pilot:
        await pilot.press("p")
        await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
        branch = pilot.app.session.record
        assert (branch.kind, branch.parent) == ("branch", record.id)
        assert branch.match.log == record.match.log[:4]


async def test_the_player_takes_a_bots_seat_to_play_on_from_an_arena_game():
    record = Record.new(bout("jungle-brawl").match, "arena")
    async with viewing(record, 1, None, 1) as pilot:
        await pilot.press("p")
        await until(pilot, lambda: isinstance(pilot.app.screen, GameScreen))
        assert pilot.app.session.people == (1,)
    assert record.match.setup.human is None
