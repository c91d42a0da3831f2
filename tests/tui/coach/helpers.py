"""Helpers that the tests of the coach's screens share."""

from ai.processes import WorkerLostError
from engine.match import Entry, Match
from saves.format import contents_of
from saves.record import Record
from saves.store import Store
from tests.ai.bouts import as_played_by_hand, bout
from tests.ai.coach.hurry import hurry_the_coach
from tui.games.jungle_brawl.tutorial import TUTORIAL
from tui.games.jungle_brawl.ui import UI
from tui.play.worker import SearchWorker


def short_game(moves=None):
    """Return the record of Jungle Brawl's tutorial game, which does not depend on the bots."""
    match = Match(UI.game, TUTORIAL.setup, TUTORIAL.seed)
    for step in TUTORIAL.script[:moves]:
        match.replay(Entry(0, match.movers()[0], step.move))
    return Record.new(match)


def played(game, moves=None, **options):
    return Record.new(as_played_by_hand(bout(game, **options).match, moves))


def at_a_choice(game):
    whole = played(game, **({"training": True} if game == "brawl" else {}))
    forks = (whole.fork(moves=moves) for moves in range(4, len(whole.match.log)))
    return next(fork for fork in forks if len(fork.match.moves(0)) > 2)


def think_here(monkeypatch, failures=0, error=None):
    """Run the worker's jobs in this process, failing the first `failures`. Return their list."""
    jobs = []
    hurry_the_coach(monkeypatch)

    async def run(worker, job, *arguments, seconds=None):
        if not job.__module__.endswith(".worker"):
            jobs.append(job)
            if len(jobs) <= failures:
                raise error or WorkerLostError("a worker process died (killed)")
        return job(*arguments)

    monkeypatch.setattr(SearchWorker, "run", run)
    return jobs


def keep(record, hints=0):
    record.hints = hints
    Store().write(contents_of(record))
