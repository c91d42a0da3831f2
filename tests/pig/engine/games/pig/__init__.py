"""The rules of Pig, a dice game."""
