"""Opens the home screen, which is what `cardjungle` does when it is given no subcommand."""

import argparse

from tui.commands.launch import launch


def run(args: argparse.Namespace) -> int:
    return launch()
