from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from ai.bot import Question, think
from ai.games.jungle_brawl.strategy import STRATEGY
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import PLAY
from tests.ai.jungle_brawl.games import DECKS, positions
from tests.engine.jungle_brawl.table import A, Table

searchers = pytest.mark.parametrize("level", ["hard", "expert"])


def answer(view, level, iterations=200, seed=1):
    settings = replace(STRATEGY.levels[level], iterations=iterations)
    return think(Question(GAME.name, view.seat, view, settings, seed))


@searchers
def test_it_finishes_a_won_game_at_once(level):
    table = Table("electrify lick-wounds drain", "", life=(10, 3))
    assert table.word(answer(table.view(), level).move) == "electrify"


@searchers
def test_it_plays_on_in_a_lost_game(level):
    table = Table("drain steal imitate", "drain", life=(10, 1)).play("drain")
    assert table.word(answer(table.view(), level).move) == "drain"


@searchers
def test_it_never_opens_with_a_special_while_it_has_an_attack(level):
    table = Table("lick-wounds steal imitate", "drain drain", life=(1, 10))
    assert {table.word(answer(table.view(), level, 3, s).move) for s in range(9)} == {"lick-wounds"}


def test_expert_sees_past_the_rules_of_thumb():
    """The last card would leave no answer to a deadly pile; resolving draws two more."""
    table = Table("electrify drain drain", "imitate", life=(10, 7)).play("electrify")
    assert table.word(answer(table.view(), "normal").move) == "imitate"
    assert table.word(answer(table.view(), "expert", 3000).move) == "resolve"


def moves_made(table, settings):
    """Return the moves that the bot makes in one position, over a dozen seeds."""
    view = table.view()
    answers = (think(Question(GAME.name, view.seat, view, settings, seed)) for seed in range(12))
    return {table.word(each.move) for each in answers}


def test_hard_errs_in_a_close_position_but_not_in_an_obvious_one():
    hard = replace(STRATEGY.levels["hard"], iterations=300)
    close = Table("electrify stunning-arrow drain", "drain drain drain")
    unanswerable = (
        Table("electrify electrify drain", "electrify").play("electrify").play("electrify")
    )
    assert len(moves_made(close, hard)) > 1
    assert moves_made(unanswerable, hard) == {"electrify"}
    assert moves_made(Table("electrify lick-wounds drain", "", life=(10, 3)), hard) == {"electrify"}


def test_a_reckless_search_spends_a_special_that_a_cautious_one_keeps():
    def specials(aggression):
        settings = replace(STRATEGY.levels["expert"], iterations=100, search_aggression=aggression)
        views = (GAME.view(s, s.turn) for seed in range(8) for s in positions(2, seed))
        asked = (view for view in views if view.pile and all(view.life))
        moves = ((v, think(Question(GAME.name, v.seat, v, settings, 1)).move) for v in asked)
        return sum(move.verb == PLAY and bool(v.cards[move.card].special) for v, move in moves)

    assert specials(0.0) < specials(0.5) < specials(1.0)


@searchers
@pytest.mark.parametrize("deck", DECKS)
def test_it_moves_legally_with_any_deck_at_any_table(level, deck):
    for seats in (2, 6):
        for number, state in enumerate(positions(seats, 3, DECKS[deck])):
            if number % (3 * seats) == 1 and GAME.outcome(state) is None:
                move = answer(GAME.view(state, state.turn), level, 8).move
                assert move in GAME.moves(state, state.turn)


@searchers
def test_rollouts_from_any_view_depend_only_on_the_generator(level):
    for state in positions(3, 1):
        rng = Random()
        simulation = STRATEGY.simulation(GAME.view(state, A), STRATEGY.levels[level], rng)
        results = []
        for _ in range(2):
            rng.seed(5)
            results.append(simulation.rollout(simulation.guess()))
        assert results[0] == results[1]
        assert sum(results[0]) == pytest.approx(1)
    assert results[0] == [GAME.outcome(state).score(seat) for seat in range(3)]


@pytest.mark.parametrize("seats", [2, 4])
def test_experts_rollouts_read_as_winning_chances(seats):
    forecasts = []
    for seed in range(600 // seats):
        seen = []
        for number, state in enumerate(positions(seats, seed)):
            if number == 0:
                view = GAME.view(state, A)
                simulation = STRATEGY.simulation(view, STRATEGY.levels["expert"], Random(seed))
            if number % (3 * seats) == 0:
                seen += enumerate(simulation.rollout(deepcopy(state)))
        forecasts += [(chance, state.life[seat] > 0) for seat, chance in seen]
    for low, high in (0.1, 0.35), (0.35, 0.65), (0.65, 0.9):
        chances, wins = zip(*(f for f in forecasts if low < f[0] <= high), strict=True)
        assert sum(wins) / len(wins) == pytest.approx(sum(chances) / len(chances), abs=0.12)


@searchers
def test_with_no_budget_to_speak_of_it_plays_the_rule_based_move(level):
    for state in positions(3, 4):
        if GAME.outcome(state) is None:
            view = GAME.view(state, state.turn)
            assert answer(view, level, 1).move == answer(view, "normal").move
