"""Turns a command's errors into one line on stderr and an exit status."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from ai.signals import exit_status
from engine.errors import CardJungleError, cause_of
from engine.text import printable

_WRITE_ERRORS = (errno.ENOSPC, errno.EFBIG, errno.EBADF, errno.EIO)
_SIGPIPE = 13  # The `signal` module has no such name on Windows.


def run_and_report_errors(command: Callable[[], int]) -> int:
    """Run the command, flush its output and return the exit status.

    An expected error, such as bad input or a full disk, is printed as one line with no traceback.
    A reader that stops early, as `head` does, is no error, and ends the command in silence.
    """
    try:
        _prepare_streams()
        try:
            return command()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print_error("cardjungle: interrupted")
        return exit_status(signal.SIGINT)
    except CardJungleError as error:
        return _fail(str(error))
    except ImportError as error:  # An import can fail because no file descriptor is left.
        return _fail(f"cannot start: {error}")
    except OSError as error:
        if _is_closed_pipe(error):
            _redirect_to_null(1)
            return exit_status(_SIGPIPE)
        cause = cause_of(error)
        if error.errno in _WRITE_ERRORS and not error.filename:
            _redirect_to_null(1)
            return _fail(f"cannot write the output: {cause}")
        return _fail(f"cannot go on: {cause}")


def check_stdout_has_reader() -> None:
    """Raise `BrokenPipeError` if stdout is a closed pipe, so that a long command stops early."""
    if sys.platform != "win32":
        import select

        poll = select.poll()
        poll.register(1, 0)  # `poll` reports errors even when no event is requested.
        if any(events & select.POLLERR for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def print_error(message: str) -> None:
    """Print a line on stderr, or do nothing if stderr cannot be written."""
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_null(2)


def _is_closed_pipe(error: OSError) -> bool:
    """Return whether a write failed for want of a reader. Windows calls it an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return not (error.filename or error.winerror)
    return isinstance(error, BrokenPipeError)


def _fail(message: str) -> int:
    """Print the message as the program's error, and return the exit status 1."""
    print_error(f"cardjungle: {printable(message)}")
    return 1


def _prepare_streams() -> None:
    """Make the standard streams safe to use. Raises `CardJungleError` if stdout is closed."""
    # The next file opened would take a closed stream's place, and be sent what was meant for it.
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            _redirect_to_null(descriptor)
    sys.stderr = sys.stderr or os.fdopen(2, "w")
    if sys.stdout is None:
        raise CardJungleError("cannot write the output: it is closed")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8. A terminal keeps its encoding, which may lack a letter.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _redirect_to_null(descriptor: int) -> None:
    """Point a file descriptor at the null device, so that flushing it at exit cannot fail."""
    with suppress(OSError):
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, descriptor)
        os.set_inheritable(descriptor, True)
