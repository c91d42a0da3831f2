"""Tests that `KeyGate`, without an app, tells taps from held keys."""

from itertools import accumulate, product
from math import ceil
from random import Random

import pytest

from tui.terminal.key_gate import GUARD_SECONDS, QUIET_SECONDS, REPEAT_GAP, KeyGate, WhenHeld

ONCE, TWICE = WhenHeld.ACTS_ONCE, WhenHeld.PLAYS_TWICE


def acts(times, when_held, gate=None):
    """Press one key at each of the times, and return the times at which the presses act."""
    gate, acted = gate or KeyGate(), []
    for time in times:
        acted += [time] * gate.release(time, "x")
        acted += [time] * gate.admit("x", time, when_held)
    return acted + [times[-1] + 1] * gate.release(times[-1] + 1)


def held(delay, period, jitter=0.0, batch=0.0, seconds=3.5):
    """Return the arrival times of a held key's presses, delayed by jitter and by batching."""
    rng = Random(1)
    sent = [0, *(delay + n * period for n in range(int((seconds - delay) / period)))]
    late = sorted(time + rng.uniform(0, jitter) for time in sent)
    return [ceil(time / batch) * batch for time in late] if batch else late


@pytest.mark.parametrize(("when_held", "most"), [(ONCE, 1), (TWICE, 2)])
@pytest.mark.parametrize(("jitter", "batch"), [(0, 0), (0.035, 0), (0.01, 0.05), (0.01, 0.1)])
def test_a_held_key_stops_acting_under_every_usual_repeat_setting(when_held, most, jitter, batch):
    delays, periods = (0.15, 0.2, 0.25, 0.5, 0.66, 0.7), (0.015, 0.033, 0.06, 0.085, 0.12, 0.18)
    for delay, period in product(delays, (*periods, 0.2) if batch < 0.05 else periods):
        assert len(acts(held(delay, period, jitter, batch), when_held)) == most, (delay, period)


@pytest.mark.parametrize(("when_held", "most"), [(ONCE, 1), (TWICE, 2)])
@pytest.mark.parametrize("batch", [0.2, 0.3, 0.4])
@pytest.mark.parametrize("period", [0.015, 0.033, 0.085])
def test_repeats_that_come_in_large_batches_are_still_one_hold(when_held, most, batch, period):
    times = held(0.25, period, batch=batch)
    first_repeat_is_like_a_tap = times[2] - times[1] > REPEAT_GAP
    assert len(acts(times, when_held)) == most + first_repeat_is_like_a_tap


@pytest.mark.parametrize(("period", "seconds"), [(0.033, 0.6), (0.085, 0.7), (0.2, 1.2)])
def test_a_short_hold_acts_once(period, seconds):
    assert acts(held(0.5, period, seconds=seconds), ONCE) == [0]


def test_tapping_for_card_after_card_loses_none_and_delays_none():
    rng = Random(1)
    taps = list(accumulate(rng.uniform(0.25, 0.9) for _ in range(500)))
    assert acts(taps, TWICE) == taps


def test_taps_play_again_after_a_hold():
    hold = held(0.5, 0.033, seconds=1)
    taps = [hold[-1] + 0.35 * n for n in range(1, 5)]
    assert len(acts(hold + taps, TWICE)) == 2 + 4


@pytest.mark.parametrize("gap", [0, 0.01, 0.08, 0.15, 0.2, 0.3, 0.6])
@pytest.mark.parametrize("taps", [2, 3, 6])
def test_a_few_quick_taps_all_act(gap, taps):
    assert len(acts([gap * n for n in range(taps)], ONCE)) == taps


def test_another_key_ends_the_wait_at_once():
    gate = KeyGate()
    assert [gate.admit("enter", time, ONCE) for time in (0, 0.3)] == [True, False]
    assert gate.release(0.31) == 0
    assert gate.release(0.31, "down") == 1


def test_a_cursor_key_repeats():
    times = held(0.3, 0.033)
    assert acts(times, WhenHeld.REPEATS) == times


def guarded():
    gate = KeyGate()
    gate.guard(0)
    return gate


@pytest.mark.parametrize("when_held", WhenHeld)
def test_a_screen_that_opened_by_itself_waits_until_the_keyboard_is_still(when_held):
    hammering = [0.35 * n for n in range(9)]
    assert acts(hammering, when_held, guarded()) == []
    assert len(acts([*hammering, hammering[-1] + QUIET_SECONDS + 0.01], when_held, guarded())) == 1
    assert acts([GUARD_SECONDS], when_held, guarded()) == [GUARD_SECONDS]


def test_a_key_held_from_inside_the_guard_never_acts():
    assert acts([0.2 + time for time in held(0.7, 0.033)], ONCE, guarded()) == []


def test_the_guard_drops_what_was_waiting_and_never_stops_ctrl_c():
    gate = KeyGate()
    for time in (0, 0.3):
        gate.admit("enter", time, ONCE)
    gate.guard(0.4)
    assert gate.release(0.5, "ctrl+c") == 0
    assert gate.admit("ctrl+c", 0.5, ONCE)


@pytest.mark.parametrize("until_quiet", [True, False])
def test_typing_prolongs_a_guard_only_if_it_lasts_until_the_player_is_quiet(until_quiet):
    gate = KeyGate()
    gate.guard(0.0, until_quiet)
    admitted = [gate.admit(key, 0.3 * n, WhenHeld.ACTS_ONCE) for n, key in enumerate("1234")]
    assert admitted == [False, False, False, not until_quiet]
