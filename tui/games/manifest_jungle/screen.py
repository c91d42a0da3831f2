"""Playing Manifest Jungle."""

import time
from dataclasses import replace
from functools import partial
from typing import cast

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, SIDE, Space, space_at
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import unit_name
from engine.setup import Seat
from engine.text import shorten
from tui.games.manifest_jungle import keys, pacing, pointing
from tui.games.manifest_jungle.adjutant import Adjutant
from tui.games.manifest_jungle.grid import shifted
from tui.games.manifest_jungle.marching import ONWARD, PHASE, March, step_towards
from tui.games.manifest_jungle.panels import LATER
from tui.games.manifest_jungle.pointing import Focus, Intent, ManifestSight
from tui.games.manifest_jungle.preferences import asks_to_draw
from tui.games.manifest_jungle.prompts import prompt_for
from tui.games.manifest_jungle.scene import InHand, OnSpace, Scene, hand_of
from tui.games.manifest_jungle.tableau import ManifestJungleTableau
from tui.screens.dialogs import Dialog, confirm
from tui.screens.game import GameScreen
from tui.session import Session
from tui.widgets.menu import Item
from tui.widgets.zone import Zone

_FAST_FORWARD = 0.25
"""The share of the usual pauses that is left."""


class ManifestJungleScreen(GameScreen[Move, View]):
    BINDINGS = [*keys.KEYS]

    def __init__(self, session: Session[Move, View]) -> None:
        super().__init__(session)
        self.adjutant = Adjutant(session)
        self._table = cast(ManifestJungleTableau, self.tableau)
        self._table.scene_for = self._scene_for
        self._allowance = pacing.Allowance()
        self._revision = -1
        self._skipping = False
        self._marched_off_with: Move | None = None
        """The first move of a march, which comes to `play` again once it has been vetted."""

    @property
    def scene(self) -> Scene:
        return self._table.scene or Scene(self.sight)

    def prompt(self) -> str:
        if self._is_fast_forwarding():
            return "On the march, until there is something to decide. Escape stops."
        if self.sight.moves and not self._is_deciding():
            return ""
        own_turn = self.sight.moves and not self.sight.view.clash
        halted = self.adjutant.halted if own_turn else ""
        return f"{halted} {prompt_for(self.scene)}".strip()

    def automatic_move(self) -> Move | None:
        return self.adjutant.move(self.sight, asks_to_draw(self.app.settings))

    def delay(self, seat: Seat, move: Move) -> float:
        self._allowance.answered(time.monotonic())
        share = 0 if self._skipping else _FAST_FORWARD if self._is_fast_forwarding() else 1
        pause = pacing.pause(self.sight, seat == self.sight.seat, move, share * self.beat)
        return max(pause, pacing.least_pause(self.sight, self.sight.players[seat].bot))

    def time_to_think(self, seat: Seat) -> float:
        return self._allowance.ask(self.sight, self.sight.players[seat].bot, time.monotonic())

    def menu_items(self) -> list[Item]:
        offer = [Item("Offer a tie", choose=self.action_offer_tie)]
        piles = [Item("See the discards", choose=self.action_piles)]
        card = [Item("Inspect the card pointed at", choose=self.action_inspect)]
        return (
            card * bool(keys.applies("inspect", self.scene))
            + piles
            + offer * (moves.OFFER in self.sight.moves)
        )

    def play(self, move: Move, vetted: bool = False) -> None:
        if not (vetted and move == self._marched_off_with):
            self.adjutant.stand_down()
        super().play(move, vetted)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "confirm":
            meant = self._intent()
            return meant is not None and (meant.label,) == parameters
        if action == "skip":
            return not (self.sight.outcome or self._is_deciding())
        if action == "stop":
            return self._is_fast_forwarding()
        if action in ("march", "next_phase", "go_home", "step") and not self._is_deciding():
            return False
        verdict = keys.applies(action, self.scene)
        return super().check_action(action, parameters) if verdict is None else verdict

    def in_key_bar(self, action: str) -> bool:
        return keys.worth_showing(action, self.scene, self._table.has_class("-wide"))

    # Pointing

    def on_zone_hovered(self) -> None:
        self.update_message()

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if isinstance(message.meaning, InHand):
            self.action_card(message.meaning.place)
        elif isinstance(message.meaning, OnSpace):
            self._click(message.meaning.space)
        elif message.meaning == LATER and self.check_action("next_phase", ()):
            self.action_next_phase()

    def _click(self, space: Space) -> None:
        was_pointed_at = self.scene.focus.cursor == space
        self._point(Focus(space, self.scene.focus.draft))
        draft, meant = self.scene.focus.draft, self._intent()
        if (
            not (draft and meant)
            or meant.move in (moves.NEXT, draft)
            or meant.label == pointing.GO_HOME
        ):
            return
        if meant.label == "merge" and draft.verb == moves.MOVE:
            select = partial(self._take_up, Move(moves.MOVE, unit=space))
            merge = partial(self._do, meant)
            options = [Item("Select that unit", choose=select), Item("Merge", choose=merge)]
            self.app.push_screen(Dialog("Merge the two?", "They never part again.", options))
        elif was_pointed_at or meant.label != "attack":  # The odds come before the combat.
            self._do(meant)

    def action_cursor(self, across: int, down: int) -> None:
        focus = self.scene.focus
        start = space_at(SIDE - 1, SIDE // 2) if focus.cursor == NOWHERE else focus.cursor
        self._point(Focus(shifted(start, across, down), focus.draft))

    def action_tab(self, step: int) -> None:
        self._point(pointing.tabbed(self.sight, self.scene.focus, step))

    def action_card(self, place: int) -> None:
        view, focus = self.sight.view, self.scene.focus
        if place >= len(hand_of(view)):
            self.say(f"No card in your hand has the number {(place + 1) % 10}.", "bad bold")
            return
        kind = hand_of(view)[place]
        draft = Move(moves.PLAY if view.cards[kind].when else moves.PLACE, kind)
        if draft == focus.draft and draft in self.sight.moves:
            self.play(draft)
        elif pointing.completions(self.sight, draft):
            self._take_up(draft)
        else:
            self._point(replace(focus, reading=kind))
            if self._is_deciding():
                self.say(self.match.refusal(view.seat, draft) or "", "warn")

    def action_ability(self) -> None:
        focus = self.scene.focus
        ring = [*pointing.abilities(self.sight, focus.unit), Move(moves.MOVE, unit=focus.unit)]
        self._take_up(ring[(ring.index(focus.draft) + 1) % len(ring) if focus.draft in ring else 0])

    def action_back(self) -> None:
        self._point(pointing.first_focus(self.sight, self.adjutant.orders))

    def action_inspect(self) -> None:
        self._table.open_inspected()

    def action_piles(self) -> None:
        self._table.open_piles()

    # Moving

    def action_confirm(self, label: str) -> None:
        if meant := self._intent():
            self._do(meant)

    def action_step(self, across: int, down: int) -> None:
        start = self.scene.focus.unit
        self._do(Intent("move", Move(moves.MOVE, unit=start, to=shifted(start, across, down))))

    def action_go_home(self) -> None:
        self._send(self.scene.focus.unit, self.sight.view.portals[self.sight.seat])

    def action_stay(self) -> None:
        self.adjutant.send(
            self.sight.view.units[self.sight.seat][self.scene.focus.unit].id, NOWHERE
        )
        self.action_back()

    def action_next_phase(self) -> None:
        self.action_march(PHASE)

    def action_march(self, extent: str) -> None:
        if extent == ONWARD and not keys.is_anyone_bound(self.scene):
            self.say("Nobody has a destination. Choose a far space for a unit, or press g.", "warn")
            return
        march = March(extent, self.sight.view, len(self.sight.events))
        first = march.next_move(self.sight, self.adjutant.orders)
        if (scripted := self._scripted()) and scripted.verb == moves.MOVE and extent != PHASE:
            first = scripted  # The lesson goes on even if the destination was never given.
        self.adjutant.stand_down()
        self.adjutant.march = None if self.lesson else march
        self._marched_off_with = first
        super().play(first)

    def action_stop(self) -> None:
        self.adjutant.stand_down()
        self._revision = -1
        self.update()

    def action_skip(self) -> None:
        self._skipping = True

    def action_offer_tie(self) -> None:
        offer = partial(self.play, moves.OFFER, vetted=True)
        text = "If your opponent accepts, the game ends level."
        self.app.push_screen(confirm("Offer a tie?", text, "Offer it", offer, "Play on"))

    def action_accept_tie(self) -> None:
        self.play(moves.ACCEPT)

    def _do(self, meant: Intent) -> None:
        move = meant.move
        if move == moves.NEXT:
            self.action_next_phase()
        elif meant.label in (pointing.MARCH, pointing.GO_HOME):
            self._send(move.unit, move.to)
        elif move in self.sight.moves:
            if move.verb == moves.MOVE:  # A move by hand ends a march.
                self.adjutant.send(self.sight.view.units[self.sight.seat][move.unit].id, NOWHERE)
            self.play(move)
        elif meant.label == pointing.SELECT or _is_unfinished(self.sight, move):
            self._take_up(move)
        else:
            self.play(move)

    def _send(self, space: Space, goal: Space) -> None:
        view = self.sight.view
        unit = view.units[view.seat][space]
        self.adjutant.send(unit.id, goal)
        if step := step_towards(view, self.adjutant.orders, space, goal):
            self.play(step)
        else:
            self.action_back()
            name = shorten(unit_name(view, unit), 32)
            self.say(f"{name} cannot move nearer now, but is bound for {NAMES[goal]}.")

    # The scene

    def _scene_for(self, sight: ManifestSight) -> Scene:
        before = self._table.scene
        focus = before.focus if before else Focus()
        if self._revision != self.match.revision:
            self._revision = self.match.revision
            self.adjutant.follow(sight)
            if self._is_deciding():
                self._skipping = False
                self.adjutant.march = None
                scripted = self._scripted()
                focus = (
                    pointing.focus_for(scripted)
                    if scripted and scripted != moves.ROLL and not sight.view.clash
                    else pointing.first_focus(sight, self.adjutant.orders)
                )
            elif before is None or before.sight.moves or focus.draft:
                focus = Focus()
        return Scene(sight, focus, self.adjutant.orders)

    def _scripted(self) -> Move | None:
        step = self.lesson and self.lesson.step(self.match)
        return self.match.parse(step.move) if step else None

    def _is_deciding(self) -> bool:
        if self.lesson and (step := self.lesson.step(self.match)):
            return bool(step.say)
        return bool(self.sight.moves) and self.automatic_move() is None

    def _is_fast_forwarding(self) -> bool:
        march = self.adjutant.march
        return march is not None and march.extent == ONWARD and not self._is_deciding()

    def _intent(self) -> Intent | None:
        return self.scene.intent if self._is_deciding() else None

    def _take_up(self, draft: Move) -> None:
        self._point(pointing.focus_on(self.sight, draft))

    def _point(self, focus: Focus) -> None:
        self._table.stage(Scene(self.sight, focus, self.adjutant.orders))
        self.say("")


def _is_unfinished(sight: ManifestSight, move: Move) -> bool:
    return move.target != NOWHERE and move.to == NOWHERE and bool(pointing.completions(sight, move))
