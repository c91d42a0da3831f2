"""The entry point of the `cardjungle` command.

The arena's worker processes import this module again, so it must import very little at the top.
"""

import gc
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line in `argv`, or else in `sys.argv`, and return the exit status."""
    from ai.signals import exit_on_signals

    if argv is None:  # A program that calls this with arguments keeps its own process settings.
        exit_on_signals()
        gc.set_threshold(300_000)  # Starting up makes little garbage, and looking for it is slow.
    from tui.commands.errors import run_and_report_errors

    def command() -> int:
        from tui.commands.dispatch import dispatch

        return dispatch(argv)

    return run_and_report_errors(command)
