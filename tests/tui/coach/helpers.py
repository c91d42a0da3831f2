"""What the tests of the coach's screens share."""

from ai.search.effort import Effort
from engine.match import Entry, Match
from saves.record import Record
from tests.ai.bouts import as_played_by_hand, bout
from tui.games.jungle_brawl.tutorial import TUTORIAL
from tui.games.jungle_brawl.ui import UI
from tui.play.worker import SearchWorker, WorkerLostError


def short_game(moves=None):
    """The tutorial's game of Jungle Brawl, which no retuning changes."""
    match = Match(UI.game, TUTORIAL.setup, TUTORIAL.seed)
    for step in TUTORIAL.steps[:moves]:
        match.replay(Entry(0, match.movers()[0], step.move))
    return Record.new(match)


def played(game, moves=None, **options):
    return Record.new(as_played_by_hand(bout(game, **options).match, moves))


def think_briefly(monkeypatch, samples=3, failures=0):
    """In this process and without deadlines. The worker is lost for the first `failures` jobs."""
    jobs = []

    async def run(worker, job, *arguments):
        if any(isinstance(each, Effort) for each in arguments):
            jobs.append(job)
            if len(jobs) <= failures:
                raise WorkerLostError
        return job(
            *(Effort(samples, seed=a.seed) if isinstance(a, Effort) else a for a in arguments)
        )

    monkeypatch.setattr(SearchWorker, "run", run)
    return jobs
