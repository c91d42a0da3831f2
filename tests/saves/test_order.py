"""Games are listed in the order of play, whatever the clock and sync tools have done."""

import os
import shutil
import time

import pytest

from saves.store import Store
from tests.saves.making import keep, lost, new_record, play, tally, won
from tui.play.statistics import Statistics

YEAR = 365 * 86_400
COPIES = [
    "{} (Ada's conflicted copy 2026-01-05).cjsave",
    "{}.sync-conflict-20260105-101500-ABCDEFG.cjsave",
    "{} (conflicted copy 2026-01-05 101500).cjsave",
    "{}-LAPTOP.cjsave",
    "Copy of {}.cjsave",
    "{}.cjsave",
]


@pytest.fixture
def set_clock_back(monkeypatch):
    def set_back():
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() - YEAR)

    return set_back


def test_continue_offers_the_game_last_played_after_the_clock_is_set_back(set_clock_back):
    records = [new_record(seed) for seed in range(20)]
    for record in records:
        keep(Store(), record)
    for record in (records[3], new_record(), records[7], records[3]):
        set_clock_back()
        path = keep(Store(), play(record, 1))
        assert Store().latest().path == Store().unfinished()[0].path == path
        assert Store().latest().summary.updated <= time.time()


def test_results_and_named_saves_keep_their_order_too(store, set_clock_back):
    for name, end in zip("abcd", (won, lost, won, won), strict=True):
        keep(store, end(new_record(levels=["adaptive"])))
        store.snapshot(new_record(), name)
        set_clock_back()
    for path in store.home.rglob("*.cjsave"):  # As after copying the folder.
        os.utime(path, (1000, 1000))
    statistics = Statistics(store)
    assert [score for score, _ in statistics.adaptive_scores("jungle-brawl")] == [1, 0, 1, 1]
    assert tally(store, "jungle-brawl").streak == 2
    assert [each.summary.name for each in store.named()] == list("dcba")


@pytest.mark.parametrize("name", COPIES)
@pytest.mark.parametrize("length", [None, 40], ids=["whole", "cut short"])
def test_a_copy_of_a_game_that_has_ended_is_listed_but_not_continued(store, name, length):
    older, record = keep(store, new_record()), play(new_record(), 3)
    raw = keep(store, record).read_bytes()
    keep(store, won(record))
    copy = older.with_name(name.format(record.id))
    copy.write_bytes(raw[:length])
    assert store.latest().path == older
    assert copy in [each.path for each in store.unfinished()]


def test_no_number_of_such_copies_hides_the_game_in_progress(store):
    older, record = keep(store, new_record()), new_record()
    path = keep(store, record)
    for number in range(40):
        shutil.copy(path, path.with_name(f"copy {number}.cjsave"))
    keep(store, won(record))
    assert store.latest().path == older


def test_a_game_in_progress_comes_before_its_copies(store):
    path = keep(store, new_record())
    for name in COPIES[:-1]:
        shutil.copy(path, path.with_name(name.format(path.stem)))
    assert store.latest().path == path
