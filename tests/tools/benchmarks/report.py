"""Prints the benchmarks' figures in columns."""


def check(what, figure, target, met):
    """Print a figure beside its target and whether it was met, and return `met`."""
    print(f"{what:<46} {figure:<28} {target:<18} {'ok' if met else 'MISSED'}", flush=True)
    return met


def note(what, figure):
    """Print a figure that has no target."""
    print(f"{what:<46} {figure}", flush=True)
