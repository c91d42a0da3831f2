"""A table on which a test can put any card in a player's hand."""

from random import Random

from engine.chance import Chance
from engine.charms import Charm, CharmEffect, charm_options
from engine.games.brawl.cards import MODIFIERS
from engine.games.brawl.game import GAME
from engine.setup import BotSettings, Player, Setup

MODIFIER_CARDS = [{"type": type_, "count": 2} for type_ in MODIFIERS]


def deck(rules="standard", *cards):
    colours = [{"colour": hue} for hue in ("red", "green", "blue")] if rules == "colours" else [{}]
    entries = [{"type": "base", "count": 4}, {"type": "freeze", "count": 3}, {"type": "press"}]
    for colour in colours:
        entries += [{"type": "hit", "count": 24 // len(colours), **colour}]
        entries += [{"type": "block", **colour}]
        entries += [{"type": "hit-2", **colour}] if colour else []
    entries += [{"type": "clear"}] if rules == "colours" else []
    return {"game": "brawl", "name": "Plain", "rules": rules, "cards": [*entries, *cards]}


def setup(rules="standard", *cards, **options):
    decks = (deck(rules, *cards),) * 2
    return Setup((Player("A"), Player("B", BotSettings())), decks, {"rules": rules, **options})


def charm(kind, amount=1, card="", is_second_phase=False):
    """Return a charm that has one effect, and is named after it."""
    name = f"{kind} {card}".strip()
    return Charm(name, (CharmEffect(kind, amount, card),), is_second_phase=is_second_phase)


def charmed_table(*own, far=(), **options):
    return Table("colours", *MODIFIER_CARDS, **charm_options([own, far]), **options)


class Table:
    def __init__(self, rules="standard", *cards, seed=0, **options):
        self.chance = Chance(Random(seed))
        self.events = []
        self.state = GAME.start(setup(rules, *cards, **options), self.chance, self.events)

    def card(self, seat, name):
        return next(c for c in self.state.rules.characters[seat].cards if c.name == name)

    def deal(self, seat, *names):
        """Make the named cards the seat's whole deck, the top card first."""
        self.state.decks[seat] = [self.card(seat, name) for name in reversed(names)]

    def hold(self, seat, name):
        self.state.decks[seat].append(self.card(seat, name))

    def play(self, seat, *texts, card=None):
        """Make each move, first putting `card` (by default the one it names) on the deck."""
        for text in texts:
            self._supply(seat, text, card)
            self.move(seat, text)

    def move(self, seat, text):
        """Make the move without changing the deck first."""
        move = GAME.parse(self.state, text)
        assert move in GAME.moves(self.state, seat), GAME.refusal(self.state, seat, move)
        GAME.apply(self.state, seat, move, self.chance, self.events)

    def refusal(self, seat, text, card=None):
        self._supply(seat, text, card)
        move = GAME.parse(self.state, text)
        assert move not in GAME.moves(self.state, seat)
        return GAME.refusal(self.state, seat, move)

    def moves(self, seat):
        return [GAME.notate(self.state, move) for move in GAME.moves(self.state, seat)]

    def base(self, base_id):
        return next(base for base in self.state.bases if base.id == base_id)

    def hits(self, base_id):
        return tuple(side.hits for side in self.base(base_id).sides)

    def closed(self, base_id):
        return tuple(side.closed for side in self.base(base_id).sides)

    def view(self, seat):
        return GAME.view(self.state, seat)

    def _supply(self, seat, text, card):
        verb = text.split()[0]
        if card or verb not in ("pile", "discard", "stop", "deal"):
            self.hold(seat, card or verb.title())
