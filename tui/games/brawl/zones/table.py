"""Lays out Brawl's zones."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from engine.games.brawl.state import Move, View
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.zones.hand import Discards, HandModel, OpponentCard, PauseCover, TopCard
from tui.games.brawl.zones.lanes import Lanes, LanesModel
from tui.games.brawl.zones.overlay import Flip, Overlay
from tui.games.brawl.zones.scoreboard import (
    DeckGauge,
    FighterModel,
    MatchClock,
    Portrait,
    RoundStanding,
    Score,
)
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log


class BrawlTable(GameTable[Move, View]):
    """Each zone gets only what it draws, so that a tick of the clock repaints nothing else."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.overlay = Overlay()
        self._seat_view: SeatView | None = None
        self._score, self._clock, self._standing = Score(), MatchClock(), RoundStanding()
        self._gauges, self._portraits = (DeckGauge(), DeckGauge()), (Portrait(), Portrait())
        self._lanes, self._top_card = Lanes(), TopCard()
        self._discards, self._opponent_card = Discards(), OpponentCard()
        self._event_log = Log()
        self._table = Horizontal(id="table")
        self._pause_cover = PauseCover(True)

    def compose(self) -> ComposeResult:
        with Horizontal(id="scoreboard"):
            yield self._portraits[0]
            with Vertical():
                yield self._score
                yield Horizontal(self._gauges[0], self._clock, self._gauges[1], id="gauges")
                yield self._standing
            yield self._portraits[1]
        with self._table:
            with Vertical():
                yield self._lanes
                yield Horizontal(self._discards, self._top_card, self._opponent_card, id="hand")
            yield self._event_log
        yield self._pause_cover

    def show(self, seat_view: SeatView) -> None:
        self._seat_view = seat_view
        for zone in (self._score, self._opponent_card, self._event_log):
            zone.show(seat_view)
        for far, (gauge, face) in enumerate(zip(self._gauges, self._portraits, strict=True)):
            gauge.show(FighterModel(seat_view, seat_view.seat ^ far))
            face.show(FighterModel(seat_view, seat_view.seat ^ far))
        self._show_with_overlay(seat_view)

    def show_overlay(self, overlay: Overlay) -> None:
        if overlay != self.overlay:
            self.overlay = overlay
            if self._seat_view:
                self._show_with_overlay(self._seat_view)

    def _show_with_overlay(self, seat_view: SeatView) -> None:
        overlay = self.overlay
        readable = overlay.aiming and overlay.flip in (Flip.NEARLY, Flip.UP)
        marked = tuple(
            move for move in seat_view.moves if readable and overlay.only_move in (None, move)
        )
        self._lanes.show(
            LanesModel(seat_view, overlay.keys, marked, overlay.from_pile, overlay.refused)
        )
        self._top_card.show(
            HandModel(seat_view, overlay.from_pile, overlay.flip, overlay.countdown, overlay.aiming)
        )
        self._standing.show((seat_view, overlay.just_begun))
        self._discards.show(HandModel(seat_view, overlay.from_pile))
        seconds = seat_view.ms // 1000 if overlay.seconds is None else overlay.seconds
        self._clock.show(-1 if seat_view.view.rules.training else seconds)
        if overlay.hidden != self.has_class("-hidden"):
            self.set_class(overlay.hidden, "-hidden")
