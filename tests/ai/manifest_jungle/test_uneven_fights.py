"""No level above Easy walks into a hopeless fight, or avoids one that is its last chance."""

from pathlib import Path

import pytest

from ai.bot import Question, think
from ai.games.manifest_jungle.bots.heuristics.daft_moves import reversal_count
from ai.levels import bot_named
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import from_rows, join
from engine.match import Match
from saves.format import unpack_record
from tests.ai.manifest_jungle.test_bots import choice, whole_turn
from tests.engine.manifest_jungle.scene import OPEN, at, turn

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
BOTS = [bot_named(GAME.name, name) for name in ("normal", "hard:12", "expert:24")]
above_easy = pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.level)
CORRIDOR = from_rows(["...####"] + ["......."] * 6)


def rest_of_the_turn(case, made, bot):
    """Return the bot's moves after the first `made` moves of a saved game, up to any attack."""
    saved = unpack_record((CASES / case).read_bytes()).match
    match, moves, plan = Match(GAME, saved.setup, saved.seed, saved.log[:made]), [], None
    while match.movers() == [1] and not any(move.startswith("attack") for move in moves):
        answer = think(Question(GAME.name, 1, match.view(1), bot, made, plan))
        moves.append(match.notate(answer.move))
        match.replay(saved.log[0]._replace(seat=1, move=moves[-1]))
        plan = answer.plan
    return moves


def corridor(mine, hand=()):
    """Return a scene in which a strong enemy on j1 blocks seat 0's only way to its portal."""
    scene = turn(mine, {"j1": "Ox+Three"}, (hand, ()))
    scene.state.board = join(OPEN, CORRIDOR)
    return scene


@above_easy
def test_a_lone_unit_does_not_walk_up_to_a_far_stronger_guard_however_long_it_has_waited(bot):
    scene = corridor({"h1": "Two", "d1": "Four"}).do(*["end"] * 24)
    assert "move h1 to i1" not in whole_turn(scene, bot)


def test_it_does_with_a_card_that_evens_the_odds():
    scene = corridor({"h1": "Three", "d1": "Four"}, ["Strike"]).do(*["end"] * 24)
    assert "move h1 to i1" in whole_turn(scene)


@above_easy
def test_a_side_that_will_otherwise_lose_attacks_the_guard_on_its_portal(bot):
    scene = turn({"j1": "Two"}, {"k1": "Three", "f3": "One"}, phase="combat")
    assert choice(scene, bot) == "attack j1 at k1"


def test_a_side_that_can_still_guard_its_own_portal_does_not():
    scene = turn({"j1": "Two", "e1": "Four"}, {"k1": "Three", "f3": "One"}, phase="combat")
    assert choice(scene) == "next"


@above_easy
def test_the_wrestler_attacks_the_guard_in_a_game_that_was_lost_for_want_of_it(bot):
    assert rest_of_the_turn("portal-guard.cjsave", 271, bot)[-1] == "attack c5 at c6"


@above_easy
@pytest.mark.parametrize("made", [233, 250])
def test_no_unit_is_left_standing_where_the_last_one_fell(bot, made):
    moves = rest_of_the_turn("kill-square.cjsave", made, bot)
    assert not any(move.endswith("to g7") for move in moves) or moves[-1].endswith("at f7")


@pytest.mark.parametrize("bot", BOTS[1:], ids=lambda bot: bot.level)
def test_a_last_unit_stays_on_the_portal_that_it_blocks_when_the_race_is_lost(bot):
    scene = turn({"d1": "Two"}, {"g2": "Ox+Three", "h1": "Four", "h3": "Four"})
    scene.state.turn, scene.state.last_progress_turn = 61, 48  # Impatience is at its height.
    assert not any(move.startswith("move") for move in whole_turn(scene, bot))


def test_each_turning_back_counts_for_more():
    scene, counts = turn({"e4": "Two"}, {"k6": "Two"}), []
    for here, there in [("e4", "f4"), ("f4", "e4")] * 3:
        counts.append(reversal_count(scene.state, scene.unit(here), at(here), at(there)))
        scene.do(f"move {here} to {there}", "end", "end")
    assert counts == [0, 1, 2, 3, 4, 5]
