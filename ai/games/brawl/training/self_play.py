"""Plays the rounds from which Brawl's networks learn, with any two characters and any speeds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from msgspec import structs

from ai.games.brawl.bots.features import MAX_PACE, features, round_score
from ai.games.brawl.bots.learned_bot import LearnedBot, network_name
from ai.games.brawl.bots.playout import RULE_POLICIES, Playout, Policy, pace_from_charms
from ai.training.decks import random_training_deck
from ai.training.expedition_tables import varied_expedition_table
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.errors import DeckError
from engine.games.brawl import rules
from engine.games.brawl.cards import COLOURS, MODIFIERS, SPECIAL, STANDARD
from engine.games.brawl.game import GAME
from engine.games.brawl.state import SEATS, MatchRules
from engine.setup import Data, Player, Setup
from saves.decks import built_in_decks

_ROUNDS_PER_TABLE = 10
_ROUNDS_PER_CHARM_TABLE = 4
"""Tables with charms differ more from one another, so more of them are played, each for less."""
_UNEQUAL_SPEED_SHARE = 0.25
_MAX_DECK_CHANGES = 16
_BORROWING_SHARE, _MAX_BORROWED = 0.1, 2
"""The share of decks that borrow other characters' cards, and the most kinds that they borrow."""


def table(rule_set: str, in_turns: bool, rng: Random) -> Setup:
    """Return a random setup for training a network: two decks, in real time or in turns."""
    decks = tuple([_deck(rule_set, rng) for _ in SEATS])
    options = GAME.table_options(rule_set, practice=in_turns)
    return Setup((Player("A"), Player("B")), decks, options)


def _deck(rule_set: str, rng: Random) -> Data:
    """Return a randomly altered deck, sometimes with another character's specials or modifiers.

    Built-in decks have few kinds of these, but a player's own deck may mix them.
    """
    deck = random_training_deck(GAME.name, rng, _MAX_DECK_CHANGES, rule_set)
    for _ in range(_MAX_BORROWED if rng.random() < _BORROWING_SHARE else 0):
        cards = rng.choice(built_in_decks(GAME.name, rule_set)).data["cards"]
        if extras := [card for card in cards if card["type"] in (SPECIAL, *MODIFIERS)]:
            extra = {**rng.choice(extras), "count": rng.randint(1, 2)}
            with suppress(DeckError):
                deck = GAME.check_deck({**deck, "cards": [*deck["cards"], extra]}).data
    return deck


def play(setup: Setup, players: SelfPlayPolicy, rng: Random) -> Iterator[list[Trajectory]]:
    """Play several rounds from the setup, and yield each round's positions and result for training.

    The features are the same from either seat, so one trajectory serves both.
    """
    first, evaluator = GAME.start(setup, Chance(rng)).rules, players.evaluator
    for number in range(_ROUNDS_PER_CHARM_TABLE if any(first.charms) else _ROUNDS_PER_TABLE):
        match_rules = _in_second_phase(first) if number % 2 else first
        same_speed = match_rules.training or rng.random() > _UNEQUAL_SPEED_SHARE
        pace = 1.0 if same_speed else MAX_PACE ** rng.triangular(-1, 1)
        pace *= pace_from_charms(match_rules, 0)
        paces, recorder = (pace, 1 / pace), TrajectoryRecorder(len(SEATS), players, rng)
        policies: list[Policy] = [
            LearnedBot(evaluator, seat, paces[seat], recorder.picker(seat)).choose
            if evaluator
            else RULE_POLICIES[seat]
            for seat in SEATS
        ]
        state, playout = (
            rules.begin(match_rules, Chance(rng), None),
            Playout(0, pace, rng, policies),
        )
        while not state.round_over:
            playout.step(state)
            mover = playout.last_mover
            recorder.record(0, features(state, 0, mover, paces[mover], playout.waited))
        yield recorder.finish([round_score(state, seat) for seat in SEATS])


def _in_second_phase(match_rules: MatchRules) -> MatchRules:
    """Return the rules with every charm awake from the first round."""
    charms = tuple(
        tuple(structs.replace(charm, is_second_phase=False) for charm in held)
        for held in match_rules.charms
    )
    return replace(match_rules, charms=charms).after(())


def _recipe(rule_set: str, in_turns: bool) -> Recipe:
    """Return the recipe of the network for a rule set, in real time or in Training."""
    return Recipe(
        GAME.name,
        network_name(rule_set, in_turns),
        partial(table, rule_set, in_turns),
        play,
        noise=0.004,
        tables=160,
        passes=3,
        td_lambda=0.7,
        generations=100 if in_turns and rule_set == STANDARD else 60,
    )


RECIPES = [
    *(_recipe(rule_set, in_turns) for in_turns in (False, True) for rule_set in GAME.rule_sets),
    replace(
        _recipe(COLOURS, in_turns=False),
        table=partial(varied_expedition_table, GAME.name),
        tables=150,
        passes=4,
        learning_rate=0.001,
        with_charms=True,
    ),
]
