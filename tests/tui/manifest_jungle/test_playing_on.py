"""Quiet rounds, a decided game, the attack that Enter offers, and needless questions."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.game import GAME
from engine.match import Match
from saves.record import Record
from saves.store import Store
from tests.engine.manifest_jungle.scene import at, turn
from tests.tui.helpers import my_turn, running
from tests.tui.manifest_jungle.helpers import (
    GRIT,
    MY_TURN,
    NEAR,
    SET_UP,
    SHOVE,
    after,
    match_after,
    my_moves,
    view_of,
)
from tests.tui.manifest_jungle.test_decisions import prompt, seen
from tests.tui.manifest_jungle.test_turns import press, words
from tui.games.manifest_jungle import pacing
from tui.games.manifest_jungle.input import cursor
from tui.games.manifest_jungle.input.decided import is_decided
from tui.games.manifest_jungle.input.marching import TO_RESULT, UNTIL_DECISION, March
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.reactions import useful_reactions
from tui.games.manifest_jungle.prompts import prompt_for
from tui.games.manifest_jungle.zones.board import BoardZone
from tui.play.seat_view import seat_view_of

pytestmark = pytest.mark.anyio
LONG_WALK = Path(__file__).parents[2] / "fixtures" / "cases" / "long-walk.cjsave"


def long_walk(moves_made):
    match = Store().read(LONG_WALK).match
    return Match(GAME, match.setup, match.seed, match.log[:moves_made])


def offered(seat_view):
    return TableModel(seat_view, cursor.first_selection(seat_view, {}))


def play_on(scene, orders, replies=(), duration=UNTIL_DECISION):
    """Play on as Enter does, while the opponent makes one of `replies` a turn, and then none.

    Return the round in which it stops, and why.
    """
    march, replies = March(duration, scene.view(0), len(scene.events)), list(replies)
    orders = {unit: at(goal) if goal else NOWHERE for unit, goal in enumerate(orders)}
    while True:
        scene.do(GAME.notate(scene.state, march.next_move(seen(scene), orders)))
        if scene.state.active:
            scene.until("move").do(*replies[:1], "end")
            del replies[:1]
        reason = march.reason_to_stop(seen(scene), orders)
        if reason or scene.state.outcome or march.is_over(scene.view(0)):
            return scene.view(0).round, reason


# Quiet rounds


async def test_one_enter_passes_the_quiet_rounds_and_draws_both_armies_together(monkeypatch):
    glides, start = [], BoardZone.start_animation

    def note(board, seconds):
        glides.append(len(board._came_from))
        start(board, seconds)

    monkeypatch.setattr(BoardZone, "start_animation", note)
    async with running(after(*SET_UP, MY_TURN)) as pilot:
        await my_turn(pilot)
        made, began = len(pilot.app.session.match.log), view_of(pilot)
        assert "Enter march home" in words(pilot)
        await press(pilot, "enter")
        assert view_of(pilot).round - began.round == len(glides) > 1
        assert set(glides) == {2}
        assert sum(not entry.automatic for entry in my_moves(pilot, made)) == 1
        assert pilot.app.screen.auto_moves.stop_reason in words(pilot)
        await press(pilot, "u")
        assert (view_of(pilot), pilot.app.screen.auto_moves.orders) == (began, {})


@pytest.mark.parametrize(
    ("mine", "orders", "theirs", "stop"),
    [
        ({"d4": "Two"}, ["k4"], {"j4": "Two"}, (4, "An enemy is near.")),
        ({"d4": "Bow"}, ["k4"], {"j4": "Two"}, (4, "An enemy is within reach.")),
        ({"d4": "Two"}, ["k4"], {"k4": "Bow"}, (4, "An enemy is near.")),
        ({"d4": "Two"}, ["f4"], {"k6": "Two"}, (3, "A unit has arrived.")),
        ({"h1": "Two"}, ["k1"], {"k6": "Two"}, (4, "You are on your portal.")),
        ({"d4": "Two", "g4": "Pony"}, ["k4", ""], {"k6": "Two"}, (2, "Two units can merge.")),
        ({"d4": "Two"}, [""], {"k6": "Two"}, (22, "The game is heading for a tie.")),
    ],
)
def test_playing_on_stops_for_a_decision_and_not_before(mine, orders, theirs, stop):
    assert play_on(turn(mine, theirs), orders) == stop


def test_it_stops_while_a_guard_can_still_get_back():
    scene = turn({"e4": "Two"}, {"k1": "Two"})
    steps = [f"move {a}1 to {b}1" for a, b in zip("kjihg", "jihgf", strict=True)]
    stop = play_on(scene, ["k6"], steps)
    assert stop == (2, "Last chance to block their portal.")


def test_it_stops_for_a_field_card_that_is_drawn_but_not_for_an_action_card():
    scene = turn({"d4": "Two"}, {"k6": "Two"}, reserves=(["One", "Parry"], []))
    march = March(UNTIL_DECISION, scene.view(0), 0)
    stops = [
        march.reason_to_stop(seen(scene.do("end", "end", "draw")), {0: at("k1")}) for _ in range(2)
    ]
    assert stops == ["", "You drew a field card."]


def test_a_unit_that_is_moved_by_hand_is_not_left_standing_while_the_others_march_on():
    scene = turn({"d4": "Two", "d6": "Two"}, {"k6": "Two"}).do("move d4 to e4")
    assert play_on(scene, ["", "k1"]) == (2, "A unit has no destination.")


def test_news_holds_up_only_the_news_that_would_replace_it():
    match = match_after(*NEAR, "-play shove at g4 to f4", theirs=[SHOVE])
    seat_view = seat_view_of(match, 0, moved=True)
    step, attack = (pacing.pause(seat_view, False, moves.Move(v), 1) for v in ("end", "attack"))
    assert 0 < step < 1 < attack


# A decided game


async def test_a_player_who_is_wiped_out_need_not_watch_the_long_walk():
    async with running(lambda app: app.open_game(Record.new(long_walk(324))), pace="fast") as pilot:
        await my_turn(pilot)
        screen, waits = pilot.app.screen, []
        screen.delay = lambda *move, delay=screen.delay: waits.append(delay(*move)) or waits[-1]
        await press(pilot, "enter")
        assert pilot.app.session.match.outcome.winners == (1,)
        assert sum(not entry.automatic for entry in my_moves(pilot, 324)) == 1
        assert set(waits) == {0}


def test_a_player_with_no_enemy_left_skips_home_through_missed_rolls():
    scene = turn({"h1": "Two", "d1": "Two"})
    assert offered(seen(scene)).enter_action.label == cursor.SKIP
    scene.dice.coming += [1, 2, 6]
    play_on(scene, ["", ""], duration=TO_RESULT)
    assert (scene.state.outcome.winners, scene.spaces(0)) == ((0,), {"k1", "d1"})


def test_the_offer_to_skip_does_not_tell_what_they_hold_and_ends_if_they_place_it():
    scenes = [turn({"d4": "Two"}, hands=([], [card])) for card in ("One", "Parry")]
    assert all(is_decided(scene.view(0)) for scene in scenes)
    march = March(TO_RESULT, scenes[0].view(0), 0)
    assert march.is_over(scenes[0].do("end", "place one to k4").view(0))


def test_a_game_is_not_decided_while_either_side_can_still_fight():
    assert not is_decided(turn({"k1": "Four"}, {"k6": "One"}).view(0))
    assert not is_decided(turn({"k1": "Four"}, reserves=([], ["Parry"])).view(0))


# The attack that Enter offers


def test_enter_offers_the_free_shot_of_the_long_walk_before_the_risky_attack():
    model = offered(seat_view_of(long_walk(205), 0))
    assert "Optician riding Survey Cart (i2)? It wins 72% at no risk." in prompt_for(model)


def test_a_free_shot_comes_before_better_odds_that_risk_the_attacker():
    scene = turn({"g4": "Four", "f4": "Sniper"}, {"h4": "Two"}, phase="combat")
    assert offered(seen(scene)).enter_action.move == GAME.parse(scene.state, "attack f4 at h4")


def test_at_equal_odds_enter_attacks_the_enemy_that_is_about_to_win():
    scene = turn({"e1": "Three"}, {"d1": "Two", "f1": "Two"}, phase="combat")
    assert offered(seen(scene)).enter_action.move.target == at("d1")


def test_enter_leaves_a_bad_attack_for_tab_to_choose():
    seat_view = seen(turn({"g4": "Two"}, {"h4": "Four"}, phase="combat"))
    model = offered(seat_view)
    assert model.enter_action.move == moves.NEXT
    assert "wins 17%, and loses your unit 83%" in prompt_for(model)
    chosen = cursor.next_selection(seat_view, model.selection, 1)
    assert replace(model, selection=chosen).enter_action.label == "attack"


@pytest.mark.parametrize("warnings", [False, True])
async def test_an_attack_is_offered_beside_the_cards_and_takes_one_key(warnings, monkeypatch):
    async def no_warning(checker, position, plan):
        return None

    monkeypatch.setattr("tui.play.blunder_check.BlunderChecker.warning_for", no_warning)
    async with running(after(*NEAR, MY_TURN, mine=[SHOVE]), warnings=warnings) as pilot:
        await press(pilot, "n")
        made = len(pilot.app.session.match.log)
        assert "It wins 58%, and loses your unit 42%. Or play a card first." in words(pilot)
        await press(pilot, "enter")
        assert [entry.move for entry in my_moves(pilot, made)[:2]] == ["next", "attack g4 at h4"]


# Cards that cannot change a fight


def useful(scene):
    return [scene.state.cards[move.card].name for move in useful_reactions(seen(scene))]


@pytest.mark.parametrize(
    ("hand", "dice", "cards"),
    [
        (["Add"], (1, 6), []),
        (["Add"], (1, 3), ["Add"]),
        (["Add", "Add"], (1, 5), ["Add"]),
        (["Add"], (3, 3), ["Add"]),
        (["Add", "Reroll"], (4, 3), []),
        (["Add", "Reroll"], (1, 6), ["Reroll"]),
    ],
)
@pytest.mark.parametrize("theirs", ["Add", "Hold"])
def test_only_a_card_that_could_change_the_fight_is_offered_whatever_they_hold(
    hand, dice, cards, theirs
):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (hand, [theirs]), phase="combat")
    scene.do("attack g4 at h4", "pass", "pass", dice=dice)
    assert useful(scene) == cards
    assert ("for Add" in prompt(scene)) == ("Add" in cards)


def test_a_player_who_was_passed_for_while_ahead_is_asked_after_an_answer():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Add"], ["Add"]), phase="combat")
    assert useful(scene.do("attack g4 at h4", "pass", "pass", dice=(4, 3))) == []
    assert useful(scene.do("pass", "play add")) == ["Add"]


@pytest.mark.parametrize(("theirs", "cards"), [([], []), (["Hold"], ["Strike"])])
def test_a_sure_win_needs_no_card_unless_their_hand_could_spoil_it(theirs, cards):
    scene = turn({"g4": "Ox+Three"}, {"h4": "One"}, (["Strike"], theirs), phase="combat")
    scene.state.limits[1]["jinx"] = 1
    assert useful(scene.do("attack g4 at h4")) == cards


@pytest.mark.parametrize(("die", "cards"), [(1, []), (2, ["Add"])])
def test_a_missed_portal_roll_is_asked_about_only_if_a_card_can_mend_it(die, cards):
    assert useful(turn({"k1": "One"}, hands=(["Add"], [])).do("roll", dice=[die])) == cards


async def test_the_screen_passes_for_a_player_who_has_won_without_the_card():
    def when_ahead(seed):
        script = (*NEAR, "-attack h4 at g4", "-pass", "pass", "-pass")
        match = match_after(*script, mine=[GRIT], seed=seed)
        theirs, mine = match.view(0).pending_roll.dice
        return match if mine > theirs else None

    match = next(filter(None, map(when_ahead, range(99))))
    made = len(match.log)
    async with running(lambda app: app.open_game(Record.new(match))) as pilot:
        await my_turn(pilot)
        assert my_moves(pilot, made)[0][2:] == ("pass", True)


async def test_no_card_is_suggested_before_an_attack_if_none_can_be_played():
    async with running(after(*NEAR, MY_TURN, mine=[GRIT])) as pilot:
        await press(pilot, "n")
        assert "It wins" in words(pilot) and "card first" not in words(pilot)
