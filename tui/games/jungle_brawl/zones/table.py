"""Lays out Jungle Brawl's zones."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.games.jungle_brawl.state import Move, View
from tui.games.jungle_brawl.seat_view import SeatView
from tui.games.jungle_brawl.zones.hand import Hand
from tui.games.jungle_brawl.zones.piles import ActiveArea, DeckAndDiscards
from tui.games.jungle_brawl.zones.players import Life, Opponents, TurnOrder
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log
from tui.widgets.zone import Zone


class JungleBrawlTable(GameTable[Move, View]):
    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")

    def compose(self) -> ComposeResult:
        yield TurnOrder()
        yield Opponents()
        yield Horizontal(ActiveArea(), DeckAndDiscards(), id="middle")
        yield Horizontal(Hand(), Life(), id="near")
        yield Log()

    def show(self, seat_view: SeatView) -> None:
        for zone in self.query(Zone):
            zone.show(seat_view)
