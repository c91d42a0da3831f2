"""Deal codes, which write a game's setup and random seed as a few letters, so that it can be shared
and played again.

A code is one number, whose digits each have a base of their own, written in Crockford's base 32.
Check digits make it leave a remainder of 1 when divided by a prime, which catches typing errors.
docs/internals/modes.md gives the layout.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from textwrap import wrap
from zlib import crc32

from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.match import Match
from engine.modes.roster import Roster
from engine.setup import LEVELS, BotSettings, Data, Deck, Player, Setup
from engine.text import shorten

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_PRIME, _CHECKS = 1_048_573, 32**4
_LONGEST = 120
_DASH = re.compile("[\u2010-\u2015\u2212]")
_WORD = re.compile(r"-?[0-9A-Z]+(?:-[0-9A-Z]+)*-?")
_FIRST_GROUP = re.compile(r"-?[0-9A-Z]{5}-")
_PRINTED = re.compile(r"(?:[0-9A-Z]{5}-)+[0-9A-Z]{1,5}")
_MOST_STARTS, _MOST_WORDS = 20, 80  # These keep the search of a very long paste quick.
_LAYOUTS = 4
_PLAIN, _STYLED_SEARCH, _WITH_WINS, _WITH_PEOPLE = 0, 1, 2, 3
"""The layouts of a code. The second adds each searching bot's aggression, the third adds the
wins that take the match as well, and the fourth adds which seats are people's. A code has the first
layout that can hold its table, so that earlier releases can read as many codes as possible."""
_LATER_LAYOUTS = 4
"""The base of a digit of the last layout that is always 0, and leaves room for layouts to come."""
_GAMES, _RULES_VERSIONS, _FINGERPRINTS, _KINDS, _WINS = 8, 4, 2**15, 8, 8
_THOUSAND, _SPEEDS, _MOST_ITERATIONS = 1000, 2**14, 1_000_000
_ONLY_FOR_SHOW = ("art", "flavour")
_UPGRADE = "that code is from a newer Card Jungle; upgrade to play it"

Digit = tuple[int, int]
"""One digit of a code: its value, and its base, which is the number of values it can have."""


def fingerprint(deck: Data) -> int:
    """Return a short hash of a deck's cards and their order, ignoring pictures and flavour."""
    entries = deck.get("cards", ())
    cards = [{key: card[key] for key in card if key not in _ONLY_FOR_SHOW} for card in entries]
    return crc32(json.dumps(cards, sort_keys=True).encode()) % _FINGERPRINTS


def deck_with_fingerprint(roster: Roster, wanted: int) -> Deck | None:
    """Return the built-in deck whose cards have the hash `wanted`, or None if there is none."""
    return next((deck for deck in roster.decks if fingerprint(deck.data) == wanted), None)


def write_code(roster: Roster, setup: Setup, seed: int) -> str | None:
    """Return the short code from which this setup and seed can be played again, or None if one of
    the decks or bots is not built in, or the table is an expedition's."""
    if "charms" in setup.options or "staging" in setup.options or setup.has_own_bot:
        return None
    if seed < 0 or not all(_is_built_in(roster, deck) for deck in setup.decks):
        return None
    number = seed
    for value, base in reversed(list(_digits_of(roster, setup))):
        number = number * base + value
    number *= _CHECKS
    number += (1 - number) % _PRIME
    letters = ""
    while number:
        number, place = divmod(number, len(_LETTERS))
        letters = _LETTERS[place] + letters
    return "-".join(wrap(letters, 5))


def read_code(roster: Roster, code: str) -> tuple[Setup, int]:
    """Return a code's setup, whose players have no names, and its seed.

    The code may have other words around it. Raise `SetupError` if there is none for this game.
    """
    game, digits = roster.game, _Digits(_number_in(code))
    layout, number = digits.take(_LAYOUTS), digits.take(_GAMES)
    if number >= len(GAMES) or (layout == _WITH_PEOPLE and digits.take(_LATER_LAYOUTS)):
        raise SetupError(_UPGRADE)
    if (meant := game_named(GAMES[number])) is not game:
        raise SetupError(f"that is a code for {meant.title}, not {game.title}")
    if (version := digits.take(_RULES_VERSIONS)) > game.rules_version:
        raise SetupError(_UPGRADE)
    seats = game.seats[digits.take(len(game.seats))]
    decks = [_read_deck(roster, digits) for _ in range(seats if game.deck_per_seat else 1)]
    options = {
        **game.table_options(decks[0].rules),
        **game.options_from_numbers([digits.take(size) for size in game.option_sizes]),
        **({"rules_version": version} if version < game.rules_version else {}),
    }
    if layout >= _WITH_WINS and (wins := digits.take(_WINS) + 1) != game.wins_to_take(options):
        options["wins"] = wins
    are_people = [digits.take(2) if layout == _WITH_PEOPLE else not seat for seat in range(seats)]
    bots: list[BotSettings] = []
    while len(bots) < seats - sum(are_people):
        bots.append(bots[-1] if bots and digits.take(2) else _read_bot(roster, digits, layout))
    players = tuple(Player("", None if is_person else bots.pop(0)) for is_person in are_people)
    setup = Setup(players, tuple(deck.data for deck in decks), options)
    if digits.rest >= 2**64:
        raise _mistyped(code)
    Match(game, setup, digits.rest)  # This raises if the game cannot start from the table.
    return setup, digits.rest


def _is_built_in(roster: Roster, deck: Data) -> bool:
    """Return whether the deck has the same cards as one of the decks that come with the game."""
    # The cards are compared too, since a player's own deck may share so short a fingerprint.
    game, known = roster.game, deck_with_fingerprint(roster, fingerprint(deck))
    if known is None:
        return False
    entries = game.deck_entries(known)
    return entries == game.deck_entries(game.check_deck(deck)) if entries else known.data == deck


def _digits_of(roster: Roster, setup: Setup) -> Iterator[Digit]:
    """Yield the (value, base) digits that encode the game, decks, options and bots in a deal code,
    the short text that players share to play the same game."""
    game = roster.game
    if setup.is_among_friends:
        bots = [player.bot for player in setup.players if player.bot]
    else:
        bots = [player.bot or BotSettings() for player in setup.players[1:]]
    is_styled = any(bot.kind == "search" and bot.search_aggression != 0.5 for bot in bots)
    numbers, wins = game.options_as_numbers(setup.options), game.wins_to_take(setup.options)
    lacks_wins = wins != game.wins_to_take(game.options_from_numbers(numbers))
    layout = _WITH_WINS if lacks_wins else _STYLED_SEARCH if is_styled else _PLAIN
    layout = _WITH_PEOPLE if setup.is_among_friends else layout
    yield layout, _LAYOUTS
    yield GAMES.index(game.name), _GAMES
    if layout == _WITH_PEOPLE:
        yield 0, _LATER_LAYOUTS
    yield setup.options.get("rules_version", game.rules_version), _RULES_VERSIONS
    yield game.seats.index(len(setup.players)), len(game.seats)
    yield from ((fingerprint(deck), _FINGERPRINTS) for deck in setup.decks)
    yield from zip(numbers, game.option_sizes, strict=True)
    if layout >= _WITH_WINS:
        yield wins - 1, _WINS
    if layout == _WITH_PEOPLE:
        yield from ((player.bot is None, 2) for player in setup.players)
    for before, bot in zip([None, *bots], bots, strict=False):
        if before:
            yield bot == before, 2
        if bot != before:
            yield from _digits_of_bot(roster, bot, layout)


def _digits_of_bot(roster: Roster, bot: BotSettings, layout: int) -> Iterator[Digit]:
    """Yield the (value, base) digits that encode one bot in a deal code, the short text that
    players share to play the same game.

    They give its difficulty level or, if it is not one of the four levels, its separate settings.
    """
    usual = roster.levels.get(bot.level)
    yield (LEVELS.index(bot.level) if usual else len(LEVELS)), len(LEVELS) + 1
    if not usual:
        kinds = roster.kinds
        yield kinds.index(bot.kind if bot.kind in kinds else "rules"), _KINDS
        if bot.kind == "search":
            yield from (
                (min(bot.iterations, _MOST_ITERATIONS), _MOST_ITERATIONS + 1),
                (bot.insight, 2),
            )
            if layout >= _STYLED_SEARCH:
                yield round(_THOUSAND * bot.search_aggression), _THOUSAND + 1
        for share in (bot.mistakes, bot.aggression):
            yield round(_THOUSAND * share), _THOUSAND + 1
    if roster.game.real_time:
        has_its_own = not usual or bot.speed != usual.speed
        yield has_its_own, 2
        if has_its_own:
            yield min(round(_THOUSAND * bot.speed), _SPEEDS - 1), _SPEEDS


class _Digits:
    """Takes the digits of a code's number one at a time, from the least significant."""

    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, base: int) -> int:
        """Remove the lowest digit, which has this base, from the number and return it."""
        self.rest, value = divmod(self.rest, base)
        return value


def _number_in(text: str) -> int:
    """Return the number of the first code in the text whose check digits are right."""
    for candidate in _possible_codes(unicodedata.normalize("NFKC", text).upper()):
        letters, number = re.sub(r"[\W_]", "", candidate).translate(_LOOK_ALIKES), 0
        if len(letters) > _LONGEST or not set(letters) <= set(_LETTERS) or letters.startswith("0"):
            continue
        for letter in letters:
            number = number * len(_LETTERS) + _LETTERS.index(letter)
        if number % _PRIME == 1:
            return number // _CHECKS
    raise _mistyped(text)


def _possible_codes(text: str) -> Iterator[str]:
    """Yield each part of an upper-case text that may be a code, starting with the whole text.

    A code that is copied from a screen can be broken over three lines, and can have whatever else
    was on those lines between its pieces. Only its groups of five letters tell it from the rest.
    """
    yield text
    yield text.partition("CODE")[2]
    words = _WORD.findall(_DASH.sub("-", text))
    starts = (place for place, word in enumerate(words) if _FIRST_GROUP.match(word))
    for start in islice(starts, _MOST_STARTS):
        later = words[start + 1 : start + 1 + _MOST_WORDS]
        for breaks in range(3):
            for pieces in combinations(later, breaks):
                if _PRINTED.fullmatch(code := "".join((words[start], *pieces)).strip("-")):
                    yield code


def _mistyped(code: str) -> SetupError:
    """Return the error to raise for text that is not a valid deal code."""
    return SetupError(f"'{shorten(code, 50)}' is not a deal code; a letter may be wrong or missing")


def _read_deck(roster: Roster, digits: _Digits) -> Deck:
    """Take a deck's hash from a deal code's digits, and return the built-in deck that has it."""
    if deck := deck_with_fingerprint(roster, digits.take(_FINGERPRINTS)):
        return deck
    raise SetupError("that code is from another release, and needs a deck that this one lacks")


def _read_bot(roster: Roster, digits: _Digits, layout: int) -> BotSettings:
    """Take one bot's digits from a deal code, and return the bot's settings."""
    if (level := digits.take(len(LEVELS) + 1)) < len(LEVELS):
        bot = roster.levels[LEVELS[level]]
    else:
        if (number := digits.take(_KINDS)) >= len(roster.kinds):
            raise SetupError(_UPGRADE)
        kind = roster.kinds[number]
        bot = BotSettings(kind if kind in roster.sparring else "custom", kind)
        if kind == "search":
            iterations = max(1, digits.take(_MOST_ITERATIONS + 1))
            bot = replace(bot, iterations=iterations, insight=bool(digits.take(2)))
            if layout >= _STYLED_SEARCH:
                bot = replace(bot, search_aggression=digits.take(_THOUSAND + 1) / _THOUSAND)
        mistakes, aggression = (digits.take(_THOUSAND + 1) / _THOUSAND for _ in range(2))
        bot = replace(bot, mistakes=mistakes, aggression=aggression)
    if roster.game.real_time and digits.take(2):
        return replace(bot, speed=digits.take(_SPEEDS) / _THOUSAND)
    return bot
