"""Jungle Brawl's tutorial."""

from engine.setup import BotSettings, Player, Setup
from tui.play.modes.mode import ScriptedMove
from tui.play.modes.tutorial import TutorialMode

_DECK = {
    "name": "Tutorial",
    "cards": [
        {"name": "Stunning Arrow", "count": 10, "damage": 2},
        {"name": "Drain", "count": 10, "damage": 2, "heal": 1},
        {"name": "Electrify", "count": 10, "damage": 3},
        {"name": "Lick Wounds", "count": 10, "damage": 1, "heal": 2},
        {"name": "Imitate", "count": 8, "special": "imitate"},
        {"name": "Reflect", "count": 6, "special": "reflect"},
        {"name": "Steal", "count": 6, "special": "steal"},
    ],
}

TUTORIAL = TutorialMode(
    setup=Setup((Player("You"), Player("Monkey", BotSettings("easy"))), (_DECK,)),
    seed=9553,
    script=(
        ScriptedMove(
            "cover lick-wounds",
            "Knock Monkey down from 10 life to 0. First, one card must cover your life card for "
            "good. Give up Lick Wounds: press its number, or click it.",
        ),
        ScriptedMove("cover lick-wounds"),
        ScriptedMove(
            "play electrify",
            "You start a brawl, so your hand was filled to three. Play Electrify: that aims 3 "
            "damage at Monkey.",
        ),
        ScriptedMove("play electrify"),
        ScriptedMove(
            "play imitate",
            "Monkey matched it, and now 6 is aimed at you! The same card or any ★ special passes "
            "the pile on. Play Imitate to add 3 more.",
        ),
        ScriptedMove("resolve"),
        ScriptedMove("play stunning-arrow"),
        ScriptedMove(
            "resolve",
            "Monkey took all 9, and has opened a new brawl. Reacting draws no cards, but taking a "
            "pile refills your hand. This one is small: press Space.",
        ),
        ScriptedMove(
            "play drain",
            "Monkey has 1 life left. Open with Drain: its healing goes to whoever plays the last "
            "card of the pile.",
        ),
        ScriptedMove("play steal"),
        ScriptedMove(
            "play reflect",
            "Steal passed the pile back. Only a special can answer a special, so keeping one pays: "
            "play Reflect.",
        ),
        ScriptedMove("resolve"),
    ),
    closing_words="That is the whole game: take small piles to refill your hand, and keep your "
    "specials for the big ones.",
)
