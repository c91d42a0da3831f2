import os
import threading
import time
from pathlib import Path
from queue import Queue
from random import Random

import pytest

from saves.autosave import Autosaver
from saves.settings import SettingsFile
from tests.saves.making import (
    PATIENCE,
    another_copy,
    files_in,
    keep,
    new_record,
    path_of,
    play,
    settle,
    tally,
    won,
)


def test_every_move_is_on_disk_with_the_one_before_as_its_copy(store):
    record = new_record()
    saver = Autosaver(store, record, print)
    for moves in range(1, 5):
        play(record, 1)
        saver.save()
        settle(saver)
        path = path_of(store, record)
        assert store.read(path).match.log == record.match.log
        assert store.previous_copy(path).summary.moves == max(1, moves - 1)
    assert saver.close()
    assert saver.close()


def test_saving_takes_the_record_as_it_is_and_does_not_wait_for_the_disk(store, monkeypatch):
    disk_answers = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk_answers.wait(PATIENCE))
    record = play(new_record(), 2)
    record.screen["marks"] = [1]
    saver = Autosaver(store, record, print)
    saver.save()
    assert saver.busy
    play(record, 1).screen["marks"].append(2)
    disk_answers.set()
    assert saver.close()
    back = store.read(path_of(store, record))
    assert (len(back.match.log), back.screen) == (2, {"marks": [1]})


def test_play_goes_on_over_a_failing_disk_and_saving_resumes(store, fault):
    record, troubles = play(new_record(), 2), Queue()
    path = keep(store, record)
    fault.on = True
    saver = Autosaver(store, record, troubles.put)
    for _ in range(2):
        play(record, 1)
        saver.save()
        settle(saver)
    assert fault.cause in troubles.get(timeout=PATIENCE)
    assert len(store.read(path).match.log) == 2
    fault.on = False
    assert troubles.get(timeout=PATIENCE) is None
    assert len(store.read(path).match.log) == 4
    assert saver.close()
    assert troubles.empty()
    assert set(files_in(store.home)) == {path, Path(f"{path}.bak")}


def test_closing_says_when_the_game_is_not_on_disk(store, fault):
    fault.on = True
    saver = Autosaver(store, new_record(), print)
    saver.save()
    assert not saver.close()
    assert store.unfinished() == []


def test_a_home_that_is_a_file_is_only_trouble(store, home):
    home.write_text("in the way")
    troubles = Queue()
    saver = Autosaver(store, new_record(), troubles.put)
    saver.save()
    assert str(home) in troubles.get(timeout=PATIENCE)
    assert store.latest() is None
    home.unlink()
    assert troubles.get(timeout=PATIENCE) is None
    assert saver.close()


def test_a_rename_that_fails_for_a_moment_is_not_even_noticed(store, monkeypatch):
    replace, refusals, troubles = Path.replace, [PermissionError()] * 2, []

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    saver = Autosaver(store, new_record(), troubles.append)
    saver.save()
    settle(saver)
    assert (saver.close(), refusals, troubles) == (True, [], [])


@pytest.mark.parametrize("screen", [{"x": {1, 2}}, {"x": 2**64}, {"x": [0] * 250_001}])
def test_what_could_not_be_read_back_is_never_written(store, screen):
    record, troubles = new_record(), Queue()
    path = keep(store, record)
    saver = Autosaver(store, record, troubles.put)
    record.screen = screen
    saver.save()
    assert troubles.get(timeout=PATIENCE)
    assert not saver.close()
    assert store.read(path).screen == {}


def test_a_second_copy_of_a_running_game_forks(store):
    first = play(new_record(), 2)
    path = keep(store, first)
    saver = Autosaver(store, first, print)
    second = store.resume(path)
    assert second.parent == first.id != second.id
    keep(store, won(play(second, 1)))
    won(first)
    saver.save()
    assert saver.close()
    assert tally(store, "jungle-brawl").won == 2


@pytest.mark.parametrize("first_leaves", [False, True])
def test_two_copies_that_resume_at_the_same_instant_lose_no_move(store, first_leaves):
    path = keep(store, play(new_record(), 2))
    first, second = play(store.resume(path), 1), play(store.resume(path), 2)
    saver = Autosaver(store, first, print)
    saver.save()
    if first_leaves:
        saver.close()
    keep(store, second)
    assert saver.close()
    assert sorted(each.summary.moves for each in store.unfinished()) == [3, 4]
    assert store.read(path_of(store, second)).parent == first.id


def test_processes_running_at_once_lose_no_move_setting_or_statistic(store):
    path = keep(store, play(new_record(), 2))
    code = f"""
record, settings = store.resume(Path({str(path)!r})), SettingsFile(store)
print("ready"); me = input()
keep(store, play(record, int(me)))
for n in range(15):
    keep(store, won(new_record(n)))
    settings.update(lambda s, n=n: s.with_game(f"{{me}}-{{n}}", level="hard"))
"""
    copies = [another_copy(code) for _ in range(2)]
    assert [copy.stdout.readline() for copy in copies] == ["ready\n"] * 2
    for number, copy in enumerate(copies, 1):
        print(number, file=copy.stdin, flush=True)
    for copy in copies:
        copy.communicate(timeout=PATIENCE)
        assert copy.returncode == 0
    assert sorted(each.summary.moves for each in store.unfinished()) == [3, 4]
    assert tally(store, "jungle-brawl").won == 30
    assert len(SettingsFile(store).current.games) == 30


@pytest.mark.parametrize("seed", range(4))
def test_a_killed_game_resumes_at_most_one_move_back(store, seed):
    copy = another_copy("""
record = new_record(levels=["normal"] * 5)
saver = Autosaver(store, record, print)
while len(record.match.log) < 60:
    print(len(play(record, 1).match.log))
    saver.save()
    while saver.busy:
        time.sleep(0.0005)
input()
""")
    rng = Random(seed)
    seen = [copy.stdout.readline() for _ in range(rng.randrange(2, 20))]
    time.sleep(rng.random() / 200)
    copy.kill()
    made = int([*seen, *copy.stdout][-1])
    copy.communicate()
    (listing,) = store.unfinished()
    resumed = store.resume(listing.path)
    assert made - 1 <= len(resumed.match.log) <= made
    assert keep(store, resumed) == listing.path  # Its lock died with it.
    assert set(files_in(store.home)) == {listing.path, Path(f"{listing.path}.bak")}
