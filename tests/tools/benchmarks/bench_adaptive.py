"""Whether the Adaptive level finds its match, with a bot standing in for the player."""

from ai.arena import Contest, play_bout
from ai.levels import bot_named
from ai.strength.adaptive import adaptive_bot, describe
from saves.decks import default_decks
from tests.tools.benchmarks.report import check, note

SLOW = True
GAME = "jungle-brawl"
GAMES, COUNTED, SEED = 150, 100, 9300


def main():
    met = [stand_in(level) for level in ("easy", "hard")]
    return all(met)


def stand_in(level):
    results = []
    for number in range(GAMES):
        bots = bot_named(GAME, level), adaptive_bot(GAME, results)
        bout = play_bout(Contest(GAME, bots, default_decks(GAME), SEED), number)
        results.append((bout.match.outcome.score(bout.bots.index(0)), len(bots)))
    share = sum(score for score, _ in results[-COUNTED:]) / COUNTED
    note(f"Against {level.title()} it ends", describe(GAME, adaptive_bot(GAME, results)))
    what = f"{level.title()} wins, of the last {COUNTED} of {GAMES}"
    return check(what, f"{share:.0%}", "40% to 60%", 0.4 <= share <= 0.6)
