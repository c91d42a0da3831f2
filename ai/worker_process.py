"""The program that a worker process runs, and the messages that it exchanges with its parent."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from struct import Struct

READY = b"\0The worker is ready.\0"
"""What a worker writes before its first reply. Python itself may have printed anything earlier."""
REPLY_SIZE = Struct("!Q")
"""The number of bytes in the pickled reply that follows."""


def collect_garbage_seldom() -> None:
    """Look for garbage less often than Python does. Searches and the coach make millions of lists
    and hardly any cycles, and would spend a seventh of their time on it."""
    gc.set_threshold(50_000)


def serve(parent_pid: int) -> None:
    """Call each pickled job that arrives on stdin, until the parent process closes it or ends.

    Each reply, on stdout, is a pair of the job's result and its exception, one of which is None.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()
    threading.Thread(target=_exit_with_parent, args=(parent_pid,), daemon=True).start()
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as replies:
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):  # Nothing that a job prints may be taken for a reply.
            os.dup2(null, descriptor)
        replies.write(READY)
        replies.flush()
        while requests.peek(1):
            reply = _reply_to(pickle.load(requests))
            replies.write(REPLY_SIZE.pack(len(reply)) + reply)
            replies.flush()


def _reply_to(request: bytes) -> bytes:
    """Call the job that is pickled in `request`, and return its pickled result or exception."""
    try:
        job: Callable[[], object] = pickle.loads(request)
        return pickle.dumps((job(), None))
    except Exception as error:
        try:
            pickle.loads(reply := pickle.dumps((None, error)))
        except Exception:  # Not every exception survives pickling.
            return pickle.dumps((None, RuntimeError(f"{type(error).__name__}: {error}")))
        return reply


def _exit_with_parent(parent_pid: int) -> None:
    """Wait until the parent process has gone, and then end this one."""
    if sys.platform == "win32":  # Windows keeps reporting a dead parent's id.
        import _winapi

        with suppress(OSError):  # The parent has gone already.
            parent = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent_pid)
            _winapi.WaitForSingleObject(parent, _winapi.INFINITE)
    else:
        while os.getppid() == parent_pid:
            time.sleep(0.2)
    os._exit(0)
