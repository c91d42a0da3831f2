"""Where Manifest Jungle's zones lie."""

from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from tui.drawing.cells import wrap
from tui.games.manifest_jungle.board import Board
from tui.games.manifest_jungle.fights import Dice, last_throw
from tui.games.manifest_jungle.gallery import CardsPage, pile_shelf, piles_page
from tui.games.manifest_jungle.inspector import INSPECT, Inspector, cards_inspected
from tui.games.manifest_jungle.panels import (
    PILES,
    Banner,
    Discards,
    Hand,
    PhaseBar,
    Reserve,
    TheirHand,
    their_hand_text,
)
from tui.games.manifest_jungle.pointing import Focus, ManifestSight
from tui.games.manifest_jungle.scene import InHand, OnSpace, Scene, hand_of
from tui.widgets.log import Log
from tui.widgets.tableau import Tableau, beside
from tui.widgets.zone import Zone


class ManifestJungleTableau(Tableau[Move, View]):
    DEFAULT_CSS = beside(__file__, "tableau.tcss")

    def __init__(self) -> None:
        super().__init__()
        self._resting = Focus()
        self.scene: Scene | None = None
        self.scene_for: Callable[[ManifestSight], Scene] = Scene
        """The game screen puts in its own, to add the cursor and the destinations."""

    def compose(self) -> ComposeResult:
        yield Horizontal(PhaseBar(), Banner(), id="top")
        with Container(id="table"):
            yield Board()
            yield Vertical(
                Reserve(), Discards(), TheirHand(), Inspector(), Dice(), Log(), id="side"
            )
            yield Hand()
        yield Log(id="short-log")

    def show(self, sight: ManifestSight) -> None:
        self.stage(self.scene_for(sight))

    def stage(self, scene: Scene) -> None:
        is_news = self.scene is None or self.scene.sight is not scene.sight
        self.scene, self._resting = scene, scene.focus
        for zone in self.query(Zone):
            if isinstance(zone, Log):
                if is_news:
                    zone.show(scene.sight)
            elif is_news or isinstance(zone, Board | Hand | Inspector):
                zone.show(scene)
        if is_news:
            self._make_room()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._make_room)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        """Pointing inspects, in a replay too. The cursor goes back when the pointer leaves."""
        if not (scene := self.scene):
            return
        meaning, hand = message.meaning, hand_of(scene.sight.view)
        resting = focus = self._resting
        if isinstance(meaning, OnSpace):
            focus = Focus(meaning.space, resting.draft)
        elif isinstance(meaning, InHand) and meaning.place < len(hand):
            focus = replace(resting, reading=hand[meaning.place])
        self.stage(replace(scene, focus=focus))
        self._resting = resting

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if message.meaning == PILES:
            self.open_piles()
        elif message.meaning == INSPECT:
            self.open_inspected()

    def open_piles(self) -> None:
        if self.scene and self.screen.is_active:
            self.app.push_screen(piles_page(self.scene.sight))

    def open_inspected(self) -> None:
        if self.scene and self.screen.is_active and (kinds := cards_inspected(self.scene)):
            shelf = pile_shelf("In full", self.scene.sight.view, kinds)
            self.app.push_screen(CardsPage("Cards", [shelf]))

    def _make_room(self) -> None:
        if not self.scene:
            return
        text, roomy = their_hand_text(self.scene.sight), self.has_class("-tall")
        for dice in self.query(Dice):
            dice.display = last_throw(self.scene.sight) is not None
        for zone in self.query(TheirHand):
            lines = wrap(text, max(20, zone.size.width - 1), 6 if roomy else 3) if text else []
            zone.styles.height = len(lines)
