"""Which key means which side of which lane."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.games.brawl.deck import MAX_BASES
from engine.games.brawl.game import GAME
from engine.games.brawl.state import MatchRules
from saves.settings import Settings
from tui.drawing.cells import width_of
from tui.terminal.layouts import Keypress

ROW_LENGTH = 2 * MAX_BASES
_RESERVED = " ?!"
_BASE_KEYS = ("1", "2", "3")
"""Under Colours rules a Press may have three places in a lane, so its number is a key too."""


class LaneSide(NamedTuple):
    """One side of a lane: what a key or a click points at."""

    lane: int
    far: bool | None
    """None for the Base itself."""


@dataclass(frozen=True, slots=True)
class LaneKeys:
    """A keyboard layout: one key for each side of each lane."""

    keys: str
    """From left to right: the player's side, and then the opponent's."""

    def key_for(self, lane_side: LaneSide, rules: MatchRules) -> str:
        if lane_side.far is None:
            return str(lane_side.lane)
        return self.keys[
            lane_side.far * ROW_LENGTH + lane_side.lane + _keys_before_first_lane(rules)
        ]

    def lane_side_for(self, key: str, rules: MatchRules) -> LaneSide | None:
        if key not in tuple(self.keys):
            return LaneSide(int(key), None) if rules.colours and key in _BASE_KEYS else None
        far, place = divmod(self.keys.index(key), ROW_LENGTH)
        lane = place - _keys_before_first_lane(rules)
        if rules.colours:  # Any key beyond the row means that end of it.
            lane = max(0, min(rules.lanes - 1, lane))
        return LaneSide(lane, bool(far)) if 0 <= lane < rules.lanes else None

    def lane_side_pressed(self, press: Keypress, rules: MatchRules) -> LaneSide | None:
        """Under another alphabet a key counts by its place, which is the same in every preset."""
        typed = press.typed.lower()
        placed = DEFAULT_KEYS if press.latin != typed and self in PRESETS.values() else self
        return placed.lane_side_for(press.latin, rules) or self.lane_side_for(typed, rules)

    def with_key(self, place: int, key: str) -> "LaneKeys":
        """A copy with the key in that place. If it had another place, the two keys swap."""
        old = self.keys[place]
        return LaneKeys(self.keys.translate({ord(old): key, ord(key): old}))


PRESETS = {
    "QWERTY": LaneKeys("sdfghjkl" + "wertyuio"),
    "AZERTY": LaneKeys("sdfghjkl" + "zertyuio"),
    "QWERTZ": LaneKeys("sdfghjkl" + "wertzuio"),
    "Dvorak": LaneKeys("oeuidhtn" + ",.pyfgcr"),
}
DEFAULT_KEYS = PRESETS["QWERTY"]


def _keys_before_first_lane(rules: MatchRules) -> int:
    """The lanes are centred on the row of keys, so the first Bases always have the same keys."""
    return ROW_LENGTH // 2 - rules.lanes // 2


def can_be_lane_key(key: str) -> bool:
    plain = len(key) == 1 and key.isprintable() and width_of(key) == 1
    return plain and key == key.lower() and key not in _RESERVED


def lane_keys(settings: Settings) -> LaneKeys:
    """The keys in the settings, or the default ones if those cannot work."""
    keys = settings.game(GAME.name).remembered.get("keys")
    whole = isinstance(keys, str) and len(set(keys)) == len(keys) == 2 * ROW_LENGTH
    return LaneKeys(str(keys)) if whole and all(map(can_be_lane_key, str(keys))) else DEFAULT_KEYS
