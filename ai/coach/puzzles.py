"""The built-in practice positions. `make puzzles` finds them."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ai.catalog import folder_of, strategy_for
from engine.match import AnyMatch, Entry, Match
from engine.setup import Data, Player, Setup

FILE = "puzzles.json"


class Puzzle(NamedTuple):
    """A game as far as a decision of the first seat's."""

    game: str
    players: int
    decks: tuple[Data, ...]
    options: Data
    seed: int
    log: str
    """Each move after its seat's digit, with commas between them."""

    @classmethod
    def of(cls, match: AnyMatch, moves: int) -> "Puzzle":
        game, setup = match.game, match.setup
        options = {"rules_version": game.rules_version, **setup.options}
        log = ",".join(f"{entry.seat}{entry.move}" for entry in match.log[:moves])
        return cls(game.name, len(setup.players), setup.decks, options, match.seed, log)

    @property
    def key(self) -> str:
        return f"{self.game}/{self.seed}/{len(self.log)}"

    def match(self, names: Sequence[str]) -> AnyMatch:
        strategy = strategy_for(self.game)
        bots = [None, *[strategy.levels["normal"]] * (self.players - 1)]
        setup = Setup(tuple(map(Player, names, bots)), self.decks, self.options)
        log = [Entry(0, int(move[0]), move[1:]) for move in self.log.split(",") if move]
        return Match(strategy.game, setup, self.seed, log)


@cache
def built_in_puzzles(game: str) -> Sequence[Puzzle]:
    """The easiest first. They carry their decks, so that changing a deck breaks none."""
    file = folder_of(game) / FILE
    if not file.is_file():
        return []
    stored = json.loads(file.read_bytes())
    return [
        Puzzle(game, **{**each, "decks": tuple(stored["decks"][n] for n in each["decks"])})
        for each in stored["puzzles"]
    ]


def as_json(puzzles: Sequence[Puzzle]) -> str:
    """With a line for each deck and each puzzle."""
    decks: list[Data] = []
    entries: list[dict[str, Any]] = []
    for puzzle in puzzles:
        decks += [deck for deck in puzzle.decks if deck not in decks]
        entry = {**puzzle._asdict(), "decks": [decks.index(deck) for deck in puzzle.decks]}
        del entry["game"]
        entries.append(entry)
    lines = (",\n".join(json.dumps(each) for each in part) for part in (decks, entries))
    return '{{"decks": [\n{}\n], "puzzles": [\n{}\n]}}\n'.format(*lines)
