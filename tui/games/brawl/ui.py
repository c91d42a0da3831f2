"""Brawl's `GameUI`: what the shared screens need from this game."""

from collections.abc import Callable, Mapping

from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from engine.games.brawl.cards import COLOURS, STANDARD
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.setup import Data, Setup
from tui.drawing.canvas import Canvas
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite, enlarged_to_fit, mirrored
from tui.game_ui import GameUI
from tui.games.brawl.art import draw_card
from tui.games.brawl.character_select.page import CharacterSelectPage
from tui.games.brawl.duel.screen import DuelScreen, RealTimeDuelScreen
from tui.games.brawl.fighters import appearance_of, head, pose_for
from tui.games.brawl.miniature import draw_miniature
from tui.games.brawl.real_time.screen import RealTimeScreen
from tui.games.brawl.real_time.timer_loop import TimerLoop
from tui.games.brawl.screen import BrawlScreen
from tui.games.brawl.settings import settings_items
from tui.games.brawl.setup_picture import draw_setup_picture
from tui.games.brawl.stages import stage_picture
from tui.games.brawl.tutorial import COLOURS_TUTORIAL, TUTORIAL
from tui.games.brawl.zones.table import BrawlTable
from tui.play.player_seat import PlayerSeat
from tui.play.session import AnySession


class BrawlUI(GameUI):
    """The object through which the shared screens reach Brawl's screens, rules and pictures."""

    game = GAME
    blurb = "A fighting game in cards: no turns, one key a play, and a round in under a minute."
    deck_noun = "Character"
    deck_page = CharacterSelectPage
    training_help = "Training is the same game in turns, with no clock, and with hints and undo."
    table = BrawlTable
    screen_class = BrawlScreen
    tutorials = {STANDARD: TUTORIAL, COLOURS: COLOURS_TUTORIAL}
    draw_miniature = staticmethod(draw_miniature)
    draw_setup_picture = staticmethod(draw_setup_picture)
    settings_items = staticmethod(settings_items)

    def screen(self, session: AnySession) -> Screen[None]:
        seat, is_a_duel = PlayerSeat(session), session.match.setup.is_among_friends
        if session.match.on_the_clock and session.mode.is_whole_game:
            screen = RealTimeDuelScreen if is_a_duel else RealTimeScreen
            return screen(self, seat, TimerLoop(session))
        # Standard rules hide each top card (ruling B3), so there two people have a curtain.
        if is_a_duel and session.mode.is_whole_game and seat.view().view.rules.colours:
            return DuelScreen(self, seat)
        return super().screen(session)

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        titles = ["Standard", "Colours"]
        if setup and read_deck(setup.decks[0]).rules == COLOURS:
            titles.reverse()
        return {title: self.rule_page(f"rules-{title.lower()}.md") for title in titles}

    def portrait(self, name: str, deck: Data, mood: str, width: int, rows: int) -> Sprite | None:
        appearance, ink, pose = (
            appearance_of(read_deck(deck)),
            SEAT_INKS[bool(name)],
            pose_for(mood),
        )
        drawn = enlarged_to_fit(head(appearance, ink, pose), width, 2 * rows)
        return mirrored(drawn) if name else drawn

    def stage(self, name: str, width: int, rows: int) -> Sprite:
        return stage_picture(name, width, rows)

    def draw_card(self, canvas: Canvas, area: Region, deck: Data, name: str) -> bool:
        card = next(card for card in read_deck(deck).cards if card.name == name)
        return draw_card(canvas, area, card)


UI = BrawlUI()
