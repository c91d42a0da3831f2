"""Every built-in card does what its rules text says, with the numbers that the text gives."""

import re

import pytest

from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.odds import strengths
from engine.text import fold
from saves.decks import built_in_decks
from tests.engine.manifest_jungle.scene import CARDS, DECK, Scene, action, at, table, turn

DECKS = built_in_decks("manifest-jungle")
PUBLISHED = DECKS[:2]
PROOFS = {}


def proves(sentence):
    """Register the decorated function as the check of this sentence of rules text.

    The check is passed the number that each `#` matches. `NAME` matches the card's token.
    """

    def register(check):
        PROOFS[re.escape(sentence).replace(r"\#", r"(\d)").replace("NAME", ".+?")] = check
        return check

    return register


class Trial:
    """A built-in card under test, put into seat 0's deck among the plain test cards."""

    def __init__(self, data, card):
        self.name, self.word, self.power = card.name, fold(card.name), card.traits.power
        entry = next(entry for entry in data["cards"] if entry["name"] == card.name)
        others = [other for other in CARDS if other["name"] != card.name]
        spare = "General" if card.type == "general" else "Ox"
        others = [other for other in others if other["name"] != spare or len(others) < len(CARDS)]
        size = sum(other.get("count", 1) for other in others) + 1
        own = [{**entry, "count": 1 + len(range(size, 38))}]
        if card.type == "token":
            own = [entry, action("summon", token=card.name)]
        own += [other for other in data["cards"] if other["name"] in card.tokens]
        self.deck, self.token = {**DECK, "cards": [*others, *own]}, "".join(card.tokens)

    def unit(self, theirs=None, friends=None, space="g4"):
        return turn({space: self.name, **(friends or {})}, theirs, decks=(self.deck, DECK))

    def held(self, mine, theirs=None, their_hand=(), phase="action"):
        hands = [self.name], their_hand
        return turn(mine, theirs, hands, phase=phase, decks=(self.deck, DECK))

    def attacked(self, *dice):
        scene = self.held({"g4": "Two"}, {"h4": "Two"}).do("end").until("combat")
        return scene.do("attack h4 at g4", dice=dice)


def row(scene, start, number=4):
    """Return the ranks, as letters, in row `number` where moves beginning with `start` end."""
    return "".join(sorted(end[0] for end in scene.ends(start) if end[1] == str(number)))


@proves("Carries riders, up to # power in all.")
def _(card, most):
    scene = card.unit(friends={"f4": "Two", "g3": "One"}).do("move f4 to g4", "move g3 to g4")
    assert scene.power("g4") == card.power + 3 <= most


@proves("Moves up to # steps.")
def _(card, steps):
    assert row(card.unit(space="d4"), "move") == "efg"[:steps]


@proves("May move diagonally.")
def _(card):
    assert {"f3", "f5", "h3", "h5"} <= card.unit().ends("move")


@proves("Attacks up to # spaces away.")
def _(card, reach):
    scene = card.unit({f"{rank}4": "One" for rank in "hijk"}).until("combat")
    assert row(scene, "attack") == "hijk"[:reach]


@proves("Is never discarded when it attacks from a distance.")
def _(card):
    assert card.unit({"i4": "Four"}).fight("g4", "i4", 1, 6).spaces(0) == {"g4"}


@proves("+# when attacking.")
def _(card, bonus):
    state = card.unit({"h4": "One"}).state
    assert strengths(state, at("g4"), at("h4")) == (card.power + bonus, 1)
    assert strengths(state, at("h4"), at("g4")) == (1, card.power)


@proves("+# when attacked.")
def _(card, bonus):
    state = card.unit({"h4": "One"}).state
    assert strengths(state, at("g4"), at("h4")) == (card.power, 1)
    assert strengths(state, at("h4"), at("g4")) == (1, card.power + bonus)


@proves("Adjacent friends have +# power.")
def _(card, bonus):
    scene = card.unit({"h4": "One"}, {"f4": "One", "f5": "One"})
    assert [scene.power(s) for s in ("f4", "f5", "h4", "g4")] == [1 + bonus, 1, 1, card.power]


@proves("+# on its portal roll.")
def _(card, bonus):
    assert card.unit(space="k1").do("roll", dice=[4 - bonus]).state.outcome
    assert not card.unit(space="k1").do("roll", dice=[3 - bonus]).state.outcome


@proves("-# on its portal roll.")
def _(card, penalty):
    assert card.unit(space="k1").do("roll", dice=[4 + penalty]).state.outcome
    assert not card.unit(space="k1").do("roll", dice=[3 + penalty]).state.outcome


@proves("Tramples: takes the space of an adjacent enemy that it attacks and beats.")
def _(card):
    assert card.unit({"h4": "One"}).fight("g4", "h4", 6, 1).spaces(0) == {"h4"}


@proves("Enters only when summoned.")
def _(card):
    scene = Scene(table((card.deck, DECK)))
    state, kind = scene.state, scene.kind(0, card.name)
    assert kind in state.set_aside
    assert kind not in state.hands[0] + state.reserves[0] + state.face_down[0]


@proves("When discarded: summon one NAME in its place, unless on a portal.")
def _(card):
    assert card.unit({"h4": "Four"}).fight("g4", "h4", 1, 6).name("g4") == card.token
    assert not card.unit({"j1": "Four"}, space="k1").fight("k1", "j1", 1, 6).spaces(0)


@proves("When discarded: give -# power for good to the enemy that it fought.")
def _(card, amount):
    scene = card.unit({"h4": "Four"}).fight("g4", "h4", 1, 6)
    assert [scene.do("end").power("h4") for _ in range(3)] == [4 - amount] * 3


@proves("When discarded: the enemy that it fought misses its next move, ability or portal roll.")
def _(card):
    scene = card.unit({"h4": "Four"}).fight("g4", "h4", 1, 6)
    assert not scene.do("end").legal("move")
    assert scene.do("end", "end").legal("move")


@proves("Instead of moving: summon one NAME beside it.")
def _(card):
    scene = card.unit()
    assert scene.ends("use") == {"f4", "h4", "g3", "g5"}
    assert scene.do(f"use {card.word} g4 at h4").name("h4") == card.token
    assert not scene.legal("move")


@proves(
    "Instead of moving: any enemy up to # spaces away misses its next move, ability or portal roll."
)
def _(card, reach):
    assert row(card.unit({f"{rank}4": "One" for rank in "hijk"}), "use") == "hijk"[:reach]
    assert not card.unit({"h4": "One"}).do(f"use {card.word} g4 at h4", "end").legal("move")


@proves("May be placed anywhere on your half.")
def _(card):
    assert row(card.held({}, phase="place"), "place") == "defg"


@proves("May be placed beside a unit of yours on your half.")
def _(card):
    assert row(card.held({"g4": "One"}, phase="place"), "place") == "df"


@proves("Instead of moving: until your next turn, give -# power to any enemy up to # spaces away.")
def _(card, amount, reach):
    scene = card.unit({f"{rank}4": "Four" for rank in "hijk"})
    assert row(scene, "use") == "hijk"[:reach]
    assert not scene.do(f"use {card.word} g4 at h4").legal("move")
    assert [scene.do("end").power("h4") for _ in range(2)] == [4 - amount, 4]


@proves("Instead of moving: until your next turn, give +# power to any friend up to # spaces away.")
def _(card, amount, reach):
    scene = card.unit(friends={f"{rank}4": "One" for rank in "hijk"})
    assert row(scene, "use") == "hijk"[:reach]
    assert not scene.do(f"use {card.word} g4 at h4").legal("move g4")
    assert [scene.do("end").power("h4") for _ in range(2)] == [1 + amount, 1]


@proves("Instead of moving: push an adjacent enemy by # step.")
def _(card, steps):
    scene = card.unit({"h4": "Four", "e4": "One"})
    assert row(scene, "use") == "ijk"[:steps]
    assert scene.do(f"use {card.word} g4 at h4 to i4").spaces(1) == {"i4", "e4"}


@proves("Instead of moving: swap places with an adjacent enemy.")
def _(card):
    scene = card.unit({"k1": "Four"}, space="j1").do(f"use {card.word} j1 at k1")
    assert (scene.spaces(0), scene.spaces(1), scene.legal("roll")) == ({"k1"}, {"j1"}, set())


@proves("Until your next turn, give +# power to a unit of yours.")
def _(card, amount):
    scene = card.held({"g4": "One"}).do(f"play {card.word} at g4")
    assert [scene.do("end").power("g4") for _ in range(2)] == [1 + amount, 1]


@proves("Move a unit of yours by # step.")
@proves("Move a unit of yours by up to # steps.")
def _(card, steps):
    scene = card.held({"d4": "One"})
    assert row(scene, "play") == "efg"[:steps]
    assert scene.do(f"play {card.word} at d4 to e4").spaces(0) == {"e4"}


@proves("Summon one NAME beside a unit of yours.")
def _(card):
    scene = card.held({"g4": "One"}, {"h4": "One"})
    assert scene.ends("play") == {"f4", "g3", "g5"}
    assert scene.do(f"play {card.word} at g3").name("g3") == card.token


@proves("Give -# power for good to an enemy.")
def _(card, amount):
    scene = card.held({}, {"h4": "Four"}).do(f"play {card.word} at h4")
    assert [scene.do("end").power("h4") for _ in range(3)] == [4 - amount] * 3


def played_anyhow(card):
    """Make the card's first legal play, and return the scene and the last space that it names."""
    scene = card.held({"g4": "Two"}, {"h4": "Two"})
    play = min(scene.legal("play"))
    return scene.do(play), play[-2:]


@proves("Then until your next turn, give +# power to that unit.")
def _(card, amount):
    scene, space = played_anyhow(card)
    base = scene.unit(space).traits.power
    assert [scene.do("end").power(space) for _ in range(2)] == [base + amount, base]


@proves("Then until your next turn, give -# power to that enemy.")
def _(card, amount):
    scene, space = played_anyhow(card)
    assert [scene.do("end").power(space) for _ in range(2)] == [2 - amount, 2]


@proves("Then that enemy misses its next move, ability or portal roll.")
def _(card):
    scene, _ = played_anyhow(card)
    assert not scene.do("end").legal("move")
    assert scene.do("end", "end").legal("move")


@proves("Push an enemy by # step.")
@proves("Push an enemy by up to # steps.")
def _(card, steps):
    scene = card.held({}, {"k1": "Four"})
    assert row(scene, "play", 1) == "hij"[-steps:]
    assert scene.do(f"play {card.word} at k1 to j1").spaces(1) == {"j1"}


@proves("An enemy misses its next move, ability or portal roll.")
def _(card):
    scene = card.held({"d2": "One"}, {"d1": "Pusher"}).do(f"play {card.word} at d1", "end")
    assert scene.legal() == {"next", "end", "offer"}
    assert "roll" in scene.do("end", "end").legal()


@proves("A unit of yours swaps places with an adjacent enemy.")
def _(card):
    scene = card.held({"j1": "One", "j2": "One"}, {"k1": "Four"})
    assert scene.legal("play") == {f"play {card.word} at k1 to j1"}
    scene.do(f"play {card.word} at k1 to j1")
    assert (scene.spaces(0), scene.spaces(1)) == ({"k1", "j2"}, {"j1"})


def on_affixed(card):
    """Affix the card to a space, and return the power there of a plain friend and a plain enemy."""
    scene = card.held({"g4": "Two"}, {"h4": "Two"}).do(f"play {card.word} at g4", "end", "end")
    mine = scene.power("g4")
    return mine, scene.do("move g4 to f4", "end", "move h4 to g4").power("g4")


@proves("Affix to a space: your unit there has +# power.")
def _(card, amount):
    assert on_affixed(card) == (2 + amount, 2)


@proves("Affix to a space: an enemy there has -# power.")
def _(card, amount):
    assert on_affixed(card) == (2, 2 - amount)


@proves("Affix to a space: the next enemy to enter stops there and misses its next move.")
def _(card):
    scene = card.held({"f4": "Pony"}, {"g5": "Two"}).do(f"play {card.word} at g4", "end", "end")
    scene.do("move f4 to h4", "end", "move g5 to g4", "end", "end")
    assert not scene.legal("move")


@proves("Your opponent cannot attack on their next turn.")
def _(card):
    scene = card.held({"g4": "One"}, {"h4": "Four"}).do(f"play {card.word}", "end", "next")
    assert scene.state.active == 0
    assert scene.do("end", "next").legal("attack")


@proves("Your opponent cannot play action cards until your next turn.")
def _(card):
    scene = card.held({"g4": "Four"}, {"h4": "One", "k4": "One"}, ["Parry", "Truce"])
    scene.do(f"play {card.word}").until("combat").do("attack g4 at h4", dice=(3, 3))
    assert scene.state.pending_roll is None
    assert "cannot play" in scene.do("end").refusal("play truce")
    assert scene.do("end", "end").until("action").legal("play")


@proves("Then your opponent's rolls have -# until your next turn.")
@proves("Your opponent's rolls have -# until your next turn.")
def _(card, amount):
    scene = card.held({"g4": "One"}, {"h4": "Four"}).do(f"play {card.word}")
    assert strengths(scene.state, at("g4"), at("h4")) == (1, 4 - amount)
    assert strengths(scene.do("end").state, at("h4"), at("g4")) == (4 - amount, 1)
    assert strengths(scene.do("end").state, at("g4"), at("h4")) == (1, 4)


@proves("Your opponent shows you their hand.")
def _(card):
    scene = card.held({}, their_hand=["One", "Parry"]).do(f"play {card.word}")
    assert scene.view(0).shown[1] == (scene.kind(1, "One"), scene.kind(1, "Parry"))


@proves("When you attack: +# in this combat.")
def _(card, amount):
    scene = card.held({"g4": "Two"}, {"h4": "Two"}, phase="combat")
    scene.do("attack g4 at h4", f"play {card.word}", dice=(1, 1 + amount))
    assert not scene.spaces(0) | scene.spaces(1)


@proves("When you are attacked: +# in this combat.")
def _(card, amount):
    scene = card.attacked(1 + amount, 1).do(f"play {card.word}")
    assert not scene.spaces(0) | scene.spaces(1)


@proves("When you are attacked: the attack is called off.")
def _(card):
    scene = card.attacked().do(f"play {card.word}")
    assert (scene.spaces(0), scene.spaces(1), scene.legal("attack")) == ({"g4"}, {"h4"}, set())


@proves("When you have rolled a die: add # to it.")
def _(card, amount):
    scene = card.attacked(1 + amount, 1).do("pass", f"play {card.word}")
    assert not scene.spaces(0) | scene.spaces(1)


@proves("When you have rolled a die: roll it again.")
def _(card):
    scene = card.attacked(5, 1, 6).do("pass", f"play {card.word}")
    assert (scene.spaces(0), scene.spaces(1)) == ({"g4"}, set())


EVERY_CARD = [
    pytest.param(deck.data, card, id=card.name)
    for deck in DECKS
    for card in read_deck(deck.data)[1]
]


@pytest.mark.parametrize(("data", "card"), EVERY_CARD)
def test_a_card_does_what_its_text_says(data, card):
    trial, text = Trial(data, card), rules_text(card)
    if card.type != "action":
        scene = trial.unit({"h4": "Two"}).fight("g4", "h4", 3, 3)
        fought = next(event for event in scene.events if event.kind == "combat")
        assert fought.facts["added"] == (card.traits.power + card.traits.attack, 2)
    for sentence, check in PROOFS.items():
        if found := re.search(sentence, text):
            check(trial, *map(int, found.groups()))
            text = text.replace(found[0], "")
    assert not text.strip(), "every sentence needs a proof"
    assert card.type != "action" or rules_text(card)


def test_the_two_published_factions_come_first_and_the_others_are_marked_as_ours():
    assert [deck.name for deck in PUBLISHED] == ["Followers of Seinz", "Warriors of Justice"]
    assert ["Card Jungle's own" in deck.about for deck in DECKS] == [False, False, True, True]


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
def test_a_deck_has_37_cards_a_modest_general_and_a_way_to_dislodge_a_camper(deck):
    general, *cards = read_deck(deck.data)[1]
    assert (deck.size, len(cards) >= 16) == (37, True)
    assert general.traits.power <= 4
    assert rules_text(general)
    share = sum(card.count for card in cards if card.type in ("field", "mount")) / 37
    assert 0.25 <= share <= 0.35 if deck.name == "Woken Giants" else 0.55 <= share <= 0.65
    assert {"push", "swap"} & {card.effect for card in cards}


MECHANISMS = {
    "a general's ability": lambda card: card.type == "general" and rules_text(card),
    "a mount for two riders": lambda card: card.type == "mount" and card.traits.power <= 2,
    "diagonal moves": lambda card: card.traits.diagonal,
    "a longer range": lambda card: card.traits.range > 1,
    "instead of moving": lambda card: card.type == "field" and card.effect,
    "placed elsewhere": lambda card: card.placing != "back",
    "affixed": lambda card: card.effect in ("cover", "hazard", "snare"),
    "modifies a roll": lambda card: card.effect in ("add", "jinx"),
    "influences a unit": lambda card: card.when and card.effect in ("boost", "hold", "push"),
    "limits the opponent": lambda card: card.effect in ("truce", "silence"),
    "when attacked": lambda card: card.when == "attacked",
    "when rolling": lambda card: card.when == "rolled",
    "shows the hand": lambda card: card.reveals,
}


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_each_mechanism_of_the_rule_text_is_in_each_published_faction(mechanism):
    assert all(any(map(MECHANISMS[mechanism], read_deck(deck.data)[1])) for deck in PUBLISHED)
