from random import Random

from ai.games.brawl.bots.reflexes import Reflexes
from ai.games.brawl.bots.rule_bot import choose
from ai.games.brawl.strategy import STRATEGY
from engine.charms import charm_options
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD
from engine.match import Command, Match
from tests.engine.brawl.table import charm, charmed_table, setup


def reflexes_at(own, far):
    match = Match(GAME, setup("colours", **charm_options([own, far])), 0)
    reflexes = Reflexes(match, 0, STRATEGY.levels["normal"], Random(0))
    reflexes.start_reaction(0)
    return match, reflexes


def chosen(table):
    return GAME.notate(table.state, choose(table.state, 0))


def test_a_bots_reaction_changes_by_as_much_as_its_flip():
    dues = []
    for own in ([], [charm("quick", 2)], [charm("slow", 5, "discard")]):
        _, reflexes = reflexes_at(own, [])
        reflexes.act(DISCARD, 1000)
        reflexes.start_reaction(1000)
        dues.append(reflexes.due)
    assert [due - dues[0] for due in dues] == [0, -200, 500]


def test_a_stun_holds_a_bot_up_once():
    match, reflexes = reflexes_at([], [charm("stun", 15, "base")])
    while not (bases := [move for move in match.moves(1) if move.verb == "base"]):
        match.submit(Command(1, DISCARD), 10)
    due = reflexes.due
    match.submit(Command(1, bases[0]), 100)
    assert reflexes.due == reflexes.due == due + 1500


def test_the_rule_bot_gives_a_hit_away_only_to_keep_a_combo():
    moves = []
    for own in (charm("peek"), charm("combo", 2)):
        table = charmed_table(own)
        table.play(0, *["hit 1"] * 8, "hit 2", card="Red Hit")
        table.hold(0, "Blue Hit")
        moves.append(chosen(table))
    assert moves == ["discard", "hit 1 far"]


def test_the_rule_bot_winds_a_hit_up_and_then_plays_it():
    table = charmed_table(charm("wind-up"))
    table.hold(0, "Red Hit")
    assert chosen(table) == "discard"
    table.move(0, "discard")
    table.hold(0, "Red Hit")
    assert chosen(table).startswith("pile hit")


def test_the_rule_bot_counts_what_its_freeze_adds():
    table = charmed_table(charm("follow-up", 2, "freeze"))
    table.play(1, *["hit 1"] * 4, "hit 2", card="Red Hit")
    table.deal(0, "Freeze", "Freeze", "Freeze")
    assert chosen(table) == "freeze 2"
