"""Fits the weights with which the coach blends its two estimates of what an error loses.

The errors come from seeded games of a beginner and Normal. Each has a loss by the quick evaluation
and a loss by the coach's short rollouts. Least squares finds the blend of the two that best
predicts the loss by deep rollouts. `make fit GAME=...` runs this, compiled for speed.
"""

import argparse
import os
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np
from rich.progress import Progress

from ai.analyst import LOSS_WEIGHTS, NOTABLE_LOSS, LossWeights
from ai.coach.decisions import begins_decision
from ai.coach.exercises import rolled_out_loss
from ai.coach.timeline import Timeline
from ai.estimate import Estimate
from ai.measured import write_measured
from ai.processes import in_order
from engine.catalog import GAMES
from tests.tools.find_puzzles import sample_game

_MOST_GAMES = 10_000
_DEEP_SHARE = 1 / 8
"""The share of the deep rollouts that each error gets. Their noise does not bias the fit, so many
roughly measured errors are a better use of the time than a few exact ones."""


class Losses(NamedTuple):
    """Three estimates of the winning chance that one error gave up."""

    quick: float
    """The loss by the quick evaluation."""
    check: float
    """The loss by the short rollouts with which the coach checks an error."""
    deep: float
    """The loss by deep rollouts, which share no seed with the short ones."""


def losses_in(timeline: Timeline) -> list[Losses]:
    """Return the three losses of each of the player's decisions that the quick evaluation calls an
    error. The weights in use play no part, so fitting again gives the same answer."""
    found = []
    for position in filter(timeline.is_own, range(len(timeline.moves))):
        analyst, plan = timeline.analyst(position), timeline.plan_from(position)
        if not analyst.check_budget.rollouts:
            raise ValueError("this game's analyst checks no loss by rollouts, so it has no weights")
        if not begins_decision(timeline, position, analyst):
            continue
        # The coach uses no weights for a plan that loses for certain.
        if NOTABLE_LOSS <= (quick := analyst.quick_loss(plan)) < analyst.chance():
            favourite = analyst.rated_plans[0].plan
            check = fmean(analyst.rollout_leads(favourite, plan, analyst.check_budget))
            deep = rolled_out_loss(analyst, plan, favourite, _DEEP_SHARE).mean
            found.append(Losses(quick, check, deep))
    return found


def fit(games: Sequence[Sequence[Losses]]) -> list[Estimate]:
    """Return the least-squares weights of the quick loss and of the short rollouts' loss.

    The errors of one game are not independent, so the standard errors come from a jackknife that
    leaves out one whole game at a time.
    """
    without_one = [_least_squares([*games[:n], *games[n + 1 :]]) for n in range(len(games))]
    errors = np.std(without_one, axis=0) * np.sqrt(len(games) - 1)
    return list(map(Estimate, _least_squares(games), errors.tolist()))


def _least_squares(games: Sequence[Sequence[Losses]]) -> list[float]:
    rows = np.array([losses for game in games for losses in game])
    return [float(weight) for weight in np.linalg.lstsq(rows[:, :2], rows[:, 2])[0]]


def _losses_in_game(game: str, seed: int, number: int) -> list[Losses]:
    return losses_in(
        Timeline(sample_game(game, seed, number, ("beginner", "normal")[number % 2]), 0)
    )


def _collect(game: str, errors: int, seed: int, jobs: int) -> list[list[Losses]]:
    """Play games until they hold that many errors, and return the losses in each game."""
    games = []
    played = in_order(partial(_losses_in_game, game, seed), _MOST_GAMES, jobs)
    with closing(played), Progress() as progress:
        task = progress.add_task(game, total=errors)
        for losses in played:
            games.append(losses)
            progress.advance(task, len(losses))
            if progress.finished:
                break
    return games


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits and writes a game's loss weights.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--errors", type=int, default=1000, help="how many errors to collect")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    games = _collect(args.game, args.errors, args.seed, args.jobs)
    quick, rollouts = fit(games)
    print(f"{sum(map(len, games))} errors in {len(games)} games")
    for name, weight in ("quick", quick), ("rollouts", rollouts):
        print(f"{name}: {weight.mean:.3f}, standard error {weight.error:.3f}")
    write_measured(args.game, LOSS_WEIGHTS, LossWeights(quick.rounded(), rollouts.rounded()))


if __name__ == "__main__":
    main()
