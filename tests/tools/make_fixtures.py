"""`python -m tests.tools.make_fixtures` writes the fixtures of the present save format.

Run it once for each new format. A released format's folder stands for the files that players
have, so it is never written again.
"""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

from engine.match import Match
from engine.setup import BotSettings, Player
from saves.format import SAVE
from saves.record import Record
from saves.settings import Settings, SettingsFile
from saves.store import Store, export
from tests.conformance.suite import random_match

TABLES = {
    "jungle-brawl": ("jungle-brawl", "4-players"),
    "manifest-jungle": ("manifest-jungle", "factions"),
    "brawl-standard": ("brawl", "standard"),
    "brawl-colours-training": ("brawl", "colours-training"),
}
CUSTOM = BotSettings("custom", "search", 300, True, 0.25, 0.75, 0.9)
SETTINGS = Settings("Zoë 丛林", "jungle", "fast", "ascii", True, True).with_game(
    "brawl", level="custom", custom=CUSTOM, tutorial_offered=True, remembered={"keys": ["a", "s"]}
)


def facts_of(record):
    """Return the facts that replaying this save must always give. Wording is left out."""
    match, summary = record.match, record.summary()
    return {
        "game": summary.game,
        "moves": summary.moves,
        "level": summary.level,
        "helped": summary.helped,
        "score": summary.score,
        "dice": list(summary.dice),
        "winners": list(match.outcome.winners) if match.outcome else None,
        "legal": [sorted(map(match.notate, match.moves(seat))) for seat in match.seats],
    }


def records_of(game, table):
    """Yield one game twice: unfinished (in mid-combat, if the game has combat), then finished."""
    whole = random_match(game, table, seed=11)
    bots = (Player(f"Bot {seat}", BotSettings("hard")) for seat in whole.seats[1:])
    setup = replace(whole.setup, players=(Player("Zoë"), *bots))
    half = len(whole.log) // 2
    record = Record.new(Match(whole.game, setup, whole.seed, whole.log[:half]))
    record.elapsed_ms, record.screen = 90_000, {"marks": [1, 2]}
    record.change_bot(1, BotSettings("easy", mistakes=0.25))
    rest = iter(whole.log[half:])
    while not getattr(record.match.view(0), "pending_roll", True):
        record.match.replay(next(rest))
    yield "unfinished", record
    record = record.fork()
    for entry in rest:
        record.match.replay(entry)
    yield "finished", record


def main():
    folder = Path(__file__).parents[1] / "fixtures" / f"format-{SAVE.version}"
    if folder.exists():
        return f"{folder} exists already"
    expected = {}
    for name, (game, table) in TABLES.items():
        for stage, record in records_of(game, table):
            export(record, folder / f"{name}.{stage}.cjsave")
            expected[f"{name}.{stage}.cjsave"] = facts_of(record)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    os.environ["CARDJUNGLE_HOME"] = str(folder)
    SettingsFile(Store()).update(lambda _: SETTINGS)
    return 0


if __name__ == "__main__":
    sys.exit(main())
