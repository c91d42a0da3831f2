from copy import deepcopy
from random import Random
from statistics import mean, stdev

import pytest

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, advise, compare, judge
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from tests.ai.wager import enter_in_catalog, wager
from tests.conformance.suite import every_table, kit_for, random_match, sample


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)


def opening():
    return Decision.facing(wager(), 0)


def efforts(samples, number):
    return [Effort(samples).part(1, name) for name in range(number)]


def decisions(name, table, most):
    match = random_match(name, table, 3)
    for state, seat, _ in sample(match, most):
        yield match.game, state, seat


def facing(game, state, seat):
    return Decision(game.name, seat, game.view(state, seat), tuple(game.moves(state, seat)))


def test_advice_ranks_the_moves_with_their_true_chances():
    options = advise(opening(), Effort(3000))
    assert [option.move for option in options] == ["sound", "same", "slip", "blunder"]
    assert [o.chance.mean for o in options] == pytest.approx([0.5, 0.5, 0.4, 0.2], abs=0.03)
    assert [o.loss.mean for o in options] == pytest.approx([0, 0, 0.1, 0.3], abs=0.03)


def test_moves_meet_the_same_luck_so_equal_ones_differ_by_nothing():
    same = next(option for option in advise(opening(), Effort(50)) if option.move == "same")
    assert same.chance.error > 0.05
    assert same.loss == (0, 0)


def test_the_rule_based_move_leads_unless_another_is_surely_better(monkeypatch):
    monkeypatch.setattr(strategy_for("wager"), "rule_move", lambda *_: "slip")
    assert {advise(opening(), each)[0].move for each in efforts(8, 20)} == {"slip"}
    assert advise(opening(), Effort(500))[0].move == "sound"


def test_the_stated_error_is_the_real_scatter():
    losses = [compare(opening(), "slip", "sound", each).loss for each in efforts(100, 150)]
    scatter = stdev(loss.mean for loss in losses)
    assert mean(loss.error for loss in losses) == pytest.approx(scatter, rel=0.15)


def test_a_judged_loss_is_not_inflated_by_picking_the_best_of_noisy_figures():
    losses = [judge(opening(), "slip", each).loss.mean for each in efforts(10, 400)]
    assert mean(losses) == pytest.approx(0.1, abs=0.015)
    assert judge(opening(), "sound", Effort(100)) is None


@pytest.mark.parametrize(("move", "ruinous"), [("same", False), ("slip", False), ("blunder", True)])
def test_only_a_ruinous_move_throws_the_game(move, ruinous):
    assert compare(opening(), move, "sound", Effort(600)).throws_the_game == ruinous


def test_a_large_gap_within_the_noise_does_not_throw_the_game():
    verdicts = [compare(opening(), "slip", "sound", each) for each in efforts(8, 200)]
    assert sum(verdict.loss.mean >= 0.25 for verdict in verdicts) > 10
    assert not any(verdict.throws_the_game for verdict in verdicts)


def test_a_deadline_cuts_the_samples_short_but_leaves_enough_for_an_error():
    assert 2 < len(list(Effort(10_000, seconds=-1).counting())) < 10


def test_independent_errors_add_in_squares():
    assert Estimate.total([Estimate(1, 3), Estimate(2, 4)]) == (3, 5)


@pytest.mark.parametrize(("name", "table"), every_table())
def test_hidden_cards_do_not_change_the_advice(name, table):
    differed = False
    for game, state, seat in decisions(name, table, 5):
        twin = deepcopy(state)
        kit_for(name).rearrange(twin, seat, Random(3))
        differed |= twin != state
        first, second = (advise(facing(game, each, seat), Effort(3)) for each in (state, twin))
        assert first == second
    assert differed


@pytest.mark.parametrize(("name", "table"), every_table())
def test_advice_is_a_few_legal_moves_each_with_a_chance_and_a_reason(name, table):
    for game, state, seat in decisions(name, table, 12):
        decision = facing(game, state, seat)
        options = advise(decision, Effort(2))
        assert 1 <= len(options) <= 12
        for move, chance in ((option.move, option.chance.mean) for option in options):
            assert move in decision.moves
            assert 0 <= chance <= 1
            why = strategy_for(name).explain(decision.view, move)
            assert why.rstrip(".") not in ("", game.describe(decision.view, move))


@pytest.mark.parametrize(("name", "table"), every_table())
def test_every_game_repeats_a_future_from_its_seed(name, table):
    """Pairing rests on this: a move's results must not depend on what was tried beside it."""
    for game, state, seat in decisions(name, table, 4):
        decision = facing(game, state, seat)
        first, last = decision.moves[0], decision.moves[-1]
        beside = compare(decision, last, first, Effort(4)).better.chance
        assert compare(decision, first, first, Effort(4)).better.chance == beside
