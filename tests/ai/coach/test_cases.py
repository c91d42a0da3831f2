"""Tests on saved real games, which check the coach against what a player can see to be true."""

from functools import cache

import pytest

from ai.coach.analysis import Position, advise, judge, suggest, warning
from ai.coach.causes import Causes
from ai.coach.decisions import decision_at
from ai.coach.reasons import Tally
from ai.coach.review import review
from ai.coach.story import story
from ai.coach.timeline import Timeline
from ai.coach.turning_points import turning_points
from ai.coach.wording import adds_up, breakdown_lines, repeats_sentence
from engine.games.manifest_jungle import moves
from tests.ai.bouts import case


@cache
def reviewed(name, moves=None):
    timeline = Timeline(case(name).fork(moves=moves).match, 0)
    return timeline, review(timeline)


def test_portal_guard():
    timeline = Timeline(case("portal-guard").match, 0)
    assert 0.7 < suggest(timeline.position(267))[0].chance < 0.9, "the Wrestler would roll first"
    remarks = timeline.position(0).commentator().remarks(timeline.views, timeline.events)
    lucky = [each.words for each in remarks if each.is_luck and each.worth > 0]
    assert "Your Engineer beat their Champion, which happens 17% of the time." in lucky


def test_kill_square():
    timeline = Timeline(case("kill-square").match, 0)
    turn, *later = (decision_at(timeline, number) for number in range(89, 98))
    assert (len(turn.plan), any(later)) == (9, False), "a whole turn is one decision"
    assert timeline.notate(turn.position, turn.plan) == [e.move for e in timeline.entries[89:98]]


def test_training_blunders():
    timeline, done = reviewed("training-blunders", 125)
    listed = {point.position for point in done.turning_points if point.kind == "blunder"}
    warned = {
        each.position
        for each in done.decisions
        if each.mark == "blunder" and warning(timeline.position(each.position), each.plan)
    }
    assert len(listed) >= 2
    assert listed <= warned
    assert done.grade in ("Loose", "Careless")


def test_hint_against_review():
    timeline, done = reviewed("hint-against-review", 66)
    assert {62, 64} <= {each.position for each in done.decisions}
    for each in done.decisions:
        hints = suggest(timeline.position(each.position), played=each.plan)
        chance = next(hint.chance for hint in hints if hint.plan == each.plan)
        assert hints[0].chance == done.chances[each.position]
        assert hints[0].chance - chance == pytest.approx(each.loss)


def hint_before(name, move):
    return advise(Timeline(case(name).match, 0).position(move - 1))


def test_a_hints_figures_agree_with_its_sentence_and_a_move_that_went_on_to_win_is_above_0():
    best, *others = hint_before("zero-per-cent", 18)
    assert best.what == "Open with Electrify"
    assert best.why.startswith("Monkey is knocked out by this pile (in 7 of 10")
    assert best.chance >= 0.7
    assert next(each.chance for each in others if "Stunning Arrow" in each.what) > 0.1


def test_an_error_that_happened_to_work_is_luck_so_little_is_left_unexplained():
    account = reviewed("zero-per-cent")[1].breakdown
    assert list(breakdown_lines(account)) == ["Luck", "Your errors", "Their errors", "Unexplained"]
    assert abs(account.unexplained) < 0.15


def test_an_account_that_leaves_much_unexplained_is_not_shown_as_a_sum():
    account = reviewed("zero-per-cent")[1].breakdown._replace(luck=0.0)
    assert not adds_up(account)
    assert list(breakdown_lines(account)) == ["Luck", "Your errors", "Their errors"]


def test_a_certain_loss_is_not_as_good_as_a_chance():
    answer, fatal = hint_before("fatal-as-good", 10)
    assert (answer.what, fatal.what) == ("Play Pack Hunt", "Take 10 damage")
    assert answer.chance > fatal.chance == 0
    assert fatal.mark


def test_long_walk():
    timeline, done = reviewed("long-walk")
    position = timeline.position(259)
    waiting = Tally(position.analyst(), position.commentator(), (moves.END,))
    falls, *_ = waiting.happenings["you lose Geologist within two rounds"]
    assert waiting.usual_detail(falls).endswith("to Archer")
    assert waiting.in_ten(falls) == 7, "the Drummer's boost counts"

    # Up to the attack at move 86 nothing is drawn or rolled, so the coach has one opinion.
    turn, attack = (advise(timeline.position(number))[0] for number in (84, 85))
    assert turn.chance == attack.chance

    decision = next(each for each in done.decisions if 250 < each.position <= 259)
    assert advise(timeline.position(decision.position), decision.plan)[0].chance == decision.chance

    fall = next(point for point in done.turning_points if point.position < 215 < point.end)
    assert fall.change < -0.35
    assert "Trapper and Botanist's 3-card unit" in fall.words
    assert f"moves {fall.position + 1} to {fall.end} took you from" in story(done, "Warriors")


def test_the_cards_that_an_opponent_has_shown_are_in_every_future():
    timeline = Timeline(case("long-walk").match, 0)
    view, analyst = timeline.views[191], timeline.analyst(191)
    assert [view.cards[kind].name for kind in view.shown[1]].count("Battle Cry") == 2
    for future in analyst.futures(analyst.best):
        assert future.steps[0].state.hands[1][: len(view.shown[1])] == list(view.shown[1])


def test_a_spare_card_is_no_luck_and_a_long_plan_is_not_listed():
    timeline = Timeline(case("empty-portal").match, 0)
    for move in (39, 50):
        views, events = timeline.views[move - 1 : move + 1], timeline.events[move - 1 : move]
        assert events[0][0].kind == "draw"
        assert not list(timeline.position(move - 1).commentator().remarks(views, events))
    best = judge(timeline.position(59))
    assert best.best.endswith(" more moves")
    assert best.best.count("lace ") == 3


def test_keeping_the_field_cards_in_hand_turn_after_turn_is_one_entry():
    timeline = Timeline(case("empty-portal").match, 0)
    decisions = [decision_at(timeline, move - 1) for move in (122, 131)]
    level = [0.5] * len(timeline.views)
    (point,) = turning_points(Causes(timeline, level, decisions, gifts=level))
    assert repeats_sentence(point).startswith("You keep a field card in hand, here and at move")


def test_the_case_against_ending_the_turn_names_the_enemy_that_is_near_home():
    verdict = judge(Timeline(case("warning").match, 0).position(109), (moves.END,))
    assert verdict.mark
    assert verdict.con.startswith("Their Cartographer, now 4 steps from their portal, survives")


def test_pressing_only_enter_gets_a_poor_grade():
    assert reviewed("enter-only")[1].grade in ("Loose", "Careless")


def test_two_hits_that_give_the_same_score_are_told_apart_by_the_cards_that_can_follow():
    timeline = Timeline(case("same-score").match, 0)
    verdict = judge(timeline.position(50), timeline.plan_from(50))
    assert (verdict.mark, verdict.best[:26]) == ("blunder", "Play the discarded Red Hit")
    assert verdict.con.startswith("Mischo at once blocks your side of lane 2")
    assert verdict.pro.startswith("You uncover Green Hit-2 and Red Hit-2 in your discards")


def test_taking_the_lead_is_not_put_below_a_discard():
    hints = advise(Position.of(case("discard-first").match, 0))
    assert [each.what for each in hints[:2]] == ["Play Hit on your side of lane 5", "Discard Hit"]
