"""Writes the coach's sentences that describe and compare moves in Brawl."""

from collections.abc import Sequence

from ai.analyst import Plan
from ai.commentator import Commentator, Fact, Facts, LuckEvent, Reason, main_differences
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

_SAFE_LEAD = 3
"""The lead in points (Hits) on one Base card at which the coach calls the fight for it all but
settled.
"""
_COMMON_CARDS = (BASE, HIT, BLOCK, FREEZE)
"""The card types that are too common for turning one up to count as luck."""


class BrawlCommentator(Commentator[Move, View]):
    """Describes and compares Brawl moves. Every move has a fact on the topic "deed", which says
    what the move does."""

    def __init__(self, view: View, names: Sequence[str], state: State) -> None:
        """Comment on `view`. `state` is any full state that matches the view. Its hidden cards may
        be guessed, because they are never read."""
        super().__init__(GAME, view, names)
        self._state, self._seat = state, view.seat
        self._rival = names[1 - view.seat]

    def facts(self, plan: Plan) -> Facts:
        (move,), waiting = plan, self.view.card(from_pile=True)
        facts = self._facts_of_move(move)
        if waiting and move != DISCARD and self.view.top:
            left = f"Your discarded {shorten(waiting.name, 20)} is left waiting."
            facts["order"] = Fact(2.0 * move.from_pile, "Your deck's card can still follow.", left)
        return facts

    def _facts_of_move(self, move: Move) -> Facts:
        """Return the coach's sentences on what a move does, such as "It ends the round", with a
        score for how good that is. They are the dictionary's one entry, under the key "deed"."""
        view = self.view
        if move == DEAL:
            return {"deed": Fact(0.0, "Both decks are shuffled for a fresh table.", "")}
        after = copy_of(self._state)
        rules.act(after, self._seat, move)
        if after.round_over:
            return {
                "deed": Fact.either_way(
                    f"It ends the round, and {self._result_clause(after.bases)}."
                )
            }
        card = view.card(move.from_pile)
        if move == STOP or card is None:
            offer = (
                f"It plays no card. If {self._rival} agrees, {self._result_clause(after.bases)}."
            )
            return {"deed": Fact.either_way(offer)}
        if move == DISCARD:
            return {"deed": self._discard_fact(card)}
        if card.type == BASE:
            return {"deed": self._new_base_fact(move)}
        old = next(base for base in view.bases if base.id == move.target)
        new = next((base for base in after.bases if base.id == move.target), None)
        if new is None:
            return {
                "deed": Fact.either_way(
                    f"It wipes out {self._lane(old)}, {self._who_leads_clause(old)}."
                )
            }
        if new.freeze:
            return self._freeze_facts(old)
        if card.type in MODIFIERS or move.on_base:
            return {"deed": Fact.either_way(self._modifier_sentence(card, old, new))}
        return {"deed": self._side_play_fact(old, new), **self._importance_facts(card, old, new)}

    def reason(self, better: Plan, worse: Plan) -> Reason:
        """Return why one move beats another: first what each move does, and then the topic on which
        they differ most."""
        good, bad = self.facts(better), self.facts(worse)
        topic = next((t for t in main_differences(good, bad) if t != "deed"), None)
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
        noun = card.type.title() if card.type in (*_COMMON_CARDS, PRESS, CLEAR) else "trick"
        return f"You put a {'Hit' if card.type == HIT_2 else noun} in the wrong place"

    def luck_event(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """Return bad luck if the opponent's next move plays a rare card from their deck, or else
        None."""
        for event in following[0]:
            facts = event.facts
            theirs = event.kind == "play" and facts["seat"] != self._seat
            if theirs and facts["effect"] not in _COMMON_CARDS and not facts["from_pile"]:
                card, lane = shorten(facts["card"], 20), lane_name(self.view.rules, facts["lane"])
                return LuckEvent(f"{self._rival} turned up {card} in time for {lane}.", False)
        return None

    # What a card does

    def _discard_fact(self, card: Card) -> Fact:
        """Return what discarding the card gains and what it gives up."""
        view, name = self.view, shorten(card.name, 20)
        usable = bool(rules.plays(self._state, self._seat, from_pile=False))
        if not view.rules.colours:
            if card.type == BASE:
                open_ones = count(sum(not base.freeze for base in view.bases), "open Base")
                keeps = f"It keeps the fight to {open_ones}, while {self._round_score_clause()}."
                return Fact(
                    0.0, keeps, f"It gives up a new Base, while {self._round_score_clause()}."
                )
            if not usable:
                return Fact(0.0, f"{name} has nowhere to go.", f"{name} is gone for good.")
            return Fact(
                0.0,
                "It leaves the table as it is, and brings your Freezes one card nearer.",
                f"It throws away a {name} that has a use.",
            )
        con = f"It leaves the table as it is, and your next discard buries {name}."
        if (top := view.card(from_pile=True)) and rules.plays(self._state, self._seat, True):
            con = f"It buries {shorten(top.name, 20)}, which you could play now."
        return Fact(0.0, f"{name} stays in reach on your discards, for a better moment.", con)

    def _new_base_fact(self, move: Move) -> Fact:
        """Return what laying a new Base gains and what it risks."""
        view = self.view
        if view.rules.colours:
            pro = "A new Base is yours while it is tied."
            con = f"It gives {self._rival} a fresh Base to fight for."
            neighbour = view.bases[0 if move.target == LEFT else -1]
            # A Clear cannot take the middle Base of three (ruling C6).
            if len(view.bases) == 2 and not neighbour.freeze:
                shields = f"It puts {self._lane(neighbour)}, {self._who_leads_clause(neighbour)}, "
                shields += "out of a Clear's reach."
                is_mine = leader(view.rules, neighbour) == self._seat
                pro, con = (f"{pro} {shields}", con) if is_mine else (pro, shields)
            return Fact(0.0, pro, con)
        mine, theirs = (sum(c.hits for c in view.unseen(s)) for s in (self._seat, 1 - self._seat))
        hits = f"you have {count(mine, 'Hit')} to come, and {self._rival} at most {theirs}"
        winner = result_so_far(view.rules, view.bases).winner
        pro = f"A new Base is a way back, as {self._round_score_clause()}."
        con = f"A new Base gives {self._rival} a way back, as {self._round_score_clause()}."
        opens = f"It opens one more fight: {hits}."
        return Fact(
            0.0,
            pro if winner == 1 - self._seat and mine <= theirs else opens,
            con if winner == self._seat and mine >= theirs else opens,
        )

    def _freeze_facts(self, base: Base) -> Facts:
        """Return the facts about playing a Freeze on the Base, which locks its score for the rest
        of the round."""
        ahead = leader(self.view.rules, base)
        lane, where = self._lane(base), self._who_leads_clause(base)
        if ahead is None:
            pro = f"It locks {lane}, {where}, before {self._rival} can take it."
            return {"deed": Fact(0.0, pro, f"It locks {lane}, {where}, and wins nothing by it.")}
        if ahead != self._seat:
            pro = f"It gives up {lane}, {where}, and leaves the other Bases open."
            return {"deed": Fact(0.0, pro, f"It hands {self._rival} {lane}, {where}.")}
        closed = base.sides[(1 - self._seat) ^ base.modifiers.reversed].closed
        return {
            "deed": Fact.either_way(f"It wins you {lane}, at {self._score(base)}."),
            "closeness": Fact(
                -self._lead(base) - 2 * closed,
                "That lead is the one in more danger.",
                "That lead was the safer one without a Freeze.",
            ),
        }

    def _modifier_sentence(self, card: Card, old: Base, new: Base) -> str:
        """Return the coach's sentence on what a modifier card does to a Base (a card that the
        players fight over), such as protecting it from removal or doubling its worth.

        `old` and `new` are the Base before and after the card is played.
        """
        lane, before, after = self._lane(new), self._counts_for(old), self._counts_for(new)
        if card.type == HOLD:
            return f"It keeps Clears off {lane}, {self._who_leads_clause(new)}."
        if before != after:
            return f"It makes {lane} count {after} instead of {before}."
        if old.modifiers.held:
            return f"It undoes the Hold on {lane}, {self._who_leads_clause(new)}."
        return f"It leaves {lane} counting {after}, at {self._score(new)}."

    def _side_play_fact(self, old: Base, new: Base) -> Fact:
        """Return what a card played on one side of a Base, such as a Hit or a Block, does to the
        fight there. `old` and `new` are the Base before and after."""
        seat, lane, score = self._seat, self._lane(new), self._score(new)
        if not new.modifiers.worth:
            return Fact.either_way(f"It builds on {lane}, which a Null makes count for nobody.")
        for side in SEATS if score == self._score(old) else ():
            if new.sides[side].closed != old.sides[side].closed:
                verb = "closes" if new.sides[side].closed else "reopens"
                return Fact.either_way(
                    f"It {verb} {side_name(side, seat)} of {lane}, {self._who_leads_clause(new)}."
                )
        was, now = (leader(self.view.rules, base) for base in (old, new))
        gain, far = self._lead(new) - self._lead(old), (1 - seat) ^ new.modifiers.reversed
        if gain <= 0:
            con = f"It helps {self._rival} in {lane}, to {score}."
            colour = new.sides[far].colour
            if gain and colour != old.sides[far].colour:
                return Fact(
                    0.0,
                    f"{side_name(far, seat).capitalize()} of {lane} then takes only {colour}.",
                    con,
                )
            same = f"It leaves {lane} at {score}."
            return Fact(0.0, same, con if gain else same)
        if was != now:
            deed = f"It {'draws level' if now is None else 'takes the lead'} in {lane}, at {score}"
            return Fact(0.0, f"{deed}.", f"{deed}, but that is not what counts most now.")
        if now == seat:
            pro = f"It makes your lead in {lane} safer, at {score}."
            return Fact(0.0, pro, f"You lead {lane} already, at {self._score(old)}.")
        pro = f"It closes the gap in {lane} to {score}."
        return Fact(0.0, pro, f"It still leaves you behind in {lane}, at {score}.")

    def _importance_facts(self, card: Card, old: Base, new: Base) -> Facts:
        """Return the coach's arguments for playing on this Base card rather than another: what it
        is worth, how close its score is, and whether the opponent can still score there.

        `old` and `new` are the Base before and after `card` is played.
        """
        seat, lead, turned = self._seat, self._lead(old), old.modifiers.reversed
        facts: Facts = {
            "doubled": Fact(3 * new.modifiers.worth, "That Base counts for more.", ""),
            "closeness": Fact(
                -min(abs(lead), _SAFE_LEAD + 1),
                "That Base is the closer fight.",
                "That Base is all but settled." * (abs(lead) >= _SAFE_LEAD),
            ),
        }
        shut, leading = new.sides[(1 - seat) ^ turned].closed, lead > 0
        if self._lead(new) <= lead:
            return facts
        if card.hits and leading:
            facts["answer"] = Fact(
                -1.5 * shut,
                f"{self._rival} can still add Hits there.",
                f"{self._rival} is shut out there, so it needs no help.",
            )
        elif card.hits:
            facts["answer"] = Fact(
                1.5 * shut,
                f"{self._rival} is shut out there, and cannot answer." * shut,
                f"{self._rival} can answer there." * (not shut),
            )
        return facts

    # The table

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
        """Return a Base's score in Hits, such as "2-1", with a reminder if a tie or a Reverse
        decides who leads."""
        hits = f"{base.sides[self._seat].hits}-{base.sides[1 - self._seat].hits}"
        if not (self.view.rules.colours and base.modifiers.worth):
            return hits
        if not self._lead(base):
            return f"{hits} (a tie goes to its owner)"
        return f"{hits} (fewer Hits win)" if base.modifiers.reversed else hits

    def _who_leads_clause(self, base: Base) -> str:
        """Return a clause on who leads a Base, such as "where you lead 2-1"."""
        if not base.modifiers.worth:
            return "which counts for nobody"
        ahead = leader(self.view.rules, base)
        verb = "it is" if ahead is None else "you lead" if ahead == self._seat else "you trail"
        return f"where {verb} {self._score(base)}"

    def _counts_for(self, base: Base) -> str:
        """Return what a Base now adds to the round's score, such as "2 for you"."""
        ahead = leader(self.view.rules, base)
        if ahead is None:
            return "for nobody"
        return f"{base.modifiers.worth} for {'you' if ahead == self._seat else self._rival}"

    def _round_score_clause(self) -> str:
        """Return a clause on who leads the round, such as "you lead 2-1 on Bases"."""
        won = result_so_far(self.view.rules, self.view.bases).bases
        mine, theirs = won[self._seat], won[1 - self._seat]
        verb = "you lead" if mine > theirs else "you trail" if theirs > mine else "it is"
        return f"{verb} {mine}-{theirs} on Bases"

    def _result_clause(self, bases: Sequence[Base]) -> str:
        """Return a clause on the result if the round ended with these Bases, such as "you win
        2-1"."""
        result = result_so_far(self.view.rules, bases)
        winner = result.winner
        verb = "draw" if winner is None else "win" if winner == self._seat else "lose"
        return f"you {verb} {score_text(result)}"
