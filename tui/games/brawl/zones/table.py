"""Lays out the panels of Brawl's game screen."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from engine.games.brawl.state import Move, View
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.zones.display_state import DisplayState, FlipStage, HandState
from tui.games.brawl.zones.hand import (
    HandPanel,
    NextCard,
    OpponentCard,
    PauseCover,
)
from tui.games.brawl.zones.lanes import Lanes, LanesModel
from tui.games.brawl.zones.scoreboard import MatchClock, RoundStanding, Score, ScoreBar
from tui.games.brawl.zones.stage import Portrait, Stage
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log

_ROWS = {64: (20, 12), 46: (15, 8), 41: (10, 8), 33: (10, 7), 25: (0, 7), 0: (0, 5)}
"""Maps a minimum table height to the heights of the fighters' picture and the hand, all in rows."""
_KNOCKOUT_ROWS = 10
_ROOM_FOR_NEXT = 112
"""The least width at which the next card fits in the hand. The right end also names it."""
_ROOMY = 124
"""The least width at which both heads fit beside the hand under Colours, even with the log."""


class BrawlTable(GameTable[Move, View]):
    """The widget that lays out Brawl's zones and passes the game on to them.

    Each zone is given only what it draws, so that a tick of the clock repaints nothing else.
    """

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text("utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.display_state = DisplayState()
        self._seat_view: SeatView | None = None
        self._score, self._clock, self._standing = Score(), MatchClock(), RoundStanding()
        self._bars = ScoreBar(far=False), ScoreBar(far=True)
        self._portraits = Portrait(far=False), Portrait(far=True)
        self._stage = Stage()
        self._hand = Horizontal(id="hand")
        self._lanes, self._opponent_card = Lanes(), OpponentCard()
        self._hand_panels = HandPanel("first"), HandPanel("second")
        self._next_card, self._event_log = NextCard(), Log()

    def compose(self) -> ComposeResult:
        yield self._score
        yield Horizontal(self._bars[0], self._clock, self._bars[1], id="bars")
        yield self._stage
        yield self._standing
        with Horizontal(id="table"):
            with Vertical():
                yield self._lanes
                near, far = self._portraits
                with self._hand:
                    yield from (near, *self._hand_panels, self._next_card)
                    yield from (self._opponent_card, far)
            yield self._event_log
        yield PauseCover(True)

    def size_zones(self, size: Size) -> None:
        """Set the heights of the fighters' picture and of the hand for a table of this size."""
        stage, hand = next(rows for least, rows in _ROWS.items() if size.height >= least)
        view = self._seat_view and self._seat_view.view
        # On a low table, the knockout takes the room of the hand, which is no longer needed.
        is_knockout = bool(view and view.round_over and self.display_state.hands and not stage)
        is_knockout &= self.shows_pictures
        self._stage.styles.height = _KNOCKOUT_ROWS if is_knockout else stage
        self._stage.display = (bool(stage) and self.shows_pictures) or is_knockout
        self._hand.styles.height, self._hand.display = hand, not is_knockout
        peeks = bool(view and view.rules.powers[view.seat].peeks)
        self._next_card.display = peeks and size.width >= _ROOM_FOR_NEXT
        near, far = self._portraits
        is_duel = len(self.display_state.hands) > 1
        far.display = not stage and self.shows_pictures and not (is_duel and size.width < _ROOMY)
        # The top discard is a second card in the hand under Colours, and needs room for its text.
        near.display = far.display and not (view and view.rules.colours and size.width < _ROOMY)

    def show(self, seat_view: SeatView) -> None:
        before, self._seat_view = self._seat_view, seat_view
        if before is None or before.view.round_over != seat_view.view.round_over:
            self.set_class(seat_view.view.rules.colours, "-colours")
            self.set_class(len(self.display_state.hands) > 1, "-duel")
            self.size_zones(self.size)
        for_each_seat = *self._bars, *self._portraits
        for zone in (
            self._score,
            self._stage,
            self._next_card,
            self._opponent_card,
            self._event_log,
            *for_each_seat,
        ):
            zone.show(seat_view)
        self._show_with_display_state(seat_view)

    @property
    def is_showing_knockout(self) -> bool:
        """Whether the fighters are in the middle of acting out the end of a round."""
        return self._stage.animation_progress < 1

    def skip_knockout(self) -> None:
        """Jump to the end of the knockout, if it is being shown."""
        self._stage.animation_progress = 1.0

    def show_display_state(self, display_state: DisplayState) -> None:
        """Update the key labels, turning card, countdown and clock that are drawn with the game."""
        if display_state != self.display_state:
            self.display_state = display_state
            if self._seat_view:
                self._show_with_display_state(self._seat_view)

    def _show_with_display_state(self, seat_view: SeatView) -> None:
        """Update the panels that mix the game with screen state, such as key labels or a timer."""
        state = self.display_state
        hands = state.hands or (HandState(seat_view),)
        # The lanes are slow to draw, so they are not told of every stage of a flip.
        aims = tuple(
            hand._replace(flip=FlipStage.FACE_UP if hand.is_readable else FlipStage.FACE_DOWN)
            for hand in hands
        )
        self._lanes.show(LanesModel(seat_view, aims, state.stunned))
        for panel, hand in zip(self._hand_panels, hands, strict=False):
            panel.show(hand, state.countdown, state.stunned[hand.seat_view.seat])
        self._standing.show((seat_view, state.just_begun))
        seconds = seat_view.ms // 1000 if state.seconds is None else state.seconds
        self._clock.show(-1 if seat_view.view.rules.training else seconds)
        self.set_class(state.shows_log, "-logged")
        self.set_class(state.hidden, "-hidden")
