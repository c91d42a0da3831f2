"""Each trainer, on a few games, learns something that any player knows."""

import json
from random import Random

from ai.games.jungle_brawl.learned_policy import LearnedPolicy
from ai.games.jungle_brawl.situation import situation_in_view
from ai.training import brawl, jungle_brawl, manifest_jungle
from tests.engine.jungle_brawl.table import CARDS, Table


def test_jungle_brawl_learns_that_life_is_good_and_specials_are_not_for_opening():
    weights = jungle_brawl.Trainer(CARDS, Random(1)).run(200)
    duel = weights["evaluation"]["duel"]
    assert duel["target, life 10"] > duel["target, life 2"]
    view = Table("electrify steal", "drain drain").view()
    odds = LearnedPolicy(CARDS, weights["policy"]).odds(view.hand, situation_in_view(view))
    assert odds[view.hand[1]] < 0.2


def test_manifest_jungle_learns_that_a_side_needs_its_units():
    weights = manifest_jungle.fit(40, Random(1))["plain"]
    own_worth, other_worth = weights[1], weights[8]
    assert own_worth > 0 > other_worth


def test_brawl_learns_to_foresee_results_better_than_an_even_guess():
    positions = brawl.Positions("standard", 40, Random(1))
    network = brawl.fit(positions)
    last = positions.ends - 1
    results = positions.targets(0 * positions.seats.astype(float), 0)[last]
    error = ((network.run(*positions.batch(last)) - results) ** 2).mean()
    assert error < ((0.5 - results) ** 2).mean()
    assert set(json.loads(network.as_json())) == {"table_to_base", "base", "round", "result"}
