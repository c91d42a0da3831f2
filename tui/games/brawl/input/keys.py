"""The game screen's own keys. Letters belong to the lanes, so the usual ones are moved."""

from textual.binding import Binding

from tui.widgets.bindings import key


def tap_key(name: str, action: str, label: str = "") -> Binding:
    """A binding without priority, so that the screen's `on_key` sees the key first.

    That keeps it in order among the lane keys, and lets it be ignored while it is held.
    """
    return Binding(name, action, label, show=bool(label), key_display=name.title())


KEYS = [
    tap_key("space", "discard", "discard"),
    tap_key("tab", "switch", "switch card"),
    tap_key("enter", "stop", "offer to stop"),
    tap_key("enter", "agree", "agree to stop"),
    tap_key("enter", "deal", "next round"),
    tap_key("enter", "result", "result"),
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
    tap_key("enter", "stop", "offer to stop"),
    tap_key("enter", "agree", "agree to stop"),
    tap_key("enter", "resume", "go on"),
    tap_key("enter", "result", "result"),
    key("escape", "menu", "pause"),
]
