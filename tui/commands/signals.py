"""Ends any command in one line on Ctrl+C, SIGTERM or SIGHUP.

This is in force while the rest of the program is imported, so it imports next to nothing.
"""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def exit_on_signals() -> None:
    """From now on a signal ends the process at once. An exception could be lost in an import."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _exit)


@contextmanager
def tidying_up_on_signals() -> Iterator[None]:
    """In this block a signal first unwinds the stack, and only then takes its course."""
    arrived: list[int] = []

    def unwind(number: int, frame: FrameType | None) -> None:
        arrived.append(number)
        raise KeyboardInterrupt

    ours = [number for number in _SIGNALS if signal.getsignal(number) is _exit]
    try:
        for number in ours:
            signal.signal(number, unwind)
        yield
    finally:
        for number in ours:
            signal.signal(number, _exit)
        if arrived:
            _exit(arrived[0], None)


def _exit(number: int, frame: FrameType | None) -> None:
    for other in _SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    cause = "interrupted" if number == signal.SIGINT else f"ended by {signal.Signals(number).name}"
    with suppress(OSError):
        os.write(2, f"cardjungle: {cause}\n".encode())
    os._exit(128 + number)
