"""Jungle Brawl's `GameUI`: what the shared screens need from this game."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.setup import Data, Setup
from tui.drawing.canvas import Canvas
from tui.drawing.sprites import Sprite
from tui.game_ui import GameUI
from tui.games.jungle_brawl.animals import EXPLORER, face, hero_face_name
from tui.games.jungle_brawl.art import draw_card
from tui.games.jungle_brawl.deck_page import deck_page
from tui.games.jungle_brawl.miniature import draw_miniature
from tui.games.jungle_brawl.screen import JungleBrawlScreen
from tui.games.jungle_brawl.settings import settings_items
from tui.games.jungle_brawl.setup_picture import draw_setup_picture
from tui.games.jungle_brawl.stages import stage
from tui.games.jungle_brawl.tutorial import TUTORIAL
from tui.games.jungle_brawl.zones.table import JungleBrawlTable


class JungleBrawlUI(GameUI):
    """The object through which the shared screens reach Jungle Brawl's screens and pictures."""

    game = GAME
    blurb = "A growing pile of damage goes round the table. Pass it on, or take it."
    table = JungleBrawlTable
    screen_class = JungleBrawlScreen
    tutorials = {"": TUTORIAL}
    draw_miniature = staticmethod(draw_miniature)
    draw_setup_picture = staticmethod(draw_setup_picture)
    settings_items = staticmethod(settings_items)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        pages = super().rule_pages(setup)
        return {**pages, "This deck": partial(deck_page, setup.decks[0])} if setup else pages

    def portrait(self, name: str, deck: Data, mood: str, width: int, rows: int) -> Sprite | None:
        return face(name or EXPLORER, mood, width, rows)

    def hero_portrait(
        self, hero: str, deck: Data, mood: str, width: int, rows: int
    ) -> Sprite | None:
        return face(hero_face_name(hero), mood, width, rows)

    def stage(self, name: str, width: int, rows: int) -> Sprite:
        return stage(name, width, rows)

    def draw_card(self, canvas: Canvas, area: Region, deck: Data, name: str) -> bool:
        cards = read_deck(deck)[1]
        draw_card(canvas, area, next(card for card in cards if card.name == name), cards)
        return False


UI = JungleBrawlUI()
