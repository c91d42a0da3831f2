import pytest

from tui.cli import main


@pytest.fixture
def opening_of(monkeypatch):
    """A function that returns what a command line would open the app on."""

    def opening(*arguments):
        openings = []
        for command in ("play", "resume"):
            monkeypatch.setattr(f"tui.commands.{command}.launch", openings.append)
        main(arguments)
        return openings[0]

    return opening
