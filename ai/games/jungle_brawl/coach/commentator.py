"""Puts Jungle Brawl into the coach's words: who loses life, who is knocked out, and by what."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from ai.commentator import Commentator, Happening, Remark
from ai.futures import Future, Plan, Step
from ai.games.jungle_brawl.coach.analyst import BRAWLS
from engine.events import Event
from engine.games.jungle_brawl.cards import FULL_LIFE, Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.pile import playable, toll_now
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.state import COVER, DRAW, PLAY, RESOLVE, Move, State, View
from engine.setup import Seat
from engine.text import count, listed, shorten

_LIFE, _KNOCKOUT, _SPECIAL, _CARD = 0.07, 0.6, 0.1, 0.05
"""The rough worth of a point of life, of a knockout, of a special card, and of any card."""
_LOW_LIFE = 3
_MANY_PILES = 3
"""From this many piles on, a stretch of play is also told by its total."""
_WRONG_ATTACK, _WRONG_ANSWER = "You open with the wrong attack", "You answer with the wrong card"


class JungleBrawlCommentator(Commentator[Move, View]):
    """Describes Jungle Brawl's moves and futures."""

    vague_habits = _WRONG_ATTACK, _WRONG_ANSWER

    def __init__(self, view: View, names: Sequence[str]) -> None:
        super().__init__(GAME, view, names)
        self._rivals = max(1, sum(life > 0 for life in view.life) - 1)

    def explain(self, plan: Plan) -> str:
        life = self.view.life[self.view.seat]
        is_fatal = plan[0].verb == RESOLVE and toll_now(self.view).is_fatal
        return f"That knocks you out, as you have only {life} life." if is_fatal else ""

    def happenings(self, future: Future) -> Iterator[Happening]:
        yield from self._card_spent(future.steps[0].move, future.states_after[0])
        yield from self._next_attack(future)
        for number, (step, after) in enumerate(self._brawl_endings(future)):
            state, seat = step.state, step.seat
            if not after.life[seat]:
                # This comes close to restating the winning chance, so any nearer cause goes first.
                later = self._knockout(seat, f"within {BRAWLS} brawls")
                yield later._replace(worth=later.worth / 3, detail=self._blow(state, "by"))
            if not (number or self.view.covering):
                is_certain = step is future.steps[0]
                for each in self._this_pile(state, after, is_certain):
                    yield each._replace(is_certain=is_certain)

    def _brawl_endings(self, future: Future) -> list[tuple[Step, State]]:
        """Return each step in which someone takes a pile, with the state after it."""
        steps = zip(future.steps, future.states_after, strict=True)
        return [(step, after) for step, after in steps if step.move.verb == RESOLVE]

    def _this_pile(self, state: State, after: State, is_taken_now: bool) -> Iterator[Happening]:
        """Yield what the present pile does to the seat that takes it, and whom it heals."""
        seat = state.turn
        toll, sender, detail = toll_now(state), state.pile[-1].seat, self._blow(state, "after")
        lost = min(toll.damage, state.life[seat])
        if not after.life[sender]:
            yield self._knockout(sender, "by thorns")
        elif toll.thorns:
            words = f"thorns cost {self._who(sender)} {toll.thorns} life"
            yield Happening("thorns", words, self._gain(sender, self._life(sender, toll.thorns)))
        if state.powers and state.powers[seat].asleep and not after.powers[seat].asleep:
            words = f"this pile ends {self._owner(seat)} first phase"
            yield Happening(seat, words, self._gain(seat, _KNOCKOUT / 2))
        if is_taken_now and toll.grudge and not toll.is_fatal:
            words = f"your next attack adds {toll.grudge} damage in revenge"
            yield Happening("revenge", words, self._life(sender, toll.grudge))
        elif not (self._is_own(seat) or toll.is_fatal):
            for least in range(2, toll.grudge + 1):
                words = f"{self._owner(seat)} next attack adds {least} damage or more in revenge"
                yield Happening("revenge", words, self._gain(sender, self._life(sender, least)))
        if not after.life[seat]:
            yield self._knockout(seat, "by this pile")
        elif is_taken_now:
            drawn = len(after.hands[seat]) - len(state.hands[seat])
            no_gain = " and draw nothing" if drawn <= 0 else ""
            words = f"you fall to {after.life[seat]} life{no_gain}, when you could pass the pile on"
            yield Happening(seat, words, -self._life(seat, lost + (after.life[seat] <= _LOW_LIFE)))
            if drawn > 0:
                words = f"you refill your hand with {count(drawn, 'card')}"
                yield Happening("hand", words, _CARD * drawn)
        if not is_taken_now:
            for each in self._life_lost(seat, lost, "from this pile"):
                yield each._replace(detail=detail) if self._is_own(seat) else each
        own = self.view.seat
        if own == sender and (healed := after.life[own] - state.life[own]) > 0:
            yield Happening(
                "healing", "this pile is taken, and heals you", 2 * _LIFE, detail=f"by {healed}"
            )

    def _next_attack(self, future: Future) -> Iterator[Happening]:
        """Yield a happening if the player cannot answer the first pile sent in a later brawl.
        There is none if the move leaves them a special, since spending that is another decision."""
        if any(
            self.view.cards[kind].special for kind in future.states_after[0].hands[self.view.seat]
        ):
            return
        later = dropwhile(lambda step: step.move.verb != RESOLVE, future.steps)
        next(later, None)
        for state, seat, _, _ in later:
            if self._is_own(seat) and state.pile:
                if not self._can_answer(state, state.hands[seat]):
                    words = "you are left with no answer to the next attack on you"
                    yield Happening("hand", words, -2 * _LIFE)
                return

    def _can_answer(self, table: State | View, hand: Sequence[Kind]) -> bool:
        """Return whether the player could answer the table's pile with this hand."""
        wild = powers_of(table.powers, self.view.seat).wild
        return bool(playable(table.cards, hand, table.pile[-1].card, wild))

    def _blow(self, state: State, preposition: str) -> str:
        """Return words for the card on top of the pile, such as "by Ape's Drain"."""
        top = state.pile[-1]
        return f"{preposition} {self._owner(top.seat)} {self._name(top.card)}"

    def _card_spent(self, move: Move, after: State) -> Iterator[Happening]:
        """Yield a happening if the player's move uses up a special, or their last card."""
        view = self.view
        if move.verb == PLAY and view.pile and not after.hands[view.seat]:
            words = "you play your last card, so you cannot answer if the pile comes back"
            yield Happening("hand", words, -2 * _SPECIAL, is_certain=True)
        if move.verb == RESOLVE or not view.cards[move.card].special:
            return
        is_only = sum(bool(view.cards[kind].special) for kind in view.hand) == 1
        special, damage = "your only special" if is_only else "a special", toll_now(view).damage
        if view.covering:
            words = f"you give up {special} for the whole game"
        elif not view.pile:
            words = f"you spend {special} to open, for {toll_now(after).damage or 'no'} damage"
        elif (top := view.pile[-1].card) in view.hand and not view.cards[top].special:
            words = f"you spend {special}, when {self._name(top)} would pass the pile on too"
        elif damage < view.life[view.seat] / 2:
            size = f"of only {damage}" if damage else "that does no damage"
            words = f"you spend {special} on a pile {size}"
        else:
            return
        yield Happening("hand", words, -_SPECIAL * (1.5 + is_only), is_certain=True)

    def habit(self, played: Plan, best: Plan) -> str:
        (move,), (better,), cards = played, best, self.view.cards
        if move.verb == COVER:
            return "You cover with a card that you need"
        if move.verb == RESOLVE:
            return "You take a pile that you could pass on"
        special = cards[move.card].special
        if not self.view.pile:
            return "You open with a special" if special else _WRONG_ATTACK
        if better.verb == RESOLVE:
            return "You spend a special too cheaply" if special else "You feed a pile best taken"
        if special and not cards[better.card].special:
            return "You spend a special where a match would do"
        return _WRONG_ANSWER

    def remarks(self, views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterator[Remark]:
        own = self.view.seat
        for view, after, happened in zip(views, views[1:], events, strict=False):
            for event in happened:
                if event.kind == RESOLVE:
                    # A pile that had to be taken when these moves began is already in the chance.
                    is_forced = view.turn == own and not self._can_answer(view, view.hand)
                    if not (is_forced and view is views[0]):
                        yield self._pile_taken(view, after)
                    yield from self._revenge(view, after)
                elif event.kind == PLAY and view.turn != own and after is views[-1]:
                    yield from self._pile_sent(after)
                elif event.kind == DRAW and event.secret_of == own:
                    yield from self._answers_drawn(view, event.facts["cards"])
        if sum(e.kind == RESOLVE for happened in events for e in happened) >= _MANY_PILES:
            yield from self._life_changes(views[0], views[-1])

    def _life_changes(self, first: View, last: View) -> Iterator[Remark]:
        """Yield a remark that sums up a run of piles, unless someone was knocked out in it."""
        if first.life.count(0) == last.life.count(0):
            own = self.view.seat
            others = [seat for seat, life in enumerate(last.life) if life and seat != own]
            lost = [before - after for before, after in zip(first.life, last.life, strict=True)]
            worth = sum(self._gain(seat, self._life(seat, life)) for seat, life in enumerate(lost))
            changes = listed(
                f"{self._who(seat)} went from {first.life[seat]} to {last.life[seat]} life"
                for seat in (own, *others)
                if lost[seat]
            )
            if changes:
                yield Remark(f"Over those piles {changes}.", worth)

    def _answers_drawn(self, view: View, drawn: Sequence[Kind]) -> Iterator[Remark]:
        """Yield a remark if the player drew cards that answer any pile, or a whole hand with none.
        It is no luck to draw one that a charm had shown."""
        wild = powers_of(view.powers, view.seat).wild
        if places := [n for n, k in enumerate(drawn) if view.cards[k].special or k in wild]:
            names = listed(self._name(drawn[place]) for place in places)
            words, worth = (
                f"You drew {names}, which can answer any pile.",
                2 * _SPECIAL * len(places),
            )
            yield Remark(words, worth, is_luck=places[-1] >= len(view.peeked))
        elif drawn and not view.hand:
            words = f"You drew {listed(map(self._name, drawn))}, and no special."
            yield Remark(words, -3 * _SPECIAL, is_luck=len(drawn) > len(view.peeked))

    def _pile_taken(self, view: View, after: View) -> Remark:
        """Return the remark on the move in which the seat whose turn it is takes the pile."""
        seat, top, (damage, *_) = view.turn, view.pile[-1], toll_now(view)
        verb = "opened with" if len(view.pile) == 1 else "answered with"
        sender, left = self.names[top.seat], after.life[seat]
        blow, out = (
            f"{sender} {verb} {self._name(top.card)}",
            "were out" if self._is_own(seat) else "was out",
        )
        result = f"fell to {left} life" if left else out
        if left > view.life[seat] - damage and left:
            result = f"rose again on {left} life"
        worth = self._gain(seat, self._life(seat, damage) + _KNOCKOUT * (not left))
        could_answer = self._is_own(seat) and self._can_answer(view, view.hand)
        took = "had no answer, took" if self._is_own(seat) and not could_answer else "took"
        words = f"{blow}; {self._who(seat)} {took} {damage} and {result}"
        if self._is_own(top.seat):
            card = self._name(top.card)
            words = f"{self.names[seat]} did not answer your {card}, took {damage} and {result}"
        thorns = toll_now(view).thorns
        if (healed := after.life[top.seat] - view.life[top.seat]) > 0 and not thorns:
            words += f", while {self._who(top.seat)} healed to {after.life[top.seat]}"
            worth -= self._gain(top.seat, self._life(top.seat, healed))
        elif thorns:
            words += f", while thorns cost {self._who(top.seat)} {thorns} life"
            worth += self._gain(
                top.seat, self._life(top.seat, thorns) + (0 if after.life[top.seat] else _KNOCKOUT)
            )
        # To take a pile by choice is the lesser evil, and no blow.
        return Remark(f"{words}.", worth / 3 if could_answer else worth, is_luck=not could_answer)

    def _revenge(self, view: View, after: View) -> Iterator[Remark]:
        """Yield a remark if the pile that has just been taken feeds its taker's revenge."""
        seat, sender, toll = view.turn, view.pile[-1].seat, toll_now(view)
        if toll.grudge and after.life[seat] and after.life[sender]:
            words = (
                f"Taking {toll.damage} gave {self._who(seat)} {toll.grudge} damage "
                "to add to the next attack, in revenge."
            )
            yield Remark(words, self._gain(sender, self._life(sender, toll.grudge)))

    def _pile_sent(self, view: View) -> Iterator[Remark]:
        """Yield a remark if an opponent has just sent the pile to the player."""
        if self._is_own(view.turn):
            top, (damage, *_) = view.pile[-1], toll_now(view)
            is_deadly = toll_now(view).is_fatal
            pile = f"a deadly {damage}" if is_deadly else f"a pile of {damage}"
            sent = f"{self.names[top.seat]} sent you {pile} with {self._name(top.card)}"
            harm = self._life(view.seat, damage) + _KNOCKOUT * is_deadly
            if self._can_answer(view, view.hand):
                yield Remark(f"{sent}.", -harm / 3, is_luck=len(view.pile) > 1)
            else:
                yield Remark(f"{sent}, and you had no answer.", -harm, is_luck=True)

    def _knockout(self, seat: Seat, when: str) -> Happening:
        is_own, worth = self._is_own(seat), self._gain(seat, _KNOCKOUT)
        words = f"{self._who(seat)} {'are' if is_own else 'is'} knocked out {when}"
        return Happening(seat, words, worth, decides=is_own or self._rivals == 1)

    def _life_lost(self, seat: Seat, lost: int, when: str) -> Iterator[Happening]:
        """Yield a happening for each amount of life from 2 up to `lost`, short of a knockout. The
        coach will speak of the one that sets two plans furthest apart."""
        loses = "you lose" if self._is_own(seat) else f"{self.names[seat]} loses"
        for least in range(2, min(lost + 1, self.view.life[seat])):
            words, worth = (
                f"{loses} {least} life or more {when}",
                self._gain(seat, self._life(seat, least)),
            )
            yield Happening(seat, words, worth)

    def _life(self, seat: Seat, points: int) -> float:
        """Return the rough worth of that much of the seat's life, which is less if it has more."""
        return _LIFE * points * (FULL_LIFE / powers_of(self.view.powers, seat).full_life)

    def _gain(self, seat: Seat, harm: float) -> float:
        """Return what the player gains from harm to that seat."""
        return -harm if self._is_own(seat) else harm / self._rivals

    def _is_own(self, seat: Seat) -> bool:
        return seat == self.view.seat

    def _who(self, seat: Seat) -> str:
        return "you" if self._is_own(seat) else self.names[seat]

    def _owner(self, seat: Seat) -> str:
        return "your" if self._is_own(seat) else f"{self.names[seat]}'s"

    def _name(self, kind: Kind) -> str:
        """Return the name of the card with this index, shortened to fit in a sentence."""
        return shorten(self.view.cards[kind].name, 20)
