"""Random keys, clicks and resizes, in bursts, so that they also land while screens change."""

import os
from random import Random

import pytest
from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from engine.catalog import GAMES
from tests.tui.helpers import SMALL, running, table
from tui.catalog import ui_for
from tui.play.destinations import (
    ToReplay,
    ToReview,
    ToTutorial,
)

pytestmark = pytest.mark.anyio
EVENTS = 500
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "1")))
KEYS = [
    *["enter", "down", "escape", "space"] * 4,
    *["up", "left", "right", "tab"] * 2,
    *["shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown", "f1", "ctrl+s"],
    *"1231239abcdefghijklmnopqrstuvwxyz?![/é森",
]
SIZES = [SMALL, SMALL, (120, 40), (81, 37), (200, 24), (110, 34), (79, 24), (3, 2)]


def poke(app, rng):
    chance = rng.random()
    if chance < 0.015 or app.size.width < SMALL[0]:
        size = Size(*rng.choice(SIZES))
        app._driver._size = size  # The pilot's own resize would wait for the app to settle.
        app.post_message(events.Resize(size, size))
    elif chance < 0.03:
        app.post_message(rng.choice([events.AppBlur, events.AppFocus, events.AppFocus])())
    elif chance < 0.3:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        kinds = [(events.MouseDown, events.MouseUp)] * 4
        kinds += [(events.MouseMove,), (events.MouseScrollUp,), (events.MouseScrollDown,)]
        for kind in rng.choice(kinds):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    else:
        key = rng.choice(KEYS)
        character = " " if key == "space" else key if len(key) == 1 else None
        app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))


def tour(app, game):
    """A way into each screen, so that the monkey is sure to visit all of them."""
    ui = ui_for(game)

    def from_home(door):
        app.go_home()
        next(item for item in app.screen.items() if item.label == door).choose()

    def ended(page):
        app.go(ToTutorial(ui.game.name))
        match = app.session.match
        for step in app.session.mode.script:
            move = match.parse(step.move)
            app.session.submit(next(s for s in match.movers() if move in match.moves(s)), move)
        app.go(page(app.session.record))

    yield lambda: table(game)(app)
    yield lambda: table(game, 2, training=bool(ui.game.training_name))(app)
    yield lambda: app.go(ToTutorial(ui.game.name))
    yield lambda: ended(ToReview)
    yield lambda: ended(ToReplay)
    for door in ("New game", "Practice", "Saved games", "Statistics", "Settings", "Rules"):
        yield lambda door=door: from_home(door)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
async def test_nothing_that_a_monkey_does_crashes_the_app(game, seed):
    rng, seen = Random(f"{game}/{seed}"), set()
    async with running() as pilot:
        app = pilot.app
        app.exit = lambda *arguments, **keywords: None
        for number, enter in enumerate(tour(app, game)):
            app.call_later(enter)
            await pilot.pause(0)
            for _ in range((EVENTS if number < 2 else EVENTS // 8) // 4):
                seen.add(type(app.screen))
                for _ in range(4):
                    poke(app, rng)
                await pilot.pause(0)
                assert app.crash is None
        await pilot.pause()  # Or the last keys would meet an app that is being torn down.
    assert {"ReviewPage", "ReplayPage", "SavedGamesPage", "SettingsPage"} <= {
        s.__name__ for s in seen
    }
