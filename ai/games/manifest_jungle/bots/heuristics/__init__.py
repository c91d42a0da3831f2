"""The rule-based bot's heuristics, with a module for each part of the game."""
