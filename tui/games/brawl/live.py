"""Playing Brawl in real time."""

from dataclasses import replace
from typing import NamedTuple

from textual import events

from engine.games.brawl.pacing import EARLY_MS, FLIP_MS
from engine.games.brawl.state import Move, View
from tui.games.brawl.bout import Bout, Phase
from tui.games.brawl.cues import Cues, Face
from tui.games.brawl.hand import RESUME
from tui.games.brawl.keys import Spot
from tui.games.brawl.screen import BrawlScreen, tapped
from tui.session import Session
from tui.widgets.key_bar import key
from tui.widgets.zone import Zone

_READING_MS = 1200
"""How long the reason for a refusal outlasts the opponent's moves."""
_TOO_SOON = "Too soon: your card was still turning over."
_FIGHT_ONLY = ("stop", "agree", "switch")


class _Refusal(NamedTuple):
    reason: str
    spot: Spot | None
    until: int


class LiveScreen(BrawlScreen):
    BINDINGS = [
        tapped("enter", "stop", "offer to stop"),
        tapped("enter", "agree", "agree to stop"),
        tapped("enter", "resume", "go on"),
        tapped("enter", "result", "result"),
        key("escape", "menu", "pause"),
    ]

    def __init__(self, session: Session[Move, View]) -> None:
        super().__init__(session)
        self.bout = Bout(session, self.app.worker, self.attempt, self._redraw)
        self._wait_for_a_key = bool(session.match.log or session.clock.ms)
        self._phase_shown = self.bout.phase
        self._window = self.app.size
        self._refusal: _Refusal | None = None

    @property
    def coached(self) -> bool:
        return False

    async def drive(self) -> None:
        await self.bout.run()

    # What it shows

    def prompt(self) -> str:
        phase, view = self.bout.phase, self.sight.view
        if phase is Phase.PAUSED:
            return "Paused. Press Enter, or click the table, to go on."
        if phase is Phase.INTERVAL:
            return self.verdict()
        if phase is Phase.COUNTDOWN:
            return (
                f"Round {view.round}: get ready! The lower keys play on your side of a Base, and "
                "the upper keys on your opponent's."
            )
        return super().prompt()

    def cues(self) -> Cues:
        bout, left = self.bout, self.bout.flip_left
        face = Face.DOWN if left > (FLIP_MS + EARLY_MS) / 2 else Face.EDGE
        if left <= EARLY_MS:  # From the moment that a key counts, the card can be read.
            face = Face.NEARLY if left else Face.UP
        return replace(
            super().cues(),
            aiming=bout.phase is Phase.FIGHT,
            only=bout.early,
            face=face,
            count=bout.count,
            begun=bout.just_begun,
            seconds=self.session.clock.ms // 1000,
            hidden=bout.phase is Phase.PAUSED,
        )

    def update(self, moved: bool = False) -> None:
        self.bout.follow()
        if moved and self.match.log[-1].seat == self.session.seat:
            self._refusal = None
        super().update(moved)
        if self._refusal and self.bout.phase is Phase.FIGHT:
            super().refuse(self._refusal.reason, self._refusal.spot)

    def _redraw(self) -> None:
        phase, refusal = self.bout.phase, self._refusal
        changed, self._phase_shown = phase is not self._phase_shown, phase
        if refusal and (changed or self.session.clock.ms >= refusal.until):
            self._refusal = self._refused = None
            self.say("")
        elif changed and phase is Phase.FIGHT:  # Any other notice stays through the countdown.
            self.say("")
        elif changed:
            self.update_message()
        self.tableau.cue(self.cues())

    # Playing

    def aim(self, spot: Spot) -> None:
        if self.bout.phase is Phase.FIGHT and self.bout.has_shifted(spot.lane):
            self.refuse("The row has just shifted, so you keep the card. Aim again.", spot)
        else:
            super().aim(spot)

    def attempt(self, move: Move, spot: Spot | None = None) -> None:
        if self.bout.phase is not Phase.FIGHT:
            return
        if self.bout.too_soon():
            self.refuse(_TOO_SOON, spot)
        elif self.bout.flip_left and not self.match.refusal(self.session.seat, move):
            self.bout.early = move
            self._redraw()
        else:
            super().attempt(move, spot)

    def refuse(self, reason: str, spot: Spot | None = None) -> None:
        lasts = FLIP_MS if reason == _TOO_SOON else _READING_MS
        self._refusal = _Refusal(reason, spot, self.session.clock.ms + lasts)
        super().refuse(reason, spot)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "resume":
            return self.bout.phase is Phase.PAUSED
        if action == "deal" or (action in _FIGHT_ONLY and self.bout.phase is not Phase.FIGHT):
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        paused = self.bout.phase is Phase.PAUSED
        return super().in_key_bar(action) and not (paused and action == "discard")

    # Pausing: Textual stops no clock by itself

    def on_mount(self) -> None:
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        self.app.app_suspend_signal.subscribe(self, lambda _: self._pause(), immediate=True)

    def on_screen_suspend(self) -> None:
        self._pause()

    def on_resize(self, event: events.Resize) -> None:
        if self.app.size != self._window:
            self._window = self.app.size
            self._pause()

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if message.meaning == RESUME:
            self.action_resume()

    def resumed(self) -> None:
        self._window = self.app.size
        if self.is_active and self.app.app_focus and not self._wait_for_a_key:
            self.bout.resume()
        self._wait_for_a_key = False

    def action_resume(self) -> None:
        self.bout.resume()
        self._redraw()

    def _focus_changed(self, focused: bool) -> None:
        if not focused:
            self._pause()

    def _pause(self) -> None:
        self.bout.pause()
        self._redraw()
