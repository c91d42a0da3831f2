"""Checks that the doubt stated beside a rating covers its real error, at every table size.

A bot whose rating is known from the ladder sits in the player's seat, and plays real games. It
plays matches too, which must leave its rating on the same scale.
"""

from itertools import product
from random import Random
from statistics import fmean

from ai.arena import play_match
from ai.catalog import strategy_for
from ai.strength.rating import RatedGame, ratings_after, scale_of
from engine.match import Match
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from saves.record import places_in
from tests.tools.benchmarks.report import check, note
from tui.play.rated_tables import gap_factor

SLOW = True
GAME = "jungle-brawl"  # It is the only game with more than two seats.
PAIRS = ("easy", "normal"), ("normal", "normal"), ("normal", "easy")
"""The level in the player's seat, and the level of all its opponents."""
GAMES, CAREERS, CAREER_GAMES = 600, 40, 100
WINS = (1, 3)


def real_games(player, rival, players, wins):
    """Play `GAMES` matches at such a table, and return the player's places in them."""
    strategy, scale = strategy_for(GAME), scale_of(GAME)
    bots = [strategy.levels[level] for level in (player, *[rival] * (players - 1))]
    decks, factor = (built_in_decks(GAME)[0].data,), gap_factor(strategy.game, wins)
    setup = Setup(tuple(Player("", bot) for bot in bots), decks, {"wins": wins})
    rating, games = scale.rating_of("", bots[1]), []
    for seed in range(GAMES):
        play_match(match := Match(strategy.game, setup, seed))
        place, *others = places_in(match)
        games.append(RatedGame(place, [(rating, other) for other in others], factor))
    return games


def main():
    scale, rng, met = scale_of(GAME), Random(1), True
    for wins, players in product(WINS, strategy_for(GAME).game.seats):
        errors, biases = [], []
        for player, rival in PAIRS:
            games = real_games(player, rival, players, wins)
            true = scale.rating_of("", scale.levels[player])
            settled = ratings_after(scale.first_rating(), games)[CAREER_GAMES:]
            biases.append(f"{fmean(each.value for each in settled) - true:+.0f}")
            for _ in range(CAREERS):
                career = ratings_after(scale.first_rating(), rng.choices(games, k=CAREER_GAMES))
                errors += [abs(each.value - true) / each.deviation for each in career[1:]]
        one, two = (fmean(error < deviations for error in errors) for deviations in (1, 2))
        what = f"{players} players, first to {wins}, within 1 and 2 deviations"
        met &= check(what, f"{one:.0%}, {two:.1%}", "68%, 95%", one >= 0.68 and two >= 0.95)
        note("  each pair's mean error", ", ".join(biases))
    return met
