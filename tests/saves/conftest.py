import errno
import os
from pathlib import Path

import pytest

from saves import autosave, disk
from saves.store import Store


@pytest.fixture
def store():
    return Store()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(disk, "_RENAME_PAUSES", (0, 0, 0))


class Fault:
    """Makes disk calls fail while `on` is true. File permissions would not stop root or Windows."""

    CALLS = {
        "no space left on device": (errno.ENOSPC, [(os, "fsync")]),
        "read-only file system": (errno.EROFS, [(Path, "mkdir"), (Path, "replace")]),
        "permission denied": (errno.EACCES, [(Path, "replace")]),
    }

    def __init__(self, cause, monkeypatch):
        self.cause, self.on = cause, False
        self._number, calls = self.CALLS[cause]
        for owner, name in calls:
            monkeypatch.setattr(owner, name, self._failing(getattr(owner, name)))

    def _failing(self, real):
        def call(*args, **kwargs):
            if self.on:
                raise OSError(self._number, self.cause.capitalize())
            return real(*args, **kwargs)

        return call


@pytest.fixture(params=Fault.CALLS)
def fault(request, monkeypatch):
    return Fault(request.param, monkeypatch)
