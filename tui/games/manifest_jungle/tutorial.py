"""Manifest Jungle's tutorial."""

from engine.setup import BotSettings, Player, Setup
from tui.play.modes.mode import ScriptedMove
from tui.play.modes.tutorial import TutorialMode

_YOURS = {
    "name": "Tutorial Warriors",
    "cards": [
        {"name": "Captain", "type": "general", "power": 4},
        {"name": "Pony", "type": "mount", "count": 7, "power": 1},
        {"name": "Battle Cry", "type": "action", "count": 15, "effect": "boost", "amount": 2},
        {"name": "Grit", "type": "action", "count": 15, "effect": "add", "amount": 1},
    ],
}
_THEIRS = {
    "name": "Tutorial Followers",
    "cards": [
        {"name": "Director", "type": "general", "power": 4},
        {"name": "Field Notes", "type": "action", "count": 37, "effect": "reveal"},
    ],
}
_HALF = ["...####", "...####", "...####", "...####", "...####", "...####", "....###"]


def _automatic(*moves: str) -> list[ScriptedMove]:
    """Return script steps for moves that are made without asking the player."""
    return [ScriptedMove(move) for move in moves]


TUTORIAL = TutorialMode(
    setup=Setup(
        (Player("You"), Player("Followers", BotSettings("easy"))),
        (_YOURS, _THEIRS),
        {"builder": 0, "map0": _HALF, "map1": _HALF},
    ),
    seed=25,
    script=(
        ScriptedMove(
            "portal to d1",
            "Each side races for a portal on the other's half. You place theirs, so put it far "
            "away. The cursor is on a good corner: press Enter.",
        ),
        ScriptedMove("portal to k4"),
        ScriptedMove(
            "place captain to d4",
            "Your way home is (H), on the right. Units start in your rearmost rank, on a marked "
            "space. Press Enter to place your general.",
        ),
        ScriptedMove("place director to k3"),
        ScriptedMove(
            "place pony to d4",
            "A mount moves two spaces, and adds its power to its rider's. Press Enter to place the "
            "Pony under your Captain.",
        ),
        *_automatic("next", "next", "draw", "next"),
        ScriptedMove(
            "move d4 to f4",
            "Arrows and Enter move a unit to a marked space. For a long walk, give it a "
            "destination instead: press g to send it to your portal.",
        ),
        *_automatic("end", "draw", "next", "move k3 to j3", "end", "draw", "next"),
        ScriptedMove(
            "move f4 to h4", "It keeps its destination, so a turn of marching is one key: Space."
        ),
        *_automatic("end", "draw", "next", "move j3 to i3", "end", "draw", "next"),
        ScriptedMove(
            "move h4 to i4",
            "The Director is making for (X). Stop her! Units attack an enemy beside them, so step "
            "to i4 with Enter.",
        ),
        ScriptedMove("next"),
        ScriptedMove(
            "play battle-cry at i4",
            "Action cards come after moving and before combat. A card is chosen by its number, "
            "and Battle Cry is ready: Enter gives your unit +2 power.",
        ),
        ScriptedMove("next"),
        ScriptedMove(
            "attack i4 at i3",
            "Each side adds a die to its power, and the lower total is discarded. Your odds are "
            "on the right. Press Enter to attack.",
        ),
        *_automatic("pass", "pass"),
        ScriptedMove(
            "play grit",
            "Level, which would discard you both! Some cards answer an attack or a roll. Enter "
            "alone would pass: press Grit's number, then Enter, to add 1.",
        ),
        *_automatic("pass", "pass", "end", "draw", "end", "draw", "next"),
        ScriptedMove(
            "move i4 to k4",
            "The way is clear. Press g to head for home again. (In a real game, f then marches "
            "turn after turn, until there is something to decide.)",
        ),
        *_automatic("end", "draw", "end", "draw", "next"),
        ScriptedMove(
            "roll", "You began this turn on your portal, so 4 or more takes you home. Enter rolls."
        ),
    ),
    closing_words="That is the game: race, fight with the odds on your side, and guard their "
    "portal too. In a real game you first build your half of the map.",
)
