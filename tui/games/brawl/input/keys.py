"""The key bindings of Brawl's game screen.

The letter keys play cards on the lanes, so hint, undo, save and leave have different keys from
those of the other games.
"""

from tui.widgets.bindings import key

KEYS = [
    key("v", "lift_curtain", "see your card"),
    key("v", "drop_curtain", "hide"),
    key("space", "discard", "discard"),
    key("tab", "switch", "switch card"),
    key("enter", "stop", "offer to stop"),
    key("enter", "agree", "end the round"),
    key("ctrl+r", "give_up", "give up round", "^R"),
    key("enter", "deal", "next round"),
    key("enter", "result", "result"),
    key("exclamation_mark", "hint", "hint", "!"),
    key("backspace", "undo", "undo", "Bksp"),
    key("ctrl+s", "save", "save", "^S"),
    key("question_mark", "rules", "rules"),
    key("escape", "menu", "menu"),
    key("ctrl+x", "leave", "leave", "^X"),
    key("pageup", "scroll_log(2)"),
    key("pagedown", "scroll_log(-2)"),
]

REAL_TIME_KEYS = [
    key("enter", "stop", "offer to stop"),
    key("enter", "agree", "end the round"),
    key("enter", "resume", "go on"),
    key("enter", "result", "result"),
    key("right", "let_time_pass", "wait", "→"),
    key("escape", "menu", "pause"),
]
