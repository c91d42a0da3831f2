"""Manifest Jungle's tutorial."""

from engine.setup import BotSettings, Player, Setup
from tui.games.manifest_jungle.map_builder.lesson import BuildingLesson, LessonStep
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
_YOUR_HALF = [".......", "######.", "#......", "#######", "..#####", "...####", "...####"]
_THEIR_HALF = [".....##", "....###", "..#####", ".######", "..#####", "...####", ".....##"]


def building_lesson() -> BuildingLesson:
    """Return the page that comes before the tutorial's game, and builds its left half."""
    steps = (
        LessonStep(
            "e3",
            "You build the left half, and they must cross it to their portal (X). It could be "
            "further off, but e3 is a short cut. Press Space to remove e3.",
        ),
        LessonStep(
            "f2",
            "Now they must go the long way round, and your road is as short as before. A half "
            "needs 27 spaces: press Space to add f2 at the far end.",
        ),
    )
    last_words = (
        "A good half is slow to enter and quick to leave: they now need 19 steps to your 12. "
        "Press Enter to play on this one."
    )
    return BuildingLesson(TUTORIAL.setup, steps, last_words)


def _automatic(*moves: str) -> list[ScriptedMove]:
    """Return script steps for moves that are made without asking the player."""
    return [ScriptedMove(move) for move in moves]


TUTORIAL = TutorialMode(
    setup=Setup(
        (Player("You"), Player("Followers", BotSettings("easy"))),
        (_YOURS, _THEIRS),
        {"builder": 1, "map0": _YOUR_HALF, "map1": _THEIR_HALF},
    ),
    seed=29,
    script=(
        ScriptedMove("portal to m4"),
        ScriptedMove(
            "portal to f2",
            "Each side races for a portal on the other's half. You place theirs, so put it far "
            "away. The cursor is at the end of your long way: press Enter.",
        ),
        ScriptedMove("place director to m4"),
        ScriptedMove(
            "place captain to a4",
            "Your way home is the portal on the right, under their Director. Units start in your "
            "rearmost rank. Press Enter to place your general.",
        ),
        ScriptedMove("next"),
        ScriptedMove(
            "place pony to a4",
            "A mount moves two spaces, and adds its power to its rider's. Press Enter to place the "
            "Pony under your Captain.",
        ),
        *_automatic("next", "draw", "next"),
        ScriptedMove(
            "move a4 to c4",
            "Arrows and Enter move a unit by hand. With no space picked, Enter marches everyone "
            "home, round after round, until there is a decision. Press Enter.",
        ),
        *_automatic("end", "draw", "next", "move m4 to l4", "end", "draw", "next"),
        *_automatic("move c4 to e4", "end", "draw", "next", "move l4 to k4", "end", "draw", "next"),
        *_automatic("move e4 to g4", "end", "draw", "next", "move k4 to j4", "end", "draw", "next"),
        ScriptedMove(
            "move g4 to i4",
            "The march stops: the Director is within reach. Units attack an enemy beside them, so "
            "step to i4 with Enter.",
        ),
        ScriptedMove("next"),
        ScriptedMove(
            "play battle-cry at i4",
            "Action cards come after moving and before combat. A card is chosen by its number, "
            "and Battle Cry is ready: Enter gives your unit +2 power.",
        ),
        ScriptedMove("next"),
        ScriptedMove(
            "attack i4 at j4",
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
            "The way is clear. Press g to send your unit home. (In a real game, x keeps a unit "
            "where it is, and Space marches for one turn only.)",
        ),
        *_automatic("end", "draw", "end", "next", "move k4 to m4", "end", "end", "next"),
        ScriptedMove(
            "roll", "You began this turn on your portal, so 4 or more takes you home. Enter rolls."
        ),
    ),
    closing_words="That is the game: build a long way in, race, fight with the odds on your side, "
    "and guard their portal too.",
)
