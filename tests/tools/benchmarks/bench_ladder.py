"""Measures each game's `Ladder`: the scores from which the bots' ratings are worked out.

`make ladder [GAME=...]` runs this module, compiled, and rewrites `measured/ladders.json`, which
changes the bots' ratings. With `ONLY="normal,easy ..."` it measures only those rungs again, and
with `ONLY=midway` only the places between the levels.
`make bench ONLY=ladder` plays the same games and writes nothing.
"""

import argparse
import time
from dataclasses import replace

from msgspec import structs

from ai.catalog import strategy_for
from ai.difficulty import bot_at
from ai.measured import write_measured
from ai.strategy import Ladder
from ai.strength.rating import chance_against, lead_for_speed, rating_gap
from engine.catalog import GAMES, game_named
from tests.tools.benchmarks.contests import (
    against_normal,
    check_score,
    contest,
    slider_against_normal,
    standings_after,
)
from tests.tools.benchmarks.report import check, note

SLOW = True
RUNG_SEED, SETTING_SEED = 13001, 16101
FRESH_SEEDS = {"jungle-brawl": 24101, "manifest-jungle": 24501}
"""The seed for a game whose levels were placed with the help of `RUNG_SEED`'s results."""
RUNGS = ("easy,random", "normal,easy", "hard,normal", "expert,hard")
RUNG_GAMES = {
    ("manifest-jungle", ""): (100, 600, 600, 600),
    ("brawl", "standard"): (100, 100, 160, 160),
    ("brawl", "colours"): (100, 160, 160, 160),
    ("jungle-brawl", ""): (400, 1500, 1500, 1500),
}
"""The number of games to play on each rung, by game and rule set."""
LEAST_SCORES = {"jungle-brawl": (0.55, 0.68, 0.55, 0.55), "manifest-jungle": (0.55, 0.65, 0.6, 0.6)}
"""The target for each rung, where it is not 55%."""
SETTING_GAMES = {"jungle-brawl": 3000, "manifest-jungle": 400, "brawl": 600}
"""The number of games to play against Normal for each changed setting."""
MIDWAY = "midway"
MIDWAY_GAMES = {("brawl", "standard"): {0.5: 1000, 2.5: 500}}
"""The games to play at a rule-based and at a searching place on the Strength slider, for the rules
under which strength does not rise evenly."""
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
    parser.add_argument("--only", nargs="*", choices=[*RUNGS, MIDWAY], help="keep all but these")
    args = parser.parse_args(arguments)
    for game in [args.game] if args.game else GAMES:
        ladders = measure_again(game, args.only) if args.only else measure(game)[0]
        write_measured(game, "ladders", ladders)


def measure_again(game, rungs):
    """Return the game's stored ladders, with those rungs measured again."""
    ladders = {}
    for rules, ladder in strategy_for(game).ladders.items():
        pairs = zip(RUNGS, ladder.rungs, strict=True)
        scores = [
            measure_rung(game, rules, bots)[0] if bots in rungs else old for bots, old in pairs
        ]
        ladder = structs.replace(ladder, rungs=tuple(scores))
        ladders[rules] = with_midway(game, rules, ladder) if MIDWAY in rungs else ladder
    return ladders


def measure(game):
    """Return the game's ladders by rule set, and whether every rung met its target."""
    ladders, met = {}, True
    for rules in game_named(game).rule_sets or ("",):
        print(f"-- {game} {rules}", flush=True)
        rungs, verdicts = zip(*(measure_rung(game, rules, bots) for bots in RUNGS), strict=True)
        ladders[rules] = with_midway(game, rules, Ladder(rungs, **measure_settings(game, rules)))
        met &= all(verdicts)
    return ladders, met


def rung_contest(game, rules, bots):
    """Return the contest between two levels, with duplicate deals and luck taken out."""
    seed = FRESH_SEEDS.get(game, RUNG_SEED)
    return replace(contest(game, bots, seed, rules), duplicate=True, subtract_luck=True)


def measure_rung(game, rules, bots):
    """Return a level's score against the level below, and whether that met the target."""
    rung = RUNGS.index(bots)
    games = RUNG_GAMES.get((game, rules), [DEFAULT_GAMES] * len(RUNGS))[rung]
    least = LEAST_SCORES.get(game, [0.55] * len(RUNGS))[rung]
    fair = rung_contest(game, rules, bots)
    standings = standings_after(fair, games)
    return storable(standings.adjusted[0].score), check_score(fair, standings, least)


def with_midway(game, rules, ladder):
    """Return the ladder with places between its levels measured, and Expert's gain from speed."""
    levels = strategy_for(game).levels
    if not (places := MIDWAY_GAMES.get((game, rules))):
        return ladder

    def lead(place, **changes):
        duel = slider_against_normal(game, rules, SETTING_SEED, place, **changes)
        measured = standings_after(duel, places[place]).adjusted[0]
        note(f"strength {place} at {duel.bots[0].speed} s", measured)
        return rating_gap(storable(measured.score))

    low, high = places
    for_speed = {p: lead_for_speed(levels, ladder, bot_at(levels, p, "").speed) for p in places}
    skills = {low: lead(low) - for_speed[low], high: lead(high, speed=levels["normal"].speed)}
    return structs.replace(
        ladder,
        midway_scores={place: storable(chance_against(each, 0)) for place, each in skills.items()},
        expert_speed_factor=round((lead(high) - skills[high]) / for_speed[high], 1),
    )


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
