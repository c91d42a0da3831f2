"""Parses a deck file's TOML, tolerating odd case and spacing, and explaining syntax errors."""

import json
import re
import tomllib
from typing import Any

from engine.errors import DeckError
from engine.fields import MAX_ERRORS, UNREADABLE
from engine.text import fold, shorten

MAX_BYTES = 128 * 2**10
MAX_NESTING = 12
STOPPED = "(the check stops here, so there may be more errors)"
"""Follows an error past which a file cannot be read."""
_UNREADABLE_TEXT = "-0.0e-0_0"
"""A number that nobody types, which takes the place of a value that is not valid TOML."""

# A string that is never closed matches to the end, which keeps the matching time linear.
_STRING_OR_COMMENT = re.compile(
    r'''("""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:\\[^\n]|[^"\\\n])*"?|'[^'\n]*'?|\#[^\n]*)""",
    re.DOTALL,
)
_ODD_SPACE = re.compile(r"[^\S\n]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
_HEADER = re.compile(r"""(\[\[?)([\w .'"-]+)(\]\]?) *(#.*)?""")
_SPACED_KEY = re.compile(r"(^|[{,]) *+([a-z][a-z0-9_ -]*+)=", re.MULTILINE)
_KEY = re.compile(r" *+([\w -]++(?=[:=])|[\w-]++(?= ++\S++ *+$))")
"""The key in `key = value`, and in the slips `key: value` and `key value`."""
_SLIP = re.compile(r"([\w -]++): *+([^#]*[^#\s]).*")
_TRUTHS = ("true", "false")
_LEADING_ZEROS = re.compile(r"= *+0+(?=[0-9])")
_CURLY = re.compile("[“”„‘’‚«»″]")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def parse_toml(raw: bytes, errors: list[str] | None = None) -> dict[str, Any]:
    """Return the tables and values in a deck file. Raise `DeckError` with the line and cause.

    If there is a list of `errors`, one that lies within a single entry is added to it instead, and
    that entry's value is `UNREADABLE`.
    """
    text = decode(raw)
    parts = _STRING_OR_COMMENT.split(text)
    parts[::2] = map(_tidy, parts[::2])
    # Blanking out strings and comments leaves only the syntax, with the same line numbers.
    bare = "".join(
        "_" * (part[0] != "#") + "\n" * part.count("\n") if number % 2 else part
        for number, part in enumerate(parts)
    ).split("\n")
    lines = zip("".join(parts).split("\n"), _find_headers(bare), strict=True)
    tidy = [_tidy_header(line) if is_header else line for line, is_header in lines]
    typed = text.split("\n")

    def read_float(number: str) -> object:
        return UNREADABLE if errors and number == _UNREADABLE_TEXT else float(number)

    last_mended = 0
    while True:
        try:
            data = tomllib.loads("\n".join(tidy), parse_float=read_float)
            break
        except tomllib.TOMLDecodeError as error:
            number, message = _explain(str(error), "\n".join(typed), bare)
        except ValueError:
            raise DeckError(f"a number in it has thousands of digits {STOPPED}") from None
        if errors and number == last_mended:
            raise DeckError(f"{errors.pop()} {STOPPED}")
        entry = _entry_ending_at(number, typed, bare)
        if errors is None or not entry or len(errors) == MAX_ERRORS:
            raise DeckError(f"{message} {STOPPED}")
        errors.append(message)
        last_mended = number
        for index in entry:
            tidy[index] = typed[index] = ""
        if key := _KEY.match(bare[entry[0]]):
            # Spaces keep a repeated key apart from the first, and `Fields` ignores them.
            tidy[entry[0]] = f'"{key[1]}{" " * len(errors)}" = {_UNREADABLE_TEXT}'
    if not data:
        raise DeckError("the file is empty")
    return data


def _entry_ending_at(number: int, lines: list[str], bare: list[str]) -> range:
    """Return the indexes of the entry's lines, or none if the rest cannot be read without them."""
    first = next((index for index in reversed(range(number)) if bare[index].strip()), 0)
    before, code = "".join(bare[:first]), bare[first]
    is_open = any(x.count(a) != x.count(b) for x in (before, code) for a, b in ("[]", "{}"))
    # A long string that is never closed turns the next one inside out, so its rows seem stray.
    suspect = "\n".join(lines[first:number] if _KEY.match(code) else lines)
    is_open |= any(suspect.count(quote) % 2 for quote in ("'''", '"""'))
    return range(0) if is_open or code.lstrip().startswith("[") else range(first, number)


def decode(raw: bytes) -> str:
    """Return a deck file's text, detecting its encoding and converting line ends to newlines."""
    if len(raw) > MAX_BYTES:
        raise DeckError(f"it is larger than the limit of {MAX_BYTES // 2**10} KB")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        cause = f"its encoding is not {error.encoding.upper()}; save it as plain text in UTF-8"
        raise DeckError(f"line {line}: {cause} {STOPPED}") from None
    return re.sub("\r\r?\n|\r", "\n", text)


def _tidy(code: str) -> str:
    """Normalise the case, spaces, keys and numbers in a piece of TOML that has no strings in it."""
    code = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", code)).lower()
    code = _LEADING_ZEROS.sub("= ", code)
    return _SPACED_KEY.sub(lambda found: f"{found[1]}{'-'.join(found[2].split())} =", code)


def _tidy_header(line: str) -> str:
    """Return a table header with its keys normalised, so `[[" Cards"]]` matches `[[cards]]`."""
    found = _HEADER.fullmatch(line.strip())
    if not found:
        return line
    keys = (fold(key.strip(" '\"")) for key in found[2].split("."))
    return found[1] + ".".join(f'"{key}"' for key in keys) + found[3]


def _find_headers(bare: list[str]) -> list[bool]:
    """Return whether each line is a table header, given lines with strings and comments blanked.

    Raise `DeckError` for nesting so deep that it would stall or overflow the parser.
    """
    headers, depth = [], 0
    for number, code in enumerate(bare, 1):
        headers.append(depth == 0 and code.lstrip().startswith("["))
        dots = 0
        for sign in re.findall(r"[][{}.,=]", code):
            depth = max(0, depth + (sign in "[{") - (sign in "]}"))
            dots = dots + 1 if sign == "." else 0
            if depth + dots > MAX_NESTING:
                cause = f"nested deeper than the limit of {MAX_NESTING}"
                raise DeckError(f"line {number}: {cause} {STOPPED}")
    return headers


def _first_unclosed(text: str) -> int | None:
    """Return the line number of the first string that is never closed, or None if all are."""
    for found in _STRING_OR_COMMENT.finditer(text):
        quote = found[0][:3] if found[0].startswith(('"""', "'''")) else found[0][0]
        if quote != "#" and not found[0][len(quote) :].endswith(quote):
            return text.count("\n", 0, found.start()) + 1
    return None


def _explain(message: str, text: str, bare: list[str]) -> tuple[int, str]:
    """Return the line number of the TOML parser's error, and a message that says what to correct.

    `bare` holds the lines of `text` with their strings and comments blanked out.
    """
    lines = text.split("\n")
    found = _PLACE.fullmatch(message)
    cause = found[1] if found else message
    last = max((number for number, line in enumerate(lines, 1) if line.strip()), default=1)
    number = min(int(found[2]), last) if found and found[2] else last
    opened = _first_unclosed(text)
    number = min(number, opened or number)
    line, code, unclosed = lines[number - 1], bare[number - 1], number == opened
    if _CURLY.search(code) or (unclosed and _CURLY.search(line)):
        cause = 'curly quotes; use straight ones (")'
    elif cause.startswith("Cannot overwrite"):
        cause = "this key is given twice"
        headers = [each.strip() for each in bare[:number] if each.lstrip().startswith("[")]
        if headers and headers[-1].startswith("[["):
            cause += "; is a [[...]] line missing above it?"
    elif cause.startswith("Cannot declare"):
        cause = "this table is given twice; an entry of a list takes double brackets, [[...]]"
    elif re.search(r"= *+(?!(true|false)\b)[^\W\d_]", code):
        cause = 'text needs quotes (") around it'
    elif unclosed:
        cause = "a quote is not closed"
    elif cause.startswith("Invalid value") and code.rstrip().endswith("="):
        cause = "the value is missing"
    elif cause.startswith("Expected '='"):
        cause = "expected 'key = value'"
        if slip := _SLIP.fullmatch(line.strip()):
            value = f'"{slip[2]}"' if slip[2][0].isalpha() and slip[2] not in _TRUTHS else slip[2]
            cause += f"; try {shorten(f'{slip[1].strip()} = {value}', 60)}"
    else:
        cause = f"not valid TOML: {shorten(cause[0].lower() + cause[1:], 80)}"
    return number, f"line {number} ({shorten(line)}): {cause}"
