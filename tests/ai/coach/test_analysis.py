from copy import deepcopy
from random import Random

import pytest

from ai.analyst import Analyst, RolloutBudget
from ai.catalog import strategy_for
from ai.coach.analysis import Position, advise, judge, safe_moves
from ai.coach.exercises import has_clear_answer, rolled_out_loss
from ai.coach.marks import mark_for
from engine.chance import Chance
from tests.ai.wager import enter_in_catalog, wager
from tests.conformance.suite import every_table, kit_for, random_match, sample

NAMES = ("You", "Ape", "Bat", "Cat", "Dog", "Eel")


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)


def opening():
    return Position.of(wager(), 0)


def positions(name, table, most):
    match = random_match(name, table, 3)
    for state, seat, move in sample(match, most):
        yield state, seat, move, Position(name, match.game.view(state, seat), NAMES)


def test_a_game_with_no_evaluator_is_weighed_by_rollouts_and_explained_by_its_own_sentences():
    first, same, slip = advise(opening())
    assert [each.plan for each in (first, same, slip)] == [("sound",), ("same",), ("slip",)]
    assert first.chance == same.chance == pytest.approx(0.5, abs=0.07)
    assert first.chance - slip.chance == pytest.approx(0.1, abs=0.04)
    assert (same.mark, slip.why) == (None, "It costs 1 tenths.")


def test_the_move_that_was_played_is_listed_with_the_loss_that_a_verdict_gives_it():
    first, *_, played = advise(opening(), played=("blunder",))
    verdict = judge(opening(), ("blunder",))
    assert (played.plan, played.mark) == (("blunder",), "blunder")
    assert (first.chance, played.chance) == (verdict.chance, verdict.chance - verdict.loss)


@pytest.mark.parametrize(("move", "ruinous"), [("same", False), ("slip", False), ("blunder", True)])
def test_only_a_ruinous_move_throws_the_game(move, ruinous):
    assert judge(opening(), (move,)).deserves_warning == ruinous
    assert (move in safe_moves(opening())) == (move == "same")


def test_a_mistake_throws_the_game_if_it_is_half_of_what_was_left():
    slip = judge(opening(), ("slip",))
    assert slip._replace(chance=1.9 * slip.loss).deserves_warning


def test_rollouts_meet_the_same_luck_so_equal_moves_differ_by_nothing():
    analyst = strategy_for("wager").analyst(opening().view)
    assert rolled_out_loss(analyst, ("same",), ("sound",)) == (0, 0)
    assert rolled_out_loss(analyst, ("blunder",), ("sound",)).is_above_zero(2)
    assert has_clear_answer(analyst)
    analyst.loss = lambda plan: 0.04
    assert not has_clear_answer(analyst)


def test_a_notable_loss_is_checked_by_rollouts_which_can_clear_the_move():
    class Hasty(Analyst):
        check_budget = RolloutBudget(50, 0)

        def evaluate(self, plan):
            return {"sound": 0.5, "same": 0.4, "slip": 0.49, "blunder": 0.45}[plan[0]]

    analyst = Hasty(strategy_for("wager").analyst(opening().view).simulation)
    losses = [analyst.loss((move,)) for move in ("same", "slip", "blunder")]
    assert list(map(mark_for, losses)) == [None, None, "blunder"]


@pytest.mark.parametrize(("name", "table"), every_table())
def test_neither_hidden_cards_nor_earlier_questions_change_the_advice(name, table):
    game, asked, differed = strategy_for(name).game, [], False
    for state, seat, _, position in positions(name, table, 5):
        twin = deepcopy(state)
        kit_for(name).rearrange(twin, seat, Random(3))
        differed |= twin != state
        asked.append((advise(position), Position(name, game.view(twin, seat), NAMES)))
    assert differed
    for advice, position in reversed(asked):
        assert advise(position) == advice


@pytest.mark.parametrize(("name", "table"), every_table())
def test_advice_is_a_few_whole_legal_decisions_each_with_a_chance_and_a_reason(name, table):
    strategy = strategy_for(name)
    for start, seat, _, position in positions(name, table, 14):
        advice = advise(position)
        assert 1 <= len(advice) <= 3
        for each in advice:
            assert 0 <= each.chance <= advice[0].chance <= 1
            assert each.what
            assert each.why.endswith(".") or (each is not advice[0] and not each.why)
            state, goes_on = deepcopy(start), True
            for move in each.plan:
                assert goes_on
                assert move in strategy.game.moves(state, seat)
                before = strategy.game.view(state, seat)
                strategy.game.apply(state, seat, move, Chance(Random(0)))
                goes_on = strategy.decision_continues(before, move, strategy.game.view(state, seat))
            assert not goes_on


@pytest.mark.parametrize(("name", "table"), every_table())
def test_any_legal_move_gets_a_verdict_and_an_error_gets_words_of_its_own(name, table):
    for _, _, move, position in positions(name, table, 14):
        verdict = judge(position, (move,))
        assert 0 <= verdict.loss <= verdict.chance
        if verdict.mark:
            assert verdict.pro
            assert verdict.pro != verdict.con
            assert position.commentator().habit((move,), verdict.best_plan).startswith("You ")


@pytest.mark.parametrize(("name", "table"), every_table())
def test_a_rollout_gives_the_same_result_whatever_was_tried_before_it(name, table):
    for _, _, move, position in positions(name, table, 2):
        analyst = strategy_for(name).analyst(position.view)
        if not strategy_for(name).game.between_rounds(position.view):
            fresh, budget = strategy_for(name).analyst(position.view), RolloutBudget(1, 2)
            analyst.rollouts(analyst.rated_plans[0].plan, budget, first_seed=2)
            assert analyst.rollouts((move,), budget) == fresh.rollouts((move,), budget)
