"""Works out where enemies can attack next turn, and the odds of the player's own attacks.

A player could count all of this out from the map. It ignores any cards that the enemy might play.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.heuristics.unit_values import attack_gain
from engine.games.manifest_jungle import cards, movement
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.effects import legal_targets
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import ATTACK, MOVE, MOVEMENT, PLACE, Move
from engine.games.manifest_jungle.odds import odds_at, strengths, winning_chance
from engine.games.manifest_jungle.state import PendingRoll, State, Unit, View, known_state, view_of
from engine.games.manifest_jungle.units import (
    can_move,
    destinations,
    risks_itself,
    targets,
    tokens_left,
)
from engine.setup import Seat
from tui.games.manifest_jungle.input.attack_cards import helps_for


class EnemyReach(NamedTuple):
    """The spaces that an enemy can move to on its next turn, and those that it can then attack."""

    steps: set[Space]
    strikes: set[Space]


def enemy_reach(view: View, start: Space) -> EnemyReach:
    """Return where the enemy unit on `start` can move and attack on its next turn.

    Other enemy units block its way only if an effect stops them from moving, since otherwise they
    could move first.
    """
    seat, state = 1 - view.seat, known_state(view)
    turn, enemy = view.turn + 1 + (view.active == seat), view.units[seat][start]
    state.units[seat] = {
        space: unit
        for space, unit in view.units[seat].items()
        if space == start or unit.held_until >= turn
    }
    steps = set(destinations(state, enemy, start) if enemy.held_until < turn else ())
    if cards.TRUCE in view.limits[seat] and view.active != seat:
        return EnemyReach(steps, set())
    stands = [(stand, enemy.traits.range) for stand in (start, *steps)]
    if enemy.held_until < turn:
        stands += _stands_by_ability(state, seat, start)
    strikes = {
        space
        for space in view.board.spaces - {start}
        if any(0 < GRID_DISTANCE[stand][space] <= reach for stand, reach in stands)
    }
    return EnemyReach(steps, strikes)


def _stands_by_ability(state: State, seat: Seat, start: Space) -> Iterator[tuple[Space, int]]:
    """Yield the space and range of each attack that the unit on `start` can make by an ability.

    A unit that swaps attacks from its new space, and a token can attack as soon as it is summoned.
    """
    unit = state.units[seat][start]
    for card in (state.cards[kind] for kind in unit.cards):
        if card.effect in (cards.SWAP, cards.SUMMON):
            for space, _ in legal_targets(state, seat, card, start):
                if card.effect == cards.SWAP:
                    yield space, unit.traits.range
                else:
                    yield space, state.cards[tokens_left(state, seat, card.token)[0]].traits.range


def threatened_spaces(view: View) -> set[Space]:
    """Return every space that some enemy unit could attack on its next turn."""
    enemies = view.units[1 - view.seat]
    return {space for start in enemies for space in enemy_reach(view, start).strikes} - set(enemies)


def attack_odds_after(view: View, start: Space, to: Space) -> dict[Space, float]:
    """Return the chance of beating each enemy that a unit could attack after moving to `to`.

    The unit is the player's, and is now on `start`. The result is keyed by the enemy's space.
    """
    state = known_state(view)
    if to != start:
        movement.move(state, view.seat, start, to, None)
    return {
        attack.target: winning_chance(state, PendingRoll(to, attack.target, view.seat), view.seat)
        for attack in attacks(state, view.seat)
        if attack.unit == to
    }


def gain_of(view: View, attack: Move) -> float:
    """Return what the attack stands to destroy less what it stands to lose, weighed by the odds.

    A unit is worth more for its power, speed and range, and for being near its portal.
    """
    unit = view.units[view.seat][attack.unit]
    return attack_gain(view, unit, attack.unit, attack.target, NORMAL)


def is_free_shot(view: View, attack: Move) -> bool:
    """Return whether the attacker survives the attack whatever the dice show."""
    return not risks_itself(view.units[view.seat][attack.unit].traits, attack.unit, attack.target)


def is_about_to_roll(view: View, space: Space) -> bool:
    """Return whether the space holds an enemy that can roll for the game on its next turn."""
    enemy = view.units[1 - view.seat].get(space)
    return bool(enemy and space == view.portals[1 - view.seat] and enemy.held_until <= view.turn)


def success_chance(view: View, attack: Move, extra: int = 0) -> float:
    """Return the chance that the attack does its job, with `extra` added to the player's die.

    That is to win. Against an enemy that is about to roll, it is enough that both units fall.
    """
    if not is_about_to_roll(view, attack.target):
        pending = PendingRoll(attack.unit, attack.target, view.seat)
        return winning_chance(view, pending, view.seat, extra)
    mine, theirs = strengths(view, attack.unit, attack.target)
    win, tie, _ = odds_at(mine + extra - theirs)
    return (win + tie) / 36


def fewest_cards(view: View, attack: Move) -> tuple[list[cards.Card], float]:
    """Return the fewest cards that give the attack its best chance of success, and that chance."""
    helps = helps_for(view, attack)
    leads = list(accumulate((each.lead for each in helps), initial=0))
    chances = [success_chance(view, attack, lead) for lead in leads]
    return [each.card for each in helps[: chances.index(chances[-1])]], chances[-1]


def is_last_chance(view: View, attack: Move) -> bool:
    """Return whether the attack, with the player's cards, could stop an enemy's portal roll."""
    return is_about_to_roll(view, attack.target) and fewest_cards(view, attack)[1] > 0


def stopping_chance(view: View) -> float:
    """Return the best chance that one attack, with the player's cards, stops an enemy's roll."""
    goal = view.portals[1 - view.seat]
    if not is_about_to_roll(view, goal):
        return 0
    on_roller = (attack for attack in attacks(view, view.seat) if attack.target == goal)
    return max((fewest_cards(view, attack)[1] for attack in on_roller), default=0)


def last_chance_step(view: View) -> Move | None:
    """Return the best move that brings one more unit into range of an enemy that is about to roll.

    Return None if no such unit could stop the roll. None is merged, or taken off its own portal.
    """
    goal, friends = view.portals[1 - view.seat], view.units[view.seat]
    if view.phase != MOVEMENT or not is_about_to_roll(view, goal):
        return None
    ranked = []
    for at, unit in friends.items():
        if not can_move(view, unit) or at in view.portals or goal in targets(view, unit, at):
            continue
        for to in set(destinations(view, unit, at)).difference(friends):
            after, attack = view_after(view, at, to), Move(ATTACK, unit=to, target=goal)
            if attack in attacks(after, view.seat) and is_last_chance(after, attack):
                # A shot from afar leaves the spaces beside the enemy for other units.
                rank = success_chance(after, attack), GRID_DISTANCE[to][goal]
                ranked.append((rank, Move(MOVE, unit=at, to=to)))
    return max(ranked)[1] if ranked else None


def ranked_attacks(view: View) -> list[Move]:
    """Return the player's attacks, the best first.

    One that could stop a portal roll comes first. Then a free shot that can hit comes before any
    other, as it may make a risky attack needless.
    """

    def rank(attack: Move) -> tuple[bool, bool, float]:
        gain = gain_of(view, attack)
        return is_last_chance(view, attack), gain > 0 and is_free_shot(view, attack), gain

    return sorted(attacks(view, view.seat), key=rank, reverse=True)


def unit_after(view: View, move: Move) -> Unit:
    """Return the unit that would stand on the move's last space, after a placing or a step."""
    state = known_state(view)
    if move.verb == PLACE:
        movement.place(state, view.seat, move.card, move.to, None)
    else:
        movement.move(state, view.seat, move.unit, move.to, None)
    return state.units[view.seat][move.to]


def is_exposed(view: View, start: Space, to: Space) -> bool:
    """Return whether an enemy could attack the player's unit if it moved from `start` to `to`."""
    return to in threatened_spaces(view_after(view, start, to))


def view_after(view: View, start: Space, to: Space) -> View:
    """Return the position once the player's unit has moved from `start` to `to`."""
    state = known_state(view)
    movement.move(state, view.seat, start, to, None)
    return view_of(state, view.seat)
