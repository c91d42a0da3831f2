"""Tests that a place on the table has one name, for either player and in every message."""

import re
from dataclasses import replace

import pytest

from engine.games.brawl.game import GAME
from engine.match import Match
from engine.setup import BotSettings, Player
from tests.conformance.suite import random_match
from tests.engine.brawl.table import MODIFIER_CARDS, Table

PLACE = re.compile(r"(?:(?:your|their) side of )?lane \d|(?:left|right) end")


def last_line(table):
    return table.events[-1].tell(["You", "Snap"])


def test_a_side_keeps_its_name_whoever_plays_on_it():
    table = Table()
    table.play(1, "hit 1 far")
    assert last_line(table) == "Snap played Hit on your side of lane 4."
    table.play(0, "block 1")
    assert last_line(table) == "You played Block on your side of lane 4."
    table.play(1, "hit 2")
    assert last_line(table) == "Snap played Hit on their side of lane 5."
    table.play(0, "block 2 far")
    assert last_line(table) == "You played Block on their side of lane 5."


def test_under_colours_the_log_says_when_the_bases_change_lanes():
    table = Table("colours", *MODIFIER_CARDS)
    table.play(1, "base right")
    assert last_line(table) == "Snap laid a Base at the right end, in lane 3."
    table.play(1, "clear 3", "base left")
    assert last_line(table) == "Snap laid a Base at the left end, in lane 1, pushing the row right."
    table.play(1, "null 1", "freeze 1")
    assert last_line(table) == "Snap froze lane 2, which counts for nobody."


@pytest.mark.parametrize("name", ["standard", "colours-round", "colours-modifiers"])
def test_the_log_and_a_hint_give_the_same_name_and_never_a_bases_number(name):
    played = random_match("brawl", name, 1)
    against_a_bot = replace(played.setup, players=(Player("A"), Player("B", BotSettings())))
    match, named = Match(GAME, against_a_bot, played.seed), 0
    for number, entry in enumerate(played.log, 1):
        hint = GAME.describe(match.view(entry.seat), match.parse(entry.move))
        match.replay(entry)
        line = match.events(0, number)[0].tell(["A", "B"])
        assert not re.search(r"Base \d|far side|own side", hint + line)
        if entry.seat == 0:
            assert PLACE.findall(line) == PLACE.findall(hint)
            named += bool(PLACE.search(line))
    assert named > 5
