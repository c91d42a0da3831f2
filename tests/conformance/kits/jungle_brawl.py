from collections import Counter

from engine.charms import charm_options
from engine.games.jungle_brawl.powers import powers_of
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from tests.engine.jungle_brawl.table import charm

CHARMS = (
    (charm("hand"), charm("peek", 2), charm("draw", 1, "answer"), charm("wild", 1, "Drain")),
    (charm("spy"), charm("thorns", 2), charm("shield"), charm("revenge"), charm("second wind")),
    (charm("hand", -1), charm("overflow"), charm("life", 2, is_second_phase=True)),
)


def table(players, **options):
    deck = built_in_decks("jungle-brawl")[0]
    return Setup(tuple(Player(name) for name in "ABCDEF"[:players]), (deck.data,), options)


def tables():
    single_games = {f"{players}-players": table(players) for players in (2, 4, 6)}
    return {**single_games, "match": table(3, wins=2), "charms": table(3, **charm_options(CHARMS))}


def census(state):
    held = [kind for hand in state.hands for kind in hand]
    played = [played.card for played in state.pile]
    return Counter([*held, *played, *state.covers, *state.deck, *state.discards])


def rearrange(state, seat, rng):
    others = [other for other in range(len(state.hands)) if other != seat]
    own = powers_of(state.powers, seat)
    hidden_hands = [] if own.spies else others
    places = [(state.deck, i) for i in range(len(state.deck) - own.peek)]
    places += [(state.hands[o], i) for o in hidden_hands for i in range(len(state.hands[o]))]
    places += [(state.covers, o) for o in others if o < len(state.covers)]
    cards = [zone[i] for zone, i in places]
    rng.shuffle(cards)
    for (zone, i), card in zip(places, cards, strict=True):
        zone[i] = card


def reveals(state, seat, mover, move, events):
    return any(e.kind == "knockout" or (e.kind == "draw" and e.secret_of == seat) for e in events)
