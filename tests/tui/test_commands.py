"""Tests the commands that need no screen: replay, decks and arena."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.catalog import GAMES
from saves.decks import built_in_decks, built_in_texts
from saves.store import Store
from tests.saves.making import files_in, keep, new_record, play
from tui.cli import main


@pytest.fixture
def run(capsys):
    def run(*argv):
        status = main([str(word) for word in argv])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.fixture
def refused(capsys):
    def refused(*argv):
        try:
            status = main([str(word) for word in argv])
        except SystemExit as exit_:
            status = exit_.code
        out, err = capsys.readouterr()
        assert status != 0
        assert (out, err.count("\n")) == ("", 1)
        return err

    return refused


def test_replay_masks_what_the_player_has_not_seen_until_the_game_is_over(run):
    record = play(new_record(), 4)
    own, hidden = (entry.move for entry in record.match.log[:2])
    path = keep(Store(), record)
    told = json.loads(run("replay", path, "--json"))
    assert (told["game"], told["finished"], len(told["moves"])) == ("jungle-brawl", False, 4)
    assert told["moves"][:2] == [{"seat": 0, "move": own}, {"seat": 1, "move": "cover ?"}]
    text = run("replay", path)
    assert "You picked up" in text
    assert "Bot 1 picked up" not in text
    assert "   2. Bot 1: cover ?\n        Bot 1 chose a cover card.\n" in text
    assert text.endswith("Unfinished after 4 moves: hidden cards are not shown.\n")

    record.match.resign(0)
    path = keep(Store(), record)
    told = json.loads(run("replay", path, "--json"))
    assert (told["finished"], told["winners"], told["moves"][1]["move"]) == (True, [1], hidden)
    text = run("replay", path)
    assert "Bot 1 picked up" in text
    assert text.endswith("Won by Bot 1. The game was resigned. You lost to Bot 1.\n")


def test_replay_prints_names_as_plain_text(run):
    text = run("replay", keep(Store(), play(new_record(name="[/\x1b[2J[b]丛林"))))
    assert text.startswith("Jungle Brawl: [/ [2J[b]丛林, Bot 1 (normal)\n")


def test_replay_refuses_a_damaged_file_and_points_to_its_copy(run, refused, home):
    path = keep(Store(), play(new_record(), 4))
    path.write_bytes(path.read_bytes()[:-20])
    before = files_in(home)
    assert refused("replay", path) == (
        f"cardjungle: cannot open {path}: it is damaged: its end is missing; "
        f"its previous good copy is {path}.bak\n"
    )
    assert "Unfinished after 4 moves" in run("replay", f"{path}.bak")
    assert files_in(home) == before


@pytest.mark.parametrize("game", GAMES)
def test_every_listed_deck_exports_to_a_file_that_checks(run, game, tmp_path):
    listed, file = run("decks", "list"), tmp_path / "deck.toml"
    for deck in built_in_decks(game):
        assert f"  {deck.name} " in listed
        file.write_text(run("decks", "export", game, deck.name.upper()), "utf-8")
        assert run("decks", "check", file).startswith(f"{deck.name}: a playable ")


def test_own_decks_are_listed_and_bad_ones_reported_once(capsys, home):
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "mine.toml").write_text(built_in_texts("jungle-brawl")[0], "utf-16")
    (home / "decks" / "bad.toml").write_text("name = “Mine”", "utf-8")
    assert main(["decks", "list"]) == 0
    out, err = capsys.readouterr()
    assert "Classic (mine)" in out
    assert err.count("bad.toml: line 1") == err.count("\n") == 1


def test_a_deck_is_exported_as_utf_8_whatever_the_locale(home):
    text = built_in_texts("jungle-brawl")[0].replace("Drain", "吸血")
    (home / "decks").mkdir(parents=True)
    (home / "decks" / "mine.toml").write_text(text, "utf-16")
    exported = subprocess.check_output(
        [sys.executable, "-m", "tui", "decks", "export", "jungle-brawl", "mine"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert exported.decode().splitlines() == text.splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_the_arena_saves_games_that_replay(run, game, tmp_path, home):
    folder = tmp_path / "new" / "games"
    flags = "--bots", "normal,random", "--games", 2, "--seed", 3, "--json", "--save", folder
    result = json.loads(run("arena", game, *flags))
    assert sorted(path.name for path in folder.iterdir()) == [
        f"{game}-3-{number}.cjsave" for number in (1, 2)
    ]
    games = [json.loads(run("replay", path, "--json")) for path in folder.iterdir()]
    assert all(told["finished"] for told in games)
    assert max(len(told["moves"]) for told in games) == result["moves_max"]
    assert all(Store().read(path).kind == "arena" for path in folder.iterdir())
    transcript = run("replay", next(folder.iterdir()))
    assert transcript.count("\n") > result["moves_max"] / 10
    assert not re.search(r"(?i)\b(you|yours?|their side)\b", transcript), "nobody is the reader"
    assert not home.exists()


def test_a_transcript_of_two_bots_names_the_side_that_a_card_went_to(run, tmp_path):
    run("arena", "brawl", "--bots=normal,easy", "--games=1", "--seed=1", "--save", tmp_path)
    match = Store().read(tmp_path / "brawl-1-1.cjsave").match
    names, sided = match.setup.names, [e for e in match.events(None) if "side" in e.facts]
    assert {(e.facts["seat"], e.facts["side"]) for e in sided} >= {(0, 0), (0, 1), (1, 0), (1, 1)}
    for event in sided:
        side = event.facts["side"]
        owners = [name for name in names if f" on {name}'s side of lane " in event.tell(names)]
        assert owners == ([] if side is None else [names[side]])


def test_the_arena_overwrites_no_earlier_game(run, tmp_path):
    flags = "--games", 2, "--seed", 3, "--save", tmp_path
    run("arena", "jungle-brawl", "--bots", "normal,easy", *flags)
    before = files_in(tmp_path)
    run("arena", "jungle-brawl", "--bots", "random,easy", *flags)
    assert len(files_in(tmp_path)) == 4
    assert before.items() <= files_in(tmp_path).items()


def test_the_arenas_json_is_the_same_for_any_number_of_jobs(run):
    def result(jobs):
        flags = "--games", 12, "--seed", 1, "--jobs", jobs, "--json"
        told = json.loads(run("arena", "jungle-brawl", "--bots", "normal,random", *flags))
        assert all(bot.pop("think_ms_p95") >= 0 for bot in told["bots"])
        return told

    told = result(1)
    assert told == result(2)
    assert [bot["name"] for bot in told["bots"]] == ["normal", "random"]
    assert sum(bot["wins"] for bot in told["bots"]) + told["draws"] == told["games"] == 12
    assert all(bot["low"] <= bot["score"] <= bot["high"] for bot in told["bots"])
    assert told["moves_median"] <= told["moves_max"]


def test_the_arena_gives_a_second_score_with_the_luck_taken_out_when_asked(run):
    flags = "arena", "jungle-brawl", "--bots=normal,normal", "--games=4", "--seed=1"
    assert json.loads(run(*flags, "--json"))["bots"][0]["adjusted"] is None
    adjusted = json.loads(run(*flags, "--duplicate", "--json"))["bots"][0]["adjusted"]
    assert adjusted["low"] < adjusted["score"] == 0.5 < adjusted["high"]
    assert "The same games, with luck subtracted\nnormal" in run(*flags, "--subtract-luck")


def test_the_arena_tells_that_a_deck_is_too_weak(run, tmp_path):
    file = tmp_path / "pacifist.toml"
    cards = {"base": 1, "hit": 1, "block": 20, "freeze": 3}
    listed = ", ".join(f'{{ type = "{type_}", count = {n} }}' for type_, n in cards.items())
    file.write_text(f'game = "brawl"\nname = "Pacifist"\ncards = [{listed}]')
    text = run("arena", "brawl", "--bots=normal,normal", "--games=24", "--seed=1", "--deck", file)
    assert next(line for line in text.splitlines() if "Pacifist" in line).endswith("too weak")


def test_the_arena_tells_whom_a_shared_deck_favours(run, tmp_path):
    file = tmp_path / "sudden.toml"
    # Both always hold the same card, so whoever has one more of them wins: the one who starts.
    file.write_text('name = "Sudden"\ncards = [{ name = "Boom", count = 30, damage = 10 }]')
    flags = "--bots=normal,normal", "--games=20", "--seed=1", "--deck", file
    assert json.loads(run("arena", "jungle-brawl", *flags, "--json"))["starter"]["score"] == 1
    assert run("arena", "jungle-brawl", *flags).endswith("too strong\n")


def test_decks_check_gives_each_cards_rules_text(run, tmp_path):
    file = tmp_path / "deck.toml"
    file.write_text(built_in_texts("jungle-brawl")[0], "utf-8")
    lines = run("decks", "check", file).splitlines()
    assert (len(lines), lines[0]) == (8, "Classic: a playable Jungle Brawl deck, 60 cards.")
    assert lines[2] == "  10  Drain           Adds 2 damage and 1 healing to the pile."


def test_the_arena_plays_classic_unless_told_otherwise(run):
    flags = "arena", "jungle-brawl", "--bots=normal,normal", "--games=20", "--seed=1", "--json"
    plain, classic = (json.loads(run(*flags, *more)) for more in ((), ("--deck=classic",)))
    assert (plain["seats"], plain["moves_max"]) == (classic["seats"], classic["moves_max"])
    assert (len(plain["cards"]), len(classic["cards"])) == (0, 7)


@pytest.mark.parametrize("game", GAMES)
def test_the_arena_reports_on_each_card_of_a_deck_under_test(run, game):
    deck = built_in_decks(game)[0]
    flags = "arena", game, "--bots=normal,normal", "--games=3", "--seed=1", "--deck", deck.name
    cards, text = json.loads(run(*flags, "--json"))["cards"], run(*flags)
    assert sum(card["count"] for card in cards) >= deck.size
    assert any(card["played"] for card in cards)
    assert cards[0]["low"] <= cards[0]["difference"] <= cards[0]["high"]
    assert cards[0]["difference"] == cards[0]["drawn"]["score"] - cards[0]["not_drawn"]["score"]
    assert all(f"\n{card['name']} " in text for card in cards)
    assert "needs more games: about " in text


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("replay gone.cjsave", "cannot open gone.cjsave: no such file"),
        ("decks", "required: ACTION"),
        ("decks list brwal", "did you mean 'brawl'?"),
        ("decks export jungle-brawl clasic", "did you mean 'Classic'?"),
        ("decks check gone.toml", "gone.toml: no such file"),
        ("decks check .", "it is a folder"),
        ("arena jungle-brawl --bots normal,hrad --games 1", "did you mean 'hard'?"),
        ("arena jungle-brawl --bots normal --games 1", "is for 2 to 6 players, not 1"),
        ("arena brawl --bots normal --games 1", "name one bot for each seat"),
        ("arena brawl --bots easy,easy --games 3 --duplicate", "must be a multiple of 2"),
        ("arena jungle-brawl --bots easy,easy --games 0", "not a whole number from 1"),
        ("arena jungle-brawl --bots easy,easy --games 1 --save taken", "cannot write taken"),
    ],
)
def test_a_refusal_is_one_line_on_stderr(refused, argv, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("taken").write_text("a file")
    assert cause in refused(*argv.split())


def test_the_arena_judges_the_deck_under_test_and_not_its_rivals(run):
    text = run("arena", "brawl", "--bots=easy,normal", "--games=1", "--seed=1", "--deck=Snap")
    *_, verdict, note = text.splitlines()
    assert verdict.startswith("Snap ")
    assert text.count("needs more games") == 1
    assert "counted in all" in note
    assert "play more games" not in text  # With unlike bots, more games would tell no more.
    assert "The built-in decks' scores against the deck\n" in text
    assert text.startswith("1 game, ")
    assert "1 wins" not in text


@pytest.mark.parametrize(("games", "stands_out"), [(3, False), (300, True)])
def test_the_arena_says_when_no_card_stands_out(run, games, stands_out):
    flags = "--bots=normal,normal", f"--games={games}", "--seed=1", "--deck=classic"
    text = run("arena", "jungle-brawl", *flags)
    assert ("helps\n" in text, "No card stands out" not in text) == (stands_out, stands_out)
