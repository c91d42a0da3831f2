"""Self-play games for training Manifest Jungle's evaluator, with varied decks and maps."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, ROLLOUT
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot
from ai.games.manifest_jungle.bots.playout import Policy, rule_policy
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.stock import fit_half, stock_halves
from ai.training.decks import random_training_deck
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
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

_GAMES_PER_SETUP = 4
_MAX_DECK_CHANGES = 24
"""The most random changes that are made to a built-in deck to get a deck for self-play."""
_STOCK_SHARE = 0.3
"""The share of map halves in self-play that are ready-made designs rather than generated ones."""
_MIXED_DECK_SHARE = 0.25
"""The share of decks that mix cards from every faction."""
_BONUS_TRAITS, _BONUS_CHANCE = ("attack", "defence", "support"), 0.3
"""The traits that self-play may raise at random on a unit's card, and the chance that it does.

This applies only to decks that mix cards from all the built-in decks.
"""


def random_setup(rng: Random) -> Setup:
    """Return a set-up with two random decks and two random halves of the map."""
    decks = _random_deck(rng), _random_deck(rng)
    setup, half = with_builder(Setup((Player("A"), Player("B")), decks), 0), None
    for seat in (0, 1):
        size = spaces_needed(setup, seat)
        if rng.random() < _STOCK_SHARE:
            half = fit_half([design.half for design in stock_halves()], size, rng, half)
        else:
            half = make_half(rng.choice([*STYLES, *["compact"] * 5]), size, rng, half)
        setup = with_half(setup, seat, half)
    return setup


def _random_deck(rng: Random) -> Data:
    """Return a deck for self-play: a built-in one with random changes, or a mix of all of them."""
    if rng.random() < _MIXED_DECK_SHARE:
        return _mixed_deck(rng)
    return random_training_deck(GAME.name, rng, _MAX_DECK_CHANGES)


def _mixed_deck(rng: Random) -> Data:
    """Return a random legal deck that mixes every faction's cards, as a player's own deck might."""
    pool = [card for deck in built_in_decks(GAME.name) for card in deck.data["cards"]]
    generals = [card for card in pool if card["type"] == GENERAL]
    others = [card for card in pool if card["type"] not in (GENERAL, TOKEN)]
    while True:
        kinds = rng.sample(others, rng.randint(9, 18))
        counts = Counter(rng.choices(range(len(kinds)), [rng.random() for _ in kinds], k=MIN_CARDS))
        cards = [dict(rng.choice(generals)), *[{**kinds[n], "count": counts[n]} for n in counts]]
        for card in cards:
            if card["type"] != ACTION and rng.random() < _BONUS_CHANCE:
                card[rng.choice(_BONUS_TRAITS)] = rng.choice((1, 1, 2))
        summoned = {each.get("token") for c in cards for each in (c, c.get("when_discarded", c))}
        cards += [card for card in pool if card["name"] in summoned]
        with suppress(DeckError):
            return GAME.check_deck({"game": GAME.name, "name": "Crossed", "cards": cards}).data


def play(setup: Setup, players: SelfPlayPolicy, rng: Random) -> Iterator[list[Trajectory]]:
    """Play a few training games with this set-up, and yield both seats' trajectories for each."""
    opening = GAME.view(GAME.start(setup, Chance(rng)), 0)
    card_features = CardFeatures(opening)
    for _ in range(_GAMES_PER_SETUP):
        recorder = TrajectoryRecorder(2, players, rng)
        policies: list[Policy] = []
        for seat in (0, 1):
            if players.evaluator:
                bot = LearnedBot(players.evaluator, card_features, recorder.picker(seat))
                policies.append(bot.phase_moves)
            else:
                policies.append(rule_policy(replace(ROLLOUT, guards=rng.choice([0, 1, 1, 2, 3]))))
        state, chance = GAME.guess(opening, rng), Chance(rng)
        _place_portals(state, rng)
        while state.outcome is None:
            turn = state.turn
            play_phase(state, policies[state.active](state), chance)
            _record_position(state, turn, card_features, recorder)
        yield recorder.finish([state.outcome.score(seat) for seat in (0, 1)])


def _place_portals(state: State, rng: Random) -> None:
    """Place both portals, usually on one of the heuristic's best spaces but sometimes anywhere."""
    while state.phase == moves.PORTALS:
        ranked = ranked_portals(state.board, state.active)
        space = ranked[int(len(ranked) * rng.random() ** 6)]
        apply(state, state.active, Move(moves.PORTAL, to=space), Chance(rng))


def play_phase(state: State, planned: Iterator[Move], chance: Chance) -> None:
    """Apply the active seat's `planned` moves to `state`, stopping if the game ends.

    The rule-based bot plays both seats' cards in any combat or portal roll.
    """
    for move in planned:
        apply(state, state.active, move, chance)
        while state.pending_roll is not None:
            apply(state, asked(state), next_move(state, NORMAL), chance)
        if state.outcome is not None:
            return


def _record_position(
    state: State, turn: int, card_features: CardFeatures, recorder: TrajectoryRecorder
) -> None:
    """Record the state's features for training, if it is a kind of position that the bots evaluate.

    Call it after each phase, with the number of the turn that the phase belonged to.
    """
    seat = state.active
    if state.turn > turn:
        for viewer in (0, 1):
            recorder.record(viewer, features(state, viewer, 1 - seat, TURN_OVER, card_features))
    elif state.phase in (moves.ACTIONS, moves.COMBAT):
        recorder.record(seat, features(state, seat, seat, state.phase, card_features))
    elif state.phase == moves.OPENING and seat != state.builder:
        recorder.record(1 - seat, features(state, 1 - seat, 1 - seat, moves.ACTIONS, card_features))


RECIPES = [
    Recipe(GAME.name, "", random_setup, play, noise=0.006, tables=90, passes=6, td_lambda=0.7)
]
