"""Where Brawl's zones lie."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from engine.games.brawl.state import Move, View
from tui.games.brawl.corners import Corner, DeckGauge, MatchClock, Portrait, Score, Standing
from tui.games.brawl.cues import BrawlSight, Cues, Face
from tui.games.brawl.hand import Curtain, Discards, Held, RivalCard, TopCard
from tui.games.brawl.lanes import Lanes, Row
from tui.widgets.log import Log
from tui.widgets.tableau import Tableau, beside


class BrawlTableau(Tableau[Move, View]):
    """Each zone gets only what it draws, so that a tick of the clock repaints nothing else."""

    DEFAULT_CSS = beside(__file__, "tableau.tcss")

    def __init__(self) -> None:
        super().__init__()
        self.cues = Cues()
        self._sight: BrawlSight | None = None
        self._score, self._clock, self._standing = Score(), MatchClock(), Standing()
        self._gauges, self._portraits = (DeckGauge(), DeckGauge()), (Portrait(), Portrait())
        self._lanes, self._top_card = Lanes(), TopCard()
        self._discards, self._rival_card = Discards(), RivalCard()
        self._story = Log()
        self._table = Horizontal(id="table")
        self._curtain = Curtain(True)

    def compose(self) -> ComposeResult:
        with Horizontal(id="corners"):
            yield self._portraits[0]
            with Vertical():
                yield self._score
                yield Horizontal(self._gauges[0], self._clock, self._gauges[1], id="gauges")
                yield self._standing
            yield self._portraits[1]
        with self._table:
            with Vertical():
                yield self._lanes
                yield Horizontal(self._discards, self._top_card, self._rival_card, id="hand")
            yield self._story
        yield self._curtain

    def show(self, sight: BrawlSight) -> None:
        self._sight = sight
        for zone in (self._score, self._rival_card, self._story):
            zone.show(sight)
        for far, (gauge, face) in enumerate(zip(self._gauges, self._portraits, strict=True)):
            gauge.show(Corner(sight, sight.seat ^ far))
            face.show(Corner(sight, sight.seat ^ far))
        self._show_cued(sight)

    def cue(self, cues: Cues) -> None:
        if cues != self.cues:
            self.cues = cues
            if self._sight:
                self._show_cued(self._sight)

    def _show_cued(self, sight: BrawlSight) -> None:
        cues = self.cues
        readable = cues.aiming and cues.face in (Face.NEARLY, Face.UP)
        marked = tuple(move for move in sight.moves if readable and cues.only in (None, move))
        self._lanes.show(Row(sight, cues.keys, marked, cues.from_pile, cues.refused))
        self._top_card.show(Held(sight, cues.from_pile, cues.face, cues.count, cues.aiming))
        self._standing.show((sight, cues.begun))
        self._discards.show(Held(sight, cues.from_pile))
        seconds = sight.ms // 1000 if cues.seconds is None else cues.seconds
        self._clock.show(-1 if sight.view.rules.training else seconds)
        if cues.hidden != self.has_class("-hidden"):
            self.set_class(cues.hidden, "-hidden")
