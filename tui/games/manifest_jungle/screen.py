"""The screen on which Manifest Jungle is played."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.events import ROLL
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, SIDE, Space, space_at
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import unit_name
from engine.text import shorten
from tui.game_ui import GameUI
from tui.games.manifest_jungle.input import cursor, keys
from tui.games.manifest_jungle.input.cursor import EnterAction, Selection, shifted
from tui.games.manifest_jungle.input.decided import is_decided
from tui.games.manifest_jungle.input.interruptions import (
    before_marching,
    cost_of_going_on,
    in_move_phase,
    portal_left_empty,
    roll_warning,
)
from tui.games.manifest_jungle.input.marching import THIS_TURN, WATCH
from tui.games.manifest_jungle.input.model import InHand, OnSpace, TableModel
from tui.games.manifest_jungle.input.routes import step_towards
from tui.games.manifest_jungle.input.threats_and_odds import last_chance_step
from tui.games.manifest_jungle.marching_screen import MarchingScreen
from tui.games.manifest_jungle.prompt_room import first_that_fits
from tui.games.manifest_jungle.prompts import (
    curtain_prompt,
    merge_question,
    prompt_for,
)
from tui.games.manifest_jungle.seat_view import SeatView, hand_of
from tui.games.manifest_jungle.zones.grid import within
from tui.games.manifest_jungle.zones.scoreboard import LATER_PHASE
from tui.play.player_seat import PlayerSeat
from tui.screens.dialogs import Dialog, confirm
from tui.screens.game import GameScreen
from tui.terminal.key_gate import WhenHeld
from tui.widgets.menu import MenuItem
from tui.widgets.zone import Zone

_ROOMY_KEY_BAR = 96
"""The fewest columns in which the key bar also lists the keys that are seldom needed."""


class ManifestJungleScreen(MarchingScreen):
    """Manifest Jungle's game screen, which turns the cursor, keys and clicks into moves."""

    BINDINGS = [*keys.KEYS]
    HELD_ACTIONS = {**GameScreen.HELD_ACTIONS, "tab": WhenHeld.REPEATS}
    PUBLIC_ACTIONS = GameScreen.PUBLIC_ACTIONS | {"cursor", "danger", "piles"}

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__(ui, seat)
        self.table.model_for = self._model_for

    def prompt(self) -> str:
        if marching := self._march_prompt():
            return marching
        if self.seat_view.moves and not self._is_deciding():
            return ""
        view, instruction = self.seat_view.view, prompt_for(self.model, with_news=False)
        own_turn = self.seat_view.moves and not view.pending_roll
        alarm = roll_warning(view) if own_turn else ""
        reason = (alarm or self.auto_moves.stop_reason) if own_turn else ""
        if alarm and view.phase == moves.ACTIONS and not self.model.selection.partial_move:
            reason = f"{alarm} {self.auto_moves.stop_reason}".strip()
        is_onward = (enter := self._enter_action()) and enter.label in cursor.ONWARD
        if is_onward and not reason:
            reason = next(before_marching(view, self.auto_moves.orders), "")
        texts = [f"{reason} {prompt_for(self.model)}", f"{reason} {instruction}"]
        if alarm:
            texts.append(f"They roll next turn. {instruction}")
        # The reason can give way to a question, but not if Enter would march past it.
        if not (is_onward and view.phase == moves.MOVEMENT):
            texts.append(instruction)
        return first_that_fits(*texts)

    def is_for_all_to_watch(self, seat_view: SeatView) -> bool:
        """Return whether the move began, continued or ended a fight or a portal roll."""
        is_pending = seat_view.view.pending_roll or self.seat_view.view.pending_roll
        return bool(is_pending) or any(event.kind == ROLL for event in seat_view.new_events)

    @property
    def may_move_unseen(self) -> bool:
        is_in_a_fight = self.seat_view.view.pending_roll is not None
        return is_in_a_fight and self.seat_view.is_concealed and self.is_waiting_for_person

    def curtain_prompt(self) -> str:
        return curtain_prompt(self.seat_view)

    def menu_items(self) -> list[MenuItem]:
        verb = "Hide" if self.table.shows_danger else "Show"
        inspect = MenuItem("Inspect the card pointed at", choose=self.action_inspect)
        offer = MenuItem("Offer a tie", choose=self.action_offer_tie)
        return [
            *([inspect] if keys.applies("inspect", self.model) else []),
            MenuItem("See the discards", choose=self.action_piles),
            MenuItem(f"{verb} where enemies can strike", choose=self.action_danger),
            *([offer] if moves.OFFER in self.seat_view.moves else []),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the keys that do not apply to the current phase and selection.

        Moving units needs the game to be waiting for the player, and skipping ahead needs it not to
        be. Offering a tie and resigning need a whole game. Of Enter's bindings, only the one whose
        label says what Enter would do now is on.
        """
        if not self.mode.is_whole_game and action in ("offer_tie", "resign"):
            return False
        if action == "stop":
            return self._is_fast_forwarding()
        if action == "pass_unseen":
            return self.may_move_unseen
        if self.seat_view.is_concealed and action != "inspect":
            return super().check_action(action, parameters)
        if action == "confirm":
            enter_action = self._enter_action()
            return enter_action is not None and (enter_action.label,) == parameters
        if action == "skip":
            return not (self.seat_view.outcome or self._is_deciding())
        if (
            action in ("end_turn", "play_on", "next_phase", "go_home", "step")
            and not self._is_deciding()
        ):
            return False
        verdict = keys.applies(action, self.model)
        return super().check_action(action, parameters) if verdict is None else verdict

    def in_key_bar(self, action: str) -> bool:
        # A tall terminal has the wide table even if it is too narrow for every key.
        roomy = self.table.has_class("-wide") and self.app.size.width >= _ROOMY_KEY_BAR
        return keys.worth_showing(action, self.model, roomy)

    # The cursor

    def on_zone_hovered(self) -> None:
        """Refresh the message under the table, since the mouse now points at something else."""
        self.update_message()

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Act on a click on a card in the hand, a map space, or the name of a later phase."""
        if isinstance(message.target, InHand):
            self.action_card(message.target.place)
        elif isinstance(message.target, OnSpace):
            self._click(message.target.space)
        elif message.target == LATER_PHASE and self.check_action("next_phase", ()):
            self.action_next_phase()

    def _click(self, space: Space) -> None:
        """Move the cursor to a clicked space, and make the move that this completes, if any."""
        was_pointed_at = self.model.selection.cursor == space
        self._set_selection(Selection(space, self.model.selection.partial_move))
        partial_move, enter_action = self.model.selection.partial_move, self._enter_action()
        if not (partial_move and enter_action) or enter_action.move in (moves.NEXT, partial_move):
            return
        if enter_action.label == "merge" and partial_move.verb == moves.MOVE:
            select = partial(self._select, Move(moves.MOVE, unit=space))
            merge = partial(self._carry_out, enter_action)
            options = [MenuItem("Select that unit", choose=select), MenuItem("Merge", choose=merge)]
            self.app.push_screen(
                Dialog(
                    "Merge the two?",
                    merge_question(self.seat_view.view, enter_action.move),
                    options,
                )
            )
        elif was_pointed_at or enter_action.label != "attack":  # A first click only shows the odds.
            self._carry_out(enter_action)

    def action_cursor(self, across: int, down: int) -> None:
        """Move the map cursor by that many spaces right and down."""
        selection = self.model.selection
        start = space_at(SIDE - 1, SIDE // 2) if selection.cursor == NOWHERE else selection.cursor
        space = within(self.seat_view.view.design, shifted(start, across, down))
        self._set_selection(Selection(space, selection.partial_move))

    def action_tab(self, step: int) -> None:
        """Select the next unit, attack or target, or the previous one if `step` is -1."""
        self._set_selection(cursor.next_selection(self.seat_view, self.model.selection, step))

    def action_card(self, place: int) -> None:
        """Select the card at that index in the hand, or inspect it if it cannot be played.

        A card that needs no target is played when it is chosen a second time.
        """
        view, selection = self.seat_view.view, self.model.selection
        if place >= len(hand_of(view)):
            self.say(f"No card in your hand has the number {(place + 1) % 10}.", "bad bold")
            return
        kind = hand_of(view)[place]
        partial_move = Move(moves.PLAY if view.cards[kind].when else moves.PLACE, kind)
        if partial_move == selection.partial_move and partial_move in self.seat_view.moves:
            self.play(partial_move)
        elif cursor.completions(self.seat_view, partial_move):
            self._select(partial_move)
        else:
            self._set_selection(replace(selection, inspected=kind))
            if self._is_deciding():
                self.say(self.seat.refusal(partial_move) or "", "warn")

    def action_ability(self) -> None:
        """Select the unit's next ability, or its ordinary movement after the last of them."""
        selection = self.model.selection
        options = [
            *cursor.abilities(self.seat_view, selection.unit),
            Move(moves.MOVE, unit=selection.unit),
        ]
        self._select(
            options[
                (options.index(selection.partial_move) + 1) % len(options)
                if selection.partial_move in options
                else 0
            ]
        )

    def action_back(self) -> None:
        """Cancel the player's choice of card or ability, and go back to the default selection."""
        self._set_selection(cursor.first_selection(self.seat_view, self.auto_moves.orders))

    def action_inspect(self) -> None:
        """Open a page that shows the cards under the cursor at full size."""
        self.table.open_inspected()

    def action_danger(self) -> None:
        """Show or hide the marks on the spaces that enemies can attack next turn."""
        self.table.shows_danger = not self.table.shows_danger
        self._set_selection(self.model.selection)
        if self.table.shows_danger:
            self.say(
                "An enemy can strike the spaces marked ✶ next turn, cards aside. z hides them."
            )

    def action_piles(self) -> None:
        """Open the page that shows the discards and the opponent's known cards."""
        self.table.open_piles()

    # Moving

    def action_confirm(self, label: str) -> None:
        """Handle Enter, which confirms the selected move, or else plays on.

        `label` is the key bar's word for that, and only tells Enter's many bindings apart.
        """
        if enter_action := self._enter_action():
            self._carry_out(enter_action)

    def action_step(self, across: int, down: int) -> None:
        """Move the selected unit by one space in that direction."""
        start = self.model.selection.unit
        self._carry_out(
            EnterAction("move", Move(moves.MOVE, unit=start, to=shifted(start, across, down)))
        )

    def action_go_home(self) -> None:
        """Send the selected unit towards the player's goal space, over as many turns as needed."""
        self._start_towards(
            self.model.selection.unit, self.seat_view.view.portals[self.seat_view.seat]
        )

    def action_stay(self) -> None:
        """Tell the selected unit to stay where it is, and select the next unit."""
        self.auto_moves.set_destination(
            self.seat_view.view.units[self.seat_view.seat][self.model.selection.unit].id, NOWHERE
        )
        self.action_back()

    def action_end_turn(self) -> None:
        """March the units and end the turn, asking first if that gives up something grave."""
        view, orders = self.seat_view.view, self.auto_moves.orders
        warning = cost_of_going_on(self.seat_view) or portal_left_empty(view, orders)
        # The march may yet stop for a decision, so the choice does not promise the turn's end.
        self._ask_first("Go on anyway?", warning, "Go on", partial(self.action_march, THIS_TURN))

    def action_play_on(self) -> None:
        """Play on, asking first if that gives up something grave."""
        warning = cost_of_going_on(self.seat_view)
        self._ask_first("Play on?", warning, "Play on", super().action_play_on)

    def _ask_first(self, title: str, warning: str, yes: str, then: Callable[[], None]) -> None:
        """Call `then`, once the player has accepted the warning if there is one."""
        if warning and not self.mode.script:
            self.app.push_screen(confirm(title, warning, yes, then, "Go back"))
        else:
            then()

    def action_offer_tie(self) -> None:
        """Ask for confirmation, and then offer the opponent to end the game as a tie."""
        offer = partial(self.play, moves.OFFER, checked=True)
        text = "If your opponent accepts, the game ends level."
        self.app.push_screen(confirm("Offer a tie?", text, "Offer it", offer, "Play on"))

    def action_pass_unseen(self) -> None:
        """Play no card in the fight, without lifting the curtain, so that nobody need look away."""
        self.seat.submit(moves.PASS)

    def action_accept_tie(self) -> None:
        self.play(moves.ACCEPT)

    def _carry_out(self, enter_action: EnterAction) -> None:
        """Do what Enter means now: make a move, set a unit's destination, or begin a move."""
        move, view = enter_action.move, self.seat_view.view
        if enter_action.label in (*cursor.ONWARD, cursor.SKIP) or (
            move == moves.ROLL and is_decided(view)
        ):
            self.action_play_on()
        elif enter_action.label == cursor.WATCH:
            self.action_march(WATCH)
        elif move == moves.NEXT:
            self.action_next_phase()
        elif move == moves.ROLL and not any(in_move_phase(view, self.auto_moves.orders, True)):
            self.action_play_on()  # A miss would leave nothing else to decide.
        elif enter_action.label == cursor.MARCH:
            self._start_towards(move.unit, move.to)
        elif move in self.seat_view.moves:
            # Moving a unit by hand cancels its destination, unless the move was Enter's own offer.
            if move.verb == moves.MOVE and move != last_chance_step(view):
                self.auto_moves.set_destination(view.units[view.seat][move.unit].id, NOWHERE)
            self.play(move)
        elif move in cursor.offered_moves(self.seat_view):
            self._attack_to_follow = move
            self.play(moves.NEXT)
        elif enter_action.label == cursor.SELECT or _is_unfinished(self.seat_view, move):
            self._select(move)
        else:
            self.play(move)

    def _start_towards(self, space: Space, goal: Space) -> None:
        """Give the unit on `space` a destination, and move it towards that now if it can."""
        view = self.seat_view.view
        unit = view.units[view.seat][space]
        self.auto_moves.set_destination(unit.id, goal)
        if step := step_towards(view, self.auto_moves.orders, space, goal):
            self.play(step)
        else:
            self.action_back()
            name = shorten(unit_name(view, unit), 32)
            self.say(f"{name} cannot move nearer now, but is bound for {NAMES[goal]}.")

    # The table's model

    def _model_for(self, seat_view: SeatView) -> TableModel:
        """Return the table's model for the view, with a new selection if the game has changed."""
        before = self.table.model
        selection = before.selection if before else Selection()
        if self._selected_for != (now := (self.seat.revision, seat_view.is_concealed)):
            self._selected_for = now
            if self._is_deciding():
                self.auto_moves.march = None
                selection = self._first_selection(seat_view)
            elif before is None or before.seat_view.moves or selection.partial_move:
                selection = Selection()
        return self._model_with(selection)

    def _model_with(self, selection: Selection) -> TableModel:
        """Return the table's model. Units' destinations are hidden along with the hand."""
        orders = {} if self.seat_view.is_concealed else self.auto_moves.orders
        return TableModel(self.seat_view, selection, orders)

    def _first_selection(self, seat_view: SeatView) -> Selection:
        """Return the selection for a new decision. In the tutorial it points at the next move."""
        scripted, orders = self.seat.scripted_move, self.auto_moves.orders
        if (
            scripted
            and not (scripted == moves.ROLL or seat_view.view.pending_roll)
            and (scripted.verb != moves.MOVE or orders)  # The first march is Enter's own offer.
        ):
            return cursor.selection_for(scripted)
        return cursor.first_selection(seat_view, orders)

    def _enter_action(self) -> EnterAction | None:
        """Return what Enter would do now, or None if the player has nothing to decide."""
        return self.model.enter_action if self._is_deciding() else None

    def _select(self, partial_move: Move) -> None:
        """Select the unfinished move, and put the cursor on a good space to choose for it."""
        self._set_selection(cursor.select(self.seat_view, partial_move))

    def _set_selection(self, selection: Selection) -> None:
        """Redraw the table with this cursor and selected move, and clear any message."""
        self._is_behind = False
        self.table.show_model(self._model_with(selection))
        self.say("")


def _is_unfinished(seat_view: SeatView, move: Move) -> bool:
    """Return whether a move, such as a push, has a target unit but no space to send it to yet."""
    return (
        move.target != NOWHERE and move.to == NOWHERE and bool(cursor.completions(seat_view, move))
    )
