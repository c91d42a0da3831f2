from copy import deepcopy
from random import Random

import pytest

from ai import analyst
from ai.catalog import strategy_for
from ai.coach.analysis import Position, advise, continuation, judge, safe_moves, suggest, warning
from ai.coach.exercises import has_clear_answer, rolled_out_loss
from ai.coach.marks import mark_for
from ai.futures import Budget
from engine.chance import Chance
from tests.ai.coach.hurry import hurry_the_coach
from tests.ai.wager import enter_in_catalog, wager
from tests.conformance.suite import every_table, kit_for, random_match, sample

NAMES = ("You", "Ape", "Bat", "Cat", "Dog", "Eel")


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)


@pytest.fixture(autouse=True)
def few_futures(monkeypatch):
    hurry_the_coach(monkeypatch)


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
    assert (first.chance, played.chance) == pytest.approx(
        (verdict.chance, verdict.chance - verdict.loss)
    )


@pytest.mark.parametrize(("move", "ruinous"), [("same", False), ("slip", False), ("blunder", True)])
def test_only_a_ruinous_move_throws_the_game(move, ruinous):
    assert (warning(opening(), (move,)) is not None) == ruinous
    assert (move in safe_moves(opening())) == (move == "same")


@pytest.mark.parametrize(
    ("chance", "loss", "mark"),
    [
        (0.5, 0.02, None),
        (0.5, 0.03, "inaccuracy"),
        (0.5, 0.06, "mistake"),
        (0.5, 0.12, "blunder"),
        (0.04, 0.02, "mistake"),
        (0.01, 0.01, "inaccuracy"),
        (0, 0, None),
    ],
)
def test_a_mark_follows_the_loss_and_counts_what_little_is_left(chance, loss, mark):
    assert mark_for(chance, loss) == mark


def test_rollouts_meet_the_same_luck_so_equal_moves_differ_by_nothing():
    coach = opening().analyst()
    assert rolled_out_loss(coach, ("same",), ("sound",)) == (0, 0)
    assert rolled_out_loss(coach, ("blunder",), ("sound",)).is_above_zero(2)
    assert has_clear_answer(coach)
    coach.loss = lambda plan: 0.04
    assert not has_clear_answer(coach)


def test_the_first_answer_of_a_hint_has_the_same_moves_and_figures_as_the_full_one():
    assert suggest(opening()) == [each._replace(why="") for each in advise(opening())]


@pytest.mark.parametrize(("name", "table"), every_table())
def test_neither_hidden_cards_nor_earlier_questions_change_the_advice(name, table):
    game, asked, differed = strategy_for(name).game, [], False
    for state, seat, _, position in positions(name, table, 3):
        twin = deepcopy(state)
        kit_for(name).rearrange(twin, seat, Random(3))
        differed |= twin != state
        asked.append((advise(position), Position(name, game.view(twin, seat), NAMES)))
    assert differed
    for advice, position in reversed(asked):
        analyst._recent.clear()
        assert advise(position) == advice


@pytest.mark.parametrize(("name", "table"), every_table())
def test_advice_is_a_few_whole_legal_decisions_each_with_a_chance(name, table):
    strategy = strategy_for(name)
    for start, seat, _, position in positions(name, table, 8):
        advice = advise(position)
        assert 1 <= len(advice) <= 3
        for each in advice:
            assert 0 <= each.chance <= advice[0].chance <= 1
            assert each.what
            assert each.why.endswith(".") or not each.why
            state, goes_on = deepcopy(start), True
            for move in each.plan:
                assert goes_on
                assert move in strategy.game.moves(state, seat)
                before = strategy.game.view(state, seat)
                strategy.game.apply(state, seat, move, Chance(Random(0)))
                goes_on = strategy.decision_continues(before, move, strategy.game.view(state, seat))
            assert not goes_on


@pytest.mark.parametrize(("name", "table"), every_table())
def test_any_legal_move_gets_a_verdict_and_a_continuation_that_hides_what_is_secret(name, table):
    for _, seat, move, position in positions(name, table, 8):
        for frame in continuation(position, (move,)):
            assert frame.view.seat == seat
            assert all(event.secret_of in (None, seat) for event in frame.events)
        verdict = judge(position, (move,))
        assert 0 <= verdict.loss <= verdict.chance
        if verdict.mark:
            assert not verdict.pro or verdict.pro != verdict.con
            assert position.commentator().habit((move,), verdict.best_plan).startswith("You ")


@pytest.mark.parametrize(("name", "table"), every_table())
def test_a_rollout_gives_the_same_result_whatever_was_tried_before_it(name, table):
    for _, _, move, position in positions(name, table, 2):
        used, budget = position.analyst(), Budget(1, (2,))
        if not strategy_for(name).game.between_rounds(position.view):
            analyst._recent.clear()
            used.results(used.best, budget, first_seed=2)
            assert used.results((move,), budget) == position.analyst().results((move,), budget)
