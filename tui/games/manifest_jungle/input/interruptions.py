"""Finds reasons to stop moving the player's units automatically, so that the player can decide.

Each reason is something that the player could count out on the map. None asks a bot or the coach
what is best, so a stop gives no help in a rated game.
"""

from collections.abc import Iterator, Sequence

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    best_attack,
    danger,
    turns_to,
    value_at_stake,
)
from engine.events import Event
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, NAMES, NOWHERE, UNREACHABLE, Space
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.reinforcements import STAND_OFF_ROUNDS, would_keep_back
from engine.games.manifest_jungle.state import Unit, View
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.games.manifest_jungle.units import can_move, destinations, targets, unit_name
from engine.setup import Seat
from engine.text import shorten
from tui.games.manifest_jungle.input.decided import is_decided
from tui.games.manifest_jungle.input.routes import (
    Orders,
    after_marching,
    blocker,
    deadly_guard,
    goal_of,
    next_step,
    without_orders,
)
from tui.games.manifest_jungle.input.threats_and_odds import (
    is_about_to_roll,
    last_chance_step,
    stopping_chance,
    threatened_spaces,
)
from tui.games.manifest_jungle.seat_view import SeatView

TIE_WARNING_ROUNDS = 10
"""The player is warned when a game without progress is this many rounds from being tied."""
_NEARLY_HOME = 3
"""A unit is nearly home when it is within this many moves of its portal."""
_DELAYS = {cards.HOLD, cards.PUSH, cards.SWAP, cards.SNARE, cards.SUMMON}
"""The effects that can keep an enemy from reaching its portal."""
_ENEMY_NEARLY_HOME = "An enemy is nearly home."
_WITHIN_REACH = "An enemy is within reach."


def has_later_choice(view: View) -> bool:
    """Return whether a later phase of this turn may let the player play a card or attack."""
    holds_card = any(view.cards[kind].when == cards.OWN_TURN for kind in view.hand)
    if view.phase == moves.MOVEMENT and holds_card:
        return True
    return view.phase != moves.COMBAT and bool(attacks(view, view.seat))


def is_stand_off(view: View) -> bool:
    """Return whether another round or two without progress would bring reinforcements."""
    return view.reinforcements and quiet_rounds(view) >= STAND_OFF_ROUNDS - 1


def at_new_turn(view: View, orders: Orders, start: View, news: Sequence[Event]) -> Iterator[str]:
    """Yield a sentence for each reason to stop as one of the player's turns begins.

    `start` is the position in which the march began, and `news` is all that has happened since.
    """
    friends, theirs = view.units[view.seat], view.portals[1 - view.seat]
    if is_decided(view):
        yield "The game is decided."
    if view.may_roll:
        yield "You are on your portal."
    drawn = (e.facts["card"] for e in news if e.kind == "draw" and "card" in e.facts)
    if any(view.cards[kind].type != cards.ACTION for kind in drawn):
        yield "You drew a field card."
    yield from in_move_phase(view, orders, True)
    if theirs not in friends and _turns_home(start, 1 - view.seat) > _NEARLY_HOME:
        yield from [_ENEMY_NEARLY_HOME] * (_turns_home(view, 1 - view.seat) <= _NEARLY_HOME)
    if any(e.kind in ("attack", "play") and e.facts["seat"] != view.seat for e in news):
        yield "The march halts."
    was_at = {unit.id: at for at, unit in start.units[view.seat].items()}
    for at, unit in friends.items():
        if goal_of(orders, unit, at) != NOWHERE or at in view.portals:
            continue
        if unit.id in start.moved:  # The player is steering this unit, and may want to go on.
            yield "A unit has no destination."
        elif was_at.get(unit.id) != at:
            yield "A unit has arrived."
    yield from _blocked_way(view, orders)
    if _merges(view) - _merges(start):
        yield "Two units can merge."
    is_bound = any(
        can_move(view, u) and goal_of(orders, u, at) != NOWHERE for at, u in friends.items()
    )
    if is_bound and next_step(view, orders) is None:
        yield "Nobody can march any further."
    if quiet_rounds(start) < QUIET_ROUNDS - TIE_WARNING_ROUNDS <= quiet_rounds(view):
        yield "The game is heading for a tie."
    if is_stand_off(view):
        yield "A stand-off brings them reinforcements."


def in_move_phase(view: View, orders: Orders, is_wary: bool) -> Iterator[str]:
    """Yield a sentence for each reason not to make the coming move phase's moves for the player.

    Unless `is_wary`, the player has asked for this turn's steps whatever the enemy may do.
    """
    friends = view.units[view.seat]
    if last_chance_step(view):
        yield roll_warning(view)
    if any(_can_aim_ability(view, unit, at) for at, unit in friends.items()):
        yield "An ability is ready."
    if without_orders(view, orders):
        yield "A unit has no orders."
    if warning := portal_left_empty(view, orders):
        yield warning
    if not is_wary:
        return
    after = after_marching(view, orders)
    if any(_can_reach_enemy(view, unit, at) for at, unit in friends.items()):
        yield _WITHIN_REACH
    if _is_exposed(after):
        yield "An enemy is near."
    theirs = _turns_home(view, 1 - view.seat)
    if theirs <= _NEARLY_HOME and (
        any(view.cards[kind].type != cards.ACTION for kind in view.hand)
        or 0 < _turns_to_guard(view) <= theirs + 2
    ):
        yield _ENEMY_NEARLY_HOME
    yield from _last_chance_to_guard(view, after)


def _last_chance_to_guard(view: View, after: View) -> Iterator[str]:
    """Yield a warning if the enemy leads the race, and after the march no guard could stop them."""
    theirs = _turns_home(view, 1 - view.seat)
    is_behind = theirs < _turns_home(view, view.seat)
    if is_behind and _turns_to_guard(view) <= theirs <= _turns_to_guard(after):
        if view.portals[1 - view.seat] in view.units[view.seat]:
            yield "Marching would leave their portal open."
        else:
            yield "Last chance to block their portal."


def roll_warning(view: View) -> str:
    """Return the warning, in the player's turn, that an enemy is about to roll, or ""."""
    if view.active != view.seat or not is_about_to_roll(view, view.portals[1 - view.seat]):
        return ""
    if last_chance_step(view):
        return "They roll for home next turn, but you can move and attack."
    if view.phase == moves.MOVEMENT and stopping_chance(view):
        return "They roll for home next turn, but you can attack."
    return "They roll for home next turn."


def cost_of_going_on(seat_view: SeatView) -> str:
    """Return a sentence on a grave cost of leaving this phase with no more moves, or ""."""
    view = seat_view.view
    if view.phase == moves.PLACING and would_keep_back(view, list(view.hand)):
        return "If you keep a unit in hand, they get reinforcements."
    is_late = view.phase in (moves.ACTIONS, moves.COMBAT)
    if (
        last_chance_step(view)
        or (is_late and stopping_chance(view))
        or any(dashes_at_roller(view, move) for move in seat_view.moves)
    ):
        return "They roll for home next turn, and you would pass up a chance to stop it."
    return ""


def dashes_at_roller(view: View, move: Move) -> bool:
    """Return whether the move is a card's dash into range of an enemy that is about to roll."""
    if move.verb != moves.PLAY or view.cards[move.card].effect != cards.DASH:
        return False
    unit, goal = view.units[view.seat][move.target], view.portals[1 - view.seat]
    return is_about_to_roll(view, goal) and goal in targets(view, unit, move.to)


def before_marching(view: View, orders: Orders) -> Iterator[str]:
    """Yield a sentence for each warning that stands for as long as Enter would march the units."""
    if view.phase != moves.MOVEMENT:
        return
    friends = view.units[view.seat]
    homeward = {unit.id: view.portals[view.seat] for unit in without_orders(view, orders)}
    if warning := portal_left_empty(view, {**orders, **homeward}):
        yield warning
    if not view.moved:
        yield from _last_chance_to_guard(view, after_marching(view, {**orders, **homeward}))
    if any(can_move(view, u) and _can_reach_enemy(view, u, at) for at, u in friends.items()):
        yield _WITHIN_REACH
    yield from _blocked_way(view, {**orders, **homeward})


def portal_left_empty(view: View, orders: Orders) -> str:
    """Return a sentence on a unit that could step onto the portal, if no march would, or ""."""
    home = view.portals[view.seat]
    if view.phase != moves.MOVEMENT or home in view.units[view.seat]:
        return ""
    for at, unit in view.units[view.seat].items():
        can_step = can_move(view, unit) and home in destinations(view, unit, at)
        if can_step and home not in after_marching(view, orders).units[view.seat]:
            return f"{shorten(unit_name(view, unit), 22)} can step onto your portal."
    return ""


def _blocked_way(view: View, orders: Orders) -> Iterator[str]:
    """Yield a sentence that names each unit, friend or enemy, that bars a march."""
    if (space := blocker(view, orders)) is not None:
        name = shorten(unit_name(view, view.units[view.seat][space]), 22)
        yield f"{name} on {NAMES[space]} blocks the way."
    if (space := deadly_guard(view, orders)) is not None:
        name = shorten(unit_name(view, view.units[1 - view.seat][space]), 22)
        yield f"No march stops near {name} on {NAMES[space]}."


def after_move_phase(seat_view: SeatView, start: View) -> Iterator[str]:
    """Yield a sentence for each reason to stop in the action phase or the combat phase.

    `start` is the position in which the march began.
    """
    view = seat_view.view
    plays = [move for move in seat_view.moves if move.verb == moves.PLAY]
    if (plays or view.phase == moves.COMBAT) and attacks(view, view.seat):
        yield "An enemy is in range."
    if plays and view.portals[view.seat] in view.units[view.seat]:
        yield "You are on your portal."
    for move in plays:
        yield from _uses_of_card(view, move, is_new=move.card not in start.hand)
    if plays and _is_in_danger(view):
        yield "An enemy is near."


def _uses_of_card(view: View, move: Move, is_new: bool) -> Iterator[str]:
    """Yield a sentence for each thing that the play of a card could do outside a fight."""
    card, friends, home = view.cards[move.card], view.units[view.seat], view.portals[view.seat]
    effects = {card.effect, card.then.name if card.then else ""}
    theirs = _turns_home(view, 1 - view.seat)
    if (effects & _DELAYS and theirs <= _NEARLY_HOME) or (cards.JINX in effects and theirs == 0):
        yield _ENEMY_NEARLY_HOME
    if card.effect == cards.DASH:
        unit = friends[move.target]
        if turns_to(view, unit, move.to, home) <= 1:
            yield "A card can speed you to your portal."
        boost = card.then.amount if card.then else 0
        if dashes_at_roller(view, move) or best_attack(view, unit, move.to, NORMAL, boost) > 0:
            yield "A card can bring an enemy into range."
    if card.effect == cards.PUSH and move.target == home and _turns_home(view, view.seat) == 1:
        yield "A card can push an enemy off your portal."
    if card.effect == cards.SUMMON and (is_new or _turns_home(view, view.seat) <= _NEARLY_HOME):
        yield "A card can summon a unit."


def has_choice(view: View, space: Space) -> bool:
    """Return whether the player's unit on the space could do more this turn than walk."""
    unit = view.units[view.seat][space]
    return _can_aim_ability(view, unit, space) or _can_reach_enemy(view, unit, space)


def _can_aim_ability(view: View, unit: Unit, space: Space) -> bool:
    """Return whether the unit has an ability for use on enemies, and one is within its reach."""
    return can_move(view, unit) and any(
        GRID_DISTANCE[space][there] <= card.reach
        for card in (view.cards[kind] for kind in unit.cards)
        if card.effect and cards.EFFECT_USAGE[card.effect].aim == cards.ENEMY
        for there in view.units[1 - view.seat]
    )


def _can_reach_enemy(view: View, unit: Unit, space: Space) -> bool:
    """Return whether the unit could attack this turn, from where it stands or after moving."""
    stands = [space, *(destinations(view, unit, space) if can_move(view, unit) else ())]
    return any(targets(view, unit, stand) for stand in stands)


def _is_exposed(view: View) -> bool:
    """Return whether an enemy could attack one of the player's units on its next turn."""
    return not threatened_spaces(view).isdisjoint(view.units[view.seat])


def _is_in_danger(view: View) -> bool:
    """Return whether an enemy could make an attack next turn that gains more than it risks."""
    friends = view.units[view.seat]
    return any(
        danger(view, friends[at], at, value_at_stake(view, friends[at], at)) > 0
        for at in threatened_spaces(view).intersection(friends)
    )


def _merges(view: View) -> set[frozenset[int]]:
    """Return the ids of each pair of the player's units that one move could merge."""
    friends = view.units[view.seat]
    return {
        frozenset((unit.id, friends[to].id))
        for at, unit in friends.items()
        for to in destinations(view, unit, at)
        if to in friends
    }


def _turns_home(view: View, seat: Seat) -> int:
    """Return the fewest moves in which one of the seat's units could reach its portal."""
    return _fewest_turns(view, seat, view.portals[seat])


def _turns_to_guard(view: View) -> int:
    """Return the fewest moves in which one of the player's units could block the enemy's portal."""
    return _fewest_turns(view, view.seat, view.portals[1 - view.seat])


def _fewest_turns(view: View, seat: Seat, goal: Space) -> int:
    turns = (turns_to(view, unit, at, goal) for at, unit in view.units[seat].items())
    return min(turns, default=UNREACHABLE)
