from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from ai.arena import Contest, play
from ai.bot import Question, think
from ai.games.brawl.bots.reflexes import PATIENCE_MS, Reflexes
from ai.games.brawl.strategy import STRATEGY
from ai.levels import bot_named
from engine.games.brawl.game import GAME
from engine.games.brawl.pacing import FLIP_MS
from engine.games.brawl.state import DISCARD, STOP, Move
from engine.match import Command, Match
from saves.decks import built_in_decks
from tests.engine.brawl.table import setup

NORMAL = STRATEGY.levels["normal"]
RULE_SETS = pytest.mark.parametrize("rules", GAME.rule_sets)


def matches(rules, *bots, games=2, **options):
    settings = tuple(bot_named("brawl", bot) if isinstance(bot, str) else bot for bot in bots)
    contest = Contest("brawl", settings, built_in_decks("brawl", rules), 1, options)
    return [bout.match for bout in play(contest, games)]


def gaps(match, seat):
    times = [entry.ms for entry in match.log if entry.seat == seat and entry.move != "stop"]
    return [later - earlier for earlier, later in pairwise([0, *times])]


def both_holding(type_):
    tables = (Match(GAME, setup(), seed) for seed in range(1000))
    return next(m for m in tables if m.view(0).top.type == m.view(1).top.type == type_)


def test_the_levels_set_speed_as_well_as_skill():
    assert [level.speed for level in STRATEGY.levels.values()] == [1.6, 1.1, 0.8, 0.55]


def test_a_bot_takes_about_its_speed_for_a_card_with_some_jitter():
    (match,) = matches("standard", "easy", replace(NORMAL, speed=0.8), games=1)
    for seat, speed in enumerate((1600, 800)):
        assert mean(gaps(match, seat)[:20]) == pytest.approx(speed, rel=0.15)
        assert len(set(gaps(match, seat))) > 10


@RULE_SETS
def test_no_bot_beats_the_flip_and_the_masher_keeps_up_with_it(rules):
    (match,) = matches(rules, "masher", replace(NORMAL, speed=0.35), games=1)
    assert min(gaps(match, 0)) == min(gaps(match, 1)) == FLIP_MS
    assert mean(gaps(match, 0)) < 1.3 * FLIP_MS


def test_it_acts_on_the_table_that_it_saw_keeps_a_refused_card_and_tries_again_sooner():
    match = both_holding("base")
    reflexes, steady = Reflexes(match, 1, NORMAL, Random(0)), Reflexes(match, 1, NORMAL, Random(0))
    seen, _ = reflexes.start_reaction(0), steady.start_reaction(0)
    match.submit(Command(0, Move("base", 0)))
    assert reflexes.act(Move("base", 0), reflexes.due) is None
    assert reflexes.start_reaction(0).top == seen.top
    steady.start_reaction(0)
    assert reflexes.due == steady.due - FLIP_MS
    assert reflexes.act(Move("base", 1), 2000) == Move("base", 1)
    assert match.log[-1][:3] == (2000, 1, "base 2")


def test_it_does_not_agree_to_stop_at_a_table_that_has_changed():
    match = both_holding("hit")
    reflexes = Reflexes(match, 1, NORMAL, Random(0))
    match.submit(Command(0, STOP))
    reflexes.start_reaction(0)
    match.submit(Command(0, Move("hit", 1)))
    match.submit(Command(0, STOP))
    assert reflexes.act(STOP, reflexes.due).verb == "hit"


def test_it_waits_only_while_the_opponent_keeps_playing():
    match, now = Match(GAME, setup(), 0), 0
    reflexes = Reflexes(match, 1, NORMAL, Random(0))

    def wait():
        nonlocal now
        reflexes.start_reaction(now)
        now = reflexes.due
        return reflexes.act(None, now)

    for _ in range(10):
        match.submit(Command(0, DISCARD))
        assert wait() is None
    lull = now
    assert any(wait() for _ in range(4))
    assert now - lull < PATIENCE_MS + 1400


@RULE_SETS
@pytest.mark.parametrize("level", STRATEGY.levels)
def test_against_a_player_who_does_nothing_it_finishes_the_round_or_its_deck(rules, level):
    match, now = Match(GAME, setup(rules, wins=1), 3), 0
    settings = replace(STRATEGY.levels[level], iterations=10)
    reflexes = Reflexes(match, 1, settings, Random(0))
    while match.moves(1) and now < 120_000:
        answer = think(Question("brawl", 1, reflexes.start_reaction(now), settings, now))
        now = reflexes.due
        reflexes.act(answer.move, now)
    assert match.outcome or not match.view(1).deck_sizes[1]
    assert level == "easy" or match.outcome.winners == (1,)


@RULE_SETS
@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("bot", ["random", "easy", "hard:5", "expert:5", *STRATEGY.sparring])
def test_every_bot_finishes_a_round_against_itself(rules, bot, training):
    (match,) = matches(rules, bot, bot, games=1, training=training)
    assert len(match.view(0).results) == 1


def test_a_whole_match_plays_out_on_one_clock_and_repeats_for_a_seed():
    first, second = (matches("colours", "normal", "easy", games=1, wins=2)[0] for _ in range(2))
    times = [entry.ms for entry in first.log]
    assert times == sorted(times)
    assert len(first.view(0).results) >= 2
    assert first.log == second.log


def test_the_waiter_starts_once_the_other_deck_is_empty_and_the_rusher_plays_only_hits():
    (match,) = matches("standard", "waiter", "rusher", games=1)
    assert [entry.seat for entry in match.log[:30]] == [1] * 30
    verbs = {entry.move.split()[0] for entry in match.log if entry.seat == 1}
    assert {"hit", "discard", "freeze"} <= verbs <= {"hit", "special", "discard", "freeze"}
