import json

import pytest

from ai.coach.puzzles import Puzzle, as_json, built_in_puzzles
from engine.catalog import GAMES
from tests.ai.bouts import bout


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_sets_its_game_up_again_and_lists_each_deck_once(game):
    match = bout(game).match
    puzzle = Puzzle.of(match, 12)
    assert [e[1:3] for e in puzzle.match("AB").log] == [e[1:3] for e in match.log[:12]]
    stored = json.loads(as_json([puzzle, Puzzle.of(match, 5)]))
    assert (len(stored["decks"]), len(stored["puzzles"])) == (len(match.setup.decks), 2)


@pytest.mark.parametrize("game", GAMES)
def test_there_are_forty_built_in_and_each_is_a_decision_of_the_players(game):
    puzzles = built_in_puzzles(game)
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 40
    for puzzle in puzzles:
        assert len(puzzle.match("ABCDEF"[: puzzle.players]).moves(0)) > 1
