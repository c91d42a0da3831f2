"""Stored logs must keep telling the same story: any change of rules shows here as a diff.

A transcript holds its own setup, so rebalancing a deck does not disturb it. To add one, run
`python -m tests.conformance.test_golden GAME TABLE SEED`.
"""

import json
import sys
from pathlib import Path

import pytest

from engine.catalog import game_named
from engine.match import Entry, Match
from engine.setup import Player, Setup
from tests.conformance.suite import SUITE_GAMES, random_match
from tests.pig.install import pig_installed

GOLDEN = Path(__file__).parent / "golden"


def transcript(game, setup, seed, log):
    head = {"seed": seed, "names": setup.names, "decks": setup.decks, "options": setup.options}
    match = Match(game, setup, seed)
    lines = [json.dumps(head), *(f"    {e.tell(setup.names)}" for e in match.events(None))]
    for entry in log:
        match.replay(entry)
        lines.append(f"{entry.seat} {entry.move}")
        lines += [f"    {e.tell(setup.names)}" for e in match.events(None, len(match.log))]
    return [line.rstrip() for line in (*lines, f"    {match.outcome}")]


@pytest.mark.parametrize("name", SUITE_GAMES)
def test_golden_transcripts_replay_word_for_word(name):
    files = sorted(GOLDEN.glob(f"{name}.*.txt"))
    assert files
    for file in files:
        lines = file.read_text("utf-8").splitlines()
        head = json.loads(lines[0])
        setup = Setup(tuple(map(Player, head["names"])), tuple(head["decks"]), head["options"])
        moves = [line.split(" ", 1) for line in lines if line[:1].isdigit()]
        log = [Entry(0, int(seat), move) for seat, move in moves]
        assert transcript(game_named(name), setup, head["seed"], log) == lines


if __name__ == "__main__":
    name, table, seed = sys.argv[1:]
    with pig_installed():
        match = random_match(name, table, int(seed))
    text = "\n".join(transcript(match.game, match.setup, match.seed, match.log))
    (GOLDEN / f"{name}.{table}.txt").write_text(text + "\n", "utf-8")
