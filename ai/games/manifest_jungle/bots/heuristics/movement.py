"""The rule-based bot's place and move phases: who races, who guards, and where each steps."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from ai.games.manifest_jungle.bots.heuristics.action_cards import use_options
from ai.games.manifest_jungle.bots.heuristics.long_odds import is_death_trap, last_hopes
from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    best_attack,
    danger,
    pressure,
    turns_home,
    turns_to,
    wariness,
    worth,
)
from engine.games.manifest_jungle.board import APART, FAR, NOWHERE, Space
from engine.games.manifest_jungle.cards import ACTION, Card, Kind
from engine.games.manifest_jungle.moves import MOVE, NO_CARD, PLACE, ROLL, Move
from engine.games.manifest_jungle.state import Position, State, Unit
from engine.games.manifest_jungle.units import can_move, destinations, is_snare, placements

_SAFE_LEAD = [5, 3, 2, 1]
"""The lead in the race, in turns, at which a unit need not guard, by how far it is from its post.
One that has set off needs less, or it would walk to and fro."""
_NEAR = 9
"""The turns from home within which an enemy is coming, and not merely guarding."""


def placing_moves(state: State, style: Style) -> Iterator[Move]:
    for kind in placing_order(state):
        if spaces := ranked_placements(state, state.cards[kind], style):
            yield Move(PLACE, kind, to=spaces[0])


def placing_order(state: State) -> list[Kind]:
    """Every field card: mounts first, then the strongest, so that those get the rides."""
    cards = state.cards
    kinds = [kind for kind in state.hands[state.active] if cards[kind].type != ACTION]
    kinds.sort(key=lambda kind: (not cards[kind].traits.mounted, -cards[kind].traits.power, kind))
    return kinds


def ranked_placements(state: State, card: Card, style: Style) -> list[Space]:
    """Where the card may be placed, the best space first."""
    seat = state.active
    friends = state.units[seat]
    steps = state.board.distances(state.portals[1 - seat if style.camps else seat])

    def cost(space: Space) -> float:
        if space in friends:
            return steps[space] - style.merging * (2 + friends[space].traits.power)
        return steps[space] + 2.0 * is_snare(state, seat, space)

    return sorted(placements(state, seat, card), key=cost)


def marching_moves(state: State, style: Style) -> Iterator[Move]:
    if state.may_roll:
        yield ROLL
    guards, style = choose_guards(state, style), emboldened(state, style)
    for space in marching_order(state):
        unit = state.units[state.active][space]
        move = _order(state, unit, space, unit.id in guards, style)
        if move is not None:
            yield move


def emboldened(state: State, style: Style) -> Style:
    """A side that will otherwise lose has no use for caution."""
    return replace(style, caution=0.0, shuns_traps=False) if last_hopes(state) else style


def marching_order(state: State) -> Iterator[Space]:
    """The units that can still move. Those nearest the portal go first, to clear the way."""
    friends, steps = state.units[state.active], state.board.distances(state.portals[state.active])
    for _, space in sorted([(steps[space], space) for space in friends]):
        unit = friends.get(space)
        if unit is not None and can_move(state, unit):
            yield space


def choose_guards(state: State, style: Style) -> list[int]:
    """The ids of the units to keep home: slow, strong, and able to be there in time."""
    seat = state.active
    friends, enemies = state.units[seat], state.units[1 - seat]
    if style.camps:
        return [unit.id for unit in friends.values()]
    if not (style.guards and friends and enemies) or wariness(state) < 0.5:
        return []
    theirs = min([turns_home(state, enemy, space) for space, enemy in enemies.items()])
    mine, runner = min(
        [(turns_home(state, unit, space), unit.id) for space, unit in friends.items()]
    )
    home = state.portals[1 - seat]
    ranked = []
    for space, unit in friends.items():
        away, traits = turns_to(state, unit, space, home), unit.traits
        needed = away <= theirs + 1 and theirs - mine < _SAFE_LEAD[min(away, 3)]
        if needed and (unit.id != runner or theirs < min(mine, 4)):
            fitness = traits.power + traits.defence - 3 * traits.steps - traits.homing - 2 * away
            ranked.append((-fitness, space))
    posts = [space for _, space in sorted(ranked)[: min(style.guards, len(enemies))]]
    return [friends[space].id for space in posts if not _blocks_a_racer(state, space, posts)]


def _blocks_a_racer(state: State, post: Space, posts: list[Space]) -> bool:
    """Whether a guard there is in the only way of a racer, and so must march on ahead of it."""
    seat, beside = state.active, state.board.beside
    steps = state.board.distances(state.portals[seat])
    for space in beside[post]:
        if space in state.units[seat] and space not in posts and steps[space] > steps[post]:
            ways_on = [near for near in beside[space] if steps[near] < steps[space]]
            if len(ways_on) == 1:
                return True
    return False


def _order(state: State, unit: Unit, space: Space, guarding: bool, style: Style) -> Move | None:
    """The unit's best move or ability; None to stay."""
    best, best_score, staying = space, -1e9, 0.0
    for to, score in options(state, unit, space, guarding, style):
        if to == space:
            staying = score
        if score > best_score:
            best, best_score = to, score
    if uses := use_options(state, space, style):
        gain, use = max(uses)
        if staying + gain > best_score:
            return use
    return None if best == space else Move(MOVE, NO_CARD, space, NOWHERE, best)


def wavering(position: Position, unit: Unit, space: Space, to: Space) -> int:
    """How many times running the unit would have turned round with that step.

    A return to the march or to its post does not count, nor does a first one after a pause.
    """
    footprint, post = position.footprints.get(unit.id), position.portals[1 - unit.seat]
    if footprint is None or footprint.space != to or to == space:
        return 0
    steps = position.board.distances(position.portals[unit.seat])
    if space != post and steps[to] < steps[space]:
        return 0
    has_paused = footprint.turn < position.turn - 2
    return 0 if to == post or (has_paused and not footprint.returns) else 1 + footprint.returns


def deserts(position: Position, unit: Unit, space: Space, to: Space) -> bool:
    """Whether a side's last unit leaves the portal that it blocks, for a race that it must lose."""
    seat = unit.seat
    if space != position.portals[1 - seat] or to == space or len(position.units[seat]) > 1:
        return False
    turns = [turns_home(position, foe, at) for at, foe in position.units[1 - seat].items()]
    return bool(turns) and min(turns) < min(_NEAR, turns_home(position, unit, space))


def options(
    state: State, unit: Unit, space: Space, guarding: bool, style: Style
) -> list[tuple[Space, float]]:
    """Where the unit could end its move, staying first, and how good each is."""
    seat, traits = unit.seat, unit.traits
    friends, enemies = state.units[seat], state.units[1 - seat]
    goal = state.portals[1 - seat if guarding else seat]
    steps = state.board.distances(goal, traits.diagonal)
    if style.detours and not guarding:
        around = state.board.detours(goal, traits.diagonal, enemies)
        steps = around if around[space] < FAR else steps
    apart, stride = APART[space], traits.steps * (1 + traits.diagonal)
    engaged = False
    for start, enemy in enemies.items():
        if apart[start] <= stride + max(traits.range, enemy.traits.steps + enemy.traits.range):
            engaged = True
            break
    caution = style.caution * wariness(state) if engaged and not guarding else 0.0
    wary = style.shuns_traps and not guarding
    scored = []
    for to in [space, *destinations(state, unit, space)]:
        score = -style.pace * steps[to] / traits.steps
        if not guarding:
            score += pressure((steps[to] + traits.steps - 1) // traits.steps)
        elif to == goal:
            score += style.pace
        if style.steadiness:
            score -= style.steadiness * wavering(state, unit, space, to)
            score = -inf if deserts(state, unit, space, to) else score
        if to != space and to in friends:
            score += 0.0 if to == goal and not guarding else style.merging
        else:
            if engaged:
                score += best_attack(state, unit, to, style)
                if caution:
                    score -= caution * danger(state, unit, to, worth(unit))
                if wary and to not in (space, goal) and is_death_trap(state, unit, to):
                    score = -inf
            if to in state.affixed and is_snare(state, seat, to):
                score -= 0.6 * style.pace / traits.steps * wariness(state)
        scored.append((to, score))
    return scored
