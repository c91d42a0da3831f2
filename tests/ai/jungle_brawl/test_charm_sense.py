"""Charms change what the rule-based bot does, and inference follows a game that has them."""

from random import Random

import pytest

from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.inference import Inference
from ai.games.jungle_brawl.bots.mistakes import careless_move
from ai.games.jungle_brawl.strategy import STRATEGY
from engine.games.jungle_brawl.game import GAME
from tests.conformance.suite import finished_match, sample
from tests.engine.jungle_brawl.table import Table, charm

IDLE = charm("damage", 1, "No Such Card")


def normal_plays(table):
    return table.word(STRATEGY.rule_move(table.view(), STRATEGY.levels["normal"], Random(0)))


@pytest.mark.parametrize(
    ("hands", "life", "moves", "held", "without", "with_it"),
    [
        (
            ("electrify", "drain"),
            (2, 9),
            "electrify",
            charm("wild", 1, "Drain"),
            "resolve",
            "drain",
        ),
        (
            ("electrify drain drain", "steal"),
            (2, 4),
            "electrify",
            charm("thorns", 2),
            "steal",
            "resolve",
        ),
        (
            ("steal", "electrify drain"),
            (9, 10),
            "steal resolve",
            charm("damage", 3, "Drain"),
            "electrify",
            "drain",
        ),
        (
            ("steal electrify", "electrify drain"),
            (9, 10),
            "steal resolve",
            charm("spy"),
            "electrify",
            "drain",
        ),
    ],
)
def test_a_charm_changes_normals_move(hands, life, moves, held, without, with_it):
    for own, expected in ((IDLE, without), (held, with_it)):
        table = Table(*hands, life=life, charms=((), (own,)))
        hand = table.state.hands[1].copy()
        table.play(moves).state.hands[1] = hand
        assert normal_plays(table) == expected


def test_normal_plays_on_against_a_fatal_pile_however_likely_it_is_to_come_back():
    charms = ((charm("damage", 9), charm("thorns", 5)), ())
    table = Table("drain drain steal", "drain", life=(10, 1), charms=charms).play("drain")
    assert normal_plays(table) == "drain"


@pytest.mark.parametrize("own_damage", [1, 9])
def test_a_beginner_overlooks_a_charms_small_gain_but_not_a_glaring_one(own_damage):
    charms = ((charm("damage", own_damage, "Drain"),), ())
    view = Table("drain electrify", "", charms=charms).view()
    good = STRATEGY.rule_move(view, STRATEGY.levels["normal"], Random(0))
    assert (careless_move(view, good, Random(0)) == good) == (own_damage == 9)


@pytest.mark.parametrize("seed", range(2))
def test_inference_never_rules_out_the_true_hand_and_its_guesses_fit_the_view(seed):
    for state, seat, _ in sample(finished_match("jungle-brawl", "charms", seed), 5):
        view = GAME.view(state, seat)
        inference = Inference(view, recent=6)
        for other, hand in enumerate(state.hands):
            assert other == seat or inference.belief(other)[tuple(sorted(hand))] > 0
        assert GAME.view(HandSampler(view, Random(0), 6).guess(), seat) == view


def test_the_coach_tells_of_a_pile_as_the_charms_made_it():
    own = (charm("second wind"), charm("thorns", 2), charm("armour", -1))
    table = Table("electrify", "drain", life=(9, 4), charms=((), own))
    start = table.view(1)
    before, commentator = (
        table.play("electrify").view(1),
        STRATEGY.commentator(table.view(1), ("Ape", "You")),
    )
    assert not commentator.explain((table.move("resolve"),))
    table.log.clear()
    told = commentator.remarks([start, before, table.play("resolve").view(1)], [[], table.log])
    assert "took 4 and rose again on 1 life, while thorns cost Ape 2 life" in next(told)[0]
