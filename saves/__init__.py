"""Stores everything that is on disk: games, settings, deck files and the player's progress."""
