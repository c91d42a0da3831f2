"""Who wins a Base, a round and the match."""

from collections.abc import Sequence

from engine.game import Outcome
from engine.games.brawl.state import SEATS, Base, Result, Terms, rounds_won
from engine.setup import Seat


def leader(terms: Terms, base: Base) -> Seat | None:
    """Who would win the Base now. Hits score for the side that they lie on (B4)."""
    first, second = base.sides
    if first.hits != second.hits:
        return int(second.hits > first.hits)
    return base.card.owner if terms.colours else None  # C8


def standing(terms: Terms, bases: Sequence[Base]) -> Result:
    """The round's result if it ended now. Equal Bases go to the most Hits in all (B10)."""
    won, hits = [0, 0], [0, 0]
    for base in bases:
        hits[0] += base.sides[0].hits
        hits[1] += base.sides[1].hits
        if (seat := leader(terms, base)) is not None:
            won[seat] += 1
    lead = won[0] - won[1] or hits[0] - hits[1]
    return Result(int(lead < 0) if lead else None, (won[0], won[1]), (hits[0], hits[1]))


def match_outcome(terms: Terms, results: tuple[Result, ...]) -> Outcome | None:
    """B10."""
    score = rounds_won(results)
    most, fewest = max(score), min(score)
    if most < terms.wins and len(results) < terms.rounds:
        return None
    winners = tuple(seat for seat in SEATS if score[seat] == most)
    verb = "drawn" if most == fewest else "won"
    if terms.rounds == 1:
        return Outcome(winners, f"The round was {verb} {margin(results[0])}.")
    return Outcome(winners, f"The match was {verb} {most}-{fewest} in rounds.")


def margin(result: Result) -> str:
    """`3-2 on Bases`, the winner's figure first."""
    bases, hits = ("{}-{}".format(*sorted(n, reverse=True)) for n in (result.bases, result.hits))
    tied = result.bases[0] == result.bases[1]
    return f"{bases} on Bases and {hits} on Hits" if tied else f"{bases} on Bases"
