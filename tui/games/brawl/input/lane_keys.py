"""Maps keyboard keys to the places where a card can be played.

A lane is one column of the table. It holds a Base, the card that both players fight over, and each
player has one side of it.
"""

from dataclasses import dataclass
from typing import NamedTuple

from engine.games.brawl.deck import MAX_BASES
from engine.games.brawl.game import GAME
from engine.games.brawl.state import MatchRules
from saves.settings import Settings
from tui.drawing.cells import width_of
from tui.terminal.layouts import Keypress

ROW_LENGTH = 2 * MAX_BASES
"""The number of keys in each player's row, one for each column (lane) that the table can have."""
_RESERVED = " ?!"
_BASE_KEYS = ("1", "2", "3")
"""The digit keys that play a card on a lane's middle card, the Base, and not on a player's side.

Only the Colours rule set needs them, as it has a card (Press) that can go on either side or on the
Base.
"""


class LaneSide(NamedTuple):
    """A place for a card in a lane (a column of the table): a player's side or the middle card."""

    lane: int
    far: bool | None
    """True for the opponent's side of a lane, False for the player's, None for its middle card."""


@dataclass(frozen=True, slots=True)
class LaneKeys:
    """The keyboard keys for playing cards: one for each player's side of each column (lane)."""

    keys: str
    """The keys for the player's side from left to right, followed by those for the opponent's."""

    def key_for(self, lane_side: LaneSide, rules: MatchRules) -> str:
        """Return the key that plays a card on that side of the lane."""
        if lane_side.far is None:
            return str(lane_side.lane)
        return self.keys[
            lane_side.far * ROW_LENGTH + lane_side.lane + _keys_before_first_lane(rules)
        ]

    def lane_side_for(self, key: str, rules: MatchRules) -> LaneSide | None:
        """Return the side of a lane that the key plays on, or None if it is not a lane's key."""
        if key not in tuple(self.keys):
            return LaneSide(int(key), None) if rules.colours and key in _BASE_KEYS else None
        far, place = divmod(self.keys.index(key), ROW_LENGTH)
        lane = place - _keys_before_first_lane(rules)
        if rules.colours:  # Any key beyond the row means that end of it.
            lane = max(0, min(rules.lanes - 1, lane))
        return LaneSide(lane, bool(far)) if 0 <= lane < rules.lanes else None

    def lane_side_pressed(self, press: Keypress, rules: MatchRules) -> LaneSide | None:
        """Return the side of a lane that the key press plays a card on, or None if there is none.

        On a keyboard with a non-Latin alphabet, a preset layout goes by the key's physical
        position, which is the same in every preset.
        """
        typed = press.typed.lower()
        placed = DEFAULT_KEYS if press.latin != typed and self in PRESETS.values() else self
        return placed.lane_side_for(press.latin, rules) or self.lane_side_for(typed, rules)


PRESETS = {
    "QWERTY": LaneKeys("sdfghjkl" + "wertyuio"),
    "AZERTY": LaneKeys("sdfghjkl" + "zertyuio"),
    "QWERTZ": LaneKeys("sdfghjkl" + "wertzuio"),
    "Dvorak": LaneKeys("oeuidhtn" + ",.pyfgcr"),
}
"""The ready-made lane keys for each common keyboard layout, by the layout's name."""
DEFAULT_KEYS = PRESETS["QWERTY"]


def _keys_before_first_lane(rules: MatchRules) -> int:
    """Return how many keys at the left of the keyboard's row are not used for any lane.

    The lanes, which are the table's columns, are centred on the row of keys. The columns in play at
    the start therefore always have the same keys.
    """
    return ROW_LENGTH // 2 - rules.lanes // 2


def can_be_lane_key(key: str) -> bool:
    """Return whether the character may be bound to a lane.

    It must be printable, one cell wide, not a capital, and not Space, "?" or "!".
    """
    plain = len(key) == 1 and key.isprintable() and width_of(key) == 1
    return plain and key == key.lower() and key not in _RESERVED


def are_usable_keys(stored: object, number: int) -> bool:
    """Return whether a stored value is that number of different keys that can be bound."""
    is_whole = isinstance(stored, str) and len(set(stored)) == len(stored) == number
    return is_whole and all(map(can_be_lane_key, str(stored)))


def lane_keys(settings: Settings) -> LaneKeys:
    """Return the lane keys stored in the settings, or the default keys if those are not valid."""
    keys = settings.game(GAME.name).remembered.get("keys")
    return LaneKeys(str(keys)) if are_usable_keys(keys, 2 * ROW_LENGTH) else DEFAULT_KEYS
