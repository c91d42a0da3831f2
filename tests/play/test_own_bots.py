"""A player's own bot, in the arena and at the table."""

import dataclasses
import json
import re
import time
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import anyio
import pytest

from ai import bot_file, own_bot
from ai.arena import Contest, play
from ai.bot import Question, think
from ai.catalog import game_of, strategy_for
from ai.levels import bot_named
from ai.levels import own_bot as settings_of
from ai.own_bot import BotError, BotProcess
from ai.strength.standings import Standings
from engine.errors import SetupError
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from engine.setup import BotSettings, Player, Setup
from saves.bots import bots_folder, find_bot, own_bots
from saves.decks import default_decks
from saves.settings import Settings
from saves.store import Store
from tests.play.whole_games import NoPauses
from tests.tui.helpers import running, text_of, until
from tui.cli import main
from tui.commands.play import _own_bot_name
from tui.games.brawl.real_time.opponent import RealTimeOpponent
from tui.play.destinations import ToReplay, ToTableSetup
from tui.play.player_seat import PlayerSeat
from tui.play.rated_tables import why_not_rated
from tui.play.replay import Replay
from tui.play.session import Session
from tui.play.statistics import Statistics
from tui.play.table_choices import TableChoices, last_choices, remember_choices
from tui.play.tables import new_record
from tui.play.worker import SearchWorker
from tui.screens.saved_games import SavedGamesPage

DOC = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", DOC, re.MULTILINE))
TITLES = {"Jungle Brawl": "jungle-brawl", "Manifest Jungle": "manifest-jungle", "Brawl": "brawl"}
FIRST = "def choose(view, moves, rng):\n    return moves[0]\n"


def programs(heading):
    return re.findall(r"```python\n(.*?)```", SECTIONS[heading], re.DOTALL)


def written(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source.encode())
    return path


def bouts_of(game, file, rival="random", games=2, **options):
    bots = settings_of(game, file.name), bot_named(game, rival)
    decks = default_decks(game, options.get("rules"))
    return list(play(Contest(game, bots, decks, 1, options, files={0: file}), games))


def score_of(bouts):
    return sum(bout.match.outcome.score(bout.bots.index(0)) for bout in bouts) / len(bouts)


def table_against(name, game="jungle-brawl", seats=2):
    players = Player("You"), *[Player("Them", settings_of(game, name))] * (seats - 1)
    return Setup(
        players,
        tuple(deck.data for deck in default_decks(game, "standard" * (game == "brawl"))[:2]),
    )


# The page


@pytest.mark.parametrize(("title", "games"), zip(TITLES, (20, 2, 4), strict=True))
def test_each_games_example_beats_random_play(title, games, tmp_path):
    (source,) = programs(title)
    options = {"rules": "standard"} if title == "Brawl" else {}
    file = written(tmp_path / "mine.py", source)
    assert score_of(bouts_of(TITLES[title], file, games=games, **options)) > 0.5


def test_the_examples_of_the_evaluator_and_the_search_play_each_other(tmp_path):
    sources = programs("The evaluator and the search")
    files = {n: written(tmp_path / f"{n}.py", source) for n, source in enumerate(sources)}
    bots = tuple(settings_of(GAME.name, file.name) for file in files.values())
    (bout,) = play(Contest(GAME.name, bots, default_decks(GAME.name), 1, files=files), 1)
    assert bout.match.outcome.winners
    assert all(len(times) > 1 for times in bout.think_ms)


NOT_PUBLIC = {
    *("powers", "first_powers", "peeked", "spied", "own_damage", "own_heal", "charms", "design"),
    *("streaks", "dodges", "next_card", "perks", "needs_a_winner", "freeze_lock", "uncharmed"),
    *("art", "picture", "flavour", "about", "rules", "player", "last_moves", "next_unit_id"),
    *("outcome", "small_picture", "build", "skin", "reinforcements"),
}


@pytest.mark.parametrize("title", TITLES)
def test_the_fields_on_the_page_are_the_real_ones(title):
    table = SECTIONS[title].partition("| Type | Field | Meaning |\n|---|---|---|\n")[2]
    described, name = {}, None
    for row in table.strip().splitlines():
        _, first, fields, *_ = row.split("|")
        name = first.strip(" `") or name
        described.setdefault(name, set()).update(re.findall(r"`(\w+)", fields))
    assert {"Move", "View", "Card"} <= described.keys()
    module = resolve_name(f"engine.games.{TITLES[title].replace('-', '_')}.game")
    package = resolve_name(module.__package__)
    for name, fields in described.items():
        modules = (getattr(package, each, None) for each in ("state", "moves"))
        kind = next(getattr(each, name) for each in modules if hasattr(each, name))
        real = set(getattr(kind, "_fields", ()))
        if dataclasses.is_dataclass(kind):
            real = {field.name for field in dataclasses.fields(kind)}
        assert real - NOT_PUBLIC <= fields, name
        assert fields <= set(dir(kind(frozenset()) if name == "Board" else kind)), name


# Failures

FAULTS = {
    "def choose(v, m, r):\n    return {}[1]": "mine.py, line 2: KeyError: 1",
    "\ndef choose(v, m, r)\n    pass": "mine.py, line 2: SyntaxError: expected ':'",
    "import no_such": "mine.py, line 1: ModuleNotFoundError: No module named 'no_such'",
    "import json\njson.loads('')": (
        "mine.py, line 2: JSONDecodeError: Expecting value: line 1 column 1 (char 0)"
    ),
    "raise OSError('a\\nb\\x1b')": "mine.py, line 1: OSError: a b",
    "def pick(v, m, r): pass": "mine.py: it has no function choose(view, moves, rng)",
    "import sys\ndef choose(v, m, r): sys.exit()": "mine.py, line 2: SystemExit",
    "def choose(v, m, r): pass": "mine.py: choose returned None, but it must move",
    "def choose(v, m, r): return 0": "mine.py: choose returned 0, which is not one of the moves",
    "def choose(v, m, r):\n    m.append('x')\n    return 'x'": (
        "mine.py: choose returned 'x', which is not one of the moves"
    ),
    "async def choose(v, m, r): pass": "mine.py: choose must be a plain def, not an async def",
    "import os; os._exit(3)": "mine.py: a worker process died (exit status 3)",
}


def first_question():
    match = Match(GAME, table_against("mine.py"), 1)
    seat = match.movers()[0]
    return Question(GAME.name, seat, match.view(seat), BotSettings(), 1)


@pytest.mark.anyio
async def test_a_failure_is_one_line_with_the_file_and_the_cause(tmp_path):
    process = BotProcess(tmp_path / "mine.py", "mine.py")
    with pytest.raises(BotError, match=r"^mine\.py: no such file or directory$"):
        await process.think(first_question(), may_wait=False)
    for source, message in FAULTS.items():
        written(tmp_path / "mine.py", source)
        process.begin_game()
        with pytest.raises(BotError) as raised:
            await process.think(first_question(), may_wait=False)
        assert str(raised.value) == message


@pytest.mark.anyio
@pytest.mark.parametrize("stage", ["loading it", "choose"])
async def test_a_bot_that_never_answers_is_stopped(stage, tmp_path, monkeypatch):
    source = "import time\ndef choose(view, moves, rng):\n    if view.seat: time.sleep(600)\n"
    file, question = written(tmp_path / "mine.py", source), first_question()
    process, view = BotProcess(file, "mine.py"), question.view
    seen_from = [dataclasses.replace(view, seat=seat) for seat in (0, 1)]
    await process.think(dataclasses.replace(question, view=seen_from[0]), may_wait=True)
    if stage == "loading it":
        written(file, "import time; time.sleep(600)")
        process.begin_game()
    monkeypatch.setattr(own_bot, "SECONDS_TO_ANSWER", 0.01)
    with pytest.raises(BotError, match=f"mine.py: {stage} took more than 0.01 seconds"):
        await process.think(dataclasses.replace(question, view=seen_from[1]), may_wait=True)


def test_what_a_bot_prints_is_kept_only_up_to_a_limit():
    printed = bot_file._Printed()
    for _ in range(3):
        print("x" * 60_000, file=printed)
    assert (len(printed.take()), printed.take()) == (100_000, "")


# The arena

UNRULY = """\ufefffrom __future__ import annotations
import dataclasses, os, random

@dataclasses.dataclass
class Memory:
    calls: int = 0

memory = Memory()

def choose(view, moves, rng):
    print("thinking")
    os.write(1, b"noise")
    memory.calls += 1
    for card in view.cards:
        object.__setattr__(card, "damage", 10)
    moves = list(set(moves))
    return moves[(memory.calls + random.randrange(9)) % len(moves)]
""".replace("\n", "\r\n")


def test_an_unruly_bot_plays_the_same_honest_games_with_any_number_of_jobs(tmp_path, capfd):
    files = (
        written(tmp_path / "a b" / "random.py", UNRULY),
        written(tmp_path / "c" / "random.py", FIRST),
    )
    logs = []
    for jobs in "12":
        flags = [
            "--games",
            "6",
            "--seed",
            "1",
            "--json",
            "--jobs",
            jobs,
            "--save",
            str(tmp_path / jobs),
        ]
        assert main(["arena", GAME.name, "--bots", ",".join(map(str, files)), *flags]) == 0
        out, err = capfd.readouterr()
        assert [bot["name"] for bot in json.loads(out)["bots"]] == ["a b/random.py", "c/random.py"]
        assert set(err.split()) == ({"thinking"} if jobs == "1" else set())
        saves = sorted((tmp_path / jobs).iterdir())
        assert not any(tmp_path.name.encode() in save.read_bytes() for save in saves)
        logs.append([Store().read(save).match.log for save in saves])  # This checks every move.
    assert logs[0] == logs[1]
    assert list(files[0].parent.iterdir()) == [files[0]]


def test_the_arena_stops_at_a_failure_of_a_bot_in_the_folder(capfd):
    file = written(bots_folder(Store()) / "Normal.PY", "def choose(view): pass")
    assert main(["arena", "brawl", "--bots", "normal.py,normal", "--games=9", "--seed=5"]) == 1
    cause = "TypeError: choose() takes 1 positional argument but 3 were given"
    assert capfd.readouterr() == ("", f"cardjungle: {file}: {cause} (in game 1 with --seed 5)\n")


def test_the_arena_tells_of_a_bot_that_never_moves_and_does_not_time_its_start(tmp_path, capfd):
    file = written(tmp_path / "idle.py", "def choose(view, moves, rng): moves[0]")
    assert main(["arena", "brawl", "--bots", f"{file},easy", "--games", "1"]) == 0
    assert f"{file} never chose a move" in capfd.readouterr().err
    contest = Contest(GAME.name, (BotSettings(),) * 2, default_decks(GAME.name), 1)
    standings, (bout,) = Standings(contest), play(contest, 1)
    standings.add(dataclasses.replace(bout, think_ms=([900.0, 2.0],) * 2))
    assert standings.bots[0].think_ms_p95 == 2


def test_a_bot_that_is_named_wrongly_gets_advice(tmp_path, capfd):
    assert main(["arena", "brawl", "--bots", "counter,easy", "--games", "1"]) == 1
    assert "write counter.py" in capfd.readouterr().err
    with pytest.raises(SetupError, match=r"copy it into that folder, and give --level mine\.py"):
        _own_bot_name(Store(), str(written(tmp_path / "mine.py", FIRST)))


@pytest.mark.parametrize("game", TITLES.values())
def test_a_view_tells_its_game(game):
    strategy = strategy_for(game)
    setup = strategy.prepare(table_against("mine.py", game), Random(1))
    assert game_of(Match(strategy.game, setup, 1).view(0)) == game


def test_a_bot_that_always_waits_gets_no_help_from_the_rule_based_bot(tmp_path):
    file = written(tmp_path / "idle.py", "def choose(view, moves, rng): pass")
    bots, decks = (settings_of("brawl", file.name),) * 2, default_decks("brawl", "standard")
    (bout,) = play(Contest("brawl", bots, decks, 1, files={0: file, 1: file}), 1)
    made = [entry.move for entry in bout.match.log]
    assert made.count("discard") > 20
    assert not any(move.startswith("hit") for move in made)


# The table


@pytest.mark.parametrize(
    "name", ["../evil.py", "..\\evil.py", "sub/evil.py", "{}/evil.py", "C:evil.py", "", "."]
)
def test_a_name_that_is_a_path_finds_no_bot(name):
    store = Store()
    for folder in (store.home, bots_folder(store) / "sub"):
        written(folder / "evil.py", FIRST)
    with pytest.raises(SetupError, match="there is no such bot in"):
        find_bot(store, name.format(store.home))


def test_the_set_up_remembers_a_bot_for_as_long_as_it_is_in_the_folder():
    store = Store()
    for name in ("My Bot.py", "._My Bot.py", "notes.txt", "folder.py/inner.py"):
        written(bots_folder(store) / name, "raise SystemExit")
    assert list(own_bots(store)) == ["My Bot.py"]
    settings = remember_choices(TableChoices(GAME, ["My Bot.py"] * 2), Settings())
    assert last_choices(GAME, settings, (), own_bots(store)).levels == ["My Bot.py"] * 2
    assert last_choices(GAME, settings, ()).levels == [settings.game(GAME.name).level] * 2


async def played_out(session, most_moves=None):
    """Play the person's seat as Normal would, skipping whatever can be skipped."""
    seat = PlayerSeat(session)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(seat.turn_loop.run, NoPauses())
        while not (seen := seat.view()).outcome and seat.own_moves_made != most_moves:
            if seen.moves:
                seat.submit(think(Question(GAME.name, 0, seen.view, BotSettings(), 0)).move)
            seat.turn_loop.hurry(search=False)
            await anyio.sleep(0.001)
        tasks.cancel_scope.cancel()
    return seat


@pytest.mark.anyio
@pytest.mark.parametrize("source", [None, "1 / 0"], ids=["missing", "broken"])
async def test_normal_stands_in_for_a_failed_bot_until_it_is_mended(source, tmp_path, capsys):
    store, warnings, file = Store(), [], bots_folder(Store()) / "normal.py"
    if source:
        written(file, source)
    worker, setup = SearchWorker(warnings.append), table_against(file.name, seats=3)
    session = Session(new_record(GAME.name, setup, 1), store, worker, time.monotonic)
    seat = await played_out(session, most_moves=2)
    seat.change_bots(bot_named(GAME.name, "easy"))
    assert session.close()
    (warning,) = warnings
    assert re.fullmatch(
        r"normal\.py.*(no such bot|line 1: Zero).*Normal plays in its place\.", warning
    )

    calls, made = tmp_path / "calls", len(session.match.log)
    written(
        file, f"def choose(v, m, r):\n    open({str(calls)!r}, 'a').write('.')\n    return m[0]"
    )
    session = Session(store.resume(store.latest().path), store, worker, time.monotonic)
    report = (await played_out(session)).result()
    assert session.close()
    await worker.close()
    assert len(calls.read_text()) == sum(entry.seat > 0 for entry in session.match.log[made:]) > 0
    assert (len(warnings), report.deal_code) == (1, None)
    assert "does not count. A bot failed, so Normal made moves" in report.text
    assert Statistics(store).games(GAME.name) == []
    assert "always casual" in why_not_rated(GAME.name, setup)

    path, log = store.finished()[0].path, session.match.log
    first, back = (next(n for n in range(at, len(log)) if log[n].seat == 1) for at in (0, made))
    news = Replay(store.read(path)).stand_in_news
    assert news[first] == f"Normal stood in for normal.py from move {first + 1}."
    assert news[back] == f"normal.py played again from move {back + 1}."
    assert main(["replay", str(path)]) == 0
    assert f"{news[back]}\n{back + 1:>4}. " in capsys.readouterr().out


@pytest.mark.anyio
async def test_the_cursor_stays_on_a_seat_that_becomes_a_person():
    async with running(lambda app: app.go(ToTableSetup(GAME.name))) as pilot:
        menu = pilot.app.screen.menu
        menu.cursor = next(n for n, item in enumerate(menu.items) if item.key)
        while menu.current.value != "Person":
            assert menu.current.cycle
            await pilot.press("right")
        await pilot.press("left")
        assert menu.current.value == "Custom"


@pytest.mark.anyio
async def test_the_table_the_menu_and_the_result_say_that_normal_stands_in():
    written(bots_folder(Store()) / "mine.py", "1 / 0")
    record = new_record(GAME.name, table_against("mine.py"), 1)
    async with running(lambda app: app.open_game(record)) as pilot:
        screen = pilot.app.screen
        if moves := screen.seat_view.moves:
            screen.play(moves[0])
        await until(pilot, lambda: "Normal is standing in for mine.py" in text_of(pilot.app))
        assert screen.seat_view.level(1) == "Normal"
        pilot.app.clear_notifications()
        await pilot.press("escape")
        await until(pilot, lambda: "line 1: ZeroDivisionError" in text_of(pilot.app))
        screen.seat.resign()
        assert "in its place. mine.py, line 1: ZeroDivisionError" in screen.seat.result().text
        pilot.app.close_session()
        pilot.app.go_home(SavedGamesPage())
        await until(pilot, lambda: "mine.py  you lost" in text_of(pilot.app))
        assert "Normal stood in" in text_of(pilot.app)
        pilot.app.go(ToReplay(record))
        await pilot.pause()
        pilot.app.screen.action_step(record.stand_ins[1][0] - pilot.app.screen.replay.position)
        await until(pilot, lambda: "Normal stood in for mine.py from move" in text_of(pilot.app))
        assert pilot.app.screen.replay.view().level(1) == "Normal"


@pytest.mark.anyio
async def test_a_real_time_game_waits_for_a_late_bot():
    store, worker = Store(), SearchWorker(pytest.fail)
    written(
        bots_folder(store) / "mine.py",
        "def choose(v, m, r): return next(x for x in m if x.verb == 'discard')",
    )
    record = new_record("brawl", table_against("mine.py", "brawl"), 1)
    session = Session(record, store, worker, time.monotonic)
    opponent = RealTimeOpponent(session)
    for now in (0, 5000, 10_000):
        opponent.tick(now)
    assert not record.match.log
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(opponent.search)
        while not record.match.log:
            await anyio.sleep(0.001)
            opponent.tick(10_000)
        tasks.cancel_scope.cancel()
    assert session.close()
    await worker.close()
    assert (record.match.log[0].move, record.stand_ins) == ("discard", {})
