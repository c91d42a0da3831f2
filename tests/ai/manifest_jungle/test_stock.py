"""How the stock of strong map halves is made, and which levels build from it."""

from dataclasses import replace
from random import Random
from statistics import median

import pytest

from ai.games.manifest_jungle.bots.heuristics.answering_half import answering_half
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.stock import (
    GATES,
    KINDS,
    LONG_WAY,
    LOOP,
    fit_half,
    fit_long_half,
    legal_halves,
    long_halves,
    stock_halves,
)
from ai.games.manifest_jungle.strategy import STRATEGY
from ai.levels import bot_named
from engine.games.manifest_jungle.board import flood
from engine.games.manifest_jungle.mapmaker import upside_down
from engine.games.manifest_jungle.maps import (
    BORDER,
    check_half,
    from_rows,
    half_of,
    join,
    with_half,
)
from engine.setup import Player
from tests.engine.manifest_jungle.scene import OPEN, table
from tests.tools.benchmarks.bench_manifest_jungle_maps import SNAKE
from tests.tools.rank_halves import kind_of, rank, rank_long

HALVES = [design.half for design in stock_halves()]
TWO_CORNERS = from_rows(["..#####", *["..###.."] * 5, "..#####"])


def places_in_the_stock(name, games=40):
    """Return the index in the stock of each half that the bot builds first; None if it is not
    there.
    """
    bot = Player(name, bot_named("manifest-jungle", name))
    setup = replace(table(), players=(bot, bot), options={"builder": 0})
    places = {half: n for n, drawn in enumerate(HALVES) for half in (drawn, upside_down(drawn))}
    return [places.get(half_of(STRATEGY.prepare(setup, Random(n)), 0)) for n in range(games)]


def test_the_stock_is_legal_and_has_as_many_of_each_kind():
    assert not any(check_half(half, 27).faults for half in HALVES)
    assert sorted(map(kind_of, set(HALVES))) == sorted(KINDS * 6)


def test_a_kind_is_told_by_a_way_round_a_thicket_and_by_the_spaces_on_the_border():
    ring = from_rows(["....###", "....#.#", "....###", *["......."] * 4])
    assert [kind_of(half) for half in (ring, TWO_CORNERS, OPEN)] == [LOOP, GATES, LONG_WAY]


def test_a_search_builds_from_all_of_it_expert_from_the_better_half_and_normal_from_none():
    hard, expert = places_in_the_stock("hard:300"), places_in_the_stock("expert")
    assert max(expert) < len(HALVES) / 2 < max(hard)
    assert len(set(expert)) > 6
    assert set(places_in_the_stock("normal", 5)) == {None}


def test_building_second_a_search_picks_halves_that_give_it_a_start_in_the_race():
    def start(half):
        board = join(half, HALVES[0])
        portals = [ranked_portals(board, seat)[0] for seat in (0, 1)]
        theirs, mine = (flood(board.ranks[1 - s][0], board.spaces)[portals[s]] for s in (0, 1))
        return theirs - mine

    bot = Player("Hard", bot_named("manifest-jungle", "hard:300"))
    setup = with_half(replace(table(), players=(bot, bot), options={}), 1, HALVES[0])
    built = {half_of(STRATEGY.prepare(setup, Random(seed)), 0) for seed in range(30)}
    starts = list(map(start, legal_halves(HALVES, 27, HALVES[0])))
    assert len(built) > 2
    assert min(map(start, built)) >= median(starts) > min(starts)


def test_hard_builds_from_it_only_sometimes():
    assert 25 < places_in_the_stock("hard").count(None) < 39


@pytest.mark.parametrize("size", [27, 31, 49])
def test_any_design_can_be_fitted_to_any_deck_and_any_rival_and_stays_much_as_it_was(size):
    for seed, design in enumerate(HALVES):
        half = fit_half([design], size, Random(seed), TWO_CORNERS)
        assert not check_half(half, size, TWO_CORNERS).faults
        assert max(len(half & design), len(half & upside_down(design))) >= 21


def test_ranking_gives_designs_of_every_kind_with_their_results():
    ranked = rank(seed=1, jobs=1, heats=[(2, 1)])
    assert sorted(design.kind for design in ranked) == sorted(KINDS * 2)
    assert all(0 <= score <= 1 < rounds for score, rounds in ranked.values())


def way_in(half):
    return max(flood(half & BORDER, half).values())


def test_every_long_half_is_legal_and_has_a_longer_way_in_than_most_of_the_stock():
    assert not any(check_half(half, 27).faults for half in long_halves())
    assert min(map(way_in, long_halves())) > median(map(way_in, HALVES))


@pytest.mark.parametrize("other", [None, OPEN, HALVES[0]])
def test_the_snake_builds_varied_long_halves_whoever_builds_first(other):
    bot = Player("Snake", bot_named("manifest-jungle", "snake"))
    setup = replace(table(), players=(bot, Player("You")), options={"builder": int(bool(other))})
    setup = with_half(setup, 1, other) if other else setup
    built = {half_of(STRATEGY.prepare(setup, Random(seed)), 0) for seed in range(8)}
    assert len(built) > 3
    assert not any(check_half(half, 27, other).faults for half in built)
    assert median(map(way_in, built)) > median(map(way_in, HALVES))


@pytest.mark.parametrize("size", [27, 30])
def test_a_long_half_can_be_fitted_to_crossings_that_are_far_apart(size):
    other = from_rows(["##.....", ".##..##", ".#...#.", "##..##.", "#.###..", "##.##..", "#######"])
    for seed in range(12):
        assert not check_half(fit_long_half(size, Random(seed), other), size, other).faults


def test_the_search_for_long_halves_gives_long_ones():
    ranked = rank_long(seed=1, jobs=1, heats=[(2, 1)])
    assert min(way_in(design.half) for design in ranked) > median(map(way_in, HALVES))


@pytest.mark.parametrize("name", ["hard", "expert"])
def test_building_second_a_search_designs_varied_answers_to_a_long_half(name):
    snake, bot = from_rows(SNAKE), Player(name, bot_named("manifest-jungle", name))
    setup = with_half(replace(table(), players=(bot, Player("You")), options={}), 1, snake)
    built = {half_of(STRATEGY.prepare(setup, Random(seed)), 0) for seed in range(4)}

    def way_in_from_the_snake(half):
        return max(flood(half & snake & BORDER, half).values())

    assert len(built) == 4
    assert not any(check_half(half, 27, snake).faults for half in built)
    usual = median(map(way_in_from_the_snake, legal_halves(HALVES, 27, snake)))
    assert median(map(way_in_from_the_snake, built)) > usual


@pytest.mark.parametrize("size", [27, 48, 49])
def test_an_answer_to_a_long_half_can_have_any_size(size):
    half = answering_half(long_halves()[0], size, Random(1))
    assert not check_half(half, size, long_halves()[0]).faults
