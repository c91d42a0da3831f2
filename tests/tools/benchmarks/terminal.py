"""Runs the real app in a pseudo-terminal, for benchmarks and tests. POSIX only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyte

ROOT = Path(__file__).parents[3]
ENTER, ESCAPE, UP, DOWN, CTRL_C = "\r", "\x1b", "\x1b[A", "\x1b[B", "\x03"
# The app does not inherit these variables. An installed program would have its bytecode cached.
_NOT_INHERITED = ("COLUMNS", "LINES", "NO_COLOR", "PYTHONDONTWRITEBYTECODE")


class Terminal:
    """An emulated terminal that runs `cardjungle ARGUMENTS`, or another Python `program`.

    `tree` is the folder with the source to run, and `python` is the command that starts Python.
    """

    def __init__(
        self,
        *arguments,
        size=(80, 24),
        env=None,
        program=("-m", "tui"),
        screen=pyte.Screen,
        tree=ROOT,
        python=(sys.executable,),
    ):
        self._emulate(size, screen)
        self.master, self.slave = os.openpty()
        self.modes_before = termios.tcgetattr(self.slave)
        self.resize(*size)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*python, *program, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=tree,
            env={**inherited, **usual, **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def _emulate(self, size, screen=pyte.Screen):
        self._screen = screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.family():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        rows, screen = self._screen.buffer, self._screen
        lines = (
            "".join(rows[y][x].data for x in range(screen.columns)) for y in range(screen.lines)
        )
        return "\n".join(lines)

    def family(self):
        """Return the app's process, followed by all its descendants."""
        try:
            app = psutil.Process(self.process.pid)
            return [app, *app.children(recursive=True)]
        except psutil.Error:
            return []

    def answer_queries(self):
        """From now on, report the cursor's position when the app asks, as most terminals do."""
        self._screen.write_process_input = self.send

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        """Close the terminal, as closing its window does."""
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def read(self, seconds):
        """Wait up to `seconds` for output and read it. Return the time it arrived, or None."""
        if not select.select([self.master], [], [], max(0, seconds))[0]:
            return None
        chunk = os.read(self.master, 1 << 16)
        while select.select([self.master], [], [], 0)[0]:
            chunk += os.read(self.master, 1 << 16)
        arrived = time.perf_counter()
        self.feed(chunk)
        return arrived

    def feed(self, chunk):
        self.output += chunk
        self._stream.feed(re.sub(rb"\x1b\[(<|>\d+)u", b"", chunk))

    def idle(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            self.read(end - time.perf_counter())

    def wait_for(self, sign, patience=60):
        """Read until the screen shows the text `sign`, or `sign(text)` holds. Return that time."""
        holds = sign if callable(sign) else lambda text: sign in text
        arrived = time.perf_counter()
        end = arrived + patience
        while not holds(self.text):
            if time.perf_counter() > end:
                raise TimeoutError(f"waited in vain for {sign!r}:\n{self.text}")
            arrived = self.read(0.1) or arrived
        return arrived

    def key_to_paint(self, keys, sign):
        """Type the keys, and return the milliseconds until the screen shows `sign`."""
        sent = time.perf_counter()
        self.send(keys)
        return 1000 * (self.wait_for(sign) - sent)

    def wait_for_exit(self, patience=60):
        end = time.perf_counter() + patience
        while self.process.poll() is None:
            if time.perf_counter() > end:
                raise TimeoutError(f"the app did not end:\n{self.text}")
            if self.master is None:
                time.sleep(0.005)
            else:
                self.read(0.005)
        if self.master is not None:
            self.read(0)
        return self.process.returncode

    def is_restored(self):
        """Return whether the modes, the main screen, the cursor and the mouse are as they began."""
        undone = [
            self.output.rfind(back) > self.output.rfind(changed)
            for changed, back in (
                (b"\x1b[?1049h", b"\x1b[?1049l"),
                (b"\x1b[?25l", b"\x1b[?25h"),
                (b"\x1b[?1003h", b"\x1b[?1003l"),
            )
        ]
        return all(undone) and termios.tcgetattr(self.slave) == self.modes_before


def survivors(processes, patience):
    """Wait up to `patience` seconds for the processes to end, and return any that have not."""

    def alive(process):
        with suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    end = time.perf_counter() + patience
    while any(map(alive, processes)) and time.perf_counter() < end:
        time.sleep(0.01)
    return list(filter(alive, processes))
