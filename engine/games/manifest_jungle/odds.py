"""What is added to a die, and the chances that follow."""

from typing import Final, NamedTuple

from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import JINX
from engine.games.manifest_jungle.state import Clash, Position, Unit
from engine.games.manifest_jungle.units import power, risks_itself
from engine.setup import Seat

PORTAL_ROLL: Final = 4
_FACES: Final = range(1, 7)


class Odds(NamedTuple):
    """The attacker's chances, out of 36."""

    win: int
    tie: int
    lose: int


def _count(lead: int) -> Odds:
    margins = [mine + lead - theirs for mine in _FACES for theirs in _FACES]
    return Odds(sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins))


_ODDS: Final = [_count(lead) for lead in range(-6, 7)]


def odds_at(lead: int) -> Odds:
    """For an attacker who adds `lead` more to the die than the defender does."""
    return _ODDS[0 if lead < -6 else 12 if lead > 6 else lead + 6]


def attack_strength(position: Position, unit: Unit, space: Space) -> int:
    return power(position, unit, space) + unit.traits.attack - _jinx(position, unit.seat)


def defence_strength(position: Position, unit: Unit, space: Space) -> int:
    return power(position, unit, space) + unit.traits.defence - _jinx(position, unit.seat)


def strengths(position: Position, attacker: Space, defender: Space) -> tuple[int, int]:
    """What each of two opposed units would add to its die, before any card is played."""
    seat = 0 if attacker in position.units[0] else 1
    return (
        attack_strength(position, position.units[seat][attacker], attacker),
        defence_strength(position, position.units[1 - seat][defender], defender),
    )


def combat_odds(position: Position, attacker: Space, defender: Space) -> Odds:
    mine, theirs = strengths(position, attacker, defender)
    return odds_at(mine - theirs)


def portal_bonus(position: Position, unit: Unit) -> int:
    return unit.traits.homing - _jinx(position, unit.seat)


def gets_home(die: int, bonus: int) -> bool:
    """M13: 4 or more, and a natural 6 whatever is taken off it."""
    return die == 6 or die + bonus >= PORTAL_ROLL


def portal_chance(bonus: int) -> float:
    return max(1, min(6, 7 - PORTAL_ROLL + bonus)) / 6


def additions(position: Position, clash: Clash) -> tuple[int, int]:
    """What each side of a pending clash adds to its die, with the cards played so far."""
    if clash.is_combat:
        mine, theirs = strengths(position, clash.attacker, clash.defender)
        return mine + clash.bonuses[0], theirs + clash.bonuses[1]
    unit = position.units[position.active][clash.attacker]
    return portal_bonus(position, unit) + clash.bonuses[0], 0


def casualties(position: Position, clash: Clash, margin: int) -> tuple[bool, bool]:
    """Whether the attacker and the defender are discarded, if the attacker leads by `margin`."""
    attacker = position.units[position.active][clash.attacker]
    at_risk = risks_itself(attacker.traits, clash.attacker, clash.defender)
    return at_risk and margin <= 0, margin >= 0


def winning_odds(position: Position, clash: Clash, seat: Seat, extra: int = 0) -> float:
    """Before the dice, the chance that the seat wins the combat if it adds `extra` more.

    Level totals are a win for an attacker that is safe.
    """
    mine, theirs = additions(position, clash)
    if seat != position.active:
        return odds_at(theirs + extra - mine).win / 36
    win, tie, _ = odds_at(mine + extra - theirs)
    return (win if casualties(position, clash, 0)[0] else win + tie) / 36


def _jinx(position: Position, seat: Seat) -> int:
    return position.limits[seat].get(JINX, 0)
