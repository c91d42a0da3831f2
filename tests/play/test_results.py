"""A result is written once, with the opponents' strength of the day, and outlives its save."""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from ai.catalog import strategy_for
from ai.strategy import Ladder
from engine.modes.streaks import streak
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks
from saves.errors import BusyError, SaveError
from saves.folder import listing_of
from saves.store import Store
from tests.saves.conftest import Fault
from tests.saves.making import finish, keep, lost, new_record, opened, path_of, play, tally, won
from tui.cli import main
from tui.play.daily_store import DailyStore
from tui.play.progress import ratings
from tui.play.results import delete_save, rated_game_under_way, stake_in, start_afresh
from tui.play.statistics import Statistics
from tui.play.tables import new_record as deal
from tui.play.unsaved import Unsaved

GAME = "jungle-brawl"
FIXTURES = Path(__file__).parents[1] / "fixtures"
HARD = strategy_for(GAME).levels["hard"]


def rated(seed=1, levels=("normal",)):
    return new_record(seed, levels, is_rated=True)


def printed(capsys):
    main(["stats", "--json"])
    return json.loads(capsys.readouterr().out)


def left_after(moves, record):
    """Open the game, play some moves, leave it, and return the path of its save."""
    finish(record, lambda record: play(record, moves))
    return path_of(Store(), record)


@pytest.fixture
def measure_again(monkeypatch):
    def measure():
        ladder = Ladder((0.7, 0.8, 0.55, 0.6), all_mistakes_score=0.1)
        monkeypatch.setattr(strategy_for(GAME), "ladders", {"": ladder})

    return measure


def test_deleting_every_save_changes_no_figure(capsys):
    for seed, ending in enumerate((lost, won, lost)):
        finish(rated(seed, ["adaptive"]), ending)
    keep(Store(), lost(rated(9)))  # The program was killed before it could record this one.
    shutil.copytree(Store().home, copy := Store().home.with_name("copy"))
    for listing in Store().finished():
        delete_save(Store(), listing)
    after = printed(capsys)
    assert not Store().finished()
    shutil.rmtree(Store().home)
    copy.rename(Store().home)
    assert after == printed(capsys)
    assert after["games"][GAME]["rated"] == 4


def test_measuring_the_ladder_again_rewrites_no_history(measure_again):
    finish(rated(1, ["easy"]))
    finish(rated(2, ["hard"]), lost)
    before = ratings(Statistics(Store()), GAME)
    measure_again()
    assert ratings(Statistics(Store()), GAME) == before


def test_what_the_last_release_stored_has_the_figures_that_it_printed(home, capsys, measure_again):
    shutil.copytree(FIXTURES / "home-2", home)
    measure_again()
    expected = json.loads((home / "stats.json").read_text())
    for _ in range(2):
        figures = printed(capsys)
        for game in figures["games"].values():
            del game["by_standing"]
        assert figures == expected
        shutil.rmtree(home / "finished", ignore_errors=True)
    assert streak(DailyStore(Store(), GAME).days(), date(2026, 12, 22)) == 3


def test_an_unfinished_game_of_the_last_release_keeps_its_standing(home):
    shutil.copytree(FIXTURES / "home-2", home)
    standings = {}
    for listing in Store().unfinished():
        result = finish(Store().resume(listing.path)).result
        standings[bool(result.occasion), result.helped] = result.is_rated
    assert standings == {(True, False): True, (False, False): True, (False, True): False}


@pytest.mark.parametrize(
    "copy_of", [lambda old: old.fork("branch"), lambda old: deal(GAME, old.match.setup, 8)]
)
def test_a_look_at_its_cards_makes_an_unfinished_game_of_the_last_release_casual(home, copy_of):
    shutil.copytree(FIXTURES / "home-2", home)
    (path,) = (each.path for each in Store().unfinished() if each.summary.seed == 8)
    opened(copy_of(Store().read(path))).close()
    assert not finish(Store().resume(path)).result.is_rated


def test_a_released_record_of_results_reads_the_same(home, capsys):
    shutil.copytree(FIXTURES / "results-1", home / "results")
    assert printed(capsys) == json.loads((home / "results" / "stats.json").read_text())
    assert rated_game_under_way(Store(), GAME).seed == 8
    assert DailyStore(Store(), GAME).days()[date(2999, 1, 1)].attempt.grade == "Sound"


def test_the_records_of_two_machines_join_by_id_and_the_first_result_stands(home, tmp_path):
    path = left_after(2, rated(1))
    shutil.copytree(home, laptop := tmp_path / "laptop")
    finish(Store().resume(path), lost)
    finish(rated(2))
    home.rename(tmp_path / "desktop")
    laptop.rename(home)
    finish(Store().resume(path), won)
    finish(rated(3))
    shutil.copytree(tmp_path / "desktop" / "results", home / "results", dirs_exist_ok=True)
    assert [(r.seed, r.score) for r in Statistics(Store()).games(GAME)] == [(1, 0), (2, 1), (3, 1)]


def test_a_fresh_start_empties_one_games_record_for_good_and_keeps_the_saves():
    finish(rated(1, ["adaptive"]), lost)
    start_afresh(Store(), "brawl")
    assert tally(Store()).played == 1
    start_afresh(Store(), GAME)
    statistics = Statistics(Store())
    assert (statistics.adaptive_scores(GAME), ratings(statistics, GAME)[-1].games) == ([], 0)
    finish(rated(2))
    assert (tally(Store()).played, len(Store().finished())) == (1, 2)


@pytest.mark.parametrize("cause", Fault.CALLS)
def test_a_game_and_result_that_the_disk_refused_are_written_when_it_works(cause, monkeypatch):
    store, fault = Store(), Fault(cause, monkeypatch)
    session, unsaved = opened(rated(), store), Unsaved(store)
    fault.on = True
    session.resign(0)
    assert cause in unsaved.leave(session)
    unsaved.retry()
    assert tally(store).lost == 1
    fault.on = False
    assert unsaved.close() is None
    assert (len(Store().results.read().results), len(Store().finished())) == (1, 1)


def test_leaving_a_game_that_cannot_be_saved_takes_back_no_move(monkeypatch):
    store, fault = Store(), Fault("no space left on device", monkeypatch)
    path, unsaved = left_after(1, rated()), Unsaved(store)
    session, fault.on = opened(store.resume(path), store), True
    play(session.record, 2)
    assert unsaved.leave(session)
    assert len(unsaved.take(path).match.log) == 3


def test_a_save_is_kept_while_its_result_cannot_be_written(monkeypatch):
    paths = keep(Store(), lost(rated(1))), keep(Store(), rated(2))
    Fault("no space left on device", monkeypatch).on = True
    for path in paths:
        with pytest.raises(SaveError, match="no space"):
            delete_save(Store(), listing_of(path))
        assert path.exists()


@pytest.mark.parametrize("is_damaged", [False, True])
def test_deleting_an_unfinished_rated_game_loses_it(is_damaged):
    path = left_after(2, rated(1, ["normal"] * 3))
    if is_damaged:
        path.write_bytes(b"junk")
    delete_save(Store(), listing_of(path))
    (result,) = Statistics(Store()).games(GAME, is_rated=True)
    assert (result.score, result.place, len(result.rivals)) == (0, 4, 3)
    assert (rated_game_under_way(Store(), GAME), path.exists()) == (None, False)


def test_deleting_a_casual_game_or_a_mere_copy_of_a_rated_one_costs_nothing():
    path = left_after(2, rated())
    copy = Path(shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)")))
    for each in (copy, left_after(2, new_record())):
        assert stake_in(Store(), listing_of(each)) is None
        delete_save(Store(), listing_of(each))
    assert not Statistics(Store()).games(GAME)


def test_a_rated_game_that_is_being_played_cannot_be_deleted_or_opened_twice():
    path = left_after(2, rated())
    session = opened(Store().resume(path))
    for act in (lambda: Store().resume(path), lambda: delete_save(Store(), listing_of(path))):
        with pytest.raises(SaveError, match="being played"):
            act()
    session.close()
    assert not Statistics(Store()).games(GAME)


def test_no_copy_of_a_rated_game_can_be_played_until_it_is_over(tmp_path):
    path = left_after(2, rated())
    copies = Path(shutil.copy(path, tmp_path)), path.with_suffix(".cjsave.bak")
    for copy in copies:
        with pytest.raises(BusyError, match="only one try"):
            Store().resume(copy)
    finish(Store().resume(path), lost)
    finish(Store().resume(copies[0]))
    assert [result.score for result in Statistics(Store()).games(GAME)] == [0]


def test_a_rated_game_under_way_cannot_be_played_from_another_home(monkeypatch, tmp_path):
    path = left_after(2, rated())
    monkeypatch.setenv("CARDJUNGLE_HOME", str(tmp_path / "another"))
    with pytest.raises(BusyError, match="only one try"):
        Store().resume(path)


@pytest.mark.usefixtures("links")
def test_no_loss_is_written_to_the_empty_place_of_a_disk_that_is_away(home, tmp_path):
    home.mkdir()
    (tmp_path / "mount").mkdir()
    (home / "results").symlink_to(tmp_path / "mount" / "results")
    path = left_after(2, rated())
    with pytest.raises(SaveError, match="disk that is not there"):
        delete_save(Store(), listing_of(path))
    assert (path.exists(), list((tmp_path / "mount").iterdir())) == (True, [])


def test_a_damaged_rated_game_goes_on_as_the_same_game():
    path = left_after(3, rated())
    path.write_bytes(b"junk")
    assert finish(Store().restore(path)).result.is_rated
    assert rated_game_under_way(Store(), GAME) is None


def test_a_rated_game_whose_file_a_sync_tool_replaces_has_one_rated_result():
    path = left_after(2, record := rated())
    earlier = path.read_bytes()
    left_after(1, Store().resume(path))
    session = opened(Store().resume(path))
    session._saver.flush()
    path.write_bytes(earlier)
    play(session.record, 1)
    session._saver.flush()
    session.resign(0)
    session.close()
    assert [(r.id, r.is_rated) for r in Statistics(Store()).games(GAME)] == [(record.id, True)]


def test_a_game_counts_at_the_level_that_was_really_the_weakest():
    record = play(new_record(levels=["easy"]), 4)
    record.change_bot(1, replace(HARD, level="custom"))
    assert finish(record).result.level == "easy"


def test_a_game_in_which_a_rule_based_bot_stood_in_is_rated_against_that_bot():
    record = deal(GAME, replace(rated().match.setup, players=(Player("You"), Player("B", HARD))), 1)
    record.is_rated = True
    record.note_stand_in(1)
    result = finish(Store().resume(left_after(2, record))).result
    assert (result.level, result.rivals[0].rating) == ("normal", 1500)


def test_a_rating_allows_for_the_measured_pairing_of_brawls_decks():
    decks = {deck.name: deck.data for deck in built_in_decks("brawl")}

    def rival_rating(mine, theirs):
        players = Player("You"), Player(theirs, BotSettings())
        setup = Setup(players, (decks[mine], decks[theirs]), {"rules": "colours"})
        return round(finish(deal("brawl", setup, 1, is_rated=True)).result.rivals[0].rating)

    # Alex wins 65% of rounds against Chris, and 40% against Tess.
    pairings = ("Alex", "Chris"), ("Chris", "Alex"), ("Alex", "Tess"), ("Alex", "Alex")
    assert [rival_rating(*each) for each in pairings] == [1320, 1680, 1616, 1500]
