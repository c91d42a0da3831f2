"""The choices made before a game, and the `Setup` that they lead to."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ai.catalog import strategy_for
from engine.chance import SeededChance
from engine.game import AnyGame
from engine.rounds import WINS_CHOICES
from engine.setup import GUEST, SEEDS, BotSettings, Deck, Player, Seat, Setup, is_bot_file
from saves.decks import built_in_decks, default_decks
from saves.settings import Settings
from saves.store import Store
from tui.play.difficulty import LEVEL_CHOICES, SPEEDS, bot_for
from tui.play.guests import Guest, guests_of
from tui.play.people import last_names, remembering_names, with_people_named

PERSON = "person"
"""What the set-up page offers among the levels, to give an opponent's seat to a friend."""


def new_seed() -> int:
    """Return a random seed for a new game or expedition."""
    return secrets.randbelow(SEEDS)


@dataclass
class TableChoices:
    """The opponents' levels, rule set and decks for a new game, as the set-up page edits them."""

    game: AnyGame
    levels: list[str]
    """The level of each opponent, or the name of a file in the player's `bots` folder."""
    rules: str = ""
    """The name of the rule set, or "" in a game that has only one."""
    training: bool = False
    """Whether to play a real-time game in turns instead, with no clock."""
    decks: dict[int, Deck] = field(default_factory=dict)
    """The decks chosen so far, keyed by seat. A deck that all players share is under seat 0."""
    speed: float | None = None
    """The opponents' speed in seconds per card, or None for their level's own speed."""
    is_rated: bool = False
    """Whether the player wants a rated game. The table may be one that cannot be rated."""
    guests: dict[int, Guest] = field(default_factory=dict)
    """The characters who have been invited, by their index in `levels`, which they ignore."""
    wins: int | None = None
    """The wins that take the match, or None for the game's usual number."""
    friends: set[int] = field(default_factory=set)
    """The opponents who are people, by their index in `levels`, which they ignore."""
    names: dict[Seat, str] = field(default_factory=dict)
    """The names that were typed for a game among friends, by seat."""

    @property
    def deck_seats(self) -> range:
        """The seats that need a deck: all of them, or only seat 0 if the deck is shared."""
        return range(len(self.levels) + 1 if self.game.deck_per_seat else 1)

    def set_opponent_count(self, opponents: int) -> None:
        """Add or remove opponents to reach that number. New ones get the last opponent's level."""
        self.levels = (self.levels + self.levels[-1:] * opponents)[:opponents]
        self.guests = {index: guest for index, guest in self.guests.items() if index < opponents}
        self.friends = {index for index in self.friends if index < opponents}

    def set_level(self, index: int, level: str) -> None:
        """Give the opponent with that index a level. It takes the place of any guest there.

        The level `PERSON` gives the seat to a friend.
        """
        self.friends = self.friends | {index} if level == PERSON else self.friends - {index}
        self.levels[index] = "normal" if level == PERSON else level
        if self.guests.pop(index, None) and self.game.deck_per_seat:
            self.decks.pop(index + 1, None)

    @property
    def seat_for_a_friend(self) -> Seat | None:
        """The first seat that is a bot's, or else a new one, or None if people fill the table."""
        return next((n for n in range(1, self.game.seats[-1]) if n - 1 not in self.friends), None)

    def seat_friend(self, seat: Seat, name: str) -> None:
        """Give the seat to a person of that name, adding it to the table if need be."""
        self.set_opponent_count(max(seat, len(self.levels)))
        self.set_level(seat - 1, PERSON)
        self.names[seat] = name

    def invite(self, name: str) -> None:
        """Seat the character, and any company that it keeps, with the deck that it brings.

        A guest takes the place of an ordinary opponent, or else a new seat, or else the last
        guest's.
        """
        guest = guests_of(self.game.name)[name]
        party = (name, *guest.character.company)
        for each in party:
            if each not in (seated.name for seated in self.guests.values()):
                self.set_opponent_count(max(len(self.levels), self._seats_for_one_more_guest()))
                self.guests[self._seat_for_one_of(party)] = guests_of(self.game.name)[each]
        self.friends -= set(self.guests)
        if guest.deck and guest.deck.rules != self.rules:
            self.rules = guest.deck.rules
            self.decks = {0: self.first_deck}
        if guest.deck:
            index = next(index for index, each in self.guests.items() if each == guest)
            self.decks[index + 1 if self.game.deck_per_seat else 0] = guest.deck

    def _seat_for_one_of(self, party: Sequence[str]) -> int:
        """Return the index of the first ordinary opponent, or the last guest outside the party."""
        ordinary = [index for index in range(len(self.levels)) if index not in self.guests]
        others = [index for index, guest in self.guests.items() if guest.name not in party]
        ordinary.sort(key=self.friends.__contains__)
        return ordinary[0] if ordinary else max(others)

    def _seats_for_one_more_guest(self) -> int:
        """Return how many opponents would seat another guest, or the most that there can be."""
        return min(len(self.guests) + len(self.friends) + 1, self.game.seats[-1] - 1)

    @property
    def first_deck(self) -> Deck:
        """The deck that the player has until they choose another."""
        return strategy_for(self.game.name).first_deck(built_in_decks(self.game.name, self.rules))

    def with_random_decks(self, seed: int) -> "TableChoices":
        """Return a copy in which every seat that lacked a deck has one chosen at random."""
        chance, decks = SeededChance(seed), dict(self.decks)
        strategy, pool = strategy_for(self.game.name), default_decks(self.game.name, self.rules)
        for seat in self.deck_seats:
            if seat not in decks:
                options = strategy.random_deck_choices(pool, list(decks.values()))
                decks[seat] = chance.choose(options, "choice of deck")
        return replace(self, decks=decks)

    def opponent_names(self) -> list[str]:
        """Return the bots' names. Every deck must have been chosen."""
        decks = [self.decks[seat] for seat in self.deck_seats]
        usual = strategy_for(self.game.name).opponent_names(decks, len(self.levels))
        invited = {index: guest.name for index, guest in self.guests.items()}
        others = (name for name in usual if name not in invited.values())
        return [invited.get(index) or next(others) for index in range(len(self.levels))]

    def setup_so_far(self) -> Setup:
        """Return a setup with no players and only the decks chosen so far, for the rule pages."""
        decks = tuple(self.decks[seat].data for seat in self.deck_seats if seat in self.decks)
        options = dict(self.game.table_options(self.rules, self.training))
        for guest in self.guests.values():
            options |= guest.character.options
        if self.wins not in (None, self.game.usual_wins):
            options["wins"] = self.wins
        return Setup((), decks, options)

    def at_speed(self, bot: BotSettings) -> BotSettings:
        """Return the bot's settings with the chosen seconds per card played, if any were chosen."""
        return replace(bot, speed=self.speed or bot.speed)

    def bots(self, bot: Callable[[str], BotSettings]) -> list[BotSettings]:
        """Return each opponent's settings, at its own speed. `bot` gives each level's settings."""
        levelled = map(cache(bot), self.levels)  # The cache saves rereading the results.
        return [self.guests[n].bot if n in self.guests else x for n, x in enumerate(levelled)]

    def setup(self, name: str, bot: Callable[[str], BotSettings]) -> Setup:
        """Return the setup for the player called `name`. `bot` gives each level's settings."""
        return self._setup_with(name, list(map(self.at_speed, self.bots(bot))))

    def player_names(self, name: str) -> tuple[str, ...]:
        """Return every seat's name, if the player's is `name`. Every deck must have been chosen."""
        return self._setup_with(name, [BotSettings()] * len(self.levels)).names

    def _setup_with(self, name: str, bots: Sequence[BotSettings]) -> Setup:
        """Return the setup with these bots in the opponents' seats that no friend has."""
        seated = [None if index in self.friends else bot for index, bot in enumerate(bots)]
        players = tuple(map(Player, [name, *self.opponent_names()], [None, *seated]))
        return with_people_named(replace(self.setup_so_far(), players=players), name, self.names)


def usual_seats(game: AnyGame, settings: Settings) -> int:
    """Return how many sit at the table until the player chooses. A newcomer starts with a duel."""
    return game.seats[0] if settings.has_gentle_start else game.default_seats


def last_choices(
    game: AnyGame, settings: Settings, decks: Sequence[Deck], own_bots: Collection[str] = ()
) -> TableChoices:
    """Return the player's choices for their last game, as far as they are still possible."""
    own = settings.game(game.name)
    last: dict[str, Any] = _of_type(own.remembered.get("table"), {})
    known = (*LEVEL_CHOICES, *own_bots)
    levels = [level if level in known else own.level for level in _of_type(last.get("levels"), [])]
    players = len(levels) + 1 if len(levels) + 1 in game.seats else usual_seats(game, settings)
    if last.get("level") != own.level or players != len(levels) + 1:
        levels = [own.level] * (players - 1)  # The level has been changed in the settings since.
    rules = last["rules"] if last.get("rules") in game.rule_sets else "".join(game.rule_sets[:1])
    training = bool(game.training_name) and last.get("training") is True
    choices = TableChoices(game, levels, rules, training)
    choices.speed = last["speed"] if last.get("speed") in SPEEDS else None
    choices.wins = next((wins for wins in WINS_CHOICES if wins == last.get("wins")), None)
    choices.friends = {n for n in range(len(levels)) if n in _of_type(last.get("friends"), [])}
    choices.names = last_names(settings, game.name)
    choices.is_rated = last.get("rated") is True
    for seat, name in zip(choices.deck_seats, _of_type(last.get("decks"), []), strict=False):
        if deck := next((d for d in decks if (d.name, d.rules) == (name, rules)), None):
            choices.decks[seat] = deck
    names = _of_type(last.get("guests"), []) if last.get("level") == own.level else []
    for index, name in zip(range(len(levels)), names, strict=False):
        if name and (guest := guests_of(game.name).get(str(name))):
            choices.guests[index] = guest
            if guest.deck and game.deck_per_seat:
                choices.decks[index + 1] = guest.deck
    return choices


def remember_choices(choices: TableChoices, settings: Settings) -> Settings:
    """Return the settings with these choices stored in them, for `last_choices` to find."""
    own, guests = settings.game(choices.game.name), choices.guests
    is_one_level = len(set(choices.levels)) == 1 and not is_bot_file(choices.levels[0])
    level = choices.levels[0] if is_one_level and not choices.friends else own.level
    table = {
        "level": level,
        "levels": list(choices.levels),
        "guests": [guests[n].name if n in guests else "" for n in range(len(choices.levels))],
        "friends": sorted(choices.friends),
        "rated": choices.is_rated,
        "rules": choices.rules,
        "speed": choices.speed,
        "training": choices.training,
        "wins": choices.wins,
        "decks": [choices.decks[s].name if s in choices.decks else "" for s in choices.deck_seats],
    }
    name = choices.game.name
    settings = remembering_names(settings, name, choices.names)
    return settings.remembering(name, "table", table).with_game(name, level=level)


def without_chosen_speed(game: str, settings: Settings) -> Settings:
    """Return the settings with no speed chosen at the table set-up, so that the level's applies."""
    table = _of_type(settings.game(game).remembered.get("table"), {})
    return settings.remembering(game, "table", {**table, "speed": None})


def _of_type(value: object, default: Any) -> Any:
    """Return `value` if it has the same type as `default`, and otherwise `default`."""
    return value if isinstance(value, type(default)) else default


def rematch_setup(
    game: AnyGame, setup: Setup, level: str | None, settings: Settings, store: Store
) -> Setup:
    """Return the setup for a rematch, with every bot but a guest at `level` if one is given.

    Otherwise only the bots that adapt to the player's results change in strength.
    """
    bots = (each for each in setup.players if each.bot and each.bot.level != GUEST)
    changed = [each for each in bots if level or (each.bot and each.bot.level == "adaptive")]
    if not changed:
        return setup
    bot = bot_for(game.name, level or "adaptive", settings, store)
    bot = last_choices(game, settings, ()).at_speed(bot)
    players = (replace(each, bot=bot) if each in changed else each for each in setup.players)
    return replace(setup, players=tuple(players))
