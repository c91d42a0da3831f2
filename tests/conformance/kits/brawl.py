from collections import Counter

from engine.charms import charm_options
from engine.games.brawl.cards import FREEZE
from engine.setup import Player, Setup
from saves.decks import find_deck
from tests.engine.brawl.table import charm

CHARMS = (
    [charm("peek"), charm("combo", 2), charm("wild", card="red"), charm("dodge"), charm("anchor")],
    [
        *(charm("follow-up", card=card) for card in ("base", "block", "press", "clear", "freeze")),
        charm("wind-up"),
        charm("win-ties"),
        charm("thaw", 12),
        charm("heavy", card="blue", is_second_phase=True),
    ],
)


def table(first, second, **options):
    decks = find_deck("brawl", first), find_deck("brawl", second)
    options = {"rules": decks[0].rules, **options}
    return Setup((Player("A"), Player("B")), tuple(deck.data for deck in decks), options)


def tables():
    return {
        "standard": table("Filch", "Old Moss"),
        "standard-round": table("Needle", "Snap", wins=1),
        "standard-training": table("Bongo", "Mirage", training=True, wins=1),
        "colours-round": table("Pearl", "Darwin", wins=1),
        "colours-modifiers": table("Crane", "Sonia", wins=1),
        "colours-training": table("Bennett", "Hale", training=True),
        "colours-charms": table("Darwin", "Gina", needs_a_winner=True, **charm_options(CHARMS)),
    }


def census(state):
    cards = Counter(state.removed)
    for zone in (*state.decks, *state.discards):
        cards.update(zone)
    for base in state.bases:
        cards.update((base.card, *base.sides[0].cards, *base.sides[1].cards))
        cards.update(base.modifiers.cards)
        cards.update([base.freeze] if base.freeze else [])
    return Counter((card.name, card.owner) for card in cards.elements())


def rearrange(state, seat, rng):
    own, other = state.decks[seat], state.decks[1 - seat]
    face_down = [] if state.rules.colours else state.discards[1 - seat]
    for places in (
        [(own, i) for i in range(len(own) - 1 - state.rules.powers[seat].peeks)],
        [(zone, i) for zone in (other, face_down) for i in range(len(zone))],
    ):
        shuffled = [(zone, i) for zone, i in places if zone[i].type != FREEZE]
        cards = [zone[i] for zone, i in shuffled]
        rng.shuffle(cards)
        for (zone, i), card in zip(shuffled, cards, strict=True):
            zone[i] = card


def reveals(state, seat, mover, move, events):
    face_up = ("play", "discard") if state.rules.colours else ("play",)
    return mover != seat and not move.from_pile and any(e.kind in face_up for e in events)
