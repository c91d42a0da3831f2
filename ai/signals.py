"""Handles the signals that end the program, such as Ctrl+C, SIGTERM and SIGHUP.

This module is in `ai` because both `ai.processes` and `tui` need it. It is loaded before the rest
of the program, so that it can handle a signal during the imports, and must import very little.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from types import FrameType

Handler = Callable[[int, FrameType | None], object]
ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]
"""The signals that ask the program to end, as far as this platform has them."""


def exit_status(signal_number: int) -> int:
    """Return the exit status that shells expect of a program that this signal has ended."""
    return 128 + signal_number


@contextmanager
def handle_signals(handler: Handler, signals: Iterable[int] = ENDING_SIGNALS) -> Iterator[None]:
    """Install `handler` for the signals during the block, then restore the previous handlers."""
    previous = {}
    try:
        for number in signals:
            previous[number] = signal.signal(number, handler)
        yield
    finally:
        for number, previous_handler in previous.items():
            signal.signal(number, previous_handler)


def exit_on_signals() -> None:
    """Make Ctrl+C, SIGTERM and SIGHUP print one line and end the process at once, from now on.

    Raising an exception would be unreliable, because an import in progress can swallow it.
    """
    for number in _signals_not_ignored():
        if number.name not in ("SIGQUIT", "SIGBREAK"):  # These must still end a process that hangs.
            signal.signal(number, _exit)


def defer_signals() -> AbstractContextManager[None]:
    """Hold back any signal that would end the program until the block has finished."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    return _resend_afterwards(_signals_not_ignored() if in_main_thread else [], interrupt=False)


def unwind_on_signals() -> AbstractContextManager[None]:
    """Let the block clean up before a signal ends the process through `exit_on_signals`.

    The signal raises `KeyboardInterrupt` inside the block, so that `finally` clauses run.
    """
    signals = [number for number in ENDING_SIGNALS if signal.getsignal(number) is _exit]
    return _resend_afterwards(signals, interrupt=True)


@contextmanager
def _resend_afterwards(signals: Iterable[int], interrupt: bool) -> Iterator[None]:
    """Catch the signals during the block, then pass the first one on to its previous handler.

    If `interrupt` is true, each signal also raises `KeyboardInterrupt` when it arrives.
    """
    received: list[int] = []

    def record(number: int, frame: FrameType | None) -> None:
        received.append(number)
        if interrupt:
            raise KeyboardInterrupt

    try:
        with handle_signals(record, signals):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


def _signals_not_ignored() -> list[signal.Signals]:
    """Return the ending signals, except any that is ignored (as under nohup) or handled in C."""
    return [each for each in ENDING_SIGNALS if signal.getsignal(each) not in (signal.SIG_IGN, None)]


def _exit(number: int, frame: FrameType | None) -> None:
    """Say on stderr which signal has arrived, and end the process without any cleaning up."""
    cause = "interrupted" if number == signal.SIGINT else f"ended by {signal.Signals(number).name}"
    with handle_signals(lambda *_: None):  # A second signal must not print a second line.
        with suppress(OSError):
            os.write(2, f"cardjungle: {cause}\n".encode())
        os._exit(exit_status(number))
