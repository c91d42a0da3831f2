"""The dialog for a stored game that will not open."""

from functools import partial
from pathlib import Path

from engine.errors import CardJungleError
from engine.text import printable
from tui.host import Host
from tui.play.destinations import ToGame
from tui.play.listings import headline
from tui.screens.dialogs import Dialog
from tui.widgets.menu import MenuItem


def damaged_game_dialog(host: Host, path: Path, problem: str, *more: MenuItem) -> Dialog:
    """Return a dialog that says why a save will not open, and offers its backup if that is good.

    `more` are extra rows for the dialog's menu.
    """
    options = [MenuItem("Leave it"), *more]
    if previous := host.store.previous_copy(path):
        problem = f"{problem.rstrip('.')}. Its previous copy is good ({headline(previous)})."
        options.insert(0, MenuItem("Play on from that copy", choose=partial(_restore, host, path)))
    return Dialog("This game will not open", printable(problem), options)


def _restore(host: Host, path: Path) -> None:
    """Replace a damaged save with its backup and open that for play, or warn if that fails."""
    try:
        host.go(ToGame(host.store.restore(path)))
    except CardJungleError as error:
        host.warn(str(error))
