"""What the screen says before a key gives something up."""

import re
from dataclasses import replace

import pytest

from engine.games.manifest_jungle import events, moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.designed_maps import designed_map
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import from_rows
from tests.engine.manifest_jungle.scene import FORD, OPEN, at, turn
from tests.tui.brawl.helpers import lines_of
from tests.tui.helpers import my_turn, running, text_of
from tests.tui.manifest_jungle.helpers import GRIT, MY_TURN, NEAR, SHIELD, after
from tests.tui.manifest_jungle.test_decisions import prompt, seen
from tests.tui.manifest_jungle.test_playing_on import offered, play_on
from tests.tui.manifest_jungle.test_turns import press, words
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.input import keys
from tui.games.manifest_jungle.input.cursor import Selection, select
from tui.games.manifest_jungle.input.interruptions import (
    before_marching,
    cost_of_going_on,
    in_move_phase,
    portal_left_empty,
    roll_warning,
)
from tui.games.manifest_jungle.input.marching import THIS_TURN
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.map_builder.race import race_on
from tui.games.manifest_jungle.prompts import prompt_for
from tui.games.manifest_jungle.zones.grid import Grid

pytestmark = pytest.mark.anyio


def test_the_race_counts_diagonal_steps_only_for_a_side_that_has_them_and_gains_by_them():
    stairs = from_rows(["...#...", "...##..", "....##.", ".....##", *["......."] * 3])
    race = race_on(stairs, None)
    assert race.shortcuts([]) == ""
    assert race.shortcuts([0]) == "With a unit that moves diagonally: you 4."
    assert ": you 4, they " in race.shortcuts([0, 1])
    assert race_on(OPEN, None).shortcuts([0]) == ""


async def test_an_enemy_within_reach_is_told_of_though_no_march_has_just_stopped():
    async with running(after(*NEAR, MY_TURN)) as pilot:
        await my_turn(pilot)
        assert "An enemy is within reach. Captain: Enter marches it home" in words(pilot)


def test_a_friend_that_bars_the_way_is_named_before_the_march_and_stops_it_at_once():
    scene = turn({"d1": "Two", "j6": "One", "k5": "Three"}, {"d6": "Two"})
    warnings = before_marching(scene.view(0), {0: at("k6"), 1: NOWHERE, 2: NOWHERE})
    assert list(warnings) == ["One on j6 blocks the way."]
    assert play_on(scene, ["k6", "", ""]) == (2, "One on j6 blocks the way.")


def test_a_declined_attack_names_both_units_and_the_reason():
    text = prompt_for(offered(seen(turn({"g4": "Two"}, {"h4": "Four"}, phase="combat"))))
    assert text.startswith("Two against Four wins 17%")
    assert "it risks more than it gains" in text


@pytest.mark.parametrize(("dice", "ties"), [((1, 3), True), ((2, 3), False)])
def test_a_card_that_only_ties_says_so(dice, ties):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Add"], ["Hold"]), phase="combat")
    scene.do("attack g4 at h4", "pass", "pass", dice=dice)
    assert "for Add" in prompt(scene)
    assert ("for Add (only a tie: both fall)" in prompt(scene)) == ties


def test_a_fight_with_an_enemy_that_is_about_to_roll_says_what_stops_the_roll():
    scene = turn({"e1": "Two"}, {"d1": "Two"}, (["Add", "Strike"], ["Hold"]), phase="combat")
    scene.do("attack e1 at d1")
    assert "Unless their unit falls, they roll for home." in prompt(scene)
    scene.do("pass", "pass", dice=(1, 3))
    assert "yours falls and they roll for home" in prompt(scene)
    assert "for Add (stops their roll)" in prompt(scene)


def test_a_tip_gives_way_to_the_question_in_a_fight():
    scene = turn({"e1": "Two"}, {"d1": "Two"}, (["Add", "Add"], ["Hold"]), phase="combat")
    scene.do("attack e1 at d1", "pass", "pass", dice=(1, 3))
    chosen = select(seen(scene), moves.Move(moves.PLAY, scene.kind(0, "Add")))
    assert prompt_for(TableModel(seen(scene), chosen)).endswith("which stops their roll?")


def test_a_long_question_keeps_both_spaces_and_the_card():
    mine, theirs = {"e1": "Ox+Three+Bishop+Escort"}, {"d1": "Ox+Four+Pusher+Pilot"}
    text = prompt_for(offered(seen(turn(mine, theirs, (["Add"], ["Hold"]), phase="combat"))))
    assert re.search(r"Attack .*d1.* e1\?.*With Add it stops the roll \d+%", text)
    assert len(text) <= 150


async def test_news_gives_way_to_the_warning_and_the_question(monkeypatch):
    news = "They summoned one Ant. They got reinforcements. "
    monkeypatch.setattr("tui.games.manifest_jungle.prompts._recent_news", lambda _: news)
    script = ("portal to g4", *NEAR[1:6], "-move j4 to i4", "-move i4 to h4", "-move h4 to g4")
    async with running(after(*script, MY_TURN)) as pilot:
        await my_turn(pilot)
        text = pilot.app.screen.prompt()
        assert text.startswith("They roll for home next turn")
        assert re.search(r"stops their roll \d+%\.$", text)


def test_the_only_idle_unit_is_named_when_another_is_selected():
    seat_view = seen(turn({"d4": "Two", "d6": "One"}, {"k6": "Two"}))
    selection = Selection(at("d4"), moves.Move(moves.MOVE, unit=at("d4")))
    text = prompt_for(TableModel(seat_view, selection, {0: NOWHERE}))
    assert text.startswith("Enter marches One home. For Two alone")


def test_the_log_says_whose_portal_was_placed():
    line = events.placed_portal(1, at("m2")).tell(["You", "Giants"])
    assert line == "Giants put the portal for you on m2."


async def test_low_cards_are_kept_apart_from_their_counts_and_from_each_other():
    async with running(after(*NEAR, MY_TURN, mine=[GRIT, SHIELD])) as pilot:
        await pilot.resize_terminal(80, 24)
        await my_turn(pilot)
        row = next(line for line in text_of(pilot.app).splitlines() if "Grit" in line)
        assert re.search(r"×\d \w", row)
        assert "│" in row.strip("│ ")


def test_enter_takes_a_poor_attack_if_it_could_stop_a_portal_roll():
    model = offered(
        seen(turn({"e1": "Two", "g4": "Four"}, {"d1": "Four", "h4": "One"}, phase="combat"))
    )
    assert model.enter_action.move == moves.Move(moves.ATTACK, unit=at("e1"), target=at("d1"))
    assert prompt_for(model).startswith("Last chance! ")


def test_a_last_chance_counts_the_fight_in_which_both_units_fall():
    scene = turn({"e1": "One"}, {"d1": "Four"}, phase="combat")
    scene.state.limits[0]["jinx"] = 2
    assert "It stops their roll 3%, and loses your unit 100%." in prompt_for(offered(seen(scene)))
    assert not scene.fight("e1", "d1", 6, 1).spaces(1)


@pytest.mark.parametrize(
    ("mine", "step"),
    [
        ({"f1": "Two"}, "move f1 to e1"),
        ({"f1": "One", "d3": "Three"}, "move d3 to d2"),
        ({"e1": "Two", "g1": "Bow"}, "move g1 to f1"),
        ({"g1": "Two"}, None),
    ],
)
def test_enter_offers_the_step_into_range_of_an_enemy_that_is_about_to_roll(mine, step):
    scene = turn(mine, {"d1": "Two"})
    model = offered(seen(scene))
    assert GAME.notate(scene.state, model.enter_action.move) == (step or "next")
    assert ("An attack from there stops their roll" in prompt_for(model)) == bool(step)
    assert ("you can move and attack" in roll_warning(scene.view(0))) == bool(step)


def test_no_step_is_offered_if_a_truce_forbids_the_attack():
    scene = turn({"f1": "Two"}, {"d1": "Two"})
    scene.state.limits[0]["truce"] = 0
    assert roll_warning(scene.view(0)) == "They roll for home next turn."


async def test_enter_steps_up_to_attack_and_the_unit_keeps_its_destination():
    script = ("portal to g4", *NEAR[1:6], "-move j4 to i4", "-move i4 to h4", "-move h4 to g4")
    async with running(after(*script, MY_TURN)) as pilot:
        await my_turn(pilot)
        pilot.app.screen.auto_moves.set_destination(0, at("k6"))
        assert "They roll for home next turn, but you can move and attack." in words(pilot)
        for key in ("f", "space"):
            await pilot.press(key)
            assert "Go back" in words(pilot)
            await pilot.press("escape")
        await press(pilot, "enter")
        assert "Last chance! Attack Director (g4) with Captain (f4)?" in words(pilot)
        assert pilot.app.screen.auto_moves.orders == {0: at("k6")}


@pytest.mark.parametrize("phase", ["place", "action", "combat"])
def test_every_phase_warns_of_a_roll(phase):
    assert roll_warning(turn({"g4": "Two"}, {"d1": "Two"}, phase=phase).view(0))


def test_a_card_is_said_to_change_the_chance_of_stopping_the_roll():
    scene = turn({"e1": "Two"}, {"d1": "Four"}, (["Add"], []), phase="combat")
    assert "With Add it stops the roll 58%." in prompt_for(offered(seen(scene)))


def test_a_dash_is_aimed_at_an_enemy_that_is_about_to_roll():
    scene = turn({"g1": "Two", "j1": "Two"}, {"d1": "Two"}, (["Dash"], []), phase="action")
    dash = moves.Move(moves.PLAY, scene.kind(0, "Dash"))
    assert select(seen(scene), dash).cursor == at("g1")
    assert select(seen(scene), dash._replace(target=at("g1"))).cursor == at("e1")
    assert "pass up a chance" in cost_of_going_on(seen(scene))


def test_going_on_is_questioned_only_if_keeping_a_unit_brings_reinforcements():
    scene = turn({"d4": "One"}, {"k7": "One"}, (["Two"], []), phase="place")
    assert not cost_of_going_on(seen(scene))
    scene.state.reinforcements = True
    assert "reinforcements" in cost_of_going_on(seen(scene))


def test_space_in_the_action_phase_does_not_offer_the_same_attack_again():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Boost"], []), phase="action")
    assert play_on(scene, [""], duration=THIS_TURN)[0] == 2


def test_the_portal_roll_counts_the_hand():
    scene = turn({"k1": "Two"}, {"d6": "Two"}, (["Add"], []))
    assert "50% chance, or 83% with Add." in prompt_for(offered(seen(scene)))


def test_a_guard_is_told_when_its_march_would_open_their_portal():
    view = turn({"d1": "Two"}, {"d2": "Two"}).view(0)
    assert "Marching would leave their portal open." in in_move_phase(view, {0: at("k1")}, True)


def test_the_last_chance_to_guard_is_told_of_though_no_march_has_just_stopped():
    view = turn({"f1": "Two"}, {"d4": "Two"}).view(0)
    assert next(before_marching(view, {})).startswith("Last chance to block")
    assert not list(before_marching(view, {0: at("d1")}))


async def test_resigning_has_its_key_at_any_time():
    async with running(after(*NEAR, MY_TURN)) as pilot:
        await my_turn(pilot)
        await pilot.press("r")
        assert "Resign?" in words(pilot)


@pytest.mark.parametrize(
    ("mine", "hand", "listed"),
    [
        ({"d4": "One"}, [], True),
        ({"d4": "One"}, ["One"], False),
        ({"d4": "One", "d5": "One"}, [], False),
    ],
)
def test_the_key_bar_lists_resigning_for_a_player_who_is_far_outnumbered(mine, hand, listed):
    scene = turn(mine, {"k4": "One", "k5": "One", "k6": "One"}, (hand, []))
    assert keys.worth_showing("resign", offered(seen(scene)), False) == listed


def test_a_player_with_nobody_left_is_told_so_in_the_action_phase_too():
    scene = turn({}, {"k4": "One"}, (["Hold"], []), phase="action")
    assert prompt_for(offered(seen(scene))).startswith("You have nobody left.")


def test_no_march_leaves_an_enemy_that_is_about_to_roll():
    scene = turn({"e1": "Two"}, {"d1": "Four"})
    assert roll_warning(scene.view(0)) == "They roll for home next turn, but you can attack."
    assert "Two stays for its attack" in prompt_for(offered(seen(scene)))
    assert play_on(scene, ["k1"]) == (1, "An enemy is in range.")


def test_the_advice_on_an_attack_counts_the_hand():
    scene = turn({"g4": "Two"}, {"h4": "Four"}, (["Strike"], []), phase="combat")
    text = prompt_for(offered(seen(scene)))
    assert "With Strike it wins 42%." in text
    assert "risks more" not in text


@pytest.mark.parametrize(
    ("hand", "theirs", "phase", "sentence"),
    [
        (["Add"] * 5, [], "combat", "With 2 cards it wins 100%."),
        (["Add"] * 5, ["Hold"], "combat", "With 2 cards it wins 100% if unanswered."),
        (["Boost"], [], "action", "With Boost played first it wins 92%."),
        (["Weaken", "Add", "Hold"], [], "action", "With 2 cards, 1 played first, it wins 100%."),
        (["Cover", "Cover"], [], "action", "With Cover played first it wins 92%."),
        (["Boost", "Add"], [], "combat", "With Add it wins 92%."),
    ],
)
def test_the_advice_on_an_attack_names_the_fewest_cards_for_its_figure(
    hand, theirs, phase, sentence
):
    scene = turn({"g4": "Four"}, {"h4": "Two"}, (hand, theirs), phase=phase)
    assert sentence in prompt_for(offered(seen(scene)))


def test_a_player_who_is_asked_again_in_a_fight_is_told_of_the_card_that_was_played():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Strike"], ["Parry"]), phase="combat")
    asked = replace(seen(scene.do("attack g4 at h4", "play strike"), 1), recent_count=2)
    assert prompt_for(TableModel(asked)).startswith("They played Strike. You are attacked!")


def test_cards_that_win_together_are_not_called_a_tie():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Add", "Add"], ["Hold"]), phase="combat")
    scene.do("attack g4 at h4", "pass", "pass", dice=(1, 3))
    assert "for Add (play several to win)" in prompt(scene)


def test_an_empty_portal_is_told_of_only_if_no_march_would_fill_it():
    view = turn({"j1": "Two"}, {"d6": "Two"}).view(0)
    assert portal_left_empty(view, {0: NOWHERE}) == "Two can step onto your portal."
    assert portal_left_empty(view, {0: at("k1")}) == ""


async def test_space_asks_before_it_leaves_a_unit_beside_the_portal():
    script = ("portal to d1", "-portal to h4", *NEAR[2:-1], "-move i4 to i3")
    async with running(after(*script, MY_TURN)) as pilot:
        await my_turn(pilot)
        await pilot.press("space")
        assert "Go on anyway?" in words(pilot)
        assert "Captain can step onto your portal." in words(pilot)


def test_column_letters_leave_the_top_corners_of_a_tile_to_its_units_marks():
    design = designed_map({"map": FORD})
    grid = Grid(Canvas(60, 9, "background", True), design)
    tile = grid.tile(at("d3"))
    grid.canvas.text(tile.x, 0, "↗2", "")
    grid.canvas.text(tile.right - 1, 0, "!", "")
    grid.draw_coordinates()
    assert tile.y == 0
    assert re.search("↗2.*d!", lines_of(grid.canvas)[0])
