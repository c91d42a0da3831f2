"""The page on which the player builds their half of the map, and then starts the game."""

from collections.abc import Callable
from functools import partial
from random import Random

from textual.app import ComposeResult
from textual.containers import Horizontal

from ai.games.manifest_jungle.bots.heuristics.map_building import build_half, choose_builder
from ai.games.manifest_jungle.bots.stock import fit_half
from engine.chance import SeededChance
from engine.errors import CardJungleError
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import SIDE, space_at
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import Half, MapCheck
from engine.setup import Setup
from engine.text import shorten
from tui.game_ui import GameUI
from tui.games.manifest_jungle.input.cursor import shifted
from tui.games.manifest_jungle.input.keys import CURSOR_KEYS
from tui.games.manifest_jungle.map_builder.presets import (
    READY_MADE,
    MapPreset,
    kept_preset,
    presets,
)
from tui.games.manifest_jungle.map_builder.race import race_on
from tui.games.manifest_jungle.map_builder.zones import (
    NUMBERED,
    BuilderModel,
    MapEditor,
    PresetList,
)
from tui.games.manifest_jungle.settings import keep_half, kept_halves, remember_deal
from tui.screens.dialogs import TextPrompt, confirm
from tui.screens.page import Page
from tui.screens.rules import RulesPage
from tui.terminal.layouts import AZERTY_DIGITS
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph, Title
from tui.widgets.zone import Zone


class MapBuilderPage(Page):
    """Lets the player pick or edit their half of the map, and has the opponent build the other."""

    DEFAULT_CSS = """
    MapBuilderPage #editor { height: 1fr; }
    MapBuilderPage MapEditor { width: 1fr; height: 100%; }
    MapBuilderPage PresetList { width: 20; height: 100%; }
    MapBuilderPage #race { height: 1; }
    MapBuilderPage #check { height: 2; }
    """
    BINDINGS = [
        *CURSOR_KEYS,
        key("enter", "accept", "accept"),
        key("r", "reroll", "reroll"),
        *(
            key(f"{number + 1},{other}", f"preset({number})")
            for number, other in enumerate(AZERTY_DIGITS.split()[:NUMBERED])
        ),
        key("tab", "step(1)", "next"),
        key("shift+tab", "step(-1)"),
        key("space", "flip", "edit"),
        key("c", "clear", "clear"),
        key("s", "keep", "keep"),
        key("x,delete", "delete", "delete"),
        key("question_mark", "rules", "rules"),
    ]

    def __init__(
        self,
        ui: GameUI,
        setup: Setup,
        seed: int,
        then: Callable[[Setup], object],
        is_rated: bool,
        is_second: bool = False,
    ) -> None:
        """Open the builder. `then` is called with the setup once it has both halves of the map.

        Any halves that are already in `setup` come from the previous game, and are dropped,
        unless this page `is_second`: it follows the one on which a friend built the first half.
        """
        super().__init__()
        self._ui, self._is_rated = ui, is_rated
        self._seed, self._then = seed, then
        self._rng = Random(f"{seed}/table")
        self._setup = setup if is_second else choose_builder(maps.without_maps(setup), self._rng)
        first = maps.builder_of(self._setup) or 0
        self._seat = setup.human or 0
        if setup.is_among_friends:
            self._seat = 1 - first if is_second else first
        elif first != self._seat:
            self._setup = build_half(self._setup, 1 - self._seat, self._rng)
        self._other = maps.half_of(self._setup, 1 - self._seat)
        self._needed = maps.spaces_needed(setup, self._seat)
        self._diagonal_sides = [
            side
            for side, seat in enumerate((self._seat, 1 - self._seat))
            if any(card.traits.diagonal for card in read_deck(setup.decks[seat])[1])
        ]
        self._cursor = space_at(SIDE // 2, SIDE // 2)
        self._adding = True
        self._ready_made = READY_MADE[0]
        """The ready-made preset that was chosen last, from which a reroll makes a new half."""
        self._preset: MapPreset | None = None
        last = [each for each in self._presets if each.half and not each.is_kept]
        self._load(last[0] if last and not setup.is_among_friends else self._ready_made)
        if self._check_half().faults:
            self._load(self._ready_made)

    @property
    def _presets(self) -> list[MapPreset]:
        """The map halves on offer: ready-made shapes, the last one played, and saved ones."""
        return presets(self.host.settings)

    def compose(self) -> ComposeResult:
        kind = "Rated game  ›  " * self._is_rated
        name = self._setup.names[self._seat]
        build = f"{name}, build" if self._setup.is_among_friends else "Build"
        yield Title(f"{GAME.title}  ›  {kind}{build} your half of the map")
        yield Horizontal(MapEditor(), PresetList(), id="editor")
        yield Paragraph(id="race")
        yield Paragraph(id="check")
        yield Paragraph(id="message")
        yield KeyBar(tag="Rated" * self._is_rated)

    def on_mount(self) -> None:
        """Draw the page for the first time, with the map half that the player starts from."""
        self._update()

    def on_map_editor_painted(self, message: MapEditor.Painted) -> None:
        """Add or remove a space of the map that the mouse has pressed or been dragged over.

        A drag adds spaces if it began on an empty square, and otherwise removes them.
        """
        self._cursor = message.space
        if message.begins:
            self._adding = message.space not in self.half
        self._edit(self.half | {message.space} if self._adding else self.half - {message.space})

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Load the ready-made or saved map layout that the player clicked in the list."""
        if isinstance(message.target, MapPreset):
            self._choose(message.target)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the delete key unless the selected map half is one that the player saved."""
        if action == "delete":
            return self._preset is not None and self._preset.is_kept
        return super().check_action(action, parameters)

    def action_cursor(self, across: int, down: int) -> None:
        """Move the cursor by that many spaces right and down, within the player's half."""
        self._cursor = shifted(self._cursor, -across if self._seat else across, down, SIDE)
        self._update()

    def action_flip(self) -> None:
        """Add the space under the cursor to the player's half of the map, or remove it."""
        self._edit(self.half ^ {self._cursor})

    def action_clear(self) -> None:
        """Remove every space from the player's half of the map."""
        self._edit(frozenset())

    def action_preset(self, number: int) -> None:
        """Replace the player's half of the map with the preset at that index in the list."""
        if number < len(self._presets):
            self._choose(self._presets[number])

    def action_step(self, step: int) -> None:
        """Choose the next preset in the list, or the previous one if `step` is -1."""
        listed = self._presets
        now = listed.index(self._preset if self._preset in listed else self._ready_made)
        self._choose(listed[(now + step) % len(listed)])

    def action_reroll(self) -> None:
        """Generate a new random half of the map in the ready-made style that was chosen last.

        If a saved half that is not legal is selected, repair that half instead.
        """
        if self._preset and self._preset.half and self._check_half().faults:
            self._edit(fit_half([self.half], self._needed, self._rng, self._other))
        else:
            self._choose(self._ready_made)

    def action_keep(self) -> None:
        """Ask for a name, and save the player's half of the map under it for later games."""
        if self.half:
            self.app.push_screen(TextPrompt("Keep this half as", "", self._keep_unless_taken))
        else:
            self._update(InkedText("There is nothing to keep yet.", "warn bold"))

    def action_delete(self) -> None:
        """Ask for confirmation, and then delete the selected saved half of the map."""
        if self._preset is not None:
            title, delete = f"Delete '{shorten(self._preset.name)}'?", self._preset.name
            text = "It stays on the table until you choose another."
            self.app.push_screen(
                confirm(title, text, "Delete it", partial(self._store, delete, None), "Keep it")
            )

    def action_rules(self) -> None:
        """Open the page of the game's rules."""
        self.app.push_screen(RulesPage(self._ui, self._setup))

    def action_accept(self) -> None:
        """Start the game with the player's half of the map, or say why that half is not legal."""
        if not self.is_active:
            return
        if self._check_half().faults:
            self._update(
                InkedText("This half cannot be played yet. r makes one that can.", "bad bold")
            )
            return
        setup = maps.with_half(self._setup, self._seat, self.half)
        if setup.is_among_friends and self._other is None:
            second = MapBuilderPage(self._ui, setup, self._seed, self._then, False, is_second=True)
            self.host.interrupt(second)
            return
        try:
            setup = build_half(setup, 1 - self._seat, self._rng)
            GAME.start(setup, SeededChance(self._seed))  # This raises if the map cannot be played.
        except CardJungleError as error:
            self._update(InkedText(str(error), "bad bold"))
            return
        own_half = None if setup.is_among_friends else self.half
        self.host.change_settings(partial(remember_deal, own_half, self._seed))
        self._then(setup)

    def _check_half(self) -> MapCheck:
        """Check the player's half of the map against the rules, and return any faults found."""
        return maps.check_half(self.half, self._needed, self._other)

    def _keep_unless_taken(self, name: str) -> None:
        """Save the player's half of the map under the name, asking before it replaces another."""
        keep = partial(self._store, name, self.half)
        if kept_halves(self.host.settings).get(name, self.half) == self.half:
            keep()
        else:
            title, text = f"Replace '{shorten(name)}'?", "You have another half of that name."
            self.app.push_screen(confirm(title, text, "Replace it", keep, "Cancel"))

    def _store(self, name: str, half: Half | None) -> None:
        """Save a half of the map under the name, or delete that name if `half` is None."""
        self.host.change_settings(partial(keep_half, name, half))
        self._preset = kept_preset(name, half) if half else None
        self._update(InkedText(f"{'Kept' if half else 'Deleted'} '{shorten(name)}'.", "good"))

    def _choose(self, preset: MapPreset) -> None:
        """Replace the player's half of the map with one from the preset, and redraw the page."""
        self._load(preset)
        self._update()

    def _load(self, preset: MapPreset) -> None:
        """Replace the player's half of the map with one from the preset, without redrawing."""
        self._preset, self._ready_made = preset, preset if preset.kind else self._ready_made
        self.half: Half = preset.make(self._needed, self._rng, self._other)

    def _edit(self, half: Half) -> None:
        """Replace the player's half of the map with an edited one, and redraw the page."""
        self.half, self._preset = half, None
        self._update()

    def _update(self, notice: InkedText | None = None) -> None:
        """Redraw the map, the presets and any faults, with `notice` in place of the usual tips."""
        check, race = self._check_half(), race_on(self.half, self._other)
        model = BuilderModel(
            self.half, self._other, self._cursor, self._preset, self._presets, race, self._seat
        )
        self.query_one(MapEditor).show(model)
        self.query_one(PresetList).show(model)
        self.refresh_bindings()
        self.query_one("#race", Paragraph).show(
            InkedText(race.told(self._seat) if race else "", "bold")
        )
        verdict = " ".join(check.faults) or "Ready: press Enter."
        ink = "warn bold" if check.faults else "good bold"
        # Faults need both of the paragraph's lines.
        shortcuts = race.shortcuts(self._diagonal_sides) if race and not check.faults else ""
        text = f"{shortcuts} {check}. {verdict}".lstrip()
        self.query_one("#check", Paragraph).show(InkedText(text, ink))
        advice = (
            "Their portal will stand on your half, so make it hard to cross, and easy to leave. "
            "Arrows and Space edit it, and so does a drag of the mouse."
        )
        self.query_one("#message", Paragraph).show(notice or InkedText(advice, "muted"))
