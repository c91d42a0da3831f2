"""The screen on which Brawl is played in real time."""

from dataclasses import replace

from engine.games.brawl.pacing import EARLY_MS, FLIP_MS
from engine.games.brawl.state import STOP, Move, View
from tui.game_ui import GameUI
from tui.games.brawl.input.hand import Hand, Refusal
from tui.games.brawl.input.keys import REAL_TIME_KEYS
from tui.games.brawl.input.lane_keys import LaneSide
from tui.games.brawl.prompts import countdown_prompt, prompt_for, round_result
from tui.games.brawl.real_time.timer_loop import Phase, TimerLoop
from tui.games.brawl.screen import BrawlScreen
from tui.games.brawl.settings import clock_waits
from tui.games.brawl.zones.display_state import DisplayState, FlipStage, HandState
from tui.games.brawl.zones.hand import RESUME
from tui.play.player_seat import PlayerSeat
from tui.screens.dialogs import Dialog
from tui.screens.second_phase import SecondPhase
from tui.terminal.layouts import Keypress
from tui.widgets.zone import Zone

_TOO_SOON = "Too soon: your card was still turning over."
_STUNNED = "You are stunned, and your card is face down."
_SHIFTED = "The row has just shifted, so you keep the card. Aim again."
_DECLINED_MS = 2000
"""How long the prompt says that the player's offer to stop was declined, on the game's clock."""
_FIGHT_ONLY = ("stop", "agree", "give_up", "switch")
"""The actions that are disabled during a countdown, a pause, or the gap between rounds."""


class _PauseMenu(Dialog):
    """The Escape menu of a real-time match. It ignores Space, the key that discards."""

    async def take_key(self, press: Keypress) -> bool:
        return press.name == "space"  # The other hand may still be discarding.


class RealTimeScreen(BrawlScreen):
    """Brawl's game screen with a running clock, countdowns, card flips and pausing."""

    BINDINGS = [*REAL_TIME_KEYS]
    MENU: type[Dialog] = _PauseMenu

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View], timer_loop: TimerLoop) -> None:
        super().__init__(ui, seat)
        self.timer_loop = timer_loop
        timer_loop.play_queued = lambda seat, move: self.try_move(self.hand_of[seat], move)
        timer_loop.on_tick = self._redraw
        self._wait_for_a_key = bool(seat.moves_made or seat.clock.ms)
        self._phase_shown = self.timer_loop.phase
        self._window = self.app.size
        self._offer_recent_until = 0
        self._prompted_for = (False, False)
        """Whether the clock was waiting, and an offer was recent, when the prompt was written."""

    @property
    def allows_help(self) -> bool:
        return False

    async def run_loop(self) -> None:
        await self.timer_loop.run()

    # What it shows

    def prompt(self) -> str:
        phase, view = self.timer_loop.phase, self.seat_view.view
        if phase is Phase.PAUSED:
            return "Paused. Press Enter, or click the table, to go on."
        if phase is Phase.INTERVAL:
            return round_result(self.seat_view)
        if phase is Phase.COUNTDOWN:
            return countdown_prompt(view)
        prompt = prompt_for(self.seat_view, self.hand.from_pile, self._is_offer_recent)
        if self.timer_loop.is_waiting_for_a_play:
            return f"The clock runs until you can play. {prompt}"
        if not self.timer_loop.is_waiting:
            return prompt
        if self.timer_loop.is_held_up:
            return f"The clock waits: → runs it until you can play. {prompt}"
        return f"The clock waits. {prompt}"

    @property
    def _is_offer_recent(self) -> bool:
        return self.seat.clock.ms < self._offer_recent_until

    def hand_state(self, hand: Hand) -> HandState:
        left = self.timer_loop.flip_ms_left(hand.seat.number)
        flip = FlipStage.FACE_DOWN if left > (FLIP_MS + EARLY_MS) / 2 else FlipStage.EDGE_ON
        if left <= EARLY_MS:  # From the moment that a key counts, the card can be read.
            flip = FlipStage.NEARLY_UP if left else FlipStage.FACE_UP
        queued = self.timer_loop.queued_moves.get(hand.seat.number)
        return (
            super()
            .hand_state(hand)
            ._replace(is_playing=self._is_fighting, only_move=queued, flip=flip)
        )

    @property
    def _is_fighting(self) -> bool:
        return self.timer_loop.phase is Phase.FIGHT

    def display_state(self) -> DisplayState:
        timer_loop = self.timer_loop
        return replace(
            super().display_state(),
            stunned=timer_loop.stunned,
            countdown=timer_loop.countdown,
            just_begun=timer_loop.just_begun,
            seconds=self.seat.clock.ms // 1000,
            shows_log=False,
            hidden=timer_loop.phase is Phase.PAUSED,
        )

    def update(self, moved: bool = False) -> None:
        self.timer_loop.match_changed()
        if self.seat_view.view.offers[self.seat.number]:  # The offer stood until this change.
            self._offer_recent_until = self.seat.clock.ms + _DECLINED_MS
        super().update(moved)
        for hand in self.hands:
            if hand.refusal:
                self.show_refusal(hand)

    def keeps_refusal(self, hand: Hand, moved: bool) -> bool:
        return self._is_fighting and not (moved and hand.seat.moved_last)

    def announce(self, phase: SecondPhase) -> None:
        self.frame.show_banner(phase)

    def _redraw(self) -> None:
        """Clear any expired message, and update the clock, the countdown and the turning card."""
        phase, now = self.timer_loop.phase, self.seat.clock.ms
        changed, self._phase_shown = phase is not self._phase_shown, phase
        for hand in self.hands:
            if hand.refusal and (changed or now >= hand.refused_at + hand.refusal.lasts_ms):
                self.refuse(hand, None)
        if changed and phase is Phase.FIGHT:  # Other messages last through the countdown.
            self.say("")
        elif changed:
            self.update_message()
        if (state := (self.timer_loop.is_waiting, self._is_offer_recent)) != self._prompted_for:
            self._prompted_for = state
            self.update_message()
        self.table.show_display_state(self.display_state())

    # Playing

    def play_at(self, hand: Hand, lane_side: LaneSide) -> None:
        """Play the current card on that side of a lane, unless the lane has only just changed.

        The cards that the players compete for can shift between lanes (the table's columns). A key
        pressed just after a shift was probably meant for the card that was there before.
        """
        if self._is_fighting and self.timer_loop.has_shifted(lane_side.lane):
            self.refuse(hand, Refusal(_SHIFTED, lane_side))
        else:
            super().play_at(hand, lane_side)

    def try_move(self, hand: Hand, move: Move, lane_side: LaneSide | None = None) -> None:
        """Make the move, or say why not. If the card is nearly face up, queue it until then."""
        timer_loop, seat = self.timer_loop, hand.seat.number
        if not self._is_fighting:
            return
        if move != STOP and timer_loop.is_too_soon(seat):
            reason = _STUNNED if timer_loop.stunned[seat] else _TOO_SOON
            self.refuse(hand, Refusal(reason, lane_side, FLIP_MS))
        elif move != STOP and timer_loop.flip_ms_left(seat) and not hand.seat.refusal(move):
            timer_loop.queued_moves[seat] = move
            self._redraw()
        else:
            super().try_move(hand, move, lane_side)

    def switch(self, hand: Hand) -> None:
        if self._is_fighting:
            super().switch(hand)

    def card_key_held(self, press: Keypress) -> None:
        if self._is_fighting:
            super().card_key_held(press)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Offer resume only while paused, and always turn off the key that deals the next round.

        The keys that end a round early or switch piles work only while the fight is running.
        """
        if action == "resume":
            return self.timer_loop.phase is Phase.PAUSED
        if action == "let_time_pass":
            return self.timer_loop.waits_for_player and self.timer_loop.phase is Phase.FIGHT
        if action == "deal" or (action in _FIGHT_ONLY and self.timer_loop.phase is not Phase.FIGHT):
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        paused = self.timer_loop.phase is Phase.PAUSED
        return super().in_key_bar(action) and not (paused and action == "discard")

    # Pausing. Textual does not stop the clock when the player looks away, so the screen must.

    def on_mount(self) -> None:
        """Arrange to pause the match when the terminal loses the focus or the app is suspended."""
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.app.app_suspend_signal.subscribe(self, lambda _: self._pause(), immediate=True)

    def on_screen_suspend(self) -> None:
        """Pause the match when another screen covers this one."""
        self._pause()

    def on_resize(self) -> None:
        """Pause the match if the terminal's window has changed size."""
        if self.app.size != self._window:
            self._window = self.app.size
            self._pause()

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Continue the match if the player clicked the panel that hides the paused table."""
        if message.target == RESUME:
            self.action_resume()

    def resumed(self) -> None:
        self._window = self.app.size
        is_on_a_trail = bool(self.seat_view.staging.steps)
        self.timer_loop.waits_for_player = is_on_a_trail and clock_waits(self.host.settings)
        if self.is_active and self.app.app_focus and not self._wait_for_a_key:
            self.timer_loop.resume()
        self._wait_for_a_key = False

    def action_resume(self) -> None:
        """Continue the paused match."""
        self.timer_loop.resume()
        self._redraw()

    def action_let_time_pass(self) -> None:
        """Keep the card, and let the opponent play on."""
        self.timer_loop.let_time_pass()
        self._offer_recent_until = 0
        self.refuse(self.hand, None)

    def _focus_changed(self, focused: bool) -> None:
        """Pause the match if the terminal's window has lost the focus."""
        if not focused:
            self._pause()

    def _pause(self) -> None:
        """Stop the match's clock, and cover up the table."""
        self.timer_loop.pause()
        self._offer_recent_until = 0
        self._redraw()
