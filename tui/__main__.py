"""Lets `python -m tui` run the `cardjungle` command."""

import sys

from tui.cli import main

if __name__ == "__main__":
    sys.exit(main())
