"""Loads numpy without risking the process, since on an old processor loading it can be fatal."""

import os
import subprocess
import sys
from functools import cache
from importlib import import_module

from ai.subprocesses import LONGEST_CAUSE, describe_exit, python_command, was_killed
from engine.text import shorten

_TRIAL = "import numpy; numpy.ones((64, 64)) @ numpy.ones((64, 64))"
_needs_trial = True


def skip_trial() -> None:
    """Have this process load numpy at once. That is quicker, and suits one that can be replaced."""
    global _needs_trial
    _needs_trial = False


def load_numpy() -> None:
    """Import numpy, or raise an `ImportError` that says in one line why it cannot be loaded."""
    if reason := _try_to_load():
        raise ImportError(f"numpy cannot be loaded ({reason})")


@cache
def _try_to_load() -> str:
    """Import numpy if another process survives doing so. Return the reason if not, or else ""."""
    # The matrices are too small to gain from more threads. numpy reads this as it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if _needs_trial and "numpy" not in sys.modules:
        trial = subprocess.run(python_command(_TRIAL), input=b"", capture_output=True)
        if was_killed(trial.returncode):
            return describe_exit(trial.returncode)
    try:
        import_module("numpy")
    except Exception as error:
        first = error.__cause__ or error  # numpy wraps the cause in a page of advice.
        return shorten(" ".join(str(first).split()).rstrip(".") or repr(first), LONGEST_CAUSE)
    return ""
