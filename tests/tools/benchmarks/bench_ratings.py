"""What tempers and speeds are worth, for the `ladders`; and how well a rating foretells.

Every bot here plays Normal. The foretold ones have settings that no anchor was measured at.
"""

from dataclasses import replace

from ai.catalog import strategy_for
from ai.strength.rating import chance_against, rating_of
from engine.catalog import GAMES
from tests.tools.benchmarks.contests import contest, played
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED = 16101
GAMES_EACH = {"jungle-brawl": 3000, "manifest-jungle": 400, "brawl": 600}
MIXED = (
    {"mistakes": 0.25, "aggression": 0.8, "speed": 0.95},
    {"mistakes": 0.8, "aggression": 0.3, "speed": 0.65},
    {"mistakes": 0.1, "speed": 1.3},
)


def against_normal(game, rules, options=(), **settings):
    even = contest(game, "normal,normal", SEED, rules)
    bot = replace(even.bots[0], level="custom", **settings)
    uneven = replace(even, bots=(bot, even.bots[1]), options={**even.options, **dict(options)})
    return bot, played(uneven, GAMES_EACH[game]).bots[0]


def main():
    met = True
    for game in GAMES:
        strategy = strategy_for(game)
        for rules, ladder in strategy.ladders.items():
            print(f"-- {game} {rules}", flush=True)
            anchors = [{"aggression": 0.0}, {"aggression": 1.0}, {"mistakes": 1.0}]
            for settings in anchors + [{"speed": speed} for speed in ladder.speeds]:
                note(str(settings), against_normal(game, rules, **settings)[1])
            normal = rating_of(game, rules, strategy.levels["normal"])
            for settings in MIXED:
                whole_match = {"wins": 2} if strategy.game.real_time else {}
                bot, tally = against_normal(game, rules, whole_match, **settings)
                foretold = chance_against(rating_of(game, rules, bot), normal)
                what = ", ".join(f"{key} {value}" for key, value in settings.items())
                is_close = abs(foretold - tally.score) <= 0.1
                met &= check(what, str(tally), f"{foretold:.0%} ± 10", is_close)
    return met
