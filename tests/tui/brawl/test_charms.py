"""What the table shows of charms, stuns in real time, and the clock that waits."""

from contextlib import asynccontextmanager
from itertools import count

import pytest

from engine.charms import charm_options
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD, Move, thaw_size
from engine.setup import BotSettings
from engine.staging import Staging, staging_options
from saves.settings import remembering
from tests.engine.brawl.table import charm, charmed_table
from tests.tui.brawl.helpers import match_of, running_brawl
from tests.tui.helpers import text_of, until
from tui.games.brawl.real_time.timer_loop import INTERVAL_MS, Phase
from tui.games.brawl.stakes import Stake, stakes

pytestmark = pytest.mark.anyio


def dealt(tops, own=(), far=(), **more):
    """Return a Colours match in which the seats hold those cards. None stands for any card."""
    options = {**charm_options([own, far]), **more}
    matches = (match_of("colours", seed=seed, **options) for seed in count())
    return next(m for m in matches if all(t in (None, m.view(s).top.name) for s, t in tops.items()))


async def test_the_table_shows_what_charms_make_of_the_cards():
    own = [charm("heavy", 2, "red"), charm("peek"), charm("combo", 3), charm("dodge", 2)]
    far = [charm("follow-up", 2, "base"), charm("anchor"), charm("thaw", 12)]
    async with running_brawl(dealt({0: "Red Hit"}, own, far)) as brawl:
        await brawl.begin()
        for words in ("RED HIT ×3", "next", "dodge ●●", "CHARM +2", "ANCHOR", "Freeze lock 7"):
            assert words in text_of(brawl.app)
        await brawl.press("g")
        assert "HIT×3" in text_of(brawl.app)
        assert "combo ●○○" in text_of(brawl.app)


async def test_a_drawn_round_leads_straight_to_a_deciding_one():
    match = match_of("colours", moves=[(1, "stop")], wins=1, needs_a_winner=True)
    async with running_brawl(match) as brawl:
        await brawl.press("enter")
        await brawl.begin()
        await brawl.press("enter")
        assert "Round 1 was drawn" in text_of(brawl.app)
        await brawl.press("x", after=INTERVAL_MS + 50)
        assert "DECIDING ROUND" in text_of(brawl.app)


async def test_a_stun_keeps_the_players_card_face_down():
    async with running_brawl(dealt({1: "Base"}, far=[charm("stun", 10, "base")])) as brawl:
        await brawl.begin()
        brawl.app.session.submit(1, brawl.match.parse("base left"))
        await brawl.press("space", after=850)
        assert brawl.played() == []
        assert "You are stunned" in text_of(brawl.app)
        await brawl.press("space", after=300)
        assert brawl.played() == [DISCARD.verb]


@pytest.mark.parametrize("steps", [0, 14])
async def test_an_expeditions_clock_can_wait_with_the_table_in_view(steps):
    match = match_of("colours", BotSettings(speed=1), **staging_options(Staging(1, steps)))
    async with running_brawl(match) as brawl:
        brawl.app.change_settings(remembering(GAME.name, "clock_waits", True))
        brawl.screen.resumed()
        await brawl.begin()
        clock = brawl.app.session.clock
        for key, beats in (("x", 1), ("space", 2), ("right", 3)):
            await brawl.press(key)
            brawl.wait(3000)
            assert clock.ms == pytest.approx(beats * (1300 if steps else 3000), abs=60 * beats)
        await brawl.pilot.pause()
        assert ("The clock waits." in text_of(brawl.app)) == bool(steps)
        assert "lane 1" in text_of(brawl.app)


@asynccontextmanager
async def with_a_waiting_clock(speed, moves=(), **options):
    """Yield a fight whose clock has stopped for the player."""
    options |= staging_options(Staging(1, 14))
    async with running_brawl(match_of("colours", BotSettings(speed=speed), **options)) as brawl:
        brawl.app.change_settings(remembering(GAME.name, "clock_waits", True))
        brawl.screen.resumed()
        await brawl.begin()
        for move in moves:
            brawl.app.session.submit(0, move)
        brawl.wait(1500)
        yield brawl


def words_of(brawl):
    return " ".join(text_of(brawl.app).split())


@pytest.mark.parametrize("pauses", [False, True])
async def test_a_waiting_clock_runs_until_an_offer_to_stop_is_answered_and_tells_the_answer(pauses):
    async with with_a_waiting_clock(6, [DISCARD] * 18, freeze_lock=12) as brawl:
        await brawl.press("enter")
        assert "You have offered to stop. The round ends if Birch agrees" in text_of(brawl.app)
        brawl.wait(15_000)
        await brawl.pilot.pause()
        assert len(brawl.played(1)) == 1
        assert "Your offer was declined. You cannot freeze until they use" in words_of(brawl)
        assert "from their deck." in words_of(brawl)
        if pauses:
            brawl.app.app_focus = False
            await until(brawl.pilot, lambda: brawl.phase is Phase.PAUSED)
            brawl.screen.action_resume()
            await brawl.begin()
        else:
            await brawl.press("right")
        await brawl.pilot.pause()
        assert "Over 15 discards: you cannot freeze" in words_of(brawl)
        assert "declined" not in words_of(brawl)


async def test_the_freeze_lock_is_explained_before_the_first_play_and_on_the_pages_of_rules():
    options = {"freeze_lock": 12, **staging_options(Staging(1, 14))}
    async with running_brawl(dealt({0: "Red Hit"}, [charm("peek")], **options)) as brawl:
        meaning = "Freeze lock 7: you cannot freeze until they use 7 more cards from their deck."
        await until(brawl.pilot, lambda: f"get ready! {meaning}" in words_of(brawl))
        await brawl.begin()
        await until(brawl.pilot, lambda: f"plays your card. {meaning}" in words_of(brawl))
        await brawl.press("g")
        assert meaning not in words_of(brawl)
        for key in ("b", "question_mark"):
            await brawl.press(key, after=1000)
            await until(brawl.pilot, lambda: "deck is down to 3 cards." in words_of(brawl))
            brawl.app.pop_screen()
            await until(brawl.pilot, lambda: brawl.screen.is_active)


async def test_a_wait_is_short_while_a_locked_freeze_is_not_the_only_card():
    async with with_a_waiting_clock(1, [DISCARD] * 16, freeze_lock=12) as brawl:
        await brawl.press("right")
        brawl.wait(30_000)
        await brawl.pilot.pause()
        assert "Tab switches to a card you can play." in words_of(brawl)
        assert brawl.app.session.clock.ms < 3000


async def test_a_wait_is_long_if_the_top_discard_could_only_harm_the_player():
    def first_and_last(seed):
        view = match_of("colours", seed=seed, moves=[(0, "discard")] * 16).view(0)
        return view.discards[0][0].name, view.discards[0][-1].name

    seed = next(seed for seed in count() if first_and_last(seed) == ("Red Hit", "Red Block"))
    moves = [Move("hit", 1), *[DISCARD] * 15]
    async with with_a_waiting_clock(6, moves, seed=seed, freeze_lock=12) as brawl:
        assert Move("block", 1, from_pile=True) in brawl.match.moves(0)
        await brawl.press("right")
        assert "The clock runs until you can play." in text_of(brawl.app)
        assert "Tab switches" not in words_of(brawl)


async def test_one_wait_lasts_until_a_player_with_only_freezes_has_something_to_do():
    async with with_a_waiting_clock(1, [DISCARD] * 18, freeze_lock=12) as brawl:
        await brawl.pilot.pause()
        assert "The clock waits: → runs it until you can play." in text_of(brawl.app)
        assert brawl.match.view(0).freeze_wait(0) > 3
        await brawl.press("right")
        assert "The clock runs until you can play." in text_of(brawl.app)
        brawl.wait(30_000)
        view = brawl.match.view(0)
        assert brawl.screen.timer_loop.is_waiting
        assert (view.freeze_wait(0), view.deck_sizes[1]) == (0, thaw_size(view.rules, 0, 18))


@pytest.mark.parametrize(
    ("own", "stake"),
    [(charm("peek"), Stake.SETTLED), (charm("follow-up", 2, "freeze"), Stake.CLOSE)],
)
def test_a_lane_is_not_settled_while_a_freeze_could_turn_it(own, stake):
    table = charmed_table(own)
    while len(table.state.decks[0]) > 3:
        table.state.removed.append(table.state.decks[0].pop())
    assert stakes(table.view(0))[2] is stake
