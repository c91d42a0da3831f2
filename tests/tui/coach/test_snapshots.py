"""The coach's figures and sentences are fixed here, so that retuning a bot changes no picture."""

import pytest

from ai.coach.account import Account
from ai.coach.analysis import Suggestion, Verdict
from ai.coach.decisions import Decision
from ai.coach.review import Review
from ai.coach.turning_points import TurningPoint
from saves.digests import Digest, Error
from saves.statistics import Statistics, Tally
from tests.tui.coach.helpers import short_game
from tests.tui.helpers import LARGE, SMALL, store_instant_settings, text_of, until
from tui.app import CardJungle
from tui.coach import hint, review
from tui.coach.replay import ReplayPage
from tui.play.study import Studied, Study
from tui.screens.statistics import StatisticsPage

pytestmark = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
PRO = "It sends Monkey a deadly 9, and Monkey can answer about 25% of the time."
CON = "You drop to 4 life, when you could pass the pile on."


@pytest.fixture(autouse=True)
def fixed(monkeypatch):
    store_instant_settings()
    monkeypatch.delenv("NO_COLOR", raising=False)


def showing(words):
    return lambda pilot: until(pilot, lambda: words in text_of(pilot.app))


def fixed_review():
    best, *_, worst = ((move,) for move in short_game(4).match.moves(0))
    last = len(short_game().match.log)
    plot = [0.5, 0.52, 0.58, 0.55, 0.8, 0.38, 0.7, 0.66, 0.72, *[0.9] * 20]
    verdict = Verdict(0.8, 0.42, "Take 6 damage", CON, best, "Play Imitate", PRO)
    points = [
        TurningPoint(3, "lucky", 0.25, "Monkey opened with Drain, which you could answer."),
        TurningPoint(4, "blunder", -0.42, verdict=verdict),
        TurningPoint(7, "good", 0.08, verdict=verdict._replace(played="Play Reflect")),
    ]
    decisions = [Decision(2, best, best, 0, None), Decision(4, worst, best, 0.42, "blunder")]
    account = Account(0.5, 0.61, -0.42, None, 1)
    return Review([*plot[:last], 1], [range(last + 1)], decisions, "Loose", points, None, account)


def test_hint(snap_compare, size, monkeypatch):
    async def run_job(*_):
        return [
            Suggestion(("a",), 0.8, None, "Play Imitate", PRO),
            Suggestion(("b",), 0.38, "blunder", "Take 6 damage", CON),
        ]

    async def open_hint(pilot):
        await pilot.press("h")
        await showing("(blunder)")(pilot)
        pilot.app.close_session()

    monkeypatch.setattr(hint, "run_job", run_job)
    app = CardJungle(lambda app: app.open_game(short_game(4)), now=lambda: 0)
    assert snap_compare(app, terminal_size=size, run_before=open_hint)


def test_review(snap_compare, size, monkeypatch):
    async def review_in_steps(*_):
        return fixed_review()

    monkeypatch.setattr(review, "review_in_steps", review_in_steps)
    app = CardJungle(lambda app: app.go_home(review.ReviewPage(short_game())))
    assert snap_compare(app, terminal_size=size, run_before=showing("Luck was"), press=["down"])


def test_replay(snap_compare, size):
    app = CardJungle(lambda app: app.go_home(ReplayPage(short_game(), 4, fixed_review())))
    assert snap_compare(app, terminal_size=size)


def test_statistics(snap_compare, size, monkeypatch):
    tallies = {
        "easy": Tally(12, 10, 0, 2, 6, 6),
        "normal": Tally(31, 15, 2, 14, 0, 4),
        "hard": Tally(4, 1, 0, 3, 1, 1),
        None: Tally(47, 26, 2, 19, 1, 7),
    }

    def tally(self, game, level=None, helped=False):
        known = game == "manifest-jungle" and not helped and level in tallies
        return tallies[level] if known else Tally(0, 0, 0, 0, 0, 0)

    errors = (
        Error(3, 0.11, "You leave a unit open to attack", True),
        Error(9, 0.07, "You pick a poor fight", True),
    )
    games = [
        Studied(None, None, Digest("", rate / 1000, grade, errors[: rate // 12]))
        for rate, grade in (
            (34, "Careless"),
            (25, "Loose"),
            (14, "Sound"),
            (19, "Sound"),
            (6, "Sharp"),
        )
    ]
    monkeypatch.setattr(CardJungle, "begin_study", lambda app: setattr(app.study, "waiting", 0))
    monkeypatch.setattr(Study, "games", lambda self, game: games)
    monkeypatch.setattr(Statistics, "tally", tally)
    monkeypatch.setattr(Statistics, "dice", lambda self, game: (61, 48, 55, 70, 52, 44))
    app = CardJungle(lambda app: app.go_home(StatisticsPage()))
    assert snap_compare(app, terminal_size=size)
