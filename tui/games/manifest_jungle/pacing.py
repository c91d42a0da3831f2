"""How long the opponent's moves and the player's automatic ones take."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.moves import Move
from engine.setup import BotSettings
from tui.games.manifest_jungle.seat_view import SeatView

_PAUSE_SHARES = {
    moves.MOVE: 0.25,
    moves.PLACE: 0.35,
    moves.PORTAL: 0.5,
    moves.PLAY: 0.5,
    moves.USE: 0.5,
    moves.ATTACK: 0.5,
    moves.ROLL.verb: 0.8,
    moves.ACCEPT.verb: 0.6,
    moves.DECLINE.verb: 0.6,
}
"""The pause before each kind of the opponent's moves, as a share of the usual pause."""
_OWN_STEP, _ANSWER, _READING = 0.12, 0.35, 1.2
"""The shares for a step of the player's march, an answer in a clash, and news to be read."""
_TURN_SECONDS = {"expert": 3.0, "custom": 3.0, "adaptive": 3.0}
_ANSWER_SEARCH_SECONDS, _ANSWER_SECONDS = 0.15, 0.35


def pause(seat_view: SeatView, mine: bool, move: Move, move_pause: float) -> float:
    """The seconds before a move. In a clash they depend on nothing that is secret (M11)."""
    if seat_view.view.pending_roll:
        return 0.0 if mine else move_pause * (_ANSWER + _READING * _worth_reading(seat_view))
    share = _OWN_STEP * (move.verb == moves.MOVE) if mine else _PAUSE_SHARES.get(move.verb, 0.0)
    return move_pause * max(share, _READING * _worth_reading(seat_view))


def least_pause(seat_view: SeatView, bot: BotSettings | None) -> float:
    """The pause kept even at the quickest pace, so that a search's time betrays no card."""
    return _ANSWER_SECONDS if seat_view.view.pending_roll and bot and bot.kind == "search" else 0.0


def _worth_reading(seat_view: SeatView) -> bool:
    return any(
        event.kind in ("combat", "portal-roll", "first")
        or (event.kind in ("play", "use") and event.facts["seat"] != seat_view.seat)
        for event in seat_view.new_events
    )


class ThinkingBudget:
    """Shares a turn's thinking time among all the decisions of that turn."""

    def __init__(self) -> None:
        self._turn = -1
        self._spent = 0.0
        self._asked_at: float | None = None

    def ask(self, seat_view: SeatView, bot: BotSettings | None, now: float) -> float:
        """Starts timing a decision. Returns the seconds that it may take."""
        if seat_view.view.turn != self._turn:
            self._turn, self._spent = seat_view.view.turn, 0.0
        self._asked_at = now
        whole = _TURN_SECONDS.get(bot.level if bot else "", 1.0)
        # Some is always kept back, since a die may spoil the plan.
        share = 0.8 * max(0.0, whole - self._spent)
        return min(share, _ANSWER_SEARCH_SECONDS) if seat_view.view.pending_roll else share

    def answered(self, now: float) -> None:
        if self._asked_at is not None:
            self._spent += now - self._asked_at
        self._asked_at = None
