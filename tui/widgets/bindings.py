"""Makes the key bindings that a screen lists, and that the key bar shows."""

from textual.binding import Binding

from tui.terminal.layouts import AZERTY_DIGITS

_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "left": "←", "right": "→"}


def key(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """Return a binding of comma-separated keys to an action. A label puts it in the key bar.

    The binding has priority, so a key is handled as it arrives and keys typed ahead keep their
    order. Name a letter in lower case: it then also works with Caps Lock and in other alphabets.
    """
    first = keys.partition(",")[0]
    name = shown_as or _KEY_NAMES.get(first, first if len(first) == 1 else first.title())
    return Binding(keys, action, label, show=bool(label), key_display=name, priority=True)


def card_keys(cards: int, shown_as: str) -> list[Binding]:
    """Return bindings of the digit keys to the action `card(place)`, for a hand of that size."""
    return [
        key(f"{(place + 1) % 10},{other}", f"card({place})", "" if place else "card", shown_as)
        for place, other in enumerate(AZERTY_DIGITS.split()[:cards])
    ]
