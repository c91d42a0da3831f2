"""What Jungle Brawl's table says when there are charms, and the pictures of its campaign."""

import re
from dataclasses import replace

import pytest

from engine.games.jungle_brawl.charms import SORTS_OF_PLAY
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from engine.text import fold
from saves.game_data import campaign_for
from tests.conformance.kits import jungle_brawl as kit
from tests.engine.jungle_brawl.table import Table, charm
from tests.tui.helpers import my_turn, running
from tests.tui.helpers import table as opening
from tui.drawing.canvas import Canvas
from tui.drawing.faces import CALM
from tui.drawing.sprites import sheet
from tui.games.jungle_brawl.animals import ANIMALS
from tui.games.jungle_brawl.prompts import prompt_for
from tui.games.jungle_brawl.stages import STAGES, stage
from tui.games.jungle_brawl.ui import UI
from tui.games.jungle_brawl.zones.deck import DeckAndDiscards
from tui.games.jungle_brawl.zones.hand import Hand
from tui.games.jungle_brawl.zones.pile import ActiveArea, pile_summary
from tui.games.jungle_brawl.zones.players import _hand_line, _take_pile_lines
from tui.play.seat_view import seat_view_of

CAMPAIGN = campaign_for(GAME.name)


def seen(table):
    """Return the table as the player to move sees it."""
    seat, blank = table.state.turn, seat_view_of(Match(GAME, kit.table(2), 1), 0)
    blank = replace(blank, is_among_friends=False)
    return replace(blank, seat=seat, view=table.view(), moves=GAME.moves(table.state, seat))


def words(*lines):
    return " / ".join("".join(text for text, _ in line) for line in lines)


def drawn(zone, seat_view, width, pictures=True):
    canvas = Canvas(width, 7, pictures=pictures)
    zone().draw(canvas, seat_view)
    return "\n".join("".join(texts) for texts, _, _ in canvas.rows())


@pytest.mark.parametrize("pictures", [True, False])
def test_five_cards_in_the_smallest_window_say_what_they_do_with_their_charms(pictures):
    own = (charm("hand", 2), charm("damage", 9, "Electrify"), charm("wild", 1, "Drain"))
    table = Table("electrify drain lick-wounds reflect steal", "", charms=(own, ()))
    text = drawn(Hand, seen(table), 56, pictures)
    for expected in ("[5]", "★ DRAIN", "LICK", "12 d", "12 KO!", "back"):
        assert expected in text
    assert "…" not in text


def test_the_captions_of_four_cards_stay_apart():
    own = (charm("hand"), charm("damage", 9))
    table = Table("imitate reflect imitate reflect", "", charms=(own, ()))
    assert re.search(r"copies \+9 {3,}back \+9", drawn(Hand, seen(table), 56))


def test_a_covered_card_shows_what_a_charm_added_and_brackets_it_for_its_holder(monkeypatch):
    monkeypatch.setattr(ActiveArea, "_area_in_flight", lambda _, area, *__, **___: area)
    table = Table("electrify steal", "steal steal", charms=((charm("damage", 4),), ()))
    assert "3 (+4)" in drawn(ActiveArea, seen(table.play("electrify").play("steal")), 56)
    assert "3+4" in drawn(ActiveArea, seen(table.play("steal")), 56)


def test_the_cost_of_a_pile_counts_the_charms_of_both_players():
    own = (charm("armour"), charm("thorns", 2), charm("revenge", 2), charm("hand"))
    table = Table("electrify", "steal", life=(5, 3), charms=((), own))
    seat_view = seen(table.play("electrify"))
    assert words(pile_summary(seat_view, "", 60)) == "3 → 2 DAMAGE aimed at YOU"
    assert words(*_take_pile_lines(seat_view)[1:]) == "life 3 → 1 / A loses 2 / next attack +3"
    assert prompt_for(seat_view).endswith("draw back up to four.")


def test_a_pile_with_added_damage_gives_only_the_figure_for_its_target():
    table = Table("electrify", "steal", charms=((charm("damage", 4),), ()))
    assert words(pile_summary(seen(table.play("electrify")), "", 60)) == "7 DAMAGE aimed at YOU"


def test_an_imitate_on_top_shows_the_damage_that_it_copied(monkeypatch):
    monkeypatch.setattr(ActiveArea, "_area_in_flight", lambda _, area, *__, **___: area)
    table = Table("electrify", "imitate", charms=((), (charm("damage", 2),)))
    assert "copies 3+2 dmg" in drawn(ActiveArea, seen(table.play("electrify imitate")), 56)


def test_a_card_that_cannot_answer_shows_no_bonus_for_answering():
    table = Table("drain", "electrify drain", charms=((), (charm("damage", 4, "answer"),)))
    text = drawn(Hand, seen(table.play("drain")), 56)
    assert "3 damage" in text
    assert "6 dmg" in text


@pytest.mark.parametrize(
    ("own", "life", "is_marked"),
    [
        ((), (2, 9), True),
        ((charm("hand", 2),), (2, 9), True),
        ((charm("mend", -1),), (3, 9), True),
        ((), (3, 9), False),
        ((), (2, 3), False),
        ((charm("second wind"),), (2, 9), False),
    ],
)
def test_a_card_is_marked_just_when_thorns_would_knock_its_player_out(own, life, is_marked):
    table = Table("electrify", "", life=life, charms=(own, (charm("thorns", 2),)))
    assert ("KO YOU" in drawn(Hand, seen(table), 56)) == is_marked
    assert ("thorns" in prompt_for(seen(table))) == is_marked
    assert (table.play("electrify resolve").state.life[0] == 0) == is_marked


@pytest.mark.anyio
async def test_a_card_that_thorns_make_deadly_asks_first_if_there_is_a_safe_move():
    position = Table("electrify steal", "", life=(1, 9), charms=((), (charm("thorns", 2),)))
    async with running(opening("jungle-brawl")) as pilot:
        await my_turn(pilot)
        pilot.app.screen.seat_view = seen(position)
        await pilot.press("1")
        assert pilot.app.screen.heading == "Play Electrify?"


def test_a_pile_that_a_second_wind_survives_is_not_called_a_knockout():
    table = Table("electrify", "steal", life=(5, 3), charms=((), (charm("second wind"),)))
    seat_view = seen(table.play("electrify"))
    assert "3 → 1, saved once" in words(*_take_pile_lines(seat_view))
    assert "knock" not in prompt_for(seat_view) + words(pile_summary(seat_view, "", 60))


def test_peeked_and_spied_cards_are_named_only_for_the_holder_of_the_charm():
    table = Table("drain", "steal imitate", charms=((charm("spy"), charm("peek")), ()))
    following = table.state.cards[table.state.deck[-1]].name
    assert words(_hand_line(seen(table), 1, 30)) == "Imitate Steal"
    assert f"Next {following}" in drawn(DeckAndDiscards, seen(table), 34)
    assert "Next" not in drawn(DeckAndDiscards, seen(table.play("drain")), 34)


def test_everyone_in_the_campaign_has_a_face_of_their_own_in_both_sizes():
    assert {each.name for each in CAMPAIGN.cast} <= {animal.name for animal in ANIMALS}
    for name in (fold(each.name) for each in (*CAMPAIGN.cast, *CAMPAIGN.heroes)):
        for key, size in ((name, (12, {16})), (f"small-{name}", (8, {8}))):
            rows = sheet("animals")[key].split()
            assert (len(rows), set(map(len, rows))) == size, key
    assert len({UI.hero_portrait(each.name, {}, CALM, 16, 6) for each in CAMPAIGN.heroes}) == 3


@pytest.mark.parametrize("name", [boss.stage for boss in CAMPAIGN.bosses])
def test_a_stage_fills_its_room_and_changes_in_the_second_phase(name):
    assert name in STAGES
    for width, rows in ((1, 1), (20, 4), (80, 6)):
        calm = stage(name, width, rows)
        assert (calm.width, calm.height) == (width, 2 * rows)
    assert calm.pixels != stage(name, width, rows, True).pixels


def test_the_campaigns_charms_name_only_cards_and_plays_that_exist():
    added = [change.card for each in CAMPAIGN.cast for change in each.changes]
    cards = {card["name"] for card in (*CAMPAIGN.decks["Camp Kit"]["cards"], *added)}
    named = {effect.card for each in CAMPAIGN.charms for effect in each.effects}
    assert named <= {"", *SORTS_OF_PLAY, *cards}
