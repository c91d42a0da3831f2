"""Builds the events that say which of Brawl's charms have just acted."""

from collections.abc import Iterator

from engine.charms import charm_acted
from engine.events import Event
from engine.games.brawl import charms
from engine.games.brawl.cards import BASE, Card
from engine.games.brawl.places import lane_name
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import SEATS, Base, Move, State
from engine.setup import Seat
from engine.text import count


def at_deal(state: State) -> Iterator[Event]:
    """Yield the events of the charms that act all round, and of those on the first two Bases."""
    for seat in SEATS:
        yield from _acted(state, seat, charms.QUICK, "", "quickened ", seat, ".")
        yield from _acted(state, seat, charms.SLOW, "", "slowed ", seat, ".")
        yield from _acted(state, seat, charms.PEEK, "", "let ", seat, " see a card ahead.")
        yield from _on_new_base(state, state.bases[seat].card)


def at_discard(state: State, seat: Seat) -> Iterator[Event]:
    yield from _acted(state, seat, charms.QUICK, charms.DISCARDS, "hurried the next card.")
    yield from _acted(state, seat, charms.SLOW, charms.DISCARDS, "held up the next card.")


def at_play(
    state: State, card: Card, move: Move, before: Base | None, is_dodged: bool
) -> Iterator[Event]:
    """Yield the events of the charms that acted on a play. `before` is the Base that the card went
    on, as it was, or None if the card is a new Base."""
    seat, powers = card.owner, state.rules.powers[card.owner]
    yield from _acted(state, seat, charms.STUN, card.type, "stunned ", 1 - seat, ".")
    if powers.combo and state.streaks[seat] == powers.combo:
        yield from _acted(state, seat, charms.COMBO, "", "began a combo.")
    if before is None:
        yield from _on_new_base(state, card)
        return
    if is_dodged:
        yield from _acted(state, 1 - seat, charms.DODGE, "", "made the Block miss.")
        return
    if card.perks.is_wild and before.sides[seat ^ move.far].colour not in ("", card.colour):
        for sort in charms.sorts_of(card):
            yield from _acted(state, seat, charms.WILD, sort, "made the colour fit.")
    if card.hits:
        for sort in charms.sorts_of(card):
            yield from _acted(state, seat, charms.HEAVY, sort, "added weight to the Hit.")
        if move.from_pile:
            yield from _acted(state, seat, charms.WIND_UP, "", "doubled the Hit.")
        if powers.combo and state.streaks[seat] > powers.combo:
            yield from _acted(state, seat, charms.COMBO, "", "doubled the Hit.")


def followed_up(state: State, card: Card, base: Base) -> Iterator[Event]:
    """Yield the events of the charms that made the card add Hits to `base`."""
    hits, lane = count(card.perks.follow_up, "Hit"), lane_name(state.rules, base.lane)
    yield from _acted(state, card.owner, charms.FOLLOW_UP, card.type, f"made it {hits} in {lane}.")


def at_freezes(state: State, seat: Seat) -> Iterator[Event]:
    """Yield the events of the charms that hold back the Freezes which the seat has just reached."""
    yield from _acted(state, 1 - seat, charms.THAW, "", "kept ", seat, " from freezing.")


def at_round_end(state: State) -> Iterator[Event]:
    """Yield the events of the charms that took a level Base from its owner."""
    for base in state.bases:
        winner, is_level = leader(state.rules, base), base.sides[0].hits == base.sides[1].hits
        if is_level and winner is not None and base.card.perks.loses_ties:
            words = f"gave {lane_name(state.rules, base.lane)} to ", winner, "."
            yield from _acted(state, winner, charms.WIN_TIES, "", *words)
            yield from _acted(state, 1 - winner, charms.LOSE_TIES, "", *words)


def _on_new_base(state: State, card: Card) -> Iterator[Event]:
    yield from _acted(state, card.owner, charms.FOLLOW_UP, BASE, "gave the Base a head start.")
    yield from _acted(state, card.owner, charms.ANCHOR, "", "anchored the Base.")
    yield from _acted(state, card.owner, charms.HIGH_STAKES, "", "made the Base count as two.")


def _acted(state: State, seat: Seat, kind: str, card: str, *words: str | Seat) -> Iterator[Event]:
    """Yield an event for each of the seat's charms that has this effect on this sort of card."""
    for charm in state.rules.powers[seat].charms:
        if any(effect.kind == kind and effect.card == card for effect in charm.effects):
            yield charm_acted(seat, charm, *words)
