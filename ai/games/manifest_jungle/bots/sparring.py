"""One-sided opponents for the arena, which check that no simple tactic beats sound play."""

from ai.games.manifest_jungle.bots.heuristics.style import Style

SPARRING = {
    "rush": Style(guards=0, step_value=5.0, caution=0.0, avoids_death_traps=False),
    "camper": Style(guards=99, camps=True),
}
"""The sparring bots' styles by name: every unit races, or every unit blocks the portal."""
