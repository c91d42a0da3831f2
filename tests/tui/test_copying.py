"""Tests that text is copied under tmux's default settings, and that the notice says where to."""

import shutil
import subprocess
import tempfile

import pytest

from tests.tui.helpers import running
from tui.play.destinations import ToHome

pytestmark = pytest.mark.anyio
TEXT = "-Łódź [b];"


@pytest.fixture
def tmux(monkeypatch):
    """Start a tmux server with no configuration, and return a function that runs its commands."""
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")
    with tempfile.TemporaryDirectory() as folder:  # A test's own folder is too long for a socket.

        def tmux(*words):
            return subprocess.check_output(["tmux", "-S", f"{folder}/socket", *words]).decode()

        tmux("-f", "/dev/null", "new-session", "-d", "cat")
        monkeypatch.setenv("TMUX", f"{folder}/socket,0,0")
        yield tmux
        tmux("kill-server")


async def notice_of_copying():
    async with running() as pilot:
        pilot.app.copy(TEXT)
        await pilot.pause()
        assert pilot.app.clipboard == TEXT
        (notice,) = pilot.app._notifications
        return notice.message


async def test_in_tmux_the_text_goes_to_its_paste_buffer(tmux):
    assert (await notice_of_copying()).startswith("Copied in tmux")
    assert tmux("show-buffer") == TEXT


async def test_the_notice_claims_nothing_of_a_tmux_that_has_gone(tmp_path, monkeypatch):
    monkeypatch.setenv("TMUX", f"{tmp_path / 'gone'},0,0")
    assert await notice_of_copying() == f"Copied, if your terminal allows it:\n{TEXT}"


async def test_the_notice_does_not_follow_to_the_next_page(monkeypatch):
    monkeypatch.delenv("TMUX", raising=False)
    async with running() as pilot:
        pilot.app.copy(TEXT)
        await pilot.pause()
        pilot.app.go(ToHome())
        await pilot.pause()
        assert not pilot.app._notifications
