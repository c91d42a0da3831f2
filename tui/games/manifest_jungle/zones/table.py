"""Lays out the panels of Manifest Jungle's game screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Size

from engine.games.manifest_jungle.board import SIDE
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from tui.drawing.cells import wrap
from tui.games.manifest_jungle.input.cursor import Selection
from tui.games.manifest_jungle.input.inspection import cards_inspected
from tui.games.manifest_jungle.input.model import InHand, OnSpace, TableModel
from tui.games.manifest_jungle.seat_view import SeatView, hand_of
from tui.games.manifest_jungle.zones.board import BoardZone
from tui.games.manifest_jungle.zones.combat import Dice, last_dice
from tui.games.manifest_jungle.zones.gallery import CardsPage, pile_group, piles_page
from tui.games.manifest_jungle.zones.hand import Hand, OpponentHand, opponent_hand_text
from tui.games.manifest_jungle.zones.inspector import INSPECT, Inspector
from tui.games.manifest_jungle.zones.scoreboard import (
    PILES,
    DiscardCount,
    PhaseBar,
    RaceStatus,
    SeatSummaries,
)
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log
from tui.widgets.zone import Zone


class ManifestJungleTable(GameTable[Move, View]):
    """The widget that lays out Manifest Jungle's zones and passes the game on to them."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")

    def __init__(self) -> None:
        super().__init__()
        self._before_hover = Selection()
        self._plan: Sequence[Move] = ()
        self.shows_danger = False
        self.model: TableModel | None = None
        self.model_for: Callable[[SeatView], TableModel] = TableModel
        """The function that makes the zones' model from a view of the game.

        The game screen replaces it, to add the player's selection and the units' destinations.
        """

    def compose(self) -> ComposeResult:
        yield Horizontal(PhaseBar(), RaceStatus(), id="top")
        with Container(id="table"):
            yield BoardZone()
            yield Vertical(
                SeatSummaries(),
                DiscardCount(),
                OpponentHand(),
                Inspector(),
                Dice(),
                Log(),
                id="side",
            )
            yield Hand()
        yield Log(id="short-log")

    def show(self, seat_view: SeatView) -> None:
        self.show_model(self.model_for(seat_view))

    def preview(self, plan: Sequence[Move]) -> None:
        self._plan = plan
        if self.model:
            self.show_model(self.model)

    def show_model(self, model: TableModel) -> None:
        """Pass the game, the player's selection and the units' destinations on to the zones."""
        model = replace(model, shows_danger=self.shows_danger)
        is_new = self.model is None or self.model.seat_view is not model.seat_view
        self.model, self._before_hover = model, model.selection
        for zone in self.query(Zone):
            if isinstance(zone, Log):
                if is_new:
                    zone.show(model.seat_view)
            elif is_new or isinstance(zone, BoardZone | Hand | Inspector):
                zone.show(
                    replace(model, selection=Selection(), plan=self._plan) if self._plan else model
                )
        if is_new:
            self._resize_zones()

    def size_zones(self, size: Size) -> None:
        """Size the hand and the side panel, giving them cells that the map's tiles cannot use."""
        side, hand = 21, 3
        if self.has_class("-wide"):
            side = 33 if size.width < 180 else 41 if size.width < 224 else 55
            side += (size.width - side - 3) % (2 * SIDE) * (size.width > 130)
        if self.has_class("-tall"):
            hand = min(14, 6 + (size.height - 8) % SIDE + SIDE * (size.height > 60))
        self.query_one("#short-log").styles.height = 1 + (size.height > 20)
        styles = self.query_one("#table").styles
        styles.grid_columns, styles.grid_rows = f"1fr {side}", f"1fr {hand}"
        self.set_class(size.height > 44, "-taller")
        self.set_class(size.height > 60, "-tallest")

    def on_resize(self, event: events.Resize) -> None:
        """Fit the panels to their contents again, once the new size has been laid out."""
        self.call_after_refresh(self._resize_zones)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        """Inspect whatever the mouse is over, and put the cursor back when the mouse leaves it."""
        if not (model := self.model):
            return
        target, hand = message.target, hand_of(model.seat_view.view)
        before_hover = selection = self._before_hover
        if isinstance(target, OnSpace):
            selection = Selection(target.space, before_hover.partial_move)
        elif isinstance(target, InHand) and target.place < len(hand):
            selection = replace(before_hover, inspected=hand[target.place])
        self.show_model(replace(model, selection=selection))
        self._before_hover = before_hover

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Open the page of discards, or of the side panel's cards, if that panel was clicked."""
        if message.target == PILES:
            self.open_piles()
        elif message.target == INSPECT:
            self.open_inspected()

    def open_piles(self) -> None:
        """Open the page that shows the discards and the opponent's known cards."""
        if self.model and self.screen.is_active:
            self.app.push_screen(piles_page(self.model.seat_view))

    def open_inspected(self) -> None:
        """Open a page that shows, at full size, the cards that the side panel is describing."""
        if self.model and self.screen.is_active and (kinds := cards_inspected(self.model)):
            group = pile_group("In full", self.model.seat_view.view, kinds)
            self.app.push_screen(CardsPage("Cards", [group]))

    def _resize_zones(self) -> None:
        """Hide the dice panel if it is empty, and fit the opponent's hand panel to its text."""
        if not self.model:
            return
        text, roomy = opponent_hand_text(self.model.seat_view), self.has_class("-tall")
        for dice in self.query(Dice):
            dice.display = last_dice(self.model.seat_view) is not None
        for zone in self.query(OpponentHand):
            lines = wrap(text, max(20, zone.size.width - 1), 6 if roomy else 3) if text else []
            zone.styles.height = len(lines)
