"""The screen on which Brawl is played in turns. `RealTimeScreen` adds the clock to it."""

from functools import partial

from textual import events
from textual.timer import Timer

from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, View
from engine.setup import Seat
from tui.game_ui import GameUI
from tui.games.brawl.input.keys import KEYS
from tui.games.brawl.input.lane_keys import LaneSide, lane_keys
from tui.games.brawl.prompts import prompt_for
from tui.games.brawl.zones.hand import DECK, PILE
from tui.games.brawl.zones.overlay import Overlay
from tui.games.brawl.zones.table import BrawlTable
from tui.play.session import Session
from tui.screens.game import GameScreen
from tui.screens.result import ResultDialog
from tui.terminal.keyboard import HeldKeyDetector, began_with_escape
from tui.widgets.zone import Zone

_QUIET_SECONDS = 0.2


class BrawlScreen(GameScreen[Move, View], inherit_bindings=False):
    BINDINGS = [*KEYS]
    table: BrawlTable

    def __init__(self, ui: GameUI, session: Session[Move, View]) -> None:
        super().__init__(ui, session)
        self._keys = lane_keys(self.host.settings)
        self._held_keys = HeldKeyDetector()
        self._from_pile = False
        self._refused: LaneSide | None = None
        self._own_moves = 0
        self._result_timer: Timer | None = None
        self._deal_timer: Timer | None = None

    # What it shows

    def prompt(self) -> str:
        return prompt_for(self.seat_view, self._from_pile)

    def overlay(self) -> Overlay:
        step = self.tutorial and self.tutorial.step(self.match)
        return Overlay(
            keys=self._keys,
            aiming=not step or bool(step.instruction),
            only_move=self.match.parse(step.move) if step else None,
            from_pile=self._from_pile,
            refused=self._refused,
        )

    def update(self, moved: bool = False) -> None:
        seat, view = self.session.seat, self.match.view(self.session.seat)
        own_moves = sum(entry.seat == seat for entry in self.match.log)
        if own_moves != self._own_moves or view.top is None:
            self._from_pile = view.top is None and view.card(from_pile=True) is not None
        self._own_moves, self._refused = own_moves, None
        self._keys = lane_keys(self.host.settings)
        self.table.show_overlay(self.overlay())
        super().update(moved)

    # Keys and clicks

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if self._result_timer:
            self._result_timer.reset()
        held = self._held_keys.is_held(event.key, event.time)
        if held and self._deal_timer:
            self._deal_timer.stop()
        if held or not self.is_active:
            return
        letter = (event.character or "").lower()
        if began_with_escape(event.key):
            self.action_menu()
        elif lane_side := self._keys.lane_side_for(letter, self.seat_view.view.rules):
            self.aim(lane_side)
        elif bound := self.active_bindings.get(event.key):
            await self.app.run_action(bound.binding.action, bound.node)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        target = message.target
        if isinstance(target, LaneSide):
            self.aim(target)
        elif target == (DECK if self._from_pile else PILE):
            self.action_switch()
        elif target in (DECK, DISCARD):
            self.action_discard()
        elif target == DEAL and self.match.outcome:
            self.action_result()
        elif target == DEAL and self.check_action("deal", ()):
            self.action_deal()

    def aim(self, lane_side: LaneSide) -> None:
        """Tries to play the current card on that side of a lane."""
        self.attempt(move_at(self.seat_view.view, *lane_side, self._from_pile), lane_side)

    def attempt(self, move: Move, lane_side: LaneSide | None = None) -> None:
        if reason := self.match.refusal(self.session.seat, move):
            self.refuse(reason, lane_side)
        else:
            self.play(move)

    def refuse(self, reason: str, lane_side: LaneSide | None = None) -> None:
        if not self.match.outcome:
            self._refused = lane_side
            self.table.show_overlay(self.overlay())
            self.say(reason, "bad bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, moves = self.seat_view.view, self.seat_view.moves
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
        return action != "discard" or DISCARD in self.seat_view.moves

    def action_discard(self) -> None:
        self.attempt(DISCARD)

    def action_switch(self) -> None:
        if self.check_action("switch", ()):
            self._from_pile, self._refused = not self._from_pile, None
            self.table.show_overlay(self.overlay())
            self.say("")

    def action_stop(self) -> None:
        self.play(STOP)

    def action_agree(self) -> None:
        self.play(STOP)

    def action_deal(self) -> None:
        """Deals after a moment: a held key's first repeat looks like a tap until the second."""
        if self._deal_timer:
            self._deal_timer.stop()
        self._deal_timer = self.set_timer(_QUIET_SECONDS, partial(self.play, DEAL, checked=True))

    # The end

    @property
    def move_pause(self) -> float:
        """Long enough for a held key to begin repeating before the result is due."""
        return max(0.75, super().move_pause)

    def delay(self, seat: Seat, move: Move) -> float:
        return 0.0 if seat == self.session.seat else 0.6 * super().move_pause

    def show_result(self) -> None:
        """Waits for the keyboard to be still, so that no held or mashed key dismisses it."""
        if self._result_timer is None and not isinstance(self.app.screen, ResultDialog):
            self._result_timer = self.set_timer(_QUIET_SECONDS, self._open_result)

    def _open_result(self) -> None:
        self._result_timer = None
        super().show_result()
