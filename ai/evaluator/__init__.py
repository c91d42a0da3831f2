"""Winning chances without playing on: one small network, which each game trains by self-play."""
