"""The further inputs of Manifest Jungle's charm network, which also judges designed maps.

Most charms rewrite cards, and so show in the ordinary inputs. These are for the rest.
"""

from functools import lru_cache
from typing import Final

from ai.games.manifest_jungle.bots.outlook import HORIZON, UnitOutlook
from engine.games.manifest_jungle import charms
from engine.games.manifest_jungle.cards import GENERAL
from engine.games.manifest_jungle.charms import HeldCharms
from engine.games.manifest_jungle.odds import ward_against
from engine.games.manifest_jungle.state import State
from engine.games.manifest_jungle.units import is_sentry
from engine.setup import Seat

UNIT_FEATURES: Final = 9
"""The number of further inputs for one unit."""
_NO_CHARMS: Final = HeldCharms()
_SLEEPING_GROUPS: Final = (
    (charms.ATTACK, charms.VETERAN, charms.FRENZY, charms.RANGE),
    (charms.DEFENCE, charms.SUPPORT, charms.STING),
    (charms.STEPS, charms.HOMING, charms.PORTAL_ROLLS),
    (charms.CARDS, charms.RETURN, charms.PLUNDER),
    (charms.WARD,),
)
"""Groups of effects that do a similar job. Each gives one input for a second phase to come."""


def needs_charm_network(state: State) -> bool:
    return bool(state.charms) or state.design is not None


def side_features(state: State, seat: Seat, units: list[UnitOutlook]) -> list[float]:
    """Return the inputs for the seat's charms and sentries, and for its general."""
    held = state.charms[seat] if state.charms else _NO_CHARMS
    to_portal = state.board.distances(state.portals[1 - seat])
    nearest = min([HORIZON] + [to_portal[space] for space in state.units[1 - seat]])
    general = state.factions[seat].general
    return [
        *_held_features(held),
        float(nearest if held.asleep else 0),
        float(ward_against(state, 1 - seat)),
        float(any(general in each.unit.cards for each in units)),
        float(sum([is_sentry(state, each.unit) for each in units])),
        float(sum([each.power for each in units if is_sentry(state, each.unit)])),
        float(max([0] + [each.power + each.unit.traits.attack for each in units])),
        float(max([0] + [each.power + each.unit.traits.defence for each in units])),
        max([0.0] + [each.portal_chance for each in units]),
    ]


def unit_features(state: State, outlook: UnitOutlook, turn: int) -> list[float]:
    """Return the inputs for one unit's wait as a sentry, and for its owner's charms."""
    unit = outlook.unit
    veteran, frenzy, plunder, returns = _held_features(
        state.charms[unit.seat] if state.charms else _NO_CHARMS
    )[:4]
    return [
        float(is_sentry(state, unit)),
        float(max(0, unit.held_until - turn) // 2),
        float(state.factions[unit.seat].general in unit.cards),
        outlook.portal_chance,
        float(sum([effect.amount for effect in unit.traits.when_discarded])),
        veteran,
        frenzy,
        plunder,
        min(1.0, returns),
    ]


@lru_cache(maxsize=32)
def _held_features(held: HeldCharms) -> list[float]:
    sleeping = [effect for charm in held.asleep for effect in charm.effects]
    row = [
        float(held.total(charms.VETERAN)),
        float(held.total(charms.FRENZY) > 0),
        float(held.total(charms.PLUNDER)),
        float(held.total(charms.RETURN) - held.returned),
        float(held.total(charms.PORTAL_ROLLS)),
        float(bool(held.asleep)),
    ]
    for kind in (charms.ATTACK, charms.DEFENCE):  # These will also apply to the cards to come.
        row.append(float(sum([e.amount for _, e in held.having(kind) if e.card != GENERAL])))
    for group in _SLEEPING_GROUPS:
        row.append(float(sum([effect.amount for effect in sleeping if effect.kind in group])))
    return row
