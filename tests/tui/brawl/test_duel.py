"""Brawl for two people at one keyboard."""

from itertools import product

import pytest

from engine.games.brawl.game import GAME
from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DEAL, DISCARD, STOP
from engine.match import Command, Match
from engine.setup import Player, Setup
from saves.decks import built_in_decks, find_deck
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tests.tui.brawl.helpers import DECKS, running_brawl
from tests.tui.helpers import LARGE, choose, click_target, text_of, until
from tui.cli import main
from tui.games.brawl.input.clusters import CLUSTER_SIZE, cluster_of, key_pressed, keys_for_two
from tui.games.brawl.input.lane_keys import PRESETS, LaneSide, are_usable_keys
from tui.games.brawl.real_time.timer_loop import INTERVAL_MS, Phase
from tui.games.brawl.zones.display_state import ForSeat
from tui.games.brawl.zones.lanes import Lanes
from tui.play.tables import code_of
from tui.terminal.key_parser import KeyParser
from tui.terminal.layouts import LayoutTracker

pytestmark = pytest.mark.anyio
PEOPLE = Player("Ann"), Player("Bob")
USUAL = keys_for_two(Settings())
RED_HITS = {
    "name": "Ember",
    "rules": "colours",
    "cards": [
        {"type": "hit", "colour": "red", "count": 16},
        {"type": "base", "count": 1},
        {"type": "freeze", "count": 3},
    ],
}


def duel(decks=(RED_HITS, RED_HITS), seed=1, **options):
    return Match(GAME, Setup(PEOPLE, decks, options), seed)


def halves(brawl):
    """Return the words of the left and of the right half of the lines under the table."""
    lines = text_of(brawl.app).splitlines()[-3:]
    parts = slice(40), slice(40, None)
    return [" ".join(" ".join(line[part] for line in lines).split()) for part in parts]


def send(brawl, data):
    """Post what the terminal's bytes stand for."""
    for keystroke in KeyParser().feed(data):
        keystroke.time = brawl.now()
        brawl.app.post_message(keystroke)


async def test_each_person_has_their_own_keys_flip_and_refusals():
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        await brawl.press("s")
        await brawl.press("i", after=100)  # Ann's card is turning over, but Bob's is not.
        await brawl.press("d", after=50)
        left, right = halves(brawl)
        assert "Ann: Too soon" in left and "v discard" in left
        assert "Too soon" not in right and "m discard" in right
        await brawl.press("o", after=400)
        await brawl.press("w")
        assert "Bob: There is no Base there." in halves(brawl)[1]
        assert "× o ×" in text_of(brawl.app) and "Ann: Press a key" in halves(brawl)[0]
        await click_target(
            brawl.pilot, brawl.screen.query_one(Lanes), ForSeat(1, LaneSide(1, True))
        )
        assert brawl.played(0) == ["hit 1", "hit 1 far"]
        assert brawl.played(1) == ["hit 2", "hit 1 far"]
        assert "your side" not in text_of(brawl.app) and "You" not in text_of(brawl.app)


async def test_of_two_queued_cards_the_one_that_is_face_up_first_is_played_first():
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        for key, after in (("u", 0), ("s", 5), ("d", 280), ("i", 0)):
            await brawl.press(key, after)
        brawl.ms += 100
        brawl.wait(1)
        assert [entry.seat for entry in brawl.match.log] == [1, 0, 1, 0]


@pytest.mark.parametrize("held", ["s", "sS"], ids=["plain", "someone touches Shift"])
async def test_a_held_key_plays_two_cards_however_the_other_person_taps(held):
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        await brawl.press("s")
        brawl.wait(400)
        for repeat in range(30):
            send(brawl, held[repeat % len(held)] + ("i" if repeat % 5 == 0 else ""))
            await brawl.pilot.pause(0)
            brawl.wait(80)
        assert (len(brawl.played(0)), len(brawl.played(1))) == (2, 6)
        assert ["is held" in half for half in halves(brawl)] == [True, False]


async def test_taps_in_the_same_rhythm_all_play_with_caps_lock_or_alt():
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        for data in ("si", "SI", "\x1bs\x1bi", "\x1b[115;3u\x1b[105;3u", "is"):
            send(brawl, data)
            await brawl.pilot.pause(0)
            brawl.wait(360)
        assert (len(brawl.played(0)), len(brawl.played(1))) == (5, 5)


async def test_only_escape_interrupts_a_fight_and_its_menu_ignores_the_clusters():
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        send(brawl, " \r\t?!\x7fbgh2\x13\x18\x11")
        await brawl.pilot.pause()
        assert (brawl.app.screen, brawl.phase, brawl.match.log) == (brawl.screen, Phase.FIGHT, [])
        await brawl.pilot.press("escape", "j", "k", "j", "space")
        assert brawl.phase is Phase.PAUSED and brawl.app.screen.menu.cursor == 0


async def test_a_round_ends_when_both_agree_and_the_next_is_dealt():
    async with running_brawl(duel()) as brawl:
        await brawl.begin()
        await brawl.press("u")
        await brawl.press("p")
        assert "Bob offers to stop. Agree with q" in halves(brawl)[0]
        await brawl.press("q")
        assert "Bob won round 1" in text_of(brawl.app)
        brawl.wait(INTERVAL_MS + 50)
        await until(brawl.pilot, lambda: "u i o play on it" in halves(brawl)[1])


async def test_in_training_the_table_stays_put_and_a_key_out_of_turn_is_refused():
    match = duel(training=True)
    first = match.movers()[0]
    async with running_brawl(match) as brawl:
        for key in ("space", "su"[1 - first]):
            await brawl.press(key)
        assert "not your turn" in halves(brawl)[1 - first] and not match.log
        for seat in (first, 1 - first):
            assert "Your turn" in halves(brawl)[seat] and "▼ Ann's side" in text_of(brawl.app)
            await brawl.press("di"[seat])
        assert [entry.move for entry in match.log] == ["hit 2", "hit 2"]


def test_a_cluster_reaches_every_legal_play_by_the_key_that_the_lane_shows():
    decks, verbs = tuple(find_deck("brawl", name).data for name in ("Gina", "Sonia")), set()
    match = duel(decks, wins=5)
    while not match.outcome:
        for seat, from_pile in product(match.movers(), (False, True)):
            view, cluster = match.view(seat), cluster_of(seat, USUAL)
            meanings = {key: cluster.meaning(key, view.card(from_pile)) for key in cluster.keys}
            places = {key: at for key, at in meanings.items() if isinstance(at, LaneSide)}
            assert all(cluster.key_for(at, view.rules) == key for key, at in places.items())
            plays = {m for m in match.moves(seat) if m not in (DISCARD, STOP, DEAL)}
            reached = {move_at(view, *at, from_pile) for at in places.values()}
            assert {move for move in plays if move.from_pile == from_pile} <= reached
            verbs |= {(move.verb, move.on_base) for move in plays}
        seat = match.movers()[len(match.log) % len(match.movers())]
        match.submit(Command(seat, match.moves(seat)[0]))
    assert {("base", False), ("press", True)} <= verbs


def test_real_time_under_standard_rules_is_refused_with_what_to_do_instead(capsys):
    code = code_of(duel(tuple(deck.data for deck in built_in_decks("brawl", "standard")[:2])))
    for flags in (["--people", "2", "--rules", "standard"], ["--code", code]):
        assert main(["play", "brawl", *flags]) != 0
        assert "Colours, or Standard in Training" in capsys.readouterr().err


async def test_under_standard_rules_no_card_shows_until_its_owner_asks():
    match = duel(DECKS["standard"], training=True)
    async with running_brawl(match, LARGE) as brawl:
        for _ in range(2):
            (seat,) = match.movers()
            card, before = match.view(seat).top, len(match.log)
            for key in ("g", "f", "space"):
                await brawl.press(key, after=1000)
            text = text_of(brawl.app)
            assert card.name.lower() not in text.lower().replace("bases", "")
            assert "[" not in text and "×" not in text and len(match.log) == before
            await brawl.press("v", after=1000)
            assert card.name.upper() in text_of(brawl.app)
            await brawl.press("space", after=1000)
        for key in ("v", "enter", "v", "enter"):
            await brawl.press(key, after=1000)
        assert match.view(0).round_over and text_of(brawl.app).count("discarded a card") == 2


async def test_enter_is_labelled_as_ending_the_round_once_the_other_is_out_of_cards():
    match = duel(DECKS["standard"], training=True)
    while all(match.view(0).deck_sizes):
        match.submit(Command(match.movers()[0], DISCARD))
    async with running_brawl(match, LARGE) as brawl:
        assert "shows your card" in text_of(brawl.app)
        await brawl.press("v", after=1000)
        assert text_of(brawl.app).count("end the round") == 2


@pytest.mark.parametrize("name", PRESETS)
def test_the_usual_clusters_follow_the_keyboard_and_keep_their_places_in_another_alphabet(name):
    keys = keys_for_two(Settings().remembering("brawl", "keys", PRESETS[name].keys))
    assert are_usable_keys(keys, 2 * CLUSTER_SIZE)
    assert key_pressed(LayoutTracker().read("ц", "ц"), keys) == keys[3]


@pytest.mark.parametrize("stored", [7, "sdf", USUAL[:-1] + "s", USUAL[:-1] + " "])
def test_stored_clusters_that_cannot_work_give_way_to_the_usual_ones(stored):
    assert keys_for_two(Settings().remembering("brawl", "keys_for_two", stored)) == USUAL


async def test_a_changed_key_works_at_once_and_the_other_persons_key_is_refused():
    async with running_brawl(duel()) as brawl:
        await brawl.pilot.press("escape")
        await choose(brawl.pilot, "Settings")
        await choose(brawl.pilot, "Keys for two")
        await brawl.pilot.press("down", "down", "m")
        assert "'m' is already the right player's key to discard" in text_of(brawl.app)
        await brawl.pilot.press("A", "f", "escape", "escape")
        await brawl.begin()
        await brawl.press("a")
        assert brawl.played(0) == ["hit 1"]
    assert cluster_of(0, keys_for_two(SettingsFile(Store()).current)).lane_keys == "werafd"
