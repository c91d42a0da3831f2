"""What import-linter cannot see: a game's own words, as strings in code that all games share."""

import ast
from pathlib import Path

import pytest

from ai.catalog import strategy_for
from engine.catalog import GAMES, game_named
from tests.conformance.suite import every_table, random_match

ROOT = Path(__file__).parents[1]
EVERYONES = {"roll", "rules", "deal", "play", "move", "turn", "accept", "wins", "standard", "stop"}
EVERYONES |= {"charm", "charms", "second phase", "reveal"}
"""The protocol's own events and options, and plain words that shared code uses in its own sense."""
STORED = {("engine/chance.py", "lot"), ("tui/play/table_choices.py", "training")}
"""Part of a released format: a stream's name goes into every seed, and a key into the settings."""


def words_of_the_games():
    words = {"colors", *GAMES}
    for name, table in every_table():
        match = random_match(name, table, 1)
        words |= {*match.setup.options, *game_named(name).rule_sets, *strategy_for(name).sparring}
        words |= {event.kind for event in match.events(None)}
    return words - EVERYONES


def strings_in(file):
    nodes = ast.walk(ast.parse(file.read_text("utf-8")))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


@pytest.mark.parametrize("package", ["engine", "ai", "saves", "tui"])
def test_shared_code_holds_no_games_name_option_rule_set_or_kind_of_event(package):
    words = words_of_the_games()
    assert {"round", "lot", "training", "colours"} <= words
    found = {
        (file.relative_to(ROOT).as_posix(), word)
        for file in (ROOT / package).rglob("*.py")
        if not {"games", "training", "catalog.py"} & set(file.relative_to(ROOT).parts)
        for word in words & strings_in(file)
    }
    assert not found - STORED
