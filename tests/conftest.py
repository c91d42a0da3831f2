import gc
import os
from contextlib import suppress

import pytest
from hypothesis import settings

from tests.pig.install import pig_installed

# The app does the same, but some tests import numpy themselves. On busy cores its threads spin as
# they wait for each other, and a training takes ten times as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More workers than cores, since a test of the app waits for it much of the time."""
    return min(16, 2 * (os.cpu_count() or 1))


def pytest_collection_finish():
    """Textual makes objects by the million, and the usual collector takes a third of the time."""
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)


def pytest_sessionfinish():
    """Collect the garbage once, and spare what is left from pytest's five further collections.

    Those took over five seconds, after which xdist interrupts a worker and pytest warns of it.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDJUNGLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def colours(monkeypatch):
    """Screens are drawn the same whatever terminal the tests are run from."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("NO_COLOR", "STY", "TMUX", "VTE_CJK_WIDTH", "RUNEWIDTH_EASTASIAN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def links(tmp_path):
    """The test needs symbolic links. Windows lets few users make one, and Wine only pretends to."""
    link = tmp_path / "link"
    with suppress(OSError):
        link.symlink_to(tmp_path)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")
    link.unlink()


@pytest.fixture
def pig():
    """Pig is one of the games. It has only rules, a bot and a table."""
    with pig_installed():
        yield


@pytest.fixture
def anyio_backend():
    return "asyncio"
