"""Records where the player came in a finished game, against whom, and with what deck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.setup import BotSettings, Seat, Setup
from engine.text import fold
from saves.validation import checked_bot, clean_text

# Each level ranks by the weakest that it can be: Custom has no floor, and Adaptive can match Easy.
_LOWEST_FIRST = ("custom", "easy", "adaptive", "normal", "hard", "expert")


@dataclass(frozen=True, slots=True)
class OpponentPlace:
    """One opponent's settings, and the place in which it finished."""

    bot: BotSettings
    place: int


@dataclass(frozen=True, slots=True)
class Placing:
    """The player's finishing place in one game, with the opponents, deck and rule set."""

    place: int
    """The player's finishing place, where 1 is first. Players who tie share a place."""
    rivals: tuple[OpponentPlace, ...]
    deck: str
    """The name of the player's deck, or of the deck that all the players shared."""
    rule_set: str


def placing_of(
    setup: Setup, bots: Mapping[Seat, BotSettings], places: Sequence[int]
) -> Placing | None:
    """Return the player's placing, given each seat's finishing place in `places`.

    Return None if only bots played, or if `places` is empty because the game is not over.
    """
    if setup.human is None or not places:
        return None
    deck = setup.decks[min(setup.human, len(setup.decks) - 1)]
    name = next((deck[key] for key in deck if fold(str(key)) == "name"), "")
    rivals = tuple(OpponentPlace(bot, places[seat]) for seat, bot in bots.items())
    rule_set = setup.options.get("rules", "")
    return Placing(places[setup.human], rivals, clean_text(str(name)), clean_text(str(rule_set)))


def checked_placing(placing: Placing) -> Placing:
    """Return a loaded record of where the player finished in a game, with the names of its deck and
    rule set made printable. Raise `DamagedError` if an opponent's bot settings are invalid."""
    rivals = tuple(OpponentPlace(checked_bot(rival.bot), rival.place) for rival in placing.rivals)
    return Placing(placing.place, rivals, clean_text(placing.deck), clean_text(placing.rule_set))


def weakest(bots: Iterable[BotSettings]) -> BotSettings:
    """Return the settings of the bot with the lowest level. An unknown level is lowest of all."""

    def rank(bot: BotSettings) -> int:
        return _LOWEST_FIRST.index(bot.level) if bot.level in _LOWEST_FIRST else -1

    return min(bots, key=rank)
