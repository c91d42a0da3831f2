import asyncio
from statistics import mean

import pytest

from ai.coach.analysis import Decision
from ai.coach.luck import expected_effect, runs_to_measure, worth_of_the_deal
from ai.coach.review import Review
from ai.coach.timeline import Timeline
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from engine.catalog import GAMES
from engine.match import Command, Match
from tests.ai.bouts import as_played_by_hand, bout
from tests.ai.running import right_here
from tests.ai.wager import enter_in_catalog, wager

LUCK = {expected_effect, runs_to_measure, worth_of_the_deal}


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)


def reviewed(match, samples=2000, seat=0, run=right_here, seed=0):
    review = Review(match, seat, Effort(samples, seed=seed))
    asyncio.run(review.work(run))
    assert review.progress == 1
    return review


def wager_where(wanted, *moves, **options):
    return next(filter(wanted, (wager(*moves, seed=seed, **options) for seed in range(100))))


def ending(won, *moves):
    return wager_where(lambda match: match.outcome.score(0) == won, *moves, "settle")


def hands(match):
    return match.view(0).hands + match.view(1).hands


def figures(ledger):
    return ledger.start, ledger.luck.mean, ledger.play.mean, ledger.opponents.mean, ledger.end


@pytest.mark.parametrize(
    ("won", "moves", "start_luck_play_opponents_end"),
    [
        (1, ("sound", "sound"), (0.5, 0.5, 0, 0, 1)),
        (0, ("sound", "sound"), (0.5, -0.5, 0, 0, 0)),
        (1, ("blunder", "sound"), (0.5, 0.8, -0.3, 0, 1)),
        (0, ("blunder", "slip"), (0.5, -0.3, -0.3, 0.1, 0)),
        (1, ("sound", "blunder"), (0.5, 0.2, 0, 0.3, 1)),
    ],
)
def test_the_die_is_set_apart_from_both_sides_play(won, moves, start_luck_play_opponents_end):
    ledger = reviewed(ending(won, *moves)).ledger
    assert figures(ledger) == pytest.approx(start_luck_play_opponents_end, abs=0.04)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [(("slip", "sound"), (1, 0, -1, 0, 0)), (("slip", "blunder"), (1, 0, -1, 1, 1))],
)
def test_a_game_with_nothing_to_chance_has_no_luck_at_all(moves, expected):
    ledger = reviewed(wager(*moves, "settle", dice=False), 50).ledger
    assert figures(ledger) == expected
    assert (ledger.luck.error, ledger.luck_share) == (0, 0)


@pytest.mark.parametrize(("dealt", "luck"), [((1, -1), 0.25), ((-1, 1), -0.75)])
def test_a_game_decided_by_the_deal_is_all_luck(dealt, luck):
    match = wager_where(
        lambda m: hands(m) == dealt, "sound", "sound", "settle", cards=1, dice=False
    )
    ledger = reviewed(match).ledger
    assert ledger.luck.mean == pytest.approx(luck, abs=0.03)
    assert ledger.luck_share == pytest.approx(1)


def test_a_bad_players_luck_averages_zero_though_they_mostly_lose():
    matches = [wager("blunder", "sound", "settle", seed=seed, cards=1) for seed in range(300)]
    ledgers = [reviewed(match, 12, seed=match.seed).ledger for match in matches]
    luck = Estimate.of([ledger.luck.mean for ledger in ledgers])
    assert mean(ledger.end for ledger in ledgers) < 0.3
    assert abs(luck.mean) < 3 * luck.error < 0.1


def test_the_time_for_luck_goes_to_the_moves_whose_effect_is_least_sure(monkeypatch):
    monkeypatch.setattr("time.perf_counter", lambda: 0.0)
    seconds = {}

    async def spy(job, *arguments):
        if job is expected_effect:
            seconds[arguments[1].moves] = arguments[2].seconds
        return job(*arguments)

    review = Review(ending(1, "sound", "blunder"), 0, Effort(200, seconds=1.0))
    asyncio.run(review.work(spy))
    assert seconds["blunder",] > 2 * seconds["sound",]


def test_resigning_is_not_bad_luck():
    match = wager("sound", "sound")
    match.resign(0)
    assert figures(reviewed(match).ledger) == pytest.approx((0.5, 0, 0, 0, 0.5), abs=0.04)


def test_an_error_is_a_turning_point_with_the_better_move_and_a_swing_fills_up():
    review = reviewed(ending(1, "blunder", "sound"))
    error, *_, swing = review.turning_points
    assert (error.position, error.verdict.better.move) == (0, "sound")
    assert (error.before, error.after) == pytest.approx((0.5, 0.2), abs=0.04)
    assert (swing.position, swing.after, swing.verdict) == (2, 1, None)
    assert review.grade == "Loose"
    assert reviewed(ending(0, "sound", "sound")).grade == "Sound"


@pytest.mark.parametrize(
    ("play", "grade"),
    [
        ((0.2, 0.1), "Sharp"),
        ((0.2, 0.3), "Sound"),
        ((-0.4, 0.35), "Sound"),
        ((-0.4, 0), "Careless"),
    ],
)
def test_noise_earns_neither_praise_nor_blame(play, grade):
    review = Review(wager("sound"), 0, Effort(1))
    review.play = Estimate(*play)
    assert review.grade == grade


def test_a_move_made_for_the_player_is_not_held_against_them():
    match = wager()
    match.submit(Command(0, "blunder", automatic=True))
    review = reviewed(match, 200)
    assert (review.play.mean, review.grade) == (0, None)


def test_the_opponents_card_changes_neither_the_plot_nor_the_grade():
    def review_with(dealt):
        def wanted(match):
            return hands(match) == dealt and match.outcome.score(0) == 1

        return reviewed(wager_where(wanted, "slip", "sound", "settle", cards=1), 200)

    first, second = review_with((1, 1)), review_with((1, -1))
    assert first.chances == second.chances
    assert first.turning_points == second.turning_points
    assert first.play == second.play


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [14, None])
def test_only_the_luck_of_a_finished_game_draws_on_another_seats_view(game, moves):
    match = as_played_by_hand(bout(game).match, moves)
    seen, jobs = [], set()

    async def spy(job, *arguments):
        jobs.add(job)
        if job not in LUCK:
            seen.extend(arguments)
        return job(*arguments)

    log = list(match.log)
    review = reviewed(match, 2, run=spy)
    views = [each.view if isinstance(each, Decision) else each for each in seen]
    assert {view.seat for view in views if isinstance(view, type(match.view(0)))} == {0}
    over = match.outcome is not None
    assert bool(jobs & LUCK) == over == (review.ledger is not None)
    assert all(0 <= chance.mean <= 1 for chance in review.chances.values())
    assert list(match.log) == log
    if over:
        assert review.ledger.end == pytest.approx(match.outcome.score(0))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_resigned_before_any_move_has_a_review(game):
    match = as_played_by_hand(bout(game).match, 0)
    match.resign(0)
    review = reviewed(match, 3)
    assert (list(review.chances), review.turning_points, review.grade) == ([0], [], None)


def test_a_brawl_match_is_reviewed_round_by_round():
    match = bout("brawl", wins=2).match
    results = [{0: 1, 1: 0, None: 0.5}[result.winner] for result in match.view(0).results]
    review = reviewed(match, 2)
    rounds = review.timeline.rounds
    assert len(results) > 1
    assert [review.chances[positions[-1]].mean for positions in rounds] == results
    assert [p for positions in rounds for p in positions] == list(range(len(match.log) + 1))
    assert review.ledger.end == pytest.approx(mean(results))

    between = Match(match.game, match.setup, match.seed, match.log[: rounds[0][-1]])
    assert Timeline(between, 0).rounds == rounds[:1]
