"""The list of stored games."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import CardJungleError
from engine.text import count, printable
from saves.store import Listing
from tui import listings
from tui.screens.dialogs import Dialog, Prompt, confirm
from tui.screens.page import MenuPage
from tui.widgets.key_bar import key
from tui.widgets.labels import Words
from tui.widgets.menu import Item


class SavedGames(MenuPage):
    BINDINGS = [
        key("r", "rename", "rename"),
        key("d,delete", "delete", "delete"),
    ]

    def __init__(self) -> None:
        super().__init__("Saved games")
        self._rows: list[Item] = []
        self._listings: dict[int, Listing] = {}
        self._read()

    def items(self) -> Sequence[Item]:
        return self._rows

    def explain(self) -> None:
        super().explain()
        if not self._rows:
            self.help.show(Words("No games yet. Every game saves itself after every move."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("rename", "delete"):
            listing = self._listings.get(self.menu.cursor)
            return listing is not None and (action == "delete" or listing.summary is not None)
        return super().check_action(action, parameters)

    def action_rename(self) -> None:
        self._ask_name(self._listings[self.menu.cursor])

    def action_delete(self) -> None:
        self._ask_to_delete(self._listings[self.menu.cursor])

    def _read(self) -> None:
        store = self.app.store
        self._rows, self._listings = [], {}
        shelves = {
            "In progress": store.unfinished,
            "Named": store.named,
            "Finished": store.finished,
        }
        for heading, read in shelves.items():
            if shelf := read():
                self._rows += [Item(""), Item(heading)] if self._rows else [Item(heading)]
            for listing in shelf:
                self._listings[len(self._rows)] = listing
                self._rows.append(self._row(listing))

    def _row(self, listing: Listing) -> Item:
        offer = partial(self._offer, listing)
        if (summary := listing.summary) is None:
            problem = printable(listing.problem or "")
            return Item(printable(listing.path.name), "will not open", problem, offer)
        title, name = listings.title(summary), printable(summary.name)
        level = printable(summary.level).capitalize()
        details = f"{listings.date(summary)}  {level:<8} {listings.progress(summary)}"
        about = (
            f"{title}, {count(summary.players, 'player')}, {count(summary.moves, 'move')}. {name}"
        )
        return Item(f"{name} · {title}" if name else title, details, about, offer)

    def _offer(self, listing: Listing) -> None:
        app, path, summary = self.app, listing.path, listing.summary
        delete = Item("Delete", choose=partial(self._ask_to_delete, listing))
        if summary is None:
            app.offer_previous_copy(path, listing.problem or "", delete)
            return
        review = Item("Review", choose=partial(self._study, app.review, listing))
        options = [
            review if summary.finished else Item("Load", choose=partial(app.resume, path)),
            Item("Replay", choose=partial(self._study, app.replay, listing)),
            Item("Rename", choose=partial(self._ask_name, listing)),
            delete,
        ]
        app.push_screen(Dialog(listings.headline(listing), printable(summary.name), options))

    def _study(self, show: Callable[..., None], listing: Listing) -> None:
        self._try(lambda: show(self.app.store.read(listing.path)))

    def _ask_name(self, listing: Listing) -> None:
        def rename(name: str) -> None:
            self._try(lambda: self.app.store.rename(listing.path, name))

        name = listing.summary.name if listing.summary else ""
        self.app.push_screen(Prompt("A name for this game", name, rename))

    def _ask_to_delete(self, listing: Listing) -> None:
        text = f"{listings.headline(listing)}. This cannot be undone."
        if listing.summary and listing.summary.finished:
            text += " It leaves your statistics too."
        delete = partial(self._try, lambda: self.app.store.delete(listing.path))
        self.app.push_screen(confirm("Delete this game?", text, "Delete it", delete, "Keep it"))

    def _try(self, deed: Callable[[], object]) -> None:
        try:
            deed()
        except CardJungleError as error:
            self.app.warn(str(error))
        self._read()
        self.update()
