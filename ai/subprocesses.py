"""Gives the command that starts another Python process, and says in words how one has ended."""

import signal
import sys

LONGEST_CAUSE = 100
"""The most characters of a failure's cause that a message quotes, so that it fits on screen."""
_WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D


def python_command(code: str) -> list[str]:
    """Return the command that runs `code` in a new Python that finds the same modules as this one.

    Unlike a plain `python -c`, it does not add the current folder to those that are searched.
    """
    return [sys.executable, "-c", f"import sys; sys.path[:] = sys.argv[1:]; {code}", *sys.path]


def describe_exit(status: int) -> str:
    """Return the cause of a process's end, such as "illegal instruction" or "exit status 1"."""
    if status == _WINDOWS_ILLEGAL_INSTRUCTION:
        return "illegal instruction"
    name = signal.strsignal(-status) if -signal.NSIG < status < 0 else None
    return name.partition(":")[0].lower() if name else f"exit status {status}"


def was_killed(status: int) -> bool:
    """Return whether a process with this exit status crashed or was ended by a signal."""
    return not 0 <= status <= 255
