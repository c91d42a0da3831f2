"""A run survives a kill at any moment, and nothing replays a lost stop or rerolls a reward."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.text import describe_route
from saves import disk
from saves.autosave import Autosaver
from saves.errors import BusyError, DamagedError, NewerError
from saves.expeditions import EXPEDITIONS, logbook_file
from saves.folder import listing_of
from saves.game_data import campaign_for
from saves.record import new_id
from saves.store import Store
from tests.engine.expedition.example import allowed_offers, run_along
from tests.saves.making import keep, lost, opened, play, rewrite, tally, won
from tests.tui.expedition.helpers import JUNGLE_BRAWL, match_at, run_after, stored
from tui.play.expedition_store import ExpeditionStore
from tui.play.home_status import latest_run_under_way
from tui.play.results import delete_save
from tui.play.tables import code_of

FIXTURES = Path(__file__).parents[1] / "fixtures"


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


def step_on(game=JUNGLE_BRAWL, ending=won):
    """Make the next change to the stored run: take the first offer allowed, or go the first way."""
    store = expeditions(game)
    run = store.logbook().run
    if run.open_visit:
        offers = allowed_offers(run)
        store.take(run, offers[0]) if offers else store.leave(run)
    elif run.trail[stop := runs.next_stops(run)[0]].is_fight:
        Store().add(ending(Store().resume(go_to(run, stop))))
    else:
        store.visit(run, stop)


def test_a_kill_before_any_write_leaves_a_run_that_goes_on_the_same(home, monkeypatch):
    kinds = ("fight", "event", "trader", "camp")
    first = replace(run_along(*kinds), coins=50)

    def to_the_boss():
        if not current():
            stored(first)
        while len((run := current()).visits) < len(kinds) or run.open_visit:
            step_on()
        return run, [each.summary.seed for each in Store().finished()]

    expected, write = to_the_boss(), disk.write
    assert sum(bool(visit.taken) for visit in expected[0].visits) == 4
    for fatal in count():
        shutil.rmtree(home)
        writes = count()

        def write_or_die(*arguments, fatal=fatal, writes=writes, **more):
            if next(writes) == fatal:
                raise Killed
            write(*arguments, **more)

        monkeypatch.setattr(disk, "write", write_or_die)
        try:
            to_the_boss()
            break
        except Killed:
            assert to_the_boss() == expected
    assert fatal > 15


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
    assert (current().lives, current().wins) == (2, [])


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
    stored(replace(run_after(), lives=1))
    session = opened(Store().resume(at_a_stop()))
    assert latest_run_under_way(Store())
    session.resign(0)
    session.close()
    assert latest_run_under_way(Store()) is None


def test_a_conflict_copy_adds_its_best_runs_its_heroes_and_its_progress():
    stored(replace(run_along("hard", "hard"), id="f" * 16))
    while expeditions().logbook().under_way:
        step_on()
    ahead = stored(run_after(1, 1), expeditions().logbook())
    path = logbook_file(Store(), JUNGLE_BRAWL).path
    path.rename(path.with_name("jungle-brawl (conflicted copy 2026-12-21).msgpack"))
    path.write_bytes(logbook_file(Store(), JUNGLE_BRAWL).pack(Logbook(run_after(1))))
    logbook = expeditions().logbook()
    assert (logbook.run, logbook.deepest, len(logbook.best)) == (ahead, 1, 1)
    assert list(logbook.earned) == ["Hermit"]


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
    expeditions().take(run, 1)
    expeditions().take(run, 0)
    assert current().visits[0].taken == (1,)


def test_a_second_copy_cannot_spend_the_same_coins_or_go_another_way():
    run = stored(replace(run_along("trader", "camp"), coins=40))
    expeditions().visit(run, 0)
    at_the_trader = current()
    expeditions().visit(run, 0)
    for ware in allowed_offers(at_the_trader):
        expeditions().take(at_the_trader, ware)
    assert [len(visit.taken) for visit in current().visits] == [1]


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
    for endings in ((won, lost, lost, lost), (lost, won), (lost,)):
        stored(replace(run_along(*["fight"] * 4), id=new_id()), expeditions().logbook())
        while run := expeditions().logbook().under_way:
            step_on(ending=endings[min(len(run.attempts), len(endings) - 1)])
    logbook = expeditions().logbook()
    assert logbook.deepest == 1
    assert [(past.steps, past.lives) for past in logbook.best] == [(5, 2), (3, 0)]
    assert not tally(Store(), JUNGLE_BRAWL).played


def test_giving_up_leaves_no_game_to_continue_and_a_run_under_way_is_never_replaced():
    run = stored(run_after())
    expeditions().set_out(campaign_for(JUNGLE_BRAWL), 1, 99)
    assert current() == run
    at_a_stop()
    expeditions().give_up(current())
    assert (Store().latest(), expeditions().logbook().under_way) == (None, None)


def finish(game):
    while expeditions(game).logbook().under_way:
        step_on(game)
    return expeditions(game).logbook()


@pytest.mark.parametrize("game", GAMES)
def test_a_run_of_format_1_is_finished_on_its_own_trail_and_deck(home, game):
    shutil.copytree(FIXTURES / "expeditions-1", home / "expeditions")
    old = EXPEDITIONS.unpack(logbook_file(Store(), game).path.read_bytes())["run"]
    logbook = expeditions(game).logbook()
    run = logbook.run
    assert (logbook.deepest, len(logbook.best), run.lives, len(run.path)) == (1, 1, 2, 2)
    assert (run.deck, len(run.open_visit.offers)) == (old["deck"], 3)
    assert describe_route(run)[0].gains
    logbook = finish(game)
    names = [old["campaign"]["characters"][stop["character"]]["name"] for stop in old["trail"]]
    assert [runs.character_at(logbook.run, n).name for n in range(len(names))] == names
    assert logbook.run.is_finished
    assert (logbook.deepest, len(logbook.best)) == (old["depth"], 2)


def test_a_run_of_format_1_goes_on_with_the_game_that_it_was_playing(home):
    shutil.copytree(FIXTURES / "expeditions-1-mid-game", home, dirs_exist_ok=True)
    run = current()
    assert len(Store().read(go_to(run, run.playing)).match.log) == 4
    assert finish(JUNGLE_BRAWL).run.path[1] == run.playing


@pytest.mark.parametrize(
    ("game", "kind"), [("jungle-brawl", "trader"), ("manifest-jungle", "event"), ("brawl", "hard")]
)
def test_a_run_of_format_2_goes_on_from_its_open_offers(home, game, kind):
    shutil.copytree(FIXTURES / "expeditions-2", home / "expeditions")
    logbook = expeditions(game).logbook()
    run, (past,) = logbook.run, logbook.best
    assert (logbook.deepest, past.is_finished, run.depth) == (1, True, 2)
    assert all((past.charms, past.hero, past.score))
    assert bool(logbook.earned) == (game != "manifest-jungle")
    assert run.trail[run.open_visit.stop].kind == kind
    while len(expeditions(game).logbook().run.wins) == len(run.wins):
        step_on(game)
    assert describe_route(expeditions(game).logbook().run)[-1].result == "won"


def test_a_file_of_format_1_with_the_wrong_contents_is_called_damaged(home):
    shutil.copytree(FIXTURES / "expeditions-1", home / "expeditions")
    rewrite(logbook_file(Store(), JUNGLE_BRAWL).path, run={"campaign": 7})
    with pytest.raises(DamagedError, match="format 1"):
        current()


def test_a_fight_has_no_deal_code_and_a_branch_of_it_keeps_its_charms():
    stored(replace(run_along("fight"), charms=("Thick Hide",)))
    record = won(Store().resume(at_a_stop()))
    branch = Store().read(keep(Store(), record.fork("branch")))
    assert branch.match.setup.options["charms"][0][0]["name"] == "Thick Hide"
    assert (code_of(branch.match), record.is_rated, branch.is_rated) == (None, False, False)


def test_a_stop_that_has_ended_in_another_copy_is_not_opened_again():
    stored(run_after())
    path = at_a_stop()
    seen = current()
    keep(Store(), lost(Store().resume(path)))
    assert go_to(seen, seen.playing) is None
