"""Measures each game's `Ladder`: the scores from which the bots' ratings are worked out.

`make ladder [GAME=...]` runs this module, compiled, and rewrites `measured/ladders.json`, which
changes players' ratings. `make bench ONLY=ladder` plays the same games and writes nothing.
"""

import argparse
import time
from dataclasses import replace

from ai.measured import write_measured
from ai.strategy import Ladder
from engine.catalog import GAMES, game_named
from tests.tools.benchmarks.contests import against_normal, check_score, contest, standings_after
from tests.tools.benchmarks.report import check, note

SLOW = True
RUNG_SEED, SETTING_SEED = 13001, 16101
RUNGS = ("easy,random", "normal,easy", "hard,normal", "expert,hard")
RUNG_GAMES = {
    ("manifest-jungle", ""): (100, 300, 160, 120),
    ("brawl", "standard"): (100, 100, 160, 160),
    ("brawl", "colours"): (100, 160, 160, 160),
    ("jungle-brawl", ""): (400, 600, 400, 600),
}
"""The number of games to play on each rung, by game and rule set."""
SETTING_GAMES = {"jungle-brawl": 3000, "manifest-jungle": 400, "brawl": 600}
"""The number of games to play against Normal for each changed setting."""
DEFAULT_GAMES = 400
SPEEDS = (0.45, 0.8, 1.6, 3.0)


def main():
    began = time.perf_counter()
    met = [measure(game)[1] for game in GAMES]
    minutes = (time.perf_counter() - began) / 60
    return all([*met, check("the whole ladder", f"{minutes:.0f} minutes", "< 60", minutes < 60)])


def write(arguments=None):
    """Measure and store the ladders of the game named on the command line, or of every game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=GAMES)
    chosen = parser.parse_args(arguments).game
    for game in [chosen] if chosen else GAMES:
        write_measured(game, "ladders", measure(game)[0])


def measure(game):
    """Return the game's ladders by rule set, and whether every rung met its target."""
    ladders, met = {}, True
    for rules in game_named(game).rule_sets or ("",):
        print(f"-- {game} {rules}", flush=True)
        rungs, verdicts = zip(*measure_rungs(game, rules), strict=True)
        ladders[rules] = Ladder(rungs, **measure_settings(game, rules))
        met &= all(verdicts)
    return ladders, met


def measure_rungs(game, rules):
    """Yield each level's score against the level below, and whether that met the target."""
    numbers = RUNG_GAMES.get((game, rules), [DEFAULT_GAMES] * len(RUNGS))
    for bots, games in zip(RUNGS, numbers, strict=True):
        fair = replace(contest(game, bots, RUNG_SEED, rules), duplicate=True, subtract_luck=True)
        standings = standings_after(fair, games)
        yield storable(standings.adjusted[0].score), check_score(fair, standings, 0.55)


def measure_settings(game, rules):
    """Return the fields of a `Ladder` that come from Normal playing with one setting changed."""
    games = SETTING_GAMES.get(game, DEFAULT_GAMES)

    def score(**settings):
        standings = standings_after(against_normal(game, rules, SETTING_SEED, settings), games)
        note(str(settings), standings.bots[0])
        return storable(standings.bots[0].score)

    return {
        "all_mistakes_score": score(mistakes=1.0),
        "aggression_scores": (score(aggression=0.0), score(aggression=1.0)),
        "speed_scores": {s: score(speed=s) for s in SPEEDS if game_named(game).real_time},
    }


def storable(score):
    """Round a score, and keep it away from 0 and 1, where the gap in rating would be infinite."""
    return round(min(0.99, max(0.01, score)), 3)


if __name__ == "__main__":
    write()
