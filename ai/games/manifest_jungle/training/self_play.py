"""Manifest Jungle's self-play: any two factions, on maps of every shape."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from ai.games.manifest_jungle.bots.features import OVER, features
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, ROLLOUT
from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot
from ai.games.manifest_jungle.bots.playout import Policy, by_rule
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.stock import fitted, stock
from ai.training.decks import some_deck
from ai.training.self_play import Players, Recipe, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.errors import DeckError
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.cards import ACTION, GENERAL, TOKEN
from engine.games.manifest_jungle.deck import MIN_CARDS
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.games.manifest_jungle.maps import spaces_needed, with_builder, with_half
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, asked
from engine.setup import Data, Player, Setup
from saves.decks import built_in_decks

_GAMES_A_TABLE = 4
_MOST_CHANGES = 24
_FROM_THE_STOCK = 0.3
_CROSSED = 0.25
_BONUSES, _WITH_A_BONUS = ("attack", "defence", "support"), 0.3


def table(rng: Random) -> Setup:
    decks = _deck(rng), _deck(rng)
    setup, half = with_builder(Setup((Player("A"), Player("B")), decks), 0), None
    for seat in (0, 1):
        size = spaces_needed(setup, seat)
        if rng.random() < _FROM_THE_STOCK:
            half = fitted([design.half for design in stock()], size, rng, half)
        else:
            half = make_half(rng.choice([*STYLES, *["compact"] * 5]), size, rng, half)
        setup = with_half(setup, seat, half)
    return setup


def _deck(rng: Random) -> Data:
    if rng.random() < _CROSSED:
        return _crossed_deck(rng)
    return some_deck(GAME.name, rng, _MOST_CHANGES)


def _crossed_deck(rng: Random) -> Data:
    """Cards of every faction in any numbers, some with a new bonus, as a player's own might be."""
    pool = [card for deck in built_in_decks(GAME.name) for card in deck.data["cards"]]
    generals = [card for card in pool if card["type"] == GENERAL]
    others = [card for card in pool if card["type"] not in (GENERAL, TOKEN)]
    while True:
        kinds = rng.sample(others, rng.randint(9, 18))
        counts = Counter(rng.choices(range(len(kinds)), [rng.random() for _ in kinds], k=MIN_CARDS))
        cards = [dict(rng.choice(generals)), *[{**kinds[n], "count": counts[n]} for n in counts]]
        for card in cards:
            if card["type"] != ACTION and rng.random() < _WITH_A_BONUS:
                card[rng.choice(_BONUSES)] = rng.choice((1, 1, 2))
        summoned = {each.get("token") for c in cards for each in (c, c.get("when_discarded", c))}
        cards += [card for card in pool if card["name"] in summoned]
        with suppress(DeckError):
            return GAME.check_deck({"game": GAME.name, "name": "Crossed", "cards": cards}).data


def play(setup: Setup, players: Players, rng: Random) -> Iterator[list[Trajectory]]:
    opening = GAME.view(GAME.start(setup, Chance(rng)), 0)
    holdings = Holdings(opening)
    for _ in range(_GAMES_A_TABLE):
        journal = TrajectoryRecorder(2, players, rng)
        policies: list[Policy] = []
        for seat in (0, 1):
            if players.evaluator:
                bot = LearnedBot(players.evaluator, holdings, journal.picker(seat))
                policies.append(bot.phase_moves)
            else:
                policies.append(by_rule(replace(ROLLOUT, guards=rng.choice([0, 1, 1, 2, 3]))))
        state, chance = GAME.guess(opening, rng), Chance(rng)
        _place_portals(state, rng)
        while state.outcome is None:
            turn = state.turn
            play_phase(state, policies[state.active](state), chance)
            _note(state, turn, holdings, journal)
        yield journal.close([state.outcome.score(seat) for seat in (0, 1)])


def _place_portals(state: State, rng: Random) -> None:
    """Mostly on one of the best spaces by the rule of thumb, and now and then anywhere."""
    while state.phase == moves.PORTALS:
        ranked = ranked_portals(state.board, state.active)
        space = ranked[int(len(ranked) * rng.random() ** 6)]
        apply(state, state.active, Move(moves.PORTAL, to=space), Chance(rng))


def play_phase(state: State, orders: Iterator[Move], chance: Chance) -> None:
    for move in orders:
        apply(state, state.active, move, chance)
        while state.clash is not None:
            apply(state, asked(state), next_move(state, NORMAL), chance)
        if state.outcome is not None:
            return


def _note(state: State, turn: int, holdings: Holdings, journal: TrajectoryRecorder) -> None:
    """The kinds of position that the bots ask about, as a phase of that turn has ended."""
    seat = state.active
    if state.turn > turn:
        for viewer in (0, 1):
            journal.see(viewer, features(state, viewer, 1 - seat, OVER, holdings))
    elif state.phase in (moves.ACTIONS, moves.COMBAT):
        journal.see(seat, features(state, seat, seat, state.phase, holdings))
    elif state.phase == moves.OPENING and seat != state.builder:
        journal.see(1 - seat, features(state, 1 - seat, 1 - seat, moves.ACTIONS, holdings))


RECIPES = [Recipe(GAME.name, "", table, play, noise=0.006, tables=90, reuse=6, trace=0.7)]
