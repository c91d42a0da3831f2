"""Works out how well equipped the opponent at a stop is, which rises along the trail."""

from engine.modes.expedition.campaign import Boss
from engine.modes.expedition.state import Run


def own_charms(run: Run, stop: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of the charms that the opponent at a fight holds without any loan: those
    that are awake at the start, and those of a second phase."""
    number, depth = run.trail[stop].character, run.campaign.depths[run.depth - 1]
    assert number is not None
    character = run.campaign.cast[number]
    later = character.second_phase if isinstance(character, Boss) else ()
    spare = dict.fromkeys((*character.spare_charms, *run.campaign.spare_charms))
    spares = round(interpolated(run, stop, depth.charms))
    spares += depth.hard_charms if run.trail[stop].kind == "hard" else 0
    gained = [name for name in spare if name not in (*character.charms, *later)][:spares]
    return (*character.charms, *gained), later


def interpolated(run: Run, stop: int, ends: tuple[float, float]) -> float:
    """Return a difficulty setting's value at this stop of the expedition, interpolated linearly
    between `ends`, its values in the first game and in the last."""
    first, last = ends
    return first + (last - first) * run.trail[stop].step / (run.length - 1)
