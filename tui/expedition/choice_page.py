"""The page on which the player chooses at a stop: a reward, a rest, a ware or an event's choice."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import clamp

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import describe_route
from tui.expedition.choice_board import MORE, NO_PLACE, ChoiceBoard, ChoiceModel, cards_for
from tui.expedition.run_page import RunPage
from tui.screens.dialogs import Dialog
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import MenuItem
from tui.widgets.zone import Zone


class ChoicePage(RunPage):
    """Shows the open visit's offers as cards. The place after the last card is the way out.

    It opens with nothing selected, so that an Enter meant for the page before takes nothing.
    """

    DEFAULT_CSS = "ChoicePage ChoiceBoard { height: 1fr; }"
    BINDINGS = [
        key("left,shift+tab", "move(-1)"),
        key("right,tab", "move(1)", "choose", "←→↑↓"),
        key("up,k", "move_row(-1)"),
        key("down,j", "move_row(1)"),
        key("enter", "take", "take it"),
        key("enter", "buy", "buy it"),
        key("enter", "confirm_leaving", "go on"),
        key("enter", "remind"),
        key("s", "skip", "skip"),
        key("s", "move_on", "move on"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.board = ChoiceBoard()
        self._select(NO_PLACE)

    def show_run(self, run: Run) -> None:
        super().show_run(run)
        assert run.open_visit
        self._visit, self.cards = run.open_visit, cards_for(run, run.open_visit)
        self._stop = run.trail[self._visit.stop]

    def _first_open(self) -> int:
        """Return the first offer that can be taken, or else the way out."""
        return next((n for n, card in enumerate(self.cards) if not card.refusal), len(self.cards))

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        yield self.board
        yield KeyBar()

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer the one meaning of Enter, and of the key that leaves, that suits this stop."""
        is_on_card, is_trader = 0 <= self.cursor < len(self.cards), self._stop.kind == "trader"
        can_leave, is_reward = runs.can_leave(self.run), self._stop.is_fight
        offered = {
            "take": is_on_card and not is_trader,
            "buy": is_on_card and is_trader,
            "confirm_leaving": self.cursor == len(self.cards),
            "remind": self.cursor == NO_PLACE,
            "skip": can_leave and is_reward,
            "move_on": can_leave and not is_reward,
        }
        return offered.get(action, True)

    def _select(self, place: int) -> None:
        self.cursor = place
        self.board.show(ChoiceModel(self.run, self._visit, self.cards, place))
        if self.is_mounted:
            self.refresh_bindings()

    def action_remind(self) -> None:
        self.board.show(ChoiceModel(self.run, self._visit, self.cards, NO_PLACE, is_reminded=True))

    def action_move(self, places: int) -> None:
        """Move the cursor that many places on, wrapping round."""
        self._move_by(lambda place: (place + places) % (len(self.cards) + runs.can_leave(self.run)))

    def action_move_row(self, rows: int) -> None:
        """Move the cursor down (1) or up (-1) a row."""
        if runs.can_leave(self.run):
            self._move_by(partial(self._place_below, rows))
        else:
            self.action_move(rows)

    def _place_below(self, rows: int, place: int) -> int:
        """Return the place a row down (1) or up (-1). The way out is below the last row."""
        columns, way_out = self.board.grid.columns, len(self.cards)
        goal = place + rows * columns
        if place == way_out:
            return 0 if rows > 0 else (way_out - 1) // columns * columns
        if goal // columns == (way_out - 1) // columns:
            return min(goal, way_out - 1)
        return goal if 0 <= goal < way_out else way_out

    def _move_by(self, step: Callable[[int], int]) -> None:
        """Step over refused offers, apart from one that has to be selected to come into view.

        The first move, in any direction, selects the first offer that can be taken.
        """
        if (place := self.cursor) == NO_PLACE:
            self._select(self._first_open())
            return
        for _ in range(len(self.cards) + 1):
            place = step(place)
            is_refused = place < len(self.cards) and self.cards[place].refusal
            if not (is_refused and self._is_on_screen(place)):
                break
        self._select(self._first_open() if place == self.cursor == len(self.cards) else place)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.target, int) and self._is_on_screen(message.target):
            self._select(message.target)

    def _is_on_screen(self, place: int) -> bool:
        """Return whether the cursor can go to that place without other cards coming into view."""
        at_once, last = self.board.grid.at_once, len(self.cards) - 1
        return min(place, last) // at_once == clamp(self.cursor, 0, last) // at_once

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Select the card that was clicked, or take it if the pointer had selected it already."""
        at_once = self.board.grid.at_once
        if message.target == len(self.cards):
            self.action_skip()
        elif message.target == self.cursor:
            self.action_take()
        elif message.target == MORE:
            goal = (max(0, self.cursor) // at_once + 1) * at_once
            self._select(goal if goal < len(self.cards) else 0)
        elif isinstance(message.target, int):
            self._select(message.target)

    def action_take(self) -> None:
        """Take the selected offer. The page stays if there is more to take, and an event tells
        its outcome."""
        if self.cards[self.cursor].refusal:  # The reason is on screen.
            return
        if not (run := self.stored(partial(self.expeditions.take, self.run, self.cursor))):
            return
        if run.open_visit:
            self.show_run(run)
            # The cursor stays on what was taken, so that a second Enter takes nothing.
            self._select(self.cursor if self._first_open() < len(self.cards) else len(self.cards))
            return
        self.go_on()
        visit = describe_route(run)[-1]
        if visit.story or self._visit.offers[self.cursor].gamble:
            text = f"{visit.story} {visit.outcome}".strip()
            self.host.interrupt(Dialog(visit.title, text, [MenuItem("Go on")]), until_quiet=False)

    def action_skip(self) -> None:
        self.change_run(partial(self.expeditions.leave, self.run))

    action_buy = action_take
    action_move_on = action_confirm_leaving = action_skip
