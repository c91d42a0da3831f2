"""Brawl's part of the app."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from textual.widget import Widget

from engine.games.brawl.cards import COLOURS
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.setup import Setup
from tui.drawing.canvas import Canvas
from tui.front import Front
from tui.games.brawl.fighters import draw_fighters
from tui.games.brawl.lesson import LESSON
from tui.games.brawl.live import LiveScreen
from tui.games.brawl.remapping import key_items
from tui.games.brawl.screen import BrawlScreen
from tui.games.brawl.tableau import BrawlTableau
from tui.lesson import Lesson
from tui.screens.rules import markdown_page
from tui.seating import Seating
from tui.session import AnySession
from tui.widgets.menu import Item

if TYPE_CHECKING:
    from tui.app import CardJungle


class BrawlFront(Front):
    game = GAME
    blurb = "A fighting game in cards: no turns, one key a play, and a round in under a minute."
    deck_noun = "Character"

    def opponents(self, seating: Seating) -> list[str]:
        return [seating.decks[1].name]

    def tableau(self) -> BrawlTableau:
        return BrawlTableau()

    def screen(self, session: AnySession) -> BrawlScreen:
        training = session.match.view(session.seat).rules.training
        return BrawlScreen(session) if training else LiveScreen(session)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        titles = ["Standard", "Colours"]
        if setup and read_deck(setup.decks[0]).rules == COLOURS:
            titles.reverse()
        return {title: markdown_page(__file__, f"{title.lower()}.md") for title in titles}

    def lesson(self) -> Lesson:
        return LESSON

    def draw_table(self, canvas: Canvas, seating: Seating) -> None:
        draw_fighters(canvas, seating)

    def settings_items(self, app: "CardJungle") -> list[Item]:
        return key_items(app)


FRONT = BrawlFront()
