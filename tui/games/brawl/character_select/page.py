"""The page on which the player chooses one seat's character."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from engine.games.brawl.deck import read_deck
from engine.setup import Deck, Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.seats import SEAT_INKS
from tui.games.brawl.character_select.grid import Entry, FaceGrid, GridModel
from tui.games.brawl.character_select.profile import Profile, profile_of
from tui.games.brawl.fighters import STRANGER, appearance_of
from tui.games.brawl.setup_picture import draw_match_up, random_choice_text, score_text
from tui.play.table_choices import TableChoices
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture, Title
from tui.widgets.zone import Zone

_STAGE_ROWS, _LEAST_STAGE_WIDTH = 10, 56
_ANY_OTHER = Entry("Any other", STRANGER, Profile("Drawn by lot", "", ""), "")


def _entry(deck: Deck | None) -> Entry:
    if deck is None:
        return _ANY_OTHER
    character = read_deck(deck.data)
    return Entry(
        printable(deck.name), appearance_of(character), profile_of(character), printable(deck.about)
    )


class CharacterSelectPage(Page):
    """Shows every character's face in a grid, with all about the one under the cursor below."""

    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall"), (56, "-towering")]
    DEFAULT_CSS = """
    CharacterSelectPage FaceGrid { height: 1fr; }
    CharacterSelectPage #details { height: 4; }
    CharacterSelectPage.-tall #details { height: 10; }
    CharacterSelectPage.-towering #details { height: 15; }
    """
    BINDINGS = [
        key("left,h,shift+tab", "move(-1, 0)"),
        key("right,l,tab", "move(1, 0)", "move", "←→↑↓"),
        key("up,k", "move(0, -1)"),
        key("down,j", "move(0, 1)"),
        key("enter,space", "choose", "choose"),
    ]

    def __init__(
        self,
        choices: TableChoices,
        seat: Seat,
        decks: Sequence[Deck | None],
        then: Callable[[Deck | None], object],
    ) -> None:
        """Offer the `decks` for the seat, and call `then` with the one chosen. None is "any"."""
        super().__init__()
        self._seat, self._decks, self._then = seat, decks, then
        self._whose = "Their" if seat else "Your"
        if choices.friends:
            names = choices.with_random_decks(0).player_names(self.host.settings.name)
            self._whose = f"{names[seat]}'s"
        self._other = choices.decks.get(1 - seat)
        self._entries = tuple(map(_entry, decks))
        chosen = choices.decks.get(seat)
        self._cursor = decks.index(chosen) if chosen in decks else 0
        self._grid, self._details = FaceGrid(), Picture(id="details")

    def compose(self) -> ComposeResult:
        yield Title(f"Brawl  ›  {self._whose} character")
        yield self._grid
        yield self._details
        yield KeyBar()

    def on_mount(self) -> None:
        self._move_cursor_to(self._cursor)

    def action_move(self, across: int, down: int) -> None:
        """Move the cursor. It wraps round from side to side, and stops at the top and the foot."""
        count, columns = len(self._decks), self._grid.columns
        if across:
            self._move_cursor_to((self._cursor + across) % count)
        elif 0 <= self._cursor // columns + down <= (count - 1) // columns:
            self._move_cursor_to(min(count - 1, self._cursor + down * columns))

    def action_choose(self) -> None:
        """Take the character under the cursor, and go back to the table's set-up."""
        if self.is_active:
            self._then(self._decks[self._cursor])
            self.action_back()

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.target, int):
            self._move_cursor_to(message.target)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if isinstance(message.target, int):
            self._move_cursor_to(message.target)
            self.action_choose()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_move(0, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_move(0, -1)

    def _move_cursor_to(self, index: int) -> None:
        self._cursor = index
        self._grid.show(GridModel(self._entries, index, SEAT_INKS[self._seat]))
        self._details.show(partial(self._draw_details, index))

    def _draw_details(self, index: int, canvas: Canvas) -> None:
        """Write all about one character, beside a picture of the match-up if there is room."""
        deck, entry, area = self._decks[index], self._entries[index], canvas.area
        canvas.paint_over(area, "surface")
        if canvas.pictures and area.height >= _STAGE_ROWS and area.width >= 90:
            stage, area = area.split_vertical(max(_LEAST_STAGE_WIDTH, area.width * 11 // 20))
            draw_match_up(
                canvas, stage, *((self._other, deck) if self._seat else (deck, self._other))
            )
            canvas.paint_over(area, "surface")
        gap = int(area.height >= _STAGE_ROWS)
        area = area.shrink((gap, 1, 0, 1 + gap))
        name = entry.name, f"{SEAT_INKS[self._seat]} bold"
        if deck is None:
            canvas.spans(area.x, area.y, [name])
            canvas.paragraph(area.shrink((1, 0, 0, 0)), random_choice_text(self._other, True))
            return
        style, special, effect = entry.profile
        canvas.spans(area.x, area.y, [name, (f"  {style}", "accent")], area.width)
        y = area.y + 1
        score = score_text(deck, self._other)
        for text, ink in (
            (entry.about, "italic"),
            (f"{special}: {effect}", "pink"),
            (score, "muted"),
        ):
            y = canvas.paragraph(Region(area.x, y, area.width, area.bottom - y), text, ink) + gap
