"""Who is winning and which lanes matter, as the table shows it."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.games.brawl import rules
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import leader, result_so_far
from engine.games.brawl.state import DISCARD, STOP, Move, copy_of, view_of
from engine.match import Command, Match
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from tests.engine.brawl.table import charm, charmed_table
from tests.tui.brawl.helpers import ASLEEP, drawn, lines_of, match_of, running_brawl
from tests.tui.brawl.test_table import SCRIPT, colours_lesson, modified_bases
from tests.tui.helpers import LARGE, SMALL
from tui.drawing.palette import THEMES
from tui.games.brawl.prompts import prompt_for
from tui.games.brawl.stakes import Stake, stakes
from tui.games.brawl.useful_plays import would_give_up
from tui.games.brawl.zones.display_state import HandState
from tui.games.brawl.zones.hand import Discards, TopCard, TopCardModel
from tui.games.brawl.zones.lanes import Lanes, LanesModel
from tui.games.brawl.zones.scoreboard import RoundStanding, ScoreBar
from tui.games.brawl.zones.stack import visible_cards
from tui.play.seat_view import seat_view_of
from tui.widgets.log import Log

RULES = pytest.mark.parametrize("rule_set", GAME.rule_sets)


def positions(rule_set, games):
    """Yield the match after each move of random rounds between built-in decks."""
    for seed in range(games):
        rng = Random(seed)
        decks = tuple(deck.data for deck in rng.sample(built_in_decks("brawl", rule_set), 2))
        match = Match(
            GAME, Setup((Player("You"), Player("Rival", ASLEEP)), decks, {"wins": 1}), seed
        )
        while not match.outcome:
            seat = rng.choice(match.movers())
            moves = [move for move in match.moves(seat) if move != STOP] or [STOP]
            match.submit(Command(seat, rng.choice(moves)))
            yield match


def can_change(state, seat, base_id):
    """Return whether some run of the seat's own moves wins it that Base, or denies it the other."""

    def standing(state):
        holders = [leader(state.rules, base) for base in state.bases if base.id == base_id]
        return (seat in holders) - (1 - seat in holders)

    def search(state, depth):
        for move in rules.legal_moves(state, seat) if depth and not state.round_over else ():
            if move == DISCARD or (move.target == base_id and move.verb != "base"):
                after = copy_of(state)
                rules.act(after, seat, move)
                if standing(after) > before or search(after, depth - 1):
                    return True
        return False

    before = standing(state)
    return search(state, 5)


@RULES
def test_nobody_who_is_behind_can_change_a_settled_lane(rule_set):
    checked = 0
    for match in positions(rule_set, 15):
        view = match.view(0)
        settled = [b for b in view.bases if stakes(view)[b.id] is Stake.SETTLED and not b.freeze]
        for base in settled:
            state = GAME.guess(view, Random(checked))
            checked += not view.round_over
            for seat in {0, 1} - {leader(view.rules, base)}:
                assert not can_change(state, seat, base.id), view_of(state, seat)
    assert checked > 20


def stakes_by_lane(match):
    view = match.view(0)
    return [stakes(view)[base.id] for base in view.bases]


def test_a_lane_is_close_while_one_hit_would_change_who_holds_it():
    hits = [(0, "hit 1"), (1, "hit 2"), (0, "hit 1")]
    assert stakes_by_lane(match_of(moves=hits)) == [Stake.OPEN, Stake.CLOSE]


def test_a_lead_of_one_is_not_close_if_the_side_behind_is_blocked():
    moves = [(0, "hit 1"), (0, "hit 1"), (1, "hit 1")]
    assert stakes_by_lane(match_of(moves=moves))[0] is Stake.CLOSE
    assert stakes_by_lane(match_of(moves=[*moves, (0, "block 1 far")]))[0] is Stake.OPEN


def test_under_colours_the_owner_of_a_base_needs_only_to_draw_level():
    # Each player leads by one Hit: first on their own Base, and then on the other's.
    for mine, theirs, stake in ((1, 2, Stake.OPEN), (2, 1, Stake.CLOSE)):
        match = colours_lesson(0)
        match.submit(Command(0, match.parse(f"hit {mine}")))
        match.submit(Command(1, match.parse(f"hit {theirs}")))
        assert stakes_by_lane(match) == [stake, stake]


@RULES
def test_the_longer_bar_is_always_the_leaders(rule_set):
    bars, tie_breaks = (ScoreBar(far=False), ScoreBar(far=True)), 0
    for match in positions(rule_set, 3):
        seat_view = seat_view_of(match, 0)
        lines = [lines_of(drawn(bar, seat_view, (35, 1), pictures=False))[0] for bar in bars]
        mine, theirs = (sum(map(line.count, "█▓▒")) for line in lines)
        result = result_so_far(seat_view.view.rules, seat_view.view.bases)
        assert result.winner == (None if mine == theirs else int(theirs > mine))
        assert f"▼ {result.bases[0]}" in lines[0]
        assert f"{result.bases[1]} ▲" in lines[1]
        tie_breaks += bool(result.hits and result.winner is not None)
    assert bool(tie_breaks) == (rule_set == "standard")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (0, "Level"),
        (1, "You lead 1-0 on Bases"),
        (3, "You lead 2-1 on Hits"),
        (8, "Old Moss leads"),
    ],
)
def test_a_line_says_who_leads_and_how(moves, words):
    shown = seat_view_of(match_of(moves=SCRIPT[:moves]), 0), False
    assert words in lines_of(drawn(RoundStanding(), shown, (80, 1)))[0]


def lanes_of(match, pictures=True):
    seat_view = seat_view_of(match, 0)
    model = LanesModel(seat_view, (HandState(seat_view),))
    return drawn(Lanes(), model, (80, 13), pictures)


@pytest.mark.parametrize("pictures", [True, False])
def test_the_lanes_say_in_words_what_is_at_stake(pictures):
    for moves, words in ((1, "CLOSE"), (32, "settled"), (33, "frozen")):
        assert words in "".join(lines_of(lanes_of(match_of(moves=SCRIPT[:moves]), pictures)))


def test_under_colours_a_tied_lane_says_that_it_goes_to_the_owner():
    assert "▲ tie: owner" in "".join(lines_of(lanes_of(colours_lesson(0))))
    assert "owner" not in "".join(lines_of(lanes_of(match_of())))


def test_settled_lanes_suggest_stopping_only_to_a_player_who_is_winning(monkeypatch):
    monkeypatch.setattr("tui.games.brawl.prompts.stakes", lambda view: {0: Stake.SETTLED})
    for moves, is_advised in (([], False), ([(0, "hit 1")], True), ([(1, "hit 1")], False)):
        prompt = prompt_for(seat_view_of(match_of(moves=moves), 0), False)
        assert "A key in [brackets]" in prompt or is_advised
        assert ("Every lane is settled. Enter offers to stop" in prompt) == is_advised


def test_the_prompt_says_when_discards_have_added_to_the_freeze_lock():
    match = match_of("colours", freeze_lock=12)
    while match.view(0).top.type != "freeze":
        match.submit(Command(0, DISCARD))
    prompt, wait = prompt_for(seat_view_of(match, 0), False), match.view(0).freeze_wait(0)
    assert prompt.startswith(
        f"Over 15 discards: you cannot freeze until they use {wait} more cards from their deck."
    )


@pytest.mark.parametrize(("discards", "is_warned"), [(14, False), (15, True)])
def test_the_prompt_warns_before_a_discard_adds_to_the_freeze_lock(discards, is_warned):
    match = match_of("colours", freeze_lock=12)
    for _ in range(discards):
        match.submit(Command(0, DISCARD))
    stuck = replace(seat_view_of(match, 0), moves=(DISCARD, STOP))
    assert ("lengthens your Freeze lock" in prompt_for(stuck, False)) == is_warned
    playable = replace(stuck, moves=(Move("hit", 1), DISCARD, STOP))
    assert ("lengthens your Freeze lock" in prompt_for(playable, False)) == is_warned


@pytest.mark.parametrize(
    ("discards", "lock", "label"),
    [
        (15, 12, "15/15 free discards"),
        (17, 12, "17: Freeze lock +2"),
        (18, 4, "18: Freeze lock +1"),
        (17, 0, "17 discarded"),
    ],
)
def test_the_pile_says_what_it_adds_to_the_freeze_lock(discards, lock, label):
    match = match_of("colours", moves=[(0, "discard")] * discards, freeze_lock=lock)
    assert label in lines_of(drawn(Discards(), HandState(seat_view_of(match, 0)), (24, 7)))[-1]


@pytest.mark.parametrize("top", ["Freeze", "Press"])
@pytest.mark.parametrize(
    ("discard", "side", "is_advised"),
    [
        ("Red Block", 0, False),
        ("Red Block", 1, True),
        ("Red Hit-2", 0, True),
        ("Red Hit-2", 1, False),
    ],
)
def test_the_prompt_points_to_the_top_discard_only_if_it_could_help(top, discard, side, is_advised):
    table = charmed_table(freeze_lock=12)
    table.play(side, "hit 1", card="Red Hit")
    table.play(0, "discard", card=discard)
    table.hold(0, top)
    moves = GAME.moves(table.state, 0)
    assert any(move.from_pile for move in moves)
    seat_view = replace(seat_view_of(match_of("colours"), 0), view=table.view(0), moves=moves)
    assert ("Tab switches" in prompt_for(seat_view, False)) == is_advised


def test_the_pile_counts_every_discard_once_their_deck_is_below_the_locks_size():
    match = match_of("colours", moves=[(0, "discard")] * 17, freeze_lock=12)
    while match.view(0).deck_sizes[1] > 11:
        match.submit(Command(1, DISCARD))
    lines = lines_of(drawn(Discards(), HandState(seat_view_of(match, 0)), (24, 7)))
    assert "17: Freeze lock +2" in lines[-1]


def test_the_prompt_suggests_discarding_a_card_that_could_only_help_the_opponent():
    seat_view = seat_view_of(match_of(), 0)
    dim = replace(seat_view, moves=tuple(m for m in seat_view.moves if m.far or m == DISCARD))
    assert re.match("This card would only help them: .*discard it", prompt_for(dim, False))


def test_a_player_with_only_freezes_left_gives_nothing_up_by_stopping():
    match = match_of(moves=[(1, "hit 1")])
    while match.view(0).top.type != "freeze":
        assert would_give_up(seat_view_of(match, 0))
        match.submit(Command(0, DISCARD))
    assert not would_give_up(seat_view_of(match, 0))


def test_a_wild_hit_is_drawn_in_the_colour_of_its_side():
    table = charmed_table(charm("wild", card="blue"))
    for name in ("Red Hit", "Blue Hit"):
        table.play(0, "hit 1", card=name)
    assert [card.colour for card in visible_cards(table.base(1), 0)] == ["red", "red"]


def colours_of_hit(canvas, row):
    """Return the seats whose colours the first Hit in that row has: at its edge, and inside."""
    palette, strip = THEMES["jungle"], canvas.strips(THEMES["jungle"])[row]
    papers = [segment.style.bgcolor.triplet for segment in strip for _ in segment.text]
    inks = [palette.terminal_colour(f"{ink}~background~18").rgb for ink in ("cyan", "orange")]
    return [inks.index(paper) for paper in papers if paper in inks][:2]


def test_a_hit_has_the_colour_of_the_side_that_it_counts_for_and_its_players_as_an_edge():
    assert colours_of_hit(lanes_of(match_of(moves=[(0, "hit 1 far")])), 3) == [0, 1]
    assert colours_of_hit(lanes_of(match_of(moves=[(1, "hit 1 far")])), 9) == [1, 0]


def test_under_a_reverse_a_hit_has_the_colour_of_the_player_that_it_helps():
    match = modified_bases()
    reversed_base = next(base for base in match.view(0).bases if base.modifiers.reversed)
    view = seat_view_of(match, 0)
    lane = lanes_of(match).strips(THEMES["jungle"])[2].crop(16 * reversed_base.lane, 80)
    papers = [segment.style.bgcolor.triplet for segment in lane for _ in segment.text]
    assert papers[1] == THEMES["jungle"].terminal_colour(f"{view.ink(0)}~background~34").rgb


@pytest.mark.anyio
@pytest.mark.parametrize("training", [False, True])
async def test_the_logs_room_goes_to_the_table_in_real_time(training):
    async with running_brawl(
        match_of(moves=SCRIPT[:1] * training, training=training), LARGE
    ) as brawl:
        assert brawl.screen.query_one(Log).display == training
        assert (brawl.screen.query_one(Lanes).size.width == LARGE[0]) != training


@pytest.mark.anyio
@RULES
async def test_every_card_in_the_hand_says_what_it_does(rule_set):
    decks = built_in_decks("brawl", rule_set)
    match = Match(
        GAME,
        Setup((Player("You"), Player("Rival", ASLEEP)), (decks[0].data,) * 2, {"training": True}),
        1,
    )
    cards = {card for deck in decks for card in read_deck(deck.data).cards}
    async with running_brawl(match) as brawl:
        for size in (SMALL, (110, 24), (124, 24), LARGE):
            await brawl.pilot.resize_terminal(*size)
            await brawl.pilot.pause()
            for kind in (TopCard, Discards)[: 1 + (rule_set == "colours")]:
                zone, seat_view = brawl.screen.query_one(kind), brawl.screen.seat_view
                for card, pictures, from_pile in product(cards, (True, False), (True, False)):
                    view = replace(seat_view.view, top=card, discards=((card,), ()))
                    hand = HandState(replace(seat_view, view=view), from_pile)
                    model = TopCardModel(hand) if kind is TopCard else hand
                    text = " ".join(lines_of(drawn(zone, model, zone.size, pictures)))
                    assert card.text in " ".join(re.sub("[▀│┃]", " ", text).split()), size
