"""A run survives a kill at any moment, and nothing replays a lost stop or rerolls a reward."""

import shutil
from itertools import count
from pathlib import Path

import pytest

from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook
from saves import disk
from saves.autosave import Autosaver
from saves.errors import BusyError, DamagedError, NewerError
from saves.expeditions import EXPEDITIONS, logbook_file
from saves.folder import listing_of
from saves.game_data import campaign_for
from saves.store import Store
from tests.saves.making import keep, lost, opened, play, rewrite, tally, won
from tests.tui.expedition.helpers import JUNGLE_BRAWL, match_at, run_after, stored
from tui.play.expedition_store import ExpeditionStore
from tui.play.home_status import latest_run_under_way
from tui.play.results import delete_save

FIXTURE = Path(__file__).parents[1] / "fixtures" / "expeditions-1"


def expeditions(game=JUNGLE_BRAWL):
    return ExpeditionStore(Store(), game)


def current():
    return expeditions().logbook().run


def go_to(run, stop):
    attempt = expeditions(run.campaign.game).go_to(run, stop, match_at(run, stop).setup)
    return attempt and attempt.path_to_play()


def at_a_stop():
    run = current()
    return go_to(run, runs.next_stops(run)[0])


def play_a_stop(ending):
    keep(Store(), ending(Store().resume(at_a_stop())))


class Killed(BaseException):
    pass


def test_a_kill_before_any_write_leaves_a_run_that_goes_on_the_same(home, monkeypatch):
    def to_the_second_reward():
        if not current():
            expeditions().set_out(campaign_for(JUNGLE_BRAWL), 1, 7)
        while len((run := current()).taken) < 2:
            if runs.is_owed_a_reward(run):
                expeditions().take_reward(run, runs.rewards_offered(run, run.path[-1])[1])
            else:
                record = Store().resume(at_a_stop())
                Store().add((lost if len(run.attempts) == 1 else won)(record))
        seeds = [each.summary.seed for each in Store().finished()]
        return run.attempts, run.taken, run.deck, seeds

    expected, write = to_the_second_reward(), disk.write
    for fatal in count():
        shutil.rmtree(home)
        writes = count()

        def write_or_die(*arguments, fatal=fatal, writes=writes, **more):
            if next(writes) == fatal:
                raise Killed
            write(*arguments, **more)

        monkeypatch.setattr(disk, "write", write_or_die)
        try:
            to_the_second_reward()
            break
        except Killed:
            assert to_the_second_reward() == expected
    assert fatal > 20


def test_a_stop_once_chosen_is_the_same_game_for_every_copy():
    run = stored(run_after())
    first, second, *_ = runs.next_stops(run)
    path = go_to(run, first)
    keep(Store(), play(Store().resume(path), 3))
    assert go_to(run, second) is None
    assert go_to(current(), second) == path
    assert len(Store().read(path).match.log) == 3


def test_a_second_copy_cannot_open_a_stop_that_is_being_played():
    stored(run_after())
    path = at_a_stop()
    saver = Autosaver(Store(), Store().resume(path), print)
    with pytest.raises(BusyError, match="another window"):
        Store().resume(path)
    saver.close()


def test_putting_back_an_earlier_save_or_run_does_not_undo_a_loss(home):
    stored(run_after())
    path = at_a_stop()
    earlier = {file: file.read_bytes() for file in (path, logbook_file(Store(), JUNGLE_BRAWL).path)}
    keep(Store(), lost(Store().resume(path)))
    assert current().lives == 2
    for file, raw in earlier.items():
        file.write_bytes(raw)
    again = Store().resume(path)
    assert not again.is_attempt
    keep(Store(), won(again))
    assert (current().lives, current().path) == (2, [])


def test_deleting_a_stops_game_loses_it():
    stored(run_after())
    delete_save(Store(), listing_of(at_a_stop()))
    assert (current().lives, current().playing) == (2, None)


def test_a_game_on_a_disk_that_is_away_costs_nothing_and_is_not_dealt_again(home, tmp_path):
    stored(run_after())
    path = at_a_stop()
    keep(Store(), play(Store().resume(path), 2))
    (home / "unfinished").rename(tmp_path / "away")
    assert (current().lives, at_a_stop()) == (3, None)
    (tmp_path / "away").rename(home / "unfinished")
    assert len(Store().read(at_a_stop()).match.log) == 2


def test_a_stop_that_was_won_stays_won_when_its_save_is_deleted_at_once():
    stored(run_after())
    delete_save(Store(), listing_of(keep(Store(), won(Store().resume(at_a_stop())))))
    assert (current().lives, len(current().path)) == (3, 1)


def test_the_home_page_knows_that_a_run_has_ended_before_its_logbook_does():
    stored(run_after(0, 0))
    session = opened(Store().resume(at_a_stop()))
    assert latest_run_under_way(Store())
    session.resign()
    session.close()
    assert latest_run_under_way(Store()) is None


def test_a_conflict_copy_adds_its_best_runs_and_its_progress():
    stored(run_after(0, *[1] * 9))
    play_a_stop(won)
    ahead = stored(run_after(1, 1), expeditions().logbook())
    path = logbook_file(Store(), JUNGLE_BRAWL).path
    path.rename(path.with_name("jungle-brawl (conflicted copy 2026-12-21).msgpack"))
    path.write_bytes(logbook_file(Store(), JUNGLE_BRAWL).pack(Logbook(run_after(1))))
    logbook = expeditions().logbook()
    assert (logbook.run, logbook.deepest, len(logbook.best)) == (ahead, 1, 1)


def test_a_damaged_stop_goes_on_from_its_previous_copy_and_still_counts():
    stored(run_after())
    path = at_a_stop()
    keep(Store(), play(Store().resume(path), 2))
    path.write_bytes(b"junk")
    assert current().lives == 3
    keep(Store(), won(Store().restore(path)))
    assert len(current().path) == 1
    assert path.with_suffix(".damaged").read_bytes() == b"junk"


def test_of_two_copies_that_take_a_reward_only_the_first_does():
    run = stored(run_after(1, takes_the_last=False))
    first, second, _ = runs.rewards_offered(run, run.path[-1])
    expeditions().take_reward(run, first)
    expeditions().take_reward(run, second)
    assert current().taken == (first,)


def test_the_previous_copy_offers_the_same_rewards():
    stored(run_after())
    play_a_stop(won)
    run = current()
    logbook_file(Store(), JUNGLE_BRAWL).path.write_bytes(b"")
    again = expeditions()
    assert again.logbook().run == run
    assert "previous copy" in again.notice


def test_a_file_that_cannot_be_read_is_left_alone_until_the_player_says():
    stored(run_after())
    path = logbook_file(Store(), JUNGLE_BRAWL).path
    rewrite(path, format=EXPEDITIONS.version + 1)
    for act in (
        expeditions().logbook,
        lambda: expeditions().set_out(campaign_for(JUNGLE_BRAWL), 1, 1),
    ):
        with pytest.raises(NewerError, match="upgrade"):
            act()
    for file in path.parent.iterdir():
        file.write_bytes(b"junk")
    with pytest.raises(DamagedError, match="not a Card Jungle expedition file"):
        expeditions().logbook()
    expeditions().start_afresh()
    assert current() is None
    assert {file.suffix for file in path.parent.iterdir()} == {".damaged"}


def test_finishing_opens_the_next_depth_and_the_best_runs_are_kept():
    for scores, ending in (((1, 0, 0), lost), ((0, *[1] * 9), won), ((1, 1, 1, 0, 0), lost)):
        logbook = expeditions().logbook()
        stored(run_after(*scores), logbook)
        play_a_stop(ending)
    logbook = expeditions().logbook()
    assert (logbook.deepest, logbook.under_way) == (1, None)
    assert [(past.won, past.lives) for past in logbook.best] == [(10, 2), (3, 0), (1, 0)]
    assert not tally(Store(), JUNGLE_BRAWL).played


def test_giving_up_leaves_no_game_to_continue_and_a_run_under_way_is_never_replaced():
    run = stored(run_after(1))
    expeditions().set_out(campaign_for(JUNGLE_BRAWL), 1, 99)
    assert current() == run
    at_a_stop()
    expeditions().give_up(current())
    assert (Store().latest(), expeditions().logbook().under_way) == (None, None)


@pytest.mark.parametrize("game", ["jungle-brawl", "manifest-jungle", "brawl"])
def test_a_released_run_goes_on(home, game):
    shutil.copytree(FIXTURE, home / "expeditions")
    logbook = expeditions(game).logbook()
    run = logbook.run
    assert (logbook.deepest, len(logbook.best), run.lives, len(run.path)) == (1, 1, 2, 2)
    expeditions(game).take_reward(run, runs.rewards_offered(run, run.path[-1])[0])
    run = expeditions(game).logbook().run
    assert Store().resume(go_to(run, runs.next_stops(run)[0])).is_attempt


def test_a_stop_that_has_ended_in_another_copy_is_not_opened_again():
    stored(run_after())
    path = at_a_stop()
    seen = current()
    keep(Store(), lost(Store().resume(path)))
    assert go_to(seen, seen.playing) is None
