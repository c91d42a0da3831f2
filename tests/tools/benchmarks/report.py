"""How benchmarks print their figures."""


def check(what, figure, target, met):
    """Prints a figure beside its target, and returns whether that was met."""
    print(f"{what:<46} {figure:<28} {target:<18} {'ok' if met else 'MISSED'}", flush=True)
    return met


def note(what, figure):
    print(f"{what:<46} {figure}", flush=True)
