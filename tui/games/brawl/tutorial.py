"""Brawl's tutorial: one round of Training."""

from engine.setup import BotSettings, Data, Player, Setup
from tui.play.tutorial import Step, Tutorial


def _deck(name: str, special: Data, **mix: int) -> Data:
    cards = [{"type": type_, "count": count} for type_, count in mix.items()]
    return {"name": name, "cards": [*cards, {"type": "special", **special}]}


_HAYMAKER = {"name": "Haymaker", "effect": "smash", "amount": 2, "count": 2}
_SHELL_WALL = {"name": "Shell Wall", "effect": "wall", "count": 1}
_DECKS = (
    _deck("Bongo", _HAYMAKER, base=2, hit=10, block=2, press=1, freeze=3),
    _deck("Old Moss", _SHELL_WALL, base=2, hit=11, block=3, freeze=3),
)

_TURNS = (
    (
        "hit 1",
        "Win more Bases than Old Moss. A Base goes to the side with more Hits, and yours is the "
        "lower side. Press the key in [brackets], or click its lane.",
        "hit 2",
    ),
    ("hit 1", "You play the top card of your deck, whatever it is. Hit again.", "hit 2"),
    (
        "block 2 far",
        "Old Moss leads on the right. A Block closes a side to Hits, and the upper keys play on "
        "your opponent's side.",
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
    ("hit 3", "And one to spare.", "hit 3"),
    (
        "discard",
        "A card that you cannot use, or do not want, can go: press Space, or click the card. "
        "Your three Freezes lie at the bottom of the deck.",
        "hit 4",
    ),
    ("freeze 1", "A Freeze locks a Base as it stands. Bank a lead.", "freeze 3"),
    ("freeze 2", "And another. The round ends when every Base is frozen…", "stop"),
    ("stop", "…or when both agree to stop, as Old Moss offers. You are ahead: press Enter.", ""),
)
"""For each turn: the player's move, the instruction for it, and the opponent's reply."""

TUTORIAL = Tutorial(
    setup=Setup(
        (Player("You"), Player("Old Moss", BotSettings("easy"))),
        _DECKS,
        {"training": True, "wins": 1},
    ),
    seed=369,
    steps=tuple(
        step for move, say, reply in _TURNS for step in (Step(move, say), Step(reply)) if step.move
    ),
    closing_words="That was Training. Real time has no turns: you both play at once, as fast as "
    "your cards turn over, and your opponent does not wait. Esc pauses. Two rounds win a match.",
)
