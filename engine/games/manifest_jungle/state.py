"""The full state of a game, and the view of it that one seat has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.game import Outcome
from engine.games.manifest_jungle.board import NOWHERE, Board, Space
from engine.games.manifest_jungle.cards import ACTION, Card, Kind, Traits
from engine.games.manifest_jungle.charms import HeldCharms
from engine.games.manifest_jungle.designed_maps import DesignedMap
from engine.games.manifest_jungle.moves import GENERALS, PORTALS
from engine.setup import Seat


class Faction(NamedTuple):
    """One seat's deck: its name, and which indices in the game's list of cards belong to it."""

    name: str
    general: Kind
    kinds: range
    """The indices in `State.cards` of the deck's cards, apart from its general and tokens."""
    tokens: range


@dataclass(frozen=True, slots=True)
class Unit:
    """A piece on the map: a single card, or a mount (a card that can be ridden) with its riders."""

    id: int
    """A number that identifies the unit all game.

    When a mount and a rider join into one unit, it keeps the id of the one that stood still.
    """
    seat: Seat
    cards: tuple[Kind, ...]
    """The cards that make up the unit, with any mount first and then its riders."""
    traits: Traits = field(hash=False)  # They follow from the cards, and are slow to hash.
    boost: int = 0
    """The power added to the unit until its owner's next turn."""
    drain: int = 0
    """The power that an enemy's effect has taken from the unit, until that enemy's next turn."""
    held_until: int = 0
    """The number of the last turn on which an enemy's effect or trap stops the unit moving."""
    wounds: int = 0
    """The power taken from the unit for the rest of the game, less any that charms have added."""


class Affixed(NamedTuple):
    """An action card that stays on a space, and the seat that played it."""

    seat: Seat
    card: Kind


class LastMove(NamedTuple):
    """A unit's last move: the space that it left, and the turn on which it moved."""

    space: Space
    turn: int
    reversals: int = 0
    """How many moves in a row have each taken the unit back to the space that it had just left."""


class PendingRoll(NamedTuple):
    """A combat or a portal roll that is waiting for the players to play cards or pass (ruling M11).

    A portal roll is the die roll by which a unit on the portal tries to win the game.
    """

    attacker: Space
    """The space of the attacking unit, or of the unit that is rolling for the portal."""
    defender: Space
    """The space of the defending unit, or `NOWHERE` in a portal roll."""
    asked: Seat
    """The seat that must now play a card or pass."""
    passes: int = 0
    """How many times in a row the players have declined to play a card on this roll."""
    dice: tuple[int, ...] = ()
    """The dice rolled, with the attacker's first. It is empty before the roll."""
    bonuses: tuple[int, int] = (0, 0)
    """What the cards played so far add to the attacker's die and to the defender's."""

    @property
    def is_combat(self) -> bool:
        """Whether the dice are for a fight, rather than for a unit's try at winning on its
        portal."""
        return self.defender != NOWHERE


@dataclass(slots=True)
class State:
    """The whole game, including hidden cards. Each list of two is indexed by seat.

    The fields that it shares with `View` are described there.
    """

    board: Board
    cards: tuple[Card, ...]
    factions: tuple[Faction, ...]
    builder: Seat
    portals: list[Space]
    units: list[dict[Space, Unit]]
    affixed: dict[Space, Affixed]
    hands: list[list[Kind]]
    reserves: list[list[Kind]]
    face_down: list[list[Kind]]
    """Each seat's undealt cards, which lie face down as the spaces of its half of the map."""
    set_aside: tuple[Kind, ...]
    discards: list[list[Kind]]
    shown: list[list[Kind]]
    limits: list[dict[str, int]]
    active: Seat
    phase: str
    turn: int
    moved: set[int]
    last_moves: dict[int, LastMove]
    attacked: set[int]
    may_roll: bool
    pending_roll: PendingRoll | None
    offered: bool
    offer_open: bool
    closest_approach: list[int]
    last_progress_turn: int
    next_unit_id: int
    moves_made: int
    outcome: Outcome | None
    charms: tuple[HeldCharms, ...] = ()
    design: DesignedMap | None = None
    reinforcements: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """What one seat can see of the game. Each tuple of two is indexed by seat."""

    seat: Seat
    board: Board
    cards: tuple[Card, ...]
    factions: tuple[Faction, ...]
    builder: Seat
    """The seat that built its half of the map first."""
    portals: tuple[Space, ...]
    """The portal that each seat must reach, on the other's half; `NOWHERE` until it is placed."""
    units: tuple[Mapping[Space, Unit], ...]
    affixed: Mapping[Space, Affixed]
    hand: tuple[Kind, ...]
    """The viewer's hand. It is empty until the viewer's general (leader unit) is placed (M5)."""
    hand_sizes: tuple[int, ...]
    reserve_sizes: tuple[int, ...]
    set_aside: tuple[Kind, ...]
    """Both seats' tokens (extra units that cards can summon) that are not yet in play (M18)."""
    discards: tuple[tuple[Kind, ...], ...]
    shown: tuple[tuple[Kind, ...], ...]
    """The cards in each hand that the other seat has been shown."""
    limits: tuple[Mapping[str, int], ...]
    """The restrictions that the opponent's cards have put on each seat, with their amounts.

    A truce forbids attacks, a silence forbids action cards, and a jinx lowers dice rolls.
    """
    active: Seat
    """The seat whose turn it is. The other seat may be the one that must act: see `asked`."""
    phase: str
    turn: int
    """The turn number: 0 during set-up, and then one more for each seat's turn."""
    moved: frozenset[int]
    """The ids of the units that have had their move this turn."""
    last_moves: Mapping[int, LastMove]
    """Each unit's last move, by unit id. Only the bots read it, to avoid walking back and forth."""
    attacked: frozenset[int]
    """The ids of the units that have attacked this turn."""
    may_roll: bool
    """Whether the active seat may now make a portal roll, the die roll that can win the game.

    It may if one of its units began the turn on the portal, and has done nothing since (M13).
    """
    pending_roll: PendingRoll | None
    """The combat or portal roll that is waiting for cards to be played, if there is one."""
    offered: bool
    """Whether a tie has been offered this turn."""
    offer_open: bool
    """Whether the offer of a tie is waiting for an answer."""
    closest_approach: tuple[int, ...]
    """The fewest steps that each seat's units have been from the portal that they must reach.

    Getting nearer counts as progress, which puts off an automatic tie (M17). Any other progress,
    such as playing a card, resets this to the present distance.
    """
    last_progress_turn: int
    """The number of the last turn with progress, such as a card played or a unit discarded.

    Thirty rounds without any progress end the game in a tie (ruling M17).
    """
    next_unit_id: int
    """How many cards have been put on the map so far, which is also the next unit's id."""
    moves_made: int
    """How many moves have been made in the game so far, by both seats."""
    outcome: Outcome | None
    charms: tuple[HeldCharms, ...] = ()
    """Each seat's charms, or nothing at a table without any. `cards` are as they rewrite them."""
    design: DesignedMap | None = None
    """The designed map, unless the players built the map themselves."""
    reinforcements: bool = False
    """Whether seat 1 gets more field cards when seat 0 plays a waiting game."""

    @property
    def round(self) -> int:
        """The round number from 1, or 0 during set-up. A round is one turn for each seat."""
        return (self.turn + 1) // 2

    def unseen(self, seat: Seat) -> list[Kind]:
        """Return the cards of this seat's deck whose location the viewer does not know."""
        left = {kind: self.cards[kind].count for kind in self.factions[seat].kinds}
        seen = [
            *(self.hand if seat == self.seat else self.shown[seat]),
            *self.discards[seat],
            *(kind for unit in self.units[seat].values() for kind in unit.cards),
            *(card for owner, card in self.affixed.values() if owner == seat),
        ]
        for kind in seen:
            if kind in left:
                left[kind] -= 1
        return [kind for kind, copies in left.items() for _ in range(copies)]


StateOrView = State | View
"""Either a full state or one seat's view, for functions that read only public information."""


def asked(position: StateOrView) -> Seat:
    """Return the seat that must act now, assuming that the game is not over."""
    if position.pending_roll is not None:
        return position.pending_roll.asked
    return 1 - position.active if position.offer_open else position.active


def has_or_can_place_unit(state: State, seat: Seat) -> bool:
    """Return whether the seat has a unit on the map, or a card in hand or reserve to make one."""
    waiting = state.hands[seat] + state.reserves[seat]
    return bool(state.units[seat]) or any(state.cards[kind].type != ACTION for kind in waiting)


def sees_hand(position: StateOrView, seat: Seat) -> bool:
    """Return whether the seat may look at its own hand yet.

    It may once it has put its general (leader unit) on the map during the set-up (ruling M5).
    """
    return position.phase not in (PORTALS, GENERALS) or bool(position.units[seat])


def copy_of(state: State) -> State:
    """Return a copy of the state to try moves on. It shares only the parts that no move changes."""
    return State(
        board=state.board,
        cards=state.cards,
        factions=state.factions,
        builder=state.builder,
        portals=state.portals.copy(),
        units=[state.units[0].copy(), state.units[1].copy()],
        affixed=state.affixed.copy(),
        hands=[state.hands[0].copy(), state.hands[1].copy()],
        reserves=[state.reserves[0].copy(), state.reserves[1].copy()],
        face_down=state.face_down,
        set_aside=state.set_aside,
        discards=[state.discards[0].copy(), state.discards[1].copy()],
        shown=[state.shown[0].copy(), state.shown[1].copy()],
        limits=[state.limits[0].copy(), state.limits[1].copy()],
        active=state.active,
        phase=state.phase,
        turn=state.turn,
        moved=state.moved.copy(),
        last_moves=state.last_moves.copy(),
        attacked=state.attacked.copy(),
        may_roll=state.may_roll,
        pending_roll=state.pending_roll,
        offered=state.offered,
        offer_open=state.offer_open,
        closest_approach=state.closest_approach.copy(),
        last_progress_turn=state.last_progress_turn,
        next_unit_id=state.next_unit_id,
        moves_made=state.moves_made,
        outcome=state.outcome,
        charms=state.charms,
        design=state.design,
        reinforcements=state.reinforcements,
    )


def view_of(state: State, seat: Seat) -> View:
    """Return what the seat can see of the state, as a copy that later moves do not change."""
    return View(
        seat=seat,
        board=state.board,
        cards=state.cards,
        factions=state.factions,
        builder=state.builder,
        portals=tuple(state.portals),
        units=tuple(dict(sorted(units.items())) for units in state.units),
        affixed=dict(state.affixed),
        hand=tuple(state.hands[seat]) if sees_hand(state, seat) else (),
        hand_sizes=tuple(map(len, state.hands)),
        reserve_sizes=tuple(map(len, state.reserves)),
        set_aside=state.set_aside,
        discards=tuple(map(tuple, state.discards)),
        shown=tuple(map(tuple, state.shown)),
        limits=tuple(map(dict, state.limits)),
        active=state.active,
        phase=state.phase,
        turn=state.turn,
        moved=frozenset(state.moved),
        last_moves=dict(state.last_moves),
        attacked=frozenset(state.attacked),
        may_roll=state.may_roll,
        pending_roll=state.pending_roll,
        offered=state.offered,
        offer_open=state.offer_open,
        closest_approach=tuple(state.closest_approach),
        last_progress_turn=state.last_progress_turn,
        next_unit_id=state.next_unit_id,
        moves_made=state.moves_made,
        outcome=state.outcome,
        charms=state.charms,
        design=state.design,
        reinforcements=state.reinforcements,
    )


def known_state(view: View) -> State:
    """Return a state with only the cards that the viewer knows, leaving out the hidden ones."""
    return State(
        board=view.board,
        cards=view.cards,
        factions=view.factions,
        builder=view.builder,
        portals=list(view.portals),
        units=[dict(view.units[0]), dict(view.units[1])],
        affixed=dict(view.affixed),
        hands=[list(view.hand if seat == view.seat else view.shown[seat]) for seat in (0, 1)],
        reserves=[[], []],
        face_down=[[], []],
        set_aside=view.set_aside,
        discards=[list(view.discards[0]), list(view.discards[1])],
        shown=[list(view.shown[0]), list(view.shown[1])],
        limits=[dict(view.limits[0]), dict(view.limits[1])],
        active=view.active,
        phase=view.phase,
        turn=view.turn,
        moved=set(view.moved),
        last_moves=dict(view.last_moves),
        attacked=set(view.attacked),
        may_roll=view.may_roll,
        pending_roll=view.pending_roll,
        offered=view.offered,
        offer_open=view.offer_open,
        closest_approach=list(view.closest_approach),
        last_progress_turn=view.last_progress_turn,
        next_unit_id=view.next_unit_id,
        moves_made=view.moves_made,
        outcome=view.outcome,
        charms=view.charms,
        design=view.design,
        reinforcements=view.reinforcements,
    )


def guessed_state(view: View, piles: list[list[Kind]]) -> State:
    """Return a full state that fits the view, with each seat's hidden cards dealt from its pile.

    A pile is `view.unseen(seat)` in any order. It fills the hand, the reserve and then the map.
    """
    state = known_state(view)
    for seat, pile in enumerate(piles):
        hidden = view.hand_sizes[seat] - len(state.hands[seat])
        dealt = hidden + view.reserve_sizes[seat]
        state.hands[seat] += pile[:hidden]
        state.reserves[seat] = pile[hidden:dealt]
        state.face_down[seat] = pile[dealt:]
    return state
