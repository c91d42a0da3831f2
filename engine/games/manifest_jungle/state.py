"""The table, and what one seat sees of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.game import Outcome
from engine.games.manifest_jungle.board import NOWHERE, Board, Space
from engine.games.manifest_jungle.cards import ACTION, Card, Kind, Traits
from engine.games.manifest_jungle.moves import GENERALS, PORTALS
from engine.setup import Seat


class Faction(NamedTuple):
    name: str
    general: Kind
    kinds: range
    """The cards that are shuffled."""
    tokens: range


@dataclass(frozen=True, slots=True)
class Unit:
    id: int
    """Stays with it all game. A merged unit has the id of the one that stood still."""
    seat: Seat
    cards: tuple[Kind, ...]
    """The mount first, then its riders."""
    traits: Traits
    boost: int = 0
    """Power added until its owner's next turn."""
    drain: int = 0
    """Power taken until the opponent's next turn."""
    held_until: int = 0
    """The last turn on which it cannot move."""
    wounds: int = 0
    """Power taken for good."""


class Affixed(NamedTuple):
    """An action card that stays on a space, and the seat that played it."""

    seat: Seat
    card: Kind


class Footprint(NamedTuple):
    """The space that a unit left by its last move, and the turn on which it did."""

    space: Space
    turn: int
    returns: int = 0
    """How many moves running have each taken it back to where it was before."""


class Clash(NamedTuple):
    """A combat or a portal roll that waits for cards to be played (M11)."""

    attacker: Space
    defender: Space
    """`NOWHERE` in a portal roll."""
    asked: Seat
    passes: int = 0
    dice: tuple[int, ...] = ()
    """The attacker's first. Empty before the roll."""
    bonuses: tuple[int, int] = (0, 0)
    """From cards played in this clash, the attacker's first."""

    @property
    def is_combat(self) -> bool:
        return self.defender != NOWHERE


@dataclass(slots=True)
class State:
    """Lists of two go by seat. `View` says what the fields mean."""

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
    """The cards that the spaces are made of."""
    set_aside: tuple[Kind, ...]
    discards: list[list[Kind]]
    shown: list[list[Kind]]
    limits: list[dict[str, int]]
    active: Seat
    phase: str
    turn: int
    moved: set[int]
    footprints: dict[int, Footprint]
    attacked: set[int]
    may_roll: bool
    clash: Clash | None
    offered: bool
    offer_open: bool
    nearest: list[int]
    progressed: int
    placed: int
    made: int
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class View:
    """Pairs go by seat."""

    seat: Seat
    board: Board
    cards: tuple[Card, ...]
    factions: tuple[Faction, ...]
    builder: Seat
    """Who built first."""
    portals: tuple[Space, ...]
    """The portal that each seat must reach, on the other's half; `NOWHERE` until placed."""
    units: tuple[Mapping[Space, Unit], ...]
    affixed: Mapping[Space, Affixed]
    hand: tuple[Kind, ...]
    """Empty until the general is placed (M5)."""
    hand_sizes: tuple[int, ...]
    reserve_sizes: tuple[int, ...]
    set_aside: tuple[Kind, ...]
    """Both seats' tokens that are still to be summoned (M18)."""
    discards: tuple[tuple[Kind, ...], ...]
    shown: tuple[tuple[Kind, ...], ...]
    """The cards in each hand that the other seat has been shown."""
    limits: tuple[Mapping[str, int], ...]
    """The truce, silence and jinx that each seat is under, with their amounts."""
    active: Seat
    """Whose turn it is. `asked` gives who must act."""
    phase: str
    turn: int
    """0 during set-up; then each seat's turn counts as one."""
    moved: frozenset[int]
    """The ids of the units that have had their move this turn."""
    footprints: Mapping[int, Footprint]
    """By the unit's id. No rule reads them: they are what anyone watching would remember."""
    attacked: frozenset[int]
    may_roll: bool
    """Whether a unit began this turn on its portal, and has done nothing since (M13)."""
    clash: Clash | None
    offered: bool
    """Whether a tie has been offered this turn."""
    offer_open: bool
    nearest: tuple[int, ...]
    """The nearest that each side has been to its portal, for M17."""
    progressed: int
    """The last turn with progress (M17)."""
    placed: int
    """How many cards have been placed: the next unit's id."""
    made: int
    """How many moves have been made."""
    outcome: Outcome | None

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    def unseen(self, seat: Seat) -> list[Kind]:
        """The cards of that seat's deck whose place the viewer does not know."""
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


Position = State | View
"""For functions that read only what lies open on the table."""


def asked(position: Position) -> Seat:
    """The seat that must act, as long as the game goes on."""
    if position.clash is not None:
        return position.clash.asked
    return 1 - position.active if position.offer_open else position.active


def has_field_card(state: State, seat: Seat) -> bool:
    """Whether the seat has a unit, or one still to come."""
    waiting = state.hands[seat] + state.reserves[seat]
    return bool(state.units[seat]) or any(state.cards[kind].type != ACTION for kind in waiting)


def sees_hand(position: Position, seat: Seat) -> bool:
    """A hand is picked up only once its general is placed (M5)."""
    return position.phase not in (PORTALS, GENERALS) or bool(position.units[seat])


def copy_of(state: State) -> State:
    """A copy to try moves on. It shares the face-down cards, which no move touches."""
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
        footprints=state.footprints.copy(),
        attacked=state.attacked.copy(),
        may_roll=state.may_roll,
        clash=state.clash,
        offered=state.offered,
        offer_open=state.offer_open,
        nearest=state.nearest.copy(),
        progressed=state.progressed,
        placed=state.placed,
        made=state.made,
        outcome=state.outcome,
    )


def view_of(state: State, seat: Seat) -> View:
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
        footprints=dict(state.footprints),
        attacked=frozenset(state.attacked),
        may_roll=state.may_roll,
        clash=state.clash,
        offered=state.offered,
        offer_open=state.offer_open,
        nearest=tuple(state.nearest),
        progressed=state.progressed,
        placed=state.placed,
        made=state.made,
        outcome=state.outcome,
    )


def known_state(view: View) -> State:
    """A state with only the cards that the viewer knows: the rest are left out."""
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
        footprints=dict(view.footprints),
        attacked=set(view.attacked),
        may_roll=view.may_roll,
        clash=view.clash,
        offered=view.offered,
        offer_open=view.offer_open,
        nearest=list(view.nearest),
        progressed=view.progressed,
        placed=view.placed,
        made=view.made,
        outcome=view.outcome,
    )


def deal_unseen(state: State, view: View, seat: Seat, unseen: list[Kind]) -> None:
    """Fills that seat's hand, then its reserve, from the front of `unseen`."""
    held = view.hand_sizes[seat] - len(state.hands[seat])
    dealt = held + view.reserve_sizes[seat]
    state.hands[seat] += unseen[:held]
    state.reserves[seat] = unseen[held:dealt]
    state.face_down[seat] = unseen[dealt:]


def guess_from(view: View, rng: Random) -> State:
    state = known_state(view)
    for seat in (0, 1):
        unseen = view.unseen(seat)
        Chance(rng).shuffle(unseen)
        deal_unseen(state, view, seat, unseen)
    return state
