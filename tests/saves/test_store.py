import os
import shutil
import sys
from pathlib import Path

import pytest

from engine.games.jungle_brawl.game import JungleBrawl
from saves import disk
from saves.autosave import Autosaver
from saves.errors import NewerError, SaveError
from saves.store import Store, export
from tests.saves.making import (
    AWKWARD_NAMES,
    files_in,
    keep,
    lost,
    new_record,
    play,
    rewrite,
    tally,
    unpacked,
    won,
)


def ids(listings):
    return [listing.summary.id for listing in listings]


def test_an_empty_store_lists_nothing_and_touches_nothing(store, home):
    assert store.home == store.config == home
    assert (store.unfinished(), store.named(), store.finished()) == ([], [], [])
    assert store.latest() is None
    assert not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the folders of Linux")
def test_without_a_chosen_home_files_go_where_the_system_says(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDJUNGLE_HOME", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    assert Store().home == tmp_path / "data" / "cardjungle"
    assert Store().config == tmp_path / "config" / "cardjungle"


def test_lists_are_newest_first_whatever_the_files_dates(store):
    records = [play(new_record(seed), 3) for seed in range(3)]
    paths = [keep(store, record) for record in records]
    keep(store, play(records[1], 1))
    for age, path in enumerate(paths):  # As after copying the folder to another machine.
        os.utime(path, (1000 - age, 1000 - age))
    assert ids(store.unfinished()) == [records[i].id for i in (1, 2, 0)]
    assert store.latest() == store.unfinished()[0]


def test_the_latest_of_many_is_found_without_opening_them_all(store, monkeypatch):
    paths = [keep(store, new_record(seed)) for seed in range(40)]
    store.rename(paths[0], "Renaming is not playing")
    opened, read = [], disk.read
    monkeypatch.setattr(disk, "read", lambda path, most: opened.append(path) or read(path, most))
    assert store.latest().path == paths[-1]
    assert len(opened) == 16


def test_an_unfinished_game_resumes_as_itself(store):
    record = play(new_record(), 4)
    resumed = store.resume(keep(store, record))
    keep(store, play(resumed, 1))
    (listing,) = store.unfinished()
    summary = listing.summary
    assert (summary.id, summary.moves, summary.helped) == (record.id, 5, False)
    assert (summary.game, summary.level, summary.score) == ("jungle-brawl", "normal", None)


def test_a_finished_game_moves_to_its_own_folder(store):
    record = play(new_record(), 4)
    keep(store, record)
    path = keep(store, won(record))
    assert store.latest() is None
    assert ids(store.finished()) == [record.id]
    assert set(files_in(store.home)) == {path, Path(f"{path}.bak")}


def test_a_game_killed_just_after_its_last_move_still_counts_as_finished(store):
    record = won(new_record())
    export(record, store.home / "unfinished" / f"{record.id}.cjsave")
    assert store.latest() is None
    assert ids(store.finished()) == [record.id]


def test_a_matchs_first_result_stands(store):
    record = play(new_record(), 4)
    saver = Autosaver(store, record, print)
    lost(record)
    saver.save()
    assert saver.close()
    record.match.undo(0)
    keep(store, record)
    keep(store, won(record))
    assert [listing.summary.score for listing in store.finished()] == [0]
    assert store.unfinished() == []


def test_a_game_put_back_from_a_backup_is_no_second_chance(store):
    record = play(new_record(), 4)
    path = keep(store, record)
    before = path.read_bytes()
    keep(store, lost(record))
    path.write_bytes(before)
    keep(store, won(store.resume(path)))
    results = tally(store, "jungle-brawl")
    assert (results.won, results.lost) == (0, 1)


def test_a_named_save_is_a_snapshot_that_forks_when_loaded(store):
    record = play(new_record(), 4)
    path = store.snapshot(record, "  Before the  storm ")
    before = path.read_bytes()
    keep(store, play(record, 2))
    loaded = store.resume(path)
    assert (loaded.name, loaded.parent) == ("", path.stem)
    assert loaded.match.log == record.match.log[:4]
    keep(store, play(loaded, 1))
    assert path.read_bytes() == before
    assert [listing.summary.name for listing in store.named()] == ["Before the storm"]
    assert len(store.unfinished()) == 2


def test_a_second_save_of_one_name_replaces_nothing(store):
    record = new_record()
    store.snapshot(record, "Same")
    store.snapshot(play(record, 1), "Same")
    assert [listing.summary.moves for listing in store.named()] == [1, 0]


def test_a_file_from_outside_is_forked_and_left_alone(store, tmp_path):
    record, path = play(new_record(), 4), tmp_path / "sent" / "to me.cjsave"
    export(record, path)
    before = files_in(path.parent)
    resumed = store.resume(path)
    keep(store, play(resumed, 1))
    assert resumed.parent == record.id != resumed.id
    assert files_in(path.parent) == before


def test_a_game_between_bots_can_be_read_but_not_resumed(store, tmp_path):
    path = tmp_path / "bots.cjsave"
    export(new_record(), path)
    setup = unpacked(path)["setup"]
    rewrite(path, setup=setup | {"players": setup["players"][1:] * 2})
    assert store.read(path).match.setup.human is None
    with pytest.raises(SaveError, match="only bots played it"):
        store.resume(path)


def test_a_renamed_game_keeps_its_name_as_play_goes_on(store):
    path = keep(store, play(new_record(), 2))
    store.rename(path, "Tuesday")
    keep(store, play(store.resume(path), 1))
    assert [(each.summary.name, each.summary.moves) for each in store.unfinished()] == [
        ("Tuesday", 3)
    ]


def test_deleting_leaves_nothing_behind(store):
    record = play(new_record(), 2)
    paths = keep(store, record), store.snapshot(record, "x"), keep(store, won(new_record()))
    for path in paths:
        store.delete(path)
    assert files_in(store.home) == {}


def test_a_game_being_played_is_neither_renamed_nor_deleted(store):
    record = new_record()
    path = keep(store, record)
    saver = Autosaver(store, record, print)
    for act in (store.delete, lambda path: store.rename(path, "x")):
        with pytest.raises(SaveError, match=f"{record.id}.*being played"):
            act(path)
    saver.close()
    assert store.read(path).name == ""


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text_and_never_become_paths(store, name):
    record = new_record(name=name)
    named, playing = store.snapshot(record, name), keep(store, record)
    store.rename(playing, name)
    assert store.named()[0].summary.name == store.latest().summary.name == name
    assert store.read(named).match.setup.names[0] == name
    assert {path.name[:16] for path in files_in(store.home.parent)} == {named.stem, record.id}


def test_nothing_that_a_terminal_would_obey_comes_out_of_a_name(store):
    path = store.snapshot(new_record(name="a\x1b[2J\nb"), "c\x00\x9b\udc80d")
    assert (store.read(path).match.setup.names[0], store.read(path).name) == ("a [2J b", "c d")


@pytest.mark.parametrize("name", ["", " \x1b ", "x" * 1001])
def test_a_name_must_have_a_sensible_length(store, name):
    with pytest.raises(SaveError, match="from 1 to 1000 characters"):
        store.snapshot(new_record(), name)


def test_a_failing_disk_refuses_a_named_save_with_the_cause(store, fault):
    fault.on = True
    with pytest.raises(SaveError, match=fault.cause):
        store.snapshot(new_record(), "x")
    assert files_in(store.home) == {}


def test_stray_files_in_a_folder_do_not_disturb_the_list(store):
    path = keep(store, new_record())
    (path.parent / "notes.txt").write_text("mine")
    (path.parent / f"._{path.name}").write_bytes(b"\0\5\x16\7")
    (path.parent / "folder.cjsave").mkdir()
    copy = shutil.copy(path, path.with_name("copy.cjsave"))
    problems = {each.path.name: each.problem for each in store.unfinished()}
    assert "it is a folder" in problems.pop("folder.cjsave")
    assert problems == {path.name: None, "copy.cjsave": None}
    assert store.resume(copy).id != path.stem


def test_a_game_keeps_the_rules_version_that_it_began_with(store, monkeypatch):
    path = keep(store, play(new_record(), 2))
    for version in (2, 3):
        monkeypatch.setattr(JungleBrawl, "rules_version", version)
        record = store.resume(path)
        assert record.match.setup.options == {"rules_version": 1}
        keep(store, record)
    monkeypatch.setattr(JungleBrawl, "rules_version", 2)
    with pytest.raises(NewerError, match="newer rules of Jungle Brawl; upgrade"):
        store.read(path)
