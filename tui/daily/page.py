"""The daily deal's page."""

from datetime import date
from functools import partial
from typing import Any

import anyio
from textual.app import ComposeResult

from engine.errors import CardJungleError, SetupError
from engine.modes.daily_deal import FIRST_DAY, wrong_clock
from engine.modes.streaks import Days, GameResult
from saves.errors import SaveError
from saves.game_data import games_with_daily_deals
from saves.record import Record
from tui.daily.zones import DailyModel, DailyPanel, result_line
from tui.play.daily_expert import experts_game, experts_result
from tui.play.daily_store import DailyStore, retry_record
from tui.play.destinations import (
    Destination,
    NextStep,
    ToDailyDeal,
    ToGame,
    ToReplay,
    ToReview,
    ToSavedGame,
    ViaTutorial,
)
from tui.play.replay import Replay
from tui.play.tables import deal_for
from tui.play.worker import SearchWorker
from tui.screens.page import DATE_CHECK_SECONDS, Page
from tui.screens.under_way import under_way_dialog
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Title
from tui.widgets.zone import Zone

_REST_SECONDS = 0.2
"""How long the cursor must stay on a day before any work starts, so that a held key starts none."""


class DailyPage(Page):
    """The page on which the player picks a game and a date, plays its deal and sees results."""

    DEFAULT_CSS = "DailyPage DailyPanel { height: 1fr; }"
    BINDINGS = [
        key("enter,space", "play", "play"),
        key("enter,space", "retry", "practise"),
        key("left", "move(-1)"),
        key("right", "move(1)", "day", "←→"),
        key("up,k", "move(-7)"),
        key("down,j", "move(7)"),
        key("pageup", "move(-28)"),
        key("pagedown", "move(28)"),
        key("tab", "switch_game(1)", "game"),
        key("shift+tab", "switch_game(-1)"),
        key("c", "copy", "copy"),
        key("r", "review", "review"),
        key("e", "watch", "Expert's game"),
        key("q", "back"),
    ]

    def __init__(self, game: str, day: date | None = None) -> None:
        super().__init__()
        self._days: dict[str, Days] = {}
        self._experts_game: Record | None = None
        self._experts_worker = SearchWorker(self.host.warn)
        self._panel = DailyPanel()
        self.model = DailyModel(game, date.today(), day or date.today(), {}, None)

    def compose(self) -> ComposeResult:
        yield Title("Daily deal")
        yield self._panel
        yield KeyBar()

    def on_mount(self) -> None:
        """Load and show the deal and the results for the game and date that the page opens on."""
        self._show_day(self.model.game, self.model.day)
        self.set_interval(DATE_CHECK_SECONDS, self._follow_date)

    def _follow_date(self) -> None:
        """Bring the page up to date if the date has changed since it was drawn.

        A cursor that was on today moves to the new day, unless that day's attempt is under way.
        """
        model, today = self.model, date.today()
        if today != model.today:
            follows = model.day == model.today and not model.is_under_way
            self._reread(today if follows else min(model.day, today))

    async def on_unmount(self) -> None:
        """Stop the background process in which the Expert bot plays the day's deal."""
        await self._experts_worker.close()

    @property
    def _daily_store(self) -> DailyStore:
        """The store of the player's daily deal results, by date, for the selected game."""
        return DailyStore(self.host.store, self.model.game)

    def _show_day(self, game: str, day: date) -> None:
        """Show a game's deal for that day.

        If the player has finished that deal, also start two background jobs: the coach grades their
        play, and the Expert bot plays the same deal.
        """
        self.workers.cancel_node(self)
        self.model, self._experts_game = DailyModel(game, date.today(), day, {}, None), None
        if game not in self._days:
            self._days[game] = self._read_days()
        try:
            if self.model.today < FIRST_DAY:
                raise SetupError(wrong_clock(self.model.today))
            deal = deal_for(game, day)
            is_rated = day != self.model.today or self._daily_store.is_rated(day, deal)
            self._update_model(days=self._days[game], deal=deal, is_rated=is_rated)
        except CardJungleError as error:
            self._update_model(days=self._days[game], deal_error=f"There is no table: {error}.")
        if self.model.result and self.model.deal and not self.model.can_play_attempt:
            self.spawn(self._grade_results)
            self.spawn(self._fetch_experts_game)

    def _read_days(self) -> Days:
        """Return the player's stored results by date, with a warning if some cannot be read."""
        store = self._daily_store
        days = store.days()
        if store.problem:
            self.host.warn(f"Some results are missing: {store.problem}")
        return days

    def _update_model(self, **changes: Any) -> None:
        """Set the named fields of the page's `DailyModel`, and redraw the page to match."""
        self.model = self.model._replace(**changes)
        self._panel.show(self.model)
        self.refresh_bindings()

    async def _grade_results(self) -> None:
        """Have the coach grade the selected day's ungraded games, and store and show the grades."""
        await anyio.sleep(_REST_SECONDS)
        model = self.model
        for result in (model.day_results.attempt, model.day_results.retry):
            if result and result.grade is None:
                try:
                    review = await Replay(self._record_of(result), 0).review(self.host.worker)
                    days = self._daily_store.note_grade(result.match_id, review.grade or "")
                except CardJungleError as error:  # The next visit tries again.
                    self._update_model(grade_error=str(error))
                else:
                    self._days[model.game] = days
                    self._update_model(days=days)

    async def _fetch_experts_game(self) -> None:
        """Get the Expert bot's game on the selected deal, and show its result."""
        await anyio.sleep(_REST_SECONDS)
        game, day = self.model.game, self.model.day
        try:
            record = await experts_game(self.host.store, self._experts_worker, game, day)
        except CardJungleError as error:
            self._update_model(expert_error=str(error))
            return
        self._experts_game = record
        self._update_model(expert=experts_result(record))

    def _record_of(self, result: GameResult) -> Record:
        """Return the game that gave this result, or raise `SaveError`."""
        if not (path := self.host.store.path_of_moves(result.match_id)):
            raise SaveError("its save cannot be found")
        return self.host.store.read(path)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer play while the day's one counted attempt is open, and retry otherwise.

        Copy needs the player's result, review its moves, and watch the Expert bot's game.
        """
        model = self.model
        offered = {
            "play": bool(model.deal and model.can_play_attempt),
            "retry": bool(model.deal and not model.can_play_attempt),
            "copy": bool(model.result),
            "review": bool(model.result and self.host.store.path_of_moves(model.result.match_id)),
            "watch": bool(model.expert),
        }
        return offered.get(action, True)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the date or the game that was clicked."""
        if isinstance(message.target, date):
            self._show_day(self.model.game, message.target)
        else:
            self._show_day(str(message.target), self.model.day)

    def action_move(self, days: int) -> None:
        """Select the date that many days later, but not after today or before the first deal."""
        wanted = max(FIRST_DAY.toordinal(), self.model.day.toordinal() + days)
        day = date.fromordinal(min(date.today().toordinal(), wanted))
        if day != self.model.day:
            self._show_day(self.model.game, day)

    def action_switch_game(self, step: int) -> None:
        """Show the same day's deal in the next (1) or previous (-1) game."""
        games = games_with_daily_deals()
        self._show_day(games[(games.index(self.model.game) + step) % len(games)], self.model.day)

    def action_play(self) -> None:
        """Start or resume the selected day's game, the only try at that deal that is scored."""
        if self.model.is_under_way:
            self._open_attempt()
        else:
            self._go_via_tutorial(self._open_attempt, "You have only one attempt at this deal.")

    def _go_via_tutorial(self, onward: Destination, why: str = "") -> None:
        """Go into the selected day's game. A tutorial leads back here, and so starts no attempt."""
        game, day = self.model.game, self.model.day
        rule_set = deal_for(game, day).setup.options.get("rules", "")
        back = NextStep("On to the daily deal", ToDailyDeal(game, day))
        self.host.go(ViaTutorial(game, rule_set, onward, back, why))

    def _open_attempt(self) -> None:
        model, store = self.model, self._daily_store
        # Midnight may have passed since the page last looked at the clock.
        if date.today() != model.today and not model.is_under_way:
            self._reread(date.today())
            return
        if not model.is_under_way and (earlier := store.earlier_day_under_way(model.day)):
            why = "Finish it or abandon it before you begin another."
            self._ask_about_attempt(earlier, why)
            return
        try:
            attempt = store.begin(
                model.day, deal_for(model.game, model.day), self.host.settings.name
            )
        except CardJungleError as error:
            self.host.warn(f"Nothing was dealt, so try again later: {error}")
            return
        self.app.clear_notifications()
        if attempt.result():  # It has ended in another window.
            self._reread(model.day)
        elif path := attempt.path_to_play():
            self.host.go(ToSavedGame(path))
        else:
            self._ask_about_attempt(model.day, "")

    def _ask_about_attempt(self, day: date, why: str) -> None:
        """Offer to go on with that day's unfinished attempt or abandon it. `why` is a sentence."""
        stake, then = self._daily_store.attempt(day).stake(), partial(self._reread, self.model.day)
        title = f"Your attempt of {day.day} {day:%B} is under way"
        self.app.push_screen(under_way_dialog(self.host, stake, title, why, then))

    def _reread(self, day: date) -> None:
        """Read the results again, and show that day."""
        self._days.clear()
        self._show_day(self.model.game, day)

    def action_retry(self) -> None:
        """Start a game on the selected deal that does not count towards the streak."""
        model, name = self.model, self.host.settings.name
        record = retry_record(model.day, deal_for(model.game, model.day), name)
        self._go_via_tutorial(ToGame(record))

    def action_copy(self) -> None:
        """Copy a one-line summary of the result to the clipboard."""
        self.host.copy(result_line(self.model))

    def action_review(self) -> None:
        """Open the coach's review of the player's game on the selected day's deal."""
        assert self.model.result is not None
        try:
            self.host.go(ToReview(self._record_of(self.model.result)))
        except CardJungleError as error:
            self.host.warn(f"That game cannot be reviewed: {error}")

    def action_watch(self) -> None:
        """Open the Expert bot's game on this deal in the replay viewer."""
        if self._experts_game:
            self.host.go(ToReplay(self._experts_game))
