"""Checks Manifest Jungle's game length and ties, and that no faction or seat is favoured."""

from statistics import median

from ai.strength.standings import Standings, Tally
from tests.tools.benchmarks.contests import bouts, contest, play_and_check
from tests.tools.benchmarks.manifest_jungle_factions import OUR_OWN, PUBLISHED, faction_contest
from tests.tools.benchmarks.report import check, note

SLOW = True
GAME = "manifest-jungle"
SEED = 3101


def check_normal_games(games):
    """Play Normal against Normal, and return whether each target for balance is met."""
    mirror = contest(GAME, "normal,normal", SEED)
    standings, first, rounds, pairings = Standings(mirror), Tally("the first player"), [], {}
    played = {}
    for bout in bouts(mirror, games):
        standings.add(bout)
        match, events = bout.match, bout.match.events(None)
        rounds.append(match.view(0).round)
        starter = next(event.facts["seat"] for event in events if event.kind == "first")
        first.add(match.outcome.score(starter))
        pair = tuple(sorted(bout.decks))
        tally = pairings.setdefault(pair, Tally(" v ".join(mirror.decks[n].name for n in pair)))
        tally.add(match.outcome.score(bout.decks.index(pair[0])))
        for seat, number in enumerate(bout.decks):
            names = match.game.cards_played(match.view(seat), events)
            for card in match.game.deck_entries(mirror.decks[number]):
                played[card.name] = played.get(card.name, 0) + (card.name in names)
    rarest, length, ties = min(played, key=played.get), median(rounds), standings.draws / games
    note("Normal against Normal", f"{games} games, seed {SEED}")
    return [
        check("median rounds", f"{length:g}", "12 to 30", 12 <= length <= 30),
        check("ties", f"{ties:.1%}", "< 5%", ties < 0.05),
        *(check_near_half(tally, 6) for tally in standings.decks),
        *(check_near_half(tally, 12) for tally in pairings.values()),
        check_near_half(first, 5),
        check(f"rarest card: {rarest}", f"in {played[rarest]} games", "played", played[rarest] > 0),
    ]


def check_near_half(tally, points):
    """Return whether the tally's score is within that many percentage points of 50%."""
    low, high = 50 - points, 50 + points
    return check(tally.name, str(tally), f"{low} to {high}%", low <= 100 * tally.score <= high)


def check_hard_ties(games):
    mirror = faction_contest(PUBLISHED, "hard,hard", SEED)
    ties = sum(bout.match.outcome.is_draw for bout in bouts(mirror, games))
    return check("Hard against Hard: ties", f"{ties} of {games}", "<= 10%", ties <= games / 10)


def check_hard_beats_normal(games):
    return play_and_check(faction_contest(OUR_OWN, "hard,normal", SEED), games, 0.55)


def main():
    return all([*check_normal_games(2000), check_hard_ties(100), check_hard_beats_normal(120)])
