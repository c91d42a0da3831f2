"""Tests the network that all games share, and the winning chances that it gives."""

import subprocess
import sys
from copy import deepcopy
from io import BytesIO
from random import Random

import pytest

from ai.catalog import folder_of, strategy_for
from ai.evaluator.features import Features
from ai.evaluator.network import Network
from engine.catalog import GAMES
from tests.conformance.suite import every_table, kit_for, random_match, sample


@pytest.fixture
def network():
    with (folder_of("brawl") / "weights" / "brawl-standard.npz").open("rb") as file:
        return Network.load(file)


def some_position(seed, parts=2):
    rng = Random(seed)
    return Features(
        [rng.random() for _ in range(56)], [[rng.random() for _ in range(13)] for _ in range(parts)]
    )


def test_a_chance_depends_neither_on_its_company_nor_on_the_order_of_the_parts(network):
    positions = [some_position(seed, parts=seed) for seed in (1, 2, 3)]
    turned = [position._replace(parts=position.parts[::-1]) for position in positions]
    alone = [network.chances([position])[0] for position in positions]
    assert len(set(alone)) == 3
    assert network.chances(positions) == network.chances(turned) == alone


def test_a_decided_game_is_exact_and_the_rivals_side_is_the_complement(network):
    position = some_position(1)
    lost, mine, won, theirs = network.chances(
        [0.0, position, 1.0, position._replace(from_rival=True)]
    )
    assert (lost, won, mine + theirs) == (0, 1, pytest.approx(1))


def test_a_network_is_the_same_after_saving_and_loading(network):
    network.save(file := BytesIO())
    file.seek(0)
    assert Network.load(file).chances([some_position(1)]) == network.chances([some_position(1)])


def test_the_weights_come_to_under_three_megabytes():
    weights = [file for game in GAMES for file in (folder_of(game) / "weights").iterdir()]
    assert 0 < sum(len(file.read_bytes()) for file in weights) < 3_000_000


def test_numpy_is_not_loaded_until_something_is_evaluated():
    code = (
        "import sys, tui.app; from ai.catalog import *; from engine.catalog import GAMES;"
        "[*map(strategy_for, GAMES)];"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("name", "table"), every_table())
def test_a_views_chance_repeats_ignores_hidden_cards_and_is_exact_at_the_end(name, table):
    match = random_match(name, table, 3)
    for state, seat, _ in sample(match, 3):
        twin = deepcopy(state)
        kit_for(name).rearrange(twin, seat, Random(3))
        first, second = (
            strategy_for(name).analyst(match.game.view(s, seat)).chance() for s in (state, twin)
        )
        assert first == second
    if not match.game.real_time:  # In real time, the chance is of winning the round.
        assert strategy_for(name).analyst(match.view(0)).chance() == match.outcome.score(0)
