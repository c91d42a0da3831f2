"""Sets up a position for a test, and plays moves in notation with chosen dice."""

from dataclasses import replace
from random import Random

from engine.chance import Chance
from engine.charms import charm_options
from engine.games.manifest_jungle.board import NAMES
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import from_rows, with_builder, with_half
from engine.games.manifest_jungle.moves import MOVEMENT
from engine.games.manifest_jungle.state import Unit, asked
from engine.games.manifest_jungle.ties import record_progress
from engine.games.manifest_jungle.units import power, unit_at, unit_name
from engine.setup import Player, Setup

# This half has ranks d to g without d7. Mirrored, it has ranks h to k without k7.
OPEN = from_rows(["...####"] * 6 + ["....###"])
FORD = {
    "rows": [
        *["." * 14] * 2,
        "...g##..##G...",
        "...#t####TS...",
        "...###..###...",
        *["." * 14] * 2,
    ],
    "portals": ["k4", "d4"],
    "sentries_wait": 3,
}


def field(name, power, **more):
    return {"name": name, "type": "field", "power": power, **more}


def action(effect, **more):
    return {"name": effect.title(), "type": "action", "effect": effect, **more}


CARDS = [
    field("General", 4, type="general"),
    *(field(name, n, count=2) for n, name in enumerate(["One", "Two", "Three", "Four"], 1)),
    field("Pony", 1, type="mount", count=4),
    field("Ox", 3, type="mount"),
    field("Bishop", 2, diagonal=True),
    field("Bow", 2, range=2),
    field("Sniper", 1, range=2, safe=True),
    field("Flyer", 2, placing="anywhere"),
    field("Escort", 2, placing="escort"),
    field("Pusher", 2, instead="push", amount=1),
    field("Pilot", 2, homing=1),
    *(action(effect) for effect in ("hold", "swap", "snare", "truce", "silence", "reveal")),
    *(action(effect) for effect in ("evade", "reroll")),
    *(action(effect, amount=2) for effect in ("boost", "weaken", "dash", "push", "cover")),
    *(action(effect, amount=2) for effect in ("strike", "parry", "add")),
    action("jinx", amount=6),
]
DECK = {"name": "Test", "cards": CARDS}

ANT = {"effect": "summon", "token": "Ant"}
CREATURES = [
    field("Ant", 1, type="token", count=2),
    field("Queen", 3, instead="summon", token="Ant"),
    field("Spider", 2, when_discarded=ANT),
    field("Bee", 1, when_discarded={"effect": "wound", "amount": 2}),
    field("Frog", 1, when_discarded={"effect": "hold"}),
    field("Giant", 5, tramples=True),
    action("summon", token="Ant"),
    action("wound", amount=2),
    action("summon", name="Plague", token="Ant", then={"effect": "boost", "amount": 2}),
    action("dash", name="Charge", amount=2, then={"effect": "boost", "amount": 2}),
    action("push", name="Sweep", amount=1, then={"effect": "hold"}),
    action("swap", name="Barge", then={"effect": "weaken", "amount": 1}),
    action("truce", name="Roar", then={"effect": "jinx", "amount": 1}),
]


def at(name):
    return NAMES.index(name)


def with_cards(*cards):
    """Return the test deck with these cards in place of some action cards, to keep its size."""
    added = sum(card.get("count", 1) for card in cards if card["type"] != "token")
    return {**DECK, "cards": [*CARDS[: len(CARDS) - added], *cards]}


WILD = with_cards(*CREATURES)


def table(decks=(DECK, DECK), halves=(OPEN, OPEN), builder=0):
    setup = with_builder(Setup((Player("A"), Player("B")), tuple(decks)), builder)
    return with_half(with_half(setup, 0, halves[0]), 1, halves[1])


class Dice(Chance):
    def __init__(self):
        super().__init__(Random(0))
        self.coming = []

    def roll(self, stream="dice"):
        return self.coming.pop(0)


class Scene:
    """A game that a test plays move by move from the deal. `turn` makes one past the set-up."""

    def __init__(self, setup=None):
        self.dice, self.events = Dice(), []
        self.state = GAME.start(setup or table(), self.dice, self.events)

    def kind(self, seat, name):
        faction = self.state.factions[seat]
        kinds = (faction.general, *faction.kinds, *faction.tokens)
        return next(kind for kind in kinds if self.state.cards[kind].name == name)

    def do(self, *texts, dice=()):
        self.dice.coming += dice
        for text in texts:
            assert text in self.legal(), self.refusal(text)
            move = GAME.parse(self.state, text)
            GAME.apply(self.state, asked(self.state), move, self.dice, self.events)
        return self

    def legal(self, start=""):
        moves = GAME.moves(self.state, asked(self.state))
        return {text for move in moves if (text := GAME.notate(self.state, move)).startswith(start)}

    def ends(self, start):
        """Return the last space named in each legal move whose notation begins with `start`."""
        return {text[-2:] for text in self.legal(start)}

    def refusal(self, text, seat=None):
        seat = asked(self.state) if seat is None else seat
        move = GAME.parse(self.state, text)
        assert move not in GAME.moves(self.state, seat)
        return GAME.refusal(self.state, seat, move)

    def until(self, phase):
        while self.state.phase != phase:
            self.do("next")
        return self

    def settle(self):
        while self.state.pending_roll:
            self.do("pass")
        return self

    def fight(self, attacker, defender, *dice):
        return self.until("combat").do(f"attack {attacker} at {defender}", dice=dice).settle()

    def unit(self, space):
        return unit_at(self.state, at(space))

    def name(self, space):
        return unit_name(self.state, self.unit(space))

    def power(self, space):
        return power(self.state, self.unit(space), at(space))

    def spaces(self, seat):
        return {NAMES[space] for space in self.state.units[seat]}

    def view(self, seat=None):
        return GAME.view(self.state, asked(self.state) if seat is None else seat)


def turn(
    mine, theirs=None, hands=((), ()), reserves=((), ()), phase=MOVEMENT, decks=None, charms=()
):
    """Return a scene on seat 0's first turn, with units given in the form `{"g4": "Pony+Two"}`.

    Seat 0's portal is k1, and seat 1's is d1.
    """
    setup = table(decks or (DECK, DECK))
    scene = Scene(replace(setup, options={**setup.options, **charm_options(charms)}))
    state = scene.state
    state.portals, state.turn, state.phase = [at("k1"), at("d1")], 1, phase
    for seat, units in enumerate((mine, theirs or {})):
        state.hands[seat] = [scene.kind(seat, name) for name in hands[seat]]
        state.reserves[seat] = [scene.kind(seat, name) for name in reserves[seat]]
        for space, names in units.items():
            kinds = tuple(scene.kind(seat, name) for name in names.split("+"))
            traits = state.cards[kinds[0]].traits
            for kind in kinds[1:]:
                traits = traits.merged(state.cards[kind].traits)
            state.units[seat][at(space)] = Unit(state.next_unit_id, seat, kinds, traits)
            state.next_unit_id += 1
    state.may_roll = at("k1") in state.units[0]
    record_progress(state)
    return scene


def wild_turn(mine, theirs=None, hand=(), phase=MOVEMENT):
    """Return a scene as `turn` does, but with the `CREATURES` in both decks."""
    return turn(mine, theirs, (hand, ()), phase=phase, decks=(WILD, WILD))
