"""What the levels must do beside the ladder: against chance, one-trick bots and a full table."""

from tests.tools.benchmarks.brawl_fields import FIELDS, field_contest
from tests.tools.benchmarks.contests import contest, play_and_check

SLOW = True


def main():
    met = [
        play_and_check(contest("jungle-brawl", "normal,random", 9101), 2000, 0.85),
        play_and_check(
            contest("manifest-jungle", "normal,random", 3102), 400, 0.88, most_lost=0.02
        ),
        *(
            play_and_check(field_contest(field, "normal,random", 5101), 600, 0.85)
            for field in FIELDS
        ),
        play_and_check(contest("manifest-jungle", "hard,rush", 3102), 150, 0.55),
        play_and_check(contest("manifest-jungle", "hard,camper", 3102), 100, 0.65),
        play_and_check(contest("jungle-brawl", "expert,normal,normal,normal", 9101), 300, 0.33),
    ]
    return all(met)
