"""Tests the faces' moods, the fighters' poses and the animations."""

import pytest

from tests.tui.brawl.helpers import match_of, running_brawl
from tests.tui.brawl.test_table import SCRIPT
from tests.tui.coach.helpers import short_game
from tests.tui.helpers import LARGE, running, text_of, until
from tui.drawing import faces
from tui.games.brawl.fighters import BLOCK, REEL, STRIKE
from tui.games.brawl.zones.hand import TopCard
from tui.games.brawl.zones.lanes import Lanes
from tui.games.brawl.zones.stage import poses_after
from tui.games.jungle_brawl.animals import mood_of
from tui.play.seat_view import seat_view_of
from tui.widgets.zone import Zone


def test_a_face_is_fierce_as_it_strikes_hurt_as_it_takes_the_pile_and_out_at_the_end():
    for moves in range(3, len(short_game().match.log) + 1):
        match = short_game(moves).match
        seat, verb = match.log[-1].seat, match.log[-1].move.split()[0]
        struck = faces.HURT if match.view(0).life[seat] else faces.OUT
        assert mood_of(seat_view_of(match, 0), seat) == (faces.FIERCE if verb == "play" else struck)
    assert mood_of(seat_view_of(match, 0), 0) == faces.HAPPY


@pytest.mark.parametrize(
    ("move", "poses"),
    [
        ("hit 1", (STRIKE, REEL)),
        ("hit 1 far", (REEL, STRIKE)),
    ],
)
def test_a_hit_is_struck_by_the_side_that_it_counts_for(move, poses):
    assert poses_after(seat_view_of(match_of(moves=[(0, move)]), 0, moved=True)) == poses


def test_a_block_is_a_guard_against_a_blow():
    last = next(n for n, (seat, move) in enumerate(SCRIPT) if not seat and "block" in move)
    match = match_of(moves=SCRIPT[: last + 1])
    assert poses_after(seat_view_of(match, 0, moved=True)) == (BLOCK, STRIKE)


@pytest.mark.anyio
async def test_nothing_moves_over_the_top_card_or_the_keys_in_brawl():
    match = match_of(moves=SCRIPT[:36], training=True)
    async with running_brawl(match, LARGE) as brawl:
        screen, seen = brawl.screen, set()
        screen.update(moved=True)
        lanes, card = screen.query_one(Lanes).region, screen.query_one(TopCard).region
        for progress in (0, 0.5, 1):
            for zone in screen.query(Zone):
                zone.animation_progress = progress
                zone.refresh()
            await brawl.pilot.pause()
            rows = text_of(brawl.app).splitlines()
            seen.add((rows[lanes.y], rows[lanes.bottom - 1], *rows[card.y : card.bottom]))
        assert len(seen) == 1


@pytest.mark.anyio
@pytest.mark.parametrize("reduced", [False, True])
async def test_a_card_flies_to_the_pile_unless_motion_is_reduced(reduced):
    opening = lambda app: app.open_game(short_game(4))  # noqa: E731
    async with running(opening, LARGE, reduced_motion=reduced, pace="slow") as pilot:
        screen = pilot.app.screen
        screen.play(screen.seat_view.moves[0])
        zones = list(screen.query(Zone))
        assert any(zone.animation_progress < 1 for zone in zones) != reduced
        await until(pilot, lambda: all(zone.animation_progress == 1 for zone in zones))
