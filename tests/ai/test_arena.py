from ai.arena import Contest, play
from ai.levels import bot_named
from engine.match import Match
from saves.decks import default_decks


def contest(bots, seed=1, game="jungle-brawl", **more):
    decks = default_decks(game, more.get("options", {}).get("rules"))
    return Contest(game, tuple(bot_named(game, bot) for bot in bots.split()), decks, seed, **more)


def logs(bouts):
    return [(bout.match.seed, list(bout.match.log)) for bout in bouts]


def test_the_number_of_jobs_does_not_change_the_games():
    mixed = contest("expert:5 easy hard:5")
    assert logs(play(mixed, 6, jobs=2)) == logs(play(mixed, 6))


def test_every_game_and_every_seed_has_its_own_deal():
    bouts = [bout for seed in (1, 2) for bout in play(contest("normal normal", seed), 5)]
    assert len({bout.match.seed for bout in bouts}) == 10


def test_the_bots_take_every_seat_in_turn():
    bouts = list(play(contest("random easy normal"), 3))
    assert [bout.bots for bout in bouts] == [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    assert [p.bot.level for p in bouts[1].match.setup.players] == ["easy", "normal", "random"]


def test_each_bot_plays_each_side_of_a_pairing_of_decks():
    bouts = list(play(contest("normal easy", game="brawl", options={"rules": "standard"}), 4))
    assert bouts[0].decks == bouts[1].decks != bouts[2].decks == bouts[3].decks
    assert bouts[0].bots != bouts[1].bots


def test_a_bout_replays_to_its_outcome_and_times_every_decision():
    (bout,) = play(contest("easy hard:5"), 1)
    match = bout.match
    assert Match(match.game, match.setup, match.seed, match.log).outcome == match.outcome
    assert sum(map(len, bout.think_ms)) == len(match.log)
