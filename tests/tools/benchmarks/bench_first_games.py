"""How often a beginner wins their first game, at the table that a newcomer is given.

The Easy bot sits in the player's seat, and in real time takes 2 s for a card.
"""

from dataclasses import replace
from functools import partial
from math import sqrt

from ai.arena import play_match
from ai.levels import bot_named
from engine.catalog import GAMES, game_named
from engine.match import Match
from saves.settings import SettingsFile
from saves.store import Store
from tests.tools.benchmarks.report import check
from tui.play.difficulty import bot_for
from tui.play.table_choices import last_choices
from tui.play.tables import prepared

SLOW = True
FIRST_GAMES, FIRST_SEED, SECONDS_A_CARD, TARGET = 400, 26_000, 2.0, 0.45


def wins_first_game(game, rule_set, seed):
    """Lay the table as the set-up page does with no settings stored, and play it out."""
    store = Store()
    settings = SettingsFile(store).current
    choices = replace(last_choices(game, settings, ()), rules=rule_set)
    choices.decks[0] = choices.first_deck
    bot = partial(bot_for, game.name, settings=settings, store=store)
    setup = choices.with_random_decks(seed).setup(settings.name, bot)
    beginner = replace(bot_named(game.name, "easy"), speed=SECONDS_A_CARD)
    players = replace(setup.players[0], bot=beginner), *setup.players[1:]
    match = Match(game, prepared(game.name, replace(setup, players=players), seed), seed)
    play_match(match)
    return match.outcome.score(0) == 1


def check_table(game, rule_set):
    seeds = range(FIRST_SEED, FIRST_SEED + FIRST_GAMES)
    share = sum(wins_first_game(game, rule_set, seed) for seed in seeds) / FIRST_GAMES
    margin = 1.96 * sqrt(share * (1 - share) / FIRST_GAMES)
    figure = f"{share:.1%} ± {100 * margin:.1f} of {FIRST_GAMES}"
    return check(f"{game.title} {rule_set}", figure, f"{TARGET:.0%}", share >= TARGET)


def main():
    games = map(game_named, GAMES)
    met = [check_table(game, rule_set) for game in games for rule_set in game.rule_sets or [""]]
    return all(met)
