"""Whatever a file holds, only our own errors come out of its reader."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.catalog import GAMES, game_named
from engine.errors import DeckError
from engine.setup import BotSettings
from saves.deck_text import parse_toml
from saves.decks import built_in_decks, built_in_texts, read_deck_file
from saves.errors import SaveError
from saves.format import SAVE, contents_of, unpack_record, unpack_summary
from saves.record import Record
from saves.settings import Settings, SettingsFile
from tests.conformance.suite import kit_for, random_match
from tests.saves.making import new_record, packed, play, unpacked, with_checksum

ROUNDS = 400
ODD_VALUES = [
    *(None, True, 0, 1, -1, 7, 2**63, -(2**63), 0.5, 1e300, float("nan"), float("inf")),
    *("", "x", "9" * 400, "\x1b[2J", "../x", "resign", b"\xff", msgpack.ExtType(1, b"x")),
    *([], [[]], [None], [0] * 6, {}, {1: 2}, {"name": {}}, {b"x": []}),
]
ODD_TEXT = [*"\"'[]{}=.,#\\\n\r\0 “é0-", '"""', "'''", "[[cards]]", "1979-05-27", "nan", "\\ud800"]


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def bent(data, rng):
    """Return a copy in which one value is replaced, swapped for another of its own, or missing."""
    data = deepcopy(data)
    # Each top-level entry is chosen equally often, however large it is.
    key = rng.choice([key for key in data if key not in ("magic", "checksum")])
    inner = list(places_in(data[key])) if isinstance(data[key], dict | list) else []
    (holder, key), (other, its_key) = rng.choices([(data, key), *inner], k=2)
    if (way := rng.random()) < 0.15:
        del holder[key]
    else:
        holder[key] = deepcopy(other[its_key] if way < 0.3 else rng.choice(ODD_VALUES))
    return data


def spliced(whole, pieces, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(whole))
        whole = whole[:at] + rng.choice(pieces) + whole[at + rng.randrange(3) :]
    return whole


def mangled(contents, rng):
    """Return a file that is corrupt in its structure or its bytes, but has a valid checksum."""
    if rng.random() < 0.8:
        return packed(bent(contents, rng))
    return with_checksum(spliced(packed(contents)[:-4], [rng.randbytes(1)], rng))


def saves_of(game):
    if game == "jungle-brawl":
        record = play(new_record(), 4)
        record.change_bot(1, BotSettings("hard"))
        return record
    return Record.new(random_match(game, next(iter(kit_for(game).tables())), seed=1, moves=6))


@pytest.mark.parametrize("game", GAMES)
def test_fuzzed_saves_are_refused_or_can_be_played_on_and_saved(game):
    contents, rng = msgpack.unpackb(SAVE.pack(contents_of(saves_of(game)))), Random(1)
    opened = 0
    for _ in range(ROUNDS):
        raw = mangled(contents, rng)
        with suppress(SaveError):
            unpack_summary(raw)
        try:
            record = unpack_record(raw)
        except SaveError:
            continue
        opened += 1
        unpack_record(SAVE.pack(contents_of(play(record, 2))))
    assert 0 < opened < ROUNDS / 2


def test_fuzzed_settings_fall_back_or_can_be_changed(store):
    file, rng, notices = SettingsFile(store), Random(2), 0
    file.update(lambda s: s.with_game("brawl", custom=BotSettings(), remembered={"a": [1]}))
    contents, written = unpacked(file.path), file.current
    for number in range(ROUNDS):
        file.path.write_bytes(mangled(contents, rng))
        file = SettingsFile(store)
        if file.notice:
            notices += 1
            assert file.current == (Settings() if "upgrade" in file.notice else written)
        if number % 10 == 0:
            assert file.update(lambda s: s.with_game("x", level="easy")).game("x").level == "easy"
            written = written if file.notice else file.current
    assert ROUNDS / 2 < notices < ROUNDS


@pytest.mark.parametrize("game", GAMES)
def test_fuzzed_deck_files_are_read_or_refused(game, tmp_path):
    path, rng, refused = tmp_path / "deck.toml", Random(3), 0
    for _ in range(ROUNDS):
        text = spliced(rng.choice(built_in_texts(game)), ODD_TEXT, rng)
        path.write_text(text, rng.choice(["utf-8", "utf-8", "utf-16"]))
        try:
            read_deck_file(path)
        except DeckError as error:
            refused += 1
            assert str(error).startswith(str(path))
    assert ROUNDS / 2 < refused < ROUNDS


@pytest.mark.parametrize("game", GAMES)
def test_fuzzed_deck_data_are_read_or_refused(game):
    rng, refused = Random(4), 0
    for _ in range(ROUNDS):
        try:
            game_named(game).check_deck(bent(rng.choice(built_in_decks(game)).data, rng))
        except DeckError:
            refused += 1
    assert ROUNDS / 4 < refused < ROUNDS


@given(st.binary() | st.lists(st.sampled_from(ODD_TEXT)).map("".join).map(str.encode))
def test_any_bytes_at_all_are_no_save_and_at_worst_no_deck(raw):
    with pytest.raises(SaveError):
        unpack_record(raw)
    with suppress(DeckError):
        assert isinstance(parse_toml(raw), dict)
