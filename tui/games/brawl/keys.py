"""Which key means which lane, and how a held key is told from a tapped one."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.games.brawl.deck import MAX_BASES
from engine.games.brawl.game import GAME
from engine.games.brawl.state import MatchRules
from saves.settings import Settings
from tui.drawing.cells import width_of

ROW_LENGTH = 2 * MAX_BASES
REPEAT_SECONDS = 0.06
_RESERVED = " ?!"


class Spot(NamedTuple):
    """One side of a lane: what a key or a click points at."""

    lane: int
    far: bool


@dataclass(frozen=True, slots=True)
class LaneKeys:
    keys: str
    """From left to right: the player's side, and then the opponent's."""

    def key_for(self, spot: Spot, rules: MatchRules) -> str:
        return self.keys[spot.far * ROW_LENGTH + spot.lane + _unused(rules)]

    def spot_for(self, key: str, rules: MatchRules) -> Spot | None:
        if key not in tuple(self.keys):
            return None
        far, place = divmod(self.keys.index(key), ROW_LENGTH)
        lane = place - _unused(rules)
        if rules.colours:  # Any key beyond the row means that end of it.
            lane = max(0, min(rules.lanes - 1, lane))
        return Spot(lane, bool(far)) if 0 <= lane < rules.lanes else None

    def with_key(self, place: int, key: str) -> "LaneKeys":
        """If the key has another place already, the two change over."""
        old = self.keys[place]
        return LaneKeys(self.keys.translate({ord(old): key, ord(key): old}))


PRESETS = {
    "QWERTY": LaneKeys("sdfghjkl" + "wertyuio"),
    "AZERTY": LaneKeys("sdfghjkl" + "zertyuio"),
    "QWERTZ": LaneKeys("sdfghjkl" + "wertzuio"),
    "Dvorak": LaneKeys("oeuidhtn" + ",.pyfgcr"),
}
USUAL_KEYS = PRESETS["QWERTY"]


def _unused(rules: MatchRules) -> int:
    """The keys left of the first lane, so that the first Bases are always under the same keys."""
    return ROW_LENGTH // 2 - rules.lanes // 2


def can_be_lane_key(key: str) -> bool:
    plain = len(key) == 1 and key.isprintable() and width_of(key) == 1
    return plain and key == key.lower() and key not in _RESERVED


def lane_keys(settings: Settings) -> LaneKeys:
    keys = settings.game(GAME.name).remembered.get("keys")
    whole = isinstance(keys, str) and len(set(keys)) == len(keys) == 2 * ROW_LENGTH
    return LaneKeys(str(keys)) if whole and all(map(can_be_lane_key, str(keys))) else USUAL_KEYS


class Repeats:
    """Terminals send no release: a held key is the same key, sooner than a finger could tap it."""

    def __init__(self) -> None:
        self._key = ""
        self._time = 0.0

    def is_held(self, key: str, time: float) -> bool:
        held = key == self._key and time - self._time <= REPEAT_SECONDS
        self._key, self._time = key, time
        return held
