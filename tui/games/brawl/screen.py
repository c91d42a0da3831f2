"""The screen on which Brawl is played in turns. `RealTimeScreen` adds the clock to it."""

from collections.abc import Hashable

from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, View
from engine.setup import Seat
from tui.game_ui import GameUI
from tui.games.brawl.input.clusters import Cluster
from tui.games.brawl.input.hand import Hand, Refusal
from tui.games.brawl.input.keys import KEYS
from tui.games.brawl.input.lane_keys import LaneKeys, LaneSide, lane_keys
from tui.games.brawl.prompts import GIVE_UP_WARNING, prompt_for
from tui.games.brawl.ring import KNOCKOUT_SECONDS
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.useful_plays import would_give_up
from tui.games.brawl.zones.display_state import DisplayState, ForSeat, HandState
from tui.games.brawl.zones.hand import DECK, PILE
from tui.games.brawl.zones.table import BrawlTable
from tui.play.player_seat import PlayerSeat
from tui.screens.game import GameScreen
from tui.screens.result import ResultDialog
from tui.screens.table_frame import CHARMS_KEY
from tui.terminal.key_gate import GUARD_SECONDS, QUIET_SECONDS, WhenHeld
from tui.terminal.layouts import Keypress
from tui.widgets.zone import Zone

_FINAL_PICTURE_SECONDS = 0.8
"""How long the end of a match's last knockout is shown before the result opens over it."""
_WARNING_MS = 3000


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
    table: BrawlTable

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__(ui, seat)
        self.hand_of = {number: Hand(person) for number, person in self.people.items()}
        self._deals_from = 0
        """The time on the game's clock, in milliseconds, from which Enter deals the next round."""

    # What it shows

    @property
    def hand(self) -> Hand:
        """The hand of the person for whom the usual keys act."""
        return self.hand_of[self.seat.number]

    @property
    def hands(self) -> list[Hand]:
        """The hands that are in view. The table is drawn from the side of the first."""
        return [self.hand]

    def keys_of(self, hand: Hand) -> LaneKeys | Cluster:
        return lane_keys(self.host.settings)

    def prompt(self) -> str:
        return prompt_for(self.seat_view, self.hand.from_pile)

    def hand_state(self, hand: Hand) -> HandState:
        scripted = hand.seat.scripted_move
        return HandState(
            hand.seat_view,
            hand.from_pile,
            self.keys_of(hand),
            is_playing=scripted is None or bool(hand.seat.instruction),
            only_move=scripted,
            refused=hand.refusal.lane_side if hand.refusal else None,
        )

    def display_state(self) -> DisplayState:
        """Return what the table shows besides the game itself, such as the lanes' keys."""
        return DisplayState(tuple(map(self.hand_state, self.hands)))

    def keeps_refusal(self, hand: Hand, moved: bool) -> bool:
        """Return whether the hand's refusal stays on screen as the table is redrawn."""
        return False

    def show_refusal(self, hand: Hand) -> None:
        """Show the hand's refusal in place of the prompt, or the prompt again if it has none."""
        self.say(hand.refusal.reason if hand.refusal else "", "bad bold")

    def show_table(self, moved: bool) -> None:
        for hand in self.hands:
            hand.see(self.seat_view if hand is self.hand else hand.seat.view(moved))
            if not self.keeps_refusal(hand, moved):
                hand.refusal = None
        self.table.show_display_state(self.display_state())
        shown = self.hands[0].seat_view
        if shown.is_among_friends and shown.view.round_over and not shown.outcome:
            shown = self.hands[0].seat.view(moved, conceal=True)  # The log would name discards.
        self.table.show(shown)
        if moved and self.seat_view.view.round_over:
            self._deals_from = self.seat.clock.ms + round(1000 * GUARD_SECONDS)

    def has_secrets(self, seat_view: SeatView) -> bool:
        return not seat_view.view.round_over

    @property
    def is_waiting_for_person(self) -> bool:
        return super().is_waiting_for_person and not self.seat_view.view.round_over

    def curtain_prompt(self) -> str:
        names = map(self.seat_view.name, (self.seat.number, 1 - self.seat.number))
        return "{} is to move, and presses v once {} has looked away.".format(*names)

    @property
    def result_delay(self) -> float:
        if self.move_pause and self.table.is_showing_knockout:
            return KNOCKOUT_SECONDS + _FINAL_PICTURE_SECONDS
        return super().result_delay

    # Keys and clicks

    def when_held(self, press: Keypress) -> WhenHeld:
        return WhenHeld.PLAYS_TWICE if self.lane_side_pressed(press) else super().when_held(press)

    async def take_key(self, press: Keypress) -> bool:
        if lane_side := self.lane_side_pressed(press):
            self.play_at(self.hand, lane_side)
        return lane_side is not None

    def card_key_held(self, press: Keypress) -> None:
        reason = "That key is held, or too quick. Tap it once for each card."
        self.refuse(self.hand_pressing(press), Refusal(reason))

    def hand_pressing(self, press: Keypress) -> Hand:
        return self.hand

    def lane_side_pressed(self, press: Keypress) -> LaneSide | None:
        """Return the side of a lane that the key plays a card on, or None for any other key."""
        if self.seat_view.is_concealed:
            return None
        return lane_keys(self.host.settings).lane_side_pressed(press, self.seat_view.view.rules)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if isinstance(message.target, ForSeat):
            self.use(self.hand_of[message.target.seat], message.target.target)
        else:
            self.use(self.hand, message.target)

    def use(self, hand: Hand, target: Hashable) -> None:
        """Do what a click asks for: play, switch or discard a card, deal, or show the result."""
        if isinstance(target, LaneSide):
            self.play_at(hand, target)
        elif target == (DECK if hand.from_pile else PILE):
            self.switch(hand)
        elif target in (DECK, DISCARD):
            self.try_move(hand, DISCARD)
        elif target == DEAL and self.seat_view.outcome:
            self.action_result()
        elif target == DEAL and self.check_action("deal", ()):
            self.action_deal()

    def play_at(self, hand: Hand, lane_side: LaneSide) -> None:
        """Play the current card on that side of a lane, or say why it cannot go there."""
        self.try_move(hand, move_at(hand.seat_view.view, *lane_side, hand.from_pile), lane_side)

    def try_move(self, hand: Hand, move: Move, lane_side: LaneSide | None = None) -> None:
        """Make the move if it is legal, and otherwise show the player why it is not.

        `lane_side` is the place that the card was aimed at, whose key is crossed out on a refusal.
        """
        if hand.seat_view.is_concealed:  # Even a refusal could tell what the card is.
            return
        if reason := hand.seat.refusal(move):
            self.refuse(hand, Refusal(reason, lane_side))
        else:
            self.submit(hand, move)

    def submit(self, hand: Hand, move: Move) -> None:
        self.play(move)

    def refuse(self, hand: Hand, refusal: Refusal | None) -> None:
        """Show why a play was refused, and cross out its key. None takes a refusal away."""
        if not self.seat_view.outcome:
            hand.refusal, hand.refused_at = refusal, self.seat.clock.ms
            self.table.show_display_state(self.display_state())
            self.show_refusal(hand)

    def switch(self, hand: Hand) -> None:
        """Switch the card to be played between the top of the deck and the top discard."""
        if hand.can_switch:
            hand.from_pile = not hand.from_pile
            self.refuse(hand, None)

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
            return self.hand.stop_action == action
        if action == "give_up":
            return would_give_up(self.seat_view)
        if action == "deal":
            return DEAL in moves
        if action == "result":  # Enter may cut the knockout short.
            return self.mode.is_whole_game and self.seat_view.outcome is not None
        if action == "switch":
            return self.hand.can_switch
        if action == "hint" and view.round_over:
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        if letter := {"charms": CHARMS_KEY.key, "drop_curtain": "v"}.get(action):
            # The player may have given its key to a lane.
            return letter not in self.keys_of(self.hand).keys
        if action in ("stop", "agree"):
            return not would_give_up(self.seat_view)
        return action != "discard" or DISCARD in self.seat_view.moves

    def action_discard(self) -> None:
        """Discard the top card of the player's deck, or say why that is not allowed."""
        self.try_move(self.hand, DISCARD)

    def action_switch(self) -> None:
        self.switch(self.hand)

    def action_stop(self) -> None:
        """Offer to end the round now and score the table as it stands.

        If that would give the round up, only say so: Enter is often pressed once too often.
        """
        if would_give_up(self.seat_view):
            self.refuse(self.hand, Refusal(GIVE_UP_WARNING, lasts_ms=_WARNING_MS))
        else:
            self.play(STOP)

    def action_agree(self) -> None:
        """Accept the opponent's offer to end the round now."""
        self.action_stop()

    def action_give_up(self) -> None:
        """Offer or agree to stop, although that loses the round."""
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
        self.table.skip_knockout()
        super().show_result(asked)

    def delay(self, seat: Seat, move: Move) -> float:
        return 0.0 if seat in self.people else 0.6 * self.move_pause
