"""Reads and formats the built-in practice positions, which `make puzzles` finds."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ai.catalog import folder_of, strategy_for
from engine.match import AnyMatch, Entry, Match
from engine.setup import Data, Player, Setup

FILE = "puzzles.json"
"""The name of the file of practice positions in each game's folder."""


class Puzzle(NamedTuple):
    """A built-in practice position: a game's set-up and moves, up to a decision for seat 0."""

    game: str
    players: int
    """The number of seats in the game."""
    decks: tuple[Data, ...]
    options: Data
    """The options of the match's set-up, including the version of the rules."""
    seed: int
    log: str
    """The moves so far, separated by commas. Each is its seat's digit followed by its notation."""

    @classmethod
    def of(cls, match: AnyMatch, moves: int) -> "Puzzle":
        """Return the puzzle for the position after the first `moves` moves of the match."""
        game, setup = match.game, match.setup
        options = {"rules_version": game.rules_version, **setup.options}
        log = ",".join(f"{entry.seat}{entry.move}" for entry in match.log[:moves])
        return cls(game.name, len(setup.players), setup.decks, options, match.seed, log)

    @property
    def key(self) -> str:
        """The identifier under which the player's progress on this puzzle is stored."""
        return f"{self.game}/{self.seed}/{len(self.log)}"

    def match(self, names: Sequence[str]) -> AnyMatch:
        """Return a match at the puzzle's position, with a person in seat 0 and Normal bots in the
        other seats."""
        strategy = strategy_for(self.game)
        bots = [None, *[strategy.levels["normal"]] * (self.players - 1)]
        setup = Setup(tuple(map(Player, names, bots)), self.decks, self.options)
        log = [Entry(0, int(move[0]), move[1:]) for move in self.log.split(",") if move]
        return Match(strategy.game, setup, self.seed, log)


@cache
def built_in_puzzles(game: str) -> Sequence[Puzzle]:
    """Return the game's built-in practice positions, easiest first.

    Each holds a copy of its decks, so that changing a built-in deck breaks no puzzle.
    """
    file = folder_of(game) / FILE
    if not file.is_file():
        return []
    stored = json.loads(file.read_bytes())
    return [
        Puzzle(game, **{**each, "decks": tuple(stored["decks"][n] for n in each["decks"])})
        for each in stored["puzzles"]
    ]


def as_json(puzzles: Sequence[Puzzle]) -> str:
    """Return the text of a puzzle file, with one line for each distinct deck and each puzzle."""
    decks: list[Data] = []
    entries: list[dict[str, Any]] = []
    for puzzle in puzzles:
        decks += [deck for deck in puzzle.decks if deck not in decks]
        entry = {**puzzle._asdict(), "decks": [decks.index(deck) for deck in puzzle.decks]}
        del entry["game"]
        entries.append(entry)
    lines = (",\n".join(json.dumps(each) for each in part) for part in (decks, entries))
    return '{{"decks": [\n{}\n], "puzzles": [\n{}\n]}}\n'.format(*lines)
