"""The file that holds a game's expedition logbook, and the migration from its format 1."""

from typing import Any

from msgspec.structs import replace

from engine.modes.expedition.campaign import LIVES
from engine.modes.expedition.logbook import Logbook, best_of
from engine.modes.expedition.offers import visit_to
from engine.modes.expedition.score import Deeds
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.errors import damaged
from saves.store import Store
from saves.validation import validated

EXPEDITIONS = Envelope("expedition file", magic="cardjungle expeditions", version=2)
_Table = dict[str, Any]


class _LogbookFile(DataFile[Logbook]):
    def unpack(self, raw: bytes) -> Logbook:
        entries = EXPEDITIONS.unpack(raw)
        if entries["format"] > 1:
            return validated(entries, Logbook)
        try:
            return _from_format_1(entries)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise damaged("it does not hold a logbook of format 1") from None


def logbook_file(store: Store, game: str) -> DataFile[Logbook]:
    """Return the file that holds the player's latest and best expeditions in a game."""

    def joined(ours: Logbook, theirs: Logbook) -> Logbook:
        # Another game's file would pass for a copy if its name began with this game's.
        return ours.joined(theirs) if theirs.run and theirs.run.campaign.game == game else ours

    path = store.home / "expeditions" / f"{game}.msgpack"
    return _LogbookFile(path, EXPEDITIONS, Logbook, joined)


def _from_format_1(entries: _Table) -> Logbook:
    """Return a logbook of format 1, whose trails had only fights and whose rewards only cards."""
    old = entries.get("run")
    best = [_past_run_from_format_1(past) for past in entries.get("best", ())]
    logbook = validated({**entries, "run": old and _run_from_format_1(old), "best": best}, Logbook)
    run = logbook.run
    if old and run and len(old.get("taken", ())) < len(run.visits) and not run.is_over:
        run = replace(run, visits=(*run.visits[:-1], visit_to(run, run.path[-1])))
    return replace(logbook, run=run, best=best_of(list(logbook.best)))


def _past_run_from_format_1(past: _Table) -> _Table:
    is_finished = past["won"] == past["length"]
    deeds = Deeds(past["depth"], past["won"], past["won"] - is_finished, is_finished, past["lives"])
    return {**past, "steps": past["won"], "score": deeds.score}


def _run_from_format_1(run: _Table) -> _Table:
    campaign, attempts = dict(run["campaign"]), run.get("attempts", ())
    deck = campaign.pop("deck")
    hero = {"name": "Traveller", "deck": deck}
    *characters, boss = campaign["characters"]
    depths = [
        {key: value for key, value in depth.items() if key != "stops"}
        | {"steps": depth["stops"], "fights": [depth["stops"]] * 2}
        for depth in campaign["depths"]
    ]
    campaign |= {"heroes": [hero], "characters": characters, "bosses": [boss], "depths": depths}
    campaign |= {"most_meetings": 0, "coins": {"fight": [0, 0, 0]}}
    visits: list[_Table] = [{"stop": each["stop"]} for each in attempts if each["score"] == 1]
    for visit, reward in zip(visits, run.get("taken", ()), strict=False):
        visit |= {"offers": [{"changes": [campaign["rewards"][reward]]}], "taken": [0]}
    return {
        **run,
        "campaign": campaign,
        "hero": hero,
        "trail": [{**stop, "kind": "fight" if stop["ways"] else "boss"} for stop in run["trail"]],
        "lives": LIVES - sum(not each["score"] for each in attempts),
        "visits": visits,
    }
