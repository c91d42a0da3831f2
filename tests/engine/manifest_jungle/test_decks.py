"""A player's own deck: read if it can make a game, refused with the cause if not."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.arena import Contest, play
from ai.levels import bot_named
from engine.errors import DeckError
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import VOCABULARY
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from tests.engine.manifest_jungle.scene import CARDS, DECK, action, field


def plus(card):
    return {**DECK, "cards": [*CARDS, card]}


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


KEYS = sorted({key for card in CARDS for key in card} | {"steps", "reach", "reveals", "support"})
VALUES = st.sampled_from([*VOCABULARY, "general", "mount", "action", "", [], {}, None, 1e999])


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
    def effect(key, name):
        return {key: name} | ({"amount": rng.randint(1, 6)} if VOCABULARY[name].has_amount else {})

    def unit(name, type_):
        numbers = {key: rng.randint(0, 3) for key in ("attack", "defence", "support", "homing")}
        ability = effect("instead", rng.choice(["boost", "weaken", "hold", "push", "swap"]))
        more = {"steps": rng.randint(2, 3), "reach": rng.randint(1, 3), "range": rng.randint(2, 3)}
        flags = {key: rng.random() < 0.3 for key in ("diagonal", "safe")}
        return field(name, rng.randint(0, 4), type=type_, **numbers, **ability, **more, **flags)

    cards = [unit("to", "general")]
    cards += [unit(f"at {n}", rng.choice(["field", "mount"])) for n in range(rng.randint(19, 41))]
    cards += [action(name, reveals=True) | effect("effect", name) for name in VOCABULARY]
    return GAME.check_deck({"name": "Wild", "cards": cards})


def test_the_bots_finish_games_with_any_deck_that_the_vocabulary_allows():
    for seed, names in enumerate([("normal", "easy")] * 6 + [("expert:4", "normal")] * 2):
        bots = tuple(bot_named(GAME.name, name) for name in names)
        decks = wild_deck(Random(seed)), wild_deck(Random(-seed - 9))
        for bout in play(Contest(GAME.name, bots, decks, seed), 1):
            assert len(bout.match.log) < GAME.move_limit
