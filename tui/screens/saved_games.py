"""The list of stored games."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from textual.app import ComposeResult

from engine.errors import CardJungleError
from engine.setup import level_name
from engine.text import count, listed, printable
from saves.folder import Listing
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import elide, truncate, wrap
from tui.drawing.scenery import jungle
from tui.play import listings
from tui.play.destinations import ToReplay, ToReview, ToSavedGame
from tui.play.modes.lookup import mode_of
from tui.play.results import delete_save, stake_in
from tui.play.seat_view import AnySeatView, seat_view_of
from tui.play.tables import shown_code
from tui.screens.damaged_game import damaged_game_dialog
from tui.screens.dialogs import Dialog, TextPrompt, confirm
from tui.screens.menu_page import MenuPage
from tui.widgets.bindings import key
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem

_HELP_ROOM = 78, 2  # The help has this many columns and lines in the smallest window.
_NO_GAMES = "No games yet. Every game saves itself after every move."


@dataclass(eq=False)
class _LazyRows(Sequence[MenuItem]):
    """The menu's headings and games. There may be thousands, so a row is made only when shown."""

    entries: list[str | Listing]
    make_row: Callable[[str | Listing], MenuItem]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.make_row, self.entries[index]))
        return self.make_row(self.entries[index])


class SavedGamesPage(MenuPage):
    """Lists the stored games, and lets the player load, replay, review, rename or delete one."""

    BINDINGS = [
        key("r", "rename", "rename"),
        key("d,delete", "delete", "delete"),
    ]

    def __init__(self) -> None:
        super().__init__("Saved games")
        self._chosen = Picture(id="chosen")
        self._preview = lru_cache(maxsize=64)(self._read_preview)
        self._reload()

    def items(self) -> Sequence[MenuItem]:
        return self._rows

    def compose_side_panel(self) -> ComposeResult:
        yield from ()

    def compose_foot(self) -> ComposeResult:
        yield self._chosen

    def show_help(self) -> None:
        super().show_help()
        self._chosen.show(partial(self._draw_preview, self._selected()))

    def _draw_preview(self, listing: Listing | None, canvas: Canvas) -> None:
        """Draw a small picture and the details of the selected game, or say why there are none."""
        canvas.paint_over(canvas.area, "surface")
        picture, words = canvas.area.split_vertical(
            min(64, canvas.width // 2 - 10) * canvas.pictures
        )
        if listing is None or listing.summary is None:
            problem = elide(printable(listing.problem or ""), *_HELP_ROOM) if listing else _NO_GAMES
            canvas.paragraph(canvas.area.shrink((1, 1, 0, 1)), problem)
            return
        summary, (seat_view, code, news) = listing.summary, self._preview(listing)
        rivals = ""
        if seat_view:
            others = [seat for seat in range(summary.players) if seat != seat_view.seat]
            rivals = f"Against {', '.join(map(seat_view.name, others))}."
            if summary.friends:
                rivals = f"{listed(map(seat_view.name, range(summary.players)))}."
        if seat_view and canvas.pictures:
            canvas.sprite(0, 0, jungle(picture.width, picture.height, ground=2))
            ui_for(summary.game).draw_miniature(canvas, picture, seat_view)
        result = f"{listings.progress(summary)}: " * (summary.score is not None)
        score = f"{result}{printable(summary.progress)}"
        if summary.friends:
            score = listings.progress(summary) if summary.finished else "Among friends"
        about = f"{rivals} {count(summary.moves, 'move')}. {news or printable(summary.name)}"
        words = words.shrink((max(0, canvas.height - 5) // 2, 1, 0, 2))
        heading = f"{listings.title(summary)}, {listings.date(summary)}"
        canvas.text(words.x, words.y, heading, "accent bold", words.width)
        canvas.text(words.x, words.y + 1, score[:1].upper() + score[1:], "bold", words.width)
        code = "Code " * (0 < len(code or "") <= words.width - 5) + (code or "")
        rows = len(wrap(code, words.width)) if code else 0
        y = canvas.paragraph(words.shrink((2, 0, rows, 0)), about.strip())
        canvas.paragraph(words._replace(y=y, height=rows), code, "cyan")

    def _read_preview(self, listing: Listing) -> tuple[AnySeatView | None, str | None, str]:
        """Return the player's view of a save, its deal code, and any words on a stand-in."""
        with suppress(CardJungleError):
            record = self.host.store.read(listing.path)
            setup = record.match.setup
            seat_view = seat_view_of(record.match, setup.human or 0, conceal=setup.is_among_friends)
            return seat_view, shown_code(record), " ".join(listings.stand_in_news(record).values())
        return None, None, ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off rename and delete unless a save is selected, and rename if it is unreadable."""
        if action in ("rename", "delete"):
            listing = self._selected()
            return listing is not None and (action == "delete" or listing.summary is not None)
        return super().check_action(action, parameters)

    def action_rename(self) -> None:
        if listing := self._selected():
            self._ask_name(listing)

    def action_delete(self) -> None:
        if listing := self._selected():
            self._ask_to_delete(listing)

    def _selected(self) -> Listing | None:
        """Return the saved game under the cursor, or None if the cursor is not on one."""
        entries, cursor = self._rows.entries, self.menu.cursor
        entry = entries[cursor] if cursor < len(entries) else None
        return entry if isinstance(entry, Listing) else None

    def _reload(self) -> None:
        """Read the lists of unfinished, named and finished games from disk again."""
        store = self.host.store
        entries: list[str | Listing] = []
        groups = {
            "In progress": store.unfinished,
            "Named": store.named,
            "Finished": store.finished,
        }
        for heading, read in groups.items():
            if group := read():
                entries += ["", heading, *group] if entries else [heading, *group]
        self._rows = _LazyRows(entries, self._row)

    def _row(self, listing: str | Listing) -> MenuItem:
        """Return the menu's row for a saved game, or a heading if given a string."""
        if isinstance(listing, str):
            return MenuItem(listing)
        show_options = partial(self._show_options, listing)
        if (summary := listing.summary) is None:
            return MenuItem(printable(listing.path.name), "will not open", choose=show_options)
        title, name = listings.title(summary), printable(summary.name)
        others = f" & {summary.players - 2} more" * (summary.players > 2)
        against = summary.opponent and f" v {truncate(printable(summary.opponent), 14)}{others}"
        if summary.friends:
            against = f": {truncate(', '.join(summary.friends), 26)}"
        level, progress = level_name(summary.level), listings.progress(summary)
        if summary.score in (0, 1):  # Otherwise it would read as the result of the bot beside it.
            progress = f"you {progress}"
        details = f"{listings.date(summary)[:6]}  {level:<7}  {progress}"
        name = name or (mode_of(summary).label if listing.path.stem == summary.id else "Copy")
        label = f"{name} · " * bool(name) + title + against
        return MenuItem(label, details, choose=show_options)

    def _show_options(self, listing: Listing) -> None:
        """Open a dialog of the things that the player can do with this saved game."""
        host, path, summary = self.host, listing.path, listing.summary
        delete = MenuItem("Delete", choose=partial(self._ask_to_delete, listing))
        if summary is None:
            host.push_screen(damaged_game_dialog(host, path, listing.problem or "", delete))
            return
        review = MenuItem("Review", choose=partial(self._show_record, ToReview, listing))
        replay = MenuItem("Replay", choose=partial(self._show_record, ToReplay, listing))
        options = [
            review
            if summary.finished
            else MenuItem("Load", choose=partial(host.go, ToSavedGame(path))),
            *[replay] * (summary.finished or not mode_of(summary).is_sealed),
            MenuItem("Rename", choose=partial(self._ask_name, listing)),
            delete,
        ]
        host.push_screen(Dialog(listings.headline(listing), printable(summary.name), options))

    def _show_record(self, page: type[ToReview | ToReplay], listing: Listing) -> None:
        """Read a saved game, and open it in the coach's review or the replay viewer."""
        self._try_then_reload(lambda: self.host.go(page(self.host.store.read(listing.path))))

    def _ask_name(self, listing: Listing) -> None:
        """Ask for a new name for the saved game, and rename it."""

        def rename(name: str) -> None:
            self._try_then_reload(lambda: self.host.store.rename(listing.path, name))

        name = listing.summary.name if listing.summary else ""
        self.app.push_screen(TextPrompt("A name for this game", name, rename))

    def _ask_to_delete(self, listing: Listing) -> None:
        """Say what deleting the save would cost, and delete it if the player agrees."""
        store, summary = self.host.store, listing.summary
        text = f"{listings.headline(listing)}. The save will be gone for good."
        if loss := stake_in(store, listing):
            text += f" It {mode_of(loss).cost_of_abandoning}."
        elif summary and summary.finished and mode_of(summary).is_studied:
            text += " Its result and its practice positions stay."
        delete = partial(self._try_then_reload, partial(delete_save, store, listing))
        self.app.push_screen(confirm("Delete this game?", text, "Delete it", delete, "Keep it"))

    def _try_then_reload(self, operation: Callable[[], object]) -> None:
        """Run an operation on a stored game, show any error as a warning, and reload the list."""
        try:
            operation()
        except CardJungleError as error:
            self.host.warn(str(error))
        self._reload()
        self.update()
