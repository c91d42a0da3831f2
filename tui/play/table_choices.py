"""The choices made before a game, and the `Setup` that they lead to."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any

from ai.catalog import strategy_for
from engine.game import AnyGame
from engine.setup import SEEDS, BotSettings, Deck, Player, Setup
from saves.decks import built_in_decks, default_decks
from saves.settings import Settings
from saves.store import Store
from tui.play.difficulty import LEVEL_CHOICES, SPEEDS, bot_for


def new_seed() -> int:
    """Return a random seed for a new game or expedition."""
    return secrets.randbelow(SEEDS)


@dataclass
class TableChoices:
    """The opponents' levels, rule set and decks for a new game, as the set-up page edits them."""

    game: AnyGame
    levels: list[str]
    """The level of each opponent."""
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

    @property
    def deck_seats(self) -> range:
        """The seats that need a deck: all of them, or only seat 0 if the deck is shared."""
        return range(len(self.levels) + 1 if self.game.deck_per_seat else 1)

    def set_opponent_count(self, opponents: int) -> None:
        """Add or remove opponents to reach that number. New ones get the last opponent's level."""
        self.levels = (self.levels + self.levels[-1:] * opponents)[:opponents]

    @property
    def first_deck(self) -> Deck:
        """The deck that the player has until they choose another."""
        return strategy_for(self.game.name).first_deck(built_in_decks(self.game.name, self.rules))

    def with_random_decks(self, seed: int) -> "TableChoices":
        """Return a copy in which every seat that lacked a deck has one chosen at random."""
        rng, decks = Random(f"{seed}/decks"), dict(self.decks)
        strategy, pool = strategy_for(self.game.name), default_decks(self.game.name, self.rules)
        for seat in self.deck_seats:
            if seat not in decks:
                decks[seat] = rng.choice(strategy.random_deck_choices(pool, list(decks.values())))
        return replace(self, decks=decks)

    def opponent_names(self) -> list[str]:
        """Return the bots' names. Every deck must have been chosen."""
        decks = [self.decks[seat] for seat in self.deck_seats]
        return strategy_for(self.game.name).opponent_names(decks, len(self.levels))

    def setup_so_far(self) -> Setup:
        """Return a setup with no players and only the decks chosen so far, for the rule pages."""
        decks = tuple(self.decks[seat].data for seat in self.deck_seats if seat in self.decks)
        return Setup((), decks, self.game.table_options(self.rules, self.training))

    def at_speed(self, bot: BotSettings) -> BotSettings:
        """Return the bot's settings with the chosen seconds per card played, if any were chosen."""
        return replace(bot, speed=self.speed or bot.speed)

    def setup(self, name: str, bot: Callable[[str], BotSettings]) -> Setup:
        """Return the setup for the player called `name`. `bot` gives each level's settings."""
        levelled = map(cache(bot), self.levels)  # The cache saves rereading the results.
        bots = [None, *map(self.at_speed, levelled)]
        players = tuple(map(Player, [name, *self.opponent_names()], bots))
        return replace(self.setup_so_far(), players=players)


def last_choices(game: AnyGame, settings: Settings, decks: Sequence[Deck]) -> TableChoices:
    """Return the player's choices for their last game, as far as they are still possible."""
    own = settings.game(game.name)
    last: dict[str, Any] = _of_type(own.remembered.get("table"), {})
    levels = [level for level in _of_type(last.get("levels"), []) if level in LEVEL_CHOICES]
    players = len(levels) + 1 if len(levels) + 1 in game.seats else game.default_seats
    if last.get("level") != own.level or players != len(levels) + 1:
        levels = [own.level] * (players - 1)  # The level has been changed in the settings since.
    rules = last["rules"] if last.get("rules") in game.rule_sets else "".join(game.rule_sets[:1])
    training = bool(game.training_name) and last.get("training") is True
    choices = TableChoices(game, levels, rules, training)
    choices.speed = last["speed"] if last.get("speed") in SPEEDS else None
    choices.is_rated = last.get("rated") is True
    for seat, name in zip(choices.deck_seats, _of_type(last.get("decks"), []), strict=False):
        if deck := next((d for d in decks if (d.name, d.rules) == (name, rules)), None):
            choices.decks[seat] = deck
    return choices


def remember_choices(choices: TableChoices, settings: Settings) -> Settings:
    """Return the settings with these choices stored in them, for `last_choices` to find."""
    own = settings.game(choices.game.name)
    level = choices.levels[0] if len(set(choices.levels)) == 1 else own.level
    table = {
        "level": level,
        "levels": list(choices.levels),
        "rated": choices.is_rated,
        "rules": choices.rules,
        "speed": choices.speed,
        "training": choices.training,
        "decks": [choices.decks[s].name if s in choices.decks else "" for s in choices.deck_seats],
    }
    name = choices.game.name
    return settings.remembering(name, "table", table).with_game(name, level=level)


def _of_type(value: object, default: Any) -> Any:
    """Return `value` if it has the same type as `default`, and otherwise `default`."""
    return value if isinstance(value, type(default)) else default


def rematch_setup(
    game: AnyGame, setup: Setup, level: str | None, settings: Settings, store: Store
) -> Setup:
    """Return the setup for a rematch, with every bot at `level` if one is given.

    Otherwise only the bots that adapt to the player's results change in strength.
    """
    changed = [
        each for each in setup.players if each.bot and (level or each.bot.level == "adaptive")
    ]
    if not changed:
        return setup
    bot = bot_for(game.name, level or "adaptive", settings, store)
    bot = last_choices(game, settings, ()).at_speed(bot)
    players = (replace(each, bot=bot) if each in changed else each for each in setup.players)
    return replace(setup, players=tuple(players))
