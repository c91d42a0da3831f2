"""What the coach says of moves in Brawl."""

from ai.games.brawl.coach.remarks import Remarks
from ai.games.brawl.strategy import STRATEGY
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD
from tests.engine.brawl.test_specials import table_with


def words_on(table, *moves):
    views = [GAME.view(table.state, 0)]
    for seat, text in moves:
        table.play(seat, text)
        views.append(GAME.view(table.state, 0))
    return [remark.words for remark in Remarks(views[0], "B").on(views)]


def test_a_stolen_hit_is_named_and_is_not_counted_as_scoring():
    table = table_with("steal")
    table.play(0, "hit 1", "hit 1", "hit 1")
    words = words_on(table, (1, "special 1 far"))
    assert any(each.startswith("B moved 1 Hit across from your side of lane") for each in words)
    assert not any("scored" in each for each in words)


def test_hits_scored_are_compared_only_if_one_side_has_far_more():
    own, theirs = (0, "hit 1"), (1, "hit 2")
    assert "You scored 3 Hits in that time, to B's 0." in words_on(table_with("steal"), *[own] * 3)
    level = words_on(table_with("steal"), *[own, theirs] * 4, own, own)
    assert not any("scored" in each for each in level)


def test_a_wasted_card_is_no_reason_to_discard_it_instead():
    table = table_with("steal")
    table.play(0, "hit 1", "hit 1")
    view = GAME.view(table.state, 0)
    padding, elsewhere = ((GAME.parse(table.state, text),) for text in ("hit 1", "hit 2"))
    commentator = STRATEGY.commentator(view, ("A", "B"))
    happenings = commentator.happenings(STRATEGY.analyst(view).futures(padding)[0])
    waste = next(each for each in happenings if each.words.startswith("you add to lane"))
    assert commentator.bears_on(waste, (elsewhere, padding))
    assert not commentator.bears_on(waste, ((DISCARD,), padding))
