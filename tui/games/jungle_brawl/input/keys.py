"""The key bindings that Jungle Brawl adds to the shared game screen."""

from engine.games.jungle_brawl.powers import LARGEST_HAND
from tui.widgets.bindings import card_keys, key

KEYS = [
    *card_keys(LARGEST_HAND, "1-3"),
    key("space", "take", "take it"),
    key("enter", "result", "result"),
    key("enter", "deal", "next game"),
    key("enter", "skip", "skip ahead"),
]
