"""The rules of thumb behind the rule-based bot, a module for each part of the game."""
