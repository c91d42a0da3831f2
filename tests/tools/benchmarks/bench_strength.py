"""Checks the levels against random play, against one-trick bots and at a table of four."""

from tests.tools.benchmarks.brawl_deck_groups import DECK_GROUPS, group_contest
from tests.tools.benchmarks.contests import contest, play_and_check

SLOW = True


def main():
    met = [
        play_and_check(contest("jungle-brawl", "normal,random", 9101), 2000, 0.85),
        play_and_check(
            contest("manifest-jungle", "normal,random", 3102), 400, 0.88, most_lost=0.02
        ),
        *(
            play_and_check(group_contest(group, "normal,random", 5101), 600, 0.85)
            for group in DECK_GROUPS
        ),
        play_and_check(contest("manifest-jungle", "hard,rush", 3102), 150, 0.55),
        play_and_check(contest("manifest-jungle", "hard,camper", 3102), 100, 0.65),
        play_and_check(contest("jungle-brawl", "expert,normal,normal,normal", 9101), 300, 0.33),
    ]
    return all(met)
