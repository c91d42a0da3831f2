from random import Random

import pytest

from ai.catalog import strategy_for
from engine.games.manifest_jungle import maps, moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.game import GAME
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks
from tests.tui.helpers import (
    choose,
    click_key,
    click_target,
    match_behind,
    my_turn,
    running,
    table,
    text_of,
    until,
)
from tests.tui.manifest_jungle.helpers import click_space, my_moves, view_of
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.input import cursor
from tui.games.manifest_jungle.input.model import InHand, TableModel
from tui.games.manifest_jungle.map_builder.lesson import BuildingLesson
from tui.games.manifest_jungle.map_builder.page import MapBuilderPage
from tui.games.manifest_jungle.prompts import prompt_for
from tui.games.manifest_jungle.seat_view import hand_of
from tui.games.manifest_jungle.ui import UI
from tui.games.manifest_jungle.zones.board import BoardZone
from tui.games.manifest_jungle.zones.combat import Dice
from tui.games.manifest_jungle.zones.hand import Hand
from tui.games.manifest_jungle.zones.inspector import Inspector
from tui.games.manifest_jungle.zones.scoreboard import PhaseBar, RaceStatus
from tui.play.destinations import (
    ToTutorial,
)
from tui.play.seat_view import seat_view_of

pytestmark = pytest.mark.anyio
STRATEGY = strategy_for(GAME.name)


async def test_enter_alone_plays_a_sensible_first_turn_and_then_a_whole_game():
    async with running(table(GAME.name)) as pilot:
        await pilot.press("enter")
        while await my_turn(pilot) and view_of(pilot).round < 2:
            await pilot.press("enter")
        view = view_of(pilot)
        assert view.portals[1] not in view.board.ranks[0][-1], "their portal is not on the border"
        verbs = {entry.move.split()[0] for entry in my_moves(pilot)}
        assert {"portal", "place", "draw", "move"} <= verbs
        while await my_turn(pilot):
            await pilot.press("enter")
        await choose(pilot, "Rematch")
        assert isinstance(pilot.app.screen, MapBuilderPage)


async def click_out(pilot, move):
    screen, view = pilot.app.screen, view_of(pilot)
    if move.verb in (moves.PLACE, moves.PLAY) and move.card in view.hand:
        clicks = (
            2
            if move.target == move.to == NOWHERE
            else int(screen.model.selection.card != move.card)
        )
        for _ in range(clicks):
            await click_target(
                pilot, screen.query_one(Hand), InHand(hand_of(view).index(move.card))
            )
    if move.unit not in (NOWHERE, screen.model.selection.unit):
        await click_space(pilot, move.unit)
        if pilot.app.screen is not screen:
            await click_target(pilot, pilot.app.screen.menu, (0, 0))
    while move.verb == moves.USE and screen.model.selection.card != move.card:
        await click_key(pilot, "ability")
    if move.verb == moves.ATTACK and screen.model.selection.cursor != move.target:
        await click_space(pilot, move.target)
    for space in (move.target, move.to):
        if space != NOWHERE:
            await click_space(pilot, space)
    if move.verb == moves.MOVE and move.to in view.units[0]:
        await click_target(pilot, pilot.app.screen.menu, (1, 0))


async def click_on(pilot):
    """Click to leave the current phase, and return the move that the click should make."""
    phase = view_of(pilot).phase
    if phase in (moves.MOVEMENT, moves.ACTIONS):
        await pilot.click(PhaseBar, offset=(38, 0))  # On "combat".
    else:
        await click_key(pilot, "end_turn" if phase == moves.COMBAT else "next_phase")
    return "end" if phase == moves.COMBAT else "next"


async def test_a_whole_game_by_mouse_makes_just_the_moves_meant():
    async with running(table(GAME.name, levels=["easy"])) as pilot:
        await click_key(pilot, "accept")
        match, rng = pilot.app.session.match, Random(1)
        while await my_turn(pilot):
            made, move = len(match.log), STRATEGY.rule_move(view_of(pilot), BotSettings(), rng)
            move = {moves.OFFER: moves.NEXT, moves.ACCEPT: moves.DECLINE}.get(move, move)
            text = match.notate(move)
            if move == moves.ROLL:
                await click_key(pilot, f"confirm('{pilot.app.screen.model.enter_action.label}')")
            elif move in (moves.PASS, moves.DECLINE):
                await click_key(pilot, f"confirm('{move.verb}')")
            elif move in (moves.NEXT, moves.END):
                text = await click_on(pilot)
            else:
                await click_out(pilot, move)
            assert match.log[made].move == text


@pytest.mark.parametrize(("seed", "first"), [(0, 0), (1, 0), (2, 0), (3, 2), (4, 2)])
def test_every_legal_move_can_be_pointed_at_and_every_position_drawn(seed, first):
    decks = tuple(deck.data for deck in built_in_decks(GAME.name)[first : first + 2])
    rng = Random(seed)
    match = Match(GAME, STRATEGY.prepare(Setup((Player("A"), Player("B")), decks), rng), seed)
    zones = BoardZone(), Hand(), Inspector(), Dice(), RaceStatus()
    while not match.outcome and len(match.log) < 250:
        (seat,) = match.movers()
        seat_view = seat_view_of(match, seat, moved=True)
        aimed = [move for move in seat_view.moves if move != moves.Move(move.verb)]
        for move in aimed:
            assert TableModel(seat_view, cursor.selection_for(move)).enter_action.move == move
        selection = cursor.first_selection(seat_view, {})
        if aimed and rng.random() < 0.5:
            selection = cursor.selection_for(rng.choice(aimed))
        model = TableModel(
            seat_view,
            cursor.next_selection(seat_view, selection, 1) if rng.random() < 0.3 else selection,
        )
        assert 0 < len(prompt_for(model)) <= 150
        for zone in zones:
            zone.draw(Canvas(59, 15), model)
        wild = aimed and rng.random() < 0.2
        move = rng.choice(aimed) if wild else STRATEGY.rule_move(seat_view.view, BotSettings(), rng)
        match.submit(Command(seat, move))


@pytest.mark.parametrize("keys", ["as told", "by enter"])
async def test_the_tutorial_is_played_to_a_win(keys):
    told = {"Press g": "g"} if keys == "as told" else {}
    async with running(lambda app: app.go(ToTutorial(UI.game.name))) as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, BuildingLesson))
        lesson, edit = pilot.app.screen, "space" if told else "enter"
        assert "you 12 steps, they 14." in text_of(pilot.app)
        await pilot.press("up", edit)
        assert "Not yet" in text_of(pilot.app)
        await pilot.press("left", "right", edit, "left", "right", edit)
        assert "you 12 steps, they 19. Their portal (X) is best on f2." in text_of(pilot.app)
        assert lesson.half == maps.half_of(pilot.app.session.match.setup, 0)
        await pilot.press("left", "enter")
        screen = pilot.app.screen
        while await my_turn(pilot):
            made, step = len(match_behind(screen).log), screen.mode.script[screen.seat.moves_made]
            assert " ".join(step.instruction.split()[-3:]) in " ".join(text_of(pilot.app).split())
            if step.move == "play grit":  # As in a real game, Enter alone would pass.
                await pilot.press("enter")
                assert len(match_behind(screen).log) == made
                grit = match_behind(screen).parse(step.move).card
                await pilot.press(str(hand_of(screen.seat_view.view).index(grit) + 1))
            await pilot.press(
                next((key for cue, key in told.items() if cue in step.instruction), "enter")
            )
            assert match_behind(screen).log[made].move == step.move
        assert match_behind(screen).outcome.winners == (0,)
        assert len(match_behind(screen).log) == len(screen.mode.script)
