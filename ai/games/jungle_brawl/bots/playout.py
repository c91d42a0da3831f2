"""Plays out an imagined game through the engine, with one policy for every seat."""

from ai.games.jungle_brawl.bots.choices import Policy, summary_of_state
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.state import NO_CARD, State


def play_on(state: State, policy: Policy, brawls: int, chance: Chance) -> None:
    """Play `state` forward in place until players have taken a pile's damage `brawls` times, or the
    game is won.

    `policy` chooses for every seat. Each must already have set aside its face-down card.
    """
    while brawls and rules.survivor(state.life) is None:
        while _has_a_play(state):
            hand = tuple(sorted(state.hands[state.turn]))
            choice = policy(hand, summary_of_state(state))
            if choice == NO_CARD:
                break
            rules.play(state, state.turn, choice, None)
        rules.resolve(state, state.turn, chance, None)
        brawls -= 1


def _has_a_play(state: State) -> bool:
    """Return whether the player to move holds a card that can be played."""
    if not state.pile:
        return True
    top = state.pile[-1].card
    for kind in state.hands[state.turn]:  # noqa: SIM110  (A search spends most of its time here.)
        if rules.can_react(state.cards, kind, top):
            return True
    return False
