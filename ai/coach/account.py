"""The account of a finished game: what luck, play and speed each did to the player's chance."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ai.coach.timeline import Timeline
from engine.setup import Seat

_DECISIVE = 0.2
"""What speed must be worth, in winning chance, to be said to have decided a game."""


class Speed(NamedTuple):
    """In real time: seconds a card."""

    own: float
    theirs: float
    worth: float
    """What the difference adds to the chance of winning a round."""


class Account(NamedTuple):
    """How the chance got from `start` to `end`; in a match of several rounds, on average."""

    start: float
    luck: float
    play: float
    speed: Speed | None
    end: float

    @property
    def rest(self) -> float:
        """The opponents' play, and whatever the evaluator did not foresee."""
        speed = self.speed.worth if self.speed else 0.0
        return self.end - self.start - self.luck - self.play - speed

    @property
    def speed_decided(self) -> bool:
        """Whether speed went the way of the result, and by more than luck or play did."""
        if self.speed is None:
            return False
        way = 1 if self.end > 0.5 else -1
        return way * self.speed.worth >= max(_DECISIVE, way * self.luck, way * self.play)


def result_breakdown(timeline: Timeline, chances: Sequence[float], lost: float) -> Account | None:
    """`lost` is the sum of the seat's losses. Only a game that is over has an account: the luck of
    the others' cards would give them away."""
    match, appraiser, rounds = timeline.match, timeline.strategy.appraiser, timeline.rounds()
    if match.outcome is None or appraiser is None:
        return None
    rounds = [each for each in rounds if len(each) > 1] or rounds  # Or one resigned as it began.
    return Account(
        start=fmean(chances[positions[0]] for positions in rounds),
        luck=appraiser.luck_in(match, timeline.seat)[timeline.seat] / len(rounds),
        play=-lost / len(rounds),
        speed=speed_in(timeline),
        end=fmean(chances[positions[-1]] for positions in rounds),
    )


def speed_in(timeline: Timeline) -> Speed | None:
    """None in a game of turns, and until both sides have played."""
    if not timeline.match.on_the_clock:
        return None
    own, theirs = (_seconds_a_card(timeline, seat) for seat in (timeline.seat, 1 - timeline.seat))
    if not (own and theirs):
        return None
    worth = timeline.analyst(0).worth_of_speed(theirs / own)
    # The quicker player could always wait, so any other sign is the evaluator's error.
    return Speed(own, theirs, worth if (worth > 0) == (own < theirs) else 0.0)


def _seconds_a_card(timeline: Timeline, seat: Seat) -> float:
    entries, strategy = timeline.entries, timeline.strategy
    views = timeline.views if seat == timeline.seat else Timeline(timeline.match, seat).views
    ms = cards = 0
    for positions in timeline.rounds():
        timed = [
            number
            for number in positions[:-1]
            if entries[number].seat == seat
            and strategy.is_hurried(views[number], timeline.moves[number])
        ]
        if timed:
            ms += entries[timed[-1]].ms - (entries[positions[0] - 1].ms if positions[0] else 0)
            cards += len(timed)
    return ms / cards / 1000 if cards else 0.0
