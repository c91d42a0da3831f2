"""`make screenshots`: the README's pictures and its film, from the middle of games between bots."""

import asyncio
import os
import re
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from ai.arena import Contest, play_bout
from ai.catalog import strategy_for
from ai.levels import bot_named
from engine.catalog import GAMES, game_named
from engine.match import Match
from engine.setup import Setup
from saves.decks import default_decks
from saves.record import Record
from tests.tools.svg import cells_on, svg
from tests.tui.expedition.helpers import run_after, stored
from tests.tui.helpers import match_behind, running, text_of, until
from tui.play.destinations import (
    ToExpedition,
)
from tui.play.table_choices import TableChoices

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
SIZES = {"jungle-brawl": (120, 40), "manifest-jungle": (200, 50), "brawl": (120, 40)}
FILM_SIZE, FILM_SECONDS, FRAME_SECONDS = (120, 40), 7, 0.05
SEED = 2
THINKING = {"jungle-brawl": 1.2, "manifest-jungle": 0.4, "brawl": 0.7}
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
    named = choices.setup("You", lambda _: normal)
    setup = Setup(named.players, named.decks, bout.match.setup.options)
    match, interest = Match(game, setup, bout.match.seed), {}
    for number, entry in enumerate(bout.match.log):
        if entry.seat == 0 and len(match.moves(0)) > 2:
            interest[number] = INTEREST[name](match.view(0))
        match.replay(entry)
    return Record.new(match).fork(moves=max(interest, key=interest.get))


@asynccontextmanager
async def in_play(name, size, **settings):
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDJUNGLE_HOME"] = home
        record = lively_moment(name, SEED)
        async with running(lambda app: app.open_game(record), size, **settings) as pilot:
            if record.match.game.real_time:  # It resumes paused, then counts down.
                await pilot.press("enter")
                await until(pilot, lambda: re.search("to stop|give up round", text_of(pilot.app)))
            await pilot.pause(0.1)
            yield pilot.app


async def photograph(name):
    async with in_play(name, SIZES[name]) as app:
        return [(cells_on(app), 1)]


async def photograph_the_trail():
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDJUNGLE_HOME"] = home
        game = stored(run_after(1, 1, 1, seed=SEED)).campaign.game
        async with running(lambda app: app.go(ToExpedition(game)), (200, 50)) as pilot:
            await pilot.press("up")
            return [(cells_on(pilot.app), 1)]


async def film(name):
    """Normal takes the player's seat, and thinks for a moment before each move."""
    strategy, frames, rng, waited = strategy_for(name), [], Random(SEED), 0
    async with in_play(name, FILM_SIZE, pace="normal", reduced_motion=False) as app:
        screen, end = app.screen, time.monotonic() + FILM_SECONDS
        while (began := time.monotonic()) < end and not match_behind(screen).outcome:
            if waited > THINKING[name]:
                move = strategy.rule_move(
                    match_behind(screen).view(0), strategy.levels["normal"], rng
                )
                if move is not None:
                    screen.play(move)
                waited = 0
            await asyncio.sleep(FRAME_SECONDS)
            rows, seconds = cells_on(app), time.monotonic() - began
            waited += seconds * bool(
                match_behind(screen).moves(0) and screen.automatic_move() is None
            )
            if frames and frames[-1][0] == rows:
                seconds += frames.pop()[1]
            frames.append((rows, seconds))
    return frames


if __name__ == "__main__":
    os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    os.environ.pop("NO_COLOR", None)
    pictures = {name: asyncio.run(photograph(name)) for name in GAMES}
    pictures["expedition"] = asyncio.run(photograph_the_trail())
    pictures["play"] = [frame for name in GAMES for frame in asyncio.run(film(name))]
    for name, frames in pictures.items():
        (FOLDER / f"{name}.svg").write_text(svg(frames), "utf-8")
