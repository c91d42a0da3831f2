"""The coach's words in Brawl."""

from collections.abc import Hashable, Sequence

from ai.analyst import Plan
from ai.commentator import Commentator, LuckEvent, Point, Reason, differences
from engine.events import Event
from engine.games.brawl import rules
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    HIT,
    HIT_2,
    HOLD,
    MODIFIERS,
    PRESS,
    Card,
)
from engine.games.brawl.game import GAME
from engine.games.brawl.places import lane_name, side_name
from engine.games.brawl.placing import LEFT
from engine.games.brawl.scoring import leader, result_so_far, score_text
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Base, Move, State, View, copy_of
from engine.text import count, shorten

_SETTLED = 3
"""The lead in Hits at which a Base seldom changes hands."""
_ROUTINE = (BASE, HIT, BLOCK, FREEZE)

Points = dict[Hashable, Point]


class BrawlCommentator(Commentator[Move, View]):
    def __init__(self, view: View, names: Sequence[str], state: State) -> None:
        """`state` is any guess from the view: nothing hidden is read."""
        super().__init__(GAME, view, names)
        self._state, self._seat = state, view.seat
        self._rival = names[1 - view.seat]

    def points(self, plan: Plan) -> Points:
        (move,), waiting = plan, self.view.card(from_pile=True)
        points = self._of_the_card(move)
        if waiting and move != DISCARD and self.view.top:
            left = f"Your discarded {shorten(waiting.name, 20)} is left waiting."
            points["order"] = Point(
                2.0 * move.from_pile, "Your deck's card can still follow.", left
            )
        return points

    def _of_the_card(self, move: Move) -> Points:
        view = self.view
        if move == DEAL:
            return {"deed": Point(0.0, "Both decks are shuffled for a fresh table.", "")}
        after = copy_of(self._state)
        rules.act(after, self._seat, move)
        if after.round_over:
            ends = f"It ends the round, and {self._verdict(after.bases)}."
            return {"deed": Point(0.0, ends, ends)}
        card = view.card(move.from_pile)
        if move == STOP or card is None:
            offer = f"It plays no card. If {self._rival} agrees, {self._verdict(after.bases)}."
            return {"deed": Point(0.0, offer, offer)}
        if move == DISCARD:
            return {"deed": self._discarding(card)}
        if card.type == BASE:
            return {"deed": self._laying(move)}
        old = next(base for base in view.bases if base.id == move.target)
        new = next((base for base in after.bases if base.id == move.target), None)
        if new is None or new.freeze:
            return self._settling(old, cleared=new is None)
        if card.type in MODIFIERS or move.on_base:
            return {"deed": self._modifying(card, old, new)}
        return {"deed": self._changing(old, new), **self._stakes(card, old, new)}

    def reason(self, better: Plan, worse: Plan) -> Reason:
        """What each card does always comes first, as the rest would mean little without it."""
        good, bad = self.points(better), self.points(worse)
        topic = next((t for t in differences(good, bad) if t != "deed"), None)
        pro, con = (good[topic].pro, bad[topic].con) if topic else ("", "")
        return Reason(f"{good['deed'].pro} {pro}".strip(), f"{bad['deed'].con} {con}".strip())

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
        noun = card.type.title() if card.type in (*_ROUTINE, PRESS, CLEAR) else "trick"
        return f"You put a {'Hit' if card.type == HIT_2 else noun} in the wrong place"

    def stroke(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """One of the opponent's rare cards."""
        for event in following[0]:
            facts = event.facts
            theirs = event.kind == "play" and facts["seat"] != self._seat
            if theirs and facts["effect"] not in _ROUTINE and not facts["from_pile"]:
                card, lane = shorten(facts["card"], 20), lane_name(self.view.rules, facts["lane"])
                return LuckEvent(f"{self._rival} turned up {card} in time for {lane}.", False)
        return None

    # What a card does

    def _discarding(self, card: Card) -> Point:
        view, name = self.view, shorten(card.name, 20)
        usable = bool(rules.plays(self._state, self._seat, from_pile=False))
        if not view.rules.colours:
            if card.type == BASE:
                open_ones = count(sum(not base.freeze for base in view.bases), "open Base")
                keeps = f"It keeps the fight to {open_ones}, while {self._standing()}."
                return Point(0.0, keeps, f"It gives up a new Base, while {self._standing()}.")
            if not usable:
                return Point(0.0, f"{name} has nowhere to go.", f"{name} is gone for good.")
            return Point(
                0.0,
                "It leaves the table as it is, and brings your Freezes one card nearer.",
                f"It throws away a {name} that has a use.",
            )
        con = f"It leaves the table as it is, and your next discard buries {name}."
        if (top := view.card(from_pile=True)) and rules.plays(self._state, self._seat, True):
            con = f"It buries {shorten(top.name, 20)}, which you could play now."
        return Point(0.0, f"{name} stays in reach on your discards, for a better moment.", con)

    def _laying(self, move: Move) -> Point:
        view = self.view
        if view.rules.colours:
            pro = "A new Base is yours while it is tied."
            con = f"It gives {self._rival} a fresh Base to fight for."
            neighbour = view.bases[0 if move.target == LEFT else -1]
            if len(view.bases) == 2 and not neighbour.freeze:  # C6
                shields = f"It puts {self._lane(neighbour)}, {self._where(neighbour)}, "
                shields += "out of a Clear's reach."
                is_mine = leader(view.rules, neighbour) == self._seat
                pro, con = (f"{pro} {shields}", con) if is_mine else (pro, shields)
            return Point(0.0, pro, con)
        mine, theirs = (sum(c.hits for c in view.unseen(s)) for s in (self._seat, 1 - self._seat))
        hits = f"you have {count(mine, 'Hit')} to come, and {self._rival} at most {theirs}"
        winner = result_so_far(view.rules, view.bases).winner
        pro = f"A new Base is a way back, as {self._standing()}."
        con = f"A new Base gives {self._rival} a way back, as {self._standing()}."
        opens = f"It opens one more fight: {hits}."
        return Point(
            0.0,
            pro if winner == 1 - self._seat and mine <= theirs else opens,
            con if winner == self._seat and mine >= theirs else opens,
        )

    def _settling(self, base: Base, cleared: bool) -> Points:
        ahead, lane, where = leader(self.view.rules, base), self._lane(base), self._where(base)
        lead = self._lead(base)
        if cleared:
            wipes = f"It wipes out {lane}, {where}."
            return {"deed": Point(0.0, wipes, wipes)}
        if ahead is None:
            pro = f"It locks {lane}, {where}, before {self._rival} can take it."
            return {"deed": Point(0.0, pro, f"It locks {lane}, {where}, and wins nothing by it.")}
        if ahead != self._seat:
            pro = f"It gives up {lane}, {where}, and leaves the other Bases open."
            return {"deed": Point(0.0, pro, f"It hands {self._rival} {lane}, {where}.")}
        closed = base.sides[(1 - self._seat) ^ base.modifiers.reversed].closed
        locks = f"It wins you {lane}, at {self._score(base)}."
        return {
            "deed": Point(0.0, locks, locks),
            "doubt": Point(
                -lead - 2 * closed,
                "That lead is the one in more danger.",
                "That lead was the safer one without a Freeze.",
            ),
        }

    def _modifying(self, card: Card, old: Base, new: Base) -> Point:
        lane, before, after = self._lane(new), self._counts(old), self._counts(new)
        if card.type == HOLD:
            words = f"It keeps Clears off {lane}, {self._where(new)}."
        elif before != after:
            words = f"It makes {lane} count {after} instead of {before}."
        elif old.modifiers.held:
            words = f"It undoes the Hold on {lane}, {self._where(new)}."
        else:
            words = f"It leaves {lane} counting {after}, at {self._score(new)}."
        return Point(0.0, words, words)

    def _changing(self, old: Base, new: Base) -> Point:
        seat, lane, score = self._seat, self._lane(new), self._score(new)
        if not new.modifiers.worth:
            null = f"It builds on {lane}, which a Null makes count for nobody."
            return Point(0.0, null, null)
        for side in SEATS if score == self._score(old) else ():
            if new.sides[side].closed != old.sides[side].closed:
                verb = "closes" if new.sides[side].closed else "reopens"
                words = f"It {verb} {side_name(side, seat)} of {lane}, {self._where(new)}."
                return Point(0.0, words, words)
        was, now = (leader(self.view.rules, base) for base in (old, new))
        gain, far = self._lead(new) - self._lead(old), (1 - seat) ^ new.modifiers.reversed
        if gain <= 0:
            con = f"It helps {self._rival} in {lane}, to {score}."
            colour = new.sides[far].colour
            if gain and colour != old.sides[far].colour:
                return Point(
                    0.0,
                    f"{side_name(far, seat).capitalize()} of {lane} then takes only {colour}.",
                    con,
                )
            same = f"It leaves {lane} at {score}."
            return Point(0.0, same, con if gain else same)
        if was != now:
            deed = f"It {'draws level' if now is None else 'takes the lead'} in {lane}, at {score}"
            return Point(0.0, f"{deed}.", f"{deed}, but that is not what counts most now.")
        if now == seat:
            pro = f"It makes your lead in {lane} safer, at {score}."
            return Point(0.0, pro, f"You lead {lane} already, at {self._score(old)}.")
        pro = f"It closes the gap in {lane} to {score}."
        return Point(0.0, pro, f"It still leaves you behind in {lane}, at {score}.")

    def _stakes(self, card: Card, old: Base, new: Base) -> Points:
        """What makes one Base matter more than another."""
        seat, lead, turned = self._seat, self._lead(old), old.modifiers.reversed
        points: Points = {
            "doubled": Point(3 * new.modifiers.worth, "That Base counts for more.", ""),
            "doubt": Point(
                -min(abs(lead), _SETTLED + 1),
                "That Base is the closer fight.",
                "That Base is all but settled." * (abs(lead) >= _SETTLED),
            ),
        }
        shut, leading = new.sides[(1 - seat) ^ turned].closed, lead > 0
        if self._lead(new) <= lead:
            return points
        if card.hits and leading:
            points["answer"] = Point(
                -1.5 * shut,
                f"{self._rival} can still add Hits there.",
                f"{self._rival} is shut out there, so it needs no help.",
            )
        elif card.hits:
            points["answer"] = Point(
                1.5 * shut,
                f"{self._rival} is shut out there, and cannot answer." * shut,
                f"{self._rival} can answer there." * (not shut),
            )
        return points

    # The table

    def _lead(self, base: Base) -> int:
        side = self._seat ^ base.modifiers.reversed
        return base.sides[side].hits - base.sides[1 - side].hits

    def _lane(self, base: Base) -> str:
        return lane_name(self.view.rules, base.lane)

    def _score(self, base: Base) -> str:
        """With a reminder, where the Hits alone would suggest another leader."""
        hits = f"{base.sides[self._seat].hits}-{base.sides[1 - self._seat].hits}"
        if not (self.view.rules.colours and base.modifiers.worth):
            return hits
        if not self._lead(base):
            return f"{hits} (a tie goes to its owner)"
        return f"{hits} (fewer Hits win)" if base.modifiers.reversed else hits

    def _where(self, base: Base) -> str:
        if not base.modifiers.worth:
            return "which counts for nobody"
        ahead = leader(self.view.rules, base)
        verb = "it is" if ahead is None else "you lead" if ahead == self._seat else "you trail"
        return f"where {verb} {self._score(base)}"

    def _counts(self, base: Base) -> str:
        """What it adds to the round's score as it stands: `2 for you`."""
        ahead = leader(self.view.rules, base)
        if ahead is None:
            return "for nobody"
        return f"{base.modifiers.worth} for {'you' if ahead == self._seat else self._rival}"

    def _standing(self) -> str:
        won = result_so_far(self.view.rules, self.view.bases).bases
        mine, theirs = won[self._seat], won[1 - self._seat]
        verb = "you lead" if mine > theirs else "you trail" if theirs > mine else "it is"
        return f"{verb} {mine}-{theirs} on Bases"

    def _verdict(self, bases: Sequence[Base]) -> str:
        result = result_so_far(self.view.rules, bases)
        winner = result.winner
        verb = "draw" if winner is None else "win" if winner == self._seat else "lose"
        return f"you {verb} {score_text(result)}"
