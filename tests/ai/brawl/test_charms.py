from dataclasses import replace
from random import Random

from msgspec import structs

from ai.arena import play_match
from ai.games.brawl.bots.reflexes import Reflexes
from ai.games.brawl.bots.rule_bot import choose
from ai.games.brawl.strategy import STRATEGY
from ai.levels import bot_named
from engine.charms import charm_options
from engine.games.brawl.game import GAME
from engine.games.brawl.pacing import FLIP_MS
from engine.games.brawl.state import DISCARD
from engine.match import Command, Match
from engine.modes.expedition import runs
from engine.modes.expedition.score import deeds_of
from engine.setup import Player
from saves.game_data import campaign_for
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


def test_a_dumper_discards_at_key_speed_but_cannot_freeze_through_a_lock():
    players = Player("A", bot_named("brawl", "dumper")), Player("B", STRATEGY.levels["normal"])
    match = Match(GAME, replace(setup("colours", wins=1, freeze_lock=12), players=players), 0)
    play_match(match)
    own = [entry for entry in match.log if entry.seat == 0]
    assert [(e.ms, e.move) for e in own[:30]] == [(FLIP_MS * n, "discard") for n in range(1, 31)]
    first_freeze = min(entry.ms for entry in match.log if "freeze" in entry.move)
    used = [e for e in match.log if e.seat and e.ms <= first_freeze and "pile" not in e.move]
    assert len(used) >= len(match.view(0).rules.characters[1].cards) - 1 - 12


def test_an_ambusher_waits_for_the_lock_to_open_and_then_discards_at_key_speed():
    players = Player("A", bot_named("brawl", "ambusher")), Player("B", STRATEGY.levels["normal"])
    match = Match(GAME, replace(setup("colours", wins=1, freeze_lock=12), players=players), 0)
    play_match(match)
    own = [entry for entry in match.log if entry.seat == 0][:15]
    assert [(e.ms - own[0].ms, e.move) for e in own] == [
        (FLIP_MS * n, "discard") for n in range(15)
    ]
    used = [e for e in match.log if e.seat and e.ms <= own[0].ms and "pile" not in e.move]
    assert len(used) == len(match.view(0).rules.characters[1].cards) - 1 - 12


def test_a_curse_adds_nothing_to_a_runs_score():
    run = runs.new_run(campaign_for("brawl"), 1, 0, "")
    found = (structs.replace(run, charms=(*run.charms, name)) for name in ("Bad Penny", "War Drum"))
    assert [deeds_of(each).charms for each in found] == [0, 1]
