"""What Brawl's table says, from fixed decks, scripted moves and a clock that stands still."""

import re

import pytest

from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.match import Command, Match
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from tests.tui.brawl.helpers import (
    ASLEEP,
    DECKS,
    match_of,
    running_brawl,
    setup_picture_text,
)
from tests.tui.helpers import text_of, until
from tui.games.brawl.tutorial import COLOURS_TUTORIAL, TUTORIAL
from tui.play.destinations import (
    ToReplay,
)
from tui.play.table_choices import TableChoices

SCRIPT = [(number % 2, step.move) for number, step in enumerate(TUTORIAL.script)]


def colours_fight():
    """Return a Colours match in which each seat has made six moves, and the player a discard."""
    match = match_of("colours", seed=1)
    for number in range(12):
        match.submit(Command(number % 2, match.moves(number % 2)[0]), 700 * number)
    match.submit(Command(0, match.parse("discard")), 9000)
    return match


def colours_lesson(steps):
    match = Match(GAME, COLOURS_TUTORIAL.setup, COLOURS_TUTORIAL.seed)
    for number, step in enumerate(COLOURS_TUTORIAL.script[:steps]):
        match.submit(Command(number % 2, match.parse(step.move)))
    return match


def modified_bases():
    """Return the Colours tutorial once a Reverse and a Null are down and the player has a Press."""
    return colours_lesson(24)


@pytest.mark.anyio
async def test_the_table_alone_shows_a_finished_game_with_the_hidden_card():
    match = match_of(moves=SCRIPT, wins=1)
    async with running_brawl(match) as brawl:
        brawl.app.go(ToReplay(brawl.app.session.record))
        await until(brawl.pilot, lambda: "REPLAY" in text_of(brawl.app))
        await brawl.pilot.press("right", "right", "right", "right")
        text = text_of(brawl.app)
        assert all(word in text for word in ("BLOCK", "BASE", "top card", "0:02", "lane 2"))
        assert "[" not in text.replace("[ + ]", "")


@pytest.mark.anyio
@pytest.mark.parametrize("name", ["[/", "[b]x", "猿" * 60, "x" * 60])
async def test_names_stay_text_and_leave_the_score_readable(name):
    deck = {**DECKS["standard"][0], "name": name}
    setup = Setup((Player(name), Player(name, ASLEEP)), (deck, deck))
    async with running_brawl(Match(GAME, setup, 1)) as brawl:
        await brawl.begin()
        top = text_of(brawl.app).splitlines()[0]
        assert top.count(name[:4]) >= 2
        assert "○○  0  ROUND 1  0  ○○" in top


@pytest.mark.anyio
async def test_the_smallest_table_shows_the_modifiers_and_a_lanes_number_presses_them():
    async with running_brawl(modified_bases()) as brawl:
        text = text_of(brawl.app)
        words = ("lane 1", "lane [2] ×0", "nobody's", "NULL", "lane [3]", "▼ +4", "REVERSE")
        assert all(word in text for word in (*words, "left end", "your side", "their side"))
        await brawl.press("2")
        assert brawl.played()[-1] == "press 2 base"


@pytest.mark.anyio
async def test_a_frozen_null_base_says_so_in_words():
    """The border cannot show it, since double and heavy lines look the same in ASCII."""
    match = modified_bases()
    for seat, move in ((0, "discard"), (1, "discard")) * 5 + ((0, "freeze 2"),):
        match.submit(Command(seat, match.parse(move)))
    async with running_brawl(match) as brawl:
        assert all(word in text_of(brawl.app) for word in ("frozen", "NULL", "×0"))


@pytest.mark.anyio
async def test_a_hit_2_has_its_own_name_on_the_table():
    async with running_brawl(colours_lesson(5)) as brawl:
        assert "● HIT-2" in text_of(brawl.app)


@pytest.mark.anyio
async def test_a_side_that_a_block_has_reopened_does_not_read_as_blocked():
    async with running_brawl(match_of(moves=SCRIPT[:32], training=True)) as brawl:
        (row,) = (line for line in text_of(brawl.app).splitlines() if "WALL" in line)
        assert re.findall("[A-Z]+", row) == ["OPEN", "WALL", "BLOCK"]


@pytest.mark.anyio
async def test_the_smallest_table_names_every_lane_in_real_time():
    async with running_brawl(match_of()) as brawl:
        await brawl.begin()
        assert all(f"lane {number}" in text_of(brawl.app) for number in range(1, 5))


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_smallest_set_up_picture_shows_every_deck_whole(rules):
    for deck in built_in_decks("brawl", rules):
        character = read_deck(deck.data)
        text = setup_picture_text(TableChoices(GAME, ["normal"], rules, decks={0: deck}))
        assert "…" not in text
        for type_, number in character.mix.items():
            assert type_ == "special" or f"{type_.title()} {number}" in text
        for card in character.specials:
            assert card.name.upper() in text
            assert card.text in text
