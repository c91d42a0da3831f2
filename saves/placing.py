"""Where the player came in a finished game, against whom, and with what deck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.setup import BotSettings, Seat, Setup
from engine.text import fold
from saves.validation import checked_bot, clean_text

# Custom can be as weak as one likes, and Adaptive as weak as Easy.
_LOWEST_FIRST = ("custom", "easy", "adaptive", "normal", "hard", "expert")


@dataclass(frozen=True, slots=True)
class Rival:
    bot: BotSettings
    place: int


@dataclass(frozen=True, slots=True)
class Placing:
    place: int
    """From 1. Those who are level share a place."""
    rivals: tuple[Rival, ...]
    deck: str
    """The name of the player's, or of the one that all shared."""
    rule_set: str


def placing_of(
    setup: Setup, bots: Mapping[Seat, BotSettings], places: Sequence[int]
) -> Placing | None:
    if setup.human is None or not places:
        return None
    deck = setup.decks[min(setup.human, len(setup.decks) - 1)]
    name = next((deck[key] for key in deck if fold(str(key)) == "name"), "")
    rivals = tuple(Rival(bot, places[seat]) for seat, bot in bots.items())
    rule_set = setup.options.get("rules", "")
    return Placing(places[setup.human], rivals, clean_text(str(name)), clean_text(str(rule_set)))


def checked_placing(placing: Placing) -> Placing:
    rivals = tuple(Rival(checked_bot(rival.bot), rival.place) for rival in placing.rivals)
    return Placing(placing.place, rivals, clean_text(placing.deck), clean_text(placing.rule_set))


def lowest(bots: Iterable[BotSettings]) -> BotSettings:
    def rank(bot: BotSettings) -> int:
        return _LOWEST_FIRST.index(bot.level) if bot.level in _LOWEST_FIRST else -1

    return min(bots, key=rank)
