"""A player's own deck: read if it can make a game, refused with the cause if not."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.arena import Contest, play
from ai.levels import bot_named
from engine.errors import DeckError
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import EFFECT_USAGE
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from tests.engine.manifest_jungle.scene import ANT, CARDS, CREATURES, DECK, action, field

TOKEN = field("Ant", 1, type="token")


def plus(*cards):
    return {**DECK, "cards": [*CARDS, *cards]}


def two_effects(first, second, **more):
    return plus(action(first, name="X", then={"effect": second, **more}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({**DECK, "cards": CARDS[:-1]}, "36 cards besides the general.*at least 37"),
        (plus(field("X", 1, count=23)), "map of 50 spaces, but the limit is 49"),
        ({**DECK, "cards": CARDS[1:]}, "exactly one card of type 'general', not 0"),
        (plus(field("X", 1, type="general")), "'general', not 2"),
        (plus(field("ONE", 1)), "card 'ONE': another card has the same name"),
        (plus(field("--", 1)), "more than dashes"),
        (plus(field("X", 7)), "card 'X': 'power' must be a whole number from 0 to 6"),
        (plus({"name": "X", "type": "field"}), "'power' is missing"),
        (plus(field("X", 1, type="monut")), "did you mean 'mount'"),
        (plus(field("X", 1, diagnal=True)), "did you mean 'diagonal'"),
        (plus(field("X", 1, effect="boost")), "type 'field' has no 'effect'"),
        (plus(field("X", 1, safe=True)), "'safe' needs a 'range'"),
        (plus(field("X", 1, reach=2)), "'reach' goes with 'instead'"),
        (plus(field("X", 1, amount=2)), "'amount' goes with 'instead'"),
        (plus(field("X", 1, instead="reroll")), "unknown instead 'reroll'"),
        (plus(field("X", 1, type="mount", steps=1)), "'steps' must be.*from 2"),
        (plus(action("hazard")), "'amount' is missing"),
        (plus(action("hazzard")), "did you mean 'hazard'"),
        (plus(action("hold", name="X", amount=1)), "'hold' takes no 'amount'"),
        (plus(action("hold", name="X", power=1)), "type 'action' has no 'power'"),
        (plus(field("X", 1, art="spidr")), "card 'X': unknown art 'spidr'; did you mean 'spider'"),
        (plus(field("X", 1, art="queen bee of the hive")), "choose from general, fighter"),
        (plus(field("X", 1, homing=-3)), "'homing' must be a whole number from -2 to 3"),
        (plus(action("summon", token="Ant")), "'summon' needs a card of type 'token'"),
        (plus(TOKEN, action("summon")), "'token' is missing"),
        (plus(TOKEN, action("summon", token="Ants")), "unknown token 'Ants'; did you mean 'Ant'"),
        (plus(TOKEN, action("summon", token="Two")), "unknown token 'Two'; choose from Ant"),
        (plus(TOKEN, action("summon", token="Ant", amount=2)), "'summon' takes no 'amount'"),
        (plus(TOKEN, action("hold", name="X", token="Ant")), "'hold' takes no 'token'"),
        (plus(TOKEN, field("X", 1, token="Ant")), "'token' goes with 'instead'"),
        (plus(TOKEN), "no card ever summons the token 'Ant'"),
        (plus(TOKEN | {"when_discarded": ANT}), "no card ever summons the token 'Ant'"),
        (plus(TOKEN | {"count": 13}, action(**ANT)), "13 tokens, but the limit is 12"),
        (plus(TOKEN | {"placing": "escort"}, action(**ANT)), "a token goes where it is summoned"),
        ({**DECK, "cards": [*CARDS[:-2], TOKEN, action(**ANT)]}, "36 cards besides.*the tokens"),
        (plus(field("X", 1, instead="wound", amount=1)), "unknown instead 'wound'"),
        (plus(field("X", 1, when_discarded="hold")), "when_discarded: expected a table"),
        (plus(field("X", 1, when_discarded={"effect": "swap"})), "'swap' cannot follow a discard"),
        (plus(field("X", 1, when_discarded={"effect": "wound"})), "'amount' is missing"),
        (plus(action("hold", name="X", when_discarded=ANT)), "has no 'when_discarded'"),
        (plus(field("X", 1, then={"effect": "hold"})), "type 'field' has no 'then'"),
        (two_effects("evade", "truce"), "'evade' is not played in the action phase"),
        (two_effects("hold", "bost"), "unknown effect 'bost'; choose from weaken, wound, truce"),
        (plus(action("hold", name="X", amout=1)), "unknown key 'amout'; choose from"),
        (two_effects("hold", "swap"), "card 'X', then: 'swap' cannot come second; choose from"),
        (two_effects("hold", "hold"), "the first effect is already 'hold'"),
        (two_effects("hold", "boost", amount=1), "'boost' needs a friend, and 'hold' is not"),
        (two_effects("snare", "hold"), "'hold' needs an enemy, and 'snare' is not"),
        (two_effects("hold", "truce", then={}), "unknown key 'then'"),
    ],
)
def test_a_deck_is_refused_with_the_cause(data, cause):
    with pytest.raises(DeckError, match=cause):
        GAME.check_deck(data)


def test_sloppy_typing_reads_the_same():
    neat = field("Éclaireuse", 2, type="mount", instead="push", amount=1, diagonal=True)
    sloppy = {" Name": "Éclaireuse ", "TYPE": " Mount", "Power": "2", "instead": "PUSH"}
    sloppy |= {"amount": 1.0, "diagonal": "yes"}
    assert read_deck(plus(sloppy))[1] == read_deck(plus(neat))[1]


def test_the_new_keys_are_as_forgiving():
    neat = field("X", 2, when_discarded=ANT, art="spider")
    sloppy = field("X", 2, ART=" Spider") | {"When Discarded": {"Effect": "SUMMON", "token": "ant"}}
    assert read_deck(plus(TOKEN, sloppy))[1] == read_deck(plus(neat, TOKEN))[1]


MORE_KEYS = {"steps", "reach", "reveals", "support", "art"}
KEYS = sorted({key for card in CARDS + CREATURES for key in card} | MORE_KEYS)
TABLES = [ANT, {"effect": "hold"}, {"effect": "boost", "amount": 1}, {}]
TYPES = ["general", "mount", "action", "token"]
VALUES = st.sampled_from([*EFFECT_USAGE, *TYPES, *TABLES, "", [], None, 1e999])


@settings(max_examples=150)
@given(st.sampled_from(CARDS), st.dictionaries(st.sampled_from(KEYS), VALUES | st.integers(-1, 7)))
def test_any_card_is_read_or_refused_in_our_own_words(card, changes):
    try:
        cards = read_deck(plus({**card, "name": "X", **changes}))[1]
    except DeckError as error:
        assert "\n" not in str(error)
    else:
        assert len(list(map(rules_text, cards))) == len(CARDS) + 1


def wild_deck(rng):
    tokens = [f"token {n}" for n in range(3)]

    def effect(key, name):
        amount = {"amount": rng.randint(1, 6)} if EFFECT_USAGE[name].has_amount else {}
        return {key: name} | ({"token": rng.choice(tokens)} if name == "summon" else amount)

    def unit(name, type_):
        numbers = {key: rng.randint(0, 3) for key in ("attack", "defence", "support")}
        abilities = ["boost", "weaken", "hold", "push", "swap", "summon"]
        more = {"steps": rng.randint(2, 3), "reach": rng.randint(1, 3), "range": rng.randint(2, 3)}
        more |= {"homing": rng.randint(-2, 3), **effect("instead", rng.choice(abilities))}
        more["when_discarded"] = effect("effect", rng.choice(["summon", "wound", "hold"]))
        flags = {key: rng.random() < 0.3 for key in ("diagonal", "safe", "tramples")}
        return field(name, rng.randint(0, 4), type=type_, **numbers, **more, **flags)

    def with_second_effect(card):
        two = card | {"then": effect("effect", rng.choice(list(EFFECT_USAGE)))}
        with suppress(DeckError):
            read_deck(plus(two | {"name": "X"}, *cards[1:7]))
            return two
        return card

    cards = [unit("to", "general"), *(unit(name, "token") | {"count": 4} for name in tokens)]
    cards += [action("summon", name=f"call {name}", token=name) for name in tokens]
    cards += [unit(f"at {n}", rng.choice(["field", "mount"])) for n in range(rng.randint(14, 36))]
    actions = [action(name, reveals=True) | effect("effect", name) for name in EFFECT_USAGE]
    cards += [with_second_effect(card) for card in actions]
    return GAME.check_deck({"name": "Wild", "cards": cards})


def test_the_bots_finish_games_with_any_deck_that_the_vocabulary_allows():
    for seed, names in enumerate([("normal", "easy")] * 6 + [("expert:4", "normal")] * 2):
        bots = tuple(bot_named(GAME.name, name) for name in names)
        decks = wild_deck(Random(seed)), wild_deck(Random(-seed - 9))
        for bout in play(Contest(GAME.name, bots, decks, seed), 1):
            assert len(bout.match.log) < GAME.move_limit
