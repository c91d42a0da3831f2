import codecs
import re
import tomllib
import unicodedata

import pytest

from engine.catalog import GAMES, game_named
from engine.errors import DeckError
from engine.fields import Fields
from engine.games.jungle_brawl.deck import read_deck
from engine.text import fold
from saves.deck_text import parse_toml
from saves.decks import built_in_decks, built_in_texts, find_deck, own_decks, read_deck_file
from tests.saves.making import AWKWARD_NAMES, keep, new_record, play

GAME = "jungle-brawl"
CLEAN = """game = "jungle-brawl"
name = "Café"  # Keep "Case" here.

[[cards]]
name = "Épée"
count = 12
damage = 2

[[cards]]
name = "火球 #1"
count = 10
damage = 3

[[cards]]
name = "Зеркало"
count = 4
special = "reflect"
"""
CARDS = [("Épée", 12, 2, ""), ("火球 #1", 10, 3, ""), ("Зеркало", 4, 0, "reflect")]


@pytest.fixture
def saved(tmp_path):
    def save(content, path=tmp_path / "my deck.toml"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def once(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


FORGIVEN = {
    "clean": CLEAN,
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16 le": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    "keys in capitals": re.sub(r"(?m)^\w+ =", lambda key: key[0].upper(), CLEAN),
    "one header in capitals": once('[[cards]]\nname = "火', '[[Cards]]\nname = "火'),
    "one header quoted": once('[[cards]]\nname = "火', '[[ " Cards " ]] # x\nname = "火'),
    "spaces in a key": once("count =", '" Count  " ='),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u3000"),
    "zero-width space": once("count", "co\u200bunt"),
    "indented": CLEAN.replace("\n", " \n\t"),
    "type in capitals": once('"reflect"', '" REFLECT "'),
    "type in full-width letters": once('"reflect"', '"ｒｅｆｌｅｃｔ"'),
    "game by its title": once("jungle-brawl", "Jungle Brawl"),
    "number in quotes": once("12", '" 12"'),
    "whole decimal": once("12", "12.0"),
    "leading zero": once("= 4", "= 04"),
}


@pytest.mark.parametrize("form", FORGIVEN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, form):
    game, deck = read_deck_file(saved(FORGIVEN[form]))
    assert (game, deck.name, deck.size) == (GAME, "Café", 26)
    assert [(c.name, c.count, c.damage, c.special) for c in read_deck(deck.data)[1]] == CARDS


def test_tidying_never_reaches_into_strings():
    text = (
        'A = """X\n[[Cards]]\nB c = 01"""\n'
        "B = 'It\u00a0\"Is\" # 007'\n"
        'C = "\\"Q\\" “R” [[[[[[[[[[[[[[["\n'
        'D = [\n["Up"]\n]\n'
    )
    assert parse_toml(text.encode()) == {k.lower(): v for k, v in tomllib.loads(text).items()}


def test_keys_may_hold_spaces_and_flags_capitals():
    data = parse_toml(b"Extra Steps = 2\nEffect = { Out Of Turn = True }")
    fields = Fields(data, ("extra_steps", "effect"))
    assert fields.number("extra_steps", 0, 9) == 2
    assert fields.table("effect", ("out-of-turn",)).flag("out-of-turn")


def meaning(value):
    if isinstance(value, dict):
        return {fold(key): meaning(item) for key, item in value.items()}
    return [meaning(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_deck_reads_the_same_after_a_trip_through_windows(saved, game):
    for text, deck in zip(built_in_texts(game), built_in_decks(game), strict=True):
        shouted = re.sub(r"(?m)^([\w-]+ =|\[.*\]$)", lambda key: key[0].upper(), text)
        named, read = read_deck_file(saved(shouted.replace("\n", "\r\n").encode("utf-16")))
        assert (named, read.name, read.size, read.rules) == (game, deck.name, deck.size, deck.rules)
        assert meaning(read.data) == meaning(deck.data)


REFUSED = [
    (CLEAN.encode("cp1252", "replace"), "line 2: its encoding is not UTF-8; save it as"),
    (CLEAN.encode("utf-16")[:-1], "line 17: its encoding is not UTF-16"),
    (b"{\\rtf1\\ansi game", "line 1 ({\\rtf1\\ansi game): not valid TOML"),
    (b"PK\3\4\xff", "line 1: its encoding is not UTF-8; save it as plain text"),
    (codecs.BOM_UTF8 + b"\n\n\xe9", "line 3: its encoding is not UTF-8"),
    ("\n# Nothing yet.\n", "the file is empty"),
    (once('"Épée"', "“Épée”"), "line 5 (name = “Épée”): curly quotes"),
    (once('"Épée"', '"Épée”'), 'line 5 (name = "Épée”): curly quotes'),
    (once('"Épée"', '"Épée'), 'line 5 (name = "Épée): a quote is not closed'),
    (once('"Épée"', "'Épée"), "line 5 (name = 'Épée): a quote is not closed"),
    (once('"reflect"', "reflect"), "line 17 (special = reflect): text needs quotes"),
    (once('"reflect"', "Teleport"), "line 17 (special = Teleport): text needs quotes"),
    (once('"Épée"', '"""Épée'), 'line 5 (name = """Épée): a quote is not closed'),
    (once('"Épée"', "Lion's Paw"), "line 5 (name = Lion's Paw): text needs quotes"),
    (once("count = 12", "count: 12"), "line 6 (count: 12): expected 'key = value'; try count = 12"),
    (once("count = 12", "count ="), "line 6 (count =): the value is missing"),
    (once("damage = 2", "Count = 2"), "line 7 (Count = 2): this key is given twice"),
    (CLEAN.replace("[[cards]]", "[cards]"), "line 9 ([cards]): this table is given twice"),
    (once("damage = 2", "damgae = 2"), "card 'Épée': unknown key 'damgae'; did you mean 'damage'?"),
    (once('"reflect"', '"reflcet"'), "card 'Зеркало': unknown special 'reflcet'; did you mean"),
    (once("12", '"a dozen"'), "card 'Épée': 'count' must be a whole number"),
    (once("12", "1"), "15 cards, but a deck holds 24 to 200"),
    (once("12", "9" * 5000), "thousands of digits"),
    (once("jungle-brawl", "jungle-brwal"), "did you mean 'jungle-brawl'?"),
    (once('game = "jungle-brawl"', ""), "'game' is missing"),
    (once("damage", '"' + "\u0301\u0316" * 30_000 + '"'), "card 'Épée': unknown key"),
    (CLEAN + "#" * 2**17, "larger than the limit of 128 KB"),
    (once("12", "[" * 50_000), "line 6: nested deeper than the limit of 12"),
    ("a." * 50_000 + "a = 1", "line 1: nested deeper than the limit of 12"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_anything_else_gets_one_line_with_the_file_the_place_and_the_cause(saved, content, cause):
    path = saved(content)
    with pytest.raises(DeckError) as refusal:
        read_deck_file(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert cause in str(refusal.value)
    assert str(refusal.value).isprintable()


def test_a_fifth_base_is_refused_under_standard_rules(saved):
    text = next(text for text in built_in_texts("brawl") if '"standard"' in text)
    with pytest.raises(DeckError, match="5 Bases, but the limit under Standard rules is 4"):
        read_deck_file(saved(re.sub(r'("base"\ncount = )\d', r"\g<1>5", text)))


def test_a_deck_must_be_for_the_game_being_played(saved):
    with pytest.raises(DeckError, match="it is a deck for jungle-brawl, not brawl"):
        find_deck("brawl", str(saved(CLEAN)))
    assert find_deck(GAME, str(saved(once('game = "jungle-brawl"', "")))).name == "Café"


def test_a_decks_path_may_be_given_as_a_terminal_drops_it(saved):
    path = saved(CLEAN)
    assert find_deck(GAME, f"'{path}' ").name == find_deck(GAME, path.as_uri()).name == "Café"


def test_own_decks_are_found_by_name_and_bad_ones_reported(store, saved):
    assert own_decks(store, GAME) == ([], [])
    folder = store.home / "decks"
    saved(CLEAN, folder / "a.TOML")
    saved(built_in_texts(GAME)[0], folder / "tweaked.toml.txt")
    saved(once("12", "0"), folder / "bad.toml")
    saved('game = "brawl"', folder / "another game.toml")
    saved("no deck", folder / "notes.txt")
    decks, problems = own_decks(store, GAME)
    assert [deck.name for deck in decks] == ["Café", "Classic (tweaked)"]
    assert [problem.partition(": card")[0] for problem in problems] == [str(folder / "bad.toml")]
    assert find_deck(GAME, "CAFÉ") == find_deck(GAME, "a") == decks[0]
    assert find_deck(GAME, "classic (tweaked)") == decks[1]
    assert find_deck(GAME, "classic") == built_in_decks(GAME)[0]
    with pytest.raises(DeckError, match="'count' must be"):
        find_deck(GAME, "bad")


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("clasic", "neither a deck nor a file; did you mean 'Classic'"),
        ("x" * 5000, "neither a deck nor a file"),
        ("", "neither a deck nor a file"),
        ("gone.toml", "gone.toml: no such file"),
    ],
    ids=["misspelt", "long", "empty", "missing"],
)
def test_an_unknown_deck_is_refused(wanted, cause):
    with pytest.raises(DeckError, match=cause):
        find_deck(GAME, wanted)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_stored_game_opens_after_its_deck_file_is_gone(store, saved, name):
    file = saved(once('"Épée"', f"'{name}'"))
    record = play(new_record(deck=find_deck(GAME, str(file))))
    path = keep(store, record)
    file.unlink()
    match = store.read(path).match
    assert match.view(0).cards[0].name == name
    assert match.events(None) == record.match.events(None)
    assert game_named(GAME).check_deck(match.setup.decks[0]).size == 26


def test_a_deck_that_needs_a_map_of_more_than_49_spaces_is_refused(saved):
    extra = '\n[[cards]]\nname = "Horde"\ntype = "field"\npower = 1\ncount = 30\n'
    with pytest.raises(DeckError, match="but the limit is 49 spaces"):
        read_deck_file(saved(built_in_texts("manifest-jungle")[0] + extra))


@pytest.mark.parametrize("header", ["", "[pictures]", "[[cards]]"])
def test_a_repeated_key_suggests_a_missing_header_only_in_a_list(header):
    with pytest.raises(DeckError, match="given twice") as raised:
        parse_toml(f'{header}\nname = "A"\nname = "B"'.encode())
    assert ("line missing" in str(raised.value)) == (header == "[[cards]]")
