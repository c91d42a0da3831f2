"""Makes the short labels of the units on the map. Each kind of unit gets a different one."""

from collections.abc import Iterator
from itertools import count

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card, Kind
from engine.games.manifest_jungle.state import Unit, View
from engine.text import printable
from tui.drawing.cells import cells, width_of
from tui.games.manifest_jungle.deck_cache import cached_by_deck
from tui.games.manifest_jungle.figures import lead_rider

_MOUNT_MARKS = "+&=%#$"
"""The symbols added to a mounted unit's map label to show its mount, one for each kind of mount."""


def clip(text: str, width: int) -> str:
    """Return the text cut to the width, with no ellipsis, since a map tile has no room for one."""
    while width_of(text := "".join(cells(text)[:width])) > width:
        text = text[:-1]
    return text


def label_of(view: View, unit: Unit, width: int) -> str:
    """Return the unit's label for the map, such as `GEO`, `★DI`, or `LA+` for a mounted rider.

    The player's own units are in capitals, and the opponent's are in lower case.
    """
    mount, *riders = unit.cards
    if riders:
        rider = lead_rider([view.cards[kind] for kind in riders])
        kind = next(kind for kind in riders if view.cards[kind] == rider)
        mounts = [k for k in _unit_kinds(view, unit.seat) if view.cards[k].traits.mounted]
        label = card_label(view, kind, width - 1)
        label += _MOUNT_MARKS[mounts.index(mount) % len(_MOUNT_MARKS)]
    else:
        label = card_label(view, mount, width)
    return label if unit.seat == view.seat else label.lower()


def card_label(view: View, kind: Kind, width: int) -> str:
    """Return the label, in capitals, for one kind of unit card.

    Labels differ across both factions, so that case alone never tells two kinds apart.
    """
    return _distinct_labels(view.cards, width)[view.cards[kind].name]


def _unit_kinds(view: View, seat: int) -> list[Kind]:
    """Return the kinds of card in the seat's faction that can stand on the map."""
    faction = view.factions[seat]
    kinds = faction.general, *faction.kinds, *faction.tokens
    return [kind for kind in kinds if view.cards[kind].type != cards.ACTION]


@cached_by_deck
def _distinct_labels(both_decks: tuple[Card, ...], width: int) -> dict[str, str]:
    """Return a different label, no wider than `width`, for each name of a unit card."""
    labels: dict[str, str] = {}
    for card in both_decks:
        if card.type != cards.ACTION and card.name not in labels:
            star, taken = "★" * (card.type == cards.GENERAL), {*map(str.lower, labels.values())}
            options = (
                clip(star + each, width).strip()
                for each in _candidate_labels(card, width - len(star))
            )
            labels[card.name] = next(label for label in options if label.lower() not in taken)
    return labels


def _candidate_labels(card: Card, width: int) -> Iterator[str]:
    """Yield an endless series of possible labels for the card, the most readable first."""
    name = printable(card.name).upper()
    first, *others = name.split()
    yield name if width_of(name) <= width else first
    yield from reversed(others)
    yield from (clip(first, width - 1) + letter for letter in "".join(others) + first[width:])
    yield from (clip(first, max(0, width - len(str(n)))) + str(n) for n in count(2))
