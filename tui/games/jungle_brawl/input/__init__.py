"""Turns the player's keys and clicks into moves. Nothing in this package draws."""
