"""Chooses which expedition page to show, and defines the list of games."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine.errors import CardJungleError
from engine.modes.expedition.logbook import Logbook
from saves.errors import DamagedError
from saves.game_data import campaign_for, games_with_expeditions
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import draw_line_up
from tui.expedition.boss_page import BossEnding
from tui.expedition.choice_page import ChoicePage
from tui.expedition.hero_cards import draw_best_runs
from tui.expedition.portraits import portrait
from tui.expedition.setting_out_page import SettingOutPage
from tui.expedition.summary_page import SummaryPage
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
from tui.widgets.menu import MenuItem

_TEXT_ROWS, _MAX_FACE_ROWS = 13, 12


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
        """Draw the game's bosses among its characters, what its runs are like, and the best."""
        campaign = campaign_for(ui.game.name)
        rows = canvas.height - _TEXT_ROWS if canvas.pictures else 0
        scene, below = canvas.area.split_horizontal(rows)
        if rows:
            face_rows = min(_MAX_FACE_ROWS, rows)
            shown = [*campaign.bosses, *campaign.characters][: scene.width // (2 * face_rows + 4)]
            width = scene.width // max(1, len(shown))
            faces = [portrait(campaign, each, width, face_rows) for each in shown]
            draw_line_up(canvas, scene, faces or [None])
        frame = below._replace(height=min(below.height, _TEXT_ROWS + 1))
        area = draw_panel(canvas, frame, ui.game.title).shrink((0, 1, 0, 1))
        y = canvas.paragraph(area, campaign.about)
        draw_best_runs(canvas, area.shrink((y + 1 - area.y, 0, 0, 0)), self._logbooks[ui.game.name])

    def chosen(self, ui: GameUI) -> None:
        """Open the chosen game's expedition under way, or else the page that starts one."""
        self.host.go(ToExpedition(ui.game.name))


def _progress_text(logbook: Logbook) -> str:
    """Return a text such as "step 3 of 10" for the run under way, or "" if there is none."""
    run = logbook.under_way
    return f"step {run.step} of {run.length}" if run else ""


def pages_for(host: Host, game: str, seed: int | None, after_a_game: bool) -> list[Page]:
    """Return the pages that show where a game's expedition stands, in the order to open them.

    The first is the page that sets out, the trail or a stop's offers. If the logbook cannot be
    read, there is only a dialog. `seed` is a seed that the player has asked for, and `after_a_game`
    says that the player comes from a stop and must be told if the run is over.
    """
    expeditions = ExpeditionStore(host.store, game)
    try:
        logbook = expeditions.logbook()
    except CardJungleError as error:
        return [_unreadable_logbook_dialog(host, game, error)]
    if expeditions.notice:
        host.warn(expeditions.notice)
    run = logbook.under_way
    # A double click must not choose anything. On the trail one click only selects a stop.
    if after_a_game and (run is None or run.open_visit):
        host.interrupt(until_quiet=False)
    if not run:
        pages: list[Page] = [SettingOutPage(game, logbook, seed)]
        if after_a_game and (ended := logbook.run):
            pages.append(SummaryPage(logbook, ended))
            pages += [BossEnding(ended)] if ended.is_finished else []
        return pages
    page = ChoicePage(run) if run.open_visit else TrailPage(run)
    if seed in (None, run.seed):
        return [page]

    def give_up() -> None:
        try:
            expeditions.give_up(run)
        except CardJungleError as error:
            host.warn(str(error))
        else:
            host.go(ToExpedition(game, seed))

    text = f"You are at {_progress_text(logbook)}. A new seed needs a new run."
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
