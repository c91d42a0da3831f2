"""What Manifest Jungle's training games record."""

from random import Random
from statistics import fmean

import pytest

from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.dice import DICE_PAIRS
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot
from ai.games.manifest_jungle.bots.roll_luck import play_roll
from ai.training.self_play import SelfPlayPolicy, TrajectoryRecorder
from engine.games.manifest_jungle.game import GAME
from tests.engine.manifest_jungle.scene import turn


class Rolling(Random):
    """A generator from which these dice are rolled."""

    def __init__(self, dice):
        super().__init__()
        self._dice = list(dice)

    def random(self):
        return (self._dice.pop(0) - 0.5) / 6


def luck_of(scene, text, dice):
    state = scene.state
    move, evaluator = GAME.parse(state, text), evaluator_for(GAME.name)
    return play_roll(state, move, evaluator, CardFeatures(state), Rolling(dice))


def test_a_combats_luck_follows_its_dice_and_averages_zero():
    scenes = {
        dice: turn({"g4": "Three", "e2": "One"}, {"h4": "Two"}, (["Add"], []), phase="combat")
        for dice in DICE_PAIRS
    }
    luck = {dice: luck_of(scene, "attack g4 at h4", dice) for dice, scene in scenes.items()}
    assert (scenes[6, 1].spaces(1), scenes[1, 6].spaces(1)) == (set(), {"h4"})
    assert luck[6, 1] > 0 > luck[1, 6]
    assert fmean(luck.values()) == pytest.approx(0, abs=1e-9)


def test_a_portal_rolls_luck_averages_zero():
    luck = [luck_of(turn({"k1": "One"}, {"d1": "One"}), "roll", [die]) for die in range(1, 7)]
    assert luck[5] > 0.1
    assert fmean(luck) == pytest.approx(0, abs=1e-9)


def test_the_cost_of_exploring_leaves_out_the_bonus_for_impatience():
    recorder = TrajectoryRecorder(2, SelfPlayPolicy(None, 0.01, random_rate=1.0), Random(1))
    recorder.record(0, ([0.0], [[0.0]]))
    state, made = turn({"f4": "Two"}, {"l7": "Two"}).state, set()
    state.turn = 200
    for _ in range(10):
        bot = LearnedBot(
            lambda positions: [0.5] * len(positions),
            CardFeatures(state),
            lambda preferences, chances: recorder.pick(0, preferences, chances),
        )
        made.add(next(bot.phase_moves(state)))
    assert len(made) > 2
    assert recorder.finish([1, 0])[0].exploration_costs == [0]
