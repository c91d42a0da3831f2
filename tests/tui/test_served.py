"""Tests the real program as `textual serve` runs it: over pipes, with Textual's web driver."""

import json
import os
import subprocess
import sys

import pytest

from saves.store import Store
from tests.tui.helpers import store_instant_settings

pytest.importorskip("termios", reason="the emulated terminal is POSIX's")

from tests.tools.benchmarks.terminal import ROOT, Terminal, survivors

SERVED = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver", "TERM": "dumb", "LC_ALL": "C"}
PLAY = "play", "jungle-brawl", "--players", "2", "--seed", "1", "--level", "mcts:5"


class Browser(Terminal):
    """Stands in for the server and its browser tab. A packet is a letter, a size and a payload."""

    def __init__(self, *arguments, size):
        self._emulate(size)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tui", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=ROOT,
            env=os.environ | SERVED | {"COLUMNS": str(size[0]), "ROWS": str(size[1])},
        )
        self.master, self._unread = self.process.stdout.fileno(), b""

    def feed(self, chunk):
        unread = (self._unread + chunk).removeprefix(b"__GANGLION__\n")
        while len(unread) >= (end := 5 + int.from_bytes(unread[1:5])):
            if unread.startswith(b"D"):
                super().feed(unread[5:end])
            unread = unread[end:]
        self._unread = unread

    def send(self, keys, letter=b"D"):
        os.write(self.process.stdin.fileno(), letter + len(keys).to_bytes(4) + keys.encode())

    def tell(self, **message):
        self.send(json.dumps(message), b"M")

    def hang_up(self):
        self.master = None
        self.process.stdin.close()
        self.process.stdout.close()


@pytest.mark.parametrize("is_server_killed", [False, True])
def test_a_game_is_played_resized_and_saved_and_no_process_outlives_it(is_server_killed, home):
    store_instant_settings(drawing="auto")
    with Browser(*PLAY, size=(130, 45)) as browser:
        browser.wait_for(lambda text: "Esc menu" in text.splitlines()[44])
        assert "▀" in browser.text
        browser.send("1")
        browser.wait_for(lambda text: "u undo" in text and "h hint" in text)
        browser.tell(type="resize", width=60, height=21)
        browser.wait_for("60x21")
        family = browser.family()
        if not is_server_killed:
            browser.tell(type="quit")
        browser.hang_up()
        assert browser.wait_for_exit() == 0
        assert (len(family), survivors(family, 60)) == (2, [])
    assert Store().latest().summary.moves >= 2
    assert not (home / "reports").exists()
