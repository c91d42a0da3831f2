"""The order of play: set-up, and then turns of five phases."""

from dataclasses import replace

from engine.chance import Chance
from engine.charms import read_charms
from engine.errors import SetupError
from engine.events import EventLog
from engine.games.manifest_jungle import (
    charm_rules,
    charms,
    combat,
    designed_maps,
    effects,
    events,
    movement,
    reinforcements,
    ties,
)
from engine.games.manifest_jungle.board import NOWHERE, UNREACHABLE
from engine.games.manifest_jungle.cards import DEALT, FIELD, HAND_SIZE, SILENCE, TOKEN, Card, Kind
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.designed_maps import DesignedMap, designed_map
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.maps import board_and_builder
from engine.games.manifest_jungle.moves import (
    ACCEPT,
    ACTIONS,
    ATTACK,
    COMBAT,
    DRAW,
    DRAWING,
    END,
    GENERALS,
    MOVE,
    MOVEMENT,
    NEXT,
    OFFER,
    OPENING,
    PLACE,
    PLACING,
    PLAY,
    PORTAL,
    PORTALS,
    ROLL,
    USE,
    Move,
)
from engine.games.manifest_jungle.state import Faction, State, Unit
from engine.setup import Seat, Setup


def deal(setup: Setup, chance: Chance, log: EventLog) -> State:
    """Shuffle and deal both decks, and return the state at the start of set-up.

    Each seat gets five cards in hand and five in reserve. The others lie face down as the map (M1).
    """
    if len(setup.decks) != 2:
        raise SetupError(f"this table needs 2 decks, not {len(setup.decks)}")
    cards: list[Card] = []
    factions, piles = [], []
    for data in setup.decks:
        deck, own = read_deck(data)
        general = len(cards)
        cards += own
        tokens = range(len(cards) - sum(card.type == TOKEN for card in own), len(cards))
        factions.append(Faction(deck.name, general, range(general + 1, tokens.start), tokens))
        piles.append(_copies(cards, factions[-1].kinds))
        chance.shuffle(piles[-1])
    design = designed_map(setup.options)
    # On a designed map seat 1 places its cards first, so that seat 0 sees the whole problem.
    board, builder = board_and_builder(setup) if design is None else (design.board(), 1)
    if design is None and log is not None:
        log.append(events.built(builder))
    state = State(
        board=board,
        cards=tuple(cards),
        factions=tuple(factions),
        builder=builder,
        portals=[NOWHERE, NOWHERE],
        units=[{}, {}],
        affixed={},
        hands=[pile[:HAND_SIZE] for pile in piles],
        reserves=[pile[HAND_SIZE:DEALT] for pile in piles],
        face_down=[pile[DEALT:] for pile in piles],
        set_aside=tuple(kind for faction in factions for kind in _copies(cards, faction.tokens)),
        discards=[[], []],
        shown=[[], []],
        limits=[{}, {}],
        active=builder,
        phase=PORTALS,
        turn=0,
        moved=set(),
        last_moves={},
        attacked=set(),
        may_roll=False,
        pending_roll=None,
        offered=False,
        offer_open=False,
        closest_approach=[UNREACHABLE, UNREACHABLE],
        last_progress_turn=0,
        next_unit_id=0,
        moves_made=0,
        outcome=None,
        design=design,
        reinforcements=reinforcements.are_on(setup.options),
    )
    if design is not None:
        _lay_out(state, design)
    if any(held := read_charms(charms.VOCABULARY, setup.options, 2)):
        charm_rules.begin(state, held, log)
    if design is not None and log is not None:
        log.extend(events.picked_up(state, seat, state.hands[seat]) for seat in (0, 1))
    return state


def _lay_out(state: State, design: DesignedMap) -> None:
    """Place a designed map's portals and units, which leaves only the hands' cards to be placed."""
    state.portals, state.phase = [design.portal(0), design.portal(1)], OPENING
    sentries = design.marked(designed_maps.SENTRY)
    for seat, undealt in enumerate(state.face_down):
        undealt += state.reserves[seat][design.reserves[seat] :]
        del state.reserves[seat][design.reserves[seat] :]
        (general,) = design.marked(designed_maps.GENERALS[seat])
        posts = design.marked(designed_maps.TROOPS[seat]) + (sentries if seat else [])
        troops = [kind for kind in undealt if state.cards[kind].type == FIELD][: len(posts)]
        for kind in troops:
            undealt.remove(kind)
        kinds = [state.factions[seat].general, *troops]
        for space, kind in zip([general, *posts], kinds, strict=False):
            wait = 2 * design.sentries_wait if space in sentries else 0
            unit = Unit(state.next_unit_id, seat, (kind,), state.cards[kind].traits)
            state.units[seat][space] = replace(unit, held_until=wait)
            state.next_unit_id += 1
    ties.record_progress(state)


def _copies(cards: list[Card], kinds: range) -> list[Kind]:
    """Return each of these card indices repeated once for every copy in the deck."""
    return [kind for kind in kinds for _ in range(cards[kind].count)]


def apply(state: State, seat: Seat, move: Move, chance: Chance, log: EventLog = None) -> None:
    """Apply a legal move by the seat to `state`, in place, adding its events to any `log`."""
    state.moves_made += 1
    verb = move.verb
    if verb == MOVE:
        movement.move(state, seat, move.unit, move.to, log)
    elif state.pending_roll is not None:
        if verb == PLAY:
            combat.react(state, state.pending_roll, move, chance, log)
        else:
            combat.pass_(state, state.pending_roll, chance, log)
    elif not state.turn:
        _set_up(state, seat, move, chance, log)
    elif move == NEXT:
        reinforcements.before_leaving_phase(state, log)
        _next_phase(state, seat, log)
    elif move == END:
        reinforcements.before_leaving_phase(state, log)
        _end_turn(state, seat, log)
    elif verb == ATTACK:
        combat.attack(state, seat, move, chance, log)
    elif verb == PLACE:
        movement.place(state, seat, move.card, move.to, log)
    elif verb == PLAY:
        effects.play(state, seat, move, log)
    elif verb == USE:
        effects.use(state, seat, move, log)
    elif move == DRAW:
        _draw(state, seat, log)
    elif move == ROLL:
        combat.roll_for_portal(state, seat, chance, log)
    else:
        _negotiate(state, seat, move, log)
    if state.charms:
        charm_rules.after_move(state, log)


def _set_up(state: State, seat: Seat, move: Move, chance: Chance, log: EventLog) -> None:
    """Apply a move of the set-up, which places the portals, then generals, then other units.

    In each step the seat that built its half of the map first goes first (ruling M5).
    """
    if move.verb == PORTAL:
        state.portals[1 - seat] = move.to
        if log is not None:
            log.append(events.placed_portal(seat, move.to))
    elif move.verb == PLACE:
        movement.place(state, seat, move.card, move.to, log)
        if state.phase == OPENING:
            return
        if log is not None:
            log.append(events.picked_up(state, seat, state.hands[seat]))
    state.active = 1 - seat
    if seat == state.builder:
        return
    if state.design is not None:
        _begin_turn(state, state.design.starter, log)
    elif state.phase == OPENING:
        _begin_turn(state, _roll_for_first_turn(state, chance, log), log)
    else:
        state.phase = GENERALS if state.phase == PORTALS else OPENING


def _roll_for_first_turn(state: State, chance: Chance, log: EventLog) -> Seat:
    """Roll a die for each seat until they differ, and return the seat with the higher roll."""
    while True:
        first = combat.roll(state.builder, chance, log)
        second = combat.roll(1 - state.builder, chance, log)
        if first != second:
            starter = state.builder if first > second else 1 - state.builder
            if log is not None:
                log.append(events.won_first_turn(starter))
            return starter


def _begin_turn(state: State, seat: Seat, log: EventLog) -> None:
    """Start the seat's turn, and end the temporary effects that it played on its previous turn."""
    state.turn += 1
    state.active = seat
    state.moved.clear()
    state.attacked.clear()
    state.offered = False
    state.limits[1 - seat].clear()
    if state.charms:
        charm_rules.begin_turn(state, seat)
    friends, enemies = state.units[seat], state.units[1 - seat]
    for space, unit in friends.items():
        if unit.boost:
            friends[space] = replace(unit, boost=0)
    for space, unit in enemies.items():
        if unit.drain:
            enemies[space] = replace(unit, drain=0)
    # Only a unit that begins the turn on its portal may roll for it (ruling M13).
    waiting = friends.get(state.portals[seat])
    state.may_roll = waiting is not None and waiting.held_until < state.turn
    state.phase = DRAWING if state.reserves[seat] else PLACING if state.hands[seat] else MOVEMENT
    if log is not None:
        log.append(events.began_turn(state, seat))


def _draw(state: State, seat: Seat, log: EventLog) -> None:
    """Draw a card from the seat's reserve (draw pile), and go on to the phase for placing cards."""
    state.hands[seat].append(state.reserves[seat].pop())
    state.phase = PLACING
    if log is not None:
        log.append(events.drew(state, seat, state.hands[seat][-1]))


def _next_phase(state: State, seat: Seat, log: EventLog) -> None:
    """Go on to the next phase of the turn, or end the turn after the last.

    A phase is skipped only if both seats can see that it offers no move, so that a hand stays
    secret.
    """
    phase, holds_cards = state.phase, bool(state.hands[seat])
    if phase == DRAWING and holds_cards:
        state.phase = PLACING
    elif phase in (DRAWING, PLACING):
        state.phase = MOVEMENT
    elif phase == MOVEMENT and holds_cards and SILENCE not in state.limits[seat]:
        state.phase = ACTIONS
    elif phase != COMBAT and attacks(state, seat):
        state.phase = COMBAT
    else:
        _end_turn(state, seat, log)


def _end_turn(state: State, seat: Seat, log: EventLog) -> None:
    """Start the other seat's turn, or end in a tie after too long without progress (ruling M17)."""
    if state.turn - state.last_progress_turn >= 2 * ties.QUIET_ROUNDS:
        state.outcome = ties.STALLED
    else:
        if state.reinforcements:
            reinforcements.as_turn_ends(state, log)
        _begin_turn(state, 1 - seat, log)


def _negotiate(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    """Apply a move that offers, accepts or declines a tie (ruling M17)."""
    state.offered = True
    state.offer_open = move == OFFER
    if move == ACCEPT:
        state.outcome = ties.AGREED
    if log is not None:
        log.append(events.negotiated(seat, move))
