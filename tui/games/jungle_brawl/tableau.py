"""Where Jungle Brawl's zones lie."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.games.jungle_brawl.state import Move, View
from tui.games.jungle_brawl.cards import ActiveArea, DeckAndDiscards, Hand
from tui.games.jungle_brawl.players import Life, Opponents, TurnOrder
from tui.games.jungle_brawl.previews import JungleSight
from tui.widgets.log import Log
from tui.widgets.tableau import Tableau, beside
from tui.widgets.zone import Zone


class JungleBrawlTableau(Tableau[Move, View]):
    DEFAULT_CSS = beside(__file__, "tableau.tcss")

    def compose(self) -> ComposeResult:
        yield TurnOrder()
        yield Opponents()
        yield Horizontal(ActiveArea(), DeckAndDiscards(), id="middle")
        yield Horizontal(Hand(), Life(), id="near")
        yield Log()

    def show(self, sight: JungleSight) -> None:
        for zone in self.query(Zone):
            zone.show(sight)
