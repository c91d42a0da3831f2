"""On macOS the files are in ~/Library, with any that a release kept where XDG variables said."""

import errno
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from saves import disk, paths
from saves.settings import SettingsFile
from saves.store import Store
from tests.saves.making import files_in, keep, new_record, play

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """Pretend to be a Mac with the XDG variables set, and return its proper data folder."""
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("CARDJUNGLE_HOME", "")
    for kind in ("data", "config", "cache"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))
    return tmp_path / "Library" / "Application Support" / "cardjungle"


@pytest.fixture
def old(tmp_path):
    """The data folder of the last release, which kept its settings in another."""
    settings = tmp_path / "config" / "cardjungle"
    settings.mkdir(parents=True)
    shutil.copy(FIXTURES / "format-2" / "settings.msgpack", settings)
    return shutil.copytree(FIXTURES / "home-2", tmp_path / "data" / "cardjungle")


@pytest.mark.parametrize("variable", [None, "", "relative"])
def test_the_folders_do_not_depend_on_the_xdg_variables(library, tmp_path, monkeypatch, variable):
    if variable is not None:
        monkeypatch.setenv("XDG_DATA_HOME", variable)
    assert paths.system_folders() == (library, library, tmp_path / "Library/Caches/cardjungle")
    assert list(tmp_path.iterdir()) == []


def test_what_the_last_release_stored_joins_the_games_that_are_there(library, old, monkeypatch):
    before = files_in(old)
    with monkeypatch.context() as patch:
        patch.delenv("XDG_DATA_HOME")
        keep(Store(), play(new_record(), 2))
    store = Store()
    assert (store.home, len(store.unfinished()), len(store.finished())) == (library, 4, 12)
    assert SettingsFile(store).current.name == "Zoë 丛林"
    assert files_in(old) == before


def test_a_game_that_is_deleted_afterwards_does_not_come_back(old):
    Store().unfinished()[0].path.unlink()
    assert len(Store().unfinished()) == 2


@pytest.mark.parametrize("is_newer", [False, True])
def test_of_two_files_with_one_name_the_newer_keeps_it(library, old, is_newer):
    library.mkdir(parents=True)
    (library / "daily.msgpack").write_bytes(b"here")
    os.utime(library / "daily.msgpack", (2000, 2000))
    os.utime(old / "daily.msgpack", (3000, 3000 if is_newer else 1000))
    Store()
    contents = [(library / f"{name}.msgpack").read_bytes() for name in ("daily", "daily (2)")]
    released = (old / "daily.msgpack").read_bytes()
    assert contents == ([released, b"here"] if is_newer else [b"here", released])


def test_the_old_folder_is_used_for_as_long_as_it_cannot_be_copied(library, old, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", refuse)
        assert Store().home == old
    assert (Store().home, len(Store().unfinished())) == (library, 3)
