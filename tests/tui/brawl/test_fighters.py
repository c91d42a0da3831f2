"""The fighters, their stages, the knockout, and the page on which a character is chosen."""

import pytest

from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from saves.decks import built_in_decks
from saves.game_data import campaign_for
from tests.tui.brawl.helpers import drawn, lines_of, match_of, running_brawl
from tests.tui.helpers import LARGE, SMALL, choose, click_target, text_of, until
from tui.drawing.canvas import Canvas
from tui.drawing.palette import THEMES
from tui.games.brawl import fighters
from tui.games.brawl.character_select.grid import Entry, FaceGrid, GridModel
from tui.games.brawl.character_select.page import CharacterSelectPage
from tui.games.brawl.character_select.profile import profile_of
from tui.games.brawl.fighters import appearance_of, fighter
from tui.games.brawl.ring import Contender, Ring
from tui.games.brawl.stages import BOSS_STAGES, STAGES, stage_for, stage_picture
from tui.games.brawl.zones.stage import Stage
from tui.play.destinations import ToTableSetup
from tui.screens.rules import RulesPage

CHARACTERS = [read_deck(deck.data) for deck in built_in_decks("brawl")]
BY_BUILD = {look.build: look for look in map(appearance_of, CHARACTERS)}
POSES = (
    fighters.READY,
    fighters.STRIKE,
    fighters.BLOCK,
    fighters.REEL,
    fighters.CHEER,
    fighters.DOWN,
)


def test_no_two_characters_have_one_head_and_no_two_builds_one_stance():
    assert len({appearance_of(character).head for character in CHARACTERS}) == len(CHARACTERS)
    figures = [
        fighter(fighters.STRANGER._replace(build=b), "cyan", p) for b in BY_BUILD for p in POSES
    ]
    assert len({str([list(map(bool, row)) for row in f.pixels]) for f in figures}) == 10 * len(
        POSES
    )
    upright = (f for f, pose in zip(figures, POSES * 10, strict=True) if pose != fighters.REEL)
    assert max(figure.width for figure in upright) == fighters.WIDEST


@pytest.mark.parametrize("size", [(36, 10), (80, 10), (199, 15), (240, 20)])
def test_every_stage_fills_its_room_and_each_round_has_another(size):
    for name in (*STAGES, *BOSS_STAGES):
        pixels = stage_picture(name, *size).pixels
        assert [len(row) for row in pixels] == [size[0]] * 2 * size[1]
        assert all(THEMES["jungle"].terminal_colour(pixel) for pixel in set().union(*pixels))
    for build in BY_BUILD:
        assert {stage_for(build, number) for number in range(1, 7)} == set(STAGES)


def test_the_knockout_goes_through_many_different_frames():
    contenders = Contender(BY_BUILD["ape"], "cyan"), Contender(BY_BUILD["monk"], "orange")
    frames = set()
    for step in range(17):
        canvas = Canvas(80, 10)
        Ring(canvas, canvas.area, "temple", contenders).draw_knockout(False, step / 16)
        frames.add(tuple(tuple(strip) for strip in canvas.strips(THEMES["jungle"])))
    assert len(frames) == 17


@pytest.mark.anyio
@pytest.mark.parametrize(("size", "reduced"), [(SMALL, False), (LARGE, False), (SMALL, True)])
async def test_a_knockout_moves_unless_motion_is_reduced_and_keys_work_meanwhile(size, reduced):
    match = match_of(moves=[(0, "hit 1"), (1, "stop")], training=True)
    async with running_brawl(match, size, reduced_motion=reduced) as brawl:
        await brawl.press("enter")
        stage = brawl.screen.query_one(Stage)
        assert stage.display
        assert (stage.animation_progress < 1) != reduced
        await until(brawl.pilot, lambda: "WON" in text_of(brawl.app))
        await brawl.press("question_mark")
        assert isinstance(brawl.app.screen, RulesPage)


def entries_of(rules):
    characters = (each for each in CHARACTERS if each.rules == rules)
    return [Entry(c.name, appearance_of(c), profile_of(c), c.about) for c in characters]


@pytest.mark.parametrize(
    ("rules", "size", "pictures"),
    [("standard", (80, 18), True), ("colours", (80, 18), False), ("colours", (120, 28), True)],
)
def test_the_grid_gives_each_characters_style_and_special(rules, size, pictures):
    entries = entries_of(rules)
    text = " ".join(lines_of(drawn(FaceGrid(), GridModel(entries, 0, "cyan"), size, pictures)))
    for entry in entries:
        assert all(words in text for words in (entry.name, *entry.profile[:2]))


def test_a_style_comes_from_the_cards():
    profiles = {character.name: profile_of(character)[:2] for character in CHARACTERS}
    assert profiles["Filch"] == ("Thief", "★ Pickpocket ×4")
    assert profiles["Morgan"] == ("Defender", "Block ×7")
    assert profiles["Pearl"][0] == "All-rounder"


def test_a_grid_of_many_decks_scrolls_to_the_cursor():
    entries = [entries_of("colours")[0]._replace(name=f"Deck {n}.") for n in range(50)]
    grid = FaceGrid()
    for cursor in (49, 20, 0):
        lines = lines_of(drawn(grid, GridModel(entries, cursor, "cyan"), (80, 18)))
        assert f"►Deck {cursor}." in "".join(lines)


async def click_label(pilot, label):
    menu = pilot.app.screen.menu
    await pilot.click(menu, offset=(5, [item.label for item in menu.items].index(label)))
    await pilot.pause()


@pytest.mark.anyio
@pytest.mark.parametrize("by_mouse", [False, True])
async def test_both_characters_are_chosen_from_the_grid(by_mouse):
    async with running_brawl(opening=lambda app: app.go(ToTableSetup(GAME.name))) as brawl:
        pilot, use = brawl.pilot, click_label if by_mouse else choose
        # The grids open on Filch and on "Any other", and have two and three columns.
        for row, keys, index in (("Your", ["down", "j", "left"], 4), ("Their", ["k", "up"], 0)):
            await use(pilot, f"{row} character")
            assert isinstance(brawl.app.screen, CharacterSelectPage)
            if by_mouse:
                await click_target(pilot, brawl.app.screen.query_one(FaceGrid), index)
            else:
                await pilot.press(*keys, "enter")
            await until(pilot, lambda: "Start the game" in text_of(brawl.app))
        if not by_mouse:  # Escape chooses nothing.
            await choose(pilot, "Their character", "enter", "right", "escape")
        await use(pilot, "Start the game")
        await until(pilot, lambda: brawl.app.session)
        assert [deck["name"] for deck in brawl.match.setup.decks] == ["Old Moss", "Bongo"]


def test_each_boss_has_a_head_a_body_and_a_stage_of_its_own():
    campaign = campaign_for(GAME.name)
    looks = {name: appearance_of(read_deck(deck)) for name, deck in campaign.decks.items()}
    assert len({look.head for look in looks.values()}) == len(looks)
    for boss in campaign.bosses:
        look = looks[boss.deck]
        assert look.build not in BY_BUILD
        assert stage_for(look.build, 1) == stage_for(look.build, 2) == boss.stage
        assert max(fighter(look, "cyan", pose).width for pose in POSES) <= fighters.WIDEST
    assert sorted(boss.stage for boss in campaign.bosses) == sorted(BOSS_STAGES)
