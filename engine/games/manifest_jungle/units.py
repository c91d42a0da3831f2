"""Queries about units, such as their power and where they can go, for rules, bots and screens."""

from engine.games.manifest_jungle.board import GRID_DISTANCE, Space, depth, side_of
from engine.games.manifest_jungle.cards import (
    ANYWHERE,
    BACK,
    COVER,
    HAZARD,
    HOLD,
    SNARE,
    Card,
    Kind,
    Traits,
)
from engine.games.manifest_jungle.state import StateOrView, Unit
from engine.setup import Seat


def unit_at(position: StateOrView, space: Space) -> Unit | None:
    return position.units[0].get(space) or position.units[1].get(space)


def unit_name(position: StateOrView, unit: Unit) -> str:
    """Return the unit's name, such as `Scout` or `Scout and Recruit riding Pony`."""
    first, *riders = (position.cards[kind].name for kind in unit.cards)
    return f"{' and '.join(riders)} riding {first}" if riders else first


def power(position: StateOrView, unit: Unit, space: Space) -> int:
    """Return the unit's power when it stands on `space`, with all modifiers; it may exceed 6."""
    total = unit.traits.power + unit.boost - unit.drain - unit.wounds
    friends = position.units[unit.seat]
    for near in position.board.beside[space]:
        if near in friends and friends[near] is not unit:
            total += friends[near].traits.support
    if space in position.affixed:
        owner, kind = position.affixed[space]
        card = position.cards[kind]
        if card.effect == (COVER if owner == unit.seat else HAZARD):
            total += card.amount if owner == unit.seat else -card.amount
    return total


def is_held(position: StateOrView, unit: Unit) -> bool:
    """Return whether an effect stops the unit from moving during the current turn."""
    return unit.held_until >= position.turn > 0


def is_sentry(position: StateOrView, unit: Unit) -> bool:
    """Return whether the unit is held for longer than a card could hold it, as a sentry is."""
    return unit.held_until > position.turn + 2


def can_move(position: StateOrView, unit: Unit) -> bool:
    """Return whether the unit may still move this turn: it has not yet, and no effect stops it."""
    return unit.held_until < position.turn and unit.id not in position.moved


def is_snare(position: StateOrView, seat: Seat, space: Space) -> bool:
    """Return whether the space has an enemy's snare, a trap that would stop a unit of this seat."""
    affixed = position.affixed.get(space)
    if affixed is None:
        return False
    return affixed.seat != seat and position.cards[affixed.card].effect == SNARE


def reachable(
    position: StateOrView, unit: Unit, start: Space, steps: int, diagonal: bool, merging: bool
) -> list[Space]:
    """Return the spaces that the unit can reach from `start` in up to `steps` steps.

    It cannot pass through a unit or an enemy's snare. With `merging`, it may end on a friend that
    it can merge with.
    """
    friends, enemies = position.units[unit.seat], position.units[1 - unit.seat]
    ways = position.board.around if diagonal else position.board.beside
    found: list[Space] = []
    edge = [start]
    while steps:
        steps -= 1
        onward = []
        for space in edge:
            for near in ways[space]:
                if near in friends:
                    if (
                        merging
                        and near not in found
                        and unit.traits.can_merge(friends[near].traits)
                    ):
                        found.append(near)
                elif near not in enemies and near not in found:
                    found.append(near)
                    if steps and not is_snare(position, unit.seat, near):
                        onward.append(near)
        edge = onward
    return found


def destinations(position: StateOrView, unit: Unit, space: Space) -> list[Space]:
    """Return the spaces that the unit on `space` can reach with its own move.

    They include those of friendly units that it can join, one riding the other.
    """
    return reachable(position, unit, space, unit.traits.steps, unit.traits.diagonal, True)


def placements(position: StateOrView, seat: Seat, card: Card) -> list[Space]:
    """Return the spaces where the seat may place the card as a unit.

    The free spaces come first (M6). Then come those of friendly units that the card may join, one
    riding the other (ruling M9).
    """
    friends, enemies = position.units[seat], position.units[1 - seat]
    free: list[Space] = []
    for rank in position.board.ranks[seat]:
        vacant = [space for space in rank if space not in friends and space not in enemies]
        if not free or card.placing == ANYWHERE:
            free += vacant
        elif card.placing == BACK:
            break
        else:
            free += [s for s in vacant if any(n in friends for n in position.board.beside[s])]
    if not free:
        return []
    foremost = depth(free[-1])
    return free + sorted(
        space
        for space, unit in friends.items()
        if card.traits.can_merge(unit.traits)
        and side_of(space) == seat
        and depth(space) >= foremost
    )


def tokens_left(position: StateOrView, seat: Seat, name: str) -> list[Kind]:
    """Return the seat's tokens of this name that are still set aside (ruling M18).

    A token is an extra unit that enters the map only when a card summons it.
    """
    own = position.factions[seat].tokens
    return [k for k in position.set_aside if k in own and position.cards[k].name == name]


def can_summon_on(position: StateOrView, space: Space) -> bool:
    """Return whether a token (an extra unit that a card summons) may be put on the space.

    The space must be free, and must not be a portal (ruling M18).
    """
    return space not in position.portals and unit_at(position, space) is None


def targets(position: StateOrView, unit: Unit, space: Space) -> list[Space]:
    """Return the spaces of the enemies that the unit could attack from `space`."""
    apart, reach = GRID_DISTANCE[space], unit.traits.range
    return [other for other in position.units[1 - unit.seat] if apart[other] <= reach]


def risks_itself(traits: Traits, space: Space, target: Space) -> bool:
    """Return whether a unit that attacks `target` from `space` is discarded unless it wins (M10).

    That is so except for a unit with the `safe` trait that attacks from two or more spaces away.
    """
    return not (traits.safe and GRID_DISTANCE[space][target] > 1)


def leaves_token(position: StateOrView, unit: Unit, space: Space) -> Kind | None:
    """Return the token (extra unit) that would replace the unit if it lost a combat on `space`.

    Return None if no token would.
    """
    if space not in position.portals:
        for effect in unit.traits.when_discarded:
            if left := tokens_left(position, unit.seat, effect.token):
                return left[0]
    return None


def would_advance(position: StateOrView, unit: Unit, space: Space, target: Space) -> bool:
    """Return whether the unit on `space` would take the space `target` by beating the enemy there.

    Only a unit with the `tramples` trait does so (ruling M21).
    """
    if not unit.traits.tramples or GRID_DISTANCE[space][target] > 1 or is_held(position, unit):
        return False
    enemy = position.units[1 - unit.seat][target]
    holds = any(effect.name == HOLD for effect in enemy.traits.when_discarded)
    return not holds and leaves_token(position, enemy, target) is None
