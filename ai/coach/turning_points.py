"""The few moves that a review singles out: the player's worst errors, then the largest swings."""

from collections.abc import Sequence
from dataclasses import dataclass

from ai.coach.analysis import Verdict, judge, rough_loss
from ai.coach.schedule import Run, Schedule
from ai.coach.timeline import Timeline

TURNING_POINTS = 3
NOTABLE = 0.02
"""The smallest change of the winning chance that is worth listing."""
_SUSPECTS = 6
"""How many of the costliest moves get a second, longer look."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    position: int
    """The number of moves made before it."""
    before: float
    after: float
    verdict: Verdict | None = None
    """For an error of the player's; otherwise the cards, the dice or an opponent turned it."""


async def find_errors(timeline: Timeline, schedule: Schedule, run: Run) -> list[TurningPoint]:
    """The moves that look costly at a glance and still do on a longer look, the worst first."""
    decisions, moves = timeline.decisions, timeline.moves
    losses = {
        position: await run(rough_loss, decisions[position], moves[position], effort)
        for position, effort in schedule.share_out("scout", list(decisions))
    }
    suspects = sorted(filter(losses.get, losses), key=lambda position: -losses[position])
    errors = []
    for position, effort in schedule.share_out("judge", suspects[:_SUSPECTS]):
        verdict = await run(judge, decisions[position], moves[position], effort)
        if verdict and verdict.loss.mean >= NOTABLE and verdict.loss.clears(2):
            before, after = verdict.better.chance.mean, verdict.played.chance.mean
            errors.append(TurningPoint(position, before, after, verdict))
    return sorted(errors, key=lambda error: error.after - error.before)


def select(errors: Sequence[TurningPoint], swings: Sequence[TurningPoint]) -> list[TurningPoint]:
    """Errors come before swings. The result is in the order of the game."""
    others = [swing for swing in swings if all(swing.position != e.position for e in errors)]
    return sorted([*errors, *others][:TURNING_POINTS], key=lambda point: point.position)
