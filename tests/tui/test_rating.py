"""The rating: its anchors, what moves it, and where it shows."""

import json
import re
import shutil
from dataclasses import replace
from math import exp, log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from ai.catalog import strategy_for
from ai.difficulty import bot_at
from ai.strategy import Ladder
from ai.strength.rating import (
    RatedGame,
    Rating,
    Scale,
    chance_against,
    rating_of,
    ratings_after,
    scale_of,
)
from engine.catalog import GAMES
from engine.setup import BotSettings
from saves.settings import Settings
from saves.store import Store
from tests.saves.making import finish, keep, lost, new_record, play, won
from tests.tui.helpers import choose, running, text_of
from tui.cli import main
from tui.play.progress import ProgressReport, chance_against_bot, ratings
from tui.play.results import start_afresh
from tui.play.statistics import Statistics, by_deck, by_table_size

GAME, NORMAL = "jungle-brawl", BotSettings()
FIRST = scale_of(GAME).first_rating()


def progress_of(record):
    result = finish(record, lambda record: record).result
    return ProgressReport(Statistics(Store()), result, Settings())


def wins(times, level):
    for seed in range(100, 100 + times):
        keep(Store(), won(new_record(seed, [level], is_rated=True)))


@pytest.mark.parametrize("game", GAMES)
def test_the_levels_stand_as_far_apart_as_the_ladder_measured(game):
    strategy = strategy_for(game)
    bots = [replace(bot, speed=NORMAL.speed) for bot in strategy.levels.values()]
    for rules, ladder in strategy.ladders.items():
        rungs = [
            rating_of(game, rules, b) / strategy.match_factor
            for b in (BotSettings(kind="random"), *bots)
        ]
        assert list(map(chance_against, rungs[1:], rungs)) == pytest.approx(ladder.rungs)


@pytest.mark.parametrize(
    ("game", "weaker", "stronger"),
    [
        ("brawl", {"speed": 1.3}, {"speed": 1.2}),
        ("brawl", {"speed": 3.0}, {"speed": 0.0}),
        (GAME, {"mistakes": 0.9}, {"mistakes": 0.7}),
        (GAME, {"aggression": 1.0}, {"aggression": 0.6}),
        (GAME, {"kind": "search", "iterations": 100}, {"kind": "search", "iterations": 300}),
    ],
)
def test_a_custom_bots_rating_follows_its_settings(game, weaker, stronger):
    assert rating_of(game, "", BotSettings(**weaker)) < rating_of(game, "", BotSettings(**stronger))


def test_a_rating_settles_where_it_foretells_the_players_score():
    games = [RatedGame(1 + (n % 4 == 0), [(1500, 2 - (n % 4 == 0))]) for n in range(200)]
    chances = [
        chance_against_bot(rating, GAME, "", NORMAL) for rating in ratings_after(FIRST, games)[-4:]
    ]
    assert fmean(chances) == pytest.approx(0.75, abs=0.01)


def test_each_place_at_a_larger_table_is_worth_more_than_the_next():
    def after(place):
        rivals = [(1500, other) for other in (1, 2, 3, 4) if other != place]
        return ratings_after(FIRST, [RatedGame(place, rivals)])[-1].value

    assert after(1) > after(2) > FIRST.value > after(3) > after(4)


@pytest.mark.parametrize("rivals", [1, 3])
def test_a_draw_is_half_a_win_and_half_a_loss(rivals):
    def change(place, rival):
        return (
            ratings_after(FIRST, [RatedGame(place, [(rival, 2)] * rivals)])[-1].value - FIRST.value
        )

    assert change(2, 1600) == pytest.approx((change(1, 1600) + change(3, 1600)) / 2)
    assert change(2, FIRST.value) == pytest.approx(0)


def test_a_draw_with_a_stronger_bot_has_the_value_that_the_model_gives():
    # Weng and Lin's update: the variance over the spread, times the score less the expected score.
    spread = sqrt(120**2 + 10**2 + 2 * 10**2 + (400 / log(10)) ** 2)
    expected = (120**2 + 10**2) / spread * (0.5 - 1 / (1 + exp(200 / spread)))
    after = ratings_after(Rating(1400, 120), [RatedGame(1, [(1600, 1)])])[-1]
    assert after.value - 1400 == pytest.approx(expected) == pytest.approx(15.05, abs=0.01)


def test_one_win_at_a_full_table_is_worth_about_two_duels():
    def after(*games):
        return ratings_after(FIRST, games)[-1].value

    duel = RatedGame(1, [(1500, 2)])
    full_table = after(RatedGame(1, [(1500, place) for place in range(2, 7)]))
    assert after(duel, duel) < full_table < after(duel, duel, duel)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_stated_doubt_covers_the_real_error_at_every_table_size(players):
    rng, errors = Random(players), []

    def performance(rating):
        """Draw from the distribution under which each pair finishes as their ratings predict."""
        return rating - 400 / log(10) * log(rng.expovariate(1))

    for _ in range(150):
        true, games = rng.gauss(FIRST.value, FIRST.deviation), []
        for _ in range(8):
            shown = [performance(rating) for rating in (true, *[1500] * (players - 1))]
            place, *others = (1 + sum(other > each for other in shown) for each in shown)
            games.append(RatedGame(place, [(1500, other) for other in others]))
        errors += [abs(r.value - true) / r.deviation for r in ratings_after(FIRST, games)[1:]]
    assert fmean(error < 2 for error in errors) > 0.93
    assert 0.62 < fmean(error < 1 for error in errors) < 0.85


def test_only_a_rated_game_moves_the_rating():
    records = new_record(1, is_rated=True), new_record(2), new_record(3, kind="branch")
    said = [progress_of(won(record)).rating_sentence for record in records]
    before, after = (round(rating.value) for rating in ratings(Statistics(Store()), GAME))
    assert said == [
        f"Rating {after} (+{after - before}), provisional.",
        "Casual, so not rated.",
        "",
    ]


def test_the_result_says_when_the_opponent_was_not_rated_as_its_level():
    careless = play(new_record(is_rated=True), 2)
    careless.change_bot(1, replace(NORMAL, mistakes=0.3))
    assert "your opponent was rated 14" in progress_of(won(careless)).rating_sentence


def test_games_in_the_first_format_are_rated_by_their_places(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", home / "finished")
    (result,) = Statistics(Store()).games(GAME, is_rated=True)
    assert sorted([result.place, *(rival.place for rival in result.rivals)]) == [1, 2, 3, 4]
    assert [round(rival.rating) for rival in result.rivals] == [1455, 1500, 1500]
    assert (list(by_deck([result])), list(by_table_size([result]))) == (["Classic"], [4])


def test_adaptive_says_which_way_it_has_moved():
    said = []
    for end in (won, lost):
        said.append(progress_of(end(new_record(1, ["adaptive"]))).adaptive_sentence)
        start_afresh(Store(), GAME)
    assert re.fullmatch(r"Adaptive moves up: now rated 1\d00, about Normal\.", said[0])
    assert re.fullmatch(r"Adaptive eases off: now rated 13\d\d, about Easy\.", said[1])


@pytest.mark.anyio
async def test_the_result_shows_the_change_and_offers_the_next_level_when_it_is_earned():
    wins(1, "normal")
    assert progress_of(won(new_record(1))).next_level is None
    wins(5, "normal")
    assert progress_of(lost(new_record(1))).next_level is None
    assert progress_of(won(new_record(1))).next_level == "hard"
    async with running(lambda app: app.open_game(won(new_record(1, is_rated=True)))) as pilot:
        await pilot.pause()
        before, after = (round(r.value) for r in ratings(Statistics(Store()), GAME)[-2:])
        assert f"(+{after - before})" in text_of(pilot.app)
        await choose(pilot, "You are ready for Hard: play it")
        assert (
            pilot.app.session.record.bot(1).level == pilot.app.settings.game(GAME).level == "hard"
        )


@pytest.mark.anyio
async def test_the_settings_and_the_statistics_agree_with_the_command(capsys):
    wins(2, "easy")
    main(["stats", "--json"])
    printed = json.loads(capsys.readouterr().out)
    rating = printed["ratings"][GAME]
    assert (printed["ratings"]["brawl"], printed["games"][GAME]["history"][-1]) == (None, rating)
    assert printed["games"][GAME]["by_table_size"]["2"]["won"] == 2
    main(["stats"])
    assert f"rating {rating} (provisional), after 2 rated games" in capsys.readouterr().out
    async with running() as pilot:
        await choose(pilot, "Settings")
        await choose(pilot, "Jungle Brawl")
        expected = chance_against(rating, 1500, printed["games"][GAME]["deviation"])
        assert f"1500, your chance {expected:.0%}" in text_of(pilot.app)
        await pilot.press("escape", "escape")
        await choose(pilot, "Statistics")
        await pilot.press("r")
        assert all(
            words in text_of(pilot.app) for words in (f"Rating {rating}", "Classic", "2 players")
        )


def test_experts_judgement_gains_more_from_speed_by_the_measured_factor():
    levels = strategy_for("brawl").levels
    ladder = Ladder((0.9,) * 4, 0.01, speed_scores={0.5: 0.6, 3.0: 0.3}, expert_speed_factor=2.0)

    def gain(level, speed):
        rate = Scale(levels, {"": ladder}, 1.0).rating_of
        return rate("", replace(levels[level], speed=speed)) - rate(
            "", replace(levels[level], speed=1.1)
        )

    assert gain("expert", 0.5) == pytest.approx(2 * gain("hard", 0.5))
    assert gain("expert", 3.0) == pytest.approx(gain("hard", 3.0))


@pytest.mark.parametrize(("measured", "rated_as"), [(0.7, 0.7), (0.5, 0.6), (0.99, 0.9)])
def test_a_bot_between_two_levels_is_rated_by_its_own_score_but_never_outside_them(
    measured, rated_as
):
    levels = strategy_for("brawl").levels
    ladder = Ladder((0.9, 0.9, 0.6, 6 / 7), 0.01, midway_scores={2.5: measured})
    rating = Scale(levels, {"": ladder}, 1.0).rating_of("", bot_at(levels, 2.5, "custom"))
    assert chance_against(rating, 1500) == pytest.approx(rated_as)
