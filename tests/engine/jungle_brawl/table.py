"""Jungle Brawl positions, set up and played in the rule book's words."""

from random import Random

from engine.chance import Chance
from engine.charms import Charm, CharmEffect
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from engine.text import fold
from saves.decks import built_in_decks

A, B, C, D = range(4)
CLASSIC = built_in_decks("jungle-brawl")[0]
CARDS = read_deck(CLASSIC.data)[1]


def kinds(names):
    known = [fold(card.name) for card in CARDS]
    return [known.index(name) for name in names.split()]


def charm(kind, amount=1, card="", name="Charm", **more):
    return Charm(name, (CharmEffect(kind, amount, card),), **more)


class Table:
    """A game with one seat for each hand given, the cover cards chosen and seat A about to open."""

    def __init__(self, *hands, life=None, charms=()):
        self.chance = Chance(Random(0))
        self.state = state = rules.deal(CARDS, len(hands), self.chance, None, charms=charms)
        self.log = []
        state.deck += [kind for hand in state.hands for kind in hand]
        state.hands = [kinds(hand) for hand in hands]
        state.covers = kinds("lick-wounds") * len(hands)
        for kind in [*state.covers, *(kind for hand in state.hands for kind in hand)]:
            state.deck.remove(kind)
        state.life = list(life or state.life)
        state.drawn = [
            [cover, *hand] for cover, hand in zip(state.covers, state.hands, strict=True)
        ]

    def play(self, moves):
        """Make each move, given as a card's name or `resolve`, for the seat whose turn it is."""
        for word in moves.split():
            move = self.move(word)
            assert move in GAME.moves(self.state, self.state.turn), word
            GAME.apply(self.state, self.state.turn, move, self.chance, self.log)
        return self

    def move(self, word):
        return GAME.parse(self.state, word if word == "resolve" else f"play {word}")

    def word(self, move):
        return GAME.notate(self.state, move).split()[-1]

    def legal(self):
        return {self.word(move) for move in GAME.moves(self.state, self.state.turn)}

    def view(self, seat=None):
        return GAME.view(self.state, self.state.turn if seat is None else seat)

    def sizes(self):
        return [len(hand) for hand in self.state.hands]
