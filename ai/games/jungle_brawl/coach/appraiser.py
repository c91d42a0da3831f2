"""Measures luck in Jungle Brawl, from the winning chances with all hands known."""

from collections.abc import Sequence
from random import Random

from ai.appraiser import Appraiser
from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import without
from ai.games.jungle_brawl.bots.features import UnseenStatistics
from ai.games.jungle_brawl.bots.learned_bot import best_choice
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS, open_features
from ai.games.jungle_brawl.bots.public_position import public_position_after, public_position_of
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from engine.chance import Chance
from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.events import GAME_BEGAN
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DRAW, NO_CARD, State, copy_of
from engine.setup import Seat


class JungleBrawlAppraiser(Appraiser[State]):
    """Measures how much the cards drawn helped each player in a finished Jungle Brawl game."""

    def involves_chance(self, events: Sequence[Event]) -> bool:
        return any(event.kind in (DRAW, GAME_BEGAN) for event in events)

    def reshuffled(self, state: State, chance: Chance) -> State:
        state = copy_of(state)
        chance.shuffle(state.deck)
        return state

    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's winning chance with all hands known, after the neural-network bot has
        played every seat until someone takes the pile's damage.
        """
        rule_bot(state.cards).cover_all(state, Chance(Random(0)))
        public, hands = public_position_of(state), [tuple(sorted(hand)) for hand in state.hands]
        seats, unseen = range(len(hands)), UnseenStatistics(state.cards, state.deck + state.covers)
        choice = NO_CARD if rules.survivor(state.life) is not None else None
        while choice != NO_CARD:
            seat = public.turn
            choice = best_choice(evaluator_for(GAME.name), public, hands[seat], unseen)
            public = public_position_after(state.cards, public, choice)
            if choice != NO_CARD:
                hands[seat] = without(hands[seat], choice)
        by_seat = evaluator_for(GAME.name, OPEN_HANDS)(
            [open_features(public, s, hands, unseen) for s in seats]
        )
        return [chance / sum(by_seat) for chance in by_seat]
