"""Kills the app, or closes its terminal, at random moments, and counts the moves that are lost."""

import os
import time
from pathlib import Path
from random import Random

from saves.store import Store
from tests.tools.benchmarks.report import check
from tests.tools.benchmarks.terminal import Terminal, survivors
from tests.tui.helpers import store_instant_settings

KILLS = 200
# This runs the real app and logs each move as it is made, so that we know what should survive.
WITNESSED = """
import os, sys
from tui.cli import main
from tui.play.session import Session

notes = os.open(os.environ["WITNESS"], os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
begin = Session.__init__

def witnessed(self, record, *rest):
    def note():
        os.write(notes, f"{record.id} {len(record.match.log)}\\n".encode())
    record.match.subscribe(note)
    begin(self, record, *rest)

Session.__init__ = witnessed
sys.exit(main(sys.argv[1:]))
"""


def kill_once(number, rng, witness):
    """Play and kill one game. Return the numbers of moves lost and of processes left running."""
    table = ["play", "jungle-brawl", "--players", "6", "--level", rng.choice(["normal", "mcts:30"])]
    arguments = ["resume"] if Store().latest() and number % 4 else [*table, "--seed", str(number)]
    with Terminal(*arguments, program=("-c", WITNESSED), env={"WITNESS": str(witness)}) as terminal:
        terminal.wait_for("Esc menu")
        while not witness.read_text():
            terminal.send(rng.choice("123 "))
            terminal.idle(0.02)
        end = time.perf_counter() + rng.uniform(0, 0.4)
        while time.perf_counter() < end:
            terminal.send(rng.choice("123 "))
            terminal.idle(rng.uniform(0, 0.04))
        family = terminal.family()
        if number % 2:
            terminal.process.kill()
        else:
            terminal.hang_up()
        left = survivors(family, patience=3)
        for process in left:
            process.kill()
    match_id, made = witness.read_text().splitlines()[-1].split()
    (path,) = Store().home.glob(f"*/{match_id}.cjsave")
    return int(made) - len(Store().read(path).match.log), len(left)


def main():
    store_instant_settings()
    rng, witness = Random(), Path(os.environ["CARDJUNGLE_HOME"], "witness")
    kills = int(os.environ.get("KILLS", KILLS))
    lost, left = zip(*(kill_once(number, rng, witness) for number in range(kills)), strict=True)
    figure = f"{max(lost)} at most; {sum(n > 0 for n in lost)} lost any"
    return all(
        [
            check(f"moves lost, over {kills} kills and hang-ups", figure, "1", max(lost) <= 1),
            check("processes left behind", str(sum(left)), "0", not sum(left)),
        ]
    )
