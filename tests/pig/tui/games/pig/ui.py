"""What the shared screens need to know about Pig."""

from engine.games.pig.game import GAME
from tui.games.pig.screen import PigScreen, PigTable

from tui.game_ui import GameUI


class PigUI(GameUI):
    game = GAME
    blurb = "Roll as often as you dare, but a 1 loses everything that you have not banked."
    table = PigTable
    screen_class = PigScreen


UI = PigUI()
