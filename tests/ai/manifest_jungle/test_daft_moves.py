"""What the benchmark counts as a daft move."""

from pathlib import Path

from saves.store import Store
from tests.tools.benchmarks.daft_moves import STANDING, TO_AND_FRO, UNDER_FIRE, daft_moves

LONG_WALK = Path(__file__).parents[2] / "fixtures" / "cases" / "long-walk.cjsave"


def test_the_count_finds_the_daft_moves_that_a_player_saw():
    found = [(m.kind, m.round) for m in daft_moves(Store().read(LONG_WALK).match) if m.seat == 1]
    assert found == [
        (TO_AND_FRO, 5),
        (TO_AND_FRO, 7),
        (UNDER_FIRE, 10),
        (TO_AND_FRO, 25),
        *[(STANDING, number) for number in range(33, 37)],
    ]
