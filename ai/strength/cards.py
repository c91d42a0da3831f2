"""Measures what each card adds to a deck, by comparing the score with it and without it.

Only chance may decide whether a card counts as drawn. "At any time in the game" would be biased,
because the winner of a long game draws more of everything. "Early" would be biased too in a game
that goes through the whole deck, because it shows when a card is best and not how good it is. Such
a game is played again with cards left out at random.
"""

from collections import Counter
from collections.abc import Collection, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from ai.arena import Bout, Contest, play_bout
from ai.processes import in_order
from ai.strength.standings import Z95, Tally
from engine.catalog import game_named
from engine.chance import SeededChance
from engine.errors import DeckError
from engine.game import AnyGame, DeckEntry
from engine.setup import Deck

_LEAVE_OUT_CHANCE = 1 / 3
"""The chance that one copy of a card is removed from the deck for a game, in the experiment that
measures each card's worth by comparing wins with and without it."""


@dataclass(slots=True)
class CardTally:
    """How often one card was played, and its deck's scores when it was and was not drawn.

    Each seat that plays the deck counts as one game.
    """

    entry: DeckEntry
    plays: int = 0
    """The number of times that the card was played, in all the games."""
    drawn: Tally = field(default_factory=partial(Tally, "drawn"))
    """The deck's results with this card: in games in which it was dealt to the player or, in the
    experiment that removes random cards, in which it stayed in the deck."""
    not_drawn: Tally = field(default_factory=partial(Tally, "not drawn"))
    """The deck's results without this card: in games in which it was not dealt to the player, or in
    which one copy was removed from the deck as an experiment."""

    @property
    def difference(self) -> float | None:
        """The deck's share of wins with the card drawn less that without, or None if unknown."""
        compared = self.drawn.games and self.not_drawn.games
        return self.drawn.score - self.not_drawn.score if compared else None

    def interval(self, z: float = Z95) -> tuple[float, float]:
        """Return the confidence interval for the deck's share of wins with this card less its share
        without. It uses Newcombe's method, with `z` standard errors each way."""
        one, other = self.drawn.score, self.not_drawn.score
        (low, high), (other_low, other_high) = self.drawn.wilson(z), self.not_drawn.wilson(z)
        return (
            one - other - hypot(one - low, other_high - other),
            one - other + hypot(high - one, other - other_low),
        )


class LeaveOutResult(NamedTuple):
    """One seat's score in a game for which random cards were removed from its deck, to measure how
    much they help."""

    deck: int
    """The index in `Contest.decks` of the seat's deck."""
    left_out: Collection[str]
    """The names of the cards that each had one copy removed from the deck for this game, to measure
    how much they help."""
    score: float


class CardReport:
    """Collects how much each card helps or hurts one deck, given by its index in the contest."""

    def __init__(self, contest: Contest, deck: int) -> None:
        self._game = game_named(contest.game)
        self._index = deck
        self.deck = contest.decks[deck]
        self.games = 0
        self._cards = [CardTally(entry) for entry in self._game.deck_entries(self.deck)]

    def add(self, bout: Bout) -> None:
        """Count the cards that the deck played, and was dealt, in one finished game."""
        match, game = bout.match, self._game
        assert match.outcome is not None
        opening, events = game.start(match.setup, SeededChance(match.seed)), match.events(None)
        for seat in match.seats:
            if bout.decks[seat if game.deck_per_seat else 0] == self._index:
                self.games += 1
                played = Counter(game.cards_played(match.view(seat), events))
                dealt = game.cards_dealt(opening, seat)
                for card in self._cards:
                    card.plays += played[card.entry.name]
                    if game.dealt_description:
                        tally = card.drawn if card.entry.name in dealt else card.not_drawn
                        tally.add(match.outcome.score(seat))

    def add_leave_out_results(self, results: Sequence[LeaveOutResult]) -> None:
        """Count one game of the experiment that removes random cards from a deck to see how much
        they help.

        `results` has each tested seat's score, which counts as "without" for the cards removed from
        its deck and as "with" for the others.
        """
        for result in results:
            for card in self._cards if result.deck == self._index else ():
                (card.not_drawn if card.entry.name in result.left_out else card.drawn).add(
                    result.score
                )

    def ranked(self) -> list[CardTally]:
        """Return the cards' tallies, starting with the card that adds most to the score."""
        return sorted(self._cards, key=lambda c: (c.difference is None, -(c.difference or 0)))

    def verdict(self, card: CardTally) -> str:
        """Return `helps` or `hurts` if the card's effect is significant, and otherwise "".

        The 5% significance level is shared among all the deck's cards (Bonferroni's correction).
        """
        low, high = card.interval(NormalDist().inv_cdf(1 - 0.025 / len(self._cards)))
        return "helps" if low > 0 else "hurts" if high < 0 else ""


def play_leaving_cards_out(
    contest: Contest, tested: int, games: int, jobs: int = 1
) -> Generator[list[LeaveOutResult], None, None]:
    """Play the contest's games with random cards left out of its first `tested` decks.

    For each game, yield the results of the seats that played those decks.
    """
    return in_order(partial(_play_with_cards_left_out, contest, tested), games, jobs)


def _play_with_cards_left_out(contest: Contest, tested: int, number: int) -> list[LeaveOutResult]:
    """Play one game with cards left out of the first `tested` decks, and return their results."""
    game, rng = game_named(contest.game), Random(f"{contest.seed}/left-out/{number}")
    decks, left_out = list(contest.decks), {}
    for index in range(tested):
        decks[index], left_out[index] = _with_cards_left_out(game, decks[index], rng)
    bout = play_bout(replace(contest, decks=tuple(decks), subtract_luck=False), number)
    outcome = bout.match.outcome
    assert outcome is not None
    seated = enumerate(bout.decks)
    return [
        LeaveOutResult(deck, left_out[deck], outcome.score(seat))
        for seat, deck in seated
        if deck < tested
    ]


def _with_cards_left_out(game: AnyGame, deck: Deck, rng: Random) -> tuple[Deck, set[str]]:
    """Return the deck with one copy of some random cards left out, and those cards' names.

    Another of the deck's cards takes each place, because a shorter deck would be a weaker one.
    """
    entries = game.deck_entries(deck)
    copies = [entry.name for entry in entries for _ in range(entry.count)]
    for entry in entries:
        if rng.random() < _LEAVE_OUT_CHANCE:
            present = {each.name for each in game.deck_entries(deck)} - {entry.name}
            other = rng.choice([name for name in copies if name in present])
            with suppress(DeckError):  # The rules fix the number of some cards.
                deck = game.with_card_replaced(deck, entry.name, other)
    left = {entry.name: entry.count for entry in game.deck_entries(deck)}
    return deck, {entry.name for entry in entries if left.get(entry.name, 0) < entry.count}
