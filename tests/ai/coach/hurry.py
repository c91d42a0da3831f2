"""Speeds the coach up for tests that do not depend on its judgement."""

from collections import deque

from ai import analyst
from ai.futures import Budget
from ai.games.brawl.coach.analyst import BrawlAnalyst
from ai.games.manifest_jungle.coach.analyst import ManifestJungleAnalyst


def hurry_the_coach(monkeypatch):
    """Make the coach play only a few short futures."""
    monkeypatch.setattr(analyst, "_recent", deque(maxlen=32))
    monkeypatch.setattr("ai.games.jungle_brawl.coach.analyst._FUTURES", 48)
    for game_analyst, budget in (BrawlAnalyst, Budget(4, (4,))), (ManifestJungleAnalyst, Budget(2)):
        monkeypatch.setattr(game_analyst, "budget", budget)
        monkeypatch.setattr(game_analyst, "recorded_futures", 4)
