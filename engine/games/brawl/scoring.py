"""Decides who wins a Base, a round and the match."""

from collections.abc import Sequence

from engine.game import Outcome
from engine.games.brawl.state import SEATS, Base, MatchRules, RoundResult, rounds_won
from engine.setup import Seat


def leader(rules: MatchRules, base: Base) -> Seat | None:
    """Return the seat that would win the Base now, or None if neither would.

    Hits score for the side that they lie on, whoever played them (ruling B4).
    """
    (first, second), modifiers = base.sides, base.modifiers
    if not modifiers.worth:  # A Null makes the Base count for nobody (ruling C11).
        return None
    if first.hits != second.hits:
        # Under a Reverse, the side with fewer Hits wins (ruling C12).
        return int((second.hits > first.hits) != modifiers.reversed)
    return base.tie_winner if rules.colours else None


def result_so_far(rules: MatchRules, bases: Sequence[Base]) -> RoundResult:
    """Return the result that the round would have if it ended now."""
    leaders = [leader(rules, base) for base in bases for _ in range(base.modifiers.worth)]
    won, hits = (leaders.count(0), leaders.count(1)), None
    if won[0] == won[1] and not rules.colours:  # The most Hits in all break the tie (ruling B10).
        hits = total_hits(bases, 0), total_hits(bases, 1)
    first, second = hits or won
    return RoundResult(None if first == second else int(second > first), won, hits)


def total_hits(bases: Sequence[Base], seat: Seat) -> int:
    """Return the seat's total points (Hits), summed over its side of every Base card in `bases`."""
    return sum(base.sides[seat].hits for base in bases)


def match_outcome(rules: MatchRules, results: tuple[RoundResult, ...]) -> Outcome | None:
    """Return the match's outcome, or None until enough rounds have been won or played (B10)."""
    score = rounds_won(results)
    most, fewest = max(score), min(score)
    if most < rules.wins and (rules.needs_a_winner or len(results) < rules.rounds):
        return None
    winners = tuple(seat for seat in SEATS if score[seat] == most)
    if rules.wins == 1:
        last = "round" if len(results) == 1 else "deciding round"
        return Outcome(winners, f"The {last} ended {score_text(results[-1])}.")
    return Outcome(winners, f"The match ended {most}-{fewest} in rounds.")


def score_text(result: RoundResult) -> str:
    """Return a round's score in words, such as `3-2 on Bases`, with the winner's figure first."""
    bases = f"{max(result.bases)}-{min(result.bases)} on Bases"
    return f"{bases} and {max(result.hits)}-{min(result.hits)} on Hits" if result.hits else bases
