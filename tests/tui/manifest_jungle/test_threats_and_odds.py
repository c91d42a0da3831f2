"""What the map works out for the player: an enemy's reach, and the odds before a move."""

from dataclasses import replace

import pytest

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES
from engine.games.manifest_jungle.cards import TRUCE
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.odds import winning_chance
from engine.games.manifest_jungle.state import PendingRoll
from engine.match import Match
from tests.ai.bouts import bout
from tests.tui.helpers import LARGE, SMALL, my_turn, running, text_of
from tests.tui.manifest_jungle.helpers import (
    CAPTAIN,
    MY_TURN,
    NEAR,
    SET_UP,
    SHIELD,
    after,
    at,
    match_after,
)
from tui.games.manifest_jungle.input.threats_and_odds import (
    attack_odds_after,
    enemy_reach,
    threatened_spaces,
)

TWO_APART = (*SET_UP, *NEAR[4:8], MY_TURN, "next")
"""The Captain, of power 4, stands on f4, and the Director, of power 3, on i4."""
ONE_APART = (*SET_UP, *NEAR[4:9], "-next", MY_TURN, "next")


def named(spaces):
    return sorted(NAMES[space] for space in spaces)


def test_an_enemy_can_strike_beside_wherever_it_can_stand():
    steps, strikes = enemy_reach(match_after(*TWO_APART).view(0), at("i4"))
    assert named(steps) == ["h4", "i3", "i5", "j4"]
    assert named(strikes - steps) == ["g4", "h3", "h5", "i2", "i6", "j3", "j5", "k4"]


def test_an_enemy_that_can_swap_strikes_beyond_the_unit_that_it_swaps_with():
    wrestler = {**CAPTAIN, "instead": "swap"}
    for general, beyond in ((CAPTAIN, False), (wrestler, True)):
        steps, strikes = enemy_reach(match_after(*NEAR, general=general).view(1), at("g4"))
        assert (at("h4") in steps, at("i4") in strikes) == (False, beyond)


def test_an_enemy_that_can_summon_strikes_wherever_its_token_could():
    queen = {**CAPTAIN, "instead": "summon", "token": "Wasp", "reach": 2}
    wasp = {"name": "Wasp", "type": "token", "power": 1, "range": 2}
    view = match_after(*SET_UP, general=queen, mine=(SHIELD, wasp)).view(1)
    assert [at(name) in threatened_spaces(view) for name in ("h4", "i4")] == [True, False]
    assert at("g4") not in threatened_spaces(replace(view, set_aside=()))


def test_a_held_enemy_strikes_only_from_where_it_is_and_a_truce_stops_even_that():
    view = match_after(*TWO_APART).view(0)
    held = replace(view.units[1][at("i4")], held_until=view.turn + 1)
    view = replace(view, units=(view.units[0], {at("i4"): held}))
    assert named(threatened_spaces(view)) == ["h4", "i3", "i5", "j4"]
    assert not threatened_spaces(replace(view, limits=({}, {TRUCE: 0})))


def test_in_real_games_every_attack_was_marked_and_had_the_odds_that_were_shown():
    """An attack is not checked if a card, ability, fight or new unit came in between."""
    checked = [0, 0]
    for played in (bout(GAME.name, number=number).match for number in range(0, 24, 4)):
        match, danger, odds = Match(GAME, played.setup, played.seed), None, {}
        for entry in played.log:
            move, view = match.parse(entry.move), match.view(0)
            if view.active == 0 and view.turn:
                danger = threatened_spaces(view)
            if move.verb == moves.ATTACK and entry.seat == 1 and danger is not None:
                assert move.target in danger
                checked[1] += 1
            if move.verb == moves.ATTACK and entry.seat == 0 and move.unit in odds:
                real = winning_chance(view, PendingRoll(move.unit, move.target, 0), 0)
                assert odds[move.unit][move.target] == real
                checked[0] += 1
            if move.verb == moves.MOVE and entry.seat == 0:
                odds = {move.to: attack_odds_after(view, move.unit, move.to)}
            match.replay(entry)
            kinds = {event.kind for event in match.events(None, len(match.log))}
            if kinds & {"play", "use", "place", "combat"}:
                danger, odds = None, {}
            if kinds & {"turn", "merge"}:
                odds = {}
    assert min(checked) > 2


@pytest.mark.anyio
@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_map_marks_danger_on_a_key_or_by_pointing_and_gives_odds_before_a_move(size):
    def marks(glyph):
        return sum(line.count(glyph) for line in text_of(pilot.app).splitlines()[:-3])

    async with running(after(*ONE_APART), size) as pilot:
        await my_turn(pilot)
        assert not marks("✶")
        await pilot.press("z")
        assert marks("✶") == 12
        await pilot.press("z", "right")
        assert "wins 58% against Director. An enemy can strike there." in " ".join(
            text_of(pilot.app).split()
        )
        assert marks("58%") == 1 + (size == LARGE)
        await pilot.press("right")
        assert (marks("◦"), marks("✶")) == (4, 12)
