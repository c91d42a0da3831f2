from random import Random

import pytest

from engine.errors import IllegalMoveError, SetupError
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DEAL
from engine.match import Command, Match
from engine.rounds import chance_after_round, widening
from engine.setup import Player, Setup
from tests.engine.jungle_brawl.table import CLASSIC

NAMES = ("You", "B", "C", "D", "E", "F")


def new_match(wins, seats=2, seed=1):
    players = tuple(map(Player, NAMES[:seats]))
    return Match(GAME, Setup(players, (CLASSIC.data,), {"wins": wins} if wins else {}), seed)


def finish_game(match, seed=0):
    """Make random moves until the present game is over, dealing it first if need be."""
    rng = Random(seed)
    if DEAL in match.moves(0):
        match.submit(Command(0, DEAL))
    while not (match.outcome or DEAL in match.moves(0)):
        seat = match.movers()[0]
        match.submit(Command(seat, rng.choice(match.moves(seat))))
    return match


@pytest.mark.parametrize(("wins", "seats"), [(2, 2), (3, 2), (5, 2), (3, 3), (2, 6)])
def test_the_first_to_enough_wins_takes_the_match_and_the_start_passes_clockwise(wins, seats):
    match, won, starters = new_match(wins, seats), [0] * seats, []
    while max(won) < wins:
        assert match.outcome is None
        view = finish_game(match).view(0)
        won[rules.survivor(view.life)] += 1
        starters.append(view.starter)
        assert rules.score(view) == won
    assert match.outcome.winners == (won.index(wins),)
    assert starters == [(starters[0] + n) % seats for n in range(sum(won))]
    assert GAME.starter(view) == starters[0]
    assert GAME.places(view, match.outcome, seats) == [1 + sum(o > w for o in won) for w in won]


def test_the_first_game_of_a_match_is_the_single_game_of_that_seed():
    single, first = (finish_game(new_match(wins, 4)) for wins in (None, 3))
    assert (single.log, single.events(None)) == (first.log, first.events(None)[:-1])
    assert first.events(0)[-1].tell(NAMES) == f"{NAMES[single.outcome.winners[0]]} won game 1."


def test_the_next_deal_is_fresh_and_does_not_depend_on_how_the_last_game_went():
    deals = set()
    for seed in range(8):  # Only some of these games reshuffle the discards.
        match = finish_game(new_match(2, 5), seed)
        match.submit(Command(3, DEAL))
        view = match.view(0)
        assert (view.life, view.history, view.discards, view.cover) == ((10,) * 5, (), (), None)
        deals.add(tuple(match.view(seat).hand for seat in match.seats))
    (hands,) = deals
    assert hands != tuple(new_match(2, 5).view(seat).hand for seat in range(5))


def test_a_game_is_dealt_only_when_the_last_is_over():
    match = new_match(2)
    card = match.moves(0)[0]
    with pytest.raises(IllegalMoveError, match="not over"):
        match.submit(Command(0, DEAL))
    with pytest.raises(IllegalMoveError, match="has not been dealt"):
        finish_game(match).submit(Command(0, card))


def test_whoever_resigns_a_match_comes_last_however_many_games_they_have_won():
    match = finish_game(new_match(3, 3))
    leader = rules.survivor(match.view(0).life)
    match.resign(leader)
    assert len(match.outcome.winners) == 2
    assert sorted(GAME.places(match.view(0), match.outcome, 3)) == [1, 1, 3]
    ending = GAME.tell_ending(match.view(leader), match.outcome, NAMES)
    assert ending.endswith(f"{NAMES[leader]} had won 1 game.")


@pytest.mark.parametrize("wins", [6, -1, "many", True, [3]])
def test_a_match_of_an_impossible_length_is_refused(wins):
    with pytest.raises(SetupError, match="'wins' must be a whole number from 1 to 5"):
        new_match(wins)


def test_the_move_limit_grows_with_the_match(monkeypatch):
    monkeypatch.setattr(GAME, "move_limit", 4)
    match = finish_game(new_match(3, 6))
    assert (len(match.log), len(match.outcome.winners)) == (12, 6)


def test_the_log_writes_you_with_a_capital_only_at_the_start_of_a_sentence():
    lines = [event.tell(NAMES) for event in finish_game(new_match(2)).events(0)]
    assert any(line.endswith(" at you.") for line in lines)
    assert any(line.startswith("You ") for line in lines)
    assert not any(" You" in line for line in lines)


def test_a_round_matters_more_as_the_match_nears_its_end():
    assert [chance_after_round((3, 3), winner, 0) for winner in (0, 1)] == [11 / 16, 5 / 16]
    assert [chance_after_round((1, 1), winner, 0) for winner in (0, 1)] == [1, 0]
    assert sum(chance_after_round((2, 3, 1), 1, seat) for seat in range(3)) == pytest.approx(1)


def test_a_longer_match_widens_a_small_edge():
    p, q = 0.501, 0.499
    assert widening(1) == 1
    assert widening(3) == pytest.approx((p**3 * (1 + 3 * q + 6 * q * q) - 0.5) / 0.001, 1e-4)
