"""The open table as a value, for the evaluator to judge and for its answers to be remembered by."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import HAND_SIZE, Card, Kind
from engine.games.jungle_brawl.state import DRAW, NO_CARD, PLAY, RESOLVE, Played, State, Table
from engine.setup import Seat


class Pass(NamedTuple):
    """A player's last resolving. The more damage they took, the less of an answer they held."""

    kept: int = 0
    damage: int = 0
    over: Kind = NO_CARD
    """The card that they did not answer."""


class Scene(NamedTuple):
    life: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile: tuple[Played, ...]
    direction: int
    turn: Seat
    passes: tuple[Pass, ...]


def scene_at(table: Table, hand_sizes: Sequence[int], passes: Sequence[Pass]) -> Scene:
    life, pile = tuple(table.life), tuple(table.pile)
    return Scene(life, tuple(hand_sizes), pile, table.direction, table.turn, tuple(passes))


def scene_of(state: State) -> Scene:
    return scene_at(state, [len(hand) for hand in state.hands], _passes(state))


def scene_after(cards: tuple[Card, ...], scene: Scene, choice: Kind) -> Scene:
    """Once the player has played that card, or has resolved and nobody has drawn yet."""
    seat, sizes, passes = scene.turn, list(scene.hand_sizes), list(scene.passes)
    table = Table(cards, list(scene.life), [], list(scene.pile), scene.direction, seat)
    if choice != NO_CARD:
        sizes[seat] -= 1
        rules.add_to_pile(table, seat, choice)
    else:
        passes[seat] = Pass(sizes[seat], rules.take_pile(table, seat)[0], scene.pile[-1].card)
        if not table.life[seat]:
            table.turn = rules.next_living(table.life, seat, table.direction)
    return scene_at(table, sizes, passes)


def _passes(state: State) -> list[Pass]:
    """Reads the history backwards, as far as each living seat's last resolving."""
    passes, drew = [Pass()] * len(state.life), [0] * len(state.life)
    wanted = {seat for seat, life in enumerate(state.life) if life}
    for step in reversed(range(len(state.history))):
        seat, verb, value = state.history[step]
        if verb == DRAW:
            drew[seat] = value
        elif verb == RESOLVE and seat in wanted:
            passes[seat] = Pass(HAND_SIZE - drew[seat], value, state.history[step - 1][2])
            wanted.remove(seat)
            if not wanted:
                break
        elif verb == PLAY:
            drew[seat] = 0
    return passes
