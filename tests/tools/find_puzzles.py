"""Finds a game's built-in practice positions. `make puzzles GAME=...` runs this, compiled."""

import argparse
import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from rich.progress import track

from ai.analyst import AnyAnalyst
from ai.arena import Contest, play_bout
from ai.catalog import strategy_for
from ai.coach.decisions import decision_at, obvious_plan
from ai.coach.exercises import has_clear_answer, rolled_out_loss
from ai.coach.marks import LEAST_LOSS, MISTAKE, SERIOUS_MARKS, mark_for
from ai.coach.puzzles import FILE, Puzzle, as_json
from ai.coach.timeline import Timeline
from ai.futures import Plan
from ai.processes import in_order
from engine.catalog import GAMES
from engine.match import AnyMatch
from saves.decks import default_decks

_PUZZLES, _MOST_GAMES = 42, 5000
"""The number of practice positions to find, and the most games to play in search of them."""
_LEAST_CHANCE_LEFT = 0.01
"""The winning chance that the player must still have after an error for it to become a puzzle. A
move that loses outright would tempt nobody."""

_BEGINNERS_MISTAKES = {"jungle-brawl": 0.6}
"""The mistake rate of the level "beginner", where it is not a half.

It is apart from Easy's, so that retuning that level changes no puzzle and no fitted number.
"""


class FoundPuzzle(NamedTuple):
    """A practice position, with the two facts by which the positions are sorted from easy to
    hard."""

    fools_normal: bool
    """Whether the Normal bot also makes an error in this position."""
    loss: float
    """The winning chance that the bot's error in this position gave up. A larger error is easier to
    avoid."""
    puzzle: Puzzle


def sample_game(game: str, seed: int, number: int, level: str) -> AnyMatch:
    """Play and return game `number` of a seeded series, with a bot of `level` in seat 0 against
    Normal bots. The games are turn-based, and vary in rule set and number of players."""
    strategy, rng = strategy_for(game), Random(f"{seed}/{number}")
    rules = rng.choice(strategy.game.rule_sets or ("",))
    seats = rng.choice([2, *strategy.game.seats[:3]])
    beginner = replace(strategy.levels["easy"], mistakes=_BEGINNERS_MISTAKES.get(game, 0.5))
    bots = (
        {**strategy.levels, "beginner": beginner}[level],
        *[strategy.levels["normal"]] * (seats - 1),
    )
    options = strategy.game.table_options(rules, practice=True)
    contest = Contest(game, bots, default_decks(game, rules), seed, options)
    return play_bout(contest, seats * number).match


def find_puzzle(game: str, seed: int, number: int) -> FoundPuzzle | None:
    """Play one game with a beginner or Normal in seat 0, and return a puzzle made from a serious
    error of that bot's. Return None if deep rollouts confirm no such error."""
    timeline = Timeline(sample_game(game, seed, number, ("beginner", "normal")[number % 2]), 0)
    positions = list(filter(timeline.is_own, range(len(timeline.moves))))
    Random(number).shuffle(positions)
    for position in positions:
        if not (error := decision_at(timeline, position)) or error.mark not in SERIOUS_MARKS:
            continue
        analyst = timeline.analyst(position)
        if analyst.chance() - error.loss > _LEAST_CHANCE_LEFT and _is_confirmed(
            analyst, error.plan
        ):
            obvious = obvious_plan(timeline.strategy, analyst)
            fools_normal = mark_for(analyst.chance(), analyst.loss(obvious)) is not None
            return FoundPuzzle(fools_normal, error.loss, Puzzle.of(timeline.match, position))
    return None


def _is_confirmed(analyst: AnyAnalyst, tempting: Plan) -> bool:
    """Return whether the position in which a bot played the plan `tempting` makes a fair puzzle.

    No top plan may be a borderline error, and deep rollouts must agree both that `tempting` is a
    mistake and that even the best of the wrong plans is worse than the recommended one.
    """
    best, least = analyst.best, LEAST_LOSS[MISTAKE]
    if (
        not has_clear_answer(analyst)
        or rolled_out_loss(analyst, tempting, best, 1 / 8).mean < least
    ):
        return False
    loss = rolled_out_loss(analyst, tempting, best)
    if loss.mean < least or not loss.is_above_zero(2):
        return False
    nearest = next(
        (p for p in analyst.ranked if mark_for(analyst.chance(), analyst.loss(p))), tempting
    )
    if analyst.loss(nearest) >= analyst.loss(tempting):
        return True
    return rolled_out_loss(analyst, nearest, best).is_above_zero(1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Finds a game's built-in practice positions.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("out", type=Path, help="the folder that they are written to")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    with closing(
        in_order(partial(find_puzzle, args.game, args.seed), _MOST_GAMES, args.jobs)
    ) as finds:
        found = list(track(islice(filter(None, finds), _PUZZLES), args.game, _PUZZLES))
    found.sort(key=lambda each: (each.fools_normal, -each.loss))
    puzzles = [each.puzzle for each in found]
    (args.out / FILE).write_text(as_json(puzzles), encoding="utf-8")


if __name__ == "__main__":
    main()
