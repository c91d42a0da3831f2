"""Plays Brawl in real time. Training, which is played in turns, uses none of this package."""
