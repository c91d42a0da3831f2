"""Decides how long the opponent's moves and the player's automatic moves take on screen."""

from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.moves import Move
from engine.setup import BotSettings
from tui.games.manifest_jungle.seat_view import SeatView, recent_events

_PAUSE_SHARES = {
    moves.PLACE: 0.2,
    moves.PORTAL: 0.3,
    moves.PLAY: 0.3,
    moves.USE: 0.3,
    moves.ATTACK: 0.3,
    moves.ROLL.verb: 0.8,
    moves.ACCEPT.verb: 0.6,
    moves.DECLINE.verb: 0.6,
}
"""The pause before an opponent's move, by its verb, as a fraction of the pace setting's pause."""
_ROUND_SHARE, _RESPONSE_SHARE, _GLANCE_SHARE, _READING_SHARE = 0.15, 0.3, 0.4, 1.2
"""Four pauses, as multiples of the pause that the pace setting gives.

They are for the motion that shows a round's steps, for the bot's response to a die roll, for seeing
dice land or a card take effect, and for reading such news before other news replaces it.
"""
_QUIET_VERBS = {moves.MOVE, moves.DRAW.verb, moves.NEXT.verb, moves.END.verb}
_NEWS_VERBS = {moves.PLAY, moves.USE, moves.ATTACK, moves.ROLL.verb}
_QUIET_EVENTS = {"move", "draw", "turn"}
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
    is_news = any(_is_news(seat_view, event) for event in seat_view.new_events)
    if seat_view.view.pending_roll:
        return 0.0 if mine else move_pause * (_READING_SHARE if is_news else _RESPONSE_SHARE)
    if move.verb in _NEWS_VERBS and _has_unread_news(seat_view):
        return move_pause * (_READING_SHARE - _GLANCE_SHARE * (not is_news))
    shares = (
        0.0 if mine else _PAUSE_SHARES.get(move.verb, 0.0),
        _ROUND_SHARE * _begins_own_turn(seat_view),
        _GLANCE_SHARE * is_news,
    )
    return move_pause * max(shares)


def is_quiet(move: Move) -> bool:
    """Return whether the move is at most a step, which is shown with the round's other steps."""
    return move.verb in _QUIET_VERBS


def can_wait_to_be_shown(seat_view: SeatView) -> bool:
    """Return whether the latest move can be drawn later, so that both armies move in one motion.

    The player's steps do not wait for a bot that searches, which may take seconds.
    """
    bot = seat_view.players[1 - seat_view.seat].bot
    kinds = {event.kind for event in seat_view.new_events}
    if "turn" in kinds and (_begins_own_turn(seat_view) or (bot and bot.uses_worker)):
        return False
    return kinds <= _QUIET_EVENTS and not seat_view.view.pending_roll


def _begins_own_turn(seat_view: SeatView) -> bool:
    return any(e.kind == "turn" and e.facts["seat"] == seat_view.seat for e in seat_view.new_events)


def min_pause(seat_view: SeatView, bot: BotSettings | None) -> float:
    """Return the seconds that a bot's move must take even at the fastest pace.

    A searching bot always takes the same time to respond to a roll, since the length of its search
    would otherwise show whether it holds a card that it could play.
    """
    return _RESPONSE_SECONDS if seat_view.view.pending_roll and bot and bot.uses_worker else 0.0


def _has_unread_news(seat_view: SeatView) -> bool:
    """Return whether dice or a card have appeared since the player's last decision.

    They stay on screen while units walk, so only more news has to wait for them to be read.
    """
    return any(_is_news(seat_view, e) and e.kind != "first" for e in recent_events(seat_view))


def _is_news(seat_view: SeatView, event: Event) -> bool:
    """Return whether the event gives the player something to read, such as dice or a card."""
    is_theirs = event.kind in ("play", "use") and event.facts["seat"] != seat_view.seat
    return is_theirs or event.kind in ("combat", "portal-roll", "first")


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
