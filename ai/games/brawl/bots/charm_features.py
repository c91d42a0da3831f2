"""The further inputs of Brawl's charm network, which say what each seat's charms do.

A heavy Hit, a Base's worth and who wins a level Base show in the ordinary inputs. What charms do to
the time after every move is part of the pace.
"""

from typing import Final, NamedTuple

from engine.games.brawl.cards import BASE, BLOCK, CLEAR, FREEZE, HIT, PRESS, Card
from engine.games.brawl.pacing import flip_ms, stun_ms
from engine.games.brawl.state import DISCARD, Base, State, as_played, cards_until_freezing
from engine.setup import Seat

_FOLLOWED_TYPES: Final = (BASE, BLOCK, PRESS, CLEAR, FREEZE)
_MOST_LEAD: Final = 16


class Supply(NamedTuple):
    """What charms have made of the cards left in one seat's deck."""

    wild_hits: int
    wild_blocks: int
    row: list[float]


def supply_of(state: State, seat: Seat) -> Supply:
    """Return the seat's wild cards, and the inputs for all its charms."""
    rules, powers, streak = state.rules, state.rules.powers[seat], state.streaks[seat]
    follow_ups = dict.fromkeys(_FOLLOWED_TYPES, 0)
    wild_hits = wild_blocks = hits = hit_cards = anchors = stakes = lost_ties = stuns = 0
    for card in state.decks[seat]:
        perks = card.perks
        if card.hits:
            hits, hit_cards = hits + card.hits, hit_cards + 1
            wild_hits += card.hits * perks.is_wild
        elif card.type == BASE:
            anchors, stakes = anchors + perks.is_anchored, stakes + perks.worth - 1
            lost_ties += perks.loses_ties
        else:
            wild_blocks += perks.is_wild
        if perks.follow_up:
            follow_ups[card.type] += perks.follow_up
        if powers.stuns:
            stuns += stun_ms(rules, seat, card.type)
    pile = state.discards[seat]
    top = as_played(pile[-1], powers, streak, True) if pile else None
    discard_delay = flip_ms(rules, seat, DISCARD.verb) - flip_ms(rules, seat, HIT)
    row = [
        float(hit_cards),
        hits / max(1, hit_cards),
        float(wild_hits),
        float(wild_blocks),
        float(anchors),
        float(stakes),
        float(lost_ties),
        *[float(follow_ups[type_]) for type_ in _FOLLOWED_TYPES],
        float(state.dodges[seat]),
        hits / powers.combo if powers.combo else 0.0,
        min(1.0, streak / powers.combo) if powers.combo else 0.0,
        float(0 < powers.combo <= streak),
        float(powers.winds_up),
        float(hits * powers.winds_up),
        float(top.hits if top else 0),
        float(top.perks.follow_up if top else 0),
        float(top is not None and top.perks.is_wild),
        float(pile[-2].hits * (1 + powers.winds_up) if len(pile) > 1 else 0),
        float(cards_until_freezing(rules, seat, len(state.decks[1 - seat]), len(pile))),
        float(rules.powers[1 - seat].thaw > 0),
        stuns / 1000,
        len(state.decks[seat]) * discard_delay / 1000,
    ]
    return Supply(wild_hits, wild_blocks, row)


def card_features(state: State, seat: Seat, card: Card | None) -> list[float]:
    """Return the inputs for the card that the seat has kept in hand, if it has kept one."""
    if card is None:
        return [0.0] * 3
    hits = as_played(card, state.rules.powers[seat], state.streaks[seat], False).hits
    return [float(hits), float(card.perks.follow_up), float(card.perks.is_wild)]


def base_features(state: State, base: Base, mover: Seat, supplies: list[Supply]) -> list[float]:
    """Return the inputs for an open Base: a lead too large for the ordinary inputs, and the wild
    cards that could go on each side."""
    flip = int(base.modifiers.reversed)
    lead = base.sides[mover ^ flip].hits - base.sides[1 ^ mover ^ flip].hits
    row = [float(max(-_MOST_LEAD, min(_MOST_LEAD, lead))), float(base.card.perks.is_anchored)]
    for seat in (mover, 1 - mover):
        is_open = not base.sides[seat ^ flip].closed
        row += [
            float(supplies[seat].wild_hits * is_open),
            float(supplies[1 - seat].wild_blocks * is_open),
            float(state.dodges[seat] * is_open),
        ]
    return row
