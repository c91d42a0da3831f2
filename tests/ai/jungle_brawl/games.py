"""Games for the bots' tests to look at."""

from random import Random

from ai.games.jungle_brawl.strategy import STRATEGY
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.game import GAME
from tests.engine.jungle_brawl.table import CARDS


def _deck(*cards):
    return read_deck({"name": "Odd", "cards": list(cards)})[1]


DECKS = {
    "classic": CARDS,
    "one card": _deck({"name": "Punch", "count": 24, "damage": 3}),
    "mostly specials": _deck(
        {"name": "A very long name " * 9, "count": 7, "damage": 10},
        *({"name": name, "count": 6, "special": name} for name in ("imitate", "reflect", "steal")),
    ),
    "twelve kinds": _deck(
        {"name": "Salve", "count": 4, "heal": 3},
        {"name": "Echo", "count": 2, "special": "imitate"},
        *({"name": f"Blow {n}", "count": 2, "damage": n, "heal": n % 3} for n in range(1, 11)),
    ),
}


def positions(seats, seed, cards=CARDS, level="normal"):
    """Yield every state of a game between rule-based bots, as one object that keeps changing."""
    rng = Random(seed)
    chance = Chance(rng)
    state = rules.deal(cards, seats, chance, None)
    yield state
    while GAME.outcome(state) is None:
        move = STRATEGY.rule_move(GAME.view(state, state.turn), STRATEGY.levels[level], rng)
        assert move in GAME.moves(state, state.turn)
        GAME.apply(state, state.turn, move, chance)
        yield state
