"""Brawl's self-play: single rounds between any two characters, at like and unlike speeds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from ai.games.brawl.bots.features import MAX_PACE, features, round_score
from ai.games.brawl.bots.learned_bot import LearnedBot
from ai.games.brawl.bots.playout import BY_RULE, Playout, Policy
from ai.training.decks import some_deck
from ai.training.self_play import Players, Recipe, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.errors import DeckError
from engine.games.brawl import rules
from engine.games.brawl.cards import MODIFIERS, SPECIAL
from engine.games.brawl.game import GAME
from engine.games.brawl.state import SEATS
from engine.setup import Data, Player, Setup
from saves.decks import built_in_decks

_ROUNDS_A_TABLE = 10
_IN_TURNS, _UNLIKE_SPEEDS = 0.12, 0.25
_MOST_CHANGES = 16
_BORROWERS, _MOST_BORROWED = 0.1, 2


def table(rule_set: str, rng: Random) -> Setup:
    decks = tuple([_deck(rule_set, rng) for _ in SEATS])
    options = GAME.table_options(rule_set, practice=rng.random() < _IN_TURNS)
    return Setup((Player("A"), Player("B")), decks, options)


def _deck(rule_set: str, rng: Random) -> Data:
    """Now and then with another character's tricks, since ours have one kind each."""
    deck = some_deck(GAME.name, rng, _MOST_CHANGES, rule_set)
    for _ in range(_MOST_BORROWED if rng.random() < _BORROWERS else 0):
        cards = rng.choice(built_in_decks(GAME.name, rule_set)).data["cards"]
        if tricks := [card for card in cards if card["type"] in (SPECIAL, *MODIFIERS)]:
            trick = {**rng.choice(tricks), "count": rng.randint(1, 2)}
            with suppress(DeckError):
                deck = GAME.check_deck({**deck, "cards": [*deck["cards"], trick]}).data
    return deck


def play(setup: Setup, players: Players, rng: Random) -> Iterator[list[Trajectory]]:
    """The features are the same from either seat, so one course through a round serves both."""
    match_rules, evaluator = GAME.start(setup, Chance(rng)).rules, players.evaluator
    for _ in range(_ROUNDS_A_TABLE):
        alike = match_rules.training or rng.random() > _UNLIKE_SPEEDS
        pace = 1.0 if alike else MAX_PACE ** rng.triangular(-1, 1)
        paces, journal = (pace, 1 / pace), TrajectoryRecorder(len(SEATS), players, rng)
        policies: list[Policy] = [
            LearnedBot(evaluator, seat, paces[seat], journal.picker(seat)).choose
            if evaluator
            else BY_RULE[seat]
            for seat in SEATS
        ]
        state, playout = (
            rules.begin(match_rules, Chance(rng), None),
            Playout(0, pace, rng, policies),
        )
        while not state.round_over:
            playout.step(state)
            mover = playout.last_mover
            journal.see(0, features(state, 0, mover, paces[mover], playout.waited))
        yield journal.close([round_score(state, seat) for seat in SEATS])


RECIPES = [
    Recipe(GAME.name, name, partial(table, name), play, noise=0.004, tables=160, reuse=3, trace=0.7)
    for name in GAME.rule_sets
]
