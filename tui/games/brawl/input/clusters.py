"""The keys of two people who play Colours at one keyboard. Each has a cluster under one hand."""

from dataclasses import dataclass

from engine.games.brawl.cards import BASE, PRESS, Card
from engine.games.brawl.game import GAME
from engine.games.brawl.placing import LEFT, RIGHT, ROW
from engine.games.brawl.state import MatchRules
from engine.setup import Seat
from saves.settings import Settings
from tui.games.brawl.input.lane_keys import PRESETS, LaneSide, are_usable_keys, lane_keys
from tui.terminal.layouts import Keypress

SETTING = "keys_for_two"
ACTIONS = ("switch", "discard", "stop")
ROWS = ("Base", "upper side", "lower side")
"""What each of a cluster's first rows plays on. A row has a key for each of the three Bases."""
CLUSTER_SIZE = ROW * len(ROWS) + len(ACTIONS)
_USUAL = {
    PRESETS["QWERTY"]: "234wersdfxvq" + "789uiojklnmp",
    PRESETS["AZERTY"]: "é\"'zersdfxva" + "è_çuiojklnmp",
    PRESETS["Dvorak"]: "234,.poeuqk'" + "789gcrhtnbml",
}
"""Both clusters for each keyboard. They keep clear of each other, and of Escape and Enter."""
_QWERTY = _USUAL[PRESETS["QWERTY"]]


@dataclass(frozen=True, slots=True)
class Cluster:
    """One person's keys. The rows lie as the table does, so the second seat's side is the upper."""

    seat: Seat
    keys: str
    """The keys of each of the `ROWS` from left to right, and then those of the `ACTIONS`."""

    @property
    def lane_keys(self) -> str:
        return self.keys[ROW : ROW * len(ROWS)]

    def key_for(self, lane_side: LaneSide, rules: MatchRules) -> str:
        """Return the key that plays there. An end of the row has the key of the nearest lane."""
        row = 0 if lane_side.far is None else 2 - (self.seat ^ lane_side.far)
        return self.keys[ROW * row + min(max(lane_side.lane, 1), ROW) - 1]

    def key_to(self, action: str) -> str:
        return self.keys[ACTIONS.index(action) - len(ACTIONS)]

    def meaning(self, key: str, card: Card | None) -> LaneSide | str | None:
        """Return the place where one of these keys plays the card, or else the key's action.

        Only a Press has a use for the top row, so a finger that slips there plays nothing else.
        """
        row, column = divmod(self.keys.index(key), ROW)
        if row == len(ROWS):
            return ACTIONS[column]
        if row == 0:
            return LaneSide(column + 1, None) if card and card.type == PRESS else None
        lanes = (LEFT, 2, RIGHT) if card and card.type == BASE else (1, 2, 3)
        return LaneSide(lanes[column], 2 - row != self.seat)


def keys_for_two(settings: Settings) -> str:
    """Return both clusters' keys as stored, or else the usual ones for the player's keyboard."""
    keys = settings.game(GAME.name).remembered.get(SETTING)
    if are_usable_keys(keys, 2 * CLUSTER_SIZE):
        return str(keys)
    return _USUAL.get(lane_keys(settings), _QWERTY)


def cluster_of(seat: Seat, keys: str) -> Cluster:
    """Return the seat's half of `keys_for_two`."""
    return Cluster(seat, keys[seat * CLUSTER_SIZE :][:CLUSTER_SIZE])


def key_pressed(press: Keypress, keys: str) -> str | None:
    """Return which of `keys_for_two` was pressed, if any. The other person may be touching Alt.

    On a keyboard with a non-Latin alphabet, the usual keys go by their physical position.
    """
    typed = press.typed.lower()
    if press.latin != typed and keys in _USUAL.values() and press.latin in tuple(_QWERTY):
        return keys[_QWERTY.index(press.latin)]
    return next(
        (
            key
            for key in (press.latin, typed, press.name.removeprefix("alt+"))
            if key in tuple(keys)
        ),
        None,
    )


def job_of(place: int) -> str:
    """Return words such as "the left player's key to discard" for an index of `keys_for_two`."""
    seat, place = divmod(place, CLUSTER_SIZE)
    row, column = divmod(place, ROW)
    job = (
        f"for the {ROWS[row]} of lane {column + 1}" if row < len(ROWS) else f"to {ACTIONS[column]}"
    )
    return f"the {'right' if seat else 'left'} player's key {job}"
