"""The settings screen. A change is stored and takes effect at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region

from engine.catalog import GAMES, game_named
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.drawing.palette import THEMES
from tui.play.player_seat import AnyPlayerSeat
from tui.screens.dialogs import TextPrompt
from tui.screens.difficulty.choice import level_in_force
from tui.screens.difficulty.page import DifficultyPage
from tui.screens.menu_page import MenuPage
from tui.widgets.menu import MenuItem, option_item

_DRAWINGS = {"auto": "Automatic", "unicode": "Unicode", "ascii": "ASCII"}


class SettingsPage(MenuPage):
    """Leads to each game's difficulty, and has the games' own settings and the shared ones."""

    def __init__(self, seat: AnyPlayerSeat | None = None) -> None:
        """Create the page. `seat` is the player's seat if it was opened from within a game."""
        super().__init__("Settings")
        self._seat = seat

    def compose_foot(self) -> ComposeResult:
        yield from ()

    def show_help(self) -> None:
        super().show_help()
        self.picture.show(partial(self._draw_side))

    def _draw_side(self, canvas: Canvas) -> None:
        """Draw the selected row's help beside it."""
        menu, width = self.menu, canvas.width - 1
        lines = wrap(menu.current.help if menu.current else "", width - 3)
        row = menu.cursor - menu.first_row(canvas.height)
        note = Region(0, min(row, canvas.height - len(lines)), width, len(lines))
        canvas.fill(note, "on panel")
        canvas.text(0, row, "◄", "accent")
        for y, line in enumerate(lines, note.y):
            canvas.text(2, y, line)

    def items(self) -> Sequence[MenuItem]:
        games = [self._seat.game.name] if self._seat else GAMES
        items = []
        if not self._seat or any(player.bot for player in self._seat.view().players):
            items = [MenuItem("Difficulty"), *map(self._difficulty_item, games), MenuItem("")]
        for game in games:
            if own := ui_for(game).settings_items(self.host):
                items += [MenuItem(game_named(game).title), *own, MenuItem("")]
        return [*items, MenuItem("Everywhere"), *self._general_items()]

    def _difficulty_item(self, game: str) -> MenuItem:
        """Return the row that shows a game's level, and opens its difficulty page."""
        return MenuItem(
            game_named(game).title,
            level_in_force(self.host, game, self._seat).title(),
            "Meet the levels, see your chance against each, or set any strength and style.",
            lambda: self.app.push_screen(DifficultyPage(game, self._seat)),
        )

    def _general_items(self) -> list[MenuItem]:
        """Return the menu's rows for the settings that all games share."""
        settings = self.host.settings

        def row(label: str, field: str, names: dict[Any, str], about: str) -> MenuItem:
            value, change = getattr(settings, field), partial(self._set, field)
            return option_item(
                label, list(names), value, change, about, lambda v: names.get(v, str(v))
            )

        paces = {pace: pace.title() for pace in ("slow", "normal", "fast", "instant")}
        rename = partial(self._ask_name, settings.name)
        return [
            MenuItem(
                "Your name", settings.name, "What the table calls you, from the next game.", rename
            ),
            row("Pace of play", "pace", paces, "How long the opponents pause, so you can follow."),
            row(
                "Warn of blunders",
                "warnings",
                {False: "No", True: "Yes"},
                "Asks before a move that clearly throws the game away. It counts as a hint.",
            ),
            row("Theme", "theme", {t: t.title() for t in THEMES}, "Daylight suits a bright room."),
            row(
                "Drawing",
                "drawing",
                _DRAWINGS,
                "Choose ASCII if the pictures look wrong. F2 switches on any screen.",
            ),
            row(
                "Motion",
                "reduced_motion",
                {False: "Full", True: "Reduced"},
                "Whether cards fly, units walk and dice tumble.",
            ),
        ]

    def _ask_name(self, name: str) -> None:
        """Ask for the player's name, with `name` already typed, and store the answer."""
        self.app.push_screen(TextPrompt("Your name", name, partial(self._set, "name")))

    def _set(self, field: str, value: Any) -> None:
        """Store a new value for the named field of `Settings`, and apply it."""
        self.host.change_settings(lambda old: replace(old, **{field: value}))
