import asyncio
import re
from dataclasses import replace
from itertools import product
from statistics import mean

import pytest

from ai.coach.breakdown import ResultBreakdown, SpeedComparison, speed_in
from ai.coach.causes import Causes
from ai.coach.decisions import Decision
from ai.coach.marks import GRADES, grade_for, mark_for
from ai.coach.review import Review, grade_of, review, review_in_steps
from ai.coach.story import story
from ai.coach.timeline import Timeline
from ai.coach.turning_points import TurningPoint, slide_to_the_result, turning_points
from ai.coach.wording import repeats_sentence
from ai.commentator import Commentator, Remark
from ai.estimate import Estimate
from engine.catalog import GAMES
from engine.games.brawl.state import STOP
from engine.match import Match
from tests.ai.bouts import as_played_by_hand, bout
from tests.ai.coach.hurry import hurry_the_coach
from tests.ai.running import right_here
from tests.ai.wager import WagerStrategy, enter_in_catalog, wager


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)
    hurry_the_coach(monkeypatch)


def reviewed(match, seat=0):
    return review(Timeline(match, seat))


def wager_where(wanted, *moves, **options):
    return next(filter(wanted, (wager(*moves, seed=seed, **options) for seed in range(100))))


def ending(won, *moves):
    return wager_where(lambda match: match.outcome.score(0) == won, *moves, "settle")


def hands(match):
    return match.view(0).hands + match.view(1).hands


def figures(account):
    return account.start, account.luck, account.play, account.rest, account.end


@pytest.mark.parametrize(
    ("won", "moves", "start_luck_play_rest_end"),
    [
        (1, ("sound", "sound"), (0.5, 0.5, 0, 0, 1)),
        (0, ("sound", "sound"), (0.5, -0.5, 0, 0, 0)),
        (1, ("blunder", "sound"), (0.5, 0.8, -0.3, 0, 1)),
        (0, ("blunder", "slip"), (0.5, -0.3, -0.3, 0.1, 0)),
        (1, ("sound", "blunder"), (0.5, 0.2, 0, 0.3, 1)),
    ],
)
def test_the_die_is_set_apart_from_both_sides_play(won, moves, start_luck_play_rest_end):
    done = reviewed(ending(won, *moves))
    assert figures(done.breakdown) == pytest.approx(start_luck_play_rest_end, abs=0.07)
    assert done.breakdown.start == done.chances[0]
    assert done.breakdown.opponents == pytest.approx(start_luck_play_rest_end[3], abs=0.07)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (("slip", "sound"), (0.99, 0, -0.98, -0.01, 0)),
        (("slip", "blunder"), (0.99, 0, -0.98, 0.99, 1)),
    ],
)
def test_a_game_with_nothing_to_chance_has_no_luck_at_all(moves, expected):
    assert figures(reviewed(wager(*moves, "settle", dice=False)).breakdown) == pytest.approx(
        expected
    )


def test_a_bad_players_luck_averages_zero_though_they_mostly_lose():
    matches = [wager("blunder", "sound", "settle", seed=seed, cards=1) for seed in range(300)]
    luck = Estimate.of([WagerStrategy.appraiser.luck_in(match, 0)[0] for match in matches])
    assert mean(match.outcome.score(0) for match in matches) < 0.3
    assert abs(luck.mean) < 3 * luck.error < 0.1


def test_resigning_loses_the_game_but_is_not_bad_luck():
    match = wager("sound", "sound")
    match.resign(0)
    done = reviewed(match)
    assert figures(done.breakdown) == pytest.approx((0.5, 0, 0, 0, 0.5), abs=0.07)
    assert (len(done.chances), done.chances[-1]) == (4, 0)


def test_an_error_is_a_turning_point_and_is_not_listed_again_as_a_swing():
    done = reviewed(wager("blunder", "sound"))
    (error,) = done.turning_points
    assert (error.position, error.kind, error.verdict.best) == (0, "blunder", "sound")
    assert error.change == -done.error_rate == pytest.approx(-0.3, abs=0.07)
    assert reviewed(wager("sound", "sound")).turning_points == []


def test_an_opponents_error_is_a_gift_once_the_game_is_over():
    (gift,) = (p for p in reviewed(ending(1, "sound", "blunder")).turning_points if p.change > 0)
    assert (gift.kind, gift.words) == (
        "gift",
        'At move 2, Bot chose "blunder", when "sound" was better for them.',
    )
    assert reviewed(wager("sound", "blunder")).turning_points[0].kind == "gain"


def test_the_story_tells_how_near_it_came_and_what_decided_it():
    words = story(reviewed(ending(0, "blunder", "sound")), "Bot")
    assert re.match(r"You lost: your blunder at move 1 .+ took you from 5\d% to 2\d%", words)
    assert story(reviewed(ending(1, "blunder", "sound")), "Bot").startswith(
        "You won: moves 2 to 3 took you from 2"
    )


def test_the_story_of_a_resigned_game_says_what_was_given_up():
    done = Review([0.5, 0.98, 0.0], [range(2)], [], None, [], None, None, 0.0)
    assert story(done, "Bot") == "You resigned when your chance was 98%."


def test_a_game_that_no_one_error_lost_is_told_as_a_slide():
    chances = [0.6, 0.53, 0.46, 0.4, 0.26, 0.2, 0.08, 0.0]
    errors = [Decision(n, (), (), chances[n], 0.07, "mistake") for n in (0, 1)]
    errors.append(Decision(3, (), (), 0.4, 0.14, "blunder"))
    worst = TurningPoint(3, 4, "blunder", -0.14)
    slide = TurningPoint(0, 6, "setback", -0.52, headline="You lost 5 units.")
    done = Review(chances, [range(8)], errors, None, [worst], None, None, 0.0, slide=slide)
    assert story(done, "Bot") == (
        "You lost: moves 1 to 6 took you from 60% to 8%. "
        "Your 3 errors in that time cost you 28 points, and the worst was move 4."
    )
    assert story(replace(done, decisions=errors[2:]), "Bot").endswith("8%. You lost 5 units.")
    grave = [errors[2]._replace(loss=0.3)]
    assert story(replace(done, decisions=grave), "Bot").endswith("at move 4 cost you 30 points.")


@pytest.mark.parametrize(
    ("chances", "words"), [([0.6, 0.6, 0.3, 0.3], "Ouch."), ([0.6, 0.6, 0.58, 0.3], "")]
)
def test_an_event_is_a_cause_only_if_the_chance_moved_with_it(monkeypatch, chances, words):
    timeline = Timeline(ending(0, "sound", "sound"), 0)

    def remarks(self, views, events):
        return [Remark("Ouch.", -0.3) for each in events if each is timeline.events[1]]

    monkeypatch.setattr(Commentator, "remarks", remarks)
    (point,) = turning_points(Causes(timeline, chances, [], [0.0] * 4))
    assert point.words == words


@pytest.mark.parametrize(("loss", "told"), [(0.0, ["Ouch."]), (0.25, [])])
def test_an_event_is_no_cause_of_what_the_players_own_error_cost(monkeypatch, loss, told):
    timeline = Timeline(ending(0, "sound", "sound"), 0)

    def remarks(self, views, events):
        return [Remark("Ouch.", -0.3) for each in events if each is timeline.events[1]]

    monkeypatch.setattr(Commentator, "remarks", remarks)
    causes = Causes(timeline, [0.6, 0.35, 0.3, 0.3], decisions(1, 0.6, loss), [0.0] * 4)
    assert [each.words for each in causes.remarks(range(3), range(3))] == told


def test_a_story_whose_main_swing_has_no_known_cause_tells_of_the_next_largest():
    unknown = TurningPoint(0, 1, "gain", 0.28)
    known = TurningPoint(1, 3, "gain", 0.2, headline="They lost 3 units.")
    slide = TurningPoint(0, 3, "gain", 0.48)
    chances, points = [0.5, 0.78, 0.8, 0.98, 1.0], [unknown, known]
    done = Review(chances, [range(5)], [], None, points, None, None, 1.0, slide=slide)
    assert story(done, "Bot").endswith("from 50% to 78%. Moves 2 to 3: They lost 3 units.")


@pytest.mark.parametrize(("loss", "is_told"), [(0.02, False), (0.06, True)])
def test_a_mistake_that_an_inaccuracy_could_outweigh_is_not_called_the_costliest(loss, is_told):
    points = [TurningPoint(0, 1, "setback", -0.43), TurningPoint(1, 2, "mistake", -loss)]
    done = Review([0.5, 0.07, 0.07 - loss, 0.0], [range(4)], [], None, points, None, None, 0.0)
    assert ("costliest" in story(done, "Bot")) == is_told


def test_the_story_of_a_draw_tells_where_the_lead_went():
    chances = [0.5, 0.95, 0.2, 0.22, 0.5]
    thrown, saved = TurningPoint(1, 2, "setback", -0.75), TurningPoint(3, 4, "gain", 0.28)
    done = Review(chances, [range(5)], [], None, [thrown, saved], None, None, 0.5, slide=thrown)
    assert story(done, "Bot") == "You drew: move 2 took you from 95% to 20%."


def test_a_long_slide_is_not_told_as_one_turning_point():
    chances = [0.6 - number / 50 for number in range(31)]
    slide = TurningPoint(0, 25, "setback", -0.5)
    done = Review(chances, [range(31)], [], None, [], None, None, 0.0, slide=slide)
    assert story(done, "Bot") == (
        "You lost: you slid in stages, from 60% to 10% over moves 1 to 25."
    )
    chances[5:7], undone = [0.05, 0.5], TurningPoint(4, 5, "setback", -0.47)
    assert story(replace(done, turning_points=[undone]), "Bot") == (
        "You lost: moves 1 to 25 took you from 60% to 10%, with ups and downs."
    )


def test_the_story_says_so_if_the_deciding_swing_was_partly_undone():
    fall = TurningPoint(0, 1, "setback", -0.4)
    done = Review([0.5, 0.1, 0.25, 0.0], [range(4)], [], None, [fall], None, None, 0.0)
    assert story(done, "Bot").endswith("from 50% to 10%, and later you were back at 25%.")


def test_the_slide_runs_from_the_peak_to_where_the_game_was_settled():
    timeline = Timeline(ending(0, "sound", "sound"), 0)
    slide = slide_to_the_result(Causes(timeline, [0.5, 0.7, 0.05, 0.0], [], [0.0] * 4))
    assert (slide.position, slide.end, round(slide.change, 2)) == (1, 2, -0.65)


def decisions(count, chance=0.5, loss=0.0):
    return [Decision(n, (), (), chance, loss, mark_for(chance, loss)) for n in range(count)]


def test_there_is_no_grade_for_fewer_than_eight_decisions():
    assert [grade_of("wager", decisions(count)) for count in (7, 8)] == [None, "Sharp"]


def test_small_losses_in_a_game_that_is_nearly_lost_count_towards_the_grade():
    assert grade_of("wager", decisions(8, 0.5, 0.02)) == "Sharp"
    assert grade_of("wager", decisions(8, 0.04, 0.02)) == "Loose"


def test_one_error_repeated_from_turn_to_turn_is_one_entry():
    timeline = Timeline(bout("brawl", training=True).match, 0)
    own = list(filter(timeline.is_own, range(len(timeline.moves))))
    stop, chances = (STOP,), [0.5] * len(timeline.views)
    errors = [
        Decision(own[n], stop, timeline.plan_from(own[n]), 0.5, 0.1 + n / 100, "mistake")
        for n in (1, 2, 3, 9)
    ]
    points = turning_points(Causes(timeline, chances, errors, [0.0] * len(chances)))
    assert [(p.position, p.repeats) for p in points] == [(own[3], (own[1], own[2])), (own[9], ())]
    assert repeats_sentence(points[0]).endswith(", for 36 points in all.")


def test_a_fall_that_comes_just_before_an_error_is_told_as_well():
    timeline = Timeline(ending(1, "sound", "sound"), 1)
    error = Decision(1, ("blunder",), ("sound",), 0.2, 0.15, "blunder")
    points = turning_points(Causes(timeline, [0.8, 0.2, 0.05, 0.05], [error], [0.0] * 4))
    assert [(point.position, point.kind) for point in points] == [(0, "setback"), (1, "blunder")]


def test_a_forced_move_is_no_decision():
    assert [each.position for each in reviewed(ending(1, "sound", "sound")).decisions] == [0]


def test_the_best_move_is_praised_if_normal_would_have_missed_it(monkeypatch):
    monkeypatch.setattr(WagerStrategy, "rule_move", lambda *_: "blunder")
    (point,) = reviewed(wager("sound")).turning_points
    assert (point.kind, point.change) == ("good", pytest.approx(0.3, abs=0.07))


def test_a_grade_follows_the_loss_and_never_contradicts_the_marks():
    for blunders, mistakes, slips in product(range(6), range(4), range(2)):
        marks = ["blunder"] * blunders + ["mistake"] * mistakes + ["inaccuracy"] * slips
        ranks = [GRADES.index(grade_for(loss, [*marks, None])) for loss in (0, 1, 2, 9)]
        assert ranks == sorted(ranks)
        assert min(ranks) >= (2 if blunders else bool(mistakes))
        assert max(ranks) <= (3 if blunders else 2 if mistakes else slips)


def test_the_opponents_card_changes_nothing_but_the_luck():
    def review_with(dealt):
        def wanted(match):
            return hands(match) == dealt and match.outcome.score(0) == 1

        return reviewed(wager_where(wanted, "slip", "sound", "settle", cards=1))

    first, second = review_with((1, 1)), review_with((1, -1))
    assert (first.chances, first.decisions) == (second.chances, second.decisions)


@pytest.mark.parametrize("game", GAMES)
def test_an_unfinished_game_is_reviewed_without_its_luck_and_the_same_in_short_jobs(game):
    match = as_played_by_hand(bout(game).match, 14 if game == "jungle-brawl" else 45)
    shown, done = [], reviewed(match)
    assert asyncio.run(review_in_steps(match, 0, right_here, shown.append)) == done
    assert shown[-1] == done.chances
    assert (done.breakdown, len(done.chances)) == (None, len(match.log) + 1)
    assert all(0 <= chance <= 1 for chance in done.chances)
    assert done.error_rate == pytest.approx(mean(each.loss for each in done.decisions))


def test_a_job_that_has_used_its_time_leaves_the_other_positions_to_the_next(monkeypatch):
    monkeypatch.setattr("ai.coach.review._SECONDS_PER_JOB", 0)
    match, shown = as_played_by_hand(bout("jungle-brawl").match, 6), []
    assert asyncio.run(review_in_steps(match, 0, right_here, shown.append)) == reviewed(match)
    assert list(map(len, shown)) == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_resigned_before_any_move_has_a_review(game):
    match = as_played_by_hand(bout(game).match, 0)
    match.resign(0)
    done = reviewed(match)
    assert (done.chances[1:], done.turning_points, done.grade) == ([0], [], None)


def test_a_brawl_match_is_reviewed_round_by_round():
    match = bout("brawl", wins=2).match
    results = [{0: 1, 1: 0, None: 0.5}[result.winner] for result in match.view(0).results]
    done = reviewed(match)
    assert len(results) > 1
    assert [done.chances[positions[-1]] for positions in done.rounds] == results
    assert [p for positions in done.rounds for p in positions] == list(range(len(match.log) + 1))
    assert done.breakdown.end == pytest.approx(mean(results))

    between = Match(match.game, match.setup, match.seed, match.log[: done.rounds[0][-1]])
    assert reviewed(between).rounds == done.rounds[:1]


def test_in_real_time_each_sides_seconds_a_card_are_told_and_what_they_were_worth():
    match = bout("brawl", ("easy", "normal")).match  # At 1.6 and 1.1 seconds a card.
    slow, quick = speed_in(Timeline(match, 0)), speed_in(Timeline(match, 1))
    assert (slow.own, slow.theirs) == (quick.theirs, quick.own) == pytest.approx((1.6, 1.1), 0.15)
    assert slow.advantage < -0.1 < 0.1 < quick.advantage
    assert speed_in(Timeline(bout("brawl", training=True).match, 0)) is None


@pytest.mark.parametrize(
    ("worth", "luck", "end", "decided"),
    [(-0.4, -0.1, 0, True), (0.4, 0, 1, True), (-0.4, 0.9, 1, False), (-0.25, -0.3, 0, False)],
)
def test_speed_decided_it_if_it_went_the_results_way_and_outweighed_luck(worth, luck, end, decided):
    assert (
        ResultBreakdown(0.5, luck, -0.05, 0, SpeedComparison(1, 1, worth), end).speed_decided
        == decided
    )
