"""Checks that Jungle Brawl's decks reward skill, are fair to both seats and play differently."""

from collections import Counter
from dataclasses import replace

from ai.strength.standings import Tally
from saves.decks import built_in_decks
from tests.tools.benchmarks.contests import bouts, contest, play_and_check
from tests.tools.benchmarks.report import check, note

SLOW = True
GAME = "jungle-brawl"
SEED = 9201


def with_deck(deck, bots):
    return replace(contest(GAME, bots, SEED), decks=(deck,))


def describe_games(deck, bots, games):
    """Print what an average game with the deck is like, and return the first player's tally."""
    starter, total = Tally("whoever starts"), Counter()
    for bout in bouts(with_deck(deck, bots), games):
        view = bout.match.view(0)
        starter.add(bout.match.outcome.score(view.starter))
        for event in bout.match.events(None):
            total[event.kind] += 1
            total["healed"] += event.facts.get("heal", 0)
            total["damage"] += event.facts.get("damage", 0)
            if event.kind == "play":
                total["special"] += bool(view.cards[event.facts["card"]].special)
    piles = total["resolve"]
    note(
        f"{len(view.life)} Normals, {games} games",
        f"{piles / games:.1f} piles of {total['play'] / piles:.1f} cards and "
        f"{total['damage'] / piles:.1f} damage; {total['special'] / total['play']:.0%} specials; "
        f"{total['healed'] / games:.1f} healed",
    )
    return starter


def main():
    met = []
    classic, *others = built_in_decks(GAME)
    for deck in (classic, *others):
        print(deck.name)
        describe_games(deck, "normal,normal,normal,normal", 500)
        starter = describe_games(deck, "normal,normal", 5000)
        met.append(check(starter.name, str(starter), "44 to 56%", 0.44 <= starter.score <= 0.56))
        if deck in others:  # Classic is on the ladder.
            met.append(play_and_check(with_deck(deck, "expert,normal"), 600, 0.57))
    return all(met)
