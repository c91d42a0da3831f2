"""The rules of expeditions, daily deals, streaks, practice and deal codes, for any game."""
