"""The settings screen. A change is stored and takes effect at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region

from ai.catalog import strategy_for
from ai.strength.adaptive import adaptive_bot, describe
from engine.catalog import GAMES, game_named
from engine.setup import BotSettings
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.drawing.palette import THEMES
from tui.drawing.panels import draw_panel
from tui.play.difficulty import LEVEL_CHOICES, LEVEL_HELP, SPEEDS, bot_for
from tui.play.player_seat import AnyPlayerSeat
from tui.play.progress import chance_against_bot, ratings
from tui.play.statistics import Statistics, wins_and_losses
from tui.play.table_choices import last_choices
from tui.screens.dialogs import TextPrompt
from tui.screens.menu_page import MenuPage
from tui.widgets.menu import MenuItem, option_item

_KINDS = {"random": "Random", "rules": "Rule-based", "search": "Search"}
_DRAWINGS = {"auto": "Automatic", "unicode": "Unicode", "ascii": "ASCII"}
_SHARES = [tenths / 10 for tenths in range(11)]
_INSIGHTS = {False: "Hard's", True: "Expert's"}
_WINS_ROWS = len(LEVEL_CHOICES) + 3
_BUDGETS = {10, 30, 100, 300, 1000, 3000, 10000}


class SettingsPage(MenuPage):
    """Lets the player change each game's difficulty, and the settings that all games share."""

    def __init__(self, seat: AnyPlayerSeat | None = None) -> None:
        """Create the page. `seat` is the player's seat if it was opened from within a game."""
        super().__init__("Settings")
        self._seat = seat if seat and seat.mode.allows_level_change else None
        """The player's seat in the game whose opponents change with the level, if there is one."""
        self._is_in_a_game = seat is not None
        self._game = seat.game.name if seat else GAMES[0]
        self._statistics = Statistics(self.host.store)
        # These are cached because the panel is drawn again at every key.
        self._tally = cache(lambda *which: wins_and_losses(self._statistics.games(*which)))
        self._rating = cache(lambda game: ratings(self._statistics, game)[-1])
        self._results = cache(self._statistics.adaptive_scores)

    def compose_foot(self) -> ComposeResult:
        yield from ()

    def show_help(self) -> None:
        super().show_help()
        self.picture.show(partial(self._draw_side))

    def _draw_side(self, canvas: Canvas) -> None:
        """Draw the selected row's help beside it, and the player's results if there is room."""
        menu, is_wide = self.menu, canvas.width > 72
        wins = Region(canvas.width - 34, canvas.height - _WINS_ROWS, 34, _WINS_ROWS)
        width = canvas.width - 1 - (wins.width + 1) * is_wide
        lines = wrap(menu.current.help if menu.current else "", width - 3)
        row = menu.cursor - menu.first_row(canvas.height)
        note = Region(0, min(row, canvas.height - len(lines)), width, len(lines))
        canvas.fill(note, "on panel")
        canvas.text(0, row, "◄", "accent")
        for y, line in enumerate(lines, note.y):
            canvas.text(2, y, line)
        if is_wide:
            self._draw_wins(canvas, wins._replace(y=1))
        elif note.bottom <= wins.y:
            self._draw_wins(canvas, wins)

    def _draw_wins(self, canvas: Canvas, area: Region) -> None:
        """Draw the player's expected score and past wins against each level."""
        game, rating = self._game, self._rating(self._game)
        title = f"At your rating of {rating.value:.0f}"
        inside = draw_panel(canvas, area, title).shrink((0, 1, 0, 1))
        rules = last_choices(game_named(game), self.host.settings, ()).rules
        columns = {False: inside.right - 7, True: inside.right}
        canvas.right(inside.x + 14, inside.y, "chance", "muted")
        for helped, end in columns.items():
            canvas.right(end, inside.y, "helped" if helped else "won", "muted")
        for y, level in enumerate(LEVEL_CHOICES, inside.y + 1):
            ink = "accent bold" if level == self._level() else ""
            canvas.text(inside.x, y, level.title(), ink)
            expected = min(
                0.99, max(0.01, chance_against_bot(rating, game, rules, self._bot_at(level)))
            )
            canvas.right(inside.x + 14, y, f"{expected:.0%}", ink)
            for helped, end in columns.items():
                tally = self._tally(self._game, level, helped)
                canvas.right(end, y, f"{tally.won}/{tally.played}" if tally.played else "-", ink)

    def items(self) -> Sequence[MenuItem]:
        return [
            MenuItem("Difficulty"),
            *self._difficulty_items(),
            *ui_for(self._game).settings_items(self.host),
            MenuItem(""),
            MenuItem("Everywhere"),
            *self._general_items(),
        ]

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

    def _difficulty_items(self) -> list[MenuItem]:
        """Return the menu's rows that choose a game, its level and the settings of its bot."""
        game, level = self._game, self._level()
        bot = self._bot_at(level)
        about = LEVEL_HELP[level]
        if level == "adaptive":
            about += f" Now {describe(game, bot)}."
        if self._seat:
            about += " A change applies to every opponent, from the next move."
        elif self._is_in_a_game:
            about += " This game keeps its level, so a change applies from the next."
        return [
            option_item(
                "Game",
                list(GAMES),
                game,
                partial(setattr, self, "_game"),
                "Each game has its own difficulty.",
                lambda name: game_named(name).title,
                enabled=self._seat is None,
            ),
            option_item("Level", LEVEL_CHOICES, level, self._set_level, about),
            *self._bot_items(bot),
        ]

    def _bot_items(self, bot: BotSettings) -> list[MenuItem]:
        """Return a row for each of the bot's settings. Changing one selects the Custom level."""
        custom = bot.level == "custom"

        def row(
            label: str,
            field: str,
            options: Sequence[Any],
            name: Callable[[Any], str],
            about: str,
            kind: str | None = None,
        ) -> MenuItem:
            applies = kind in (None, bot.kind)
            if kind and not applies:
                about += f" Changing it makes a {_KINDS[kind].lower()} bot."
            if not custom:
                about += f" A change starts a Custom level from {bot.level.title()}."
            start = replace(bot, kind=kind or bot.kind, iterations=bot.iterations or usual_budget)
            change = partial(self._customise_bot, start, field)
            item = option_item(label, options, getattr(start, field), change, about, name)
            return replace(
                item, value=item.value if applies else "not used", dim=not (custom and applies)
            )

        levels = strategy_for(self._game).levels
        usual_budget = levels["hard"].iterations
        budgets = sorted(_BUDGETS | {level.iterations for level in levels.values()} - {0})
        share = "{:.0%}".format
        how = "By chance, by rules of thumb, or by looking ahead."
        budget = "How much it thinks about one decision."
        insight = "Expert's was learned by self-play, and reads what others hold from their moves."
        mistakes = "How often it moves without care."
        aggression = "Low guards what it has; high attacks at any cost."
        items = [
            row("Kind of bot", "kind", list(_KINDS), _kind_name, how),
            row("Search budget", "iterations", budgets, "{:,}".format, budget, "search"),
            row("Judgement", "insight", list(_INSIGHTS), _INSIGHTS.__getitem__, insight, "search"),
            row("Mistake rate", "mistakes", _SHARES, share, mistakes, "rules"),
            row("Aggression", "aggression", _SHARES, share, aggression, "rules"),
        ]
        if game_named(self._game).real_time:
            about = "How quickly it plays, apart from how well."
            items.append(row("Speed", "speed", SPEEDS, "{:.2f} s a card".format, about))
        return items

    def _bot_at(self, level: str) -> BotSettings:
        """Return the settings of the bot that plays the selected game at that level."""
        if level == "adaptive":  # `bot_for` would read the statistics again, which is slow.
            return adaptive_bot(self._game, self._results(self._game))
        return bot_for(self._game, level, self.host.settings, self.host.store)

    def _level(self) -> str:
        """Return the level to show: the one all current opponents share, or else the stored one."""
        if self._seat:
            levels = {player.bot.level for player in self._seat.view().players if player.bot}
            if len(levels) == 1 and levels <= set(LEVEL_CHOICES):
                return levels.pop()
        return self.host.settings.game(self._game).level

    def _ask_name(self, name: str) -> None:
        """Ask for the player's name, with `name` already typed, and store the answer."""
        self.app.push_screen(TextPrompt("Your name", name, partial(self._set, "name")))

    def _set(self, field: str, value: Any) -> None:
        """Store a new value for the named field of `Settings`, and apply it."""
        self.host.change_settings(lambda old: replace(old, **{field: value}))

    def _customise_bot(self, bot: BotSettings, field: str, value: Any) -> None:
        """Change one of the bot's settings, and select the result as the Custom difficulty."""
        custom = replace(bot, level="custom", **{field: value})
        self.host.change_settings(lambda old: old.with_game(self._game, custom=custom))
        self._set_level("custom")

    def _set_level(self, level: str) -> None:
        """Store the selected game's level, and give it to the opponents of any game in play."""
        self.host.change_settings(lambda old: old.with_game(self._game, level=level))
        if self._seat:
            self._seat.change_bots(self._bot_at(level))


def _kind_name(kind: str) -> str:
    """Return the label on screen for a kind of bot, such as "Rule-based" for "rules"."""
    return _KINDS.get(kind, kind)
