"""Helpers for Brawl's screen tests: a virtual clock, and fixed decks that never get retuned."""

from contextlib import asynccontextmanager

from engine.games.brawl.game import GAME
from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DISCARD, STOP
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.record import Record
from tests.tui.helpers import SMALL, running, until
from tui.drawing.canvas import Canvas
from tui.drawing.palette import THEMES
from tui.games.brawl.input.lane_keys import DEFAULT_KEYS, LaneSide
from tui.games.brawl.real_time.timer_loop import COUNT_MS, Phase
from tui.games.brawl.tutorial import TUTORIAL
from tui.games.brawl.ui import UI
from tui.terminal.key_parser import Keystroke

ASLEEP = BotSettings("custom", speed=600)
_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t"}


def colours_deck(name):
    cards = [
        {"type": "hit", "colour": "red", "count": 4},
        {"type": "hit", "colour": "green", "count": 3},
        {"type": "hit", "colour": "blue", "count": 2},
        {"type": "block", "colour": "red", "count": 1},
        {"type": "base", "count": 5},
        {"type": "clear", "count": 2},
        {"type": "freeze", "count": 3},
    ]
    return {"name": name, "rules": "colours", "cards": cards}


DECKS = {"standard": TUTORIAL.setup.decks, "colours": (colours_deck("Ash"), colours_deck("Birch"))}


def match_of(rules="standard", bot=ASLEEP, seed=TUTORIAL.seed, moves=(), **options):
    """Return a match after the moves. By default the player draws Hit, Hit, Block, Hit, Base."""
    players = (Player("You"), Player(DECKS[rules][1]["name"], bot))
    match = Match(GAME, Setup(players, DECKS[rules], options), seed)
    for number, (seat, text) in enumerate(moves, 1):
        match.submit(Command(seat, match.parse(text)), 700 * number)
    return match


class BrawlPilot:
    """Drives the app on a clock that moves only when told to."""

    def __init__(self):
        self.ms = 0
        self.pilot = None

    def now(self):
        return self.ms / 1000

    @property
    def app(self):
        return self.pilot.app

    @property
    def screen(self):
        return self.app.screen_stack[1]

    @property
    def match(self):
        return self.app.session.match

    @property
    def phase(self):
        return self.screen.timer_loop.phase

    def played(self, seat=0):
        return [entry.move for entry in self.match.log if entry.seat == seat]

    def wait(self, ms):
        """Advance the virtual clock, ticking the timer loop on the way, without really waiting."""
        while ms > 0:
            self.ms += min(ms, 50)
            ms -= 50
            if hasattr(self.screen, "timer_loop"):
                self.screen.timer_loop.tick()

    def type(self, key):
        """Post a key as the terminal's driver would, stamped with the virtual time."""
        event = Keystroke(key, _CHARACTERS.get(key, key if len(key) == 1 else None))
        event.time = self.now()
        self.app.post_message(event)

    async def press(self, key, after=0):
        self.wait(after)
        self.type(key)
        await self.pilot.pause(0)

    async def begin(self):
        """Let the running timer loop get through the countdown, so that the fight starts."""
        await until(self.pilot, lambda: self.phase is Phase.COUNTDOWN)
        self.ms += 3 * COUNT_MS + 1
        await until(self.pilot, lambda: self.phase is Phase.FIGHT)


@asynccontextmanager
async def running_brawl(match=None, size=SMALL, opening=None, **settings):
    brawl = BrawlPilot()
    opening = opening or (lambda app: app.open_game(Record.new(match or match_of())))
    async with running(opening, size, brawl.now, **settings) as brawl.pilot:
        yield brawl


def lane_side_of(view, move):
    lane_sides = (LaneSide(lane, far) for far in (False, True) for lane in range(view.rules.lanes))
    return next(
        lane_side for lane_side in lane_sides if move_at(view, *lane_side, move.from_pile) == move
    )


def key_of(view, move):
    plain = {DISCARD: "space", STOP: "enter"}
    return plain.get(move) or DEFAULT_KEYS.key_for(lane_side_of(view, move), view.rules)


def setup_picture_text(choices, size=(36, 19)):
    """Return the text of the set-up page's picture as one line, by default at the smallest size."""
    canvas = Canvas(*size)
    UI.draw_setup_picture(canvas, choices)
    lines = (strip.text.strip("│") for strip in canvas.strips(THEMES["jungle"]))
    return " ".join(" ".join(lines).split())


def drawn(zone, shown, size, pictures=True):
    """Return the canvas on which the zone has drawn that value."""
    canvas = Canvas(*size, pictures=pictures)
    zone.draw(canvas, shown)
    return canvas


def lines_of(canvas):
    return [strip.text for strip in canvas.strips(THEMES["jungle"])]
