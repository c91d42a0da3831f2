"""The rule-based bot, which plays each card where it most raises the expected number of Bases won.

For speed it reads a guessed state rather than a view, but uses nothing that its seat cannot see.
"""

from ai.games.brawl.bots.base_values import (
    KEY_PER_HIT,
    USUAL_AGGRESSION,
    BaseValues,
    base_key,
    base_values,
)
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    FREEZES,
    HIT,
    MODIFIERS,
    NULL,
    PIERCE,
    PRESS,
    REVERSE,
    Card,
)
from engine.games.brawl.pacing import stun_ms
from engine.games.brawl.placing import (
    WHOLE_BASE,
    base_after,
    free_lanes,
    next_base,
    obstacle,
    with_follow_up,
    with_modifier,
)
from engine.games.brawl.rules import agrees_to_stop, may_freeze, out_of_cards, top_card
from engine.games.brawl.scoring import leader, result_so_far
from engine.games.brawl.state import DISCARD, STOP, Base, Move, State, as_played
from engine.setup import Seat

_SAFE_LEAD = 3
"""The lead in points (Hits) on a Base at which the bot thinks it safe, and so delays playing its
last Freeze card, which would lock that score.
"""
_FEW_HITS = 4
"""The number of scoring cards (Hits) left in its deck at or below which the bot stops preferring to
start a stack in the colour that it has most of.
"""
_MAX_PLACES = 4
"""The most ways of playing one card that `candidates` offers to a search."""
_TIE_BREAK = 1e-6

_CLEAR_DISCOUNT = 0.7
"""The factor by which the bot discounts a Base's value for the risk that it is removed from the
table. It applies per Clear (removal) card that the player losing that Base has left.
"""
_MIN_MODIFIER_GAIN = 0.05
"""The least gain in expected round score for which the bot plays a modifier card, which changes how
a Base is scored or protects it.

Otherwise it discards the card, which can still be played from the top of the discard pile (C7).
"""
_COMBO_WORTH = 0.15
"""The expected Bases that the bot will give up to keep a full combo going."""
_STUN_WORTH = 0.08
"""The expected Bases that the bot thinks it gains by stunning the opponent for a second."""
_DODGED_SHARE = 0.3
"""The share of a Block's gain that is left if it will be dodged: the next one may then land."""
_WIND_UP_GAIN = 1.5
"""The factor by which doubling a Hit must raise its gain for the bot to spend a move on that."""
_ON_BASE = 2
"""The code for playing a card on a Base (a card that the players fight over) itself, to cancel the
cards that alter or protect it. Codes 0 and 1 mean the player's and the opponent's piles beside the
Base."""

ScoredPlay = tuple[float, int, int]
"""One way to play a card, as (estimated gain, target, place).

The players fight over cards called Bases, and the gain is in expected Bases won. The target is the
id of the Base to play on, or the column for a new one. The place is 0 for the player's pile at that
Base, 1 for the opponent's, or `_ON_BASE` for the Base itself.
"""


def move_for(card: Card, play: ScoredPlay, from_pile: bool = False) -> Move:
    """Return the move that plays `card` as `play` describes."""
    _, target, place = play
    return Move(card.type, target, place == 1, from_pile, place == _ON_BASE)


def choose(
    state: State, seat: Seat, aggression: float = USUAL_AGGRESSION, patient: bool = True
) -> Move | None:
    """Return the rule-based move for a seat that can act, or None to wait.

    Only a `patient` bot waits for a better moment to play a Freeze. More `aggression` (0 to 1)
    makes it fight on for Bases that it is losing.
    """
    if agrees_to_stop(state, 1 - seat) and result_so_far(state.rules, state.bases).winner == seat:
        return STOP
    deck, best, most = state.decks[seat], None, 0.0
    powers = state.rules.powers[seat]
    if powers.combo and len(deck) > FREEZES:
        most = -_COMBO_WORTH * min(1.0, state.streaks[seat] / powers.combo)
    for from_pile in (True, False) if state.rules.colours else (False,):
        card = top_card(state, seat, from_pile)
        if card and (found := scored_plays(state, seat, card, aggression)):
            play = max(found)
            if play[0] > most:
                best, most = move_for(card, play, from_pile), play[0]
    if deck and deck[-1].type == FREEZE and not (best and best.from_pile):
        if out_of_cards(state, 1 - seat):  # No Freeze can change the result any more.
            return STOP
        if patient and _should_delay_freeze(state, seat, best):
            return None
    if best:
        return DISCARD if powers.winds_up and _should_wind_up(state, seat, best, most) else best
    if deck:
        return DISCARD
    return None if state.offers[seat] else STOP


def candidates(state: State, seat: Seat) -> list[Move]:
    """Return the moves worth searching for a seat that can act, with the rule-based move first."""
    moves, top = [choose(state, seat, patient=False)], top_card(state, seat, from_pile=False)
    if top and (state.rules.colours or top.type == BASE):  # Otherwise a discard is only a loss.
        moves.append(DISCARD)
    for from_pile in (False, True):
        if card := top_card(state, seat, from_pile):
            found = sorted(scored_plays(state, seat, card), reverse=True)[:_MAX_PLACES]
            moves += [move_for(card, play, from_pile) for play in found]
            if card.type == HIT and card.colour:
                # A Hit on the opponent's empty side may fix it to a colour that they lack (C2).
                bare = [b.id for b in state.bases if not (b.freeze or b.sides[1 - seat].cards)]
                moves += [Move(HIT, target, True, from_pile) for target in bare[:1]]
    return [move for move in dict.fromkeys(moves) if move]


def scored_plays(
    state: State, seat: Seat, card: Card, aggression: float = USUAL_AGGRESSION
) -> list[ScoredPlay]:
    """Return the seat's legal plays of `card`, each with its gain in expected Bases won.

    Plays that plainly help the opponent are left out, unless they keep a combo going.
    """
    found = _plays_for_bases(state, seat, card, aggression)
    if not state.rules.powers[seat].charms:
        return found
    stun = _STUN_WORTH * stun_ms(state.rules, seat, card.type) / 1000
    return [(gain + stun, target, place) for gain, target, place in found]


def _plays_for_bases(state: State, seat: Seat, card: Card, aggression: float) -> list[ScoredPlay]:
    """Return the plays of `scored_plays`, scored only by what they do to the Bases."""
    bases, colours, effect = state.bases, state.rules.colours, card.effect
    unfrozen = [base for base in bases if not base.freeze]
    if effect == BASE:
        return _base_plays(state, seat, len(unfrozen), aggression)
    values = base_values(
        len(state.decks[seat]), len(state.decks[1 - seat]), len(unfrozen), aggression
    )
    if effect == FREEZE:
        return _freeze_plays(state, seat, card, unfrozen, values) if may_freeze(state, seat) else []
    if effect in MODIFIERS:
        return [(_modifier_gain(state, seat, card, b, values), b.id, False) for b in unfrozen]
    found: list[ScoredPlay] = []
    for base in unfrozen:
        # Under a Reverse, the side to build up is the opponent's and the one to block its own.
        stake, is_reversed = base.modifiers.worth, base.modifiers.reversed
        side = seat ^ is_reversed
        own, far = base.sides[side], base.sides[1 - side]
        if card.hits:
            if state.streaks[seat] and not obstacle(card, bases, base, 1 - side):
                key = base_key(base, seat, colours)
                loss = values[key] - values[key - KEY_PER_HIT * card.hits]
                found.append((-stake * (loss + _TIE_BREAK), base.id, not is_reversed))
            if own.closed and effect != PIERCE:
                continue
            if (effect == HIT and not colours) or not obstacle(card, bases, base, side):
                key = base_key(base, seat, colours)
                gain = values[key + KEY_PER_HIT * card.hits] - values[key]
                if colours and not own.cards:
                    gain *= _colour_support(state.decks[seat], card.colour)
                found.append((stake * (gain + _TIE_BREAK), base.id, is_reversed))
        elif effect in (BLOCK, PRESS):
            key = base_key(base, seat, colours)
            after = key + KEY_PER_HIT * card.perks.follow_up * (-1 if is_reversed else 1)
            if own.closed and not obstacle(card, bases, base, side):
                found.append((stake * (values[after - 1] - values[key]), base.id, is_reversed))
            if effect == BLOCK and not far.closed and not obstacle(card, bases, base, 1 - side):
                gain = stake * (values[after + 2] - values[key])
                if state.dodges[1 - seat] and not is_reversed:
                    gain *= _DODGED_SHARE
                found.append((gain, base.id, not is_reversed))
            if effect == PRESS and base.modifiers.in_force:
                found.append((_modifier_gain(state, seat, card, base, values), base.id, _ON_BASE))
        elif effect == CLEAR:
            if not obstacle(card, bases, base, seat):
                found.append((_clear_gain(state, seat, card, base, values), base.id, False))
        else:
            is_far = effect not in WHOLE_BASE
            if not obstacle(card, bases, base, seat ^ is_far):
                key = base_key(base_after(card, base, seat ^ is_far), seat, colours)
                found.append((values[key] - values[base_key(base, seat, colours)], base.id, is_far))
    return found


def _modifier_gain(state: State, seat: Seat, card: Card, base: Base, values: BaseValues) -> float:
    """Return the seat's gain in expected round score from playing `card` on `base`, where the card
    changes how that Base is scored, protects it, or cancels such cards.

    `_MIN_MODIFIER_GAIN` is taken off, so that the result is positive only if the play is
    worthwhile.
    """
    modified = with_modifier(with_follow_up(base, card), card)
    after = _value_after_clears(state, seat, modified, values)
    return after - _value_after_clears(state, seat, base, values) - _MIN_MODIFIER_GAIN


def _value_after_clears(state: State, seat: Seat, base: Base, values: BaseValues) -> float:
    """Return the round score that the seat expects to win (negative for a loss) from a Base that is
    still being fought over.

    The figure shrinks with the risk that whoever is losing the Base removes it with a Clear card.
    """
    value = base.modifiers.worth * values[base_key(base, seat, True)]
    if base.modifiers.held:
        return value
    clears = _cards_to_come(state, 1 - seat if value > 0 else seat).count(CLEAR)
    in_the_middle = base.id not in (state.bases[0].id, state.bases[-1].id)
    return float(value * _CLEAR_DISCOUNT ** (min(clears, 2) / (2 if in_the_middle else 1)))


def _cards_to_come(state: State, seat: Seat) -> list[str]:
    """Return the types of the cards in the seat's deck, and of its top discard.

    This is public only under Colours rules, where discards are face up and anyone can count cards.
    """
    return [card.type for card in (*state.decks[seat], *state.discards[seat][-1:])]


def _colour_support(deck: list[Card], colour: str) -> float:
    """Return a factor, from -0.25 to 1.75, on the value of starting a stack with a card of this
    colour, which later cards there must match.

    It rises with the share of the deck's scoring cards (Hits) that have the colour.
    """
    hits = [colour if card.perks.is_wild else card.colour for card in deck if card.hits]
    return 2 * hits.count(colour) / len(hits) - 0.25 if len(hits) > _FEW_HITS else 1.0


def _base_plays(state: State, seat: Seat, open_bases: int, aggression: float) -> list[ScoredPlay]:
    """Return the columns of the table in which the seat could lay a new Base (a card that the
    players fight over), each with its estimated gain.

    In the rule set named Colours they are the two ends of the row. In the Standard rule set only
    the free column that the bot prefers is returned.
    """
    lanes = free_lanes(state.rules, state.bases)
    if state.rules.colours:
        return [(_end_gain(state, seat, end), lane, False) for end, lane in enumerate(lanes)]
    # Bases that its Freezes cannot cover are a gift to an opponent with many more cards left.
    behind = len(state.decks[1 - seat]) - len(state.decks[seat])
    wanted = open_bases < FREEZES or behind <= 8 * aggression
    # Each seat fills its own half first, so that two Bases seldom race for one lane.
    middle = state.rules.lanes / 2 - 0.5
    lane = min(lanes, key=lambda lane: ((lane > middle) != seat, abs(lane - middle)))
    return [(0.1 if wanted else -0.1, lane, False)]


def _end_gain(state: State, seat: Seat, end: int) -> float:
    """Return the seat's gain in expected round score from adding a new Base card at the left (0) or
    right (1) end of the row.

    The middle one of three Bases cannot be removed (C6), so a third is best laid beside a Base on
    which the seat leads.
    """
    gain, neighbour = 0.3 + _TIE_BREAK * (end == seat), state.bases[-end]
    if len(state.bases) == 2 and not neighbour.freeze:
        gain += 0.01 * neighbour.modifiers.worth * (base_key(neighbour, seat, True) >> 2)
    return gain


def _clear_gain(state: State, seat: Seat, card: Card, base: Base, values: BaseValues) -> float:
    """Return the seat's gain in expected round score from playing a Clear card, which removes
    `base` from the table.
    """
    rest = [other for other in state.bases if other is not base]
    if all(other.freeze for other in rest):  # Only frozen Bases would be left, ending the round.
        return 2.0 if result_so_far(state.rules, rest).winner == seat else -2.0
    gain = -base.modifiers.worth * values[base_key(base, seat, True)]
    if card.perks.follow_up and not (beside := next_base(state.bases, base)).freeze:
        after = values[base_key(with_follow_up(beside, card), seat, True)]
        gain += beside.modifiers.worth * (after - values[base_key(beside, seat, True)])
    return gain


def _freeze_plays(
    state: State, seat: Seat, card: Card, unfrozen: list[Base], values: BaseValues
) -> list[ScoredPlay]:
    """Return a scored play of a Freeze card, which locks a Base's result, on each Base that is not
    yet locked.

    A Base that the seat leads scores best, then a tied one, then a lost one. Among Bases of the
    same rank, the one most in danger scores highest.
    """
    losing = result_so_far(state.rules, state.bases).winner == 1 - seat
    found: list[ScoredPlay] = []
    for base in unfrozen:
        stake, ahead = base.modifiers.worth, leader(state.rules, base)
        is_losing = losing
        if card.perks.follow_up:
            frozen = with_follow_up(base, card)
            ahead, row = (
                leader(state.rules, frozen),
                [frozen if b is base else b for b in state.bases],
            )
            is_losing = result_so_far(state.rules, row).winner == 1 - seat
        rank = 0.4 * stake if ahead == seat else 0.2 if ahead is None else 0.1 / stake
        if is_losing and (ahead == 1 - seat or len(unfrozen) == 1):
            rank = -2.0  # It would only seal the defeat.
        safety = values[base_key(base, seat, state.rules.colours)]
        found.append((rank - 0.05 * safety, base.id, False))
    return found


def _should_wind_up(state: State, seat: Seat, best: Move, gain: float) -> bool:
    """Return whether to discard the Hit that `best` plays, and so play it next at double weight."""
    card = top_card(state, seat, from_pile=False)
    if best.from_pile or not (card and card.hits) or state.streaks[seat] > 1:
        return False
    if len(state.decks[1 - seat]) <= 2 * FREEZES:  # The Base may be frozen before the Hit lands.
        return False
    doubled = as_played(card, state.rules.powers[seat], 0, from_pile=True)
    return max(scored_plays(state, seat, doubled))[0] > _WIND_UP_GAIN * max(
        gain, _MIN_MODIFIER_GAIN
    )


def _should_delay_freeze(state: State, seat: Seat, best: Move | None) -> bool:
    """Return whether the seat should wait instead of playing its next card, a Freeze, which locks
    the result of one Base.

    `best` is its best play, or None if every play would lose the round, and then it waits while the
    opponent has cards. It also waits with its last Freeze while its lead on that Base is safe.
    """
    if best is None:
        return bool(state.decks[1 - seat])
    if len(state.decks[seat]) > 1 or len(state.decks[1 - seat]) <= FREEZES:
        return False
    unfrozen = [base for base in state.bases if not base.freeze]
    base = next(base for base in unfrozen if base.id == best.target)
    if state.rules.colours and (
        base.modifiers.in_force or not {NULL, REVERSE}.isdisjoint(_cards_to_come(state, 1 - seat))
    ):
        return False  # One card could undo any lead.
    return len(unfrozen) > 1 and base.sides[seat].hits - base.sides[1 - seat].hits >= _SAFE_LEAD
