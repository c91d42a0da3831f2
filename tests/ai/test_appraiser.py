"""Tests of measuring the luck in a finished game, and of taking it out of the arena's scores."""

from dataclasses import replace
from random import Random

import pytest

from ai.appraiser import Appraiser
from ai.arena import play
from ai.catalog import strategy_for
from ai.estimate import Estimate
from ai.strength.standings import AdjustedScore, Standings
from engine.chance import Chance
from engine.events import Event
from engine.game import Outcome
from engine.match import Command, Match
from engine.setup import Player, Setup
from tests.ai.test_arena import contest, logs
from tests.ai.wager import Wager
from tests.conformance.suite import every_table, random_match, sample


class Tosses(Wager):
    """A game in which five coins are tossed and the first seat needs three heads. The state is the
    list of tosses so far."""

    def start(self, setup, chance, events=None):
        return []

    def moves(self, state, seat):
        return ["toss"] * (seat == 0 and len(state) < 5)

    def apply(self, state, seat, move, chance, events=None):
        state.append(chance.pick(2))
        if events is not None:
            events.append(Event("toss", ()))

    def view(self, state, seat):
        return tuple(state)

    def outcome(self, state):
        return Outcome((int(sum(state) < 3),), "") if len(state) == 5 else None


def true_chance(coins):
    if len(coins) == 5:
        return float(sum(coins) >= 3)
    return (true_chance([*coins, 0]) + true_chance([*coins, 1])) / 2


class TossAppraiser(Appraiser):
    def __init__(self, judge):
        self.judge = judge

    def involves_chance(self, events):
        return bool(events)

    def reshuffled(self, state, chance):
        return list(state)

    def chances(self, state, mover):
        return self.judge(state), 1 - self.judge(state)


def scores_less_luck(judge):
    for seed in range(300):
        match = Match(Tosses(), Setup((Player("A"), Player("B")), ({}, {})), seed)
        while match.outcome is None:
            match.submit(Command(0, "toss"))
        yield match.outcome.score(0) - TossAppraiser(judge).luck_in(match)[0]


def test_true_chances_take_nearly_all_of_the_luck_out():
    mean, error = Estimate.of(list(scores_less_luck(true_chance)))
    assert mean == pytest.approx(0.5, abs=0.02)
    assert error < 0.3 * 0.5 / 300**0.5


def test_chances_that_are_quite_wrong_add_noise_but_no_bias():
    mean, error = Estimate.of(list(scores_less_luck(lambda coins: min(1, 0.3 * sum(coins)))))
    assert abs(mean - 0.5) < 3 * error < 0.08


@pytest.mark.parametrize(("name", "table"), every_table())
def test_a_reshuffle_changes_the_state_but_no_view_and_the_chances_add_up(name, table):
    match, appraiser = random_match(name, table, 3), strategy_for(name).appraiser
    changed = False
    for state, mover, _ in sample(match, 6):
        other = appraiser.reshuffled(state, Chance(Random(1)))
        changed |= other != state
        assert all(match.game.view(other, s) == match.game.view(state, s) for s in match.seats)
        assert sum(appraiser.chances(other, mover)) == pytest.approx(1)
    assert changed


@pytest.mark.parametrize("game", ["jungle-brawl", "manifest-jungle", "brawl"])
def test_measuring_luck_changes_no_game_and_one_seats_luck_is_the_others_loss(game):
    plain = contest("normal normal", game=game)
    (bout,) = play(replace(plain, subtract_luck=True), 1)
    assert logs([bout]) == logs(play(plain, 1))
    assert bout.luck[0] == pytest.approx(-bout.luck[1])
    assert bout.luck[0] != 0


def test_in_duplicate_every_bot_has_each_seat_of_a_deal_so_equal_bots_come_out_even():
    duplicate = contest("easy easy easy", duplicate=True)
    bouts, standings = list(play(duplicate, 6)), Standings(duplicate)
    for bout in bouts:
        standings.add(bout)
    assert len({bout.match.seed for bout in bouts}) == 2
    assert {bout.bots.index(0) for bout in bouts[:3]} == {0, 1, 2}
    assert [each.score for each in standings.adjusted] == pytest.approx([1 / 3] * 3)


def test_an_adjusted_interval_comes_from_the_spread_of_whole_deals():
    adjusted = AdjustedScore(games_per_deal=2)
    for score in [1, 0, 1, 1] * 50:
        adjusted.add(score)
    assert (adjusted.score, *adjusted.interval) == pytest.approx((0.75, 0.70, 0.80), abs=0.001)
