"""The one search that Hard and Expert share, and what sets its levels and styles apart."""

from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean, pstdev

import pytest

from ai.bot import Question, think
from ai.games.manifest_jungle.bots.plans import plans_for
from ai.games.manifest_jungle.bots.playout import QUICK_POLICY, Playout
from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import MOVEMENT
from tests.ai.bouts import bout
from tests.ai.manifest_jungle.test_bots import EXPERT
from tests.conformance.suite import positions
from tests.engine.manifest_jungle.scene import turn


@cache
def turns():
    """Return the view at the start of each move phase of a game between two Normal bots."""
    match = bout(GAME.name, ("normal", "normal")).match
    return [
        GAME.view(state, seat)
        for state, seat, _ in positions(match)
        if state.phase == MOVEMENT and not (state.moved or state.may_roll or state.pending_roll)
    ]


def test_a_playout_takes_the_luck_of_a_fight_off_its_result():
    scene = turn({"g4": "Two", "d1": "One"}, {"h4": "Two", "k6": "One"}).do("next")
    view, chances = scene.view(0), []
    for seed in range(40):
        playout = Playout(GAME.guess(view, Random(seed)), 0, QUICK_POLICY, Random(seed))
        playout.make(GAME.parse(scene.state, "attack g4 at h4"))
        chances.append((len(playout.state.units[1]), playout.chance(view.turn)))
    won, lost = ([chance for left, chance in chances if left == number] for number in (1, 2))
    assert fmean(won) == pytest.approx(fmean(lost), abs=0.05)
    assert pstdev(chance for _, chance in chances) < 0.05


def test_the_stronger_its_habit_the_more_often_a_bot_favours_the_rule_based_turn():
    views = turns()[::3]

    def rule_based_turns(habit):
        return sum(plans_for(view, Random(1), habit)[0].favour > 0 for view in views)

    assert rule_based_turns(0.001) < rule_based_turns(0.02) < rule_based_turns(1) == len(views)


def test_a_reckless_search_chooses_bolder_turns_than_a_cautious_one():
    def boldness(aggression):
        bot, total = replace(EXPERT, iterations=1, search_aggression=aggression), 0
        for view in turns()[4:16]:
            plan = think(Question(GAME.name, view.seat, view, bot, 1)).plan
            total += STRATEGY.simulation(view, bot, Random(1)).boldness(plan)
        return total

    assert boldness(0.0) < boldness(1.0)
