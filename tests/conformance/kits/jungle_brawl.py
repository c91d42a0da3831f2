from collections import Counter

from engine.setup import Player, Setup
from saves.decks import built_in_decks


def table(players, **options):
    deck = built_in_decks("jungle-brawl")[0]
    return Setup(tuple(Player(name) for name in "ABCDEF"[:players]), (deck.data,), options)


def tables():
    single_games = {f"{players}-players": table(players) for players in (2, 4, 6)}
    return {**single_games, "match": table(3, wins=2)}


def census(state):
    held = [kind for hand in state.hands for kind in hand]
    played = [played.card for played in state.pile]
    return Counter([*held, *played, *state.covers, *state.deck, *state.discards])


def rearrange(state, seat, rng):
    others = [other for other in range(len(state.hands)) if other != seat]
    places = [(state.deck, i) for i in range(len(state.deck))]
    places += [(state.hands[o], i) for o in others for i in range(len(state.hands[o]))]
    places += [(state.covers, o) for o in others if o < len(state.covers)]
    cards = [zone[i] for zone, i in places]
    rng.shuffle(cards)
    for (zone, i), card in zip(places, cards, strict=True):
        zone[i] = card


def reveals(state, seat, mover, move, events):
    return any(e.kind == "knockout" or (e.kind == "draw" and e.secret_of == seat) for e in events)
