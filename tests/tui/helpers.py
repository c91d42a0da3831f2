"""What the Pilot tests share."""

from contextlib import asynccontextmanager
from dataclasses import replace

import anyio

from engine.catalog import GAMES, game_named
from saves.settings import SettingsFile
from saves.store import Store
from tui.app import CardJungle
from tui.catalog import ui_for
from tui.games.jungle_brawl.settings import making_forced_moves_wait
from tui.play.destinations import ToNewGame
from tui.play.difficulty import bot_for
from tui.play.table_choices import TableChoices
from tui.screens.result import ResultDialog
from tui.widgets.key_bar import KeyBar

SMALL, LARGE = (80, 24), (120, 40)


def store_instant_settings(is_new=False, **changes):
    """Stores settings under which nothing waits or slides.

    Unless the player `is_new`, they have skipped every tutorial and start at Normal.
    """
    changes = {"pace": "instant", "reduced_motion": True, "drawing": "unicode", **changes}

    def changed(settings):
        settings = replace(settings, has_gentle_start=is_new, **changes)
        for game in () if is_new else GAMES:
            others = game_named(game).rule_sets[1:]
            settings = settings.with_game(game, tutorial_offered=True, also_offered=others)
        return settings

    SettingsFile(Store()).update(changed)


def store_keys_for_forced_moves():
    """Store the setting under which Jungle Brawl makes no move for the player."""
    SettingsFile(Store()).update(making_forced_moves_wait(True))


def table(game, seed=1, levels=("normal",), **choices):
    """An opening for the app, as `cardjungle play` makes one."""

    def opening(app):
        ui = ui_for(game)
        choices.setdefault("rules", "".join(ui.game.rule_sets[:1]))
        drawn = TableChoices(ui.game, list(levels), **choices).with_random_decks(seed)
        setup = drawn.setup(
            app.settings.name, lambda level: bot_for(game, level, app.settings, app.store)
        )
        app.go(ToNewGame(game, setup, seed, drawn.is_rated))

    return opening


@asynccontextmanager
async def running(opening=None, size=SMALL, now=None, **settings):
    store_instant_settings(**settings)
    app = CardJungle(opening, now) if now else CardJungle(opening)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield pilot
    finally:
        app.finish_saving()


async def until(pilot, condition):
    """Waits for a state, not for a time; the limit only keeps a fault from hanging the suite."""
    with anyio.fail_after(120):
        while not condition():
            assert not pilot.app.crash
            await anyio.sleep(0.01)
    await pilot.pause()


async def my_turn(pilot):
    """Waits until the player has a decision, or the result shows. Says whether play goes on."""
    app = pilot.app

    def ready():
        screen, match = app.screen, app.session.match
        if match.outcome:
            return isinstance(screen, ResultDialog)
        if screen.mode.script:
            return screen.seat.instruction
        return screen.seat_view.moves and screen.automatic_move() is None

    await until(pilot, ready)
    return app.session.match.outcome is None


def match_behind(screen):
    """Return the match that a game's screen shows, which the screen itself is not given."""
    return screen.seat._match


def text_of(app):
    """The screen, as the terminal would show it."""
    # Textual's only public picture of a screen is an SVG.
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def area_of(zone, target):
    """Return the area of the zone in which a click selects the target."""
    areas = [area for area, each in zone.drawing()._targets if each == target]
    assert areas, f"{target} cannot be clicked"
    return areas[-1]


async def click_target(pilot, zone, target):
    area = area_of(zone, target)
    await pilot.click(zone, offset=(area.x + area.width // 2, area.y + area.height // 2))
    await pilot.pause()


async def click_key(pilot, action):
    await click_target(pilot, pilot.app.screen.query_one(KeyBar), action)


def _row(menu, label):
    return next(row for row, item in enumerate(menu.items) if item.label == label)


async def click_row(pilot, label, step=0):
    menu = pilot.app.screen.menu
    await click_target(pilot, menu, (_row(menu, label), step))


async def choose(pilot, label, *keys):
    """Moves to a row of the menu with the arrows, and presses the keys, or else Enter."""
    menu = pilot.app.screen.menu
    goal = _row(menu, label)
    while menu.cursor != goal:
        await pilot.press("down" if menu.cursor < goal else "up")
    await pilot.press(*(keys or ["enter"]))
    await pilot.pause()
