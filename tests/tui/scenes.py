"""Every screen, from fixed cards and figures that no retuning of a deck or a bot can disturb."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from ai.coach.analysis import Suggestion, Verdict
from ai.coach.breakdown import ResultBreakdown
from ai.coach.decisions import Decision
from ai.coach.review import Review
from ai.coach.turning_points import TurningPoint
from engine.match import Command, Match
from engine.modes.expedition import runs
from engine.modes.expedition.logbook import Logbook, PastRun
from engine.modes.streaks import Day, GameResult
from engine.setup import BotSettings, Player, Setup
from saves.dailies import Dailies, daily_file
from saves.record import Record
from saves.review_cache import Mistake, ReviewSummary
from saves.settings import remembering
from tests.tui.brawl.helpers import match_of
from tests.tui.brawl.test_duel import duel
from tests.tui.brawl.test_table import SCRIPT, colours_fight, modified_bases
from tests.tui.coach.helpers import keep, played, short_game
from tests.tui.expedition.helpers import match_at, run_after, run_at, stored
from tests.tui.helpers import choose, my_turn, until
from tests.tui.manifest_jungle import helpers as jungle
from tui.catalog import ui_for
from tui.coach import review
from tui.coach.replay import ReplayPage
from tui.daily.page import DailyPage
from tui.expedition.setting_out_page import SettingOutPage
from tui.play import daily_expert as expert
from tui.play.destinations import (
    ToDailyDeal,
    ToExpedition,
    ToNewGame,
)
from tui.play.expedition_store import ExpeditionStore
from tui.play.statistics import Statistics, WinsAndLosses
from tui.play.study import StudiedGame, Study
from tui.screens import hint

LONG = "Wwwwwwwwww Wwwwwwwwww Wwwwwwwwww"
"""A name that may be cut short, as long as its start shows."""
PRO = "Monkey is knocked out by this pile (7 times in 10, against 0 in 10 after your move)."
CON = "You lose 6 life or more to this pile (for certain, against 2 in 10 after the best move)."


class Scene(NamedTuple):
    facts: Sequence[str]
    """What it must say, at every size."""
    opening: Callable | None = None
    steps: Sequence[str] = ()
    """Keys, and rows of a menu, which begin with a capital."""


def playing(make_match):
    return lambda app: app.open_game(Record.new(make_match()))


def crowded_brawl():
    """Six long names, twelve kinds of card, and a pile that has been all round the table."""
    cards = [{"name": f"Blow {n}", "damage": n % 3 + 1, "heal": n % 2} for n in range(9)]
    cards += [{"name": s.title(), "special": s, "count": 30} for s in ("imitate", "steal")]
    deck = {"name": LONG, "cards": [*cards, {"name": LONG, "damage": 3, "count": 20}]}
    players = (Player(LONG), *[Player(LONG, BotSettings("adaptive"))] * 5)
    for seed in count():
        match = Match(ui_for("jungle-brawl").game, Setup(players, (deck,)), seed)
        while all(match.view(0).life):
            (seat,) = match.movers()
            if seat == 0 and len(match.view(0).pile) >= 6 and len(match.moves(0)) > 1:
                return match
            match.submit(Command(seat, match.moves(seat)[0]))
    return None


def second_game():
    """Six long names, at the start of the second game of the longest match."""
    setup = replace(crowded_brawl().setup, options={"wins": 5})
    match = Match(ui_for("jungle-brawl").game, setup, 1)
    while not match.view(0).series.winners:
        match.submit(Command(seat := match.movers()[0], match.moves(seat)[0]))
    return match


_ARMIES = (*jungle.SET_UP, "place pony to d4", "place lancer to d2", "-place lancer to k3")
_FIGHT = (*_ARMIES, *jungle.NEAR[4:], "-play tripwire at h5", jungle.MY_TURN)
_TABLE = {
    "mine": [jungle.LANCER, jungle.PONY, jungle.GRIT, jungle.SHOVE, jungle.SHIELD],
    "theirs": [jungle.LANCER, jungle.SNARE],
    "seed": 6,
}


def _jungle(*script):
    def with_long_names():
        match = jungle.match_after(*script, **_TABLE)
        players = tuple(replace(player, name=LONG) for player in match.setup.players)
        return Match(match.game, replace(match.setup, players=players), match.seed, match.log)

    return playing(with_long_names)


def _building(app):
    app.change_settings(remembering("manifest-jungle", "map", jungle.HALF))
    app.go(ToNewGame("manifest-jungle", jungle.setup_of(), 3))


def _with_saves(app):
    for match in (crowded_brawl(), short_game().match, colours_fight()):
        keep(Record.new(match))
    keep(Record.new(jungle.match_after(*_FIGHT, **_TABLE)))
    app.go_home()


def _on_the_trail(game, *scores, **more):
    def opening(app):
        stored(run_after(*scores, game=game, **more))
        app.go(ToExpedition(game))

    return opening


def _at_a_stop(game, kind, goes_in=True):
    """Open the page for a stop of that kind. Its fight, if it has one, is won."""

    def opening(app):
        run, stop = run_at(kind, game)
        run = runs.with_stop_chosen(run, stop) if goes_in else run
        run = run if run.playing is None else runs.with_result(run, 1)
        stored(run, Logbook().with_run(run, date(2026, 12, 21)))
        app.go(ToExpedition(game, after_a_game=True))

    return opening


def _boss_fight():
    return match_at(*run_at("boss", "manifest-jungle"))


def _after_a_run(app):
    past = PastRun(5, 12, 12, 3, 2**30, "2026-12-21")
    stored(run := run_after(0, 0, 0, game="manifest-jungle"), Logbook(None, (past,) * 5, 5))
    app.go_home(
        SettingOutPage(run.campaign.game, ExpeditionStore(app.store, run.campaign.game).logbook())
    )


def _a_days_results(app):
    result, day = (
        GameResult("0" * 16, 0, "after 1,316 moves (round 17, 12 v 10 units)", "Careless"),
        date(2026, 8, 29),
    )
    days = {day - timedelta(ago): Day(True, result, result) for ago in range(3)}
    daily_file(app.store).update(lambda _: Dailies({"manifest-jungle": days}))
    expert.cache_game(Record.new(played("manifest-jungle").match), day)
    app.go(ToDailyDeal("manifest-jungle", day))


def _fixed_review():
    best, *_, worst = ((move,) for move in short_game(4).match.moves(0))
    last = len(short_game().match.log)
    plot = [0.5, 0.52, 0.58, 0.55, 0.8, 0.38, 0.7, 0.66, 0.72, *[0.9] * 20]
    verdict = Verdict(0.8, 0.42, "Take 6 damage", CON, best, "Play Imitate", PRO)
    points = [
        TurningPoint(3, 4, "lucky", 0.25, "You drew Imitate.", "You drew Imitate."),
        TurningPoint(4, 5, "blunder", -0.42, verdict=verdict),
        TurningPoint(7, 8, "good", 0.08, verdict=verdict._replace(played="Play Reflect")),
    ]
    decisions = [
        Decision(2, best, best, 0.58, 0, None),
        Decision(4, worst, best, 0.8, 0.42, "blunder"),
    ]
    account, chances = ResultBreakdown(0.5, 0.61, -0.42, 0.24, None, 1), [*plot[:last], 1]
    return Review(chances, [range(last + 1)], decisions, "Loose", points, None, account, 1)


def fix_the_figures(monkeypatch):
    """The coach's and the statistics'."""

    async def advise(*_):
        return [
            Suggestion(("a",), 0.8, None, "Play Imitate", PRO),
            Suggestion(("b",), 0.38, "blunder", "Take 6 damage", CON),
        ]

    async def review_in_steps(*_):
        return _fixed_review()

    errors = (Mistake(3, 0.11, "You leave a unit open to attack", True),)
    grades = (0.034, "Careless"), (0.025, "Loose"), (0.014, "Sound"), (0.006, "Sharp")
    games = [StudiedGame(None, ReviewSummary("", rate, grade, errors)) for rate, grade in grades]
    monkeypatch.setattr(hint, "run_job", advise)
    monkeypatch.setattr("tui.play.replay.review_in_steps", review_in_steps)
    monkeypatch.setattr(Study, "start", lambda study: setattr(study, "waiting", 0))
    monkeypatch.setattr(Study, "games", lambda self, game: games)
    monkeypatch.setattr(
        "tui.screens.statistics.wins_and_losses", lambda *_: WinsAndLosses(147, 126, 2, 19, 11, 17)
    )
    monkeypatch.setattr(Statistics, "dice", lambda self, game: (61, 48, 55, 70, 52, 44))


_PORTALS = "(H)", "(X)"
_NEW = "New game"
SCENES = {
    "home": Scene([_NEW, "Quit", "Continue"], _with_saves),
    "saved games": Scene(["v Followers", "Against", "won"], _with_saves, ["Saved games"]),
    "settings": Scene(["Theme", "Lane keys", "Expedition clock", "chance"], None, ["Settings"]),
    "difficulty": Scene(["Expert", "Your chance", "Speed", "Invite"], None, ["Settings", "Brawl"]),
    "advanced": Scene(["Mistake rate", "as Hard"], None, ["Settings", "Brawl", "Advanced"]),
    "guests": Scene(
        ["Ferryman", "Piles Hits", "Colours"], None, ["Settings", "Brawl", "Invite a character"]
    ),
    "statistics": Scene(["147", "open to attack"], None, ["Statistics"]),
    "rules": Scene(["Rules"], None, ["Rules", "Jungle Brawl"]),
    "animals": Scene(["Sloth", "LICK WOUNDS"], None, [_NEW, "Jungle Brawl", "Opponents", "enter"]),
    "factions": Scene(["general", "field cards"], None, [_NEW, "Manifest Jungle"]),
    "characters": Scene(["Freeze", "rival"], None, [_NEW, "Brawl"]),
    "faces": Scene(
        ["Old Moss", "Guard breaker", "Tail Sweep", "Any other"],
        None,
        [_NEW, "Brawl", "Their character"],
    ),
    "pile": Scene(["DAMAGE", "take it", "Deck"], lambda app: app.open_game(short_game(4))),
    "crowded pile": Scene(["DAMAGE", "take it", "Blow 8"], playing(crowded_brawl)),
    "match": Scene(["Game 2", "●○○○○", "won game 1."], playing(second_game)),
    "result": Scene(["You won!", "Rematch", "Home"], lambda app: app.open_game(short_game())),
    "hint": Scene(["80%", "(blunder)"], lambda app: app.open_game(short_game(4)), ["h"]),
    "review": Scene(
        ["LOOSE", "Your errors", "Better:"],
        lambda app: app.go_home(review.ReviewPage(short_game())),
        ["down"],
    ),
    "replay": Scene(
        ["Blunder", " 4 of "],
        lambda app: app.go_home(ReplayPage(short_game(), 4, _fixed_review())),
    ),
    "builder": Scene(["Enter"], _building, ["space"]),
    "march": Scene([*_PORTALS, "LAN", "★di"], _jungle(*_ARMIES, jungle.MY_TURN, "next")),
    "danger": Scene([*_PORTALS, "✶"], _jungle(*_FIGHT, "next"), ["z"]),
    "odds": Scene([*_PORTALS, "win", "both die", "×"], _jungle(*_FIGHT, "next", "next", "next")),
    "dice": Scene(["Captain", "]+"], _jungle(*_FIGHT, "attack g4 at h4", "pass", "-pass")),
    "gallery": Scene(["Captain"], _jungle(*_FIGHT, "next"), ["question_mark", "tab"]),
    "lanes": Scene(
        ["lane 4", "WALL", "discarded"],
        playing(lambda: match_of(moves=SCRIPT[:36], training=True)),
    ),
    "modifiers": Scene(["NULL", "REVERSE", "PRESS", "left end"], playing(modified_bases)),
    "duel": Scene(["Ann:", "Bob:", "v discard", "m discard"], playing(lambda: duel(training=True))),
    "trail": Scene(["You", "★", "♥♥·", "coins"], _on_the_trail("jungle-brawl", 1, 0), ["down"]),
    "ways": Scene(["Choose a way", "1 of 3", "score"], _on_the_trail("brawl", 1)),
    "mapped trail": Scene(["You", "FIGHT"], _on_the_trail("manifest-jungle", 1), ["down"]),
    "reward": Scene(["Take one", "Skip"], _on_the_trail("brawl", 1, takes_the_last=False)),
    "trader": Scene(["to spend", "Win back a life", "Move on"], _at_a_stop("brawl", "trader")),
    "boss": Scene(["Fight"], _at_a_stop("jungle-brawl", "boss", goes_in=False), ["right", "enter"]),
    "run's end": Scene(["Score", "boss beaten", "Depth 2"], _at_a_stop("brawl", "boss"), ["enter"]),
    "charmed table": Scene(["Boss", "◆", "(X)"], playing(_boss_fight)),
    "run's deck": Scene(["cards"], _on_the_trail("manifest-jungle"), ["up", "d", "tab"]),
    "setting out": Scene(["Set out", "Depth 5, finished"], _after_a_run),
    "daily": Scene(["August 2026", "31", "Careless", "In your seat"], _a_days_results),
    "rating": Scene(["By deck", "2 players", "Easy"], _with_saves, ["Statistics", "r"]),
    "paused": Scene(["hidden"], playing(colours_fight)),
}


async def go_to(scene, pilot):
    await pilot.pause()
    if (session := pilot.app.session) and not session.match.on_the_clock:
        await my_turn(pilot)
    if isinstance(page := pilot.app.screen, DailyPage) and page.model.result:
        await until(pilot, lambda: page.model.expert)
    for step in scene.steps:
        await (choose(pilot, step) if step[0].isupper() else pilot.press(step))
        await pilot.pause()
    await pilot.pause()
