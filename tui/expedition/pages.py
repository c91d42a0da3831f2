"""Chooses which expedition page to show, and defines the list of games and the closing dialog."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from textual.app import ComposeResult

from engine.errors import CardJungleError
from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import describe_lives
from engine.text import count, listed
from saves.errors import DamagedError
from saves.game_data import campaign_for, games_with_expeditions
from tui.drawing.canvas import Canvas
from tui.drawing.faces import HAPPY, OUT
from tui.drawing.scenery import draw_line_up
from tui.expedition.camp_page import CampPage, draw_camp
from tui.expedition.portraits import portrait
from tui.expedition.reward_page import RewardPage
from tui.expedition.trail_page import TrailPage
from tui.game_ui import GameUI
from tui.host import Host
from tui.play.destinations import (
    ToExpedition,
)
from tui.play.expedition_store import ExpeditionStore
from tui.screens.dialogs import Dialog, confirm
from tui.screens.game_list import GameList
from tui.screens.page import Page
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem


class ExpeditionListPage(GameList):
    """The page on which the player chooses the game for an expedition."""

    def __init__(self) -> None:
        super().__init__("Expedition", games_with_expeditions())
        self._logbooks = {ui.game.name: Logbook() for ui in self.uis}
        for game in self._logbooks:
            with suppress(CardJungleError):  # The error is shown if the player chooses that game.
                self._logbooks[game] = ExpeditionStore(self.host.store, game).logbook()

    def items(self) -> Sequence[MenuItem]:
        pairs = zip(super().items(), self._logbooks.values(), strict=True)
        return [replace(item, value=_progress_text(logbook)) for item, logbook in pairs]

    def draw_picture(self, ui: GameUI, canvas: Canvas) -> None:
        campaign, logbook = campaign_for(ui.game.name), self._logbooks[ui.game.name]
        deepest = logbook.open_depths(campaign)[-1]
        draw_camp(campaign, logbook, run.depth if (run := logbook.under_way) else deepest, canvas)

    def chosen(self, ui: GameUI) -> None:
        """Open the chosen game's expedition under way, or else the page that starts one."""
        self.host.go(ToExpedition(ui.game.name))


def _progress_text(logbook: Logbook) -> str:
    """Return a text such as "3 of 10 won" for the run under way, or "" if there is none."""
    run = logbook.under_way
    return f"{len(run.path)} of {run.length} won" if run else ""


def pages_for(host: Host, game: str, seed: int | None, after_a_game: bool) -> list[Page]:
    """Return the pages that show where a game's expedition stands, in the order to open them.

    The first is the camp, the trail or the choice of reward, and a dialog may go on top of it. If
    the logbook cannot be read, there is only a dialog. `seed` is a seed that the player has asked
    for, and `after_a_game` says that the player comes from a game and must be told if the run is
    over.
    """
    expeditions = ExpeditionStore(host.store, game)
    try:
        logbook = expeditions.logbook()
    except CardJungleError as error:
        return [_unreadable_logbook_dialog(host, game, error)]
    if expeditions.notice:
        host.warn(expeditions.notice)
    if not (run := logbook.under_way):
        ending = [EndingDialog(logbook.run)] if after_a_game and logbook.run else []
        return [CampPage(game, logbook, seed), *ending]
    page = RewardPage(run) if run.open_visit else TrailPage(run)
    if seed in (None, run.seed):
        return [page]

    def give_up() -> None:
        try:
            expeditions.give_up(run)
        except CardJungleError as error:
            host.warn(str(error))
        else:
            host.go(ToExpedition(game, seed))

    text = f"You have won {len(run.path)} of {run.length}. A new seed needs a new run."
    return [page, confirm("A run is under way", text, "Give it up", give_up, "Go on with it")]


def _unreadable_logbook_dialog(host: Host, game: str, error: CardJungleError) -> Dialog:
    """Return a dialog that says why the file of a game's expeditions will not open.

    If the file is damaged, the dialog offers to set it aside and start afresh.
    """

    def start_afresh() -> None:
        with suppress(CardJungleError):  # If this fails, the same dialog appears again.
            ExpeditionStore(host.store, game).start_afresh()
        host.go(ToExpedition(game))

    options = [MenuItem("Leave it")]
    if isinstance(error, DamagedError):
        options.append(MenuItem("Set it aside, and start afresh", choose=start_afresh))
    return Dialog("Your expeditions will not open", str(error), options)


class EndingDialog(Dialog):
    """The dialog that tells the player how a run ended, whether it was won or lost."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._last_opponent = runs.character_at(run, run.attempts[-1].stop if run.attempts else 0)
        if run.is_finished:
            is_deepest = run.depth == len(run.campaign.depths)
            title, words = (
                f"You have crossed {runs.depth_of(run).name}!",
                self._last_opponent.farewell,
            )
            prize = "There is none deeper." if is_deepest else f"Depth {run.depth + 1} is open."
            how = f"All {run.length} stops are won, with {describe_lives(run)} left. {prize}"
        else:
            title, words = "The expedition is over", self._last_opponent.gloat
            how = f"You won {len(run.wins)} of {count(run.length, 'stop')}."
        beaten = dict.fromkeys(runs.character_at(run, stop).name for stop in run.wins)
        how += f" You beat {listed(beaten)}." if beaten else ""
        text = f'{self._last_opponent.name}: "{words}" {how} The seed was {run.seed}.'
        super().__init__(title, text, [MenuItem("Back to camp")])

    def compose_heading(self) -> ComposeResult:
        if self.host.shows_pictures:
            yield Picture(self._draw, id="verdict")
        yield from super().compose_heading()

    def _draw(self, canvas: Canvas) -> None:
        """Draw the faces of the player and their last opponent, with the winner's happy."""
        moods = (HAPPY, OUT) if self._run.is_finished else (OUT, HAPPY)
        faces = [
            portrait(self._run.campaign, who, canvas.width // 2, canvas.height, mood)
            for who, mood in zip((None, self._last_opponent), moods, strict=True)
        ]
        draw_line_up(canvas, canvas.area, faces)
