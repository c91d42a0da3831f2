"""Measures every pairing of Brawl's built-in characters, for `ai/games/brawl/bots/pairings.py`.

    python -m tests.tools.measure_pairings

Run it after any change to a built-in deck or to the rule-based bot.
"""

from importlib.resources import files
from itertools import combinations
from pathlib import Path
from random import Random

from ai.games.brawl.bots.pairings import FAIR, FILE
from ai.games.brawl.strategy import STRATEGY
from ai.strength.standings import Tally
from engine.games.brawl.game import GAME
from engine.match import Match
from engine.rounds import MAX_WINS
from engine.setup import Deck, Player, Setup
from saves.decks import built_in_decks

FEWEST_ROUNDS, MOST_ROUNDS = 300, 1200
_NORMAL = STRATEGY.levels["normal"]


def measure(character: Deck, rival: Deck) -> Tally:
    """Play Normal against Normal with two decks, and return `character`'s tally of rounds won.

    Only a pairing that may prove fair gets `MOST_ROUNDS`. Long matches save the cost of setting up
    each round.
    """
    tally, rng = Tally(character.name), Random(f"{character.name}/{rival.name}")
    players, seat = (Player("A", _NORMAL), Player("B", _NORMAL)), 0
    while tally.games < (MOST_ROUNDS if FAIR[0] <= tally.score <= FAIR[1] else FEWEST_ROUNDS):
        seat = 1 - seat
        decks = (rival.data, character.data) if seat else (character.data, rival.data)
        match = Match(GAME, Setup(players, decks, {"wins": MAX_WINS}), rng.getrandbits(48))
        STRATEGY.play_out(match, lambda _, view: STRATEGY.rule_move(view, _NORMAL, rng))
        for result in match.view(seat).results:
            tally.add(0.5 if result.winner is None else float(result.winner == seat))
    return tally


def main() -> None:
    """Measure every pairing within each rule set, and write the results to `pairings.csv`."""
    lines = ["character,rival,rounds,points"]
    for rules in GAME.rule_sets:
        for character, rival in combinations(built_in_decks(GAME.name, rules), 2):
            tally = measure(character, rival)
            lines.append(f"{character.name},{rival.name},{tally.games},{tally.points}")
            print(f"{character.name} against {rival.name}: {tally}", flush=True)
    Path(str(files("ai.games.brawl.bots") / FILE)).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
