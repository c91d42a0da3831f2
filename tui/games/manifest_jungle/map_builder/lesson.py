"""The tutorial's first page, on which the player edits a half and sees the race change."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import NAMES, SIDE
from engine.games.manifest_jungle.game import GAME
from engine.setup import Setup
from tui.games.manifest_jungle.input.cursor import shifted
from tui.games.manifest_jungle.input.keys import CURSOR_KEYS
from tui.games.manifest_jungle.map_builder.race import race_on
from tui.games.manifest_jungle.map_builder.zones import BuilderModel, MapEditor
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph, Title


class LessonStep(NamedTuple):
    """A space that the player is to add or remove, and the words that ask for it."""

    space: str
    instruction: str


class BuildingLesson(Page):
    """Leads the player through the edits that make their half of the tutorial's map."""

    DEFAULT_CSS = """
    BuildingLesson MapEditor { height: 1fr; }
    BuildingLesson #race { height: 1; }
    """
    BINDINGS = [
        *CURSOR_KEYS,
        key("space", "flip", "edit"),
        key("enter", "flip"),
        key("enter", "accept", "accept"),
        key("escape", "back", "skip"),
    ]

    def __init__(self, setup: Setup, steps: Sequence[LessonStep], last_words: str) -> None:
        """Start from the half that `steps` turn into the player's half in `setup`."""
        super().__init__()
        self._steps, self._last_words = list(steps), last_words
        self._other, self._needed = maps.half_of(setup, 1), maps.spaces_needed(setup, 0)
        edited = {NAMES.index(step.space) for step in steps}
        self.half = (maps.half_of(setup, 0) or frozenset()) ^ edited
        self._cursor = NAMES.index(steps[0].space)

    def compose(self) -> ComposeResult:
        yield Title(f"{GAME.title}  ›  Tutorial: build your half of the map")
        yield MapEditor()
        yield Paragraph(id="race")
        yield Paragraph(id="message")
        yield KeyBar()

    def on_mount(self) -> None:
        self._update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"flip": bool(self._steps), "accept": not self._steps}.get(action, True)

    def on_map_editor_painted(self, message: MapEditor.Painted) -> None:
        if message.begins and self._steps:
            self._cursor = message.space
            self.action_flip()

    def action_cursor(self, across: int, down: int) -> None:
        self._cursor = shifted(self._cursor, across, down, SIDE)
        self._update()

    def action_flip(self) -> None:
        """Add or remove the space under the cursor, if it is the one that the lesson asks for."""
        is_wrong = NAMES[self._cursor] != self._steps[0].space
        if not is_wrong:
            self.half ^= {NAMES.index(self._steps.pop(0).space)}
        if self._steps:
            self._cursor = NAMES.index(self._steps[0].space)
        self._update("Not yet. " * is_wrong)

    def action_accept(self) -> None:
        self.action_back()

    def _update(self, refusal: str = "") -> None:
        race = race_on(self.half, self._other)
        model = BuilderModel(self.half, self._other, self._cursor, None, (), race, seat=0)
        self.query_one(MapEditor).show(model)
        figures = f"{len(self.half)}/{self._needed} spaces. {race.told(0) if race else ''}"
        self.query_one("#race", Paragraph).show(InkedText(figures, "bold"))
        words = self._steps[0].instruction if self._steps else self._last_words
        message = InkedText(refusal + words, "warn" if refusal else "accent")
        self.query_one("#message", Paragraph).show(message)
        self.refresh_bindings()
