"""Opens the home screen, which is what `cardjungle` does when it is given no subcommand."""

import argparse

from tui.commands.launch import launch


def run(args: argparse.Namespace) -> int:
    """Open the app at its main menu, and return the exit status when the player quits."""
    return launch()
