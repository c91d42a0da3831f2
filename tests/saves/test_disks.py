"""Saving works on network disks, across file systems, through links and beside sync tools."""

import errno
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from saves import disk
from saves.autosave import Autosaver
from saves.decks import built_in_texts, own_decks
from saves.errors import SaveError
from saves.settings import SettingsFile
from saves.store import export
from tests.saves.making import (
    another_copy,
    files_in,
    keep,
    lost,
    new_record,
    path_of,
    play,
    settle,
    tally,
    won,
)
from tui.play.statistics import Statistics

GAME = "jungle-brawl"


@pytest.fixture(params=["ENOLCK", "ENOSYS", "EOPNOTSUPP", "EINVAL", "EIO"])
def no_flock(request, monkeypatch):
    pytest.importorskip("fcntl", reason="flock is POSIX's")

    def refuse(*_):
        raise OSError(getattr(errno, request.param), "Refused")

    monkeypatch.setattr("fcntl.flock", refuse)


@pytest.fixture
def other_disk(tmp_path, monkeypatch):
    """A folder that nothing can be renamed into or out of."""
    folder, rename = tmp_path / "other disk", Path.replace
    folder.mkdir()

    def within_one_disk(source, target):
        if len({path.parent.resolve().is_relative_to(folder) for path in (source, target)}) > 1:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", within_one_disk)
    return folder


def linked(path, target):
    """Move a file or folder to the target, and leave a relative link in its place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        shutil.move(path, target)
    else:
        target.mkdir()
    path.symlink_to(os.path.relpath(target, path.parent))
    return target


def set_name(store, name):
    file = SettingsFile(store)
    file.update(lambda settings: replace(settings, name=name))
    assert file.notice is None
    return file.path


@pytest.mark.filterwarnings("error")
def test_without_flock_games_and_settings_are_saved_and_two_copies_kept_apart(store, no_flock):
    record = play(new_record(), 2)
    path = keep(store, record)
    saver = Autosaver(store, record, print)
    assert store.resume(path).parent == record.id
    saver.close()
    assert store.resume(path).id == record.id
    settings = set_name(store, "Ada")
    assert SettingsFile(store).current.name == "Ada"
    assert set(files_in(store.home)) == {
        path,
        Path(f"{path}.bak"),
        settings,
        Path(f"{settings}.bak"),
    }


@pytest.mark.parametrize("no_flock", ["ENOLCK"], indirect=True)
def test_without_flock_a_killed_copy_leaves_no_game_locked(store, no_flock):
    path = keep(store, play(new_record(), 2))
    copy = another_copy(f"""
import errno, fcntl
def refuse(*_): raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = refuse
unlock = store.lock_game({path.stem!r}); print("held"); input()
""")
    assert copy.stdout.readline() == "held\n"
    assert store.resume(path).id != path.stem
    copy.kill()
    copy.communicate()
    assert keep(store, store.resume(path)) == path


@pytest.mark.parametrize("no_flock", ["ENOLCK"], indirect=True)
def test_without_flock_a_crash_on_another_machine_does_not_block_the_settings(store, no_flock):
    marker = set_name(store, "Ada").with_suffix(".pid")
    marker.write_text("1\nanother-machine\n")
    os.utime(marker, (1000, 1000))
    set_name(store, "Bo")
    assert not marker.exists()


@pytest.mark.parametrize("folder", ["unfinished", "named", "finished", "locks"])
@pytest.mark.usefixtures("links")
def test_any_folder_may_be_a_link_to_another_disk(store, other_disk, folder):
    linked(store.home / folder, other_disk / folder)
    record = play(new_record(), 3)
    store.snapshot(record, "Kept")
    assert store.resume(keep(store, record)).id == record.id
    path = keep(store, won(record))
    assert [each.path for each in store.finished()] == [path]
    assert (len(store.named()), store.unfinished()) == (1, [])
    assert list((store.home / "unfinished").iterdir()) == []
    assert (store.home / folder).is_symlink()


@pytest.mark.usefixtures("links")
def test_a_result_waits_and_counts_while_the_disk_of_finished_games_is_away(store, other_disk):
    away = linked(store.home / "finished", other_disk / "finished")
    away.rmdir()
    record = won(new_record())
    keep(store, record)
    assert [each.summary.id for each in store.finished()] == [record.id]
    assert (tally(store, GAME).won, store.latest(), away.exists()) == (
        1,
        None,
        False,
    )
    away.mkdir()
    assert [each.path for each in store.finished()] == [path_of(store, record)]


def test_a_game_killed_on_its_way_between_two_disks_is_listed_once(store):
    path = keep(store, won(new_record()))
    shutil.copy(path, store.home / "unfinished")
    assert ([each.path for each in store.finished()], store.unfinished()) == ([path], [])


def test_a_second_result_from_another_machine_is_listed_but_the_first_stands(store):
    record = play(new_record(), 3)
    elsewhere = store.read(keep(store, record))
    keep(store, lost(record))
    export(won(elsewhere), store.home / "unfinished" / f"{record.id}.cjsave")
    assert sorted(each.summary.score for each in store.finished()) == [0, 1]
    assert [each.score for each in Statistics(store).games(GAME)] == [0]


@pytest.mark.usefixtures("links")
def test_a_linked_save_stays_a_link_to_the_end_of_its_game(store, other_disk):
    record = play(new_record(), 2)
    path = keep(store, record)
    real = linked(path, other_disk / "mine.cjsave")
    keep(store, play(store.resume(real), 1))
    store.rename(path, "Tuesday")
    assert path.is_symlink()
    assert (len(store.read(real).match.log), store.read(real).name) == (3, "Tuesday")
    finished = keep(store, won(store.resume(path)))
    assert (finished.resolve(), store.unfinished()) == (real, [])
    assert store.read(real).match.outcome


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.usefixtures("links")
def test_linked_settings_stay_a_link(store, other_disk, damaged):
    path = set_name(store, "Ada")
    real = linked(path, other_disk / "dotfile")
    if damaged:
        real.write_bytes(b"junk")
    set_name(store, "Bo")
    assert (path.resolve(), SettingsFile(store).current.name) == (real, "Bo")
    assert not damaged or path.with_suffix(".damaged").read_bytes() == b"junk"


@pytest.mark.usefixtures("links")
def test_a_linked_deck_is_found_and_a_broken_link_reported(store, other_disk):
    folder = linked(store.home / "decks", other_disk / "decks")
    (other_disk / "real").write_text(built_in_texts(GAME)[0], "utf-8")
    (folder / "mine.toml").symlink_to(other_disk / "real")
    (folder / "gone.toml").symlink_to(other_disk / "nothing")
    (deck,), (problem,) = own_decks(store, GAME)
    assert deck.name == "Classic (mine)"
    assert "gone.toml: no such file" in problem


def test_moves_synced_in_during_play_are_not_overwritten(store):
    record = play(new_record(), 2)
    path = keep(store, record)
    saver = Autosaver(store, record, print)
    export(play(store.read(path), 5), path)
    for _ in range(2):
        play(record, 1)
        saver.save()
        settle(saver)
    assert saver.close()
    assert [each.summary.moves for each in store.unfinished()] == [4, 7]
    assert record.parent == path.stem


def test_a_file_in_a_folders_place_is_named_as_the_cause(store):
    store.home.mkdir()
    (store.home / "named").write_text("in the way")
    with pytest.raises(SaveError, match="a file is in its folder's place"):
        store.snapshot(new_record(), "Kept")


@pytest.mark.parametrize("refuses", [False, True])
def test_on_macos_a_file_and_its_folder_are_flushed_from_the_drives_cache(
    tmp_path, monkeypatch, refuses
):
    flushed, path = [], tmp_path / "file"

    def full_sync(descriptor, command):
        flushed.append((command, os.fstat(descriptor).st_ino, path.exists()))
        if refuses:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=full_sync, F_FULLFSYNC=51))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    disk.write(path, b"moves")
    assert path.read_bytes() == b"moves"
    file, folder = (51, path.stat().st_ino, False), (51, tmp_path.stat().st_ino, True)
    assert flushed == ([file] if os.name == "nt" else [file, folder])  # Windows opens no folder.
