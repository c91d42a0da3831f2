"""The modifiers to the dice in combats and portal rolls, and the resulting odds."""

from typing import Final, NamedTuple

from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import JINX
from engine.games.manifest_jungle.state import PendingRoll, StateOrView, Unit
from engine.games.manifest_jungle.units import power, risks_itself
from engine.setup import Seat

PORTAL_ROLL: Final = 4
"""The lowest total of die and bonus with which a unit on the portal wins the game."""
_FACES: Final = range(1, 7)


class Odds(NamedTuple):
    """How many of the 36 pairs of dice make the attacker win, tie and lose a combat."""

    win: int
    tie: int
    lose: int


def _count_odds(lead: int) -> Odds:
    """Count the attacker's wins, ties and losses over all 36 pairs of dice.

    The attacker adds `lead` more to the die than the defender does.
    """
    margins = [mine + lead - theirs for mine in _FACES for theirs in _FACES]
    return Odds(sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins))


_ODDS: Final = [_count_odds(lead) for lead in range(-6, 7)]


def odds_at(lead: int) -> Odds:
    """Return the combat odds for an attacker who adds `lead` more to the die than the defender."""
    return _ODDS[0 if lead < -6 else 12 if lead > 6 else lead + 6]


def attack_strength(position: StateOrView, unit: Unit, space: Space) -> int:
    """Return what the unit adds to its die when it attacks from `space`, before any cards."""
    return power(position, unit, space) + unit.traits.attack - _jinx(position, unit.seat)


def defence_strength(position: StateOrView, unit: Unit, space: Space) -> int:
    """Return what the unit adds to its die when it is attacked on `space`, before any cards."""
    return power(position, unit, space) + unit.traits.defence - _jinx(position, unit.seat)


def strengths(position: StateOrView, attacker: Space, defender: Space) -> tuple[int, int]:
    """Return what the attacker and the defender on these spaces add to their dice, before any
    cards.
    """
    seat = 0 if attacker in position.units[0] else 1
    return (
        attack_strength(position, position.units[seat][attacker], attacker),
        defence_strength(position, position.units[1 - seat][defender], defender),
    )


def combat_odds(position: StateOrView, attacker: Space, defender: Space) -> Odds:
    """Return the odds of a combat between the units on these spaces, if no card is played."""
    mine, theirs = strengths(position, attacker, defender)
    return odds_at(mine - theirs)


def portal_bonus(position: StateOrView, unit: Unit) -> int:
    """Return what the unit adds to its die when it rolls on the portal to win, before any cards."""
    return unit.traits.homing - _jinx(position, unit.seat) - ward_against(position, unit.seat)


def ward_against(position: StateOrView, seat: Seat) -> int:
    """Return how much the opponent's charms take off the seat's portal rolls just now."""
    if not (position.charms and position.charms[1 - seat].ward):
        return 0
    general = position.factions[1 - seat].general
    is_on_map = any(general in unit.cards for unit in position.units[1 - seat].values())
    return position.charms[1 - seat].ward if is_on_map else 0


def gets_home(die: int, bonus: int) -> bool:
    """Return whether this die roll, by a unit on the portal, wins the game.

    It needs a total of 4 or more with the bonus, or a 6 on the die itself (ruling M13).
    """
    return die == 6 or die + bonus >= PORTAL_ROLL


def portal_chance(bonus: int) -> float:
    """Return the chance that a unit on the portal wins the game with its die roll plus `bonus`."""
    return max(1, min(6, 7 - PORTAL_ROLL + bonus)) / 6


def die_modifiers(position: StateOrView, pending: PendingRoll) -> tuple[int, int]:
    """Return what the attacker and the defender add to their dice, with the cards played so far.

    In a portal roll the roller counts as the attacker, and the second number is 0.
    """
    if pending.is_combat:
        mine, theirs = strengths(position, pending.attacker, pending.defender)
        return mine + pending.bonuses[0], theirs + pending.bonuses[1]
    unit = position.units[position.active][pending.attacker]
    return portal_bonus(position, unit) + pending.bonuses[0], 0


def casualties(position: StateOrView, pending: PendingRoll, margin: int) -> tuple[bool, bool]:
    """Return whether the attacker is discarded and whether the defender is.

    `margin` is the attacker's total less the defender's.
    """
    attacker = position.units[position.active][pending.attacker]
    at_risk = risks_itself(attacker.traits, pending.attacker, pending.defender)
    return at_risk and margin <= 0, margin >= 0


def winning_chance(
    position: StateOrView, pending: PendingRoll, seat: Seat, extra: int = 0
) -> float:
    """Return the seat's chance of winning a combat not yet rolled, with `extra` added to its die.

    Equal totals count as a win for an attacker that cannot be discarded.
    """
    mine, theirs = die_modifiers(position, pending)
    if seat != position.active:
        return odds_at(theirs + extra - mine).win / 36
    win, tie, _ = odds_at(mine + extra - theirs)
    return (win if casualties(position, pending, 0)[0] else win + tie) / 36


def _jinx(position: StateOrView, seat: Seat) -> int:
    """Return how much the opponent's jinx card takes off each of the seat's rolls; 0 if none."""
    return position.limits[seat].get(JINX, 0)
