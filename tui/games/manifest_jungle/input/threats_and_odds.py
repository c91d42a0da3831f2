"""Works out where enemies can attack next turn, and the odds of the player's own attacks.

A player could count all of this out from the map. It ignores any cards that the enemy might play.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.heuristics.unit_values import attack_gain
from engine.games.manifest_jungle import cards, movement
from engine.games.manifest_jungle.board import GRID_DISTANCE, Space
from engine.games.manifest_jungle.effects import legal_targets
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import PLACE, Move
from engine.games.manifest_jungle.odds import odds_at, strengths, winning_chance
from engine.games.manifest_jungle.state import PendingRoll, State, Unit, View, known_state, view_of
from engine.games.manifest_jungle.units import destinations, risks_itself, tokens_left
from engine.setup import Seat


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


def attack_cards(view: View) -> list[cards.Card]:
    """Return the cards in the player's hand that could help an attack, before or after the dice."""
    hand = () if cards.SILENCE in view.limits[view.seat] else view.hand
    helpful = (cards.STRIKE, cards.ADD, cards.REROLL)
    return [view.cards[kind] for kind in hand if view.cards[kind].effect in helpful]


def is_last_chance(view: View, attack: Move) -> bool:
    """Return whether the attack, with the player's cards, could stop an enemy's portal roll."""
    mine, theirs = strengths(view, attack.unit, attack.target)
    odds = odds_at(mine + sum(card.amount for card in attack_cards(view)) - theirs)
    return is_about_to_roll(view, attack.target) and odds.win + odds.tie > 0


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
    state = known_state(view)
    movement.move(state, view.seat, start, to, None)
    return to in threatened_spaces(view_of(state, view.seat))
