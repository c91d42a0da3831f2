"""Lays out the panels of Jungle Brawl's game screen."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from engine.games.jungle_brawl.state import Move, View
from tui.games.jungle_brawl.seat_view import SeatView
from tui.games.jungle_brawl.zones.deck import DeckAndDiscards
from tui.games.jungle_brawl.zones.hand import Hand
from tui.games.jungle_brawl.zones.pile import ActiveArea
from tui.games.jungle_brawl.zones.players import LifeCard, Opponents, TurnOrder
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log
from tui.widgets.zone import Zone

_ROWS = {60: (15, 19), 45: (12, 14), 33: (10, 11), 29: (6, 9), 25: (6, 7), 0: (4, 7)}
"""Maps a minimum table height to the heights of the opponents' panel and the hand, all in rows."""
_BOSS_ROWS = 6
"""The least height of the opponents' panel that shows a full-sized face."""


class JungleBrawlTable(GameTable[Move, View]):
    """The widget that lays out Jungle Brawl's zones and passes the game on to them."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")

    _has_boss = False

    def compose(self) -> ComposeResult:
        yield TurnOrder()
        yield Opponents()
        yield Horizontal(ActiveArea(), DeckAndDiscards(), id="middle")
        yield Horizontal(Hand(), LifeCard(), Log(id="log"), id="near")
        yield Log(id="short-log")

    def size_zones(self, size: Size) -> None:
        """Set the height of each row of zones, in steps that fit the sizes of its pictures."""
        far, near = next(rows for least, rows in _ROWS.items() if size.height >= least)
        is_cramped = self._has_boss and far < _BOSS_ROWS
        # A duel's turn order says little, so on a small screen it gives way to the boss's face.
        self.query_one(TurnOrder).display = not is_cramped
        self.query_one(Opponents).styles.height = _BOSS_ROWS if is_cramped else far
        self.query_one("#near").styles.height = near
        self.query_one("#short-log").styles.height = 1 + (size.height > 21) + (size.height > 32)

    def show(self, seat_view: SeatView) -> None:
        if seat_view.staging.is_boss != self._has_boss:
            self._has_boss = seat_view.staging.is_boss
            self.size_zones(self.size)
        for zone in self.query(Zone):
            zone.show(seat_view)
