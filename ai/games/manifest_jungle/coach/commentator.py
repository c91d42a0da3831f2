"""Writes the coach's sentences that describe and compare moves in Manifest Jungle."""

from collections.abc import Hashable, Sequence
from itertools import permutations, takewhile

from ai.analyst import Plan
from ai.commentator import Commentator, Fact, Facts, LuckEvent, Reason, main_differences
from ai.games.manifest_jungle.bots.plans import PLANNED_PHASES
from ai.games.manifest_jungle.coach import turn_facts as topics
from ai.games.manifest_jungle.coach.fight_words import (
    attack_words,
    reaction_words,
    why_no_attack,
    why_this_attack,
)
from ai.games.manifest_jungle.coach.luck_events import luck_event_in
from ai.games.manifest_jungle.coach.turn_facts import (
    location_sentence,
    name_of,
    their_race_fact,
    turn_facts,
)
from engine.chance import SeededChance
from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, flood
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import PendingRoll, State, View, copy_of
from engine.text import count, listed, shorten

_FIXED_SENTENCES = {
    moves.DRAW: "A card costs nothing to take, and a field card can be placed at once.",
    moves.ACCEPT: "A tie is half a win: worth it only if you expect less.",
    moves.DECLINE: "Playing on is right if you are more likely to win than to lose.",
}
"""The coach's sentence on each move that is explained the same way in every position."""
_LONGEST_PLAN = 90
"""The most characters in a plan's description before the moving units' names are left out."""
_PHASE_ENDING_MOVES = (moves.NEXT, moves.END)
_HABITS: dict[Hashable, str] = {
    topics.ROLLING: "You pass up a portal roll",
    topics.RACE: "You slow your leading unit",
    topics.MARCH: "You leave units standing",
    topics.THEIR_RACE: "You let their runner through",
    topics.GUARD: "You leave their portal unguarded",
    topics.DANGER: "You leave a unit open to attack",
    topics.DISTANCE: "You walk up to a stronger enemy",
    topics.PLAYED: "You sit on a card that would help",
    topics.ATTACK: "You miss a chance to attack",
    topics.UNPLACED: "You keep a field card in hand",
    topics.CARDS: "You spend a card too cheaply",
    topics.STRENGTH: "You miss a chance to mount",
}
"""The coach's name for each type of mistake, such as "You leave a unit open to attack".

The key is the topic on which the player's turn compares worst with the best turn.
"""


class ManifestJungleCommentator(Commentator[Move, View]):
    """Writes the coach's explanations of why one way to play a Manifest Jungle turn is better than
    another, and of the player's good and bad luck."""

    def __init__(self, view: View, names: Sequence[str], state: State) -> None:
        """Comment on `view`. `state` is any full state that matches the view. Its hidden cards may
        be guessed, because they are never read."""
        super().__init__(GAME, view, names)
        self._state = state

    def describe(self, plan: Plan, beside: Plan = ()) -> str:
        view = self.view
        if view.phase == moves.COMBAT and not view.pending_roll and plan[0] in _PHASE_ENDING_MOVES:
            return "Do not attack"
        if not self._is_a_turn(plan):
            return GAME.describe(view, plan[0])
        orders, others = self._orders(plan), self._orders(beside)
        own = {move: words for move, words in orders.items() if move not in others}
        if len(", ".join(own.values())) > _LONGEST_PLAN:  # The map shows the units' names.
            own |= {
                m: own[m][own[m].rindex(f"{NAMES[m.unit]} >") :]
                for m in own
                if m.verb == moves.MOVE
            }
        parts = list(own.values())
        used = {space for move in orders for space in (move.unit, move.target)}
        friends = view.units[view.seat]
        staying = [move.unit for move in others if move.unit in friends and move.unit not in used]
        if len(staying) == 1:
            parts.append(f"{name_of(view, friends[staying[0]])} stays on {NAMES[staying[0]]}")
        elif staying:
            parts.append(f"those on {listed(NAMES[space] for space in staying)} stay")
        played = {move.card for move in orders}
        left = (
            m.card for m in others if m.verb in (moves.PLACE, moves.PLAY) and m.card not in played
        )
        if kept := [shorten(view.cards[kind].name, 16) for kind in dict.fromkeys(left)]:
            parts.append(f"keep {listed(kept)} in hand")
        if not parts:
            dropped = [words for move, words in others.items() if move not in orders]
            parts = [f"do not {dropped[0]}"] if dropped else [*orders.values()] or ["move nothing"]
        if plan[-1] == moves.END and beside and attacks(self._before_last_move(plan), view.seat):
            parts.append("end the turn without attacking")
        words = ", ".join(parts)
        return f"Move {words}" if words[1:2].isdigit() else words[0].upper() + words[1:]

    def facts(self, plan: Plan) -> Facts:
        if self._is_a_turn(plan):
            return turn_facts(self._state, plan)
        view, move = self.view, plan[0]
        if move in _FIXED_SENTENCES:
            return {"move": Fact.either_way(_FIXED_SENTENCES[move])}
        if view.pending_roll:
            return {"move": self._reaction_fact(view.pending_roll, move)}
        if move.verb == moves.PORTAL:
            theirs, mine = (
                flood(view.board.ranks[seat][0], view.board.spaces)[move.to]
                for seat in (1 - view.seat, view.seat)
            )
            words = f"It is {count(theirs, 'step')} from their back rank, and {mine} from yours."
            return {"move": Fact.either_way(words)}
        if move.verb == moves.ATTACK:
            return {"move": Fact.either_way(attack_words(view, move))}
        runner = their_race_fact(self._state, view.seat)
        con = runner.con if runner.value < 0 else "It passes up the fight this turn."
        return {"move": Fact(0.0, why_no_attack(view, attacks(self._state, view.seat)), con)}

    def reason(self, better: Plan, worse: Plan) -> Reason:
        if self._is_a_turn(better) and not self.has_advantage(better, worse):
            if not self._orders(better):
                return Reason("Nothing that you could do now improves on waiting.", "")
            return self._reason_in_close_call(better, worse)
        reason = super().reason(better, worse)
        if better[0].verb == worse[0].verb == moves.ATTACK:
            pro, con = why_this_attack(self.view, better[0], worse[0])
            return Reason(f"{reason.pro} {pro}".strip(), f"{reason.con} {con}".strip())
        return reason

    def passing_plan(self) -> Plan:
        return (
            (moves.END,) if self.view.phase in PLANNED_PHASES and not self.view.pending_roll else ()
        )

    def habit(self, played: Plan, best: Plan) -> str:
        view, (move, *_), (better, *_) = self.view, played, best
        if view.offer_open:
            return "You misjudge a tie"
        if view.pending_roll:
            held = move == moves.PASS
            return "You hold back a card in a fight" if held else "You waste a card in a fight"
        if view.phase == moves.COMBAT:
            if move.verb != moves.ATTACK:
                return "You decline a fight worth having"
            return f"You pick {'the wrong' if better.verb == moves.ATTACK else 'a poor'} fight"
        if not view.turn or better == moves.DRAW:
            return "You skip your draw" if view.turn else "You set up badly"
        topic = next(iter(main_differences(self.facts(best), self.facts(played))), None)
        return _HABITS.get(topic[0] if isinstance(topic, tuple) else topic, "You misplace a unit")

    def luck_event(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        return luck_event_in(self.view, self.names, following)

    def _reason_in_close_call(self, better: Plan, worse: Plan) -> Reason:
        """Return a reason for two turns when no fact clearly favours the better one. It gives that
        turn's largest small advantage, or else says where each turn leaves a unit."""
        good, bad = self.facts(better), self.facts(worse)
        gaps = {t: good[t].value - bad[t].value for t in good if t in bad and good[t].pro}
        topic = max(gaps, key=gaps.__getitem__, default=None)
        if topic is None or gaps[topic] <= 0:
            return Reason(*(self._unit_location(*pair) for pair in permutations((better, worse))))
        return Reason(f"It is a matter of position. {good[topic].pro}", bad[topic].con)

    def _unit_location(self, plan: Plan, beside: Plan) -> str:
        """Return a sentence on where a unit stands after the moves in `plan`.

        The unit is one that the alternative moves, `beside`, do not leave the same. If there is
        none, return the first remark in favour of `plan`.
        """
        seat = self.view.seat
        end, other = (self._before_last_move((*each, moves.END)) for each in (plan, beside))
        for space, unit in end.units[seat].items():
            if other.units[seat].get(space) != unit:
                return location_sentence(end, unit, space)
        return next(filter(None, (fact.pro for fact in self.facts(plan).values())), "")

    def _reaction_fact(self, clash: PendingRoll, move: Move) -> Fact:
        """Return the coach's remark on playing a card, or passing, in a fight or a roll to win."""
        view, words = self.view, reaction_words(self.view, clash, move)
        others = [m for m in GAME.moves(self._state, view.seat) if m not in (move, moves.PASS)]
        spared = [shorten(view.cards[other.card].name, 16) for other in others]
        pro = f"{words} You keep {listed(spared)}." if spared else words
        if move == moves.PASS:
            return Fact(0.0, pro, words)
        spent = shorten(view.cards[move.card].name, 16)
        return Fact(0.0, pro, f"{words} But {spent} is worth more later.")

    def _is_a_turn(self, plan: Plan) -> bool:
        """Return whether the plan places, moves or plays cards, as opposed to being a single draw,
        attack, response or choice of portal."""
        view = self.view
        return not (
            view.pending_roll
            or view.offer_open
            or view.phase in (moves.COMBAT, moves.PORTALS)
            or plan == (moves.DRAW,)
        )

    def _before_last_move(self, plan: Plan) -> State:
        """Return a copy of the state after all but the plan's last move, stopping at any portal
        roll."""
        state = copy_of(self._state)
        for move in takewhile(moves.ROLL.__ne__, plan[:-1]):
            apply(state, self.view.seat, move, SeededChance(0))
        return state

    def _orders(self, plan: Plan) -> dict[Move, str]:
        """Return a short instruction for each move of the plan, except those that only end a
        phase."""
        state, seat, orders = copy_of(self._state), self.view.seat, {}
        for move in plan:
            if move.verb == moves.MOVE:
                name = name_of(state, state.units[seat][move.unit])
                joins = " to merge" * (move.to in state.units[seat])
                orders[move] = f"{name} {NAMES[move.unit]} > {NAMES[move.to]}{joins}"
            elif move not in _PHASE_ENDING_MOVES:
                words = GAME.describe(GAME.view(state, seat), move)
                orders[move] = words[0].lower() + words[1:]
            if move != moves.ROLL:
                apply(state, seat, move, SeededChance(0))
        return orders
