"""What the map tells at a glance: portals, kinds of unit, range and speed, and merges."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.match import Match
from saves.decks import built_in_decks
from tests.engine.manifest_jungle.scene import DECK, FORD, Scene, at, table, turn
from tests.tui.manifest_jungle.helpers import setup_of
from tests.tui.manifest_jungle.test_decisions import prompt, seen
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.figures import LARGE, SMALL, figure_of
from tui.games.manifest_jungle.input.cursor import selection_for
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.labels import card_label
from tui.games.manifest_jungle.zones.board import BoardZone
from tui.games.manifest_jungle.zones.grid import Grid
from tui.games.manifest_jungle.zones.inspector import Inspector
from tui.games.manifest_jungle.zones.scoreboard import _steps_home

DECKS = [deck.data for deck in built_in_decks(GAME.name)]
CANVASES = [(59, 15, False), (59, 15, True), (87, 29, True), (157, 36, True)]


def units_of(deck):
    return tuple(card for card in read_deck(deck)[1] if not card.when)


def text_round(scene, space, width, height, pictures):
    """Return the characters on a space's tile and in the gaps beside it."""
    canvas = Canvas(width, height, "background", pictures)
    BoardZone().draw(canvas, TableModel(seen(scene)))
    area = Grid(canvas).tile(at(space)).grow((0, 1, 0, 1))
    return "".join("".join(canvas.rows()[y][0][area.x : area.right]) for y in area.line_range)


@pytest.mark.parametrize("canvas", CANVASES)
def test_a_portal_range_and_speed_show_on_a_merged_unit(canvas):
    scene = turn({"d1": "Pony+Bow", "f4": "Two"}, {"k1": "Pony+Sniper"})
    assert set("╔╗◎↗≡") <= set(text_round(scene, "d1", *canvas))
    assert set("╔╗◎↗≡") <= set(text_round(scene, "k1", *canvas))
    assert set("╔╗◎↗≡").isdisjoint(text_round(scene, "f4", *canvas))


@pytest.mark.parametrize("size", [LARGE, SMALL], ids=["large", "small"])
def test_no_two_kinds_of_unit_share_a_figure(size):
    built_in = [card for deck in DECKS for card in units_of(deck)]
    drawn = {str(figure_of([card], "cyan", size).pixels) for card in built_in}
    assert len(drawn) == len(built_in)
    own = units_of(DECK)
    assert len({str(figure_of([c], "cyan", size, deck=own).pixels) for c in own}) == len(own)


@pytest.mark.parametrize("decks", combinations(DECKS, 2))
def test_no_label_of_one_faction_is_one_of_the_others_in_another_case(decks):
    setup = STRATEGY.prepare(replace(setup_of(), decks=decks, options={}), Random(1))
    view = Match(GAME, setup, 1).view(0)
    kinds = [kind for kind, card in enumerate(view.cards) if not card.when]
    for width in (2, 3, 4):
        assert len({card_label(view, kind, width).lower() for kind in kinds}) == len(kinds)


@pytest.mark.parametrize(
    ("phase", "move"), [("move", "move d4 to d5"), ("place", "place pony to d4")]
)
def test_a_merge_shows_the_unit_that_it_would_make(phase, move):
    scene = turn({"d4": "Bow", "d5": "Pony"}, {"k6": "Two"}, (["Pony"], []), phase=phase)
    assert "Bow riding Pony: power 3, 2 steps, range 2?" in prompt(scene, play=move)
    canvas = Canvas(40, 9)
    Inspector().draw(canvas, TableModel(seen(scene), selection_for(GAME.parse(scene.state, move))))
    title, notes, *_ = ("".join(row[0]).split() for row in canvas.rows())
    assert " ".join(title + notes) == "Bow riding Pony 3 If merged, 2 steps, range 2"


def test_steps_home_leaves_out_a_sentry_who_cannot_move_yet():
    def steps(post):
        rows = [row.replace("TS", post) for row in FORD["rows"]]
        scene = Scene(replace(table(), options={"map": {**FORD, "rows": rows}}))
        return _steps_home(scene.do("next", "next").view(0), 1)

    assert (steps("TS"), steps("ST")) == (6, 7)
