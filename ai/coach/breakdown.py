"""Breaks the result of a finished game down into the effects of luck, of the player's errors and,
in a real-time game, of how quickly each side played cards."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ai.coach.timeline import Timeline
from engine.setup import Seat

_DECISIVE_SPEED_ADVANTAGE = 0.2
"""The least winning chance that playing cards faster or slower than the opponent must add or cost
for the coach to say that it decided a real-time game."""


class SpeedComparison(NamedTuple):
    """How fast the two sides played in a real-time game, and what the difference was worth."""

    own: float
    """The mean time that the player took to play a card, in seconds."""
    theirs: float
    """The mean time that the opponent took to play a card, in seconds."""
    advantage: float
    """The winning chance that the player gains in a round by playing cards faster than the
    opponent. It is negative if the player is slower."""


class ResultBreakdown(NamedTuple):
    """The change in the player's winning chance from the first move of a game to the last, split
    into the parts due to luck, to each side's errors and to speed of play.

    In a match of several rounds, each figure is the mean over the rounds.
    """

    start: float
    """The player's winning chance before the first move."""
    luck: float
    """The change in winning chance that came from cards and dice."""
    play: float
    """The change in winning chance that came from the player's errors. It is never positive."""
    opponents: float
    """The change in winning chance that came from the opponents' errors. It is never negative."""
    speed: SpeedComparison | None
    """How quickly each side played cards and what that did to the winning chance, or None if the
    game was not in real time."""
    end: float
    """The player's winning chance after the last move, which is 1 for a win and 0 for a defeat
    unless the game was cut short, as by resigning."""

    @property
    def rest(self) -> float:
        """The change in the player's winning chance that is not due to luck, their errors or how
        quickly they played cards: the opponents' errors, and whatever the evaluator did not
        foresee."""
        speed = self.speed.advantage if self.speed else 0.0
        return self.end - self.start - self.luck - self.play - speed

    @property
    def unexplained(self) -> float:
        """The part of `rest` that the opponents' errors do not explain."""
        return self.rest - self.opponents

    @property
    def speed_decided(self) -> bool:
        """Whether the result came mainly from one side playing cards faster in a real-time game:
        the effect was large, and at least that of luck or of the player's errors."""
        if self.speed is None:
            return False
        sign = 1 if self.end > 0.5 else -1
        return sign * self.speed.advantage >= max(
            _DECISIVE_SPEED_ADVANTAGE, sign * self.luck, sign * self.play
        )


def result_breakdown(
    timeline: Timeline, chances: Sequence[float], lost: float, given: float
) -> ResultBreakdown | None:
    """Return what luck, the player's errors and how quickly they played cards (in a real-time game)
    each did to their winning chance.

    `chances` has the player's chance in every position, `lost` is the total chance that their
    decisions gave up, and `given` is the total that the opponents' errors gave them. Return None if
    the game cannot measure luck, or if the match is unfinished, since its luck would then reveal
    hidden cards.
    """
    match, appraiser, rounds = timeline.match, timeline.strategy.appraiser, timeline.rounds()
    if match.outcome is None or appraiser is None:
        return None
    # A round that was resigned before its first move does not count, unless it is the only one.
    rounds = [each for each in rounds if len(each) > 1] or rounds
    return ResultBreakdown(
        start=fmean(chances[positions[0]] for positions in rounds),
        luck=appraiser.luck_in(match, timeline.seat)[timeline.seat] / len(rounds),
        play=-lost / len(rounds),
        opponents=given / len(rounds),
        speed=speed_in(timeline),
        end=fmean(chances[positions[-1]] for positions in rounds),
    )


def speed_in(timeline: Timeline) -> SpeedComparison | None:
    """Return how fast both sides played, or None if the game is turn-based or a side has yet to
    play a card."""
    if not timeline.match.on_the_clock:
        return None
    own, theirs = (_seconds_per_card(timeline, seat) for seat in (timeline.seat, 1 - timeline.seat))
    if not (own and theirs):
        return None
    worth = timeline.analyst(0).speed_advantage(theirs / own)
    # The quicker player could always wait, so if speed seems to hurt, the evaluator is wrong.
    return SpeedComparison(own, theirs, worth if (worth > 0) == (own < theirs) else 0.0)


def _seconds_per_card(timeline: Timeline, seat: Seat) -> float:
    """Return the mean seconds that the seat took to play a card, or 0 if it has played none. Cards
    that a player may hold back on purpose are not counted."""
    entries, strategy = timeline.entries, timeline.strategy
    views = timeline.views if seat == timeline.seat else timeline.seen_by(seat).views
    ms = cards = 0
    for positions in timeline.rounds():
        timed = [
            number
            for number in positions[:-1]
            if entries[number].seat == seat
            and strategy.shows_speed(views[number], timeline.moves[number])
        ]
        if timed:
            ms += entries[timed[-1]].ms - (entries[positions[0] - 1].ms if positions[0] else 0)
            cards += len(timed)
    return ms / cards / 1000 if cards else 0.0
