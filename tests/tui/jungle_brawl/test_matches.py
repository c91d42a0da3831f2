"""Matches, and the moves that are made for the player."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

import pytest

from ai.arena import play_match
from ai.coach.analysis import advise
from ai.coach.review import review
from ai.coach.timeline import Timeline
from ai.coach.wording import end_label
from ai.strength.rating import RatedGame, Rating, chance_against, ratings_after
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.pile import total
from engine.games.jungle_brawl.state import DEAL
from engine.match import Match
from engine.rounds import widening
from engine.setup import BotSettings, Player
from saves.record import Record
from saves.store import Store
from tests.ai.coach.hurry import hurry_the_coach
from tests.engine.jungle_brawl.test_matches import new_match
from tests.tui.helpers import choose, my_turn, running, table, text_of, until
from tests.tui.jungle_brawl.test_play import press_moves
from tui.cli import main
from tui.games.jungle_brawl.input.choices import TAKE
from tui.play.destinations import ToTableSetup
from tui.play.progress import ratings
from tui.play.statistics import Statistics
from tui.play.tables import code_of, deal_for, record_for_code
from tui.screens.difficulty.page import DifficultyPage
from tui.screens.settings import SettingsPage

pytestmark = pytest.mark.anyio
NORMAL = BotSettings()


def bots_match(wins, seats=2, bot=NORMAL):
    setup = new_match(wins, seats).setup
    match = Match(GAME, replace(setup, players=tuple(Player(n, bot) for n in setup.names)), 1)
    play_match(match)
    return match


def opened_where(condition, wins=1, seats=2):
    """Return an opening for the app at the first position of a match that meets the condition."""
    whole = bots_match(wins, seats)
    match = Match(GAME, replace(whole.setup, players=(Player("You"), *whole.setup.players[1:])), 1)
    entries = iter(whole.log)
    while not condition(match):
        match.replay(next(entries))
    return lambda app: app.open_game(Record.new(match))


def must_take_a_small_pile(match):
    view = match.view(0)
    return match.moves(0) == [TAKE] and total(view.pile)[0] < view.life[0]


def words_of(app):
    return " ".join(text_of(app).split())


@pytest.fixture
def paused(monkeypatch):
    """Make every pause last until the player skips it."""
    monkeypatch.setattr("tui.screens.match._MOVE_PAUSES", {"instant": 1000})


async def test_a_forced_move_is_announced_made_and_told_and_guards_the_next_decision(paused):
    async with running(opened_where(must_take_a_small_pile)) as pilot:
        app, match = pilot.app, pilot.app.session.match
        damage, made = total(match.view(0).pile)[0], len(match.log)
        assert f"no card to answer with, so you take {damage}." in words_of(app)
        guards = []
        app.interrupt = lambda until_quiet: guards.append(len(match.log))
        await pilot.press("enter")
        await my_turn(pilot)
        assert match.log[made][1:] == (0, "resolve", True)
        assert f"With no choice, you took {damage}." in words_of(app)
        assert guards == [made + 1]


async def test_a_key_for_a_forced_move_makes_it_at_once_and_needs_no_guard(paused):
    async with running(opened_where(must_take_a_small_pile)) as pilot:
        pilot.app.interrupt = pytest.fail
        await pilot.press("space")
        assert pilot.app.session.match.log[-1][1:] == (0, "resolve", True)


async def test_undo_always_goes_back_to_a_decision_even_past_forced_moves_that_took_a_key():
    def late_in_game_two(match):
        return (
            match.view(0).series.winners and len(match.view(0).history) > 8 and match.moves(0)[1:]
        )

    async with running(opened_where(late_in_game_two, wins=2)) as pilot:
        match = pilot.app.session.match
        while made := len(match.log):
            await pilot.press("u")
            await my_turn(pilot)
            assert len(match.log) < made
            assert len(match.moves(0)) > 1


async def test_the_settings_can_ask_for_a_key_for_forced_moves_and_the_next_deal(paused):
    async with running(opened_where(lambda match: DEAL in match.moves(0), wins=3)) as pilot:
        app, screen = pilot.app, pilot.app.screen
        assert screen.automatic_move() == DEAL
        await app.push_screen(SettingsPage(screen.seat))
        await choose(pilot, "Forced moves", "right", "escape")
        assert screen.automatic_move() is None
        for words in ("Game 1, first to 3", "●○○", "won game 1.", "Enter for the next game."):
            assert words in words_of(app)
        await pilot.press("enter")
        assert "Game 2, first to 3" in words_of(app)


async def test_a_player_who_is_out_of_one_game_needs_no_key_to_reach_the_next():
    def is_out_early(match):
        return not match.view(0).life[0] and rules.survivor(match.view(0).life) is None

    async with running(opened_where(is_out_early, wins=3, seats=6)) as pilot:
        await my_turn(pilot)
        view = pilot.app.screen.seat_view.view
        assert view.covering
        assert f"won game {len(view.series.winners)}." in words_of(pilot.app)
        assert "You were knocked out of game 1. Choose a card" in words_of(pilot.app)
        await pilot.press("1")
        await my_turn(pilot)
        assert "You were knocked out" not in words_of(pilot.app)


@pytest.mark.parametrize("wins", [1, 3])
async def test_resigning_a_match_warns_that_it_gives_up_all_of_it(wins):
    async with running(opened_where(lambda match: True, wins)) as pilot:
        warning = pilot.app.screen.seat.cost_of_resigning
        assert warning.startswith("Resigning gives up the whole match. It ") == (wins > 1)


async def test_the_difficulty_page_gives_the_chance_of_a_rated_duel_beside_that_of_one_game():
    async with running() as pilot:
        await pilot.app.push_screen(DifficultyPage(GAME.name))
        await choose(pilot, "Level", "down")
        one, three = re.search(
            r"your chance (\d+)%.* to 3, your chance is (\d+)%", words_of(pilot.app)
        ).groups()
        game = int(one) / 100
        assert int(three) == pytest.approx(100 * game**3 * (10 - 15 * game + 6 * game**2), abs=1.5)


async def test_a_rated_duel_is_first_to_three_in_one_save_and_one_result():
    async with running(table(GAME.name, is_rated=True)) as pilot:
        await press_moves(pilot)
        match = pilot.app.session.match
        assert max(rules.score(match.view(0))) == 3
        assert "won the match 3-" in words_of(pilot.app)
    statistics = Statistics(Store())
    (result,) = statistics.games(GAME.name, is_rated=True)
    assert (len(Store().finished()), result.gap_factor) == (1, widening(3))
    first, after = ratings(statistics, GAME.name)
    as_one_game = ratings_after(first, [RatedGame(result.place, [(1500, 3 - result.place)])])[-1]
    assert after.deviation < as_one_game.deviation


async def test_the_set_up_remembers_the_match_and_a_rated_duel_has_no_choice():
    async with running(lambda app: app.go(ToTableSetup(GAME.name))) as pilot:
        await choose(pilot, "Match", "right")
        await choose(pilot, "Start the game")
        assert pilot.app.session.match.setup.options == {"wins": 2}
        pilot.app.go(ToTableSetup(GAME.name))
        await until(pilot, lambda: "First to 2" in text_of(pilot.app))
        await choose(pilot, "Opponents", "left", "left")
        await choose(pilot, "Game", "right")
        await choose(pilot, "Match", "right")
        assert "First to 3" in text_of(pilot.app)
        assert "◄ First to 3" not in text_of(pilot.app)


def test_single_games_and_matches_lead_to_the_same_rating_and_true_chances():
    def settled(share, factor):
        has_won = [int(share * (n + 1)) - int(share * n) for n in range(500)]
        games = [RatedGame(2 - won, [(1500, 1 + won)], factor) for won in has_won]
        career = ratings_after(Rating(1427, 146), games)[200:]
        return fmean(each.value for each in career), career[-1].deviation

    game, lost = 0.65, 0.35
    match = game**3 * (1 + 3 * lost + 6 * lost**2)
    rating, deviation = settled(match, widening(3))
    assert rating == pytest.approx(settled(game, 1)[0], abs=8)
    assert chance_against(rating, 1500, deviation) == pytest.approx(game, abs=0.01)
    assert chance_against(rating, 1500, deviation, widening(3)) == pytest.approx(match, abs=0.01)


@pytest.mark.parametrize("wins", [2, 3, 5])
@pytest.mark.parametrize("bot", [NORMAL, BotSettings("custom", "search", 9, search_aggression=0.2)])
def test_a_deal_code_carries_the_wins(wins, bot):
    setup = replace(new_match(wins).setup, players=(Player("You"), Player("Monkey", bot)))
    again = record_for_code(GAME.name, code_of(Match(GAME, setup, 77)), "You").match
    assert (again.setup, again.seed) == (setup, 77)


def test_the_daily_deal_is_first_to_three_only_from_its_new_date():
    days = [date(2027, 1, 4) + timedelta(n) for n in range(-7, 7)]
    options = [deal_for(GAME.name, day).setup.options for day in days]
    assert options == [{}] * 7 + [{"wins": 3}] * 7


def test_the_arena_plays_matches_with_searching_bots_and_subtracts_their_luck(capsys, tmp_path):
    flags = f"--bots hard:5,random --games 2 --wins 2 --subtract-luck --json --save {tmp_path}/a"
    assert main(["arena", GAME.name, *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 2
    matches = [Store().read(path).match for path in (tmp_path / "a").glob("*.cjsave")]
    assert [max(rules.score(match.view(0))) for match in matches] == [2, 2]


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("play manifest-jungle --wins 2", "--wins does not apply to Manifest Jungle"),
        ("play jungle-brawl --players 2 --rated --wins 1", "a rated duel is first to 3, not 1"),
        ("play jungle-brawl --wins 2 --code 13Y69-05CTX", "takes no other flag"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(command, error, capsys):
    assert main(command.split()) == 1
    assert error in capsys.readouterr().err


def test_the_flag_takes_only_the_lengths_that_are_offered(capsys):
    with pytest.raises(SystemExit):
        main(["play", GAME.name, "--wins", "4"])
    assert "'4' is not 1, 2, 3 or 5" in capsys.readouterr().err


def test_one_review_covers_the_match_and_gives_the_chance_of_each_game(monkeypatch):
    hurry_the_coach(monkeypatch)
    timeline = Timeline(bots_match(2), 0)
    done, view = review(timeline), timeline.views[-1]
    winners = (*view.series.winners, rules.survivor(view.life))
    assert [done.chances[game[-1]] for game in done.rounds] == [seat == 0 for seat in winners]
    assert all(0.2 < done.chances[game[0]] < 0.8 for game in done.rounds)
    assert all(DEAL not in each.plan for each in done.decisions)
    assert end_label(done) == "Games won"
    assert [each.what for each in advise(timeline.position(done.rounds[0][-1]))] == [
        "Deal the next game"
    ]
