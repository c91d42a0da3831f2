"""A ledger's entries survive damage, merging, sync tools and a disk that refuses them."""

import shutil

import pytest

from saves import ledger
from saves.envelope import Envelope
from saves.errors import SaveError
from saves.ledger import Ledger

NUMBERS = Envelope("list of numbers", magic="numbers", version=1)


@pytest.fixture
def numbers(home):
    return lambda envelope=NUMBERS, **options: Ledger(home / "numbers", envelope, int, **options)


def flip_a_bit(path, at):
    raw = bytearray(path.read_bytes())
    raw[at] ^= 4
    path.write_bytes(raw)


def test_small_files_are_merged_and_none_that_a_sync_tool_brings_back_is_merged_twice(
    numbers, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(ledger, "_FEW", 5)
    one, reader = numbers(), numbers()
    for number in range(4):
        one.add([number])
    shutil.copytree(one.folder, tmp_path / "synced")
    assert len(reader.entries()) == 4
    one.add([4])
    assert len(list(one.folder.glob("*.ledger"))) == 1
    shutil.copytree(tmp_path / "synced", one.folder, dirs_exist_ok=True)
    one.entries()
    one.add([5])
    assert sorted(reader.entries()) == sorted(numbers().entries()) == list(range(6))


@pytest.mark.parametrize(
    "name", ["{} (conflicted copy).ledger", "{}.sync-conflict-1-A.ledger", "{}.ledger.conflict1"]
)
def test_a_conflict_copy_is_read(numbers, name):
    numbers().add([1])
    (path,) = numbers().folder.glob("*.ledger")
    path.rename(path.with_name(name.format(path.stem)))
    path.with_suffix(".ledger.bak").unlink()
    assert numbers().entries() == [1]


def test_any_flipped_bit_is_mended_from_the_second_copy(numbers):
    numbers().add([1, 2])
    (path,) = numbers().folder.glob("*.ledger")
    good = path.read_bytes()
    for at in range(len(good)):
        flip_a_bit(path, at)
        assert (numbers().entries(), path.read_bytes()) == ([1, 2], good)


def test_a_file_that_cannot_be_mended_is_named_and_left_alone(numbers):
    numbers().add([1])
    for path in numbers().folder.iterdir():
        path.write_bytes(b"junk")
    numbers(Envelope("list of numbers", magic="numbers", version=2)).add([2])
    numbers().add([3])
    reader = numbers()
    assert reader.entries() == [3]
    assert str(reader.folder) in reader.problem
    assert len(list(reader.folder.iterdir())) == 6


def test_a_cache_drops_a_file_with_any_flipped_bit(numbers):
    for at in range(40):
        numbers(is_cache=True).add([1])
        (path,) = numbers().folder.iterdir()
        flip_a_bit(path, at)
        reader = numbers(is_cache=True)
        assert (reader.entries(), reader.problem, path.exists()) == ([], None, False)


def test_what_the_disk_refuses_counts_at_once_and_is_written_later(numbers, fault):
    one, fault.on = numbers(), True
    one.add([1])
    for refused in (one.flush, lambda: one.add_or_fail(2)):
        with pytest.raises(SaveError, match=fault.cause):
            refused()
    assert (one.entries(), numbers().entries()) == ([1], [])
    fault.on = False
    one.flush()
    assert one.entries() == numbers().entries() == [1]


@pytest.mark.usefixtures("links")
def test_a_folder_on_a_disk_that_is_away_is_not_taken_for_an_empty_one(numbers, home, tmp_path):
    home.mkdir()
    (home / "numbers").symlink_to(tmp_path / "disk" / "numbers")
    reader = numbers()
    assert (reader.entries(), "not there" in reader.problem) == ([], True)
