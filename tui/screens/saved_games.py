"""The list of stored games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.errors import CardJungleError
from engine.text import count, printable
from saves.store import Listing
from tui.drawing.cells import elide
from tui.screens import listings
from tui.screens.damaged_game import damaged_game_dialog
from tui.screens.dialogs import Dialog, TextPrompt, confirm
from tui.screens.menu_page import MenuPage
from tui.widgets.bindings import key
from tui.widgets.labels import InkedText
from tui.widgets.menu import MenuItem

_HELP_ROOM = 78, 2  # Columns and lines, in the smallest window.


@dataclass(eq=False)
class _Rows(Sequence[MenuItem]):
    """Headings and games. There may be many thousands, so a row is only made when it is shown."""

    entries: list[str | Listing]
    make_row: Callable[[str | Listing], MenuItem]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.make_row, self.entries[index]))
        return self.make_row(self.entries[index])


class SavedGamesPage(MenuPage):
    BINDINGS = [
        key("r", "rename", "rename"),
        key("d,delete", "delete", "delete"),
    ]

    def __init__(self) -> None:
        super().__init__("Saved games")
        self._reload()

    def items(self) -> Sequence[MenuItem]:
        return self._rows

    def show_help(self) -> None:
        super().show_help()
        if not self._rows:
            self.help.show(InkedText("No games yet. Every game saves itself after every move."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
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
        entries, cursor = self._rows.entries, self.menu.cursor
        entry = entries[cursor] if cursor < len(entries) else None
        return entry if isinstance(entry, Listing) else None

    def _reload(self) -> None:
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
        self._rows = _Rows(entries, self._row)

    def _row(self, listing: str | Listing) -> MenuItem:
        if isinstance(listing, str):
            return MenuItem(listing)
        show_options = partial(self._show_options, listing)
        if (summary := listing.summary) is None:
            problem = elide(printable(listing.problem or ""), *_HELP_ROOM)
            return MenuItem(printable(listing.path.name), "will not open", problem, show_options)
        title, name = listings.title(summary), printable(summary.name)
        level = printable(summary.level).capitalize()
        details = f"{listings.date(summary)}  {level:<8} {listings.progress(summary)}"
        about = (
            f"{title}, {count(summary.players, 'player')}, {count(summary.moves, 'move')}. {name}"
        )
        return MenuItem(f"{name} · {title}" if name else title, details, about, show_options)

    def _show_options(self, listing: Listing) -> None:
        host, path, summary = self.host, listing.path, listing.summary
        delete = MenuItem("Delete", choose=partial(self._ask_to_delete, listing))
        if summary is None:
            host.push_screen(damaged_game_dialog(host, path, listing.problem or "", delete))
            return
        review = MenuItem("Review", choose=partial(self._show_record, host.show_review, listing))
        options = [
            review if summary.finished else MenuItem("Load", choose=partial(host.resume, path)),
            MenuItem("Replay", choose=partial(self._show_record, host.show_replay, listing)),
            MenuItem("Rename", choose=partial(self._ask_name, listing)),
            delete,
        ]
        host.push_screen(Dialog(listings.headline(listing), printable(summary.name), options))

    def _show_record(self, show: Callable[..., None], listing: Listing) -> None:
        self._attempt(lambda: show(self.host.store.read(listing.path)))

    def _ask_name(self, listing: Listing) -> None:
        def rename(name: str) -> None:
            self._attempt(lambda: self.host.store.rename(listing.path, name))

        name = listing.summary.name if listing.summary else ""
        self.app.push_screen(TextPrompt("A name for this game", name, rename))

    def _ask_to_delete(self, listing: Listing) -> None:
        text = f"{listings.headline(listing)}. This cannot be undone."
        if listing.summary and listing.summary.finished:
            text += " It leaves your statistics too."
        delete = partial(self._attempt, lambda: self.host.store.delete(listing.path))
        self.app.push_screen(confirm("Delete this game?", text, "Delete it", delete, "Keep it"))

    def _attempt(self, operation: Callable[[], object]) -> None:
        try:
            operation()
        except CardJungleError as error:
            self.host.warn(str(error))
        self._reload()
        self.update()
