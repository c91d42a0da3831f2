from itertools import product

import pytest

from engine.games.brawl import rules
from engine.games.brawl.cards import TYPES
from engine.games.brawl.game import GAME
from engine.games.brawl.lanes import lanes, move_at
from engine.games.brawl.state import Move
from tests.conformance.suite import random_match, sample
from tests.engine.brawl.table import Table


def ids(table):
    return [base and base.id for base in lanes(table.view(0))]


@pytest.mark.parametrize(
    "name", ["standard", "standard-training", "colours-round", "colours-modifiers"]
)
def test_every_play_has_a_key_and_every_other_key_a_short_reason(name):
    for state, seat, _ in sample(random_match("brawl", name, 2), 60):
        view, legal = GAME.view(state, seat), set(GAME.moves(state, seat))
        keys = {
            move_at(view, lane, far, from_pile)
            for lane in range(view.rules.lanes)
            for far in (False, True, None)
            for from_pile in (False, True)
        }
        assert {move.verb for move in legal - keys} <= {"discard", "stop", "deal"}
        assert all(0 < len(GAME.refusal(state, seat, move)) <= 40 for move in keys - legal)


def test_under_colours_the_row_shifts_only_when_a_new_base_needs_the_room():
    table = Table("colours")
    assert ids(table) == [None, 1, 2, None, None]
    table.play(0, "base left")
    assert ids(table) == [None, 3, 1, 2, None]
    table.play(0, "clear 3")
    assert ids(table) == [None, None, 1, 2, None]
    table.play(0, "base right")
    assert ids(table) == [None, 1, 2, 4, None]


def test_under_colours_any_empty_lane_means_that_end_of_the_row():
    table = Table("colours")
    table.hold(0, "Base")
    left, middle, *right = (move_at(table.view(0), lane, far=True) for lane in (0, 1, 3, 4))
    texts = [GAME.notate(table.state, move) for move in (left, *right)]
    assert texts == ["base left", "base right", "base right"]
    assert GAME.refusal(table.state, 0, middle) == "A Base goes at an end of the row."


@pytest.mark.parametrize("table", ["standard", "colours-training", "colours-modifiers"])
def test_a_play_has_an_obstacle_exactly_when_it_is_illegal(table):
    for state, seat, _ in sample(random_match("brawl", table, 2), 30):
        if not state.round_over:
            legal = rules.legal_moves(state, seat)
            for move in product(TYPES, range(-1, 9), *[(False, True)] * 3):
                assert (not rules.play_obstacle(state, seat, Move(*move))) == (move in legal)
