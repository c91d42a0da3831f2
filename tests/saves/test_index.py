"""The cache of summaries saves work, and never changes what a list says."""

import os
import shutil

import pytest

from saves import disk, folder, index
from saves.envelope import checksum_of
from saves.store import Store
from tests.saves.making import keep, lost, new_record, won


@pytest.fixture
def paths(store, monkeypatch):
    """Three finished games that are already in the index."""
    monkeypatch.setattr(folder, "_WORTH_INDEXING", 1)
    monkeypatch.setattr(index, "_COARSEST_TICK_NS", 0)
    paths = [keep(store, won(new_record(seed))) for seed in range(3)]
    store.finished()
    return paths


@pytest.fixture
def opened(paths, monkeypatch):
    """A list that collects each save that is opened from now on."""
    seen, listing_of = [], folder.listing_of
    monkeypatch.setattr(folder, "listing_of", lambda path: seen.append(path) or listing_of(path))
    return seen


def uncached(store):
    paths = (store.home / "finished").glob("*.cjsave")
    return folder.newest_first(map(folder.listing_of, paths))


def overwrite(path, raw):
    """Overwrite a file in place and restore its date, as `cp -p` and some sync tools do."""
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(raw)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_another_running_copy_opens_only_the_games_that_are_new(store, opened):
    new = keep(store, lost(new_record()))
    opened.clear()
    listings = Store().finished()
    assert opened == [new]
    assert listings == uncached(store)


def test_files_added_removed_and_replaced_behind_its_back_are_noticed(store, paths):
    shutil.copy2(paths[0], paths[0].with_name("synced.cjsave"))
    paths[0].unlink()
    store.rename(paths[1], "Tuesday")
    paths[2].write_bytes(b"")
    assert store.finished() == uncached(store)
    names = {each.path.name: each.summary and each.summary.name for each in store.finished()}
    assert names == {"synced.cjsave": "", paths[1].name: "Tuesday", paths[2].name: None}


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of last change")
def test_a_change_that_keeps_the_size_and_the_date_is_noticed(store, paths):
    overwrite(paths[0], paths[0].read_bytes().replace(b"normal", b"expert"))
    assert [each.path for each in store.finished() if each.problem] == [paths[0]]


def test_a_file_written_a_moment_ago_is_not_trusted_to_stay_the_same(store, opened, monkeypatch):
    monkeypatch.setattr(index, "_COARSEST_TICK_NS", 10**12)
    store.finished()
    assert len(opened) == 3


DAMAGE = {
    "emptied": lambda raw: b"",
    "cut short": lambda raw: raw[:-9],
    "altered": lambda raw: raw.replace(b"normal", b"expert"),
    "of another shape": lambda raw: checksum_of(b"\x91\x01", index._VERSION) + b"\x91\x01",
    "lost": None,
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_lost_or_damaged_index_is_rebuilt(store, opened, how):
    path, before = store.home / "cache" / "finished.index", store.finished()
    if DAMAGE[how]:
        path.write_bytes(DAMAGE[how](path.read_bytes()))
    else:
        shutil.rmtree(path.parent)
    assert store.finished() == Store().finished() == before
    assert len(opened) == 3


def test_in_a_read_only_home_the_games_are_opened_once_a_run(store, opened, fault):
    before = store.finished()
    shutil.rmtree(store.home / "cache")
    fault.on = True
    assert store.finished() == store.finished() == before
    assert len(opened) == 3


def test_the_home_screen_opens_neither_the_index_nor_a_finished_game(store, paths, monkeypatch):
    path, seen, read = keep(store, new_record()), [], disk.read
    monkeypatch.setattr(disk, "read", lambda path, most: seen.append(path) or read(path, most))
    assert [store.latest().path] == seen == [path]
