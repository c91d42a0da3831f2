"""What the benchmark counts as a daft move, and that Hard and Expert avoid such moves."""

from pathlib import Path

import pytest

from ai.games.manifest_jungle.bots.heuristics.daft_moves import reversal_count, step_daftness
from saves.store import Store
from tests.ai.manifest_jungle.test_uneven_fights import BOTS, rest_of_the_turn
from tests.engine.manifest_jungle.scene import at, turn
from tests.tools.benchmarks.daft_moves import STANDING, TO_AND_FRO, UNDER_FIRE, daft_moves

LONG_WALK = Path(__file__).parents[2] / "fixtures" / "cases" / "long-walk.cjsave"
searching = pytest.mark.parametrize("bot", BOTS[1:], ids=lambda bot: bot.level)


def test_the_count_finds_the_daft_moves_that_a_player_saw():
    found = [(m.kind, m.round) for m in daft_moves(Store().read(LONG_WALK).match) if m.seat == 1]
    assert found == [
        (TO_AND_FRO, 5),
        (TO_AND_FRO, 7),
        (UNDER_FIRE, 10),
        (TO_AND_FRO, 21),
        *[(STANDING, number) for number in range(33, 37)],
    ]


@searching
def test_a_last_unit_with_nothing_to_fear_leaves_the_portal_and_marches(bot):
    assert "move l7 to k7" in rest_of_the_turn("long-walk.cjsave", 323, bot)


@searching
def test_a_unit_does_not_stay_under_a_free_shot(bot):
    moves = rest_of_the_turn("long-walk.cjsave", 143, bot)
    assert any(move.startswith("move j2") for move in moves)


@searching
def test_a_unit_far_from_any_enemy_does_not_undo_its_last_step(bot):
    assert "move k6 to k7" not in rest_of_the_turn("long-walk.cjsave", 68, bot)


def test_a_retreat_needs_a_reason():
    def daftness(enemy, guarding=False):
        scene = turn({"f4": "Two"}, {enemy: "Two"})
        return step_daftness(scene.state, scene.unit("f4"), at("f4"), at("e4"), guarding)

    assert daftness("k6") > daftness("h4") == 0
    assert daftness("n7", guarding=True) > daftness("j1", guarding=True) == 0


def test_a_step_back_is_remembered_for_three_rounds():
    scene, counts = turn({"e4": "Two"}, {"k6": "Two"}).do("move e4 to f4"), []
    for _ in range(4):
        scene.do("end", "end")
        counts.append(reversal_count(scene.state, scene.unit("f4"), at("f4"), at("e4")))
    assert counts == [1, 1, 1, 0]


def test_a_unit_that_has_come_back_does_not_set_out_again_while_an_enemy_is_about():
    def count(enemies):
        scene = turn({"f4": "Two"}, enemies).do("move f4 to e4", "end", "end")
        return reversal_count(scene.state, scene.unit("e4"), at("e4"), at("f4"))

    assert (count({"k6": "Two"}), count({})) == (1, 0)
