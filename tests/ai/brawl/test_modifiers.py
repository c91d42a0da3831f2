"""The bots and the coach with Hold, Null, Reverse and Double."""

import pytest

from ai.coach.analysis import Position, judge
from ai.games.brawl.bots.features import features
from ai.games.brawl.bots.learned_bot import evaluator_under
from ai.games.brawl.strategy import STRATEGY
from tests.ai.brawl.positions import move_of, play, spend, turn_up
from tests.engine.brawl.table import MODIFIER_CARDS, Table

FREEZES = ["Freeze"] * 3


@pytest.fixture
def table():
    """Return a table where the bot leads Base 1 by 3-0, and is losing Base 2 by 0-3."""
    table = Table("colours", *MODIFIER_CARDS)
    play(table, 0, *["hit 1"] * 3, card="Red Hit")
    play(table, 1, *["hit 2"] * 3, card="Blue Hit")
    return table


def with_card(table, name):
    turn_up(table, name)
    return move_of(table)


@pytest.mark.parametrize(
    ("card", "move"),
    [("Hold", "hold 1"), ("Double", "double 1"), ("Null", "null 2"), ("Reverse", "reverse 2")],
)
def test_it_guards_and_doubles_a_lead_and_undoes_a_loss(table, card, move):
    assert with_card(table, card) == move


@pytest.mark.parametrize("card", ["Null", "Reverse"])
def test_it_spoils_no_base_that_it_leads(table, card):
    play(table, 0, "clear 2")
    assert with_card(table, card) == "discard"


def test_it_plays_no_hold_once_the_opponent_has_no_clear(table):
    spend(table, 1, "Red Hit", *FREEZES)
    assert with_card(table, "Hold") == "discard"


def test_it_nulls_the_lost_base_that_counts_double(table):
    play(table, 1, "base right", "double 3")
    play(table, 1, "hit 3", "hit 3", card="Green Hit")
    assert with_card(table, "Null") == "null 3"


@pytest.mark.parametrize("harm", ["null 1", "reverse 1", "double 2"])
def test_it_presses_away_a_modifier_that_harms_it(table, harm):
    play(table, 1, harm)
    assert with_card(table, "Press") == f"press {harm[-1]} base"


@pytest.mark.parametrize("boon", ["null 2", "reverse 2", "double 1", "hold 1"])
def test_it_leaves_a_modifier_that_helps_it(table, boon):
    play(table, 0, boon)
    assert with_card(table, "Press") == "discard"


def test_under_a_reverse_it_hits_the_opponents_side_and_blocks_its_own(table):
    play(table, 1, "reverse 1")
    play(table, 0, "freeze 2")
    assert with_card(table, "Green Hit") == "hit 1 far"
    assert with_card(table, "Red Block") == "block 1"


def test_it_wastes_no_hit_or_clear_on_a_null_base(table):
    play(table, 0, "null 1", "null 2")
    assert [with_card(table, card) for card in ("Red Hit", "Clear")] == ["discard"] * 2


def test_it_freezes_the_base_that_a_modifier_makes_best(table):
    play(table, 0, "reverse 2", "double 2")
    spend(table, 0, *FREEZES)
    assert move_of(table) == "freeze 2"


def test_it_holds_no_freeze_while_a_reverse_could_undo_its_lead(table):
    spend(table, 0, "Freeze")
    spend(table, 1, "Red Hit", *FREEZES)
    table.state.discards[1].sort(key=lambda card: card.hits)  # No modifier on top.
    assert move_of(table) is None
    table.state.discards[1].remove(table.card(1, "Reverse"))
    table.hold(1, "Reverse")
    assert move_of(table) == "freeze 1"


def test_a_careless_bot_still_plays_a_press_legally(table):
    play(table, 1, "null 1")
    turn_up(table, "Press")
    moves = {move_of(table, "easy", seed, mistakes=1) for seed in range(20)}
    assert moves == {"press 1 base", "discard"}


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_search_finds_the_modifier_that_wins(table, level):
    spend(table, 0, "Reverse", *FREEZES)
    spend(table, 1, *FREEZES)
    assert move_of(table, level, iterations=30) == "reverse 2"


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("null 2", "null 1"),
        ("reverse 2", "reverse 1"),
        ("hold 1", "hold 2"),
    ],
)
def test_experts_evaluation_knows_where_each_modifier_belongs(table, better, worse):
    """A Double is left out: with these Clears to come, both of its places play out alike."""

    def chance(text):
        bases = list(table.state.bases)
        table.play(0, text)
        (judged,) = evaluator_under(table.state.rules)([features(table.state, 0, 0, 1.0, False)])
        table.state.bases = bases
        return judged

    spend(table, 0, "Red Hit", "Green Hit", "Clear", "Blue Hit", *FREEZES)
    spend(table, 1, "Blue Hit", "Green Hit", "Clear", "Red Hit", *FREEZES)
    for pile in table.state.discards:
        pile.clear()
    assert chance(better) > chance(worse) + 0.1


@pytest.mark.parametrize(
    ("card", "sentence"),
    [
        ("reverse 1", "Ape played Reverse: lane 1 then counts for Ape."),
        ("null 1", "Ape played Null: lane 1, where you lead 3-0, then counts for nobody."),
    ],
)
def test_the_coachs_remarks_allow_for_the_modifiers(table, card, sentence):
    before = table.view(0)
    play(table, 1, card)
    remarks = STRATEGY.commentator(before, ("You", "Ape")).remarks([before, table.view(0)], [[]])
    assert [each.words for each in remarks if each.worth < 0] == [sentence]


def test_clearing_ones_own_lead_is_the_reason_against_it(table):
    turn_up(table, "Clear")
    position = Position("brawl", table.view(0), ("Player", "Ape"))
    verdict = judge(position, (STRATEGY.game.parse(table.state, "clear 1"),))
    assert verdict.con == "That takes away lane 1, where you lead 3-0."


def test_a_hold_is_not_said_to_have_turned_the_lane_that_a_reverse_turned(table):
    views = [table.view(0)]
    for card in ("reverse 1", "hold 1"):
        play(table, 1, card)
        views.append(table.view(0))
    remarks = STRATEGY.commentator(views[0], ("You", "Ape")).remarks(views, [[], []])
    assert [each.words[:18] for each in remarks if each.worth < 0] == ["Ape played Reverse"]
