"""`cardjungle`, with no command."""

import argparse

from tui.launch import launch


def run(args: argparse.Namespace) -> int:
    return launch()
