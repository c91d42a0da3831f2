"""A code lays the same table with the same luck, or is refused."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from textual.events import Paste

from ai.levels import bot_named
from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.match import Match
from engine.modes.deal_codes import fingerprint, read_code
from engine.setup import BotSettings, Player
from saves.decks import built_in_decks
from saves.format import unpack_record
from saves.record import Record
from tests.conformance.suite import every_table, random_match
from tests.saves.making import keep, new_record, won
from tests.tui.helpers import choose, running, text_of
from tui.cli import main
from tui.play import tables
from tui.play.destinations import ToTableSetup
from tui.play.tables import code_of, record_for_code, roster_for

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = json.loads((FIXTURES / "deals-1.json").read_text())["codes"]
JUNGLE_BRAWL = game_named("jungle-brawl")
CODE = code_of(new_record(123_456_789).match)


def table_for(code, game):
    return read_code(roster_for(game.name), code)


def at_a_table(game, bots, seed=9):
    match = random_match(*next(table for table in every_table() if table[0] == game), seed)
    players = (Player("You"), *(Player("Bot", bot) for bot in bots))
    return Match(match.game, replace(match.setup, players=players), seed)


@pytest.mark.parametrize("file", ["jungle-brawl", "manifest-jungle", "brawl-colours-training"])
def test_a_stored_games_moves_play_out_the_same_at_the_table_of_its_code(file):
    match = unpack_record((FIXTURES / "format-2" / f"{file}.finished.cjsave").read_bytes()).match
    again = record_for_code(match.game.name, code_of(match), "Zoë").match
    for entry in match.log:
        again.replay(entry)
    assert again.outcome == match.outcome
    assert again.setup.players[1].bot.level == "hard"


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        (
            "jungle-brawl",
            [bot_named("jungle-brawl", level) for level in ("easy", "easy", "expert")],
        ),
        (
            "jungle-brawl",
            [BotSettings("custom", "search", 77, True), BotSettings("custom", "random")],
        ),
        ("manifest-jungle", [bot_named("manifest-jungle", "camper")]),
        ("brawl", [replace(bot_named("brawl", "hard"), speed=2.5)]),
        ("brawl", [BotSettings("custom", mistakes=0.125, aggression=1.0, speed=0.45)]),
    ],
)
@pytest.mark.parametrize("seed", [0, 2**63 - 1])
def test_a_code_holds_the_opponents_and_any_seed(game, bots, seed):
    setup, same = table_for(code_of(at_a_table(game, bots, seed)), game_named(game))
    assert ([player.bot for player in setup.players], same) == ([None, *bots], seed)


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        f"  {' '.join(CODE.replace('-', ''))}\n",
        f"“{CODE.replace('-', '–')}”",
        CODE.replace("0", "O").replace("1", "l").replace("-", "\u00a0\u200b"),
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),
    ],
)
def test_case_spaces_and_look_alikes_do_not_matter(typed):
    assert table_for(typed, JUNGLE_BRAWL) == table_for(CODE, JUNGLE_BRAWL)


@pytest.mark.parametrize(
    "pasted",
    [
        f"Deal code {CODE}",
        f"Code {CODE.lower()}.",
        f"deal code: {CODE.replace('-', ' ')}",
        f"Deal code{CODE}",
        f"Jungle Brawl: You, Monkey (normal)\nDeal code: {CODE}\n        You drew 3 cards.",
        f'{{"finished": true, "code": "{CODE}", "players": ["You", "Monkey"]}}',
        f"cardjungle play jungle-brawl --code {CODE}",
        f"A first-class game on 2026-12-21, try {CODE.replace('-', '–')}. Good luck!",
    ],
)
def test_words_around_a_code_do_not_matter(pasted):
    assert table_for(pasted, JUNGLE_BRAWL) == table_for(CODE, JUNGLE_BRAWL)


@pytest.mark.parametrize("between", ["\r\n", "\n> ", " │ 3 Drain\nLife 10 │ ", " |\n+--+ Log | "])
def test_a_code_may_break_anywhere_with_the_rest_of_the_screen_between_its_lines(between):
    game = game_named("manifest-jungle")
    code = code_of(at_a_table(game.name, [BotSettings()]))
    for width in range(len(code) // 3 + 1, len(code)):
        lines = [code[at : at + width] for at in range(0, len(code), width)]
        pasted = f"│ Deal code {between.join(lines)} │ Esc menu"
        assert table_for(pasted, game)[1] == 9


def test_a_slip_is_refused_among_other_words_too():
    for typed in {*slips_in(CODE)} - {CODE}:
        if typed.replace("-", "") != CODE.replace("-", "") and not typed.startswith(CODE):
            with pytest.raises(SetupError, match="not a deal code"):
                table_for(f"Deal code: {typed}. Enjoy!", JUNGLE_BRAWL)


@pytest.mark.anyio
@pytest.mark.parametrize("as_keys", [False, True])
async def test_a_paste_of_several_lines_reaches_the_prompt_whole(as_keys):
    pasted = f"Deal code\r{CODE[:8]}\r{CODE[8:]}"
    async with running(lambda app: app.go(ToTableSetup("jungle-brawl"))) as pilot:
        await choose(pilot, "Enter a deal code")
        if as_keys:  # Some terminals do not mark the start and end of a paste.
            await pilot.press(*("enter" if each == "\r" else each for each in pasted))
        else:
            pilot.app.post_message(Paste(pasted))
            await pilot.pause()
        await pilot.press("enter")
        assert pilot.app.session.match.seed == 123_456_789


def slips_in(code):
    alphabet = "0123456789ABCDEFGHJKMNPQRSTUVWXYZ"
    for at in range(len(code) + 1):
        yield from (code[:at], code[:at] + code[at + 1 :])
        for letter in alphabet:
            yield from (code[:at] + letter + code[at + 1 :], code[:at] + letter + code[at:])
    for a, b in combinations(range(len(code)), 2):
        yield code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :]


@pytest.mark.parametrize("game", GAMES)
def test_a_letter_wrong_missing_added_or_swapped_is_refused(game):
    code = code_of(at_a_table(game, [BotSettings()])).replace("-", "")
    for typed in {*slips_in(code), "火球", "9" * 5000} - {code}:
        with pytest.raises(SetupError, match="not a deal code"):
            table_for(typed, game_named(game))


def test_a_code_for_another_game_says_which():
    with pytest.raises(SetupError, match="for Jungle Brawl, not Brawl"):
        table_for(CODE, game_named("brawl"))


def test_an_own_deck_has_no_code_but_new_pictures_keep_it():
    classic = built_in_decks("jungle-brawl")[0]
    first, *rest = classic.data["cards"]

    def code_with(**changes):
        deck = replace(classic, data={**classic.data, "cards": [first | changes, *rest]})
        return code_of(new_record(123_456_789, deck=deck).match)

    assert (code_with(count=11), code_with(art="frog")) == (None, CODE)


def test_a_later_release_may_add_decks_and_says_so_if_it_has_changed_one(monkeypatch):
    table, decks = table_for(CODE, JUNGLE_BRAWL), built_in_decks("jungle-brawl")
    classic, *others = decks
    monkeypatch.setattr(tables, "built_in_decks", lambda _: [*others, classic])
    assert table_for(CODE, JUNGLE_BRAWL) == table
    monkeypatch.setattr(tables, "built_in_decks", lambda _: others)
    with pytest.raises(SetupError, match="another release"):
        table_for(CODE, JUNGLE_BRAWL)


@pytest.mark.parametrize("game", GAMES)
def test_a_released_code_keeps_its_decks_and_seed_or_is_refused(game):
    assert len({fingerprint(deck.data) for deck in built_in_decks(game)}) == len(
        built_in_decks(game)
    )
    for code, (decks, seed) in RELEASED[game].items():
        try:
            setup, same = table_for(code, game_named(game))
        except SetupError as error:
            assert "another release" in str(error)
        else:
            assert ([deck["name"] for deck in setup.decks], same) == (decks, seed)


@pytest.mark.anyio
async def test_the_result_the_saves_and_replay_show_the_code_that_the_set_up_takes(capsys):
    record = won(new_record(123_456_789))
    async with running(lambda app: app.open_game(record)) as pilot:
        await pilot.pause()
        assert CODE in text_of(pilot.app)
        await pilot.press("c")
        assert pilot.app.clipboard == CODE
        for row in ("Home", "Saved games"):
            await choose(pilot, row)
        assert CODE in text_of(pilot.app)
        await pilot.press("escape")
        for row in ("New game", "Jungle Brawl", "Enter a deal code"):
            await choose(pilot, row)
        await pilot.press(*CODE[:-1], "enter")
        await pilot.pause()
        assert "is not a deal code" in text_of(pilot.app)
        await pilot.press(CODE[-1], "enter")
        assert pilot.app.session.match.seed == record.match.seed
    main(["replay", str(keep(pilot.app.store, record)), "--json"])
    assert json.loads(capsys.readouterr().out)["code"] == CODE


@pytest.mark.anyio
async def test_the_longest_code_shows_whole_in_the_smallest_window():
    match = at_a_table("manifest-jungle", [BotSettings("custom", "search", 77)], 2**63 - 1)
    async with running(lambda app: app.open_game(won(Record.new(match)))) as pilot:
        for rows in ((), ("Home", "Saved games")):
            for row in rows:
                await choose(pilot, row)
            await pilot.pause()
            assert all(part in text_of(pilot.app) for part in code_of(match).split("-")[-2:])
            assert table_for(text_of(pilot.app), match.game)[1] == match.seed, "a copied screen"
