"""How a game ends: the portal roll and the ties (rulings M13 to M17)."""

from random import Random

import pytest

from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.odds import gets_home, portal_chance
from engine.games.manifest_jungle.ties import quiet_rounds
from engine.match import Command, Match
from engine.setup import BotSettings
from tests.engine.manifest_jungle.scene import Scene, at, table, turn


def winners(scene):
    return scene.state.outcome and scene.state.outcome.winners


@pytest.mark.parametrize("die", range(1, 7))
def test_m13_four_or_more_wins(die):
    assert winners(turn({"k1": "One"}).do("roll", dice=[die])) == ((0,) if die >= 4 else None)


def test_m13_the_roll_comes_on_a_later_turn_and_on_ones_own_portal():
    scene = turn({"j1": "One", "d1": "One"})
    assert "no unit on your portal" in scene.refusal("roll")
    assert "began the turn" in scene.do("move j1 to k1").refusal("roll")
    assert "roll" in scene.do("end", "end").legal()


def test_m13_it_is_instead_of_moving_once_a_turn_and_a_miss_may_still_attack():
    scene = turn({"k1": "Three"}, {"k2": "One"}).do("roll", dice=[3])
    assert not scene.legal("roll") | scene.legal("move")
    assert scene.fight("k1", "k2", 3, 3).spaces(0) == {"k1"}


@pytest.mark.parametrize(
    "moves", [["move j1 to k1"], ["move k1 to k2", "move j1 to k1"], ["use pusher k1 at k2 to k3"]]
)
def test_m13_merging_swapping_over_or_using_an_ability_forfeits_the_roll(moves):
    theirs = {"k2": "One"} if moves[0].startswith("use") else {}
    assert "roll" not in turn({"k1": "Pusher", "j1": "Pony"}, theirs).do(*moves).legal()


def test_m13_cards_that_modify_a_roll_apply():
    scene = turn({"k1": "Pilot"}, hands=(["Add", "Reroll"], ["Add"]))
    assert winners(scene.do("roll", "play reroll", "play add", dice=[2, 1])) == (0,)


@pytest.mark.parametrize(("die", "result"), [(5, None), (6, (1,))])
def test_m13_a_natural_six_always_wins(die, result):
    scene = turn({"k6": "One"}, {"d1": "One"}, (["Jinx"], []), phase="action")
    assert winners(scene.do("play jinx", "end", "roll", dice=[die])) == result


def test_the_stated_portal_chance_is_that_of_the_die():
    for bonus in range(-7, 7):
        assert portal_chance(bonus) == sum(gets_home(die, bonus) for die in range(1, 7)) / 6


def test_m14_a_unit_may_stand_on_the_portal_that_the_opponent_needs():
    scene = Scene().do("portal to d1", "portal to k1", "place general to d1")
    assert scene.state.portals[1] in scene.state.units[0]
    assert "already on k1" in turn({"j1": "Four"}, {"k1": "One"}).refusal("move j1 to k1")


def test_m15_losing_the_general_and_every_unit_is_not_a_loss():
    scene = turn({"g4": "General"}, {"h4": "One"}).fight("g4", "h4", 1, 6)
    assert (scene.spaces(0), winners(scene)) == (set(), None)


@pytest.mark.parametrize(
    ("hand", "reserve", "result"),
    [([], ["Boost"], (0, 1)), (["One"], [], None), ([], ["Pony"], None)],
)
def test_m16_a_tie_when_nobody_has_a_unit_or_one_to_come(hand, reserve, result):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (hand, []), ([], reserve))
    assert winners(scene.fight("g4", "h4", 3, 3)) == result


def test_m17_either_side_may_offer_a_tie_once_a_turn():
    scene = turn({"g4": "Two"}, {"k4": "Two"})
    assert scene.do("offer").legal() == {"accept", "decline"}
    assert "once a turn" in scene.do("decline").refusal("offer")
    assert winners(scene.do("end", "offer", "accept")) == (0, 1)


def idle(scene, rounds):
    return scene.do(*["end"] * 2 * rounds)


def test_m17_a_tie_after_thirty_rounds_without_progress():
    scene = idle(turn({"g4": "Two"}, {"k4": "Two"}), 30)
    assert winners(scene) is None
    assert winners(scene.do("end")) == (0, 1)


@pytest.mark.parametrize(
    ("moves", "dice", "progress"),
    [
        (["place one to d2"], [], True),
        (["next", "next", "play truce"], [], True),
        (["next", "next", "next", "attack g4 at g5", "pass", "pass"], [6, 1], True),
        (["next", "move g4 to h4"], [], True),
        (["next", "move g4 to f4"], [], False),
        (["next", "move d6 to e6"], [], False),
        (["next", "use pusher g4 at g5 to g6"], [], False),
    ],
)
def test_m17_what_counts_as_progress(moves, dice, progress):
    scene = turn({"g4": "Pusher", "d6": "One"}, {"g5": "One"}, (["One", "Truce"], []))
    assert quiet_rounds(idle(scene, 10).do(*moves, dice=dice).state) == (0 if progress else 9)


def test_m17_a_portal_roll_is_progress():
    assert quiet_rounds(idle(turn({"k1": "One"}), 10).do("roll", dice=[1]).state) == 0


def test_m17_walking_to_and_fro_is_not_progress_but_counts_afresh_after_a_card():
    scene = turn({"g4": "Two"}, hands=(["Truce"], []))
    idle(idle(scene.do("move g4 to f4"), 5).until("move").do("move f4 to g4"), 1)
    assert quiet_rounds(scene.state) == 5
    scene.until("move").do("move g4 to f4", "next", "play truce")
    assert quiet_rounds(idle(scene, 5).do("move f4 to g4").state) == 0
    assert at("g4") in scene.state.units[0]


def test_a_game_resumes_in_mid_combat_with_the_same_dice():
    match, rng, resumed = Match(GAME, table(), 3), Random(3), 0
    while match.outcome is None:
        seat = match.movers()[0]
        view = match.view(seat)
        command = Command(seat, STRATEGY.rule_move(view, BotSettings(), rng))
        twin = Match(GAME, match.setup, match.seed, match.log) if view.pending_roll else None
        match.submit(command)
        if twin:
            assert twin.view(seat) == view
            twin.submit(command)
            assert twin.events(None) == match.events(None)
            resumed += 1
    assert resumed
