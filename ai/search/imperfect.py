"""Makes a searching bot weaker, or gives it a style, by how it chooses among close actions."""

from collections.abc import Hashable, Sequence
from statistics import fmean

from ai.search.bandit import ActionStats
from ai.simulation import AnySimulation

_FULL_LEAN = 0.04
"""The winning chance that the most reckless bot adds to the boldest action in an even duel."""
_TRIALS = 4
"""The number of trials from which the bot judges how open the game still is."""


def imperfect_choice(
    simulation: AnySimulation,
    results: Sequence[ActionStats],
    best: Hashable,
    tolerance: float,
    lean: float,
) -> Hashable:
    """Return a random action among those that the search scored within `tolerance` of the best.

    `lean` first shifts the scores in favour of cautious (-1) or bold (1) actions. Both shrink to
    nothing as the game nears a certain result, so that the bot never throws away a sure win.
    """
    chance = min(1.0, max(0.0, fmean(simulation.trial(best) for _ in range(_TRIALS))))
    openness = 4 * chance * (1 - chance) * 2 / len(simulation.seats)
    best_score = next((each.score for each in results if each.action == best), None)
    if best_score is None or not openness:
        return best
    # An action that was seldom tried may have a lucky score, so none counts for more than the best.
    scores = {
        each.action: min(each.score, best_score) / openness
        + _FULL_LEAN * lean * simulation.boldness(each.action)
        for each in results
    }
    highest = max(scores.values())
    close = [action for action, score in scores.items() if score >= highest - tolerance]
    return close[simulation.chance.pick(len(close))]
