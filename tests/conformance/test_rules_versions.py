"""Raising a game's rules version, as docs/internals/save-files.md says, keeps old saves opening."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.match import Match
from saves.record import Record
from saves.store import Store, export
from tests.conformance.suite import SUITE_GAMES, every_table, random_match, tables
from tests.saves.making import keep, play

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD_SAVES = [*sorted(FIXTURES.glob("format-*/*.cjsave")), FIXTURES / "cases/older-rules.cjsave"]


def survives_newer_rules(path, monkeypatch):
    store = Store()
    before = store.read(path).match
    began_with = before.setup.options.get("rules_version", before.game.rules_version)
    for name in GAMES:
        game = game_named(name)
        monkeypatch.setattr(type(game), "rules_version", game.rules_version + 1)
    record = store.resume(path)
    assert record.match.events(None) == before.events(None)
    again = store.read(keep(store, play(record, 3))).match
    assert again.setup.options["rules_version"] == began_with
    assert again.events(None) == record.match.events(None)
    assert len(again.log) > len(before.log) or before.outcome


@pytest.mark.parametrize("path", OLD_SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_save_opens_plays_on_and_reopens_under_newer_rules(path, monkeypatch):
    survives_newer_rules(path, monkeypatch)


@pytest.mark.parametrize(("name", "table"), every_table(SUITE_GAMES))
def test_so_does_a_save_of_every_table_of_every_game(name, table, monkeypatch, tmp_path):
    export(Record.new(random_match(name, table, seed=3, moves=6)), tmp_path / "old.cjsave")
    survives_newer_rules(tmp_path / "old.cjsave", monkeypatch)


@pytest.mark.parametrize("name", SUITE_GAMES)
@pytest.mark.parametrize("version", [-1, 1000, "1", None])
def test_rules_that_a_game_never_had_are_refused(name, version):
    setup = next(iter(tables(name).values()))
    setup = replace(setup, options={**setup.options, "rules_version": version})
    with pytest.raises(SetupError, match="has no rules version"):
        Match(game_named(name), setup, seed=1)
