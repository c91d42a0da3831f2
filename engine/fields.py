"""Reads and checks a deck file's values, allowing for differences of case and punctuation."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from engine.errors import DeckError
from engine.text import fold, printable, shorten, suggestion

MAX_TEXT = 1000
MAX_ENTRIES = 200
MAX_ERRORS = 100
UNREADABLE = object()
"""Stands for a value whose error has been reported already, such as one that is not valid TOML."""
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}

KeysAllowed = Callable[["Fields"], Collection[str]]
"""A function that returns the keys that suit a table's other values, such as a card's type."""


class Fields:
    """One table of keys and values from a deck file, with getters that check each value.

    `keys` lists every key that the table may have, so that a misspelt one is never ignored, and
    `where` names the table in errors. In place of an unknown key, an error suggests only those
    that are `allowed`. A getter raises `DeckError` for a bad value, and for a missing key that has
    no default. But if there is a list of `errors`, it adds to that and returns a stand-in value.
    """

    def __init__(
        self,
        data: object,
        keys: Collection[str],
        where: str = "",
        allowed: KeysAllowed | None = None,
        errors: list[str] | None = None,
    ) -> None:
        self.where, self._errors = where, errors
        self._values: dict[str, object] = {}
        self._faulty: set[str] = set()
        """The keys whose values are not known, because of an error that has been reported."""
        if not isinstance(data, Mapping):
            if data is not UNREADABLE:
                self.fail(f"expected a table of keys and values, not {_quote(data)}")
            self._faulty.update(keys)
            return
        known, unknown = {fold(key): key for key in keys}, []
        for typed, value in data.items():
            key = known.get(fold(str(typed)))
            if key is None:
                unknown.append(str(typed))
            elif value is UNREADABLE:
                self._faulty.add(key)
            elif key in self._values:
                self.fail(f"'{key}' is given twice")
            else:
                self._values[key] = value
        if not unknown:
            return
        suitable = allowed(self) if allowed else keys
        free = [key for key in suitable if key not in self and self.is_sound(key)]
        for typed in unknown:
            meant = [known[each] for each in get_close_matches(fold(typed)[:80], known, n=1)]
            advice, text = suggestion(typed, keys, free), data.get(typed)
            if isinstance(text, str) and "\n" in text and not set(meant) & set(free):
                advice = "if it is a picture, put it under a [pictures] line at the end of the file"
            self.fail(f"unknown key {_quote(typed)}; {advice}")
            self._faulty.update(key for key in meant if key in free)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def is_sound(self, *keys: str) -> bool:
        """Return whether no error has been found in the values of these keys."""
        return self._faulty.isdisjoint(keys)

    def fail(self, cause: str, *keys: str) -> None:
        """Report an error, with its place in the deck file.

        `keys` are those whose values show the error. If one of them is faulty itself, nothing is
        reported, since this error may only follow from that one.
        """
        message = f"{self.where}: {cause}" if self.where else cause
        if self._errors is None:
            raise DeckError(message)
        if self.is_sound(*keys) and message not in self._errors:
            self._errors.append(message)
            if len(self._errors) == MAX_ERRORS:
                raise DeckError.of([*self._errors, "there are too many errors to look for more"])

    def refuse(self, key: str, cause: str) -> None:
        """Report an error in the key's value, and no more errors that depend on it."""
        self.fail(cause, key)
        self.distrust(key)

    def distrust(self, key: str) -> None:
        """Report no more errors that depend on the key's value, which has an error of its own."""
        self._faulty.add(key)

    def text(self, key: str, default: str | None = None) -> str:
        """Return the key's value as one line of printable text."""
        text = printable(self.lines(key, default))
        if not text and default is None:
            self.refuse(key, f"'{key}' is empty")
        return text or default or ""

    def lines(self, key: str, default: str | None = None) -> str:
        """Return the key's text just as it was typed."""
        value = self._get(key, default)
        if not isinstance(value, str):
            self.refuse(key, f"'{key}' must be text in quotes, not {_quote(value)}")
        elif len(value) > MAX_TEXT:
            self.refuse(key, f"'{key}' is longer than {MAX_TEXT} characters")
        else:
            return value
        return ""

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """Return the key's value as a whole number from `low` to `high`, inclusive."""
        value = typed = self._get(key, default)
        if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,9}(\.0*)?", value.strip()):
            value = float(value.strip())
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            wanted = f"a whole number from {low} to {high}"
            self.refuse(key, f"'{key}' must be {wanted}, not {_quote(typed)}")
            return low if default is None else default
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        """Return the key's value as a boolean. The words true, false, yes and no are accepted."""
        value = self._get(key, default)
        flag = _FLAGS.get(fold(value)) if isinstance(value, str) else value
        if not isinstance(flag, bool):
            self.refuse(key, f"'{key}' must be true or false, not {_quote(value)}")
            return default
        return flag

    def choice(
        self,
        key: str,
        options: Collection[str],
        default: str | None = None,
        allowed: Collection[str] | None = None,
    ) -> str:
        """Return the one of `options` that the key's value names, spelt as it is in `options`.

        If the caller will refuse some options with a reason of its own, `allowed` gives the rest.
        """
        if key not in self and default is not None:
            return default
        typed = self.text(key)
        known = {fold(option): option for option in options}
        if fold(typed) not in known:
            self.refuse(
                key, f"unknown {key} {_quote(typed)}; {suggestion(typed, options, allowed)}"
            )
            return default or ""
        return known[fold(typed)]

    def table(
        self, key: str, keys: Collection[str], allowed: KeysAllowed | None = None
    ) -> "Fields":
        """Return the table nested under `key`, which may have only these `keys`."""
        return Fields(self._get(key, None), keys, self._inside(key), allowed, self._errors)

    def names_in(self, key: str) -> list[str]:
        """Return the keys of the table under `key`, whose author chooses them. It may be absent."""
        table = self._get(key, {})
        if not isinstance(table, Mapping):
            self.refuse(key, f"'{key}' must be a table under [{key}], not {_quote(table)}")
        elif len(table) > MAX_ENTRIES:
            self.refuse(key, f"'{key}' has more than {MAX_ENTRIES} entries")
        else:
            return [shorten(str(name), MAX_TEXT) for name in table]
        return []

    def tables(
        self, key: str, noun: str, keys: Collection[str], allowed: KeysAllowed | None = None
    ) -> list["Fields"]:
        """Return the list of tables under `key`, which is empty if the key is missing.

        Errors refer to each table as `noun` followed by its name, or by its number if it has none.
        """
        entries = self._get(key, ())
        if isinstance(entries, Mapping):
            entries = [entries]
        if not isinstance(entries, list | tuple):
            self.refuse(key, f"'{key}' must be a list of tables, not {_quote(entries)}")
            return []
        if len(entries) > MAX_ENTRIES:
            self.refuse(key, f"'{key}' has more than {MAX_ENTRIES} entries")
            return []
        places = (self._inside(f"{noun} {_name_of(e) or n}") for n, e in enumerate(entries, 1))
        return [
            Fields(entry, keys, where, allowed, self._errors)
            for entry, where in zip(entries, places, strict=True)
        ]

    def _get(self, key: str, default: object) -> Any:
        """Return the key's unchecked value, or `default`. It is an error if that is None."""
        value = self._values.get(key, default)
        if value is None:
            self.refuse(key, f"'{key}' is missing")
            return UNREADABLE
        return value

    def _inside(self, part: str) -> str:
        """Return how errors refer to a part of this table, such as `card 'Drain'`."""
        return f"{self.where}, {part}" if self.where else part


@contextmanager
def all_errors_in(data: object, keys: Collection[str]) -> Iterator[Fields]:
    """Yield a deck file's top table, and after the block raise a `DeckError` with every error."""
    errors: list[str] = []
    yield Fields(data, keys, errors=errors)
    if errors:
        raise DeckError.of(errors)


def are_sound(deck: Fields, cards: list[Fields], *keys: str) -> bool:
    """Return whether these keys can be trusted in every card, so that totals can be checked."""
    return deck.is_sound("cards") and all(card.is_sound(*keys) for card in cards)


def _name_of(entry: object) -> str:
    """Return a table's `name` in quotes for an error message, or "" if it has no usable name."""
    if isinstance(entry, Mapping):
        for key, value in entry.items():
            if fold(str(key)) == "name" and isinstance(value, str) and printable(value):
                return _quote(value)
    return ""


def _quote(value: object) -> str:
    """Return a short form of any value, fit to put in an error message."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number this large"
    return f"'{shorten(str(value))}'"
