"""Times `make quick` and `make check`, with the linters' caches empty."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from tests.tools.benchmarks.report import check

SLOW = True
LIMITS = {"quick": 60, "check": 240}


def timed(target):
    """Run a make target, and return the seconds that it took and whether it passed."""
    with tempfile.TemporaryDirectory() as empty:
        caches = {"MYPY_CACHE_DIR": f"{empty}/mypy", "RUFF_CACHE_DIR": f"{empty}/ruff"}
        root, started = Path(__file__).parents[3], time.perf_counter()
        run = subprocess.run(
            ["make", target], cwd=root, env=os.environ | caches, capture_output=True
        )
        if run.returncode:
            print(run.stdout.decode()[-4000:])
        return time.perf_counter() - started, run.returncode == 0


def main():
    met = True
    for target, limit in LIMITS.items():
        seconds, passed = timed(target)
        figure = f"{seconds:.0f} s" if passed else "failed"
        met &= check(f"make {target}", figure, f"under {limit} s", passed and seconds < limit)
    return met
