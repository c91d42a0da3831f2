"""Manifest Jungle's `GameUI`: what the shared screens need from this game."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.designed_maps import designed_map
from engine.games.manifest_jungle.game import GAME
from engine.setup import Data, Setup
from saves.decks import built_in_decks
from saves.settings import Edit
from tui.drawing.canvas import Canvas
from tui.drawing.faces import OUT, in_mood
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite, enlarged_to_fit, sheet, sprite
from tui.game_ui import GameUI
from tui.games.manifest_jungle import stages
from tui.games.manifest_jungle.art import draw_card, rules_fit
from tui.games.manifest_jungle.figures import figure_of
from tui.games.manifest_jungle.map_builder.page import MapBuilderPage
from tui.games.manifest_jungle.miniature import draw_miniature
from tui.games.manifest_jungle.preview import draw_map_preview
from tui.games.manifest_jungle.screen import ManifestJungleScreen
from tui.games.manifest_jungle.settings import settings_items, waiting_seed
from tui.games.manifest_jungle.setup_picture import draw_setup_picture
from tui.games.manifest_jungle.tutorial import TUTORIAL, building_lesson
from tui.games.manifest_jungle.zones.gallery import Gallery, deck_group
from tui.games.manifest_jungle.zones.table import ManifestJungleTable
from tui.host import Host
from tui.screens.page import Page

_FACES, _FACE_WIDTH, _FACE_ROWS = "travellers", 16, 6
"""The sheet of the heroes' and bosses' faces, each named after a general, and their size."""


class ManifestJungleUI(GameUI):
    """The object through which the shared screens reach Manifest Jungle's screens and pictures."""

    game = GAME
    blurb = "Build a map, fight your way across it, and get home through the portal."
    deck_noun = "Faction"
    table = ManifestJungleTable
    screen_class = ManifestJungleScreen
    tutorials = {"": TUTORIAL}
    draw_miniature = staticmethod(draw_miniature)
    draw_setup_picture = staticmethod(draw_setup_picture)
    settings_items = staticmethod(settings_items)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        decks = list(setup.decks) if setup else []
        if len(decks) < 2:  # The opponent's deck is not chosen yet, and may be any built-in one.
            decks += [deck.data for deck in built_in_decks(GAME.name)]
        groups = [deck_group(data) for n, data in enumerate(decks) if data not in decks[:n]]
        return {
            **super().rule_pages(setup),
            "Cards": partial(Gallery, groups),
        }

    def begin_tutorial(self, host: Host) -> None:
        host.push_screen(building_lesson())

    def next_seed(self, change_settings: Callable[[Edit], object], is_rated: bool) -> int:
        # The map builder shows who builds first, and may show the opponent's half.
        return waiting_seed(change_settings, is_rated, super().next_seed(change_settings, is_rated))

    def complete_setup(
        self,
        host: Host,
        setup: Setup,
        seed: int,
        then: Callable[[Setup], object],
        is_rated: bool = False,
    ) -> None:
        if "map" in setup.options:
            then(setup)
            return
        builder = MapBuilderPage(self, setup, seed, then, is_rated)
        if isinstance(host.screen, Page) and not isinstance(host.screen, ManifestJungleScreen):
            host.push_screen(builder)  # Escape goes back to the set-up page or the expedition.
        else:
            host.go_home(builder)

    def portrait(self, name: str, deck: Data, mood: str, width: int, rows: int) -> Sprite | None:
        general = read_deck(deck)[1][0]
        drawing = general.name.lower().replace(" ", "-")
        has_face = drawing in sheet(_FACES) and not general.picture
        if has_face and width >= _FACE_WIDTH and rows >= _FACE_ROWS:
            return enlarged_to_fit(in_mood(sprite(_FACES, drawing), mood), width, 2 * rows)
        figure = figure_of([general], SEAT_INKS[bool(name)], left=bool(name))
        return enlarged_to_fit(in_mood(figure, OUT) if mood == OUT else figure, width, 2 * rows)

    def stage(self, name: str, width: int, rows: int) -> Sprite:
        return stages.stage(name, width, rows)

    def draw_preview(self, canvas: Canvas, area: Region, setup: Setup) -> int:
        design = designed_map(setup.options)
        return draw_map_preview(canvas, area, design) if design else 0

    def draw_card(self, canvas: Canvas, area: Region, deck: Data, name: str) -> bool:
        cards = read_deck(deck)[1]
        card = next(card for card in cards if card.name == name)
        draw_card(canvas, area, card, cards)
        return rules_fit(card, area.shrink((1, 1, 1, 1)))


UI = ManifestJungleUI()
