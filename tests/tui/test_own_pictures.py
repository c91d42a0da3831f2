"""A deck's own pictures, and the list of all a deck file's errors."""

import re
from pathlib import Path

import pytest

from engine import own_pictures
from engine.errors import DeckError
from engine.games.brawl import cards as brawl
from engine.games.brawl.deck import read_deck as read_brawl_deck
from engine.games.jungle_brawl.deck import read_deck as read_jungle_brawl_deck
from engine.games.manifest_jungle.deck import read_deck as read_manifest_jungle_deck
from engine.modes.deal_codes import fingerprint
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks, read_deck_file
from saves.store import Store, export
from tui.cli import main
from tui.drawing.sprites import drawn, sheet
from tui.games.brawl import art as brawl_art
from tui.games.brawl import fighters
from tui.games.jungle_brawl import art as jungle_brawl_art
from tui.games.manifest_jungle import art as manifest_jungle_art
from tui.games.manifest_jungle.figures import SMALL, figure_of
from tui.play.tables import new_record

DOC = (Path(__file__).parents[2] / "docs" / "decks.md").read_text("utf-8")
RHINO = re.findall(r"```toml\n(.*?)```", DOC, re.DOTALL)[-1]
KEY = sheet("key")


def with_picture(game, drawing, index=0, key="art"):
    deck = built_in_decks(game)[0].data
    cards = [*deck["cards"]]
    cards[index] = {**cards[index], key: "my picture"}
    return {**deck, "cards": cards, "pictures": {"My_Picture": drawing}}


def colours_in(sprite):
    return {colour for row in sprite.pixels for colour in row} - {""}


def errors_in(text, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(DeckError) as raised:
        read_deck_file(path)
    return [cause.removeprefix(f"{path}: ") for cause in raised.value.causes]


def test_the_letters_and_the_builds_are_those_that_are_drawn_and_documented():
    assert set(own_pictures.LETTERS) == set(KEY)
    assert set(brawl.BUILDS) == {name.partition("-")[0] for name in sheet("builds")}
    assert all(f"`{name}`" in DOC for name in (*KEY, *brawl.BUILDS))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_rhino_keeps_its_pictures_in_a_save(encoding, tmp_path):
    (file := tmp_path / "rhino.toml").write_bytes(RHINO.replace("\n", " \r\n  ").encode(encoding))
    deck = read_deck_file(file)[1]
    setup = Setup((Player("You"), Player("Them", BotSettings())), (deck.data, deck.data))
    export(new_record("brawl", setup, 1), tmp_path / "game.cjsave")
    file.unlink()
    rhino = Store().read(tmp_path / "game.cjsave").match.view(0).rules.characters[0]
    appearance = fighters.appearance_of(rhino)
    assert (appearance.build, appearance.skin) == ("wrestler", KEY["S"])
    assert fighters.head(appearance, "cyan").pixels[1][2] == KEY["p"]
    assert KEY["Y"] in colours_in(brawl_art.picture_of(rhino.specials[0]))
    for pose in ("ready", "strike", "block", "reel", "cheer", "down"):
        assert all(
            len(colour) > 1 for colour in colours_in(fighters.fighter(appearance, "cyan", pose))
        )


@pytest.mark.parametrize(
    ("game", "name", "read"),
    [
        ("jungle-brawl", "attacks", read_jungle_brawl_deck),
        ("manifest-jungle", "units", read_manifest_jungle_deck),
        ("brawl", "blows", read_brawl_deck),
    ],
)
def test_a_copy_of_any_built_in_picture_will_do_and_changes_no_card(game, name, read):
    for drawing in sheet(name).values():
        read(with_picture(game, drawing))
    own, usual = with_picture(game, "R"), built_in_decks(game)[0].data
    assert fingerprint(own) == fingerprint(usual)


def test_a_jungle_brawl_card_shows_its_picture_in_the_middle_of_the_bottom_edge():
    cards = read_jungle_brawl_deck(with_picture("jungle-brawl", "p1"))[1]
    picture, ink = (
        jungle_brawl_art.picture_of(cards[0], cards),
        jungle_brawl_art.ink_of(cards[0], cards),
    )
    assert (picture.width, picture.height) == (12, 10)
    assert picture.pixels[-1] == [*[""] * 5, KEY["p"], ink, *[""] * 5]


def test_a_unit_has_its_picture_on_its_card_and_on_a_map_of_any_size():
    data = with_picture("manifest-jungle", "pppp11\n" * 8, index=1)
    cards = read_manifest_jungle_deck(data)[1]
    for figure in (
        manifest_jungle_art.picture_of(cards[1], cards, "cyan"),
        figure_of(cards[1:2], "cyan", SMALL),
    ):
        assert colours_in(figure) == {KEY["p"], "cyan"}
    small = read_manifest_jungle_deck(
        with_picture("manifest-jungle", "lllll\n" * 6, 1, "small_art")
    )[1]
    assert figure_of(small[1:2], "cyan", SMALL).pixels == drawn("lllll\n" * 6).pixels


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        (
            ".SpS.",
            ".SxS.",
            "pictures: 'rhino' has 'x' in row 2, which is no colour in a fighter's head",
        ),
        (
            "33.11",
            "44.11",
            "pictures: 'horn' has '4' in row 5, which is no colour in a card's picture",
        ),
        (".SpS.", ".SpS", "pictures: 'rhino' has 11 pixels in row 2, and 12 in others"),
        (".SpS.", ".S S.", "pictures: 'rhino' has a space in row 2; use '.' for transparent"),
        (".SpS.", "<SpS.", "pictures: 'rhino' has '<' first in row 2, with no pixel on its left"),
        ('art = "rhino"', "", """pictures: nothing uses 'rhino'; add art = "rhino\""""),
        ('art = "rhino"', 'art = "rino"', "unknown art 'rino'; did you mean 'rhino'?"),
        (
            'art = "rhino"',
            "art = '''\nRR\nRR'''",
            "'art' takes a name; put the drawing under [pictures]",
        ),
        (
            "horn = '''",
            "horn = '''" + "..........\n" * 2,
            "pictures: 'horn' is 10 pixels wide and 9 high, but a card's picture is at most 10 by",
        ),
        ("horn = '''", "horn = '''" + "R" * 999, "pictures: 'horn' is longer than 1000 characters"),
        ('build = "wrestler"', 'skin = "grey"', "'skin' must be the letter of a colour, one of kK"),
    ],
)
def test_one_mistake_in_a_picture_gives_one_error(old, new, error, tmp_path):
    (found,) = errors_in(RHINO.replace(old, new, 1), tmp_path)
    assert found.startswith(error)


def test_check_lists_every_error_but_none_that_only_follows_from_another(tmp_path, capsys):
    (path := tmp_path / "mine.toml").write_text(
        'game = "jungle-brawl"\nname = Thorns\n'
        '[[cards]]\nname = "Nettle"\ncount = “20”\ndamgae = 1\n'
        '[[cards]]\nname = "Bounce"\ncount = 0\nheal = 99\n'
        '[[cards]]\nname = "Bounce"\n',
        "utf-8",
    )
    assert main(["decks", "check", str(path)]) == 1
    assert capsys.readouterr().err.replace(f"cardjungle: {path}: ", "").splitlines() == [
        'line 2 (name = Thorns): text needs quotes (") around it',
        'line 5 (count = “20”): curly quotes; use straight ones (")',
        "card 'Nettle': unknown key 'damgae'; did you mean 'damage'?",
        "card 'Bounce': 'count' must be a whole number from 1 to 200, not '0'",
        "card 'Bounce': 'heal' must be a whole number from 0 to 10, not '99'",
        "card 'Bounce': give it 'damage', 'heal' or 'special'",
        "card 'Bounce': another card has the same name",
    ]
    with pytest.raises(DeckError, match=r"line 2 .* \('cardjungle decks check' lists 6 more\)$"):
        read_deck_file(path)


@pytest.mark.parametrize(
    ("game", "cards", "words"),
    [
        (
            "brawl",
            '{type = "hit", amount = 2}',
            ["has no 'amount'", "1 card,", "no Base", "0 Freezes"],
        ),
        (
            "manifest-jungle",
            '{name = "A", type = "field", power = 9, steps = 9}',
            ["'power'", "'steps'", "'general'", "at least 37"],
        ),
    ],
)
def test_the_errors_of_the_cards_and_of_the_whole_deck_come_together(game, cards, words, tmp_path):
    errors = errors_in(f'game = "{game}"\nname = "Mine"\ncards = [{cards}]', tmp_path)
    assert all(word in error for word, error in zip(words, errors, strict=True))


@pytest.mark.parametrize(
    "slip",
    [
        "damage: 3",
        "damage 3",
        "damage = 1\ndamage = 2",
        "damage = 1\n// My best card.",
        "damage = 1\nart = 'a'\n[pictures]\na = 'R'\na = '''\nR\n'''",
    ],
)
def test_the_check_goes_on_past_a_slip(slip, tmp_path):
    cards = f'[[cards]]\nname = "A"\ncount = 30\n{slip}\n[[cards]]\nname = "B"\nheal = 99'
    first, second = errors_in(f'game = "jungle-brawl"\nname = "Mine"\n{cards}', tmp_path)
    assert (first[:5], second[:16]) == ("line ", "card 'B': 'heal'")


@pytest.mark.parametrize(
    ("old", "new"),
    [("[pictures]", "[pictures"), ("\n'''", "\n"), ('"brawl"', "brawl"), ('"brawl"', '"x"')],
)
def test_the_check_says_when_it_stops_early(old, new, tmp_path):
    assert "the check stops here" in errors_in(RHINO.replace(old, new, 1), tmp_path)[-1]


def test_a_picture_without_its_header_is_recognised(tmp_path):
    errors = errors_in(RHINO.replace("[pictures]", ""), tmp_path)
    assert sum("put it under a [pictures] line" in error for error in errors) == 2


def test_a_small_card_crops_blank_rows_first():
    blank, filled = ["", ""], ["", "red"]
    assert jungle_brawl_art._start_of_crop([blank] * 5 + [filled] * 5, 6) == 4
    assert jungle_brawl_art._start_of_crop([filled] * 7 + [blank] * 3, 6) == 1
    assert jungle_brawl_art._start_of_crop([filled] * 10, 6) == 2


def test_the_list_of_errors_has_a_limit(tmp_path):
    errors = errors_in('game = "brawl"\n' + "".join(f"k{n} = 1\n" for n in range(500)), tmp_path)
    assert errors[100:] == ["there are too many errors to look for more"]


@pytest.mark.parametrize("rows", ["  w  | www |wwwww", "  w| www|wwwww", "w    |www  |wwwww"])
def test_spaces_round_a_picture_give_one_error_that_names_them(rows, tmp_path):
    drawing = "horn = '''\n" + rows.replace("|", "\n") + "\n'''"
    (found,) = errors_in(re.sub("(?s)horn = '''.*?'''", drawing, RHINO), tmp_path)
    assert "'horn' has spaces in rows 1 and 2; use '.' for transparent" in found
