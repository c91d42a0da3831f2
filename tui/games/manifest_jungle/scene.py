"""What the zones are shown, and what they say was clicked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.events import Event
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.state import View
from tui.games.manifest_jungle.marching import Orders
from tui.games.manifest_jungle.pointing import Focus, Intent, ManifestSight, intent


@dataclass(frozen=True, slots=True)
class Scene:
    sight: ManifestSight
    focus: Focus = field(default_factory=Focus)
    orders: Orders = field(default_factory=dict)

    @property
    def intent(self) -> Intent | None:
        return intent(self.sight, self.focus, self.orders)


@dataclass(frozen=True, slots=True)
class OnSpace:
    space: Space


@dataclass(frozen=True, slots=True)
class InHand:
    place: int


def hand_of(view: View) -> list[Kind]:
    """The hand as it is laid out and numbered, with copies stacked."""
    return list(dict.fromkeys(view.hand))


def recent_events(sight: ManifestSight) -> Sequence[Event]:
    """Those that came with or after the player's last decision."""
    return sight.events[len(sight.events) - sight.recent :]


def known_hand(sight: ManifestSight) -> tuple[Kind, ...]:
    """As much of the opponent's hand as may be shown."""
    other = 1 - sight.seat
    return sight.revealed[other].hand if other in sight.revealed else sight.view.shown[other]
