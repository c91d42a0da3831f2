"""Puts Manifest Jungle's plans into the coach's words, and names the kinds of error."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ai.commentator import NO_HABIT, Commentator, Happening, Remark
from ai.futures import Future, Plan
from ai.games.manifest_jungle.bots.heuristics.unit_values import can_attack_next_turn
from ai.games.manifest_jungle.coach.happenings import PORTAL, happenings_in, name_of, nearest_home
from ai.games.manifest_jungle.coach.remarks import remarks_on
from engine.chance import SeededChance
from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import GRID_DISTANCE, NAMES, NOWHERE
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, View, copy_of
from engine.games.manifest_jungle.units import risks_itself
from engine.text import listed, shorten

_MOST_ORDERS = 4
"""The most moves of a plan that are put into words. A longer plan is left to the map."""
_PHASE_ENDING_MOVES = (moves.NEXT, moves.END)
_NEAR = 3
"""The number of spaces within which a move is taken to affect a unit."""
_RUNNER_TURNS = 4
"""The distance from its portal within which an enemy counts as a runner to be stopped."""
_RUNNER_LET_GO = "You do too little to stop their runner"
_UNIT_EXPOSED = "You leave a unit open to attack"
_WRONG_FIGHT = "You pick the wrong fight"


class ManifestJungleCommentator(Commentator[Move, View]):
    """Describes Manifest Jungle's plans and futures."""

    vague_habits = _RUNNER_LET_GO, _UNIT_EXPOSED, _WRONG_FIGHT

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
        parts = list(own.values())
        used = {space for move in orders for space in (move.unit, move.target)}
        friends = view.units[view.seat]
        staying = [move.unit for move in others if move.unit in friends and move.unit not in used]
        if len(staying) == 1:
            parts.append(f"leave {name_of(view, friends[staying[0]])} on {NAMES[staying[0]]}")
        elif staying:
            parts.append(f"leave the units on {listed(NAMES[space] for space in staying)}")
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
        if len(parts) > _MOST_ORDERS:
            # The map can show steps, but not what a card does.
            cards = [own[move] for move in own if move.verb in (moves.PLAY, moves.USE)]
            parts.sort(key=lambda part: part not in cards)
            shown = _MOST_ORDERS - 1
            parts[shown:] = [f"and {len(parts) - shown} more moves"]
        words = ", ".join(parts)
        return words[0].upper() + words[1:]

    def describe_to_opponent(self, plan: Plan, beside: Plan) -> str:
        words = self.describe(plan, beside)
        return words if words.count(",") < 2 else ""

    def happenings(self, future: Future) -> Iterator[Happening]:
        return happenings_in(self.view, future)

    def bears_on(self, happening: Happening, plans: Sequence[Plan]) -> bool:
        """Leave out the fate of a unit that stands far from where the plans differ, or that has no
        part in the attacks being compared, or of an enemy whom the worse plan can attack too.
        Reaching the portal bears only on a turn that leaves the player nearer to it."""
        view, fight = self.view, self.view.pending_roll
        if happening.topic == (view.seat, PORTAL) and self._is_a_turn(plans[0]):
            better, worse = (nearest_home(self._before_last_move(p), view.seat) for p in plans)
            if not happening.decides and better and worse and worse[0] <= better[0]:
                return False
        changed = set(plans[0]) ^ set(plans[1])
        spaces = {space for move in changed for space in (move.unit, move.target, move.to)}
        spaces |= {fight.attacker, fight.defender} if fight else set()
        spaces -= {NOWHERE}
        homes = [
            space
            for seat in (0, 1)
            for space, unit in view.units[seat].items()
            if any(happening.topic == (seat, kind) for kind in unit.cards)
        ]
        if homes and happening.worth > 0 and self._is_a_turn(plans[1]):
            in_range = attacks(self._before_last_move(plans[1]), view.seat)
            if plans[1][-1] != moves.END and any(move.target in homes for move in in_range):
                return False
        distances = (GRID_DISTANCE[home][space] for home in homes for space in spaces)
        return min(distances, default=0) <= (0 if view.phase == moves.COMBAT else _NEAR)

    def shown_steps(self, future: Future) -> int:
        """Stop before the first portal roll, since a future counts its odds and makes it miss."""
        return len(list(takewhile(lambda step: step.move != moves.ROLL, future.steps)))

    def remarks(self, views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterator[Remark]:
        return remarks_on(views, events)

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
            if better.verb == moves.ATTACK:
                return _WRONG_FIGHT
            is_risky = risks_itself(view.units[view.seat][move.unit].traits, move.unit, move.target)
            return "You attack when waiting is better" if is_risky else NO_HABIT
        if not view.turn or better == moves.DRAW:
            return "You skip your draw" if view.turn else "You set up badly"
        return self._habit_in_turn(played, best)

    def _habit_in_turn(self, played: Plan, best: Plan) -> str:
        """Return the first of the usual errors that the turn `played` shows beside `best`."""
        seat = self.view.seat
        end, better = (self._before_last_move(plan) for plan in (played, best))
        runner, portal = nearest_home(end, 1 - seat), end.portals[1 - seat]
        is_blocked = portal in better.units[seat] and portal not in end.units[seat]
        is_held_up = is_blocked or nearest_home(better, 1 - seat) != runner

        def extra(verb: str) -> int:
            return sum(m.verb == verb for m in best) - sum(m.verb == verb for m in played)

        habits = {
            "You pass up a portal roll": extra(moves.ROLL.verb) > 0,
            "You keep a field card in hand": extra(moves.PLACE) > 0,
            _RUNNER_LET_GO: runner and runner[0] <= _RUNNER_TURNS and is_held_up,
            "You miss a chance to attack": attacks(better, seat) and not attacks(end, seat),
            "You sit on a card that would help": extra(moves.PLAY) > 0,
            _UNIT_EXPOSED: _exposed(end, seat) > _exposed(better, seat),
            "You spend a card too cheaply": extra(moves.PLAY) < 0,
            "You leave units standing": extra(moves.MOVE) > 0,
        }
        return next((habit for habit, shows in habits.items() if shows), NO_HABIT)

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
                joins = " to merge" if move.to in state.units[seat] else ""
                orders[move] = f"move {name} {NAMES[move.unit]} > {NAMES[move.to]}{joins}"
            elif move not in _PHASE_ENDING_MOVES:
                words = GAME.describe(GAME.view(state, seat), move)
                orders[move] = words[0].lower() + words[1:]
            if move != moves.ROLL:
                apply(state, seat, move, SeededChance(0))
        return orders


def _exposed(state: State, seat: int) -> int:
    """Return how many of the seat's units an enemy could attack next turn."""
    enemies = state.units[1 - seat].items()
    return sum(
        any(can_attack_next_turn(state, enemy, at, space) for at, enemy in enemies)
        for space in state.units[seat]
    )
