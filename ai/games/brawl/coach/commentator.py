"""Puts Brawl into the coach's words: who wins each lane, and which cards are left with no place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import log

from ai.commentator import Commentator, Happening, Remark
from ai.futures import Future, Plan
from ai.games.brawl.bots.simulation import opponents_pace
from engine.events import Event
from engine.games.brawl import rules
from engine.games.brawl.cards import BASE, BLOCK, CLEAR, FREEZE, HIT, HIT_2, PRESS
from engine.games.brawl.game import GAME
from engine.games.brawl.places import lane_name
from engine.games.brawl.scoring import leader, result_so_far, score_text, total_hits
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

_LANE, _HIT, _PACE = 0.25, 0.08, 0.6
"""The rough worth of winning a lane, of a Hit, and of the logarithm of the ratio of the speeds."""
_STUCK = "stuck"
"""The topic of Hits that come up with no place."""
_NEW_BASE = "a new Base"
_SOON = 7
"""The number of moves, by both sides, that count as the sequel to a move."""
_LARGE_LEAD = 3
_EARLY_CARDS = 18
"""While both decks hold more cards than this, a lead in a lane means little."""
_COMMON_CARDS = (BASE, HIT, BLOCK, FREEZE)


class BrawlCommentator(Commentator[Move, View]):
    """Describes Brawl's moves and futures. A lane keeps the name that it has now."""

    def __init__(self, view: View, names: Sequence[str], state: State) -> None:
        """Comment on `view`. `state` is any full state that matches the view. Its hidden cards may
        be guessed, because they are never read."""
        super().__init__(GAME, view, names)
        self._state, self._seat = state, view.seat
        self._rival = names[1 - view.seat]

    def explain(self, plan: Plan) -> str:
        (move,), after = plan, copy_of(self._state)
        if move == DEAL:
            return ""
        rules.act(after, self._seat, move)
        result = self._result_clause(after.bases)
        if not after.round_over:
            return f"If {self._rival} agrees, {result}." if move == STOP else ""
        if rules.out_of_cards(after, 1 - self._seat) and not all(b.freeze for b in after.bases):
            return f"{self._rival} is out of cards, so that ends the round: {result}."
        return f"That ends the round: {result}."

    def happenings(self, future: Future) -> Iterator[Happening]:
        for each in self._own_deeds(future.steps[0].move, future.states_after[0]):
            yield each._replace(is_certain=True)
        yield from self._lanes_won(future.end)
        yield from self._cards_lost(future)
        yield from self._sequel(future)
        result = result_so_far(self.view.rules, future.end.bases)
        if result.hits and result.winner is not None:
            words = f"the Bases end level and {self._wins(result.winner)} on Hits"
            yield Happening("tie", words, _LANE * self._sign(result.winner), decides=True)

    def bears_on(self, happening: Happening, plans: Sequence[Plan]) -> bool:
        """Leave out a lane that neither move plays on, if they differ in the lane that they choose,
        and one on which the worse move scores. The fate of later Hits bears only on where a Hit
        goes now, or on how many of the opponent's sides are open."""
        _, worse = moves = [plan[0] for plan in plans]
        verbs = {move.verb for move in moves}
        targets = {move.target for move in moves if move.verb != BASE} - {NOWHERE}
        if happening.topic == _STUCK:
            return verbs <= {HIT, HIT_2} or (happening.worth > 0 and bool(verbs & {BASE, BLOCK}))
        if happening.topic == _NEW_BASE:
            return BASE in verbs
        lane = next((b.id for b in self.view.bases if self._lane(b) == happening.topic), None)
        card, is_one_lane = self.view.card(worse.from_pile), len({m.target for m in moves}) == 1
        scores_there = card and card.hits and worse.target == lane and not worse.far
        if scores_there and not (is_one_lane or happening.is_certain):
            return False
        return lane is None or lane in targets or is_one_lane or not targets

    def _own_deeds(self, move: Move, after: State) -> Iterator[Happening]:
        """Yield what the player's move does at once, if that alone gains or wastes something."""
        card = self.view.card(move.from_pile)
        is_hit_lost = card and card.hits and move == DISCARD and not self.view.rules.colours
        if is_hit_lost and rules.plays(self._state, self._seat, from_pile=False):
            yield Happening(HIT, "you throw away a Hit that has a place", -1.5 * _HIT)
        if not card or move.verb in (BASE, DISCARD.verb, STOP.verb, DEAL.verb):
            return
        old = next(base for base in self.view.bases if base.id == move.target)
        new = next((base for base in after.bases if base.id == move.target), None)
        lane, points = self._lane(old), self._points(old)
        if new is None or new.freeze:
            effect, sign = ("takes away", -1.5) if new is None else ("settles", 1)
            if points:
                words = f"that {effect} {lane}, where {self._standing(old)}"
                yield Happening(lane, words, sign * _LANE * points)
        elif not card.hits and new.modifiers != old.modifiers and self._points(new) != points:
            gain = self._points(new) - points
            yield Happening(lane, self._modifier_effect(old, new), _LANE * gain / 2)
        elif card.hits:
            yield from self._hit_spent(old, new)

    def _hit_spent(self, old: Base, new: Base) -> Iterator[Happening]:
        """Yield what is wrong with the Hit that makes this change, and any colour that it fixes."""
        lane, lead, score = self._lane(old), self._lead(old), self._score(old)
        for seat in SEATS:
            if (colour := new.sides[seat].colour) != old.sides[seat].colour:
                yield from self._colour_fixed(lane, seat, colour)
        if not new.modifiers.worth:
            return
        if self._lead(new) < lead:
            words = f"that scores for {self._rival}, and leaves {lane} at {self._score(new)}"
            yield Happening(lane, words, -2 * _HIT)
        elif lead >= _LARGE_LEAD:
            yield Happening(lane, f"you add to {lane}, which you already lead {score}", -_HIT)
        elif self._lead(new) <= -_LARGE_LEAD:
            words = f"you spend a Hit on {lane}, and still trail {self._score(new)} there"
            yield Happening(lane, words, -_HIT)

    def _colour_fixed(self, lane: str, seat: Seat, colour: str) -> Iterator[Happening]:
        """Yield a happening if a seat's side is tied to a colour of which it has few Hits. Under
        Colours every discard is face up, so what is left in a deck is no secret."""
        deck = self._state.decks[seat]
        to_come = deck[:-1] if seat == self._seat else deck
        hits = Counter(card.colour for card in to_come if card.type == HIT)
        if 2 * hits[colour] <= (most := max(hits.values(), default=0)) and most:
            side, left = f"{self._owner(seat)} side of {lane}", hits[colour] or "none"
            whose = "your" if seat == self._seat else "their"
            words = f"{side} then takes only {colour} Hits, and {whose} deck has {left} left"
            worth = -3 * _HIT * self._sign(seat) * (1 - hits[colour] / most)
            yield Happening((lane, "colour"), words, worth)

    def _modifier_effect(self, old: Base, new: Base) -> str:
        """Return a clause on what a change of modifiers does to a lane that someone leads."""
        lane, was, now = self._lane(old), self._leader(old), self._leader(new)
        if now is None:
            return f"{lane}, where {self._standing(old)}, then counts for nobody"
        if now == was:
            worth = "double" if new.modifiers.worth > old.modifiers.worth else "only once"
            return f"{lane}, where {self._standing(old)}, then counts {worth}"
        return f"{lane} then counts for {'you' if now == self._seat else self._rival}"

    def _lanes_won(self, end: State) -> Iterator[Happening]:
        """Yield who wins each lane that is on the table now, and any new Base."""
        now = {base.id: base for base in self.view.bases}
        for base in end.bases:
            winner = self._leader(base)
            if winner is not None:
                place = self._lane(now[base.id]) if base.id in now else _NEW_BASE
                worth = _LANE * self._sign(winner) * max(1, now.get(base.id, base).modifiers.worth)
                otherwise = f"you fail to win {place}" * (winner == self._seat and base.id in now)
                yield Happening(place, f"{self._wins(winner)} {place}", worth, otherwise)

    def _sequel(self, future: Future) -> Iterator[Happening]:
        """Yield whether the opponent blocks the side just played on, and how many of the discards
        that the player's move uncovers go on to be played."""
        first, *soon = future.steps[:_SOON]
        reply = next((step.move for step in soon if step.seat != self._seat), None)
        if reply and reply.verb == BLOCK and reply.far and reply.target == first.move.target:
            lane = self._lane(next(base for base in self.view.bases if base.id == reply.target))
            if first.move.verb in (HIT, HIT_2) and not first.move.far:
                words = f"{self._rival} at once blocks your side of {lane}"
                yield Happening((lane, "block"), words, -3.5 * _HIT)
        own = (step for step in soon if step.seat == self._seat)
        run = takewhile(lambda step: step.move.from_pile, own) if first.move.from_pile else []
        cards = [rules.top_card(step.state, self._seat, True) for step in run]
        for number in range(1, len(cards) + 1):
            names = listed(card.name for card in cards[:number] if card)
            words = f"you go on to play {names}, which that uncovers in your discards"
            yield Happening("discards", words, 2 * _HIT * number)

    def _cards_lost(self, future: Future) -> Iterator[Happening]:
        """Yield the player's leads that a Clear takes away, and the Hits that find no place."""
        now, stuck = {base.id: base for base in self.view.bases}, Counter[tuple[Seat, str]]()
        for state, seat, move, _ in future.steps[1:]:
            card = rules.top_card(state, seat, move.from_pile)
            if card and card.effect == CLEAR and move.target in now:
                base = next(base for base in state.bases if base.id == move.target)
                if self._leader(base) == self._seat != seat:
                    place = self._lane(now[base.id])
                    words = f"{self._rival} later wipes out your lead in {place} with a Clear"
                    yield Happening(place, words, -1.5 * _LANE)
            elif card and card.hits and move == DISCARD and not rules.plays(state, seat, False):
                stuck[seat, card.colour] += 1
                if (times := stuck[seat, card.colour]) > 1:
                    hits = f"{card.colour.title()} Hits".strip()
                    words = f"at least {times} of {self._owner(seat)} {hits} find no place"
                    yield Happening(_STUCK, words, -_HIT * times * self._sign(seat))

    def habit(self, played: Plan, best: Plan) -> str:
        (move,), (better,), view = played, best, self.view
        card = view.card(move.from_pile)
        if move == STOP or card is None:
            return "You offer to stop too soon"
        if better == STOP:
            return "You play on when you could stop"
        if BASE == move.verb != better.verb or (move == DISCARD and better.verb == BASE):
            winner = result_so_far(view.rules, view.bases).winner
            when = "level" if winner is None else "ahead" if winner == self._seat else "behind"
            return f"You {'discard' if move == DISCARD else 'lay'} a Base when {when}"
        if move.from_pile != better.from_pile:
            return "You overlook your discard" if better.from_pile else "You rush your discard"
        if move == DISCARD:
            return "You discard a card that has a use"
        if better == DISCARD:
            return "You play a card that is best discarded"
        if card.type in (HIT, HIT_2) and not move.far:
            lead = self._lead(next(base for base in view.bases if base.id == move.target))
            if abs(lead) > 1:
                return "You pad a Base that you lead" if lead > 0 else "You chase a Base far behind"
        noun = card.type.title() if card.type in (*_COMMON_CARDS, PRESS, CLEAR) else "trick"
        return f"You put a {'Hit' if card.type == HIT_2 else noun} in the wrong place"

    def remarks(self, views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterator[Remark]:
        """Yield how the lanes changed, who landed more Hits, and which side was quicker."""
        yield from self._lane_changes(views)
        yield from self._hits_landed(views[0], views[-1])
        first, last = (opponents_pace(v.rules, v.deck_sizes, v.seat) for v in (views[0], views[-1]))
        if (last - 1) * (last - first) > 0:
            quicker = "You were" if last > 1 else f"{self._rival} was"
            yield Remark(f"{quicker} getting through the cards faster.", _PACE * log(last / first))

    def _hits_landed(self, first: View, last: View) -> Iterator[Remark]:
        """Yield a remark if one side scored more Hits, under Standard rules, where all count."""
        if first.rules.colours or {b.id for b in first.bases} - {b.id for b in last.bases}:
            return
        own, theirs = (
            total_hits(last.bases, seat) - total_hits(first.bases, seat)
            for seat in (self._seat, 1 - self._seat)
        )
        if min(own, theirs) >= 0 and own != theirs:
            words = f"You landed {count(own, 'Hit')} while {self._rival} landed {theirs}."
            yield Remark(words, 2 * _HIT * (own - theirs), is_luck=True)

    def _lane_changes(self, views: Sequence[View]) -> Iterator[Remark]:
        """Yield how each lane changed from the first view to the last."""
        before, after = ({base.id: base for base in view.bases} for view in (views[0], views[-1]))
        for old in (base for base in before.values() if base.id not in after):
            words = f"{self._lane(old).capitalize()} was cleared when {self._standing(old, True)}."
            yield Remark(words, -_LANE * self._points(old))
        is_early = min(views[-1].deck_sizes) > _EARLY_CARDS
        lane_worth = _LANE / 3 if is_early else _LANE
        for new in after.values():
            old = before.get(new.id) or Base(new.id, new.lane, new.card)
            was = self._points(old) if new.id in before else 0
            worth = lane_worth * (self._points(new) - was)
            lane, score = self._lane(new).capitalize(), self._score(new)
            if new.freeze and not old.freeze:
                yield Remark(
                    f"{lane} was frozen when {self._standing(new, True)}.",
                    worth + _LANE * self._points(new) / 2,
                )
            elif new.id not in before:
                yield Remark(
                    f"A Base was added in {self._lane(new)}, where {self._standing(new, True)}.",
                    worth,
                )
            elif new.modifiers != old.modifiers and self._points(new) != was:
                card = (new.modifiers.cards or old.modifiers.cards)[-1].name
                yield Remark(f"{card} was played: {self._modifier_effect(old, new)}.", worth)
            elif (ahead := self._leader(new)) != self._leader(old):
                who = "You" if ahead == self._seat else self._rival
                deed = (
                    f"{lane} was levelled"
                    if ahead is None
                    else f"{who} went ahead in {self._lane(new)}"
                )
                why = ", since a tie goes to a Base's owner" * (
                    ahead is not None and not self._lead(new)
                )
                yield Remark(f"{deed}, from {self._score(old)} to {score}{why}.", worth)
            is_in_play = new.modifiers.worth and not new.freeze and abs(self._lead(new)) <= 2
            for side, (earlier, later) in enumerate(zip(old.sides, new.sides, strict=True)):
                if later.closed != earlier.closed and is_in_play:
                    owner, verb = self._owner(side), "blocked" if later.closed else "opened again"
                    side_name = f"{owner[0].upper()}{owner[1:]} side of {self._lane(new)}"
                    words = f"{side_name} was {verb} while {self._standing(new, True)}."
                    sign = self._sign(side ^ new.modifiers.reversed ^ later.closed)
                    yield Remark(words, 1.5 * _HIT * sign)

    def _sign(self, seat: Seat) -> int:
        return 1 if seat == self._seat else -1

    def _wins(self, seat: Seat) -> str:
        return "you win" if seat == self._seat else f"{self._rival} wins"

    def _owner(self, seat: Seat) -> str:
        return "your" if seat == self._seat else f"{self._rival}'s"

    def _leader(self, base: Base) -> Seat | None:
        return leader(self.view.rules, base)

    def _standing(self, base: Base, past: bool = False) -> str:
        """Return a clause on who leads a Base, such as "you trail 1-3"."""
        points, score = self._points(base), self._score(base)
        if not base.modifiers.worth:
            return f"nobody {'could' if past else 'can'} score"
        if not points:
            return f"you {'were' if past else 'are'} level at {score}"
        if not self._lead(base):
            who = "you" if points > 0 else self._rival
            verb = "held" if past else "hold" if points > 0 else "holds"
            return f"{who} {verb} the tie at {score}"
        verbs = ("lead", "led") if points > 0 else ("trail", "trailed")
        return f"you {verbs[past]} {score}"

    def _points(self, base: Base) -> int:
        """Return what the Base adds to the player's lead in the round, as it stands."""
        ahead = self._leader(base)
        return 0 if ahead is None else self._sign(ahead) * base.modifiers.worth

    def _lead(self, base: Base) -> int:
        """Return the player's lead in points (Hits) on a Base, which is negative if they trail.

        If a Reverse card applies there, the player with fewer points leads.
        """
        side = self._seat ^ base.modifiers.reversed
        return base.sides[side].hits - base.sides[1 - side].hits

    def _lane(self, base: Base) -> str:
        """Return the name by which the coach's sentences refer to the Base's place on the table."""
        return lane_name(self.view.rules, base.lane)

    def _score(self, base: Base) -> str:
        """Return a Base's score in Hits, such as "2-1", with a reminder if it is reversed."""
        hits = f"{base.sides[self._seat].hits}-{base.sides[1 - self._seat].hits}"
        return f"{hits} (fewer Hits win)" if base.modifiers.reversed and self._lead(base) else hits

    def _result_clause(self, bases: Sequence[Base]) -> str:
        """Return a clause on the result if the round ended with these Bases, such as "you win
        2-1"."""
        result = result_so_far(self.view.rules, bases)
        winner = result.winner
        verb = "draw" if winner is None else "win" if winner == self._seat else "lose"
        return f"you {verb} {score_text(result)}"
