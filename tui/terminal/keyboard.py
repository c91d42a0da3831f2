"""Delivers keys to the screens in order, after `KeyGate` has dropped the unintended ones."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from tui.terminal.key_gate import ANYONE, KeyGate, WhenHeld
from tui.terminal.key_parser import Keystroke
from tui.terminal.layouts import Keypress, LayoutTracker

_CURSOR_KEYS = ("up", "down", "left", "right", "pageup", "pagedown")
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}
"""A map from what terminals send for Alt with an arrow or Backspace to Textual's editing keys."""


class KeyboardScreen(Screen[None], inherit_bindings=False):
    """A screen that can intercept keys and choose what a held key does."""

    TAKES_TEXT = False
    """Whether the screen has a text field, in which Alt with an arrow moves by a word."""

    def when_held(self, press: Keypress) -> WhenHeld:
        """Return what the key does when held down. By default only the cursor keys repeat."""
        moves = press.name.removeprefix("shift+") in _CURSOR_KEYS
        return WhenHeld.REPEATS if moves else WhenHeld.ACTS_ONCE

    def typist_of(self, press: Keypress) -> int:
        """Return the seat whose own key this is, if several people are typing at once."""
        return ANYONE

    def working_binding(self, key: str) -> Binding | None:
        """Return the screen's own binding that the key would run now, if there is one."""
        bindings = self._bindings.key_to_bindings.get(key, ())
        return next((each for each in bindings if self._works(each)), None)

    def shown_bindings(self) -> list[Binding]:
        """Return the screen's own bindings that have a label and work now.

        Textual's `active_bindings` checks every key of the app, which is slow after each move.
        """
        keys = self._bindings.key_to_bindings.items()
        labelled = (key for key, bindings in keys if any(each.show for each in bindings))
        return [each for each in map(self.working_binding, labelled) if each and each.show]

    def _works(self, binding: Binding) -> bool:
        return bool(self.app._check_action_state(binding.action, self))

    async def take_key(self, press: Keypress) -> bool:
        """Handle a key before the bindings see it. Return True to keep it from them.

        Override this rather than `on_key`, which can run after the next key's binding.
        """
        return False

    def card_key_held(self, press: Keypress) -> None:
        """React when a key that plays a card is ignored because it is being held down."""


class KeyboardApp(App[None], inherit_bindings=False):
    """An app that drops unintended key presses, such as the auto-repeat of a held key.

    Only keys from the terminal are filtered, by a `KeyGate`. A `Key` event posted by code is not.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        super().__init__()
        self._now = now
        self._gate = KeyGate()
        self._layout = LayoutTracker()
        self._last_keystrokes: dict[int, Keystroke] = {}
        """Each typist's latest keystroke."""
        self._last_pressed_on: Screen[object] | None = None

    def interrupt(self, screen: Screen[None] | None = None, until_quiet: bool = True) -> None:
        """Ignore input for a moment after an unexpected change, and open `screen` if given."""
        self._gate.guard(self._now(), until_quiet)
        if screen is not None:
            self.push_screen(screen)

    async def on_keystroke(self, keystroke: Keystroke) -> None:
        """Act on a keystroke from the terminal, unless the filter of unintended keys stops it.

        The filter drops a key meant for the previous screen, and postpones or drops auto-repeat.
        """
        press = self._layout.read(keystroke.key, keystroke.character)
        typist = self.screen.typist_of(press) if isinstance(self.screen, KeyboardScreen) else ANYONE
        if typist != ANYONE:  # A thumb that strays onto Alt must not count as Escape.
            keystroke.key = press.name
        key = keystroke.key.lower()  # A key is still held if someone touches Shift or Caps Lock.
        await self._release(keystroke.time, key, typist)
        self._last_keystrokes[typist], was_waiting = keystroke, self._gate.is_waiting
        screen, when_held = self.screen, WhenHeld.ACTS_ONCE
        # A key that has opened or closed a screen does not go on repeating on the next.
        if screen is self._last_pressed_on and isinstance(screen, KeyboardScreen):
            when_held = screen.when_held(press)
        if self._gate.admit(key, keystroke.time, when_held, typist):
            await self._press(keystroke)
        elif self._gate.is_waiting and not was_waiting:
            self.run_worker(cast(Any, self._watch_gate), group="keys", exclusive=True)
        elif when_held is WhenHeld.PLAYS_TWICE and self._gate.is_held(typist):
            assert isinstance(screen, KeyboardScreen)
            screen.card_key_held(press)

    async def on_event(self, event: events.Event) -> None:
        """Preprocess keys and clicks before Textual dispatches them.

        A key typed in another alphabet is renamed to the QWERTY key in its position, and the
        screen's `take_key` may consume any key before the bindings see it. A click just after a
        change of screen is dropped, because it was probably meant for the old screen.
        """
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
            # Every text field has one line, and Textual would drop all lines but the first.
            event.text = " ".join(event.text.splitlines())
        await super().on_event(event)

    async def _watch_gate(self) -> None:
        """Poll until each key press postponed as possible auto-repeat has acted or been dropped."""
        while self._gate.is_waiting:
            now = self._now()
            await asyncio.sleep(0.01)  # Any key read before `now` joins the queue ahead of this.
            self.call_later(self._release, now)

    async def _release(self, now: float, key: str | None = None, typist: int = ANYONE) -> None:
        """Send the screen the postponed key presses that proved deliberate, not auto-repeat.

        `key` has just come from `typist`. One person's key says nothing of what the other holds.
        """
        for each, keystroke in list(self._last_keystrokes.items()):
            for _ in range(
                self._gate.release(now, key if typist in (each, ANYONE) else None, each)
            ):
                await self._press(keystroke)

    async def _press(self, keystroke: Keystroke) -> None:
        """Send a keystroke to the screen. An ambiguous Alt+key is sent as Escape, then the key."""
        keys = [events.Key(keystroke.key, keystroke.character)]
        if keystroke.key in _WORD_KEYS and getattr(self.screen, "TAKES_TEXT", False):
            keys = [events.Key(_WORD_KEYS[keystroke.key], None)]
        elif keystroke.key.startswith("alt+") and keystroke.character:
            second = events.Key(keystroke.key.removeprefix("alt+"), keystroke.character)
            keys = [events.Key("escape", None), second]
        for key in keys:
            self._last_pressed_on = self.screen
            await self.on_event(key)
            await self._flush_next_callbacks()  # This mounts any screen that the key has opened.
