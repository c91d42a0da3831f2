"""Brawl's tutorials: for each rule set, a scripted round in turns and a slow one in real time."""

from collections.abc import Sequence

from engine.games.brawl.cards import COLOURS, STANDARD
from engine.setup import BotSettings, Data, Player, Setup
from tui.play.modes.mode import ScriptedMove
from tui.play.modes.tutorial import TutorialMode

ScriptedTurn = tuple[str, str, str]
"""One turn of a tutorial: the player's move, the instruction for it, and the opponent's reply."""
_SLOW_OPPONENT = BotSettings("easy", speed=2.5)
_AFTER_THE_SCRIPT = (
    "That was Training. Real time has no turns: you both play at once, and Esc pauses. Try it "
    "slowly, with the same cards. The bars at the top are the score. Play where a lane is CLOSE."
)
_AFTER_THE_SLOW_ROUND = (
    "That is Brawl. A real opponent may be quicker, and a match may have several rounds."
)


def _tutorial(
    rules: str, decks: tuple[Data, Data], seed: int, turns: Sequence[ScriptedTurn]
) -> TutorialMode:
    """Return a tutorial under the named rule set: a round that follows `turns`, then a slow one."""
    players = (Player("You"), Player(decks[1]["name"], _SLOW_OPPONENT))
    steps = (
        step
        for move, say, reply in turns
        for step in (ScriptedMove(move, say), ScriptedMove(reply))
    )
    in_turns, in_real_time = (
        Setup(players, decks, {"rules": rules, "training": training, "wins": 1})
        for training in (True, False)
    )
    slow_round = TutorialMode(in_real_time, seed, (), _AFTER_THE_SLOW_ROUND)
    script = tuple(step for step in steps if step.move)
    return TutorialMode(in_turns, seed, script, _AFTER_THE_SCRIPT, slow_round)


def _standard_deck(name: str, special: Data, **mix: int) -> Data:
    """Return a tutorial deck's data for the Standard rule set.

    `special` describes its special card, and `mix` gives the number of cards of each other type.
    """
    cards = [{"type": type_, "count": count} for type_, count in mix.items()]
    return {"name": name, "cards": [*cards, {"type": "special", **special}]}


_HAYMAKER = {"name": "Haymaker", "effect": "smash", "amount": 2, "count": 2}
_SHELL_WALL = {"name": "Shell Wall", "effect": "wall", "count": 1}
_STANDARD_DECKS = (
    _standard_deck("Bongo", _HAYMAKER, base=2, hit=10, block=2, press=1, freeze=3),
    _standard_deck("Old Moss", _SHELL_WALL, base=2, hit=11, block=3, freeze=3),
)

_STANDARD_TURNS = (
    (
        "hit 1",
        "Win more Bases than Old Moss. A Base goes to the side with more Hits, and your side is "
        "the lower one. Press the key in [brackets], or click its lane.",
        "hit 2",
    ),
    ("hit 1", "You play the top card of your deck, whatever it is. Hit again.", "hit 2"),
    (
        "block 2 far",
        "A Block closes a side to Hits. The upper keys play on their side. Old Moss leads in "
        "lane 3: block there.",
        "base 4",
    ),
    ("hit 2", "That side is stuck at 2. Start to catch up.", "hit 3"),
    ("base 1", "A Base starts a new fight in an empty lane.", "block 1 far"),
    ("hit 4", "You have been blocked! Hit your new Base instead.", "hit 1"),
    ("press 1", "A Press reopens a blocked side.", "hit 1"),
    ("special 1", "Each character has a ★ special. Your Haymaker counts as two Hits.", "hit 3"),
    ("special 2", "Another! Take the lead where Old Moss is blocked.", "hit 3"),
    ("hit 4", "Five Hits are coming. Find each key as fast as you can.", "hit 4"),
    ("hit 1", "Four to go.", "special 1 far"),
    ("hit 2", "A Shell Wall has shut that side for good. Three to go.", "hit 1"),
    ("hit 4", "Two.", "block 4 far"),
    ("hit 2", "One.", "block 2 far"),
    (
        "discard",
        "This Hit could only join a lost fight. To discard a card, press Space or click it.",
        "hit 3",
    ),
    (
        "block 4",
        "A Block on a Block cancels it. Reopen your side of lane 1 with this one.",
        "hit 4",
    ),
    (
        "freeze 1",
        "Your three Freezes come last. Each locks a Base as it stands: bank a lead.",
        "freeze 3",
    ),
    ("freeze 2", "And another. The round ends when every Base is frozen…", "stop"),
    ("stop", "…or when both agree to stop, as Old Moss offers. You are ahead: press Enter.", ""),
)


def _colours_deck(name: str, *entries: tuple[int, str]) -> Data:
    """Return a tutorial deck's data for the Colours rule set, with three Freeze cards at the end.

    Each entry is a number of copies, and a card's type followed by any colour, such as "hit red".
    """
    cards = [
        {"count": count, **dict(zip(("type", "colour"), words.split(), strict=False))}
        for count, words in (*entries, (3, "freeze"))
    ]
    return {"name": name, "rules": COLOURS, "cards": cards}


# The entries are ordered so that the tutorial's seed deals the cards as the script needs them.
_COLOURS_DECKS = (
    _colours_deck(
        "Sonia",
        *((1, "hit-2 blue"), (1, "double"), (1, "hit green"), (2, "press"), (1, "block green")),
        *((1, "hit-2 green"), (1, "reverse"), (2, "hit red"), (1, "hit-2 red"), (2, "base")),
        *((1, "hold"), (1, "clear"), (2, "hit blue")),
    ),
    _colours_deck(
        "Tess", (1, "block red"), (1, "clear"), (12, "hit green"), (2, "base"), (1, "null")
    ),
)

_COLOURS_TURNS = (
    (
        "hit 1",
        "Win more Bases than Tess. More Hits win a Base, and your side is the lower one. Press the "
        "key in [brackets], or click.",
        "hit 2",
    ),
    ("hit 2", "A side's first Hit fixes its colour. Yours in lane 1 is red: try lane 2.", "hit 1"),
    ("hit-2 1", "A Hit-2 counts two, straight on a Hit of its colour.", "block 1 far"),
    (
        "block 2 far",
        "Blocked! A Block closes a side of its own colour. The upper keys play on their side.",
        "hit 1",
    ),
    ("discard", "This Hit has nowhere to go. Press Space, or click it, to discard it.", "hit 1"),
    ("press 1", "A Press reopens a blocked side of any colour.", "hit 1"),
    (
        "pile hit 1",
        "Your top discard stays playable. Press Tab or click it, then hit lane 1.",
        "hit 1",
    ),
    (
        "base right",
        "A Base joins an end of the row, three at most. Whoever laid it wins a tie.",
        "hit 3",
    ),
    ("clear 1", "A Clear wipes out an end Base. You are losing lane 1.", "hit 3"),
    ("hit 2", "Take the lead where Tess is blocked.", "hit 3"),
    ("reverse 3", "Modifiers lie on a Base. Under a Reverse, fewer Hits win it.", "null 2"),
    ("hit 3 far", "So in lane 3, a Hit on their side now helps you.", "base left"),
    (
        "press 2 base",
        "Tess's Null makes lane 2 count for nobody. A Press cancels a Base's modifiers.",
        "hit 4",
    ),
    ("double 2", "A Double makes a Base count as two.", "hit 4"),
    ("hold 3", "A Hold keeps Clears off. Protect your end Base.", "discard"),
    ("hit-2 2", "That foiled a Clear. Add to your lead.", "hit 4"),
    ("hit-2 3 far", "And in lane 3: under the Reverse, on their side.", "freeze 4"),
    ("freeze 2", "Your three Freezes come last. Each locks a Base as it stands.", "stop"),
    (
        "freeze 3",
        "The round ends when both agree to stop, or when every Base is frozen. Finish it.",
        "",
    ),
)

TUTORIAL = _tutorial(STANDARD, _STANDARD_DECKS, 369, _STANDARD_TURNS)
COLOURS_TUTORIAL = _tutorial(COLOURS, _COLOURS_DECKS, 43096, _COLOURS_TURNS)
