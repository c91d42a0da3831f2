"""A charm as a screen shows it. It is apart from the drawing, which needs Textual."""

from typing import NamedTuple

from engine.charms import THEY, YOU, Charm, Vocabulary, charm_text
from engine.text import printable

READY, ACTING, SPENT, ASLEEP = "ready", "acting", "spent", "asleep"
"""The states of a charm. A boss's charm for the second phase is `ASLEEP` until then."""


class ShownCharm(NamedTuple):
    """A charm's name, the name of its picture, its rules text and its state."""

    name: str
    art: str
    text: str
    state: str = READY


def shown_charm(vocabulary: Vocabulary, charm: Charm, is_own: bool = True) -> ShownCharm:
    """Return the charm as it is before a fight, worded for the player's own or an opponent's."""
    text = charm_text(vocabulary, charm, YOU if is_own else THEY)
    state = ASLEEP if charm.is_second_phase else READY
    return ShownCharm(printable(charm.name), charm.art, text, state)
