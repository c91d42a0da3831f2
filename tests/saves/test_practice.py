import shutil
from pathlib import Path

import pytest

from engine.modes.practice import PracticeHistory, after_a_try
from saves.envelope import Envelope
from saves.errors import NewerError, SaveError
from saves.practice import PRACTICE, PracticeFile
from saves.store import Store

DAY = 24 * 60 * 60
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "practice-1.msgpack"


def test_a_missed_position_comes_back_at_growing_intervals_until_it_is_learnt():
    standing, now, waits = after_a_try(None, False, 0), 0, []
    while standing.due is not None:
        waits.append(standing.due - now)
        now = standing.due
        standing = after_a_try(standing, True, now)
    assert [round(wait / DAY) for wait in waits] == [0, 1, 3, 7, 21]


def test_a_miss_starts_it_again_and_an_early_success_changes_nothing():
    standing = PracticeHistory(3, 10 * DAY)
    assert after_a_try(standing, True, DAY) == standing
    assert after_a_try(standing, False, DAY) == PracticeHistory(0, DAY + 600)


def test_one_that_is_right_at_once_does_not_come_back():
    assert after_a_try(None, True, 0).due is None


def test_two_running_copies_lose_nothing():
    first, second = PracticeFile(Store()), PracticeFile(Store())
    first.record_try("a", False, 0)
    second.record_try("b", True, 0)
    assert first.read() == {"a": PracticeHistory(0, 600), "b": PracticeHistory(1, None)}


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"\0" * 9)])
def test_the_previous_copy_stands_in_for_a_lost_or_damaged_file(harm):
    file = PracticeFile(Store())
    for key in "ab":
        file.record_try(key, False, 0)
    harm(file.path)
    assert set(file.read()) == {"a"}
    file.record_try("c", False, 0)
    assert set(file.read()) == {"a", "c"}


def test_with_both_copies_damaged_it_says_so_and_keeps_them_when_it_starts_afresh():
    file = PracticeFile(Store())
    file.record_try("a", False, 0)
    for path in file.path.parent.glob("practice.msgpack*"):
        path.write_bytes(b"broken")
    with pytest.raises(SaveError, match="not a Card Jungle practice file"):
        file.read()
    file.record_try("b", False, 0)
    assert set(file.read()) == {"b"}
    assert len(list(file.path.parent.glob("*.damaged"))) == 2


def test_a_newer_file_is_left_alone():
    file = PracticeFile(Store())
    file.record_try("a", False, 0)
    newer = Envelope(PRACTICE.noun, PRACTICE.magic, PRACTICE.version + 1).pack({})
    file.path.write_bytes(newer)
    with pytest.raises(NewerError):
        file.record_try("b", False, 0)
    assert file.path.read_bytes() == newer


def test_a_file_of_format_1_opens_whole():
    file = PracticeFile(Store())
    file.path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FORMAT_1, file.path)
    assert file.read() == {
        "0123456789abcdef/41": PracticeHistory(0, 1600),
        "brawl/7/30": PracticeHistory(1, None),
    }
