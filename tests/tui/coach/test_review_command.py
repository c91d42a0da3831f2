import json
import re

import pytest

from saves.record import Record
from saves.store import export
from tests.ai.bouts import bout, case
from tests.ai.coach.hurry import hurry_the_coach
from tests.tui.coach.helpers import short_game
from tui.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    hurry_the_coach(monkeypatch)

    def run(record, *flags):
        export(record, tmp_path / "game.cjsave")
        status = main(["review", str(tmp_path / "game.cjsave"), *flags])
        return status, *capsys.readouterr()

    return run


def test_the_json_has_every_chance_and_decision_and_an_account_that_adds_up(run):
    record = case("training-blunders")
    status, out, _ = run(record, "--json")
    data, log = json.loads(out), record.match.log
    assert (status, len(data["chances"]), data["chances"][-1]) == (0, len(log) + 1, 0)
    for each in data["decisions"]:
        assert log[each["number"] - 1][1:3] == (0, each["move"])
        assert 0 <= each["loss"] <= (each["move"] != each["best"])
    losses = [each["loss"] for each in data["decisions"]]
    assert data["error_rate"] == pytest.approx(sum(losses) / len(losses))
    account = data["account"]
    assert account["luck"] == data["luck"]
    assert account.pop("opponents") > 0
    assert account.pop("end") == pytest.approx(sum(account.values()))
    assert run(short_game(), "--json") == run(short_game(), "--json")


def test_the_text_has_the_grade_and_each_blunder_with_the_better_move(run):
    _, out, _ = run(case("training-blunders"))
    assert re.search(r"Grade: (Loose|Careless)\.\nYou lost in 3 rounds\. ", out)
    assert "Lay Base in lane 1." in out
    assert "Better: Discard Base." in out


def test_an_unfinished_game_has_no_luck_and_keeps_the_other_seats_cards(run):
    data = json.loads(run(short_game(6), "--json")[1])
    assert ("luck" in data, len(data["chances"])) == (False, 7)
    status, out, err = run(short_game(6), "--seat", "1")
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert "would show its cards" in err


def test_any_seat_of_a_finished_game_can_be_reviewed(run):
    record = Record.new(bout("jungle-brawl").match, "arena")
    ends = [json.loads(run(record, "--json", "--seat", seat)[1])["chances"][-1] for seat in "01"]
    assert sorted(ends) == [0, 1]


@pytest.mark.parametrize("seat", ["2", "-1"])
def test_a_bad_seat_gets_one_line(run, seat):
    status, out, err = run(short_game(), "--seat", seat)
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert "seats 0 to 1" in err
