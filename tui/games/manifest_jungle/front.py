"""Manifest Jungle's part of the app."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region
from textual.widget import Widget

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.setup import Setup
from engine.text import count, printable
from saves.decks import built_in_decks
from tui.drawing.canvas import Canvas
from tui.front import Front
from tui.games.manifest_jungle.art import draw_card, ink_of
from tui.games.manifest_jungle.builder import Builder
from tui.games.manifest_jungle.gallery import Gallery, deck_shelf
from tui.games.manifest_jungle.lesson import LESSON
from tui.games.manifest_jungle.preferences import asks_to_draw
from tui.games.manifest_jungle.screen import ManifestJungleScreen
from tui.games.manifest_jungle.tableau import ManifestJungleTableau
from tui.lesson import Lesson
from tui.screens.rules import markdown_page
from tui.screens.table import TablePage
from tui.seating import Seating
from tui.session import AnySession
from tui.widgets.menu import Item, dial

if TYPE_CHECKING:
    from tui.app import CardJungle

_CARD = Region(0, 0, 24, 9)
_DRAWS = {False: "Draw by itself", True: "Ask me"}


class ManifestJungleFront(Front):
    game = GAME
    blurb = "Build a map, fight your way across it, and get home through the portal."
    deck_noun = "Faction"

    def opponents(self, seating: Seating) -> list[str]:
        return [seating.decks[1].name.partition(" of ")[0]]

    def tableau(self) -> ManifestJungleTableau:
        return ManifestJungleTableau()

    def screen(self, session: AnySession) -> ManifestJungleScreen:
        return ManifestJungleScreen(session)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        decks = setup.decks if setup else [deck.data for deck in built_in_decks(GAME.name)]
        shelves = [deck_shelf(data) for n, data in enumerate(decks) if data not in decks[:n]]
        return {"Rules": markdown_page(__file__, "rules.md"), "Cards": partial(Gallery, shelves)}

    def lesson(self) -> Lesson:
        return LESSON

    def settings_items(self, app: "CardJungle") -> list[Item]:
        def change(asks: bool) -> None:
            app.remember(GAME.name, "ask-to-draw", asks)

        about = "The draw that begins a turn is optional, though seldom worth declining."
        now = asks_to_draw(app.settings)
        return [dial("Reserve cards", list(_DRAWS), now, change, about, _DRAWS.__getitem__)]

    def begin(self, app: "CardJungle", setup: Setup, seed: int) -> None:
        builder = Builder(setup, seed)
        if isinstance(app.screen, TablePage):
            app.push_screen(builder)
        else:
            app.go_home(builder)

    def draw_table(self, canvas: Canvas, seating: Seating) -> None:
        deck, (general, *others) = read_deck(seating.decks[0].data)
        inside = canvas.box(canvas.area, title=printable(deck.name)).shrink((0, 1, 0, 1))
        y = canvas.paragraph(Region(*inside.offset, inside.width, 3), printable(deck.about))
        across, rows = max(1, inside.width // _CARD.width), 1 + (inside.height >= 32)
        left = inside.x + (inside.width - across * _CARD.width) // 2
        # The general, and with more room a sample from all through the deck.
        sample = [general, *others[2 :: max(1, len(others) // (across * rows))]]
        for place, card in enumerate(sample[: across * rows]):
            row, column = divmod(place, across)
            draw_card(
                canvas,
                _CARD.translate((left + column * _CARD.width, y + 1 + row * _CARD.height)),
                card,
            )
        y += 2 + rows * _CARD.height
        for type_ in (cards.FIELD, cards.MOUNT, cards.ACTION):
            kinds = [card for card in others if card.type == type_]
            if kinds and y < inside.bottom:
                heading = count(sum(card.count for card in kinds), f"{type_} card")
                canvas.text(inside.x, y, heading, f"{ink_of(kinds[0])} bold")
                y += 1
                if inside.height >= 28:
                    names = ", ".join(printable(card.name) for card in kinds)
                    y = canvas.paragraph(Region(inside.x, y, inside.width, 2), names, "muted")


FRONT = ManifestJungleFront()
