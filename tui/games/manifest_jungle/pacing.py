"""Decides how long the opponent's moves and the player's automatic moves take on screen."""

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
"""The pause before an opponent's move, by its verb, as a fraction of the pace setting's pause."""
_OWN_STEP_SHARE, _RESPONSE_SHARE, _READING_SHARE = 0.12, 0.35, 1.2
"""Three pauses, as multiples of the pause that the pace setting gives.

They come before an automatic step of the player's unit, before the bot's response to a die roll,
and after a result that the player needs time to read.
"""
_TURN_SECONDS = {"expert": 3.0, "custom": 3.0, "adaptive": 3.0}
"""The seconds that a bot may think in one whole turn, by level. Other levels get one second."""
_RESPONSE_SEARCH_SECONDS, _RESPONSE_SECONDS = 0.15, 0.35
"""The most seconds that a bot searches before responding to a die roll, and the least it waits."""


def pause(seat_view: SeatView, mine: bool, move: Move, move_pause: float) -> float:
    """Return the seconds to wait before showing a bot's move or an automatic one of the player's.

    `mine` is true for the player's move, and `move_pause` is the pace setting's pause in seconds.
    While cards may be played on a die roll, the wait is the same whether the bot plays one or
    passes, so that it does not give away the bot's hand.
    """
    if seat_view.view.pending_roll:
        return (
            0.0
            if mine
            else move_pause * (_RESPONSE_SHARE + _READING_SHARE * _worth_reading(seat_view))
        )
    share = (
        _OWN_STEP_SHARE * (move.verb == moves.MOVE) if mine else _PAUSE_SHARES.get(move.verb, 0.0)
    )
    return move_pause * max(share, _READING_SHARE * _worth_reading(seat_view))


def min_pause(seat_view: SeatView, bot: BotSettings | None) -> float:
    """Return the seconds that a bot's move must take even at the fastest pace.

    A searching bot always takes the same time to respond to a roll, since the length of its search
    would otherwise show whether it holds a card that it could play.
    """
    return (
        _RESPONSE_SECONDS if seat_view.view.pending_roll and bot and bot.kind == "search" else 0.0
    )


def _worth_reading(seat_view: SeatView) -> bool:
    """Return whether the latest move gave the player news to read, such as dice or a card."""
    return any(
        event.kind in ("combat", "portal-roll", "first")
        or (event.kind in ("play", "use") and event.facts["seat"] != seat_view.seat)
        for event in seat_view.new_events
    )


class ThinkingBudget:
    """Shares out a bot's thinking time for one turn among all the decisions of that turn."""

    def __init__(self) -> None:
        self._turn = -1
        self._spent = 0.0
        self._asked_at: float | None = None

    def start_decision(self, seat_view: SeatView, bot: BotSettings | None, now: float) -> float:
        """Start timing one of the bot's decisions, and return the seconds that it may take."""
        if seat_view.view.turn != self._turn:
            self._turn, self._spent = seat_view.view.turn, 0.0
        self._asked_at = now
        whole = _TURN_SECONDS.get(bot.level if bot else "", 1.0)
        # Some time is always kept back, since a die roll may force the bot to think again.
        share = 0.8 * max(0.0, whole - self._spent)
        return min(share, _RESPONSE_SEARCH_SECONDS) if seat_view.view.pending_roll else share

    def end_decision(self, now: float) -> None:
        """Stop timing the current decision, and take its time off the turn's budget."""
        if self._asked_at is not None:
            self._spent += now - self._asked_at
        self._asked_at = None
