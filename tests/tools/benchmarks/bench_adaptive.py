"""Checks that the Adaptive level settles at an even match, with a bot in the player's seat."""

from ai.arena import Contest, play_bout
from ai.catalog import strategy_for
from ai.difficulty import describe
from ai.levels import bot_named
from ai.strength.adaptive import GENTLE_START, adaptive_bot
from saves.decks import default_decks
from tests.tools.benchmarks.report import check, note

SLOW = True
GAME = "jungle-brawl"
GAMES, LAST_GAMES_COUNTED, SEED = 150, 100, 9300


def main():
    met = [check_against(level) for level in ("easy", "hard")]
    return all(met)


def check_against(level):
    """Play a bot of this level against Adaptive, and return whether it settles near 50%."""
    results = []
    for number in range(GAMES):
        bots = bot_named(GAME, level), adaptive_bot(GAME, results, GENTLE_START)
        bout = play_bout(Contest(GAME, bots, default_decks(GAME), SEED), number)
        results.append((bout.match.outcome.score(bout.bots.index(0)), len(bots)))
    share = sum(score for score, _ in results[-LAST_GAMES_COUNTED:]) / LAST_GAMES_COUNTED
    note(
        f"Against {level.title()} it ends",
        describe(strategy_for(GAME).levels, adaptive_bot(GAME, results, GENTLE_START)),
    )
    what = f"{level.title()} wins, of the last {LAST_GAMES_COUNTED} of {GAMES}"
    return check(what, f"{share:.0%}", "40% to 60%", 0.4 <= share <= 0.6)
