"""Plays the games from which Jungle Brawl's networks learn, with any deck and any table size."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import Hand, move_of, summary_of_state, without
from ai.games.jungle_brawl.bots.features import UnseenStatistics, features
from ai.games.jungle_brawl.bots.learned_bot import evaluate_choices
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS, open_features, with_peeked_cards
from ai.games.jungle_brawl.bots.public_position import (
    PublicPosition,
    public_position_after,
    public_position_of,
)
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.training.decks import random_training_deck
from ai.training.expedition_tables import varied_expedition_table
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.errors import DeckError
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, SPECIALS
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD, State, view_of
from engine.setup import Data, Player, Seat, Setup
from saves.decks import built_in_decks

_TABLE_SIZES = (2,) * 14 + (3, 3, 4, 4, 5, 6)
"""The numbers of players from which one is picked at random for each training setup.

Most are 2, because duels are short and every larger game ends in one.
"""
_CLASSIC_SHARE, _INVENTED_SHARE = 0.3, 0.25
"""The shares of training setups that use the built-in Classic deck, and a wholly random deck."""
_MOVES_PER_TABLE = 500
_MOVES_PER_CHARM_TABLE = 200
"""Tables with charms differ more from one another, so more of them are played, each for less."""
_MAX_DECK_CHANGES = 24

_Record = Callable[[TrajectoryRecorder, State, PublicPosition, list[Hand], UnseenStatistics], None]
"""A function that records the position after a move, for training.

It takes the state before the move, the public position and the hands after it, and the cards that
the mover has not seen.
"""


def table(rng: Random) -> Setup:
    """Return a random setup for training: a deck and a number of players."""
    roll = rng.random()
    if roll < _CLASSIC_SHARE:
        deck = built_in_decks(GAME.name)[0].data
    elif roll < _CLASSIC_SHARE + _INVENTED_SHARE:
        deck = _invented_deck(rng)
    else:
        deck = random_training_deck(GAME.name, rng, _MAX_DECK_CHANGES)
    return Setup((Player("A"),) * rng.choice(_TABLE_SIZES), (deck,))


def _invented_deck(rng: Random) -> Data:
    """Return a random legal deck, since a player's own deck need not resemble a built-in one."""
    while True:
        damage, heal = rng.randint(2, FULL_LIFE), rng.randint(0, FULL_LIFE)
        copies, specials = rng.randint(6, 30), rng.randint(1, 14)
        cards: list[dict[str, Any]] = [
            {
                "damage": rng.randint(0, damage),
                "heal": rng.randint(0, heal) * (rng.random() < 0.75),
                "count": rng.randint(copies // 3, copies),
            }
            for _ in range(rng.randint(3, 9))
        ]
        for special in SPECIALS:
            if count := rng.randint(0, specials):
                cards.append({"special": special, "count": count})
        named = [{"name": f"Card {number}", **card} for number, card in enumerate(cards)]
        with suppress(DeckError):
            return GAME.check_deck({"game": GAME.name, "name": "Invented", "cards": named}).data


def play(setup: Setup, players: SelfPlayPolicy, rng: Random) -> Iterator[list[Trajectory]]:
    """Play games from the setup, and yield each game's trajectories as the seats saw them."""
    return _games(setup, players, rng, _record_views)


def play_with_open_hands(
    setup: Setup, players: SelfPlayPolicy, rng: Random
) -> Iterator[list[Trajectory]]:
    """Play games from the setup, and yield each game's trajectories with every hand known.

    The moves are chosen by the shipped network that sees one hand, which must be trained first.
    """
    return _games(
        setup, SelfPlayPolicy(evaluator_for(GAME.name), players.noise), rng, _record_open_hands
    )


def _games(
    setup: Setup, players: SelfPlayPolicy, rng: Random, record: _Record
) -> Iterator[list[Trajectory]]:
    """Play whole games from the setup, for about `_MOVES_PER_TABLE` moves in all, and yield each
    game's trajectories. `record` chooses which positions go into them.
    """
    seats, moves = len(setup.players), 0
    while moves < (_MOVES_PER_CHARM_TABLE if "charms" in setup.options else _MOVES_PER_TABLE):
        state, recorder = GAME.start(setup, Chance(rng)), TrajectoryRecorder(seats, players, rng)
        cards = state.cards
        rule_bot(cards).cover_all(state, Chance(rng))
        while rules.survivor(state.life) is None and len(state.history) < GAME.move_limit:
            seat, public = state.turn, public_position_of(state)
            hands, unseen = [tuple(sorted(hand)) for hand in state.hands], _unseen_by(state, seat)
            if players.evaluator:
                (chances,) = evaluate_choices(players.evaluator, public, [hands[seat]], unseen)
                choice = list(chances)[recorder.picker(seat)(list(chances.values()))]
            else:
                choice = rule_bot(cards).choose(hands[seat], summary_of_state(state))
            if choice != NO_CARD:
                hands[seat] = without(hands[seat], choice)
            record(recorder, state, public_position_after(cards, public, choice), hands, unseen)
            GAME.apply(state, seat, move_of(choice), Chance(rng))
            moves += 1
        yield recorder.finish([life / sum(state.life) for life in state.life])


def _record_views(
    recorder: TrajectoryRecorder,
    before: State,
    after: PublicPosition,
    hands: list[Hand],
    unseen: UnseenStatistics,
) -> None:
    """Record the position after a move, as each living seat sees it.

    The seat that must react to the pile is skipped, since its own move is recorded next.
    """
    for seat, hand in enumerate(hands):
        if seat == before.turn:
            recorder.record(seat, features(after, seat, hand, unseen))
        elif before.life[seat] and not (after.pile and seat == after.turn):
            recorder.record(seat, features(after, seat, hand, _unseen_by(before, seat)))


def _record_open_hands(
    recorder: TrajectoryRecorder,
    before: State,
    after: PublicPosition,
    hands: list[Hand],
    unseen: UnseenStatistics,
) -> None:
    """Record the position with every hand known as a training example for each seat, but only if
    the move took the pile's damage and so left the pile empty.
    """
    if not after.pile:
        after, known = with_peeked_cards(after, hands, before.deck)
        for seat in range(len(hands)):
            recorder.record(seat, open_features(after, seat, known, unseen))


def _unseen_by(state: State, seat: Seat) -> UnseenStatistics:
    """Return the statistics of the cards that the seat cannot see."""
    return UnseenStatistics(state.cards, view_of(state, seat).unseen())


_VIEWS = Recipe(GAME.name, "", table, play, noise=0.012, tables=110, passes=4, td_lambda=0.5)
"""The training settings for the neural network that sees only one seat's hand."""
_WITH_CHARMS = replace(
    _VIEWS,
    table=partial(varied_expedition_table, GAME.name),
    tables=200,
    td_lambda=0.7,
    passes=8,
    generations=18,
    with_charms=True,
)
RECIPES = [
    replace(_VIEWS, generations=200),
    replace(_VIEWS, rule_set=OPEN_HANDS, play=play_with_open_hands),
    _WITH_CHARMS,
    replace(_WITH_CHARMS, rule_set=OPEN_HANDS, play=play_with_open_hands),
]
