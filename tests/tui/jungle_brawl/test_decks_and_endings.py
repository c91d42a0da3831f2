import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from ai.bot import Question, think
from engine.events import Event
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks, read_deck_file
from saves.record import Record
from tests.engine.jungle_brawl.table import Table
from tests.tui.helpers import SMALL, my_turn, running, table, text_of, until
from tui.games.jungle_brawl.art import picture_of
from tui.games.jungle_brawl.prompts import prompt_for
from tui.games.jungle_brawl.zones.pile import pile_summary
from tui.games.jungle_brawl.zones.players import _last_move_text
from tui.play.destinations import (
    ToReplay,
)
from tui.play.seat_view import seat_view_of
from tui.play.table_choices import TableChoices

pytestmark = pytest.mark.anyio
TWELVE_KINDS = read_deck_file(Path(__file__).parents[2] / "fixtures/cases/twelve-kinds.toml")[1]
LOPSIDED = GAME.check_deck(
    {
        "name": "Lopsided",
        "cards": [
            {"name": f"{'丛林' * 9} {n}", "count": 1 if n else 189, "damage": 1} for n in range(12)
        ],
    }
)


def words_on(app):
    return " ".join(re.sub("[\u2500-\u259f]", " ", text_of(app)).split())


def test_classic_is_the_deck_unless_another_is_chosen():
    drawn = {TableChoices(GAME, ["easy"]).with_random_decks(n).decks[0].name for n in range(20)}
    assert drawn == {"Classic"} == {built_in_decks(GAME.name)[0].name}


def test_every_built_in_card_has_a_picture_of_its_own():
    cards = [card for deck in built_in_decks(GAME.name) for card in read_deck(deck.data)[1]]
    assert len({picture_of(card, [card]) for card in cards}) == len(cards)


@pytest.mark.parametrize("deck", [TWELVE_KINDS, LOPSIDED], ids=lambda deck: deck.name)
async def test_every_discard_count_stands_apart_and_the_rules_list_the_deck(deck):
    async with running(table(GAME.name, decks={0: deck}), SMALL) as pilot:
        counts = [word for word in words_on(pilot.app).split() if re.fullmatch(r"0/\d+", word)]
        assert sorted(counts) == sorted(f"0/{card.count}" for card in GAME.deck_entries(deck))
        await pilot.press("question_mark", "tab")
        await pilot.pause()
        assert all(card.text in text_of(pilot.app) for card in GAME.deck_entries(deck))


def first_out():
    """Return a game of four in which the player has taken every pile and been knocked out first."""
    choices = TableChoices(GAME, ["normal"] * 3).with_random_decks(1)
    match = Match(GAME, choices.setup("You", BotSettings), 1)
    while match.view(0).life[0]:
        (seat,) = match.movers()
        question = Question(GAME.name, seat, match.view(seat), BotSettings(), 0)
        match.submit(Command(seat, think(question).move if seat else match.moves(0)[-1]))
    assert match.view(0).life.count(0) == 1
    return match


async def test_a_loser_reads_who_is_left_on_the_result_the_table_and_the_replay():
    record = Record.new(first_out())
    async with running(lambda app: app.open_game(record), SMALL) as pilot:
        assert not await my_turn(pilot)
        winner = record.match.setup.names[record.match.outcome.winners[0]]
        ending = f"{winner} is the last one standing. You came 4th of 4."
        assert ending in words_on(pilot.app)
        await pilot.press("escape")
        on_the_table = ending, "OUT, 4th", "out, 3rd", "out, 2nd"
        await until(pilot, lambda: all(each in words_on(pilot.app) for each in on_the_table))
        pilot.app.go(ToReplay(record))
        await pilot.pause()
        await pilot.press("end")
        assert ending in words_on(pilot.app)


def against_monkey(game):
    """Return the table as the player sees it from seat 1."""
    players, deck = (Player("Monkey", BotSettings()), Player("You")), built_in_decks(GAME.name)[0]
    blank = seat_view_of(Match(GAME, Setup(players, (deck.data,)), 1), 1)
    return replace(blank, view=game.view(), moves=GAME.moves(game.state, 1))


@pytest.mark.parametrize(("life", "end"), [(3, "knock you out."), (4, "back up to three.")])
def test_the_prompt_promises_no_cards_for_a_deadly_pile(life, end):
    game = Table("electrify", "steal", life=(10, life)).play("electrify")
    assert prompt_for(against_monkey(game)).endswith(end)


@pytest.mark.parametrize(
    ("width", "words"),
    [
        (60, "2 DAMAGE aimed at YOU: a knockout  +1 healing for Monkey"),
        (50, "2 DAMAGE aimed at YOU: KO!  +1 heal for Monkey"),
        (40, "2 DAMAGE at YOU: KO!  +1 for Monkey"),
    ],
)
def test_the_pile_says_whom_it_would_heal(width, words):
    seen = against_monkey(Table("drain", "steal", life=(5, 2)).play("drain"))
    assert "".join(text for text, _ in pile_summary(seen, "", width)) == words


@pytest.mark.parametrize(
    ("damage", "width", "words"), [(7, 13, "took 7, Drain"), (7, 12, "-7, Drain"), (0, 20, "Drain")]
)
def test_a_last_move_tells_the_damage_taken_before_it(damage, width, words):
    events = [
        Event("resolve", (), {"seat": 1, "damage": damage}),
        Event("play", (), {"seat": 1, "card": 0}),
    ]
    seen = SimpleNamespace(
        events=events, view=SimpleNamespace(cards=[SimpleNamespace(name="Drain")])
    )
    assert _last_move_text(seen, 1, width) == words
