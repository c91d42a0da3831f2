"""`cardjungle` with no command: opens the home page."""

import argparse

from tui.commands.launch import launch


def run(args: argparse.Namespace) -> int:
    return launch()
