"""Estimates winning chances with a small neural network, trained by self-play for each game."""
