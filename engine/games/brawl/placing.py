"""Says where each card may go, and what it does there.

The rules are written out in `tui/games/brawl/rules-standard.md` and `rules-colours.md`.
Numbers such as B5 and C1 refer to the rulings on those pages.
"""

from collections.abc import Sequence

from engine.games.brawl.cards import (
    BLOCK,
    CLEAR,
    COLOURS,
    DOUBLE,
    FREEZE,
    HIT,
    HIT_2,
    HOLD,
    MODIFIERS,
    NO_PERKS,
    NULL,
    PRESS,
    REVERSE,
    SMASH,
    STEAL,
    SWAP,
    SWEEP,
    WALL,
    Card,
)
from engine.games.brawl.state import Base, MatchRules, Modifiers, Move, Side
from engine.setup import Seat

ROW = 3
"""The most Base cards that can be in the row on the table in the rule set named Colours (C1)."""
LEFT, RIGHT = 0, ROW + 1
"""The indices of the table's two outermost columns in the rule set named Colours.

They stay empty. A move names one to add a Base card at that end of the row.
"""
WHOLE_BASE = frozenset((FREEZE, CLEAR, SWAP, *MODIFIERS))
"""The card effects that apply to a whole Base card, so that the player need not choose which
player's side of it to play on.
"""


def aims_at_base(card: Card, move: Move) -> bool:
    """Return whether the move plays the card on a Base as a whole, rather than on one side."""
    return move.on_base or card.effect in WHOLE_BASE


def free_lanes(rules: MatchRules, bases: Sequence[Base]) -> list[int]:
    """Return the lanes (the table's columns) in which a new Base card may be played."""
    if rules.colours:
        return [LEFT, RIGHT] if len(bases) < ROW else []
    taken = [base.lane for base in bases]
    return [lane for lane in range(rules.lanes) if lane not in taken]


def lane_obstacle(rules: MatchRules, bases: Sequence[Base], move: Move) -> str:
    """Return the message that says why a Base card cannot go in the move's lane, or ""."""
    if move.target in free_lanes(rules, bases) and not move.far:
        return ""
    if not rules.colours:
        return "A Base goes in an empty lane."
    return "The row is full." if len(bases) == ROW else "A Base goes at an end of the row."


def new_base(number: int, lane: int, card: Card) -> Base:
    """Return a Base as it is when it has just been laid."""
    perks, base = card.perks, Base(number, lane, card)
    if perks == NO_PERKS:
        return base
    modifiers = Modifiers((), perks.worth, False, perks.is_anchored)
    return with_follow_up(base._replace(modifiers=modifiers), card)


def with_follow_up(base: Base, card: Card) -> Base:
    """Return `base` with the Hits that a charm makes the card add to its owner's side."""
    own, far = base.sides[card.owner], base.sides[1 - card.owner]
    own = Side(own.cards, own.hits + card.perks.follow_up, own.closed)
    sides = (far, own) if card.owner else (own, far)
    return Base(base.id, base.lane, base.card, sides, base.freeze, base.modifiers)


def next_base(bases: Sequence[Base], end: Base) -> Base:
    """Return the Base that lies beside one at an end of the row."""
    return bases[1] if end is bases[0] else bases[-2]


def with_base(rules: MatchRules, bases: Sequence[Base], new: Base) -> list[Base]:
    """Return the row with a new Base added. Under Colours rules the others may shift along."""
    if not rules.colours:
        return sorted([*bases, new], key=lambda base: base.lane)
    row = [new, *bases] if new.lane == LEFT else [*bases, new]
    return [base._replace(lane=i) for i, base in enumerate(row, _first_lane(bases, new.lane))]


def landing_lane(rules: MatchRules, bases: Sequence[Base], move: Move) -> int:
    """Return the lane in which the move's new Base would end up.

    Under Colours rules the move names only an end of the row, and the row may shift to make room.
    """
    if not rules.colours:
        return move.target
    return _first_lane(bases, move.target) + (len(bases) if move.target == RIGHT else 0)


def _first_lane(bases: Sequence[Base], end: int) -> int:
    """Return the column of the table in which the row of Bases (the cards that the players fight
    over) starts, once a new one is added at `end`, which is `LEFT` or `RIGHT`."""
    first = bases[0].lane - (end == LEFT)
    return min(max(first, LEFT + 1), ROW - len(bases))


def obstacle(card: Card, bases: Sequence[Base], base: Base, seat: Seat) -> str:
    """Return the message that says why `card` cannot go on `base`, or "" if it can.

    `seat` is the owner of the side aimed at, who need not be the card's player.
    """
    effect, side = card.effect, base.sides[seat]
    if base.freeze:
        return "That Base is frozen."
    if effect in (HIT, SMASH, HIT_2):
        return "That side is blocked." if side.closed else _colour_obstacle(card, side)
    if effect in (BLOCK, PRESS, WALL):
        return _block_obstacle(card, side)
    if effect == CLEAR:
        if len(bases) == 1:
            return "The only Base cannot be cleared."
        if base is not bases[0] and base is not bases[-1]:
            return "Only an end Base can be cleared."
        if base.card.perks.is_anchored and base.card.owner != card.owner:
            return "A charm protects that Base."
        modifiers = base.modifiers.cards
        return "A Hold protects that Base." if modifiers and modifiers[-1].effect == HOLD else ""
    if effect in (SWEEP, STEAL) and not side.hits:
        return "There is no Hit on that side."
    if effect == STEAL and base.sides[1 - seat].closed:
        return "The side across is blocked."
    if effect == SWAP and not (side.cards or base.sides[1 - seat].cards):
        return "There is nothing to swap."
    return ""


def press_obstacle(base: Base) -> str:
    """Return the message that says why a Press card cannot be played to cancel the modifier cards
    on `base`, or "" if it can (ruling C13).
    """
    if base.freeze:
        return "That Base is frozen."
    return "" if base.modifiers.in_force else "That Base has no modifier to cancel."


def _block_obstacle(card: Card, side: Side) -> str:
    """Return the message that says why a card that blocks or unblocks a player's side of a Base (a
    Block, Wall or Press) cannot go on `side`, or "" if it can.
    """
    if side.closed and side.cards[-1].effect == WALL:
        return "That side is closed for good."
    if card.effect == PRESS:
        what = "a Block or a modifier" if card.rules == COLOURS else "a Block"
        return "" if side.closed else f"A Press goes on {what}."
    if side.closed and (card.colour or card.effect == WALL):
        return "That side is already blocked."
    if card.effect == BLOCK and not (side.hits or side.closed):
        return "A Block needs a Hit under it."
    return _colour_obstacle(card, side)


def _colour_obstacle(card: Card, side: Side) -> str:
    """Return the message that says why a coloured card cannot go on the side, or "" if it can.

    It must match the side's colour, and a Block or a Hit-2 must go straight on a Hit (C2 to C4).
    """
    if not card.colour:
        return ""
    if side.cards and side.cards[0].colour != card.colour and not card.perks.is_wild:
        return f"That side is {side.colour}."
    if card.effect != HIT and not (side.cards and side.cards[-1].hits):
        return f"A {card.effect.title()} goes straight on a Hit."
    return ""


def base_after(card: Card, base: Base, seat: Seat) -> Base:
    """Return `base` as it is after `card` is played on the side that belongs to `seat`.

    The card must not be a Clear, which removes the Base.
    """
    if card.perks.follow_up:
        base = with_follow_up(base, card)
    effect, near, across = card.effect, base.sides[seat], base.sides[1 - seat]
    if effect == FREEZE:
        return Base(base.id, base.lane, base.card, base.sides, card, base.modifiers)
    if card.hits:
        near = _with_hit(near, card)
    elif effect in MODIFIERS:
        return with_modifier(base, card)
    elif effect == SWAP:
        near, across = across, near
    elif effect in (SWEEP, STEAL):
        near, lifted = without_top_hits(near, card.amount)
        for hit in lifted if effect == STEAL else ():
            across = _with_hit(across, hit)
    else:  # Whatever may go on a Block cancels it (rulings B5, B6).
        near = Side((*near.cards, card), near.hits, not near.closed)
    sides = (across, near) if seat else (near, across)
    return Base(base.id, base.lane, base.card, sides, None, base.modifiers)


def with_modifier(base: Base, card: Card) -> Base:
    """Return a copy of `base` with `card` added to its modifiers, and their effect updated.

    A modifier card changes how the Base is scored or protects it (C9). A Press cancels them all.
    """
    cards, worth, reversed_, _ = base.modifiers
    if card.effect == PRESS:  # It cancels every modifier under it (ruling C13).
        worth, reversed_ = base.card.perks.worth, False
    elif card.effect == NULL:  # A Null outweighs any Double (ruling C11).
        worth = 0
    elif card.effect == DOUBLE and worth:
        worth = 2
    elif card.effect == REVERSE:  # Two Reverses cancel (ruling C12).
        reversed_ = not reversed_
    # A Hold works only while it is on top (ruling C10).
    held = card.effect == HOLD or base.card.perks.is_anchored
    return base._replace(modifiers=Modifiers((*cards, card), worth, reversed_, held))


def without_top_hits(side: Side, number: int) -> tuple[Side, list[Card]]:
    """Return the side without its top `number` Hit cards, and those cards. Any Block stays."""
    places = [i for i, card in enumerate(side.cards) if card.hits][-number:]
    lifted = [side.cards[i] for i in places]
    kept = tuple(card for i, card in enumerate(side.cards) if i not in places)
    return Side(kept, side.hits - sum(card.hits for card in lifted), side.closed), lifted


def _with_hit(side: Side, hit: Card) -> Side:
    """Return the side with the Hit card added."""
    if side.closed:  # A piercing Hit slides under, so that the Block stays on top.
        return Side((*side.cards[:-1], hit, side.cards[-1]), side.hits + hit.hits, True)
    return Side((*side.cards, hit), side.hits + hit.hits, False)
