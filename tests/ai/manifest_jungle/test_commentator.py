import pytest

from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from tests.engine.manifest_jungle.scene import turn


def commentator(scene):
    return STRATEGY.commentator(scene.view(), ("You", "Them"))


def plan(scene, *texts):
    return tuple(GAME.parse(scene.state, text) for text in texts)


def test_an_attack_is_given_with_its_odds():
    scene = turn({"g4": "Three"}, {"h4": "Two"}, phase="combat")
    pro, _ = commentator(scene).reason(plan(scene, "attack g4 at h4"), (moves.NEXT,))
    assert pro == "You win 58%, both fall 14% and you lose 28%."
    assert commentator(scene).describe((moves.NEXT,)) == "Do not attack"


def test_a_step_back_is_explained_by_the_attack_that_it_escapes():
    scene = turn({"g4": "Two"}, {"i4": "Four"})
    back, stay = plan(scene, "move g4 to f4", "end"), plan(scene, "end")
    pro, con = commentator(scene).reason(back, stay)
    assert pro.startswith("Two (f4) is safe from attack next turn.")
    assert con.startswith("It leaves Two (g4) open to Four, who removes it 83% of the time.")
    assert commentator(scene).habit(stay, back) == "You leave a unit open to attack"


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        (("move g4 to h4", "move c4 to d4"), (), "Two g4 > h4, Three c4 > d4"),
        (("move g4 to h4", "move c4 to d4"), ("move g4 to h4",), "Three c4 > d4"),
        (("move g4 to h4",), ("move g4 to h4", "move c4 to d4"), "Three stays on c4"),
        ((), ("move g4 to h4", "move c4 to d4"), "Those on g4 and c4 stay"),
        ((), (), "Move nothing"),
    ],
)
def test_a_turn_beside_another_is_told_by_how_it_differs(one, other, words):
    scene = turn({"g4": "Two", "c4": "Three"}, {"m4": "Four"})
    beside = plan(scene, *other, "end") if other else ()
    assert commentator(scene).describe(plan(scene, *one, "end"), beside) == words


def test_passing_up_a_portal_roll_is_a_blunder_and_is_called_so():
    scene = turn({"k1": "One"}, {"d2": "One"})
    analyst = STRATEGY.analyst(scene.view())
    best = analyst.best
    assert best[-1] == moves.ROLL
    assert analyst.loss((moves.END,)) > 0.12
    con = commentator(scene).reason(best, (moves.END,)).con
    assert con == "It passes up a portal roll that wins 50% of the time."


def test_a_merge_is_named_and_a_long_turn_gives_only_its_spaces():
    scene = turn({"e4": "Two", "f4": "Pony"}, {"k6": "Two"})
    assert commentator(scene).describe(plan(scene, "move e4 to f4")) == "Two e4 > f4 to merge"
    scene = turn({f"e{row}": "Pony+Three" for row in range(1, 6)}, {"k6": "Two"})
    march = plan(scene, *(f"move e{row} to f{row}" for row in range(1, 6)))
    assert commentator(scene).describe(march) == "Move e1 > f1, e2 > f2, e3 > f3, e4 > f4, e5 > f5"


def test_an_attack_at_worse_odds_is_explained_by_the_second_that_can_follow():
    scene = turn({"g4": "Two", "h3": "Four"}, {"h4": "Two"}, phase=moves.COMBAT)
    cheap, valuable = (plan(scene, f"attack {space} at h4") for space in ("g4", "h3"))
    pro, con = commentator(scene).reason(cheap, valuable)
    assert pro.endswith("If it fails, Four can still attack.")
    assert con.endswith("It risks the dearer unit first.")


def test_a_card_that_only_the_other_turn_plays_is_said_to_be_kept():
    scene = turn({"g4": "Two"}, {"m4": "Four"}, (["Three"], ()), phase="place")
    placing = next(move for move in GAME.moves(scene.state, 0) if move.verb == moves.PLACE)
    assert commentator(scene).describe((moves.END,), (placing,)).endswith("eep Three in hand")


def test_an_enemy_on_its_portal_is_the_reason_before_any_other():
    scene = turn({"f1": "Three", "i4": "Three"}, {"d1": "One", "j4": "One"})
    closing_in, idle = plan(scene, "move f1 to e1", "next"), plan(scene, "end")
    pro, con = commentator(scene).reason(closing_in, idle)
    assert pro.startswith("Three can then attack One on its portal")
    assert con.startswith("It leaves One to roll for home, unattacked.")


def test_declining_a_fight_gives_its_price():
    scene = turn({"g4": "Three"}, {"h4": "Two"}, phase="combat")
    pro, _ = commentator(scene).reason((moves.NEXT,), plan(scene, "attack g4 at h4"))
    assert pro.startswith("Even the safest attack loses you Three 42% of the time")


def test_a_free_shot_is_the_safest_attack_even_at_worse_odds():
    scene = turn({"g4": "Three", "c4": "Sniper"}, {"h4": "Two", "e4": "Four"}, phase="combat")
    pro, _ = commentator(scene).reason((moves.NEXT,), plan(scene, "attack g4 at h4"))
    assert pro.startswith("Even a free shot")


def test_turns_that_no_fact_tells_apart_are_told_by_where_the_unit_ends():
    scene = turn({"e4": "Two"}, {"k4": "Two"})
    words = commentator(scene)._unit_location(plan(scene, "move e4 to e3"), ())
    assert words == "Two ends on e3: 8 steps from your portal, 3 from theirs, and 7 from Two."
