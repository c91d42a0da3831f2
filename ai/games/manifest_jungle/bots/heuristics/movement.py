"""How the rule-based bot places and moves its units.

Each unit either races to its own portal, or guards the opponent's portal by standing on it.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ai.games.manifest_jungle.bots.heuristics.action_cards import ability_options
from ai.games.manifest_jungle.bots.heuristics.daft_moves import (
    abandons_block,
    idles_under_fire,
    step_daftness,
)
from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.uneven_fights import (
    is_death_trap,
    last_resort_targets,
)
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    best_attack,
    caution_factor,
    danger,
    nearness_bonus,
    new_unit,
    turns_home,
    turns_to,
    unit_value,
)
from engine.games.manifest_jungle.board import GRID_DISTANCE, NOWHERE, UNREACHABLE, Space
from engine.games.manifest_jungle.cards import ACTION, ANYWHERE, Card, Kind
from engine.games.manifest_jungle.moves import MOVE, NO_CARD, PLACE, ROLL, Move
from engine.games.manifest_jungle.state import State, Unit
from engine.games.manifest_jungle.units import can_move, destinations, is_snare, placements

_SAFE_LEAD = [5, 3, 2, 1]
"""How many turns ahead in the race to the portals the bot must be to need no guard.

A guard is a unit that blocks the portal that the opponent must reach. The list is indexed by the
unit's distance in turns from that portal. One that has already left needs a smaller lead, so that
it does not keep turning back.
"""
_LAST_MOMENT = 3
"""The turns from its goal portal at which an enemy makes a bot place its held-back cards."""


def placing_moves(state: State, style: Style) -> Iterator[Move]:
    """Yield a move that places each field card or mount in the active hand on its best space.

    A style that holds cards back keeps its fastest ones until their moment has come.
    """
    kinds, held_back = placing_order(state), []
    if style.cards_held_back:
        held_back = sorted(kinds, key=lambda kind: _running_order(state.cards[kind]))
        held_back = held_back[: style.cards_held_back]
    for kind in kinds:
        if spaces := ranked_placements(state, state.cards[kind], style):
            if kind in held_back and not _is_time_to_place(state, kind, spaces[0]):
                held_back.remove(kind)
            else:
                yield Move(PLACE, kind, to=spaces[0])


def _running_order(card: Card) -> tuple[int, bool, int]:
    """Return a key that sorts first the cards that would get to a portal soonest."""
    return -card.traits.steps, card.placing != ANYWHERE, card.traits.power


def _is_time_to_place(state: State, kind: Kind, space: Space) -> bool:
    """Return whether the active seat should now place on `space` a card that it has held back.

    It should if the new unit would reach its portal before any enemy could get back there. It also
    gives up waiting if an enemy is about to get home, or if the game has stalled.
    """
    if not state.turn:
        return False
    seat = state.active
    goal, enemies = state.portals[seat], state.units[1 - seat].items()
    turns = turns_home(state, new_unit(state, seat, kind), space)
    return (
        all(turns_to(state, enemy, at, goal) >= turns for at, enemy in enemies)
        or any(turns_home(state, enemy, at) <= _LAST_MOMENT for at, enemy in enemies)
        or caution_factor(state) < 0.5
    )


def placing_order(state: State) -> list[Kind]:
    """Return the active hand's field cards and mounts, in the order in which to place them.

    Mounts come first and then the strongest cards, so that the strongest get to ride.
    """
    cards = state.cards
    kinds = [kind for kind in state.hands[state.active] if cards[kind].type != ACTION]
    return sorted(kinds, key=lambda k: (not cards[k].traits.mounted, -cards[k].traits.power, k))


def ranked_placements(state: State, card: Card, style: Style) -> list[Space]:
    """Return the spaces where the active seat may place the card, the best first."""
    seat = state.active
    friends = state.units[seat]
    steps = state.board.distances(state.portals[1 - seat if style.camps else seat])

    def cost(space: Space) -> float:
        if space in friends:
            return steps[space] - style.merge_value * (2 + friends[space].traits.power)
        return steps[space] + 2.0 * is_snare(state, seat, space)

    return sorted(placements(state, seat, card), key=cost)


def movement_moves(state: State, style: Style) -> Iterator[Move]:
    """Yield the active seat's move phase: any portal roll, then each unit's move or ability."""
    while state.may_roll:
        yield ROLL
    guards, style = choose_guards(state, style), reckless_if_losing(state, style)
    for space in movement_order(state):
        unit = state.units[state.active][space]
        move = _best_unit_move(state, unit, space, unit.id in guards, style)
        if move is not None:
            yield move


def reckless_if_losing(state: State, style: Style) -> Style:
    """Return the style without its caution if the opponent is about to win the race to the portals.

    Otherwise return the style unchanged. The opponent is the seat whose turn it is not.
    """
    return (
        replace(style, caution=0.0, avoids_death_traps=False)
        if last_resort_targets(state)
        else style
    )


def movement_order(state: State) -> Iterator[Space]:
    """Yield the spaces of the active seat's units that can still move.

    Those nearest their portal come first, to clear the way for the others.
    """
    friends, steps = state.units[state.active], state.board.distances(state.portals[state.active])
    for _, space in sorted([(steps[space], space) for space in friends]):
        unit = friends.get(space)
        if unit is not None and can_move(state, unit):
            yield space


def choose_guards(state: State, style: Style) -> list[int]:
    """Return the ids of the active seat's units that should guard the opponent's portal.

    Slow, strong units that can get there in time are preferred.
    """
    seat = state.active
    friends, enemies = state.units[seat], state.units[1 - seat]
    if style.camps or (style.cards_held_back and placing_order(state)):
        return [unit.id for unit in friends.values()]
    if not (style.guards and friends and enemies) or caution_factor(state) < 0.5:
        return []
    theirs = min([turns_home(state, enemy, space) for space, enemy in enemies.items()])
    mine, runner = min(
        [(turns_home(state, unit, space), unit.id) for space, unit in friends.items()]
    )
    enemy_portal = state.portals[1 - seat]
    ranked = []
    for space, unit in friends.items():
        away, traits = turns_to(state, unit, space, enemy_portal), unit.traits
        needed = away <= theirs + 1 and theirs - mine < _SAFE_LEAD[min(away, 3)]
        if needed and (unit.id != runner or theirs < min(mine, 4)):
            fitness = traits.power + traits.defence - 3 * traits.steps - traits.homing - 2 * away
            ranked.append((-fitness, space))
    guard_spaces = [space for _, space in sorted(ranked)[: min(style.guards, len(enemies))]]
    return [
        friends[space].id
        for space in guard_spaces
        if not _blocks_a_racer(state, space, guard_spaces)
    ]


def _blocks_a_racer(state: State, guard_space: Space, guard_spaces: list[Space]) -> bool:
    """Return whether a unit that stays on `guard_space` blocks a friend's only way forward.

    Friends on `guard_spaces` are ignored, since they are not heading for their own portal either.
    """
    seat, beside = state.active, state.board.beside
    steps = state.board.distances(state.portals[seat])
    for space in beside[guard_space]:
        if (
            space in state.units[seat]
            and space not in guard_spaces
            and steps[space] > steps[guard_space]
        ):
            steps_forward = [near for near in beside[space] if steps[near] < steps[space]]
            if len(steps_forward) == 1:
                return True
    return False


def _best_unit_move(
    state: State, unit: Unit, space: Space, guarding: bool, style: Style
) -> Move | None:
    """Return the unit's best move or use of an ability, or None if it should stay."""
    best, best_score, staying_score = space, -1e9, 0.0
    for to, score in scored_destinations(state, unit, space, guarding, style):
        if to == space:
            staying_score = score
        if score > best_score:
            best, best_score = to, score
    if uses := ability_options(state, space, style):
        gain, use = max(uses)
        if staying_score + gain > best_score:
            return use
    return None if best == space else Move(MOVE, NO_CARD, space, NOWHERE, best)


def scored_destinations(
    state: State, unit: Unit, space: Space, guarding: bool, style: Style
) -> list[tuple[Space, float]]:
    """Return each space where the unit could end its move, with a heuristic score.

    The first is the space that it stands on. `guarding` makes the opponent's portal its goal.
    """
    seat, traits = unit.seat, unit.traits
    friends, enemies = state.units[seat], state.units[1 - seat]
    goal = state.portals[1 - seat if guarding else seat]
    steps = state.board.distances(goal, traits.diagonal)
    if style.detours and not guarding:
        around = state.board.distances_avoiding(goal, traits.diagonal, enemies)
        steps = around if around[space] < UNREACHABLE else steps
    apart, stride = GRID_DISTANCE[space], traits.steps * (1 + traits.diagonal)
    enemy_is_near = False
    for start, enemy in enemies.items():  # A loop is measurably faster than `any` on this hot path.
        if apart[start] <= stride + max(traits.range, enemy.traits.steps + enemy.traits.range):
            enemy_is_near = True
            break
    caution = style.caution * caution_factor(state) if enemy_is_near and not guarding else 0.0
    avoids_traps = style.avoids_death_traps and not guarding
    if style.daft_penalty and enemy_is_near and idles_under_fire(state, unit, space):
        avoids_traps = False  # No space is a worse trap than the one that it stands on.
    scored = []
    for to in [space, *destinations(state, unit, space)]:
        score = -style.step_value * steps[to] / traits.steps
        if not guarding:
            score += nearness_bonus((steps[to] + traits.steps - 1) // traits.steps)
        elif to == goal:
            score += style.step_value
        if style.daft_penalty:
            score -= style.daft_penalty * step_daftness(state, unit, space, to, guarding)
            score = -inf if abandons_block(state, unit, space, to) else score
        if to != space and to in friends:
            score += 0.0 if to == goal and not guarding else style.merge_value
        else:
            if enemy_is_near:
                score += best_attack(state, unit, to, style)
                if caution:
                    score -= caution * danger(state, unit, to, unit_value(unit))
                if avoids_traps and to not in (space, goal) and is_death_trap(state, unit, to):
                    score = -inf
            if to in state.affixed and is_snare(state, seat, to):
                score -= 0.6 * style.step_value / traits.steps * caution_factor(state)
        scored.append((to, score))
    return scored
