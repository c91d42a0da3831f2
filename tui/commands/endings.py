"""Ends any command in one line and a status, on a refusal or a fault of the system."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from engine.errors import CardJungleError
from engine.text import printable

_OF_WRITING = (errno.EPIPE, errno.ENOSPC, errno.EFBIG, errno.EBADF, errno.EIO)


def run_to_the_end(command: Callable[[], int]) -> int:
    """Runs the command, sees its output written, and returns the exit status."""
    try:
        _prepare_streams()
        try:
            return command()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        complain("cardjungle: interrupted")
        return 128 + signal.SIGINT
    except CardJungleError as error:
        return _fail(str(error))
    except ImportError as error:  # Such as a library that there is no descriptor left to open.
        return _fail(f"cannot start: {error}")
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        if error.errno in _OF_WRITING and not error.filename:
            _discard(1)
            return _fail(f"cannot write the output: {cause}")
        return _fail(f"cannot go on: {cause}")


def check_output() -> None:
    """Raises `BrokenPipeError` if the reader has gone, so that a long run need not finish first."""
    if sys.platform != "win32":
        import select

        poll = select.poll()
        poll.register(1, 0)  # An error is reported unasked.
        if any(events & select.POLLERR for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def complain(message: str) -> None:
    """Prints a line on stderr, if that can be written at all."""
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        _discard(2)


def _fail(message: str) -> int:
    complain(f"cardjungle: {printable(message)}")
    return 1


def _prepare_streams() -> None:
    # The next file opened would take a closed stream's place, and be sent what was meant for it.
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            _discard(descriptor)
    sys.stderr = sys.stderr or os.fdopen(2, "w")
    if sys.stdout is None:
        raise CardJungleError("cannot write the output: it is closed")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the locale's encoding.


def _discard(descriptor: int) -> None:
    """Points a stream at the null device. Python would else complain as it flushes on exit."""
    with suppress(OSError):
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, descriptor)
        os.set_inheritable(descriptor, True)
