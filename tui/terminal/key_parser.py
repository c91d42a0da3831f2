"""Parses the terminal's input into keystrokes, correcting those that Textual would get wrong."""

import os
import re
import select
import sys
import time
from collections.abc import Iterable
from importlib import import_module

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_KITTY_REQUEST = re.compile(r"\x1b\[>\d+u")
_KITTY_FLAGS = 0b101
"""The kitty keyboard features that the app asks for: an unambiguous Escape, and key positions."""
_KITTY_KEY = re.compile(
    r"\x1b\[(?P<typed>\d+):\d*(?::(?P<base_layout>\d+))?(?P<rest>(?:;[\d:]*)?u)"
)
_INPUT = 0
_LOCAL_ESCAPE_SECONDS = 0.01
"""How long Escape waits on a local terminal, in case it is the start of a key such as an arrow."""


class Keystroke(Message):
    """A key as the terminal sent it, with its time. It may turn out to be a held key's repeat.

    Escape followed quickly by a key sends the same bytes as Alt with that key. Such a keystroke
    is named `alt+KEY` and has a `character`. One that is certainly Alt has no `character`.
    """

    def __init__(self, key: str, character: str | None) -> None:
        super().__init__()
        self.key, self.character = key, character
        self.time = time.monotonic()


class KeyParser(XTermParser):
    """An input parser that emits `Keystroke` messages in place of Textual's `Key` events."""

    def feed(self, data: str) -> Iterable[Message]:
        return map(_as_keystroke, super().feed(data))

    def tick(self) -> Iterable[Message]:
        return map(_as_keystroke, super().tick())

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if alt or _is_escape_and_a_key(sequence):
            keys = super()._sequence_to_key_events(sequence[-1])
            return [events.Key(f"alt+{key.key}", sequence[-1]) for key in keys]
        if kitty := _KITTY_KEY.fullmatch(sequence):
            typed = kitty["typed"]
            latin = ord("a") <= int(typed) <= ord("z")  # Dvorak's Ctrl+C stays Ctrl+C.
            sequence = f"\x1b[{typed if latin else kitty['base_layout'] or typed}{kitty['rest']}"
        return super()._sequence_to_key_events(sequence)


class LocalKeyParser(KeyParser):
    """A parser for a terminal that sends each key in one piece, so that Escape need hardly wait.

    Textual waits a tenth of a second to see whether more follows.
    """

    def feed(self, data: str) -> Iterable[Message]:
        yield from super().feed(data)
        is_waiting = data == "\x1b" and self._timeout_time is not None
        if is_waiting and not select.select([_INPUT], [], [], _LOCAL_ESCAPE_SECONDS)[0]:
            self._timeout_time = float("-inf")


def sends_whole_keys() -> bool:
    """Return whether the terminal is local, and the player has not set a wait for Escape."""
    reasons_to_wait = ("SSH_CONNECTION", "SSH_TTY", "ESCDELAY")
    return sys.platform != "win32" and not any(map(os.environ.get, reasons_to_wait))


def install_key_parser(driver_module: str) -> None:
    """Patch the named Textual driver module to use `KeyParser`, as there is no setting for it."""
    parser = LocalKeyParser if sends_whole_keys() else KeyParser
    vars(import_module(driver_module))["XTermParser"] = parser


def replace_kitty_flags(output: str) -> str:
    """Return the output unchanged, unless it requests kitty keyboard features: then request ours.

    Textual asks for text to be sent as escape codes, and then garbles what an input method sends.
    """
    return f"\x1b[>{_KITTY_FLAGS}u" if _KITTY_REQUEST.fullmatch(output) else output


def _as_keystroke(message: Message) -> Message:
    """Turn a Textual `Key` event into a timestamped `Keystroke`, and pass others through."""
    return Keystroke(message.key, message.character) if isinstance(message, events.Key) else message


def _is_escape_and_a_key(sequence: str) -> bool:
    """Return whether the input is Escape and then one key, which is how Alt+key is sent too."""
    if sequence == "\x1b\t" and os.environ.get("TERM") == "linux":
        return False  # This is how the Linux console sends Shift+Tab.
    return len(sequence) == 2 and sequence[0] == "\x1b" and sequence[1] not in "[O"
