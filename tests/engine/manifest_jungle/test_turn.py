"""A turn's draw, moves, merges, attacks and action cards (rulings M7 to M12)."""

import pytest

from engine.games.manifest_jungle.odds import combat_odds, odds_at
from engine.games.manifest_jungle.state import asked
from tests.engine.manifest_jungle.scene import at, turn


def test_the_five_phases_come_in_order_and_never_go_back():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Boost"], []), (["One"], []), "draw")
    phases = [scene.state.phase] + [scene.do("next").state.phase for _ in range(4)]
    assert phases == ["draw", "place", "move", "action", "combat"]
    assert "move phase" in scene.refusal("move g4 to f4")
    assert scene.do("next").state.active == 1


def test_phases_are_skipped_by_public_facts_alone():
    assert turn({"g4": "Two"}, hands=(["One"], [])).do("next").state.phase == "action"
    assert turn({"g4": "Two"}).do("next").state.active == 1


def test_m7_the_draw_is_optional_secret_and_of_one_card():
    scene = turn({"g4": "Two"}, reserves=(["One", "Three"], []), phase="draw")
    assert scene.do("end", "end").view(0).reserve_sizes[0] == 2
    scene.do("draw")
    assert scene.view(0).hand == (scene.kind(0, "Three"),)
    assert "Three" not in scene.events[-1].seen_by(1).tell("AB")
    assert "only as the turn begins" in scene.refusal("draw")


def test_m7_discards_never_return():
    scene = turn({"g4": "Two"}, hands=(["Truce"], []), phase="action")
    scene.do("play truce", "end", "end")
    assert scene.refusal("draw") == "Your reserve is empty."
    assert scene.state.discards[0] == [scene.kind(0, "Truce")]


def test_m8_each_unit_moves_one_step_once_in_any_order():
    scene = turn({"f4": "Two", "g4": "One"}, {"f3": "One"})
    assert scene.ends("move f4") == {"e4", "f5"}
    assert "horizontally or vertically" in scene.refusal("move f4 to e5")
    assert "already on f3" in scene.refusal("move f4 to f3")
    scene.do("move g4 to h4", "move f4 to g4")
    assert "already had its move" in scene.refusal("move h4 to i4")
    assert scene.do("end", "end").legal("move h4")


def test_m8_no_unit_leaves_the_map():
    assert turn({"d6": "Two"}).refusal("move d6 to d7") == "There is no space there."


def test_m8_never_through_another_unit():
    scene = turn({"d1": "Pony", "d2": "Ox"}, {"e1": "One"})
    assert not scene.legal("move d1")


def test_m8_a_unit_moves_and_attacks_on_the_turn_it_is_placed():
    scene = turn({}, {"f2": "One"}, hands=(["Two"], []), phase="place")
    scene.do("place two to d2", "next", "move d2 to e2").fight("e2", "f2", 3, 3)
    assert (scene.spaces(0), scene.spaces(1)) == ({"e2"}, set())


@pytest.mark.parametrize("unit", ["Pony", "Pony+Two"])
def test_m9_a_mount_takes_up_to_two_steps_and_may_turn(unit):
    assert turn({"d1": unit}).ends("move") == {"d2", "e1", "d3", "e2", "f1"}


@pytest.mark.parametrize("move", ["move f4 to g4", "move g4 to f4"])
def test_m9_either_moves_onto_the_other_which_ends_their_movement(move):
    scene = turn({"f4": "Pony", "g4": "General"}).do(move)
    assert scene.spaces(0) == {move[-2:]}
    assert scene.power(move[-2:]) == 5
    assert not scene.legal("move")


def test_m9_merging_by_placing_costs_no_movement():
    scene = turn({"d3": "Two"}, hands=(["Pony", "Three"], []), phase="place")
    scene.do("place pony to d3", "place three to d3", "next", "move d3 to f3")
    assert scene.power("f3") == 6


def test_m9_merging_by_placing_only_in_or_behind_the_cards_rank():
    scene = turn({"e3": "Pony"}, hands=(["Two", "Flyer"], []), phase="place")
    assert "rearmost rank" in scene.refusal("place two to e3")
    assert "e3" in scene.ends("place flyer")
    full = {f"d{row}": "One" for row in range(1, 6)} | {"d6": "Pony", "f1": "Pony"}
    ends = turn(full, hands=(["Two"], []), phase="place").ends("place")
    assert "d6" in ends
    assert "f1" not in ends


def test_m9_one_mount_a_unit_and_base_power_six_at_most():
    scene = turn({"f4": "Ox", "g4": "Four", "e4": "Pony", "f5": "Three"}, {"f3": "One"})
    assert "power 7" in scene.refusal("move g4 to f4")
    assert "only one mount" in scene.refusal("move e4 to f4")
    assert "already on f3" in scene.refusal("move f4 to f3")
    assert scene.do("move f5 to f4").power("f4") == 6


def test_m9_a_merged_unit_keeps_its_abilities_and_is_discarded_whole():
    scene = turn({"e2": "Pony+Bishop+Bow"}, {"i4": "Four"}).do("move e2 to g4")
    assert not scene.fight("g4", "i4", 1, 6).spaces(0)
    assert len(scene.state.discards[0]) == 3


@pytest.mark.parametrize(
    ("dice", "mine", "theirs"),
    [((4, 4), {"g4"}, set()), ((3, 4), set(), set()), ((2, 4), set(), {"h4"})],
)
def test_m10_the_loser_is_discarded_both_in_a_tie_and_nobody_advances(dice, mine, theirs):
    scene = turn({"g4": "Three"}, {"h4": "Two"}).fight("g4", "h4", *dice)
    assert (scene.spaces(0), scene.spaces(1)) == (mine, theirs)
    facts = next(event.facts for event in scene.events if event.kind == "combat")
    assert (facts["dice"], facts["added"]) == (dice, (3, 2))


def test_m10_each_unit_attacks_once_but_a_defender_can_be_attacked_again():
    scene = turn({"g4": "One", "i4": "Four"}, {"h4": "Two", "j4": "One"})
    scene.fight("g4", "h4", 1, 6).fight("i4", "h4", 6, 1)
    assert "already attacked" in scene.refusal("attack i4 at j4")


def test_m10_no_attack_is_diagonal():
    scene = turn({"g4": "Bishop"}, {"h5": "One"}, phase="combat")
    assert "not diagonally" in scene.refusal("attack g4 at h5")


@pytest.mark.parametrize("dice", [(1, 6), (3, 3)])
def test_m10_a_ranged_attacker_that_does_not_win_is_discarded(dice):
    assert not turn({"g4": "Bow"}, {"i4": "Two"}).fight("g4", "i4", *dice).spaces(0)


def test_m10_unless_its_card_says_otherwise():
    assert turn({"g4": "Sniper"}, {"i4": "Two"}).fight("g4", "i4", 1, 6).spaces(0)
    assert not turn({"g4": "Sniper"}, {"h4": "Two"}).fight("g4", "h4", 1, 6).spaces(0)


def test_the_odds_are_those_of_two_dice():
    table = [(15, 6, 15), (21, 5, 10), (26, 4, 6), (30, 3, 3), (33, 2, 1), (35, 1, 0), (36, 0, 0)]
    assert [odds_at(lead) for lead in range(7)] == table
    assert odds_at(-9) == (0, 0, 36)
    view = turn({"g4": "One"}, {"h4": "Three"}).view()
    assert combat_odds(view, at("g4"), at("h4")) == (6, 4, 26)


def attack(mine, theirs, *dice):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (mine, theirs), phase="combat")
    return scene.do("attack g4 at h4", dice=dice)


def test_m11_attacker_then_defender_before_the_roll_and_after_it():
    scene = attack(["Strike", "Parry", "Add"], ["Strike", "Parry", "Reroll"], 3, 3)
    seen = []
    while scene.state.pending_roll:
        seen.append((asked(scene.state), *scene.legal("play")))
        scene.do("pass")
    assert seen == [(0, "play strike"), (1, "play parry"), (0, "play add"), (1, "play reroll")]


def test_m11_sides_alternate_until_both_pass_in_a_row():
    scene = attack(["Strike", "One"], ["Parry", "One"], 3, 2)
    scene.do("pass", "play parry", "play strike", "pass")
    assert scene.state.pending_roll.dice == ()
    assert scene.do("pass").state.pending_roll.dice == (3, 2)
    assert scene.settle().spaces(0) == {"g4"}


def test_m11_a_reroll_asks_again_from_the_attacker():
    scene = attack(["Reroll", "Add"], ["One"], 1, 4, 3).do("pass", "pass", "play reroll")
    assert (asked(scene.state), scene.state.pending_roll.dice) == (0, (3, 4))
    assert scene.do("play add").settle().spaces(0) == {"g4"}


def test_m11_a_side_is_asked_if_it_holds_any_card_at_all():
    scene = attack([], ["One"], 3, 3)
    assert (asked(scene.state), scene.legal()) == (1, {"pass"})
    assert "opponent's answer" in scene.refusal("end", seat=0)
    assert attack([], [], 3, 3).state.pending_roll is None


def test_m11_a_card_waits_for_its_trigger():
    scene = turn({"g4": "Two"}, hands=(["Parry"], []), phase="action")
    assert scene.refusal("play parry") == "Parry can be played only when you are attacked."
    assert "action phase" in attack(["Truce"], []).refusal("play truce")


def test_m12_one_affixed_card_a_space_and_none_on_a_portal():
    scene = turn({"d1": "Two"}, hands=(["Cover", "Snare", "Boost"], []), phase="action")
    assert all("portal" in scene.refusal(f"play cover at {space}") for space in ("d1", "k1"))
    assert "already affixed" in scene.do("play cover at e1").refusal("play snare at e1")
    assert scene.do("play boost at d1").state.discards[0] == [scene.kind(0, "Boost")]


def test_m12_modifiers_add_up_past_six_and_last_as_their_cards_say():
    hands = ["Cover", "Boost"], ["Weaken"]
    scene = turn({"g4": "Four"}, {"k4": "One"}, hands, phase="action")
    assert scene.do("play cover at g4", "play boost at g4").power("g4") == 8
    assert scene.do("end").until("action").do("play weaken at g4").power("g4") == 6
    assert scene.do("end").power("g4") == 4
    assert scene.do("end").power("g4") == 6


def test_m12_a_snare_stops_a_mount_but_closes_no_space_for_good():
    scene = turn({"k6": "One"}, {"d1": "Pony"}, (["Snare"], []), phase="action")
    scene.do("play snare at e1", "end")
    assert "f1" not in scene.ends("move")
    assert not scene.do("move d1 to e1").state.affixed
    assert "held" in scene.do("end", "end").refusal("move e1 to f1")
    assert scene.do("end", "end").legal("move e1")


def test_m12_a_unit_pushed_into_a_snare_misses_one_move():
    scene = turn({"d6": "One"}, {"h4": "One"}, (["Snare", "Push"], []), phase="action")
    assert not scene.do("play snare at i4", "play push at h4 to i4", "end").legal("move")
    assert scene.do("end", "end").legal("move")


def test_m12_a_unit_placed_on_a_snare_misses_one_move():
    scene = turn({"d6": "One"}, {}, (["Snare"], ["One"]), phase="action")
    assert not scene.do("play snare at k4", "end", "place one to k4", "next").legal("move")
    assert scene.do("end", "end").legal("move")


def test_m12_its_owners_cards_do_not_move_a_held_unit():
    scene = turn({"g4": "One"}, {"h4": "One"}, (["Hold"], ["Dash", "Swap"]), phase="action")
    assert not scene.do("play hold at h4", "end").until("action").legal("play")
    assert "held" in scene.refusal("play dash at h4 to i4")
    assert "held" in scene.refusal("play swap at g4 to h4")


def test_a_shown_card_is_remembered_until_it_is_played():
    scene = turn(
        {"d6": "One"}, {"k6": "One"}, (["Reveal"], ["Two", "Add"]), ([], ["One"]), "action"
    )
    scene.do("play reveal", "end", "draw", "place two to k1")
    assert scene.view(0).shown[1] == (scene.kind(1, "Add"),)
