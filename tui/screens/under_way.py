"""The dialog for a game with only one try that stands in the way, or whose save is missing."""

from collections.abc import Callable
from functools import partial

from engine.errors import CardJungleError
from saves.results import Result
from tui.host import Host
from tui.play.destinations import ToSavedGame
from tui.play.listings import headline
from tui.play.modes.lookup import mode_of
from tui.play.results import abandon
from tui.screens.dialogs import Dialog
from tui.widgets.menu import MenuItem

_MISSING = (
    "Its save cannot be found. If it is on a disk that is away, or on another computer, you can go "
    "on when it is here again."
)


def under_way_dialog(
    host: Host, stake: Result, title: str, why: str, then: Callable[[], object]
) -> Dialog:
    """Return a dialog that offers to go on with an unfinished game, or to abandon it.

    `stake` is the loss that abandoning it would be, and `then` is called once that is recorded.
    `why` is a sentence on why the player is being asked, or "".
    """

    def abandon_and_go_on() -> None:
        try:
            abandon(host.store, stake)
        except CardJungleError as error:
            host.warn(str(error))
        else:
            then()

    found = host.store.find(stake.id)
    options = [MenuItem("Leave it for now"), MenuItem("Abandon it", choose=abandon_and_go_on)]
    if found:
        options.insert(
            0, MenuItem("Go on with it", choose=partial(host.go, ToSavedGame(found.path)))
        )
    about = f"{headline(found)}." if found else _MISSING
    cost = f"Abandoning it {mode_of(stake).cost_of_abandoning}."
    return Dialog(title, " ".join(filter(None, [about, why, cost])), options)
