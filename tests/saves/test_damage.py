"""Files that are damaged, foreign, newer or past a limit."""

import os
import pickle
from pathlib import Path

import msgpack
import pytest

from saves.autosave import Autosaver
from saves.errors import DamagedError, NewerError, SaveError
from saves.format import SAVE, unpack_record
from saves.settings import SETTINGS
from tests.saves.making import (
    files_in,
    keep,
    new_record,
    packed,
    play,
    rewrite,
    tally,
    unpacked,
    with_checksum,
    won,
)


def flipped(raw, bit):
    changed = bytearray(raw)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


DAMAGE = {
    "empty": (lambda raw: b"", "the file is empty"),
    "zeroed": (lambda raw: bytes(len(raw)), "only zeros"),
    "half-zeroed": (lambda raw: raw[:300].ljust(len(raw), b"\0"), "its end is missing"),
    "truncated": (lambda raw: raw[: len(raw) // 2], "its end is missing"),
    "stub": (lambda raw: raw[:9], "its end is missing"),
    "bit-flipped": (lambda raw: flipped(raw, 4000), "checksum does not match"),
    "text": (lambda raw: b"Dear diary,\n", "not a Card Jungle save"),
    "pickle": (lambda raw: pickle.dumps({"a": 1}), "not a Card Jungle save"),
    "other-msgpack": (lambda raw: msgpack.packb({"magic": "x"}), "not a Card Jungle save"),
    "settings": (lambda raw: SETTINGS.pack({}), "not a Card Jungle save"),
}


@pytest.fixture
def path(store):
    """A game saved after its fourth move and again after its fifth."""
    record = play(new_record(), 4)
    keep(store, record)
    return keep(store, play(record, 1))


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_refused_listed_and_played_on_from_its_copy(store, path, kind):
    damage, cause = DAMAGE[kind]
    path.write_bytes(damage(path.read_bytes()))
    before = files_in(store.home)
    with pytest.raises(DamagedError, match=cause) as refusal:
        store.resume(path)
    assert str(path) in str(refusal.value)
    assert store.latest().problem == str(refusal.value)
    assert store.previous_copy(path).summary.moves == 4

    restored = store.restore(path)
    keep(store, play(restored, 2))
    assert (restored.kind, restored.summary().helped) == ("play", False)
    assert [each.summary and each.summary.moves for each in store.unfinished()] == [6, None]
    assert before.items() <= files_in(store.home).items()


def test_every_flipped_bit_and_every_truncation_is_noticed_as_damage(path):
    raw = path.read_bytes()
    for bit in range(8 * len(raw)):
        with pytest.raises(DamagedError):
            unpack_record(flipped(raw, bit))
    for length in range(len(raw)):
        with pytest.raises(DamagedError):
            unpack_record(raw[:length])


def test_a_restored_game_counts_once_and_is_not_offered_again(store, path):
    path.write_bytes(b"")
    keep(store, won(store.restore(path)))
    assert store.latest() is None
    keep(store, won(store.restore(path)))
    assert tally(store, "jungle-brawl").won == 1


def test_named_and_finished_games_have_a_good_copy_too(store):
    record = play(new_record(), 3)
    named, finished = store.snapshot(record, "Kept"), keep(store, won(record))
    named.write_bytes(b"")
    finished.write_bytes(b"")
    assert tally(store, "jungle-brawl").played == 0
    assert len(store.restore(named).match.log) == 3
    for _ in range(2):
        assert store.restore(finished).match.outcome
        assert tally(store, "jungle-brawl").won == 1


def test_a_damaged_copy_is_not_offered(store, path):
    path.write_bytes(b"")
    Path(f"{path}.bak").write_bytes(b"junk")
    assert store.previous_copy(path) is None
    with pytest.raises(DamagedError, match=r"\.bak"):
        store.restore(path)


def test_a_bad_file_is_never_copied_over_a_good_one(store, path):
    record = store.resume(path)
    saver = Autosaver(store, record, print)
    path.write_bytes(b"damaged during play")
    play(record, 1)
    saver.save()
    assert saver.close()
    assert store.read(path).match.log == record.match.log
    assert store.previous_copy(path) is not None


def test_a_damaged_file_can_be_deleted_but_not_renamed(store, path):
    path.write_bytes(b"junk")
    with pytest.raises(DamagedError):
        store.rename(path, "x")
    assert path.read_bytes() == b"junk"
    store.delete(path)
    assert store.unfinished() == []


@pytest.mark.parametrize(
    "newer", [{"format": SAVE.version + 1, "summary": "anew"}, {"game": "chess"}]
)
def test_a_newer_file_asks_for_an_upgrade_and_is_left_alone(store, path, newer):
    rewrite(path, **newer)
    before = files_in(store.home)
    for act in (store.read, store.resume, lambda path: store.rename(path, "x")):
        with pytest.raises(NewerError, match="upgrade Card Jungle"):
            act(path)
    assert "upgrade" in store.latest().problem
    assert store.previous_copy(path) is None
    assert files_in(store.home) == before


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"screen": {"x": "x" * 2**21}}, "larger than the limit of 2 MB"),
        ({"screen": {"x": nested(16)}}, "nested deeper than the limit of 16"),
        ({"screen": {"x": [0] * 250_001}}, "more values than the limit of 250,000"),
        ({"screen": {"x": [[[]] * 1000] * 1000}}, "more values than the limit of 250,000"),
        ({"log": [[0, 0, "resolve", False]] * 5001}, "more moves than Jungle Brawl's limit"),
        ({"log": [[0, 1, "resolve", False]]}, "move 1 cannot be made: It is not your turn"),
        ({"log": [[0, 0, "juggle", False]]}, "move 1 cannot be made: 'juggle' is not a move"),
        ({"log": ["resolve"]}, r"'log\[0\]': expected `array`, got `str`"),
        ({"seed": "one"}, "'seed': expected `int`, got `str`"),
    ],
)
def test_a_file_past_a_limit_or_against_the_rules_is_refused(store, path, entries, cause):
    rewrite(path, **entries)
    with pytest.raises(DamagedError, match=cause):
        store.read(path)


def test_nesting_that_would_overflow_the_stack_is_refused(path):
    raw = packed(unpacked(path) | {"screen": "here"})
    with pytest.raises(DamagedError, match="nested deeper"):
        unpack_record(with_checksum(raw[:-4].replace(b"\xa4here", b"\x91" * 100_000 + b"\x90")))


def test_an_id_is_never_a_path(store, path):
    rewrite(path, summary=unpacked(path)["summary"] | {"id": "../../../outside"})
    with pytest.raises(DamagedError, match=r"'summary\.id': expected `str` matching"):
        store.read(path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "no such file"), ("", "it is a folder"), ("a\0b", "not a valid file name")],
)
def test_what_is_not_a_file_is_refused(store, tmp_path, name, cause):
    with pytest.raises(SaveError, match=cause):
        store.resume(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(store, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(SaveError, match="a pipe"):
        store.read(tmp_path / "pipe")
