"""Checks that the Strength slider only goes up, and that the chance that it shows is true.

Normal stands in for the player, against five places on the slider that lie between the levels.
`GAME=jungle-brawl` in the environment measures one game.
"""

import os
from itertools import pairwise

from ai.catalog import strategy_for
from ai.strength.rating import chance_against, rating_of
from engine.catalog import GAMES
from tests.tools.benchmarks.contests import slider_against_normal, standings_after
from tests.tools.benchmarks.report import check

SLOW = True
SEED = 24001
PLACES = (-0.5, 0.5, 1.3, 1.7, 2.5)
GAMES_PLAYED = {"jungle-brawl": 2000, "manifest-jungle": 160, "standard": 400, "colours": 240}


def main():
    met = True
    for game in filter(lambda game: os.environ.get("GAME", game) in ("", game), GAMES):
        for rules in strategy_for(game).ladders:
            print(f"-- {game} {rules}", flush=True)
            scores, verdicts = zip(*(measure(game, rules, each) for each in PLACES), strict=True)
            rises = all(weaker < stronger for weaker, stronger in pairwise(scores))
            met &= check("each place is stronger than the last", str(rises), "True", rises)
            met &= all(verdicts)
    return met


def measure(game, rules, place):
    """Return the score against Normal of that place on the slider, and whether it was foretold."""
    strategy, duel = strategy_for(game), slider_against_normal(game, rules, SEED, place)
    measured = standings_after(duel, GAMES_PLAYED[rules or game]).adjusted[0]
    # The arena plays single rounds, so the allowance for a whole match is taken out again.
    ratings = (rating_of(game, rules, bot) / strategy.match_factor for bot in duel.bots)
    shown = chance_against(*ratings)
    is_true = abs(shown - measured.score) <= 0.05
    return measured.score, check(f"strength {place}", str(measured), f"{shown:.1%} ± 5", is_true)
