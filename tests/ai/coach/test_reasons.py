"""What the coach makes of the happenings in two plans' futures."""

from types import SimpleNamespace

from ai.coach.reasons import Reason, Tally, reason
from ai.commentator import Happening

FALLS = Happening("unit", "you lose Scout", -0.2, detail="to Archer")
WINS = Happening("portal", "you win at your portal", 0.6, "you fail to win", decides=True)
NAMES = "the best move", "your move"


def tally(chance, *times):
    """Return a tally of 100 futures, given pairs of a happening and how many futures have it."""
    futures = [[each for each, number in times if n < number] for n in range(100)]
    analyst = SimpleNamespace(chance_after=lambda _: chance, futures=lambda _: futures)
    return Tally(analyst, SimpleNamespace(happenings=list, bears_on=lambda *_: True), ())


def test_a_reason_says_what_happens_more_often_and_names_the_threat():
    assert reason(tally(0.5, (FALLS, 10)), tally(0.4, (FALLS, 70)), NAMES)[:2] == (
        "",
        "You lose Scout, to Archer (in 7 of 10 futures, against 1 of 10 after the best move).",
    )


def test_rounding_never_makes_it_all_or_none_of_the_futures():
    shares = [tally(0.5, (FALLS, times)).how_often(FALLS) for times in (0, 2, 97, 100)]
    assert shares == ["none", "hardly any", "nearly all", "all"]
    assert tally(0.99, (WINS, 2)).how_often(WINS, is_missed=True) == "nearly all"


def test_a_second_topic_is_said_for_the_better_plan():
    pro, con, _ = reason(tally(0.6, (WINS, 30)), tally(0.4, (FALLS, 90), (WINS, 10)), NAMES)
    assert con.startswith("You lose Scout")
    assert pro == "You win at your portal (in 3 of 10 futures, against 1 of 10 after your move)."


def test_a_detail_that_only_mostly_holds_is_called_usual():
    futures = [[FALLS]] * 8 + [[FALLS._replace(detail="to Tracker")]] * 2
    analyst = SimpleNamespace(chance_after=lambda _: 0.5, futures=lambda _: futures)
    counted = Tally(analyst, SimpleNamespace(happenings=list), ())
    assert counted.usual_detail(FALLS) == "usually to Archer"


def test_a_good_thing_is_held_against_the_worse_plan_only_if_nothing_else_can_be():
    better, worse = tally(0.6, (WINS, 50)), tally(0.4, (WINS, 10))
    assert reason(better, worse, NAMES).con == ""
    missed = "You fail to win (in 9 of 10 futures, against 5 of 10 after the best move)."
    assert reason(better, worse, NAMES, needs_con=True)[:2] == ("", missed)
    assert reason(better, worse, NAMES, needs_con=True, told="portal").con == ""
    threatened = tally(0.4, (WINS, 10), (FALLS, 90))
    assert reason(better, threatened, NAMES, needs_con=True).con.startswith("You lose Scout")


def test_a_side_effect_is_left_out():
    pro, con, _ = reason(tally(0.6, (WINS, 70)), tally(0.4, (FALLS, 40)), NAMES)
    assert (pro[:22], con) == ("You win at your portal", "")


def test_a_gain_that_is_paid_for_elsewhere_is_no_reason():
    better = tally(0.5, (WINS, 30), (FALLS, 90))
    assert reason(better, tally(0.45, (WINS, 0)), NAMES) == Reason("", "")
    assert reason(better, tally(0.45, (FALLS, 90)), NAMES).pro


def test_a_lesser_harm_is_no_reason_if_the_better_plan_risks_the_greater_one():
    hurt = Happening("life", "you lose 4 life or more", -0.2)
    out = Happening("life", "you are knocked out", -0.5, decides=True)
    worse = tally(0.4, (hurt, 60))
    assert reason(tally(0.5, (hurt, 10)), worse, NAMES).con
    assert reason(tally(0.5, (hurt, 10), (out, 10)), worse, NAMES) == Reason("", "")


def test_a_deed_is_no_reason_if_the_worse_plan_does_its_like():
    clears = [Happening(n, f"that takes away lane {n}", 0.3, is_certain=True) for n in (1, 2)]
    better = tally(0.5, (clears[0], 100))
    assert reason(better, tally(0.4), NAMES).pro == "That takes away lane 1."
    assert reason(better, tally(0.4, (clears[1], 100)), NAMES) == Reason("", "")


def test_a_difference_that_argues_for_the_worse_plan_is_no_reason():
    assert reason(tally(0.5, (FALLS, 70)), tally(0.4, (FALLS, 10)), NAMES) == Reason("", "")


def test_a_small_difference_is_no_reason_and_nor_is_one_that_cannot_explain_the_loss():
    assert reason(tally(0.5, (FALLS, 10)), tally(0.47, (FALLS, 24)), NAMES) == Reason("", "")
    trifle = FALLS._replace(worth=-0.05)
    assert reason(tally(0.9, (trifle, 10)), tally(0.2, (trifle, 60)), NAMES) == Reason("", "")
    assert reason(tally(0.9, (trifle, 10)), tally(0.86, (trifle, 60)), NAMES).con


def test_the_odds_of_a_win_are_never_rounded_above_the_winning_chance():
    assert [tally(chance, (WINS, 86)).in_ten(WINS) for chance in (0.88, 0.93)] == [8, 9]


def test_a_typical_future_has_what_usually_happens():
    assert tally(0.5, (FALLS, 70), (WINS, 20)).typical_future() == [FALLS]
