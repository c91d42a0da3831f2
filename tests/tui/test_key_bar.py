from tests.tui.test_sizes import Auditor
from tui.widgets.key_bar import KeyBar, ShownKey


def test_a_bar_with_too_many_keys_drops_the_last_of_them_and_keeps_the_way_out():
    keys = [ShownKey(letter, "a long label", letter) for letter in "abcdefgh"]
    canvas = Auditor(80, 1, KeyBar.PAPER, True)
    KeyBar().draw(canvas, (*keys, ShownKey("Esc", "menu", "menu")))
    assert not canvas.cut
    assert [text for text, *_ in canvas._words[::2]] == [*"abcd", "Esc"]
