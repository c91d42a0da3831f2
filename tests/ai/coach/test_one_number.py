"""Properties that hold because every figure of the coach's is read off the same futures."""

import re
from dataclasses import replace
from functools import cache

import pytest

from ai.coach.analysis import advise, suggest, warning
from ai.coach.review import review
from ai.coach.timeline import Timeline
from ai.coach.turning_points import LARGE_SWING, TURNS
from tests.ai.bouts import bout

TABLES = {
    "a duel of Jungle Brawl": ("jungle-brawl", {"seed": 2501}),
    "three at Jungle Brawl": ("jungle-brawl", {"seed": 2502, "bots": ("easy", "normal", "easy")}),
    "Colours": ("brawl", {"seed": 2503, "rules": "colours", "training": True, "wins": 1}),
    "Manifest Jungle": ("manifest-jungle", {"seed": 2504}),
}
DECIDING = re.compile(
    r"(You are knocked out|They win at|You win at|normal 2 is knocked out)[^(]*\((\d+) times?"
)


@cache
def reviewed(table):
    game, options = TABLES[table]
    timeline = Timeline(bout(game, **options).match, 0)
    return timeline, review(timeline)


@pytest.mark.parametrize("table", TABLES)
def test_a_review_agrees_with_itself_and_with_the_hints(table):
    """These are one test, so that each game is reviewed in one process only."""
    timeline, done = reviewed(table)
    assert_the_chance_before_less_the_loss_is_the_chance_after(timeline, done)
    assert_only_a_certainty_is_0_or_1(timeline, done)
    assert_every_large_swing_is_a_turning_point(timeline, done)
    for decision in sorted(done.decisions, key=lambda each: -each.loss)[:3]:
        hints = advise(timeline.position(decision.position), decision.plan)
        played = next(hint for hint in hints if hint.plan == decision.plan)
        assert hints[0].chance == done.chances[decision.position]
        assert played.chance == pytest.approx(decision.chance - decision.loss)
        for hint in hints:
            assert_the_chance_allows_its_sentence(hint, is_duel=len(timeline.match.seats) == 2)


def assert_the_chance_before_less_the_loss_is_the_chance_after(timeline, done):
    checked = 0
    for each in done.decisions:
        end = each.position + len(each.plan)
        events = [event for events in timeline.events[each.position : end] for event in events]
        if not timeline.analyst(each.position).brings_news(each.plan, events):
            assert done.chances[each.position] - each.loss == pytest.approx(done.chances[end])
            checked += 1
    assert checked


def assert_only_a_certainty_is_0_or_1(timeline, done):
    """A result may be certain a move early, if the player's own move settles it."""
    for number, chance in enumerate(done.chances[:-1]):
        if chance in (0, 1):
            assert timeline.analyst(number + 1).certain_result(()) is not None


def assert_every_large_swing_is_a_turning_point(timeline, done):
    turns, chances = timeline.turns(), done.chances
    told = {n for p in done.turning_points for n in (*range(p.position, p.end), *p.repeats)}
    for first in range(len(chances)):
        for last in range(first, len(chances)):
            is_large = abs(chances[last] - chances[first]) >= LARGE_SWING
            if is_large and turns[last] - turns[first] <= TURNS:
                assert told & set(range(first, last))


def assert_the_chance_allows_its_sentence(hint, is_duel):
    if found := DECIDING.match(hint.why):
        share = int(found[2]) / 10
        if found[1] in ("You are knocked out", "They win at"):
            assert hint.chance <= 1 - share + 1e-9
        elif is_duel:
            assert hint.chance >= share - 1e-9


def test_a_recommended_turn_is_not_advised_against_halfway_through():
    timeline = Timeline(bout("manifest-jungle", seed=2505).match, 0)
    game, followed = timeline.match.game, 0
    starts = [
        n
        for n, v in enumerate(timeline.views)
        if v.turn and timeline.is_own(n) and v.phase == "move"
    ]
    for number in starts[:16:4]:
        position = timeline.position(number)
        first, analyst = suggest(position)[0], position.analyst()
        state = analyst.copy_of(analyst.state)
        for made, move in enumerate(first.plan[:-1], 1):
            analyst.make(state, (move,))
            if state.shown != analyst.state.shown:  # Seeing the opponent's hand is news.
                break
            rest = first.plan[made:]
            halfway = replace(position, view=game.view(state, 0), advised=rest)
            assert suggest(halfway)[0][:2] == (rest, first.chance)
            assert warning(halfway, rest) is None
            followed += 1
    assert followed > 5
