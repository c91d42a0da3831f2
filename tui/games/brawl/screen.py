"""The screen on which Brawl is played in turns. `RealTimeScreen` adds the clock to it."""

from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, View
from engine.setup import Seat
from tui.game_ui import GameUI
from tui.games.brawl.input.keys import KEYS
from tui.games.brawl.input.lane_keys import LaneSide, lane_keys
from tui.games.brawl.prompts import prompt_for
from tui.games.brawl.ring import KNOCKOUT_SECONDS
from tui.games.brawl.zones.display_state import DisplayState
from tui.games.brawl.zones.hand import DECK, PILE
from tui.games.brawl.zones.table import BrawlTable
from tui.play.people import Sharing
from tui.play.player_seat import PlayerSeat
from tui.screens.game import GameScreen
from tui.screens.result import ResultDialog
from tui.screens.table_frame import CHARMS_KEY
from tui.terminal.key_gate import GUARD_SECONDS, QUIET_SECONDS, WhenHeld
from tui.terminal.layouts import Keypress
from tui.widgets.zone import Zone

_FINAL_PICTURE_SECONDS = 0.8
"""How long the end of a match's last knockout is shown before the result opens over it."""


class _ResultDialog(ResultDialog):
    """The result of a match. It ignores Space, the key that discards."""

    async def take_key(self, press: Keypress) -> bool:
        return press.name == "space"  # The other hand may still be discarding.


class BrawlScreen(GameScreen[Move, View], inherit_bindings=False):
    """Brawl's game screen, which turns keys and clicks into moves.

    The turn-based mode, Training, uses this class directly. Real-time play uses a subclass.
    """

    BINDINGS = [*KEYS, CHARMS_KEY]
    HELD_ACTIONS = {**GameScreen.HELD_ACTIONS, "discard": WhenHeld.PLAYS_TWICE}
    RESULT = _ResultDialog
    SHARING = Sharing.IN_TURN
    table: BrawlTable

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__(ui, seat)
        self._keys = lane_keys(self.host.settings)
        self._from_pile = False
        self._refused: LaneSide | None = None
        self._own_moves = 0
        self._has_shown_result = False
        self._deals_from = 0
        """The time on the game's clock, in milliseconds, from which Enter deals the next round."""

    # What it shows

    def prompt(self) -> str:
        return prompt_for(self.seat_view, self._from_pile)

    def display_state(self) -> DisplayState:
        """Return what the table shows besides the game itself, such as the lanes' keys."""
        scripted = self.seat.scripted_move
        return DisplayState(
            keys=self._keys,
            marks_moves=scripted is None or bool(self.seat.instruction),
            only_move=scripted,
            from_pile=self._from_pile,
            refused=self._refused,
        )

    def show_table(self, moved: bool) -> None:
        view, own_moves = self.seat_view.view, self.seat.own_moves_made
        if own_moves != self._own_moves or view.top is None:
            self._from_pile = view.top is None and view.card(from_pile=True) is not None
        self._own_moves, self._refused = own_moves, None
        self._keys = lane_keys(self.host.settings)
        self.table.show_display_state(self.display_state())
        super().show_table(moved)
        if moved and view.round_over:
            self._deals_from = self.seat.clock.ms + round(1000 * GUARD_SECONDS)

    @property
    def result_delay(self) -> float:
        if self.move_pause and self.table.is_showing_knockout:
            return KNOCKOUT_SECONDS + _FINAL_PICTURE_SECONDS
        return super().result_delay

    # Keys and clicks

    def when_held(self, press: Keypress) -> WhenHeld:
        return WhenHeld.PLAYS_TWICE if self._lane_side(press) else super().when_held(press)

    async def take_key(self, press: Keypress) -> bool:
        if lane_side := self._lane_side(press):
            self.play_at(lane_side)
        return lane_side is not None

    def card_key_held(self) -> None:
        self.refuse("That key is held, or too quick. Tap it once for each card.")

    def _lane_side(self, press: Keypress) -> LaneSide | None:
        """Return the side of a lane that the key plays a card on, or None for any other key."""
        return self._keys.lane_side_pressed(press, self.seat_view.view.rules)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Do what a click asks for: play, switch or discard a card, deal, or show the result."""
        target = message.target
        if isinstance(target, LaneSide):
            self.play_at(target)
        elif target == (DECK if self._from_pile else PILE):
            self.action_switch()
        elif target in (DECK, DISCARD):
            self.action_discard()
        elif target == DEAL and self.seat_view.outcome:
            self.action_result()
        elif target == DEAL and self.check_action("deal", ()):
            self.action_deal()

    def play_at(self, lane_side: LaneSide) -> None:
        """Play the current card on that side of a lane, or say why it cannot go there."""
        self.try_move(move_at(self.seat_view.view, *lane_side, self._from_pile), lane_side)

    def try_move(self, move: Move, lane_side: LaneSide | None = None) -> None:
        """Make the move if it is legal, and otherwise show the player why it is not.

        `lane_side` is the place that the card was aimed at, whose key is crossed out on a refusal.
        """
        if reason := self.seat.refusal(move):
            self.refuse(reason, lane_side)
        else:
            self.play(move)

    def refuse(self, reason: str, lane_side: LaneSide | None = None) -> None:
        """Show why a play was refused, and cross out the key of the place that it was aimed at."""
        if not self.seat_view.outcome:
            self._refused = lane_side
            self.table.show_display_state(self.display_state())
            self.say(reason, "bad bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the keys that end a round early or deal the next unless that move is legal.

        Switching between deck and discard pile needs a playable card on each. Switching and hints
        are off between rounds. In a practice position, offering to stop is off while the opponent
        has cards left.
        """
        view, moves = self.seat_view.view, self.seat_view.moves
        if action == "stop" and not self.mode.is_whole_game and view.deck_sizes[1 - view.seat]:
            return False  # Enter also leads from one practice position to the next.
        if action in ("stop", "agree"):
            return STOP in moves and view.offers[1 - view.seat] == (action == "agree")
        if action == "deal":
            return DEAL in moves
        if action == "switch":
            return bool(view.top and view.card(from_pile=True) and not view.round_over)
        if action == "hint" and view.round_over:
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        if action == "charms":  # The player may have given its key to a lane.
            return CHARMS_KEY.key not in self._keys.keys
        return action != "discard" or DISCARD in self.seat_view.moves

    def action_discard(self) -> None:
        """Discard the top card of the player's deck, or say why that is not allowed."""
        self.try_move(DISCARD)

    def action_switch(self) -> None:
        """Switch the card to be played between the top of the deck and the top discard."""
        if self.check_action("switch", ()):
            self._from_pile, self._refused = not self._from_pile, None
            self.table.show_display_state(self.display_state())
            self.say("")

    def action_stop(self) -> None:
        """Offer to end the round now and score the table as it stands."""
        self.play(STOP)

    def action_agree(self) -> None:
        """Accept the opponent's offer to end the round now."""
        self.play(STOP)

    def action_deal(self) -> None:
        """Deal the next round, or only skip the knockout if the last has just ended.

        A key or click that comes so soon was meant for that round, and must not hide its result.
        """
        now = self.seat.clock.ms
        if now < self._deals_from:
            self._deals_from = max(self._deals_from, now + round(1000 * QUIET_SECONDS))
            self.table.skip_knockout()
        else:
            self.play(DEAL, checked=True)

    def action_result(self) -> None:
        """Open the result. The first time, it ignores keys that were meant for the fight."""
        self.show_result(asked=self._has_shown_result)

    def show_result(self, asked: bool = False) -> None:
        self._has_shown_result = self.seat_view.outcome is not None
        self.table.skip_knockout()
        super().show_result(asked)

    def delay(self, seat: Seat, move: Move) -> float:
        return 0.0 if seat == self.seat.number else 0.6 * self.move_pause
