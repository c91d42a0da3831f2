"""Matches of several rounds, in which the first player to win a given number takes the match.

Jungle Brawl calls each of its rounds a game.
"""

from functools import cache
from math import comb
from statistics import fmean

from engine.errors import DeckError, SetupError
from engine.fields import Fields
from engine.setup import Data, Seat

WINS_CHOICES = (1, 2, 3, 5)
"""The lengths of match that a player is offered, as the wins that take the match."""
MAX_WINS = 5


def read_wins(options: Data, usual: int) -> int:
    """Return the wins that take a match with these options, or raise `SetupError`."""
    try:
        fields = Fields({"wins": options.get("wins", usual)}, ["wins"], "the table's options")
        return fields.number("wins", 1, MAX_WINS)
    except DeckError as error:
        raise SetupError(str(error)) from None


@cache
def chance_after_round(needed: tuple[int, ...], winner: Seat, seat: Seat) -> float:
    """Return the seat's chance of taking the match if `winner` wins the present round.

    `needed` holds the wins that each seat still needs. The players are taken to be equals.
    """
    if needed[winner] <= 1:
        return float(seat == winner)
    left = [wins - (each == winner) for each, wins in enumerate(needed)]
    own = left.pop(seat)
    in_order = (own, *sorted(left))  # The order of the others does not matter, so this saves work.
    return fmean(chance_after_round(in_order, each, 0) for each in range(len(needed)))


def widening(wins: int) -> float:
    """Return how many times a duel to that many wins widens a small edge in each round.

    A player who wins 51% of rounds wins 51.5% of matches that are first to two, so that gives 1.5.
    """
    return 2 * wins * comb(2 * wins, wins) / (1 << 2 * wins)
