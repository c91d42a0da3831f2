import pytest

from ai.arena import play
from ai.strength.standings import Standings, Tally, percentile
from tests.ai.test_arena import contest


def tally(*scores):
    made = Tally("bot")
    for score in scores:
        made.add(score)
    return made


def test_a_draw_is_shared_and_is_no_win():
    made = tally(1, 0.5, 0.5, 0)
    assert (made.games, made.wins, made.score) == (4, 1, 0.5)


@pytest.mark.parametrize(
    ("wins", "losses", "interval"),
    [(50, 50, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 0, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, losses, interval):
    assert tally(*[1] * wins, *[0] * losses).interval == pytest.approx(interval, abs=1e-4)


def test_a_win_goes_to_the_bot_whichever_seat_it_had():
    duel = contest("normal random")
    standings, wins = Standings(duel), 0
    for bout in play(duel, 30):
        standings.add(bout)
        winner = bout.match.setup.players[bout.match.outcome.winners[0]]
        wins += winner.bot.level == "normal"
    assert [bot.wins for bot in standings.bots] == [wins, 30 - wins]
    assert sum(seat.wins for seat in standings.seats) == len(standings.lengths) == 30


def test_a_percentile_is_by_nearest_rank():
    assert percentile(range(100, 0, -1), 0.95) == 95
    assert (percentile([7], 0.95), percentile([], 0.95)) == (7, 0)
