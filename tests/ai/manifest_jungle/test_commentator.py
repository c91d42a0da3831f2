import pytest

from ai.coach.analysis import Position, continuation, judge
from ai.coach.reasons import Tally
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from tests.engine.manifest_jungle.scene import turn


def position(scene):
    return Position(GAME.name, scene.view(), ("Player", "Them"))


def commentator(scene):
    return position(scene).commentator()


def plan(scene, *texts):
    return tuple(GAME.parse(scene.state, text) for text in texts)


def test_a_fight_counts_by_its_odds_and_not_by_the_dice_that_fell():
    scene = turn({"g4": "Three"}, {"h4": "Two"}, phase="combat")
    tally = Tally(position(scene).analyst(), commentator(scene), plan(scene, "attack g4 at h4"))
    odds = {words: tally.counts(found[0]) for words, found in tally.happenings.items()}
    assert odds["you lose Three before your next turn"] == pytest.approx([15 / 36] * 12)
    assert odds["they lose Two before your next turn"] == pytest.approx([26 / 36] * 12)


def test_staying_beside_a_stronger_enemy_is_explained_by_who_removes_the_unit():
    scene = turn({"g4": "Two"}, {"i4": "Four"})
    back, stay = plan(scene, "move g4 to f4", "end"), plan(scene, "end")
    tally = Tally(position(scene).analyst(), commentator(scene), stay)
    (falls, *_) = tally.happenings["you lose Two before your next turn"]
    assert (tally.in_ten(falls), tally.usual_detail(falls)) == (8, "to Four")
    assert commentator(scene).habit(stay, back) == "You leave a unit open to attack"


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (("move g4 to h4", "move c4 to d4"), (), "Move Two g4 > h4, move Three c4 > d4"),
        (("move g4 to h4", "move c4 to d4"), ("move g4 to h4",), "Move Three c4 > d4"),
        (("move g4 to h4",), ("move g4 to h4", "move c4 to d4"), "Leave Three on c4"),
        ((), ("move g4 to h4", "move c4 to d4"), "Leave the units on g4 and c4"),
        ((), (), "Move nothing"),
    ],
)
def test_a_turn_beside_another_is_told_by_how_it_differs(one, other, words):
    scene = turn({"g4": "Two", "c4": "Three"}, {"m4": "Four"})
    beside = plan(scene, *other, "end") if other else ()
    assert commentator(scene).describe(plan(scene, *one, "end"), beside) == words


def test_passing_up_a_portal_roll_is_a_blunder_and_its_continuation_stops_at_the_next_roll():
    scene = turn({"k1": "One"}, {"d2": "One"})
    verdict = judge(position(scene), (moves.END,))
    assert (verdict.mark, verdict.best_plan[-1]) == ("blunder", moves.ROLL)
    assert "two rounds" in verdict.con
    frames = continuation(position(scene), (moves.END,))
    assert frames
    assert not any(event.kind == "roll" for frame in frames for event in frame.events)


def test_a_reason_names_the_enemy_that_is_about_to_get_home():
    scene = turn({"c1": "Four", "i1": "Two"}, {"f1": "One"})
    con = judge(position(scene), plan(scene, "move c1 to c2", "end")).con
    assert con.startswith("They reach their portal within two rounds, with One, now 2 steps")


def test_a_merge_is_named_and_a_long_turn_is_left_to_the_map():
    scene = turn({"e4": "Two", "f4": "Pony"}, {"k6": "Two"})
    assert commentator(scene).describe(plan(scene, "move e4 to f4")) == "Move Two e4 > f4 to merge"
    scene = turn({f"e{row}": "Two" for row in range(1, 6)}, {"k6": "Two"})
    march = plan(scene, *(f"move e{row} to f{row}" for row in range(1, 6)))
    assert commentator(scene).describe(march).endswith("Two e3 > f3, and 2 more moves")


def test_a_card_that_only_the_other_turn_plays_is_said_to_be_kept():
    scene = turn({"g4": "Two"}, {"m4": "Four"}, (["Three"], ()), phase="place")
    placing = next(move for move in GAME.moves(scene.state, 0) if move.verb == moves.PLACE)
    assert commentator(scene).describe((moves.END,), (placing,)).endswith("eep Three in hand")


def test_the_fate_of_a_unit_far_from_where_two_turns_differ_is_no_reason():
    scene = turn({"c4": "Three", "j4": "Two"}, {"l4": "Four"})
    tally = Tally(position(scene).analyst(), commentator(scene), plan(scene, "end"))
    (falls, *_) = tally.happenings["you lose Two before your next turn"]
    far, near = (plan(scene, move, "end") for move in ("move c4 to d4", "move j4 to i4"))
    assert not commentator(scene).bears_on(falls, (far, tally.plan))
    assert commentator(scene).bears_on(falls, (near, tally.plan))


def test_a_runner_is_stopped_as_often_as_it_falls_before_its_move():
    scene = turn({"e1": "Four"}, {"f1": "One"}, phase="combat")
    attack, wait = (
        Tally(position(scene).analyst(), commentator(scene), plan(scene, move))
        for move in ("attack e1 at f1", "end")
    )
    (stopped, *_) = attack.happenings[
        "One, now 2 steps from their portal, is stopped before it can move"
    ]
    assert attack.in_ten(stopped) >= 8
    assert wait.in_ten(stopped) == 0


def test_a_unit_that_falls_in_the_present_fight_also_falls_before_the_next_turn():
    scene = turn({"g4": "Two", "c4": "Two"}, {"h4": "Four"}, (["Strike"], ()), phase="combat")
    scene.do("attack g4 at h4", dice=(3, 3))
    assert scene.state.pending_roll
    tally = Tally(position(scene).analyst(), commentator(scene), (moves.PASS,))
    now, soon = (
        tally.in_ten(tally.happenings[f"you lose {words}"][0])
        for words in ("Two in this fight", "one Two before your next turn")
    )
    assert soon >= now > 5
