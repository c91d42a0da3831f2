"""Questions about units, for the rules, the bots and the screens alike."""

from engine.games.manifest_jungle.board import APART, Space, depth, side_of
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
from engine.games.manifest_jungle.state import Position, Unit
from engine.setup import Seat


def unit_at(position: Position, space: Space) -> Unit | None:
    return position.units[0].get(space) or position.units[1].get(space)


def unit_name(position: Position, unit: Unit) -> str:
    """`Scout`, or `Scout and Recruit on Pony`."""
    first, *riders = (position.cards[kind].name for kind in unit.cards)
    return f"{' and '.join(riders)} on {first}" if riders else first


def power(position: Position, unit: Unit, space: Space) -> int:
    """Its present power if it stands on `space`. Modifiers add up, past 6 too (M12)."""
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


def is_held(position: Position, unit: Unit) -> bool:
    return unit.held_until >= position.turn > 0


def can_move(position: Position, unit: Unit) -> bool:
    """A unit moves once a turn, unless it is held (M8)."""
    return unit.held_until < position.turn and unit.id not in position.moved


def is_snare(position: Position, seat: Seat, space: Space) -> bool:
    """Whether the space would catch a unit of that seat."""
    affixed = position.affixed.get(space)
    if affixed is None:
        return False
    return affixed.seat != seat and position.cards[affixed.card].effect == SNARE


def reachable(
    position: Position, unit: Unit, start: Space, steps: int, diagonal: bool, merging: bool
) -> list[Space]:
    """Where up to `steps` can take a unit: never through another, nor onto one but to merge."""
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


def destinations(position: Position, unit: Unit, space: Space) -> list[Space]:
    """Where its own move can take it (M8, M9)."""
    return reachable(position, unit, space, unit.traits.steps, unit.traits.diagonal, True)


def placements(position: Position, seat: Seat, card: Card) -> list[Space]:
    """The free spaces where a card may be placed (M6), then the units that it may join (M9)."""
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


def tokens_left(position: Position, seat: Seat, name: str) -> list[Kind]:
    """The seat's tokens of that name that are still set aside (M18)."""
    own = position.factions[seat].tokens
    return [k for k in position.set_aside if k in own and position.cards[k].name == name]


def can_summon_on(position: Position, space: Space) -> bool:
    """M18: a token arrives on a free space, and never on a portal."""
    return space not in position.portals and unit_at(position, space) is None


def targets(position: Position, unit: Unit, space: Space) -> list[Space]:
    """The enemies in its range."""
    apart, reach = APART[space], unit.traits.range
    return [other for other in position.units[1 - unit.seat] if apart[other] <= reach]


def risks_itself(traits: Traits, space: Space, target: Space) -> bool:
    """M10: an attacker that does not win is discarded, unless its card says otherwise."""
    return not (traits.safe and APART[space][target] > 1)


def leaves_token(position: Position, unit: Unit, space: Space) -> Kind | None:
    """The token that would take the unit's place if it were discarded there (M19)."""
    if space not in position.portals:
        for effect in unit.traits.when_discarded:
            if left := tokens_left(position, unit.seat, effect.token):
                return left[0]
    return None


def would_advance(position: Position, unit: Unit, space: Space, target: Space) -> bool:
    """Whether the unit tramples on to `target` if it attacks the enemy there and wins (M21)."""
    if not unit.traits.tramples or APART[space][target] > 1 or is_held(position, unit):
        return False
    enemy = position.units[1 - unit.seat][target]
    holds = any(effect.name == HOLD for effect in enemy.traits.when_discarded)
    return not holds and leaves_token(position, enemy, target) is None
