"""The short names that units go by on the map. No two kinds of one faction share one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card, Kind
from engine.games.manifest_jungle.state import Unit, View
from engine.text import printable
from tui.drawing.cells import cells, width_of
from tui.games.manifest_jungle.figures import leader_of

_RIDING = "+&=%#$"
"""What follows a rider's name, by which of the faction's mounts it is on."""


def clip(text: str, width: int) -> str:
    """The text cut to the width, without an ellipsis: a tile has no room for one."""
    while width_of(text := "".join(cells(text)[:width])) > width:
        text = text[:-1]
    return text


def label_of(view: View, unit: Unit, width: int) -> str:
    """`GEO`, `★DI`, or `LA+` for a rider on a mount. The viewer's own units are in capitals."""
    mount, *riders = unit.cards
    if riders:
        rider = leader_of([view.cards[kind] for kind in riders])
        kind = next(kind for kind in riders if view.cards[kind] == rider)
        mounts = [k for k in _unit_kinds(view, unit.seat) if view.cards[k].traits.mounted]
        label = card_label(view, unit.seat, kind, width - 1)
        label += _RIDING[mounts.index(mount) % len(_RIDING)]
    else:
        label = card_label(view, unit.seat, mount, width)
    return label if unit.seat == view.seat else label.lower()


def card_label(view: View, seat: int, kind: Kind, width: int) -> str:
    kinds = _unit_kinds(view, seat)
    return _labels(tuple(view.cards[k] for k in kinds), width)[kinds.index(kind)]


def _unit_kinds(view: View, seat: int) -> list[Kind]:
    faction = view.factions[seat]
    kinds = faction.general, *faction.kinds, *faction.tokens
    return [kind for kind in kinds if view.cards[kind].type != cards.ACTION]


@lru_cache(maxsize=32)
def _labels(units: tuple[Card, ...], width: int) -> list[str]:
    labels: list[str] = []
    for card in units:
        star = "★" * (card.type == cards.GENERAL)
        options = (clip(star + each, width).strip() for each in _spellings(card, width - len(star)))
        labels.append(next(label for label in options if label not in labels))
    return labels


def _spellings(card: Card, width: int) -> Iterator[str]:
    """The best first, and with no end."""
    name = printable(card.name).upper()
    first, *others = name.split()
    yield name if width_of(name) <= width else first
    yield from reversed(others)
    yield from (clip(first, width - 1) + letter for letter in "".join(others) + first[width:])
    yield from (clip(first, max(0, width - len(str(n)))) + str(n) for n in count(2))
