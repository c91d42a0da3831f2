"""Jungle Brawl's part of the app."""

from collections.abc import Callable, Mapping

from textual.geometry import Region
from textual.widget import Widget

from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.setup import Setup
from tui.drawing.canvas import Canvas
from tui.drawing.palette import SEAT_INKS
from tui.front import Front
from tui.games.jungle_brawl.art import ANIMALS, effect_text, look_of, title_of
from tui.games.jungle_brawl.lesson import LESSON
from tui.games.jungle_brawl.screen import JungleBrawlScreen
from tui.games.jungle_brawl.tableau import JungleBrawlTableau
from tui.lesson import Lesson
from tui.screens.rules import markdown_page
from tui.seating import Seating
from tui.session import AnySession


class JungleBrawlFront(Front):
    game = GAME
    blurb = "A growing pile of damage goes round the table. Pass it on, or take it."

    def opponents(self, seating: Seating) -> list[str]:
        return [animal.name for animal in ANIMALS[: len(seating.levels)]]

    def tableau(self) -> JungleBrawlTableau:
        return JungleBrawlTableau()

    def screen(self, session: AnySession) -> JungleBrawlScreen:
        return JungleBrawlScreen(session)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        return {"Rules": markdown_page(__file__, "rules.md")}

    def lesson(self) -> Lesson:
        return LESSON

    def draw_table(self, canvas: Canvas, seating: Seating) -> None:
        inside = canvas.box(canvas.area, title="The table")
        across = max(1, min(len(seating.levels), inside.width // 11))
        width, bottom = inside.width // across, inside.y
        for place, animal in enumerate(ANIMALS[: len(seating.levels)]):
            spot = Region(
                inside.x + place % across * width, inside.y + place // across * 5, width, 5
            )
            canvas.picture(spot, 1, animal.portrait, SEAT_INKS[place + 1])
            canvas.centre(spot, 4, animal.name, f"{SEAT_INKS[place + 1]} bold")
            bottom = spot.bottom
        cards = read_deck(seating.decks[0].data)[1]
        left = inside.x + max(1, (inside.width - 34) // 2)
        top = bottom + max(0, inside.bottom - bottom - len(cards)) // 2
        for y, card in zip(range(top, inside.bottom), cards, strict=False):
            canvas.text(left, y, f"{card.count:>2}", "muted")
            canvas.text(left + 3, y, title_of(card), look_of(card).ink, 16)
            canvas.text(left + 20, y, effect_text(card), width=inside.right - left - 20)


FRONT = JungleBrawlFront()
