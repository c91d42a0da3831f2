"""The coach's figures and sentences are fixed here, so that retuning a bot changes no picture."""

import pytest

from ai.coach.analysis import Option, Verdict
from ai.coach.ledger import Ledger
from ai.coach.review import Review
from ai.coach.turning_points import TurningPoint
from ai.search.estimate import Estimate
from saves.statistics import Statistics, Tally
from tests.tui.coach.helpers import short_game
from tests.tui.helpers import LARGE, SMALL, store_instant_settings, text_of, until
from tui.app import CardJungle
from tui.coach import hint, review
from tui.coach.replay import ReplayPage
from tui.screens.statistics import StatisticsPage

pytestmark = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
WHY = "It passes 9 damage on to Monkey, who holds only one card and has no life to spare after it."


@pytest.fixture(autouse=True)
def fixed(monkeypatch):
    store_instant_settings()
    monkeypatch.delenv("NO_COLOR", raising=False)
    for module in (hint, review):
        monkeypatch.setattr(module, "explain_move", lambda *_: WHY)


def options(decision):
    return [
        Option(move, Estimate(0.8 - 0.21 * rank, 0.01), Estimate(0.21 * rank, 0.01))
        for rank, move in enumerate(decision.moves)
    ]


def showing(words):
    return lambda pilot: until(pilot, lambda: words in text_of(pilot.app))


def test_hint(snap_compare, size, monkeypatch):
    async def run_job(worker, job, decision, effort):
        return options(decision)

    async def open_hint(pilot):
        await pilot.app.push_screen(hint.HintDialog(pilot.app.session, print))
        await showing("give or take")(pilot)
        pilot.app.close_session()

    monkeypatch.setattr(hint, "run_job", run_job)
    app = CardJungle(lambda app: app.open_game(short_game(4)), now=lambda: 0)
    assert snap_compare(app, terminal_size=size, run_before=open_hint)


def test_review(snap_compare, size, monkeypatch):
    async def work(self, run):
        plot = [0.5, 0.52, 0.58, 0.55, 0.8, 0.38, 0.7, 0.66, 0.72, *[0.9] * 20]
        last = len(self.timeline.moves)
        self.chances = dict(enumerate(map(Estimate, [*plot[:last], 1])))
        better, *_, worst = options(self.timeline.decisions[4])
        self.turning_points = [
            TurningPoint(3, 0.55, 0.8),
            TurningPoint(4, 0.8, 0.38, Verdict(worst, better)),
            TurningPoint(7, 0.66, 0.72),
        ]
        self.play = Estimate(-0.32, 0.02)
        self.ledger = Ledger(0.5, Estimate(0.61, 0.03), self.play, 1)
        self.progress = 1

    monkeypatch.setattr(Review, "work", work)
    app = CardJungle(lambda app: app.go_home(review.ReviewPage(short_game())))
    assert snap_compare(app, terminal_size=size, run_before=showing("Luck was"))


def test_replay(snap_compare, size):
    notes = {4: "Better (80%, not 38%): Play Imitate.", 7: ""}
    app = CardJungle(lambda app: app.go_home(ReplayPage(short_game(), 4, notes)))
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

    monkeypatch.setattr(Statistics, "tally", tally)
    monkeypatch.setattr(Statistics, "dice", lambda self, game: (61, 48, 55, 70, 52, 44))
    app = CardJungle(lambda app: app.go_home(StatisticsPage()))
    assert snap_compare(app, terminal_size=size)
