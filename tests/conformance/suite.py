"""What the conformance tests share.

Each game has a kit in `kits/`, named like its package, with what only that game can know:

- `tables()`: setups by name, ready to start, that between them cover its variants;
- `census(state)`: a count of every card, wherever it lies;
- `rearrange(state, seat, rng)`: shuffles, in place, the cards that the seat has not seen;
- `reveals(state, seat, mover, move, events)`: whether that move, made in that state, rightly
  showed the seat a card that it had not seen, or that it could not predict;
- optionally `choose(match, seat, rng)`: a random move, where uniform ones get nowhere.
"""

from importlib import import_module
from random import Random

from engine.catalog import GAMES, game_named
from engine.chance import SeededChance
from engine.match import Command, Match


def kit_for(name):
    return import_module(f"tests.conformance.kits.{name.replace('-', '_')}")


def every_table():
    return [(name, table) for name in GAMES for table in kit_for(name).tables()]


def random_match(name, table, seed, moves=None):
    """A match of random moves, to its end or for that many."""
    match = Match(game_named(name), kit_for(name).tables()[table], seed)
    rng, choose = Random(seed), getattr(kit_for(name), "choose", _any_move)
    while match.outcome is None and len(match.log) != moves:
        seat = match.movers()[int(rng.random() * len(match.movers()))]
        match.submit(Command(seat, choose(match, seat, rng)), ms=len(match.log))
    return match


def _any_move(match, seat, rng):
    legal = match.moves(seat)
    return legal[int(rng.random() * len(legal))]


def positions(match):
    """The true state before each move of a match, with that move's seat and the move."""
    game, chance = match.game, SeededChance(match.seed)
    state = game.start(match.setup, chance)
    for entry in match.log:
        move = game.parse(state, entry.move)
        yield state, entry.seat, move
        game.apply(state, entry.seat, move, chance)


def sample(match, most):
    """Like `positions`, but only about `most` of them, evenly spread."""
    step = len(match.log) // most + 1
    return (position for i, position in enumerate(positions(match)) if i % step == 0)
