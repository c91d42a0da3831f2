"""Opponents with one trick each, for the arena: no trick should beat sound play."""

from ai.games.manifest_jungle.bots.heuristics.style import Style

SPARRING = {
    "rush": Style(guards=0, pace=5.0, caution=0.0, shuns_traps=False),
    "camper": Style(guards=99, camps=True),
}
