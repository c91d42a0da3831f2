"""`play` and `resume`, up to the point where the app would take over the terminal."""

import pytest

from saves.store import Store
from tests.saves.making import new_record
from tests.tui.helpers import running
from tui.cli import main
from tui.games.jungle_brawl.screen import JungleBrawlScreen
from tui.play.tables import code_of

pytestmark = pytest.mark.anyio


async def test_play_starts_the_table_asked_for_and_resume_continues_it(opening_of):
    asked = "play", "jungle-brawl", "--players", "3", "--level", "Easy", "--seed", "9"
    async with running(opening_of(*asked)) as pilot:
        assert isinstance(pilot.app.screen, JungleBrawlScreen)
        record = pilot.app.session.record
        assert record.match.seed == 9
        assert [p.bot and p.bot.level for p in record.match.setup.players] == [None, "easy", "easy"]
    for arguments in (["resume"], ["resume", str(Store().latest().path)]):
        async with running(opening_of(*arguments)) as pilot:
            assert pilot.app.session.record.id == record.id


@pytest.mark.parametrize("split", [str.split, lambda text: [text]], ids=["unquoted", "quoted"])
async def test_play_takes_a_pasted_code_that_broke_before_a_dash(opening_of, split):
    code = code_of(new_record(123_456_789).match)
    pasted = f"Deal code: {code[:11]}\n{code[11:]}."
    async with running(opening_of("play", "jungle-brawl", "--code", *split(pasted))) as pilot:
        assert pilot.app.session.match.seed == 123_456_789


async def test_play_draws_a_map_once_however_often_it_is_run(opening_of):
    async with running(opening_of("play", "manifest-jungle")) as pilot:
        drawn = pilot.app.screen._seed
    for flags, seed in ((["--seed", "3"], 3), (["--level", "easy"], drawn)):
        async with running(opening_of("play", "manifest-jungle", *flags)) as pilot:
            await pilot.press("enter")
            assert pilot.app.session.match.seed == seed


async def test_play_takes_decks_by_seat_and_their_rules_with_them(opening_of):
    asked = "play", "brawl", "--deck", "hale", "--deck", "Pearl", "--speed", "2", "--training"
    async with running(opening_of(*asked)) as pilot:
        setup = pilot.app.session.match.setup
    assert [deck["name"] for deck in setup.decks] == ["Hale", "Pearl"]
    assert (setup.options["rules"], setup.options["training"]) == ("colours", True)
    assert setup.players[1].bot.speed == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play jungle", "did you mean 'jungle-brawl'"),
        ("play jungle-brawl --players 7", "2 to 6 players, not 7"),
        ("play jungle-brawl --level hrad", "did you mean 'hard'"),
        ("play jungle-brawl --training", "does not apply"),
        ("play jungle-brawl --seed -1", "whole number"),
        ("play brawl --speed nan", "seconds"),
        ("play brawl --rules standard --deck hale", "for colours"),
        ("resume", "no unfinished game"),
        ("resume nowhere.cjsave", "nowhere.cjsave"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_cause(arguments, cause, capsys):
    try:
        status = main(arguments.split())
    except SystemExit as exit:
        status = exit.code
    out, err = capsys.readouterr()
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert cause in err


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_version_and_help(flag, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert "cardjungle " in capsys.readouterr().out
