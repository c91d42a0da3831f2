"""Deal codes: a table and its luck, as a few letters to pass on. docs/saves.md has the layout.

A code is one number, made of digits that each have a base of their own, and written in
Crockford's base 32. Like a bank account's, it leaves 1 when divided by a prime; a slip does not.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from textwrap import wrap
from zlib import crc32

from ai.catalog import strategy_for
from ai.levels import MAX_ITERATIONS
from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.game import AnyGame
from engine.match import AnyMatch, Match
from engine.setup import LEVELS, BotSettings, Data, Deck, Player, Setup
from engine.text import shorten
from saves.decks import built_in_decks

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_PRIME, _CHECKS = 1_048_573, 32**4
_LONGEST = 120
_LAYOUT, _LAYOUTS = 0, 4
_GAMES, _RULES_VERSIONS, _FINGERPRINTS, _KINDS = 8, 4, 2**15, 8
_THOUSAND, _SPEEDS = 1000, 2**14
_ONLY_FOR_SHOW = ("art", "flavour")
_UPGRADE = "that code is from a newer Card Jungle; upgrade to play it"

Digit = tuple[int, int]
"""A value, and the number of values that it could have."""


def fingerprint(deck: Data) -> int:
    """Of the cards and their order. Pictures and prose may change, and the deal stays the same."""
    entries = deck.get("cards", ())
    cards = [{key: card[key] for key in card if key not in _ONLY_FOR_SHOW} for card in entries]
    return crc32(json.dumps(cards, sort_keys=True).encode()) % _FINGERPRINTS


@cache
def decks_by_fingerprint(game: str) -> dict[int, Deck]:
    return {fingerprint(deck.data): deck for deck in built_in_decks(game)}


def code_of(match: AnyMatch) -> str | None:
    """None if a deck is not a built-in one."""
    if match.seed < 0 or not all(_is_built_in(match.game, deck) for deck in match.setup.decks):
        return None
    number = match.seed
    for value, base in reversed(list(_digits_of(match.game, match.setup))):
        number = number * base + value
    number *= _CHECKS
    number += (1 - number) % _PRIME
    letters = ""
    while number:
        number, place = divmod(number, len(_LETTERS))
        letters = _LETTERS[place] + letters
    return "-".join(wrap(letters, 5))


def table_for(code: str, game: AnyGame) -> tuple[Setup, int]:
    """The setup, with no names in it, and the seed. Raises `SetupError` for any other text."""
    digits = _Digits(_number_in(code))
    layout, number = digits.take(_LAYOUTS), digits.take(_GAMES)
    if layout != _LAYOUT or number >= len(GAMES):
        raise SetupError(_UPGRADE)
    if (meant := game_named(list(GAMES)[number])) is not game:
        raise SetupError(f"that is a code for {meant.title}, not {game.title}")
    if (version := digits.take(_RULES_VERSIONS)) > game.rules_version:
        raise SetupError(_UPGRADE)
    seats = game.seats[digits.take(len(game.seats))]
    decks = [_deck(game, digits) for _ in range(seats if game.deck_per_seat else 1)]
    options = {
        **game.table_options(decks[0].rules),
        **game.options_from_numbers([digits.take(size) for size in game.option_sizes]),
        **({"rules_version": version} if version < game.rules_version else {}),
    }
    bots = [_bot(game, digits)]
    while len(bots) < seats - 1:
        bots.append(bots[-1] if digits.take(2) else _bot(game, digits))
    players = tuple(Player("", bot) for bot in (None, *bots))
    setup = Setup(players, tuple(deck.data for deck in decks), options)
    if digits.rest >= 2**64:
        raise _mistyped(code)
    Match(game, setup, digits.rest)  # The game has the last word on whether it is a table.
    return setup, digits.rest


def _is_built_in(game: AnyGame, deck: Data) -> bool:
    """A fingerprint is too short to vouch for a player's own deck."""
    known = decks_by_fingerprint(game.name).get(fingerprint(deck))
    return bool(known and game.deck_entries(known) == game.deck_entries(game.check_deck(deck)))


def _digits_of(game: AnyGame, setup: Setup) -> Iterator[Digit]:
    yield _LAYOUT, _LAYOUTS
    yield list(GAMES).index(game.name), _GAMES
    yield setup.options.get("rules_version", game.rules_version), _RULES_VERSIONS
    yield game.seats.index(len(setup.players)), len(game.seats)
    yield from ((fingerprint(deck), _FINGERPRINTS) for deck in setup.decks)
    yield from zip(game.options_as_numbers(setup.options), game.option_sizes, strict=True)
    bots = [player.bot or BotSettings() for player in setup.players[1:]]
    for before, bot in zip([None, *bots], bots, strict=False):
        if before:
            yield bot == before, 2
        if bot != before:
            yield from _digits_of_bot(game, bot)


def _digits_of_bot(game: AnyGame, bot: BotSettings) -> Iterator[Digit]:
    """A level goes by its name. Any other bot is spelled out, and comes back as Custom."""
    usual = strategy_for(game.name).levels.get(bot.level)
    yield (LEVELS.index(bot.level) if usual else len(LEVELS)), len(LEVELS) + 1
    if not usual:
        kinds = strategy_for(game.name).kinds
        yield kinds.index(bot.kind if bot.kind in kinds else "rules"), _KINDS
        if bot.kind == "search":
            yield from ((min(bot.iterations, MAX_ITERATIONS), MAX_ITERATIONS + 1), (bot.insight, 2))
        for share in (bot.mistakes, bot.aggression):
            yield round(_THOUSAND * share), _THOUSAND + 1
    if game.real_time:
        has_its_own = not usual or bot.speed != usual.speed
        yield has_its_own, 2
        if has_its_own:
            yield min(round(_THOUSAND * bot.speed), _SPEEDS - 1), _SPEEDS


class _Digits:
    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, base: int) -> int:
        self.rest, value = divmod(self.rest, base)
        return value


def _number_in(code: str) -> int:
    """Spaces, dashes and quotes of any kind are left out, and an O or an I is read as a digit."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code)).upper()
    letters, number = letters.translate(_LOOK_ALIKES), 0
    if len(letters) > _LONGEST or not set(letters) <= set(_LETTERS) or letters.startswith("0"):
        raise _mistyped(code)
    for letter in letters:
        number = number * len(_LETTERS) + _LETTERS.index(letter)
    if number % _PRIME != 1:
        raise _mistyped(code)
    return number // _CHECKS


def _mistyped(code: str) -> SetupError:
    return SetupError(f"'{shorten(code, 50)}' is not a deal code; a letter may be wrong or missing")


def _deck(game: AnyGame, digits: _Digits) -> Deck:
    if deck := decks_by_fingerprint(game.name).get(digits.take(_FINGERPRINTS)):
        return deck
    raise SetupError("that code is from another release, and needs a deck that this one lacks")


def _bot(game: AnyGame, digits: _Digits) -> BotSettings:
    if (level := digits.take(len(LEVELS) + 1)) < len(LEVELS):
        bot = strategy_for(game.name).levels[LEVELS[level]]
    else:
        if (number := digits.take(_KINDS)) >= len(strategy_for(game.name).kinds):
            raise SetupError(_UPGRADE)
        kind = strategy_for(game.name).kinds[number]
        bot = BotSettings(kind if kind in strategy_for(game.name).sparring else "custom", kind)
        if kind == "search":
            iterations = max(1, digits.take(MAX_ITERATIONS + 1))
            bot = replace(bot, iterations=iterations, insight=bool(digits.take(2)))
        mistakes, aggression = (digits.take(_THOUSAND + 1) / _THOUSAND for _ in range(2))
        bot = replace(bot, mistakes=mistakes, aggression=aggression)
    if game.real_time and digits.take(2):
        return replace(bot, speed=digits.take(_SPEEDS) / _THOUSAND)
    return bot
