"""Tests on saved real games, which check the coach against what a player can see to be true."""

from functools import cache

import pytest

from ai.coach.analysis import advise, judge
from ai.coach.review import review
from ai.coach.timeline import Timeline
from engine.games.manifest_jungle import moves
from tests.ai.bouts import case


@cache
def reviewed(name):
    timeline = Timeline(case(name).match, 0)
    return timeline, review(timeline)


def test_portal_guard():
    timeline, done = reviewed("portal-guard")
    hint = advise(timeline.position(267))[0]
    assert 0.7 < hint.chance < 0.85, "the Wrestler can attack the guard, and would roll first"
    assert hint.chance == pytest.approx(done.chances[267])

    idle = [
        n
        for n, events in enumerate(timeline.events)
        if not events and timeline.moves[n] == moves.NEXT
    ]
    decided = {each.position + step for each in done.decisions for step in range(len(each.plan))}
    assert 180 in idle
    assert 180 not in decided
    assert all(done.chances[n] == done.chances[n + 1] for n in idle if n not in decided)

    account = done.breakdown
    assert account.start == done.chances[0]
    assert account.start + account.luck + account.play + account.unexplained == pytest.approx(1)
    assert account.luck > 0.1, "it won three fights at one in six"
    assert "You won a fight at 17%: Engineer beat Champion." in [
        p.words for p in done.turning_points
    ]


def test_kill_square():
    timeline, done = reviewed("kill-square")
    points = {point.position + 1: point for point in done.turning_points}
    assert 93 not in points
    assert any("your general, Captain, fell" in point.words for point in points.values())
    (turn,) = (
        each for each in done.decisions if each.position <= 92 < each.position + len(each.plan)
    )
    assert (turn.position, len(turn.plan)) == (89, 9), "a whole turn is one decision"
    assert timeline.notate(turn.position, turn.plan) == [e.move for e in timeline.entries[89:98]]


def test_training_blunders():
    timeline, done = reviewed("training-blunders")
    listed = {point.position for point in done.turning_points if point.kind == "blunder"}
    warned = {
        each.position
        for each in done.decisions
        if each.mark and judge(timeline.position(each.position), each.plan).deserves_warning
    }
    assert len(listed) >= 2
    assert listed <= warned
    assert done.grade in ("Loose", "Careless")


def test_hint_against_review():
    timeline, done = reviewed("hint-against-review")
    assert {62, 64} <= {each.position for each in done.decisions}
    for each in done.decisions:
        hints = advise(timeline.position(each.position), played=each.plan)
        chance = next(hint.chance for hint in hints if hint.plan == each.plan)
        assert hints[0].chance == done.chances[each.position]
        assert hints[0].chance - chance == pytest.approx(each.loss)
