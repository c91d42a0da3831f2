"""No check runs the benchmarks, so a renamed module could break one unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

pytest.importorskip("termios", reason="the benchmarks need a pseudo-terminal")
BENCHMARKS = sorted(
    file.stem for file in (Path(__file__).parent / "tools" / "benchmarks").glob("bench_*.py")
)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_can_be_imported(name):
    assert callable(import_module(f"tests.tools.benchmarks.{name}").main)
