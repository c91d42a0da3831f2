"""Tests how the campaign's maps, stages and faces are drawn."""

import pytest

from engine.games.manifest_jungle.designed_maps import designed_map
from engine.modes.expedition.deck_changes import with_changes
from saves.game_data import campaign_for
from tui.drawing.canvas import Canvas
from tui.drawing.faces import CALM
from tui.drawing.scenery import jungle
from tui.games.manifest_jungle.stages import look_named
from tui.games.manifest_jungle.ui import UI
from tui.games.manifest_jungle.zones.grid import Grid

CAMPAIGN = campaign_for("manifest-jungle")
DESIGNS = {problem.name: designed_map(problem.options) for problem in CAMPAIGN.problems}


@pytest.mark.parametrize("name", DESIGNS)
def test_every_map_has_room_for_figures_on_the_smallest_table(name):
    canvas, design = Canvas(59, 15, "background", True), DESIGNS[name]
    grid = Grid(canvas, design)
    assert grid.has_figures
    assert all(canvas.area.contains_region(grid.tile(space)) for space in design.board().spaces)
    assert not design.scenery or look_named(design.scenery).surround


def test_every_opponent_has_a_map_of_its_own():
    assert sorted(name for each in CAMPAIGN.cast for name in each.problems) == sorted(DESIGNS)


def test_each_boss_has_a_face_and_a_stage_of_its_own():
    faces, stages = [], [jungle(40, 8, ground=2).pixels]
    for boss in CAMPAIGN.bosses:
        deck = with_changes(UI.game, CAMPAIGN.decks[boss.deck], boss.changes)
        faces.append(UI.portrait(boss.name, deck, CALM, 16, 6))
        stages.append(UI.stage(boss.stage, 40, 8).pixels)
        assert DESIGNS[boss.problems[0]].scenery == boss.stage
    assert {(face.width, face.height) for face in faces} == {(16, 12)}
    assert all(stages.count(stage) == 1 for stage in stages)
