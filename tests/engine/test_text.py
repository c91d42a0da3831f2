import sys
import unicodedata

from engine import text
from engine.text import fold, printable

MARKS = "\u0301\u0316" * 30_000  # Out of order, so that normalising has to sort them.


def test_a_flood_of_combining_marks_is_normalised_in_short_pieces(monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, piece):
        lengths.append(len(piece))
        return normalize(form, piece)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert sorted(fold("X" + MARKS)) == sorted("x" + MARKS)
    assert max(lengths) == 30


def test_no_combining_mark_escapes_that():
    marks = [
        char
        for char in map(chr, range(sys.maxunicode + 1))
        if unicodedata.combining(unicodedata.normalize("NFD", char)[0])
    ]
    assert len(marks) > 900
    assert [mark for mark in marks if not text._MANY_MARKS.fullmatch(mark * 30)] == []


def test_ordinary_text_is_composed_whatever_its_length():
    words = " ".join(["Épée", "Tiếng Việt", "한글", "─" * 70] * 50)
    assert printable(unicodedata.normalize("NFD", words)) == words
