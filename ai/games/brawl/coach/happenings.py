"""Finds what happens in a future of Brawl: who wins each lane, and which cards find no place."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ai.commentator import Happening
from ai.futures import Future, Plan
from ai.games.brawl.coach.lanes import HIT_WORTH, LANE_WORTH, Lanes
from engine.games.brawl import rules
from engine.games.brawl.cards import BASE, BLOCK, CLEAR, HIT, HIT_2, Card
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import (
    DEAL,
    DISCARD,
    NOWHERE,
    SEATS,
    STOP,
    Base,
    Move,
    State,
    View,
    copy_of,
)
from engine.setup import Seat
from engine.text import count, listed

_STUCK, _NEW_BASE, _DISCARDS, _WASTE = "stuck", "a new Base", "discards", "waste"
"""The topics of Hits that come up with no place, of a lane that is not yet on the table, of the
player's discards, and of a card that is played where it does no good."""
_SOON = 7
"""The number of moves, by both sides, that count as soon after a move."""
_LARGE_LEAD = 2


class Happenings:
    """Reads the futures of one position. A lane keeps the name that it has in that position."""

    def __init__(self, view: View, rival: str, state: State) -> None:
        """`state` is any full state that matches the view."""
        self.view, self._seat, self._rival = view, view.seat, rival
        self._state, self._lanes = state, Lanes(view, rival)

    def of(self, future: Future) -> Iterator[Happening]:
        for each in self._own_deeds(future.steps[0].move, future.states_after[0]):
            yield each._replace(is_certain=True)
        yield from self._lanes_won(future.end)
        yield from self._hits_lost(future)
        yield from self._blocked_at_once(future)
        yield from self._discards_uncovered(future)
        result = result_so_far(self.view.rules, future.end.bases)
        if result.hits and result.winner is not None:
            words = f"the Bases end level and {self._lanes.wins(result.winner)} on Hits"
            yield Happening(
                "tie", words, LANE_WORTH * self._lanes.sign(result.winner), decides=True
            )

    def bears_on(self, happening: Happening, plans: Sequence[Plan]) -> bool:
        """Leave out a lane that neither move plays on, if either plays on one, and one on which the
        worse move scores. The fate of later Hits bears only on where a Hit goes now, or on how many
        of the opponent's sides are open. A discard bears only on whether to play it, and a
        wasted card only on a move that finds a better place for it."""
        moves: list[Move] = [plan[0] for plan in plans]
        better, worse = moves
        if happening.topic == _DISCARDS:
            return better.from_pile and not worse.from_pile
        if happening.topic == _WASTE:
            return better != DISCARD and better.from_pile == worse.from_pile
        verbs = {move.verb for move in moves}
        targets = {move.target for move in moves if move.verb != BASE} - {NOWHERE}
        if happening.topic == _STUCK:
            return verbs <= {HIT, HIT_2} or (happening.worth > 0 and bool(verbs & {BASE, BLOCK}))
        if happening.topic == _NEW_BASE:
            return BASE in verbs
        lane = next((b.id for b in self.view.bases if self._lanes.name(b) == happening.topic), None)
        if lane is not None and any(map(self._shifts_the_row, moves)):
            return False  # The lane's name would mean two different Bases.
        card, is_one_lane = self.view.card(worse.from_pile), len({m.target for m in moves}) == 1
        scores_there = card and card.hits and worse.target == lane and not worse.far
        if scores_there and not (is_one_lane or happening.is_certain):
            return False
        # Under Standard rules any Hit fits any lane, so a discard or a Base decides no one lane.
        if lane is not None and not (self.view.rules.colours or happening.is_certain):
            return lane in targets and not (worse == DISCARD and card and card.hits)
        return lane is None or lane in targets or not targets

    def _shifts_the_row(self, move: Move) -> bool:
        """Return whether the move lays a Base that pushes the others into different lanes."""
        if move.verb != BASE:
            return False
        rules.act(after := copy_of(self._state), self._seat, move)
        lanes = {base.id: base.lane for base in after.bases}
        return any(lanes[base.id] != base.lane for base in self.view.bases)

    def _own_deeds(self, move: Move, after: State) -> Iterator[Happening]:
        """Yield what the player's move does at once, if that alone gains or wastes something."""
        card = self.view.card(move.from_pile)
        is_hit_lost = card and card.hits and move == DISCARD and not self.view.rules.colours
        if is_hit_lost and rules.plays(self._state, self._seat, from_pile=False):
            yield Happening(HIT, "you throw away a Hit that has a place", -1.5 * HIT_WORTH)
        if move == DISCARD and (buried := self._useful_discard()):
            words = f"you bury your discarded {buried.name}, which has a place now"
            yield Happening(_DISCARDS, words, -1.5 * HIT_WORTH)
        if not card or move.verb in (BASE, DISCARD.verb, STOP.verb, DEAL.verb):
            return
        if card == self.view.card(not move.from_pile):
            return  # The same deed can be done with the other card, so it may not be the point.
        old = next(base for base in self.view.bases if base.id == move.target)
        new = next((base for base in after.bases if base.id == move.target), None)
        lane, points = self._lanes.name(old), self._lanes.points(old)
        if new is None or new.freeze:
            points = self._lanes.points(new or old)
            if new is None and points:
                words = f"that takes away {lane}, where {self._lanes.standing(old)}"
                yield Happening(lane, words, -1.5 * LANE_WORTH * points)
            elif new and points < 0:  # A lead that is frozen may have been safe anyway.
                words = f"that settles {lane}, where {self._lanes.standing(new)}"
                yield Happening(lane, words, LANE_WORTH * points)
        elif not card.hits and new.modifiers != old.modifiers and self._lanes.points(new) != points:
            gain = self._lanes.points(new) - points
            yield Happening(lane, self._lanes.modifier_effect(old, new), LANE_WORTH * gain / 2)
        elif not old.modifiers.worth and not new.modifiers.worth:
            words = f"you spend a card on {lane}, which a Null already stops from counting"
            yield Happening(_WASTE, words, -1.5 * HIT_WORTH)
        elif card.hits:
            yield from self._colours_fixed(old, new, after)
            if not self._other_card_scores_alike(move, card):
                yield from self._hit_spent(old, new)

    def _other_card_scores_alike(self, move: Move, card: Card) -> bool:
        """Return whether the player's other card in reach could score as much in the same place."""
        twin = move._replace(from_pile=not move.from_pile)
        other = self.view.card(twin.from_pile)
        if other is None or other.hits != card.hits:
            return False
        return twin in rules.plays(self._state, self._seat, twin.from_pile)

    def _useful_discard(self) -> Card | None:
        """Return the player's top discard if it is a Clear that could take away a lane that they
        are losing, or a Hit that could go on their own side. A discard that a card of the same kind
        would cover is no loss."""
        card = self.view.card(True) if self.view.rules.colours else None
        if not card or card == self.view.top or not (card.hits or card.type == CLEAR):
            return None
        places = {m.target for m in rules.plays(self._state, self._seat, True) if not m.far}
        bases = (base for base in self.view.bases if base.id in places)
        return card if any(card.hits or self._lanes.points(base) < 0 for base in bases) else None

    def _colours_fixed(self, old: Base, new: Base, after: State) -> Iterator[Happening]:
        """Yield what is wrong with any colour that is fixed by the Hit that makes this change."""
        is_lost = old.sides[self._seat].closed and self._lanes.points(new) < 0
        theirs = self.view.discards[1 - self._seat]
        # Any card that the opponent has in reach to spoil the lane matters more than the colour.
        is_threatened = bool(theirs) and theirs[-1].type not in (HIT, HIT_2, BASE)
        for seat in () if is_lost or is_threatened else SEATS:
            if (colour := new.sides[seat].colour) != old.sides[seat].colour:
                yield from self._colour_fixed(after, self._lanes.name(old), seat, colour)

    def _hit_spent(self, old: Base, new: Base) -> Iterator[Happening]:
        """Yield what is wrong with the score after the Hit that makes this change."""
        lane, lead, score = self._lanes.name(old), self._lanes.lead(old), self._lanes.score(old)
        if self._lanes.lead(new) < lead:
            words = f"that scores for {self._rival}, and leaves {lane} at {self._lanes.score(new)}"
            yield Happening(lane, words, -2 * HIT_WORTH)
        elif lead >= _LARGE_LEAD:
            words = f"you add to {lane}, which you already lead {score}"
            yield Happening(_WASTE, words, -HIT_WORTH)
        elif self._lanes.lead(new) < -_LARGE_LEAD:
            words = f"you spend a Hit on {lane}, and still trail {self._lanes.score(new)} there"
            yield Happening(_WASTE, words, -HIT_WORTH)

    def _colour_fixed(
        self, after: State, lane: str, seat: Seat, colour: str
    ) -> Iterator[Happening]:
        """Yield a happening if a seat's side is tied to a colour that it has all but used. Under
        Colours every discard is face up, so what is left to play is no secret."""
        to_come = [*after.decks[seat], *after.discards[seat]]
        hits = Counter(card.colour for card in to_come if card.type == HIT)
        if any(card.hits and card.perks.is_wild for card in to_come):
            return
        in_deck = Counter(card.colour for card in after.decks[seat] if card.type == HIT)
        if hits[colour] <= 1 < (most := max(in_deck.values(), default=0)):
            side, left = f"{self._lanes.owner(seat)} side of {lane}", hits[colour] or "none"
            who = "you" if seat == self._seat else "they"
            words = f"{side} then takes only {colour} Hits, and {who} have {left} left"
            worth = -3 * HIT_WORTH * self._lanes.sign(seat) * (1 - hits[colour] / most)
            yield Happening((lane, "colour"), words, worth)

    def _lanes_won(self, end: State) -> Iterator[Happening]:
        """Yield who wins each lane that is on the table now, and any new Base."""
        now = {base.id: base for base in self.view.bases}
        for base in end.bases:
            winner = self._lanes.leader(base)
            if winner is not None:
                place = self._lanes.name(now[base.id]) if base.id in now else _NEW_BASE
                worth = (
                    LANE_WORTH
                    * self._lanes.sign(winner)
                    * max(1, now.get(base.id, base).modifiers.worth)
                )
                is_won = winner == self._seat and base.id in now
                otherwise = f"you do not win {place}" if is_won else ""
                yield Happening(place, f"{self._lanes.wins(winner)} {place}", worth, otherwise)

    def _blocked_at_once(self, future: Future) -> Iterator[Happening]:
        """Yield a happening if the opponent's next move blocks the side just played on."""
        first, *soon = future.steps[:_SOON]
        reply = next((step.move for step in soon if step.seat != self._seat), None)
        if reply and reply.verb == BLOCK and reply.far and reply.target == first.move.target:
            base = next(base for base in self.view.bases if base.id == reply.target)
            lane = self._lanes.name(base)
            is_harmless = self.view.dodges[self._seat] > 0 or not base.modifiers.worth
            if first.move.verb in (HIT, HIT_2) and not (first.move.far or is_harmless):
                words = f"{self._rival} at once blocks your side of {lane}"
                yield Happening((lane, "block"), words, -3.5 * HIT_WORTH)

    def _discards_uncovered(self, future: Future) -> Iterator[Happening]:
        """Yield which of the cards that now lie under the player's top discard get played, however
        long that takes. A run that one move only puts off is no reason against it."""
        pile = self.view.discards[self._seat] if self.view.rules.colours else ()
        left = min(len(state.discards[self._seat]) for state in future.states_after)
        cards = pile[left:-1][::-1]
        for number in range(1, len(cards) + 1):
            copies = Counter(card.name for card in cards[:number])
            names = listed(name if n == 1 else count(n, name) for name, n in copies.items())
            words = (
                f"you uncover {names} in your discards, and play {'it' if number == 1 else 'them'}"
            )
            yield Happening(_DISCARDS, words, 2 * HIT_WORTH * number)

    def _hits_lost(self, future: Future) -> Iterator[Happening]:
        """Yield the Hits that come up with no place to go."""
        stuck = Counter[tuple[Seat, str]]()
        for state, seat, move, _ in future.steps[1:]:
            card = rules.top_card(state, seat, move.from_pile)
            if card and card.hits and move == DISCARD and not rules.plays(state, seat, False):
                stuck[seat, card.colour] += 1
                if (times := stuck[seat, card.colour]) > 1:
                    hits = f"{card.colour.title()} Hits".strip()
                    words = f"at least {times} of {self._lanes.owner(seat)} {hits} find no place"
                    yield Happening(_STUCK, words, -HIT_WORTH * times * self._lanes.sign(seat))
