"""No check runs the benchmarks in full, so a renamed module could break one unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

from ai import measured
from ai.catalog import strategy_for
from ai.strategy import Ladder
from tests.tools.benchmarks import bench_ladder

pytest.importorskip("termios", reason="the benchmarks need a pseudo-terminal")
BENCHMARKS = sorted(
    file.stem for file in (Path(__file__).parent / "tools" / "benchmarks").glob("bench_*.py")
)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_can_be_imported(name):
    assert callable(import_module(f"tests.tools.benchmarks.{name}").main)


@pytest.fixture
def short_ladder(monkeypatch, tmp_path):
    """Cut the ladder down to a few quick games, and return the folder that it will write to."""
    folder = tmp_path / "measured"
    monkeypatch.setattr(measured, "_path", lambda game, name: folder / f"{game}-{name}.json")
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    rungs = ("normal,random", "random,normal", "normal,normal", "normal,easy")
    monkeypatch.setattr(bench_ladder, "RUNGS", rungs)
    monkeypatch.setattr(bench_ladder, "RUNG_GAMES", {})
    monkeypatch.setattr(bench_ladder, "SETTING_GAMES", {})
    monkeypatch.setattr(bench_ladder, "MIDWAY_GAMES", {})
    monkeypatch.setattr(bench_ladder, "DEFAULT_GAMES", 2)
    return folder


@pytest.mark.parametrize("game", ["jungle-brawl", "brawl"])
def test_the_ladder_command_writes_every_field_for_one_game(game, request):
    stored = strategy_for(game).ladders
    folder = request.getfixturevalue("short_ladder")
    bench_ladder.write([game])
    assert [file.name for file in folder.iterdir()] == [f"{game}-ladders.json"]
    written = measured.read_measured(game, "ladders", dict[str, Ladder])
    assert list(written) == list(stored)
    for rules, ladder in written.items():
        assert ladder.rungs[0] > 0.5 > ladder.rungs[1]
        assert list(ladder.speed_scores) == list(stored[rules].speed_scores)
        scores = *ladder.rungs, *ladder.aggression_scores, *ladder.speed_scores.values()
        assert all(0 < score < 1 for score in (*scores, ladder.all_mistakes_score))


def test_the_ladder_command_writes_the_same_file_every_time(short_ladder):
    file = short_ladder / "jungle-brawl-ladders.json"
    bench_ladder.write(["jungle-brawl"])
    first = file.read_bytes()
    file.unlink()
    bench_ladder.write(["jungle-brawl"])
    assert file.read_bytes() == first
