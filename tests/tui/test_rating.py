"""The rating: its anchors, what moves it, and where it shows."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from ai.catalog import strategy_for
from ai.strength.rating import RatedGame, chance_against, rating_of, ratings_after
from engine.catalog import GAMES
from engine.setup import BotSettings
from saves.store import Store
from tests.saves.making import keep, lost, new_record, won
from tests.tui.helpers import choose, running, text_of
from tui.cli import main
from tui.play.progress import ProgressReport, chance_against_bot, ratings
from tui.play.statistics import Statistics

GAME, NORMAL = "jungle-brawl", BotSettings()


def progress_of(record):
    summary = record.summary()
    return ProgressReport(Statistics(Store(), latest=summary), summary)


def wins(times, level):
    for seed in range(100, 100 + times):
        keep(Store(), won(new_record(seed, [level])))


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
    games = [RatedGame("", 1 + (n % 4 == 0), [(NORMAL, 2 - (n % 4 == 0))]) for n in range(200)]
    chances = [
        chance_against_bot(rating, GAME, "", NORMAL) for rating in ratings_after(GAME, games)[-4:]
    ]
    assert fmean(chances) == pytest.approx(0.75, abs=0.01)


def test_each_place_at_a_larger_table_is_worth_more_than_the_next():
    def after(place):
        rivals = [(NORMAL, other) for other in (1, 2, 3, 4) if other != place]
        return ratings_after(GAME, [RatedGame("", place, rivals)])[-1].value

    assert after(1) > after(2) > ratings_after(GAME, [])[0].value > after(3) > after(4)


def test_help_a_branch_and_a_deal_met_before_are_not_rated():
    keep(Store(), lost(new_record(1)))
    helped = won(new_record(2))
    helped.undos = 1
    records = helped, won(new_record(1)), won(new_record(3, kind="branch"))
    said = [progress_of(record).rating_sentence for record in records]
    assert said == ["Not rated: it had help.", "Not rated: you had met this deal.", ""]
    for record in records:
        keep(Store(), record)
    assert len(Statistics(Store()).rated(GAME)) == 1


def test_games_in_the_first_format_are_rated_by_their_places(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", home / "finished")
    statistics = Statistics(Store())
    (placing,) = statistics.rated(GAME).values()
    assert sorted([placing.place, *(rival.place for rival in placing.rivals)]) == [1, 2, 3, 4]
    assert [rival.bot.level for rival in placing.rivals] == ["easy", "hard", "hard"]
    assert (list(statistics.by_deck(GAME)), list(statistics.by_table_size(GAME))) == (
        ["Classic"],
        [4],
    )


def test_adaptive_says_which_way_it_has_moved():
    said = [progress_of(end(new_record(1, ["adaptive"]))).adaptive_sentence for end in (won, lost)]
    assert re.fullmatch(r"Adaptive moves up: now 1\d00, about Normal\.", said[0])
    assert re.fullmatch(r"Adaptive eases off: now 13\d\d, about Easy\.", said[1])


@pytest.mark.anyio
async def test_the_result_shows_the_change_and_offers_the_next_level_when_it_is_earned():
    wins(1, "normal")
    assert progress_of(won(new_record(1))).next_level is None
    wins(5, "normal")
    assert progress_of(lost(new_record(1))).next_level is None
    async with running(lambda app: app.open_game(won(new_record(1)))) as pilot:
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
        expected = chance_against(rating, 1500, printed["games"][GAME]["deviation"])
        assert f"Normal     {expected:.0%}" in text_of(pilot.app)
        await pilot.press("escape")
        await choose(pilot, "Statistics")
        await pilot.press("r")
        assert all(
            words in text_of(pilot.app) for words in (f"Rating {rating}", "Classic", "2 players")
        )
