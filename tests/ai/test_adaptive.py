from dataclasses import replace
from functools import partial
from random import Random

import pytest

from ai import difficulty
from ai.catalog import strategy_for
from ai.levels import bot_named
from ai.strength import adaptive
from engine.catalog import GAMES

WIN, LOSS = (1.0, 2), (0.0, 2)
every_game = pytest.mark.parametrize("game", GAMES)
adaptive_bot = partial(adaptive.adaptive_bot, start=adaptive.MIDDLE_START)


def describe(game, bot):
    return difficulty.describe(strategy_for(game).levels, bot)


@every_game
def test_a_gentle_start_is_the_easy_end_and_still_leads_to_expert(game):
    first, after_a_loss, last = (
        adaptive_bot(game, results, start=adaptive.GENTLE_START)
        for results in ([], [LOSS], [WIN] * 20)
    )
    assert first == after_a_loss == adaptive_bot(game, [LOSS] * 50)
    assert (describe(game, first), describe(game, last)) == ("gentler than Easy", "about Expert")


@every_game
def test_a_middle_start_is_between_easy_and_normal(game):
    bot = adaptive_bot(game, [])
    assert bot.level == "adaptive"
    assert 0 < bot.mistakes < bot_named(game, "easy").mistakes
    assert describe(game, bot) == "between Easy and Normal"


@every_game
def test_wins_lead_step_by_step_to_expert(game):
    bots = [adaptive_bot(game, [WIN] * wins) for wins in range(12)]
    assert bots[-1] == replace(bot_named(game, "expert"), level="adaptive")
    assert [bot.mistakes for bot in bots] == sorted((bot.mistakes for bot in bots), reverse=True)
    told = [describe(game, bot) for bot in bots]
    assert told[1:3] == ["about Normal", "between Normal and Hard"]
    assert told[-1] == "about Expert"


@every_game
def test_losses_lead_below_easy(game):
    bot = adaptive_bot(game, [LOSS] * 5)
    assert bot.mistakes > bot_named(game, "easy").mistakes
    assert describe(game, bot) == "gentler than Easy"


def test_in_real_time_it_changes_speed_too():
    speeds = [adaptive_bot("brawl", results).speed for results in ([LOSS], [], [WIN], [WIN] * 3)]
    assert speeds == sorted(set(speeds), reverse=True)


def test_a_long_streak_at_either_end_is_not_held_against_the_player():
    for streak, turn in (WIN, LOSS), (LOSS, WIN):
        before = [streak] * 200
        assert adaptive_bot("jungle-brawl", [*before, turn]) != adaptive_bot("jungle-brawl", before)


def test_a_fair_share_of_wins_holds_it_still_at_any_table():
    settled = [(0.5, 2)] * 20
    start = adaptive_bot("jungle-brawl", [])
    assert adaptive_bot("jungle-brawl", [*settled, (1.0, 4), *[(0.0, 4)] * 3]) == start


@pytest.mark.parametrize("skill", [0.2, 0.8])
def test_it_settles_where_the_player_wins_half(skill):
    """The player here beats any opponent who makes more mistakes than they do, give or take."""
    rng, results = Random(1), []
    for _ in range(150):
        won = adaptive_bot("jungle-brawl", results).mistakes > rng.gauss(1 - skill, 0.2)
        results.append(WIN if won else LOSS)
    assert 45 <= results[50:].count(WIN) <= 55
