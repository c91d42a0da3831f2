"""The key bindings that Jungle Brawl adds to the shared game screen."""

from engine.games.jungle_brawl.powers import LARGEST_HAND
from tui.widgets.bindings import card_keys, key

CARD_ACTIONS_SHOWN = {2: "card(1)", 3: "card(0)", 4: "card(3)", 5: "card(4)"}
"""For each size of hand, the one card key whose entry in the key bar stands for them all."""
_SIZES = {action: size for size, action in CARD_ACTIONS_SHOWN.items()}

KEYS = [
    *(
        key(each.key, each.action, "card", f"1-{_SIZES[each.action]}")
        if each.action in _SIZES
        else each
        for each in card_keys(LARGEST_HAND, "")
    ),
    key("space", "take", "take it"),
    key("enter", "result", "result"),
    key("enter", "deal", "next game"),
    key("enter", "skip", "skip ahead"),
]
