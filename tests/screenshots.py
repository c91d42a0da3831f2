"""`make screenshots`: the README's pictures, each from the middle of a game between bots."""

import asyncio
import os
import tempfile
from pathlib import Path

from ai.arena import Contest, play_bout
from ai.levels import bot_named
from engine.catalog import GAMES, game_named
from engine.match import Match
from engine.setup import Setup
from saves.decks import default_decks
from saves.record import Record
from tests.tui.helpers import running, text_of, until
from tui.catalog import ui_for
from tui.play.table_choices import TableChoices

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
SIZE = (120, 36)
# How much there is to see, by what the player has in view.
INTEREST = {
    "jungle-brawl": lambda view: min(len(view.pile), 3) * len(view.hand) * all(view.life),
    "manifest-jungle": lambda view: sum(map(len, view.units)) * bool(view.hand) + view.round / 4,
    "brawl": lambda view: (
        sum(s.hits for b in view.bases for s in b.sides) * (view.deck_sizes[0] > 9)
    ),
}


def lively_moment(name, seed=1):
    game, normal = game_named(name), bot_named(name, "normal")
    seats = min(4, game.seats[-1])
    rules = "".join(game.rule_sets[:1])
    decks = default_decks(name, rules)
    options = {"rules": rules, "wins": 2} if rules else {}
    bout = play_bout(Contest(name, (normal,) * seats, decks, seed, options), 0)
    chosen = {seat: decks[index] for seat, index in enumerate(bout.decks)}
    choices = TableChoices(game, ["normal"] * (seats - 1), rules, decks=chosen)
    named = choices.setup(["You", *ui_for(name).opponent_names(choices)], lambda _: normal)
    setup = Setup(named.players, named.decks, bout.match.setup.options)
    match, interest = Match(game, setup, bout.match.seed), {}
    for number, entry in enumerate(bout.match.log):
        if entry.seat == 0 and len(match.moves(0)) > 2:
            interest[number] = INTEREST[name](match.view(0))
        match.replay(entry)
    return Record.new(match).fork(moves=max(interest, key=interest.get))


async def photograph(name):
    record, clock = lively_moment(name), [0.0]
    async with running(lambda app: app.open_game(record), SIZE, lambda: clock[0]) as pilot:
        if record.match.game.real_time:  # It resumes paused, then counts down.
            await pilot.press("enter")
            clock[0] += 5
            await until(pilot, lambda: pilot.app.session.clock.running)
        await pilot.pause(0.5)
        assert "Paused" not in text_of(pilot.app)
        (FOLDER / f"{name}.svg").write_text(pilot.app.export_screenshot(simplify=True), "utf-8")


if __name__ == "__main__":
    os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    FOLDER.mkdir(exist_ok=True)
    for name in GAMES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDJUNGLE_HOME"] = home
            asyncio.run(photograph(name))
