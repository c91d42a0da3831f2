"""Checks that a bot's rating predicts its score against Normal.

Each bot here has several settings changed at once, to values that the ladder did not measure.
"""

from dataclasses import replace

from ai.catalog import strategy_for
from ai.strength.rating import chance_against, rating_of
from engine.catalog import GAMES
from tests.tools.benchmarks import bench_ladder as ladder
from tests.tools.benchmarks.contests import against_normal, standings_after
from tests.tools.benchmarks.report import check

SLOW = True
MIXED_SETTINGS = (
    {"mistakes": 0.25, "aggression": 0.8, "speed": 0.95},
    {"mistakes": 0.8, "aggression": 0.3, "speed": 0.65},
    {"mistakes": 0.1, "speed": 1.3},
)


def main():
    met = True
    for game in GAMES:
        for rules in strategy_for(game).ladders:
            print(f"-- {game} {rules}", flush=True)
            for settings in MIXED_SETTINGS:
                met &= check_prediction(game, rules, settings)
    return met


def check_prediction(game, rules, settings):
    """Return whether a bot with these settings scores within 10 points of the predicted score."""
    duel = against_normal(game, rules, ladder.SETTING_SEED, settings)
    if strategy_for(game).match_factor != 1:  # People play matches, not single rounds.
        duel = replace(duel, options={**duel.options, "wins": 2})
    tally = standings_after(duel, ladder.SETTING_GAMES.get(game, ladder.DEFAULT_GAMES)).bots[0]
    predicted = chance_against(*(rating_of(game, rules, bot) for bot in duel.bots))
    what = ", ".join(f"{key} {value}" for key, value in settings.items())
    return check(what, str(tally), f"{predicted:.0%} ± 10", abs(predicted - tally.score) <= 0.1)
