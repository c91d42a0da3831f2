"""What the conformance tests share.

A game may have a kit in `kits/`, named like its package, which says what only that game can know.
Every function in a kit is optional:

- `tables()` returns setups by name, ready to start, that between them cover the game's variants.
  Any built-in deck that they leave out is given a table here.
- `census(state)` counts every card, wherever it lies.
- `rearrange(state, seat, rng)` shuffles, in place, the cards that the seat has not seen. A game
  without this function must hide nothing, and the suite checks that instead.
- `reveals(state, seat, mover, move, events)` goes with `rearrange`. It returns whether that move
  rightly showed the seat a card that it had not seen, or could not predict.
- `choose(match, seat, rng)` returns a random move, for a game that uniform ones never finish.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from types import SimpleNamespace

from msgspec import structs

from ai.catalog import strategy_for
from engine.catalog import GAMES, game_named
from engine.chance import SeededChance
from engine.match import Command, Match
from engine.modes.expedition import runs
from engine.modes.expedition.stop_tables import setup_at
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from saves.game_data import campaign_for
from tests.pig.install import pig_installed
from tui.play.tables import roster_for

SEEDS = (0, 2**63 - 1, 20_250_101, 77)
CHARMED = ("charmed 1", "charmed 2")


SUITE_GAMES = list(dict.fromkeys([*GAMES, "pig"]))


def kit_for(name):
    module = f"tests.conformance.kits.{name.replace('-', '_')}"
    defaults = {
        "tables": dict,
        "census": lambda state: None,
        "rearrange": None,
        "choose": _any_move,
    }
    return SimpleNamespace(**defaults | (vars(import_module(module)) if find_spec(module) else {}))


@cache
def tables(name):
    with pig_installed():
        own = kit_for(name).tables()
        return {**own, **dict(_tables_for_other_decks(name, own.values()))}


def _tables_for_other_decks(name, taken):
    """Yield as few tables as will use every built-in deck that the tables `taken` do not."""
    game, strategy = game_named(name), strategy_for(name)
    seated = [data for setup in taken for data in setup.decks]
    players = tuple(Player(letter) for letter in "ABCDEF"[: game.default_seats])
    places = len(players) if game.deck_per_seat else 1
    for rules in game.rule_sets or ("",):
        all_decks = built_in_decks(name, rules)
        waiting = [deck for deck in all_decks if deck.data not in seated]
        options = {**game.table_options(rules), **strategy.arena_options()}
        for first in range(0, len(waiting), places):
            decks = [*waiting[first:], *all_decks][:places]
            setup = Setup(players, tuple(deck.data for deck in decks), options)
            yield " v ".join(deck.name for deck in decks), strategy.prepare(setup, Random(first))


@cache
def table_named(name, table):
    """Return one of `tables(name)`, or one of the `CHARMED` tables."""
    return _charmed_table(name, table) if table in CHARMED else tables(name)[table]


def _charmed_table(name, table):
    """Return a boss's table from the game's campaign, with random charms for both sides."""
    campaign, rng = campaign_for(name), Random(table)
    run = runs.new_run(campaign, len(campaign.depths), rng.randrange(1000), "")
    names = [charm.name for charm in campaign.charms]
    own, theirs = (tuple(rng.sample(names, min(len(names), size))) for size in (8, 3))
    boss = len(run.trail) - 1
    run = structs.replace(run, charms=own, foe_charms=theirs, playing=boss)
    setup = setup_at(roster_for(name), run, boss, Player("A"))
    return strategy_for(name).prepare(setup, rng)


def charmed_tables():
    return [(name, table) for name in GAMES for table in CHARMED]


def every_table(games=GAMES):
    return [(name, table) for name in games for table in tables(name)]


def every_deal():
    """Return several deals for each of a game's main tables, and one for each of the others."""
    main = {name: kit_for(name).tables() or tables(name) for name in SUITE_GAMES}
    return [
        (name, table, seed)
        for name, table in every_table(SUITE_GAMES) + charmed_tables()
        for seed in (SEEDS if table in main[name] else SEEDS[:1])
    ]


def random_match(name, table, seed, moves=None):
    """A match of random moves, to its end or for that many."""
    match = Match(game_named(name), table_named(name, table), seed)
    rng, choose = Random(seed), kit_for(name).choose
    while match.outcome is None and len(match.log) != moves:
        seat = match.movers()[int(rng.random() * len(match.movers()))]
        match.submit(Command(seat, choose(match, seat, rng)), ms=len(match.log))
    return match


finished_match = cache(random_match)
"""Played once for all the tests that only read it."""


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
