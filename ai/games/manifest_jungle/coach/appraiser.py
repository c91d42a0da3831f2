"""Measures luck in Manifest Jungle, from the winning chances with both hands known."""

from collections.abc import Sequence
from random import Random

from ai.appraiser import Appraiser
from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.dice import DICE_PAIRS, LoadedDice
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.playout import QUICK_POLICY, Playout
from engine.chance import Chance
from engine.events import Event
from engine.game import AnyGame
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, copy_of
from engine.setup import Seat


class ManifestJungleAppraiser(Appraiser[State]):
    """Measures how much the cards and dice helped each player in a finished Manifest Jungle
    game."""

    def involves_chance(self, events: Sequence[Event]) -> bool:
        return any(event.kind in ("draw", "roll") for event in events)

    def reshuffled(self, state: State, chance: Chance) -> State:
        state, piles = copy_of(state), [state.reserves[s] + state.face_down[s] for s in (0, 1)]
        state.face_down = [[], []]
        for seat, pile in enumerate(piles):
            chance.shuffle(pile)
            left = len(state.reserves[seat])
            state.reserves[seat], state.face_down[seat] = pile[:left], pile[left:]
        return state

    def alternatives(
        self, game: AnyGame, before: State, seat: Seat, move: Move, chance: Chance
    ) -> list[tuple[State, int]]:
        """Return every way that the move's dice could have fallen, as a state and a weight of 1.

        There is one state for each pair of dice, each with its own shuffle of the unseen cards.
        """
        found, loaded = [], LoadedDice(Random(chance.pick(2**32)))
        for dice in DICE_PAIRS:
            state = self.reshuffled(before, chance)
            loaded.load(*dice)
            game.apply(state, seat, move, loaded)
            found.append((state, 1))
        return found

    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's winning chance once the rule-based bot has played up to the next die
        or draw. The evaluator's figures from the two seats' views are averaged."""
        playout = Playout(state, mover, QUICK_POLICY, Random(0))
        playout.run_to_a_die_or_draw()
        seat, cards = state.active, card_features_for(state)
        fighting = state.phase == moves.COMBAT
        ending_seat, phase = (seat, moves.COMBAT) if fighting else (1 - seat, TURN_OVER)
        by_seat = evaluator_for(GAME.name)(
            [features(state, s, ending_seat, phase, cards) for s in (0, 1)]
        )
        first = (
            playout.portal_win_chances[0] + playout.undecided * (1 + by_seat[0] - by_seat[1]) / 2
        )
        return [first, 1 - first]
