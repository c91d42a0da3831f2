"""The `cardjungle` command.

The search's worker process imports this module again, so it imports next to nothing.
"""

import gc
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    from tui.commands.signals import exit_on_signals

    if argv is None:  # A program that calls this with arguments keeps its own settings.
        exit_on_signals()
        gc.set_threshold(100_000)  # Importing makes little garbage, yet looking for it takes time.
    from tui.commands.endings import run_to_the_end

    def command() -> int:
        from tui.commands.dispatch import dispatch

        return dispatch(argv)

    return run_to_the_end(command)
