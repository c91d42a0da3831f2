"""`python -m tests.tools.make_expedition_fixtures` writes a logbook of the present format for each
game. Run it once for each new format, and never write a released format's folder again.
"""

import sys
from datetime import date
from pathlib import Path

from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook
from saves.expeditions import EXPEDITIONS, logbook_file
from saves.game_data import campaign_for
from saves.store import Store
from tests.engine.expedition.example import allowed_offers

LEFT_AT = {"jungle-brawl": "trader", "manifest-jungle": "event", "brawl": "hard"}
"""The kind of stop whose offers are open in each game's run."""


def played(game, depth, run_id, until=None):
    """Return a run that wins every fight but its second, and takes the first offer that it can.

    It stops at the first open visit of the kind `until` after the third step.
    """
    run = runs.new_run(campaign_for(game), depth, 2, run_id)
    while not run.is_over:
        if visit := run.open_visit:
            if run.trail[visit.stop].kind == until and len(run.visits) > 3:
                break
            offers = allowed_offers(run)
            run = runs.with_offer_taken(run, offers[0]) if offers else runs.with_stop_left(run)
        elif run.playing is not None:
            run = runs.with_result(run, float(len(run.attempts) != 1 or run.lives == 1))
        else:
            ways = runs.next_stops(run)
            wanted = [to for to in ways if run.trail[to].kind == (until or "hard")]
            run = runs.with_stop_chosen(run, (wanted or ways)[0])
    return run


def main():
    folder = Path(__file__).parents[1] / "fixtures" / f"expeditions-{EXPEDITIONS.version}"
    if folder.exists():
        return f"{folder} exists already"
    folder.mkdir()
    for game, kind in LEFT_AT.items():
        logbook = Logbook()
        for run in (played(game, 1, "1" * 16), played(game, 2, "2" * 16, kind)):
            logbook = logbook.with_run(run, date(2027, 1, 1))
        (folder / f"{game}.msgpack").write_bytes(logbook_file(Store(), game).pack(logbook))
    return 0


if __name__ == "__main__":
    sys.exit(main())
