"""How long the moves that are not made by hand take."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.moves import Move
from engine.setup import BotSettings
from tui.games.manifest_jungle.pointing import ManifestSight

_BEATS = {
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
_OWN_STEP, _ANSWER, _READING = 0.12, 0.35, 1.2
_TURN_SECONDS = {"expert": 3.0, "custom": 3.0, "adaptive": 3.0}
_ANSWER_THOUGHT, _ANSWER_SECONDS = 0.15, 0.35


def pause(sight: ManifestSight, mine: bool, move: Move, beat: float) -> float:
    """The seconds before a move. In a clash they depend on nothing that is secret (M11)."""
    if sight.view.clash:
        return 0.0 if mine else beat * (_ANSWER + _READING * _worth_reading(sight))
    beats = _OWN_STEP * (move.verb == moves.MOVE) if mine else _BEATS.get(move.verb, 0.0)
    return beat * max(beats, _READING * _worth_reading(sight))


def least_pause(sight: ManifestSight, bot: BotSettings | None) -> float:
    """Even at the quickest pace, a search must not show that there was a card to think about."""
    return _ANSWER_SECONDS if sight.view.clash and bot and bot.kind == "search" else 0.0


def _worth_reading(sight: ManifestSight) -> bool:
    return any(
        event.kind in ("combat", "portal-roll", "first")
        or (event.kind in ("play", "use") and event.facts["seat"] != sight.seat)
        for event in sight.fresh
    )


class Allowance:
    """Shares a turn's thinking time among all the questions of that turn."""

    def __init__(self) -> None:
        self._turn = -1
        self._spent = 0.0
        self._asked_at: float | None = None

    def ask(self, sight: ManifestSight, bot: BotSettings | None, now: float) -> float:
        """The seconds that this question may take."""
        if sight.view.turn != self._turn:
            self._turn, self._spent = sight.view.turn, 0.0
        self._asked_at = now
        whole = _TURN_SECONDS.get(bot.level if bot else "", 1.0)
        # Some is always kept back, since a die may spoil the plan.
        share = 0.8 * max(0.0, whole - self._spent)
        return min(share, _ANSWER_THOUGHT) if sight.view.clash else share

    def answered(self, now: float) -> None:
        if self._asked_at is not None:
            self._spent += now - self._asked_at
        self._asked_at = None
