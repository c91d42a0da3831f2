"""Wraps two-player Jungle Brawl as an OpenSpiel game, so that OpenSpiel's ISMCTS can play it."""

import time
from contextlib import suppress

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.deck import MAX_KINDS
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import COVER, PLAY, RESOLVE, Move, copy_of, guess_from

MOVES = [Move(RESOLVE), *(Move(verb, kind) for verb in (COVER, PLAY) for kind in range(MAX_KINDS))]
ACTIONS = {move: action for action, move in enumerate(MOVES)}

_TYPE = pyspiel.GameType(
    short_name="python_jungle_brawl",
    long_name="Jungle Brawl",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    # Draws come off a deck that is already shuffled, which spares the search its chance nodes.
    chance_mode=pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=len(MOVES),
    max_chance_outcomes=0,
    num_players=2,
    min_utility=0.0,
    max_utility=1.0,
    utility_sum=1.0,
    max_game_length=GAME.move_limit,
)
_OVER = pyspiel.PlayerId.TERMINAL


class SpielGame(pyspiel.Game):
    def __init__(self, cards, rng):
        super().__init__(_TYPE, _INFO, {})
        self.cards, self.chance = cards, Chance(rng)

    def new_initial_state(self):
        return SpielState(self, rules.deal(self.cards, 2, self.chance, None))


class SpielState(pyspiel.State):
    """A Jungle Brawl state written as OpenSpiel's own Python games are, but with a cheap clone."""

    def __init__(self, game, table):
        super().__init__(game)
        self._game, self._table = game, table
        self._over = rules.survivor(table.life) is not None

    def clone(self):
        return type(self)(self._game, copy_of(self._table))

    def current_player(self):
        return _OVER if self._over else self._table.turn

    def is_terminal(self):
        return self._over

    def returns(self):
        return [float(self._over and life > 0) for life in self._table.life]

    def information_state_string(self, player=None):
        table = self._table
        seat = table.turn if player is None else player
        steps = "".join([f"{verb[0]}{value}" for _, verb, value in table.history])
        return f"{sorted(table.hands[seat])}{table.covers[seat : seat + 1]}{steps}"

    def _legal_actions(self, player=None):
        return sorted([ACTIONS[move] for move in rules.legal_moves(self._table, self._table.turn)])

    def _apply_action(self, action):
        table = self._table
        GAME.apply(table, table.turn, MOVES[action], self._game.chance)
        self._over = 0 in table.life

    def _action_to_string(self, player, action):
        return GAME.notate(self._table, MOVES[action])


class DirectState(SpielState):
    """A state that skips OpenSpiel's round trips through C++, which speeds up its Python search."""

    legal_actions = SpielState._legal_actions
    apply_action = SpielState._apply_action

    def is_chance_node(self):
        return False


class _OutOfTimeError(Exception):
    pass


def ismcts_move(view, rng, exploration, seconds, simulations=10**9, state=DirectState, wrap=None):
    """Return the move that OpenSpiel's ISMCTS chooses within `seconds` of CPU or `simulations`."""
    deadline = time.process_time() + seconds
    game, numbers = SpielGame(view.cards, rng), np.random.RandomState(rng.getrandbits(32))
    evaluator = mcts.RandomRolloutEvaluator(random_state=numbers)
    bot = ismcts.ISMCTSBot(game, evaluator, exploration, simulations, random_state=numbers)
    unseen = view.unseen()

    def deal():
        return state(game, guess_from(view, rng, unseen))

    guess = wrap(deal) if wrap else deal

    def resample(_state, _player):
        if time.process_time() > deadline:  # The bot has no clock of its own.
            raise _OutOfTimeError
        return guess()

    bot.set_resampler(resample)
    root = guess()
    with suppress(_OutOfTimeError):
        return MOVES[bot.step(root)]
    policy = bot.get_final_policy(root, bot.lookup_node(root))
    return MOVES[max(policy, key=lambda pair: pair[1])[0]]
