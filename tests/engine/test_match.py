import pickle
from collections import Counter
from random import Random

import pytest

from engine.chance import Chance, SeededChance
from engine.errors import IllegalMoveError, SetupError
from engine.games.jungle_brawl.game import GAME, JungleBrawl
from engine.match import Command, Match
from tests.conformance.kits.jungle_brawl import table


def step(match, automatic=False):
    seat = match.movers()[0]
    match.submit(Command(seat, match.moves(seat)[0], automatic))


def test_subscribers_hear_of_every_change_until_they_leave():
    match, heard = Match(GAME, table(2), 1), []
    leave = match.subscribe(lambda: heard.append((len(match.log), match.revision)))
    step(match)
    match.undo(0)
    leave()
    step(match)
    assert heard == [(1, 1), (0, 2)]


def test_a_match_goes_to_another_process_as_its_log():
    match = Match(GAME, table(2), 1)
    match.subscribe(lambda: None)
    for _ in range(6):
        step(match)
    sent = pickle.loads(pickle.dumps(match))
    for each in (match, sent):
        step(each)
    assert (sent.log, sent.view(1)) == (match.log, match.view(1))


def test_undo_goes_back_past_automatic_moves():
    match = Match(GAME, table(2), 1)
    step(match)
    for _ in range(5):
        step(match, automatic=True)
    match.undo(0)
    assert not match.log
    with pytest.raises(IllegalMoveError, match="no move"):
        match.undo(0)


def test_resigning_ends_the_game_and_replays():
    match = Match(GAME, table(2), 1)
    match.resign(1)
    assert match.outcome.winners == (0,)
    assert Match(GAME, match.setup, 1, match.log).outcome == match.outcome
    with pytest.raises(IllegalMoveError, match="over"):
        match.resign(0)


def test_the_move_limit_calls_a_draw():
    class Brief(JungleBrawl):
        move_limit = 3

    match = Match(Brief(), table(2), 1)
    for _ in range(3):
        step(match)
    assert match.outcome.is_draw
    assert not match.movers()


def test_a_table_of_the_wrong_size_is_refused():
    with pytest.raises(SetupError, match="2 to 6 players, not 1"):
        Match(GAME, table(1), 1)


def test_a_secret_event_is_masked_for_the_other_seats():
    match = Match(GAME, table(2), 1)
    step(match)
    assert "card" in match.events(0, 1)[0].facts
    assert "card" not in match.events(1, 1)[0].facts
    assert match.events(None, 1) == match.events(0, 1)


def test_one_stream_of_chance_does_not_disturb_another():
    plain, disturbed = SeededChance(7), SeededChance(7)
    disturbed.shuffle(list(range(9)))
    assert [plain.roll() for _ in range(20)] == [disturbed.roll() for _ in range(20)]


def test_a_shuffle_reaches_every_order_about_equally():
    chance, seen = Chance(Random(1)), Counter()
    for _ in range(6000):
        cards = [0, 1, 2]
        chance.shuffle(cards)
        seen[tuple(cards)] += 1
    assert len(seen) == 6
    assert all(900 < times < 1100 for times in seen.values())


def test_a_seat_that_is_out_shares_in_no_result():
    class SecondIsOut(JungleBrawl):
        move_limit = 1

        def is_out(self, state, seat):
            return seat == 1

    drawn, resigned = (Match(SecondIsOut(), table(3), 1) for _ in range(2))
    step(drawn)
    resigned.resign(0)
    assert (drawn.outcome.winners, resigned.outcome.winners) == ((0, 2), (2,))
