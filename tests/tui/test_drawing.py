from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.color import ColorSystem
from textual.color import Color
from textual.geometry import Region

from engine.errors import DeckError
from engine.games.brawl import cards as brawl
from engine.games.brawl.deck import read_deck as read_brawl_deck
from engine.games.jungle_brawl import cards as jungle_brawl
from engine.games.jungle_brawl.deck import read_deck as read_jungle_brawl_deck
from engine.text import printable
from saves.decks import built_in_decks
from tui.drawing import faces
from tui.drawing.ascii import to_ascii
from tui.drawing.canvas import Canvas
from tui.drawing.cells import truncate, width_of, wrap, wrap_spans
from tui.drawing.palette import THEMES, palette_for
from tui.drawing.sprites import Sprite, paint, sheet, sprite
from tui.games.brawl.fighters import appearance_of
from tui.games.jungle_brawl.art import picture_of

texts = st.text("ab []/é\u0301森林🐒\x1b", max_size=30).map(printable)
places = st.integers(-5, 15)
INKS = (
    "text",
    "muted",
    "accent",
    "red",
    "orange",
    "yellow",
    "green",
    "cyan",
    "blue",
    "purple",
    "pink",
)


@given(st.lists(st.tuples(places, texts), max_size=6), places, places)
def test_a_row_keeps_its_width_whatever_is_drawn_on_it(writes, left, width):
    canvas = Canvas(10, 2)
    for x, text in writes:
        canvas.text(x, 0, text)
    canvas.box(Region(left, 0, width, 2), title="森林")
    assert [cell_len(strip.text) for strip in canvas.strips(THEMES["jungle"])] == [10, 10]


@given(texts, st.integers(2, 12))
def test_cutting_and_wrapping_stay_within_the_width(text, width):
    assert width_of(truncate(text, width)) <= width
    lines = wrap(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_full_stop_in_another_ink_is_not_left_alone_on_a_line():
    lines = wrap_spans([("2 at ", ""), ("You", "cyan"), (".", "")], 8)
    assert ["".join(text for text, _ in line).strip() for line in lines] == ["2 at", "You."]


def test_text_cut_short_says_so():
    assert truncate("森林森林", 6) == "森林…"
    assert wrap("one two three four", 8, lines=1) == ["one two…"]


@given(texts)
def test_ascii_keeps_every_column(text):
    assert to_ascii(text).isascii()
    assert len(to_ascii(text)) == width_of(text)


@given(texts, st.sampled_from([("W",), ("A", "N")]))
def test_ascii_that_keeps_some_letters_also_keeps_every_column(text, kept):
    assert width_of(to_ascii(text, kept)) == width_of(text)


def test_ascii_keeps_heavy_and_light_frames_apart():
    assert to_ascii("╭─╮┏━┓ é█░") == "+-++=+ e#."


def luminance(colour):
    parts = [c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
def test_every_ink_is_readable_in_every_theme(theme, system):
    for ink in INKS:
        style = palette_for(theme, False, system is ColorSystem.EIGHT_BIT).style(ink, "surface")
        pair = (Color.from_rich_color(c.downgrade(system)) for c in (style.color, style.bgcolor))
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) > 3.5, ink


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("paper", ["background", "surface", "panel"])
def test_with_16_colours_no_ink_vanishes_into_its_paper(theme, paper):
    for ink in (*INKS, "line"):
        style = palette_for(theme, few_colours=True).style(ink, paper)
        colours = {c.downgrade(ColorSystem.STANDARD).number for c in (style.color, style.bgcolor)}
        assert len(colours) == 2, ink


def pixels_of(canvas):
    """Return the canvas as rows of pixel colours, two rows for each row of cells."""
    rows = []
    for strip in canvas.strips(THEMES["jungle"]):
        cells = [(glyph, style) for text, style, _ in strip for glyph in text]
        rows.append([(style.color if g == "▀" else style.bgcolor).name for g, style in cells])
        rows.append([style.bgcolor.name for _, style in cells])
    return rows


dots = st.lists(st.sampled_from(["", "#ff0000", "#00ff00"]), min_size=3, max_size=3)
stamps = st.tuples(st.lists(dots, min_size=1, max_size=5).map(Sprite), places, places)


@given(st.lists(stamps, max_size=5))
def test_sprites_land_pixel_for_pixel_at_any_half_row_and_are_clipped(layers):
    canvas, expected = Canvas(8, 4, "#000000"), [["#000000"] * 8 for _ in range(8)]
    for picture, x, y in layers:
        canvas.sprite(x, y / 2, picture)
    paint(expected, layers)
    assert pixels_of(canvas) == expected


def test_without_pictures_decoration_draws_nothing():
    canvas = Canvas(8, 4, pictures=False)
    canvas.sprite(0, 0, sprite("scenery", "stone"))
    canvas.paint_over(canvas.area, "red")
    canvas.shade(canvas.area)
    assert canvas.rows() == Canvas(8, 4).rows()


SHEETS = [file.name.removesuffix(".toml") for file in (files("tui.drawing") / "art").iterdir()]


@pytest.mark.parametrize("name", sorted(set(SHEETS) - {"key"}))
def test_every_drawing_is_a_rectangle_of_known_letters(name):
    for drawing in sheet(name).values():
        assert len(set(map(len, drawing.split()))) == 1, drawing
        assert set(drawing) <= {*sheet("key"), *".123456789<>_@\n"}, drawing


def test_every_picture_that_a_deck_may_choose_is_drawn():
    assert set(jungle_brawl.PICTURES) == set(sheet("attacks"))
    assert set(brawl.PICTURES) == set(sheet("blows"))
    assert set(brawl.FIGHTERS) <= set(sheet("fighters"))


@pytest.mark.parametrize("animal", sheet("animals"))
def test_each_mood_has_a_face_of_its_own(animal):
    moods = faces.CALM, faces.FIERCE, faces.WORRIED, faces.HURT, faces.HAPPY, faces.OUT
    assert len({str(faces.in_mood(sprite("animals", animal), m).pixels) for m in moods}) == 6


@pytest.mark.parametrize("theme", THEMES)
def test_with_256_colours_the_backgrounds_stay_apart(theme):
    palette = palette_for(theme, few_colours=False, only_256=True)
    backgrounds = (palette.style("", paper).bgcolor for paper in ("background", "surface", "panel"))
    assert len({colour.downgrade(ColorSystem.EIGHT_BIT).number for colour in backgrounds}) == 3


def test_a_deck_chooses_its_pictures_with_art_and_hears_of_a_misspelt_one():
    def with_art(game, picture, **own):
        deck = built_in_decks(game)[0].data
        return {**deck, **own, "cards": [{**deck["cards"][0], "art": picture}, *deck["cards"][1:]]}

    card = read_jungle_brawl_deck(with_art("jungle-brawl", "Coconut"))[1][0]
    assert picture_of(card, [card]) is sprite("attacks", "coconut")
    character = read_brawl_deck(with_art("brawl", "wall", art="hood"))
    assert (character.cards[0].art, appearance_of(character).head) == ("wall", "hood")
    with pytest.raises(DeckError, match=r"unknown art 'cocanut'.*coconut"):
        read_jungle_brawl_deck(with_art("jungle-brawl", "cocanut"))
