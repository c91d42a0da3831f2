"""Jungle Brawl's self-play: any deck, at tables of every size."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.features import Unseen, features
from ai.games.jungle_brawl.bots.learned_bot import weigh
from ai.games.jungle_brawl.bots.open_hands import OPEN, open_features
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.games.jungle_brawl.bots.scene import Scene, scene_after, scene_of
from ai.games.jungle_brawl.bots.situation import Hand, move_of, situation_in_state, without
from ai.training.decks import some_deck
from ai.training.self_play import Players, Recipe, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.errors import DeckError
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, REFLECT, STEAL
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import NO_CARD, State, view_of
from engine.setup import Data, Player, Seat, Setup
from saves.decks import built_in_decks

_SEATS = (2,) * 14 + (3, 3, 4, 4, 5, 6)
"""Duels are the most, as they are short, and every game ends as one."""
_CLASSIC, _INVENTED = 0.3, 0.25
"""The shares of the tables that are kept for the published deck, and for wholly random ones."""
_MOVES_A_TABLE = 500
_MOST_CHANGES = 24

_Note = Callable[[TrajectoryRecorder, State, Scene, list[Hand], Unseen], None]
"""Writes down what a move leaves, given the hands after it and the cards unseen by the mover."""


def table(rng: Random) -> Setup:
    luck = rng.random()
    if luck < _CLASSIC:
        deck = built_in_decks(GAME.name)[0].data
    elif luck < _CLASSIC + _INVENTED:
        deck = _invented_deck(rng)
    else:
        deck = some_deck(GAME.name, rng, _MOST_CHANGES)
    return Setup((Player("A"),) * rng.choice(_SEATS), (deck,))


def _invented_deck(rng: Random) -> Data:
    """Any that the game allows, since a player's own need not resemble ours."""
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
        for special in (IMITATE, REFLECT, STEAL):
            if count := rng.randint(0, specials):
                cards.append({"special": special, "count": count})
        named = [{"name": f"Card {number}", **card} for number, card in enumerate(cards)]
        with suppress(DeckError):
            return GAME.check_deck({"game": GAME.name, "name": "Invented", "cards": named}).data


def play(setup: Setup, players: Players, rng: Random) -> Iterator[list[Trajectory]]:
    return _games(setup, players, rng, _note_views)


def play_with_open_hands(setup: Setup, players: Players, rng: Random) -> Iterator[list[Trajectory]]:
    """This evaluator only watches. The players go by the other one, which is trained first."""
    return _games(setup, Players(evaluator_for(GAME.name), players.noise), rng, _note_open_hands)


def _games(setup: Setup, players: Players, rng: Random, note: _Note) -> Iterator[list[Trajectory]]:
    cards, seats, moves = read_deck(setup.decks[0])[1], len(setup.players), 0
    while moves < _MOVES_A_TABLE:
        state, journal = (
            rules.deal(cards, seats, Chance(rng), None),
            TrajectoryRecorder(seats, players, rng),
        )
        rule_bot(cards).cover_all(state, Chance(rng))
        while rules.survivor(state.life) is None and len(state.history) < GAME.move_limit:
            seat, scene = state.turn, scene_of(state)
            hands, unseen = [tuple(sorted(hand)) for hand in state.hands], _unseen_by(state, seat)
            if players.evaluator:
                (chances,) = weigh(players.evaluator, scene, [hands[seat]], unseen)
                choice = list(chances)[journal.picker(seat)(list(chances.values()))]
            else:
                choice = rule_bot(cards).choose(hands[seat], situation_in_state(state))
            if choice != NO_CARD:
                hands[seat] = without(hands[seat], choice)
            note(journal, state, scene_after(cards, scene, choice), hands, unseen)
            GAME.apply(state, seat, move_of(choice), Chance(rng))
            moves += 1
        yield journal.close([life / sum(state.life) for life in state.life])


def _note_views(
    journal: TrajectoryRecorder, before: State, after: Scene, hands: list[Hand], unseen: Unseen
) -> None:
    """Everyone sees what a move leaves, except whoever must answer it: theirs comes next."""
    for seat, hand in enumerate(hands):
        if seat == before.turn:
            journal.see(seat, features(after, seat, hand, unseen))
        elif before.life[seat] and not (after.pile and seat == after.turn):
            journal.see(seat, features(after, seat, hand, _unseen_by(before, seat)))


def _note_open_hands(
    journal: TrajectoryRecorder, before: State, after: Scene, hands: list[Hand], unseen: Unseen
) -> None:
    if not after.pile:
        for seat in range(len(hands)):
            journal.see(seat, open_features(after, seat, hands, unseen))


def _unseen_by(state: State, seat: Seat) -> Unseen:
    return Unseen(state.cards, view_of(state, seat).unseen())


_VIEWS = Recipe(GAME.name, "", table, play, noise=0.012, tables=110, reuse=4, trace=0.5)
RECIPES = [
    replace(_VIEWS, generations=200),
    replace(_VIEWS, rule_set=OPEN, play=play_with_open_hands),
]
