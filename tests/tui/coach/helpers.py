"""What the tests of the coach's screens share."""

from engine.match import Entry, Match
from saves.format import contents_of
from saves.record import Record
from saves.store import Store
from tests.ai.bouts import as_played_by_hand, bout
from tui.games.jungle_brawl.tutorial import TUTORIAL
from tui.games.jungle_brawl.ui import UI
from tui.play.worker import SearchWorker, WorkerLostError


def short_game(moves=None):
    """The tutorial's game of Jungle Brawl, which no retuning changes."""
    match = Match(UI.game, TUTORIAL.setup, TUTORIAL.seed)
    for step in TUTORIAL.script[:moves]:
        match.replay(Entry(0, match.movers()[0], step.move))
    return Record.new(match)


def played(game, moves=None, **options):
    return Record.new(as_played_by_hand(bout(game, **options).match, moves))


def think_here(monkeypatch, failures=0):
    """In this process. The worker is lost for the first `failures` jobs."""
    jobs = []

    async def run(worker, job, *arguments):
        if not job.__module__.endswith(".worker"):
            jobs.append(job)
            if len(jobs) <= failures:
                raise WorkerLostError
        return job(*arguments)

    monkeypatch.setattr(SearchWorker, "run", run)
    return jobs


def keep(record, hints=0):
    record.hints = hints
    Store().write(contents_of(record))
