"""Copies text through tmux, whose default settings ignore a program's own request to copy."""

import os
import subprocess
from contextlib import suppress

_TMUX_SECONDS = 2


def copy_through_tmux(text: str) -> bool:
    """Put the text in tmux's paste buffer, and have tmux offer it to the terminal's clipboard.

    Return whether that was done. It needs the app to be running in tmux 3.2 or later.
    """
    if os.environ.get("TMUX"):
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["tmux", "load-buffer", "-w", "-"]
            done = subprocess.run(
                command, input=text.encode(), capture_output=True, timeout=_TMUX_SECONDS
            )
            return done.returncode == 0
    return False
