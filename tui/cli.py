"""The `cardjungle` command.

The search's worker process imports this module again, so it imports next to nothing.
"""

from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    from tui.commands.dispatch import dispatch

    return dispatch(argv)
