"""The sign and the colour of each kind of stop."""

from typing import NamedTuple

from engine.modes.expedition.state import StopKind


class StopSign(NamedTuple):
    """A glyph that tells a kind of stop from the others, even in ASCII, and its colour."""

    glyph: str
    ink: str


SIGNS: dict[StopKind, StopSign] = {
    "fight": StopSign("×", "muted"),
    "hard": StopSign("!", "red"),
    "event": StopSign("?", "cyan"),
    "camp": StopSign("▲", "green"),
    "trader": StopSign("$", "yellow"),
    "boss": StopSign("★", "pink"),
}
