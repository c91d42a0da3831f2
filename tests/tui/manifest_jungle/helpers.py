"""Positions from fixed cards and scripted moves, which no retuning of decks or bots can disturb."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES
from engine.games.manifest_jungle.game import GAME
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.record import Record
from tests.tui.helpers import click_target
from tui.games.manifest_jungle.input.model import OnSpace
from tui.games.manifest_jungle.zones.board import BoardZone

HALF = ["...####"] * 6 + ["....###"]
CAPTAIN = {"name": "Captain", "type": "general", "power": 4}
DIRECTOR = {"name": "Director", "type": "general", "power": 3}
LANCER = {"name": "Lancer", "type": "field", "power": 3, "attack": 1, "flavour": "To the point."}
PONY = {"name": "Pony", "type": "mount", "power": 1}
GRIT = {"name": "Grit", "type": "action", "effect": "add", "amount": 1}
SHIELD = {"name": "Shield Wall", "type": "action", "effect": "parry", "amount": 2}
AMBUSH = {"name": "Ambush", "type": "action", "effect": "strike", "amount": 3}
SHOVE = {"name": "Shove", "type": "action", "effect": "push", "amount": 1}
SNARE = {"name": "Tripwire", "type": "action", "effect": "snare"}
SPYGLASS = {"name": "Spyglass", "type": "action", "effect": "reveal"}

SET_UP = ("portal to d1", "-portal to k6", "place captain to d4", "-place director to k4")
NEAR = (
    *SET_UP,
    *("move d4 to e4", "-move k4 to j4", "move e4 to f4", "-move j4 to i4"),
    *("move f4 to g4", "-move i4 to h4"),
)
"""The moves after which the generals face each other across the border."""
MY_TURN = "draw"


def at(name):
    return NAMES.index(name)


def deck(name, general, cards):
    tokens = [card for card in cards if card["type"] == "token"]
    cards = [card for card in cards if card not in tokens]
    counts = [37 // len(cards) + (place < 37 % len(cards)) for place in range(len(cards))]
    counted = [{**card, "count": count} for card, count in zip(cards, counts, strict=True)]
    return {"name": name, "cards": [general, *counted, *tokens]}


def setup_of(mine=(SHIELD,), theirs=(SHIELD,), general=CAPTAIN, bot=None):
    return Setup(
        (Player("You"), Player("Followers", bot or BotSettings("normal"))),
        (deck("Warriors", general, mine), deck("Followers", DIRECTOR, theirs)),
        {"builder": 0, "map0": HALF, "map1": HALF},
    )


def match_after(*script, seed=1, **table):
    """Return a match after the scripted moves. A move that starts with a dash is the opponent's.

    Any passes, draws and changes of phase that are needed between two moves are made automatically.
    """
    match = Match(GAME, setup_of(**table), seed)
    for line in script:
        seat, text = int(line.startswith("-")), line.lstrip("-")
        while match.movers() != [seat] or match.parse(text) not in match.moves(seat):
            assert len(match.log) < 200, f"'{line}' never becomes possible"
            (mover,) = match.movers()
            idle = next(m for m in (moves.PASS, moves.DRAW, moves.NEXT) if m in match.moves(mover))
            match.submit(Command(mover, idle, automatic=True))
        match.submit(Command(seat, match.parse(text), automatic=text == MY_TURN))
    return match


def after(*script, **table):
    """Return a function that opens the app on the game that follows the scripted moves."""
    return lambda app: app.open_game(Record.new(match_after(*script, **table)))


def view_of(pilot):
    return pilot.app.session.match.view(0)


def my_spaces(pilot):
    return [NAMES[space] for space in view_of(pilot).units[0]]


def my_moves(pilot, since=0):
    return [entry for entry in pilot.app.session.match.log[since:] if entry.seat == 0]


async def click_space(pilot, space):
    await click_target(pilot, pilot.app.screen.query_one(BoardZone), OnSpace(space))
