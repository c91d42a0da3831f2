"""Whether Manifest Jungle is a good game: its length, its ties, and who it favours."""

from statistics import median

from ai.strength.standings import Standings, Tally
from engine.games.manifest_jungle.deck import read_deck
from tests.benchmarks.contests import bouts, contest
from tests.benchmarks.report import check, note

SLOW = True
GAME = "manifest-jungle"
SEED = 3101


def normal_games(games):
    mirror = contest(GAME, "normal,normal", SEED)
    standings, first, rounds = Standings(mirror), Tally("the first player"), []
    played = {card.name: 0 for deck in mirror.decks for card in read_deck(deck.data)[1]}
    for bout in bouts(mirror, games):
        standings.add(bout)
        view, events = bout.match.view(0), bout.match.events(None)
        rounds.append(view.round)
        starter = next(event.facts["seat"] for event in events if event.kind == "first")
        first.add(bout.match.outcome.score(starter))
        for kind in {event.facts["card"] for event in events if event.kind in ("place", "play")}:
            played[view.cards[kind].name] += 1
    rarest, length, ties = min(played, key=played.get), median(rounds), standings.draws / games
    note("Normal against Normal", f"{games} games, seed {SEED}")
    return [
        check("median rounds", f"{length:g}", "12 to 30", 12 <= length <= 30),
        check("ties", f"{ties:.1%}", "<= 5%", ties <= 0.05),
        *(
            check(tally.name, str(tally), "45 to 55%", 0.45 <= tally.score <= 0.55)
            for tally in (*standings.decks, first)
        ),
        check(f"rarest card: {rarest}", f"in {played[rarest]} games", "played", played[rarest] > 0),
    ]


def hard_games(games):
    mirror = contest(GAME, "hard,hard", SEED)
    ties = sum(bout.match.outcome.is_draw for bout in bouts(mirror, games))
    return check("Hard against Hard: ties", f"{ties} of {games}", "<= 10%", ties <= games / 10)


def main():
    return all([*normal_games(2000), hard_games(100)])
