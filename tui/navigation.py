"""Shows the page or the game that a `Destination` stands for.

Each page is imported only when it is asked for, so that going to one does not load them all.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from engine.errors import CardJungleError
from engine.setup import Setup
from saves.errors import BusyError
from saves.record import Record
from tui.catalog import ui_for
from tui.host import Host
from tui.play import destinations as to
from tui.play.modes.mode import Mode
from tui.play.rated_tables import as_rated
from tui.play.results import rated_game_under_way, stands_as_rated
from tui.play.table_choices import new_seed, rematch_setup
from tui.play.tables import new_record
from tui.play.unsaved import Unsaved
from tui.screens.damaged_game import damaged_game_dialog
from tui.screens.dialogs import Dialog
from tui.screens.page import Page
from tui.screens.tutorial_offer import after_offer, is_offer_due, offer_dialog
from tui.screens.under_way import under_way_dialog
from tui.widgets.menu import MenuItem


class SessionHost(Host, Protocol):
    """The app as navigation sees it. Unlike a page, navigation may open and close games."""

    def open_game(self, record: Record, mode: Mode | None = None) -> None:
        """Show a game for play, replacing whatever is on screen."""
        ...

    def close_session(self) -> None:
        """Save the game being played, if there is one, and release its file."""
        ...

    @property
    def unsaved(self) -> Unsaved:
        """The games and results that could not be written yet."""


def go(app: SessionHost, destination: to.Destination) -> None:
    """Show the page or the game that the destination names, or call it if it is a function."""
    match destination:
        case to.ToHome():
            app.go_home()
        case to.ToTableSetup(game, guest):
            from tui.screens.table_setup import TableSetupPage

            app.go_home(TableSetupPage(ui_for(game), guest))
        case to.ToGame(record):
            app.open_game(record)
        case to.ToSavedGame(path):
            _resume(app, path)
        case to.ToTutorial():
            _open_tutorial(app, destination)
        case to.ViaTutorial(game, rule_set, onward):
            if is_offer_due(ui_for(game), rule_set, app.settings):
                _ask(app, offer_dialog(app, ui_for(game), destination))
            else:
                go(app, onward)
        case to.ToNewGame():
            _deal(app, destination)
        case to.ToRematch():
            _rematch(app, destination)
        case to.ToExpedition(game, seed, after_a_game):
            from tui.expedition.pages import ExpeditionListPage, pages_for

            if game is None:
                app.push_screen(ExpeditionListPage())
            else:
                app.close_session()  # The pages must know the result of the game just played.
                app.go_home(*pages_for(app, game, seed, after_a_game))
        case to.ToDailyDeal(game, day):
            from tui.daily.page import DailyPage

            app.go_home(DailyPage(game, day))
        case to.ToPractice():
            from tui.coach.practice import PracticePage

            app.push_screen(PracticePage())
        case to.ToHabitPractice(game, habit):
            from tui.coach.practice import practise_habit

            practise_habit(app, game, habit)
        case to.ToReview(record):
            from tui.coach.review import ReviewPage

            app.push_screen(ReviewPage(record))
        case to.ToReplay(record):
            from tui.coach.replay import ReplayPage

            app.push_screen(ReplayPage(record))
        case _:
            destination()


def _ask(app: SessionHost, dialog: Dialog) -> None:
    """Show the dialog over the current page, or over the home page if there is none yet."""
    if isinstance(app.screen, Page):
        app.push_screen(dialog)
    else:
        app.go_home(dialog)


def _open_tutorial(app: SessionHost, wanted: to.ToTutorial) -> None:
    ui = ui_for(wanted.game)
    rule_set = wanted.rule_set or next(iter(ui.tutorials))
    if is_offer_due(ui, rule_set, app.settings):
        app.change_settings(partial(after_offer, ui, rule_set))
    tutorial = ui.tutorials[rule_set]
    if wanted.is_slow_round and tutorial.slow_round:
        tutorial = tutorial.slow_round
    app.open_game(tutorial.new_record(ui.game), replace(tutorial, then=wanted.then))
    ui.begin_tutorial(app)


def _resume(app: SessionHost, path: Path) -> None:
    """Open the saved game at `path` for play, or tell the player why it will not open."""
    try:
        record = app.unsaved.take(path) or app.store.resume(path)
        if stands_as_rated(app.store, record) and not record.is_attempt:
            app.push_screen(_standing_dialog(app, record))
        else:
            app.open_game(record)
    except BusyError as error:
        app.warn(str(error))
    except CardJungleError as error:
        app.push_screen(damaged_game_dialog(app, path, str(error)))


def _standing_dialog(app: SessionHost, record: Record) -> Dialog:
    """Return a dialog that asks whether a game from an earlier release is to stay rated."""

    def go_on(is_rated: bool) -> None:
        record.is_rated = is_rated
        app.open_game(record)

    text = (
        "It has had no help, so it stands as rated. A rated game now has no hints or undo, and "
        "abandoning it is a loss."
    )
    options = [
        MenuItem("Keep it rated", choose=partial(go_on, True)),
        MenuItem("Make it casual", choose=partial(go_on, False)),
    ]
    return Dialog("This game began in an earlier release", text, options)


def _deal(app: SessionHost, new: to.ToNewGame) -> None:
    """Complete the setup, deal and open the game, unless it is rated and the last is unsettled."""
    if new.is_rated and (stake := rated_game_under_way(app.store, new.game)):
        why = "Finish it or abandon it before you begin another."
        dialog = under_way_dialog(
            app, stake, "A rated game is under way", why, partial(app.go, new)
        )
        _ask(app, dialog)
        return

    def deal(setup: Setup) -> None:
        # Another window may have dealt a casual game from the seed that laid the table.
        seed = new_seed() if new.is_rated else new.seed
        app.open_game(new_record(new.game, setup, seed, new.is_rated))

    ui = ui_for(new.game)
    setup = as_rated(ui.game, new.setup) if new.is_rated else new.setup
    ui.complete_setup(app, setup, new.seed, deal, new.is_rated)


def _rematch(app: SessionHost, rematch: to.ToRematch) -> None:
    """Start a new deal with the same decks and opponents as the game that has just ended."""
    ui, level = ui_for(rematch.game), rematch.level
    if level:
        app.change_settings(lambda old: old.with_game(rematch.game, level=level))
    seed = ui.next_seed(app.change_settings, rematch.is_rated)
    setup = rematch_setup(ui.game, rematch.setup, level, app.settings, app.store)
    _deal(app, to.ToNewGame(rematch.game, setup, seed, rematch.is_rated))
