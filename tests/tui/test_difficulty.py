"""The difficulty page: the levels on one scale, the sliders, Advanced, and invited characters."""

from dataclasses import replace
from itertools import pairwise

import pytest

from ai.catalog import strategy_for
from ai.levels import bot_named
from ai.strength.rating import rating_of
from engine.catalog import GAMES, game_named
from engine.match import Match
from engine.setup import LEVELS, BotSettings
from saves.format import SAVE, contents_of, unpack_record
from saves.record import Record
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tests.saves.making import finish, lost, new_record
from tests.tui.helpers import choose, click_row, click_target, my_turn, running, table, text_of
from tui.play.difficulty import STRENGTHS, named, strength_of, style_of, with_strength, with_style
from tui.play.guests import guests_of
from tui.play.table_choices import last_choices, remember_choices
from tui.play.tables import code_of, prepared, record_for_code
from tui.screens.difficulty.ladder import LadderPanel

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"


def stored(game=GAME):
    return SettingsFile(Store()).current.game(game)


async def to_difficulty(pilot, title="Jungle Brawl"):
    await choose(pilot, "Settings")
    await choose(pilot, title)


def usable(pilot):
    return [item.label for item in pilot.app.screen.menu.items if item.cycle and item.enabled]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("style", [0.0, 0.5, 1.0])
def test_every_step_of_the_strength_slider_holds_its_place_and_its_style(game, style):
    bot, bots = with_style(bot_named(game, "normal"), style), []
    for strength in STRENGTHS:
        bots.append(bot := with_strength(game, bot, strength))
        assert (strength_of(game, bot), style_of(bot)) == (strength, style)
    if style == 0.5:
        assert [named(game, bot).level for bot in bots[10::10]] == list(LEVELS)
        for rules in strategy_for(game).ladders:
            assert all(a < b for a, b in pairwise(rating_of(game, rules, bot) for bot in bots))


def test_a_chosen_speed_stays_as_the_strength_changes():
    slow = replace(bot_named("brawl", "normal"), speed=2.5)
    assert with_strength("brawl", slow, 3.0).speed == 2.5


def test_a_stored_searching_bot_does_not_take_up_the_aggression_that_it_never_used():
    assert style_of(BotSettings("custom", "search", 300, True, 0.25, 0.75)) == 0.5


async def test_each_level_shows_its_rating_the_players_chance_and_their_record():
    finish(new_record(1, ["hard"], is_rated=True), lost)
    async with running() as pilot:
        await to_difficulty(pilot)
        text, model = text_of(pilot.app), pilot.app.screen.query_one(LadderPanel).shown
        assert [card.record.played for card in model.cards] == [0, 0, 1, 0]
        assert all(
            words in text for words in ("Normal 1500", "Won 0 of 1", f"You, {model.player:.0f}")
        )
        assert all(a.chance > b.chance for a, b in pairwise(model.cards))


async def test_the_slider_passes_through_the_levels_and_stops_at_its_ends():
    async with running() as pilot:
        await to_difficulty(pilot)
        await choose(pilot, "Strength", "right")
        assert (stored().level, stored().custom.kind) == ("custom", "search")
        await pilot.press("left")
        assert stored().level == "normal"
        await click_target(pilot, pilot.app.screen.query_one(LadderPanel), "expert")
        await pilot.press("right")
        assert stored().level == "expert"
        await click_target(pilot, pilot.app.screen.query_one(LadderPanel), -1.0)
        await pilot.press("left")
        assert stored().custom.mistakes == 1


async def test_no_advanced_row_wraps_round_or_changes_the_kind_of_bot():
    async with running() as pilot:
        await to_difficulty(pilot)
        await choose(pilot, "Advanced")
        assert usable(pilot) == ["Kind of bot", "Mistake rate", "Aggression"]
        await choose(pilot, "Search budget", "right")
        await choose(pilot, "Mistake rate", "left")
        assert stored().level == "normal"
        await choose(pilot, "Kind of bot", "right", "right")
        assert usable(pilot) == ["Kind of bot", "Search budget", "Judgement", "Aggression"]
        await choose(pilot, "Search budget", *["left"] * 6)
        assert (stored().custom.kind, stored().custom.iterations) == ("search", 10)


async def test_a_tuned_bot_sits_at_the_next_table_and_travels_in_its_code():
    async with running() as pilot:
        for row in ("Settings", "Jungle Brawl"):
            await click_row(pilot, row)
        for row, step in (("Level", 1), ("Style", -1)):
            await click_row(pilot, row, step)
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl", "Start the game"):
            await choose(pilot, row)
        match = pilot.app.session.match
    expected = replace(with_style(bot_named(GAME, "hard"), 0.4), level="custom")
    for each in (match, record_for_code(GAME, code_of(match), "You").match):
        assert {player.bot for player in each.setup.players[1:]} == {expected}
    assert stored("brawl").level == "normal"


async def test_the_speed_slider_replaces_a_speed_chosen_at_the_set_up():
    SettingsFile(Store()).update(lambda old: old.remembering("brawl", "table", {"speed": 2.0}))
    async with running() as pilot:
        await to_difficulty(pilot, "Brawl")
        await choose(pilot, "Speed", "right")
        assert "1.60 s a card" in text_of(pilot.app)


async def test_a_change_during_a_game_applies_from_the_next_move_and_is_recorded():
    async with running(table(GAME)) as pilot:
        await pilot.press("1")
        await my_turn(pilot)
        moves = len(pilot.app.session.match.log)
        await pilot.press("escape")
        await to_difficulty(pilot)
        await choose(pilot, "Level", "left", "escape", "escape")
        assert "Monkey Easy" in text_of(pilot.app)
    record = Store().read(Store().latest().path)
    assert [tuple(change) for change in record.changes] == [(moves, 1, bot_named(GAME, "easy"))]


@pytest.mark.parametrize("game", GAMES)
def test_every_character_can_be_invited_is_remembered_and_can_be_saved(game):
    for name, guest in guests_of(game).items():
        settings = Settings()
        choices = last_choices(game_named(game), settings, ())
        choices.decks[0] = choices.first_deck
        choices.invite(name)
        again = last_choices(choices.game, remember_choices(choices, settings), ())
        assert again.guests == choices.guests
        setup = choices.with_random_decks(1).setup("You", lambda level: bot_named(game, level))
        record = Record.new(Match(choices.game, prepared(game, setup, 1), 1))
        players = unpack_record(SAVE.pack(contents_of(record))).players
        assert (players[1].name, players[1].bot) == (name, guest.bot)
        assert len({player.name for player in players}) == len(players)


def test_a_guest_leaves_its_handicaps_on_the_trail():
    cards = guests_of("manifest-jungle")["Deadeye"].deck.data["cards"]
    assert [card["power"] for card in cards if card["type"] == "general"] == [4]


def test_a_guest_at_a_full_table_keeps_a_seat_beside_its_company():
    guests = guests_of(GAME)
    leader = next(guest for guest in guests.values() if guest.character.company)
    party = {leader.name, *leader.character.company}
    choices = last_choices(game_named(GAME), SettingsFile(Store()).current, ())
    for name in [
        n for n, guest in guests.items() if not guest.character.company and n not in party
    ]:
        choices.invite(name)
    assert len(choices.guests) == 5
    choices.invite(leader.name)
    assert party <= {guest.name for guest in choices.guests.values()}


async def test_a_guest_is_invited_from_the_difficulty_page_keeps_its_habits_and_is_sent_home():
    async with running() as pilot:
        await to_difficulty(pilot)
        for row in ("Invite a character", "Snake", "Start the game"):
            await choose(pilot, row)
        record = pilot.app.session.record
        await pilot.press("escape")
        await to_difficulty(pilot)
        await choose(pilot, "Level", "left", "escape", "escape")
        assert (record.bot(1).kind, record.bot(2).level) == ("meek", "easy")
        assert "Snake Guest" in text_of(pilot.app)
        await pilot.press("escape")
        await to_difficulty(pilot)
        await choose(pilot, "Level", "right", "escape", "escape", "q")
        for row in ("New game", "Jungle Brawl"):
            await choose(pilot, row)
        await choose(pilot, "Snake", "right")
        await choose(pilot, "Start the game")
        assert pilot.app.session.record.bot(1) == bot_named(GAME, "normal")
