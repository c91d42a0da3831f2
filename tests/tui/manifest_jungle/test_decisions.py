"""Decisions that must reach the player: what Space stops for, and what the prompts say of them."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.game import GAME
from saves.record import Record
from tests.engine.manifest_jungle.scene import at, field, turn, wild_turn, with_cards
from tests.tui.helpers import choose, click_key, my_turn, running, until
from tests.tui.manifest_jungle.helpers import (
    CAPTAIN,
    MY_TURN,
    NEAR,
    SET_UP,
    after,
    click_space,
    match_after,
    my_moves,
    my_spaces,
    view_of,
)
from tests.tui.manifest_jungle.test_turns import press, words
from tui.games.manifest_jungle.input.cursor import Selection, select, selection_for
from tui.games.manifest_jungle.input.decided import can_only_watch
from tui.games.manifest_jungle.input.marching import THIS_TURN, March
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.prompts import prompt_for
from tui.games.manifest_jungle.seat_view import hand_of
from tui.play.seat_view import seat_view_of

pytestmark = pytest.mark.anyio
NO_UNITS = Path(__file__).parents[2] / "fixtures" / "cases" / "no-units.cjsave"
BLANK = seat_view_of(match_after(*SET_UP), 0)


def seen(scene, seat=0):
    moves = GAME.moves(scene.state, seat)
    return replace(BLANK, seat=seat, view=scene.view(seat), moves=moves, events=scene.events)


def space(scene, orders=None):
    """March as Space does. Return the phase that it stops in and why, or None if the turn ends."""
    march, orders = March(THIS_TURN, scene.view(0), 0), orders or {}
    while True:
        scene.do(GAME.notate(scene.state, march.next_move(seen(scene), orders)))
        if scene.state.active:
            return None
        if reason := march.reason_to_stop(seen(scene), orders):
            return scene.state.phase, reason


IN_RANGE = "An enemy is in range."


@pytest.mark.parametrize("phase", ["place", "move", "action"])
def test_space_stops_for_an_attack_that_was_ready_all_along_and_then_ends_the_turn(phase):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Parry"], []), phase=phase)
    assert space(scene, {0: -1}) == ("combat", IN_RANGE)
    assert space(scene) is None


def test_space_does_not_stop_for_an_attack_that_a_truce_forbids():
    scene = turn({"g4": "Two"}, {"h4": "Two"})
    scene.state.limits[0]["truce"] = 0
    assert space(scene) is None


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "reason"),
    [
        ("Boost", "g4", "h4", IN_RANGE),
        ("Hold", "j6", "d1", "An enemy is nearly home."),
        ("Truce", "g4", "i4", "An enemy is near."),
        ("Dash", "i1", "k6", "A card can speed you to your portal."),
        ("Hold", "d6", "k6", None),
        ("Parry", "g4", "i4", None),
    ],
)
def test_space_stops_for_a_card_only_when_something_is_at_stake(card, mine, theirs, reason):
    scene = turn({mine: "Two"}, {theirs: "Two"}, ([card], []))
    assert space(scene) == (reason and ("action", reason))


def test_space_stops_for_a_card_once_a_unit_has_marched_on_to_the_portal():
    scene = turn({"j1": "Two"}, {"k6": "Two"}, (["Truce"], []))
    assert space(scene, {0: at("k1")}) == ("action", "You are on your portal.")


def test_space_in_the_place_phase_stops_for_a_unit_without_orders_or_with_an_ability():
    def placing(name):
        return turn({"g4": name}, {"h4": "Two"}, (["One"], []), phase="place")

    assert space(placing("Two")) == ("move", "A unit has no orders.")
    assert space(placing("Pusher"), {0: -1}) == ("move", "An ability is ready.")


@pytest.mark.parametrize(("ability", "target"), [("weaken", "h4"), ("boost", "g4")])
def test_a_unit_does_not_march_away_from_an_attack_just_readied(ability, target):
    deck = with_cards(field("Aide", 1, instead=ability, amount=2, reach=2))
    scene = turn({"g4": "Two", "f4": "Aide"}, {"h4": "Two"}, decks=[deck] * 2)
    assert space(scene.do(f"use aide f4 at {target}"), {0: at("k1")}) == ("combat", IN_RANGE)
    assert "g4" in scene.spaces(0)


async def test_space_stops_for_the_attack_on_an_enemy_just_weakened():
    sap = {"name": "Sap", "type": "action", "effect": "weaken", "amount": 2}
    async with running(after(*NEAR, MY_TURN, mine=[sap])) as pilot:
        await press(pilot, "n", "1", "enter", "space")
        assert view_of(pilot).phase == moves.COMBAT
        assert "An enemy is in range. Attack Director (h4)" in words(pilot)


# Nothing left


def test_only_a_player_who_can_do_nothing_for_good_is_asked_whether_to_watch():
    def asks(*units, **piles):
        return can_only_watch(seen(turn(*units, **piles)))

    assert asks({}, {"h4": "Two"}) and asks({}, {"h4": "Two"}, hands=(["Hold"], []))
    assert not asks({}, {"h4": "Two"}, hands=(["One"], []))
    assert not asks({}, {"h4": "Two"}, reserves=(["Hold"], []))
    assert not asks({"d4": "One"}, {"h4": "Two"})


def test_so_is_a_player_whose_only_unit_is_held_turn_after_turn():
    deck = with_cards(field("Toad", 4, instead="hold", reach=2))
    scene, asked = turn({"f4": "One"}, {"h4": "Toad"}, decks=[deck] * 2), []
    for _ in range(3):
        asked.append(can_only_watch(seen(scene.do("end", "use toad h4 at f4", "end"))))
    assert asked == [False, True, True]


def with_no_units(app):
    app.open_game(Record.new(app.store.read(NO_UNITS).match))


async def test_a_player_with_nothing_left_may_offer_a_tie_and_then_skip_to_the_result():
    async with running(with_no_units) as pilot:
        await my_turn(pilot)
        assert "Press t to offer a tie, r to resign, or Enter to skip to the result." in words(
            pilot
        )
        await click_key(pilot, "offer_tie")
        await choose(pilot, "Offer it")
        await until(pilot, lambda: "They declined the tie." in words(pilot))
        assert "You have nobody left. Press r to resign, or Enter" in words(pilot)
        made = len(pilot.app.session.match.log)
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.session.match.outcome)
        assert sum(not entry.automatic for entry in my_moves(pilot, made)) == 1


async def test_a_player_with_nothing_left_may_resign():
    async with running(with_no_units) as pilot:
        await my_turn(pilot)
        await pilot.press("r")
        await choose(pilot, "Resign")
        assert pilot.app.session.match.log[-1].move == "resign"


# Prompts around a fight


def prompt(scene, seat=0, play=None):
    selection = selection_for(GAME.parse(scene.state, play)) if play else Selection()
    return prompt_for(TableModel(seen(scene, seat), selection))


def rolled(attacker, target, dice, seat=0):
    """Return an attack on a unit of power 2, its dice rolled and that seat asked for a card."""
    hands = [["Add"] if side == seat else [] for side in (0, 1)]
    scene = turn({"g4": attacker}, {target: "Two"}, hands, phase="combat")
    return scene.do(f"attack g4 at {target}", "pass", dice=dice)


@pytest.mark.parametrize(
    ("attacker", "target", "dice", "seat", "standing", "result"),
    [
        ("One", "h4", (4, 3), 0, "The totals are level", "both units are discarded"),
        ("One", "h4", (4, 3), 1, "The totals are level", "both units are discarded"),
        ("One", "h4", (3, 3), 0, "You are behind by 1", "your unit is discarded"),
        ("One", "h4", (3, 3), 1, "You are ahead by 1", "their unit is discarded"),
        ("Sniper", "i4", (4, 3), 0, "The totals are level", "their unit is discarded"),
        ("Sniper", "i4", (4, 3), 1, "The totals are level", "your unit is discarded"),
        ("Sniper", "i4", (3, 3), 0, "You are behind by 1", "the shot misses"),
        ("Sniper", "i4", (3, 3), 1, "You are ahead by 1", "the shot misses"),
        ("Sniper", "h4", (4, 3), 0, "The totals are level", "both units are discarded"),
    ],
)
def test_the_prompt_after_the_dice_says_what_passing_does(
    attacker, target, dice, seat, standing, result
):
    scene = rolled(attacker, target, dice, seat)
    assert prompt(scene, seat).startswith(f"{standing}: if you both pass, {result}.")
    lost = [not scene.settle().spaces(side) for side in (seat, 1 - seat)]
    assert lost == [result.startswith(("both", "your")), result.startswith(("both", "their"))]


@pytest.mark.parametrize(
    ("dice", "ending"),
    [
        ((3, 3), "to add 2, so that their unit is discarded?"),
        ((2, 3), "to add 2, so that both units are discarded?"),
        ((1, 3), "to add 2 with the same result?"),
    ],
)
def test_the_prompt_says_what_adding_to_the_die_would_change(dice, ending):
    assert prompt(rolled("One", "h4", dice), play="play add").endswith(ending)


@pytest.mark.parametrize(
    ("die", "card", "ending"),
    [(2, "add", "and go home?"), (1, "add", "and still fall short?"), (1, "reroll", "50% chance?")],
)
def test_the_prompt_at_the_portal_says_whether_a_card_is_enough(die, card, ending):
    scene = turn({"k1": "One"}, hands=([card.title()], [])).do("roll", dice=[die])
    text = prompt(scene, play=f"play {card}")
    assert text.startswith(f"Your roll makes {die}, and you need 4.") and text.endswith(ending)


def test_a_safe_attacker_wins_on_level_totals_in_the_prompt_as_in_the_odds():
    scene = turn({"g4": "Sniper"}, {"i4": "One"}, (["Strike"], []), phase="combat")
    text = prompt(scene.do("attack g4 at i4"), play="play strike")
    assert text.endswith("to win 83% of the time and not 58%?")


@pytest.mark.parametrize(("enemy", "warned"), [("One", True), ("Spider", False)])
def test_the_prompt_says_when_a_win_would_move_the_attacker(enemy, warned):
    scene = wild_turn({"g4": "Giant"}, {"h4": enemy}, phase="combat")
    assert ("A win takes it to h4." in prompt(scene, play="attack g4 at h4")) == warned


# Summoning

ANT = {"name": "Ant", "type": "token", "count": 3, "power": 1}
HATCH = {"name": "Hatch", "type": "action", "effect": "summon", "token": "Ant"}


def test_the_cursor_of_a_summon_starts_beside_an_enemy_or_else_nearest_home():
    def start(enemy):
        scene = wild_turn({"g4": "One"}, {enemy: "One"}, ["Summon"], "action")
        return select(seen(scene), GAME.parse(scene.state, "play summon")).cursor

    assert (start("e4"), start("k6")) == (at("f4"), at("g3"))


async def test_tokens_are_summoned_by_keys_and_by_mouse():
    queen = {**CAPTAIN, "instead": "summon", "token": "Ant"}
    async with running(after(*SET_UP, MY_TURN, general=queen, mine=[HATCH, ANT])) as pilot:
        await my_turn(pilot)
        assert "press a to summon one Ant" in words(pilot)
        await click_key(pilot, "ability")
        await click_space(pilot, at("d3"))
        await press(pilot, "1")
        assert "You have Ant ×2 set aside." in words(pilot)
        await press(pilot, "enter")
        assert len(my_spaces(pilot)) == 3 and "d3" in my_spaces(pilot)
        assert "You summoned Ant" in words(pilot)


def test_a_stack_keeps_its_number_when_one_of_its_cards_is_played():
    scene = turn({"f4": "Two"}, {"k6": "Two"}, (["Boost", "Hold", "Boost"], []), phase="action")
    before = hand_of(scene.view(0))
    assert hand_of(scene.do("play boost at f4").view(0)) == before


def test_a_swap_names_both_units_before_it_is_played():
    scene = turn({"g4": "Two"}, {"h4": "One"}, (["Swap"], []), phase="action")
    move = GAME.parse(scene.state, "play swap at h4 to g4")
    prompt = prompt_for(TableModel(seen(scene), selection_for(move)))
    assert prompt == "Play Swap to swap Two (g4) with One (h4)?"


def test_the_news_says_what_the_opponent_summoned():
    scene = wild_turn({"f4": "Queen"}, {"k6": "One"}).do("use queen f4 at g4")
    watching = replace(seen(scene, 1), recent_count=2)
    assert prompt_for(TableModel(watching)).startswith("They summoned one Ant. ")


@pytest.mark.parametrize(("goal", "enter"), [(at("k1"), "march on"), (NOWHERE, "wait")])
def test_a_summoner_is_told_when_enter_would_spend_its_move_on_a_march(goal, enter):
    scene = wild_turn({"f4": "Queen"}, {"k6": "One"})
    seat_view, orders = seen(scene), {scene.state.units[0][at("f4")].id: goal}
    selection = select(seat_view, moves.Move(moves.MOVE, unit=at("f4")))
    prompt = prompt_for(TableModel(seat_view, selection, orders))
    assert prompt == f"Queen: press a to summon one Ant, or Enter to {enter}."
