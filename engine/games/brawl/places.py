"""The names of the places on the table, shared by the screen, the log and the coach."""

from engine.games.brawl.cards import Card
from engine.games.brawl.placing import LEFT, RIGHT, aims_at_base
from engine.games.brawl.state import Base, MatchRules, Move
from engine.setup import Seat

YOUR_SIDE, THEIR_SIDE = "your side", "their side"
ENDS = {LEFT: "left", RIGHT: "right"}


def lane_name(rules: MatchRules, lane: int) -> str:
    """Return a lane's name, counting from `lane 1` on the left.

    Under Colours rules the two outer lanes are `left end` and `right end`, and have no number.
    """
    if not rules.colours:
        return f"lane {lane + 1}"
    return f"{ENDS[lane]} end" if lane in ENDS else f"lane {lane}"


def side_name(side: Seat, reader: Seat) -> str:
    """Return `your side` if `side` is the seat of the text's `reader`, or else `their side`."""
    return YOUR_SIDE if side == reader else THEIR_SIDE


def new_base_place(rules: MatchRules, move: Move, lane: int) -> str:
    """Return the words for where a new Base goes: `in lane 3`, or `at the left end, in lane 1`."""
    end = f"at the {lane_name(rules, move.target)}, " if rules.colours else ""
    return f"{end}in {lane_name(rules, lane)}"


def target_name(rules: MatchRules, card: Card, base: Base, move: Move, reader: Seat) -> str:
    """Return where a card goes in words: `your side of lane 3`, or `lane 3` for a whole Base."""
    lane = lane_name(rules, base.lane)
    if aims_at_base(card, move):
        return lane
    return f"{side_name(card.owner ^ move.far, reader)} of {lane}"
