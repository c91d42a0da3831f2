import json
from dataclasses import replace

import pytest

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.strength.standings import Standings, Tally
from saves.decks import built_in_decks
from tests.ai.test_arena import contest
from tests.tools.benchmarks.report import percentile
from tui.commands.arena_report import as_json, as_text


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
    assert sum(seat.wins for seat in standings.seats) == standings.games == 30


def test_a_percentile_is_by_nearest_rank():
    assert percentile(range(100, 0, -1), 0.95) == 95
    assert (percentile([7], 0.95), percentile([], 0.95)) == (7, 0)


def test_the_time_of_decisions_is_kept_in_bounded_memory():
    made = Tally("bot")
    made.think_ms.update({1.0: 94, 2.0: 1, 3.0: 5})
    assert (made.think_ms_p95, Tally("idle").think_ms_p95) == (2.0, 0)


@pytest.mark.parametrize(
    ("wins", "verdict"), [(10, "balanced"), (11, "balanced"), (14, "too strong"), (6, "too weak")]
)
def test_the_games_said_to_be_needed_bring_a_verdict_and_far_fewer_do_not(wins, verdict):
    standings, so_far = Standings(contest("normal normal")), Tally("deck", 20, wins, wins)
    standings.games = 60  # The deck played in a third of them.
    own = standings.games_needed(so_far) // 3 + 1
    enough, fewer = (Tally("deck", n, 0, n * wins / 20) for n in (own, own * 8 // 10))
    assert (standings.verdict(enough), standings.verdict(fewer)) == (verdict, "needs more games")
    assert standings.games_needed(enough) is None


@pytest.mark.parametrize("challenger", [True, False])
@pytest.mark.parametrize(
    ("wins", "verdict", "spread"),
    [
        (80, "lopsided", "is too strong against Filch (80%), and too weak against Mirage (20%)."),
        (54, "balanced", "did best against Filch (54%) and worst against Mirage (46%), but no"),
    ],
)
def test_the_verdict_on_a_deck_tells_of_its_spread(challenger, wins, verdict, spread):
    decks, bots = built_in_decks("brawl", "standard")[:3], (bot_named("brawl", "normal"),) * 2
    trial = Contest("brawl", bots, decks, 1, challenger=challenger)
    bout = next(each for each in play(trial, 20) if not each.match.outcome.is_draw)
    standings, winner = Standings(trial), bout.match.outcome.winners[0]
    for first, second, games in (
        (0, 1, wins),
        (1, 0, 100 - wins),
        (2, 0, wins),
        (0, 2, 100 - wins),
    ):
        for _ in range(games):
            standings.add(replace(bout, decks=(second, first) if winner else (first, second)))
    text = as_text(standings, [], trial, bout.match.game)
    assert next(line for line in text.splitlines() if line.startswith("Bongo")).endswith(verdict)
    assert f"Bongo {spread}" in " ".join(text.split())
    told = json.loads(as_json(standings, [], 1))["decks"][0]
    assert (told["verdict"], told["lopsided"]) == ("balanced", verdict == "lopsided")
    assert [(each["name"], each["wins"]) for each in told["pairings"]] == [
        ("Filch", wins),
        ("Mirage", 100 - wins),
    ]
