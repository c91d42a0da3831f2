"""What the places on the table are called: on the table itself, and in every sentence."""

from engine.games.brawl.cards import Card
from engine.games.brawl.placing import LEFT, RIGHT, aims_at_base
from engine.games.brawl.state import Base, MatchRules, Move
from engine.setup import Seat

YOUR_SIDE, THEIR_SIDE = "your side", "their side"
ENDS = {LEFT: "left", RIGHT: "right"}


def lane_name(rules: MatchRules, lane: int) -> str:
    """From `lane 1` on the left. Under Colours rules the row's two ends lie outside the count."""
    if not rules.colours:
        return f"lane {lane + 1}"
    return f"{ENDS[lane]} end" if lane in ENDS else f"lane {lane}"


def side_name(side: Seat, reader: Seat) -> str:
    return YOUR_SIDE if side == reader else THEIR_SIDE


def new_base_place(rules: MatchRules, move: Move, lane: int) -> str:
    """`in lane 3`, or under Colours rules `at the left end, in lane 1`."""
    end = f"at the {lane_name(rules, move.target)}, " if rules.colours else ""
    return f"{end}in {lane_name(rules, lane)}"


def target_name(rules: MatchRules, card: Card, base: Base, move: Move, reader: Seat) -> str:
    """`lane 3` for a card that goes on the Base itself, and otherwise `your side of lane 3`."""
    lane = lane_name(rules, base.lane)
    if aims_at_base(card, move):
        return lane
    return f"{side_name(card.owner ^ move.far, reader)} of {lane}"
