"""`make bench` runs the quick benchmarks; `make bench ONLY="a b"` runs those named."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def main(asked):
    known = sorted(f.stem.removeprefix("bench_") for f in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(asked) - set(known):
        return f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}"
    missed = []
    for name in asked or known:
        benchmark = import_module(f"tests.tools.benchmarks.bench_{name}")
        if asked or not getattr(benchmark, "SLOW", False):
            print(f"\n== {name}", flush=True)
            with tempfile.TemporaryDirectory() as home:
                os.environ["CARDJUNGLE_HOME"] = home
                if not benchmark.main():
                    missed.append(name)
    return f"\nTargets missed in: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
