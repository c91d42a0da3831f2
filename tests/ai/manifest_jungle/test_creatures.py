"""The bots and the coach with tokens, wounds, second effects and trampling."""

from dataclasses import replace

import pytest

from ai.levels import bot_named
from engine.games.manifest_jungle.game import GAME
from tests.ai.manifest_jungle.test_bots import choice, whole_turn
from tests.engine.manifest_jungle.scene import wild_turn


@pytest.mark.parametrize("name", ["normal", "hard", "expert"])
def test_a_queen_summons_while_there_is_time_but_steps_on_to_the_portal(name):
    bot = replace(bot_named(GAME.name, name), iterations=30)
    assert choice(wild_turn({"d2": "Queen"}, {"k6": "Four"}), bot).startswith("use queen")
    assert choice(wild_turn({"j1": "Queen"}, {"f1": "Four"}), bot) == "move j1 to k1"


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "play"),
    [
        ("Summon", {"i1": "One"}, {"g6": "One"}, "play summon at j1"),
        ("Plague", {"f1": "One"}, {"d1": "Two"}, "play plague at e1"),
        ("Wound", {"d2": "Two"}, {"d1": "Four", "k6": "One"}, "play wound at d1"),
        ("Charge", {"d4": "Two"}, {"d1": "Three"}, "play charge at d4 to d2"),
        ("Sweep", {"i6": "One"}, {"d1": "One"}, "play sweep at d1"),
        ("Barge", {"j1": "One"}, {"k1": "Four"}, "play barge at k1 to j1"),
        ("Roar", {"i6": "One"}, {"d1": "One"}, "play roar"),
    ],
)
def test_it_keeps_each_card_for_its_moment(card, mine, theirs, play):
    assert choice(wild_turn(mine, theirs, [card], "action")).startswith(play)
    assert choice(wild_turn({"d6": "Two"}, {"k6": "Two"}, [card], "action")) == "next"


def test_a_bee_attacks_first_to_soften_the_enemy():
    mine = {"g4": "Four", "h3": "Bee"}
    assert choice(wild_turn(mine, {"h4": "Three"}, phase="combat")) == "attack h3 at h4"
    assert choice(wild_turn({"h3": "One"}, {"h4": "Three"}, phase="combat")) == "next"


def test_a_unit_that_leaves_a_token_takes_a_fight_that_another_would_not():
    assert choice(wild_turn({"g4": "Spider"}, {"h4": "Four"}, phase="combat")).startswith("attack")
    assert choice(wild_turn({"g4": "Two"}, {"h4": "Four"}, phase="combat")) == "next"


def test_a_giant_tramples_on_to_its_portal_and_never_off_it():
    assert whole_turn(wild_turn({"j1": "Giant"}, {"k1": "Four", "j2": "One"}))[-1] == (
        "attack j1 at k1"
    )
    assert choice(wild_turn({"k1": "Giant"}, {"k2": "One"}, phase="combat")) == "next"
