"""Works out a run's score, and whether it has done a feat."""

from typing import NamedTuple

from engine.modes.expedition.campaign import Feat
from engine.modes.expedition.state import Run
from engine.text import count

_STEP, _FIGHT, _HARD_FIGHT, _BOSS, _LIFE, _CHARM = 5, 10, 30, 200, 40, 5
COINS_TO_A_POINT = 5
_PERCENT_FOR_A_DEPTH = 50


class ScoreLine(NamedTuple):
    """One reason for points. A score is the sum of its lines."""

    label: str
    points: int


class Deeds(NamedTuple):
    """The figures of a run that count towards its score."""

    depth: int
    steps: int
    fights: int
    """The ordinary fights that were won."""
    is_finished: bool
    lives: int
    hard_fights: int = 0
    charms: int = 0
    coins: int = 0

    @property
    def lines(self) -> list[ScoreLine]:
        """The lines of the score, leaving out those that are worth nothing."""
        lives = self.lives if self.is_finished else 0
        lines = [
            ScoreLine(f"{count(self.steps, 'step')} completed", _STEP * self.steps),
            ScoreLine(f"{count(self.fights, 'fight')} won", _FIGHT * self.fights),
            ScoreLine(
                f"{count(self.hard_fights, 'hard fight')} won", _HARD_FIGHT * self.hard_fights
            ),
            ScoreLine("The boss beaten", _BOSS if self.is_finished else 0),
            ScoreLine("1 life left" if lives == 1 else f"{lives} lives left", _LIFE * lives),
            ScoreLine(f"{count(self.charms, 'charm')} found", _CHARM * self.charms),
            ScoreLine(f"Purse up by {count(self.coins, 'coin')}", self.coins // COINS_TO_A_POINT),
        ]
        percent = _PERCENT_FOR_A_DEPTH * (self.depth - 1)
        bonus = sum(line.points for line in lines) * percent // 100
        lines.append(ScoreLine(f"Depth {self.depth} adds {percent}%", bonus))
        return [line for line in lines if line.points]

    @property
    def score(self) -> int:
        return sum(line.points for line in self.lines)


def deeds_of(run: Run) -> Deeds:
    """Return what the run has done so far. What its hero set out with counts for nothing."""
    won = [run.trail[stop].kind for stop in run.wins]
    boons = [name for name in run.charms if not run.campaign.charm_named(name).is_curse]
    return Deeds(
        run.depth,
        len(run.visits),
        won.count("fight"),
        run.is_finished,
        run.lives,
        won.count("hard"),
        charms=max(0, len(boons) - len(run.hero.charms)),
        coins=max(0, run.coins - run.hero.coins),
    )


def has_done(run: Run, feat: Feat) -> bool:
    """Return whether a run that is over has done the feat."""
    deeds = deeds_of(run)
    reached = {
        "steps": deeds.steps,
        "fights": len(run.wins),
        "hard_fights": deeds.hard_fights,
        "charms": len(run.charms),
        "coins": run.coins,
        "score": deeds.score,
        "depth": run.depth if run.is_finished else 0,
    }
    return reached[feat.kind] >= feat.amount


def describe_feat(feat: Feat) -> str:
    """Return the sentence that tells the player how to earn a hero."""
    amount = feat.amount
    return {
        "steps": f"Take {count(amount, 'step')} in one run.",
        "fights": f"Win {count(amount, 'fight')} in one run.",
        "hard_fights": f"Win {count(amount, 'hard fight')} in one run.",
        "charms": f"End a run with {count(amount, 'charm')}.",
        "coins": f"End a run with {count(amount, 'coin')}.",
        "score": f"Score {amount} in one run.",
        "depth": "Beat a boss." if amount == 1 else f"Beat a boss at depth {amount}.",
    }[feat.kind]
