"""The one way by which keys reach the screens: from the parser, through the gate, in order."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from textual import events
from textual.app import App
from textual.screen import Screen

from tui.terminal.key_gate import KeyGate, WhenHeld
from tui.terminal.key_parser import Keystroke
from tui.terminal.layouts import Keypress, LayoutTracker

_CURSOR_KEYS = ("up", "down", "left", "right", "pageup", "pagedown")
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}
"""What terminals send for Option or Alt with an arrow or Backspace, and Textual's equivalents."""


class KeyboardScreen(Screen[None], inherit_bindings=False):
    """What a screen can say about keys, besides its bindings."""

    TAKES_TEXT = False

    def when_held(self, press: Keypress) -> WhenHeld:
        moves = press.name.removeprefix("shift+") in _CURSOR_KEYS
        return WhenHeld.REPEATS if moves else WhenHeld.ACTS_ONCE

    async def take_key(self, press: Keypress) -> bool:
        """Sees a key before the bindings do, and returns True to keep it from them.

        Use this in place of `on_key`, which the next key's binding can overtake.
        """
        return False

    def card_key_held(self) -> None:
        """A key that plays a card is being ignored, because it is held."""


class KeyboardApp(App[None], inherit_bindings=False):
    """Only the terminal's keystrokes meet the gate. A `Key` posted by code always acts."""

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__()
        self._now = now
        self._gate = KeyGate()
        self._layout = LayoutTracker()
        self._last_stroke = Keystroke("", None)
        self._last_pressed_on: Screen[object] | None = None

    def interrupt(self, screen: Screen[None] | None = None) -> None:
        self._gate.guard(self._now())
        if screen is not None:
            self.push_screen(screen)

    async def on_keystroke(self, stroke: Keystroke) -> None:
        await self._release(stroke.time, stroke.key)
        self._last_stroke, was_waiting = stroke, self._gate.is_waiting
        screen, when_held = self.screen, WhenHeld.ACTS_ONCE
        # A key that has opened or closed a screen does not go on repeating on the next.
        if screen is self._last_pressed_on and isinstance(screen, KeyboardScreen):
            when_held = screen.when_held(self._layout.read(stroke.key, stroke.character))
        if self._gate.admit(stroke.key, stroke.time, when_held):
            await self._press(stroke)
        elif self._gate.is_waiting:
            if not was_waiting:
                self.run_worker(cast(Any, self._watch_gate), group="keys", exclusive=True)
        elif when_held is WhenHeld.PLAYS_TWICE and self._gate.is_held:
            assert isinstance(screen, KeyboardScreen)
            screen.card_key_held()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.app_focus = True
            press = self._layout.read(event.key, event.character)
            if isinstance(self.screen, KeyboardScreen) and await self.screen.take_key(press):
                return
            event.key = press.name
        elif isinstance(event, events.MouseDown | events.MouseUp) and not event.is_forwarded:
            if self._gate.is_guarded(self._now()):
                return
            await self._release(self._now(), "click")
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            await self._release(self._now(), "paste")
        await super().on_event(event)

    async def _watch_gate(self) -> None:
        while self._gate.is_waiting:
            now = self._now()
            await asyncio.sleep(0.01)  # Any key read before `now` joins the queue ahead of this.
            self.call_later(self._release, now)

    async def _release(self, now: float, key: str | None = None) -> None:
        for _ in range(self._gate.release(now, key)):
            await self._press(self._last_stroke)

    async def _press(self, stroke: Keystroke) -> None:
        keys = [events.Key(stroke.key, stroke.character)]
        if stroke.key in _WORD_KEYS and getattr(self.screen, "TAKES_TEXT", False):
            keys = [events.Key(_WORD_KEYS[stroke.key], None)]
        elif stroke.key.startswith("alt+") and stroke.character:
            second = events.Key(stroke.key.removeprefix("alt+"), stroke.character)
            keys = [events.Key("escape", None), second]
        for key in keys:
            self._last_pressed_on = self.screen
            await self.on_event(key)
            await self._flush_next_callbacks()  # Mounts a screen that the key has opened.
